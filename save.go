package weft

import (
	"errors"
	"fmt"

	"github.com/weft/weft/internal/bridge"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
)

// Saver is a host whose own state takes part in saves, snapshots and reloading. See Options.Host.
type Saver interface {
	// SaveData returns the data to keep: a struct, a map, bytes or whatever else [Game.Set] takes.
	SaveData() (any, error)
	// LoadData takes that data back, for [As], once the rest of the game is in place and before its events are pulled.
	// It is null if the save has none. If LoadData fails, it should have changed nothing: the game is then put back.
	LoadData(g *Game, data Value) error
}

// gather asks the host for its data, once each story has run on to where it is saved.
func (g *Game) gather(settle bool) error {
	saver, ok := g.Host().(Saver)
	switch {
	case g.core().Busy():
		return ErrBusy
	case !ok:
		return nil
	case settle:
		g.core().Settle()
	}
	data, err := saver.SaveData()
	if err != nil {
		return fmt.Errorf("the host's data cannot be saved: %w", err)
	}
	return g.SetHostData(data)
}

// handBack gives the host the data that a load or restore has brought, and renews its bindings.
func (g *Game) handBack() error {
	if saver, ok := g.Host().(Saver); ok {
		if err := saver.LoadData(g, g.HostData()); err != nil {
			return diag.Caused(diag.Errorf(diag.BadSave, "the host's data cannot be loaded: %v", err), err)
		}
	}
	g.core().RenewBindings()
	return nil
}

// Save returns the whole game as JSON. It can be made at any moment, and loads
// into later versions of the project and of Weft.
func (g *Game) Save() ([]byte, error) {
	if err := g.gather(true); err != nil {
		return nil, err
	}
	return g.core().Save()
}

// Load replaces the game with a save. Each waiting line, menu and held action is told again, and can
// be answered at once. Whatever an edit has moved is a warning. If it fails, with [ErrBadSave], the game is as it was.
func (g *Game) Load(save []byte) error {
	if _, ok := g.Host().(Saver); ok {
		return g.core().LoadIf(save, g.handBack)
	}
	if err := g.core().Load(save); err != nil {
		return err
	}
	return g.handBack()
}

// Reload returns a game of an edited project that goes on where this one is. If it fails, this one can go on.
func (g *Game) Reload(edited *Project) (*Game, error) {
	if edited == nil {
		return nil, errors.New("there is no project to reload into")
	}
	if err := g.gather(true); err != nil {
		return nil, err
	}
	next, err := g.core().Reload(edited.p)
	if err == nil {
		err = public(next).handBack()
	}
	if err != nil {
		return nil, err
	}
	return public(next), nil
}

// SetHostData gives the game data of the host's own to keep in saves and snapshots. A [Saver] is asked for it instead.
func (g *Game) SetHostData(data any) error {
	v, err := bridge.ToData(data)
	if err == nil {
		g.core().SetHostData(v)
	}
	return err
}

// HostData returns that data. [As] turns it back into its Go type. Until then, bytes are base64 text.
func (g *Game) HostData() Value { return Value(g.core().HostData()) }

// ReadMarks returns which lines have been shown, for skip mode, and the lasting variables. They belong to the player, and are in no save.
func (g *Game) ReadMarks() []byte { return g.core().ReadMarks() }

// SetReadMarks merges what [Game.ReadMarks] returned, in this game or another, into this game's.
func (g *Game) SetReadMarks(marks []byte) error { return g.core().SetReadMarks(marks) }

// ImportStoryFlowSave takes globals, characters, data assets and used once-only options from a StoryFlow plugin's save.
func (g *Game) ImportStoryFlowSave(save []byte) error { return g.core().ImportStoryFlow(save) }

// Snapshot is a quick copy of a game, valid for any game of the same [Project].
type Snapshot engine.Snapshot

// Snapshot copies the game, without its rollback history or events that have not been pulled.
func (g *Game) Snapshot() (*Snapshot, error) {
	if err := g.gather(false); err != nil {
		return nil, err
	}
	s, err := g.core().Snapshot(nil)
	return (*Snapshot)(s), err
}

// Restore puts the game back as it was, but for lasting variables. It reports no events: read what to show from [Story.Line], [Story.Options] and [Game.Stage].
func (g *Game) Restore(s *Snapshot) error {
	if err := g.core().RestoreForPlayer((*engine.Snapshot)(s)); err != nil {
		return err
	}
	return g.handBack()
}
