// Code generated from ir.Formulas. DO NOT EDIT.

package lanes

import (
	"math"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// computes holds, by opcode, the function that sets o.out in some lanes.
var computes = [ir.Ops]func(*ir.Instr, *operands, []uint8){
	ir.Const:       computeConst,
	ir.Move:        computeMove,
	ir.Add:         computeAdd,
	ir.Sub:         computeSub,
	ir.Mul:         computeMul,
	ir.Div:         computeDiv,
	ir.Min:         computeMin,
	ir.Max:         computeMax,
	ir.AddK:        computeAddK,
	ir.MulK:        computeMulK,
	ir.MinK:        computeMinK,
	ir.MaxK:        computeMaxK,
	ir.MulAdd:      computeMulAdd,
	ir.MulKAdd:     computeMulKAdd,
	ir.Abs:         computeAbs,
	ir.Less:        computeLess,
	ir.LessEq:      computeLessEq,
	ir.Equal:       computeEqual,
	ir.LessK:       computeLessK,
	ir.GreaterK:    computeGreaterK,
	ir.IntAdd:      computeIntAdd,
	ir.IntSub:      computeIntSub,
	ir.IntMul:      computeIntMul,
	ir.IntDiv:      computeIntDiv,
	ir.IntMod:      computeIntMod,
	ir.IntAddK:     computeIntAddK,
	ir.IntMulK:     computeIntMulK,
	ir.IntDivK:     computeIntDivK,
	ir.IntModK:     computeIntModK,
	ir.IntLess:     computeIntLess,
	ir.IntLessEq:   computeIntLessEq,
	ir.IntEqual:    computeIntEqual,
	ir.IntEqualK:   computeIntEqualK,
	ir.IntLessK:    computeIntLessK,
	ir.IntGreaterK: computeIntGreaterK,
	ir.And:         computeAnd,
	ir.Or:          computeOr,
	ir.Not:         computeNot,
	ir.Truth:       computeTruth,
	ir.IntToNum:    computeIntToNum,
	ir.Key:         computeKey,
	ir.Axis:        computeAxis,
}

// tests holds, by opcode, the function that sets o.jumps in some lanes, and counts those that jump.
var tests = [ir.Ops]func(*ir.Instr, *operands, []uint8) uint8{
	ir.JumpIf:        testJumpIf,
	ir.JumpUnless:    testJumpUnless,
	ir.JumpLess:      testJumpLess,
	ir.JumpLessK:     testJumpLessK,
	ir.JumpGreaterK:  testJumpGreaterK,
	ir.JumpIntEqualK: testJumpIntEqualK,
}

func testJumpIf(_ *ir.Instr, o *operands, lanes []uint8) (taken uint8) {
	a := o.reads[0]
	_ = a[0]
	for _, i := range lanes {
		var jumps uint8
		if bits(a[i]) != 0 {
			jumps = 1
		}
		o.jumps[i] = jumps
		taken += jumps
	}
	return taken
}

func testJumpUnless(_ *ir.Instr, o *operands, lanes []uint8) (taken uint8) {
	a := o.reads[0]
	_ = a[0]
	for _, i := range lanes {
		var jumps uint8
		if bits(a[i]) == 0 {
			jumps = 1
		}
		o.jumps[i] = jumps
		taken += jumps
	}
	return taken
}

func testJumpLess(in *ir.Instr, o *operands, lanes []uint8) (taken uint8) {
	a := o.reads[0]
	_ = a[0]
	b := o.reads[1]
	_ = b[0]
	for _, i := range lanes {
		var jumps uint8
		if a[i] < b[i] == (in.X != 0) {
			jumps = 1
		}
		o.jumps[i] = jumps
		taken += jumps
	}
	return taken
}

func testJumpLessK(in *ir.Instr, o *operands, lanes []uint8) (taken uint8) {
	a := o.reads[0]
	_ = a[0]
	constant := in.Float()
	for _, i := range lanes {
		var jumps uint8
		if a[i] < constant == (in.X != 0) {
			jumps = 1
		}
		o.jumps[i] = jumps
		taken += jumps
	}
	return taken
}

func testJumpGreaterK(in *ir.Instr, o *operands, lanes []uint8) (taken uint8) {
	a := o.reads[0]
	_ = a[0]
	constant := in.Float()
	for _, i := range lanes {
		var jumps uint8
		if a[i] > constant == (in.X != 0) {
			jumps = 1
		}
		o.jumps[i] = jumps
		taken += jumps
	}
	return taken
}

func testJumpIntEqualK(in *ir.Instr, o *operands, lanes []uint8) (taken uint8) {
	a := o.reads[0]
	_ = a[0]
	constant := in.Float()
	for _, i := range lanes {
		var jumps uint8
		if bits(a[i]) == bits(constant) == (in.X != 0) {
			jumps = 1
		}
		o.jumps[i] = jumps
		taken += jumps
	}
	return taken
}

func computeConst(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	constant := in.Float()
	for _, i := range lanes {
		out[i] = num(bits(constant))
	}
}

func computeMove(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	for _, i := range lanes {
		out[i] = num(bits(b[i]))
	}
}

func computeAdd(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		out[i] = b[i] + c[i]
	}
}

func computeSub(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		out[i] = b[i] - c[i]
	}
}

func computeMul(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		out[i] = b[i] * c[i]
	}
}

func computeDiv(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		if by := c[i]; by != 0 {
			out[i] = b[i] / by
		} else {
			out[i] = 0
		}
	}
}

func computeMin(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		out[i] = min(b[i], c[i])
	}
}

func computeMax(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		out[i] = max(b[i], c[i])
	}
}

func computeAddK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	constant := in.Float()
	for _, i := range lanes {
		out[i] = b[i] + constant
	}
}

func computeMulK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	constant := in.Float()
	for _, i := range lanes {
		out[i] = b[i] * constant
	}
}

func computeMinK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	constant := in.Float()
	for _, i := range lanes {
		least := b[i]
		if least > constant {
			least = constant
		}
		out[i] = least
	}
}

func computeMaxK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	constant := in.Float()
	for _, i := range lanes {
		most := b[i]
		if most < constant {
			most = constant
		}
		out[i] = most
	}
}

func computeMulAdd(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	k := o.reads[3]
	_ = k[0]
	for _, i := range lanes {
		out[i] = float64(b[i]*c[i]) + k[i]
	}
}

func computeMulKAdd(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	constant := in.Float()
	for _, i := range lanes {
		out[i] = float64(b[i]*constant) + c[i]
	}
}

func computeAbs(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	for _, i := range lanes {
		out[i] = num(bits(b[i]) &^ (1 << 63))
	}
}

func computeLess(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		out[i] = num(value.Truth(b[i] < c[i]))
	}
}

func computeLessEq(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		out[i] = num(value.Truth(b[i] <= c[i]))
	}
}

func computeEqual(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		out[i] = num(value.Truth(b[i] == c[i]))
	}
}

func computeLessK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	constant := in.Float()
	for _, i := range lanes {
		out[i] = num(value.Truth(b[i] < constant))
	}
}

func computeGreaterK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	constant := in.Float()
	for _, i := range lanes {
		out[i] = num(value.Truth(b[i] > constant))
	}
}

func computeIntAdd(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		out[i] = num(bits(b[i]) + bits(c[i]))
	}
}

func computeIntSub(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		out[i] = num(bits(b[i]) - bits(c[i]))
	}
}

func computeIntMul(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		out[i] = num(bits(b[i]) * bits(c[i]))
	}
}

func computeIntDiv(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		if by := int64(bits(c[i])); by != 0 {
			out[i] = num(uint64(int64(bits(b[i])) / by))
		} else {
			out[i] = num(0)
		}
	}
}

func computeIntMod(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		if by := int64(bits(c[i])); by != 0 {
			out[i] = num(uint64(int64(bits(b[i])) % by))
		} else {
			out[i] = num(0)
		}
	}
}

func computeIntAddK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	constant := in.Float()
	for _, i := range lanes {
		out[i] = num(bits(b[i]) + bits(constant))
	}
}

func computeIntMulK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	constant := in.Float()
	for _, i := range lanes {
		out[i] = num(bits(b[i]) * bits(constant))
	}
}

func computeIntDivK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	for _, i := range lanes {
		out[i] = num(in.Quotient(bits(b[i])))
	}
}

func computeIntModK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	constant := in.Float()
	for _, i := range lanes {
		out[i] = num(bits(b[i]) - in.Quotient(bits(b[i]))*bits(constant))
	}
}

func computeIntLess(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		out[i] = num(value.Truth(int64(bits(b[i])) < int64(bits(c[i]))))
	}
}

func computeIntLessEq(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		out[i] = num(value.Truth(int64(bits(b[i])) <= int64(bits(c[i]))))
	}
}

func computeIntEqual(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		out[i] = num(value.Truth(bits(b[i]) == bits(c[i])))
	}
}

func computeIntEqualK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	constant := in.Float()
	for _, i := range lanes {
		out[i] = num(value.Truth(bits(b[i]) == bits(constant)))
	}
}

func computeIntLessK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	constant := in.Float()
	for _, i := range lanes {
		out[i] = num(value.Truth(int64(bits(b[i])) < int64(bits(constant))))
	}
}

func computeIntGreaterK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	constant := in.Float()
	for _, i := range lanes {
		out[i] = num(value.Truth(int64(bits(b[i])) > int64(bits(constant))))
	}
}

func computeAnd(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		out[i] = num(bits(b[i]) & bits(c[i]))
	}
}

func computeOr(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	c := o.reads[2]
	_ = c[0]
	for _, i := range lanes {
		out[i] = num(bits(b[i]) | bits(c[i]))
	}
}

func computeNot(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	for _, i := range lanes {
		out[i] = num(bits(b[i]) ^ value.True)
	}
}

func computeTruth(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	for _, i := range lanes {
		out[i] = num(value.Truth(math.Abs(b[i]) > 0))
	}
}

func computeIntToNum(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b := o.reads[1]
	_ = b[0]
	for _, i := range lanes {
		out[i] = float64(int64(bits(b[i])))
	}
}

func computeKey(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	for _, i := range lanes {
		out[i] = num(value.Truth(o.keys[in.B]&uint8(in.X) != 0))
	}
}

func computeAxis(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	for _, i := range lanes {
		out[i] = float64(int(o.keys[in.C]&ir.KeyDown) - int(o.keys[in.B]&ir.KeyDown))
	}
}
