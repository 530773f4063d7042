package ink

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/tool/importer/draft"
)

// assignment writes `~ x = …` and the like.
func (s *speller) assignment(n *logic) string {
	name := s.nameOf(n.variable)
	op, amount := n.change()
	if op == "" {
		return name + " = " + s.expr(n.value).Text
	}
	value := s.binary(n.At, op, &expr{At: n.At, op: opName, variable: n.variable, typ: n.variable.typ}, amount)
	if rest, ok := strings.CutPrefix(value.Text, name+" "+op+" "); ok && n.op != "=" {
		return name + " " + op + "= " + rest
	}
	return name + " = " + value.Text
}

// effect writes a call whose result is not used. It gives "" for one that does nothing.
func (s *speller) effect(e *expr) string {
	_, builtin := builtins[e.text]
	switch {
	case e.list != nil || builtin && e.text != "SEED_RANDOM" && !usesOf(e).effects:
		return ""
	case !builtin && e.place == nil && e.variable == nil:
		return draft.Call(s.declareExternal(e.text, false), s.all(e.args)...).Text
	case len(e.callees()) > 1:
		return s.library.Call("ink_or", s.expr(e), nothing).Text
	}
	return s.expr(e).Text
}

// declaration writes a VAR, CONST or LIST.
func (s *speller) declaration(d *declaration) []string {
	v := d.variable
	switch {
	case v == nil:
		return nil
	case v.constant:
		return []string{"[define " + v.weft + " = " + s.expr(d.value).Text + "]"}
	case v.list != nil:
		set := slices.DeleteFunc(slices.Clone(d.items), func(it *item) bool { return !it.set })
		return []string{"[define " + v.list.weft + " = " + listOf(d.items).Text + "]", "[var " + v.weft + v.typeName() + " = " + listOf(set).Text + "]"}
	}
	return []string{"[var " + v.weft + v.typeName() + " = " + s.expr(d.value).Text + "]"}
}

// typeName returns what a declaration needs if the variable holds values of several types.
func (v *variable) typeName() string {
	if slices.ContainsFunc([]kinds{isNumber, isBool, isString | isTarget, isList}, v.typ.only) && !v.typ.may(isForeign) {
		return ""
	}
	return ": any"
}
