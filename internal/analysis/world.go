package analysis

import (
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/ai"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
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
	Idle       []Mention  // the actions of graphs that have no code, since nothing leads to them or a mistake is in the way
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
	w.Idle = g.idleActions()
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

// idleActions reads the graphs again. An action behind a verb that only the game knows still starts its story or sets its global there.
func (g *Graph) idleActions() []Mention {
	acts := make([]bool, len(g.Nodes))
	for pc, node := range g.nodeAt {
		if op := g.Code[pc].Op; node != ir.None && (op == ir.Verb || op == ir.Command || op == ir.Store || op == ir.StoreN) {
			acts[node] = true
		}
	}
	var idle []Mention
	for _, u := range g.Units {
		if u.Graph == nil {
			continue
		}
		ids, wired := map[string]int32{}, map[[2]string]bool{}
		for node := u.First; node < u.End; node++ {
			ids[g.Nodes[node].Name] = node
		}
		doc, _ := u.File.JSON() // loading has reported what is wrong with it
		for edge := range doc.Get("edges").All {
			wired[[2]string{edge.Get("to").Str(), edge.Get("toPort").Str()}] = true
		}
		for j := range doc.Get("nodes").All {
			id, v := j.Get("id").Str(), g.Verbs.Get(j.Get("ref").Str())
			if node, ok := ids[id]; ok && !acts[node] && v != nil && !v.Pure && len(v.Params) > 0 {
				first := v.Params[0].Name
				name := strings.TrimSpace(j.Get("literals").Get(first).Str())
				idle = append(idle, Mention{Name: name, Computed: wired[[2]string{id, first}], verb: v, node: node})
			}
		}
	}
	return idle
}

// Mention is a use of a built-in verb, by its first argument if it has one.
type Mention struct {
	Name     string
	Computed bool  // the argument is only known at run time
	PC       int32 // 0 for a leaf or an idle action
	leaf     *ai.Leaf
	verb     *verb.Verb // of an idle action
	node     int32      // likewise
}

// Mentions returns each use of a built-in verb that is not lowered to opcodes, in code, in leaves and in idle actions.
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
	for _, m := range w.Idle {
		if m.verb == v {
			found = append(found, m)
		}
	}
	return found
}

// Place puts d where a mention is written.
func (g *Graph) Place(m Mention, d *diag.Diagnostic) *diag.Diagnostic {
	if m.leaf != nil {
		return m.leaf.File.At(m.leaf.Offset, 1, d)
	}
	if m.verb != nil {
		return g.PlaceNode(m.node, d)
	}
	return g.Locate(m.PC, d)
}

// PlaceNode puts d at a node.
func (g *Graph) PlaceNode(node int32, d *diag.Diagnostic) *diag.Diagnostic {
	return g.LocateIn(node, g.Nodes[node].Offset, d)
}
