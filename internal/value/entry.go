package value

// Entry is how one key of a map stood, so that a change to a large map can be undone without a copy of it.
type Entry struct {
	Key, Value Value
	at         int32 // its position, from 1; 0 if the map lacked the key
}

// EntryOf returns how a key of a map stands before it is set or removed. It returns false if the map must be
// copied instead: it is small, or so many keys have been removed that one more would move the others.
func EntryOf(m, k Value) (Entry, bool) {
	b := m.box
	if k.Kind() >= List || k.IsNull() || m.Len() < large || int(b.removed+1)*2 > len(b.keys) {
		return Entry{}, false
	}
	if i := m.find(keyOf(k)); i >= 0 {
		return Entry{b.keys[i], b.vals[i], int32(i + 1)}, true
	}
	return Entry{Key: Written(k)}, true
}

// Compact drops the gaps that removed keys have left in a large map.
func Compact(m Value) {
	if m.box.removed > 0 && m.box.index != nil {
		m.box.reindex()
	}
}

// Exchange makes a key of a map stand as e says, and e say how it stood.
func (e *Entry) Exchange(m Value) {
	b, was := m.box, *e
	i := m.find(keyOf(e.Key))
	e.Value, e.at = Value{}, int32(i+1)
	if i >= 0 {
		e.Key, e.Value = b.keys[i], b.vals[i]
	}
	switch gap := int(was.at) - 1; {
	case i >= 0 && gap >= 0:
		b.vals[i] = was.Value
	case i >= 0:
		b.keys[i], b.vals[i] = Value{}, Value{}
		b.index.remove(keyOf(was.Key))
		b.removed++
	case gap < 0:
	case gap < len(b.keys) && b.keys[gap].IsNull() && b.index != nil:
		b.keys[gap], b.vals[gap] = was.Key, was.Value
		b.index.set(keyOf(was.Key), was.at)
		b.removed--
	default: // someone else has changed the map since, and its place is gone
		Put(m, was.Key, was.Value)
	}
}
