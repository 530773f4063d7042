package sim

import (
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lanes"
	"github.com/weft/weft/internal/world"
)

// maxSingles is the most turns that are taken singly before lanes are tried again.
const maxSingles = 256

// InLanes returns how many turns have been taken in lanes.
func (g *Sim) InLanes() int {
	if g.pass == nil || g.pass.lanes == nil {
		return 0
	}
	return g.pass.lanes.Committed
}

// enlist tells the lanes who has each turn.
func (g *Sim) enlist() {
	if g.pass.lanes == nil && len(g.World.Updating) >= lanes.Fewest {
		g.pass.lanes = lanes.New(&g.Env, g.World)
	}
	if g.pass.lanes != nil {
		g.pass.lanes.Enlist()
	}
}

// updateSome takes at least the next turn of Updating, in lanes where that pays.
func (t *thread) updateSome() {
	p, all := t.g.pass, len(t.g.World.Updating)
	from := p.next
	if p.lanes == nil || all-from < lanes.Fewest {
		t.takeSingly(all)
		return
	}
	if p.singlesLeft == 0 {
		t.takeRound()
		if p.next > from {
			p.singles = 0
			return
		}
		p.singles = min(2*p.singles+1, maxSingles)
		p.singlesLeft = p.singles
	}
	t.takeSingly(min(from+p.singlesLeft, all))
	p.singlesLeft -= p.next - from
}

// takeRound runs the next turns in lanes, and then takes on the machine, in order, those that lanes left. It may take none.
func (t *thread) takeRound() {
	g, p, r := t.g, t.g.pass, t.g.pass.lanes
	end, ok := r.Open(p.next)
	if !ok {
		return
	}
	g.leaveUnusual(end)
	r.Budget = g.Limits.Steps
	turns := g.World.Updating[:r.Run()]
	g.inRound, g.Disturbed = true, false
	for p.next < len(turns) {
		p.next += placeOf(p.nextSpecial(), turns[p.next:r.NextSingle(p.next)])
		r.Pass(p.next)
		if p.next == len(turns) {
			break
		}
		if p.specialBefore(turns, p.next) {
			t.takeSpecial()
		} else {
			t.takeSingly(p.next + 1)
		}
		if g.Disturbed || !r.Holds(p.next) {
			break
		}
	}
	g.inRound = false
	r.Close(p.next)
}

// placeOf returns how many of some turns come before a place in spawn order.
func placeOf(seq uint64, turns []world.Turn) int {
	if len(turns) == 0 || turns[len(turns)-1].Seq < seq {
		return len(turns)
	}
	at, _ := slices.BinarySearchFunc(turns, world.Turn{Seq: seq}, world.Turn.Compare)
	return at
}

// leaveUnusual keeps out of the lanes the turns of a round that need more than Every frame, or that have stopped in this pass.
func (g *Sim) leaveUnusual(end int) {
	w, p := g.World, g.pass
	special := p.special[p.attended:]
	for at := p.next; at < end; at++ {
		if w.Steady { // only the special ones need a look
			if len(special) == 0 {
				return
			}
			at += placeOf(special[0].Seq, w.Updating[at:end-1])
		}
		turn, isSpecial := w.Updating[at], false
		for len(special) > 0 && special[0].Seq <= turn.Seq {
			isSpecial, special = special[0] == turn, special[1:]
		}
		if isSpecial || !w.Updates(turn) {
			p.lanes.Leave(at)
		}
	}
}

// catchUp commits the lanes of earlier turns if an instruction that the machine has yielded may look at their entities.
func (g *Sim) catchUp(in *ir.Instr) {
	if in.Op == ir.Verb || in.Op == ir.FieldOf || in.Op == ir.Spawn {
		g.pass.lanes.Commit(g.pass.next)
	}
}
