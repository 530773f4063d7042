package ir

import "github.com/weft/weft/internal/value"

// Operator is an operation of the expression language on tagged values.
// One that takes a single value ignores its second operand, and one that takes three has the last two in a [Pair].
type Operator uint16

// The operators on numbers. Plus, Minus and the comparisons take other values too.
const (
	Plus Operator = iota
	Minus
	Times
	Over
	Remainder
	Equals
	Differs
	Below
	AtMost
	Above
	AtLeast
	Smaller
	Larger
	Random
	Power
	Seed // restarts the random numbers from x
	Negate
	Absolute
	Floor
	Ceil
	Round
	Truncate
)

// The operators on lists, maps and text.
const (
	Pair     Operator = iota + Truncate + 1 // the list of x and y
	Extended                                // the list x, with y as one more item
	Member                                  // the item or field y of x
	Replaced                                // x, with a member replaced: y is the pair of its key and value
	Within                                  // whether x is in y
	HasParts                                // whether the map x stands for the variable y, which was never set
	Items                                   // the items of a list, or the keys of a map, for a loop
	Length
	Keys
	Values
	Range
	IndexOf
	Slice
	Reverse
	Unique
	Common
	Sum
	Least
	Greatest
	Sort
	ToNumber
	ToText
	Upper
	Lower
	Capitalize
	Trim
	Replace
	Split
	Join
	StartsWith
	EndsWith
)

// Arithmetic reports whether op is one of the operators on numbers.
func (op Operator) Arithmetic() bool { return op <= Truncate }

// Draws reports whether op uses or changes the stream of random numbers.
func (op Operator) Draws() bool { return op == Random || op == Seed }

// Gives returns the kind of what an operator on lists, maps and text gives, or Any if that depends on its operands.
func (op Operator) Gives() value.Kind {
	switch op {
	case Within, HasParts, StartsWith, EndsWith:
		return value.Bool
	case Length, IndexOf, Sum, ToNumber:
		return value.Number
	case ToText, Upper, Lower, Capitalize, Trim, Replace, Join:
		return value.String
	case Pair, Extended, Items, Keys, Values, Range, Reverse, Unique, Common, Sort, Split:
		return value.List
	}
	return value.Any
}
