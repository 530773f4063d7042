package lanes

import (
	"math"
	"slices"

	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

func num(bits uint64) float64 { return math.Float64frombits(bits) }
func bits(f float64) uint64   { return math.Float64bits(f) }

// vector holds the bits of a slot for each lane, and at 0 those that all of them have, if they have the same.
// A byte indexes it with no bounds check. Only up to Width is used, and the rest lies over the next vector.
type vector = [256]float64

// slot is an unboxed slot of a frame, in every lane.
type slot struct {
	*vector
	uniform         bool // all lanes have what is at 0
	spread          bool // each lane has its own value at its own index
	loaded, written bool
}

// operands is what a kernel works on.
type operands struct {
	reads [4]*vector // by operand
	out   *vector
	jumps [256]uint8 // by lane, 1 or 0
	keys  []uint8
}

// frame is the frame of one call, or of the graph itself, in every lane.
type frame struct {
	*plan
	slots   []slot
	values  []value.Value // the tagged slots, which are the same in all lanes
	base    [256]int32    // by lane; negative where it has no such frame
	lanes   []uint8       // that have one, in order
	loaded  []int32       // the slots that are
	callees []*frame      // by the slot that holds them
	isOpen  bool
}

func newSlots(n int) []slot {
	const stride = Width + 1 + 8 // a cache line more, so that vectors do not compete for one set
	room, slots := make([]float64, n*stride+len(vector{})), make([]slot, n)
	for i := range slots {
		slots[i].vector = (*vector)(room[i*stride:])
	}
	return slots
}

// newFrame returns a frame of a graph, or nil if the game's vectors would take too much memory.
func (r *Runner) newFrame(graph int32) *frame {
	const overhead = 4 // of a frame, in vectors
	u := r.Program.Units[graph]
	if r.slots+len(u.N)+overhead > maxSlots {
		return nil
	}
	r.slots += len(u.N) + overhead
	return &frame{plan: r.planOf(graph), slots: newSlots(len(u.N)), values: make([]value.Value, len(u.V)), callees: make([]*frame, len(u.N))}
}

func (b *Batch) open(f *frame, lanes []uint8) {
	f.lanes, f.isOpen, b.frames = append(f.lanes[:0], lanes...), true, append(b.frames, f)
}

// callee returns the frame that a slot of f holds, or nil if there is no room for it.
func (b *Batch) callee(f *frame, index, graph int32) *frame {
	if f.callees[index] == nil {
		f.callees[index] = b.r.newFrame(graph)
	}
	callee := f.callees[index]
	if callee == nil || callee.isOpen {
		return callee
	}
	b.open(callee, f.lanes)
	n, missing := b.r.Slots.N, false
	for _, i := range f.lanes {
		packed := n[f.base[i]+index]
		callee.base[i] = state.Unpack(packed).N
		if packed == 0 {
			callee.base[i], missing = -1, true
		}
	}
	if missing {
		callee.lanes = slices.DeleteFunc(callee.lanes, func(i uint8) bool { return callee.base[i] < 0 })
	}
	return callee
}

// read returns a slot of a frame, gathering it if need be.
func (b *Batch) read(f *frame, index int32) *slot {
	s := &f.slots[index]
	if !s.loaded {
		b.gather(f, index)
	}
	return s
}

func (b *Batch) gather(f *frame, index int32) {
	s := &f.slots[index]
	s.uniform, s.spread, s.loaded = gather(s.vector, b.r.Slots.N[index:], &f.base, f.lanes), true, true
	f.loaded = append(f.loaded, index)
}

// gather fills a vector, and reports whether all lanes have the same.
func gather(v *vector, from []uint64, at *[256]int32, lanes []uint8) bool {
	first, apart := from[at[lanes[0]]], uint64(0)
	v[0] = num(first)
	for _, i := range lanes {
		x := from[uint32(at[i])]
		v[i], apart = num(x), apart|(x^first)
	}
	return apart == 0
}

// each returns a slot's vector with a value in every lane.
func (b *Batch) each(s *slot) *vector {
	if !s.spread {
		s.spread = true
		v, x := s.vector, s.vector[0]
		for i := 0; i <= int(b.count); i += 8 {
			eight := (*[8]float64)(v[i&Width:])
			eight[0], eight[1], eight[2], eight[3], eight[4], eight[5], eight[6], eight[7] = x, x, x, x, x, x, x, x
		}
	}
	return s.vector
}

// shares reports whether lanes that wait have values in a slot, which a group's write must leave alone.
func (b *Batch) shares(f *frame, index int32) bool { return len(b.parked) > 0 && !f.brief[index] }

// write prepares a slot for a group's write, and returns the lanes to write it in. Uniform may be set only if the slot is not shared.
func (b *Batch) write(f *frame, index int32, g *group, uniform bool) (*vector, []uint8) {
	s := &f.slots[index]
	if b.shares(f, index) {
		b.each(b.read(f, index))
	} else if !s.loaded {
		s.loaded, f.loaded = true, append(f.loaded, index)
	}
	s.written, s.uniform, s.spread = f.lasts[index], uniform, !uniform
	if uniform {
		return s.vector, allLanes[:1]
	}
	return s.vector, g.lanes
}

// assign gives a slot one value in each lane of a group.
func (b *Batch) assign(f *frame, index int32, g *group, x uint64) {
	out, lanes := b.write(f, index, g, !b.shares(f, index))
	for _, i := range lanes {
		out[i] = num(x)
	}
}

// move copies a slot to another, of any frame.
func (b *Batch) move(to *frame, index int32, g *group, from *slot) {
	if from.uniform {
		b.assign(to, index, g, bits(from.vector[0]))
		return
	}
	out, lanes := b.write(to, index, g, false)
	if !b.shares(to, index) {
		copy(out[:b.count+1], from.vector[:])
		return
	}
	in := from.vector
	_, _ = out[0], in[0]
	for _, i := range lanes {
		out[i] = in[i]
	}
}

// commit writes back what the lanes from the next up to end have written.
func (b *Batch) commit(end int) {
	if end <= b.next {
		return
	}
	all := allLanes[b.next:end]
	for _, f := range b.frames {
		lanes := all
		if len(f.lanes) < int(b.count) {
			from, _ := slices.BinarySearch(f.lanes, uint8(b.next))
			to, _ := slices.BinarySearch(f.lanes, uint8(end))
			lanes = f.lanes[from:to]
		}
		for _, index := range f.loaded {
			if s := &f.slots[index]; s.written {
				scatter(b.r.Slots.N[index:], &f.base, b.each(s), lanes)
			}
		}
	}
	b.commitFields(all)
	b.r.Committed += end - b.next
	b.next = end
}

func scatter(into []uint64, at *[256]int32, v *vector, lanes []uint8) {
	_, _ = at[0], v[0]
	for _, i := range lanes {
		into[uint32(at[i])] = bits(v[i])
	}
}

func (b *Batch) reset() {
	for _, f := range b.frames {
		for _, index := range f.loaded {
			f.slots[index].loaded, f.slots[index].written = false, false
		}
		f.loaded, f.isOpen = f.loaded[:0], false
	}
	for _, f := range b.used {
		f.loaded, f.written = false, false
	}
	b.frames, b.used = b.frames[:0], b.used[:0]
	b.count, b.next, b.steps, b.work, b.losses = 0, 0, 0, 0, 0
}
