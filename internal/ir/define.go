package ir

import (
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// MaxFunctionDepth is how deep calls of functions may nest.
const MaxFunctionDepth = 200

// Definition is a name of the whole project that is no variable: a constant, an enum or one of its values, a derived variable or a function.
type Definition struct {
	Name     string
	Value    value.Value // of a constant; of an enum, the list of its values
	Enum     *Enum       // that the constant is a value of
	Function *Function   // nil for a constant
	File     *source.File
	Offset   int32
}

// Enum is a set of words, in order.
type Enum struct {
	Name   string
	Values []string
}

// Function is code that an expression calls. It runs to its end in a fresh frame of its script, and never waits.
type Function struct {
	Target
	Params  []Var // Out marks one that changes its caller's variable
	Locals  []*Var
	Result  Var
	Derived bool // it is read like a variable, without brackets
	Used    bool // some expression names it
	Effect  bool // it may change something, or draw a random number
}
