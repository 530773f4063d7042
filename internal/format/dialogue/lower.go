package dialogue

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
)

type lowering struct {
	*Script         // in which what is being lowered is written
	home    *Script // whose code is being made. It is another for a storylet's rules, and for options that are gathered.
	b       *lower.Builder
	scope   expr.Scope
	first   lower.Label // two for each node of the unit: its start, and its way on

	node       *node
	following  *node // in the file
	plan       *plan
	expression snippet // that was parsed last
	offered    *ir.Reg // while a menu that calls offered is lowered, its count

	// local, if set, gives a scope with private names one of its script's locals, or nil.
	local func(name string, at snippet) *ir.Var
}

func (s *Script) lowering(b *lower.Builder) *lowering {
	l := &lowering{Script: s, home: s, b: b, plan: new(plan)}
	l.scope = expr.Scope{Builder: b, Unit: s.Unit, Assigned: s.isAssigned, Extra: l.function}
	return l
}

// lower gives the script its code. A broken script is lowered too, to find the rest of its mistakes.
func (s *Script) lower(b *lower.Builder) {
	l := s.lowering(b)
	b.Begin(s.Unit)
	l.first = b.NewLabels(2 * int(s.Unit.End-s.Unit.First))
	if s.hasJSON {
		s.resolveNext()
	}
	for i, n := range s.nodes {
		l.node, l.following = n, nil
		if i+1 < len(s.nodes) {
			l.following = s.nodes[i+1]
		}
		l.lowerNode(n)
	}
	l.lowerFunctions()
	b.Finish()
}

// resolveNext leads each way on that is written NEXT to the node below. Only JSON leaves those to be resolved.
func (s *Script) resolveNext() {
	var below *node
	for _, n := range slices.Backward(s.nodes) {
		if n.next.text == "NEXT" && !n.next.computed {
			n.next = target{node: below}
		}
		if !n.aside {
			below = n
		}
	}
}

func (l *lowering) startOf(node int32) lower.Label {
	return l.first + lower.Label(2*(node-l.Unit.First))
}
func (l *lowering) wayOnOf(node int32) lower.Label { return l.startOf(node) + 1 }

func (l *lowering) lowerNode(n *node) {
	b := l.b
	b.Bind(l.startOf(n.index))
	b.BeginNode(n.index)
	if n.loop != nil {
		l.loopNode(n)
	}
	if n.candidate != nil {
		l.notePlay(n.candidate)
	}
	if n.detail == plain {
		l.line(n)
		l.wayOn(n)
		return
	}
	l.setAll(n.set, place{n.index, ir.Entering, 0})
	l.take(l.batch(n.enter, place{n.index, ir.Entering, 0}))
	line, menu := l.line(n)

	var exit sharedExit
	if menu != nil {
		l.takeFallbacks(menu)
		if len(n.exit) > 0 || n.exitDelay > 0 {
			exit = sharedExit{b.NewLabel(), b.HoldIn(n.index, "picked", value.Int, ir.HoldsPlace)}
			b.Set(exit.picked, ir.Integer(0))
			b.Bind(exit.start)
		}
	}
	transfers := l.batch(n.exit, place{n.index, ir.Exiting, 0})
	if n.exitDelay > 0 {
		b.Emit(ir.Instr{Op: ir.Sleep, X: uint16(ir.Delaying), A: b.Tagged(ir.Number(n.exitDelay)).Index})
		b.Site(n.index, ir.Delaying, 0, "wait")
	}
	l.take(transfers)
	if exit.start != 0 {
		b.Emit(ir.Instr{Op: ir.Goto, X: ir.ToOption, A: exit.picked.Index})
		for _, c := range n.choices {
			if c.fallback || c.from != nil { // the line does not list these
				b.MayGoTo(l.wayOnOf(c.index))
			}
		}
	}
	l.wayOn(n)
	if menu != nil {
		l.picks(menu, line, exit)
	}
}

// wayOn lowers next_if and next.
func (l *lowering) wayOn(n *node) {
	b := l.b
	b.Bind(l.wayOnOf(n.index))
	b.Nodes[n.index].Onward = b.Here()
	if n.alternatives != nil {
		l.choose(n)
	}
	otherwise := lower.Label(0)
	for _, way := range n.nextIf {
		skip := b.NewLabel()
		l.traceArrow(n, way.cond)
		b.StateCondition(l.follow(way.to), way.cond.text)
		l.unless(way.cond, skip)
		if way.to.text == "NEXT" {
			if otherwise == 0 {
				otherwise = b.NewLabel()
			}
			b.Jump(otherwise)
		} else {
			l.goTo(way.to, false)
		}
		b.Bind(skip)
	}
	if otherwise != 0 {
		b.Bind(otherwise)
	}
	b.Nodes[n.index].Next = l.successor(n)
	if n.next.node == nil || n.next.node != l.following || n.next.wayOn || len(n.choices) > 0 {
		b.Nodes[n.index].Arrow = n.onlyLeads()
		l.traceArrow(n, n.next.snippet)
		l.goTo(n.next, false)
	}
}

// traceArrow lets a debugger stop at an arrow or an [elif] of a script.txt that stands on a later line than its node.
func (l *lowering) traceArrow(n *node, at snippet) {
	f := l.Unit.File
	if l.b.Debug && at.text != "" && n.source != "" && int(at.at) < len(f.Text) && f.Line(int(at.at)) > f.Line(int(n.textAt)) {
		l.b.Emit(ir.Instr{Op: ir.Trace, A: n.index, B: at.at})
	}
}

// onlyLeads reports whether a node is no more than a `-> target`.
func (n *node) onlyLeads() bool {
	acts := n.spoken || n.loop != nil || n.alternatives != nil || n.candidate != nil || n.next.computed || n.exitDelay > 0 || len(n.choices)+len(n.set)+len(n.enter)+len(n.exit)+len(n.nextIf) > 0
	return !acts && (n.next.node != nil || n.next.text != "") && !strings.HasPrefix(n.source, "[")
}

// successor returns the node that a save goes on to if this one is removed.
func (l *lowering) successor(n *node) int32 {
	if len(n.choices) > 0 && !slices.ContainsFunc(n.choices, func(c *choice) bool { return c.to.text == "" || c.to.text == "NEXT" }) {
		return ir.None // only a pick leads on from here
	}
	return l.follow(n.next)
}

// follow returns the node that a target leads to, or Ends, or None.
func (l *lowering) follow(t target) int32 {
	for t.wayOn {
		t = t.node.next
	}
	if t.node != nil {
		return t.node.index
	}
	if t.computed {
		return ir.None
	}
	if found, ok := l.b.Resolve(l.Unit, t.text); ok && t.text != "" && t.text != "END" {
		return found.Node
	}
	if t.text == "" {
		return ir.Ends
	}
	return ir.None
}

// goTo lowers leaving for a target. An empty one is the node's way on if ownWay is set, and else the script's end.
func (l *lowering) goTo(t target, ownWay bool) {
	b := l.b
	switch {
	case t.wayOn:
		b.Jump(l.wayOnOf(t.node.index))
	case t.node != nil:
		b.Jump(l.startOf(t.node.index))
	case t.computed:
		l.leaveFor(t.snippet)
	case t.text == "NEXT" || t.text == "" && ownWay:
		b.Jump(l.wayOnOf(l.node.index))
	case t.text == "":
		l.Unit.Ending = b.Emit(ir.Instr{Op: ir.Return})
	case t.text == "END":
		b.Emit(ir.Instr{Op: ir.End})
	default:
		switch found, ok := l.resolveStory(t.snippet); {
		case !ok:
		case found.Label:
			b.JumpNamed(l.startOf(found.Node))
		default:
			b.Emit(ir.Instr{Op: ir.Transfer, A: int32(len(b.Calls))})
			b.Calls = append(b.Calls, ir.ScriptCall{Target: found})
		}
	}
}

// resolve finds a target. If there is none, it lowers the error.
func (l *lowering) resolve(name snippet) (ir.Target, bool) {
	l.at(name)
	found, ok := l.b.Resolve(l.Unit, name.text)
	if !ok {
		l.b.Report(len(name.text), l.b.Missing(l.Unit, name.text, l.b.MaySuggest()))
	}
	return found, ok
}

// resolveStory is resolve for a place that the story goes on at.
func (l *lowering) resolveStory(name snippet) (ir.Target, bool) {
	found, ok := l.resolve(name)
	if ok && !found.Unit.Story {
		l.b.Report(len(name.text), diag.Mended(diag.Errorf(diag.MissingScript, "%q is a graph, so the story cannot go on in it", name.text), "use [call ...]"))
		return found, false
	}
	return found, ok
}

// at says that the code that follows was written at a snippet.
func (l *lowering) at(s snippet) { l.b.At(l.home.Unit.Borrow(l.Unit, l.find(s))) }

// parse reads an expression. One with a mistake is reported, and stands in as false.
func (l *lowering) parse(src snippet) *expr.Expr {
	l.at(src)
	l.expression = src
	e := l.parsed[src.text]
	if e == nil {
		var err *expr.Error
		e, err = expr.Parse(src.text)
		if err != nil {
			l.refuse(l.within(src, err), l.mistake(err))
			return &expr.Expr{Value: value.OfBool(false)}
		}
		l.parsed[src.text] = e
	}
	if l.local != nil {
		l.findLocals(e, src)
	}
	return e
}

// within returns the part of an expression where a mistake is.
func (l *lowering) within(src snippet, err *expr.Error) snippet {
	src.at = int32(l.find(src))
	if err.At < len(src.text) {
		src = src.from(err.At)
		if err.Size > 0 {
			return src.upTo(err.Size)
		}
	}
	return src
}

func (l *lowering) mistake(err *expr.Error) *diag.Diagnostic {
	d := &diag.Diagnostic{Severity: diag.Error, Code: diag.Syntax, Message: err.Message, Mend: err.Mend, Node: l.b.Nodes[l.node.index].Name}
	if err.Limit {
		d.Code = diag.Limit
	}
	return d
}

// fail is [Script.fail] for a mistake in the node being lowered.
func (l *lowering) fail(where snippet, mend, format string, args ...any) {
	l.refuse(where, l.mistake(&expr.Error{Message: fmt.Sprintf(format, args...), Mend: mend}))
}

// unless goes on at skip if a condition is false or fails.
func (l *lowering) unless(cond snippet, skip lower.Label) {
	l.b.Branch(l.b.Condition(l.scope.Test(l.parse(cond), skip)), false, skip)
	l.b.Release()
}

func (l *lowering) operand(o *operand, fault lower.Label) ir.Val {
	if o.text == "" {
		return ir.Constant(o.literal)
	}
	return l.scope.Lower(l.parse(o.snippet), fault)
}

var compound = map[byte]ir.Operator{'+': ir.Plus, '-': ir.Minus, '*': ir.Times, '/': ir.Over}

func (l *lowering) assignAll(list []assign) {
	for i := range list {
		a, skip := &list[i], l.b.NewLabel()
		l.b.At(int(a.name.at))
		change := expr.Change{Compound: a.op != '=', Op: compound[a.op], Value: ir.Constant(a.literal)}
		if a.text != "" {
			change.Value = l.scope.RightSide(l.parse(a.snippet), skip)
		}
		switch {
		case a.op == 0:
		case strings.Contains(a.name.text, "[") && expr.PlaceLength(a.name.text) == len(a.name.text):
			l.scope.Assign(l.parse(a.name), change, skip)
		default:
			l.scope.AssignName(a.name.text, change, skip)
		}
		l.b.Bind(skip)
		l.b.Release()
	}
}
