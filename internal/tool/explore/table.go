package explore

import (
	"slices"

	"github.com/weft/weft/internal/ir"
)

// table finds a number by a state's key. Keys are hashes already, so it needs none of its own, and
// is both quicker and smaller than a map, in what is the search's innermost step and its largest store.
type table struct {
	slots []tableSlot // a power of two of them, at most three quarters used
	used  int
}

type tableSlot struct {
	key    key
	number int32 // plus one; 0 in an empty slot
}

func (t *table) slot(k key) *tableSlot {
	for i := k[0]; ; i++ {
		if s := &t.slots[int(i)&(len(t.slots)-1)]; s.number == 0 || s.key == k {
			return s
		}
	}
}

// get returns the number under a key, or None.
func (t *table) get(k key) int32 {
	if t.used == 0 {
		return ir.None
	}
	return t.slot(k).number - 1
}

func (t *table) put(k key, number int32) {
	if old := t.slots; 4*(t.used+1) > 3*len(old) {
		t.slots = make([]tableSlot, max(16, 2*len(old)))
		for _, s := range old {
			if s.number != 0 {
				*t.slot(s.key) = s
			}
		}
	}
	s := t.slot(k)
	if s.number == 0 {
		t.used++
	}
	*s = tableSlot{k, number + 1}
}

// empty keeps the storage, unless clearing it would cost far more than filling it did.
func (t *table) empty() {
	if 64*t.used < len(t.slots) && len(t.slots) > 256 {
		t.slots = nil
	} else if t.used > 0 {
		clear(t.slots)
	}
	t.used = 0
}

// extend is append that doubles a slice that is full, and so leaves less garbage behind a long one.
func extend[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list))
	}
	return append(list, item)
}
