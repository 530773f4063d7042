package analysis

import (
	"context"
	"math"
	"slices"

	"github.com/weft/weft/internal/ir"
)

// Live says, for each place where a story waits, which variables can still steer it or make it warn.
// One that is only shown, or overwritten before it is read, is not live.
//
// It is worked out in two passes. The first lets a return lead to every caller, and finds the
// instructions whose results matter. The second follows only those, and stops at a return or a dead end:
// whoever asks knows the real callers, timers and last lines, and joins what is live for each.
type Live struct {
	*Graph
	types  Types
	bits   []int32 // by shared slot, or None for one that nothing reads
	slots  []int32 // by bit
	byRole [math.MaxUint8 + 1]Set
	handed Slots // the globals that a call may take as results

	matters []bool // by address: something that it writes is live
	blocks
	second bool
	coarse bool // the sets grew too large, so all that is read anywhere counts as live
}

// maxWords bounds the memory of the sets, to 256 MB.
const maxWords = 32 << 20

// Liveness analyses the program. Again holds the addresses at which a story may start once another has ended.
// If ctx ends first, the answer is right but merges less.
func (g *Graph) Liveness(ctx context.Context, types Types, again []int32) *Live {
	l := &Live{Graph: g, types: types, matters: make([]bool, len(g.Code))}
	l.numberShared()
	l.findBlocks(again)
	l.coarse = g.timersComputed || !l.solve(ctx)
	if !l.coarse {
		l.second = true
		l.findDeadEnds()
		l.coarse = !l.solve(ctx)
	}
	return l
}

func (l *Live) numberShared() {
	read := make([]bool, len(l.Variables))
	var whole [len(l.byRole)]bool
	for pc := range int32(len(l.Code)) {
		l.Access(pc, func(slot int32, write bool) {
			if slot >= 0 {
				read[slot] = read[slot] || !write
			} else if !write {
				whole[-1-slot] = true
			}
		})
	}
	l.bits = slices.Repeat([]int32{ir.None}, len(l.Variables))
	for slot := range l.Variables {
		if role := l.Variables[slot].Role; read[slot] || whole[role] {
			l.bits[slot], l.slots = int32(len(l.slots)), append(l.slots, int32(slot))
			l.byRole[role].Add(l.bits[slot])
		}
	}
}

// SlotOfBit returns the shared slot that a member of [Slots.Shared] stands for.
func (l *Live) SlotOfBit(bit int32) int32 { return l.slots[bit] }

// Bit returns what stands for a shared slot in [Slots.Shared], or None if it is never live.
func (l *Live) Bit(slot int32) int32 { return l.bits[slot] }

// SlotsLike returns the shared slots that can be live and that AnyGlobal, AnyVisits or AnyField may stand for.
func (l *Live) SlotsLike(unknown int32) []int32 {
	var slots []int32
	for bit := range l.byRole[-1-unknown].All {
		slots = append(slots, l.slots[bit])
	}
	return slots
}

// Detailed reports whether it is known which of a unit's temporaries are live at each address.
func (l *Live) Detailed(u *ir.Unit) bool { return !l.coarse && !l.opaque[u.Index] }

// Matters reports whether what the instruction at an address yields can steer the story.
func (l *Live) Matters(pc int32) bool { return l.coarse || l.matters[pc] }

// Before returns what is live when the instruction at an address is about to run, in its own frame and those that it opens.
func (l *Live) Before(pc int32) Slots {
	if l.coarse {
		return l.everything(pc)
	}
	if block := l.blockAt[pc]; block != ir.None {
		return l.in[block]
	}
	var s Slots
	l.walk(pc, &s)
	return s
}

// After returns what is live in a caller when the call at an address returns.
func (l *Live) After(call int32) Slots {
	if l.coarse {
		return l.everything(call)
	}
	var s Slots
	l.ways(call, func(to int32, way ir.Way, _ bool) {
		if way != ir.ByCall {
			s.Join(l.in[l.blockAt[to]])
		}
	})
	return s
}

// LastLine returns the address that a dead end would go back to from pc, given the frame's unboxed slots, or 0 if none can.
// What is live there is live at pc too.
func (l *Live) LastLine(pc int32, frame []uint64) int32 {
	if !l.mayDeadEnd(pc) {
		return 0
	}
	return int32(frame[l.lastLine[l.UnitAt(pc).Index]])
}

func (l *Live) everything(pc int32) Slots {
	var s Slots
	for _, set := range l.byRole {
		s.Shared.Join(set)
	}
	if u := l.UnitAt(pc); u != nil {
		s.Frame = slices.Repeat(Set{^uint64(0)}, max(len(u.N), len(u.V))/32+1)
	}
	return s
}

// solve finds what is live at the start of each block, and reports whether it could.
func (l *Live) solve(ctx context.Context) bool {
	edges := l.blockEdges()
	back, order := edges.Reversed(), edges.PostOrder()
	l.in = make([]Slots, edges.Len())
	dirty := slices.Repeat([]bool{true}, edges.Len())
	var s Slots
	for changed := true; changed; {
		changed = false
		words := 0
		for _, block := range order {
			if !dirty[block] {
				continue
			}
			dirty[block], s.Shared, s.Frame = false, s.Shared[:0], s.Frame[:0]
			l.walk(l.starts[block], &s)
			old, next := l.in[block], Slots{}
			if to := edges.From(block); len(to) > 0 {
				next = l.in[to[0]]
			}
			now := Slots{keep(s.Shared, old.Shared, next.Shared), keep(s.Frame, old.Frame, next.Frame)}
			if slices.Equal(now.Shared, old.Shared) && slices.Equal(now.Frame, old.Frame) {
				continue
			}
			if !slices.Equal(now.Shared, next.Shared) {
				words += len(now.Shared)
			}
			l.in[block], changed = now, true
			if words+len(now.Frame) > maxWords {
				return false
			}
			if !slices.Equal(now.Frame, next.Frame) {
				words += len(now.Frame)
			}
			for _, from := range back.From(block) {
				dirty[from] = true
			}
		}
		if ctx.Err() != nil {
			return false
		}
	}
	return true
}

// walk adds to s what is live at an address, going backward from the end of its block.
func (l *Live) walk(from int32, s *Slots) {
	join := func(to int32, _ ir.Way, frame bool) {
		if block := l.blockAt[to]; block != ir.None {
			s.Shared.Join(l.in[block].Shared)
			if frame {
				s.Frame.Join(l.in[block].Frame)
			}
		}
	}
	for pc := l.blockEnd(from) - 1; pc >= from; pc-- {
		if l.isHub(pc) {
			l.ways(pc, join)
			continue
		}
		fault := l.Code[pc].Op.Uses()[0] == ir.MayWriteV // it writes nothing on its way to K
		l.ways(pc, func(to int32, way ir.Way, frame bool) {
			if !fault || to == pc+1 {
				join(to, way, frame)
			}
		})
		l.transfer(pc, s)
		if fault && l.Steers(pc) {
			join(int32(l.Code[pc].K), ir.ByStep, true)
		}
	}
}

// transfer turns what is live after an instruction into what is live before it.
func (l *Live) transfer(pc int32, s *Slots) {
	in, u := &l.Code[pc], l.UnitAt(pc)
	if u == nil {
		return
	}
	opaque := l.opaque[u.Index]
	if !l.second && !l.matters[pc] {
		l.matters[pc] = opaque || l.writesLive(pc, s)
	}
	if u.Story {
		l.kill(pc, s)
	}
	if !l.matters[pc] && !l.Steers(pc) {
		return
	}
	l.Access(pc, func(slot int32, write bool) {
		if !write && slot >= 0 {
			s.Shared.Add(l.bits[slot])
		} else if !write {
			s.Shared.Join(l.byRole[-1-slot])
		}
	})
	if !u.Story || in.Op == ir.Verb && !l.VerbCalls[in.A].Verb.Builtin { // the search never calls the game's verbs
		return
	}
	l.Frame(pc, func(slot Slot, write bool) {
		if !write {
			s.Frame.Add(int32(slot))
		}
	})
	if in.Op == ir.Show { // it only steers if a dead end can lead back to it, and then by what its menu offers
		l.options(in.A, func(o *ir.Option) {
			if o.Once != ir.None {
				s.Shared.Add(l.bits[o.Once])
			}
		})
	}
	if in.Op.Effects().Has(ir.Returns) {
		s.Join(l.handed)
		s.Frame.Join(l.results[u.Index])
	}
}

func (l *Live) writesLive(pc int32, s *Slots) bool {
	live := false
	l.Access(pc, func(slot int32, write bool) {
		live = live || write && (slot == AnyGlobal || slot >= 0 && s.Shared.Has(l.bits[slot]) || slot < 0 && s.Shared.Meets(l.byRole[-1-slot]))
	})
	l.Frame(pc, func(slot Slot, write bool) { live = live || write && s.Frame.Has(int32(slot)) })
	return live
}

// kill removes what an instruction always overwrites.
func (l *Live) kill(pc int32, s *Slots) {
	if in := &l.Code[pc]; in.Op.Uses()[0] == ir.WritesS || in.Op == ir.Store && in.X == 0 && !l.MayFail(l.types, pc) {
		s.Shared.remove(l.bits[in.A])
	}
	l.frame(pc, func(slot Slot, m mode) {
		if m == overwrites && (l.Code[pc].Op != ir.Command || !l.timed) { // a timer may run out before an input is answered
			s.Frame.remove(int32(slot))
		}
	})
}

// Steers reports whether an instruction's operands matter even if nothing that it writes does.
func (l *Live) Steers(pc int32) bool {
	if op := l.Code[pc].Op; op == ir.Dyn || op == ir.Store {
		return l.MayFail(l.types, pc)
	}
	return l.Effects(pc).Has(ir.Steers)
}
