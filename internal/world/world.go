// Package world stores entities, their components and the state of their graphs.
//
// Components are open JSON data, shared with the prefab until they are written.
// A number or boolean that some graph names by a literal path moves into a column
// when it is first used, where opcodes reach it with one index.
package world

import (
	"cmp"
	"maps"
	"slices"

	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// World is plain data, but for Layout, which never changes, and Bound, which is the host's.
type World struct {
	*Layout
	state.Cells
	state.Slots // the frames of graph instances
	Entities    []Entity
	Random      state.Random
	Tick        int
	Spawned     uint64 // entities so far
	Instances   uint64 // graph instances and timers so far, which orders them
	Living      int
	Scene       string
	NextScene   string // that replaces it after the next tick
	Input       Input
	Timers      Timers

	Fresh    []Turn // entities whose agent may have changed
	Updating []Turn // those with an Every frame entry, in spawn order; unless Steady is set, some may have stopped
	Thinking []Turn // those with a state machine or tree
	Leaving  []Turn // instances whose entity or agent is gone
	Doomed   []float64

	Steady bool // no instance has begun or stopped since Updating was tidied

	Bound map[float64]map[string]Field

	untidy bool // Thinking may be out of order, or hold entities that are gone
	free   []int32
	frames map[int32][]state.Base // unused frames, by graph
	named  map[string]int32       // the row that last got each name
}

// Turn is an entity's place in a pass.
type Turn struct {
	Seq uint64
	Row int32
}

// Compare orders turns by spawning.
func (t Turn) Compare(u Turn) int { return cmp.Compare(t.Seq, u.Seq) }

// Flags is the state of an entity and its graph instance.
type Flags uint8

// The flags.
const (
	Alive   Flags = 1 << iota
	Running       // it has an instance of the graph that its agent names
	Updates       // that graph has an Every frame entry
	Halted        //
	IsFresh       // it is in Fresh
	Thinks        // it is in Thinking
	IsLeaving
)

// Agents says which of the components that make a mind an entity has.
type Agents uint8

// The agents.
const (
	HasMachine Agents = 1 << iota
	HasTree
	HasRows
	MachineRead // its mind has the machine that its agent names, and the agent has not been written since
	TreeRead    // likewise
)

// Thinkers returns the entities that have, or have had, a state machine or a tree, in spawn order. Some may be gone.
func (w *World) Thinkers() []Turn {
	if w.untidy {
		w.Thinking = slices.DeleteFunc(w.Thinking, func(t Turn) bool {
			e := &w.Entities[t.Row]
			return e.Seq != t.Seq || e.Flags&Alive == 0
		})
		slices.SortFunc(w.Thinking, Turn.Compare)
		w.untidy = false
	}
	return w.Thinking
}

// Updates reports whether an entity is still the one whose turn it is, and has an Every frame entry to fire.
func (w *World) Updates(turn Turn) bool {
	const runnable = Running | Updates
	e := &w.Entities[turn.Row]
	return e.Seq == turn.Seq && e.Flags&(runnable|Halted) == runnable
}

// Entity is one row of the world. A row outlives its entity until the graph's Destroy has run.
type Entity struct {
	Seq      uint64 // its place in spawn order
	Base     state.Base
	Graph    int32 // the unit of its instance, or -1
	Flags    Flags
	Agents   Agents
	Gen      uint32
	Timers   int32
	Instance uint64
	Name     string
	Data     value.Value // components by type; a field in a column is stale here
	Mind     *Mind

	parent, child, next, prev int32 // rows, or -1
	olderName, newerName      int32
}

// Mind is the state that few entities have.
type Mind struct {
	Board    value.Value // the blackboard
	Triggers []string
	Machine  string // the reference that State belongs to
	State    string
	At       int // the number of that state in its machine, while MachineRead is set
	Entered  bool
	Tree     string      // the reference that Counts belong to
	Counts   []float64   // by tree node
	Status   value.Value // of the tree, as its agent has it while TreeRead is set
	Spent    []int       // event rows that have fired their once
	Halted   bool        // a verb of its state machine, tree or event rows has failed
	Reported state.Warnings

	StatePlace, StatusPlace Place // in its agents; each is good while that agent's Read is set
}

// Place is where a component keeps a field. The zero Place is none.
type Place struct {
	component value.Value
	field     *value.Value
}

// PlaceOf returns where an entity keeps a field of a component, if it has one that no other shares.
func (w *World) PlaceOf(row int32, keys []string) Place {
	data := w.Entities[row].Data
	if field, writable := value.Reach(data, keys); field != nil && writable {
		return Place{data.Field(keys[0]), field}
	}
	return Place{}
}

// SetText replaces text with text, and reports whether it could.
func (p *Place) SetText(v value.Value) bool {
	if p.field == nil || value.Frozen(p.component) || p.field.Kind() != value.String {
		return false
	}
	*p.field = v
	return true
}

// Remember writes the blackboard.
func (m *Mind) Remember(key string, v value.Value) {
	m.Board = value.SetField(m.Board, key, value.Copy(v))
}

// Recall reads an entity's blackboard.
func (e *Entity) Recall(key string) value.Value {
	if e.Mind == nil {
		return value.Value{}
	}
	return value.Copy(e.Mind.Board.Field(key))
}

// Fire makes a trigger pending.
func (m *Mind) Fire(trigger string) {
	if !slices.Contains(m.Triggers, trigger) {
		m.Triggers = append(m.Triggers, trigger)
	}
}

// restart notes that a component has been replaced or removed, so that what it runs starts afresh.
func (m *Mind) restart(component string) {
	switch component {
	case MachineAgent:
		m.Machine, m.Halted = "", false
	case TreeAgent:
		m.Tree, m.Counts, m.Halted = "", nil, false
	case EventRows:
		m.Spent, m.Halted = nil, false
	}
}

// rewritten notes that a field has been written. Naming a machine or tree ends a halt, and restarts it only if it is another.
func (m *Mind) rewritten(path string) {
	switch path {
	case MachineAgent + ".fsm", TreeAgent + ".bt":
		m.Halted = false
	case EventRows + ".rows":
		m.restart(EventRows)
	}
}

// EnsureMind returns the entity's mind, making it if it has none.
func (e *Entity) EnsureMind() *Mind {
	if e.Mind == nil {
		e.Mind = new(Mind)
	}
	return e.Mind
}

// New returns an empty world.
func New(layout *Layout, seed uint64) *World {
	w := &World{Layout: layout, Random: state.Random(seed)}
	w.Columns, w.Keys = make([][]uint64, len(layout.columns)), make([]uint8, len(layout.keys))
	return w
}

// Clone returns a copy that shares nothing that can change, and has nothing bound.
func (w *World) Clone() *World {
	c := *w
	c.Bound, c.Hosted, c.Steady = nil, nil, false
	c.Columns = make([][]uint64, len(w.Columns))
	for i, column := range w.Columns {
		c.Columns[i] = slices.Clone(column)
	}
	c.Keys, c.N, c.V = slices.Clone(w.Keys), slices.Clone(w.N), new(value.Cloner).Slice(nil, w.V)
	c.Input.Extra = state.Names{}
	c.Input.Extra.CopyFrom(&w.Input.Extra)
	c.Timers.Left, c.Timers.Of = slices.Clone(w.Timers.Left), slices.Clone(w.Timers.Of)
	c.Fresh, c.Updating, c.Thinking, c.Leaving = slices.Clone(w.Fresh), slices.Clone(w.Updating), slices.Clone(w.Thinking), slices.Clone(w.Leaving)
	c.Doomed, c.free, c.named, c.frames = slices.Clone(w.Doomed), slices.Clone(w.free), maps.Clone(w.named), maps.Clone(w.frames)
	for unit, bases := range c.frames {
		c.frames[unit] = slices.Clone(bases)
	}
	c.Entities = slices.Clone(w.Entities)
	for i := range c.Entities {
		e := &c.Entities[i]
		value.Freeze(e.Data)
		if w.fields(int32(i)) != nil {
			e.Data = w.Components(int32(i), false)
		}
		if e.Mind != nil {
			m := *e.Mind
			m.Board, m.Triggers, m.Counts = value.Freeze(m.Board), slices.Clone(m.Triggers), slices.Clone(m.Counts)
			m.Spent, m.Reported = slices.Clone(m.Spent), maps.Clone(m.Reported)
			e.Mind = &m
		}
	}
	return &c
}

// NewFrame returns a frame of a graph with these contents.
func (w *World) NewFrame(unit int32, n []uint64, v []value.Value) state.Base {
	unused := w.frames[unit]
	if len(unused) == 0 {
		return w.Push(n, v)
	}
	base := unused[len(unused)-1]
	w.frames[unit] = unused[:len(unused)-1]
	copy(w.N[base.N:], n)
	copy(w.V[base.V:], v)
	return base
}

// FreeFrame keeps a frame for the next instance of its graph.
func (w *World) FreeFrame(unit int32, base state.Base) {
	if w.frames == nil {
		w.frames = map[int32][]state.Base{}
	}
	w.frames[unit] = append(w.frames[unit], base)
}
