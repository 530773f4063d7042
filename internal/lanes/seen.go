package lanes

import (
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// seen is what a round has read beyond its own entities. Its lanes are good only while that stays as it was.
type seen struct {
	shared []sharedRead
	names  []nameRead

	// Lanes draw numbers ahead of their turns by guessing that each turn of one graph makes as many draws as last time.
	random state.Random // as the round began
	drawer *batch       // that graph's, or nil
	drawn  int          // by each of its lanes so far
}

type sharedRead struct {
	slot  int32
	value value.Value
}

type nameRead struct {
	name   string
	entity float64
}

// forget begins afresh, for a new round.
func (s *seen) forget(w *world.World) {
	*s = seen{shared: s.shared[:0], names: s.names[:0], random: w.Random}
}

// Pass moves the world's random stream past the lanes before a turn.
func (r *Runner) Pass(turn int) {
	if r.drawer != nil {
		r.World.Random = r.randomAt(turn)
	}
}

// Holds reports whether the lanes from a turn on are still good, after the machine has taken the one before.
func (r *Runner) Holds(turn int) bool {
	for _, read := range r.shared {
		if !value.Same(read.value, r.Game.Shared[read.slot]) {
			return false
		}
	}
	for _, read := range r.names {
		if r.World.Named(read.name) != read.entity {
			return false
		}
	}
	return r.drawer == nil || r.World.Random == r.randomAt(turn)
}

func (r *Runner) readShared(slot int32) value.Value {
	read := sharedRead{slot, r.Game.Shared[slot]}
	if !slices.Contains(r.shared, read) {
		r.shared = append(r.shared, read)
	}
	return read.value
}

func (r *Runner) readName(name string) float64 {
	read := nameRead{name, r.World.Named(name)}
	if !slices.Contains(r.names, read) {
		r.names = append(r.names, read)
	}
	return read.entity
}

// randomAt returns the stream as the round expects it before a turn.
func (r *Runner) randomAt(turn int) state.Random {
	return r.random.After(r.drawer.lanesBefore(turn) * r.drawer.draws)
}

// draw gives each lane of a group its next random number, if all the lanes of one graph draw together.
func (b *batch) draw(f *frame, in *ir.Instr, g *group) {
	r := b.r
	if len(b.parked) > 0 || r.drawer != nil && r.drawer != b {
		b.drop(g)
		return
	}
	low, high := b.each(b.read(f, in.B, g)), b.each(b.read(f, in.C, g))
	out, _ := b.write(f, in.A, g, false)
	first, each := r.random.After(r.drawn), b.draws
	for _, i := range g.lanes() {
		random := first.After(int(i) * each)
		out[i] = random.Between(low[i], high[i])
	}
	r.drawer, r.drawn = b, r.drawn+1
}

// checkDraws forgets the whole round if the guess at the number of draws was wrong.
func (r *Runner) checkDraws() {
	if b := r.drawer; b != nil && b.draws != r.drawn {
		b.draws = r.drawn
		r.cut(r.from)
	}
}

// fieldOf reads a field of the entity that each lane of a group names. The round ends before a lane that must first see that entity's turn.
func (b *batch) fieldOf(f *frame, in *ir.Instr, g *group) {
	r, entities := b.r, b.read(f, in.C, g)
	handles, same := b.each(entities), entities.uniform
	cell, acts := r.cellOf(handles[g.list[0]], in.B)
	if same && cell != gap && acts < 0 {
		b.assign(f, in.A, g, num(cell))
		return
	}
	out, _ := b.write(f, in.A, g, false)
	var kept uint8
	for _, i := range g.lanes() {
		turn := b.turn(i)
		if turn < r.end && !same {
			cell, acts = r.cellOf(handles[i], in.B)
		}
		switch {
		case turn >= r.end:
		case cell == gap || acts == turn:
			b.skip(i)
		case acts >= 0 && acts < turn:
			r.cut(turn)
		default:
			out[i], g.list[kept] = num(cell), i
			kept++
		}
	}
	g.count = kept
}

// cellOf returns the number that an entity has in a column, or a gap. If the entity may run its graph
// within the round, it also returns the last turn that is not after that, and else -1.
func (r *Runner) cellOf(entity float64, column int32) (cell uint64, acts int) {
	w := r.World
	row := w.Row(entity)
	if row < 0 {
		return gap, -1
	}
	e, turns := &w.Entities[row], w.Updating[r.from:r.end]
	cell = ^w.WholeColumn(column)[row]
	hasGraph := e.Graph >= 0 || e.Flags&world.IsFresh != 0
	if !hasGraph || len(turns) == 0 || e.Seq < turns[0].Seq || e.Seq > turns[len(turns)-1].Seq {
		return cell, -1
	}
	at, found := slices.BinarySearchFunc(turns, world.Turn{Seq: e.Seq}, world.Turn.Compare)
	if !found {
		at--
	}
	return cell, r.from + at
}
