package studio

import (
	"cmp"
	"slices"

	"github.com/weft/weft/internal/format/esgraph" // the studio edits graphs
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

var portTypes = []verb.Type{verb.Number, verb.Bool, verb.String, verb.Entity, verb.Any}

// wireRule lists, for each type of output, the types of input that it may feed.
func wireRule() map[verb.Type][]verb.Type {
	rule := map[verb.Type][]verb.Type{}
	for _, from := range portTypes {
		rule[from] = slices.DeleteFunc(slices.Clone(portTypes), func(to verb.Type) bool { return !from.Feeds(to) })
	}
	return rule
}

// shape is how a node is drawn. One that the engine cannot use has no class.
type shape struct {
	esgraph.Ports
	Title     string      `json:"title"`
	Name      string      `json:"name"` // in the registry, or its kind
	Group     string      `json:"group"`
	Doc       string      `json:"doc"`
	Settings  []verb.Port `json:"settings"`
	Defaults  value.Value `json:"defaults"`  // of a called graph's inputs
	AnyOutput bool        `json:"anyOutput"` // its one output answers to any name
}

func shapeOf(p *project.Project, g *esgraph.Graph, node *source.JSON) shape {
	s := shape{Name: node.Get("kind").Str(), Defaults: object()}
	s.Ports, _ = g.Ports(node, p.Verbs, p) // loading reports why a node has none
	s.AnyOutput = s.Output("") == 0
	if i := slices.IndexFunc(esgraph.Kinds, func(k esgraph.Kind) bool { return k.Name == s.Name }); i >= 0 {
		s.Title, s.Group, s.Settings = esgraph.Kinds[i].Title, esgraph.Kinds[i].Group, esgraph.Kinds[i].Settings
	} else if s.Name == "call" {
		s.Name = node.Get("ref").Str()
		if v := p.Verbs.Get(s.Name); v != nil {
			s.Title, s.Doc, s.Group = v.Title, v.Doc, "Actions"
			if v.Pure {
				s.Group = "Queries"
			}
		}
	}
	if callee := p.Graph(node.Get("literals").Get("graph").Str()); s.Name == "graph.call" && callee != nil {
		for _, input := range callee.Graph.Inputs {
			s.Defaults = value.SetField(s.Defaults, input.Name, input.Default)
		}
	}
	s.Title = cmp.Or(s.Title, readable(s.Name))
	return s
}

// offer is an entry of the node menu.
type offer struct {
	Node  value.Value `json:"node"` // as the file will have it, but for its id and position
	Shape shape       `json:"shape"`
}

func object(pairs ...string) value.Value {
	v := value.New(value.Object, len(pairs)/2)
	for pair := range slices.Chunk(pairs, 2) {
		v = value.SetField(v, pair[0], value.OfString(pair[1]))
	}
	return v
}

// menu lists the nodes that can be added to a graph.
func menu(p *project.Project, g *esgraph.Graph) []offer {
	var all []offer
	add := func(node value.Value) {
		text, _ := node.MarshalJSON() // of strings, which cannot fail
		doc, _ := (&source.File{Text: string(text)}).JSON()
		all = append(all, offer{node, shapeOf(p, g, doc)})
	}
	with := func(kind, setting, name string) {
		add(value.SetField(object("kind", kind), "literals", object(setting, name)))
	}
	for _, kind := range esgraph.Kinds {
		switch kind.Name {
		case "graph.call":
			for _, name := range p.GraphNames() {
				if callee := p.Graph(name); callee != nil && callee != g.Unit && callee.Start != ir.None {
					with(kind.Name, "graph", name)
				}
			}
		case "var.get", "var.set":
			add(object("kind", kind.Name))
			for _, v := range g.Unit.Vars {
				with(kind.Name, "name", v.Name)
			}
		default:
			add(object("kind", kind.Name))
		}
	}
	for _, name := range p.Verbs.Names() {
		add(object("kind", "call", "ref", name))
	}
	return all
}
