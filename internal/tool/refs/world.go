package refs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

func (s *scanner) graph(doc *source.JSON) {
	own := s.unit.File.Name
	declare := func(list string, kind Kind) {
		for j := range doc.Get(list).All {
			s.inString(j.Get("name"), func(t token) { s.add(t, Symbol{Kind: kind, File: own, Name: t.Text}).Declares = true })
		}
	}
	declare("inputs", Input)
	declare("outputs", Output)
	declare("variables", Local)

	// By node, what its pins on each side belong to, but for their names.
	ins, outs := map[string]Symbol{}, map[string]Symbol{}
	pin := func(of Symbol) func(token) {
		return func(t token) {
			of.Name = t.Text
			s.add(t, of)
		}
	}
	for node := range doc.Get("nodes").All {
		s.node = node.Get("id").Str()
		literals, kind := node.Get("literals"), node.Get("kind").Str()
		switch kind {
		case "var.get", "var.set":
			s.inString(literals.Get("name"), pin(Symbol{Kind: Local, File: own}))
		case "graph.input":
			outs[s.node] = Symbol{Kind: Input, File: own}
		case "graph.output":
			ins[s.node] = Symbol{Kind: Output, File: own}
		case "graph.call":
			s.meantIn(literals.Get("graph"), Graph)
			if callee := s.AnyGraph(literals.Get("graph").Str()); callee != nil {
				ins[s.node], outs[s.node] = Symbol{Kind: Input, File: callee.File.Name}, Symbol{Kind: Output, File: callee.File.Name}
			}
		case "entity.spawn":
			s.meantIn(literals.Get("prefab"), Prefab)
		default:
			s.parameters(node.Get("ref").Str(), literals)
		}
		for m := range literals.All {
			if of, ok := ins[s.node]; ok && (m.Key != "graph" || kind != "graph.call") {
				s.inKey(m, pin(of))
			}
		}
	}
	for edge := range doc.Get("edges").All {
		s.node = edge.Get("from").Str()
		if of, ok := outs[s.node]; ok && edge.Get("toPort").Str() != "" {
			s.inString(edge.Get("fromPort"), pin(of))
		}
		s.node = edge.Get("to").Str()
		if of, ok := ins[s.node]; ok {
			s.inString(edge.Get("toPort"), pin(of))
		}
	}
}

func (s *scanner) parameters(verb string, given *source.JSON) {
	for m := range given.All {
		s.inString(m, func(t token) { s.meant(t, s.meaningOf(verb, m.Key), verb) })
	}
}

// leaf reads a use of a verb whose values are under "params", or else all in one "arg".
func (s *scanner) leaf(name string, j *source.JSON) {
	s.parameters(name, j.Get("params"))
	v := s.Verbs.Get(name)
	if v == nil {
		return
	}
	s.inString(j.Get("arg"), func(rest token) {
		separator := cmp.Or(v.Separator, ":")
		for i, port := range v.Params {
			end := strings.Index(rest.Text, separator)
			if end < 0 || i == len(v.Params)-1 {
				s.meant(rest, s.meaningOf(name, port.Name), name)
				return
			}
			s.meant(part(rest, 0, end), s.meaningOf(name, port.Name), name)
			rest = part(rest, end+len(separator), len(rest.Text))
		}
	})
}

func (s *scanner) machine(doc *source.JSON) {
	leaf := func(j *source.JSON) { s.leaf(j.Get("name").Str(), j) }
	for state := range doc.Get("states").All {
		s.node = state.Get("name").Str()
		leaf(state.Get("onEnter"))
		leaf(state.Get("onUpdate"))
		leaf(state.Get("onExit"))
		for t := range state.Get("transitions").All {
			s.meantIn(t.Get("trigger"), Trigger)
			leaf(t.Get("condition"))
		}
	}
}

func (s *scanner) tree(doc *source.JSON) {
	s.branch(doc.Get("root"), "root")
	for i, orphan := range slices.Collect(doc.Get("orphans").All) {
		s.branch(orphan, "orphan."+strconv.Itoa(i))
	}
}

func (s *scanner) branch(j *source.JSON, place string) {
	s.node = cmp.Or(j.Get("id").Str(), place)
	s.leaf(j.Get("name").Str(), j)
	for i, child := range slices.Collect(j.Get("children").All) {
		s.branch(child, place+"."+strconv.Itoa(i))
	}
}

// entities reads a scene or a prefab, in which components stand in entities and in several kinds of override.
func (s *scanner) entities(j *source.JSON) {
	switch {
	case j.Get("type").Is(value.String) && j.Get("data").Is(value.Object):
		for field := range j.Get("data").All {
			s.field(j.Get("type").Text, field.Key, field)
		}
	case j.Get("propertyName").Given():
		s.field(j.Get("componentType").Str(), j.Get("propertyName").Str(), j.Get("value"))
	default:
		for m := range j.All {
			if m.Key == "prefab" || m.Key == "prefabPath" || m.Key == "basePrefab" {
				s.meantIn(m, Prefab)
			}
			s.entities(m)
		}
	}
}

func (s *scanner) field(component, name string, j *source.JSON) {
	s.meantIn(j, Meanings[component+" "+name])
	if component == world.EventRows && name == "rows" {
		for row := range j.All {
			s.leaf(row.Get("action").Str(), row)
		}
	}
}
