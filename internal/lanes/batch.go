package lanes

import "slices"

// crowd is the entities that run one graph, in the order of their turns.
type crowd struct {
	bases []int32 // where the unboxed slots of each begin
	rows  []int32
	turns []int32
}

// batch runs the turns of one graph. In a round, its lanes are some of its crowd in a row.
type batch struct {
	r     *Runner
	graph int32
	crowd
	first, count int // of the lanes, in the crowd
	room         int // for lanes in the next round

	root    *frame
	row     *indexes
	fields  []*field // by column
	used    []*field // that have been gathered
	frames  []*frame // that are open
	parked  []*group
	spans   []span  // room for what unskipped returns
	skipped []uint8 // the lanes that are left to the machine

	draws         int // that each turn made in the last round
	committed     int // lanes, with those that are skipped among them
	steps, work   int // instructions dispatched, and the same for each lane that was kept busy
	rest, resting int // how often to refuse a round after the next bad one, and how often still
}

// join reports whether the batch takes part in the round that is being opened, and ends that where it has no more room.
func (b *batch) join() bool {
	r := b.r
	b.first, _ = slices.BinarySearch(b.turns, int32(r.from))
	b.count = min(b.room, len(b.turns)-b.first)
	switch {
	case b.count < Fewest:
		return false
	case b.resting > 0:
		b.resting--
		return false
	case b.root == nil:
		b.root = r.newFrame(b.graph)
		if b.root == nil {
			return false
		}
		b.row = new(indexes)
	}
	if next := b.first + b.count; next < len(b.turns) {
		r.cut(int(b.turns[next]))
	}
	return true
}

// laneTurns returns the turn of each lane.
func (b *batch) laneTurns() []int32 { return b.turns[b.first : b.first+b.count] }

// turn returns that of one.
func (b *batch) turn(lane uint8) int { return int(b.turns[b.first+int(lane)]) }

// isSingle reports whether a lane's turn is left to the machine.
func (b *batch) isSingle(lane uint8) bool { return b.r.singles.has(b.turn(lane) - b.r.from) }

// lanesBefore returns how many lanes have their turn before one.
func (b *batch) lanesBefore(turn int) int {
	turns := b.laneTurns()
	if int(turns[len(turns)-1]) < turn {
		return len(turns)
	}
	n, _ := slices.BinarySearch(turns, int32(turn))
	return n
}

func (b *batch) run() {
	r := b.r
	copy(b.root.base[:], b.bases[b.first:b.first+b.count])
	copy(b.row[:], b.rows[b.first:b.first+b.count])
	pad(&b.root.base, b.count)
	pad(b.row, b.count)
	r.dense.count = uint8(b.count)
	b.open(b.root)
	g := r.newGroup()
	for _, lanes := range b.unskipped(0, b.count) {
		g.add(allLanes[lanes.from:lanes.to])
	}
	for _, entry := range b.root.unit.Graph.Update {
		b.assign(b.root, entry.Outputs, g, r.dt)
		b.root.slots[entry.Outputs].written = !r.holdDt
		g = b.walk(b.root, entry.PC, g, 0)
	}
	r.spare = append(r.spare, g)
	slices.Sort(b.skipped)
}

// unskipped returns the lanes from one up to another that are not left to the machine. Those must be in order.
func (b *batch) unskipped(from, to int) []span {
	b.spans = b.spans[:0]
	first, _ := slices.BinarySearch(b.skipped, uint8(from))
	for _, i := range b.skipped[first:] {
		if int(i) >= to {
			break
		}
		if int(i) > from {
			b.spans = append(b.spans, span{from, int(i)})
		}
		from = int(i) + 1
	}
	if from < to {
		b.spans = append(b.spans, span{from, to})
	}
	return b.spans
}

// dropIf leaves to the machine the lanes of a group for which lost holds.
func (b *batch) dropIf(g *group, lost func(lane uint8) bool) {
	var kept uint8
	for _, i := range g.lanes() {
		if lost(i) {
			b.skip(i)
		} else {
			g.list[kept] = i
			kept++
		}
	}
	g.count = kept
}

// drop leaves all of a group to the machine.
func (b *batch) drop(g *group) {
	for _, i := range g.lanes() {
		b.skip(i)
	}
	g.count = 0
}

func (b *batch) skip(lane uint8) {
	b.skipped = append(b.skipped, lane)
	b.r.singles.add(b.turn(lane) - b.r.from)
}

// commit writes back what the lanes before a turn have written, unless it has already.
func (b *batch) commit(turn int) {
	w, to := b.r.World, b.lanesBefore(turn)
	spans := b.unskipped(b.committed, to)
	b.committed = to
	if len(spans) == 0 {
		return
	}
	for _, f := range b.frames {
		for _, index := range f.loaded {
			b.commitSlot(&f.slots[index], w.N[index:], &f.base, asTheyAre, spans)
		}
	}
	for _, f := range b.used {
		b.commitSlot(&f.slot, w.Columns[f.column], b.row, inverted, spans)
	}
	for _, lanes := range spans {
		b.r.Committed += lanes.to - lanes.from
	}
}

// judge narrows the rounds of a graph whose work is often forgotten, and lets one rest for which the round did not pay.
func (b *batch) judge() {
	if b.committed < b.count {
		b.room = max(2*Fewest, (b.room+b.committed)/2)
	} else {
		b.room = min(width, b.room+b.room/4)
	}
	if b.work >= busy*b.steps && 3*len(b.skipped) <= b.count && b.committed >= Fewest {
		b.rest /= 2
		return
	}
	b.resting, b.rest = b.rest, min(2*b.rest+1, maxRest)
}

func (b *batch) reset() {
	for _, f := range b.frames {
		for _, index := range f.loaded {
			f.slots[index].reset()
		}
		f.loaded, f.isOpen = f.loaded[:0], false
	}
	for _, f := range b.used {
		f.reset()
	}
	b.frames, b.used, b.skipped = b.frames[:0], b.used[:0], b.skipped[:0]
	b.committed, b.steps, b.work = 0, 0, 0
}
