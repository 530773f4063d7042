package analysis

import (
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// Ceilings returns, for each variable that only counts up and is only compared with numbers, a number above all of
// those. From there on its values are alike until it is set afresh, so a loop through it closes. Reached is by address.
func (l *Live) Ceilings(reached []bool) map[int32]float64 {
	ceilings, free := map[int32]float64{}, map[int32]bool{}
	for pc := range int32(len(l.Code)) {
		if !reached[pc] || l.Code[pc].Op == ir.Turn || !l.Matters(pc) && !l.Steers(pc) {
			continue
		}
		l.Access(pc, func(slot int32, write bool) {
			switch {
			case write:
			case slot < 0:
				for _, other := range l.SlotsLike(slot) {
					free[other] = true
				}
			default:
				against, ok := l.comparedWith(pc, slot)
				ceilings[slot], free[slot] = max(ceilings[slot], against+1), free[slot] || !ok
			}
		})
	}
	for slot := range free {
		if free[slot] {
			delete(ceilings, slot)
		}
	}
	return ceilings
}

// comparedWith follows the value of a variable that is read at an address. It reports whether that is only compared with a
// number, which it returns, or only raised by a number and stored back.
func (l *Live) comparedWith(read, variable int32) (float64, bool) {
	pc, slot, ok := l.OnlyReader(read)
	if !ok {
		return 0, false
	}
	in := &l.Code[pc]
	if in.Op == ir.Unbox && value.Kind(in.X) == value.Number {
		return l.comparedWith(pc, variable)
	}
	switch in.Op {
	case ir.Truth, ir.Unbox:
		return 0, in.Op == ir.Truth || value.Kind(in.X) == value.Bool
	case ir.LessK, ir.GreaterK, ir.JumpLessK, ir.JumpGreaterK:
		return in.Float(), true
	case ir.AddK:
		return 0, in.Float() >= 0 && l.StoredIn(pc, variable)
	case ir.Dyn:
		other := l.types[pc][1]
		if slot == tagged(in.C) {
			other = l.types[pc][0]
		}
		if other.Const == ir.None || !l.Consts[other.Const].IsNumber() {
			return 0, false
		}
		n := l.Consts[other.Const].Float()
		if op := ir.Operator(in.X); op == ir.Plus {
			return 0, n >= 0 && l.StoredIn(pc, variable)
		}
		return n, Compares(ir.Operator(in.X))
	}
	return 0, false
}

// ConstantOperand returns the first or second operand of the Dyn or Store at an address if that is a constant, and else null.
func (l *Live) ConstantOperand(pc int32, which int) value.Value {
	if operands, ok := l.types[pc]; ok && operands[which].Const != ir.None {
		return l.Consts[operands[which].Const]
	}
	return value.Value{}
}

// StoredIn reports whether what the instruction at an address makes is only stored in a shared slot.
func (l *Live) StoredIn(pc, variable int32) bool {
	store, _, ok := l.OnlyReader(pc)
	return ok && (l.Code[store].Op == ir.Store || l.Code[store].Op == ir.StoreN) && l.Code[store].A == variable
}

// OnlyReader returns the slot that the instruction at an address fills, and the one instruction that reads that,
// if there is one, and no jump comes between.
func (l *Live) OnlyReader(pc int32) (reader int32, slot Slot, ok bool) {
	const reach = 32
	switch in := &l.Code[pc]; in.Op.Uses()[0] {
	case ir.WritesN:
		slot = unboxed(in.A)
	case ir.WritesV, ir.MayWriteV:
		slot = tagged(in.A)
	default:
		return 0, 0, false
	}
	for reader = pc + 1; reader < min(pc+reach, int32(len(l.Code))); reader++ {
		var read, written bool
		l.frame(reader, func(s Slot, m mode) {
			read, written = read || s == slot && m == reads, written || s == slot && m == overwrites
		})
		in, needed, branches := &l.Code[reader], false, false
		l.Next(reader, func(to int32, way ir.Way) {
			if way != ir.ByCall {
				onward := to == reader+1
				needed = needed || (!onward || read && !written) && (!written || in.Op != ir.Dyn) && l.Before(to).Frame.Has(int32(slot))
				branches = branches || !onward && in.Op != ir.Dyn
			}
		})
		if read || written || needed || branches || in.Op.Effects().Has(ir.Stops|ir.Waits) {
			return reader, slot, read && !needed
		}
	}
	return 0, 0, false
}
