package lanes

import (
	"math"
	"slices"

	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

func num(bits uint64) float64 { return math.Float64frombits(bits) }
func bits(f float64) uint64   { return math.Float64bits(f) }

// vector holds a value for each lane, and at 0 the value that all of them have, if they have the same.
// A byte indexes it with no bounds check. Only up to Width is used, and the rest lies over the next vector.
type vector = [256]uint64

// The masks of a slot. Lane i has its value at i&mask.
const (
	same    = 0
	differs = 0xFF
)

// slot is an unboxed slot of a frame, or a field, in every lane.
type slot struct {
	*vector
	mask            uint8
	loaded, written bool
}

// operands is what a kernel works on.
type operands struct {
	reads [4]slot // by operand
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
	room, slots := make([]uint64, n*stride+len(vector{})), make([]slot, n)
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
	s, n := &f.slots[index], b.r.Slots.N[index:]
	v, first, apart := s.vector, n[f.base[f.lanes[0]]], uint64(0)
	for _, i := range f.lanes {
		x := n[f.base[i]]
		v[i], apart = x, apart|(x^first)
	}
	v[0], s.mask, s.loaded, f.loaded = first, differs, true, append(f.loaded, index)
	if apart == 0 {
		s.mask = same
	}
}

// cell returns a column, with every bit inverted as the world has it, and 0 in a lane whose entity has no such field there.
func (b *Batch) cell(column int32) *slot {
	if int(column) >= len(b.cells) {
		b.cells = append(b.cells, make([]slot, int(column)+1-len(b.cells))...)
	}
	s := &b.cells[column]
	if s.loaded {
		return s
	}
	if s.vector == nil {
		s.vector = newSlots(1)[0].vector
	}
	v, cells := s.vector, b.r.Cells.Columns[column]
	for _, i := range b.root.lanes {
		v[i] = 0
		if row := uint(b.rows[i]); row < uint(len(cells)) {
			v[i] = cells[row]
		}
	}
	s.loaded, b.used = true, append(b.used, column)
	return s
}

// write prepares a slot for a group's write, and returns the lanes to write it in. Uniform says that all would write the same.
func (b *Batch) write(f *frame, index int32, g *group, uniform bool) (*vector, []uint8) {
	s := &f.slots[index]
	if len(b.parked) > 0 && !f.brief[index] { // the lanes that wait keep what they have
		uniform = false
		if b.read(f, index).mask == same {
			for _, i := range f.lanes {
				s.vector[i] = s.vector[0]
			}
		}
	} else if !s.loaded {
		s.loaded, f.loaded = true, append(f.loaded, index)
	}
	s.written = f.lasts[index]
	if uniform {
		s.mask = same
		return s.vector, allLanes[:1]
	}
	s.mask = differs
	return s.vector, g.lanes
}

// assign gives a slot one value in each lane of a group.
func (b *Batch) assign(f *frame, index int32, g *group, x uint64) {
	out, lanes := b.write(f, index, g, true)
	for _, i := range lanes {
		out[i] = x
	}
}

// move copies a slot to one of another frame.
func (b *Batch) move(to *frame, index int32, g *group, from slot) {
	out, lanes := b.write(to, index, g, from.mask == same)
	_, _ = out[0], from.vector[0]
	for _, i := range lanes {
		out[i] = from.vector[i&from.mask]
	}
}

// commit writes back what the lanes from the next up to end have written.
func (b *Batch) commit(end int) {
	if end <= b.next {
		return
	}
	for _, f := range b.frames {
		from, _ := slices.BinarySearch(f.lanes, uint8(b.next))
		to, _ := slices.BinarySearch(f.lanes, uint8(end))
		for _, index := range f.loaded {
			if s := &f.slots[index]; s.written {
				scatter(b.r.Slots.N[index:], &f.base, s.vector, s.mask, f.lanes[from:to])
			}
		}
	}
	for _, column := range b.used {
		if s := &b.cells[column]; s.written {
			cells := b.r.Cells.Columns[column]
			for _, i := range allLanes[b.next:end] {
				if x := s.vector[i]; x != 0 {
					cells[b.rows[i]] = x
				}
			}
		}
	}
	b.r.Committed += end - b.next
	b.next = end
}

func scatter(into []uint64, at *[256]int32, v *vector, mask uint8, lanes []uint8) {
	_, _ = at[0], v[0]
	for _, i := range lanes {
		into[uint32(at[i])] = v[i&mask]
	}
}

func (b *Batch) reset() {
	for _, f := range b.frames {
		for _, index := range f.loaded {
			f.slots[index].loaded, f.slots[index].written = false, false
		}
		f.loaded, f.isOpen = f.loaded[:0], false
	}
	for _, column := range b.used {
		b.cells[column].loaded, b.cells[column].written = false, false
	}
	b.frames, b.used = b.frames[:0], b.used[:0]
	b.count, b.next, b.steps, b.work, b.losses = 0, 0, 0, 0, 0
}
