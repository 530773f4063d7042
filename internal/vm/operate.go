package vm

import (
	"cmp"
	"fmt"
	"math"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// operate applies an operator of the expression language. If it cannot, it says why.
func (m *Machine) operate(op ir.Operator, a, b value.Value) (value.Value, string) {
	if a.IsNumber() && b.IsNumber() {
		return m.arithmetic(op, a.Float(), b.Float())
	}
	if a.IsNull() { // what was never set is the zero of what it meets
		a = value.Zero(b.Kind())
	} else if b.IsNull() {
		b = value.Zero(a.Kind())
	}
	texts := a.Kind() == value.String || b.Kind() == value.String
	m.work(a)
	switch {
	case op == ir.Equals || op == ir.Differs:
		return value.OfBool(a.Equal(b) == (op == ir.Equals)), ""
	case op == ir.Plus && texts:
		if joined := ir.Joined(value.AppendText(value.AppendText(make([]byte, 0, 128), a), b)); !joined.IsNull() {
			return joined, ""
		}
		return a, tooLong
	case op >= ir.Below && op <= ir.AtLeast && texts:
		if a.Kind() != b.Kind() {
			return a, fmt.Sprintf("cannot order %s against %s", ir.Describe(a), ir.Describe(b))
		}
		return m.arithmetic(op, float64(cmp.Compare(a.String(), b.String())), 0)
	}
	for _, v := range [...]value.Value{a, b} {
		if v.Kind() >= value.String {
			return a, "cannot calculate with " + ir.Describe(v)
		}
	}
	return m.arithmetic(op, a.Float(), b.Float())
}

func (m *Machine) arithmetic(op ir.Operator, x, y float64) (value.Value, string) {
	switch op {
	case ir.Plus:
		x += y
	case ir.Minus:
		x -= y
	case ir.Times:
		x *= y
	case ir.Over, ir.Remainder:
		if y == 0 {
			return value.Value{}, "cannot divide by zero"
		}
		if op == ir.Over {
			x /= y
		} else {
			x = math.Mod(x, y)
		}
	case ir.Equals:
		return value.OfBool(x == y), ""
	case ir.Differs:
		return value.OfBool(x != y), ""
	case ir.Below:
		return value.OfBool(x < y), ""
	case ir.AtMost:
		return value.OfBool(x <= y), ""
	case ir.Above:
		return value.OfBool(x > y), ""
	case ir.AtLeast:
		return value.OfBool(x >= y), ""
	case ir.Smaller:
		x = min(x, y)
	case ir.Larger:
		x = max(x, y)
	case ir.Random:
		low, high := math.Ceil(min(x, y)), math.Floor(max(x, y))
		if !(low <= high) {
			return value.Value{}, fmt.Sprintf("there is no whole number from %v to %v", x, y)
		}
		x = float64(m.roll(value.Round(low), value.Round(high)))
	case ir.Negate:
		x = -x
	case ir.Absolute:
		x = math.Abs(x)
	case ir.Floor:
		x = math.Floor(x)
	case ir.Ceil:
		x = math.Ceil(x)
	case ir.Round:
		x = math.Round(x)
	}
	if math.IsInf(x, 0) {
		return value.Value{}, "the number is too large"
	}
	return value.OfNumber(x), ""
}
