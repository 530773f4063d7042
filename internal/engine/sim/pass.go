package sim

import (
	"math"
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lanes"
	"github.com/weft/weft/internal/world"
)

// burst is the most new entities for which room is kept from tick to tick.
const burst = 256

// pass is the scratch space of a tick.
type pass struct {
	next int // the first of the world's Updating whose turn is still to come

	special  []world.Turn // entities that need more than their Every frame entries, in spawn order
	attended int          // how many of those have had their turn
	joined   []world.Turn // those of them that now have an Every frame entry, and are not in Updating
	fresh    int          // how many of the world's Fresh wait for the next tick
	last     uint64       // the newest entity that has a turn in this one

	due     []world.Timer // in the order of their entities
	expired int           // how many of those have been dealt with
	own     []world.Timer

	minds minds

	lanes       *lanes.Runner // made for the first crowd
	singles     int           // turns to take singly if lanes refuse the next
	singlesLeft int           // turns to take singly before lanes are tried again
}

// graphPass gives each agent its turn, in spawn order. It visits only those
// that have an Every frame entry, a timer that is due, or a change of graph.
func (g *Sim) graphPass() {
	w, p := g.World, g.pass
	g.beginPass()
	g.graphThread(-1).takeTurns()
	if len(p.joined) > 0 {
		w.Updating = mergeTurns(w.Updating, p.joined)
	}
	g.destroyLeaving()
}

func (t *thread) takeTurns() {
	w, p := t.g.World, t.g.pass
	t.Open()
	defer t.Close()
	for p.next < len(w.Updating) || p.attended < len(p.special) {
		if p.specialBefore(w.Updating, p.next) {
			t.takeSpecial()
		} else {
			t.updateSome()
		}
	}
}

func (g *Sim) beginPass() {
	w, p := g.World, g.pass
	if len(w.Fresh) == 0 && cap(w.Fresh) > burst { // the room that a scene's start needed
		w.Fresh, p.joined = nil, nil
	}
	w.Sweep()
	p.due = w.Elapse(0, g.Dt, w.Withdraw(p.due[:0]))
	world.SortTimers(p.due)
	special := append(p.special[:0], w.Fresh...)
	for i := range p.due {
		special = append(special, p.due[i].Turn)
	}
	if len(w.Fresh) > 0 {
		slices.SortFunc(special, world.Turn.Compare)
	}
	p.special, p.joined, w.Fresh = slices.Compact(special), p.joined[:0], w.Fresh[:0]
	p.next, p.attended, p.fresh, p.expired, p.singlesLeft, p.last = 0, 0, 0, 0, 0, w.Spawned
	if !w.Steady {
		w.Updating = slices.DeleteFunc(w.Updating, func(turn world.Turn) bool { return !w.Updates(turn) })
		w.Steady = true
		g.enlist()
	}
	if p.lanes != nil {
		p.lanes.BeginTick(g.Dt)
	}
}

// mergeTurns adds some turns to others. Both are in spawn order, and the new ones mostly come last.
func mergeTurns(turns, more []world.Turn) []world.Turn {
	i := len(turns) - 1
	turns = append(turns, more...)
	for j := len(more) - 1; j >= 0; {
		if i >= 0 && turns[i].Seq > more[j].Seq {
			turns[i+j+1] = turns[i]
			i--
		} else {
			turns[i+j+1] = more[j]
			j--
		}
	}
	return turns
}

// nextSpecial returns the place in spawn order of the next entity that needs more than Every frame.
func (p *pass) nextSpecial() uint64 {
	if p.attended == len(p.special) {
		return math.MaxUint64
	}
	return p.special[p.attended].Seq
}

// specialBefore reports whether that entity comes no later than one of some turns, which may be the one past their end.
func (p *pass) specialBefore(turns []world.Turn, i int) bool {
	return p.attended < len(p.special) && (i == len(turns) || p.special[p.attended].Seq <= turns[i].Seq)
}

// takeSpecial gives that entity its turn.
func (t *thread) takeSpecial() {
	w, p := t.g.World, t.g.pass
	turn, first := p.special[p.attended], p.expired
	for p.expired < len(p.due) && p.due[p.expired].Turn == turn {
		p.expired++
	}
	t.aim(turn.Row)
	t.attend(turn, p.due[first:p.expired])
	listed := p.next < len(w.Updating) && w.Updating[p.next] == turn
	if w.Updates(turn) {
		if !listed {
			p.joined, w.Steady = append(p.joined, turn), false
		}
		t.update(&w.Entities[turn.Row])
	}
	if listed {
		p.next++
	}
	p.attended++
	t.g.takeFresh(turn.Seq)
}

// takeSingly takes the next turns of Updating on the machine, up to but without one. It stops early at
// an entity that needs more, and if an agent was changed. It is the hottest loop outside the machine.
func (t *thread) takeSingly(end int) {
	w, p := t.g.World, t.g.pass
	before := p.nextSpecial()
	for _, turn := range w.Updating[p.next:end] {
		if turn.Seq >= before {
			return
		}
		if w.Steady || w.Updates(turn) {
			t.aim(turn.Row)
			t.update(&w.Entities[turn.Row])
		}
		p.next++
		if len(w.Fresh) > p.fresh {
			t.g.takeFresh(turn.Seq)
			return
		}
	}
}

// update fires Every frame for the entity that the thread is aimed at.
func (t *thread) update(e *world.Entity) {
	g, base := t.g, e.Base
	if e.Graph != t.lastGraph || t.lastUpdate == nil { // neighbours mostly run the same
		t.lastGraph, t.lastUpdate = e.Graph, g.Project.Units[e.Graph].Graph.Update
	}
	for _, entry := range t.lastUpdate {
		t.Slots.N[base.N+entry.Outputs], t.PC, t.Base = math.Float64bits(g.Dt), entry.PC, base
		in := t.Run()
		if in.Op != ir.Leave && !t.finish(in) {
			return
		}
	}
}

// aim points a graph thread at an entity, with a fresh budget.
func (t *thread) aim(row int32) {
	t.Agent, t.Row, t.Budget = row, row, t.g.Limits.Steps
}

// takeFresh moves into this pass the entities whose agent was just changed and whose turn is still to come.
func (g *Sim) takeFresh(now uint64) {
	w, p := g.World, g.pass
	kept := w.Fresh[:p.fresh]
	for _, turn := range w.Fresh[p.fresh:] {
		if turn.Seq <= now || turn.Seq > p.last {
			kept = append(kept, turn)
		} else if at, found := slices.BinarySearchFunc(p.special[p.attended:], turn, world.Turn.Compare); !found {
			p.special = slices.Insert(p.special, p.attended+at, turn)
		}
	}
	w.Fresh, p.fresh = kept, len(kept)
}
