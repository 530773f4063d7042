package storyflow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// maxFlows is how many flow frames an activation may hold.
const maxFlows = 50

func addControlNodes() {
	for name, step := range map[string]func(*lowering, *node){
		"start": (*lowering).start, "branch": (*lowering).branch, "randomBranch": (*lowering).randomBranch,
		"switchOnEnum": (*lowering).switchOnEnum, "switchOnEnumValue": (*lowering).switchOnEnum, "runFlow": (*lowering).runFlow,
		"playAudio": (*lowering).playAudio,
		"entryFlow": func(l *lowering, n *node) { l.goOn(n, "") },
		"end":       func(l *lowering, _ *node) { l.b.Emit(ir.Instr{Op: ir.Return}) },
		"blockRollback": func(l *lowering, n *node) {
			l.b.Emit(ir.Instr{Op: ir.Barrier})
			l.goOn(n, "1")
		},
	} {
		specs[name] = &spec{step: step}
	}
	specs["runScript"] = &spec{step: (*lowering).runScript, data: (*lowering).scriptOutput}
	specs["dialogue"] = &spec{step: (*lowering).line, data: (*lowering).inputValue}
	specs["setBackgroundImage"] = &spec{step: (*lowering).setBackground, data: (*lowering).background}
}

func (l *lowering) start(n *node) {
	if n.wireFrom("") == nil {
		l.report(n, diag.Mended(diag.Errorf(diag.MissingNode, "the Start node leads nowhere"), "wire it to the first node"))
		return
	}
	l.goOn(n, "")
}

func (l *lowering) branch(n *node) {
	if w := n.wireFrom("true"); w != nil && w.node >= 0 {
		l.b.StateCondition(l.nodes[w.node].index, "")
	}
	l.when(l.b.Condition(l.input(n, "boolean", "condition", "value")), n, n.wireFrom("true"))
	l.goOn(n, "false")
	l.b.Nodes[n.index].Next = ir.None
}

func (l *lowering) switchOnEnum(n *node) {
	var x ir.Val
	if n.kind == "switchOnEnum" && n.field("variable").Str() != "" {
		x = variablePlace(l, n).read()
	} else {
		x = l.input(n, "enum", "*", "value")
	}
	x = l.b.Tagged(x).Shared()
	for i := range n.out {
		if w := &n.out[i]; w.pin != "" {
			l.when(l.b.Apply(&equal, value.Bool, x, ir.Text(w.pin)), n, w)
		}
	}
	if n.kind == "switchOnEnum" {
		l.jump(n, nil, l.unwired)
	} else {
		l.jump(n, n.wireFrom(""), l.unwired)
	}
}

func (l *lowering) randomBranch(n *node) {
	options := n.field("options")
	weights := ir.Zero(value.List)
	for o := range options.All {
		weight := ir.Integer(1)
		if w := n.wireInto("integer-" + o.Get("id").Str()); w != nil {
			weight = l.b.Convert(l.wired(n, w), value.Int)
		} else if o.Get("weight").Given() {
			weight = ir.Constant(o.Get("weight").Value())
		}
		if weights.IsConst && weight.IsConst {
			weights = ir.Constant(value.Append(weights.Const, weight.Const))
		} else {
			weights = l.b.Apply(&ir.Append, value.List, weights, weight)
		}
	}
	if options == nil || len(options.Items) == 0 {
		l.jump(n, nil, l.unwired)
		return
	}
	drawn, last := l.b.Unary(ir.RollIndex, value.Int, weights).Shared(), len(options.Items)-1
	for i := range options.Items[:last] {
		l.when(l.b.Binary(ir.IntEqual, value.Bool, drawn, ir.Integer(i)), n, n.wireFrom(options.Items[i].Get("id").Str()))
	}
	l.jump(n, n.wireFrom(options.Items[last].Get("id").Str()), l.unwired)
}

func (l *lowering) runFlow(n *node) {
	b, id := l.b, n.field("flowId").Str()
	entry, found := l.entries[id]
	if id == "start" {
		entry = l.find(l.startID())
		found = entry >= 0
	}
	exit := n.field("isExit").True()
	for flow := range l.doc.Get("flows").All {
		exit = exit || flow.Get("id").Str() == id && flow.Get("isExit").True()
	}
	switch {
	case id == "":
		l.report(n, diag.Warnf(diag.MissingFlow, "no flow is chosen for this RunFlow node"))
		b.Jump(l.deadEnd)
	case exit:
		b.Emit(ir.Instr{Op: ir.Exit, A: b.ConstIndex(value.OfString(id))})
		b.Jump(l.deadEnd)
	case !found:
		l.report(n, diag.Errorf(diag.MissingFlow, "there is no entry node for the flow %q", id))
	default:
		b.Set(l.flows, b.Binary(ir.IntAdd, value.Int, l.flows.Val(), ir.Integer(1)))
		b.Branch(b.Binary(ir.IntLessEq, value.Bool, l.flows.Val(), ir.Integer(maxFlows)), true, l.first+lower.Label(entry))
		b.Raise(l.at(n, diag.Mended(diag.Errorf(diag.FlowDepth, "more than %d flows were run without showing a line", maxFlows), "is a flow running itself?")))
		b.Nodes[n.index].Next = l.nodes[entry].index
	}
}

// callee finds a script from the export's root, and failing that from the project's.
func (l *lowering) callee(name string) *ir.Unit {
	return cmp.Or(l.b.Script(l.Root+source.Slashes(name)), l.b.Script(name))
}

// counterpart returns the variable that a parameter or output names in a callee.
func counterpart(callee *ir.Unit, name string, input bool) *ir.Var {
	for _, v := range callee.Ports(input) {
		if v.Name == name {
			return v
		}
	}
	return nil
}

func (l *lowering) runScript(n *node) {
	b, name := l.b, cmp.Or(n.field("script").Str(), n.field("value").Str())
	callee := l.callee(name)
	if name == "" {
		l.report(n, diag.Warnf(diag.MissingScript, "no script is chosen for this RunScript node"))
		b.Jump(l.deadEnd)
		return
	}
	if callee == nil {
		l.report(n, diag.Mended(diag.Errorf(diag.MissingScript, "there is no script %q", name), b.Suggest(strings.TrimSuffix(l.Root+name, ".json"), b.ScriptNames)))
		l.goOn(n, "output") // never run, but the checker sees that the nodes after it are wired
		return
	}
	c := ir.ScriptCall{Target: ir.Target{Unit: callee, Node: callee.Start}, Exits: map[string]int32{}}
	bind := func(p *source.JSON, input bool, v ir.Val, list *[]ir.Binding) {
		if local := counterpart(callee, p.Get("name").Str(), input); local != nil {
			*list = append(*list, ir.Binding{Name: local.Name, Val: v, Local: local, Global: ir.None})
		} else if callee.Broken == nil {
			b.Note(l.at(n, diag.Warnf(diag.BadArgument, "%q has no input or output %q", callee.Name, p.Get("name").Str())))
		}
	}
	for p := range n.field("scriptInterface").Get("parameters").All {
		suffix, kind := "-param-"+p.Get("id").Str(), shape(p, "type").Kind
		if i := slices.IndexFunc(n.in, func(w wire) bool { return strings.HasSuffix(w.pin, suffix) }); i >= 0 {
			bind(p, true, b.Convert(l.wired(n, &n.in[i]), kind), &c.Args)
		} else if kind != value.Map {
			bind(p, true, ir.Zero(kind), &c.Args)
		}
	}
	for p := range n.field("scriptInterface").Get("outputs").All {
		bind(p, false, l.outputSlot(n, p).Val(), &c.Results)
	}
	b.Emit(ir.Instr{Op: ir.Call, A: int32(len(b.Calls))})
	b.Calls = append(b.Calls, c)
	b.Site(n.index, ir.Entering, 0, "call")
	l.reroll()
	exits := slices.DeleteFunc(slices.Clone(n.out), func(w wire) bool { return !strings.HasPrefix(w.pin, "exit-") })
	if len(exits) == 0 {
		l.goOn(n, "output")
		return
	}
	l.jump(n, n.wireFrom("output"), l.unwired)
	for i := range exits {
		c.Exits[strings.TrimPrefix(exits[i].pin, "exit-")] = b.Here()
		l.reroll()
		l.jump(n, &exits[i], l.deadEnd)
	}
}

func (l *lowering) outputSlot(n *node, p *source.JSON) ir.Reg {
	return l.keep(n, "output "+p.Get("name").Str(), shape(p, "type").Kind)
}

func (l *lowering) scriptOutput(n *node, pin string) ir.Val {
	for p := range n.field("scriptInterface").Get("outputs").All {
		if strings.HasSuffix(pin, "-out-"+p.Get("id").Str()) {
			return l.b.CopyOf(l.outputSlot(n, p).Val())
		}
	}
	return ir.Zero(value.Any)
}
