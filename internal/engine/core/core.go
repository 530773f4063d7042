// Package core is what a game's stories and its simulation share: the state, the
// queue of events, the variables, and the [Thread] on which code runs and calls verbs.
package core

import (
	"errors"

	"github.com/weft/weft/internal/ai"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/vm"
	"github.com/weft/weft/internal/world"
)

// Off turns a feature off, when given as its size in [Options].
const Off = -1

// ErrBusy is the error for what cannot be done from inside a verb.
var ErrBusy = errors.New("a script is running: do this through Call.Later")

// Options sets up a game. The zero value works. weft.Options describes the fields.
type Options struct {
	Seed         uint64
	Headless     bool
	TextSpeed    float64
	History      int
	Backlog      int
	Changes      bool
	Audio        bool
	SwitchScenes bool
	Limits       project.Limits
}

// Core is the shared part of one game.
type Core struct {
	Project *project.Project
	Options Options
	Limits  project.Limits
	Env     vm.Env
	State   state.Game
	World   *world.World
	Events  event.Queue
	Whole   any // the engine's Game, of which this is a part

	UsedPseudo bool // the language has been the pseudo-locale, which every project has

	Running *Thread      // the innermost run that is open, or nil
	Depth   int          // of runs that are open
	Dt      float64      // the length of the last tick, in seconds
	Frozen  *world.World // a snapshot of the world, if it has not changed since
	// Disturbed is set by whatever may change an entity other than the one whose turn it is, or the keys. Lanes clear it.
	Disturbed bool

	OnNode func(node, arrow int32, t *Thread)           // if set, is called before each node and lone arrow of a project loaded for debugging
	OnMind func(entity float64, ref string, v ai.Visit) // if set, is told what state machines and trees do
	OnHost func(*verb.Verb)                             // if set, is called in place of each verb that is not built in

	later     []func()
	asker     Story // whose verb asked for the one of those that is running
	lastPath  *world.Path
	lastText  value.Value // that it was read from
	paths     map[string]*world.Path
	announced map[*verb.Verb]announcement
}

// Init gives a zero Core a project's first values and an empty world.
func (g *Core) Init(p *project.Project, o Options, whole any) {
	g.Project, g.Options, g.Limits, g.Whole = p, o, project.Resolve(o.Limits, p.Limits), whole
	g.Env = vm.Env{Program: p.Program, Game: &g.State, MaxCalls: g.Limits.GraphDepth, Watching: o.Changes}
	g.State = state.Game{Stage: state.EmptyStage, Random: state.Random(o.Seed), Shared: g.defaults(), Visits: make([]uint32, len(p.Counted)), Lasting: p.Lasting}
	g.World = world.New(p.Layout, ^o.Seed)
}

// Busy reports whether a script is running, as it is inside a verb.
func (g *Core) Busy() bool { return g.Depth > 0 }

// Tell queues an event for the caller to fill in.
func (g *Core) Tell(kind event.Kind) *event.Event {
	e := g.Events.Push()
	e.Kind, e.Tick = kind, g.World.Tick
	return e
}

// Report queues a problem.
func (g *Core) Report(d *diag.Diagnostic) *event.Event {
	kind := event.Warning
	if d.Severity == diag.Error {
		kind = event.Error
	}
	e := g.Tell(kind)
	e.Problem, e.Script, e.Node = d, d.Script, d.Node
	return e
}

// Barrier notes a change that rollback cannot undo, such as one to the world.
func (g *Core) Barrier() {
	g.Frozen = nil
	if g.State.Writer != nil {
		g.State.Writer.Bar()
	}
}

// EditWorld returns the world for the host to change, which a story that is running cannot roll back.
func (g *Core) EditWorld() *world.World {
	g.Barrier()
	g.Disturbed = true
	return g.World
}

// ReadWorld returns the world, which the caller must not change.
func (g *Core) ReadWorld() *world.World { return g.World }

// Stage returns what is on screen and playing. It is never changed, only replaced.
func (g *Core) Stage() *state.Stage { return g.State.Stage }

// StageCommand makes the lasting change to the stage that a command stands for, if it has one.
func (g *Core) StageCommand(name string, args value.Value) {
	next := g.State.Stage.After(name, args, g.State.Backlog.Serial)
	if next != g.State.Stage && !g.displaces(name) {
		g.State.SetStage(next)
	}
}

// displaces reports whether a command of the game's own has the name of one of the stage's, and may mean something else.
// A game that declares its own bg, char or music is taken to mean the same by it.
func (g *Core) displaces(name string) bool {
	switch name {
	case "scene", "picture", "ambient", "layout", "page":
		v := g.Project.Verbs.Get(name)
		return v == nil || !v.Builtin
	}
	return false
}

// Asker returns the story whose script has called the verb that is running, or nil.
func (g *Core) Asker() Story {
	if g.Running == nil {
		return g.asker
	}
	return g.Running.For
}

// Later runs f as soon as no script is running. The call of the verb that asks then tells of the same entity and story again.
func (g *Core) Later(f func()) {
	switch t := g.Running; {
	case f == nil:
	case t == nil:
		f()
	default:
		self, story := t.Call.Self, t.For
		g.later = append(g.later, func() {
			outer := g.asker
			t.Call.Self, g.asker = self, story
			f()
			g.asker = outer
		})
	}
}

// RunLater runs what was handed to [Core.Later], unless a script is still running.
func (g *Core) RunLater() {
	if g.later != nil {
		g.runLater()
	}
}

func (g *Core) runLater() {
	if g.Busy() {
		return
	}
	queued := g.later
	g.later = nil
	for _, f := range queued {
		f()
	}
}

// Language returns the code of the game's language.
func (g *Core) Language() string {
	if g.Env.Language == ir.Pseudo {
		return ir.PseudoCode
	}
	return g.Project.Languages[g.Env.Language]
}

// Translate returns a value with each authored string in it in the game's language.
func (g *Core) Translate(v value.Value) value.Value { return g.Project.Translate(v, g.Env.Language) }

// TranslateAll does that to values, in place.
func (g *Core) TranslateAll(values []value.Value) {
	if len(g.Project.Phrases) > 0 && (len(g.Project.Languages) > 1 || g.UsedPseudo) {
		for i, v := range values {
			values[i] = g.Translate(v)
		}
	}
}

// TranslateState does it to all of the game's state.
func (g *Core) TranslateState() {
	g.TranslateAll(g.State.Shared)
	for _, s := range g.State.Stories {
		g.TranslateAll(s.V)
	}
	for i := range g.State.Backlog.Len() {
		g.TranslateAll(g.State.Backlog.At(i).Args)
	}
}

// OrNil keeps a nil diagnostic from becoming an error that is not nil.
func OrNil(d *diag.Diagnostic) error {
	if d == nil {
		return nil
	}
	return d
}
