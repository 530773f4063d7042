package lanes

import "slices"

// group is lanes that are at one instruction.
type group struct {
	list     [256]uint8
	count    uint8
	dense    bool  // it is every lane below count, and has no list
	pc, rank int32 // while it is parked
	spent    int   // of the budget, by the lane that has spent most, or more
}

func (g *group) lanes() []uint8 { return g.list[:g.count] }

func (g *group) add(lanes []uint8) { g.count += uint8(copy(g.list[g.count:], lanes)) }

// allLanes lists the lanes in order.
var allLanes = func() (lanes [width]uint8) {
	for i := range lanes {
		lanes[i] = uint8(i)
	}
	return lanes
}()

func (r *Runner) newGroup() *group {
	last := len(r.spare) - 1
	if last < 0 {
		return new(group)
	}
	g := r.spare[last]
	g.count, g.spent, r.spare = 0, 0, r.spare[:last]
	return g
}

// park makes a group wait at an instruction, with any that waits there already.
// The groups of one frame lie above a floor, with the one to go on first at the top.
func (b *batch) park(g *group, pc, rank int32, floor int) {
	at := len(b.parked)
	for at > floor && b.parked[at-1].rank < rank {
		at--
	}
	if at == floor || b.parked[at-1].rank != rank {
		g.pc, g.rank, b.parked = pc, rank, slices.Insert(b.parked, at, g)
		return
	}
	other := b.parked[at-1]
	other.add(g.lanes())
	other.spent, b.r.spare = max(other.spent, g.spent), append(b.r.spare, g)
}
