package main

import (
	"fmt"
	"runtime"

	"github.com/weft/weft"
)

// held returns the bytes that stay on the heap for each of n things that make returns.
func held[T any](n int, makeOne func() T) float64 {
	live := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	things, before := make([]T, n), live()
	for i := range things {
		things[i] = makeOne()
	}
	defer runtime.KeepAlive(things)
	return (live() - before) / float64(n)
}

func printMemory() {
	n := newNovel(200)
	project := must(weft.Load(n.folder(), nil))
	after := func(o weft.Options, menus int) func() *weft.Game {
		return func() *weft.Game {
			g := project.NewGame(o)
			playNovel(n, g, menus)
			return g
		}
	}
	fmt.Printf("\na further novel game, backlog and rollback off: %.0f bytes (target 16384)\n", held(200, after(bare, 10)))
	fmt.Printf("the same with both on: %.0f bytes after 100,000 lines, %.0f after 1,040,000\n",
		held(3, after(weft.Options{}, 1923)), held(3, after(weft.Options{}, novelMenus)))
	runtime.KeepAlive(project)
	runtime.KeepAlive(n)
	scene := movers.load()
	perWorld := held(20, func() *weft.World {
		w := movers.started(scene)
		w.Tick(dt)
		return w
	})
	fmt.Printf("a movers entity: %.0f bytes (target 256)\n", perWorld/float64(movers.entities))
	runtime.KeepAlive(scene)
}
