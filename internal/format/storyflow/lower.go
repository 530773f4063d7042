package storyflow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
)

type lowering struct {
	*Script
	b    *lower.Builder
	pure *lower.Pure

	first   lower.Label // of node 0; the others follow
	unwired lower.Label // ends an iteration, or else is a dead end
	deadEnd lower.Label
	emitted []bool
	current *node    // the step being lowered
	reading bool     // inside its wire to a record, which may lead back to it
	aside   []func() // code that is seldom run, and is lowered after the rest
	follows int      // the node to lower next, so that no jump to it is needed; -1 for none

	loop, lastLine ir.Reg // places: the innermost open loop, and the line shown last
	flows          ir.Reg // flow frames held
	runsFlows      bool
	epoch          ir.Val // counts what makes random nodes roll again; constant if there are none
	entries        map[string]int
	read           map[int]bool  // nodes with a data wire out of them
	held           map[int]bool  // of those, the ones with a reader that may keep or change a map
	roots          map[int]*node // see mapVariable
}

// Lower gives the script its code.
func (s *Script) Lower(b *lower.Builder) {
	if s.Unit.Broken != nil {
		return
	}
	l := &lowering{Script: s, b: b, emitted: make([]bool, len(s.nodes)), follows: -1, epoch: ir.Integer(0), entries: map[string]int{}, roots: map[int]*node{}}
	l.read, l.held = map[int]bool{}, map[int]bool{}
	b.Begin(s.Unit)
	l.prepare()
	if start := s.find(s.startID()); start >= 0 {
		s.nodes[start].entered = true
	} else {
		b.BeginNode(s.Unit.Start)
		b.Report(0, diag.Errorf(diag.MissingNode, "the script has no Start node %q", s.startID()))
	}
	for i := range s.nodes {
		if n := &s.nodes[i]; !l.emitted[i] && (n.entered || n.spec != nil && n.spec.step != nil) {
			for l.follows = i; l.follows >= 0; {
				l.step(&s.nodes[l.follows])
			}
		}
	}
	for _, lower := range l.aside {
		lower()
	}
	b.Bind(l.unwired)
	b.Emit(ir.Instr{Op: ir.Goto, X: ir.ToLoop, A: l.loop.Index})
	b.Bind(l.deadEnd)
	b.Emit(ir.Instr{Op: ir.Goto, X: ir.ToLastLine, A: l.lastLine.Index})
	b.Emit(ir.Instr{Op: ir.End, X: ir.AtDeadEnd})
	b.Finish()
}

func (l *lowering) prepare() {
	keep := func(name string, holds ir.Holds, initial int64) ir.Reg {
		return l.Unit.Keep(ir.Slot{Name: name, Reg: ir.Reg{Kind: value.Int}, Node: ir.None, Holds: holds}, value.OfInt(initial))
	}
	l.loop, l.lastLine, l.flows = keep("loop", ir.HoldsPlace, 0), keep("last line", ir.HoldsPlace, 0), keep("flows", ir.HoldsValue, 0)
	for i := range l.nodes {
		n := &l.nodes[i]
		if n.spec != nil && n.spec.random && l.epoch.IsConst {
			l.epoch = keep("epoch", ir.HoldsEpoch, 1).Val()
		}
		l.runsFlows = l.runsFlows || n.kind == "runFlow"
		if _, taken := l.entries[n.field("flowId").Str()]; n.kind == "entryFlow" && !taken {
			l.entries[n.field("flowId").Str()] = i
		}
		for _, from := range n.sources {
			l.read[from] = true
			if !n.onlyLooks() {
				l.held[from] = true
			}
		}
	}
	l.noteMisfits()
	l.first, l.unwired, l.deadEnd = l.b.NewLabels(len(l.nodes)), l.b.NewLabel(), l.b.NewLabel()
	inputs := func(i int) []int { return l.nodes[i].sources }
	pure := func(i int) bool {
		return l.nodes[i].spec != nil && l.nodes[i].spec.step == nil || l.isQuery(&l.nodes[i])
	}
	l.pure = lower.NewPure(l.b, len(l.nodes), inputs, pure)
	l.pure.Cycle = func(i int) *diag.Diagnostic {
		return l.at(&l.nodes[i], diag.Mended(diag.Errorf(diag.DataCycle, "this node's value depends on itself"), "break the cycle with a variable"))
	}
	for _, i := range lower.Cycles(len(l.nodes), inputs, pure) {
		l.b.Note(l.pure.Cycle(i))
	}
}

// noteMisfits tells the checker of data wires between pins of different types, which only a hand edit makes. They convert.
func (l *lowering) noteMisfits() {
	for i := range l.nodes {
		for _, w := range l.nodes[i].in {
			if from, to := pinType(w.otherPin), pinType(w.pin); from != to && from != "" && to != "" {
				d := diag.Warnf(diag.BadWire, "a wire of type %s leads into an input of type %s", from, to)
				l.b.Note(l.at(&l.nodes[i], diag.Mended(d, "put a conversion node between them")))
			}
		}
	}
}

// pinType returns what a data pin carries, or "" if its name does not say.
func pinType(pin string) string {
	t, tag, _ := strings.Cut(pin, "-")
	switch {
	case t != "map" && !slices.ContainsFunc(families[:], func(f [2]string) bool { return f[1] == t }):
		return ""
	case strings.HasPrefix(tag, "array-") || tag == "array":
		return kindOf(t).String() + " array"
	}
	return kindOf(t).String()
}

func (l *lowering) at(n *node, d *diag.Diagnostic) *diag.Diagnostic {
	return l.b.LocateIn(n.index, n.json.Offset, d)
}

// report tells the checker of a node's mistake, and the story when it gets here.
func (l *lowering) report(n *node, d *diag.Diagnostic) {
	l.b.Note(l.at(n, d))
	l.b.Raise(d)
}

// step lowers a node that control has reached.
func (l *lowering) step(n *node) {
	l.emitted[n.number], l.follows, l.current = true, -1, n
	l.b.Bind(l.first + lower.Label(n.number))
	l.b.BeginNode(n.index)
	l.pure.Activate()
	if n.spec != nil && n.spec.step != nil {
		n.spec.step(l, n)
		return
	}
	if n.spec == nil {
		l.custom(n)
	}
	l.leave(n, cmp.Or(n.wireFrom(""), n.wireFrom("1")), l.unwired)
}

func (n *node) wireFrom(pin string) *wire {
	if i := slices.IndexFunc(n.out, func(w wire) bool { return w.pin == pin }); i >= 0 {
		return &n.out[i]
	}
	return nil
}

// jump lowers going along a control wire, or to otherwise if there is none.
func (l *lowering) jump(n *node, w *wire, otherwise lower.Label) {
	switch {
	case w == nil && otherwise == l.unwired:
		l.b.Emit(ir.Instr{Op: ir.Goto, X: ir.ToLoop, A: l.loop.Index}) // here, to save a loop's body a jump
		l.b.Jump(l.deadEnd)
	case w == nil:
		l.b.Jump(otherwise)
	case w.node < 0:
		l.report(n, diag.Errorf(diag.MissingNode, "a wire leads to a node %q that is not there", w.id))
	default:
		l.b.Jump(l.first + lower.Label(w.node))
	}
}

// leave is jump as the last thing in a node's code.
func (l *lowering) leave(n *node, w *wire, otherwise lower.Label) {
	if w != nil && w.node >= 0 {
		l.b.Nodes[n.index].Next = l.nodes[w.node].index
		if !l.emitted[w.node] {
			l.follows = w.node
			return
		}
	}
	l.jump(n, w, otherwise)
}

// goOn ends a node's code by leaving through a pin.
func (l *lowering) goOn(n *node, pin string) { l.leave(n, n.wireFrom(pin), l.unwired) }

// when leaves through a wire if cond holds.
func (l *lowering) when(cond ir.Val, n *node, w *wire) {
	if w != nil && w.node >= 0 {
		l.b.Branch(cond, true, l.first+lower.Label(w.node))
		return
	}
	skip := l.b.NewLabel()
	l.b.Branch(cond, false, skip)
	l.jump(n, w, l.unwired)
	l.b.Bind(skip)
}

// reroll lowers an event after which random nodes roll again.
func (l *lowering) reroll() {
	if !l.epoch.IsConst {
		l.b.Emit(ir.Instr{Op: ir.IntAddK, A: l.epoch.Index, B: l.epoch.Index, K: 1})
	}
}

// keep returns a slot of the node that lasts as long as the activation.
func (l *lowering) keep(n *node, name string, kind value.Kind) ir.Reg {
	return l.keepAs(n, ir.Slot{Name: name, Reg: ir.Reg{Kind: kind}}, value.Value{})
}

func (l *lowering) keepAs(n *node, s ir.Slot, initial value.Value) ir.Reg {
	r, ok := n.kept[s.Name]
	if !ok {
		if n.kept == nil {
			n.kept = map[string]ir.Reg{}
		}
		s.Node = n.index
		r = l.Unit.Keep(s, initial)
		n.kept[s.Name] = r
	}
	return r
}

// wireInto returns the wire into an input. A pattern that ends in * takes any tag, but never an array or parameter pin for a scalar one.
func (n *node) wireInto(pattern string) *wire {
	prefix, open := strings.CutSuffix(pattern, "*")
	for i := range n.in {
		tag, ok := strings.CutPrefix(n.in[i].pin, prefix)
		if ok && (tag == "" || open && !strings.HasPrefix(tag, "array-") && !strings.HasPrefix(tag, "param-")) {
			return &n.in[i]
		}
	}
	return nil
}

// input returns the wire into a pin, else an inline field, else the zero of type t.
func (l *lowering) input(n *node, t, tag, field string) ir.Val {
	if w := n.wireInto(t + "-" + tag); w != nil {
		return l.b.Convert(l.wired(n, w), kindOf(t))
	}
	v, problem := l.scalar(l.b, t, n.field(field), field != "key")
	if problem != nil {
		if problem.File == l.file.Name {
			problem.Script, problem.Node = l.name, n.id
		}
		l.b.Raise(problem)
	}
	if t == "image" || t == "audio" {
		l.b.UseAsset(t, v.String())
	}
	if phrase, ok := value.Phrase(v); ok && len(l.b.Languages) > 1 {
		return l.b.Def(value.String, ir.Instr{Op: ir.Say, B: int32(phrase)})
	}
	return ir.Constant(value.Written(v))
}

// collection returns the list or map on a wire, and an empty one if there is no wire.
func (l *lowering) collection(n *node, w *wire, kind value.Kind) ir.Val {
	if w == nil {
		return ir.Zero(kind)
	}
	return l.b.Convert(l.wired(n, w), kind)
}

// wired returns the value at the far end of a data wire into n.
func (l *lowering) wired(n *node, w *wire) ir.Val {
	if w.node < 0 {
		l.report(n, diag.Errorf(diag.MissingNode, "a wire comes from a node %q that is not there", w.id))
		return ir.Zero(value.Any)
	}
	from := &l.nodes[w.node]
	switch {
	case from.spec == nil:
		return l.customOutput(from, w.otherPin)
	case from.spec.data == nil:
		return ir.Zero(value.Any)
	case from.spec.step != nil:
		return from.spec.data(l, from, w.otherPin)
	}
	kinds := from.spec.kinds(l, from)
	outs := l.pure.Outputs(w.node, kinds, func() []ir.Val {
		if len(kinds) > 1 {
			return l.mapEntry(from)
		}
		return []ir.Val{from.spec.data(l, from, "")}
	})
	switch {
	case from.spec.enum:
		return l.toEnum(from, n, outs[0])
	case len(outs) > 1 && strings.HasSuffix(w.otherPin, "isValid"):
		return outs[1]
	}
	return outs[0]
}
