package save

import (
	"maps"
	"slices"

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
	e := &encoder{program: p.Program, buf: make([]byte, 0, 4096+16*(len(g.Shared)+len(g.Visits)))}
	e.object("", func() {
		e.text("format", Format)
		e.count("version", Version)
		e.object("game", func() {
			e.text("id", p.ID)
			e.text("title", p.Title)
		})
		e.object("renamed", func() {
			for kind, all := range renames(p) {
				e.texts(renameKinds[kind], slices.Sorted(maps.Keys(all)))
			}
		})
		e.bits("random", uint64(g.Random))
		e.count("started", g.Started)
		e.count("holds", g.Holds)
		e.shared(g)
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
				if after, ok := m.Hidden[said.Story]; !ok || said.Serial <= after {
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
	})
	return append(e.buf, '\n')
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

// slots yields the program's shared slots of one role that hold something.
func (e *encoder) slots(g *state.Game, role ir.Role) func(func(*ir.Var, value.Value) bool) {
	return func(yield func(*ir.Var, value.Value) bool) {
		for i := range e.program.Shared {
			if v := &e.program.Shared[i]; v.Role == role && !v.Lasting && !g.Shared[i].IsNull() && !yield(v, g.Shared[i]) {
				return
			}
		}
	}
}

// visits writes a node's count under each name that it has, since an edit may part them: its label, its id, and "" for the start.
func (e *encoder) visits(node int32, visits value.Value) {
	n := &e.program.Nodes[node]
	u := e.program.Units[n.Unit]
	if u.Format == ir.Dialogue && n.Name == n.Label {
		e.variable(n.Label, visits)
	}
	if u.Format == ir.Dialogue && n.ID != "" && (n.ID != n.Name || n.ID != n.Label) {
		e.variable(n.ID, visits)
	}
	if node == u.Start {
		e.variable("", visits)
	}
}

func (e *encoder) shared(g *state.Game) {
	p := e.program
	e.object("globals", func() {
		for v, now := range e.slots(g, ir.Global) {
			e.variable(v.Name, now)
		}
		for i, name := range g.Extra.List {
			e.variable(name, g.Shared[len(p.Shared)+i])
		}
	})
	e.object("visits", func() {
		open := int32(ir.None) // a script's counts are consecutive
		for i, node := range p.Counted {
			if n := &p.Nodes[node]; g.Visits[i] != 0 {
				if n.Unit != open {
					e.reopen(open != ir.None, p.Units[n.Unit].Name)
				}
				open = n.Unit
				e.visits(node, g.Visited(int32(i)))
			}
		}
		if open != ir.None {
			e.buf = append(e.buf, '}')
		}
	})
	e.list("used", func() {
		for v, now := range e.slots(g, ir.OnceFlag) {
			if now.Bool() && v.Name != "" {
				e.text("", v.Name)
			} else if now.Bool() {
				e.ref("", v.Node)
			}
		}
	})
	e.list("records", func() {
		for v, now := range e.slots(g, ir.RecordField) {
			if !now.Equal(v.Default) && !sameAuthored(now, v.Default) {
				e.object("", func() {
					e.text("record", v.Record.Name)
					e.text("field", v.Name)
					e.variable("value", now)
				})
			}
		}
	})
}

// sameAuthored reports whether two values are one phrase, in whatever language.
func sameAuthored(a, b value.Value) bool {
	x, ok := value.Phrase(a)
	y, _ := value.Phrase(b)
	return ok && x == y && b.Kind() == value.String
}

// reopen starts an object under a user's name, closing the one before it if there is one.
func (e *encoder) reopen(closing bool, name string) {
	if closing {
		e.buf = append(e.buf, '}')
	}
	e.member(name)
	e.buf = append(e.buf, '{')
}

func (e *encoder) said(said *state.Said, describe func(*state.Said) (string, string)) {
	e.count("story", said.Story)
	e.flag("picked", said.Option != ir.None)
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
	e.ref("at", node)
	e.object("args", func() {
		for i, arg := range args {
			e.variable(arg.Name, said.Args[i])
		}
	})
}

// contents writes a frame's variables, and the other slots that last as long as it does.
func (e *encoder) contents(u *ir.Unit, slots *state.Slots, base state.Base) {
	e.object("variables", func() {
		for i := range u.Vars {
			if v := &u.Vars[i]; u.VarIndex(v.Name) == i {
				e.variable(v.Name, slots.Get(base, v.Index, v.Kind))
			}
		}
	})
	e.list("kept", func() {
		for i := range u.Kept {
			s := &u.Kept[i]
			if s.Holds == ir.HoldsTimer || s.Kind.Unboxed() && slots.N[base.N+s.Index] == u.N[s.Index] {
				continue
			}
			e.list("", func() {
				if s.Node == ir.None {
					e.text("", "")
				} else {
					e.text("", e.program.Nodes[s.Node].ID)
				}
				e.text("", s.Name)
				e.slot(s, slots, base)
			})
		}
	})
}

func (e *encoder) slot(s *ir.Slot, slots *state.Slots, base state.Base) {
	p, v := e.program, slots.Get(base, s.Index, s.Kind)
	switch word := value.Bits(v); s.Holds {
	case ir.HoldsPlace:
		if node := p.MarkAt(int32(word)).Node; word != 0 && node != ir.None && uint64(p.Nodes[node].Onward) == word {
			e.ref("", node)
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
