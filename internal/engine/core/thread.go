package core

import (
	"math"

	"github.com/weft/weft/internal/ai"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/vm"
)

// Story is a running story, as far as a thread needs to know it.
type Story interface{ State() *state.Story }

// Thread is a machine and whom it runs for.
type Thread struct {
	vm.Machine
	Core   *Core
	For    Story    // that is running, or that called the graph that is; else nil
	Agent  int32    // the row of the entity whose graph, state machine or tree is running, or -1
	Entity float64  // that it runs as, or 0
	Leaf   *ai.Leaf // that is running, in place of code
	Call   verb.Call
	outer  *Thread
}

// Open notes that t is running, until Close.
func (t *Thread) Open() {
	g := t.Core
	t.outer, g.Running = g.Running, t
	g.Disturbed = g.Disturbed || g.Depth > 0
	g.Depth++
}

// Close undoes Open.
func (t *Thread) Close() {
	t.Core.Running = t.outer
	t.Core.Depth--
}

// Cause returns the story whose script has led to this run, through calls, verbs or events, or nil.
func (t *Thread) Cause() *state.Story {
	for ; t != nil; t = t.outer {
		if t.For != nil {
			return t.For.State()
		}
	}
	return nil
}

// Self returns the row of the entity that the thread runs as, if it is alive, and else -1.
func (t *Thread) Self() int32 { return t.Core.World.Row(t.Entity) }

// orSelf returns the entity that a script means by a handle, where 0 is the thread's own.
func (t *Thread) orSelf(entity float64) float64 {
	if entity == 0 {
		return t.Entity
	}
	return entity
}

// Sign marks an event as coming from the thread's story and entity.
func (t *Thread) Sign(e *event.Event) *event.Event {
	if t.For != nil {
		e.Story = t.For.State().ID
	}
	row := t.Agent
	if row < 0 {
		e.Owner, row = event.Entity(t.Entity), t.Self()
	} else {
		e.Owner = event.Entity(t.Core.World.Handle(row))
	}
	if row >= 0 {
		e.Entity = t.Core.World.Entities[row].Name
	}
	return e
}

// Here places d at the instruction that was yielded.
func (t *Thread) Here(d *diag.Diagnostic) *diag.Diagnostic {
	if t.Leaf != nil {
		t.Leaf.Locate(d)
	} else if d.File == "" && t.PC > 0 {
		t.Program.Locate(t.PC-1, d)
	}
	return d
}

// Warn reports a problem that the script goes on after, if there is one.
// A graph's instance says each only once, and so does a script whose unit says so.
func (t *Thread) Warn(d *diag.Diagnostic) {
	if d != nil {
		t.warn(d)
	}
}

func (t *Thread) warn(d *diag.Diagnostic) {
	g := t.Core
	d = t.Here(d)
	key := state.Warning{Code: d.Code, Script: d.Script, Node: d.Node}
	var isNew bool
	switch {
	case t.Agent >= 0:
		isNew = g.World.Entities[t.Agent].EnsureMind().Reported.Add(key)
	case d.Code == diag.MissingVerb:
		isNew = g.State.Warned.Add(state.Warning{Code: d.Code, Node: d.Message})
	case t.Story != nil && !g.Project.Units[t.Story.Top().Unit].WarnsOnce:
		isNew = true
	default:
		isNew = g.State.Warned.Add(key)
	}
	if isNew {
		t.Sign(g.Report(d))
	}
}

// Execute carries out an instruction that stories and graphs share. It returns the error that stops the run, if there is one.
func (t *Thread) Execute(in *ir.Instr) *diag.Diagnostic {
	g := t.Core
	if fault := t.Fault; fault != "" {
		t.Fault = ""
		t.Warn(diag.Warnf(diag.Eval, "%s", fault))
		if in.Op == ir.Dyn {
			t.PC = int32(in.K)
		}
		return nil
	}
	switch in.Op {
	case ir.Verb:
		return t.CallVerb(&t.Program.VerbCalls[in.A])
	case ir.Self:
		t.N()[in.A] = math.Float64bits(t.Entity)
	case ir.Named:
		t.N()[in.A] = math.Float64bits(g.World.Named(t.Program.Consts[in.B].String()))
	case ir.FieldOf:
		entity := t.orSelf(math.Float64frombits(t.N()[in.C]))
		t.N()[in.A] = math.Float64bits(g.property(entity, g.World.Column(in.B)).Float())
	case ir.GetCell:
		t.N()[in.A] = math.Float64bits(g.property(t.Entity, g.World.Column(in.B)).Float())
	case ir.SetCell:
		g.Barrier()
		p := g.World.Column(in.B)
		t.Warn(g.setProperty(t.Entity, p, value.FromBits(p.Kind, t.N()[in.A])))
	case ir.Field, ir.SetField:
		t.access(in)
	case ir.Store, ir.StoreN:
		g.sharedChanged(in.A)
	case ir.Raise:
		d := t.Program.Problems[in.A]
		if d.Severity == diag.Error {
			return d
		}
		t.Warn(d)
	case ir.Trace:
		if g.OnNode != nil {
			g.OnNode(in.A, in.B, t)
		}
	}
	return nil
}
