package ir

//go:generate go run ./gen

// Formulas is the arithmetic of each opcode that works on unboxed slots alone, as Go. It is the one place
// where that is written: `go generate` makes the machine's cases and the lanes' loops from it.
//
// A formula sets its A, or for an opcode that jumps, is the condition. $B is the bits of an operand, whether its row makes
// it a slot or K itself; #B is those as a number, and %B as an integer. $keys is the state of the keys. Each product is
// converted before it is added to, which forbids a fused multiply-add on the processors that have one.
var Formulas = [opCount]string{
	JumpIf:        "$A != 0",
	JumpUnless:    "$A == 0",
	JumpLess:      "#A < #B == (in.X != 0)",
	JumpLessK:     "#A < #K == (in.X != 0)",
	JumpGreaterK:  "#A > #K == (in.X != 0)",
	JumpEqualK:    "#A == #K == (in.X != 0)",
	JumpIntEqualK: "$A == $K == (in.X != 0)",

	Const:    "$A = $K",
	Move:     "$A = $B",
	Add:      "#A = #B + #C",
	Sub:      "#A = #B - #C",
	Mul:      "#A = #B * #C",
	Div:      "if by := #C; by != 0 { #A = #B / by } else { #A = 0 }",
	Min:      "#A = min(#B, #C)",
	Max:      "#A = max(#B, #C)",
	AddK:     "#A = #B + #K",
	MulK:     "#A = #B * #K",
	MinK:     "least := #B; if least > #K { least = #K }; #A = least",
	MaxK:     "most := #B; if most < #K { most = #K }; #A = most",
	MulAdd:   "#A = float64(#B*#C) + #K",
	MulKAdd:  "#A = float64(#B*#K) + #C",
	Abs:      "$A = $B &^ (1 << 63)",
	Less:     "$A = value.Truth(#B < #C)",
	LessEq:   "$A = value.Truth(#B <= #C)",
	Equal:    "$A = value.Truth(#B == #C)",
	LessK:    "$A = value.Truth(#B < #K)",
	GreaterK: "$A = value.Truth(#B > #K)",
	EqualK:   "$A = value.Truth(#B == #K)",

	IntAdd:      "$A = $B + $C",
	IntSub:      "$A = $B - $C",
	IntMul:      "$A = $B * $C",
	IntDiv:      "if by := %C; by != 0 { $A = uint64(%B / by) } else { $A = 0 }",
	IntMod:      "if by := %C; by != 0 { $A = uint64(%B % by) } else { $A = 0 }",
	IntAddK:     "$A = $B + $K",
	IntMulK:     "$A = $B * $K",
	IntMulKAdd:  "$A = $B*$K + $C",
	IntDivK:     "$A = in.Quotient($B)",
	IntModK:     "$A = $B - in.Quotient($B)*$K",
	IntLess:     "$A = value.Truth(%B < %C)",
	IntLessEq:   "$A = value.Truth(%B <= %C)",
	IntEqual:    "$A = value.Truth($B == $C)",
	IntEqualK:   "$A = value.Truth($B == $K)",
	IntLessK:    "$A = value.Truth(%B < %K)",
	IntGreaterK: "$A = value.Truth(%B > %K)",

	And:      "$A = $B & $C",
	Or:       "$A = $B | $C",
	Not:      "$A = $B ^ value.True",
	Truth:    "$A = value.Truth(math.Abs(#B) > 0)",
	IntToNum: "#A = float64(%B)",

	Key:  "$A = value.Truth($keys[in.B]&uint8(in.X) != 0)",
	Axis: "#A = float64(int($keys[in.C]&ir.KeyDown) - int($keys[in.B]&ir.KeyDown))",
}

// WithConstant gives the forms of an opcode that take a K for the second of the slots that it reads, and for the first.
// They read the other slots in the same order. The K of MinK and MaxK must be a number.
var WithConstant = [opCount][2]Op{
	Add: {AddK, AddK}, Mul: {MulK, MulK}, Min: {MinK, MinK}, Max: {MaxK, MaxK}, MulAdd: {MulKAdd, MulKAdd},
	Less: {LessK, GreaterK}, Equal: {EqualK, EqualK}, JumpLess: {JumpLessK, JumpGreaterK},
	IntAdd: {IntAddK, IntAddK}, IntMul: {IntMulK, IntMulK}, IntEqual: {IntEqualK, IntEqualK}, IntLess: {IntLessK, IntGreaterK},
}
