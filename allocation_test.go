package weft_test

import (
	"fmt"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
)

// allocations returns how often 100 runs of work allocate, once it has warmed up.
func allocations(work func()) float64 {
	for range 600 { // enough to fill the backlog and the history
		work()
	}
	return testing.AllocsPerRun(1, func() {
		for range 100 {
			work()
		}
	})
}

func TestATickInSteadyStateAllocatesNothing(t *testing.T) {
	var verbs weft.Registry
	verbs.Query("double", func(_ *weft.Call, n int) int { return 2 * n }, "n")
	h := newHost(t, &verbs, weft.Options{}, "walk.esgraph", walkGraph,
		"busy.esgraph", `
			tick = event.update then>all
			all = flow.sequence count=6 0>wait 1>call 2>note 3>sound 4>spawn 5>log
			wait = flow.delay seconds=0.05
			call = graph.call graph=callee.esgraph n<twice
			twice = double n=2
			note = blackboard.set key=n value<call.n
			sound = audio.play clip=step
			spawn = entity.spawn prefab=spark.esprefab
			log = debug.log message=hello`,
		"callee.esgraph", "inputs n number\noutputs n number\nin = graph.input then>out\nout = graph.output n<in.n",
		"spark.esprefab", sketch.Prefab("spark", "spark.esgraph"), "spark.esgraph", "start = event.start then>end\nend = entity.despawn",
		"m.esfsm", `{"initial": "a", "states": [{"name": "a", "transitions": [{"to": "b"}]}, {"name": "b", "transitions": [{"to": "a"}]}]}`,
		"t.esbt", `{"root": {"type": "wait", "seconds": 0.05}}`)
	h.spawn("walker", "walk.esgraph")
	busy := h.spawn("busy", "busy.esgraph")
	h.ok(h.World().AddComponent(busy, "AudioSource", nil))
	h.ok(h.World().AddComponent(busy, "StateMachineAgent", map[string]string{"fsm": "m.esfsm"}))
	h.ok(h.World().AddComponent(busy, "BehaviorTreeAgent", map[string]string{"bt": "t.esbt"}))
	same(t, "the number of allocations", allocations(func() {
		h.World().Tick(0.02)
		for e := range h.Events() {
			if e.Problem != nil {
				t.Fatal(e.Problem)
			}
		}
	}), 0)
}

func TestALineWithoutValuesAllocatesNothing(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "script.txt", "# top\n[n += 1] Oda: Plain.\nOda: {@b}Styled{@/b},[sfx bell] with a tag.\n[call aside]\n* Again -> top\n# aside\nAside.\n[return]")
	same(t, "the number of allocations", allocations(func() {
		for h.Next() != nil {
		}
		h.story.Advance()
		if h.story.Waiting() == weft.WaitPick {
			h.ok(h.story.Pick(0))
		}
	}), 0)
}

func TestAVariableCostsAGameSixteenBytesAndALabelFour(t *testing.T) {
	size := func(line string, count int) int {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, line, i)
		}
		project, err := weft.Load(sketch.Folder("script.txt", text.String()), nil)
		if err != nil {
			t.Fatal(err)
		}
		const games = 100
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range games {
			runtime.KeepAlive(project.NewGame(weft.Options{}))
		}
		runtime.ReadMemStats(&after)
		return int(after.TotalAlloc-before.TotalAlloc) / games
	}
	const few, many = 4096, 8192 // whole pages, so that the allocator rounds nothing up
	for line, want := range map[string]float64{"[v%d = 1]\n": 16, "# s%d\nLine.\n": 4} {
		same(t, "the size of "+line, math.Round(float64(size(line, many)-size(line, few))/(many-few)), want)
	}
}

func TestRepeatingTheStageAllocatesNothing(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "script.txt", "# top\n[bg pier] [music rain] Still here.\n-> top")
	same(t, "the number of allocations", allocations(func() {
		for h.Next() != nil {
		}
		h.story.Advance()
	}), 0)
}
