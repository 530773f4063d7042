package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
)

// These are the workloads that have no yardstick. One operation is a tick of 1,000 entities unless it says otherwise.

const crowd = 1000

func verbs() *weft.Registry {
	verbs := new(weft.Registry)
	verbs.Query("double", func(x float64) float64 { return 2 * x }, "x")
	verbs.Query("damage", func(c *weft.Call, kind string, base int) int { return base + len(kind) + int(c.Entity()&1) }, "kind", "base")
	verbs.Query("sum", func(a, b, c float32) (float32, error) { return a + b + c, nil }, "a", "b", "c")
	verbs.Query("rare", func(a uint16, _ bool, _ string, _ float32) float64 { return float64(a) }, "a", "b", "c", "d")
	verbs.Query("alert", func() bool { return true })
	verbs.Action("step", func() {})
	return verbs
}

func populate(components weft.Components, files ...string) *weft.Game {
	g := must(weft.Load(sketch.Folder(files...), verbs())).NewGame(weft.Options{})
	for range crowd {
		must(g.World().Spawn("unit", components))
	}
	for range 3 {
		tick(g)
	}
	return g
}

func tick(g *weft.Game) {
	g.World().Tick(dt)
	for e := range g.Events() {
		if e.Problem != nil {
			check(e.Problem)
		}
	}
}

func agent() weft.Components {
	return weft.Components{
		"Transform": nil, "ScriptGraphAgent": map[string]string{"graph": "main.esgraph"},
		"Stats": map[string]any{"hp": 1, "alive": true, "title": "guard"},
	}
}

// everyFrame has a node "set" run by Every frame, with x and text as variables and vx as x's value.
const everyFrame = `
	variables x number
	variables text string Transform.position.y
	update = event.update then>set
	vx = var.get name=x
	vtext = var.get name=text
`

var ticking = []struct{ name, graph string }{
	{"Go verb of floats", "set = var.set name=x value<call\ncall = double x=1"},
	{"Go verb with a Call", "set = var.set name=x value<call\ncall = damage base=1 kind=fire"},
	{"Go verb with an error", "set = var.set name=x value<call\ncall = sum a=1"},
	{"Go verb by reflection", "set = var.set name=x value<call\ncall = rare a=1"},
	{"computed path", "set = property.set path<vtext.value value<sum\nsum = math.add a<get.value b=1\nget = property.get path<vtext.value"},
	{"another entity's field", "set = var.set name=x value<get.value\nget = property.get path=Transform.position.x entity<find.entity\nfind = entity.byName name=unit"},
	{"boolean field", "set = property.set path=Stats.alive value<not\nnot = logic.not a<get.value\nget = property.get path=Stats.alive"},
	{"text field", "set = property.set path=Stats.title value<join\njoin = string.concat a=hp: b<vx.value"},
	{"joined text", "set = var.set name=text value<join\njoin = string.concat a=score: b<vx.value"},
	{"global", "set = global.set name=total value<sum\nsum = math.add a<get.value b=1\nget = global.get name=total"},
	{"blackboard", "set = blackboard.set key=seen value<vx.value"},
	{"log", "set = debug.log message=hello"},
	{"presented action", "set = audio.play clip=step"},
	{"short delay", "set = flow.delay seconds=0.02"},
	{"spawn and despawn", "set = entity.spawn prefab=spark.esprefab x=1"},
}

func BenchmarkTick(b *testing.B) {
	run := func(name string, game func() *weft.Game) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for g := game(); b.Loop(); {
				tick(g)
			}
		})
	}
	for _, w := range ticking {
		run(w.name, func() *weft.Game {
			return populate(agent(), "main.esgraph", everyFrame+w.graph, "spark.esprefab", sketch.Prefab("spark", "spark.esgraph"),
				"spark.esgraph", "start = event.start then>end\nend = entity.despawn")
		})
	}
	run("bound field", func() *weft.Game {
		g := populate(agent(), "main.esgraph", everyFrame+"set = property.set path=Body.x value<sum\nsum = math.add a<get.value b=1\nget = property.get path=Body.x")
		for _, e := range g.World().Entities() {
			check(g.World().Bind(e, "Body", &struct{ X, Y float64 }{}))
		}
		return g
	})
	run("state machine", func() *weft.Game {
		return populate(weft.Components{"StateMachineAgent": map[string]string{"fsm": "guard.esfsm"}}, "guard.esfsm", `{"initial": "rest", "states": [
			{"name": "rest", "onEnter": "step", "transitions": [{"to": "hunt", "guard": {"key": "hp", "op": "<", "value": 0}}, {"to": "hunt", "condition": "alert"}]},
			{"name": "hunt", "onExit": "step", "transitions": [{"to": "rest"}]}]}`)
	})
	run("behaviour tree", func() *weft.Game {
		return populate(weft.Components{"BehaviorTreeAgent": map[string]string{"bt": "guard.esbt"}}, "guard.esbt", `{"root": {"type": "sequence", "children": [
			{"type": "condition", "name": "alert"}, {"type": "action", "name": "step"}, {"type": "wait", "seconds": 0.1}]}}`)
	})
}

func BenchmarkEmitToEach(b *testing.B) {
	w := populate(agent(), "main.esgraph", "variables hits number\non = event.on type=hit then>set\nset = var.set name=hits value<sum\nsum = math.add a<get.value b=1\nget = var.get name=hits").World()
	b.ReportAllocs()
	for all := w.Entities(); b.Loop(); {
		for _, e := range all {
			w.Emit(e, "hit", 0)
		}
	}
}

func BenchmarkHostReadsEach(b *testing.B) {
	w := movers.started(movers.load())
	b.ReportAllocs()
	for all := w.Entities(); b.Loop(); {
		for _, e := range all {
			w.Get(e, "Transform.position.x")
			w.Get(e, "Transform.position.y")
		}
	}
}

func BenchmarkSnapshot(b *testing.B) {
	n := newNovel(200)
	story := must(weft.Load(n.folder(), nil)).NewGame(weft.Options{})
	playNovel(n, story, 10)
	scene := populate(agent(), "main.esgraph", everyFrame+ticking[0].graph)
	for name, g := range map[string]*weft.Game{"novel": story, "1,000 entities": scene} {
		b.Run(name+", and restore", func(b *testing.B) {
			for b.Loop() {
				s := must(g.Snapshot())
				tick(g)
				check(g.Restore(s))
			}
		})
		b.Run(name+", as a save", func(b *testing.B) {
			for b.Loop() {
				check(g.Load(must(g.Save())))
			}
		})
	}
}

// BenchmarkDialogueLine's operation is one line, with the backlog and rollback on.
func BenchmarkDialogueLine(b *testing.B) {
	for _, w := range []struct{ name, line string }{
		{"plain", "Hana: The road runs past the mill."},
		{"arithmetic", "[n = (n * 31 + 7) % 1000] [m = max(n, 5) / 2] Hana: {n > m ? 'yes' : 'no'}."},
		{"joined text", `[name = "Mr " + "Reed " + n] [n += 1] Hello, {name}.`},
		{"styles and tags", "Hana: The {@b}road{@/b} runs{@w0.1} past [sfx wind] the {@color=#e66}mill{@/color}."},
		{"stage", "[bg street] [char hana happy at=left] Hana: Hello."},
		{"plural", `[n += 1] You have {@plural n one="# coin" other="# coins"}.`},
		{"Go verbs", "[step] Hit for {damage('fire', 3)}."},
	} {
		b.Run(w.name, func(b *testing.B) {
			r := start(must(weft.Load(sketch.Folder("script.txt", "# top\n"+w.line+"\n-> top"), verbs())).NewGame(weft.Options{}))
			b.ReportAllocs()
			for b.Loop() {
				for r.game.Next() != nil {
				}
				r.story.Advance()
			}
		})
	}
}

func BenchmarkStartTenLines(b *testing.B) {
	var script strings.Builder
	for i := range 10 {
		fmt.Fprintf(&script, "Hana: This is line %d.\n", i)
	}
	for folder := sketch.Folder("script.txt", script.String()); b.Loop(); {
		start(must(weft.Load(folder, nil)).NewGame(weft.Options{})).toMenu()
	}
}

// BenchmarkServer's operation is one request to a server that keeps no game: a load, a pick, the lines up to the next menu, and a save.
func BenchmarkServer(b *testing.B) {
	project := must(weft.Load(os.DirFS("../examples/showcase"), nil))
	request := func(save []byte) []byte {
		g := project.NewGame(weft.Options{Headless: true})
		if save == nil {
			check(g.Begin())
			g.Update(0) // beside a scene, the story begins after the first tick
		} else {
			check(g.Load(save))
		}
		for range 2 {
			for g.Next() != nil {
			}
			switch s := g.Stories()[0]; {
			case save != nil && s.Waiting() == weft.WaitText:
				check(s.Answer("Robin"))
			case save != nil:
				check(s.Pick(slices.IndexFunc(s.Options(), func(o weft.Option) bool { return o.Enabled })))
			}
			save = nil
		}
		return must(g.Save())
	}
	var save []byte
	for range 8 {
		save = request(save)
	}
	b.ReportAllocs()
	for b.Loop() {
		request(save)
	}
	b.ReportMetric(float64(len(save)), "save-bytes")
}
