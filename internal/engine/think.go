package engine

import (
	"slices"

	"github.com/weft/weft/internal/ai"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/world"
)

// agent runs the leaves of an entity's state machine, tree or event rows.
type agent thread

func (g *Game) agent(row int32) *agent { return (*agent)(g.graphThread(row)) }

// run runs a leaf, and reports whether it could. A verb that fails halts the entity's state machine, tree and event rows.
func (a *agent) run(leaf *ai.Leaf) bool {
	t := (*thread)(a)
	if leaf.Verb == nil || t.self() < 0 {
		return false
	}
	e := &t.g.world.Entities[t.row]
	mind, name := e.EnsureMind(), e.Name // the verb may despawn the entity, and give its row to another
	if mind.Halted {
		return false
	}
	c := t.prepare(leaf.Verb)
	c.Args, t.leaf = append(c.Args, leaf.Args...), leaf
	t.open()
	problem := t.invoke(true)
	t.close()
	if problem != nil {
		t.g.report(t.here(problem), 0).Entity, mind.Halted = name, true
	}
	t.leaf = nil
	return problem == nil
}

func (a *agent) Act(leaf *ai.Leaf) verb.Status {
	if !a.run(leaf) {
		return verb.Failure
	}
	return a.call.Status
}

func (a *agent) Test(leaf *ai.Leaf) bool {
	return leaf.IsCondition() && a.run(leaf) && a.call.Out[0].Bool()
}

// think gives each agent of one kind its turn, in spawn order.
func (g *Game) think(kind string) {
	w := g.world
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

func (g *Game) missingMind(row int32, what, ref string) {
	if e := &g.world.Entities[row]; ref != "" && e.EnsureMind().Reported.Add(state.Warning{Code: diag.MissingFile, Node: ref}) {
		g.report(diag.Warnf(diag.MissingFile, "there is no %s %q that can be loaded", what, ref), 0).Entity = e.Name
	}
}

func (g *Game) stepMachine(row int32, ref string) value.Value {
	m, mind := g.project.Machine(ref), g.world.Entities[row].EnsureMind()
	if m == nil {
		g.missingMind(row, "state machine", ref)
		return value.Value{}
	}
	if mind.Machine != ref {
		mind.Machine, mind.State, mind.Entered = ref, m.Initial, false
	}
	m.Step(mind, g.agent(row))
	return m.Name(mind.State)
}

func (g *Game) stepTree(row int32, ref string) value.Value {
	tree, mind := g.project.Tree(ref), g.world.Entities[row].EnsureMind()
	if tree == nil {
		g.missingMind(row, "behaviour tree", ref)
		return value.Value{}
	}
	if mind.Tree != ref {
		mind.Tree, mind.Counts = ref, make([]float64, len(tree.Counters))
	}
	return statuses[tree.Step(mind.Counts, g.pass.dt, g.agent(row))]
}
