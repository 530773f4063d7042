package sim

import (
	"math"
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lanes"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/world"
)

// maxSingles is the most turns that are taken singly before lanes are tried again.
const maxSingles = 256

// updateSome is [thread.update] for at least one of the turns, in lanes where that pays.
func (t *thread) updateSome(turns []world.Turn, before uint64) int {
	p := &t.g.pass
	if len(turns) < lanes.Fewest || turns[lanes.Fewest-1].Seq >= before {
		return t.update(turns, before, true)
	}
	if p.singlesLeft == 0 {
		if taken := t.updateInLanes(turns, before); taken > 0 {
			p.singles = 0
			return taken
		}
		p.singles = min(2*p.singles+1, maxSingles)
		p.singlesLeft = p.singles
	}
	taken := t.update(turns[:min(p.singlesLeft, len(turns))], before, true) // a turn that spawns cuts it short
	p.singlesLeft -= taken
	return taken
}

// InLanes returns how many turns have been taken in lanes.
func (g *Sim) InLanes() int {
	if g.pass.lanes == nil {
		return 0
	}
	return g.pass.lanes.Committed
}

// updateInLanes takes a round of turns together, and returns how many, which may be none.
func (t *thread) updateInLanes(turns []world.Turn, before uint64) int {
	g, w := t.g, t.g.World
	if g.pass.lanes == nil {
		g.pass.lanes = &lanes.Runner{Env: &g.Env, Slots: &w.Slots, Cells: &w.Cells}
	}
	r, fresh := g.pass.lanes, len(w.Fresh)
	defer r.End()
	round, taken := t.enlist(turns, before)
	if len(round)-len(g.pass.next) < lanes.Fewest {
		return 0
	}
	r.Budget = g.Limits.Steps
	r.Run(g.Dt)
	for single := r.Commit(); single >= 0; single = r.Commit() {
		g.pass.next, t.reached = round[:single], false
		t.update(round[single:single+1], math.MaxUint64, true)
		if t.reached || len(w.Fresh) > fresh || !r.Holds() { // the later lanes may have read what is no longer so
			at, _ := slices.BinarySearchFunc(turns, round[single], world.Turn.Compare)
			return at + 1
		}
	}
	g.pass.next = round
	return taken
}

// enlist adds turns to the lanes' round until one has no place in it. It returns the
// entities that will update next tick, with those of the round last, and how many turns it went through.
func (t *thread) enlist(turns []world.Turn, before uint64) ([]world.Turn, int) {
	entities, round, taken := t.g.World.Entities, t.g.pass.next, 0
	for taken < len(turns) && turns[taken].Seq < before {
		e := &entities[turns[taken].Row]
		if !updates(e, turns[taken]) {
			taken++
			continue
		}
		batch := t.g.pass.lanes.Batch(e.Graph)
		if batch == nil {
			break
		}
		filled := fill(batch, e.Graph, entities, turns[taken:], before, len(round))
		if filled == 0 {
			break
		}
		round, taken = append(round, turns[taken:taken+filled]...), taken+filled
	}
	return round, taken
}

// fill gives a batch the first turns, for as long as they are of its graph and it has room. It returns how many.
func fill(batch *lanes.Batch, graph int32, entities []world.Entity, turns []world.Turn, before uint64, number int) int {
	bases, rows, numbers := batch.Room()
	turns = turns[:min(len(turns), len(bases))]
	bases, rows, numbers = bases[:len(turns)], rows[:len(turns)], numbers[:len(turns)]
	for i, turn := range turns {
		e := &entities[turn.Row]
		if turn.Seq >= before || e.Graph != graph || !updates(e, turn) {
			batch.Fill(i)
			return i
		}
		bases[i], rows[i], numbers[i] = e.Base.N, turn.Row, int32(number+i)
	}
	batch.Fill(len(turns))
	return len(turns)
}

// mayReachOthers reports whether an instruction that the machine yields can change another entity, or the keys.
func (t *thread) mayReachOthers(in *ir.Instr) bool {
	if in.Op != ir.Verb {
		return false
	}
	call := &t.Program.VerbCalls[in.A]
	switch v := call.Verb; {
	case !v.Builtin:
		return v.Run != nil
	case call.Column != ir.None && v.Effect == verb.WritesWorld:
		entity := &call.Args[len(call.Args)-1]
		return !entity.IsConst || value.Bits(entity.Const) != 0
	default:
		return v.Effect != verb.None && v.Run != nil
	}
}
