package sim

import (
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
	e := &t.g.World.Entities[t.Agent]
	if leaf.Verb == nil || e.Flags&world.Alive == 0 || t.g.World.Handle(t.Agent) != t.Entity {
		return false
	}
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

// minds is what the passes of state machines and trees keep from one entity to the next, since neighbours mostly run the same.
type minds struct {
	machineRef, treeRef string
	machine             *ai.Machine
	tree                *ai.Tree
}

// mindPasses gives each state machine its turn, in spawn order, and then each tree.
func (g *Sim) mindPasses() {
	g.mindPass(world.HasMachine, g.stepMachine)
	g.despawnDoomed()
	g.mindPass(world.HasTree, g.stepTree)
	g.despawnDoomed()
}

func (g *Sim) mindPass(kind world.Agents, step func(world.Turn, *world.Mind)) {
	w := g.World
	for _, turn := range w.Thinkers() {
		e := &w.Entities[turn.Row]
		if e.Agents&kind == 0 || e.Seq != turn.Seq || e.Flags&world.Alive == 0 {
			continue
		}
		if mind := e.EnsureMind(); !mind.Halted {
			step(turn, mind)
		}
	}
}

var (
	machineField = []string{world.MachineAgent, "fsm"}
	stateField   = []string{world.MachineAgent, "current"}
	treeField    = []string{world.TreeAgent, "bt"}
	statusField  = []string{world.TreeAgent, "status"}
)

// reference returns the file that an entity's agent names. It is known already if the agent has not been written since it was read.
func (g *Sim) reference(row int32, field []string, read world.Agents, known string) string {
	if g.World.Entities[row].Agents&read != 0 {
		return known
	}
	data := g.World.Entities[row].Data
	if place, _ := value.Reach(data, field); place != nil {
		return place.String()
	}
	return data.Field(field[0]).Field(field[1]).String()
}

func (g *Sim) isRead(row int32, read world.Agents) bool {
	return g.World.Entities[row].Agents&read != 0
}

// markRead notes that an entity's agent has been read, and reports whether it had been before.
func (g *Sim) markRead(row int32, read world.Agents) bool {
	before := g.isRead(row, read)
	g.World.Entities[row].Agents |= read
	return before
}

// publish writes a machine's state or a tree's status to its agent, unless its verbs have removed the entity.
func (g *Sim) publish(turn world.Turn, field []string, now value.Value) {
	e := &g.World.Entities[turn.Row]
	if !now.Bool() || e.Seq != turn.Seq {
		return
	}
	switch place, writable := value.Reach(e.Data, field); {
	case place != nil && value.Same(*place, now):
	case writable && place.Kind() == value.String:
		*place = now
	case !e.Data.Field(field[0]).Field(field[1]).Equal(now):
		g.World.Set(turn.Row, g.Path(field[0]+"."+field[1]), now, now.String)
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

func (g *Sim) stepMachine(turn world.Turn, mind *world.Mind) {
	last, ref := &g.minds, g.reference(turn.Row, machineField, world.MachineRead, mind.Machine)
	if last.machineRef != ref {
		last.machineRef, last.machine = ref, g.Project.Machine(ref)
	}
	m := last.machine
	if m == nil {
		g.missingMind(turn.Row, "state machine", ref)
		return
	}
	if mind.Machine != ref {
		mind.Machine, mind.State, mind.Entered = ref, m.Initial, false
	}
	was, settled := mind.State, g.markRead(turn.Row, world.MachineRead)
	now := m.Step(mind, g.agent(turn.Row), g.traceOf(turn.Row, ref))
	if !settled || mind.State != was || !g.isRead(turn.Row, world.MachineRead) {
		g.publish(turn, stateField, now)
	}
}

func (g *Sim) stepTree(turn world.Turn, mind *world.Mind) {
	last, ref := &g.minds, g.reference(turn.Row, treeField, world.TreeRead, mind.Tree)
	if last.treeRef != ref {
		last.treeRef, last.tree = ref, g.Project.Tree(ref)
	}
	tree := last.tree
	if tree == nil {
		g.missingMind(turn.Row, "behaviour tree", ref)
		return
	}
	if mind.Tree != ref {
		mind.Tree, mind.Counts = ref, make([]float64, len(tree.Counters))
	}
	settled := g.markRead(turn.Row, world.TreeRead)
	now := statuses[tree.Step(mind.Counts, g.Dt, g.agent(turn.Row), g.traceOf(turn.Row, ref))]
	if !settled || !value.Same(now, mind.Status) || !g.isRead(turn.Row, world.TreeRead) {
		mind.Status = now
		g.publish(turn, statusField, now)
	}
}
