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
	a, aMask := o.reads[0].vector, o.reads[0].mask
	_ = a[0]
	for _, i := range lanes {
		var jumps uint8
		if a[i&aMask] != 0 {
			jumps = 1
		}
		o.jumps[i] = jumps
		taken += jumps
	}
	return taken
}

func testJumpUnless(_ *ir.Instr, o *operands, lanes []uint8) (taken uint8) {
	a, aMask := o.reads[0].vector, o.reads[0].mask
	_ = a[0]
	for _, i := range lanes {
		var jumps uint8
		if a[i&aMask] == 0 {
			jumps = 1
		}
		o.jumps[i] = jumps
		taken += jumps
	}
	return taken
}

func testJumpLess(in *ir.Instr, o *operands, lanes []uint8) (taken uint8) {
	a, aMask := o.reads[0].vector, o.reads[0].mask
	_ = a[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	for _, i := range lanes {
		var jumps uint8
		if num(a[i&aMask]) < num(b[i&bMask]) == (in.X != 0) {
			jumps = 1
		}
		o.jumps[i] = jumps
		taken += jumps
	}
	return taken
}

func testJumpLessK(in *ir.Instr, o *operands, lanes []uint8) (taken uint8) {
	a, aMask := o.reads[0].vector, o.reads[0].mask
	_ = a[0]
	constant := in.K
	for _, i := range lanes {
		var jumps uint8
		if num(a[i&aMask]) < num(constant) == (in.X != 0) {
			jumps = 1
		}
		o.jumps[i] = jumps
		taken += jumps
	}
	return taken
}

func testJumpGreaterK(in *ir.Instr, o *operands, lanes []uint8) (taken uint8) {
	a, aMask := o.reads[0].vector, o.reads[0].mask
	_ = a[0]
	constant := in.K
	for _, i := range lanes {
		var jumps uint8
		if num(a[i&aMask]) > num(constant) == (in.X != 0) {
			jumps = 1
		}
		o.jumps[i] = jumps
		taken += jumps
	}
	return taken
}

func testJumpIntEqualK(in *ir.Instr, o *operands, lanes []uint8) (taken uint8) {
	a, aMask := o.reads[0].vector, o.reads[0].mask
	_ = a[0]
	constant := in.K
	for _, i := range lanes {
		var jumps uint8
		if a[i&aMask] == constant == (in.X != 0) {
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
	constant := in.K
	for _, i := range lanes {
		out[i] = constant
	}
}

func computeMove(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	for _, i := range lanes {
		out[i] = b[i&bMask]
	}
}

func computeAdd(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		out[i] = bits(num(b[i&bMask]) + num(c[i&cMask]))
	}
}

func computeSub(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		out[i] = bits(num(b[i&bMask]) - num(c[i&cMask]))
	}
}

func computeMul(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		out[i] = bits(num(b[i&bMask]) * num(c[i&cMask]))
	}
}

func computeDiv(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		if by := num(c[i&cMask]); by != 0 {
			out[i] = bits(num(b[i&bMask]) / by)
		} else {
			out[i] = 0
		}
	}
}

func computeMin(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		out[i] = bits(min(num(b[i&bMask]), num(c[i&cMask])))
	}
}

func computeMax(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		out[i] = bits(max(num(b[i&bMask]), num(c[i&cMask])))
	}
}

func computeAddK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	constant := in.K
	for _, i := range lanes {
		out[i] = bits(num(b[i&bMask]) + num(constant))
	}
}

func computeMulK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	constant := in.K
	for _, i := range lanes {
		out[i] = bits(num(b[i&bMask]) * num(constant))
	}
}

func computeMinK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	constant := in.K
	for _, i := range lanes {
		least := b[i&bMask]
		if num(least) > num(constant) {
			least = constant
		}
		out[i] = least
	}
}

func computeMaxK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	constant := in.K
	for _, i := range lanes {
		most := b[i&bMask]
		if num(most) < num(constant) {
			most = constant
		}
		out[i] = most
	}
}

func computeMulAdd(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	k, kMask := o.reads[3].vector, o.reads[3].mask
	_ = k[0]
	for _, i := range lanes {
		out[i] = bits(float64(num(b[i&bMask])*num(c[i&cMask])) + num(k[i&kMask]))
	}
}

func computeMulKAdd(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	constant := in.K
	for _, i := range lanes {
		out[i] = bits(float64(num(b[i&bMask])*num(constant)) + num(c[i&cMask]))
	}
}

func computeAbs(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	for _, i := range lanes {
		out[i] = b[i&bMask] &^ (1 << 63)
	}
}

func computeLess(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		out[i] = value.Truth(num(b[i&bMask]) < num(c[i&cMask]))
	}
}

func computeLessEq(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		out[i] = value.Truth(num(b[i&bMask]) <= num(c[i&cMask]))
	}
}

func computeEqual(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		out[i] = value.Truth(num(b[i&bMask]) == num(c[i&cMask]))
	}
}

func computeLessK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	constant := in.K
	for _, i := range lanes {
		out[i] = value.Truth(num(b[i&bMask]) < num(constant))
	}
}

func computeGreaterK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	constant := in.K
	for _, i := range lanes {
		out[i] = value.Truth(num(b[i&bMask]) > num(constant))
	}
}

func computeIntAdd(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		out[i] = b[i&bMask] + c[i&cMask]
	}
}

func computeIntSub(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		out[i] = b[i&bMask] - c[i&cMask]
	}
}

func computeIntMul(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		out[i] = b[i&bMask] * c[i&cMask]
	}
}

func computeIntDiv(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		if by := int64(c[i&cMask]); by != 0 {
			out[i] = uint64(int64(b[i&bMask]) / by)
		} else {
			out[i] = 0
		}
	}
}

func computeIntMod(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		if by := int64(c[i&cMask]); by != 0 {
			out[i] = uint64(int64(b[i&bMask]) % by)
		} else {
			out[i] = 0
		}
	}
}

func computeIntAddK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	constant := in.K
	for _, i := range lanes {
		out[i] = b[i&bMask] + constant
	}
}

func computeIntMulK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	constant := in.K
	for _, i := range lanes {
		out[i] = b[i&bMask] * constant
	}
}

func computeIntDivK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	for _, i := range lanes {
		out[i] = in.Quotient(b[i&bMask])
	}
}

func computeIntModK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	constant := in.K
	for _, i := range lanes {
		out[i] = b[i&bMask] - in.Quotient(b[i&bMask])*constant
	}
}

func computeIntLess(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		out[i] = value.Truth(int64(b[i&bMask]) < int64(c[i&cMask]))
	}
}

func computeIntLessEq(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		out[i] = value.Truth(int64(b[i&bMask]) <= int64(c[i&cMask]))
	}
}

func computeIntEqual(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		out[i] = value.Truth(b[i&bMask] == c[i&cMask])
	}
}

func computeIntEqualK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	constant := in.K
	for _, i := range lanes {
		out[i] = value.Truth(b[i&bMask] == constant)
	}
}

func computeIntLessK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	constant := in.K
	for _, i := range lanes {
		out[i] = value.Truth(int64(b[i&bMask]) < int64(constant))
	}
}

func computeIntGreaterK(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	constant := in.K
	for _, i := range lanes {
		out[i] = value.Truth(int64(b[i&bMask]) > int64(constant))
	}
}

func computeAnd(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		out[i] = b[i&bMask] & c[i&cMask]
	}
}

func computeOr(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	c, cMask := o.reads[2].vector, o.reads[2].mask
	_ = c[0]
	for _, i := range lanes {
		out[i] = b[i&bMask] | c[i&cMask]
	}
}

func computeNot(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	for _, i := range lanes {
		out[i] = b[i&bMask] ^ value.True
	}
}

func computeTruth(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	for _, i := range lanes {
		out[i] = value.Truth(math.Abs(num(b[i&bMask])) > 0)
	}
}

func computeIntToNum(_ *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	b, bMask := o.reads[1].vector, o.reads[1].mask
	_ = b[0]
	for _, i := range lanes {
		out[i] = bits(float64(int64(b[i&bMask])))
	}
}

func computeKey(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	for _, i := range lanes {
		out[i] = value.Truth(o.keys[in.B]&uint8(in.X) != 0)
	}
}

func computeAxis(in *ir.Instr, o *operands, lanes []uint8) {
	out := o.out
	_ = out[0]
	for _, i := range lanes {
		out[i] = bits(float64(int(o.keys[in.C]&ir.KeyDown) - int(o.keys[in.B]&ir.KeyDown)))
	}
}
