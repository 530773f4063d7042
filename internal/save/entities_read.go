package save

import (
	"cmp"
	"math"
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// entityReader is a reader while it fills the rows of the world.
type entityReader struct {
	*reader
	packer *value.Packer
	edited bool       // a graph has changed since the save, and may have been mended, so what halted gets another try
	saved  []relation // by row
}

// relation is how an entity stood to the others.
type relation struct {
	parent int32 // a row, or -1
	rank   int32 // among those of its name
	listed bool
}

// savedEntity is a row of the world as a save has it.
type savedEntity struct {
	*source.JSON
	row               int32
	graph             *ir.Unit // of its instance, or nil
	components, board value.Value
}

// entities fills the rows of the world, and reports whether it has any. Version 1 has each row by itself, and later ones have groups.
func (r *reader) entities(j *source.JSON) bool {
	alone, groups := itemsOf(j.Get("rows")), itemsOf(j.Get("entities"))
	if len(alone) > 0 && r.own.doc.Get("version").Float() > 1 {
		r.damaged("its entities are not in groups")
	}
	size := len(alone)
	for i := range groups {
		size += len(itemsOf(groups[i].Get("rows")))
	}
	if size > world.MaxEntities {
		r.damaged("it has too many entities")
	}
	if size == 0 || r.problem != nil {
		return false
	}
	r.World.Allot(size)
	x := entityReader{r, value.NewPacker(64 * size), append(readFingerprints(j.Get("edition")), 0)[0] != r.Edition, make([]relation, size)}
	for row := range alone {
		j := &alone[row]
		x.entity(savedEntity{j, int32(row), r.graph(j.Get("instance")), j.Get("components").Packed(x.packer), j.Get("mind").Get("blackboard").Packed(x.packer)})
	}
	for i := range groups {
		x.group(&groups[i])
	}
	if r.problem == nil {
		x.relate()
	}
	return r.problem == nil
}

func itemsOf(list *source.JSON) []source.JSON {
	if list == nil {
		return nil
	}
	return list.Items
}

func (r *entityReader) group(j *source.JSON) {
	rows := itemsOf(j.Get("rows"))
	if len(rows) == 0 {
		return
	}
	c := cursor{size: len(rows)}
	components, boards := c.data(r.packer, j.Get("components")), c.data(r.packer, j.Get("mind").Get("blackboard"))
	for _, name := range [...]string{"generation", "spawned", "name", "named", "parent"} {
		c.follow(j.Get(name))
	}
	for _, name := range [...]string{"triggers", "reported", "spent", "counts"} {
		c.follow(j.Get("mind").Get(name))
	}
	c.followFrame(j.Get("instance"))
	if c.uneven {
		r.damaged("a group of entities has a column of another size")
		return
	}
	u := r.graph(j.Get("instance"))
	if u != nil {
		w := r.World
		w.N, w.V = slices.Grow(w.N, len(rows)*len(u.N)), slices.Grow(w.V, len(rows)*len(u.V))
	}
	for i := range rows {
		c.moveTo(i)
		r.entity(savedEntity{j, int32(readCount(&rows[i], len(r.saved)-1)), u, components.At(i), boards.At(i)})
	}
}

// followFrame takes in the columns that [group.frames] writes.
func (c *cursor) followFrame(frame *source.JSON) {
	c.follow(frame.Get("made"))
	c.follow(frame.Get("variables"))
	for kept := range frame.Get("kept").All {
		if content := element(kept, 2); content.Get("graph") != nil {
			c.followFrame(content)
		} else {
			c.follow(content)
		}
	}
}

func (r *entityReader) entity(j savedEntity) {
	w, u := r.World, j.graph
	if r.saved[j.row].listed {
		r.damaged("two entities are one")
		return
	}
	r.saved[j.row] = relation{int32(readCount(j.Get("parent"), len(r.saved))) - 1, int32(readCount(j.Get("named"), len(r.saved))), true}
	e := &w.Entities[j.row]
	e.Gen, e.Graph = uint32(readCount(j.Get("generation"), 1<<29)), -1
	seq, name := readSerial(j.Get("spawned")), world.NameOf(j.components)
	if own := j.Get("name"); own.Given() {
		name = own.Text
	}
	switch gone := j.Get("gone").True(); {
	case seq == 0:
		return
	case gone && u == nil:
		e.Gen++
		return
	case gone:
		e.Seq, e.Name = seq, name
	case j.components.Kind() != value.Object:
		r.damaged("an entity has no components")
		return
	default:
		w.Revive(j.row, seq, name, r.withRenamedFiles(j.components))
	}
	w.Spawned = max(w.Spawned, seq)
	if m := j.Get("mind"); m != nil {
		e.Mind = r.mind(m, j.board)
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
	r.resume(j.row, u, instance)
}

// resume sets the flags of an instance that has been read.
func (r *entityReader) resume(row int32, u *ir.Unit, instance *source.JSON) {
	w := r.World
	e := &w.Entities[row]
	if instance.Get("halted").True() && !r.edited {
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

func (r *entityReader) mind(j *source.JSON, board value.Value) *world.Mind {
	m := &world.Mind{Board: board, Triggers: j.Get("triggers").Strings(), Entered: j.Get("entered").True()}
	if !r.edited {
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
func (r *entityReader) relate() {
	w := r.World
	living := w.InOrder()
	walkedFrom := make([]int32, len(w.Entities)) // places in living, from 1
	var namesakes []int32                        // that got their name after another had it
	for i, turn := range living {
		if i > 0 && turn.Seq == living[i-1].Seq {
			r.damaged("two entities are one")
		}
		up, mark := turn.Row, int32(i+1)
		for ; up >= 0 && walkedFrom[up] == 0; up = r.saved[up].parent {
			walkedFrom[up] = mark
		}
		parent := r.saved[turn.Row].parent
		if up >= 0 && walkedFrom[up] == mark || parent >= 0 && w.Entities[parent].Flags&world.Alive == 0 {
			r.damaged("an entity has no proper parent")
		}
		if r.problem != nil {
			return
		}
		if parent >= 0 {
			w.Adopt(parent, turn.Row)
		}
		if r.saved[turn.Row].rank > 0 {
			namesakes = append(namesakes, turn.Row)
		}
	}
	slices.SortStableFunc(namesakes, func(a, b int32) int { return cmp.Compare(r.saved[a].rank, r.saved[b].rank) })
	for _, row := range namesakes {
		w.Rename(row, w.Entities[row].Name)
	}
}
