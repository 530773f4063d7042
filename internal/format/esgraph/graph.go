// Package esgraph reads Estella script graphs and lowers them.
//
// Ports are never stored: [Graph.Ports] works them out from a node's kind, its
// verb's declaration or its callee's signature, for lowering and editors alike.
package esgraph

import (
	"math"
	"strconv"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// MaxNodes is the most nodes that a graph may have.
const MaxNodes = 200_000

// Links finds what a graph refers to.
type Links interface {
	// Graph returns the graph that a reference names, or nil if it cannot be loaded.
	Graph(ref string) *ir.Unit
	// Prefab returns the path of the prefab that a reference names, if it can be loaded.
	Prefab(ref string) (string, bool)
}

// Graph is a declared graph.
type Graph struct {
	Unit *ir.Unit

	doc      *source.JSON
	nodes    []node
	byID     map[string]int
	repeated []*source.JSON
}

// Class says how a node takes part in a walk.
type Class string

// The classes.
const (
	Entry Class = "entry" // starts a walk
	Exec  Class = "exec"  // takes exec wires
	Pure  Class = "pure"  // evaluated when it is read
)

// Ports is the pins of a node.
type Ports struct {
	Class Class       `json:"class"`
	In    []verb.Port `json:"in"`
	Out   []verb.Port `json:"out"`
	Exec  []string    `json:"exec"`
}

// Kind describes a kind of node whose pins do not come from a verb.
type Kind struct {
	Name, Title, Group string
	Ports
	Settings []verb.Port // literals that are not inputs
}

func kind(name, title, group string, class Class, settings, in, out string, exec ...string) Kind {
	return Kind{name, title, group, Ports{class, verb.Ports(in), verb.Ports(out), exec}, verb.Ports(settings)}
}

// Kinds lists them, in the order of an editor's menu.
var Kinds = []Kind{
	kind("event.start", "Start", "Events", Entry, "", "", "", "then"),
	kind("event.update", "Every frame", "Events", Entry, "", "", "dt", "then"),
	kind("event.destroy", "Destroy", "Events", Entry, "", "", "", "then"),
	kind("event.on", "On event", "Events", Entry, "type:string", "", "target:entity other:entity", "then"),
	kind("flow.branch", "Branch", "Flow", Exec, "", "cond:bool", "", "true", "false"),
	kind("flow.sequence", "Sequence", "Flow", Exec, "count", "", ""),
	kind("flow.while", "While", "Flow", Exec, "", "cond:bool", "", "body", "done"),
	kind("flow.delay", "Delay", "Flow", Exec, "", "seconds", "", "then"),
	kind("var.get", "Get variable", "Variables", Pure, "name:string", "", ""),
	kind("var.set", "Set variable", "Variables", Exec, "name:string", "", "", "then"),
	kind("lit.number", "Number", "Values", Pure, "value", "", "value"),
	kind("lit.bool", "Boolean", "Values", Pure, "value:bool", "", "value:bool"),
	kind("lit.string", "String", "Values", Pure, "value:string", "", "value:string"),
	kind("entity.spawn", "Spawn prefab", "Actions", Exec, "prefab:string", "x y parent:entity", "entity:entity", "then"),
	kind("graph.input", "Inputs", "Graphs", Entry, "", "", "", "then"),
	kind("graph.output", "Outputs", "Graphs", Exec, "", "", ""),
	kind("graph.call", "Call graph", "Graphs", Exec, "graph:string", "", "", "then"),
}

// Declare adds a graph to a program. One with a problem, or with no nodes list, is broken.
func Declare(b *lower.Builder, name string, f *source.File, doc *source.JSON, problem *diag.Diagnostic) *Graph {
	u := &ir.Unit{Name: name, Traits: ir.Traits{WarnsOnce: true}, File: f, Graph: &ir.GraphInfo{Enter: ir.None}}
	b.Declare(u)
	g := &Graph{Unit: u, doc: doc, byID: map[string]int{}}
	switch nodes := doc.Get("nodes"); {
	case problem != nil:
	case !nodes.Is(value.List):
		problem = u.Locate(0, 1, diag.Errorf(diag.Syntax, `a graph needs a list of "nodes"`))
	case len(nodes.Items) > MaxNodes:
		problem = u.Locate(0, 1, diag.Errorf(diag.Limit, "the graph has more than %d nodes", MaxNodes))
	}
	if problem != nil {
		problem.Script, u.Broken = name, diag.List{problem}
		b.Note(problem)
		return g
	}
	for j := range doc.Get("variables").All {
		if v := variable(f, j); v.Name != "" && u.Var(v.Name) == nil {
			u.AddVar(v)
		}
	}
	for side, list := range [...]*[]ir.Var{&u.Graph.Inputs, &u.Graph.Outputs} {
		word := [...]string{"input", "output"}[side]
		for j := range doc.Get(word + "s").All {
			v := variable(f, j)
			v.Reg = u.Keep(ir.Slot{Name: word + " " + v.Name, Reg: v.Reg, Node: ir.None}, value.Value{})
			*list = append(*list, v)
		}
	}
	g.declareNodes(b)
	return g
}

func variable(f *source.File, j *source.JSON) ir.Var {
	t := verb.ParseType(j.Get("type").Str())
	return ir.Var{
		Name: j.Get("name").Str(), Reg: ir.Reg{Kind: t.Kind()}, Type: string(t), Default: value.Convert(j.Get("default").Value(), t.Kind()),
		File: f, Offset: j.Offset, Declared: true,
	}
}

func (g *Graph) declareNodes(b *lower.Builder) {
	list := g.doc.Get("nodes")
	g.nodes = make([]node, 0, len(list.Items))
	b.Reserve(len(list.Items))
	for j := range list.All {
		id := j.Get("id").Str()
		if _, taken := g.byID[id]; taken {
			g.repeated = append(g.repeated, j)
			continue
		}
		n := node{json: j, kind: j.Get("kind").Str()}
		n.index = b.AddNode(ir.Node{Name: id, Offset: j.Offset, Item: anchor.Item{Kind: anchor.Step, ID: id}})
		g.byID[id], g.nodes = len(g.nodes), append(g.nodes, n)
		if n.kind == "graph.input" && g.Unit.Start == ir.None {
			g.Unit.Start = n.index
		}
		if name := n.setting("name"); name != "" && (n.kind == "var.get" || n.kind == "var.set") && g.Unit.Var(name) == nil {
			g.Unit.AddVar(ir.Var{Name: name, Type: string(verb.Any), File: g.Unit.File, Offset: j.Offset})
		}
	}
}

func ports(vars []ir.Var) []verb.Port {
	list := make([]verb.Port, len(vars))
	for i, v := range vars {
		list[i] = verb.Port{Name: v.Name, Type: verb.Type(v.Type)}
	}
	return list
}

// Ports returns the pins of a node of this graph, or why it has none.
func (g *Graph) Ports(j *source.JSON, verbs *verb.Registry, links Links) (Ports, *diag.Diagnostic) {
	n := node{json: j, kind: j.Get("kind").Str()}
	if n.kind == "call" {
		v := verbs.Get(j.Get("ref").Str())
		switch {
		case v == nil:
			return Ports{}, diag.Warnf(diag.MissingVerb, "there is no verb %q", j.Get("ref").Str())
		case v.Pure:
			return Ports{Pure, v.Params, v.Outputs, nil}, nil
		}
		return Ports{Exec, v.Params, v.Outputs, Kinds[0].Exec}, nil
	}
	var p Ports
	for i := range Kinds {
		if Kinds[i].Name == n.kind {
			p = Kinds[i].Ports
		}
	}
	switch n.kind {
	case "flow.sequence":
		count := 2.0
		if given := j.Get("literals").Get("count"); given.Is(value.Number) {
			count = min(max(math.Floor(given.Float()), 1), 16)
		}
		for pin := range int(count) {
			p.Exec = append(p.Exec, strconv.Itoa(pin))
		}
	case "var.get", "var.set":
		port := []verb.Port{{Name: "value", Type: verb.Any}}
		if v := g.Unit.Var(n.setting("name")); v != nil {
			port[0].Type = verb.Type(v.Type)
		}
		p.In = port
		if p.Class == Pure {
			p.In, p.Out = nil, port
		}
	case "graph.input":
		p.Out = ports(g.Unit.Graph.Inputs)
	case "graph.output":
		p.In = ports(g.Unit.Graph.Outputs)
	case "graph.call":
		callee := links.Graph(n.setting("graph"))
		if callee == nil {
			return Ports{}, diag.Warnf(diag.MissingGraph, "there is no graph %q that can be loaded", n.setting("graph"))
		}
		p.In, p.Out = ports(callee.Graph.Inputs), ports(callee.Graph.Outputs)
	}
	if p.Class == "" {
		return p, diag.Warnf(diag.MissingVerb, "there is no kind of node %q", n.kind)
	}
	return p, nil
}
