// Package anchor finds a line again after its script has been edited.
//
// The old source is gone by then, and neither a hash nor a position survives
// edits alone. So a [Ref] carries the label that the line stood under, its
// text, and fingerprints of its neighbours. Saves, once-only options, read
// marks, translations and voice all find their line through [Index.Find].
package anchor

import "slices"

// Reach is how many neighbours on each side a reference remembers.
const Reach = 4

// Kind keeps lines, options and silent nodes from being taken for one another.
type Kind uint8

// The kinds of item.
const (
	Line Kind = iota
	Option
	Step
)

// Item is a node or an option of a script.
type Item struct {
	ID    string // only if the writer or an editor gave it one that stays
	Label string // the nearest label at or above it
	Text  string
	Hint  uint32 // for an option, a fingerprint of where it leads; else 0
	Kind  Kind
}

// Print returns the fingerprint of an item.
func (it *Item) Print() uint32 {
	if it.ID != "" {
		return Hash(it.ID) + 3
	}
	return Hash(it.Text) + uint32(it.Kind)
}

// Hash is 32-bit FNV-1a. Stored references hold its results, so it never changes.
func Hash(s string) uint32 {
	h := uint32(2166136261)
	for i := range len(s) {
		h = (h ^ uint32(s[i])) * 16777619
	}
	return h
}

// Ref is a stored reference to an item.
type Ref struct {
	Item
	Print         uint32
	Before, After []uint32 // the neighbours' fingerprints, nearest first
	Twins         int      // other items of the script with the same fingerprint
	Nth           int      // how many of those come before it
}

// Index is the items of one script, in file order.
type Index struct {
	Items   []Item
	prints  []uint32
	byPrint map[uint32][]int32
	byLabel map[string][2]int // first item, and one past the last
}

// NewIndex indexes items, and keeps the slice.
func NewIndex(items []Item) *Index {
	prints := make([]uint32, len(items))
	for i := range items {
		prints[i] = items[i].Print()
	}
	return newIndex(items, prints)
}

// Outline indexes a script of which only the fingerprints are known.
func Outline(prints []uint32) *Index { return newIndex(make([]Item, len(prints)), prints) }

// Prints returns the fingerprint of each item, for reading only.
func (x *Index) Prints() []uint32 { return x.prints }

func newIndex(items []Item, prints []uint32) *Index {
	x := &Index{items, prints, make(map[uint32][]int32, len(items)), map[string][2]int{}}
	first := 0
	for i := range items {
		x.byPrint[x.prints[i]] = append(x.byPrint[x.prints[i]], int32(i))
		if i+1 == len(items) || items[i+1].Label != items[i].Label {
			x.byLabel[items[i].Label], first = [2]int{first, i + 1}, i+1
		}
	}
	return x
}

// Print returns the fingerprint of item i.
func (x *Index) Print(i int) uint32 { return x.prints[i] }

// With returns the items that have a fingerprint.
func (x *Index) With(fingerprint uint32) []int32 { return x.byPrint[fingerprint] }

// Ref returns a reference to item i.
func (x *Index) Ref(i int) Ref {
	same := x.byPrint[x.prints[i]]
	nth, _ := slices.BinarySearch(same, int32(i))
	before := slices.Clone(x.prints[max(0, i-Reach):i])
	slices.Reverse(before)
	return Ref{x.Items[i], x.prints[i], before, x.prints[i+1 : min(i+1+Reach, len(x.prints))], len(same) - 1, nth}
}

// Mix adds a fingerprint to one of several, in a way that depends on their order.
func Mix(sum, fingerprint uint32) uint32 {
	sum = (sum ^ fingerprint) * 0x9E3779B1
	return sum ^ sum>>15 + 1
}
