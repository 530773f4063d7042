package engine

import (
	"github.com/weft/weft/internal/ai"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/vm"
)

// Hooks lets a tool watch and steer a game.
type Hooks struct {
	// Trace is called before each node runs, in a project loaded for debugging. It may block, and read or write variables.
	Trace func(Step)
	// Mind is told what an entity's state machine or tree does, which the entity names by ref. It may block too.
	Mind func(entity float64, ref string, v ai.Visit)
	// Dice may decide a story's random draw.
	Dice func(vm.Draw) (float64, bool)
	// Host, if set, is called in place of each verb that is not built in, whose outputs are then zero.
	Host func(*verb.Verb)
	// Stepper, if set, is told of each instruction before it runs.
	Stepper *vm.Stepper
}

// SetHooks replaces the game's hooks.
func (g *Game) SetHooks(h Hooks) {
	g.hooks, g.Env.Dice, g.OnHost, g.OnNode = h, h.Dice, h.Host, nil
	g.Env.Stepper, g.OnMind = h.Stepper, h.Mind
	if h.Trace != nil {
		g.OnNode = func(node, arrow int32, t *core.Thread) {
			s, _ := t.For.(*Story)
			h.Trace(Step{node, arrow, s, t.Entity, t})
		}
	}
}

// Step is a node that is about to run.
type Step struct {
	Node   int32
	Arrow  int32   // if it is only the node's arrow that is about to run, that arrow's offset; else 0
	Story  *Story  // or nil
	Entity float64 // or 0
	thread *core.Thread
}

// Scope is one open script or graph.
type Scope struct {
	Unit  *ir.Unit
	Node  int32
	Slots *state.Slots
	Base  state.Base
}

// Stack returns the open scripts and graphs, innermost first.
func (s Step) Stack() []Scope {
	t, p := s.thread, s.thread.Core.Project
	var stack []Scope
	add := func(node int32, slots *state.Slots, base state.Base) {
		stack = append([]Scope{{p.Units[p.Nodes[node].Unit], node, slots, base}}, stack...)
	}
	if s.Story != nil {
		st := s.Story.State()
		frames := st.Frames
		if t.Story != nil { // the top frame is the thread's own
			frames = frames[:len(frames)-1]
		}
		for _, f := range frames {
			add(p.MarkAt(f.PC).Node, &st.Slots, f.Base)
		}
	}
	for pc, base := range t.Callers {
		add(p.MarkAt(pc).Node, t.Slots, base)
	}
	add(s.Node, t.Slots, t.Base)
	return stack
}
