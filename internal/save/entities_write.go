package save

import (
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// likeness is what the entities of a group have in common.
type likeness struct {
	machine, state, tree string
	shape                uint64 // only for speed: data with the same keys is quicker to write and read
	graph                int32
	flags                world.Flags
	used                 bool // else the rows are free
	entered, mindHalted  bool
}

// noMind stands in for the mind of an entity that has none. It is never written.
var noMind world.Mind

func mindOf(entity *world.Entity) *world.Mind {
	if entity.Mind == nil {
		return &noMind
	}
	return entity.Mind
}

func likenessOf(entity *world.Entity) likeness {
	m := mindOf(entity)
	like := likeness{
		machine: m.Machine, state: m.State, tree: m.Tree, entered: m.Entered, mindHalted: m.Halted, shape: uint64(m.Board.Len()),
		graph: entity.Graph, flags: entity.Flags & (world.Alive | world.Halted), used: entity.Seq != 0,
	}
	types, components := value.Entries(entity.Data)
	for i, component := range components { // sizes tell most shapes apart, at less cost than the keys would
		like.shape = like.shape*1021 + uint64(32*len(types[i].String())+component.Len())
	}
	return like
}

// group is entities that are written together.
type group struct {
	*encoder
	likeness
	project *project.Project
	world   *world.World
	rows    []int32
	values  []value.Value // the column being written
	room    []value.Value // for the columns inside it
}

// entities writes every row of the world, in groups.
func (e *encoder) entities(p *project.Project, w *world.World) {
	var groups []*group
	byLikeness, largest := map[likeness]*group{}, 0
	for row := range w.Entities {
		like := likenessOf(&w.Entities[row])
		g := byLikeness[like]
		if g == nil {
			g = &group{encoder: e, likeness: like, project: p, world: w}
			groups, byLikeness[like] = append(groups, g), g
		}
		g.rows = append(g.rows, int32(row))
		largest = max(largest, len(g.rows))
	}
	ranks := w.NameRank()
	room := make([]value.Value, 12*largest) // enough for the columns of most components
	e.list("entities", func() {
		for _, g := range groups {
			g.room = room
			g.values = g.takeRoom(len(g.rows))
			e.object("", func() { g.write(ranks) })
		}
	})
}

// gather returns a value of each entity, which is valid until the next call.
func (g *group) gather(of func(row int32, entity *world.Entity) value.Value) []value.Value {
	for i, row := range g.rows {
		g.values[i] = of(row, &g.world.Entities[row])
	}
	return g.values
}

// field writes JSON data of each entity, unless all have null.
func (g *group) field(name string, of func(row int32, entity *world.Entity) value.Value) {
	if values := g.gather(of); !values[0].IsNull() || !alike(values, value.Same) {
		g.member(name)
		g.dataColumns(values)
	}
}

// numbers writes a number of each entity, unless all have 0.
func (g *group) numbers(name string, of func(row int32, entity *world.Entity) float64) {
	values := g.gather(func(row int32, entity *world.Entity) value.Value { return value.OfNumber(of(row, entity)) })
	if values[0].Float() != 0 || !alike(values, value.Same) {
		g.member(name)
		g.column(values, g.value)
	}
}

func (g *group) write(ranks []int32) {
	w := g.world
	g.list("rows", func() {
		for _, row := range g.rows {
			g.out.Int(int64(row))
		}
	})
	g.numbers("generation", func(_ int32, entity *world.Entity) float64 { return float64(entity.Gen) })
	if !g.used {
		return
	}
	g.numbers("spawned", func(_ int32, entity *world.Entity) float64 { return float64(entity.Seq) })
	g.flag("gone", g.flags&world.Alive == 0)
	if g.flags&world.Alive == 0 {
		g.names()
	} else {
		g.numbers("named", func(row int32, _ *world.Entity) float64 { return float64(ranks[row]) })
		g.numbers("parent", func(row int32, _ *world.Entity) float64 { return float64(w.Parent(row) + 1) })
		g.components()
	}
	if g.graph >= 0 {
		g.object("instance", g.instances)
	}
	g.object("mind", g.minds)
}

// components writes those of living entities, and their names if the components do not tell them, as a bound one may not.
func (g *group) components() {
	misnamed := false
	g.field("components", func(row int32, entity *world.Entity) value.Value {
		components := g.world.Components(row, false)
		misnamed = misnamed || world.NameOf(components) != entity.Name
		return components
	})
	if misnamed {
		g.names()
	}
}

func (g *group) names() {
	g.field("name", func(_ int32, entity *world.Entity) value.Value { return value.OfString(entity.Name) })
}

func (g *group) instances() {
	u := g.project.Units[g.graph]
	g.text("graph", u.Name)
	g.numbers("made", func(_ int32, entity *world.Entity) float64 { return float64(entity.Instance) })
	g.flag("halted", g.flags&world.Halted != 0)
	bases := make([]state.Base, len(g.rows))
	for i, row := range g.rows {
		bases[i] = g.world.Entities[row].Base
	}
	g.frames(u, bases)
}

// frames is [encoder.contents] for a frame of each entity.
func (g *group) frames(u *ir.Unit, bases []state.Base) {
	g.object("variables", func() {
		for i := range u.Vars {
			if v := &u.Vars[i]; u.VarIndex(v.Name) == i {
				for n, base := range bases {
					g.values[n] = g.world.Slots.Get(base, v.Index, v.Kind)
				}
				g.member(v.Name)
				g.column(g.values, g.value)
			}
		}
	})
	g.list("kept", func() {
		for i := range u.Kept {
			s := &u.Kept[i]
			if slices.ContainsFunc(bases, func(base state.Base) bool { return worthKeeping(u, s, &g.world.Slots, base) }) {
				g.list("", func() {
					g.slotName(u, s)
					g.slots(u, s, bases)
				})
			}
		}
	})
}

// slots writes a kept slot of each entity's frame, with null where it is not worth keeping.
func (g *group) slots(u *ir.Unit, s *ir.Slot, bases []state.Base) {
	slots, all := &g.world.Slots, true
	for i, base := range bases {
		g.values[i] = slots.Get(base, s.Index, s.Kind)
		if !worthKeeping(u, s, slots, base) {
			g.values[i], all = value.Value{}, false
		}
	}
	switch {
	case s.Holds == ir.HoldsFrame && all:
		called := make([]state.Base, len(bases))
		for i, frame := range g.values {
			called[i] = state.Unpack(value.Bits(frame))
		}
		g.object("", func() {
			g.text("graph", g.program.Units[s.Unit].Name)
			g.frames(g.program.Units[s.Unit], called)
		})
	case s.Holds == ir.HoldsFrame || s.Holds == ir.HoldsPlace:
		g.list("", func() {
			for i, base := range bases {
				if g.values[i].IsNull() {
					g.value(value.Value{})
				} else {
					g.slot(s, slots, base)
				}
			}
		})
	default:
		g.column(g.values, g.value)
	}
}

func (g *group) minds() {
	g.field("blackboard", func(_ int32, entity *world.Entity) value.Value { return mindOf(entity).Board })
	g.text("machine", g.machine)
	g.text("state", g.state)
	g.flag("entered", g.entered)
	g.text("tree", g.tree)
	g.flag("halted", g.mindHalted)
	if tree := g.project.Tree(g.tree); tree != nil {
		g.object("counts", func() {
			for i, name := range tree.Counters {
				g.numbers(name, func(_ int32, entity *world.Entity) float64 {
					if counts := mindOf(entity).Counts; i < len(counts) {
						return counts[i]
					}
					return 0
				})
			}
		})
	}
	g.lists("triggers", func(m *world.Mind) int { return len(m.Triggers) }, func(m *world.Mind) { g.texts("", m.Triggers) })
	g.lists("reported", func(m *world.Mind) int { return len(m.Reported) }, func(m *world.Mind) { g.warnings("", &m.Reported) })
	g.lists("spent", func(m *world.Mind) int { return len(m.Spent) }, func(m *world.Mind) {
		g.list("", func() {
			for _, row := range m.Spent {
				g.count("", row)
			}
		})
	})
}

// lists writes a list of each entity's mind, unless all are empty.
func (g *group) lists(name string, size func(*world.Mind) int, write func(*world.Mind)) {
	if slices.ContainsFunc(g.rows, func(row int32) bool { return size(mindOf(&g.world.Entities[row])) > 0 }) {
		g.list(name, func() {
			for _, row := range g.rows {
				write(mindOf(&g.world.Entities[row]))
			}
		})
	}
}
