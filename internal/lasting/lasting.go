// Package lasting keeps the variables that outlast a playthrough, and merges them between games that run side by side.
//
// Most changes to such a variable only add to it: an ending is seen, a count rises. Two values
// are then joined. Any other change, such as emptying a list, begins a new epoch, and the value
// of a later epoch replaces that of an earlier one. So records can be merged in any order, and again and again.
package lasting

import (
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// Keeper holds what one game knows of its lasting variables, beside their values. Its zero value is ready.
type Keeper struct {
	marks    map[int32]mark // by shared slot
	homeless value.Value    // the records of variables that the project lacks, by name
}

// mark is a variable as it was when it was last written out or merged.
type mark struct {
	value value.Value
	epoch float64
}

// current returns a variable's mark, brought up to its value now.
func (k *Keeper) current(p *ir.Program, slot int32, now value.Value) mark {
	last := k.last(p, slot)
	if !covers(now, last.value) {
		last.epoch++
	}
	return mark{now, last.epoch}
}

func (k *Keeper) last(p *ir.Program, slot int32) mark {
	if m, ok := k.marks[slot]; ok {
		return m
	}
	return mark{value: p.Defaults[slot]}
}

func (k *Keeper) note(slot int32, m mark) {
	if k.marks == nil {
		k.marks = map[int32]mark{}
	}
	k.marks[slot] = m
}

// Records returns each lasting variable that has changed, with its epoch, by name. It is null if there is none.
func (k *Keeper) Records(p *ir.Program, shared []value.Value) value.Value {
	records := value.Freeze(k.homeless)
	for _, slot := range p.Lasting {
		m := k.current(p, slot, shared[slot])
		k.note(slot, m)
		if m.epoch > 0 || !m.value.Equal(p.Defaults[slot]) {
			record := value.SetField(value.SetField(value.Value{}, "value", m.value), "epoch", value.OfNumber(m.epoch))
			records = value.SetField(records, p.Shared[slot].Name, record)
		}
	}
	return records
}

// Merge takes in what [Keeper.Records] returned, in this game or another. Renamed gives new names for old ones, and set writes a variable.
func (k *Keeper) Merge(p *ir.Program, shared []value.Value, records value.Value, renamed map[string]string, set func(slot int32, v value.Value)) {
	for key, record := range records.All() {
		theirs := mark{record.Field("value"), record.Field("epoch").Float()}
		slot, found := home(p, key.String(), renamed)
		if found {
			theirs.value, found = p.Shared[slot].Fit(theirs.value)
		}
		if !found {
			k.homeless = value.SetField(k.homeless, key.String(), record)
			continue
		}
		merged := k.merged(p, slot, shared[slot], theirs)
		k.note(slot, merged)
		if !merged.value.Equal(shared[slot]) {
			set(slot, merged.value)
		}
	}
}

// home finds the lasting variable that a name stands for now.
func home(p *ir.Program, name string, renamed map[string]string) (int32, bool) {
	for range len(renamed) + 1 {
		if slot, ok := p.Globals[name]; ok && p.Shared[slot].Lasting {
			return slot, true
		}
		name = renamed[name]
	}
	return 0, false
}

func (k *Keeper) merged(p *ir.Program, slot int32, now value.Value, theirs mark) mark {
	last, ours := k.last(p, slot), k.current(p, slot, now)
	switch _, known := k.marks[slot]; {
	case !known && now.Equal(last.value):
		return theirs
	case theirs.epoch < ours.epoch:
		return ours
	case theirs.epoch == ours.epoch:
		return mark{Join(theirs.value, now), ours.epoch}
	case now.Equal(last.value):
		return theirs
	}
	return mark{Join(theirs.value, gain(last.value, now)), theirs.epoch}
}

// Join returns a value that has all that a and b have: true, the larger number, or the items of both.
// Where that cannot be, as for two texts, it chooses the same one whichever comes first.
func Join(a, b value.Value) value.Value {
	switch {
	case covers(a, b):
		return a
	case covers(b, a):
		return b
	case a.Kind() == value.List && b.Kind() == value.List:
		return value.Seal(value.OfList(slices.Concat(value.Elements(a), value.Elements(gain(a, b)))...))
	case a.Kind() == value.Object && b.Kind() == value.Object:
		joined := value.Freeze(a)
		for key, item := range b.All() {
			joined = value.Put(joined, key, Join(a.Field(key.String()), item))
		}
		return value.Seal(joined)
	case string(value.AppendJSON(nil, a)) < string(value.AppendJSON(nil, b)):
		return b
	}
	return a
}

// covers reports whether a has all that b has.
func covers(a, b value.Value) bool {
	switch {
	case b.IsNull() || a.Equal(b):
		return true
	case a.IsNumber() && b.IsNumber(), a.Kind() == value.Bool && b.Kind() == value.Bool:
		return a.Float() >= b.Float()
	case a.Kind() == value.List && b.Kind() == value.List:
		return gain(a, b).Len() == 0
	case a.Kind() == value.Object && b.Kind() == value.Object:
		for key, item := range b.All() {
			if own, ok := a.Get(key); !ok || !covers(own, item) {
				return false
			}
		}
		return true
	}
	return false
}

// gain returns what a list or map has now that it did not have before, and any other value whole.
func gain(before, now value.Value) value.Value {
	gained := now
	switch now.Kind() {
	case value.List:
		had := map[string]int{}
		for _, item := range value.Elements(before) {
			had[string(value.AppendJSON(nil, item))]++
		}
		gained = value.Zero(value.List)
		for _, item := range value.Elements(now) {
			key := string(value.AppendJSON(nil, item))
			had[key]--
			if had[key] < 0 {
				gained = value.Extend(gained, item)
			}
		}
	case value.Object:
		gained = value.Zero(value.Object)
		for key, item := range now.All() {
			if old, ok := before.Get(key); !ok || !old.Equal(item) {
				gained = value.Put(gained, key, gain(old, item))
			}
		}
	}
	return value.Freeze(gained)
}
