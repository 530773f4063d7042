package save

import (
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// Moment is what a save needs of a game beyond its state.
type Moment struct {
	Hidden   map[int]uint64                           // by story, the serial after which its backlog entries are left out
	Describe func(*state.Said) (speaker, text string) // a backlog entry
	Untold   []Untold
}

// Untold is a command or action that has run, and whose event the host has not pulled.
type Untold struct {
	Action       bool
	Story, At    int
	Phase        ir.Phase
	Name, Entity string
	Args         value.Value
}

// Write returns a save of a game whose stories are all at a wait.
func Write(p *project.Project, g *state.Game, w *world.World, m Moment) []byte {
	e := newEncoder(p.Program)
	e.object("", func() {
		e.text("format", Format)
		e.count("version", Version)
		e.object("game", func() {
			e.text("id", p.ID)
			e.text("title", p.Title)
		})
		e.heading(p)
		e.bits("random", uint64(g.Random))
		e.count("started", g.Started)
		e.count("holds", g.Holds)
		e.number("played", g.Played)
		e.globals(g)
		e.lineState(g)
		e.list("aside", func() {
			if g.Aside != "" {
				e.out.Raw(g.Aside)
			}
		})
		e.stage(g.Stage, linesOffPage(g, m.Hidden))
		e.warnings("warned", &g.Warned)
		e.list("stories", func() {
			for _, s := range g.Stories {
				e.object("", func() { e.story(s) })
			}
		})
		e.list("backlog", func() {
			for i := range g.Backlog.Len() {
				said := g.Backlog.At(i)
				if after, ok := m.Hidden[int(said.Story)]; !ok || said.Serial <= after {
					e.object("", func() { e.said(said, m.Describe) })
				}
			}
		})
		e.list("untold", func() {
			for i := range m.Untold {
				e.object("", func() { e.untold(&m.Untold[i]) })
			}
		})
		e.object("world", func() { e.world(p, w) })
		if !g.Host.IsNull() {
			e.variable("host", g.Host)
		}
		e.list("maps", func() {
			for _, aliased := range e.maps {
				e.entries(aliased)
			}
		})
		e.finish()
	})
	e.out.EndLine()
	return e.document()
}

// heading writes what a document's names and references are relative to.
func (e *encoder) heading(p *project.Project) {
	e.bits("edition", e.outline.Edition)
	e.object("renamed", func() {
		for _, table := range p.Renamed.Tables() {
			if len(table.Names) > 0 {
				e.texts(table.Kind, table.Old())
			}
		}
	})
}

func (e *encoder) untold(u *Untold) {
	e.text("name", u.Name)
	e.plain("args", u.Args)
	e.flag("action", u.Action)
	e.count("story", u.Story)
	e.text("phase", u.Phase.String())
	e.count("at", u.At)
	e.text("entity", u.Entity)
}

func (e *encoder) texts(name string, list []string) {
	e.list(name, func() {
		for _, s := range list {
			e.text("", s)
		}
	})
}

func (e *encoder) warnings(name string, set *state.Warnings) {
	e.list(name, func() {
		for _, w := range set.Sorted() {
			e.texts("", []string{string(w.Code), w.Script, w.Node})
		}
	})
}

func (e *encoder) said(said *state.Said, describe func(*state.Said) (string, string)) {
	e.count("story", int(said.Story))
	e.flag("picked", said.Option != ir.None)
	if said.Joint != state.Apart {
		e.count("joined", int(said.Joint))
	}
	if said.Line == ir.None {
		e.text("speaker", said.Args[0].String())
		e.text("text", said.Args[1].String())
		return
	}
	line := &e.program.Lines[said.Line]
	node, args := line.Node, line.Args
	if said.Option != ir.None {
		node, args = line.Options[said.Option].Node, line.Options[said.Option].Args
	}
	speaker, text := describe(said)
	e.text("speaker", speaker)
	e.text("text", text)
	if said.Option != ir.None {
		e.excerpt.AddWhole(e.outline.Part(e.outline.Parts[node]).Parent)
	}
	e.part("at", e.outline.Parts[node])
	if said.Option != ir.None && (e.program.Owner(node) != line.Node || node == line.Node) {
		e.part("menu", e.outline.Parts[line.Node])
	}
	e.object("args", func() {
		for i, arg := range args {
			e.variable(arg.Name, said.Args[i])
		}
	})
}

// contents writes a frame's variables, and the other slots that last as long as it does.
func (e *encoder) contents(u *ir.Unit, slots *state.Slots, base state.Base) {
	e.locals(u, slots, base)
	e.list("kept", func() {
		for i := range u.Kept {
			s := &u.Kept[i]
			if worthKeeping(u, s, slots, base) {
				e.list("", func() {
					e.slotName(u, s)
					e.slot(s, slots, base)
				})
			}
		}
	})
}

// worthKeeping reports whether a save needs a kept slot of a frame.
func worthKeeping(u *ir.Unit, s *ir.Slot, slots *state.Slots, base state.Base) bool {
	switch {
	case s.Holds == ir.HoldsTimer:
		return false
	case s.Kind.Unboxed():
		return slots.N[base.N+s.Index] != u.N[s.Index]
	}
	return s.Node == ir.None || !u.Prose || !slots.V[base.V+s.Index].IsNull()
}

// slotName writes the node and the name by which a kept slot is found again.
func (e *encoder) slotName(u *ir.Unit, s *ir.Slot) {
	switch {
	case s.Node == ir.None:
		e.text("", "")
	case u.Prose:
		e.ref("", s.Node, aroundState)
	default:
		e.text("", e.program.Nodes[s.Node].ID)
	}
	e.text("", s.Name)
}

func (e *encoder) slot(s *ir.Slot, slots *state.Slots, base state.Base) {
	p, v := e.program, slots.Get(base, s.Index, s.Kind)
	word := value.Bits(v)
	switch s.Holds {
	case ir.HoldsPlace:
		if node := p.MarkAt(int32(word)).Node; word != 0 && node != ir.None && e.outline.Parts[node] != ir.None && uint64(p.Nodes[node].Onward) == word {
			e.ref("", node, 0)
		} else {
			e.value(value.Value{})
		}
	case ir.HoldsFrame:
		e.object("", func() {
			e.text("graph", p.Units[s.Unit].Name)
			e.contents(p.Units[s.Unit], slots, state.Unpack(word))
		})
	default:
		e.value(v)
	}
}
