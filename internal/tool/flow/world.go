package flow

import (
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/ai"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// Component is a component as a scene or prefab writes it, or one field of it that an override sets.
type Component struct {
	File *source.File
	Type string
	Data *source.JSON
}

// World is what a project's scenes, prefabs, state machines and trees say that is not code.
type World struct {
	Components []Component
	Leaves     []*ai.Leaf // the uses of verbs in state machines, trees and event rows
}

// ReadWorld reads the scenes and prefabs again, since loading keeps no places for them.
func (g *Graph) ReadWorld() *World {
	w := &World{Leaves: slices.Clone(g.Leaves)}
	for _, file := range g.Content {
		if extension := strings.ToLower(path.Ext(file)); extension == ".esscene" || extension == ".esprefab" {
			f, doc, _ := source.ReadJSON(g.FS, file) // loading has reported what is wrong with it
			w.gather(f, doc)
		}
	}
	for _, c := range w.Components {
		if c.Type != "EventBinding" {
			continue
		}
		for row := range c.Data.Get("rows").All {
			leaf := ai.NewLeaf(g.Verbs, row.Get("action").Str(), row.Get("arg").Str(), row.Get("params").Value())
			leaf.File, leaf.Offset = c.File, int(row.Offset)
			w.Leaves = append(w.Leaves, leaf)
		}
	}
	return w
}

func (w *World) gather(f *source.File, j *source.JSON) {
	switch {
	case j.Get("type").Is(value.String) && j.Get("data").Is(value.Object):
		w.Components = append(w.Components, Component{f, j.Get("type").Text, j.Get("data")})
	case j.Get("propertyName").Given() && j.Get("value").Given():
		field := *j.Get("value")
		field.Key = j.Get("propertyName").Str()
		w.Components = append(w.Components, Component{f, j.Get("componentType").Str(), &source.JSON{Kind: value.Object, Items: []source.JSON{field}}})
	default:
		for item := range j.All {
			w.gather(f, item)
		}
	}
}

// Mention is a use of a built-in verb, by its first argument if it has one.
type Mention struct {
	Name     string
	Computed bool  // the argument is only known at run time
	PC       int32 // 0 for a leaf
	leaf     *ai.Leaf
}

// Mentions returns each use of a built-in verb that is not lowered to opcodes, in code and then in leaves.
func (g *Graph) Mentions(w *World, name string) []Mention {
	v := g.Verbs.Get(name)
	if v == nil || !v.Builtin {
		return nil
	}
	var found []Mention
	for pc := range int32(len(g.Code)) {
		m, written := Mention{PC: pc}, true
		switch in := &g.Code[pc]; {
		case in.Op == ir.Verb && g.VerbCalls[in.A].Verb == v:
			if args := g.VerbCalls[in.A].Args; len(args) > 0 {
				m.Name, written = args[0].Const.String(), args[0].IsConst
			}
		case in.Op == ir.Command && g.Commands[in.A].Verb == v:
			if len(v.Params) > 0 {
				m.Name, written = Field(&g.Commands[in.A], v.Params[0].Name)
			}
		default:
			continue
		}
		m.Name, m.Computed = strings.TrimSpace(m.Name), !written
		found = append(found, m)
	}
	for _, leaf := range w.Leaves {
		if leaf.Verb == v {
			found = append(found, Mention{Name: strings.TrimSpace(value.OfList(leaf.Args...).At(0).String()), leaf: leaf})
		}
	}
	return found
}

// Place puts d where a mention is written.
func (g *Graph) Place(m Mention, d *diag.Diagnostic) *diag.Diagnostic {
	if m.leaf != nil {
		return m.leaf.File.At(m.leaf.Offset, 1, d)
	}
	return g.Locate(m.PC, d)
}

// PlaceNode puts d at a node.
func (g *Graph) PlaceNode(node int32, d *diag.Diagnostic) *diag.Diagnostic {
	return g.LocateIn(node, g.Nodes[node].Offset, d)
}
