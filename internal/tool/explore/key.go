package explore

import (
	"encoding/binary"
	"hash/maphash"
	"math"
	"slices"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// key stands for a state. Among a billion states, two share one with a chance below 1 in 10²⁰.
type key [4]uint32

// site is what matters while a frame waits at an address.
type site struct {
	live  analysis.Slots
	slots []ir.Reg // the frame's own that are live
}

// keyer makes keys. Each worker has its own.
type keyer struct {
	*plan
	seeds  [2]maphash.Seed
	always analysis.Set       // live in every state
	sites  map[[2]int32]*site // by address and last line

	shared, frame analysis.Set
	maps          []value.Value
	buf           []byte
}

// site returns what is live at a frame that waits for the player, or for a call if it is not the top one.
func (k *keyer) site(pc int32, frame []uint64) *site {
	lastLine := k.live.LastLine(pc, frame)
	s := k.sites[[2]int32{pc, lastLine}]
	if s == nil {
		s = new(site)
		if k.Code[pc].Op == ir.Call {
			s.live = k.live.After(pc)
		} else {
			s.live = k.live.Before(pc)
		}
		if lastLine != 0 {
			var both analysis.Slots // the analysis shares its sets
			both.Join(s.live)
			both.Join(k.live.Before(lastLine))
			s.live = both
		}
		s.slots, k.sites[[2]int32{pc, lastLine}] = k.lasting(pc, s.live.Frame), s
	}
	return s
}

// lasting returns the live slots of a frame that last across a wait. A random node's kept roll does not:
// whatever ends the wait makes it roll again.
func (k *keyer) lasting(pc int32, live analysis.Set) []ir.Reg {
	u := k.UnitAt(pc)
	var slots []ir.Reg
	add := func(r ir.Reg) {
		if live.Has(int32(analysis.SlotOf(r))) {
			slots = append(slots, r)
		}
	}
	if len(live) == 0 {
		return nil
	}
	for i := range u.Vars {
		add(u.Vars[i].Reg)
	}
	for _, s := range u.Kept {
		if !s.Passing && s.Holds != ir.HoldsEpoch {
			add(s.Reg)
		}
	}
	for _, s := range k.Held(k.Owner(k.NodeAt(pc))) {
		add(s.Reg)
	}
	return slots
}

// of returns the key of a story that waits, and whose last line is given.
func (k *keyer) of(g *state.Game, st *state.Story, last int32) key {
	k.buf, k.maps, k.shared = k.buf[:0], k.maps[:0], append(k.shared[:0], k.always...)
	k.number(uint64(last + 1))
	k.standing(st)
	for i := range st.Frames {
		k.addFrame(st, i)
	}
	k.addShared(g)
	for i, name := range g.Extra.List {
		k.text(name)
		k.value(g.Shared[len(k.Shared)+i])
	}
	a, b := maphash.Bytes(k.seeds[0], k.buf), maphash.Bytes(k.seeds[1], k.buf)
	return key{uint32(a), uint32(a >> 32), uint32(b), uint32(b >> 32)}
}

// standing adds what a story waits for, and its timers.
func (k *keyer) standing(st *state.Story) {
	k.number(uint64(len(st.Frames))<<32 | uint64(len(st.Timers))<<8 | uint64(st.Wait))
	for i := range state.Notes {
		if state.Notes[i].Steers {
			k.value(st.Note(state.Note(i)))
		}
	}
	if st.Wait == state.AtInput {
		k.value(st.Input.Field("name"))
		k.value(st.Input.Field("default"))
	}
	if st.Wait == state.Sleeping {
		k.number(math.Float64bits(st.Left))
	}
	for i := range st.Timers {
		k.timer(&st.Timers[i])
	}
}

// capped returns the value that stands for all those of a variable that nothing can tell from v.
func (p *plan) capped(slot int32, v value.Value) value.Value {
	if ceiling := p.ceilings[slot]; ceiling > 0 && v.Kind() == value.Number && v.Float() > ceiling {
		return value.OfNumber(ceiling)
	}
	return v
}

// liveBefore returns what is live when the instruction at an address is about to run, whether or not a story can wait there.
func (k *keyer) liveBefore(pc int32, frame []uint64) analysis.Slots {
	var live analysis.Slots
	live.Join(k.live.Before(pc))
	if lastLine := k.live.LastLine(pc, frame); lastLine != 0 {
		live.Join(k.live.Before(lastLine))
	}
	return live
}

func (k *keyer) addShared(g *state.Game) {
	buf := k.buf
	for bit := range k.shared.All {
		slot := k.live.SlotOfBit(bit)
		v := k.capped(slot, k.Value(g, slot))
		switch kind := v.Kind(); {
		case kind <= value.Bool: // most are flags, and a byte each keeps the key short
			buf = append(buf, byte(kind)|byte(value.Bits(v)>>61)<<7)
		case kind.Unboxed():
			buf = binary.LittleEndian.AppendUint64(append(buf, byte(kind)), value.Bits(v))
		default:
			k.buf = buf
			k.value(v)
			buf = k.buf
		}
	}
	k.buf = buf
}

func (k *keyer) timer(t *state.Timer) {
	k.text(t.ID)
	k.text(t.Target)
	k.number(math.Float64bits(t.Left))
	k.number(uint64(t.Unit)<<32 | uint64(t.Depth)<<1 | value.Truth(t.Paused)>>61)
	if to := k.TimerTarget(k.Units[t.Unit], t.Target); to != 0 {
		k.shared.Join(k.live.Before(to).Shared)
	}
}

// addFrame must be called for each frame in turn. A call to a label shares its locals with its caller, who may read them later.
func (k *keyer) addFrame(st *state.Story, i int) {
	f := &st.Frames[i]
	site := k.site(f.PC, st.N[f.N:])
	k.number(uint64(f.PC)<<1 | value.Truth(f.Shares)>>61)
	k.shared.Join(site.live.Shared)
	if !f.Shares {
		k.frame = k.frame[:0]
	}
	k.frame.Join(site.live.Frame)
	for j := range st.Timers {
		if t := &st.Timers[j]; t.Unit == f.Unit {
			if to := k.TimerTarget(k.Units[t.Unit], t.Target); to != 0 && k.UnitAt(to).Index == f.Unit {
				k.frame.Join(k.live.Before(to).Frame)
			}
		}
	}
	for _, r := range site.slots {
		k.value(st.Get(f.Base, r.Index, r.Kind))
	}
	if f.Shares || len(st.Timers) > 0 {
		for _, v := range k.Units[f.Unit].Vars {
			if k.frame.Has(int32(analysis.SlotOf(v.Reg))) {
				k.value(st.Get(f.Base, v.Index, v.Kind))
			}
		}
	}
}

func (k *keyer) number(n uint64) { k.buf = binary.LittleEndian.AppendUint64(k.buf, n) }

func (k *keyer) text(s string) { k.buf = append(binary.AppendUvarint(k.buf, uint64(len(s))), s...) }

func (k *keyer) value(v value.Value) {
	kind := v.Kind()
	k.buf = append(k.buf, byte(kind))
	switch {
	case kind == value.Null:
	case kind.Unboxed():
		k.number(value.Bits(v))
	case kind == value.String:
		k.text(v.String())
	default:
		if kind == value.Map { // two variables may hold one map, and change it for each other
			k.number(uint64(slices.IndexFunc(k.maps, func(seen value.Value) bool { return value.Same(seen, v) })))
			k.maps = append(k.maps, v)
		}
		k.number(uint64(v.Len()))
		for name, item := range v.All() {
			if kind != value.List {
				k.value(name)
			}
			k.value(item)
		}
	}
}
