package main

import (
	"os"
	"sync"

	"github.com/weft/weft"
)

const dt = 1.0 / 64

// graphWorkload is a scene whose spawner makes its entities in tick 1. They start in tick 2, and the later ticks are timed.
type graphWorkload struct {
	name            string
	entities, ticks int
	checksum        float64 // every number in the variables, plus each Transform.position.x
	before          func(w *weft.World, tick int)
}

// moversKeys is the keys that are down in a tick of the movers workload.
func moversKeys(tick int) (left, right bool) { return tick >= 160, tick >= 3 && tick < 150 }

var (
	movers = graphWorkload{"movers", 1000, 202, 1363430, func(w *weft.World, tick int) {
		left, right := moversKeys(tick)
		w.SetKey("ArrowLeft", left)
		w.SetKey("ArrowRight", right)
	}}
	compute = graphWorkload{"compute", 100, 22, 43154300, nil}
	calls   = graphWorkload{"calls", 1000, 102, 21103500, nil}
	idle    = graphWorkload{"idle", 10000, 402, 2501561, func(w *weft.World, tick int) {
		if tick == 100 {
			w.Emit(w.Find("Listener"), "poke", 0)
		}
	}}
)

func graphRows() []row {
	luaMovers := sync.OnceValue(func() float64 { return best(7, movers.lua) })
	ours := func(w graphWorkload) func() float64 {
		return func() float64 {
			project := w.load()
			return best(40, func() float64 { return w.run(project) })
		}
	}
	return []row{
		{"graph movers", "entity-tick", ours(movers), "gopher-lua", luaMovers, 45},
		{"graph compute", "entity-tick", ours(compute), "gopher-lua", func() float64 { return best(7, compute.lua) }, 150},
		{"graph calls", "entity-tick", ours(calls), "gopher-lua movers", luaMovers, 12},
		{"graph idle", "entity-tick", ours(idle), "gopher-lua movers", luaMovers, 500},
	}
}

func (g graphWorkload) dir() string { return "workloads/graph/" + g.name }

func (g graphWorkload) load() *weft.Project { return must(weft.Load(os.DirFS(g.dir()), nil)) }

// started returns a world whose entities have all started.
func (g graphWorkload) started(project *weft.Project) *weft.World {
	w := project.NewGame(weft.Options{}).World()
	check(w.LoadScene("scene.esscene"))
	w.Tick(dt)
	w.Tick(dt)
	return w
}

func (g graphWorkload) run(project *weft.Project) float64 {
	w := g.started(project)
	spent := timed(func() {
		for tick := 3; tick <= g.ticks; tick++ {
			if g.before != nil {
				g.before(w, tick)
			}
			w.Tick(dt)
		}
	})
	sum := 0.0
	for _, e := range w.Entities() {
		sum += w.Get(e, "Transform.position.x").Float()
		for _, v := range w.Variables(e).All() {
			sum += v.Float()
		}
	}
	expect("Weft's checksum of "+g.name, sum, g.checksum)
	return g.perEntityTick(spent)
}

func (g graphWorkload) perEntityTick(spent float64) float64 {
	return spent / float64(g.entities*(g.ticks-2))
}
