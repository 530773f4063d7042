package value

// Limits on a collection that holds others. Without them, a list that is put into itself again and again would take for ever to print or save.
const (
	MaxNesting = 32
	MaxWeight  = 4 * MaxItems // in items, with 16 bytes of text counting as one
)

// Bulk is how much a value holds, with all that is inside it.
type Bulk struct{ Weight, Nesting int32 }

// Exceeds reports whether b is past a limit.
func (b Bulk) Exceeds() bool { return b.Weight > MaxWeight || b.Nesting > MaxNesting }

// With returns the bulk of a collection after it has taken an item.
func (b Bulk) With(item Value) Bulk {
	inner := BulkOf(item)
	return Bulk{min(b.Weight+inner.Weight, MaxWeight+1), max(b.Nesting, inner.Nesting+1)}
}

// BulkOf measures v. That takes no time for a sealed collection.
func BulkOf(v Value) Bulk {
	switch {
	case v.box == nil:
		return Bulk{Weight: 1}
	case v.box.items == nil:
		return Bulk{Weight: 1 + int32(len(v.box.str)/16)}
	case v.box.bulk.Weight != 0:
		return v.box.bulk
	}
	b := Bulk{Weight: 1, Nesting: 1}
	_, items := Entries(v)
	for _, item := range items {
		if item.Kind() < String { // as most are
			b.Weight++
		} else {
			b = b.With(item)
		}
	}
	return b
}

// Seal freezes a list or object that has just been made, and records its bulk. It returns anything else as it is.
func Seal(v Value) Value {
	if (v.Kind() == List || v.Kind() == Object) && !v.box.frozen {
		v.box.bulk = BulkOf(v)
		freeze(v.box)
	}
	return v
}

// AsObject returns a sealed object with the entries of a map, and anything else as it is.
func AsObject(v Value) Value {
	if v.Kind() != Map {
		return v
	}
	object := New(Object, v.Len())
	for key, item := range v.All() {
		object = SetField(object, key.String(), item)
	}
	return Seal(object)
}

// Sealed reports whether v is a collection that has been frozen and measured, so that storing it takes no time.
func Sealed(v Value) bool { return v.box != nil && v.box.items != nil && v.box.bulk.Weight != 0 }

// Holds reports whether v counts as true in dialogue, where an empty list or map does not.
func Holds(v Value) bool { return v.Bool() && (v.Kind() < List || v.Len() > 0) }
