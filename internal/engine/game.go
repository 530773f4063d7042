// Package engine runs a game: its stories, its world, and the clock of both.
//
// The machine yields to the engine for all that is not arithmetic on state. Package
// story runs the stories and package sim the world, each on the state and threads of
// package core. A [Game] joins the three, and saves, loads and copies them as one.
// The host pulls events and supplies time, so every host behaves alike.
package engine

import (
	"io/fs"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/engine/sim"
	"github.com/weft/weft/internal/engine/story"
	"github.com/weft/weft/internal/lasting"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// Game is one playthrough. It is not safe for use by several goroutines at once.
type Game struct {
	core.Core
	story.Teller
	sim.Sim
	Host any // the host's own side of the game

	handle  *Handle
	hooks   Hooks
	binders []binder
	packer  *packer // made by the first packed snapshot
	keeper  lasting.Keeper
}

// Handle holds a game and shows nothing of it, so that weft.Game can be a Handle with methods of its own.
type Handle struct{ game Game }

// Of returns the game in a handle.
func Of(h *Handle) *Game { return &h.game }

// Handle undoes [Of].
func (g *Game) Handle() *Handle { return g.handle }

// Calling returns the game whose script makes a call.
func Calling(c *verb.Call) *Game { return gameOf(core.Caller(c)) }

// GameOf returns a story's game.
func GameOf(s *Story) *Game { return s.Core().Whole.(*Game) }

func gameOf(t *core.Thread) *Game { return t.Core.Whole.(*Game) }

// Load reads a project with the built-in verbs.
func Load(fsys fs.FS, o project.Options) (*project.Project, error) {
	o.Builtins = sharedBuiltins()
	return project.Load(fsys, o)
}

// New makes a game of a project, with no story started and an empty world.
func New(p *project.Project, o Options) *Game {
	h := new(Handle)
	g := &h.game
	g.handle = h
	g.Core.Init(p, o, g)
	g.Sim.Init(&g.Core)
	g.Teller.Init(&g.Core, &g.Sim)
	return g
}

// Project returns the game's project.
func (g *Game) Project() *project.Project { return g.Core.Project }

// State returns the game's own state, for tools to read.
func (g *Game) State() *state.Game { return &g.Core.State }

// Begin starts what the project says it begins with: its scene, its startup script, or both.
// With a scene, the story is asked for and begins after the first tick.
func (g *Game) Begin() error {
	p := g.Project()
	if p.Scene == "" {
		_, err := g.Start("")
		return err
	}
	if err := g.LoadScene(p.Scene); err != nil {
		return err
	}
	if p.Start != "" {
		g.Ask(p.Start, 0)
	}
	return nil
}

// Update moves the clock of every story that is not paused, and ticks the world. Inside a verb it does nothing.
func (g *Game) Update(seconds float64) {
	if g.Busy() {
		return
	}
	if !(seconds > 0) {
		seconds = 0
	}
	g.State().Played += seconds
	g.Allow(seconds)
	g.Tick(seconds)
}

// Tick runs the world once. Then the stories that were asked for begin.
func (g *Game) Tick(seconds float64) {
	if g.Busy() || g.Ticking() {
		return
	}
	g.Step(seconds)
	g.AfterTick()
	g.RunLater()
}

// Despawn removes the entity in a row and its descendants at once, and ends their stories.
func (g *Game) Despawn(row int32) {
	w := g.EditWorld()
	s := g.RunningStory()
	owned := s != nil && w.Row(s.State().Entity) >= 0
	w.Despawn(row)
	if owned && w.Row(s.State().Entity) < 0 { // its own verb has removed its owner
		s.Outlive()
	}
	if !g.Busy() {
		g.EndOrphans()
	}
}

// SetGlobal writes a global for the host.
func (g *Game) SetGlobal(name string, v value.Value) error {
	if problem := g.RefuseGlobal(name, v); problem != nil {
		return problem
	}
	return g.HostWrote(g.WriteGlobal(name, v))
}

// SetField writes a variable of a StoryFlow character or data asset for the host.
func (g *Game) SetField(record, name string, v value.Value) error {
	field := g.Project().Records.Find(record).Field(name)
	if field == nil {
		return diag.Errorf(diag.Eval, "there is no character or data asset %q with a variable %q", record, name)
	}
	return g.HostWrote(g.WriteShared(field.Index, v))
}

// Reset gives parts of the shared state their first values again.
func (g *Game) Reset(parts Part) {
	g.ResetShared(parts)
	_ = g.HostWrote(nil) // there is no problem to return
}
