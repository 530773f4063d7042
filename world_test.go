package weft_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
)

const lifeGraph = `
	start = event.start then>hello
	hello = debug.log message=start
	destroy = event.destroy then>bye
	bye = debug.log message=destroy
	click = event.on type=click then>heard
	heard = debug.log message<who.text
	who = property.get path=Name.value entity<click.target`

func TestAStaleEntityNamesNothing(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "life.esgraph", lifeGraph)
	w, old := h.World(), h.spawn("old", "life.esgraph")
	h.after(16, "old logs start")
	w.Despawn(old)
	h.after(16, "old logs destroy")
	next := h.spawn("next", "")
	if w.Alive(old) || !w.Alive(next) || !errors.Is(w.Set(old, "Transform.position.x", 1), weft.ErrGone) || !w.Get(old, "Name.value").IsNull() {
		t.Error("the old handle reaches the entity that took its row")
	}
}

func TestAddingAndRemovingTheAgentStartsAndEndsTheGraph(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "life.esgraph", lifeGraph)
	w := h.World()
	e, err := w.Spawn("e", nil)
	h.ok(err)
	h.after(16)
	h.ok(w.AddComponent(e, "ScriptGraphAgent", struct{ Graph string }{"life.esgraph"}))
	h.after(16, "e logs start")
	w.RemoveComponent(e, "ScriptGraphAgent")
	h.after(16, "e logs destroy")
	same(t, "alive", w.Alive(e), true)
}

func TestHierarchy(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "life.esgraph", lifeGraph)
	w, panel, button := h.World(), h.spawn("panel", "life.esgraph"), h.spawn("button", "")
	h.ok(w.SetParent(button, panel))
	if w.SetParent(panel, button) == nil || w.Parent(button) != panel {
		t.Error("a cycle of parents was accepted")
	}
	h.after(16, "panel logs start")
	w.Emit(button, "click", 0)
	h.expect()
	w.EmitUp(button, "click")
	h.expect("panel logs button")
	w.Despawn(panel)
	same(t, "the number of entities", len(w.Entities()), 0)
}

const walkGraph = `
	tick = event.update then>move
	move = property.set path=Transform.position.x value<sum
	sum = math.add a<x.value b<keys
	x = property.get path=Transform.position.x
	keys = input.axis negative=KeyA positive=KeyD`

func TestBoundFieldsAreTheGamesOwn(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "walk.esgraph", walkGraph)
	w, e := h.World(), h.spawn("hero", "walk.esgraph")
	w.SetKey("KeyD", true)
	h.after(16) // the field is in a column by now
	var hero struct{ Position struct{ X, Y float32 } }
	hero.Position.X = 10
	h.ok(w.Bind(e, "Transform", &hero))
	h.after(16)
	same(t, "the Go field", hero.Position.X, 11)

	snapshot, err := h.Snapshot()
	h.ok(err)
	hero.Position.X = 50
	h.ok(h.Restore(snapshot))
	h.after(16)
	same(t, "the Go field after a restore", hero.Position.X, 51)
	same(t, "the field as the world has it", w.Get(e, "Transform.position.x").Float(), 51)
	h.ok(w.Set(e, "Transform.position", map[string]int{"x": 1, "y": 2}))
	same(t, "the Go field after its object is set", hero.Position.Y, 2)
	if w.Bind(e, "Transform", hero) == nil {
		t.Error("a struct that is no pointer was bound")
	}
}

func TestTheHostReadsAndWritesGraphState(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "g.esgraph", "variables hp number 3\ntick = event.update then>note\nnote = blackboard.set key=seen value<hp.value\nhp = var.get name=hp")
	w, e := h.World(), h.spawn("e", "g.esgraph")
	h.after(16)
	h.ok(w.SetVariable(e, "hp", 7))
	h.after(16)
	same(t, "the variables", w.Variables(e).String(), `{"hp":7}`)
	same(t, "the blackboard", w.Blackboard(e, "seen").Float(), 7)
	if w.SetVariable(e, "mp", 1) == nil || w.SetVariable(e, "hp", "many") == nil || w.Set(e, "Transform.position.x", "far") == nil || w.Set(e, "Absent.x", 1) == nil {
		t.Error("a write that cannot be made gave no error")
	}
}

func TestSpawningWithoutEndMeetsTheEntityLimit(t *testing.T) {
	h := newHost(t, nil, weft.Options{Limits: weft.Limits{Entities: 100}},
		"cell.esprefab", sketch.Prefab("cell", "cell.esgraph"), "cell.esgraph", "tick = event.update then>split\nsplit = entity.spawn prefab=cell.esprefab")
	_, err := h.World().SpawnPrefab("cell.esprefab")
	h.ok(err)
	for range 20 {
		h.World().Tick(1)
	}
	same(t, "the number of entities", len(h.World().Entities()), 100)
	if got := h.pull(); len(got) != 100 || slices.ContainsFunc(got, func(e string) bool { return e != "error limit cell" }) {
		t.Errorf("the events are %q, want one error for each entity", got)
	}
}

func TestScenesSwitchOnlyForAHostThatAsks(t *testing.T) {
	scene := func(name, graph string) string {
		return `{"version": 4, "entities": [{"id": 1, "name": "` + name + `", "components": [{"type": "ScriptGraphAgent", "data": {"graph": "` + graph + `"}}]}]}`
	}
	files := []string{
		"weft.json", `{"scene": "menu.esscene"}`, "menu.esscene", scene("door", "leave.esgraph"), "level.esscene", scene("hero", "life.esgraph"),
		"leave.esgraph", "start = event.start then>go\ngo = scene.load scene=level", "life.esgraph", lifeGraph,
	}
	h := newHost(t, nil, weft.Options{}, files...)
	h.ok(h.Begin())
	h.after(16, "scene menu.esscene", "scene.load")
	h.after(16)

	h = newHost(t, nil, weft.Options{SwitchScenes: true}, files...)
	h.ok(h.Begin())
	h.after(16, "scene menu.esscene", "scene.load", "scene level.esscene")
	h.after(16, "hero logs start")
	same(t, "the old scene's entity", h.World().Find("door"), 0)
}

func TestEventsThatRaiseEventsStopAtADepth(t *testing.T) {
	var verbs weft.Registry
	relayed := 0
	verbs.Action("relay", func(c *weft.Call) {
		relayed++
		c.Game().World().Emit(c.Game().World().Entities()[relayed], "ping", 0)
	})
	h := newHost(t, &verbs, weft.Options{}, "g.esgraph", "on = event.on type=ping then>pass\npass = relay")
	for range 100 {
		h.spawn("link", "g.esgraph")
	}
	h.after(16)
	h.World().Emit(h.World().Entities()[0], "ping", 0)
	h.expect("warning limit link")
	same(t, "the events delivered", relayed, 32)
}

func TestASaveHoldsASceneThatIsAskedFor(t *testing.T) {
	h := newHost(t, nil, weft.Options{SwitchScenes: true},
		"level.esscene", `{"entities": []}`, "g.esgraph", "on = event.on type=click then>go\ngo = scene.load scene=level")
	e := h.spawn("button", "g.esgraph")
	h.after(16)
	h.World().Emit(e, "click", 0)
	h.expect("scene.load")
	save, err := h.Save()
	h.ok(err)
	snapshot, err := h.Snapshot()
	h.ok(err)
	h.ok(h.Load(save))
	h.after(16, "scene level.esscene")
	h.ok(h.Restore(snapshot))
	h.after(16, "scene level.esscene")
}

func TestWhatDestroySpawnsLeavesWithItsScene(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "level.esscene", `{"entities": []}`, "ash.esprefab", sketch.Prefab("ash", ""),
		"g.esgraph", "end = event.destroy then>burn\nburn = entity.spawn prefab=ash.esprefab")
	h.spawn("torch", "g.esgraph")
	h.after(16)
	h.ok(h.World().LoadScene("level"))
	same(t, "the number of entities", len(h.World().Entities()), 0)
}

func TestAnAgentAddedAfterALoadStarts(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "life.esgraph", lifeGraph)
	w, e := h.World(), h.spawn("e", "life.esgraph")
	h.after(16, "e logs start")
	w.RemoveComponent(e, "ScriptGraphAgent")
	save, err := h.Save()
	h.ok(err)
	h.ok(h.Load(save))
	h.ok(w.AddComponent(e, "ScriptGraphAgent", map[string]string{"graph": "life.esgraph"}))
	h.after(16, "e logs destroy")
	h.after(16, "e logs start")
}

func TestATickOfNoProperLengthTakesNoTime(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "g.esgraph", "start = event.start then>wait\nwait = flow.delay seconds=1 then>say\nsay = debug.log message=due")
	h.spawn("e", "g.esgraph")
	h.World().Tick(math.NaN())
	h.World().Tick(-5)
	h.after(1000, "e logs due")
}

func TestLoadedEntitiesAreAlikeOnlyWhereTheyWere(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "life.esgraph", lifeGraph)
	w := h.World()
	bags := []any{[]int{1, 2}, []int{1, 2}, []int{2, 1}, []int{1}, map[string]int{"a": 1}, map[string]int{"b": 1}, "1", 1, true, nil, []int{}, map[string]int{}}
	for _, bag := range bags {
		_, err := w.Spawn("unit", weft.Components{"Bag": map[string]any{"items": bag}})
		h.ok(err)
	}
	saved, err := h.Save()
	h.ok(err)
	h.ok(h.Load(saved))
	again, err := h.Save()
	h.ok(err)
	same(t, "the save", string(again), string(saved))
	h.ok(w.Set(w.Entities()[1], "Bag.items.0", 5))
	same(t, "the other's item", w.Get(w.Entities()[0], "Bag.items.0").Int(), 1)
}

func TestABooleanFieldKeepsItsTypeInAColumn(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "g.esgraph", `
		tick = event.update then>flip
		flip = property.set path=Lamp.on value<not
		not = logic.not a<get.value
		get = property.get path=Lamp.on`)
	w := h.World()
	lamp := func(on any) weft.Entity {
		e := h.spawn(fmt.Sprint(on), "g.esgraph")
		h.ok(w.AddComponent(e, "Lamp", map[string]any{"on": on}))
		return e
	}
	flag, number, text := lamp(true), lamp(7), lamp("yes")
	h.after(16, "warning eval 7")
	h.after(16)
	h.after(16)
	h.ok(h.Load(h.saved()))
	same(t, "the lamps", fmt.Sprint(w.Get(flag, "Lamp"), w.Get(number, "Lamp"), w.Get(text, "Lamp")), `{"on":false} {"on":7} {"on":"true"}`)
	h.after(16)
	if w.Set(flag, "Lamp.on", 3) == nil {
		t.Error("a boolean field took a number")
	}
	h.ok(w.Set(flag, "Lamp.on", nil))
	same(t, "the cleared lamp", w.Get(flag, "Lamp.on").IsNull(), true)
}

func TestEntitiesThatAreAlikeComeBackFromASaveAsTheyWere(t *testing.T) {
	h := newHost(t, nil, weft.Options{})
	w := h.World()
	for i, data := range []any{
		map[string]any{"a": 1, "b": map[string]any{"c": 1}}, map[string]any{"a": 2, "b": map[string]any{"c": nil}},
		map[string]any{"a": 2, "b": map[string]any{"d": 1}}, map[string]any{"a": []int{1}, "b": map[string]any{}},
		map[string]any{"a": map[string]any{"": 0}, "b": "text"}, map[string]any{"a": map[string]any{"": 1}, "b": "text"}, nil, nil,
	} {
		_, err := w.Spawn(fmt.Sprint(i%3), weft.Components{"Bag": data})
		h.ok(err)
	}
	describe := func() (all string) {
		for _, e := range w.Entities() {
			all += w.Components(e).String()
		}
		return all
	}
	before := describe()
	h.ok(h.Load(h.saved()))
	same(t, "the world", describe(), before)
}
