package bridge

import (
	"reflect"
	"strconv"

	"github.com/weft/weft/internal/value"
)

// Place is a field of one of the game's own structs, which scripts read and write where it is.
type Place struct{ x reflect.Value }

// Leaves calls yield with each field of a struct that is not itself a struct, under its dotted path.
func Leaves(x reflect.Value, path string, yield func(path string, p Place)) {
	for _, m := range members(x) {
		if m.x.Kind() == reflect.Struct && !isValue(m.x.Type()) && !isText(m.x.Type()) {
			Leaves(m.x, path+"."+m.name, yield)
		} else if _, err := toValue(m.x, 0); err == nil {
			yield(path+"."+m.name, Place{m.x})
		}
	}
}

// IsZero reports whether the field has its type's zero value.
func (p Place) IsZero() bool { return p.x.IsZero() }

// Get returns the part of the field that keys lead to, or null.
func (p Place) Get(keys []string) value.Value {
	x := p.x
	for _, key := range keys {
		x = item(indirect(x), key)
	}
	v, _ := toValue(x, 0) // what no script can hold reads as null
	return value.Copy(v)
}

// Set writes the part of the field that keys lead to. If there is none, or it cannot hold v, it changes nothing and reports false.
func (p Place) Set(keys []string, v value.Value) bool {
	if len(keys) == 0 {
		// A collection is tried on a spare first, because it can fail half way.
		return p.x.CanSet() && (v.Kind() < value.List || Assign(reflect.New(p.x.Type()).Elem(), v) == nil) && Assign(p.x, v) == nil
	}
	holder := indirect(p.x)
	old := item(holder, keys[0])
	if holder.Kind() != reflect.Map {
		return Place{old}.Set(keys[1:], v)
	}
	key, entry := mapKey(holder, keys[0]), reflect.New(holder.Type().Elem()).Elem()
	if old.IsValid() {
		entry.Set(old)
	}
	if !key.IsValid() || holder.IsNil() && !holder.CanSet() || !(Place{entry}).Set(keys[1:], v) {
		return false
	}
	if holder.IsNil() {
		holder.Set(reflect.MakeMap(holder.Type()))
	}
	holder.SetMapIndex(key, entry)
	return true
}

func indirect(x reflect.Value) reflect.Value {
	for depth := 0; depth < maxDepth && (x.Kind() == reflect.Pointer || x.Kind() == reflect.Interface); depth++ {
		x = x.Elem()
	}
	return x
}

func mapKey(m reflect.Value, name string) reflect.Value {
	if key := reflect.New(m.Type().Key()).Elem(); Assign(key, value.OfString(name)) == nil {
		return key
	}
	return reflect.Value{}
}

// item returns an element, entry or field, which is not valid if there is none.
func item(x reflect.Value, name string) reflect.Value {
	switch kind := x.Kind(); {
	case kind == reflect.Slice || kind == reflect.Array:
		if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < x.Len() {
			return x.Index(i)
		}
	case kind == reflect.Map:
		if key := mapKey(x, name); key.IsValid() {
			return x.MapIndex(key)
		}
	case kind == reflect.Struct && isValue(x.Type()):
		for key, part := range valueIn(x).All() {
			if key.String() == name {
				return reflect.ValueOf(part)
			}
		}
	case kind == reflect.Struct:
		for _, m := range members(x) {
			if m.name == name {
				return m.x
			}
		}
	}
	return reflect.Value{}
}
