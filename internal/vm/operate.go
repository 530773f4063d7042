package vm

import (
	"cmp"
	"fmt"
	"math"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// Fold applies an operator at load, to work out a constant. It must not be one that draws a random number.
func Fold(op ir.Operator, a, b value.Value) (value.Value, string) {
	return new(Machine).operate(op, a, b)
}

// operate applies an operator of the expression language. If it cannot, it says why.
func (m *Machine) operate(op ir.Operator, a, b value.Value) (value.Value, string) {
	if !op.Arithmetic() {
		return m.charged(op, a, b)
	}
	if a.IsNumber() && b.IsNumber() {
		return m.arithmetic(op, a.Float(), b.Float())
	}
	if a.IsNull() { // what was never set is the zero of what it meets
		a = value.Zero(b.Kind())
	} else if b.IsNull() {
		b = value.Zero(a.Kind())
	}
	texts := a.Kind() == value.String || b.Kind() == value.String
	if op == ir.Plus && a.Kind() == value.List && b.Kind() != value.List {
		return m.charged(ir.Extended, a, b)
	}
	m.work(a)
	switch {
	case op == ir.Plus && a.Kind() >= value.List:
		m.work(b)
		return plus(a, b)
	case op == ir.Minus && a.Kind() >= value.List:
		m.work(b)
		return minus(a, b)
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

// charged applies an operator on lists, maps and text, and charges the story for the sizes that it went through.
func (m *Machine) charged(op ir.Operator, a, b value.Value) (value.Value, string) {
	result, fault := library(op, a, b)
	switch {
	case op == ir.Extended || op == ir.Member || op == ir.Pair || op == ir.HasParts:
	case op == ir.Length && a.Kind() != value.String, op == ir.Within && isMap(b) && a.Kind() != value.List:
	case m.Story != nil && op == ir.Replaced && value.SharesStorage(a, result):
		m.Budget = max(0, m.Budget-a.Len()/2048) // for its patch
	case m.Story != nil:
		m.Budget = max(0, m.Budget-sizeOf(a)-sizeOf(b)-sizeOf(result))
	}
	return result, fault
}

// sizeOf returns what going through a value costs, in steps. These operators hash, sort and count clusters, so it is more than copying does.
func sizeOf(v value.Value) int { return int(value.BulkOf(v).Weight) / 2 }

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
			x = remainder(x, y)
		}
	case ir.Equals, ir.Differs, ir.Below, ir.AtMost, ir.Above, ir.AtLeast:
		return value.OfBool(compare(op, x, y)), ""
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
	case ir.Seed:
		*m.Random = state.Random(value.Round(x))
	case ir.Power:
		x = math.Pow(x, y)
		if math.IsNaN(x) {
			return value.Value{}, "a negative number has no such power"
		}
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
	case ir.Truncate:
		x = math.Trunc(x)
	}
	return finite(x)
}

func finite(x float64) (value.Value, string) {
	if math.IsInf(x, 0) {
		return value.Value{}, "the number is too large"
	}
	return value.OfNumber(x), ""
}

// compare applies one of the operators from Equals to AtLeast. It is small enough to be inlined in the loop.
func compare(op ir.Operator, x, y float64) bool {
	switch op {
	case ir.Equals:
		return x == y
	case ir.Differs:
		return x != y
	case ir.Below:
		return x < y
	case ir.AtMost:
		return x <= y
	case ir.Above:
		return x > y
	}
	return x >= y
}

// remainder is math.Mod, which takes many times as long as the division that whole numbers need.
func remainder(x, y float64) float64 {
	if x > 0 && y > 0 && x < math.MaxInt32 && y < math.MaxInt32 && x == math.Trunc(x) && y == math.Trunc(y) {
		return float64(uint32(x) % uint32(y))
	}
	return math.Mod(x, y)
}
