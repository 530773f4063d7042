package value

import (
	"slices"
	"strings"
)

// Packer makes frozen data that takes little memory, for files in which the same kinds of object stand very many times.
//
// Objects with the same keys become rows of one table, so each costs only its items. A text, list or object that
// equals a recent one is that one. To make a list or object, get a [Packer.Draft], change it as any other, and [Packer.Pack] it.
//
// A nil Packer makes ordinary values.
type Packer struct {
	tables map[uint64]*table // by the hash of their keys
	recent []Value           // each at the hash of its contents
	drafts []Value           // that have been packed, and can be used again
}

// table is a block of rows. Its box is that of every object in it, and the bits of each say where its row starts.
type table struct {
	*box     // whose vals are the first row, and have room for the others
	used int // of that room
}

// mostRows is the size of a table's largest block. A block stays in memory while any of its rows is in use.
const mostRows = 255 // one short of a round size, which the allocator's header would push into the next

// NewPacker returns a packer for a file of so many bytes.
func NewPacker(size int) *Packer {
	return &Packer{tables: map[uint64]*table{}, recent: make([]Value, min(1+size/16, 4096))}
}

// row returns the storage of a collection, which for a packed object is part of its table's.
func (v Value) row() []Value { return v.box.vals[v.bits : v.bits+uint64(len(v.box.vals))] }

// slot returns one place of [Value.row].
func (v Value) slot(place int) *Value { return &v.box.vals[:cap(v.box.vals)][int(v.bits)+place] }

// String returns s as a value. It does not keep in memory the file that s is a part of.
func (p *Packer) String(s string) Value {
	if p == nil {
		return OfString(s)
	}
	recent := p.recentAt(hashText(0, s))
	if recent.Kind() != String || recent.box.str != s {
		*recent = OfString(strings.Clone(s))
	}
	return *recent
}

// Draft returns an empty list or object with room for n items, for the caller to fill and then pack.
func (p *Packer) Draft(k Kind, n int) Value {
	if p == nil || len(p.drafts) == 0 || n >= indexFrom {
		return New(k, n)
	}
	draft := p.drafts[len(p.drafts)-1]
	p.drafts = p.drafts[:len(p.drafts)-1]
	draft.box.kind = k
	return draft
}

// Redraft returns a draft with the fields of an object, or with none if it is not one. An object that is not frozen counts as a draft already.
func (p *Packer) Redraft(object Value) Value {
	if p == nil || object.Kind() != Object || !object.box.frozen || object.Len() >= indexFrom {
		return own(object, Object)
	}
	keys, items := Entries(object)
	draft := p.Draft(Object, len(keys)+1)
	draft.box.keys, draft.box.vals = append(draft.box.keys, keys...), append(draft.box.vals, items...)
	return draft
}

// Pack returns a frozen value that equals a draft, which must not be used again. What is frozen already comes back as it is.
func (p *Packer) Pack(draft Value) Value {
	d := draft.box
	if p == nil || d.frozen || len(d.vals) >= indexFrom || d.index != nil {
		return Freeze(draft)
	}
	if d.removed > 0 {
		d.closeGaps()
	}
	shape := hashItems(uint64(d.kind), d.keys)
	recent := p.recentAt(hashItems(shape, d.vals))
	switch {
	case recent.Kind() == d.kind && slices.Equal(recent.row(), d.vals) && sameKeys(recent.box.keys, d.keys):
	case d.kind == List || len(d.vals) == 0:
		*recent = Freeze(clone(draft))
	default:
		*recent = p.addRow(shape, d.keys, d.vals)
	}
	p.drafts = append(p.drafts, Clear(draft))
	return *recent
}

// Set packs an object with one field set.
func (p *Packer) Set(object Value, name string, item Value) Value {
	return p.Pack(p.Put(object, name, item))
}

// Put returns a draft of an object with one field set.
func (p *Packer) Put(draft Value, name string, item Value) Value {
	if draft.Kind() != Object || draft.box.frozen {
		draft = p.Redraft(draft)
	}
	if i := draft.find(key{str: name}); i >= 0 {
		draft.box.vals[i] = item
		return draft
	}
	return Put(draft, p.String(name), item)
}

// Column is a value for each of some rows, or one value for them all.
type Column []Value

// At returns the value of a row.
func (c Column) At(row int) Value { return c[min(row, len(c)-1)] }

// Objects returns the objects that have a column's value under each key.
func (p *Packer) Objects(keys []string, fields []Column) Column {
	size := 1
	for _, field := range fields {
		size = max(size, len(field))
	}
	objects := make(Column, size)
	var t *table // once the first object has shown that they can be rows
	for row := range objects {
		if t != nil {
			objects[row] = t.nextRow()
			for i, field := range fields {
				*objects[row].slot(i) = Freeze(field.At(row))
			}
			continue
		}
		draft := p.Draft(Object, len(keys))
		for i, field := range fields {
			draft = p.Put(draft, keys[i], field.At(row))
		}
		objects[row] = p.Pack(draft)
		if first := objects[row].box; size > 1 && first.index == nil && len(first.keys) == len(keys) {
			t = newTable(first.keys, size-1)
		}
	}
	return objects
}

func (p *Packer) addRow(shape uint64, keys, vals []Value) Value {
	t := p.tables[shape]
	switch {
	case t == nil || !sameKeys(t.keys, keys):
		t = newTable(slices.Clone(keys), 1)
		p.tables[shape] = t
	case t.used == cap(t.vals):
		t = newTable(t.keys, min(4*t.used/len(keys), mostRows))
		p.tables[shape] = t
	}
	object := t.nextRow()
	for i, item := range vals {
		*object.slot(i) = Freeze(item)
	}
	return object
}

// nextRow returns a new object for the caller to fill. The table must have room for it.
func (t *table) nextRow() Value {
	object := Value{uint64(t.used), t.box}
	t.used += len(t.keys)
	return object
}

func newTable(keys []Value, rows int) *table {
	all := new(struct { // in one allocation
		table
		b box
		i items
	})
	all.i.keys, all.i.vals = keys, make([]Value, len(keys), rows*len(keys))
	all.b.kind, all.b.frozen, all.b.items = Object, true, &all.i
	all.box = &all.b
	return &all.table
}

func sameKeys(a, b []Value) bool {
	return slices.EqualFunc(a, b, func(x, y Value) bool { return x == y || x.Equal(y) })
}

func (p *Packer) recentAt(hash uint64) *Value { return &p.recent[uint32(hash)%uint32(len(p.recent))] }

// hashItems adds items to a hash. It does not look inside a collection, for equal ones are most often the same one.
func hashItems(hash uint64, items []Value) uint64 {
	for _, item := range items {
		hash = mix(hash, item.bits)
		if item.box != nil {
			hash = hashText(hash, item.box.str)
		}
	}
	return hash
}

func hashText(hash uint64, s string) uint64 {
	for i := range len(s) {
		hash = hash*31 + uint64(s[i])
	}
	return mix(hash, uint64(len(s)))
}

func mix(hash, word uint64) uint64 {
	hash = (hash ^ word ^ word>>32) * 0x9E3779B97F4A7C15
	return hash ^ hash>>32
}
