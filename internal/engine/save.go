package engine

import (
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/save"
	"github.com/weft/weft/internal/value"
)

// Save returns the game as JSON that stays valid when the project is edited.
// A story that has been answered first runs on to its next wait.
func (g *Game) Save() ([]byte, error) {
	if g.Busy() {
		return nil, core.ErrBusy
	}
	g.Settle()
	undone := map[int]uint64{}
	for _, s := range g.Stories() {
		backlog, redo := s.UndoDelay()
		if redo != nil {
			undone[s.ID()] = backlog
			defer redo()
		}
	}
	return save.Write(g.Project(), g.State(), g.World, save.Moment{Hidden: undone, Describe: g.Describe, Untold: g.Untold(undone)}), nil
}

// Load replaces the game with a save, and shows each waiting line and menu again.
// What had to move is reported as warnings. If it fails, the game is as it was.
func (g *Game) Load(data []byte) error {
	if g.Busy() {
		return core.ErrBusy
	}
	loaded, problem := save.Read(g.Project(), data, save.Bounds{Backlog: g.State().Backlog.Limit, Limits: g.Limits})
	if problem != nil {
		return problem
	}
	g.carryLasting(&loaded.Game)
	dropped := g.Cancellations()
	g.Detach()
	*g.State() = loaded.Game
	g.setWorld(loaded.World)
	g.TranslateState()
	g.Loaded(loaded, dropped)
	return nil
}

// LoadIf is Load for a host that may refuse the game once it is in place. The game is then put back, but for its rollback history.
func (g *Game) LoadIf(data []byte, accept func() error) error {
	if g.Busy() {
		return core.ErrBusy
	}
	before, world := *g.State(), *g.World // loading replaces these, and changes nothing in them
	pending := g.Events.Clone()
	if err := g.Load(data); err != nil {
		return err
	}
	err := accept()
	if err != nil {
		g.Detach()
		before.Histories = nil
		*g.State(), *g.World, g.Frozen = before, world, nil
		g.Restored(true)
		g.Events = pending
	}
	return err
}

// Reload returns a game of an edited project that goes on where g is, with its settings and hooks. G is left as it was.
func (g *Game) Reload(edited *project.Project) (*Game, error) {
	data, err := g.Save()
	if err != nil {
		return nil, err
	}
	next := New(edited, g.Options)
	next.Host = g.Host
	next.setBinders(g.binders)
	next.SetHooks(g.hooks)
	next.SetAuto(g.Auto())
	*next.World = *g.World               // loading replaces it, and reads only its bindings
	_ = next.SetLanguage(g.Language())   // a language that is gone leaves the source's
	_ = next.SetReadMarks(g.ReadMarks()) // they were written just now
	if err := next.Load(data); err != nil {
		return nil, err
	}
	return next, nil
}

// ImportStoryFlow takes the globals, characters, data assets and once-only options from a save of a StoryFlow plugin.
func (g *Game) ImportStoryFlow(data []byte) error {
	writes, problem := save.ReadStoryFlow(g.Project(), data)
	if problem != nil {
		return problem
	}
	for _, w := range writes {
		g.Core.State.Set(w.Slot, g.Translate(w.Value))
	}
	return g.HostWrote(nil)
}

// HostData returns what the host keeps in saves.
func (g *Game) HostData() value.Value { return g.Core.State.Host }

// SetHostData replaces it.
func (g *Game) SetHostData(v value.Value) { g.Core.State.Host = value.Copy(v) }
