package lanes

import (
	"math"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// walk runs a group from an address until each of its lanes has left the frame's graph or is dropped. It returns those that left.
func (b *batch) walk(f *frame, pc int32, g *group, depth int) *group {
	steps, first, floor := f.steps, f.first, len(b.parked)
	for {
		rank := int32(left)
		if pc != ir.None && g.count > 0 {
			rank = steps[pc-first].rank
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
		s := &steps[pc-first]
		pc++
		g.spent += int(s.Cost)
		b.steps, b.work = b.steps+1, b.work+int(g.count)
		switch {
		case g.spent > b.r.Budget:
			b.drop(g)
		case computes[s.Op] != nil:
			b.compute(f, s, g)
		case tests[s.Op] != nil:
			g, pc = b.branch(f, s, g, pc, floor)
		case s.Op == ir.Jump:
			pc = s.C
		case s.Op == ir.Leave:
			pc = ir.None
		case s.Op == ir.Enter:
			g = b.walk(f.callees[s.A], s.C, g, depth+1)
		default:
			b.access(f, &s.Instr, g, depth)
		}
	}
}

// unread stands for a slot that an instruction does not read. It is never written.
var unread = slot{uniform: true, spread: true}

// operands is what a kernel is called with.
type operands struct {
	op       ir.Op
	constant float64
	x, y, z  *slot
}

// read finds the slots that a step reads, and reports whether each is the same in all lanes.
func (o *operands) read(b *batch, f *frame, s *step, g *group) bool {
	o.op, o.constant, o.x, o.y, o.z = s.Op, s.Float(), &unread, &unread, &unread
	switch s.reading {
	case 3:
		o.z = b.read(f, s.reads[2], g)
		fallthrough
	case 2:
		o.y = b.read(f, s.reads[1], g)
		fallthrough
	case 1:
		o.x = b.read(f, s.reads[0], g)
	}
	return o.x.uniform && o.y.uniform && o.z.uniform
}

// spread gives each slot a value in every lane. Where it can, it passes one that is the same in all as a constant instead.
func (o *operands) spread(b *batch) {
	switch forms := &ir.WithConstant[o.op]; {
	case o.op == ir.Min || o.op == ir.Max: // their forms with a constant differ over NaN and -0
	case o.op == ir.Sub && o.y.uniform && !math.IsNaN(o.y.vector[everyLane]):
		o.op, o.constant, o.y = ir.AddK, -o.y.vector[everyLane], &unread
	case forms[0] != ir.Nop && o.y.uniform:
		o.op, o.constant, o.y, o.z = forms[0], o.y.vector[everyLane], o.z, &unread
	case forms[1] != ir.Nop && o.x.uniform:
		o.op, o.constant, o.x, o.y, o.z = forms[1], o.x.vector[everyLane], o.y, o.z, &unread
	}
	b.each(o.x)
	b.each(o.y)
	b.each(o.z)
}

func (b *batch) compute(f *frame, s *step, g *group) {
	var o operands
	uniform := o.read(b, f, s, g) && !b.shares(f, s.A)
	if !uniform {
		o.spread(b)
	}
	out, lanes := b.write(f, s.A, g, uniform)
	computes[o.op](&s.Instr, o.constant, out, o.x.vector, o.y.vector, o.z.vector, lanes, b.r.World.Keys)
}

// branch returns the lanes that go on, and where. If only some of a group jump, they are parked where they jump to.
func (b *batch) branch(f *frame, s *step, g *group, next int32, floor int) (*group, int32) {
	var o operands
	r := b.r
	if o.read(b, f, s, g) {
		heldJump := tests[o.op](&s.Instr, o.constant, o.x.vector, o.y.vector, &r.scalar, &r.scalarHeld)
		r.scalar.count = 1
		if heldJump == (r.scalarHeld.count == 1) {
			return g, s.C
		}
		return g, next
	}
	o.spread(b)
	away := r.newGroup()
	away.spent = g.spent
	heldJump := tests[o.op](&s.Instr, o.constant, o.x.vector, o.y.vector, g, away)
	if !heldJump {
		g, away = away, g
	}
	switch {
	case away.count == 0:
		r.spare = append(r.spare, away)
	case g.count == 0:
		r.spare = append(r.spare, g)
		return away, s.C
	default:
		b.park(away, s.C, f.steps[s.C-f.first].rank, floor)
	}
	return g, next
}

// access runs an instruction that has no kernel, or drops the group if lanes cannot.
func (b *batch) access(f *frame, in *ir.Instr, g *group, depth int) {
	r := b.r
	switch {
	case in.Op == ir.Nop:
	case in.Op == ir.Move:
		b.move(f, in.A, g, b.read(f, in.B, g))
	case in.Op == ir.GetCell:
		b.move(f, in.A, g, &b.field(in.B, g, false).slot)
	case in.Op == ir.SetCell:
		b.setField(b.read(f, in.A, g), in, g)
	case in.Op == ir.Frame && depth < r.MaxCalls && b.callee(f, in.A, in.B) != nil:
		if callee := f.callees[in.A]; callee.gaps {
			b.dropIf(g, func(i uint8) bool { return callee.base[i] < 0 })
		}
	case in.Op == ir.Arg:
		b.move(f.callees[in.A], in.B, g, b.read(f, in.C, g))
	case in.Op == ir.Result:
		b.move(f, in.A, g, b.read(f.callees[in.B], in.C, g))
	case in.Op == ir.SharedN:
		b.assign(f, in.A, g, num(value.Bits(r.readShared(in.B))))
	case in.Op == ir.Shared && f.tagged[in.A]:
		f.values[in.A] = r.readShared(in.B)
	case in.Op == ir.Unbox && f.tagged[in.B]:
		b.assign(f, in.A, g, num(value.Bits(value.Convert(f.values[in.B], value.Kind(in.X)))))
	case in.Op == ir.RollFloat:
		b.draw(f, in, g)
	case in.Op == ir.Named:
		b.assign(f, in.A, g, r.readName(r.Program.Consts[in.B].String()))
	case in.Op == ir.FieldOf:
		b.fieldOf(f, in, g)
	case in.Op == ir.Self:
		out, _ := b.write(f, in.A, g, false)
		for _, i := range g.lanes() {
			out[i] = r.World.Handle(b.row[i])
		}
	default:
		b.drop(g)
	}
}
