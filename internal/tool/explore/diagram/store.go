// Package diagram holds very large sets of states as decision diagrams.
//
// A state gives each variable a small number. Variables are known by their level, and a diagram asks for them in
// rising order. A level that a path skips has the value 0, so a variable costs nothing while it is at rest, and
// variables and values can be added at any time. That is why this is not a binary diagram from a library: those
// fix their variables and the width of each in advance, and a search learns both as it goes.
package diagram

import "math"

// Set is a set of states. Two sets of one [Store] are equal exactly if these numbers are.
type Set int32

// The sets that every store has.
const (
	Empty Set = iota
	Rest      // the one state in which every variable is 0
)

// MaxValue is the largest value of a variable.
const MaxValue = math.MaxUint16 - 2

const bottom = math.MaxInt32 // the level of Empty and Rest

type node struct {
	level int32
	first uint32 // its edges run up to the first of the next node
}

type edge struct {
	value uint32
	to    Set
}

// Store makes and owns diagrams. It is for one goroutine.
type Store struct {
	// Work counts the steps of all operations so far.
	Work int64
	// Enough, if set, is asked now and then. Once it says yes, the store has stopped, and every result is meaningless.
	Enough func() bool

	nodes   []node // and one more, for the end of the last one's edges
	edges   []edge
	unique  []Set // open addressing, by the hash of level and edges
	memos   []memo
	stack   []edge   // the edges of the nodes that are being made
	marks   []uint32 // by node, the last walk that met it
	mark    uint32
	asked   int64 // the Work at which Enough was last asked
	stopped bool
}

// memo is a remembered result. A newer one with the same hash replaces it.
type memo struct {
	a, b, c, result Set
}

// New returns an empty store.
func New() *Store {
	const small = 1 << 10
	return &Store{nodes: []node{{level: bottom}, {level: bottom}, {}}, unique: make([]Set, small), memos: make([]memo, small)}
}

// Stopped reports whether Enough has said yes.
func (t *Store) Stopped() bool { return t.stopped }

// Nodes returns how many nodes the store holds, those that nothing uses included.
func (t *Store) Nodes() int { return len(t.nodes) - 1 }

func (t *Store) level(s Set) int32 { return t.nodes[s].level }

func (t *Store) own(s Set) []edge { return t.edges[t.nodes[s].first:t.nodes[s+1].first] }

// at returns the edges of s at a level that is not below its own. Room holds the one edge of a level that it skips.
func (t *Store) at(s Set, level int32, room *[1]edge) []edge {
	if t.nodes[s].level == level {
		return t.own(s)
	}
	room[0] = edge{0, s}
	return room[:]
}

// search returns the position of the first edge whose value is at least the one given.
func search(edges []edge, value uint32) int {
	low, high := 0, len(edges)
	for low < high {
		if middle := (low + high) / 2; edges[middle].value < value {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low
}

func child(edges []edge, value uint32) Set {
	if i := search(edges, value); i < len(edges) && edges[i].value == value {
		return edges[i].to
	}
	return Empty
}

func (t *Store) push(value uint32, to Set) {
	if to != Empty {
		t.stack = append(t.stack, edge{value, to})
	}
}

const scatter = 0x9E3779B97F4A7C15

func hash(level int32, edges []edge) uint64 {
	h := uint64(level) * scatter
	for _, e := range edges {
		h = (h ^ h>>29 ^ uint64(e.value)<<32 ^ uint64(e.to)) * scatter
	}
	return h >> 32
}

// finish returns the node with the edges that have been pushed since base, whose values rise.
func (t *Store) finish(level int32, base int) Set {
	edges := t.stack[base:]
	t.stack = t.stack[:base]
	switch {
	case len(edges) == 0:
		return Empty
	case len(edges) == 1 && edges[0].value == 0:
		return edges[0].to
	}
	t.Work += int64(len(edges) / 4)
	mask := uint64(len(t.unique) - 1)
	i := hash(level, edges) & mask
	for ; t.unique[i] != Empty; i = (i + 1) & mask {
		if s := t.unique[i]; t.level(s) == level && equal(t.own(s), edges) {
			return s
		}
	}
	s := Set(t.Nodes())
	t.unique[i], t.nodes[s].level = s, level
	t.edges = append(doubled(t.edges, len(edges)), edges...)
	t.nodes = append(doubled(t.nodes, 1), node{first: uint32(len(t.edges))})
	if 2*len(t.nodes) > len(t.unique) {
		t.index(2 * len(t.unique))
	}
	return s
}

// doubled makes room for more items. Append grows a long slice by only a quarter, which copies far more.
func doubled[T any](list []T, more int) []T {
	if len(list)+more <= cap(list) {
		return list
	}
	return append(make([]T, 0, 2*len(list)+more), list...)
}

func equal(a, b []edge) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if a[i] != b[i] {
			return false
		}
	}
	return true
}

// index builds the table of nodes again with so many places, and keeps the memos in proportion.
func (t *Store) index(size int) {
	if size == len(t.unique) {
		clear(t.unique)
	} else {
		t.unique = make([]Set, size)
	}
	mask := uint64(size - 1)
	for s := Rest + 1; int(s) < t.Nodes(); s++ {
		i := hash(t.level(s), t.own(s)) & mask
		for t.unique[i] != Empty {
			i = (i + 1) & mask
		}
		t.unique[i] = s
	}
	if old := t.memos; len(old) < size/4 {
		t.memos = make([]memo, size/4)
		for _, m := range old {
			*t.memo(m.a, m.b, m.c) = m
		}
	}
}

func (t *Store) memo(a, b, c Set) *memo {
	h := ((uint64(a)<<32|uint64(b))*scatter>>7 ^ uint64(c)) * scatter
	return &t.memos[h>>32&uint64(len(t.memos)-1)]
}

// recall returns a remembered result. C is a third operand, or else says which operation it is.
func (t *Store) recall(a, b, c Set) (Set, bool) {
	if m := t.memo(a, b, c); m.a == a && m.b == b && m.c == c {
		return m.result, true
	}
	const interval = 1 << 16
	t.Work++
	if t.Work-t.asked > interval {
		t.asked = t.Work
		t.stopped = t.stopped || t.Enough != nil && t.Enough()
	}
	return Empty, t.stopped
}

func (t *Store) remember(a, b, c, result Set) Set {
	*t.memo(a, b, c) = memo{a, b, c, result}
	return result
}

// Collect frees the nodes that no root uses, and renumbers the rest. Roots must visit, once each, the place of every set and
// relation that is still wanted. It is called twice.
func (t *Store) Collect(roots func(visit func(*Set))) {
	const used = -1
	moved := make([]Set, t.Nodes())
	roots(func(s *Set) { moved[*s] = used })
	for s := Set(t.Nodes() - 1); s > Rest; s-- { // a node is made after those that it leads to
		if moved[s] == used {
			for _, e := range t.own(s) {
				moved[e.to] = used
			}
		}
	}
	moved[Empty], moved[Rest] = Empty, Rest
	next, kept := Rest+1, t.edges[:0]
	for s := Rest + 1; int(s) < len(moved); s++ {
		if moved[s] != used {
			continue
		}
		n := node{t.level(s), uint32(len(kept))}
		for _, e := range t.own(s) {
			kept = append(kept, edge{e.value, moved[e.to]})
		}
		t.nodes[next], moved[s] = n, next
		next++
	}
	t.nodes, t.edges = append(t.nodes[:next], node{first: uint32(len(kept))}), kept
	clear(t.memos)
	t.index(len(t.unique))
	roots(func(s *Set) { *s = moved[*s] })
}
