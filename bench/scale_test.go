package main

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
)

// sizes runs a workload at its usual size and at ten times that. Time and bytes should grow tenfold too.
func sizes(b *testing.B, usual int, prepare func(size int) (work func())) {
	for _, size := range []int{usual, 10 * usual} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			b.ReportAllocs()
			for work := prepare(size); b.Loop(); {
				work()
			}
		})
	}
}

func BenchmarkScaleLines(b *testing.B) {
	sizes(b, 10_000, func(lines int) func() {
		folder := newNovel(lines / sceneLines).folder()
		return func() {
			r := start(must(weft.Load(folder, nil)).NewGame(weft.Options{}))
			r.toMenu()
			check(r.game.Load(must(r.game.Save())))
		}
	})
}

func BenchmarkScaleScripts(b *testing.B) {
	sizes(b, 200, func(scripts int) func() {
		folder := sketch.Folder("script.txt", "-> part/0", fmt.Sprintf("part/%d.txt", scripts), "The end.")
		for i := range scripts {
			folder[fmt.Sprintf("part/%d.txt", i)] = &fstest.MapFile{Data: fmt.Appendf(nil, "[seen%d = true]\n%s-> part/%d", i, strings.Repeat("Hana: A line.\n", 20), i+1)}
		}
		return func() { start(must(weft.Load(folder, nil)).NewGame(weft.Options{})).toMenu() }
	})
}

// loadAndTick loads a graph, and runs it on one entity for a tick.
func loadAndTick(graph string) func() {
	folder := sketch.Folder("main.esgraph", graph)
	return func() {
		g := must(weft.Load(folder, nil)).NewGame(weft.Options{Limits: weft.Limits{Steps: 1 << 20}})
		must(g.World().Spawn("unit", agent()))
		tick(g)
	}
}

func BenchmarkScaleGraphNodes(b *testing.B) {
	sizes(b, 1000, func(nodes int) func() {
		var graph strings.Builder
		graph.WriteString("variables x number\nstart = event.start then>set0\nx = var.get name=x\n")
		for i := range nodes / 2 {
			fmt.Fprintf(&graph, "set%d = var.set name=x value<sum%[1]d then>set%d\nsum%[1]d = math.add a<x.value b=1\n", i, i+1)
		}
		return loadAndTick(graph.String())
	})
}

// Each node of the diamond reads the one before it twice, and each is read by a Set of its own.
func BenchmarkScaleDiamond(b *testing.B) {
	sizes(b, 100, func(depth int) func() {
		var graph strings.Builder
		graph.WriteString("variables x number\nstart = event.start then>set1\nn0 = math.random max=1\n")
		for i := 1; i <= depth; i++ {
			fmt.Fprintf(&graph, "n%d = math.max a<n%d b<n%[2]d\nset%[1]d = var.set name=x value<n%[1]d then>set%[3]d\n", i, i-1, i+depth/10)
		}
		return loadAndTick(graph.String())
	})
}

func BenchmarkScaleEntities(b *testing.B) {
	sizes(b, 10_000, func(entities int) func() {
		project := movers.load()
		return func() {
			g := project.NewGame(weft.Options{})
			for range entities {
				must(g.World().SpawnPrefab("unit.esprefab"))
			}
			for range 10 {
				tick(g)
			}
		}
	})
}

// BenchmarkGoroutines plays the same route in each of one or two games at once. It takes as long either way on two idle cores.
func BenchmarkGoroutines(b *testing.B) {
	n := newNovel(200)
	project := must(weft.Load(n.folder(), nil))
	for _, games := range []int{1, 2} {
		b.Run(fmt.Sprint(games), func(b *testing.B) {
			for b.Loop() {
				var all sync.WaitGroup
				for range games {
					all.Go(func() { playNovel(n, project.NewGame(weft.Options{}), 2000) })
				}
				all.Wait()
			}
		})
	}
}

func BenchmarkScaleLoadEntities(b *testing.B) {
	sizes(b, 10_000, func(entities int) func() {
		g := movers.load().NewGame(weft.Options{})
		for range entities {
			must(g.World().SpawnPrefab("unit.esprefab"))
		}
		tick(g)
		save := must(g.Save())
		return func() { check(g.Load(save)) }
	})
}

// Each button of a panel has an event row that acts on the first.
func BenchmarkScaleEventRows(b *testing.B) {
	sizes(b, 1000, func(buttons int) func() {
		w := must(weft.Load(sketch.Folder("script.txt", "Unused."), nil)).NewGame(weft.Options{}).World()
		panel := must(w.Spawn("panel", nil))
		rows := weft.Components{"EventBinding": map[string]any{"rows": []map[string]string{{"event": "click", "action": "fsm.fire", "arg": "go", "target": "0"}}}}
		for i := range buttons {
			check(w.SetParent(must(w.Spawn(fmt.Sprint(i), rows)), panel))
		}
		return func() {
			for _, e := range w.Entities() {
				w.Emit(e, "click", 0)
			}
		}
	})
}

// Each story keeps a history, and changes the stage at each line.
func BenchmarkScaleStories(b *testing.B) {
	sizes(b, 10, func(stories int) func() {
		g := must(weft.Load(sketch.Folder("script.txt", "# top\n[n += 1] [char hana {n}] Hello.\n-> top"), nil)).NewGame(weft.Options{})
		for range stories {
			must(g.Start(""))
		}
		round := func() {
			for g.Next() != nil {
			}
			for _, s := range g.Stories() {
				s.Advance()
			}
		}
		for range 20 { // so that each has checkpoints
			round()
		}
		return round
	})
}

// A loop goes through a character's array, looks each item up in the character's map, and writes the result back.
func BenchmarkScaleCharacterCollections(b *testing.B) {
	sizes(b, 200, func(items int) func() {
		var list, entries []any
		for i := range items {
			list, entries = append(list, i), append(entries, map[string]int{"key": i, "value": i})
		}
		wires := connections(`0,,loop, ids,integer-array-,loop,integer-array-1 loop,loopBody,set, ids,integer-array-,set,integer-array-2
			loop,integer-index,set,integer-3 look,integer-value,set,integer-4 stock,map-integer-integer,look,map-integer-integer-1 loop,integer-element,look,integer-2`)
		project := must(weft.Load(sketch.Folder("project.json", `{"startupScript": "main.json"}`,
			"characters.json", `{"characters": {"ann.sfc": {"variables": {
				"ids": {"type": "integer", "isArray": true, "value": `+sketch.JSON(list)+`},
				"stock": {"type": "map", "keyType": "integer", "valueType": "integer", "value": `+sketch.JSON(entries)+`}}}}}`,
			"main.json", `{"nodes": {"0": {"type": "start"}, "loop": {"type": "forEachIntLoop"}, "set": {"type": "setIntArrayElement"},
				"look": {"type": "getMapValue", "keyType": "integer", "valueType": "integer"},
				"ids": {"type": "getCharacterVar", "characterPath": "ann.sfc", "variable": "ids", "variableType": "integer", "isArray": true},
				"stock": {"type": "getCharacterVar", "characterPath": "ann.sfc", "variable": "stock", "variableType": "map"}},
				"connections": `+wires+`}`), nil))
		return func() { start(project.NewGame(weft.Options{})).toMenu() }
	})
}

// connections returns StoryFlow's wires, each given as its source, that pin, its target and that pin.
func connections(list string) string {
	var wires []map[string]string
	for wire := range strings.FieldsSeq(list) {
		w := strings.Split(wire, ",")
		wires = append(wires, map[string]string{"source": w[0], "sourceHandle": "source-" + w[0] + "-" + w[1], "target": w[2], "targetHandle": "target-" + w[2] + "-" + w[3]})
	}
	return sketch.JSON(wires)
}
