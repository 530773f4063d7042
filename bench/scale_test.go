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
