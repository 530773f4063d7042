package ir

import (
	"math"

	"github.com/weft/weft/internal/value"
)

// Val is an operand while lowering: a constant, or a slot.
type Val struct {
	Reg
	IsConst bool
	Const   value.Value
	once    bool // a temporary with one reader, which may reuse the slot or rewrite the instruction
}

// Constant returns v as an operand.
func Constant(v value.Value) Val {
	return Val{Reg: Reg{Kind: v.Kind()}, IsConst: true, Const: value.Freeze(v)}
}

// Zero returns the zero of a kind as an operand.
func Zero(kind value.Kind) Val { return Constant(value.Zero(kind)) }

// Text returns s as an operand.
func Text(s string) Val { return Constant(value.OfString(s)) }

// Integer returns i as an operand.
func Integer(i int) Val { return Constant(value.OfInt(int64(i))) }

// Val returns the slot as an operand.
func (r Reg) Val() Val { return Val{Reg: r} }

// Shared returns v as an operand that may be read more than once.
func (v Val) Shared() Val {
	v.once = false
	return v
}

// Def adds an instruction whose A is a new temporary of that kind. The operands that it reads are given up.
func (b *Builder) Def(kind value.Kind, in Instr, reads ...Val) Val {
	b.spend(reads...)
	out := b.Temp(kind)
	in.A = out.Index
	b.Emit(in)
	return Val{Reg: out, once: true}
}

func (b *Builder) spend(reads ...Val) {
	for _, v := range reads {
		if v.once {
			p := &b.temps[bank(v.Kind)]
			p.freed = append(p.freed, v.Index)
		}
	}
}

// producer returns the last instruction if all it does is make v for one reader, and it may be rewritten.
func (b *Builder) producer(v Val) *Instr {
	if last := len(b.Code) - 1; v.once && last >= b.fence {
		if in := &b.Code[last]; in.A == v.Index && in.Op.Roles()[0] == "NV"[bank(v.Kind)] && in.Op < OutOfSteps {
			return in
		}
	}
	return nil
}

// ConstIndex returns the index of v among the program's constants.
func (b *Builder) ConstIndex(v value.Value) int32 {
	key := constKey{kind: v.Kind(), bits: value.Bits(v)}
	if key.kind == value.String {
		key.text = v.String()
	}
	i, ok := b.consts[key]
	if !ok || key.kind >= value.List && v.Len() > 0 {
		i = int32(len(b.Consts))
		b.Consts = append(b.Consts, value.Freeze(v))
		if v.Len() == 0 {
			b.consts[key] = i
		}
	}
	return i
}

// Slot returns v in a slot of its own kind.
func (b *Builder) Slot(v Val) Val {
	switch {
	case !v.IsConst:
		return v
	case v.Kind.Unboxed():
		return b.Def(v.Kind, Instr{Op: Const, K: value.Bits(v.Const)})
	case v.Kind == value.Map: // a map is changed in place, so each use needs its own
		return b.Apply(&copyFunc, value.Map, b.Def(v.Kind, Instr{Op: Load, B: b.ConstIndex(v.Const)}))
	}
	return b.Def(v.Kind, Instr{Op: Load, B: b.ConstIndex(v.Const)})
}

var copyFunc = Func{Linear: true, Run: func(a, _, _ value.Value) value.Value { return value.Copy(a) }}

// CopyOf returns a map that shares nothing with v, and anything else as it is.
func (b *Builder) CopyOf(v Val) Val {
	if v.Kind != value.Map || v.IsConst {
		return v
	}
	return b.Apply(&copyFunc, value.Map, v)
}

// Tagged returns v in a tagged slot.
func (b *Builder) Tagged(v Val) Val {
	switch {
	case !v.Kind.Unboxed():
		return b.Slot(v)
	case v.IsConst:
		return b.Def(value.Any, Instr{Op: Load, B: b.ConstIndex(v.Const)})
	}
	if slot, ok := b.justRead(v); ok {
		return b.Def(value.Any, Instr{Op: Shared, B: slot}, v)
	}
	return b.Def(value.Any, Instr{Op: Box, X: uint16(v.Kind), B: v.Index}, v)
}

// justRead takes back the last instruction if all it did was unbox a shared slot as v, and returns that slot.
func (b *Builder) justRead(v Val) (int32, bool) {
	in := b.producer(v)
	if in == nil || in.Op != SharedN || b.Shared[in.B].Kind != v.Kind {
		return 0, false
	}
	return b.retract().B, true
}

// retract removes the last instruction, and passes its cost on to the next.
func (b *Builder) retract() Instr {
	in := b.Code[len(b.Code)-1]
	b.cost, b.Code = b.cost+in.Cost, b.Code[:len(b.Code)-1]
	if last := len(b.Marks) - 1; b.Marks[last].PC > int32(len(b.Code)) {
		b.Marks[last].PC--
	}
	return in
}

// Convert returns v as a port of that kind reads it.
func (b *Builder) Convert(v Val, to value.Kind) Val {
	switch from := v.Kind; {
	case from == to || to == value.Any:
		return v
	case v.IsConst:
		return Constant(value.Convert(v.Const, to))
	case !to.Unboxed():
		v = b.Tagged(v)
		return b.Def(to, Instr{Op: Cast, X: uint16(to), B: v.Index}, v)
	case !from.Unboxed():
		return b.Def(to, Instr{Op: Unbox, X: uint16(to), B: v.Index}, v)
	case to == value.Int:
		return b.Unary(NumToInt, to, v)
	case from == value.Int:
		return b.Convert(b.Unary(IntToNum, value.Number, v), to)
	case to == value.Bool:
		return b.Unary(Truth, to, v)
	}
	v.Kind = to // a boolean's bits are those of 0 or 1
	return v
}

// Set writes v, converted, to a slot of the frame.
func (b *Builder) Set(to Reg, v Val) {
	v = b.Convert(v, to.Kind)
	if !to.Kind.Unboxed() {
		v = b.Tagged(v)
	}
	v = b.Slot(v)
	switch in := b.producer(v); {
	case in != nil:
		in.A = to.Index
	case to.Kind.Unboxed():
		b.Emit(Instr{Op: Move, A: to.Index, B: v.Index})
	default:
		b.Emit(Instr{Op: Copy, A: to.Index, B: v.Index})
	}
	b.spend(v)
}

// Assign is Set for a slot that outlives the value's other holders, such as a variable.
func (b *Builder) Assign(to Reg, v Val) {
	v = b.Convert(v, to.Kind)
	if v.IsConst || v.Kind.Unboxed() {
		b.Set(to, v)
		return
	}
	b.Emit(Instr{Op: Keep, A: to.Index, B: v.Index})
	b.spend(v)
}

// Read returns the value of a shared slot.
func (b *Builder) Read(slot int32) Val {
	kind := b.Shared[slot].Kind
	if kind.Unboxed() {
		return b.Def(kind, Instr{Op: SharedN, B: slot})
	}
	return b.Def(kind, Instr{Op: Shared, B: slot})
}

// Write writes a shared slot.
func (b *Builder) Write(slot int32, v Val) {
	if kind := b.Shared[slot].Kind; v.Kind.Unboxed() && (kind == v.Kind || kind == value.Any) {
		v = b.Slot(v)
		b.Emit(Instr{Op: StoreN, X: uint16(v.Kind), A: slot, B: v.Index})
	} else {
		v = b.Tagged(v)
		b.Emit(Instr{Op: Store, A: slot, B: v.Index})
	}
	b.spend(v)
}

// Unary applies an opcode of one unboxed operand.
func (b *Builder) Unary(op Op, result value.Kind, x Val) Val {
	x = b.Slot(x)
	return b.Def(result, Instr{Op: op, B: x.Index}, x)
}

// withConstant gives, for an opcode, its forms with a constant on the right and on the left.
var withConstant = map[Op][2]Op{
	Add: {AddK, AddK}, Mul: {MulK, MulK}, Min: {MinK, MinK}, Max: {MaxK, MaxK}, Less: {LessK, GreaterK},
	IntAdd: {IntAddK, IntAddK}, IntMul: {IntMulK, IntMulK}, IntEqual: {IntEqualK, IntEqualK}, IntLess: {IntLessK, IntGreaterK},
}

// Binary applies an opcode of two unboxed operands, in its quickest form.
func (b *Builder) Binary(op Op, result value.Kind, x, y Val) Val {
	switch {
	case op == Sub && y.IsConst:
		op, y = Add, Constant(value.OfNumber(-y.Const.Float()))
	case op == IntSub && y.IsConst:
		op, y = IntAdd, Constant(value.OfInt(-y.Const.Int()))
	case op == IntLessEq && y.IsConst && y.Const.Int() < math.MaxInt64:
		op, y = IntLess, Constant(value.OfInt(y.Const.Int()+1))
	case op == IntLessEq && x.IsConst && x.Const.Int() > math.MinInt64:
		op, x = IntLess, Constant(value.OfInt(x.Const.Int()-1))
	case op == IntSub:
		if rest, ok := b.remainder(x, y); ok {
			return rest
		}
	case (op == IntDiv || op == IntMod) && y.IsConst && y.Const.Int() >= 2 && y.Const.Int() <= 1<<31:
		x, by := b.Slot(x), value.Bits(y.Const)
		return b.Def(result, Instr{Op: op - IntDiv + IntDivK, B: x.Index, K: by, Inverse: math.MaxUint64/by + 1}, x)
	}
	switch forms := withConstant[op]; {
	case x.Const.Kind() == value.Number && math.IsNaN(x.Const.Float()) || y.Const.Kind() == value.Number && math.IsNaN(y.Const.Float()):
	case y.IsConst && forms[0] != Nop:
		x = b.Slot(x)
		return b.Def(result, Instr{Op: forms[0], B: x.Index, K: value.Bits(y.Const)}, x)
	case x.IsConst && !y.IsConst && forms[1] != Nop:
		return b.Def(result, Instr{Op: forms[1], B: y.Index, K: value.Bits(x.Const)}, y)
	}
	x, y = b.Slot(x), b.Slot(y)
	if op == Add {
		if sum, ok := b.multiplyAdd(x, y); ok {
			return sum
		}
	}
	return b.Def(result, Instr{Op: op, B: x.Index, C: y.Index}, x, y)
}

// remainder turns x - x/k*k, which is how a graph with no modulo node takes a remainder, into one instruction.
func (b *Builder) remainder(x, y Val) (Val, bool) {
	product, at := b.producer(y), len(b.Code)-2
	if product == nil || product.Op != IntMulK || x.IsConst || at < b.fence || product.Cost > 0 {
		return Val{}, false
	}
	quotient := &b.Code[at] // the product took over its slot only if nothing else reads it
	if quotient.Op != IntDivK || quotient.K != product.K || quotient.B != x.Index || quotient.A != product.B || product.A != product.B {
		return Val{}, false
	}
	quotient.Op, b.Code = IntModK, b.Code[:at+1]
	b.spend(x)
	return y, true
}

// multiplyAdd joins an addition with the multiplication just before it.
func (b *Builder) multiplyAdd(x, y Val) (Val, bool) {
	if b.producer(x) == nil {
		x, y = y, x
	}
	in := b.producer(x)
	switch {
	case in != nil && in.Op == Mul:
		in.Op, in.K = MulAdd, uint64(y.Index)
	case in != nil && in.Op == MulK:
		in.Op, in.C = MulKAdd, y.Index
	default:
		return Val{}, false
	}
	b.spend(y)
	x.Kind = value.Number
	return x, true
}

// Condition returns a condition that a writer gave. Even a constant one keeps both ways in the code, for tools to follow.
func (b *Builder) Condition(cond Val) Val { return b.Slot(b.Convert(cond, value.Bool)) }

// Branch goes on at l if cond is as wanted.
func (b *Builder) Branch(cond Val, want bool, l Label) {
	cond = b.Convert(cond, value.Bool)
	if cond.IsConst {
		if cond.Const.Bool() == want {
			b.Jump(l)
		}
		return
	}
	jump := Instr{Op: JumpUnless, A: cond.Index}
	if want {
		jump.Op, jump.X = JumpIf, 1
	}
	if in := b.producer(cond); in != nil {
		if fused, ok := map[Op]Op{Less: JumpLess, LessK: JumpLessK, GreaterK: JumpGreaterK, IntEqualK: JumpIntEqualK}[in.Op]; ok {
			jump = Instr{Op: fused, X: jump.X, A: in.B, B: in.C, K: in.K}
			b.retract()
		}
	}
	b.EmitTo(jump, l)
	b.spend(cond)
}

// Apply runs a function on up to three operands.
func (b *Builder) Apply(f *Func, result value.Kind, args ...Val) Val {
	index, ok := b.funcs[f]
	if !ok {
		index = len(b.Funcs)
		b.Funcs, b.funcs[f] = append(b.Funcs, f), index
	}
	var slots [3]int32
	tagged := make([]Val, len(args))
	for i := range slots {
		if i < len(args) {
			tagged[i] = b.Tagged(args[i])
		}
		slots[i] = tagged[min(i, len(args)-1)].Index
	}
	in := Instr{Op: Apply, X: uint16(index), B: slots[0], C: slots[1], K: uint64(slots[2])}
	if result.Unboxed() {
		return b.Convert(b.Def(value.Any, in, tagged...), result)
	}
	return b.Def(result, in, tagged...)
}

// Operate applies an operator of the expression language, going on at fault if it fails.
func (b *Builder) Operate(op Operator, x, y Val, fault Label) Val {
	x = b.Tagged(x)
	if op >= Negate {
		y = x.Shared()
	}
	y = b.Tagged(y)
	out := b.Def(value.Any, Instr{Op: Dyn, X: uint16(op), B: x.Index, C: y.Index}, x, y)
	b.OnFault(fault)
	return out
}

// Number returns f as an operand.
func Number(f float64) Val { return Constant(value.OfNumber(f)) }

// Float returns the K of an instruction as a number.
func (in *Instr) Float() float64 { return math.Float64frombits(in.K) }
