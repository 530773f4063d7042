package vm

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// The operators here return a value and no fault, or a fault that says why there is none.
// What was never set counts as an empty list or map.

var tooLarge = fmt.Sprintf("the list or map would hold more than %d items, or nest more than %d deep", value.MaxItems, value.MaxNesting)

func isMap(v value.Value) bool  { return v.Kind() >= value.Map }
func isList(v value.Value) bool { return v.Kind() == value.List || v.IsNull() }

func needs(what string, v value.Value) (value.Value, string) {
	return value.Value{}, fmt.Sprintf("this needs %s, not %s", what, ir.Describe(v))
}

// sealed finishes a list or map that an operator has made.
func sealed(v value.Value) (value.Value, string) {
	v = value.Seal(v)
	if v.Len() > value.MaxItems || value.BulkOf(v).Exceeds() {
		return value.Value{}, tooLarge
	}
	return v, ""
}

func listOf(items ...value.Value) (value.Value, string) { return sealed(value.OfList(items...)) }

// kept returns v as a list or map may hold it. A StoryFlow map is a reference, so it becomes one of dialogue's.
func kept(v value.Value) value.Value { return value.Written(value.AsObject(v)) }

// identity is equal for two values exactly when they are.
type identity struct {
	kind   value.Kind
	number float64
	text   string
}

func identityOf(v value.Value) identity {
	switch {
	case v.IsNumber():
		return identity{kind: value.Number, number: v.Float()}
	case isMap(v): // the order of its keys does not count
		var entries []string
		for key, item := range v.All() {
			entries = append(entries, fmt.Sprintf("%q%#v", key.String(), identityOf(item)))
		}
		slices.Sort(entries)
		return identity{kind: v.Kind(), text: fmt.Sprint(entries)}
	}
	return identity{kind: v.Kind(), text: v.String()}
}

// memberOf returns a test of whether a value is in a list, which takes no longer for a long one.
func memberOf(list value.Value) func(value.Value) bool {
	items := value.Elements(list)
	if len(items) <= 16 {
		return func(v value.Value) bool { return slices.ContainsFunc(items, v.Equal) }
	}
	set := make(map[identity]bool, len(items))
	for _, item := range items {
		set[identityOf(item)] = true
	}
	return func(v value.Value) bool { return set[identityOf(v)] }
}

func without(list value.Value, drop func(value.Value) bool) (value.Value, string) {
	return listOf(slices.DeleteFunc(slices.Clone(value.Elements(list)), drop)...)
}

// keyFor returns a key as a map has it. Only a StoryFlow map has keys that are not text.
func keyFor(m, key value.Value) value.Value {
	if m.Kind() == value.Map && key.IsNumber() {
		return value.OfInt(key.Int())
	}
	return value.OfString(key.String())
}

// plus adds an item, or a list of them, to a list; or the entries of a map to a map.
func plus(a, b value.Value) (value.Value, string) {
	switch {
	case a.Kind() == value.Object && isMap(b) && b.Len() <= few && a.Len() > few:
		for key, item := range b.All() {
			a = value.With(a, keyFor(a, key), kept(item))
		}
		return sealed(a)
	case isMap(a) && isMap(b):
		a = value.Copy(a)
		for key, item := range b.All() {
			a = value.Put(a, keyFor(a, key), kept(item))
		}
		return sealed(a)
	case isMap(a):
		return needs("another map to add to a map", b)
	case b.Kind() == value.List && b.Len() <= few && a.Len() > few:
		for _, item := range value.Elements(b) {
			a = value.Extend(a, item)
		}
		return sealed(a)
	case b.Kind() == value.List:
		return listOf(slices.Concat(value.Elements(a), value.Elements(b))...)
	}
	return sealed(value.Extend(a, kept(b)))
}

// minus takes the first such item, or every item of a list, out of a list; or keys out of a map.
func minus(a, b value.Value) (value.Value, string) {
	switch {
	case isMap(a):
		keys := []value.Value{b}
		if b.Kind() == value.List {
			keys = value.Elements(b)
		}
		a = value.Copy(a)
		for _, key := range keys {
			a = value.Remove(a, keyFor(a, key))
		}
		return sealed(a)
	case b.Kind() == value.List:
		return without(a, memberOf(b))
	}
	return sealed(value.RemoveAt(value.Freeze(a), int64(value.Index(a, b))))
}

// few is the most items that are added to a collection or cut from it one by one, which spares copying a large one.
const few = 8

// sliced returns the items of a list from one index up to another.
func sliced(list value.Value, from, to int) (value.Value, string) {
	if to-from <= few || list.Len()-(to-from) > few {
		items := make([]value.Value, to-from)
		for i := range items {
			items[i] = list.At(from + i)
		}
		return listOf(items...)
	}
	list = value.Freeze(list)
	for list.Len() > to {
		list = value.RemoveAt(list, int64(list.Len()-1))
	}
	for range from {
		list = value.RemoveAt(list, 0)
	}
	return sealed(list)
}

// position returns the place in a list that an index names, counting a negative one from the end.
func position(list, index value.Value) (int, string) {
	i := index.Float()
	if !index.IsNumber() && !index.IsNull() || i != math.Trunc(i) {
		_, fault := needs("a whole number to find an item of a list", index)
		return 0, fault
	}
	if i < 0 {
		i += float64(list.Len())
	}
	return int(min(max(i, -1), value.MaxItems)), ""
}

func member(v, key value.Value) (value.Value, string) {
	switch {
	case isMap(v):
		item, _ := v.Get(keyFor(v, key))
		return kept(item), ""
	case v.Kind() == value.List:
		i, fault := position(v, key)
		return kept(v.At(i)), fault
	case v.IsNull():
		return v, ""
	}
	return needs("a list or a map", v)
}

func replaced(v, key, item value.Value) (value.Value, string) {
	switch {
	case v.IsNull():
		return sealed(value.SetField(v, key.String(), item))
	case v.Kind() == value.Object:
		return sealed(value.With(v, keyFor(v, key), item))
	case isMap(v):
		return sealed(value.Put(value.Copy(v), keyFor(v, key), item))
	case v.Kind() != value.List:
		return needs("a list or a map", v)
	}
	i, fault := position(v, key)
	if fault == "" && (i < 0 || i >= v.Len()) {
		fault = fmt.Sprintf("the list has no item %s: it has %d, counted from 0", key.String(), v.Len())
	}
	if fault != "" {
		return v, fault
	}
	return sealed(value.SetAt(value.Freeze(v), int64(i), item))
}

// has reports whether a list has an item, or a map a key; for a list of them, all.
func has(whole, part value.Value) bool {
	isKey := func(key value.Value) bool {
		_, ok := whole.Get(keyFor(whole, key))
		return ok
	}
	test := isKey
	switch {
	case part.Kind() != value.List && isMap(whole):
		return isKey(part)
	case part.Kind() != value.List:
		return value.Index(whole, part) >= 0
	case !isMap(whole):
		test = memberOf(whole)
	}
	return !slices.ContainsFunc(value.Elements(part), func(item value.Value) bool { return !test(item) })
}

// column lists the keys of a map, or its values.
func column(m value.Value, keys bool) (value.Value, string) {
	if !isMap(m) && !m.IsNull() {
		return needs("a map", m)
	}
	items := make([]value.Value, 0, m.Len())
	for key, item := range m.All() {
		if keys {
			item = key
		}
		items = append(items, kept(item))
	}
	return listOf(items...)
}

func wholeNumbers(from, to value.Value) (value.Value, string) {
	for _, end := range [...]value.Value{from, to} {
		if end.Kind() >= value.String {
			return needs("a number", end)
		}
	}
	first := math.Ceil(from.Float())
	count := math.Floor(to.Float()) - first + 1
	if !(count <= value.MaxItems) {
		return value.Value{}, tooLarge
	}
	items := make([]value.Value, int(max(count, 0)))
	for i := range items {
		items[i] = value.OfNumber(first + float64(i))
	}
	return listOf(items...)
}

// onList applies an operator whose first operand must be a list.
func onList(op ir.Operator, list, other value.Value) (value.Value, string) {
	if !isList(list) {
		return needs("a list", list)
	}
	if op == ir.Extended {
		return sealed(value.Extend(list, kept(other)))
	}
	items := value.Elements(list)
	switch op {
	case ir.Reverse:
		items = slices.Clone(items)
		slices.Reverse(items)
		return listOf(items...)
	case ir.Unique:
		seen := map[identity]bool{}
		return without(list, func(item value.Value) bool {
			id := identityOf(item)
			again := seen[id]
			seen[id] = true
			return again
		})
	case ir.Common:
		if !isList(other) {
			return needs("a list", other)
		}
		shared := memberOf(other)
		return without(list, func(item value.Value) bool { return !shared(item) })
	case ir.Sum:
		return sum(items)
	case ir.Sort:
		return sorted(items, other)
	}
	ordered, fault := sorted(items, value.Value{})
	if op == ir.Least {
		return ordered.At(0), fault
	}
	return ordered.At(len(items) - 1), fault
}

func sum(items []value.Value) (value.Value, string) {
	total := 0.0
	for _, item := range items {
		if item.Kind() >= value.String {
			return needs("a list of numbers", item)
		}
		total += item.Float()
	}
	return finite(total)
}

// sorted orders items by value, or by their positions in a list, or by the numbers that a map gives them. Those that it lacks go last.
func sorted(items []value.Value, order value.Value) (value.Value, string) {
	if !isList(order) && !isMap(order) {
		return needs("a list or a map to sort by", order)
	}
	positions := make(map[identity]float64, len(value.Elements(order)))
	for i, item := range slices.Backward(value.Elements(order)) {
		positions[identityOf(item)] = float64(i)
	}
	ranks, places := make([]identity, len(items)), make([]int32, len(items))
	for i, item := range items {
		rank, ranked := positions[identityOf(item)]
		if given, ok := order.Get(keyFor(order, item)); ok {
			rank, ranked = given.Float(), true
		}
		switch {
		case ranked:
			ranks[i].number = rank
		case !order.IsNull():
			ranks[i].number = math.Inf(1)
		case item.Kind() >= value.List || (item.Kind() == value.String) != (items[0].Kind() == value.String):
			return value.Value{}, fmt.Sprintf("cannot order %s against %s", ir.Describe(items[0]), ir.Describe(item))
		case item.Kind() == value.String:
			ranks[i].text = item.String()
		default:
			ranks[i].number = item.Float()
		}
		places[i] = int32(i)
	}
	slices.SortFunc(places, func(a, b int32) int {
		return cmp.Or(cmp.Compare(ranks[a].number, ranks[b].number), cmp.Compare(ranks[a].text, ranks[b].text), cmp.Compare(a, b))
	})
	out := make([]value.Value, len(items))
	for i, place := range places {
		out[i] = items[place]
	}
	return listOf(out...)
}
