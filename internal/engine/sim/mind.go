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

// agentFor points an open thread at a living entity.
func (t *thread) agentFor(row int32) *agent {
	e := &t.g.World.Entities[row]
	t.Agent, t.Entity, t.mind, t.seq = row, t.g.World.Handle(row), e.EnsureMind(), e.Seq
	return (*agent)(t)
}

// run runs a leaf, and reports whether it could. A verb that fails halts the entity's state machine, tree and event rows.
func (a *agent) run(leaf *ai.Leaf) bool {
	e := &a.g.World.Entities[a.Agent]
	if leaf.Verb == nil || e.Flags&world.Alive == 0 || e.Seq != a.seq || a.mind.Halted {
		return false
	}
	name, c := e.Name, a.Prepare(leaf.Verb)
	if len(leaf.Args) > 0 {
		c.Args = append(c.Args, leaf.Args...)
	}
	a.Leaf = leaf
	problem := a.Perform(true)
	if problem != nil {
		a.mind.Halted = true
		report := a.g.Report(a.Here(problem))
		report.Entity, report.Owner = name, event.Entity(a.Entity)
	}
	a.Leaf = nil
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
	g.mindPass(world.HasMachine)
	g.despawnDoomed()
	g.mindPass(world.HasTree)
	g.despawnDoomed()
}

func (g *Sim) mindPass(kind world.Agents) {
	w, t := g.World, g.graphThread(-1)
	t.Open()
	defer t.Close()
	for _, turn := range w.Thinkers() {
		e := &w.Entities[turn.Row]
		if e.Agents&kind == 0 || e.Seq != turn.Seq || e.Flags&world.Alive == 0 {
			continue
		}
		switch a := t.agentFor(turn.Row); {
		case a.mind.Halted:
		case kind == world.HasMachine:
			a.stepMachine()
		default:
			a.stepTree()
		}
	}
}

var (
	machineField = []string{world.MachineAgent, "fsm"}
	stateField   = []string{world.MachineAgent, "current"}
	treeField    = []string{world.TreeAgent, "bt"}
	statusField  = []string{world.TreeAgent, "status"}
)

// reference returns the file that the entity's agent names.
func (a *agent) reference(field []string) string {
	return a.g.World.Entities[a.Agent].Data.Field(field[0]).Field(field[1]).String()
}

// isRead reports whether the entity is still there, and an agent of its has not been written since it was read.
func (a *agent) isRead(read world.Agents) bool {
	e := &a.g.World.Entities[a.Agent]
	return e.Agents&read != 0 && e.Seq == a.seq
}

// publish writes a machine's state or a tree's status to its agent, unless its verbs have removed the entity.
func (a *agent) publish(field []string, place *world.Place, read world.Agents, now value.Value) {
	w := a.g.World
	e := &w.Entities[a.Agent]
	if !now.Bool() || e.Seq != a.seq || a.isRead(read) && place.SetText(now) {
		return
	}
	if !e.Data.Field(field[0]).Field(field[1]).Equal(now) {
		kept := e.Agents & (world.MachineRead | world.TreeRead) // this write names no other file
		w.Set(a.Agent, a.g.Path(field[0]+"."+field[1]), now, now.String)
		e.Agents |= kept
	}
	*place = w.PlaceOf(a.Agent, field)
}

var statuses = [...]value.Value{value.OfString(verb.Success.String()), value.OfString(verb.Failure.String()), value.OfString(verb.Running.String())}

func (g *Sim) missingMind(row int32, what, ref string) {
	if e := &g.World.Entities[row]; ref != "" && e.EnsureMind().Reported.Add(state.Warning{Code: diag.MissingFile, Node: ref}) {
		g.reportOf(row, diag.Warnf(diag.MissingFile, "there is no %s %q that can be loaded", what, ref))
	}
}

// trace returns nil unless a debugger is watching.
func (a *agent) trace(ref string) ai.Trace {
	if a.g.OnMind == nil {
		return nil
	}
	return func(v ai.Visit) { a.g.OnMind(a.Entity, ref, v) }
}

func (a *agent) stepMachine() {
	g, mind, last := a.g, a.mind, &a.g.pass.minds
	ref, settled := mind.Machine, a.isRead(world.MachineRead)
	if !settled {
		ref = a.reference(machineField)
	}
	if last.machineRef != ref {
		last.machineRef, last.machine = ref, g.Project.Machine(ref)
	}
	m := last.machine
	if m == nil {
		g.missingMind(a.Agent, "state machine", ref)
		return
	}
	if !settled {
		if mind.Machine != ref {
			mind.Machine, mind.State, mind.Entered = ref, m.Initial, false
		}
		mind.At, mind.StatePlace = m.Number(mind.State), world.Place{}
		g.World.Entities[a.Agent].Agents |= world.MachineRead
	}
	was := mind.At
	now := m.Step(mind, a, a.trace(ref))
	if !settled || mind.At != was || !a.isRead(world.MachineRead) {
		a.publish(stateField, &mind.StatePlace, world.MachineRead, now)
	}
}

func (a *agent) stepTree() {
	g, mind, last := a.g, a.mind, &a.g.pass.minds
	ref, settled := mind.Tree, a.isRead(world.TreeRead)
	if !settled {
		ref = a.reference(treeField)
	}
	if last.treeRef != ref {
		last.treeRef, last.tree = ref, g.Project.Tree(ref)
	}
	tree := last.tree
	if tree == nil {
		g.missingMind(a.Agent, "behaviour tree", ref)
		return
	}
	if !settled {
		if mind.Tree != ref {
			mind.Tree, mind.Counts = ref, make([]float64, len(tree.Counters))
		}
		mind.StatusPlace = world.Place{}
		g.World.Entities[a.Agent].Agents |= world.TreeRead
	}
	now := statuses[tree.Step(mind.Counts, g.Dt, a, a.trace(ref))]
	if !settled || !value.Same(now, mind.Status) || !a.isRead(world.TreeRead) {
		mind.Status = now
		a.publish(statusField, &mind.StatusPlace, world.TreeRead, now)
	}
}
