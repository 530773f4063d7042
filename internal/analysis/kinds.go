package analysis

import (
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// Kinds is a set of kinds of value.
type Kinds uint8

// Sets of kinds.
const (
	Unset       Kinds = 1 << value.Null
	Truths      Kinds = 1 << value.Bool
	Numbers     Kinds = 1<<value.Number | 1<<value.Int
	Texts       Kinds = 1 << value.String
	Lists       Kinds = 1 << value.List
	Collections Kinds = 1<<value.List | 1<<value.Map | 1<<value.Object
	Calculable        = Unset | Truths | Numbers
	anything    Kinds = 0xFF
)

// Within reports whether every kind of k is in other.
func (k Kinds) Within(other Kinds) bool { return k&^other == 0 }

// Operand is what is known of a tagged value.
type Operand struct {
	Kinds Kinds
	Const int32 // its index among the program's constants, or None
}

var unknown = Operand{anything, ir.None}

// Types is the kinds that the operands B and C of each Dyn and Store can have, on any route.
type Types map[int32][2]Operand

// inference gathers, for each variable, the kinds of all that is ever written to it.
type inference struct {
	*Graph
	shared []Kinds
	locals map[*ir.Var]Kinds
	grew   bool
	types  Types
}

// InferTypes works out the types. Given holds the globals that are set before the start.
func (g *Graph) InferTypes(given map[string]value.Value) Types {
	const patience = 12 // rounds; each follows one more assignment against the order of the code
	f := &inference{Graph: g, shared: make([]Kinds, len(g.Variables)), locals: map[*ir.Var]Kinds{}, types: Types{}}
	for slot, v := range g.Defaults {
		f.shared[slot] = 1 << v.Kind()
	}
	for name, v := range given {
		if slot, ok := g.Globals[name]; ok {
			f.write(slot, 1<<v.Kind())
		}
	}
	joins := g.joins()
	for round := 0; round == 0 || f.grew; round++ {
		if round == patience {
			f.writeAnywhere()
		}
		f.grew = false
		f.round(joins)
	}
	return f.types
}

// joins returns, by address, whether anything jumps there.
func (g *Graph) joins() []bool {
	joins := make([]bool, len(g.Code))
	for pc := range int32(len(g.Code)) {
		g.jumps(pc, func(to int32, _ ir.Way) {
			if to > 0 && int(to) < len(joins) {
				joins[to] = true
			}
		})
	}
	return joins
}

func (f *inference) write(slot int32, kinds Kinds) {
	if declared := f.Variables[slot].Kind; declared != value.Any {
		kinds = 1 << declared
	}
	f.grew = f.grew || !kinds.Within(f.shared[slot])
	f.shared[slot] |= kinds
}

func (f *inference) local(v *ir.Var) Kinds {
	if v.Kind != value.Any {
		return 1 << v.Kind
	}
	return f.locals[v] | 1<<v.Default.Kind()
}

func (f *inference) writeLocal(v *ir.Var, kinds Kinds) {
	if v.Kind == value.Any && !kinds.Within(f.local(v)) {
		f.locals[v], f.grew = f.locals[v]|kinds, true
	}
}

func (f *inference) writeAnywhere() {
	for slot := range f.Shared {
		if f.Shared[slot].Role == ir.Global {
			f.write(int32(slot), anything)
		}
	}
	for _, u := range f.Units {
		for i := range u.Vars {
			f.writeLocal(&u.Vars[i], anything)
		}
	}
}

// round goes through the code once. What a temporary holds is trusted only until the next place that is jumped to.
func (f *inference) round(joins []bool) {
	var unit *ir.Unit
	var vars map[Slot]*ir.Var
	temps := map[Slot]Operand{}
	get := func(slot Slot) Operand {
		if v := vars[slot]; v != nil {
			return Operand{f.local(v), ir.None}
		} else if o, ok := temps[slot]; ok {
			return o
		}
		return unknown
	}
	computed := false
	for pc := int32(1); int(pc) < len(f.Code); pc++ {
		if u := f.UnitAt(pc); u != unit && u != nil {
			unit, vars = u, VarsBySlot(u)
		}
		if len(temps) > 0 && (joins[pc] || f.begins[pc] != ir.None || f.Code[pc].Op == ir.Once) {
			clear(temps)
		}
		result := f.instruction(pc, get)
		f.Access(pc, func(slot int32, write bool) {
			if op := f.Code[pc].Op; write && slot >= 0 && op != ir.Call && op != ir.Transfer {
				f.write(slot, result.Kinds)
			}
			computed = computed || write && slot == AnyGlobal
		})
		f.Frame(pc, func(slot Slot, write bool) {
			if v := vars[slot]; write && v != nil {
				f.writeLocal(v, result.Kinds)
			} else if write {
				temps[slot] = result
			}
		})
	}
	if computed {
		f.writeAnywhere()
	}
}

// VarsBySlot returns the variables of a unit by their slots.
func VarsBySlot(u *ir.Unit) map[Slot]*ir.Var {
	vars := make(map[Slot]*ir.Var, len(u.Vars))
	for i := range u.Vars {
		vars[SlotOf(u.Vars[i].Reg)] = &u.Vars[i]
	}
	return vars
}

// instruction returns what is known of the value that an instruction writes.
func (f *inference) instruction(pc int32, get func(Slot) Operand) Operand {
	kinds := anything
	switch in := &f.Code[pc]; in.Op {
	case ir.Load:
		return Operand{1 << f.Consts[in.B].Kind(), in.B}
	case ir.Copy, ir.Keep:
		return get(tagged(in.B))
	case ir.Store:
		f.types[pc] = [2]Operand{get(tagged(in.B))}
		return f.types[pc][0]
	case ir.Dyn:
		x, y := get(tagged(in.B)), get(tagged(in.C))
		f.types[pc], kinds = [2]Operand{x, y}, resultOf(ir.Operator(in.X), x.Kinds|y.Kinds)
		if op := ir.Operator(in.X); x.Kinds == Lists && (op == ir.Plus || op == ir.Minus) {
			kinds = Lists
		}
	case ir.Shared, ir.Own:
		kinds = f.shared[in.B]
	case ir.Box, ir.StoreN:
		kinds = 1 << in.X
	case ir.Say:
		kinds = Texts
	case ir.Count, ir.Counted, ir.Visits, ir.Turn, ir.TurnsSince:
		kinds = Numbers
	case ir.Await:
		kinds = Truths
	case ir.Call, ir.Transfer:
		f.arguments(pc, &f.Calls[in.A])
	}
	return Operand{kinds, ir.None}
}

func (f *inference) arguments(pc int32, c *ir.ScriptCall) {
	for _, arg := range c.Args {
		kinds := anything
		if arg.Val.IsConst {
			kinds = 1 << arg.Val.Const.Kind()
		}
		if c.Unit == nil {
			f.Callees(pc, func(t ir.Target) {
				if local := t.Unit.Var(arg.Name); local != nil {
					f.writeLocal(local, kinds)
				}
			})
		}
		if arg.Local != nil {
			f.writeLocal(arg.Local, kinds)
		} else {
			f.write(arg.Global, kinds)
		}
	}
}

func resultOf(op ir.Operator, operands Kinds) Kinds {
	switch {
	case Compares(op):
		return Truths
	case !op.Arithmetic() && op.Gives() == value.Any:
		return anything
	case !op.Arithmetic():
		return 1 << op.Gives()
	case op == ir.Plus:
		return Numbers | operands&(Texts|Collections)
	case op == ir.Minus:
		return Numbers | operands&Collections
	}
	return Numbers
}

// Compares reports whether an operator gives a boolean.
func Compares(op ir.Operator) bool { return op >= ir.Equals && op <= ir.AtLeast }

// MayFail reports whether the Dyn or Store at an address can raise a warning on some route.
func (g *Graph) MayFail(t Types, pc int32) bool {
	in, x, y := &g.Code[pc], t[pc][0], t[pc][1]
	if in.Op == ir.Store {
		declared := &g.Shared[in.A]
		if x.Const != ir.None {
			_, fits := declared.Fit(g.Consts[x.Const])
			return !fits
		}
		if declared.Kind == value.Number && x.Kinds.Within(Numbers) || declared.Kind == value.List && declared.Element == value.Any && x.Kinds == Lists {
			return false
		}
		return in.X == 0 && declared.Kind != value.Any && (declared.Choices != nil || declared.Kind >= value.List || x.Kinds != 1<<declared.Kind)
	}
	modest := func(o Operand) bool { // so that adding it again and again never overflows
		const large = 1e200
		return o.Const != ir.None && g.Consts[o.Const].Float() > -large && g.Consts[o.Const].Float() < large
	}
	switch op := ir.Operator(in.X); {
	case op == ir.Equals || op == ir.Differs || op == ir.Pair || op == ir.HasParts:
		return false
	case op == ir.Within && y.Kinds == Lists, op == ir.Length && x.Kinds == Lists:
		return false
	case (op == ir.Plus || op == ir.Minus) && x.Kinds == Lists: // one item at a time, a list takes as long to outgrow its limit as a number does
		return y.Const == ir.None && y.Kinds&Collections != 0
	case !op.Arithmetic():
		return true
	case !(x.Kinds | y.Kinds).Within(Calculable):
		return true
	case op == ir.Plus || op == ir.Minus:
		return !modest(x) && !modest(y)
	default:
		return slices.Contains([]ir.Operator{ir.Times, ir.Over, ir.Remainder, ir.Random, ir.Power}, op)
	}
}
