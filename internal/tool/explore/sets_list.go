package explore

import (
	"maps"
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// A list that can hold any of thirty items, in any order, has too many values for one variable. If nothing that steers
// the story can tell the order, the search has a variable for how often the list holds each item, and one for its length.
// An operator still runs on a real list, made up of just the parts that it depends on.

// splitList is a shared slot that is searched that way.
type splitList struct {
	items    []value.Value // all that the code can put into it
	measured bool          // something reads its length
	shrinks  bool          // something takes an item out. If neither, one of an item is as good as several
}

// listLength is the part of a split list, beside the numbers of its items, that is its length.
const listLength = -1

// listUse is an instruction that works on a split list.
type listUse struct {
	slot  int32
	list  int32       // the tagged slot in which the instruction has the list, or None if it only fetches it
	other int32       // the tagged slot with the item or items that it is about, or None
	sized bool        // it depends on the length
	whole bool        // it stores a list that owes nothing to the old one
	named value.Value // the other operand, if that is a constant
}

// findSplitLists finds the lists that are only set to constants, changed by constants, asked for items and measured.
func (l *layout) findSplitLists() {
	l.lists, l.listUses, l.inListUse = map[int32]*splitList{}, map[int32]*listUse{}, map[int32]bool{}
	uses, refused := map[int32]*listUse{}, map[int32]bool{}
	for pc := range int32(len(l.Code)) {
		if !l.reached[pc] || uses[pc] != nil {
			continue
		}
		l.Access(pc, func(slot int32, _ bool) {
			switch {
			case !l.live.Matters(pc) && !l.live.Steers(pc):
			case slot < 0:
				for _, other := range l.live.SlotsLike(slot) {
					refused[other] = true
				}
			case !refused[slot]:
				refused[slot] = !l.noteListUse(pc, slot, uses)
			}
		})
	}
	for _, pc := range slices.Sorted(maps.Keys(uses)) {
		use := uses[pc]
		if refused[use.slot] || !l.startsAsList(use.slot, uses) {
			continue
		}
		if l.lists[use.slot] == nil {
			l.lists[use.slot] = new(splitList)
			l.lists[use.slot].learn(l.Defaults[use.slot])
		}
		list := l.lists[use.slot]
		list.learn(use.named)
		list.measured = list.measured || use.sized && use.other == ir.None
		list.shrinks = list.shrinks || l.Code[pc].Op == ir.Dyn && ir.Operator(l.Code[pc].X) == ir.Minus
		l.listUses[pc] = use
	}
}

// startsAsList reports whether a slot is a list of any kind of item at first, or is set to one somewhere.
func (l *layout) startsAsList(slot int32, uses map[int32]*listUse) bool {
	if int(slot) >= len(l.Shared) || l.Shared[slot].Element != value.Any || l.live.Bit(slot) == ir.None {
		return false
	}
	for _, use := range uses {
		if use.slot == slot && use.whole {
			return true
		}
	}
	return l.Defaults[slot].Kind() == value.List
}

// noteListUse adds the instructions that go with an access to a slot, and reports whether a split list allows them.
func (l *layout) noteListUse(pc, slot int32, uses map[int32]*listUse) bool {
	in := &l.Code[pc]
	if in.Op == ir.Store {
		stored := l.live.ConstantOperand(pc, 0)
		if stored.Kind() == value.List {
			uses[pc] = &listUse{slot: slot, list: in.B, other: ir.None, whole: true, named: stored}
		}
		return stored.Kind() == value.List
	}
	if in.Op != ir.Shared || l.Shared[slot].Kind != value.List && l.Shared[slot].Kind != value.Any {
		return false
	}
	at, _, ok := l.live.OnlyReader(pc)
	for between := pc + 1; between < at; between++ {
		ok = ok && l.Code[between].Op == ir.Load
	}
	reader, last := &l.Code[at], at
	use := &listUse{slot: slot, list: in.A, other: ir.None}
	switch op := ir.Operator(reader.X); {
	case !ok:
		return false
	case reader.Op == ir.Unbox && reader.X&ir.EmptyIsFalse != 0, reader.Op == ir.Dyn && op == ir.Length && reader.B == in.A:
		use.sized = true
	case reader.Op != ir.Dyn || reader.B == reader.C:
		return false
	case op == ir.Within && reader.C == in.A:
		use.other, use.named = reader.B, l.live.ConstantOperand(at, 0)
	case (op == ir.Plus || op == ir.Minus) && reader.B == in.A && l.live.StoredIn(at, slot):
		use.other, use.named, use.sized = reader.C, l.live.ConstantOperand(at, 1), true
		last, _, _ = l.live.OnlyReader(at)
		if op == ir.Plus && use.named.IsNull() || last != at+1 {
			return false
		}
		uses[last] = &listUse{slot: slot, list: l.Code[last].B, other: ir.None}
	default:
		return false
	}
	uses[pc], uses[at] = &listUse{slot: slot, list: ir.None, other: ir.None}, use
	for within := pc + 1; within <= last; within++ {
		l.inListUse[within] = true
	}
	return true
}

// itemsOf returns the items that an operand stands for: those of a list, and else itself.
func itemsOf(v value.Value) []value.Value {
	if v.Kind() == value.List || v.IsNull() {
		return value.Elements(v)
	}
	return []value.Value{v}
}

func (s *splitList) learn(operand value.Value) {
	for _, item := range itemsOf(operand) {
		if !item.IsNull() && !slices.ContainsFunc(s.items, item.Equal) {
			s.items = append(s.items, item)
		}
	}
}

// partsFor returns the homes of a split list that an operand is about, and that of its length if that is wanted and kept.
func (l *layout) partsFor(slot int32, operand value.Value, length bool) []home {
	var parts []home
	list := l.lists[slot]
	if length && list.measured {
		parts = append(parts, home{inList, listLength, slot})
	}
	for _, item := range itemsOf(operand) {
		if i := slices.IndexFunc(list.items, item.Equal); i >= 0 && !slices.Contains(parts, home{inList, int32(i), slot}) {
			parts = append(parts, home{inList, int32(i), slot})
		}
	}
	return parts
}

// homesOf returns the home of a shared slot, or those of its parts if it is a split list.
func (l *layout) homesOf(slot int32) []home {
	if list := l.lists[slot]; list != nil {
		return l.partsFor(slot, value.OfList(list.items...), true)
	}
	return []home{{inShared, 0, slot}}
}

// partOf returns what a list has for one of the parts of a split list.
func (l *layout) partOf(list value.Value, part home) int {
	if part.unit == listLength {
		return list.Len()
	}
	n := 0
	for _, item := range value.Elements(list) {
		if item.Equal(l.lists[part.slot].items[part.unit]) {
			n++
		}
	}
	if split := l.lists[part.slot]; !split.measured && !split.shrinks {
		return min(n, 1)
	}
	return n
}

// prepareListUse gives an operator the list that it needs, or takes the parts of one that is about to be stored.
func (x *stepper) prepareListUse(pc int32, use *listUse) {
	if use.list == ir.None {
		return
	}
	frame := x.story.State().V[x.open[len(x.open)-1].base.V:]
	if x.Code[pc].Op == ir.Store {
		if use.whole {
			x.changing = x.layout.homesOf(use.slot)
		}
		for _, part := range x.changing {
			x.parts[part] = x.layout.partOf(frame[use.list], part)
			x.know(part)
		}
		return
	}
	var operand value.Value
	if use.other != ir.None {
		operand = frame[use.other]
	}
	var items []value.Value
	length := 0
	x.changing = x.layout.partsFor(use.slot, operand, use.sized)
	for _, part := range x.changing {
		x.touch(part)
		n := int(x.getPart(part).Int())
		if part.unit == listLength {
			length = n
		} else {
			items = append(items, slices.Repeat([]value.Value{x.layout.lists[use.slot].items[part.unit]}, n)...)
		}
	}
	for len(items) < length {
		items = append(items, value.OfString("\x00")) // for the other items
	}
	frame[use.list] = value.Freeze(value.OfList(items...))
}

// getPart returns a part of a split list. One that the run has neither read nor written is that of the game's own list, as at its start.
func (x *stepper) getPart(part home) value.Value {
	n, ok := x.parts[part]
	if !ok && x.end.fork == nil {
		list := x.game.State().Shared[part.slot]
		strange := func(item value.Value) bool { return !slices.ContainsFunc(x.layout.lists[part.slot].items, item.Equal) }
		if x.from.entry != ir.None && (list.Kind() != value.List || slices.ContainsFunc(value.Elements(list), strange)) {
			x.sets.giveUp(x.from.pc, "%s does not begin as a list of the items that the story names", x.sharedName(part.slot))
		}
		n = x.layout.partOf(list, part)
	}
	return value.OfInt(int64(n))
}
