package value

import (
	"maps"
	"slices"
	"sync/atomic"
)

// Rollback and snapshots hold earlier versions of a collection, so a change to a frozen one must leave it as it is.
// A large one is not copied for that: the new version shares its storage. A new item goes in the room after
// the old ones, and a replaced one in a short patch. Versions may be shared among goroutines.

// patch is the items of a version that differ from those in its storage.
type patch struct {
	edits   []edit        // oldest first; later versions append to the same storage
	claimed *atomic.Int32 // how much of that any version uses
	scanned atomic.Int32  // edits that reads have gone through
	flat    atomic.Pointer[[]Value]
}

type edit struct {
	at   int
	item Value
}

// all returns the items, for reading only.
func (c *items) all() []Value {
	if c.patch == nil {
		return c.vals
	}
	return c.flatten()
}

// at returns an item that the collection has.
func (c *items) at(i int) Value {
	if c.patch == nil {
		return c.vals[i]
	}
	return c.patchedAt(i)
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

func (c *items) flatten() []Value {
	if flat := c.patch.flat.Load(); flat != nil {
		return *flat
	}
	flat := slices.Clone(c.vals)
	for _, e := range c.patch.edits {
		flat[e.at] = e.item
	}
	c.patch.flat.Store(&flat)
	return flat
}

// short reports whether going through n of something at each read still costs less than copying the collection now and then.
func (c *items) short(n int) bool { return n*n <= 16*len(c.vals) }

// takesPatch reports whether one more item should be replaced through a patch, and not in a copy.
func (c *items) takesPatch() bool {
	return len(c.vals) >= large && (c.patch == nil || c.short(len(c.patch.edits)+1))
}

// claim takes the room after the n items that a version has in shared storage, and reports whether it was free.
// Only the first to ask gets it.
func claim(claimed *atomic.Int32, n, room int) bool {
	return claimed != nil && n < room && claimed.CompareAndSwap(int32(n), int32(n+1))
}

// roomy returns a copy of some items that can grow, and the claim on it for one more.
func roomy[T any](all []T) ([]T, *atomic.Int32) {
	claimed := new(atomic.Int32)
	claimed.Store(int32(len(all) + 1))
	return append(make([]T, 0, len(all)*3/2+small), all...), claimed
}

// nextVersion returns a frozen and measured copy of a collection that shares all of its storage, for the caller to finish.
func nextVersion(v Value) Value {
	both := &struct {
		b box
		i items
	}{i: *Freeze(v).box.items}
	both.i.bulk = BulkOf(v)
	both.b = box{kind: v.box.kind, frozen: true, items: &both.i}
	if p := v.box.patch; p != nil {
		both.i.patch = &patch{edits: p.edits, claimed: p.claimed}
		if flat := p.flat.Load(); flat != nil {
			both.i.vals, both.i.patch, both.i.claimed = *flat, nil, nil
		}
	}
	return Value{box: &both.b}
}

// add appends an item to a version from nextVersion.
func (c *items) add(item Value) {
	if !claim(c.claimed, len(c.vals), cap(c.vals)) {
		c.vals, c.claimed = roomy(c.vals)
		if c.keys != nil {
			c.keys, _ = roomy(c.keys)
		}
	}
	c.vals, c.bulk = append(c.vals, Freeze(item)), c.bulk.With(item)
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
		c.index = maps.Clone(c.index)
		c.indexTail(c.tail)
	}
	return next
}

// patched returns a version of a collection with item i replaced.
func patched(v Value, i int, item Value) Value {
	next := nextVersion(v)
	c, old := next.box.items, BulkOf(v.box.at(i))
	if c.patch == nil {
		c.patch = new(patch)
	}
	p := c.patch
	if !claim(p.claimed, len(p.edits), cap(p.edits)) {
		p.edits, p.claimed = roomy(p.edits)
	}
	p.edits = append(p.edits, edit{i, Freeze(item)})
	c.bulk.Weight -= old.Weight
	c.bulk = c.bulk.With(item)
	if old.Nesting > BulkOf(item).Nesting { // it may have been the deepest
		c.bulk = Bulk{}
		c.bulk = BulkOf(next)
	}
	return next
}

// SharesStorage reports whether a later version of a collection was made without going through it.
func SharesStorage(v, later Value) bool {
	if v.Len() == 0 || later.Len() == 0 || later.box.patch != nil && later.box.patch.flat.Load() != nil {
		return false
	}
	return &v.box.vals[0] == &later.box.vals[0]
}
