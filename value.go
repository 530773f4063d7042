package weft

import (
	"iter"
	"reflect"

	"github.com/weft/weft/internal/bridge"
	"github.com/weft/weft/internal/value"
)

// Value is a script's value: null, a boolean, a number, a string, a list, a map or an object.
// Its zero value is null. Its methods only read, and convert as a script would. [As] gives it any Go type.
type Value value.Value

// Kind is the type of a [Value].
type Kind uint8

// The kinds of value.
const (
	KindNull   Kind = Kind(value.Null)
	KindBool   Kind = Kind(value.Bool)
	KindNumber Kind = Kind(value.Number)
	KindInt    Kind = Kind(value.Int) // StoryFlow's integer, of 64 bits
	KindString Kind = Kind(value.String)
	KindList   Kind = Kind(value.List)
	KindMap    Kind = Kind(value.Map) // StoryFlow's, with text or integers as keys
	KindObject Kind = Kind(value.Object)
)

// String returns a word for the kind, for logs.
func (k Kind) String() string { return value.Kind(k).String() }

// As returns a value as a Go type, such as int, []string, map[string]int or a struct.
func As[T any](v Value) (T, error) {
	var out T
	err := bridge.Assign(reflect.ValueOf(&out).Elem(), v.core())
	return out, err
}

func (v Value) core() value.Value { return value.Value(v) }

// Kind returns the type of v.
func (v Value) Kind() Kind { return Kind(v.core().Kind()) }

// IsNull reports whether v is null, as a variable that was never set is.
func (v Value) IsNull() bool { return v.core().IsNull() }

// IsNumber reports whether v is a number or an integer.
func (v Value) IsNumber() bool { return v.core().IsNumber() }

// Bool reports whether v is truthy: anything but null, false, 0, NaN and "".
func (v Value) Bool() bool { return v.core().Bool() }

// Float returns v as a number: 1 or 0 for a boolean, and 0 for text that is not a number.
func (v Value) Float() float64 { return v.core().Float() }

// Int returns v as an integer, rounding halves up.
func (v Value) Int() int64 { return v.core().Int() }

// String returns v as a story shows it. Null is "".
func (v Value) String() string { return v.core().String() }

// Equal reports whether v and w hold the same data. A number equals the integer of its value.
func (v Value) Equal(w Value) bool { return v.core().Equal(w.core()) }

// Len returns the number of items in a list, map or object, and 0 for anything else.
func (v Value) Len() int { return v.core().Len() }

// At returns item i of a list, counting from 0, or null if there is none.
func (v Value) At(i int) Value { return Value(v.core().At(i)) }

// Field returns the entry of a map or object under a name, or null.
func (v Value) Field(name string) Value { return Value(v.core().Field(name)) }

// Lookup is [Value.Field] that also reports whether there is such an entry.
func (v Value) Lookup(name string) (Value, bool) {
	item, found := v.core().Lookup(name)
	return Value(item), found
}

// Get is [Value.Lookup] for a key that may be an integer.
func (v Value) Get(key Value) (Value, bool) {
	item, found := v.core().Get(key.core())
	return Value(item), found
}

// All yields the keys and entries of a map or object, or the indexes and items of a list, in order.
func (v Value) All() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		v.core().All()(func(key, item value.Value) bool { return yield(Value(key), Value(item)) })
	}
}

// MarshalJSON writes v as `weft trace` prints it.
func (v Value) MarshalJSON() ([]byte, error) { return v.core().MarshalJSON() }

// named gives the engine's variables the public type.
func named(variables iter.Seq2[string, value.Value]) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		variables(func(name string, v value.Value) bool { return yield(name, Value(v)) })
	}
}

// with converts a Go value and hands it on.
func with(x any, use func(value.Value) error) error {
	if v, ok := x.(Value); ok {
		return use(v.core())
	}
	v, err := bridge.ToValue(x)
	if err != nil {
		return err
	}
	return use(v)
}
