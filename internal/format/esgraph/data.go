package esgraph

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

func (l *lowering) preparePure() {
	inputs := func(i int) []int { return l.nodes[i].sources }
	pure := func(i int) bool { return l.nodes[i].Class == Pure }
	l.pure = lower.NewPure(l.b, len(l.nodes), inputs, pure)
	l.pure.Cycle = func(i int) *diag.Diagnostic {
		return l.at(&l.nodes[i], diag.Mended(diag.Warnf(diag.DataCycle, "this node's value depends on itself"), "break the cycle with a variable"))
	}
	for _, i := range lower.Cycles(len(l.nodes), inputs, pure) {
		l.b.Note(diag.As(l.pure.Cycle(i), diag.Error))
	}
}

// input returns what an input reads: its wire, else its literal, else its zero. A wire's value is not yet converted.
func (l *lowering) input(n *node, port int) ir.Val {
	kind := n.In[port].Type.Kind()
	w := n.wires[port]
	if w.node < 0 {
		return ir.Constant(value.Convert(n.json.Get("literals").Get(n.In[port].Name).Value(), kind))
	}
	from := &l.nodes[w.node]
	if from.Class != Pure {
		return from.stored[w.port].Val()
	}
	return l.pure.Outputs(w.node, verb.Kinds(from.Out), func() []ir.Val { return l.evaluate(from) })[w.port]
}

func (l *lowering) evaluate(n *node) []ir.Val {
	switch n.kind {
	case "call":
		return l.callVerb(n, n.wanted)
	case "var.get":
		if v := l.Unit.Var(n.setting("name")); v != nil {
			return []ir.Val{v.Val()}
		}
		return []ir.Val{ir.Zero(value.Any)}
	}
	return []ir.Val{ir.Constant(value.Convert(n.json.Get("literals").Get("value").Value(), n.Out[0].Type.Kind()))}
}

func (l *lowering) callVerb(n *node, wanted uint64) []ir.Val {
	v, args := l.verbOf(n), make([]ir.Val, len(n.In))
	for port := range args {
		if v.Builtin && n.In[port].Name == "entity" && l.readsSelf(n, port) {
			args[port] = ir.Number(0) // which means the same, and lowers to a quicker instruction
		} else {
			args[port] = l.input(n, port)
		}
	}
	return l.b.CallVerb(v, args, wanted)
}

func (l *lowering) verbOf(n *node) *verb.Verb { return l.b.Verbs.Get(n.json.Get("ref").Str()) }

// readsSelf reports whether an input is wired to the built-in entity.self.
func (l *lowering) readsSelf(n *node, port int) bool {
	from := n.wires[port].node
	if from < 0 || l.nodes[from].kind != "call" {
		return false
	}
	v := l.verbOf(&l.nodes[from])
	return v.Builtin && v.Name == "entity.self"
}
