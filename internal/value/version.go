package value

import (
	"slices"
	"sort"
	"sync/atomic"
)

// Rollback and snapshots hold earlier versions of a collection, so a change to a frozen one must leave it as it is.
// A large one is not copied for that: the new version shares its storage. A new item goes in the room after
// the old ones, and a short patch lists the replaced and the removed ones. Versions may be shared among goroutines.
//
// A place is a position in the storage. In a list it is the item's index, plus the number of items that are gone before it.

// patch is the items of a version that differ from those in its storage.
type patch struct {
	edits   []edit        // oldest first; later versions append to the same storage
	claimed *atomic.Int32 // how much room the longest version has left in that
	gone    []int32       // the places of removed items, in order
	scanned atomic.Int32  // edits that reads have gone through
	flat    atomic.Pointer[[]Value]
}

type edit struct {
	at   int // a place
	item Value
}

// stored returns what each place holds, for reading only.
func (v Value) stored() []Value {
	if v.box.patch == nil {
		return v.row()
	}
	return v.box.flatten()
}

// at returns the item at a place.
func (v Value) at(place int) Value {
	if v.box.patch == nil {
		return *v.slot(place)
	}
	return v.box.patchedAt(place)
}

// gone returns the places that the patch has removed, in order.
func (c *items) gone() []int32 {
	if c.patch == nil {
		return nil
	}
	return c.patch.gone
}

// goneBefore returns how many places before one are gone, and whether it is gone itself.
func (c *items) goneBefore(place int) (int, bool) { return slices.BinarySearch(c.gone(), int32(place)) }

func (c *items) isGone(place int) bool {
	if c.patch == nil {
		return false
	}
	_, gone := c.goneBefore(place)
	return gone
}

// placeOf returns the place of item i of a list.
func (c *items) placeOf(i int) int {
	if c.patch == nil {
		return i
	}
	gone := c.patch.gone
	return i + sort.Search(len(gone), func(n int) bool { return int(gone[n])-n > i })
}

// runs yields the start and the end of each stretch of places between those that are gone.
func (c *items) runs(yield func(from, to int) bool) {
	from := 0
	for _, place := range c.gone() {
		if from < int(place) && !yield(from, int(place)) {
			return
		}
		from = int(place) + 1
	}
	yield(from, len(c.vals))
}

func (c *items) patchedAt(i int) Value {
	p := c.patch
	if p.flat.Load() != nil || int(p.scanned.Add(int32(len(p.edits)))) > 8*len(c.vals) { // by now a copy is cheaper
		return c.flatten()[i]
	}
	for _, e := range slices.Backward(p.edits) {
		if e.at == i {
			return e.item
		}
	}
	return c.vals[i]
}

// flatten returns the storage with the patch's replacements made.
func (c *items) flatten() []Value {
	if len(c.patch.edits) == 0 {
		return c.vals
	}
	if flat := c.patch.flat.Load(); flat != nil {
		return *flat
	}
	flat := slices.Clone(c.vals)
	c.patch.applyTo(flat)
	c.patch.flat.Store(&flat)
	return flat
}

// applyTo makes the patch's replacements in a copy of the storage. A nil patch has none.
func (p *patch) applyTo(vals []Value) {
	if p == nil {
		return
	}
	for _, e := range p.edits {
		vals[e.at] = e.item
	}
}

// short reports whether going through n of something at each read still costs less than copying the collection now and then.
func (c *items) short(n int) bool { return n*n <= 16*len(c.vals) }

// versionCost is how many items could be copied for the cost of making one version.
const versionCost = 16

// takesPatch reports whether one more item should be replaced or removed through a patch, and not in a copy. A copy can be
// changed in place until it is frozen again, so patches stop once they have cost as much: a loop may have many changes to go.
func (c *items) takesPatch() bool {
	n := 1
	if c.patch != nil {
		n += len(c.patch.edits) + len(c.patch.gone)
	}
	return len(c.vals) >= large && n*versionCost <= len(c.vals) && c.short(n)
}

// claim takes the room after the items that a version has in shared storage, and reports whether it was free.
// Only the first to ask gets it.
func claim[T any](claimed *atomic.Int32, all []T) bool {
	room := int32(cap(all) - len(all))
	return claimed != nil && room > 0 && claimed.CompareAndSwap(room, room-1)
}

// roomy returns a copy of some items that can grow, and the claim on it for one more.
func roomy[T any](all []T) ([]T, *atomic.Int32) {
	room, claimed := len(all)/2+small, new(atomic.Int32)
	claimed.Store(int32(room - 1))
	return append(make([]T, 0, len(all)+room), all...), claimed
}

// nextVersion returns a frozen and measured copy of a collection that shares all of its storage, for the caller to finish.
func nextVersion(v Value) Value {
	both := &struct {
		b box
		i items
	}{i: *Freeze(v).box.items}
	both.i.bulk, both.i.kinds = BulkOf(v), kindsIn(v)
	both.b = box{kind: v.box.kind, frozen: true, items: &both.i}
	if p := v.box.patch; p != nil {
		both.i.patch = nil
		if flat := p.flat.Load(); flat != nil {
			both.i.vals, both.i.claimed = *flat, nil
		} else {
			both.i.patch = &patch{edits: p.edits, claimed: p.claimed}
		}
		if p.gone != nil {
			both.i.ensurePatch().gone = p.gone
		}
	}
	return Value{box: &both.b}
}

// kindsIn returns a bit for each kind that an item of a collection may have.
func kindsIn(v Value) uint8 {
	kinds := v.box.kinds
	if kinds == 0 {
		for _, item := range v.stored() {
			kinds |= 1 << item.Kind()
		}
	}
	return kinds
}

// ensurePatch returns the patch of a version from nextVersion, making it if it has none.
func (c *items) ensurePatch() *patch {
	if c.patch == nil {
		c.patch = new(patch)
	}
	return c.patch
}

// add appends an item to a version from nextVersion.
func (c *items) add(item Value) {
	if !claim(c.claimed, c.vals) {
		c.vals, c.claimed = roomy(c.vals)
		if c.keys != nil {
			c.keys, _ = roomy(c.keys)
		}
	}
	c.vals, c.bulk = append(c.vals, Freeze(item)), c.bulk.With(item)
	c.kinds |= 1 << item.Kind()
}

// Extend returns a sealed list with one more element than list, which stays as it is.
func Extend(list, element Value) Value {
	if list.Kind() != List {
		list = Value{box: &emptyList}
	}
	next := nextVersion(list)
	next.box.add(element)
	return next
}

// With returns a sealed object with one entry set, and leaves the object as it is.
func With(object, k, item Value) Value {
	i := object.find(keyOf(k))
	switch {
	case i >= 0 && object.box.takesPatch():
		return patched(object, i, item)
	case i >= 0 || object.Len() < large || object.Len() >= MaxItems:
		return Seal(Put(Freeze(object), k, item))
	}
	next := nextVersion(object)
	c := next.box.items
	c.add(item)
	c.keys = append(c.keys, k)
	c.tail++
	if !c.short(int(c.tail)) {
		c.index = c.index.clone()
		c.indexTail(c.tail)
	}
	return next
}

// patched returns a version of a collection with the item at a place replaced.
func patched(v Value, place int, item Value) Value {
	next := nextVersion(v)
	p := next.box.ensurePatch()
	if !claim(p.claimed, p.edits) {
		p.edits, p.claimed = roomy(p.edits)
	}
	p.edits = append(p.edits, edit{place, Freeze(item)})
	next.discount(v.at(place))
	next.box.bulk = next.box.bulk.With(item)
	next.box.kinds |= 1 << item.Kind()
	return next
}

// without returns a version of a collection that lacks the item at a place.
func without(v Value, place int) Value {
	next := nextVersion(v)
	c := next.box
	if c.kind == List && place == 0 && c.patch == nil { // a queue needs no patch
		c.vals = c.vals[1:]
	} else {
		p := c.ensurePatch()
		before, _ := c.goneBefore(place)
		p.gone = slices.Concat(p.gone[:before], []int32{int32(place)}, p.gone[before:])
		c.removed++
	}
	next.discount(v.at(place))
	return next
}

// discount takes from the bulk of a new version an item that it no longer has.
func (v Value) discount(item Value) {
	bulk, lost := &v.box.bulk, BulkOf(item)
	bulk.Weight -= lost.Weight
	if lost.Nesting == 0 || lost.Nesting+1 < bulk.Nesting {
		return
	}
	deepest := int32(0) // of the items that are left; most often the first is as deep as the one that went
	for from, to := range v.box.runs {
		for place := from; place < to; place++ {
			deepest = max(deepest, BulkOf(v.at(place)).Nesting)
			if deepest >= lost.Nesting {
				return
			}
		}
	}
	bulk.Nesting = deepest + 1
}

// SharesStorage reports whether a later version of a collection was made without going through it.
func SharesStorage(v, later Value) bool {
	if v.Len() == 0 || later.Len() == 0 || later.box.patch != nil && later.box.patch.flat.Load() != nil {
		return false
	}
	return &v.box.vals[0] == &later.box.vals[0]
}
