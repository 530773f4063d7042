// Package diagram holds very large sets of states as decision diagrams.
//
// A state gives each variable a small number. Variables are known by their level, and a diagram asks for them in
// rising order. A level that a path skips has the value 0, so a variable costs nothing while it is at rest, and
// variables and values can be added at any time. That is why this is not a binary diagram from a library: those
// fix their variables and the width of each in advance, and a search learns both as it goes.
package diagram

import (
	"math"
	"slices"
)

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
	unique  []entry // open addressing
	memos   []memo
	stack   []edge // the edges of the nodes that are being made
	marks   []mark // by node
	walk    uint32
	asked   int64 // the Work at which Enough was last asked
	stopped bool
}

// entry is a node in the table of nodes. With its hash beside it, a search seldom has to fetch a node that it does not want.
type entry struct {
	hash uint32
	node Set
}

// memo is a remembered result. A newer one with the same hash replaces it.
type memo struct {
	a, b, c, result Set
}

// New returns an empty store.
func New() *Store {
	const small = 1 << 10
	return &Store{nodes: []node{{level: bottom}, {level: bottom}, {}}, unique: make([]entry, small), memos: make([]memo, small)}
}

// Stopped reports whether Enough has said yes.
func (t *Store) Stopped() bool { return t.stopped }

// Nodes returns how many nodes the store holds, those that nothing uses included.
func (t *Store) Nodes() int { return len(t.nodes) - 1 }

// Size returns how many nodes and edges it holds.
func (t *Store) Size() int { return len(t.nodes) + len(t.edges) }

// Resume makes a store that has stopped work again, and never stop. The sets that it made before it stopped are still good.
func (t *Store) Resume() {
	if t.stopped {
		clear(t.memos)
	}
	t.stopped, t.Enough = false, nil
}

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

func hash(level int32, edges []edge) uint32 {
	h := uint64(level) * scatter
	for _, e := range edges {
		h = (h ^ h>>29 ^ uint64(e.value)<<32 ^ uint64(e.to)) * scatter
	}
	return uint32(h >> 32)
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
	h, mask := hash(level, edges), uint32(len(t.unique)-1)
	i := h & mask
	for ; t.unique[i].node != Empty; i = (i + 1) & mask {
		if e := t.unique[i]; e.hash == h && t.level(e.node) == level && slices.Equal(t.own(e.node), edges) {
			return e.node
		}
	}
	s := Set(t.Nodes())
	t.unique[i], t.nodes[s].level = entry{h, s}, level
	t.edges = append(doubled(t.edges, len(edges)), edges...)
	t.nodes = append(doubled(t.nodes, 1), node{first: uint32(len(t.edges))})
	if 3*len(t.nodes) > 2*len(t.unique) {
		t.grow()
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

// finishLike is finish where the node often turns out to be one that is at hand, which saves looking for it.
func (t *Store) finishLike(level int32, base int, like Set) Set {
	if t.level(like) == level && slices.Equal(t.own(like), t.stack[base:]) {
		t.stack = t.stack[:base]
		return like
	}
	return t.finish(level, base)
}

func (t *Store) enter(e entry) {
	mask := uint32(len(t.unique) - 1)
	i := e.hash & mask
	for t.unique[i].node != Empty {
		i = (i + 1) & mask
	}
	t.unique[i] = e
}

// grow doubles the table of nodes, and keeps the memos in proportion.
func (t *Store) grow() {
	old := t.unique
	t.unique = make([]entry, 2*len(old))
	for _, e := range old {
		if e.node != Empty {
			t.enter(e)
		}
	}
	if old, size := t.memos, len(t.unique)/memoShare; len(old) < size {
		t.memos = make([]memo, size)
		for _, m := range old {
			*t.memo(m.a, m.b, m.c) = m
		}
	}
}

// memoShare is how many places the table of nodes has for each memo.
const memoShare = 16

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
	clear(t.unique)
	for s := Rest + 1; s < next; s++ {
		t.enter(entry{hash(t.level(s), t.own(s)), s})
	}
	roots(func(s *Set) { *s = moved[*s] })
}
