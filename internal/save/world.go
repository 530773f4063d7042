package save

import (
	"cmp"
	"math"
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

func (e *encoder) world(p *project.Project, w *world.World) {
	e.count("tick", w.Tick)
	e.bits("random", uint64(w.Random))
	e.text("scene", w.Scene)
	e.text("next_scene", w.NextScene)
	e.number("pointer_x", w.Input.X)
	e.number("pointer_y", w.Input.Y)
	e.object("keys", func() {
		for i, name := range w.KeyNames() {
			if w.Keys[i] != 0 {
				e.variable(name, value.OfNumber(float64(w.Keys[i])))
			}
		}
	})
	if len(w.Entities) == 0 {
		return
	}
	e.fingerprints("edition", p.Edition)
	e.out.Buf = slices.Grow(e.out.Buf, 128*len(w.Entities))
	e.entities(p, w)
	e.list("unused", func() {
		for _, row := range w.Unused() {
			e.count("", int(row))
		}
	})
	e.list("despawning", func() {
		for _, handle := range w.Doomed {
			if w.Row(handle) >= 0 {
				e.number("", handle)
			}
		}
	})
	e.object("delays", func() { e.delays(p, w) })
}

// delays writes the running Delays as three columns.
func (e *encoder) delays(p *project.Project, w *world.World) {
	timers, order := w.Timers.Of, make([]int32, 0, len(w.Timers.Of))
	for i := range timers {
		if w.Current(&timers[i]) {
			order = append(order, int32(i))
		}
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(timers[a].Order, timers[b].Order) })
	column := func(name string, write func(i int32)) {
		e.list(name, func() {
			for _, i := range order {
				write(i)
			}
		})
	}
	column("row", func(i int32) { e.out.Int(int64(timers[i].Row)) })
	column("node", func(i int32) { e.text("", p.Nodes[timers[i].Node].ID) })
	column("seconds", func(i int32) { e.number("", w.Timers.Left[i]) })
}

// mostExact is the largest count that a JSON number holds exactly.
const mostExact = 1 << 53

func readSerial(j *source.JSON) uint64 { return uint64(min(max(j.Float(), 0), mostExact)) }

func (r *reader) world(j *source.JSON) {
	w := world.New(r.Layout, readBits(j.Get("random")))
	r.World = w
	w.Tick, w.Scene, w.Input.X, w.Input.Y = readCount(j.Get("tick"), math.MaxInt32), r.renamer.File(j.Get("scene").Str()), j.Get("pointer_x").Float(), j.Get("pointer_y").Float()
	w.NextScene = j.Get("next_scene").Str()
	for key := range j.Get("keys").All {
		w.RestoreKey(key.Key, uint8(readCount(key, ir.KeyDown|ir.KeyPressed)))
	}
	if !r.entities(j) {
		return
	}
	r.unused(j.Get("unused"))
	for handle := range j.Get("despawning").All {
		w.Doomed = append(w.Doomed, handle.Float())
	}
	r.delays(j.Get("delays"))
}

func (r *reader) delays(j *source.JSON) {
	if j.Is(value.List) { // version 1 has each by itself
		for t := range j.All {
			r.delay(t)
		}
		return
	}
	c := cursor{size: len(itemsOf(j.Get("row")))}
	c.follow(j)
	if c.uneven {
		r.damaged("its Delays have a column of another size")
		return
	}
	for i := range c.size {
		c.moveTo(i)
		r.delay(j)
	}
}

func (r *reader) unused(list *source.JSON) {
	w := r.World
	var rows []int32
	listed := make([]bool, len(w.Entities))
	for j := range list.All {
		if row := readCount(j, len(w.Entities)); row < len(w.Entities) && w.Entities[row].Seq == 0 && !listed[row] {
			rows, listed[row] = append(rows, int32(row)), true
		}
	}
	w.SetUnused(rows)
}

func (r *reader) delay(j *source.JSON) {
	w := r.World
	row, id := int32(readCount(j.Get("row"), len(w.Entities)-1)), j.Get("node").Str()
	if w.Entities[row].Graph < 0 {
		return
	}
	e := &w.Entities[row]
	slot := r.keptSlots(r.Units[e.Graph])[[2]string{id, "timer"}]
	if slot == nil || slot.Holds != ir.HoldsTimer {
		r.moved(ir.None, "the Delay %q of %q is gone, so the entity %q no longer waits in it", id, r.Units[e.Graph].Name, e.Name)
	} else if w.N[e.Base.N+slot.Index] == 0 {
		w.StartTimer(row, slot.Node, slot.Index, j.Get("seconds").Float())
	}
}
