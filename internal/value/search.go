package value

import "slices"

// Index returns the index of the first item of a list that equals x, or -1.
func Index(list, x Value) int {
	return search(list, func(run []Value) int { return indexIn(run, x) })
}

// IndexFunc returns the index of the first item of a list that matches, or -1.
func IndexFunc(list Value, matches func(Value) bool) int {
	return search(list, func(run []Value) int { return slices.IndexFunc(run, matches) })
}

// HoldsOnly reports whether every item of a list is of one kind. A version that has never held another need not be gone through.
func HoldsOnly(list Value, k Kind) bool {
	if list.Len() == 0 || list.box.kinds == 1<<k {
		return true
	}
	return search(list, func(run []Value) int {
		for i, item := range run {
			if item.Kind() != k {
				return i
			}
		}
		return -1
	}) < 0
}

// search goes through the items of a list where they are stored, a run at a time, until first finds one in a run.
func search(list Value, first func(run []Value) int) int {
	if list.Kind() != List {
		return -1
	}
	passed := 0
	for from, to := range list.box.runs {
		if i := first(list.stored()[from:to]); i >= 0 {
			return passed + i
		}
		passed += to - from
	}
	return -1
}

// indexIn returns the index of the first item that equals x, or -1. It rules out most with no call to Equal, which takes several times as long.
func indexIn(items []Value, x Value) int {
	switch {
	case x.Kind() == String:
		text := x.box.str
		return slices.IndexFunc(items, func(item Value) bool { return item.Kind() == String && item.box.str == text })
	case x.IsNumber() && x.Float() != 0: // only zero has two patterns of bits
		return slices.IndexFunc(items, func(item Value) bool { return (item.box != x.box || item.bits == x.bits) && item.Equal(x) })
	}
	return slices.IndexFunc(items, x.Equal)
}
