package engine

import (
	"math"
	"slices"
	"strconv"

	"github.com/weft/weft/internal/ai"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

type delivery struct {
	row   int32
	event string
}

// Emit delivers an event to an entity at once. Other is a contact's partner, or 0.
// If bubbles is set, as for a pointer event, the entity's ancestors hear it too.
func (g *Game) Emit(row int32, event string, other float64, bubbles bool) {
	g.barrier()
	target := g.world.Handle(row)
	for g.deliver(row, event, target, other); bubbles && g.world.Row(target) >= 0; {
		row = g.world.Parent(row)
		if row < 0 {
			break
		}
		g.deliver(row, event, target, other)
	}
	g.runLater()
}

func (g *Game) deliver(row int32, event string, target, other float64) {
	w := g.world
	g.frozen = nil
	if slices.Contains(g.delivering, delivery{row, event}) {
		return
	}
	if g.depth >= maxDepth {
		g.running.warn(diag.Warnf(diag.Limit, "the event %q is dropped, because events nest more than %d deep", event, maxDepth))
		return
	}
	g.delivering = append(g.delivering, delivery{row, event})
	t := g.graphThread(row)
	for _, entry := range g.entries(row, event) {
		outputs := w.N[w.Entities[row].Base.N+entry.Outputs:]
		outputs[0], outputs[1] = math.Float64bits(target), math.Float64bits(other)
		t.fire(entry.PC)
	}
	if w.Has(row, world.EventRows) {
		g.eventRows(row, event, w.Get(row, g.Path(world.EventRows+".rows")))
	}
	g.delivering = g.delivering[:len(g.delivering)-1]
}

// eventRows runs the rows of an entity's EventBinding that match an event.
func (g *Game) eventRows(row int32, event string, rows value.Value) {
	w, handle := g.world, g.world.Handle(row)
	for i, r := range value.Elements(rows) {
		if enabled := r.Field("enabled"); r.Field("event").String() != event || !enabled.IsNull() && !enabled.Bool() || w.Row(handle) < 0 {
			continue
		}
		mind := w.Entities[row].EnsureMind()
		if slices.Contains(mind.Spent, i) {
			continue
		}
		leaf := func(name, arg string, params value.Value) *ai.Leaf {
			l := ai.NewLeaf(g.project.Verbs, name, arg, params)
			l.Node = world.EventRows + ".rows." + strconv.Itoa(i)
			return l
		}
		if guard := r.Field("guard").String(); guard != "" && !g.agent(row).Test(leaf(guard, "", value.Value{})) {
			continue
		}
		if r.Field("once").Bool() {
			mind.Spent = append(mind.Spent, i)
		}
		if target := g.nearest(row, r.Field("target").String()); target >= 0 {
			g.agent(target).Act(leaf(r.Field("action").String(), r.Field("arg").String(), r.Field("params")))
		}
	}
}

// nearest returns the entity of a name in the subtree of row, else of each ancestor, else anywhere.
func (g *Game) nearest(row int32, name string) int32 {
	w := g.world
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
func (g *Game) Spawn(name string, components value.Value) (int32, error) {
	data := value.New(value.Object, components.Len()+1)
	for kind, fields := range components.All() {
		data = value.SetField(data, kind.String(), world.WithDefaults(kind.String(), fields))
	}
	g.barrier()
	row, problem := g.spawn(&world.Prefab{Entities: []world.Template{{Name: name, Data: world.Named(data, name), Parent: -1}}})
	return row, orNil(problem)
}

// SpawnPrefab makes a prefab's entities, and returns the row of its root, or -1 if that is not visible.
func (g *Game) SpawnPrefab(ref string) (int32, error) {
	p := g.project.Template(ref)
	if p == nil {
		return -1, diag.Mended(diag.Errorf(diag.MissingPrefab, "there is no prefab %q that can be loaded", ref), diag.Suggest(ref, g.project.PrefabPaths()))
	}
	g.barrier()
	row, problem := g.spawn(p)
	return row, orNil(problem)
}

// SpawnGraph runs a graph by itself, on one entity named main.
func (g *Game) SpawnGraph(ref string) error {
	if u := g.project.AnyGraph(ref); u != nil && u.Broken != nil {
		return u.Broken
	}
	agent := value.SetField(value.Value{}, "graph", value.OfString(ref))
	_, err := g.Spawn("main", value.SetField(value.SetField(value.Value{}, "Transform", value.Value{}), world.GraphAgent, agent))
	return err
}

// LoadScene replaces the world's entities with those of a scene. The old ones' graphs get their Destroy.
func (g *Game) LoadScene(ref string) error {
	s, problem := g.project.FindScene(ref)
	switch {
	case problem != nil:
		return problem
	case len(s.Entities) > g.limits.Entities:
		return diag.Errorf(diag.Limit, "the scene %q has more than %d entities", ref, g.limits.Entities)
	case g.depth > 0 || g.pass.ticking:
		g.EditWorld().NextScene = s.Path
		return nil
	}
	w := g.EditWorld()
	w.Clear()
	g.destroyLeaving()
	w.Clear() // what Destroy has spawned belongs to the old scene
	w.Scene, w.NextScene = s.Path, ""
	g.emit(SceneStart, 0).Name = s.Path
	for _, d := range s.Warnings {
		g.report(d, 0)
	}
	_, problem = g.spawn(s.Prefab)
	g.runLater()
	return orNil(problem)
}

func (g *Game) switchScene() {
	if ref := g.world.NextScene; ref != "" {
		if err := g.LoadScene(ref); err != nil {
			g.world.NextScene = ""
			g.report(Problems(err)[0], 0)
		}
	}
}
