// Package bridge turns ordinary Go values and functions into those of scripts.
package bridge

import (
	"cmp"
	"encoding"
	"encoding/base64"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

const maxDepth = 100

var valueType = reflect.TypeFor[value.Value]()

// isValue reports whether t is value.Value or weft.Value, which is defined as that.
func isValue(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.Size() == valueType.Size() && t.ConvertibleTo(valueType)
}

// valueIn returns what x holds, if isValue accepts its type.
func valueIn(x reflect.Value) value.Value {
	if x.CanAddr() { // converting it would allocate a copy
		return *pointer[value.Value](x)
	}
	v, _ := reflect.TypeAssert[value.Value](x.Convert(valueType))
	return v
}

// ToValue converts booleans, numbers, strings, slices, maps, structs and pointers to those.
// A map or struct becomes an object, with a map's keys sorted.
func ToValue(x any) (value.Value, error) {
	switch x := x.(type) {
	case value.Value:
		return x, nil
	case float64:
		return value.OfNumber(x), nil
	case string:
		return value.OfString(x), nil
	}
	return toValue(reflect.ValueOf(x), 0)
}

// ToData is ToValue for data that no script reads. A slice of bytes becomes base64 text, which [Assign] reads back.
func ToData(x any) (value.Value, error) {
	return converter{packsBytes: true}.value(reflect.ValueOf(x), 0)
}

// converter turns Go values into those of scripts.
type converter struct{ packsBytes bool }

func toValue(x reflect.Value, depth int) (value.Value, error) { return converter{}.value(x, depth) }

func isBytes(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8
}

// isText reports whether a type is a struct that goes as text, such as time.Time.
func isText(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t.Implements(reflect.TypeFor[encoding.TextMarshaler]()) &&
		reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

// assignDigits stores text that is exactly an integer of the variable's type, and reports whether it was.
func assignDigits(to reflect.Value, text string) bool {
	if i, err := strconv.ParseInt(text, 10, 64); err == nil && to.CanInt() && !to.OverflowInt(i) {
		to.SetInt(i)
		return true
	}
	u, err := strconv.ParseUint(text, 10, 64)
	if err != nil || !to.CanUint() || to.OverflowUint(u) {
		return false
	}
	to.SetUint(u)
	return true
}

// ofInt returns a number, or an integer where a number would lose digits.
func ofInt(i int64) value.Value {
	if i > 1<<53 || i < -1<<53 {
		return value.OfInt(i)
	}
	return value.OfNumber(float64(i))
}

func (c converter) value(x reflect.Value, depth int) (value.Value, error) {
	switch {
	case !x.IsValid():
		return value.Value{}, nil
	case depth > maxDepth:
		return value.Value{}, errors.New("the value nests too deep, or holds itself")
	case isValue(x.Type()):
		return valueIn(x), nil
	case x.CanInt() && (depth == 0 || ofInt(x.Int()).Kind() == value.Number):
		return ofInt(x.Int()), nil
	case x.CanUint() && (x.Uint() <= 1<<53 || depth == 0 && x.Uint() <= math.MaxInt64):
		return ofInt(int64(x.Uint())), nil
	case x.CanInt(): // inside JSON data, only text keeps all of its digits through a save
		return value.OfString(strconv.FormatInt(x.Int(), 10)), nil
	case x.CanUint():
		return value.OfString(strconv.FormatUint(x.Uint(), 10)), nil
	case isText(x.Type()):
		marshaler, _ := reflect.TypeAssert[encoding.TextMarshaler](x)
		text, err := marshaler.MarshalText()
		return value.OfString(string(text)), err
	case x.CanFloat():
		return value.OfNumber(x.Float()), nil
	case c.packsBytes && isBytes(x.Type()):
		return value.OfString(base64.StdEncoding.EncodeToString(x.Bytes())), nil
	}
	switch x.Kind() {
	case reflect.Bool:
		return value.OfBool(x.Bool()), nil
	case reflect.String:
		return value.OfString(x.String()), nil
	case reflect.Pointer, reflect.Interface:
		return c.value(x.Elem(), depth+1)
	case reflect.Slice, reflect.Array, reflect.Map, reflect.Struct:
		return c.collect(x, depth)
	}
	return value.Value{}, fmt.Errorf("a script cannot hold a %s", x.Type())
}

type member struct {
	name string
	x    reflect.Value
}

// members returns the fields of a struct under the names that scripts use, or the entries of a map in order.
func members(x reflect.Value) []member {
	var all []member
	if x.Kind() == reflect.Map {
		for k, v := range x.Seq2() {
			key, _ := toValue(k, maxDepth)
			all = append(all, member{key.String(), v})
		}
		slices.SortFunc(all, func(a, b member) int { return cmp.Compare(a.name, b.name) })
		return all
	}
	for i := range x.NumField() {
		if f := x.Type().Field(i); f.IsExported() && f.Tag.Get("weft") != "-" {
			all = append(all, member{cmp.Or(f.Tag.Get("weft"), fieldName(f.Name)), x.Field(i)})
		}
	}
	return all
}

// fieldName lowers a Go name's leading capitals: MaxSpeed is maxSpeed, HP is hp, and HPLimit is hpLimit.
func fieldName(name string) string {
	n := len(name) - len(strings.TrimLeft(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
	if n > 1 && n < len(name) && name[n] >= 'a' {
		n--
	}
	return strings.ToLower(name[:n]) + name[n:]
}

func (c converter) collect(x reflect.Value, depth int) (value.Value, error) {
	if x.Kind() == reflect.Slice || x.Kind() == reflect.Array {
		list := value.New(value.List, x.Len())
		for i := range x.Len() {
			item, err := c.value(x.Index(i), depth+1)
			if err != nil {
				return item, err
			}
			list = value.Append(list, value.Copy(item))
		}
		return value.Freeze(list), nil
	}
	object := value.New(value.Object, 0)
	for _, m := range members(x) {
		item, err := c.value(m.x, depth+1)
		if err != nil {
			return item, err
		}
		object = value.SetField(object, m.name, value.Copy(item))
	}
	return value.Freeze(object), nil
}

// Assign stores v in a Go variable, converting it as a port would.
func Assign(to reflect.Value, v value.Value) error {
	switch kind := to.Kind(); {
	case isValue(to.Type()):
		*pointer[value.Value](to) = value.Copy(v)
	case kind == reflect.Interface && to.NumMethod() == 0:
		to.SetZero()
		if !v.IsNull() {
			to.Set(reflect.ValueOf(natural(v)))
		}
	case v.Kind() == value.String && isText(to.Type()):
		return to.Addr().Interface().(encoding.TextUnmarshaler).UnmarshalText([]byte(v.String()))
	case v.Kind() == value.String && isBytes(to.Type()):
		return assignBytes(to, v)
	case kind == reflect.Pointer:
		return assignThrough(to, v)
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.Map || kind == reflect.Struct:
		return assignItems(to, v)
	case kind == reflect.Bool:
		to.SetBool(v.Bool())
	case kind == reflect.String:
		to.SetString(v.String())
	case v.Kind() == value.String && assignDigits(to, v.String()):
	case !value.Fits(v, value.Number):
		return fmt.Errorf("%s is not a %s", ir.Describe(v), to.Type())
	case to.CanInt() && !to.OverflowInt(v.Int()):
		to.SetInt(v.Int())
	case to.CanUint() && v.Int() >= 0 && !to.OverflowUint(uint64(v.Int())):
		to.SetUint(uint64(v.Int()))
	case to.CanFloat():
		to.SetFloat(v.Float())
	default:
		return fmt.Errorf("%s does not fit a %s", ir.Describe(v), to.Type())
	}
	return nil
}

func assignBytes(to reflect.Value, v value.Value) error {
	data, err := base64.StdEncoding.DecodeString(v.String())
	if err != nil {
		return fmt.Errorf("%s is not a %s", ir.Describe(v), to.Type())
	}
	to.SetBytes(data)
	return nil
}

func assignThrough(pointer reflect.Value, v value.Value) error {
	if v.IsNull() {
		pointer.SetZero()
		return nil
	}
	if pointer.IsNil() {
		pointer.Set(reflect.New(pointer.Type().Elem()))
	}
	return Assign(pointer.Elem(), v)
}

func assignItems(to reflect.Value, v value.Value) error {
	list := to.Kind() == reflect.Slice || to.Kind() == reflect.Array
	if !v.IsNull() && (v.Kind() < value.List || (v.Kind() == value.List) != list || to.Kind() == reflect.Array && v.Len() != to.Len()) {
		return fmt.Errorf("%s is not a %s", ir.Describe(v), to.Type())
	}
	var err error
	switch to.Kind() {
	case reflect.Slice:
		to.Set(reflect.MakeSlice(to.Type(), v.Len(), v.Len()))
		fallthrough
	case reflect.Array:
		for i := range to.Len() {
			err = cmp.Or(err, Assign(to.Index(i), v.At(i)))
		}
	case reflect.Map:
		to.Set(reflect.MakeMapWithSize(to.Type(), v.Len()))
		for k, item := range v.All() {
			key, elem := reflect.New(to.Type().Key()).Elem(), reflect.New(to.Type().Elem()).Elem()
			err = cmp.Or(err, Assign(key, k), Assign(elem, item))
			to.SetMapIndex(key, elem)
		}
	default:
		for _, m := range members(to) {
			if item, ok := v.Lookup(m.name); ok {
				err = cmp.Or(err, Assign(m.x, item))
			}
		}
	}
	return err
}

// natural returns v as the Go types that decoding JSON gives, with int64 for StoryFlow's integers.
func natural(v value.Value) any {
	switch v.Kind() {
	case value.Null:
		return nil
	case value.Bool:
		return v.Bool()
	case value.Number:
		return v.Float()
	case value.Int:
		return v.Int()
	case value.String:
		return v.String()
	case value.List:
		list := make([]any, v.Len())
		for i := range list {
			list[i] = natural(v.At(i))
		}
		return list
	}
	entries := make(map[string]any, v.Len())
	for k, item := range v.All() {
		entries[k.String()] = natural(item)
	}
	return entries
}
