package engine

import (
	"errors"
	"slices"

	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// Snapshot is a fast copy of a game, valid for any game of the same project. It is never changed by restoring it.
type Snapshot struct {
	project  *project.Project
	state    state.Game
	world    *world.World // shared with other snapshots of a world that had not changed
	language int
	packed   bool    // made by Pack
	sparse   bool    // the state has only the shared slots that have changed, and each visit count but 0 after its number
	slots    []int32 // which slots those are
}

// Snapshot copies the game into s, reusing its storage, or into a new snapshot if s is nil.
// It holds neither rollback history nor events that have not been pulled.
func (g *Game) Snapshot(s *Snapshot) (*Snapshot, error) {
	if g.depth > 0 {
		return nil, ErrBusy
	}
	if s == nil {
		s = new(Snapshot)
	}
	if g.frozen == nil {
		g.frozen = g.world.Clone()
	}
	s.project, s.world, s.language, s.packed, s.sparse = g.project, g.frozen, g.env.Language, false, false
	s.state.CopyFrom(&g.state, true)
	return s, nil
}

// Pack is Snapshot for a tool that keeps many: of a large project's shared slots and visit counts, it keeps only those that have changed.
// Restoring it does not draw the waiting line again, which only a host that types lines out needs.
func (g *Game) Pack(s *Snapshot) (*Snapshot, error) {
	const few = 64
	all, visits, defaults := g.state.Shared, g.state.Visits, g.project.Defaults
	sparse := len(all)+len(visits)/4 > few
	if s == nil {
		s = newCompactSnapshot()
	}
	if sparse {
		s.slots, g.changes, g.counts = s.slots[:0], g.changes[:0], g.counts[:0]
		for slot, v := range all {
			if slot >= len(defaults) || !value.Same(v, defaults[slot]) { // as a map never is: each game has its own
				s.slots, g.changes = append(s.slots, int32(slot)), append(g.changes, v)
			}
		}
		for i, n := range visits {
			if n != 0 {
				g.counts = append(g.counts, uint32(i), n)
			}
		}
		g.state.Shared, g.state.Visits = g.changes, g.counts
	}
	_, err := g.Snapshot(s)
	g.state.Shared, g.state.Visits, s.packed, s.sparse = all, visits, true, sparse
	return s, err
}

// newCompactSnapshot returns a snapshot with room beside it for one small story, so that copying one touches little memory.
func newCompactSnapshot() *Snapshot {
	room := new(struct {
		Snapshot
		stories [1]*state.Story
		story   state.Story
		frames  [1]state.Frame
		visits  [8]uint32
		n       [4]uint64
		v       [4]value.Value
	})
	room.story.Frames, room.story.N, room.story.V = room.frames[:0], room.n[:0], room.v[:0]
	room.stories[0], room.state.Stories, room.state.Visits = &room.story, room.stories[:0], room.visits[:0]
	return &room.Snapshot
}

// unpack spreads what has just been copied from a sparse snapshot over the first values.
func (g *Game) unpack(slots []int32) {
	g.changes = append(g.changes[:0], g.state.Shared...)
	g.state.Shared = append(append(g.state.Shared[:0], g.project.Defaults...), make([]value.Value, len(g.state.Extra.List))...)
	for i, slot := range slots {
		g.state.Shared[slot] = g.changes[i]
	}
	g.counts = append(g.counts[:0], g.state.Visits...)
	g.state.Visits = append(g.state.Visits[:0], make([]uint32, len(g.project.Counted))...)
	for pair := range slices.Chunk(g.counts, 2) {
		g.state.Visits[pair[0]] = pair[1]
	}
}

// Restore puts the game back as it was. It queues no events: the host reads what to show from the stories and the stage.
func (g *Game) Restore(s *Snapshot) error {
	switch {
	case g.depth > 0:
		return ErrBusy
	case s == nil:
		return errors.New("there is no snapshot")
	case s.project != g.project:
		return errors.New("the snapshot is of another project: use a save")
	}
	if g.frozen != s.world {
		g.setWorld(s.world.Clone())
		if g.world.Bound == nil {
			g.frozen = s.world
		}
	}
	handles := g.handles()
	if g.last != nil && len(g.state.Stories) == 0 {
		g.state.Stories = append(g.state.Stories, g.last.st) // for its storage
	}
	limit := g.state.Backlog.Limit
	g.state.CopyFrom(&s.state, limit == s.state.Backlog.Limit)
	if s.sparse {
		g.unpack(s.slots)
	}
	if s.language != g.env.Language {
		g.translateState()
	}
	g.adopt(handles)
	for _, story := range g.stories {
		if line := story.line(); line != nil {
			if !s.packed {
				story.draw(new(Line), line)
			}
			if story.st.Wait == state.AtMenu {
				story.offer(line)
				story.drawOptions(line)
			}
		}
	}
	return nil
}

func (g *Game) setWorld(w *world.World) {
	w.Rebind(g.world)
	*g.world, g.frozen = *w, nil
}

// handle is a story that the host may hold, with the ID that it knows it by.
type handle struct {
	*Story
	id int
}

func (g *Game) handles() []handle {
	g.spare = g.spare[:0]
	for _, s := range g.stories {
		g.spare = append(g.spare, handle{s, s.st.ID})
	}
	if g.last != nil {
		g.spare = append(g.spare, handle{g.last, g.last.st.ID})
	}
	return g.spare
}

// adopt gives each story of the state its handle: the one that had its ID, if there is one. The others have ended.
func (g *Game) adopt(handles []handle) {
	g.stories, g.last, g.turn, g.queue, g.head = g.stories[:0], nil, 0, g.queue[:0], 0
	for _, st := range g.state.Stories {
		var s *Story
		if i := slices.IndexFunc(handles, func(h handle) bool { return h.Story != nil && h.id == st.ID }); i >= 0 {
			s, handles[i].Story = handles[i].Story, nil
		} else {
			s = new(Story)
		}
		s.attach(g, st)
		g.stories = append(g.stories, s)
	}
	for _, h := range handles {
		if h.Story != nil {
			h.attach(g, &state.Story{ID: h.id, Wait: state.Ended})
		}
	}
}
