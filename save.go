package weft

import (
	"errors"

	"github.com/weft/weft/internal/engine"
)

// Save returns the whole game as JSON. It can be made at any moment, and loads
// into later versions of the project and of Weft.
func (g *Game) Save() ([]byte, error) { return g.core().Save() }

// Load replaces the game with a save. Each waiting line and menu is reported
// again, and whatever an edit has moved as a warning. If it fails, with a
// [Diagnostic] of code bad_save, the game is as it was.
func (g *Game) Load(save []byte) error { return g.core().Load(save) }

// Reload returns a game of an edited project that goes on where this one is. If it fails, this one can go on.
func (g *Game) Reload(edited *Project) (*Game, error) {
	if edited == nil {
		return nil, errors.New("there is no project to reload into")
	}
	next, err := g.core().Reload(edited.p)
	return (*Game)(next), err
}

// SetHostData gives the game data of the host's own to keep in saves and snapshots.
func (g *Game) SetHostData(data any) error {
	return with(data, func(v Value) error { g.core().SetHostData(v); return nil })
}

// HostData returns that data. [As] turns it back into its Go type.
func (g *Game) HostData() Value { return g.core().HostData() }

// ReadMarks returns which lines have been shown, for skip mode. They belong to the player, and are in no save.
func (g *Game) ReadMarks() []byte { return g.core().ReadMarks() }

// SetReadMarks adds what [Game.ReadMarks] returned to the lines that count as read.
func (g *Game) SetReadMarks(marks []byte) error { return g.core().SetReadMarks(marks) }

// ImportStoryFlowSave takes globals, characters, data assets and used once-only options from a StoryFlow plugin's save.
func (g *Game) ImportStoryFlowSave(save []byte) error { return g.core().ImportStoryFlow(save) }

// Snapshot is a quick copy of a game, valid for any game of the same [Project].
type Snapshot engine.Snapshot

// Snapshot copies the game, without its rollback history or events that have not been pulled.
func (g *Game) Snapshot() (*Snapshot, error) {
	s, err := g.core().Snapshot(nil)
	return (*Snapshot)(s), err
}

// Restore puts the game back as it was. It reports no events: read what to show from [Story.Line], [Story.Options] and [Game.Stage].
func (g *Game) Restore(s *Snapshot) error { return g.core().Restore((*engine.Snapshot)(s)) }
