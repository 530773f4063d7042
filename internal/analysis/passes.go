package analysis

import "github.com/weft/weft/internal/ir"

// PassesDiffer reports whether one pass of a loop, given by its addresses, can differ from the one before.
func (g *Graph) PassesDiffer(loop []int32) bool {
	type place struct {
		unit *ir.Unit // nil for a shared slot
		slot int32
	}
	type use struct {
		read, written bool
		afresh        bool // an instruction writes it without reading it
	}
	uses := map[place]use{}
	for _, pc := range loop {
		if g.Effects(pc).Has(ir.Draws|ir.WritesWorld|ir.Unlisted) || g.Code[pc].Op.Uses()[0] == ir.UpdatesLoop {
			return true
		}
		here := map[place]use{}
		note := func(p place, write bool) {
			here[p] = use{read: here[p].read || !write, written: here[p].written || write}
		}
		g.Access(pc, func(slot int32, write bool) { note(place{nil, slot}, write) })
		g.Frame(pc, func(slot Slot, write bool) { note(place{g.UnitAt(pc), int32(slot)}, write) })
		for p, now := range here {
			was := uses[p]
			uses[p] = use{was.read || now.read, was.written || now.written, was.afresh || now.written && !now.read}
		}
	}
	variables := map[*ir.Unit]map[Slot]*ir.Var{}
	for p, u := range uses {
		if p.unit != nil && variables[p.unit] == nil {
			variables[p.unit] = VarsBySlot(p.unit)
		}
		// A slot that is no variable hands something to the next pass only if it is never filled afresh, like the count of a [for].
		carries := p.unit == nil || variables[p.unit][Slot(p.slot)] != nil || !u.afresh
		if u.read && u.written && carries || p.slot < 0 {
			return true
		}
	}
	return false
}
