package engine

import (
	"fmt"
	"math"
	"slices"

	"github.com/weft/weft/internal/ai"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/vm"
)

// maxDepth is how deep runs may nest, as when a verb emits an event whose graph calls a verb.
const maxDepth = 32

// thread is a machine and whom it runs for.
type thread struct {
	vm.Machine
	g      *Game
	story  *Story  // that is running, or that called the graph that is; else nil
	row    int32   // the entity whose instance, state machine or tree is running, or -1
	Entity float64 // that it runs as, or 0
	call   verb.Call
	outer  *thread
	leaf   *ai.Leaf // that is running, in place of code
}

func (t *thread) storyID() int {
	if t == nil || t.story == nil {
		return 0
	}
	return t.story.st.ID
}

// open notes that t is running, until close.
func (t *thread) open() {
	g := t.g
	g.depth, g.running, t.outer = g.depth+1, t, g.running
}

func (t *thread) close() { t.g.depth, t.g.running = t.g.depth-1, t.outer }

// Step is a node that is about to run.
type Step struct {
	Node   int32
	Story  *Story  // or nil
	Entity float64 // or 0
	t      *thread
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
	t, p := s.t, s.t.g.project
	var stack []Scope
	add := func(node int32, slots *state.Slots, base state.Base) {
		stack = append([]Scope{{p.Units[p.Nodes[node].Unit], node, slots, base}}, stack...)
	}
	if t.story != nil {
		frames := t.story.st.Frames
		if t.Story != nil {
			frames = frames[:len(frames)-1]
		}
		for _, f := range frames {
			add(p.MarkAt(f.PC).Node, &t.story.st.Slots, f.Base)
		}
	}
	for pc, base := range t.Callers {
		add(p.MarkAt(pc).Node, t.Slots, base)
	}
	add(s.Node, t.Slots, t.Base)
	return stack
}

// here places d at the instruction that was yielded.
func (t *thread) here(d *diag.Diagnostic) *diag.Diagnostic {
	if t.leaf != nil {
		t.leaf.Locate(d)
	} else if d.File == "" && t.PC > 0 {
		t.Program.Locate(t.PC-1, d)
	}
	return d
}

// warn reports a problem that the script goes on after. A graph instance, or a StoryFlow script, says each only once.
func (t *thread) warn(d *diag.Diagnostic) {
	if d == nil {
		return
	}
	g := t.g
	switch key := (state.Warning{Code: t.here(d).Code, Script: d.Script, Node: d.Node}); {
	case t.row >= 0:
		if g.world.Entities[t.row].EnsureMind().Reported.Add(key) {
			g.report(d, 0).Entity = g.world.Entities[t.row].Name
		}
	case d.Code == diag.MissingVerb:
		if g.state.Warned.Add(state.Warning{Code: d.Code, Node: d.Message}) {
			g.report(d, t.storyID())
		}
	case t.Story != nil && t.story.unit().Format == ir.Dialogue || g.state.Warned.Add(key):
		g.report(d, t.storyID()).Entity = t.entityName()
	}
}

// common carries out an instruction that stories and graphs share. It returns the error that stops the run, if there is one.
func (t *thread) common(in *ir.Instr) *diag.Diagnostic {
	g, fault := t.g, t.Fault
	if fault != "" {
		t.Fault = ""
		t.warn(diag.Warnf(diag.Eval, "%s", fault))
		if in.Op == ir.Dyn {
			t.PC = int32(in.K)
		}
		return nil
	}
	switch in.Op {
	case ir.Verb:
		return t.verbCall(&t.Program.VerbCalls[in.A])
	case ir.Self:
		t.N()[in.A] = math.Float64bits(t.Entity)
	case ir.GetCell:
		t.N()[in.A] = math.Float64bits(g.property(t.Entity, g.world.Column(in.B)).Float())
	case ir.SetCell:
		g.barrier()
		t.warn(g.setProperty(t.Entity, g.world.Column(in.B), value.FromBits(value.Number, t.N()[in.A])))
	case ir.Store, ir.StoreN:
		g.sharedChanged(in.A)
	case ir.Raise:
		d := t.Program.Problems[in.A]
		if d.Severity == diag.Error {
			return d
		}
		t.warn(d)
	case ir.Trace:
		if g.hooks.Trace != nil {
			g.hooks.Trace(Step{in.A, t.story, t.Entity, t})
		}
	}
	return nil
}

// barrier notes that the running story has done what rollback cannot undo.
func (g *Game) barrier() {
	g.frozen = nil
	if g.state.Writer != nil {
		g.state.Writer.Bar()
	}
}

func (t *thread) verbCall(use *ir.VerbCall) *diag.Diagnostic {
	c := t.prepare(use.Verb)
	for i := range use.Args {
		c.Args = append(c.Args, t.Get(&use.Args[i]))
	}
	if use.Column != ir.None {
		t.propertyCall(use)
	} else if problem := t.invoke(true); problem != nil {
		return t.here(problem)
	}
	for i := range use.Outs {
		if out := &use.Outs[i]; !out.IsConst {
			t.Put(out.Reg, c.Out[i])
		}
	}
	return nil
}

// prepare returns the thread's call, with no arguments yet.
func (t *thread) prepare(v *verb.Verb) *verb.Call {
	c := &t.call
	c.Verb, c.Args, c.Out, c.Status = v, c.Args[:0], c.Out[:0], verb.Success
	c.Self, c.Dt, c.Host = t.Entity, t.g.pass.dt, t.g
	for range v.Outputs {
		c.Out = append(c.Out, value.Value{})
	}
	return c
}

// invoke runs the prepared call. If announce is set, a presented verb reaches the host as an action.
func (t *thread) invoke(announce bool) *diag.Diagnostic {
	g, c := t.g, &t.call
	v := c.Verb
	for i := range c.Args {
		if kind := v.Params[i].Type.Kind(); c.Args[i].Kind() != kind && (i != 1 || !isAssigning(v)) {
			c.Args[i] = value.Convert(c.Args[i], kind)
		}
	}
	if v.Effect == verb.Presented && announce {
		t.announce()
	}
	if v.Effect == verb.WritesWorld || v.Effect == verb.Irreversible || v.Effect == verb.Presented && v.Builtin && v.Run != nil {
		g.barrier()
	}
	switch {
	case !v.Builtin && g.hooks.Host != nil:
		g.hooks.Host(v)
	case v.Run == nil:
	case v.Builtin:
		_ = v.Run(c) // built-in verbs warn, and never fail
	default:
		if err := g.guarded(c); err != nil {
			return diag.Errorf(diag.VerbFailed, "the verb %q failed: %v", v.Name, err)
		}
	}
	return nil
}

// guarded runs a verb of the game's own, which may panic.
func (g *Game) guarded(c *verb.Call) (err error) {
	depth, running, delivering := g.depth, g.running, len(g.delivering)
	defer func() {
		if r := recover(); r != nil {
			g.depth, g.running, g.delivering, err = depth, running, g.delivering[:delivering], fmt.Errorf("panic: %v", r)
		}
	}()
	return c.Verb.Run(c)
}

// announcement is the last action of a presented verb, kept so that repeating it allocates nothing.
type announcement struct {
	args   []value.Value
	fields value.Value
}

func unchanged(a, b value.Value) bool { return value.Same(a, b) && a.Kind() < value.List }

func (t *thread) announce() {
	g, c := t.g, &t.call
	last := g.announced[c.Verb]
	if last.fields.IsNull() || !slices.EqualFunc(last.args, c.Args, unchanged) {
		last = announcement{append(last.args[:0], c.Args...), value.New(value.Object, len(c.Args))}
		for i, arg := range c.Args {
			if !c.Verb.Builtin || c.Verb.Named == 0 || i == 0 || arg.Bool() { // dialogue's commands have many fields, all optional
				last.fields = value.SetField(last.fields, c.Verb.Params[i].Name, value.Copy(arg))
			}
		}
		if g.announced == nil {
			g.announced = map[*verb.Verb]announcement{}
		}
		g.announced[c.Verb] = last
	}
	e := g.emit(Action, t.storyID())
	e.Name, e.Args, e.Entity = c.Verb.Name, value.Freeze(last.fields), t.entityName()
	g.stageCommand(c.Verb.Name, last.fields)
}

func (g *Game) stageCommand(name string, args value.Value) {
	if next := g.state.Stage.After(name, args); next != g.state.Stage {
		g.state.SetStage(next)
	}
}

func (t *thread) entityName() string {
	row := t.row
	if row < 0 {
		row = t.g.world.Row(t.Entity)
	}
	if row < 0 {
		return ""
	}
	return t.g.world.Entities[row].Name
}
