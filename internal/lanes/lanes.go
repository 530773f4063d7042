// Package lanes runs Every frame for many entities of one graph at once, with one dispatch for all of them.
//
// Each entity is a lane. A slot is gathered into a vector when it is first read, and what
// was written is committed at the end, so until then nothing has happened. Lanes that
// branch apart wait for one another where their ways meet again. A lane that comes to
// anything but reading, or arithmetic on its own frames and fields, or near the end of its
// budget, is dropped: the engine takes that turn on the machine, from its start. If such a
// turn changes what later lanes have read, the round ends there. So a tick has the same
// effects with lanes as without.
//
// A turn is known by its index in the world's Updating.
package lanes

import (
	"slices"

	"github.com/weft/weft/internal/vm"
	"github.com/weft/weft/internal/world"
)

const (
	// width is the most entities of one graph in a round. It is a multiple of four.
	width = 252
	// Fewest is the number of entities below which a round gains nothing.
	Fewest = 20
	// busy is how many lanes a dispatch must serve on average to pay for itself.
	busy = 12

	maxSlots = 4096 // that one game keeps vectors for, at 2 KB each
	maxRest  = 256
)

// Runner runs rounds of turns. It holds only scratch space and what it has learnt of each graph's speed, so it is no part of a game's state.
type Runner struct {
	*vm.Env
	World  *world.World
	Budget int // of each turn

	// Committed counts the turns that have been taken in lanes.
	Committed int

	batches map[int32]*batch // by graph
	crowds  []*batch         // those that have enough entities
	plans   map[int32]*plan
	slots   int
	spare   []*group

	scalar, scalarHeld group // the lane that stands for all, and where a test moves it
	dense              group // all the lanes of the batch that is running

	dt       float64 // of this tick
	holdDt   bool    // every entity has it from the tick before
	enlisted bool    // since that tick

	round     []*batch
	from, end int     // the turns of the round
	done      int     // the first of those that is not committed
	singles   turnSet // those that are left to the machine, counted from the first
	seen
}

// New returns a runner for a game's world.
func New(env *vm.Env, w *world.World) *Runner {
	r := &Runner{Env: env, World: w, batches: map[int32]*batch{}, plans: map[int32]*plan{}}
	r.scalar.add([]uint8{everyLane})
	r.dense.dense = true
	return r
}

// Enlist notes who has each of the world's turns. It must be called whenever those have changed.
func (r *Runner) Enlist() {
	for _, b := range r.batches {
		b.crowd = crowd{b.bases[:0], b.rows[:0], b.turns[:0]}
	}
	r.crowds, r.enlisted = r.crowds[:0], true
	var b *batch
	for i, turn := range r.World.Updating {
		e := &r.World.Entities[turn.Row]
		if b == nil || e.Graph != b.graph {
			b = r.batch(e.Graph)
		}
		b.bases, b.rows, b.turns = append(b.bases, e.Base.N), append(b.rows, turn.Row), append(b.turns, int32(i))
		if len(b.turns) == Fewest {
			r.crowds = append(r.crowds, b)
		}
	}
}

func (r *Runner) batch(graph int32) *batch {
	b := r.batches[graph]
	if b == nil {
		b = &batch{r: r, graph: graph, room: width}
		r.batches[graph] = b
	}
	return b
}

// BeginTick must be called before each tick's first round, with the seconds since the last.
func (r *Runner) BeginTick(dt float64) {
	r.dt, r.holdDt, r.enlisted = dt, dt == r.dt && !r.enlisted, false
}

// Open begins a round at a turn, and returns the turn before which it ends. It reports false if all are better taken singly for now.
func (r *Runner) Open(from int) (end int, ok bool) {
	r.from, r.done, r.end = from, from, min(len(r.World.Updating), from+maxTurns)
	r.round = r.round[:0]
	for _, b := range r.crowds {
		if b.join() {
			r.round = append(r.round, b)
		}
	}
	r.round = slices.DeleteFunc(r.round, func(b *batch) bool { return b.lanesBefore(r.end) < Fewest })
	if len(r.round) == 0 {
		return from, false
	}
	inLanes := 0
	for _, b := range r.round {
		b.count = b.lanesBefore(r.end)
		inLanes += b.count
	}
	r.singles.clear()
	if inLanes < r.end-from {
		r.leaveOthers()
	}
	return r.end, true
}

// leaveOthers leaves to the machine each turn of the round that has no lane.
func (r *Runner) leaveOthers() {
	r.singles.fill()
	for _, b := range r.round {
		for _, turn := range b.laneTurns() {
			r.singles.remove(int(turn) - r.from)
		}
	}
}

// Leave leaves a turn of the round to the machine. Turns must come in order, and before Run.
func (r *Runner) Leave(turn int) {
	r.singles.add(turn - r.from)
	for _, b := range r.round {
		if lane, found := slices.BinarySearch(b.laneTurns(), int32(turn)); found {
			b.skipped = append(b.skipped, uint8(lane))
			return
		}
	}
}

// Run runs the round's lanes. It changes nothing yet.
// It returns the turn before which the round ends, which may have come nearer.
func (r *Runner) Run() int {
	r.forget(r.World)
	for _, b := range r.round {
		b.run()
	}
	r.checkDraws()
	return r.end
}

// NextSingle returns the first turn from one on that is left to the machine, or else the round's end.
func (r *Runner) NextSingle(turn int) int {
	return r.from + r.singles.next(turn-r.from, r.end-r.from)
}

// Commit makes the lanes' turns happen, up to but without one. It must be called before the machine looks at their entities.
func (r *Runner) Commit(turn int) {
	if turn > r.done {
		for _, b := range r.round {
			b.commit(turn)
		}
		r.done = turn
	}
}

// Close commits the turns before one, and forgets the later ones.
func (r *Runner) Close(turn int) {
	r.Commit(turn)
	for _, b := range r.round {
		b.judge()
		b.reset()
	}
}

// cut ends the round before a turn, unless it ends sooner.
func (r *Runner) cut(turn int) { r.end = min(r.end, turn) }
