package storyflow

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// custom lowers a node whose type is not StoryFlow's own as the verb of that name, and keeps its outputs.
// A parameter takes the wire whose tag is its name or its position from 1, else the field of its name.
func (l *lowering) custom(n *node) {
	v := l.verbOf(n)
	if v == nil {
		l.unknown(n)
		return
	}
	for i, out := range l.callCustom(n, v) {
		l.b.Set(l.keep(n, v.Outputs[i].Name, v.Outputs[i].Type.Kind()), out)
	}
	l.reroll()
}

// verbOf returns the verb that a node's type names, or nil. Dialogue's own commands, such as
// music, are left out: a custom node with so plain a name was not made for them.
func (l *lowering) verbOf(n *node) *verb.Verb {
	if v := l.b.Verbs.Get(n.kind); v != nil && (!v.Builtin || strings.Contains(n.kind, ".")) {
		return v
	}
	return nil
}

func (l *lowering) unknown(n *node) {
	d := diag.Warnf(diag.MissingVerb, "there is no node type %q", n.kind)
	l.report(n, diag.Mended(d, "register a verb of that name"))
}

func tagOf(pin string) string { return pin[strings.LastIndexByte(pin, '-')+1:] }

func (l *lowering) callCustom(n *node, v *verb.Verb) []ir.Val {
	args := make([]ir.Val, len(v.Params))
	for i, port := range v.Params {
		wired := slices.IndexFunc(n.in, func(w wire) bool {
			return tagOf(w.pin) == port.Name || tagOf(w.pin) == value.OfInt(int64(i+1)).String() || len(v.Params) == 1
		})
		switch field := n.field(port.Name); {
		case wired >= 0:
			args[i] = l.wired(n, &n.in[wired])
		case field.Is(value.String):
			args[i] = l.input(n, "string", port.Name, port.Name)
		default:
			args[i] = ir.Constant(value.Convert(field.Value(), port.Type.Kind()))
		}
	}
	return l.b.CallVerb(v, args, ^uint64(0))
}

// isQuery reports whether a node is a registered query.
func (l *lowering) isQuery(n *node) bool {
	v := l.verbOf(n)
	return n.spec == nil && v != nil && v.Pure
}

func (l *lowering) customOutput(n *node, pin string) ir.Val {
	v := l.verbOf(n)
	if v == nil {
		l.unknown(n)
	}
	if v == nil || len(v.Outputs) == 0 {
		return ir.Zero(value.Any)
	}
	i := max(0, slices.Index(verb.PortNames(v.Outputs), cmp.Or(tagOf(pin), pin)))
	if !v.Pure {
		return l.keep(n, v.Outputs[i].Name, v.Outputs[i].Type.Kind()).Val()
	}
	return l.pure.Outputs(n.number, verb.Kinds(v.Outputs), func() []ir.Val { return l.callCustom(n, v) })[i]
}
