// Package value is the data that scripts compute with.
//
// A [Value] is two words. Numbers and booleans live in the first and never
// allocate. Lists and objects behave as values: whoever keeps a second
// reference calls [Freeze], and a change to a frozen one makes a copy first.
// Maps are references, as StoryFlow defines them.
//
// The methods of Value only read, because the type is public. Whatever changes
// a collection is a function of this package.
package value

import "math"

// Kind is the type of a value. As the type of a slot, Null means any.
type Kind uint8

// The kinds of value.
const (
	Null Kind = iota
	Bool
	Number // float64
	Int    // int64, StoryFlow's integer
	String
	List
	Map    // ordered, with string or integer keys
	Object // ordered JSON object
)

// Any is the type of a slot that holds values of every kind.
const Any = Null

// Limits on what a script can build.
const (
	MaxString = 1 << 20 // bytes
	MaxItems  = 1 << 20 // elements of a list, entries of a map
)

// True is the bit pattern of true: that of 1.0, so a boolean reads as a number for free.
const True = 0x3FF0000000000000

// Unboxed reports whether slots of this kind hold bare bits.
func (k Kind) Unboxed() bool { return k-Bool <= Int-Bool }

func (k Kind) String() string {
	return [...]string{"any", "bool", "number", "integer", "string", "list", "map", "object"}[k]
}

// Value is a script value. The zero Value is null.
type Value struct {
	bits uint64 // a number or boolean; a string's phrase; where a packed object's row starts
	box  *box
}

type box struct {
	kind   Kind
	frozen bool
	str    string
	*items
}

// scalars are the boxes that every unboxed value of a kind shares. They are never written.
var scalars = [4]box{Bool: {kind: Bool}, Number: {kind: Number}, Int: {kind: Int}}

var emptyString = box{kind: String}

// FromBits boxes the contents of an unboxed slot of kind k.
func FromBits(k Kind, bits uint64) Value { return Value{bits, &scalars[k&3]} }

// Bits returns what an unboxed slot holds for v.
func Bits(v Value) uint64 { return v.bits }

// Truth returns the bits of a boolean.
func Truth(b bool) uint64 {
	if b {
		return True
	}
	return 0
}

// OfBool returns b as a value.
func OfBool(b bool) Value { return Value{Truth(b), &scalars[Bool]} }

// OfNumber returns f as a value.
func OfNumber(f float64) Value { return Value{math.Float64bits(f), &scalars[Number]} }

// OfInt returns i as a value.
func OfInt(i int64) Value { return Value{uint64(i), &scalars[Int]} }

// OfString returns s as a value.
func OfString(s string) Value {
	if s == "" {
		return Value{box: &emptyString}
	}
	return Value{box: &box{kind: String, str: s}}
}

// Authored returns a string that remembers which translatable phrase it came
// from, so that it can follow a change of language.
func Authored(s string, phrase int) Value { return Value{uint64(phrase + 1), OfString(s).box} }

// Phrase returns the phrase behind a string made by [Authored].
func Phrase(v Value) (int, bool) { return int(v.bits) - 1, v.bits != 0 && v.Kind() == String }

// Written returns v as a script stores it: frozen, and no longer following the language.
func Written(v Value) Value {
	switch kind := v.Kind(); {
	case kind < String:
		return v
	case kind == String:
		return Value{box: v.box}
	}
	return Freeze(v)
}

// Zero returns the zero of a kind.
func Zero(k Kind) Value {
	switch k {
	case Null:
		return Value{}
	case String:
		return OfString("")
	case List:
		return Value{box: &emptyList}
	case Object:
		return Value{box: &emptyObject}
	case Map:
		return New(k, 0)
	default:
		return FromBits(k, 0)
	}
}

// Kind returns the kind of v.
func (v Value) Kind() Kind {
	if v.box == nil {
		return Null
	}
	return v.box.kind
}

// IsNull reports whether v is null, as a variable that was never set is.
func (v Value) IsNull() bool { return v.box == nil }

// IsNumber reports whether v is a number or an integer.
func (v Value) IsNumber() bool { return v.box == &scalars[Number] || v.box == &scalars[Int] }

// Bool reports whether v is truthy: anything but null, false, 0, NaN and "".
func (v Value) Bool() bool {
	switch v.Kind() {
	case Null:
		return false
	case Number:
		f := math.Float64frombits(v.bits)
		return f < 0 || f > 0
	case Bool, Int:
		return v.bits != 0
	case String:
		return v.box.str != ""
	default:
		return true
	}
}

// Float returns v as a number: 1 or 0 for a boolean, and 0 for text that is not one.
func (v Value) Float() float64 {
	if v.box != &scalars[Number] { // the rest is apart, so that this much is inlined
		v.bits = v.floatBits()
	}
	return math.Float64frombits(v.bits)
}

func (v Value) floatBits() uint64 {
	switch v.Kind() {
	case Bool:
		return v.bits
	case Int:
		return math.Float64bits(float64(int64(v.bits)))
	case String:
		f, _ := ParseNumber(v.box.str)
		return math.Float64bits(f)
	default:
		return 0
	}
}

// Int returns v as an integer, rounding halves up.
func (v Value) Int() int64 {
	if v.box == &scalars[Int] {
		return int64(v.bits)
	}
	return Round(v.Float())
}

// Round returns floor(f + 0.5), saturating so that every platform agrees.
func Round(f float64) int64 {
	if math.Abs(f) < 1<<52 { // above that it is whole, and adding a half would round it
		f = math.Floor(f + 0.5)
	}
	switch {
	case math.IsNaN(f):
		return 0
	case f >= math.MaxInt64:
		return math.MaxInt64
	case f <= math.MinInt64:
		return math.MinInt64
	}
	return int64(f)
}

// String returns v as a story shows it. Null is "".
func (v Value) String() string {
	if v.Kind() == String {
		return v.box.str
	}
	return v.text()
}

// text is String for what is not one.
func (v Value) text() string {
	if v.IsNull() {
		return ""
	}
	return string(AppendText(make([]byte, 0, 32), v))
}

// Equal reports whether v and w hold the same data. A number equals the integer of its value.
func (v Value) Equal(w Value) bool {
	k := v.Kind()
	if k != w.Kind() || k == Number {
		return v.IsNumber() && w.IsNumber() && v.Float() == w.Float()
	}
	switch k {
	case String:
		return v.box.str == w.box.str
	case List, Map, Object:
		return Same(v, w) || equalItems(v, w)
	default:
		return v.bits == w.bits
	}
}

// Same reports whether v and w are one scalar, or one collection and not two equal ones.
func Same(v, w Value) bool { return v.box == w.box && v.bits == w.bits }
