package sim

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/world"
)

// Ticking reports whether a tick is under way.
func (g *Sim) Ticking() bool { return g.ticking }

// Step runs the world once: graphs, then state machines, then behaviour trees. No script may be running.
func (g *Sim) Step(dt float64) {
	w := g.World
	w.Tick++
	if !(dt > 0) {
		dt = 0
	}
	g.Frozen, g.Dt, g.ticking = nil, dt, true
	if len(w.Entities) > 0 {
		if g.pass == nil {
			g.pass = new(pass)
		}
		g.graphPass()
		g.despawnDoomed()
		if dt > 0 && len(w.Thinking) > 0 {
			g.mindPasses()
		}
	}
	w.EndPresses()
	g.ticking = false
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
	w.Steady = w.Steady && e.Flags&world.Updates == 0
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
		g.World.Steady = g.World.Steady && e.Flags&world.Updates == 0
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
