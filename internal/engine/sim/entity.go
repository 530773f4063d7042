package sim

import (
	"math"
	"slices"
	"strconv"

	"github.com/weft/weft/internal/ai"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

type delivery struct {
	row   int32
	event string
}

// Emit delivers an event to an entity at once. Other is a contact's partner, or 0.
// If bubbles is set, as for a pointer event, the entity's ancestors hear it too.
func (g *Sim) Emit(row int32, event string, other float64, bubbles bool) {
	g.Barrier()
	target := g.World.Handle(row)
	for g.Deliver(row, event, target, other); bubbles && g.World.Row(target) >= 0; {
		row = g.World.Parent(row)
		if row < 0 {
			break
		}
		g.Deliver(row, event, target, other)
	}
	g.RunLater()
}

// Deliver lets the entity in a row hear an event.
func (g *Sim) Deliver(row int32, event string, target, other float64) {
	w := g.World
	g.Frozen, g.Disturbed = nil, true
	if slices.Contains(g.delivering, delivery{row, event}) {
		return
	}
	if g.Depth >= maxDepth {
		g.Running.Warn(diag.Warnf(diag.Limit, "the event %q is dropped, because events nest more than %d deep", event, maxDepth))
		return
	}
	g.delivering = append(g.delivering, delivery{row, event})
	defer func() { g.delivering = g.delivering[:len(g.delivering)-1] }()
	t := g.graphThread(row)
	for _, entry := range g.entries(row, event) {
		outputs := w.N[w.Entities[row].Base.N+entry.Outputs:]
		outputs[0], outputs[1] = math.Float64bits(target), math.Float64bits(other)
		t.fire(entry.PC)
	}
	if w.Entities[row].Agents&world.HasRows != 0 {
		g.eventRows(row, event, w.Get(row, g.Path(world.EventRows+".rows")))
	}
}

// eventRows runs the rows of an entity's EventBinding that match an event.
func (g *Sim) eventRows(row int32, event string, rows value.Value) {
	w, handle := g.World, g.World.Handle(row)
	for i, r := range value.Elements(rows) {
		if enabled := r.Field("enabled"); r.Field("event").String() != event || !enabled.IsNull() && !enabled.Bool() || w.Row(handle) < 0 {
			continue
		}
		mind := w.Entities[row].EnsureMind()
		if slices.Contains(mind.Spent, i) {
			continue
		}
		if r.Field("once").Bool() { // even if the guard then fails
			mind.Spent = append(mind.Spent, i)
		}
		g.eventRow(row, world.EventRows+".rows."+strconv.Itoa(i), r)
	}
}

// eventRow asks a row's guard of its target, and runs its action there. What the row names in vain is warned of once.
func (g *Sim) eventRow(row int32, node string, r value.Value) {
	name, test, to := r.Field("action").String(), r.Field("guard").String(), r.Field("target").String()
	action := ai.NewLeaf(g.Project.Verbs, name, r.Field("arg").String(), r.Field("params"))
	action.Node = node
	var guard *ai.Leaf
	if test != "" {
		guard = ai.NewLeaf(g.Project.Verbs, test, "", value.Value{})
		guard.Node = node
	}
	var problem *diag.Diagnostic
	switch target := g.nearest(row, to); {
	case name == "":
	case action.Verb == nil:
		problem = diag.Warnf(diag.MissingVerb, "an event row's action %q is no verb", name)
	case target < 0:
		problem = diag.Warnf(diag.Eval, "an event row's target %q is no entity", to)
	case guard != nil && !guard.IsCondition():
		problem = diag.Mended(diag.Warnf(diag.MissingVerb, "an event row's guard %q is no condition", test), "use a query that answers true or false")
	default:
		g.runRow(target, guard, action)
	}
	if problem != nil && g.World.Entities[row].EnsureMind().Reported.Add(state.Warning{Code: problem.Code, Node: node}) {
		problem.Node = node
		g.reportOf(row, problem)
	}
}

// runRow runs a row's action on an entity, unless it has a guard and that fails.
func (g *Sim) runRow(target int32, guard, action *ai.Leaf) {
	t := g.graphThread(target)
	t.Open()
	defer t.Close()
	a := t.agentFor(target)
	if guard == nil || a.Test(guard) {
		a.Act(action)
	}
}

// nearest returns the entity of a name in the subtree of row, else of each ancestor, else anywhere.
func (g *Sim) nearest(row int32, name string) int32 {
	w := g.World
	if name == "" {
		return row
	}
	if only := w.ByName(name); only < 0 || !w.HasNamesake(only) {
		return only
	}
	for searched := int32(-1); row >= 0; searched, row = row, w.Parent(row) {
		if found := w.Within(row, searched, name); found >= 0 {
			return found
		}
	}
	return w.ByName(name)
}

// Spawn makes an entity with these components, by type, and returns its row.
func (g *Sim) Spawn(name string, components value.Value) (int32, error) {
	data := value.New(value.Object, components.Len()+1)
	for kind, fields := range components.All() {
		data = value.SetField(data, kind.String(), world.WithDefaults(nil, kind.String(), fields))
	}
	g.Barrier()
	row, problem := g.spawn(&world.Prefab{Entities: []world.Template{{Name: name, Data: world.Named(nil, data, name), Parent: -1}}})
	g.spawned()
	return row, core.OrNil(problem)
}

// SpawnPrefab makes a prefab's entities, and returns the row of its root, or -1 if that is not visible.
func (g *Sim) SpawnPrefab(ref string) (int32, error) {
	p := g.Project.Template(ref)
	if p == nil {
		return -1, diag.Mended(diag.Errorf(diag.MissingPrefab, "there is no prefab %q that can be loaded", ref), diag.Suggest(ref, g.Project.PrefabPaths()))
	}
	g.Barrier()
	row, problem := g.spawn(p)
	g.spawned()
	return row, core.OrNil(problem)
}

// SpawnGraph runs a graph by itself, on one entity named main.
func (g *Sim) SpawnGraph(ref string) error {
	if u := g.Project.AnyGraph(ref); u != nil && u.Broken != nil {
		return u.Broken
	}
	agent := value.SetField(value.Value{}, "graph", value.OfString(ref))
	_, err := g.Spawn("main", value.SetField(value.SetField(value.Value{}, "Transform", value.Value{}), world.GraphAgent, agent))
	return err
}

// LoadScene replaces the world's entities with those of a scene. The old ones' graphs get their Destroy.
func (g *Sim) LoadScene(ref string) error {
	s, problem := g.Project.FindScene(ref)
	switch {
	case problem != nil:
		return problem
	case len(s.Entities) > g.Limits.Entities:
		return diag.Errorf(diag.Limit, "the scene %q has more than %d entities", ref, g.Limits.Entities)
	case g.Busy() || g.ticking:
		g.EditWorld().NextScene = s.Path
		return nil
	}
	w := g.EditWorld()
	w.Clear()
	g.destroyLeaving()
	w.Clear() // what Destroy has spawned belongs to the old scene
	w.Scene, w.NextScene = s.Path, ""
	g.Tell(event.SceneStart).Name = s.Path
	for _, d := range s.Warnings {
		g.Report(d)
	}
	_, problem = g.spawn(s.Prefab)
	g.spawned()
	g.RunLater()
	return core.OrNil(problem)
}

func (g *Sim) switchScene() {
	if ref := g.World.NextScene; ref != "" {
		if err := g.LoadScene(ref); err != nil {
			g.World.NextScene = ""
			g.Report(diag.Problems(err)[0])
		}
	}
}
