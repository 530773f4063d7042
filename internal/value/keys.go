package value

import "slices"

// This file finds the entries of maps and objects by their keys.

// indexFrom is the size at which looking a key up beats scanning for it.
const indexFrom = 20

type key struct {
	bits uint64
	str  string
}

func keyOf(v Value) key {
	if v.Kind() == String {
		return key{str: v.box.str}
	}
	return key{bits: v.bits}
}

// find returns the place of a key in the storage of a map or object, or -1.
func (v Value) find(k key) int {
	if v.Kind() < Map {
		return -1
	}
	if v.box.index != nil {
		i := int(v.box.index.place(k)) - 1
		if v.box.frozen && (i < 0 || v.box.isGone(i)) {
			return v.box.inTail(k)
		}
		return i
	}
	if k.str != "" {
		return v.box.scan(k.str)
	}
	return slices.IndexFunc(v.box.keys, func(have Value) bool { return have.box != nil && keyOf(have) == k })
}

// scan is find for a name, in a collection that has no index.
func (c *items) scan(name string) int {
	for i, have := range c.keys {
		if have.box != nil && have.box.str == name {
			return i
		}
	}
	return -1
}

// Reach returns where nested objects keep the value that some names lead to, or nil if they lead elsewhere or are large.
// If writable is set, no object on the way is frozen, so the caller may put a value there that holds no others.
func Reach(v Value, names []string) (place *Value, writable bool) {
	writable = true
	for _, name := range names {
		b := v.box
		if b == nil || b.kind != Object || b.index != nil {
			return nil, false
		}
		i := b.scan(name)
		if i < 0 {
			return nil, false
		}
		place, writable = v.slot(i), writable && !b.frozen
		v = *place
	}
	return place, writable
}

// inTail is find among the keys that the index of a frozen collection lacks.
func (c *items) inTail(k key) int {
	for i := len(c.keys) - int(c.tail); i < len(c.keys); i++ {
		if keyOf(c.keys[i]) == k && !c.isGone(i) {
			return i
		}
	}
	return -1
}

// indexTail adds the last n keys to an index of the collection's own.
func (c *items) indexTail(n int32) {
	for i := len(c.keys) - int(n); i < len(c.keys); i++ {
		c.index.set(keyOf(c.keys[i]), int32(i+1))
	}
	c.tail = 0
}

// Get returns the entry of a map or object under a key.
func (v Value) Get(k Value) (Value, bool) { return v.get(keyOf(k)) }

// Lookup returns the entry of a map or object under a name.
func (v Value) Lookup(name string) (Value, bool) { return v.get(key{str: name}) }

// Field returns the entry of a map or object under a name, or null.
func (v Value) Field(name string) Value {
	val, _ := v.get(key{str: name})
	return val
}

func (v Value) get(k key) (Value, bool) {
	switch i := v.find(k); {
	case i < 0:
		return Value{}, false
	case v.box.patch != nil:
		return v.box.patchedAt(i), true
	default:
		return *v.slot(i), true
	}
}

// reindex drops removed entries and builds the index again.
func (c *items) reindex() {
	c.closeGaps()
	c.index = newIndex(c.keys)
	c.indexTail(int32(len(c.keys)))
}

// closeGaps drops removed entries, which leaves any index out of date.
func (c *items) closeGaps() {
	n := 0
	for i, k := range c.keys {
		if !k.IsNull() {
			c.keys[n], c.vals[n] = k, c.vals[i]
			n++
		}
	}
	c.keys, c.vals, c.removed = c.keys[:n], c.vals[:n], 0
}
