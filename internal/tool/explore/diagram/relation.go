package diagram

import (
	"cmp"
	"slices"
)

// Relation says which states lead to which. It is a set of rules, and is stored as a set whose
// values say what a rule asks of a variable and does to it. Relations are joined with [Store.Union].
type Relation = Set

// Any matches every value, as the From of a change. As its To, it leaves the value as it is.
const Any = -1

// Change is what a rule asks of one variable, and does to it.
type Change struct{ Level, From, To int32 }

// Rule returns the relation of one rule, which leaves the variables that it does not name as they are. It sorts the changes.
func (t *Store) Rule(changes []Change) Relation {
	slices.SortFunc(changes, func(a, b Change) int { return cmp.Compare(b.Level, a.Level) })
	r := Rest
	for _, c := range changes {
		base := len(t.stack)
		t.push(uint32(c.From+1)<<16|uint32(c.To+1), r)
		r = t.finish(c.Level, base)
	}
	t.Work += int64(len(changes))
	return r
}

// matching returns the edges of a relation that match any value, and those that match just this one.
func matching(arcs []edge, value uint32) [2][]edge {
	return [2][]edge{arcs[:search(arcs, 1<<16)], arcs[search(arcs, (value+1)<<16):search(arcs, (value+1)<<16|0xFFFF)]}
}

// after returns what an edge of a relation makes of a value.
func (arc edge) after(value uint32) uint32 {
	if to := arc.value & 0xFFFF; to != 0 {
		return to - 1
	}
	return value
}

// Image returns the states that those of s lead to.
func (t *Store) Image(s Set, r Relation) Set {
	switch {
	case s == Empty || r == Empty:
		return Empty
	case r == Rest:
		return s
	}
	if result, ok := t.recall(s, r, image); ok {
		return result
	}
	level, base := min(t.level(s), t.level(r)), len(t.stack)
	if level < t.level(r) {
		for _, e := range t.own(s) {
			t.push(e.value, t.Image(e.to, r))
		}
		return t.remember(s, r, image, t.finishLike(level, base, s))
	}
	var room [1]edge
	for _, e := range t.at(s, level, &room) {
		for _, arcs := range matching(t.own(r), e.value) {
			for _, arc := range arcs {
				t.insert(base, arc.after(e.value), t.Image(e.to, arc.to))
			}
		}
	}
	return t.remember(s, r, image, t.finishLike(level, base, s))
}

// insert is push for values that come in any order, and more than once.
func (t *Store) insert(base int, value uint32, to Set) {
	if to == Empty {
		return
	}
	i := base + search(t.stack[base:], value)
	if i < len(t.stack) && t.stack[i].value == value {
		joined := t.Union(t.stack[i].to, to) // which may move the stack
		t.stack[i].to = joined
		return
	}
	t.stack = slices.Insert(t.stack, i, edge{value, to})
}

// Sources returns the states of s that lead to one of the targets.
func (t *Store) Sources(s Set, r Relation, targets Set) Set {
	switch {
	case s == Empty || r == Empty || targets == Empty:
		return Empty
	case r == Rest:
		return t.Intersect(s, targets)
	}
	if result, ok := t.recall(s, r, targets); ok {
		return result
	}
	var rooms [3][1]edge
	level, base := min(t.level(s), t.level(r), t.level(targets)), len(t.stack)
	rules, goals := t.at(r, level, &rooms[0]), t.at(targets, level, &rooms[1])
	for _, e := range t.at(s, level, &rooms[2]) {
		found := Empty
		for _, arcs := range matching(rules, e.value) {
			for i := 0; i < len(arcs) && found != e.to; i++ {
				found = t.Union(found, t.Sources(e.to, arcs[i].to, child(goals, arcs[i].after(e.value))))
			}
		}
		t.push(e.value, found)
	}
	return t.remember(s, r, targets, t.finishLike(level, base, s))
}

// Without returns the states of s that match no rule of r.
func (t *Store) Without(s Set, r Relation) Set {
	switch {
	case s == Empty || r == Rest:
		return Empty
	case r == Empty:
		return s
	}
	if result, ok := t.recall(s, r, without); ok {
		return result
	}
	var rooms [2][1]edge
	level, base := min(t.level(s), t.level(r)), len(t.stack)
	rules := t.at(r, level, &rooms[0])
	for _, e := range t.at(s, level, &rooms[1]) {
		left := e.to
		both := matching(rules, e.value)
		for _, arcs := range [2][]edge{both[1], both[0]} { // the rules that ask something here tend to end soonest
			for _, arc := range arcs {
				left = t.Without(left, arc.to)
			}
		}
		t.push(e.value, left)
	}
	return t.remember(s, r, without, t.finishLike(level, base, s))
}

// Matching returns the states of s that match some rule of r.
func (t *Store) Matching(s Set, r Relation) Set { return t.Minus(s, t.Without(s, r)) }

// Meets reports whether some state of s matches a rule of r.
func (t *Store) Meets(s Set, r Relation) bool {
	if s == Empty || r <= Rest {
		return s != Empty && r == Rest
	}
	if result, ok := t.recall(s, r, meets); ok {
		return result == Rest
	}
	var rooms [2][1]edge
	level := min(t.level(s), t.level(r))
	rules := t.at(r, level, &rooms[0])
	for _, e := range t.at(s, level, &rooms[1]) {
		for _, arcs := range matching(rules, e.value) {
			for _, arc := range arcs {
				if t.Meets(e.to, arc.to) {
					t.remember(s, r, meets, Rest)
					return true
				}
			}
		}
	}
	t.remember(s, r, meets, Empty)
	return false
}
