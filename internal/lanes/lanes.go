// Package lanes runs Every frame for many entities of one graph at once, with one dispatch for all of them.
//
// Each entity is a lane. A slot is gathered into a vector when it is first read, and what
// was written is committed at the end, so until then nothing has happened. Lanes that
// branch apart wait for one another where their ways meet again. A lane that comes to
// anything but arithmetic on its own frames and fields, or near the end of its budget,
// is dropped: the engine takes that turn on the machine, from its start and in its
// order among the commits. So a tick has the same effects with lanes as without.
package lanes

import (
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/vm"
)

const (
	// Width is the most entities of one graph in a round. Lanes count from 1.
	Width = 127
	// Fewest is the number of entities below which a round gains nothing.
	Fewest = 6

	maxSlots = 8192 // that one game keeps vectors for, at 1 KB each
	maxRest  = 256
)

// Runner runs rounds of turns. It holds only scratch space and what it has learnt of each graph's speed, so it is no part of a game's state.
type Runner struct {
	*vm.Env
	Slots  *state.Slots
	Cells  *state.Cells
	Budget int // of each turn

	// Committed counts the turns that have been taken in lanes.
	Committed int

	batches []*Batch // by graph
	plans   map[int32]*plan
	slots   int
	round   []*Batch
	dropped []int32 // the turns of the round that are left to the machine, last first
	read    []sharedRead
	spare   []*group
	operands
}

// sharedRead is a shared slot as the round has seen it.
type sharedRead struct {
	slot  int32
	value value.Value
}

// Batch is the turns of one graph in a round.
type Batch struct {
	r      *Runner
	root   *frame
	count  uint8
	room   uint8
	rows   [256]int32 // by lane
	turns  [256]int32 // likewise
	fields []*field   // by column
	used   []*field   // that have been gathered
	frames []*frame   // that are open
	parked []*group

	next          int // the first lane that is neither committed nor left to the machine
	steps, work   int // instructions dispatched, and the same for each lane that was kept busy
	losses        int // lanes dropped
	rest, resting int // how often to refuse a round after the next bad one, and how often still
}

// Batch returns the batch of a graph for this round, or nil if its entities are better run singly for now.
func (r *Runner) Batch(graph int32) *Batch {
	if r.batches == nil {
		r.batches, r.plans = make([]*Batch, len(r.Program.Units)), map[int32]*plan{}
	}
	b := r.batches[graph]
	if b == nil {
		b = &Batch{r: r, root: r.newFrame(graph), room: Width}
		r.batches[graph] = b
	}
	switch {
	case b.root == nil:
		return nil
	case b.resting > 0:
		b.resting--
		return nil
	case b.next == 0:
		b.next, r.round = 1, append(r.round, b)
	}
	return b
}

// Room returns the free lanes, for the caller to fill from the first on: each with where its
// entity's unboxed slots begin, its row, and the number of its turn. Turns are numbered in their order.
func (b *Batch) Room() (bases, rows, turns []int32) {
	from, to := int(b.count)+1, int(b.room)+1
	return b.root.base[from:to], b.rows[from:to], b.turns[from:to]
}

// Fill says how many of those lanes have been filled.
func (b *Batch) Fill(lanes int) { b.count += uint8(lanes) }

// Run runs the round's turns, with so many seconds as the time since the last. It changes nothing yet.
func (r *Runner) Run(dt float64) {
	r.keys = r.Cells.Keys
	for _, b := range r.round {
		if b.count > 0 {
			b.run(bits(dt))
		}
	}
	slices.Sort(r.dropped)
	slices.Reverse(r.dropped)
}

// Commit makes the turns happen, up to the next that is left to the machine. It returns that one, or -1 if the round is over.
func (r *Runner) Commit() int {
	turn := int32(-1)
	if last := len(r.dropped) - 1; last >= 0 {
		turn, r.dropped = r.dropped[last], r.dropped[:last]
	}
	for _, b := range r.round {
		end := int(b.count) + 1
		found := false
		if turn >= 0 {
			end, found = slices.BinarySearch(b.turns[1:end], turn)
			end++
		}
		b.commit(end)
		if found {
			b.next++
		}
	}
	return int(turn)
}

// Holds reports whether the shared slots that the round has read are still as they were.
func (r *Runner) Holds() bool {
	return !slices.ContainsFunc(r.read, func(read sharedRead) bool { return !value.Same(read.value, r.Game.Shared[read.slot]) })
}

// End ends the round. The turns that have not been committed are forgotten.
func (r *Runner) End() {
	for _, b := range r.round {
		if b.steps > 0 {
			b.judge()
		}
		b.reset()
	}
	r.round, r.dropped, r.read = r.round[:0], r.dropped[:0], r.read[:0]
}

// judge lets a graph rest for which the round did not pay, and narrows the rounds of one whose work is often forgotten.
func (b *Batch) judge() {
	count, taken := int(b.count), b.next-1
	if taken < count {
		b.room = uint8(max(2*Fewest, min(2*taken, int(b.room))))
	} else {
		b.room = uint8(min(Width, int(b.room)+Fewest))
	}
	if b.work >= Fewest/2*b.steps && 2*b.losses <= count && taken >= min(count, Fewest) {
		b.rest /= 2
		return
	}
	b.resting, b.rest = b.rest, min(2*b.rest+1, maxRest)
}

func (b *Batch) run(dt uint64) {
	r, g := b.r, b.r.newGroup()
	g.lanes = append(g.lanes, allLanes[1:b.count+1]...)
	b.open(b.root, g.lanes)
	for _, entry := range b.root.unit.Graph.Update {
		b.assign(b.root, entry.Outputs, g, dt)
		g = b.walk(b.root, entry.PC, g, 0)
	}
	r.spare = append(r.spare, g)
}

// allLanes lists the lanes, after the 0 that stands for all of them.
var allLanes = func() (lanes [Width + 1]uint8) {
	for i := range lanes {
		lanes[i] = uint8(i)
	}
	return lanes
}()

// shared returns a shared slot, and notes that the round depends on it.
func (r *Runner) shared(in *ir.Instr) value.Value {
	read := sharedRead{in.B, r.Game.Shared[in.B]}
	if !slices.Contains(r.read, read) {
		r.read = append(r.read, read)
	}
	return read.value
}
