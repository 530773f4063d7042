package lanes

import (
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// frame is the frame of one call, or of the graph itself, in every lane.
type frame struct {
	*plan
	slots   []slot
	values  []value.Value // the tagged slots, which are the same in all lanes
	base    indexes       // negative where a lane has no such frame
	gaps    bool          // some lane has none
	loaded  []int32       // the slots that are
	callees []*frame      // by the slot that holds them
	isOpen  bool
}

// newFrame returns a frame of a graph, or nil if the game's vectors could take too much memory.
func (r *Runner) newFrame(graph int32) *frame {
	const overhead = 1 // of a frame, in vectors
	u := r.Program.Units[graph]
	if r.slots+len(u.N)+overhead > maxSlots {
		return nil
	}
	r.slots += len(u.N) + overhead
	return &frame{plan: r.planOf(graph), slots: make([]slot, len(u.N)), values: make([]value.Value, len(u.V)), callees: make([]*frame, len(u.N))}
}

func (b *batch) open(f *frame) {
	f.isOpen, b.frames = true, append(b.frames, f)
}

// callee returns the frame that a slot of f holds, or nil if there is no room for it.
func (b *batch) callee(f *frame, index, graph int32) *frame {
	if f.callees[index] == nil {
		f.callees[index] = b.r.newFrame(graph)
	}
	callee := f.callees[index]
	if callee == nil || callee.isOpen {
		return callee
	}
	b.open(callee)
	callee.gaps = findFrames(&callee.base, b.r.World.N[index:], f.base[:b.count])
	pad(&callee.base, b.count)
	return callee
}

// findFrames notes where the frames that some lanes hold in a slot begin, and reports whether one holds none.
func findFrames(bases *indexes, from []uint64, at []int32) (gaps bool) {
	out := bases[:len(at)]
	for i, place := range at {
		if place := uint(uint32(place)); place < uint(len(from)) && from[place] != 0 {
			out[i] = state.Unpack(from[place]).N
		} else {
			out[i], gaps = -1, true
		}
	}
	return gaps
}

// read returns a slot of a frame, good for the lanes of a group.
func (b *batch) read(f *frame, index int32, g *group) *slot {
	s := &f.slots[index]
	if !s.loaded {
		b.gather(f, index, g)
	}
	return s
}

func (b *batch) gather(f *frame, index int32, g *group) {
	if !b.few(int(g.count)) {
		b.gatherAll(f, index, g)
		return
	}
	s := &f.slots[index]
	s.ready()
	s.uniform, s.spread = gatherSome(s.vector, b.r.World.N[index:], &f.base, asTheyAre, g.lanes()), true
}

func (b *batch) gatherAll(f *frame, index int32, g *group) {
	s := f.load(index)
	s.uniform, s.spread = gather(s.vector, b.r.World.N[index:], &f.base, b.count, g.list[0]), true
}

// load returns a slot for the caller to fill.
func (f *frame) load(index int32) *slot {
	s := &f.slots[index]
	s.ready()
	s.loaded, f.loaded = true, append(f.loaded, index)
	return s
}

// shares reports whether lanes that wait have values in a slot, which a group's write must leave alone.
func (b *batch) shares(f *frame, index int32) bool { return len(b.parked) > 0 && !f.brief[index] }

// write prepares a slot for a group's write. It returns the vector, and the lanes to write in it.
// Those are one for all if the result is uniform, and no other lane has a value there.
func (b *batch) write(f *frame, index int32, g *group, uniform bool) (*vector, *group) {
	s := &f.slots[index]
	if b.shares(f, index) {
		if !s.loaded {
			b.gatherAll(f, index, g)
		}
		if f.lasts[index] {
			b.noteWrite(s, g)
		}
		s.uniform = false
		return b.each(s), g
	}
	if !s.loaded {
		f.load(index)
	}
	s.written, s.uniform, s.spread = f.lasts[index], uniform, !uniform
	switch {
	case uniform:
		return s.vector, &b.r.scalar
	case 2*int(g.count) > b.count: // working out a few lanes in vain is quicker than picking
		return s.vector, &b.r.dense
	}
	return s.vector, g
}

// assign gives a slot one value in each lane of a group.
func (b *batch) assign(f *frame, index int32, g *group, x float64) {
	out, lanes := b.write(f, index, g, true)
	for _, i := range lanes.lanes() {
		out[i] = x
	}
}

// move copies a slot to another, of any frame.
func (b *batch) move(to *frame, index int32, g *group, from *slot) {
	if from.uniform {
		b.assign(to, index, g, from.vector[everyLane])
		return
	}
	in := from.vector
	out, lanes := b.write(to, index, g, false)
	if lanes.dense {
		copy(out[:b.count], in[:])
		return
	}
	_, _ = out[0], in[0]
	for _, i := range lanes.lanes() {
		out[i] = in[i]
	}
}
