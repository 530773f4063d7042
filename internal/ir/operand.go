package ir

import (
	"math"

	"github.com/weft/weft/internal/value"
)

// Val is an operand: a constant, or a slot.
type Val struct {
	Reg
	IsConst   bool
	Const     value.Value
	OneReader bool // a temporary that is read once, so that lowering may reuse its slot or rewrite the instruction that made it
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
	v.OneReader = false
	return v
}

// Number returns f as an operand.
func Number(f float64) Val { return Constant(value.OfNumber(f)) }

// Float returns the K of an instruction as a number.
func (in *Instr) Float() float64 { return math.Float64frombits(in.K) }

// Append adds b to the list a.
var Append = Func{Run: func(a, b, _ value.Value) value.Value { return value.Append(a, value.Written(b)) }}

// Concat joins two values as string ports read them. Past the longest text that a script may build, it gives null.
var Concat = Func{Linear: true, Effects: Steers, Run: func(a, b, _ value.Value) value.Value {
	return Joined(value.AppendPort(value.AppendPort(make([]byte, 0, 128), a), b))
}}

// Joined returns text that a script has built, or null if it is too long.
func Joined(text []byte) value.Value {
	if len(text) > value.MaxString {
		return value.Value{}
	}
	return value.OfString(string(text))
}
