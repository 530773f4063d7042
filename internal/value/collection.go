package value

import (
	"iter"
	"slices"
	"sync/atomic"
)

// large is the size from which a change to a collection avoids copying it.
const large = 64

type items struct {
	vals       []Value // read through stored or at, unless the collection is not frozen
	patch      *patch  // or nil: what has been replaced in vals or removed, because other versions share them
	keys       []Value // nil for a list; a null key marks a removed entry
	index      *index
	removed    int32 // how many places of vals hold no item: those with a null key, and those that the patch says are gone
	tail       int32 // how many of the last keys the index lacks, because it is shared with an earlier version
	aliased    bool
	kinds      uint8         // for a version, a bit for each kind that an item may have; else 0
	sharesKeys bool          // with a frozen object, so they must be copied before one is removed
	bulk       Bulk          // once it is sealed
	claimed    *atomic.Int32 // for a collection made by Extend or With, how much room the longest version has left in its storage
}

var (
	emptyList   = box{kind: List, frozen: true, items: &items{}}
	emptyObject = box{kind: Object, frozen: true, items: &items{}}
)

// small is the room that a list has in its own allocation.
const small = 4

// New returns an empty list, map or object with room for n items.
func New(k Kind, n int) Value {
	if k == List && n <= small {
		all := &struct {
			b    box
			i    items
			vals [small]Value
		}{}
		all.b.kind, all.b.items, all.i.vals = k, &all.i, all.vals[:0]
		return Value{box: &all.b}
	}
	both := &struct {
		b box
		i items
	}{}
	both.b.kind, both.b.items = k, &both.i
	both.i.vals = make([]Value, 0, n)
	if k != List {
		both.i.keys = make([]Value, 0, n)
	}
	return Value{box: &both.b}
}

// OfList returns a list of the given elements.
func OfList(elements ...Value) Value {
	v := New(List, len(elements))
	v.box.vals = append(v.box.vals, elements...)
	return v
}

// Len returns the number of items in a list, map or object, and 0 for anything else.
func (v Value) Len() int {
	if v.box == nil || v.box.items == nil {
		return 0
	}
	return len(v.box.vals) - int(v.box.removed)
}

// Elements returns the items of a list, for reading only. To find or read a few of them, [Index] and [Value.At] are quicker.
func Elements(v Value) []Value {
	if v.box == nil || v.box.kind != List {
		return nil
	}
	_, items := Entries(v)
	return items
}

// Flat is [Elements] for code that must make no call. For a list with a patch it gives false, and [Value.At] must do.
func Flat(v Value) ([]Value, bool) {
	if v.box == nil || v.box.kind != List {
		return nil, true
	}
	return v.box.vals, v.box.patch == nil
}

// Entries returns the keys and the items of a collection, in order and for reading only. A list has no keys.
func Entries(v Value) (keys, items []Value) {
	if v.Len() == 0 {
		return nil, nil
	}
	if v.box.removed > 0 {
		v = compacted(v)
	}
	return v.box.keys, v.stored()
}

// compacted returns a copy of a collection without the places of removed items, and without an index.
func compacted(v Value) Value {
	c := New(v.box.kind, v.Len()+1)
	for from, to := range v.box.runs {
		c.box.vals = append(c.box.vals, v.stored()[from:to]...)
		if v.box.kind != List {
			c.box.keys = append(c.box.keys, v.box.keys[from:to]...)
		}
	}
	if v.box.kind != List {
		c.box.closeGaps()
	}
	return c
}

// At returns element i of a list, or null if there is none.
func (v Value) At(i int) Value {
	if v.Kind() == List && uint(i) < uint(v.Len()) {
		return v.at(v.box.placeOf(i))
	}
	return Value{}
}

// All yields the keys and values of a map or object, or the indexes and elements of a list, in order.
func (v Value) All() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		if v.Len() == 0 {
			return
		}
		gone, skipped := v.box.gone(), 0
		for place, val := range v.stored() {
			if skipped < len(gone) && int(gone[skipped]) == place {
				skipped++
				continue
			}
			k := OfInt(int64(place - skipped))
			if v.box.kind != List {
				k = v.box.keys[place]
			}
			if !k.IsNull() && !yield(k, val) {
				return
			}
		}
	}
}

// Freeze marks a list or object as having more than one owner, and returns it.
func Freeze(v Value) Value {
	if b := v.box; b != nil && b.items != nil && !b.frozen && b.kind != Map {
		freeze(b)
	}
	return v
}

func freeze(b *box) {
	b.frozen = true
	for _, val := range b.vals {
		if val.box != nil && val.box.items != nil {
			Freeze(val)
		}
	}
}

// Frozen reports whether changing v would copy it first.
func Frozen(v Value) bool { return v.box != nil && v.box.frozen }

// Copy returns a map that shares nothing with v. Anything else comes back frozen, which is as good.
func Copy(v Value) Value {
	if v.Kind() != Map {
		return Freeze(v)
	}
	return clone(v)
}

func clone(v Value) Value {
	if b := v.box; b.kind == Object && b.frozen && b.index == nil && b.removed == 0 { // most changes to one keep its keys
		c := New(List, len(b.vals))
		c.box.kind, c.box.vals, c.box.keys, c.box.sharesKeys = Object, append(c.box.vals, v.row()...), slices.Clip(b.keys), true
		return c
	}
	if v.box.gone() != nil {
		c := compacted(v)
		if v.box.kind != List {
			c.box.reindex()
		}
		return c
	}
	c := New(v.box.kind, len(v.box.vals)+1)
	c.box.vals = append(c.box.vals, v.row()...)
	v.box.patch.applyTo(c.box.vals)
	if v.box.kind != List {
		c.box.keys, c.box.index, c.box.removed = append(c.box.keys, v.box.keys...), v.box.index.clone(), v.box.removed
		c.box.indexTail(v.box.tail)
	}
	return c
}

// own returns a collection of kind k with the items of v that the caller may change.
func own(v Value, k Kind) Value {
	switch {
	case v.Kind() != k:
		return New(k, 4)
	case v.box.frozen:
		return clone(v)
	}
	return v
}

// Append adds an element to a list, unless it is full.
func Append(list, element Value) Value {
	if list.Kind() != List || list.box.frozen {
		if list.Kind() == List && list.Len() >= large && list.Len() < MaxItems {
			return Extend(list, element)
		}
		list = own(list, List)
	}
	if len(list.box.vals) < MaxItems {
		list.box.vals = append(list.box.vals, element)
	}
	return list
}

// HasRoom reports whether v is a list that has no other owner, and can take another element as it lies.
func HasRoom(v Value) bool {
	b := v.box
	return b != nil && b.kind == List && !b.frozen && len(b.vals) < cap(b.vals) && len(b.vals) < MaxItems
}

// Lengthen is [Append] for code that must make no call. The list must have room. It returns the new element, for the caller to set.
func Lengthen(list Value) *Value {
	c := list.box.items
	c.vals = c.vals[:len(c.vals)+1]
	return &c.vals[len(c.vals)-1]
}

// SetAt replaces element i of a list, if it has one.
func SetAt(list Value, i int64, element Value) Value {
	switch {
	case list.Kind() != List || uint64(i) >= uint64(list.Len()):
	case list.box.frozen && list.box.takesPatch():
		return patched(list, list.box.placeOf(int(i)), element)
	default:
		list = own(list, List)
		list.box.vals[i] = element
	}
	return list
}

// RemoveAt removes element i of a list, if it has one.
func RemoveAt(list Value, i int64) Value {
	switch {
	case list.Kind() != List || uint64(i) >= uint64(list.Len()):
	case list.box.frozen && list.box.takesPatch():
		return without(list, list.box.placeOf(int(i)))
	case i == 0: // a list used as a queue
		list = own(list, List)
		list.box.vals = list.box.vals[1:]
	default:
		list = own(list, List)
		list.box.vals = slices.Delete(list.box.vals, int(i), int(i)+1)
	}
	return list
}

// Clear empties a list, map or object.
func Clear(v Value) Value {
	switch {
	case v.Len() == 0:
		return v
	case v.box.frozen:
		return New(v.box.kind, min(v.Len()*3/2, large)) // it is likely to be filled about as far again
	}
	v.box.ownKeys()
	*v.box.items = items{vals: v.box.vals[:0], keys: v.box.keys[:0], aliased: v.box.aliased}
	return v
}

// Put sets an entry of a map or object. A new key goes last, unless there is no room for it.
func Put(v, k, val Value) Value {
	v = own(v, max(v.Kind(), Map))
	b := v.box
	if i := v.find(keyOf(k)); i >= 0 {
		b.vals[i] = val
	} else if v.Len() < MaxItems && !k.IsNull() {
		b.keys, b.vals = append(b.keys, k), append(b.vals, val)
		if b.index != nil {
			b.index.set(keyOf(k), int32(len(b.keys)))
		} else if len(b.keys) >= indexFrom {
			b.reindex()
		}
	}
	return v
}

// SetField sets a field of an object, making the object if v is not one.
func SetField(v Value, name string, val Value) Value {
	v = own(v, Object)
	if i := v.find(key{str: name}); i >= 0 {
		v.box.vals[i] = val
		return v
	}
	return Put(v, OfString(name), val)
}

// Remove takes an entry out of a map or object.
func Remove(v, k Value) Value {
	i := v.find(keyOf(k))
	if i < 0 {
		return v
	}
	if v.box.frozen {
		if v.box.takesPatch() {
			return without(v, i)
		}
		return Remove(clone(v), k)
	}
	b := v.box
	b.ownKeys()
	b.keys[i], b.vals[i] = Value{}, Value{}
	b.index.remove(keyOf(k))
	b.removed++
	if int(b.removed)*2 > len(b.keys) {
		b.reindex()
	}
	return v
}

func (c *items) ownKeys() {
	if c.sharesKeys {
		c.keys, c.sharesKeys = slices.Clone(c.keys), false
	}
}

// Alias notes that a second variable now holds this map.
func Alias(v Value) Value {
	if v.Kind() == Map {
		v.box.aliased = true
	}
	return v
}

// Aliased reports whether v is a map that more than one variable may hold.
func Aliased(v Value) bool { return v.Kind() == Map && v.box.aliased }

// Swap exchanges the entries of two maps, leaving each with its holders.
func Swap(a, b Value) {
	x, y := a.box.items, b.box.items
	*x, *y = *y, *x
	x.aliased, y.aliased = y.aliased, x.aliased
}

// Cloner copies values so that the copies share nothing that can change with
// the originals, while maps that were one stay one. Its zero value is ready.
type Cloner struct{ seen map[*box]Value }

// Slice overwrites dst with copies of src, reusing its storage.
func (c *Cloner) Slice(dst, src []Value) []Value {
	dst = append(dst[:0], src...)
	for i, v := range dst {
		if v.box != nil && v.box.items != nil {
			dst[i] = c.collection(v)
		}
	}
	return dst
}

func (c *Cloner) collection(v Value) Value {
	if !Aliased(v) {
		return Copy(v)
	}
	made, ok := c.seen[v.box]
	if !ok {
		if c.seen == nil {
			c.seen = map[*box]Value{}
		}
		made = Alias(clone(v))
		c.seen[v.box] = made
	}
	return made
}

// Transform returns a list, map or object with f applied to each item. A map is changed in place.
func Transform(v Value, f func(Value) Value) Value {
	if v.Len() > 0 {
		v = own(v, v.box.kind)
		for i, val := range v.box.vals {
			v.box.vals[i] = f(val)
		}
	}
	return v
}

func equalItems(v, w Value) bool {
	if v.Len() != w.Len() {
		return false
	}
	if v.Kind() == List {
		return slices.EqualFunc(Elements(v), Elements(w), Value.Equal)
	}
	for k, val := range v.All() {
		if other, ok := w.Get(k); !ok || !val.Equal(other) {
			return false
		}
	}
	return true
}
