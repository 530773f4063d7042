package host

import (
	"fmt"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/protocol"
)

// handles is what a host has made and not freed. No number is used twice, so a stale handle names nothing.
type handles struct {
	made      int
	projects  map[protocol.ProjectID]*loaded
	games     map[protocol.GameID]*game
	snapshots map[protocol.SnapshotID]*snapshot
	current   *game // that the request in hand is about, or the last one was
}

func newHandles() handles {
	return handles{projects: map[protocol.ProjectID]*loaded{}, games: map[protocol.GameID]*game{}, snapshots: map[protocol.SnapshotID]*snapshot{}}
}

func (h *handles) newID() int {
	h.made++
	return h.made
}

func stale[ID ~int](what string, id ID) error {
	return fmt.Errorf("%w: there is no %s %d", errStale, what, id)
}

func (h *handles) Project(id protocol.ProjectID) (protocol.Project, error) {
	if p := h.projects[id]; p != nil {
		return p, nil
	}
	return nil, stale("project", id)
}

func (h *handles) game(id protocol.GameID) (*game, error) {
	if h.current == nil || h.current.id != id {
		h.current = h.games[id]
	}
	if h.current == nil {
		return nil, stale("game", id)
	}
	return h.current, nil
}

func (h *handles) Game(id protocol.GameID) (protocol.Game, error) { return h.game(id) }

func (h *handles) World(id protocol.GameID) (protocol.World, error) {
	g, err := h.game(id)
	if err != nil {
		return nil, err
	}
	return world{g.game.World()}, nil
}

func (h *handles) Story(game protocol.GameID, id protocol.StoryID) (protocol.Story, error) {
	g, err := h.game(game)
	if err != nil {
		return nil, err
	}
	if found := g.game.Story(int(id)); found != nil {
		return g.about(found), nil
	}
	return nil, stale("story", id)
}

func (h *handles) Snapshot(id protocol.SnapshotID) (protocol.Snapshot, error) {
	if s := h.snapshots[id]; s != nil {
		return s, nil
	}
	return nil, stale("snapshot", id)
}

// about returns the receiver for a story. The last one is used again, since a request for each line must not allocate.
func (g *game) about(s *weft.Story) *story {
	if g.story == nil || g.story.story != s {
		g.story = &story{s, g}
	}
	return g.story
}

// snapshot carries out the requests of [protocol.Snapshot].
type snapshot struct {
	handles *handles
	id      protocol.SnapshotID
	copy    *weft.Snapshot
}

func (s *snapshot) Free() error {
	delete(s.handles.snapshots, s.id)
	return nil
}
