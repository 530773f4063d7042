package expr

import (
	"maps"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// Scope lowers the expressions of one script.
type Scope struct {
	*lower.Builder
	Unit *ir.Unit
}

// functions is the built-in functions that are operators, with the fewest and most arguments they take.
var functions = map[string]struct {
	op          ir.Operator
	least, most int
}{
	"min": {ir.Smaller, 2, MaxTokens}, "max": {ir.Larger, 2, MaxTokens}, "clamp": {ir.Larger, 3, 3}, "random": {ir.Random, 2, 2},
	"abs": {ir.Absolute, 1, 1}, "floor": {ir.Floor, 1, 1}, "ceil": {ir.Ceil, 1, 1}, "round": {ir.Round, 1, 1},
}

// Functions returns the names of the built-in functions.
func Functions() []string { return append(slices.Sorted(maps.Keys(functions)), "visits") }

// Variable returns the value of a local, else of a global.
func (s Scope) Variable(name string) ir.Val {
	if v := s.Unit.Var(name); v != nil {
		return v.Val()
	}
	return s.Read(s.Global(name))
}

// Store writes a local, else a global.
func (s Scope) Store(name string, v ir.Val) {
	if local := s.Unit.Var(name); local != nil {
		s.Assign(local.Reg, s.CopyOf(v))
		s.Wrote(s.Unit.VarIndex(name))
	} else {
		s.Write(s.Global(name), s.CopyOf(v))
	}
}

// Lower returns the value of e. If evaluating it fails, the code warns and goes on at fault.
func (s Scope) Lower(e *Expr, fault lower.Label) ir.Val {
	switch e.Kind {
	case Literal:
		return ir.Constant(e.Value)
	case Variable:
		return s.Variable(e.Name)
	case Operate:
		x := s.Lower(e.Args[0], fault)
		if len(e.Args) == 1 {
			return s.Operate(e.Op, x, x, fault)
		}
		return s.Operate(e.Op, x, s.Lower(e.Args[1], fault), fault)
	case Not:
		return s.Unary(ir.Not, value.Bool, s.Convert(s.Lower(e.Args[0], fault), value.Bool))
	case And, Or:
		out, done := s.Temp(value.Bool), s.NewLabel()
		s.Set(out, s.Lower(e.Args[0], fault))
		s.Branch(out.Val(), e.Kind == Or, done)
		s.Set(out, s.Lower(e.Args[1], fault))
		s.Bind(done)
		return out.Val()
	case Choose:
		out, otherwise, done := s.Temp(value.Any), s.NewLabel(), s.NewLabel()
		s.Branch(s.Lower(e.Args[0], fault), false, otherwise)
		s.Set(out, s.Lower(e.Args[1], fault))
		s.Jump(done)
		s.Bind(otherwise)
		s.Set(out, s.Lower(e.Args[2], fault))
		s.Bind(done)
		return out.Val()
	default:
		return s.call(e, fault)
	}
}

// refuse lowers a call that cannot be made. The checker gets d, and a run an eval warning.
func (s Scope) refuse(d *diag.Diagnostic, fault lower.Label) ir.Val {
	s.Note(s.Locate(0, d))
	warning := diag.As(d, diag.Warning)
	warning.Code = diag.Eval
	s.Raise(warning)
	s.Jump(fault)
	return ir.Zero(value.Any)
}

func (s Scope) call(e *Expr, fault lower.Label) ir.Val {
	f, builtin := functions[e.Name]
	v := s.Verbs.Find(e.Name)
	switch {
	case v != nil:
		f.least, f.most = 0, len(v.Params)
	case e.Name == "visits":
		f.least, f.most = 1, 1
	case !builtin:
		mend := s.Suggest(e.Name, func() []string { return append(Functions(), s.Verbs.Names()...) })
		return s.refuse(diag.Mended(diag.Warnf(diag.MissingVerb, "there is no function %q", e.Name), mend), fault)
	}
	if n := len(e.Args); n < f.least || n > f.most {
		return s.refuse(diag.Errorf(diag.BadArgument, "%s takes %d values, not %d", e.Name, min(max(n, f.least), f.most), n), fault)
	}
	args := make([]ir.Val, len(e.Args))
	for i, arg := range e.Args {
		args[i] = s.Lower(arg, fault)
	}
	switch {
	case v != nil:
		for len(args) < len(v.Params) {
			args = append(args, ir.Zero(v.Params[len(args)].Type.Kind()))
		}
		return append(s.CallVerb(v, args, 1), ir.Zero(value.Any))[0]
	case !builtin:
		return s.visits(args[0], fault)
	case e.Name == "clamp":
		return s.Operate(ir.Smaller, s.Operate(ir.Larger, args[0], args[1], fault), args[2], fault)
	case len(args) == 1:
		return s.Operate(f.op, args[0], args[0], fault)
	}
	for _, next := range args[1:] {
		args[0] = s.Operate(f.op, args[0], next, fault)
	}
	return args[0]
}

func (s Scope) visits(target ir.Val, fault lower.Label) ir.Val {
	if !target.IsConst {
		target = s.Tagged(target)
		return s.Def(value.Any, ir.Instr{Op: ir.Visits, B: target.Index}, target)
	}
	t, ok := s.Resolve(s.Unit, target.Const.String())
	switch {
	case !ok:
		return s.refuse(s.Missing(s.Unit, target.Const.String(), s.MaySuggest()), fault)
	case t.Node == ir.None || s.Nodes[t.Node].Visits == ir.None:
		return ir.Number(0)
	}
	return s.Def(value.Any, ir.Instr{Op: ir.Counted, B: s.Nodes[t.Node].Visits})
}

// CallsOnlyArithmetic reports whether each call in e is of a function such as round or min, with as many values as it takes.
func CallsOnlyArithmetic(e *Expr) bool {
	if f, builtin := functions[e.Name]; e.Kind == Call && (!builtin || len(e.Args) < f.least || len(e.Args) > f.most) {
		return false
	}
	return !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return !CallsOnlyArithmetic(arg) })
}

// HasEffect reports whether evaluating e could change anything or draw a random number.
func HasEffect(e *Expr, verbs *verb.Registry) bool {
	if e.Kind == Call {
		if v := verbs.Find(e.Name); e.Name == "random" || v != nil && (!v.Pure || v.Effect != verb.None || v.Name == "math.random") {
			return true
		}
	}
	return slices.ContainsFunc(e.Args, func(arg *Expr) bool { return HasEffect(arg, verbs) })
}
