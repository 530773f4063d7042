package dialogue

import (
	"slices"
	"strconv"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
)

// This file lowers the commands that wait for the end of their batch: jumps, calls and returns.

// prepare evaluates, at its place in the batch, all that a transfer needs later.
func (l *lowering) prepare(c *command, p place, name string, skip lower.Label) transfer {
	b, t := l.b, transfer{command: c, taken: ir.Constant(value.OfBool(true)), phase: p.phase}
	name = p.phase.String() + " " + strconv.Itoa(int(p.batch)) + " " + name
	if c.text != "return" && !c.own && !c.isComputed() && c.word("target").text == "" {
		l.fail(c.snippet, "name a label or a script", "%s needs a target", c.text)
	}
	if c.text != "call" && c.into != nil {
		l.fail(c.snippet, "use [call ...]", "%s does not come back, so it has no results", c.text)
	}
	conditional := c.when.text != "" || c.text == "jump_if" || c.guard.is != 0
	if conditional {
		t.taken = b.HoldIn(p.node, name, value.Bool, ir.HoldsValue).Val()
		b.Set(t.taken.Reg, ir.Zero(value.Bool))
	}
	l.when(c, skip)
	if c.text == "jump_if" {
		cond := c.word("if")
		if given := c.field("if"); given != nil && given.text != "" {
			cond = given.snippet
		} else if cond.text == "" {
			l.fail(c.snippet, `give it an "if", or use jump`, "this jump_if has no condition")
			cond.text = "true"
		}
		l.unless(cond, skip)
	}
	if c.isComputed() {
		failed := b.NewLabel()
		t.to = b.HoldIn(p.node, name+" -> "+c.field("target").text, value.Any, ir.HoldsValue)
		b.Set(t.to, ir.Zero(value.Any))
		b.Assign(t.to, l.operand(c.field("target"), failed))
		b.Bind(failed)
	}
	for i := range c.assigns {
		a, failed := &c.assigns[i], b.NewLabel()
		arg := ir.Constant(a.literal)
		if a.text != "" {
			arg = b.HoldIn(p.node, name+" "+a.name.text, value.Any, ir.HoldsValue).Val()
			b.Set(arg.Reg, ir.Zero(value.Any)) // null passes nothing
			b.Assign(arg.Reg, l.operand(&a.operand, failed))
		}
		b.Bind(failed)
		t.args = append(t.args, ir.Binding{Name: a.name.text, Val: arg})
	}
	if conditional {
		b.Set(t.taken.Reg, ir.Constant(value.OfBool(true)))
	}
	return t
}

func (l *lowering) call(t transfer, p place) {
	b, name := l.b, t.word("target")
	switch {
	case t.own:
		l.pick(t.command, p)
		return
	case t.isComputed():
		l.computedCall(t, p)
		return
	case name.text == "":
		return
	}
	found, ok := l.resolve(name)
	if !ok {
		for _, pair := range t.into { // never run, but the checker must not take these for names that nothing sets
			l.scope.Store(pair[0], ir.Zero(value.Any))
		}
		return
	}
	c := ir.ScriptCall{Target: found}
	for _, arg := range t.args {
		if l.bindName(&arg, found.Unit, true) {
			c.Args = append(c.Args, arg)
		}
	}
	var flags []string
	for _, pair := range t.into {
		result := ir.Binding{Name: pair[1], Val: b.Temp(value.Any).Val()}
		if l.bindName(&result, found.Unit, false) {
			c.Results, flags = append(c.Results, result), append(flags, pair[0])
		}
	}
	b.Emit(ir.Instr{Op: ir.Call, A: int32(len(b.Calls))})
	b.Calls = append(b.Calls, c)
	b.Site(p.node, p.phase, p.batch, "call "+name.text)
	for i, flag := range flags {
		l.scope.Store(flag, c.Results[i].Val)
	}
	b.Release()
}

func (l *lowering) computedCall(t transfer, p place) {
	b := l.b
	c := ir.ScriptCall{Computed: t.to, Args: l.anyArguments(t)}
	for _, pair := range t.into {
		c.Results = append(c.Results, l.anyCallee(ir.Binding{Name: pair[1], Val: b.Temp(value.Any).Val()}))
	}
	l.at(t.field("target").snippet)
	l.computed(ir.Call, c, nil)
	b.Site(p.node, p.phase, p.batch, "call {"+t.field("target").text+"}")
	for i, pair := range t.into {
		l.scope.Store(pair[0], c.Results[i].Val)
	}
	b.Release()
}

// bindName finds an argument or result in a callee. In dialogue, a name that is no local is a global.
func (l *lowering) bindName(binding *ir.Binding, callee *ir.Unit, input bool) bool {
	vars, what := callee.Vars, "variable"
	if callee.Graph != nil {
		vars, what = callee.Graph.Outputs, "output"
		if input {
			vars, what = callee.Graph.Inputs, "input"
		}
	}
	binding.Global = ir.None
	switch i := slices.IndexFunc(vars, func(v ir.Var) bool { return v.Name == binding.Name }); {
	case i >= 0:
		binding.Local = &vars[i]
	case callee.OpenCalls:
		binding.Global = l.b.Global(binding.Name)
	default:
		if callee.Broken == nil {
			d := diag.Warnf(diag.BadArgument, "%q has no %s %q", callee.Name, what, binding.Name)
			l.b.Report(0, diag.Mended(d, l.b.Suggest(binding.Name, func() []string { return ir.VarNames(vars) })))
		}
		return false
	}
	return true
}

// resolveQuietly tells the checker of a target that leads nowhere.
func (l *lowering) resolveQuietly(name snippet) {
	if _, ok := l.b.Resolve(l.Unit, name.text); !ok && !slices.Contains([]string{"", "END", "NEXT"}, name.text) {
		l.at(name)
		l.b.Note(l.b.Locate(len(name.text), l.b.Missing(l.Unit, name.text, l.b.MaySuggest())))
	}
}

// jump lowers a jump or a return.
func (l *lowering) jump(t transfer) {
	b, name, returns := l.b, t.word("target"), t.text == "return"
	b.At(int(t.at))
	switch {
	case t.isComputed():
		l.computed(ir.Transfer, ir.ScriptCall{Computed: t.to, Args: l.anyArguments(t), Returns: returns}, nil)
		return
	case returns && (name.text == "" || name.text == "NEXT"):
		b.Emit(ir.Instr{Op: ir.Return})
		return
	case !returns && t.args == nil || slices.Contains([]string{"", "END", "NEXT"}, name.text):
		l.goTo(target{snippet: name}, true)
		return
	}
	found, ok := l.resolveStory(name)
	switch {
	case !ok:
	case found.Label && !returns:
		for _, arg := range t.args {
			l.scope.Store(arg.Name, arg.Val)
		}
		b.JumpNamed(l.startOf(found.Node))
	default:
		call := ir.ScriptCall{Target: found, Returns: returns}
		for _, arg := range t.args {
			if l.bindName(&arg, found.Unit, true) {
				call.Args = append(call.Args, arg)
			}
		}
		b.Emit(ir.Instr{Op: ir.Transfer, A: int32(len(b.Calls))})
		b.Calls = append(b.Calls, call)
		if found.Label { // it may stay in the frame, or go on in one that shares its locals
			b.MayGoTo(l.startOf(found.Node))
		}
	}
}

func (c *command) isComputed() bool {
	to := c.field("target")
	return to != nil && to.text != ""
}

func (l *lowering) anyArguments(t transfer) []ir.Binding {
	var args []ir.Binding
	for _, arg := range t.args {
		args = append(args, l.anyCallee(arg))
	}
	return args
}
