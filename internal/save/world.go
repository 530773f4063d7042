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
	ranks := w.NameRank()
	models := models{components: make([]value.Value, len(w.Entities)), byName: map[string]int32{}, last: -1}
	e.list("rows", func() {
		for row := range w.Entities {
			e.object("", func() { e.entity(p, w, int32(row), ranks[row], &models) })
		}
	})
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
	order := make([]int32, len(w.Timers.Of))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(w.Timers.Of[a].Order, w.Timers.Of[b].Order) })
	e.list("delays", func() {
		for _, i := range order {
			if t := &w.Timers.Of[i]; w.Current(t) {
				e.object("", func() {
					e.count("row", int(t.Row))
					e.text("node", p.Nodes[t.Node].ID)
					e.number("seconds", w.Timers.Left[i])
				})
			}
		}
	})
}

func (e *encoder) entity(p *project.Project, w *world.World, row, rank int32, models *models) {
	entity := &w.Entities[row]
	e.count("generation", int(entity.Gen))
	if entity.Seq == 0 {
		return
	}
	e.number("spawned", float64(entity.Seq))
	e.text("name", entity.Name)
	e.flag("gone", entity.Flags&world.Alive == 0)
	if entity.Flags&world.Alive != 0 {
		e.count("named", int(rank))
		e.count("parent", int(w.Parent(row))+1)
		e.components(row, entity.Name, w.Components(row, false), models)
	}
	if entity.Graph >= 0 {
		e.object("instance", func() {
			e.text("graph", p.Units[entity.Graph].Name)
			e.number("made", float64(entity.Instance))
			e.flag("halted", entity.Flags&world.Halted != 0)
			e.contents(p.Units[entity.Graph], &w.Slots, entity.Base)
		})
	}
	if m := entity.Mind; m != nil {
		e.object("mind", func() { e.mind(p, m) })
	}
}

func (e *encoder) mind(p *project.Project, m *world.Mind) {
	e.plain("blackboard", m.Board)
	e.texts("triggers", m.Triggers)
	e.text("machine", m.Machine)
	e.text("state", m.State)
	e.flag("entered", m.Entered)
	e.text("tree", m.Tree)
	e.object("counts", func() {
		for i, n := range m.Counts {
			if n != 0 {
				e.variable(p.Tree(m.Tree).Counters[i], value.OfNumber(n))
			}
		}
	})
	e.list("spent", func() {
		for _, row := range m.Spent {
			e.count("", row)
		}
	})
	e.flag("halted", m.Halted)
	e.warnings("reported", &m.Reported)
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
	rows := j.Get("rows")
	if rows == nil {
		return
	}
	if len(rows.Items) > world.MaxEntities {
		r.damaged("it has too many entities")
		return
	}
	// An edited graph may have been mended, so what halted gets another try.
	edited := append(readFingerprints(j.Get("edition")), 0)[0] != r.Edition
	r.packer = value.NewPacker(256 * len(rows.Items))
	w.Entities = make([]world.Entity, len(rows.Items))
	living := make([]int32, 0, len(rows.Items))
	for row := range rows.Items {
		r.entity(int32(row), &rows.Items[row], edited)
		if w.Entities[row].Flags&world.Alive != 0 {
			living = append(living, int32(row))
		}
	}
	r.relate(rows, living)
	r.unused(j.Get("unused"))
	for handle := range j.Get("despawning").All {
		w.Doomed = append(w.Doomed, handle.Float())
	}
	for t := range j.Get("delays").All {
		r.delay(int32(readCount(t.Get("row"), len(w.Entities)-1)), t.Get("node").Str(), t.Get("seconds").Float())
	}
}

func (r *reader) entity(row int32, j *source.JSON, edited bool) {
	w := r.World
	e := &w.Entities[row]
	e.Gen, e.Graph = uint32(readCount(j.Get("generation"), 1<<29)), -1
	seq, u := readSerial(j.Get("spawned")), r.graph(j.Get("instance"))
	switch gone := j.Get("gone").True(); {
	case seq == 0:
		return
	case gone && u == nil:
		e.Gen++
		return
	case gone:
		e.Seq, e.Name = seq, j.Get("name").Str()
	default:
		name := j.Get("name").Str()
		w.Revive(row, seq, name, r.withRenamedFiles(r.components(row, j)))
	}
	w.Spawned = max(w.Spawned, seq)
	if m := j.Get("mind"); m != nil {
		e.Mind = r.mind(m, edited)
	}
	instance := j.Get("instance")
	if u == nil {
		if instance != nil {
			r.moved(ir.None, "the graph %q of the entity %q is gone, and its variables with it", instance.Get("graph").Str(), e.Name)
		}
		return
	}
	e.Graph, e.Instance, e.Base = u.Index, max(1, readSerial(instance.Get("made"))), w.Push(u.N, u.V)
	w.Instances = max(w.Instances, e.Instance)
	r.contents(instance, u, &w.Slots, e.Base, owner{was: instance.Get("graph").Str(), entity: e.Seq}, 0)
	r.resume(row, u, instance, edited)
}

// resume sets the flags of an instance that has been read.
func (r *reader) resume(row int32, u *ir.Unit, instance *source.JSON, edited bool) {
	w := r.World
	e := &w.Entities[row]
	if instance.Get("halted").True() && !edited {
		e.Flags |= world.Halted
	}
	if len(u.Graph.Update) > 0 {
		e.Flags |= world.Updates
	}
	if e.Flags&world.Alive == 0 || !w.Has(row, world.GraphAgent) {
		w.Leave(row)
		return
	}
	e.Flags |= world.Running
	if was := instance.Get("graph").Str(); was != u.Name && e.Data.Field(world.GraphAgent).Field("graph").String() == was { // it was renamed
		w.Set(row, w.Parse(world.GraphAgent+".graph"), value.OfString(u.Name), nil)
	}
}

// fileFields is the fields of components that hold the path of a file.
var fileFields = [...][2]string{{world.MachineAgent, "fsm"}, {world.TreeAgent, "bt"}, {"Sprite", "texture"}, {"AudioSource", "clip"}}

// withRenamedFiles gives an entity's components the paths that their files have now.
func (r *reader) withRenamedFiles(components value.Value) value.Value {
	if len(r.Renamed.Scripts) == 0 {
		return components
	}
	for _, field := range fileFields {
		component := components.Field(field[0])
		path := component.Field(field[1]).String()
		if now := r.renamer.File(path); now != path {
			components = value.Freeze(value.SetField(components, field[0], value.SetField(component, field[1], value.OfString(now))))
		}
	}
	return components
}

func (r *reader) mind(j *source.JSON, edited bool) *world.Mind {
	m := &world.Mind{Board: j.Get("blackboard").Value(), Triggers: j.Get("triggers").Strings(), Entered: j.Get("entered").True()}
	if !edited {
		m.Halted, m.Reported = j.Get("halted").True(), readWarnings(j.Get("reported"))
	}
	machineFile, treeFile := r.renamer.File(j.Get("machine").Str()), r.renamer.File(j.Get("tree").Str())
	if machine, at := r.Machine(machineFile), j.Get("state").Str(); machine != nil && (machine.Has(at) || !machine.Has(machine.Initial) || machine.Leads(at)) {
		m.Machine, m.State = machineFile, at
	} else if machine != nil {
		r.moved(ir.None, "the state %q of %q is gone, so the machine starts again", at, j.Get("machine").Str())
	}
	if tree := r.Tree(treeFile); tree != nil {
		m.Tree = treeFile
		for _, name := range tree.Counters {
			m.Counts = append(m.Counts, j.Get("counts").Get(name).Float())
		}
	}
	for row := range j.Get("spent").All {
		m.Spent = append(m.Spent, readCount(row, math.MaxInt32))
	}
	return m
}

// relate gives the living entities their parents, and the order in which they got their names.
func (r *reader) relate(rows *source.JSON, living []int32) {
	w := r.World
	field := func(row int32, name string) int32 {
		return int32(readCount(rows.Items[row].Get(name), len(w.Entities)))
	}
	slices.SortFunc(living, func(a, b int32) int { return cmp.Compare(w.Entities[a].Seq, w.Entities[b].Seq) })
	walked := make([]int, len(w.Entities))
	for i, row := range living {
		if i > 0 && w.Entities[row].Seq == w.Entities[living[i-1]].Seq {
			r.damaged("two entities are one")
		}
		up := row
		for ; up >= 0 && walked[up] == 0; up = field(up, "parent") - 1 {
			walked[up] = i + 1
		}
		parent := field(row, "parent") - 1
		if up >= 0 && walked[up] == i+1 || parent >= 0 && w.Entities[parent].Flags&world.Alive == 0 {
			r.damaged("an entity has no proper parent")
		}
		if r.problem != nil {
			return
		}
		if parent >= 0 {
			w.Adopt(parent, row)
		}
	}
	ranks := make([]int32, len(w.Entities))
	for _, row := range living {
		ranks[row] = field(row, "named")
	}
	slices.SortStableFunc(living, func(a, b int32) int { return cmp.Compare(ranks[a], ranks[b]) })
	for _, row := range living {
		w.Rename(row, w.Entities[row].Name)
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

func (r *reader) delay(row int32, id string, seconds float64) {
	w := r.World
	if row < 0 || w.Entities[row].Graph < 0 {
		return
	}
	e := &w.Entities[row]
	slot := r.keptSlots(r.Units[e.Graph])[[2]string{id, "timer"}]
	if slot == nil || slot.Holds != ir.HoldsTimer {
		r.moved(ir.None, "the Delay %q of %q is gone, so the entity %q no longer waits in it", id, r.Units[e.Graph].Name, e.Name)
	} else if w.N[e.Base.N+slot.Index] == 0 {
		w.StartTimer(row, slot.Node, slot.Index, seconds)
	}
}
