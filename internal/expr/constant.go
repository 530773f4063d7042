package expr

import (
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/vm"
)

// ErrVaries is what [Scope.Constant] gives for an expression that depends on the game's state.
var ErrVaries = diag.Errorf(diag.BadArgument, "this is not a constant")

// Constant works e out at load, with the machine's own operators. It fails with [ErrVaries], or with the mistake in e.
func (s Scope) Constant(e *Expr) (value.Value, *diag.Diagnostic) {
	switch e.Kind {
	case Literal:
		return e.Value, nil
	case Variable:
		return s.constantNamed(e.Name)
	case Target:
		return s.constantTarget(e.Name)
	case Call:
		if f, builtin := functions[e.Name]; !builtin || !f.takes(len(e.Args)) || s.own(e.Name) || f.op.Draws() {
			return value.Value{}, ErrVaries
		}
	}
	if e.Kind == Operate && e.Op >= ir.Below && e.Op <= ir.AtLeast && (s.enumOf(e.Args[0]) != nil || s.enumOf(e.Args[1]) != nil) {
		return value.Value{}, ErrVaries // lowering knows the order of an enum
	}
	args := make([]value.Value, len(e.Args))
	for i, arg := range e.Args {
		v, problem := s.Constant(arg)
		if problem != nil {
			return v, problem
		}
		args[i] = v
	}
	var f folder
	v := f.fold(e, args)
	if f.fault != "" {
		return v, diag.Errorf(diag.BadArgument, "%s", f.fault)
	}
	return v, nil
}

func (s Scope) constantNamed(name string) (value.Value, *diag.Diagnostic) {
	if d := s.definition(name); d != nil && d.Function == nil {
		return d.Value, nil
	}
	owner, path, _ := strings.Cut(name, ".")
	if d := s.definition(owner); path == "" || d == nil || d.Function != nil || s.declared(name) != nil {
		return value.Value{}, ErrVaries
	}
	if problem := s.missingValue(owner, path); problem != nil {
		return value.Value{}, problem
	}
	return s.Constant(withFields(&Expr{Kind: Variable, Name: owner}, path, 0))
}

func (s Scope) constantTarget(name string) (value.Value, *diag.Diagnostic) {
	if name == "END" {
		return value.OfString(name), nil
	}
	t, ok := s.Resolve(s.Unit, name)
	if !ok {
		return value.Value{}, s.Missing(s.Unit, name, s.MaySuggest())
	}
	return value.OfString(s.NameTarget(t)), nil
}

// folder applies operators to constants, and keeps the first fault.
type folder struct{ fault string }

func (f *folder) apply(op ir.Operator, x, y value.Value) value.Value {
	if f.fault != "" {
		return x
	}
	v, fault := vm.Fold(op, x, y)
	f.fault = fault
	return v
}

func (f *folder) fold(e *Expr, args []value.Value) value.Value {
	switch e.Kind {
	case Not:
		return value.OfBool(!value.Holds(args[0]))
	case And:
		return value.OfBool(value.Holds(args[0]) && value.Holds(args[1]))
	case Or:
		return value.OfBool(value.Holds(args[0]) || value.Holds(args[1]))
	case Choose:
		if value.Holds(args[0]) {
			return args[1]
		}
		return args[2]
	case List:
		list := value.Zero(value.List)
		for _, item := range args {
			list = f.apply(ir.Extended, list, item)
		}
		return list
	case Map:
		m := value.New(value.Object, len(args)/2)
		for i := 0; i < len(args); i += 2 {
			m = value.Put(m, args[i], args[i+1])
		}
		return f.apply(ir.Plus, value.Zero(value.Object), value.Seal(m)) // which checks its size
	case Index:
		return f.apply(ir.Member, args[0], args[1])
	case In:
		return f.apply(ir.Within, args[0], args[1])
	case Call:
		return applyFunction(e.Name, args, value.Value{}, f.apply)
	}
	return f.apply(e.Op, args[0], args[len(args)-1])
}
