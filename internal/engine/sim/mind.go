package sim

import (
	"slices"

	"github.com/weft/weft/internal/ai"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/world"
)

// agent runs the leaves of an entity's state machine, tree or event rows.
type agent thread

func (g *Sim) agent(row int32) *agent { return (*agent)(g.graphThread(row)) }

// run runs a leaf, and reports whether it could. A verb that fails halts the entity's state machine, tree and event rows.
func (a *agent) run(leaf *ai.Leaf) bool {
	t := (*thread)(a)
	if leaf.Verb == nil || t.Self() < 0 {
		return false
	}
	e := &t.g.World.Entities[t.Agent]
	mind, name, handle := e.EnsureMind(), e.Name, t.Entity // the verb may despawn the entity, and give its row to another
	if mind.Halted {
		return false
	}
	c := t.Prepare(leaf.Verb)
	c.Args, t.Leaf = append(c.Args, leaf.Args...), leaf
	t.Open()
	problem := t.Invoke(true)
	t.Close()
	if problem != nil {
		mind.Halted = true
		report := t.g.Report(t.Here(problem))
		report.Entity, report.Owner = name, event.Entity(handle)
	}
	t.Leaf = nil
	return problem == nil
}

func (a *agent) Act(leaf *ai.Leaf) verb.Status {
	if !a.run(leaf) {
		return verb.Failure
	}
	return a.Call.Status
}

func (a *agent) Test(leaf *ai.Leaf) bool {
	return leaf.IsCondition() && a.run(leaf) && a.Call.Out[0].Bool()
}

// mindPass gives each agent of one kind its turn, in spawn order.
func (g *Sim) mindPass(kind string) {
	w := g.World
	w.Thinking = slices.DeleteFunc(w.Thinking, func(t world.Turn) bool {
		e := &w.Entities[t.Row]
		return e.Seq != t.Seq || e.Flags&world.Alive == 0
	})
	slices.SortFunc(w.Thinking, world.Turn.Compare)
	result := g.Path(world.TreeAgent + ".status")
	if kind == world.MachineAgent {
		result = g.Path(world.MachineAgent + ".current")
	}
	for _, turn := range w.Thinking {
		e := &w.Entities[turn.Row]
		component, ok := e.Data.Lookup(kind)
		if !ok || e.Seq != turn.Seq || e.EnsureMind().Halted {
			continue
		}
		var now value.Value
		if kind == world.MachineAgent {
			now = g.stepMachine(turn.Row, component.Field("fsm").String())
		} else {
			now = g.stepTree(turn.Row, component.Field("bt").String())
		}
		if now.Bool() && w.Entities[turn.Row].Seq == turn.Seq && !component.Field(result.Keys[1]).Equal(now) {
			w.Set(turn.Row, result, now, now.String)
		}
	}
}

var statuses = [...]value.Value{value.OfString(verb.Success.String()), value.OfString(verb.Failure.String()), value.OfString(verb.Running.String())}

func (g *Sim) missingMind(row int32, what, ref string) {
	if e := &g.World.Entities[row]; ref != "" && e.EnsureMind().Reported.Add(state.Warning{Code: diag.MissingFile, Node: ref}) {
		g.reportOf(row, diag.Warnf(diag.MissingFile, "there is no %s %q that can be loaded", what, ref))
	}
}

// traceOf returns nil unless a debugger is watching.
func (g *Sim) traceOf(row int32, ref string) ai.Trace {
	if g.OnMind == nil {
		return nil
	}
	entity := g.World.Handle(row)
	return func(v ai.Visit) { g.OnMind(entity, ref, v) }
}

func (g *Sim) stepMachine(row int32, ref string) value.Value {
	m, mind := g.Project.Machine(ref), g.World.Entities[row].EnsureMind()
	if m == nil {
		g.missingMind(row, "state machine", ref)
		return value.Value{}
	}
	if mind.Machine != ref {
		mind.Machine, mind.State, mind.Entered = ref, m.Initial, false
	}
	m.Step(mind, g.agent(row), g.traceOf(row, ref))
	return m.Name(mind.State)
}

func (g *Sim) stepTree(row int32, ref string) value.Value {
	tree, mind := g.Project.Tree(ref), g.World.Entities[row].EnsureMind()
	if tree == nil {
		g.missingMind(row, "behaviour tree", ref)
		return value.Value{}
	}
	if mind.Tree != ref {
		mind.Tree, mind.Counts = ref, make([]float64, len(tree.Counters))
	}
	return statuses[tree.Step(mind.Counts, g.Dt, g.agent(row), g.traceOf(row, ref))]
}
