package expr

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
)

// enumOf returns the enum whose values e has, or nil.
func (s Scope) enumOf(e *Expr) *ir.Enum {
	if e.Kind != Variable {
		return nil
	}
	if d := s.definition(e.Name); d != nil {
		if d.Value.Kind() != value.String {
			return nil
		}
		return d.Enum
	}
	if v := s.declared(e.Name); v != nil && v.Strict && v.Choices != nil {
		return s.Definitions[v.Type].Enum
	}
	return nil
}

// doubtWords tells the checker of each word in other that the enum variable e can never hold.
func (s Scope) doubtWords(e, other *Expr) {
	enum := s.enumOf(e)
	if enum == nil {
		return
	}
	given, problem := s.Constant(other)
	if problem != nil {
		return
	}
	words := []value.Value{given}
	if given.Kind() == value.List {
		words = value.Elements(given)
	}
	for _, word := range words {
		if word.Kind() == value.String && !slices.Contains(enum.Values, word.String()) {
			s.Note(s.Locate(0, s.notAValue(diag.Warning, enum.Name, enum.Values, word.String())))
		}
	}
}

// compared returns what the comparison e compares. The values of an enum are ordered as it lists them, not by the alphabet.
func (s Scope) compared(e *Expr, x, y ir.Val, fault lower.Label) (ir.Val, ir.Val) {
	left, right := e.Args[0], e.Args[1]
	if s.enumOf(left) == nil {
		left, right = right, left
	}
	enum := s.enumOf(left)
	if enum == nil {
		return x, y
	}
	s.doubtWords(left, right)
	if e.Op == ir.Equals || e.Op == ir.Differs {
		return x, y
	}
	order := ir.Constant(s.Definitions[enum.Name].Value)
	x = s.Operate(ir.IndexOf, order, x, fault)
	return x, s.Operate(ir.IndexOf, order, y, fault)
}

// TypeName returns the word for a value's type, as a declaration spells it.
func TypeName(k value.Kind) string {
	return [...]string{"any", "bool", "number", "number", "text", "list", "map", "map"}[k]
}

// doubtType tells the checker of a value, written out, whose type is not that of the variable's first value.
// A variable whose slot has a type refuses such a value by itself.
func (s Scope) doubtType(name string, given ir.Val) {
	v := s.declared(name)
	if v == nil || v.Kind != value.Any || v.Strict || !given.IsConst || v.Default.IsNull() || given.Const.IsNull() {
		return
	}
	if first := TypeName(v.Default.Kind()); first != TypeName(given.Kind) {
		d := diag.Warnf(diag.BadArgument, "%q is declared as %s, and is given %s here", name, first, ir.Describe(given.Const))
		s.Note(s.Locate(0, diag.Mended(d, "give it a value of its type, or declare it as [var "+name+": any = …]")))
	}
}
