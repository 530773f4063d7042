package diagram

import "slices"

// The operations, as memos know them.
const (
	union Set = -1 - iota
	intersection
	difference
	image
	without
	meets
)

// Union returns the states that are in either set. It also joins two relations.
func (t *Store) Union(a, b Set) Set {
	switch {
	case a == Empty || a == b:
		return b
	case b == Empty:
		return a
	}
	return t.combine(union, min(a, b), max(a, b))
}

// UnionAll is Union of many, which it joins in pairs. It overwrites the list.
func (t *Store) UnionAll(sets []Set) Set {
	for len(sets) > 1 {
		half := (len(sets) + 1) / 2
		for i := range half {
			joined := sets[2*i]
			if 2*i+1 < len(sets) {
				joined = t.Union(joined, sets[2*i+1])
			}
			sets[i] = joined
		}
		sets = sets[:half]
	}
	if len(sets) == 0 {
		return Empty
	}
	return sets[0]
}

// Intersect returns the states that are in both sets.
func (t *Store) Intersect(a, b Set) Set {
	if a == Empty || b == Empty || a == b {
		return min(a, b)
	}
	return t.combine(intersection, min(a, b), max(a, b))
}

// Minus returns the states of a that are not in b.
func (t *Store) Minus(a, b Set) Set {
	switch {
	case a == Empty || a == b:
		return Empty
	case b == Empty:
		return a
	}
	return t.combine(difference, a, b)
}

func (t *Store) combine(op, a, b Set) Set {
	if result, ok := t.recall(a, b, op); ok {
		return result
	}
	var roomA, roomB [1]edge
	level, base := min(t.level(a), t.level(b)), len(t.stack)
	x, y := t.at(a, level, &roomA), t.at(b, level, &roomB)
	for len(x) > 0 || len(y) > 0 && op == union {
		var value uint32
		var left, right Set
		switch {
		case len(y) == 0 || len(x) > 0 && x[0].value < y[0].value:
			value, left, x = x[0].value, x[0].to, x[1:]
		case len(x) == 0 || y[0].value < x[0].value:
			value, right, y = y[0].value, y[0].to, y[1:]
		default:
			value, left, right, x, y = x[0].value, x[0].to, y[0].to, x[1:], y[1:]
		}
		switch op {
		case union:
			t.push(value, t.Union(left, right))
		case intersection:
			t.push(value, t.Intersect(left, right))
		default:
			t.push(value, t.Minus(left, right))
		}
	}
	if t.level(b) == level && slices.Equal(t.own(b), t.stack[base:]) {
		return t.remember(a, b, op, t.finishLike(level, base, b))
	}
	return t.remember(a, b, op, t.finishLike(level, base, a))
}

// mark says that a walk through a diagram has met a node.
type mark struct {
	walk uint32
	note int32
}

func (t *Store) newWalk() {
	if len(t.marks) < t.Nodes() {
		t.marks = make([]mark, cap(t.nodes))
	}
	t.walk++
}

// Count returns how many states a set has, which is rounded past 2⁵³, and how many nodes its diagram has.
func (t *Store) Count(s Set) (states float64, nodes int) {
	t.newWalk()
	counts := []float64{Empty: 0, Rest: 1}
	var count func(Set) float64
	count = func(s Set) float64 {
		if s <= Rest {
			return counts[s]
		}
		if m := t.marks[s]; m.walk == t.walk {
			return counts[m.note]
		}
		n := 0.0
		for _, e := range t.own(s) {
			n += count(e.to)
		}
		t.marks[s], counts = mark{t.walk, int32(len(counts))}, append(counts, n)
		return n
	}
	states = count(s)
	return states, len(counts) - 2
}

// Values returns the values that a variable has in some state of a set, in rising order.
func (t *Store) Values(s Set, level int32) []uint32 {
	var values []uint32
	t.newWalk()
	var walk func(Set)
	walk = func(s Set) {
		if s == Empty || t.marks[s].walk == t.walk {
			return
		}
		t.marks[s].walk = t.walk
		t.Work++
		if t.level(s) > level {
			values = append(values, 0)
			return
		}
		for _, e := range t.own(s) {
			if t.level(s) == level {
				values = append(values, e.value)
			} else {
				walk(e.to)
			}
		}
	}
	walk(s)
	slices.Sort(values)
	return slices.Compact(values)
}

// First returns the set of one state of s: the one with the lowest values, from the first level down.
func (t *Store) First(s Set) Set {
	if s <= Rest {
		return s
	}
	e, base := t.own(s)[0], len(t.stack)
	t.push(e.value, t.First(e.to))
	return t.finish(t.level(s), base)
}
