package lanes

import (
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// group is lanes that are at one instruction.
type group struct {
	lanes    []uint8
	pc, rank int32 // while it is parked
	spent    int   // of the budget, by the lane that has spent most, or more
}

func (r *Runner) newGroup() *group {
	last := len(r.spare) - 1
	if last < 0 {
		return &group{lanes: make([]uint8, 0, Width)}
	}
	g := r.spare[last]
	g.lanes, g.spent, r.spare = g.lanes[:0], 0, r.spare[:last]
	return g
}

// park makes a group wait at an instruction, with any that waits there already.
// The groups of one frame lie above a floor, with the one to go on first at the top.
func (b *Batch) park(g *group, pc, rank int32, floor int) {
	at := len(b.parked)
	for at > floor && b.parked[at-1].rank < rank {
		at--
	}
	if at == floor || b.parked[at-1].rank != rank {
		g.pc, g.rank, b.parked = pc, rank, slices.Insert(b.parked, at, g)
		return
	}
	other := b.parked[at-1]
	other.lanes, other.spent, b.r.spare = append(other.lanes, g.lanes...), max(other.spent, g.spent), append(b.r.spare, g)
}

// drop leaves to the machine the lanes of a group for which lost holds, or all of them if it is nil.
func (b *Batch) drop(g *group, lost func(lane uint8) bool) {
	kept := g.lanes[:0]
	for _, i := range g.lanes {
		if lost == nil || lost(i) {
			b.r.dropped, b.losses = append(b.r.dropped, b.turns[i]), b.losses+1
		} else {
			kept = append(kept, i)
		}
	}
	g.lanes = kept
}

// walk runs a group from an address until each of its lanes has left the frame's graph or is dropped. It returns those that left.
func (b *Batch) walk(f *frame, pc int32, g *group, depth int) *group {
	code, floor := b.r.Program.Code, len(b.parked)
	for {
		rank := int32(left)
		if pc != ir.None && len(g.lanes) > 0 {
			rank = f.ranks[pc-f.first]
		}
		if top := len(b.parked) - 1; top >= floor && b.parked[top].rank <= rank {
			b.park(g, pc, rank, floor)
			top = len(b.parked) - 1
			g, b.parked = b.parked[top], b.parked[:top]
			pc, rank = g.pc, g.rank
		}
		if rank == left {
			return g
		}
		in := &code[pc]
		pc++
		g.spent += int(in.Cost)
		b.steps, b.work = b.steps+1, b.work+len(g.lanes)
		switch {
		case g.spent > b.r.Budget:
			b.drop(g, nil)
		case in.Op == ir.Move:
			b.move(f, in.A, g, b.read(f, in.B))
		case computes[in.Op] != nil:
			out, lanes := b.write(f, in.A, g, b.load(f, in, !b.shares(f, in.A)))
			b.r.out = out
			computes[in.Op](in, &b.r.operands, lanes)
		case tests[in.Op] != nil:
			pc = b.branch(f, in, g, pc, floor)
		case in.Op == ir.Jump:
			pc = in.C
		case in.Op == ir.Leave:
			pc = ir.None
		case in.Op == ir.Enter:
			g = b.walk(f.callees[in.A], in.C, g, depth+1)
		default:
			b.access(f, in, g, depth)
		}
	}
}

// load hands the kernels the slots that an instruction reads. It reports whether one lane can stand
// for all: uniform allows that, and each slot is the same in all. If not, each has a value in every lane.
func (b *Batch) load(f *frame, in *ir.Instr, uniform bool) bool {
	indexes := [...]int32{in.A, in.B, in.C, int32(in.K)}
	for _, operand := range readsOf[in.Op] {
		s := b.read(f, indexes[operand&3])
		b.r.reads[operand&3], uniform = s.vector, uniform && s.uniform
	}
	if !uniform {
		for _, operand := range readsOf[in.Op] {
			b.each(&f.slots[indexes[operand&3]])
		}
	}
	return uniform
}

// readsOf lists, by opcode, the operands that are unboxed slots to read.
var readsOf = func() (reads [ir.Ops][]uint8) {
	for op := range reads {
		for i, use := range ir.Op(op).Uses() {
			if use == ir.ReadsN {
				reads[op] = append(reads[op], uint8(i))
			}
		}
	}
	return reads
}()

// branch returns where a group goes on. If only some of its lanes jump, they are parked where they jump to.
func (b *Batch) branch(f *frame, in *ir.Instr, g *group, next int32, floor int) int32 {
	lanes := g.lanes
	if b.load(f, in, true) {
		lanes = allLanes[:1]
	}
	switch int(tests[in.Op](in, &b.r.operands, lanes)) {
	case 0:
		return next
	case len(lanes):
		return in.C
	}
	taken, jumps := b.r.newGroup(), &b.r.jumps
	away := taken.lanes[:len(lanes)]
	var staying, leaving uint8
	for _, i := range lanes { // with no branch, which the processor could not predict
		lanes[staying], away[leaving] = i, i
		staying, leaving = staying+1-jumps[i], leaving+jumps[i]
	}
	g.lanes, taken.lanes, taken.spent = lanes[:staying], away[:leaving], g.spent
	b.park(taken, in.C, f.ranks[in.C-f.first], floor)
	return next
}

// access runs an instruction that reaches beyond the frame's unboxed slots, or drops the group if lanes cannot.
func (b *Batch) access(f *frame, in *ir.Instr, g *group, depth int) {
	r := b.r
	switch {
	case in.Op == ir.Nop:
	case in.Op == ir.GetCell:
		b.move(f, in.A, g, &b.field(in.B, g).slot)
	case in.Op == ir.SetCell:
		b.setField(b.read(f, in.A), in, g)
	case in.Op == ir.Frame && depth < r.MaxCalls && b.callee(f, in.A, in.B) != nil:
		if callee := f.callees[in.A]; len(callee.lanes) < len(f.lanes) {
			b.drop(g, func(i uint8) bool { return callee.base[i] < 0 })
		}
	case in.Op == ir.Arg:
		b.move(f.callees[in.A], in.B, g, b.read(f, in.C))
	case in.Op == ir.Result:
		b.move(f, in.A, g, b.read(f.callees[in.B], in.C))
	case in.Op == ir.SharedN:
		b.assign(f, in.A, g, value.Bits(r.shared(in)))
	case in.Op == ir.Shared && f.tagged[in.A]:
		f.values[in.A] = r.shared(in)
	case in.Op == ir.Unbox && f.tagged[in.B]:
		b.assign(f, in.A, g, value.Bits(value.Convert(f.values[in.B], value.Kind(in.X))))
	default:
		b.drop(g, nil)
	}
}
