package world

import (
	"math"
	"slices"

	"github.com/weft/weft/internal/value"
)

// An entity's handle is its row plus one, with its generation above that. It fits a float64 exactly.
const (
	rowBits = 24
	// MaxEntities is the most that a project's limit can be.
	MaxEntities = 1<<rowBits - 2
	maxGen      = 1<<(53-rowBits) - 1
)

// Template is an entity to spawn.
type Template struct {
	Name   string
	Data   value.Value // frozen, with the defaults and the Name component in it
	Parent int         // index of another template, or -1
	Refs   []Ref
	Source string // its id in its file; in an instance, that instance's id, a slash, and its id in the prefab
}

// Ref is a field of a template that holds other entities of its prefab. Spawning puts their handles in it.
type Ref struct {
	Keys []string // the component and the field
	To   []int    // indexes of templates; -1 is no entity
	List bool     // else To has one
}

// handles returns the field's value, given the row of each template.
func (w *World) handles(ref *Ref, rows []int32) value.Value {
	list := value.New(value.List, len(ref.To))
	for _, to := range ref.To {
		handle := 0.0
		if to >= 0 {
			handle = w.Handle(rows[to])
		}
		list = value.Append(list, value.OfNumber(handle))
	}
	if ref.List {
		return list
	}
	return list.At(0)
}

// Prefab is entities to spawn together, in order.
type Prefab struct {
	Name     string
	Entities []Template
	Root     int // or -1
}

// Handle returns the number by which scripts know the entity in a row.
func (w *World) Handle(row int32) float64 {
	return float64(int64(w.Entities[row].Gen)<<rowBits | int64(row+1))
}

// Split returns the row and generation of a handle. The row is negative if it cannot be one.
func Split(handle float64) (row int32, gen uint32) {
	if !(handle >= 1 && handle < 1<<53) || handle != math.Trunc(handle) {
		return -1, 0
	}
	return int32(int64(handle)&(1<<rowBits-1)) - 1, uint32(int64(handle) >> rowBits)
}

// Row returns the row of a living entity, or -1.
func (w *World) Row(handle float64) int32 {
	row, gen := Split(handle)
	if row < 0 || int(row) >= len(w.Entities) || w.Entities[row].Gen != gen || w.Entities[row].Flags&Alive == 0 {
		return -1
	}
	return row
}

// Add spawns one entity with no parent, and returns its row.
func (w *World) Add(name string, data value.Value) int32 {
	row := int32(len(w.Entities))
	if last := len(w.free) - 1; last >= 0 {
		row, w.free = w.free[last], w.free[:last]
	} else {
		w.Entities = append(w.Entities, Entity{})
	}
	w.Spawned++
	w.Revive(row, w.Spawned, name, data)
	return row
}

// Allot gives an empty world so many unused rows, for a save to fill.
func (w *World) Allot(rows int) {
	w.Entities, w.named = make([]Entity, rows), make(map[string]int32, rows)
}

// Revive fills an unused row.
func (w *World) Revive(row int32, seq uint64, name string, data value.Value) {
	w.Living++
	w.Entities[row] = Entity{
		Seq: seq, Graph: -1, Flags: Alive, Gen: w.Entities[row].Gen, Name: name, Data: data,
		parent: -1, child: -1, next: -1, prev: -1,
	}
	w.name(row)
	components, _ := value.Entries(data)
	for _, component := range components {
		if component := component.String(); component != "Name" {
			w.touch(row, component)
		}
	}
}

// Spawn makes a prefab's entities, and returns the row of its root, or -1. Rows is scratch space.
func (w *World) Spawn(p *Prefab, rows *[]int32) int32 {
	*rows = (*rows)[:0]
	if n := len(p.Entities); n > len(w.free) {
		*rows, w.Entities = slices.Grow(*rows, n), slices.Grow(w.Entities, n-len(w.free))
	}
	for i := range p.Entities {
		*rows = append(*rows, w.Add(p.Entities[i].Name, p.Entities[i].Data))
	}
	for i := range p.Entities {
		t := &p.Entities[i]
		if t.Parent >= 0 {
			w.Adopt((*rows)[t.Parent], (*rows)[i])
		}
		for j := range t.Refs {
			e := &w.Entities[(*rows)[i]]
			e.Data = put(e.Data, t.Refs[j].Keys, w.handles(&t.Refs[j], *rows))
		}
	}
	if p.Root < 0 {
		return -1
	}
	return (*rows)[p.Root]
}

// Parent returns the row of an entity's parent, or -1.
func (w *World) Parent(row int32) int32 { return w.Entities[row].parent }

// Adopt puts an entity that has no parent under one.
func (w *World) Adopt(parent, row int32) {
	e, p := &w.Entities[row], &w.Entities[parent]
	e.parent, e.prev, e.next = parent, -1, p.child
	if p.child >= 0 {
		w.Entities[p.child].prev = row
	}
	p.child = row
}

// Orphan takes an entity from under its parent.
func (w *World) Orphan(row int32) {
	e := &w.Entities[row]
	if e.prev >= 0 {
		w.Entities[e.prev].next = e.next
	} else if e.parent >= 0 {
		w.Entities[e.parent].child = e.next
	}
	if e.next >= 0 {
		w.Entities[e.next].prev = e.prev
	}
	e.parent, e.prev, e.next = -1, -1, -1
}

// Within returns the entity of that name in the subtree of root that comes first, depth first, or -1.
// The subtree of skip is left out.
func (w *World) Within(root, skip int32, name string) int32 {
	for stack := []int32{root}; len(stack) > 0; {
		row := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if w.Entities[row].Name == name {
			return row
		}
		for child := w.Entities[row].child; child >= 0; child = w.Entities[child].next { // newest first
			if child != skip {
				stack = append(stack, child)
			}
		}
	}
	return -1
}

// Despawn removes an entity and its descendants at once.
func (w *World) Despawn(root int32) {
	w.Orphan(root)
	for row := root; row >= 0; {
		e := &w.Entities[row]
		if e.child >= 0 {
			row = e.child
			continue
		}
		parent := e.parent
		w.Orphan(row)
		w.remove(row)
		row = parent
	}
}

// Clear despawns every entity.
func (w *World) Clear() {
	for _, turn := range w.InOrder() {
		if w.Entities[turn.Row].Flags&Alive != 0 {
			w.Despawn(turn.Row)
		}
	}
}

func (w *World) remove(row int32) {
	e := &w.Entities[row]
	w.unname(row)
	for _, column := range w.Columns {
		if int(row) < len(column) {
			column[row] = 0
		}
	}
	w.unbindAll(row)
	w.untidy = w.untidy || e.Flags&Thinks != 0
	w.Steady = w.Steady && e.Flags&Updates == 0
	w.Living--
	e.Data, e.Flags = value.Value{}, e.Flags&^(Alive|Running)
	if e.Graph < 0 {
		w.Release(row)
	} else {
		w.Leave(row)
	}
}

// Leave queues an instance for its Destroy.
func (w *World) Leave(row int32) {
	if e := &w.Entities[row]; e.Flags&IsLeaving == 0 {
		e.Flags |= IsLeaving
		w.Leaving = append(w.Leaving, Turn{e.Instance, row})
	}
}

// Release lets the row of a dead entity be used again, unless its generations have run out.
func (w *World) Release(row int32) {
	gen := w.Entities[row].Gen + 1
	w.Entities[row] = (Entity{Gen: gen, Graph: -1})
	if gen <= maxGen {
		w.free = append(w.free, row)
	}
}

// Unused returns the rows that wait to be used again, the next one last.
func (w *World) Unused() []int32 { return w.free }

// SetUnused replaces the list that [World.Unused] returns.
func (w *World) SetUnused(rows []int32) { w.free = rows }

// ByName returns the living entity that last got a name, or -1.
func (w *World) ByName(name string) int32 { return w.named[name] - 1 }

// Named is [World.ByName] for a script: it returns a handle, or 0.
func (w *World) Named(name string) float64 {
	if row := w.ByName(name); row >= 0 {
		return w.Handle(row)
	}
	return 0
}

// HasNamesake reports whether another living entity has the name of the one in a row.
func (w *World) HasNamesake(row int32) bool {
	return w.Entities[row].olderName >= 0 || w.Entities[row].newerName >= 0
}

// NameRank returns, by row, how many living entities got the same name before it.
func (w *World) NameRank() []int32 {
	ranks := make([]int32, len(w.Entities))
	for oldest := range w.Entities {
		if e := &w.Entities[oldest]; e.Flags&Alive != 0 && e.olderName < 0 {
			for row, rank := e.newerName, int32(1); row >= 0; row, rank = w.Entities[row].newerName, rank+1 {
				ranks[row] = rank
			}
		}
	}
	return ranks
}

// Rename gives an entity a name, as the last to get it.
func (w *World) Rename(row int32, name string) {
	w.unname(row)
	w.Entities[row].Name = name
	w.name(row)
}

func (w *World) name(row int32) {
	if w.named == nil {
		w.named = map[string]int32{}
	}
	e := &w.Entities[row]
	e.olderName, e.newerName = w.ByName(e.Name), -1
	if e.olderName >= 0 {
		w.Entities[e.olderName].newerName = row
	}
	w.named[e.Name] = row + 1
}

func (w *World) unname(row int32) {
	e := &w.Entities[row]
	if e.olderName >= 0 {
		w.Entities[e.olderName].newerName = e.newerName
	}
	switch {
	case e.newerName >= 0:
		w.Entities[e.newerName].olderName = e.olderName
	case e.olderName >= 0:
		w.named[e.Name] = e.olderName + 1
	default:
		delete(w.named, e.Name)
	}
}

// InOrder returns the living entities in spawn order.
func (w *World) InOrder() []Turn {
	turns := make([]Turn, 0, w.Living)
	for row := range w.Entities {
		if e := &w.Entities[row]; e.Flags&Alive != 0 {
			turns = append(turns, Turn{e.Seq, int32(row)})
		}
	}
	slices.SortFunc(turns, Turn.Compare)
	return turns
}

// Refresh has an entity's agent looked at on its next turn.
func (w *World) Refresh(row int32) {
	if e := &w.Entities[row]; e.Flags&IsFresh == 0 {
		e.Flags |= IsFresh
		w.Fresh = append(w.Fresh, Turn{e.Seq, row})
	}
}

// touch keeps the world's lists true after a component was written, added or removed.
func (w *World) touch(row int32, component string) {
	e := &w.Entities[row]
	switch component {
	case "Name":
		if name := NameOf(e.Data); name != e.Name {
			w.Rename(row, name)
		}
	case GraphAgent:
		w.Refresh(row)
	case EventRows:
		e.Agents &^= HasRows
		if w.Has(row, EventRows) {
			e.Agents |= HasRows
		}
	case MachineAgent, TreeAgent:
		e.Agents &= HasRows
		if w.Has(row, MachineAgent) {
			e.Agents |= HasMachine
		}
		if w.Has(row, TreeAgent) {
			e.Agents |= HasTree
		}
		if e.Flags&Thinks == 0 {
			e.Flags |= Thinks
			w.untidy = true
			w.Thinking = append(w.Thinking, Turn{e.Seq, row})
		}
	}
}
