package main

import (
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
)

// These graphs make their entities branch apart: each starts from a position of its own. One operation is a tick of 1,000.

const positioned = `
	variables speed number 40
	variables state number
	variables left number
	update = event.update then>first
	x = property.get path=Transform.position.x
	y = property.get path=Transform.position.y
	speed = var.get name=speed
	state = var.get name=state
	left = var.get name=left
	step = math.multiply a<speed.value b<update.dt
	moved = math.add a<x.value b<step
`

const patrol = positioned + `
	first = flow.branch cond<far true>turn false>walk
	distance = math.abs a<moved
	far = compare.greater a<distance b=100
	back = math.multiply a<speed.value b=-1
	turn = var.set name=speed value<back
	walk = property.set path=Transform.position.x value<moved
`

const states = positioned + `
	first = var.set name=left value<less then>due
	less = math.subtract a<left.value b<update.dt
	over = compare.less a<left.value b=0
	due = flow.branch cond<over true>wind false>is0
	pause = math.divide a<y.value b=90
	wind = var.set name=left value<pause then>next
	plus = math.add a<state.value b=1
	next = var.set name=state value<plus then>wrap
	last = compare.greater a<state.value b=2
	wrap = flow.branch cond<last true>zero false>is0
	zero = var.set name=state value=0 then>is0
	at0 = compare.equal a<state.value b=0
	is0 = flow.branch cond<at0 true>walk false>is1
	at1 = compare.equal a<state.value b=1
	is1 = flow.branch cond<at1 true>home false>brake
	walk = property.set path=Transform.position.x value<moved
	nearer = math.lerp a<x.value b=0 t=0.1
	home = property.set path=Transform.position.x value<nearer
	slower = math.multiply a<speed.value b=0.99
	kept = math.clamp value<slower min=10 max=80
	brake = var.set name=speed value<kept
`

const uneven = positioned + `
	first = var.set name=left value<y.value then>loop
	more = compare.greater a<left.value b=1
	loop = flow.while cond<more body>big
	large = compare.greater a<left.value b=20
	big = flow.branch cond<large true>shrink false>count
	smaller = math.multiply a<left.value b=0.8
	shrink = var.set name=left value<smaller
	fewer = math.subtract a<left.value b=1.5
	count = var.set name=left value<fewer
`

// Now and then an entity draws a number, which lanes leave to the machine.
const wander = positioned + `
	first = var.set name=left value<less then>due
	less = math.subtract a<left.value b<update.dt
	over = compare.less a<left.value b=0
	due = flow.branch cond<over true>wind false>walk
	pause = math.random min=0.2 max=2
	wind = var.set name=left value<pause then>aim
	pace = math.random min=-50 max=50
	aim = var.set name=speed value<pace then>walk
	walk = property.set path=Transform.position.x value<moved
`

// Each entity closes in on the first, and backs off when it is near.
const chase = positioned + `
	first = flow.branch cond<near true>away false>closer
	leader = entity.byName name=leader
	there = property.get path=Transform.position.x entity<leader.entity
	gap = math.subtract a<there.value b<x.value
	distance = math.abs a<gap
	near = compare.less a<distance b<y.value
	nearer = math.lerp a<x.value b<there.value t=0.05
	closer = property.set path=Transform.position.x value<nearer
	away = property.set path=Transform.position.x value<moved
`

// Each entity draws a number in every turn, and goes one way or the other by it.
const jitter = positioned + `
	first = flow.branch cond<heads true>walk false>home
	coin = math.random min=0 max=1
	heads = compare.less a<coin b=0.5
	walk = property.set path=Transform.position.x value<moved
	nearer = math.lerp a<x.value b=0 t=0.1
	home = property.set path=Transform.position.x value<nearer
`

// Each entity patrols, and a Delay of its own length turns it round too.
const restless = patrol + `
	start = event.start then>wait
	pause = math.lerp a=0.5 b=0.52 t<y.value
	wait = flow.delay seconds<pause then>about
	about = var.set name=speed value<back then>wait
`

// Every entity calls a verb, so that lanes cannot help.
const calling = positioned + `
	first = property.set path=Transform.position.x value<moved then>act
	act = step
`

func BenchmarkBranchingApart(b *testing.B) {
	for _, c := range []struct {
		name   string
		graphs []string
	}{
		{"patrol", []string{patrol}}, {"states", []string{states}}, {"uneven loops", []string{uneven}}, {"wander", []string{wander}},
		{"chase", []string{chase}}, {"jitter", []string{jitter}}, {"timers", []string{restless}},
		{"three graphs in turn", []string{patrol, states, wander}}, {"a verb in every turn", []string{calling}},
	} {
		b.Run(c.name, func(b *testing.B) {
			var files []string
			for i, graph := range c.graphs {
				files = append(files, string(rune('a'+i))+".esgraph", graph)
			}
			g := must(weft.Load(sketch.Folder(files...), verbs())).NewGame(weft.Options{})
			for i := range crowd {
				position := map[string]any{"position": map[string]int{"x": i*37%199 - 99, "y": i * 61 % 97}}
				name := "unit"
				if i == 0 {
					name = "leader"
				}
				must(g.World().Spawn(name, weft.Components{"Transform": position, "ScriptGraphAgent": map[string]string{"graph": files[2*(i%len(c.graphs))]}}))
			}
			for range 200 {
				tick(g)
			}
			for b.Loop() {
				tick(g)
			}
		})
	}
}
