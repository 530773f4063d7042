package save_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
)

// An entity of this graph waits a while, and then calls another graph on some ticks. So those of one group differ in what they keep.
const restless = `
	variables total number
	variables kept string
	start = event.start then>wait
	wait = flow.delay seconds<roll then>name
	roll = math.random max=0.3
	name = var.set name=kept value<roll
	update = event.update then>maybe
	maybe = flow.branch cond<rare true>call
	rare = compare.less a<roll b=0.05
	call = graph.call graph=tally.esgraph n<roll then>note
	note = var.set name=total value<call.n then>move
	move = property.set path=Transform.position.x value<call.n`

const tally = `
	inputs n number
	outputs n number
	variables sum number
	in = graph.input then>set
	set = var.set name=sum value<add then>out
	add = math.add a<sum.value b<in.n
	sum = var.get name=sum
	out = graph.output n<sum.value`

func crowdProject(t *testing.T, graph string) *weft.Project {
	p, err := weft.Load(sketch.Folder("restless.esgraph", graph, "tally.esgraph", tally,
		"guard.esfsm", `{"initial": "rest", "states": [{"name": "rest", "transitions": [{"to": "hunt", "guard": {"key": "fear", "op": ">", "value": 1}}]},
			{"name": "hunt", "transitions": [{"to": "rest", "trigger": "alarm"}]}]}`,
		"guard.esbt", `{"root": {"type": "sequence", "children": [{"type": "wait", "seconds": 0.1}, {"type": "wait", "seconds": 0.2}]}}`), nil)
	must(t, err)
	return p
}

// stir spawns, changes and removes entities at random, and ticks.
func stir(t *testing.T, g *weft.Game, r *rand.Rand) {
	w := g.World()
	odd := func() any {
		return []any{nil, 1, r.Float64(), "", "a", true, []any{}, []any{r.IntN(2)}, map[string]any{}, map[string]any{"": []int{1, 2}}, map[string]any{"x": r.IntN(2)}}[r.IntN(11)]
	}
	for range 8 {
		components := weft.Components{"Transform": nil, []string{"Stats", "Other"}[r.IntN(2)]: map[string]any{"a": odd(), "list": []int{1, 2}}}
		switch r.IntN(5) {
		case 0:
			components["StateMachineAgent"] = map[string]string{"fsm": "guard.esfsm"}
		case 1:
			components["BehaviorTreeAgent"] = map[string]string{"bt": "guard.esbt"}
		case 2, 3:
			components["ScriptGraphAgent"] = map[string]string{"graph": "restless.esgraph"}
		}
		others := append(w.Entities(), 0)
		e, err := w.Spawn([]string{"", "ann", "bob", fmt.Sprint(r.IntN(99))}[r.IntN(4)], components)
		must(t, err)
		must(t, w.SetParent(e, others[max(r.IntN(3*len(others))-2*len(others), 0)]))
		if r.IntN(4) == 0 {
			w.Fire(e, "alarm")
		}
		if r.IntN(2) == 0 {
			must(t, w.SetBlackboard(e, "fear", []any{r.IntN(3), odd()}[r.IntN(2)]))
		}
	}
	w.Tick(0.04)
	if all := w.Entities(); r.IntN(2) == 0 {
		w.Despawn(all[len(all)-1-r.IntN(8)])
	}
}

// census tells all that a host can see of the world.
func census(t *testing.T, g *weft.Game) (lines []string) {
	for e := range g.Events() {
		if e.Problem != nil {
			t.Fatal(e.Problem)
		}
	}
	w := g.World()
	for _, e := range w.Entities() {
		lines = append(lines, fmt.Sprintln(e, w.Name(e), w.Find(w.Name(e)), w.Parent(e), w.Components(e), w.Variables(e), sketch.JSON(w.Blackboard(e, "fear"))))
	}
	return lines
}

func saved(t *testing.T, g *weft.Game) []byte {
	data, err := g.Save()
	must(t, err)
	return data
}

func TestEntitiesThatDifferGoOnAlikeAfterEachLoad(t *testing.T) {
	p := crowdProject(t, restless)
	for seed := range uint64(5) {
		straight, resumed := p.NewGame(weft.Options{Seed: seed}), p.NewGame(weft.Options{Seed: seed})
		for step := range uint64(25) {
			stir(t, straight, rand.New(rand.NewPCG(seed, step)))
			stir(t, resumed, rand.New(rand.NewPCG(seed, step)))
			data := saved(t, resumed)
			must(t, resumed.Load(data))
			if !slices.Equal(census(t, resumed), census(t, straight)) || !bytes.Equal(saved(t, resumed), data) {
				t.Fatalf("seed %d, step %d:\n%s\n%s", seed, step, saved(t, resumed), saved(t, straight))
			}
		}
	}
}

func stirred(t *testing.T) *weft.Game {
	g, r := crowdProject(t, restless).NewGame(weft.Options{}), rand.New(rand.NewPCG(1, 2))
	for range 12 {
		stir(t, g, r)
	}
	return g
}

func TestEachEntityOfAGroupGetsItsOwnVariableBack(t *testing.T) {
	g := stirred(t)
	without, err := g.Reload(crowdProject(t, strings.ReplaceAll(restless, "total", "other")))
	must(t, err)
	back, err := without.Reload(crowdProject(t, restless))
	must(t, err)
	totals := map[float64]bool{}
	for _, e := range g.World().Entities() {
		want := g.World().Variables(e).Field("total").Float()
		equal(t, back.World().Variables(e).Field("total").Float(), want)
		totals[want] = true
	}
	if len(totals) < 5 {
		t.Errorf("the entities have only these totals: %v", totals)
	}
}

func TestDamagedGroupsAreRefused(t *testing.T) {
	g := stirred(t)
	good, before := saved(t, g), census(t, g)
	for _, start := range []string{`"rows":[`, `"spawned":[`, `"made":[`, `"x":[`, `"seconds":[`} {
		if err := g.Load(bytes.Replace(good, []byte(start), []byte(start+"1,"), 1)); !isBadSave(err) {
			t.Errorf("one more item after %s gives %v", start, err)
		}
	}
	if err := g.Load(bytes.Replace(good, []byte(`"entities":[`), []byte(`"rows":[`), 1)); !isBadSave(err) {
		t.Errorf("entities that are not in groups give %v", err)
	}
	equal(t, census(t, g), before)
}

// A player may edit a save. Whatever is put in it, the load is refused or the game can go on.
func TestEditedGroupsNeverPanic(t *testing.T) {
	g, r := stirred(t), rand.New(rand.NewPCG(3, 4))
	good := saved(t, g)
	parts := regexp.MustCompile(`\[[^][{}]*\]|\{[^][{}]*\}|\b\d+\b`).FindAllIndex(good, -1)
	for range 200 {
		at, other := parts[r.IntN(len(parts))], parts[r.IntN(len(parts))]
		put := []string{"null", "[]", "{}", "[[]]", "-1", "1e99", `"a"`, string(good[other[0]:other[1]])}[r.IntN(8)]
		if err := g.Load(slices.Concat(good[:at[0]], []byte(put), good[at[1]:])); err != nil && !isBadSave(err) {
			t.Fatal(err)
		}
		g.World().Tick(0.1)
		must(t, g.Load(saved(t, g)))
	}
}
