package expr

import (
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
)

// Scope lowers the expressions of one script.
type Scope struct {
	*lower.Builder
	Unit *ir.Unit
	// Private holds the parameters and locals of the function being lowered, which does not see its script's locals. It is nil outside one.
	Private map[string]*ir.Var
	// Assigned, if set, reports whether a script of the project sets a name with a plain =.
	Assigned func(name string) bool
	// Extra, if set, may lower a call of a function that this package does not know.
	Extra func(call *Expr, fault lower.Label) (ir.Val, bool)
}

// Lower returns the value of e. If evaluating it fails, the code warns and goes on at fault.
func (s Scope) Lower(e *Expr, fault lower.Label) ir.Val {
	switch e.Kind {
	case Literal:
		return ir.Constant(e.Value)
	case Variable:
		return s.read(e.Name, fault)
	case Operate:
		return s.operate(e, fault)
	case Not:
		return s.Unary(ir.Not, value.Bool, s.Test(e.Args[0], fault))
	case And, Or:
		out, done := s.Temp(value.Bool), s.NewLabel()
		s.Set(out, s.Test(e.Args[0], fault))
		s.Branch(out.Val(), e.Kind == Or, done)
		s.Set(out, s.Test(e.Args[1], fault))
		s.Bind(done)
		return out.Val()
	case Choose:
		out, otherwise, done := s.Temp(value.Any), s.NewLabel(), s.NewLabel()
		s.Branch(s.Test(e.Args[0], fault), false, otherwise)
		s.Set(out, s.Lower(e.Args[1], fault))
		s.Jump(done)
		s.Bind(otherwise)
		s.Set(out, s.Lower(e.Args[2], fault))
		s.Bind(done)
		return out.Val()
	case List, Map:
		return s.collection(e, fault)
	case Index:
		args := s.operands(e.Args, fault)
		return s.Operate(ir.Member, args[0], args[1], fault)
	case In:
		s.doubtWords(e.Args[0], e.Args[1])
		args := s.operands(e.Args, fault)
		s.noteCompared(args...)
		return s.Operate(ir.Within, args[0], args[1], fault)
	case Target:
		return s.target(e, fault)
	default:
		return s.call(e, fault)
	}
}

// Test returns whether e holds: it is anything but false, 0, "", an empty list or map, or never set.
func (s Scope) Test(e *Expr, fault lower.Label) ir.Val {
	v := s.Lower(e, fault)
	switch {
	case v.IsConst:
		return ir.Constant(value.OfBool(value.Holds(v.Const)))
	case v.Kind.Unboxed():
		return s.Convert(v, value.Bool)
	}
	return s.Def(value.Bool, ir.Instr{Op: ir.Unbox, X: uint16(value.Bool) | ir.EmptyIsFalse, B: v.Index}, v)
}

func (s Scope) operate(e *Expr, fault lower.Label) ir.Val {
	if len(e.Args) == 1 {
		return s.unary(e.Op, s.Lower(e.Args[0], fault), fault)
	}
	x := s.operand(e.Args[0], e.Args[1:], fault)
	if e.Op < ir.Equals || e.Op > ir.AtLeast {
		return s.Operate(e.Op, x, s.Lower(e.Args[1], fault), fault)
	}
	y := s.RightSide(e.Args[1], fault)
	s.noteCompared(x, y)
	x, y = s.compared(e, x, y, fault)
	return s.Operate(e.Op, x, y, fault)
}

// noteCompared adds to Program.Compared the texts among the constant sides of a comparison, and in those that are lists.
func (s Scope) noteCompared(sides ...ir.Val) {
	note := func(v value.Value) {
		if v.Kind() != value.String {
			return
		}
		if s.Compared == nil {
			s.Compared = map[string]bool{}
		}
		s.Compared[strings.ToLower(v.String())] = true
	}
	for _, side := range sides {
		if !side.IsConst {
			continue
		}
		note(side.Const)
		for i := range side.Const.Len() {
			note(side.Const.At(i))
		}
	}
}

// RightSide is Lower for all that stands after an = or a comparison. If that is only a global's name, it tells the checker so.
func (s Scope) RightSide(e *Expr, fault lower.Label) ir.Val {
	from := len(s.Code)
	v := s.Lower(e, fault)
	if e.Kind == Variable && len(s.Code) == from+1 && s.Code[from].Op == ir.Shared {
		s.Code[from].X = ir.MayBeWord
	}
	return v
}

func (s Scope) unary(op ir.Operator, x ir.Val, fault lower.Label) ir.Val {
	x = s.Tagged(x)
	return s.Operate(op, x, x.Shared(), fault)
}

// operand lowers e, whose value must stay as it is while the later expressions are worked out.
func (s Scope) operand(e *Expr, later []*Expr, fault lower.Label) ir.Val {
	v := s.Lower(e, fault)
	if e.Kind != Variable || s.local(e.Name) == nil || !s.anyEffect(later) {
		return v
	}
	copied := s.Temp(value.Any) // a function may change the local through ref
	s.Set(copied, v)
	return copied.Val()
}

func (s Scope) operands(list []*Expr, fault lower.Label) []ir.Val {
	vals := make([]ir.Val, len(list))
	var later []*Expr
	if s.anyEffect(list) {
		later = []*Expr{{Kind: Call, Name: "random"}} // asking again for each operand would be quadratic
	}
	for i, e := range list {
		vals[i] = s.operand(e, later, fault)
	}
	return vals
}

// collection lowers a list or a map that is written out.
func (s Scope) collection(e *Expr, fault lower.Label) ir.Val {
	if v, problem := s.Constant(e); problem == nil {
		return ir.Constant(v)
	}
	if e.Kind == List {
		list := ir.Zero(value.List)
		for _, item := range e.Args {
			list = s.Operate(ir.Extended, list, s.Lower(item, fault), fault)
		}
		return list
	}
	m := ir.Zero(value.Object)
	for i := 0; i < len(e.Args); i += 2 {
		m = s.replaced(m, ir.Constant(e.Args[i].Value), s.Lower(e.Args[i+1], fault), fault)
	}
	return m
}

func (s Scope) replaced(whole, key, item ir.Val, fault lower.Label) ir.Val {
	return s.Operate(ir.Replaced, whole, s.Operate(ir.Pair, key, item, fault), fault)
}

func (s Scope) target(e *Expr, fault lower.Label) ir.Val {
	v, problem := s.Constant(e)
	if problem != nil {
		return s.refuse(problem, fault)
	}
	return ir.Constant(v)
}

// refuse lowers what cannot be worked out. The checker gets d, and a run an eval warning.
func (s Scope) refuse(d *diag.Diagnostic, fault lower.Label) ir.Val {
	s.Note(s.Locate(0, d))
	warning := diag.As(d, diag.Warning)
	warning.Code = diag.Eval
	s.Raise(warning)
	s.SkipMistake(fault)
	return ir.Zero(value.Any)
}
