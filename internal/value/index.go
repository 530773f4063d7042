package value

import "maps"

// index gives the place of each key of a large map or object, counted from 1.
// Texts and other keys are kept apart, because Go finds a plain key about twice as fast as a struct.
type index struct {
	texts  map[string]int32
	others map[uint64]int32
}

// newIndex returns an empty index with room for some keys, which are most likely all of one kind.
func newIndex(keys []Value) *index {
	if len(keys) > 0 && keys[0].Kind() == String {
		return &index{texts: make(map[string]int32, len(keys))}
	}
	return &index{others: make(map[uint64]int32, len(keys))}
}

// place returns 0 for a key that the index lacks.
func (x *index) place(k key) int32 {
	if k.str != "" {
		return x.texts[k.str]
	}
	return x.others[k.bits]
}

func (x *index) set(k key, place int32) {
	if k.str != "" {
		x.texts = withPlace(x.texts, k.str, place)
	} else {
		x.others = withPlace(x.others, k.bits, place)
	}
}

func withPlace[K comparable](places map[K]int32, k K, place int32) map[K]int32 {
	if places == nil {
		places = map[K]int32{}
	}
	places[k] = place
	return places
}

// remove does nothing to a nil index.
func (x *index) remove(k key) {
	switch {
	case x == nil:
	case k.str != "":
		delete(x.texts, k.str)
	default:
		delete(x.others, k.bits)
	}
}

// clone returns nil for a nil index.
func (x *index) clone() *index {
	if x == nil {
		return nil
	}
	return &index{maps.Clone(x.texts), maps.Clone(x.others)}
}
