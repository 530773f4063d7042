package sim

import (
	"math"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lanes"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/world"
)

// pass is the scratch space of a tick.
type pass struct {
	ticking bool
	special []world.Turn // entities that need more than their Every frame entries, in spawn order
	next    []world.Turn // becomes the world's Updating
	due     []world.Timer
	own     []world.Timer
	rows    []int32
	lanes   *lanes.Runner // made for the first crowd
	singles int           // turns to take singly if lanes refuse the next

	singlesLeft int // turns to take singly before lanes are tried again
}

// Ticking reports whether a tick is under way.
func (g *Sim) Ticking() bool { return g.pass.ticking }

// Step runs the world once: graphs, then state machines, then behaviour trees. No script may be running.
func (g *Sim) Step(dt float64) {
	w := g.World
	w.Tick++
	if !(dt > 0) {
		dt = 0
	}
	g.Frozen, g.Dt, g.pass.ticking = nil, dt, true
	if len(w.Entities) > 0 {
		g.graphPass()
		g.despawnDoomed()
		if dt > 0 && len(w.Thinking) > 0 {
			g.mindPasses()
		}
	}
	w.EndPresses()
	g.pass.ticking = false
	g.switchScene()
}

func (g *Sim) despawnDoomed() {
	w := g.World
	for _, handle := range w.Doomed {
		if row := w.Row(handle); row >= 0 {
			w.Despawn(row)
		}
	}
	w.Doomed = w.Doomed[:0]
}

// graphPass gives each agent its turn, in spawn order. It visits only those
// that have an Every frame entry, a timer that is due, or a change of graph.
func (g *Sim) graphPass() {
	w, p := g.World, &g.pass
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
	special, w.Fresh = slices.Compact(special), w.Fresh[:0]

	t, due, last := g.graphThread(-1), p.due, w.Spawned
	updating, fresh := w.Updating, 0
	p.next, p.singlesLeft = p.next[:0], 0
	for i := 0; len(updating) > 0 || i < len(special); {
		var now uint64
		if i < len(special) && (len(updating) == 0 || special[i].Seq <= updating[0].Seq) {
			turn, mine := special[i], 0
			if len(updating) > 0 && updating[0] == turn {
				updating = updating[1:]
			}
			for mine < len(due) && due[mine].Turn == turn {
				mine++
			}
			t.aim(turn.Row)
			t.attend(turn, due[:mine])
			t.update(special[i:i+1], math.MaxUint64, false)
			now, due, i = turn.Seq, due[mine:], i+1
		} else {
			before := uint64(math.MaxUint64)
			if i < len(special) {
				before = special[i].Seq
			}
			done := t.updateSome(updating, before)
			now, updating = updating[done-1].Seq, updating[done:]
		}
		if len(w.Fresh) > fresh {
			special = g.takeFresh(special, i, fresh, now, last)
			fresh = len(w.Fresh)
		}
	}
	w.Updating, p.next, p.special = p.next, w.Updating, special
	g.destroyLeaving()
}

// update fires Every frame for the turns that come before an entity, and lists those that should have it next tick too.
// It stops early if an agent was changed, and returns how many turns it took. It is the hottest loop outside the machine.
func (t *thread) update(turns []world.Turn, before uint64, newBudget bool) int {
	g, w := t.g, t.g.World
	dt, fresh, graph := math.Float64bits(g.Dt), len(w.Fresh), int32(ir.None)
	var entries []ir.Entry
	for i, turn := range turns {
		if turn.Seq >= before || len(w.Fresh) > fresh {
			return i
		}
		e := &w.Entities[turn.Row]
		if !updates(e, turn) {
			continue
		}
		if e.Graph != graph {
			graph, entries = e.Graph, g.Project.Units[e.Graph].Graph.Update
		}
		g.pass.next = append(g.pass.next, turn)
		if newBudget {
			t.Agent, t.Row, t.Budget = turn.Row, turn.Row, g.Limits.Steps
		}
		base := e.Base
		for _, entry := range entries {
			w.N[base.N+entry.Outputs], t.PC, t.Base = dt, entry.PC, base
			if in := t.Run(); in.Op != ir.Leave && !t.finish(in) {
				break
			}
		}
	}
	return len(turns)
}

// updates reports whether an entity is still the one whose turn it is, and has an Every frame entry to fire.
func updates(e *world.Entity, turn world.Turn) bool {
	const runnable = world.Running | world.Updates
	return e.Seq == turn.Seq && e.Flags&(runnable|world.Halted) == runnable
}

// aim points a graph thread at an entity, with a fresh budget.
func (t *thread) aim(row int32) {
	t.Agent, t.Row, t.Budget = row, row, t.g.Limits.Steps
}

// takeFresh moves into this pass the entities whose agent was just changed and whose turn is still to come.
func (g *Sim) takeFresh(special []world.Turn, done, from int, now, last uint64) []world.Turn {
	w := g.World
	kept := w.Fresh[:from]
	for _, turn := range w.Fresh[from:] {
		if turn.Seq <= now || turn.Seq > last {
			kept = append(kept, turn)
		} else if at, found := slices.BinarySearchFunc(special[done:], turn, world.Turn.Compare); !found {
			special = slices.Insert(special, done+at, turn)
		}
	}
	w.Fresh = kept
	return special
}

// graphOf returns the reference in an entity's agent, and whether it has one.
func (g *Sim) graphOf(row int32) (string, bool) {
	agent, ok := g.World.Entities[row].Data.Lookup(world.GraphAgent)
	return agent.Field("graph").String(), ok
}

// attend does all of an entity's turn that comes before Every frame.
func (t *thread) attend(turn world.Turn, due []world.Timer) {
	g, w := t.g, t.g.World
	e := &w.Entities[turn.Row]
	if e.Seq != turn.Seq || e.Flags&world.Alive == 0 {
		return
	}
	if e.Flags&world.IsFresh != 0 && t.instantiate() {
		others := len(w.Timers.Left)
		for _, entry := range g.Project.Units[e.Graph].Graph.Start {
			t.fire(entry.PC)
		}
		g.pass.own = w.Elapse(others, g.Dt, g.pass.own[:0])
		due = g.pass.own
		world.SortTimers(due)
	}
	e = &w.Entities[turn.Row]
	running, over := e.Flags&world.Running != 0, 0
	for i := range due {
		switch timer := &due[i]; {
		case !w.Current(timer):
		case !running:
			w.Resume(*timer, timer.Left)
		case timer.Left > g.Dt:
			w.Resume(*timer, timer.Left-g.Dt)
		default:
			w.N[e.Base.N+timer.Flag], due[over].Node = 0, timer.Node // all that is still needed of it
			over++
		}
	}
	due = due[:over]
	if !running && e.Timers > 0 {
		w.Refresh(turn.Row) // its timers stand still until its agent names its graph again
	}
	for i := 0; i < len(due) && w.Entities[turn.Row].Flags&world.Running != 0; i++ {
		t.fire(g.Project.Nodes[due[i].Node].Onward)
	}
}

// instantiate brings an entity's instance into line with its agent, and reports whether it made a new one.
func (t *thread) instantiate() bool {
	g, w := t.g, t.g.World
	e := &w.Entities[t.Agent]
	e.Flags &^= world.IsFresh | world.Running
	ref, hasAgent := g.graphOf(t.Agent)
	u := g.Project.Graph(ref)
	switch {
	case !hasAgent && e.Graph >= 0:
		w.Leave(t.Agent)
		return false
	case u == nil:
		if ref != "" && e.EnsureMind().Reported.Add(state.Warning{Code: diag.MissingGraph, Node: ref}) {
			g.reportOf(t.Agent, g.missingGraph(ref))
		}
		return false
	}
	e.Flags |= world.Running
	if e.Graph == u.Index {
		t.findings(u) // it may have been edited under a save
		return false
	}
	g.dropInstance(t.Agent)
	w.Instances++
	e.Graph, e.Instance, e.Base = u.Index, w.Instances, w.NewFrame(u.Index, u.N, u.V)
	e.Flags |= world.Running
	if len(u.Graph.Update) > 0 {
		e.Flags |= world.Updates
	}
	t.findings(u)
	return true
}

func (g *Sim) missingGraph(ref string) *diag.Diagnostic {
	if u := g.Project.AnyGraph(ref); u != nil {
		d := diag.As(u.Broken[0], diag.Warning)
		d.Code, d.Message = diag.MissingGraph, "the graph cannot be loaded: "+d.Message
		return d
	}
	return diag.Mended(diag.Warnf(diag.MissingGraph, "there is no graph %q", ref), diag.Suggest(ref, g.Project.GraphNames()))
}

func (g *Sim) dropInstance(row int32) {
	if e := &g.World.Entities[row]; e.Graph >= 0 {
		g.freeFrames(g.Project.Units[e.Graph], e.Base)
		g.World.Abandon(e)
		e.Flags &^= world.Running | world.Updates | world.Halted | world.IsLeaving
		if e.Mind != nil {
			e.Mind.Reported.Keep(func(w state.Warning) bool { return w.Script == "" })
		}
	}
}

// destroyLeaving runs Destroy for the instances whose entity or agent is gone, oldest first, and drops them.
func (g *Sim) destroyLeaving() {
	w := g.World
	leaving := len(w.Leaving)
	slices.SortFunc(w.Leaving, world.Turn.Compare)
	for i := range leaving {
		row := w.Leaving[i].Row
		if w.Entities[row].Instance != w.Leaving[i].Seq {
			continue
		}
		t := g.graphThread(row)
		for _, entry := range g.Project.Units[w.Entities[row].Graph].Graph.Destroy {
			t.fire(entry.PC)
		}
		g.dropInstance(row)
		if w.Entities[row].Flags&world.Alive == 0 {
			w.Release(row)
		} else if w.Has(row, world.GraphAgent) { // it has a new one
			w.Refresh(row)
		}
	}
	w.Leaving = slices.Delete(w.Leaving, 0, leaving)
}

// entries returns the entries of an entity's instance that hear an event, if it is listening.
func (g *Sim) entries(row int32, event string) []ir.Entry {
	e := &g.World.Entities[row]
	if e.Flags&world.Running == 0 {
		return nil
	}
	u := g.Project.Units[e.Graph]
	if e.Flags&world.IsFresh != 0 {
		if ref, _ := g.graphOf(row); g.Project.Graph(ref) != u {
			return nil
		}
	}
	return u.Graph.On[event]
}
