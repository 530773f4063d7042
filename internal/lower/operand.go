package lower

import (
	"math"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// Def adds an instruction whose A is a new temporary of that kind. The operands that it reads are given up.
func (b *Builder) Def(kind value.Kind, in ir.Instr, reads ...ir.Val) ir.Val {
	b.spend(reads...)
	out := b.Temp(kind)
	in.A = out.Index
	b.Emit(in)
	return ir.Val{Reg: out, OneReader: true}
}

func (b *Builder) spend(reads ...ir.Val) {
	for _, v := range reads {
		if v.OneReader {
			p := &b.temps[bank(v.Kind)]
			p.freed = append(p.freed, v.Index)
		}
	}
}

// producer returns the last instruction if all it does is make v for one reader, and it may be rewritten.
func (b *Builder) producer(v ir.Val) *ir.Instr {
	if last := len(b.Code) - 1; v.OneReader && last >= b.fence {
		if in := &b.Code[last]; in.A == v.Index && makes(in.Op.Uses()[0], v.Kind) && in.Op < ir.OutOfSteps {
			return in
		}
	}
	return nil
}

func makes(use ir.Use, kind value.Kind) bool {
	if kind.Unboxed() {
		return use == ir.WritesN
	}
	return use == ir.WritesV || use == ir.MayWriteV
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
func (b *Builder) Slot(v ir.Val) ir.Val {
	switch {
	case !v.IsConst:
		return v
	case v.Kind.Unboxed():
		return b.Def(v.Kind, ir.Instr{Op: ir.Const, K: value.Bits(v.Const)})
	case v.Kind == value.Map: // a map is changed in place, so each use needs its own
		return b.Apply(&copyFunc, value.Map, b.Def(v.Kind, ir.Instr{Op: ir.Load, B: b.ConstIndex(v.Const)}))
	}
	return b.Def(v.Kind, ir.Instr{Op: ir.Load, B: b.ConstIndex(v.Const)})
}

var copyFunc = ir.Func{Linear: true, Run: func(a, _, _ value.Value) value.Value { return value.Copy(a) }}

// CopyOf returns a map that shares nothing with v, and anything else as it is.
func (b *Builder) CopyOf(v ir.Val) ir.Val {
	if v.Kind != value.Map || v.IsConst {
		return v
	}
	return b.Apply(&copyFunc, value.Map, v)
}

// Tagged returns v in a tagged slot.
func (b *Builder) Tagged(v ir.Val) ir.Val {
	switch {
	case !v.Kind.Unboxed():
		return b.Slot(v)
	case v.IsConst:
		return b.Def(value.Any, ir.Instr{Op: ir.Load, B: b.ConstIndex(v.Const)})
	}
	if slot, ok := b.justRead(v); ok {
		return b.Def(value.Any, ir.Instr{Op: ir.Shared, B: slot}, v)
	}
	return b.Def(value.Any, ir.Instr{Op: ir.Box, X: uint16(v.Kind), B: v.Index}, v)
}

// justRead takes back the last instruction if all it did was unbox a shared slot as v, and returns that slot.
func (b *Builder) justRead(v ir.Val) (int32, bool) {
	in := b.producer(v)
	if in == nil || in.Op != ir.SharedN || b.Shared[in.B].Kind != v.Kind {
		return 0, false
	}
	return b.retract().B, true
}

// retract removes the last instruction, and passes its cost on to the next.
func (b *Builder) retract() ir.Instr {
	in := b.Code[len(b.Code)-1]
	b.cost, b.Code = b.cost+in.Cost, b.Code[:len(b.Code)-1]
	if last := len(b.Marks) - 1; b.Marks[last].PC > int32(len(b.Code)) {
		b.Marks[last].PC--
	}
	return in
}

// Convert returns v as a port of that kind reads it.
func (b *Builder) Convert(v ir.Val, to value.Kind) ir.Val {
	switch from := v.Kind; {
	case from == to || to == value.Any:
		return v
	case v.IsConst:
		return ir.Constant(value.Convert(v.Const, to))
	case !to.Unboxed():
		v = b.Tagged(v)
		return b.Def(to, ir.Instr{Op: ir.Cast, X: uint16(to), B: v.Index}, v)
	case !from.Unboxed():
		return b.Def(to, ir.Instr{Op: ir.Unbox, X: uint16(to), B: v.Index}, v)
	case to == value.Int:
		return b.Unary(ir.NumToInt, to, v)
	case from == value.Int:
		return b.Convert(b.Unary(ir.IntToNum, value.Number, v), to)
	case to == value.Bool:
		return b.Unary(ir.Truth, to, v)
	}
	v.Kind = to // a boolean's bits are those of 0 or 1
	return v
}

// Set writes v, converted, to a slot of the frame.
func (b *Builder) Set(to ir.Reg, v ir.Val) {
	v = b.Convert(v, to.Kind)
	if !to.Kind.Unboxed() {
		v = b.Tagged(v)
	}
	v = b.Slot(v)
	switch in := b.producer(v); {
	case in != nil:
		in.A = to.Index
	case to.Kind.Unboxed():
		b.Emit(ir.Instr{Op: ir.Move, A: to.Index, B: v.Index})
	default:
		b.Emit(ir.Instr{Op: ir.Copy, A: to.Index, B: v.Index})
	}
	b.spend(v)
}

// Assign is Set for a slot that outlives the value's other holders, such as a variable.
func (b *Builder) Assign(to ir.Reg, v ir.Val) {
	v = b.Convert(v, to.Kind)
	if v.IsConst || v.Kind.Unboxed() {
		b.Set(to, v)
		return
	}
	b.Emit(ir.Instr{Op: ir.Keep, A: to.Index, B: v.Index})
	b.spend(v)
}

// Read returns the value of a shared slot.
func (b *Builder) Read(slot int32) ir.Val {
	kind := b.Shared[slot].Kind
	if kind.Unboxed() {
		return b.Def(kind, ir.Instr{Op: ir.SharedN, B: slot})
	}
	return b.Def(kind, ir.Instr{Op: ir.Shared, B: slot})
}

// Write writes a shared slot.
func (b *Builder) Write(slot int32, v ir.Val) {
	if kind := b.Shared[slot].Kind; v.Kind.Unboxed() && (kind == v.Kind || kind == value.Any) {
		v = b.Slot(v)
		b.Emit(ir.Instr{Op: ir.StoreN, X: uint16(v.Kind), A: slot, B: v.Index})
	} else {
		v = b.Tagged(v)
		b.Emit(ir.Instr{Op: ir.Store, A: slot, B: v.Index})
	}
	b.spend(v)
}

// Unary applies an opcode of one unboxed operand.
func (b *Builder) Unary(op ir.Op, result value.Kind, x ir.Val) ir.Val {
	x = b.Slot(x)
	return b.Def(result, ir.Instr{Op: op, B: x.Index}, x)
}

// Binary applies an opcode of two unboxed operands, in its quickest form.
func (b *Builder) Binary(op ir.Op, result value.Kind, x, y ir.Val) ir.Val {
	switch {
	case op == ir.Sub && y.IsConst:
		op, y = ir.Add, ir.Constant(value.OfNumber(-y.Const.Float()))
	case op == ir.IntSub && y.IsConst:
		op, y = ir.IntAdd, ir.Constant(value.OfInt(-y.Const.Int()))
	case op == ir.IntLessEq && y.IsConst && y.Const.Int() < math.MaxInt64:
		op, y = ir.IntLess, ir.Constant(value.OfInt(y.Const.Int()+1))
	case op == ir.IntLessEq && x.IsConst && x.Const.Int() > math.MinInt64:
		op, x = ir.IntLess, ir.Constant(value.OfInt(x.Const.Int()-1))
	case (op == ir.IntDiv || op == ir.IntMod) && y.IsConst && y.Const.Int() >= 2 && y.Const.Int() <= 1<<31:
		x, by := b.Slot(x), value.Bits(y.Const)
		return b.Def(result, ir.Instr{Op: op - ir.IntDiv + ir.IntDivK, B: x.Index, K: by, Inverse: math.MaxUint64/by + 1}, x)
	}
	switch forms := ir.WithConstant[op]; {
	case x.Const.Kind() == value.Number && math.IsNaN(x.Const.Float()) || y.Const.Kind() == value.Number && math.IsNaN(y.Const.Float()):
	case y.IsConst && forms[0] != ir.Nop:
		x = b.Slot(x)
		return b.Def(result, ir.Instr{Op: forms[0], B: x.Index, K: value.Bits(y.Const)}, x)
	case x.IsConst && !y.IsConst && forms[1] != ir.Nop:
		return b.Def(result, ir.Instr{Op: forms[1], B: y.Index, K: value.Bits(x.Const)}, y)
	}
	x, y = b.Slot(x), b.Slot(y)
	if sum, ok := b.multiplyAdd(op, x, y); ok {
		return sum
	}
	return b.Def(result, ir.Instr{Op: op, B: x.Index, C: y.Index}, x, y)
}

// multiplyAdd joins an addition, or a subtraction of integers, with the multiplication just before it.
func (b *Builder) multiplyAdd(op ir.Op, x, y ir.Val) (ir.Val, bool) {
	product, other := y, x
	switch op {
	case ir.Add, ir.IntAdd:
		b.readFirst(x, y)
		if b.producer(x) != nil {
			product, other = x, y
		}
	case ir.IntSub:
	default:
		return ir.Val{}, false
	}
	switch in := b.producer(product); {
	case in == nil:
		return ir.Val{}, false
	case op == ir.Add && in.Op == ir.Mul:
		in.Op, in.K, product.Kind = ir.MulAdd, uint64(other.Index), value.Number
	case op == ir.Add && in.Op == ir.MulK:
		in.Op, in.C, product.Kind = ir.MulKAdd, other.Index, value.Number
	case op == ir.IntAdd && in.Op == ir.IntMulK:
		in.Op, in.C = ir.IntMulKAdd, other.Index
	case op == ir.IntSub && in.Op == ir.IntMulK:
		in.Op, in.C, in.K = ir.IntMulKAdd, other.Index, -in.K
	default:
		return ir.Val{}, false
	}
	b.spend(other)
	return product, true
}

// readFirst swaps the last two instructions if they work out a product and then only read y, so that the product comes last.
func (b *Builder) readFirst(product, y ir.Val) {
	read, last := b.producer(y), len(b.Code)-1
	if read == nil || !product.OneReader || last <= b.fence || read.Op != ir.Item && read.Op != ir.SharedN && read.Op != ir.GetCell {
		return
	}
	multiply := &b.Code[last-1]
	multiplies := multiply.Op == ir.MulK || multiply.Op == ir.IntMulK || multiply.Op == ir.Mul && multiply.C != read.A
	if multiplies && multiply.A == product.Index && multiply.B != read.A {
		*multiply, *read = *read, *multiply
		multiply.Cost, read.Cost = read.Cost, multiply.Cost
	}
}

// Condition returns a condition that a writer gave. Even a constant one keeps both ways in the code, for tools to follow.
func (b *Builder) Condition(cond ir.Val) ir.Val { return b.Slot(b.Convert(cond, value.Bool)) }

// asJump gives, for a comparison, the opcode that jumps on it.
var asJump = [ir.Ops]ir.Op{ir.Less: ir.JumpLess, ir.LessK: ir.JumpLessK, ir.GreaterK: ir.JumpGreaterK, ir.EqualK: ir.JumpEqualK, ir.IntEqualK: ir.JumpIntEqualK}

// Branch goes on at l if cond is as wanted.
func (b *Builder) Branch(cond ir.Val, want bool, l Label) {
	cond = b.Convert(cond, value.Bool)
	if cond.IsConst {
		if cond.Const.Bool() == want {
			b.Jump(l)
		}
		return
	}
	jump := ir.Instr{Op: ir.JumpUnless, A: cond.Index}
	if want {
		jump.Op, jump.X = ir.JumpIf, 1
	}
	if in := b.producer(cond); in != nil {
		if fused := asJump[in.Op]; fused != ir.Nop {
			jump = ir.Instr{Op: fused, X: jump.X, A: in.B, B: in.C, K: in.K}
			b.retract()
		}
	}
	b.EmitTo(jump, l)
	b.spend(cond)
}

// Apply runs a function on up to three operands.
func (b *Builder) Apply(f *ir.Func, result value.Kind, args ...ir.Val) ir.Val {
	if f == &ir.Append && args[1].Kind.Unboxed() {
		list, item := b.Tagged(args[0]), b.Slot(args[1])
		return b.Def(result, ir.Instr{Op: ir.AppendN, X: uint16(item.Kind), B: list.Index, C: item.Index}, list, item)
	}
	index, ok := b.funcs[f]
	if !ok {
		index = len(b.Funcs)
		b.Funcs, b.funcs[f] = append(b.Funcs, f), index
	}
	var slots [3]int32
	tagged := make([]ir.Val, len(args))
	for i := range slots {
		if i < len(args) {
			tagged[i] = b.Tagged(args[i])
		}
		slots[i] = tagged[min(i, len(args)-1)].Index
	}
	in := ir.Instr{Op: ir.Apply, X: uint16(index), B: slots[0], C: slots[1], K: uint64(slots[2])}
	if result.Unboxed() {
		return b.Convert(b.Def(value.Any, in, tagged...), result)
	}
	return b.Def(result, in, tagged...)
}

// Operate applies an operator of the expression language, going on at fault if it fails.
func (b *Builder) Operate(op ir.Operator, x, y ir.Val, fault Label) ir.Val {
	x = b.Tagged(x)
	y = b.Tagged(y)
	out := b.Def(value.Any, ir.Instr{Op: ir.Dyn, X: uint16(op), B: x.Index, C: y.Index}, x, y)
	b.OnFault(fault)
	return out
}
