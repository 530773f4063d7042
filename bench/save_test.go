package main

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
)

// town returns a game whose entities are of three kinds, each with its own name, position, variables, blackboard or timer.
func town() *weft.Game {
	g := must(weft.Load(sketch.Folder(
		"walker.esgraph", `
			variables speed number
			variables steps number
			start = event.start then>pace
			pace = var.set name=speed value<roll
			roll = math.random max=3
			update = event.update then>move
			move = property.set path=Transform.position.x value<sum then>count
			sum = math.add a<x.value b<speed.value
			x = property.get path=Transform.position.x
			speed = var.get name=speed
			count = var.set name=steps value<more
			more = math.add a<steps.value b=1
			steps = var.get name=steps`,
		"lamp.esgraph", `
			start = event.start then>note
			note = blackboard.set key=fuel value<roll then>wait
			roll = math.random min=5 max=9
			wait = flow.delay seconds<roll`,
		"guard.esfsm", `{"initial": "rest", "states": [
			{"name": "rest", "transitions": [{"to": "hunt", "guard": {"key": "fear", "op": ">", "value": 50}}]}, {"name": "hunt"}]}`), nil)).NewGame(weft.Options{})
	r, w := rand.New(rand.NewPCG(1, 2)), g.World()
	for i := range crowd {
		components := weft.Components{
			"Transform": map[string]any{"position": map[string]any{"x": r.IntN(2000), "y": 1000 * r.Float64()}},
			"Sprite":    map[string]any{"texture": fmt.Sprintf("art/%d.png", r.IntN(20)), "size": map[string]int{"x": 16, "y": 16}},
		}
		kind := r.IntN(3)
		switch kind {
		case 0:
			components["ScriptGraphAgent"] = map[string]string{"graph": "walker.esgraph"}
		case 1:
			components["ScriptGraphAgent"] = map[string]string{"graph": "lamp.esgraph"}
		default:
			components["StateMachineAgent"] = map[string]string{"fsm": "guard.esfsm"}
			components["Stats"] = map[string]any{"hp": r.IntN(100), "alive": r.IntN(9) > 0}
		}
		e := must(w.Spawn(fmt.Sprint("thing", i), components))
		if kind == 2 {
			check(w.SetBlackboard(e, "fear", r.IntN(100)))
		}
	}
	for range 3 {
		tick(g)
	}
	return g
}

// BenchmarkSaveTown's operation is a save and a load of 1,000 entities that differ from one another.
func BenchmarkSaveTown(b *testing.B) {
	playing, loading := town(), town()
	for b.Loop() {
		check(loading.Load(must(playing.Save())))
	}
}
