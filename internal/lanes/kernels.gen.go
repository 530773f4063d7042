// Code generated from ir.Formulas. DO NOT EDIT.

package lanes

import (
	"math"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

var computes = [ir.Ops]compute{
	ir.Const:    computeConst,
	ir.Add:      computeAdd,
	ir.Sub:      computeSub,
	ir.Mul:      computeMul,
	ir.Div:      computeDiv,
	ir.Min:      computeMin,
	ir.Max:      computeMax,
	ir.AddK:     computeAddK,
	ir.MulK:     computeMulK,
	ir.MinK:     computeMinK,
	ir.MaxK:     computeMaxK,
	ir.MulAdd:   computeMulAdd,
	ir.MulKAdd:  computeMulKAdd,
	ir.Abs:      computeAbs,
	ir.Less:     computeLess,
	ir.LessEq:   computeLessEq,
	ir.Equal:    computeEqual,
	ir.LessK:    computeLessK,
	ir.GreaterK: computeGreaterK,
	ir.EqualK:   computeEqualK,
	ir.And:      computeAnd,
	ir.Or:       computeOr,
	ir.Not:      computeNot,
	ir.Truth:    computeTruth,
	ir.Key:      computeKey,
	ir.Axis:     computeAxis,
}

var tests = [ir.Ops]test{
	ir.JumpIf:       testJumpIf,
	ir.JumpUnless:   testJumpUnless,
	ir.JumpLess:     testJumpLess,
	ir.JumpLessK:    testJumpLessK,
	ir.JumpGreaterK: testJumpGreaterK,
	ir.JumpEqualK:   testJumpEqualK,
}

func testJumpIf(_ *ir.Instr, _ float64, x, _ *vector, g, held *group) bool {
	_ = x[0]
	_ = held.list[0]
	var moved int
	for at, i := range g.lanes() {
		var holds int
		if bits(x[i]) != 0 {
			holds = 1
		}
		held.list[uint8(moved)], g.list[uint8(at-moved)] = i, i
		moved += holds
	}
	g.count, held.count = g.count-uint8(moved), uint8(moved)
	return true
}

func testJumpUnless(_ *ir.Instr, _ float64, x, _ *vector, g, held *group) bool {
	_ = x[0]
	_ = held.list[0]
	var moved int
	for at, i := range g.lanes() {
		var holds int
		if bits(x[i]) == 0 {
			holds = 1
		}
		held.list[uint8(moved)], g.list[uint8(at-moved)] = i, i
		moved += holds
	}
	g.count, held.count = g.count-uint8(moved), uint8(moved)
	return true
}

func testJumpLess(in *ir.Instr, _ float64, x, y *vector, g, held *group) bool {
	_ = x[0]
	_ = y[0]
	_ = held.list[0]
	var moved int
	for at, i := range g.lanes() {
		var holds int
		if x[i] < y[i] {
			holds = 1
		}
		held.list[uint8(moved)], g.list[uint8(at-moved)] = i, i
		moved += holds
	}
	g.count, held.count = g.count-uint8(moved), uint8(moved)
	return in.X != 0
}

func testJumpLessK(in *ir.Instr, constant float64, x, _ *vector, g, held *group) bool {
	_ = x[0]
	_ = held.list[0]
	var moved int
	for at, i := range g.lanes() {
		var holds int
		if x[i] < constant {
			holds = 1
		}
		held.list[uint8(moved)], g.list[uint8(at-moved)] = i, i
		moved += holds
	}
	g.count, held.count = g.count-uint8(moved), uint8(moved)
	return in.X != 0
}

func testJumpGreaterK(in *ir.Instr, constant float64, x, _ *vector, g, held *group) bool {
	_ = x[0]
	_ = held.list[0]
	var moved int
	for at, i := range g.lanes() {
		var holds int
		if x[i] > constant {
			holds = 1
		}
		held.list[uint8(moved)], g.list[uint8(at-moved)] = i, i
		moved += holds
	}
	g.count, held.count = g.count-uint8(moved), uint8(moved)
	return in.X != 0
}

func testJumpEqualK(in *ir.Instr, constant float64, x, _ *vector, g, held *group) bool {
	_ = x[0]
	_ = held.list[0]
	var moved int
	for at, i := range g.lanes() {
		var holds int
		if x[i] == constant {
			holds = 1
		}
		held.list[uint8(moved)], g.list[uint8(at-moved)] = i, i
		moved += holds
	}
	g.count, held.count = g.count-uint8(moved), uint8(moved)
	return in.X != 0
}

func computeConst(_ *ir.Instr, constant float64, out, _, _, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	for _, i := range g.lanes() {
		out[i] = num(bits(constant))
	}
}

func computeAdd(_ *ir.Instr, _ float64, out, x, y, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	_ = y[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = x[i] + y[i]
			out[i+1] = x[i+1] + y[i+1]
			out[i+2] = x[i+2] + y[i+2]
			out[i+3] = x[i+3] + y[i+3]
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = x[i] + y[i]
	}
}

func computeSub(_ *ir.Instr, _ float64, out, x, y, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	_ = y[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = x[i] - y[i]
			out[i+1] = x[i+1] - y[i+1]
			out[i+2] = x[i+2] - y[i+2]
			out[i+3] = x[i+3] - y[i+3]
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = x[i] - y[i]
	}
}

func computeMul(_ *ir.Instr, _ float64, out, x, y, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	_ = y[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = x[i] * y[i]
			out[i+1] = x[i+1] * y[i+1]
			out[i+2] = x[i+2] * y[i+2]
			out[i+3] = x[i+3] * y[i+3]
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = x[i] * y[i]
	}
}

func computeDiv(_ *ir.Instr, _ float64, out, x, y, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	_ = y[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			if by := y[i]; by != 0 {
				out[i] = x[i] / by
			} else {
				out[i] = 0
			}
			if by := y[i+1]; by != 0 {
				out[i+1] = x[i+1] / by
			} else {
				out[i+1] = 0
			}
			if by := y[i+2]; by != 0 {
				out[i+2] = x[i+2] / by
			} else {
				out[i+2] = 0
			}
			if by := y[i+3]; by != 0 {
				out[i+3] = x[i+3] / by
			} else {
				out[i+3] = 0
			}
		}
		return
	}
	for _, i := range g.lanes() {
		if by := y[i]; by != 0 {
			out[i] = x[i] / by
		} else {
			out[i] = 0
		}
	}
}

func computeMin(_ *ir.Instr, _ float64, out, x, y, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	_ = y[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = min(x[i], y[i])
			out[i+1] = min(x[i+1], y[i+1])
			out[i+2] = min(x[i+2], y[i+2])
			out[i+3] = min(x[i+3], y[i+3])
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = min(x[i], y[i])
	}
}

func computeMax(_ *ir.Instr, _ float64, out, x, y, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	_ = y[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = max(x[i], y[i])
			out[i+1] = max(x[i+1], y[i+1])
			out[i+2] = max(x[i+2], y[i+2])
			out[i+3] = max(x[i+3], y[i+3])
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = max(x[i], y[i])
	}
}

func computeAddK(_ *ir.Instr, constant float64, out, x, _, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = x[i] + constant
			out[i+1] = x[i+1] + constant
			out[i+2] = x[i+2] + constant
			out[i+3] = x[i+3] + constant
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = x[i] + constant
	}
}

func computeMulK(_ *ir.Instr, constant float64, out, x, _, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = x[i] * constant
			out[i+1] = x[i+1] * constant
			out[i+2] = x[i+2] * constant
			out[i+3] = x[i+3] * constant
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = x[i] * constant
	}
}

func computeMinK(_ *ir.Instr, constant float64, out, x, _, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			{
				least := x[i]
				if least > constant {
					least = constant
				}
				out[i] = least
			}
			{
				least := x[i+1]
				if least > constant {
					least = constant
				}
				out[i+1] = least
			}
			{
				least := x[i+2]
				if least > constant {
					least = constant
				}
				out[i+2] = least
			}
			{
				least := x[i+3]
				if least > constant {
					least = constant
				}
				out[i+3] = least
			}
		}
		return
	}
	for _, i := range g.lanes() {
		least := x[i]
		if least > constant {
			least = constant
		}
		out[i] = least
	}
}

func computeMaxK(_ *ir.Instr, constant float64, out, x, _, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			{
				most := x[i]
				if most < constant {
					most = constant
				}
				out[i] = most
			}
			{
				most := x[i+1]
				if most < constant {
					most = constant
				}
				out[i+1] = most
			}
			{
				most := x[i+2]
				if most < constant {
					most = constant
				}
				out[i+2] = most
			}
			{
				most := x[i+3]
				if most < constant {
					most = constant
				}
				out[i+3] = most
			}
		}
		return
	}
	for _, i := range g.lanes() {
		most := x[i]
		if most < constant {
			most = constant
		}
		out[i] = most
	}
}

func computeMulAdd(_ *ir.Instr, _ float64, out, x, y, z *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	_ = y[0]
	_ = z[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = float64(x[i]*y[i]) + z[i]
			out[i+1] = float64(x[i+1]*y[i+1]) + z[i+1]
			out[i+2] = float64(x[i+2]*y[i+2]) + z[i+2]
			out[i+3] = float64(x[i+3]*y[i+3]) + z[i+3]
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = float64(x[i]*y[i]) + z[i]
	}
}

func computeMulKAdd(_ *ir.Instr, constant float64, out, x, y, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	_ = y[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = float64(x[i]*constant) + y[i]
			out[i+1] = float64(x[i+1]*constant) + y[i+1]
			out[i+2] = float64(x[i+2]*constant) + y[i+2]
			out[i+3] = float64(x[i+3]*constant) + y[i+3]
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = float64(x[i]*constant) + y[i]
	}
}

func computeAbs(_ *ir.Instr, _ float64, out, x, _, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = num(bits(x[i]) &^ (1 << 63))
			out[i+1] = num(bits(x[i+1]) &^ (1 << 63))
			out[i+2] = num(bits(x[i+2]) &^ (1 << 63))
			out[i+3] = num(bits(x[i+3]) &^ (1 << 63))
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = num(bits(x[i]) &^ (1 << 63))
	}
}

func computeLess(_ *ir.Instr, _ float64, out, x, y, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	_ = y[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = num(value.Truth(x[i] < y[i]))
			out[i+1] = num(value.Truth(x[i+1] < y[i+1]))
			out[i+2] = num(value.Truth(x[i+2] < y[i+2]))
			out[i+3] = num(value.Truth(x[i+3] < y[i+3]))
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = num(value.Truth(x[i] < y[i]))
	}
}

func computeLessEq(_ *ir.Instr, _ float64, out, x, y, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	_ = y[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = num(value.Truth(x[i] <= y[i]))
			out[i+1] = num(value.Truth(x[i+1] <= y[i+1]))
			out[i+2] = num(value.Truth(x[i+2] <= y[i+2]))
			out[i+3] = num(value.Truth(x[i+3] <= y[i+3]))
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = num(value.Truth(x[i] <= y[i]))
	}
}

func computeEqual(_ *ir.Instr, _ float64, out, x, y, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	_ = y[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = num(value.Truth(x[i] == y[i]))
			out[i+1] = num(value.Truth(x[i+1] == y[i+1]))
			out[i+2] = num(value.Truth(x[i+2] == y[i+2]))
			out[i+3] = num(value.Truth(x[i+3] == y[i+3]))
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = num(value.Truth(x[i] == y[i]))
	}
}

func computeLessK(_ *ir.Instr, constant float64, out, x, _, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = num(value.Truth(x[i] < constant))
			out[i+1] = num(value.Truth(x[i+1] < constant))
			out[i+2] = num(value.Truth(x[i+2] < constant))
			out[i+3] = num(value.Truth(x[i+3] < constant))
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = num(value.Truth(x[i] < constant))
	}
}

func computeGreaterK(_ *ir.Instr, constant float64, out, x, _, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = num(value.Truth(x[i] > constant))
			out[i+1] = num(value.Truth(x[i+1] > constant))
			out[i+2] = num(value.Truth(x[i+2] > constant))
			out[i+3] = num(value.Truth(x[i+3] > constant))
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = num(value.Truth(x[i] > constant))
	}
}

func computeEqualK(_ *ir.Instr, constant float64, out, x, _, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = num(value.Truth(x[i] == constant))
			out[i+1] = num(value.Truth(x[i+1] == constant))
			out[i+2] = num(value.Truth(x[i+2] == constant))
			out[i+3] = num(value.Truth(x[i+3] == constant))
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = num(value.Truth(x[i] == constant))
	}
}

func computeAnd(_ *ir.Instr, _ float64, out, x, y, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	_ = y[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = num(bits(x[i]) & bits(y[i]))
			out[i+1] = num(bits(x[i+1]) & bits(y[i+1]))
			out[i+2] = num(bits(x[i+2]) & bits(y[i+2]))
			out[i+3] = num(bits(x[i+3]) & bits(y[i+3]))
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = num(bits(x[i]) & bits(y[i]))
	}
}

func computeOr(_ *ir.Instr, _ float64, out, x, y, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	_ = y[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = num(bits(x[i]) | bits(y[i]))
			out[i+1] = num(bits(x[i+1]) | bits(y[i+1]))
			out[i+2] = num(bits(x[i+2]) | bits(y[i+2]))
			out[i+3] = num(bits(x[i+3]) | bits(y[i+3]))
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = num(bits(x[i]) | bits(y[i]))
	}
}

func computeNot(_ *ir.Instr, _ float64, out, x, _, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = num(bits(x[i]) ^ value.True)
			out[i+1] = num(bits(x[i+1]) ^ value.True)
			out[i+2] = num(bits(x[i+2]) ^ value.True)
			out[i+3] = num(bits(x[i+3]) ^ value.True)
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = num(bits(x[i]) ^ value.True)
	}
}

func computeTruth(_ *ir.Instr, _ float64, out, x, _, _ *vector, g *group, _ []uint8) {
	_ = out[0]
	_ = x[0]
	if g.dense {
		for i, end := 0, min(int(g.count), width); i < end; i += 4 {
			out[i] = num(value.Truth(math.Abs(x[i]) > 0))
			out[i+1] = num(value.Truth(math.Abs(x[i+1]) > 0))
			out[i+2] = num(value.Truth(math.Abs(x[i+2]) > 0))
			out[i+3] = num(value.Truth(math.Abs(x[i+3]) > 0))
		}
		return
	}
	for _, i := range g.lanes() {
		out[i] = num(value.Truth(math.Abs(x[i]) > 0))
	}
}

func computeKey(in *ir.Instr, _ float64, out, _, _, _ *vector, g *group, keys []uint8) {
	_ = out[0]
	for _, i := range g.lanes() {
		out[i] = num(value.Truth(keys[in.B]&uint8(in.X) != 0))
	}
}

func computeAxis(in *ir.Instr, _ float64, out, _, _, _ *vector, g *group, keys []uint8) {
	_ = out[0]
	for _, i := range g.lanes() {
		out[i] = float64(int(keys[in.C]&ir.KeyDown) - int(keys[in.B]&ir.KeyDown))
	}
}
