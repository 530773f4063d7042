package engine

import (
	"errors"
	"slices"

	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/ir"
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

// packer is scratch space for packed snapshots.
type packer struct {
	changes []value.Value
	counts  []uint32
}

func (g *Game) needPacker() {
	if g.packer == nil {
		g.packer = new(packer)
	}
}

// Snapshot copies the game into s, reusing its storage, or into a new snapshot if s is nil.
// It holds neither rollback history nor events that have not been pulled.
func (g *Game) Snapshot(s *Snapshot) (*Snapshot, error) {
	if g.Busy() {
		return nil, core.ErrBusy
	}
	if s == nil {
		s = new(Snapshot)
	}
	frozen := g.Frozen
	if frozen == nil {
		frozen = g.World.Clone()
	}
	if g.World.Bound == nil { // a bound field changes without notice
		g.Frozen = frozen
	}
	s.project, s.world, s.language, s.packed, s.sparse = g.Project(), frozen, g.Env.Language, false, false
	s.state.CopyFrom(g.State(), true)
	return s, nil
}

// Pack is Snapshot for a tool that keeps many: of a large project's shared slots and visit counts, it keeps only those that have changed.
// Restoring it does not draw the waiting line again, which only a host that types lines out needs.
func (g *Game) Pack(s *Snapshot) (*Snapshot, error) {
	const few = 64
	all, visits, defaults := g.Core.State.Shared, g.Core.State.Visits, g.Project().Defaults
	sparse := len(all)+len(visits)/4 > few
	if s == nil {
		s = newCompactSnapshot()
	}
	if sparse {
		g.needPacker()
		s.slots, g.packer.changes, g.packer.counts = s.slots[:0], g.packer.changes[:0], g.packer.counts[:0]
		for slot, v := range all {
			if slot >= len(defaults) || !value.Same(v, defaults[slot]) { // as a map never is: each game has its own
				s.slots, g.packer.changes = append(s.slots, int32(slot)), append(g.packer.changes, v)
			}
		}
		for i, n := range visits {
			if n != 0 {
				g.packer.counts = append(g.packer.counts, uint32(i), n)
			}
		}
		g.Core.State.Shared, g.Core.State.Visits = g.packer.changes, g.packer.counts
	}
	_, err := g.Snapshot(s)
	g.Core.State.Shared, g.Core.State.Visits, s.packed, s.sparse = all, visits, true, sparse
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
	g.needPacker()
	g.packer.changes = append(g.packer.changes[:0], g.Core.State.Shared...)
	g.Core.State.Shared = append(append(g.Core.State.Shared[:0], g.Project().Defaults...), make([]value.Value, len(g.Core.State.Extra.List))...)
	for i, slot := range slots {
		g.Core.State.Shared[slot] = g.packer.changes[i]
	}
	g.packer.counts = append(g.packer.counts[:0], g.Core.State.Visits...)
	g.Core.State.Visits = append(g.Core.State.Visits[:0], make([]uint32, len(g.Project().Counted))...)
	for pair := range slices.Chunk(g.packer.counts, 2) {
		g.Core.State.Visits[pair[0]] = pair[1]
	}
}

// Restore puts the game back as it was. It queues no events: the host reads what to show from the stories and the stage.
func (g *Game) Restore(s *Snapshot) error {
	switch {
	case g.Busy():
		return core.ErrBusy
	case s == nil:
		return errors.New("there is no snapshot")
	case s.project != g.Project():
		return errors.New("the snapshot is of another project: use a save")
	}
	if g.Frozen != s.world {
		g.setWorld(s.world.Clone())
		if g.World.Bound == nil {
			g.Frozen = s.world
		}
	}
	g.Detach()
	limit := g.Core.State.Backlog.Limit
	g.Core.State.CopyFrom(&s.state, limit == s.state.Backlog.Limit)
	if s.sparse {
		g.unpack(s.slots)
	}
	if s.language != g.Env.Language {
		g.UsedPseudo = g.UsedPseudo || s.language == ir.Pseudo
		g.TranslateState()
	}
	g.Restored(!s.packed)
	return nil
}

func (g *Game) setWorld(w *world.World) {
	w.Rebind(g.World)
	*g.World, g.Frozen = *w, nil
}
