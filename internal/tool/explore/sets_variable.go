package explore

import (
	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/tool/explore/diagram"
	"github.com/weft/weft/internal/value"
)

// mostValues is how many values a number may take in the search of sets. More suggests that it has no bound. Other kinds may take eight times as many.
const mostValues = 2048

// variable is a level of the diagrams. Its values are numbered as they turn up, and it is 0 wherever it is not live.
type variable struct {
	home
	level  int32
	values []value.Value
	index  map[string]int32
}

// home is where a game keeps a variable.
type home struct {
	depth int32 // of the activation, or one of the constants below
	unit  int32
	slot  int32 // an [analysis.Slot] of the frame, or one of the graph's Variables
}

// The depths of what is in no frame.
const (
	inShared = -1 - iota
	inRunner
	inList // a part of a split list; its unit is the number of the part
)

func (h home) isShared() bool { return h.depth == inShared || h.depth == inList }

// lastLine is the line that was shown last, which names an ending.
var lastLine = home{depth: inRunner}

// homeOf returns the home of a slot of an activation. A call to a label has its caller's locals.
func (x *stepper) homeOf(depth int, slot analysis.Slot) home {
	u := x.UnitAt(x.open[depth].pc)
	for x.open[depth].shares && x.layout.unit(u).locals.Has(int32(slot)) {
		depth--
	}
	return home{int32(depth), u.Index, int32(slot)}
}

// register returns the frame that holds a variable of some activation now, and its slot there.
func (x *stepper) register(h home) (state.Base, ir.Reg) {
	depth, local := int(h.depth), x.layout.unit(x.Units[h.unit]).locals.Has(h.slot)
	for local && depth+1 < len(x.open) && x.open[depth+1].shares {
		depth++
	}
	return x.open[depth].base, analysis.Slot(h.slot).Reg()
}

func (x *stepper) get(h home) value.Value {
	switch h.depth {
	case inRunner:
		return value.OfInt(int64(x.last.node))
	case inList:
		return x.getPart(h)
	case inShared:
		return x.capped(h.slot, x.Value(x.game.State(), h.slot))
	}
	base, r := x.register(h)
	return x.story.State().Get(base, r.Index, r.Kind)
}

func (x *stepper) put(h home, v value.Value) {
	switch h.depth {
	case inRunner:
		x.last = said{node: int32(v.Int())}
	case inList:
		x.parts[h] = int(v.Int())
	case inShared:
		x.SetValue(x.game.State(), h.slot, value.Copy(v))
	default:
		base, r := x.register(h)
		x.story.State().Put(base, r.Index, r.Kind, value.Copy(v))
	}
}

// isKnown reports whether this run has read or written what is at a home, so that the game holds its true value.
func (x *stepper) isKnown(h home) bool {
	if h.isShared() && x.anew && !x.Variables[h.slot].Lasting {
		return true
	}
	return h.depth >= x.floor || x.known[h]
}

// unread returns the variable at a home if it is live where the run began, and the run does not know it yet.
func (x *stepper) unread(h home) *variable {
	switch {
	case x.isKnown(h):
		return nil
	case !h.isShared():
		return x.from.at(h)
	case x.from.shared.Has(x.live.Bit(h.slot)):
		return x.layout.shared(h)
	}
	return nil
}

// touch is called before the game reads or writes what is at a home. If that is unread, the run forks by its value.
func (x *stepper) touch(h home) {
	if x.end.fork != nil {
		return
	}
	if v := x.unread(h); v != nil {
		n, ok := x.branch(fork{variable: v})
		if !ok {
			return
		}
		x.put(h, v.values[n])
		x.end.changes = append(x.end.changes, diagram.Change{Level: v.level, From: n, To: diagram.Any})
		x.deepestRead = max(x.deepestRead, v.level)
	}
	x.know(h)
}

func (x *stepper) know(h home) {
	if !x.known[h] {
		x.known[h], x.touched = true, append(x.touched, h)
	}
}

// accesses visits the home of each variable that the instruction at an address may write, or reads to some effect.
func (x *stepper) accesses(pc int32, inFrame bool, visit func(home)) {
	uses, top := x.layout.usesAt(pc), len(x.open)-1
	for _, slot := range uses.shared {
		visit(home{inShared, 0, slot})
	}
	if !inFrame {
		return
	}
	for _, slot := range uses.frame {
		visit(x.homeOf(top, slot))
	}
	if top == 0 || !x.Code[pc].Op.Effects().Has(ir.Returns) || x.Code[x.open[top-1].pc].Op != ir.Call {
		return
	}
	for _, result := range x.Calls[x.Code[x.open[top-1].pc].A].Results {
		local := result.Local
		if u := x.UnitAt(pc); u != x.Calls[x.Code[x.open[top-1].pc].A].Unit { // a jump has put another script in the callee's place
			local = u.Var(result.Name)
		}
		if slot, ok := x.Globals[result.Name]; local == nil && ok {
			visit(home{inShared, 0, slot})
		} else if local != nil {
			visit(x.homeOf(top, analysis.SlotOf(local.Reg)))
		}
		visit(x.homeOf(top-1, analysis.SlotOf(result.Val.Reg)))
	}
}

// numberOf returns the number of the value that a variable has in the game.
func (x *stepper) numberOf(v *variable) int32 {
	now, k := x.get(v.home), &x.keyer
	k.buf, k.maps = k.buf[:0], k.maps[:0]
	k.value(now)
	n, ok := v.index[string(k.buf)]
	switch {
	case ok:
	case len(v.values) >= mostValues && now.IsNumber() || len(v.values) >= 8*mostValues:
		x.sets.giveUp(x.from.pc, "%s takes over %d values", x.nameOf(v.home), len(v.values))
	default:
		n = int32(len(v.values))
		v.values, v.index[string(k.buf)] = append(v.values, value.Freeze(value.Copy(now))), n
	}
	return n
}

// change adds to the run's rule that a variable ends with a value.
func (x *stepper) change(v *variable, to int32, reads int) {
	for i := range x.end.changes[:reads] {
		if c := &x.end.changes[i]; c.Level == v.level {
			if c.From != to {
				c.To = to
			}
			return
		}
	}
	x.end.changes = append(x.end.changes, diagram.Change{Level: v.level, From: diagram.Any, To: to})
}

// arrive ends a run at the place where the story stands, and completes its rule.
func (x *stepper) arrive(cut bool) {
	if len(x.game.State().Extra.List) > 0 {
		x.sets.giveUp(x.from.pc, "a global is set by a computed name")
		return
	}
	from, to := x.from, x.placeHere(cut)
	for _, v := range to.framed {
		if had := from.at(v.home); had != nil && had != v { // it has another level there
			x.touch(v.home)
		}
	}
	if x.end.fork != nil {
		return
	}
	reads := len(x.end.changes)
	x.end.to = to
	for _, v := range to.framed {
		if from.at(v.home) != v || x.isKnown(v.home) {
			x.change(v, x.numberOf(v), reads)
		}
	}
	for _, v := range from.framed {
		if to.at(v.home) != v {
			x.change(v, 0, reads)
		}
	}
	x.changeShared(from, to, reads)
}

// changeShared adds to the run's rule the shared variables that it has written, and those that are no longer live.
func (x *stepper) changeShared(from, to *place, reads int) {
	fresh := to.shared.Minus(from.shared) // whose every part has been written
	if x.anew {
		for bit := range to.shared.All {
			if !x.Variables[x.live.SlotOfBit(bit)].Lasting {
				fresh.Add(bit)
			}
		}
	}
	write := func(h home) {
		v := x.layout.shared(h)
		x.change(v, x.numberOf(v), reads)
	}
	for _, h := range x.touched {
		if h.isShared() && to.shared.Has(x.live.Bit(h.slot)) && !fresh.Has(x.live.Bit(h.slot)) {
			write(h)
		}
	}
	for bit := range fresh.All {
		for _, h := range x.layout.homesOf(x.live.SlotOfBit(bit)) {
			write(h)
		}
	}
	for bit := range from.shared.Minus(to.shared).All {
		for _, h := range x.layout.homesOf(x.live.SlotOfBit(bit)) {
			x.change(x.layout.shared(h), 0, reads)
		}
	}
}

// nameOf names a variable for a writer.
func (p *plan) nameOf(h home) string {
	if h.isShared() {
		return p.sharedName(h.slot)
	}
	if v := analysis.VarsBySlot(p.Units[h.unit])[analysis.Slot(h.slot)]; v != nil && h.depth >= 0 {
		return v.Name
	}
	return "a value that is worked out there"
}
