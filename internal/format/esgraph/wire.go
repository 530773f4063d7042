package esgraph

import (
	"cmp"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/verb"
)

// node is a node with its wires resolved. One with no Class is unusable.
type node struct {
	Ports
	json    *source.JSON
	kind    string
	index   int32  // in the program
	next    []int  // by exec pin; -1 if unwired
	wires   []wire // by input
	sources []int  // the node of each wire
	wanted  uint64 // a bit for each output that is read
	starved bool
	stored  []ir.Reg // the outputs of an entry or exec node
}

// wire is the output that feeds an input. Its node is -1 if there is none.
type wire struct{ node, port int }

func (n *node) setting(name string) string { return n.json.Get("literals").Get(name).Str() }

// finding records a problem that each instance reports as a warning.
func (l *lowering) finding(j *source.JSON, id string, d *diag.Diagnostic) {
	d.Node = id
	l.Unit.Graph.Findings = append(l.Unit.Graph.Findings, l.Unit.Locate(int(j.Offset), 1, d))
	if d.Code != diag.MissingVerb && d.Code != diag.BadWire {
		d = diag.As(d, diag.Error)
	}
	l.b.Note(d)
}

// resolveNodes gives each usable node its ports, in file order.
func (l *lowering) resolveNodes() {
	seen := map[string]bool{}
	repeated := l.repeated
	repeats := func(before int32) {
		for ; len(repeated) > 0 && repeated[0].Offset < before; repeated = repeated[1:] {
			id := repeated[0].Get("id").Str()
			l.finding(repeated[0], id, diag.Mended(diag.Warnf(diag.Syntax, "two nodes have the id %q", id), "give one of them another id"))
		}
	}
	for i := range l.nodes {
		n := &l.nodes[i]
		repeats(n.json.Offset)
		p, problem := l.Ports(n.json, l.b.Verbs, l.links)
		switch {
		case problem != nil && n.kind == "call":
			problem.Mend = cmp.Or(l.b.Suggest(n.json.Get("ref").Str(), l.b.Verbs.Names), `register it in the game, or declare it under "verbs" in weft.json`)
		case problem != nil:
		case n.kind == "flow.delay" && l.Unit.Start != ir.None:
			problem = diag.Mended(diag.Warnf(diag.Syntax, "a callable graph cannot have a Delay"), "put the Delay in the caller")
		case (n.kind == "graph.input" || n.kind == "graph.output") && seen[n.kind]:
			problem = diag.Mended(diag.Warnf(diag.Syntax, "the graph has a second %s node", n.kind), "remove it")
		default:
			seen[n.kind], n.Ports = true, p
			n.next, n.wires = slices.Repeat([]int{-1}, len(p.Exec)), slices.Repeat([]wire{{node: -1}}, len(p.In))
			if n.kind == "event.on" && n.setting("type") == "" {
				problem = diag.Mended(diag.Warnf(diag.Syntax, "this On event has no event name, so it never fires"), "give it one")
			}
		}
		if problem != nil {
			l.finding(n.json, l.b.Nodes[n.index].Name, problem)
		}
	}
	repeats(1<<31 - 1)
}

func (l *lowering) usable(id string) int {
	if i, ok := l.byID[id]; ok && l.nodes[i].Class != "" {
		return i
	}
	return -1
}

func portIndex(list []verb.Port, name string) int {
	return slices.IndexFunc(list, func(p verb.Port) bool { return p.Name == name })
}

// Output returns the index of an output, or -1. A condition's one output answers to any name.
func (p *Ports) Output(name string) int {
	if p.Class == Pure && len(p.In) == 0 && len(p.Out) == 1 && p.Out[0] == (verb.Port{Name: "result", Type: verb.Bool}) {
		return 0
	}
	return portIndex(p.Out, name)
}

// Connect says what a wire between two nodes' pins would be: an exec wire, a
// data wire, or neither. A data wire of incompatible types comes with a problem too.
func Connect(from, to *Ports, fromPort, toPort string) (exec, data bool, problem *diag.Diagnostic) {
	if slices.Contains(from.Exec, fromPort) {
		if to.Class != Exec {
			return false, false, diag.Warnf(diag.BadWire, "an exec wire leads into a node that has no exec pin")
		}
		return true, false, nil
	}
	switch out, in := from.Output(fromPort), portIndex(to.In, toPort); {
	case out < 0:
		return false, false, diag.Warnf(diag.BadWire, "a wire comes from a pin %q that its node does not have", fromPort)
	case in < 0:
		return false, false, diag.Warnf(diag.BadWire, "a wire leads to an input %q that this node does not have", toPort)
	case !from.Out[out].Type.Feeds(to.In[in].Type):
		return false, true, diag.Warnf(diag.BadWire, "a wire of type %s leads into the input %q, of type %s", from.Out[out].Type, toPort, to.In[in].Type)
	}
	return false, true, nil
}

func (l *lowering) resolveEdges() {
	for e := range l.doc.Get("edges").All {
		from, to := l.usable(e.Get("from").Str()), l.usable(e.Get("to").Str())
		fromPort, toPort := e.Get("fromPort").Str(), e.Get("toPort").Str()
		if from < 0 || to < 0 {
			if to >= 0 && toPort != "" {
				l.nodes[to].starved = true
			}
			continue
		}
		source, target := &l.nodes[from], &l.nodes[to]
		exec, data, problem := Connect(&source.Ports, &target.Ports, fromPort, toPort)
		if exec {
			source.next[slices.Index(source.Exec, fromPort)] = to
		} else if data {
			target.wires[portIndex(target.In, toPort)] = wire{from, source.Output(fromPort)}
		}
		if problem != nil {
			l.finding(e, e.Get("to").Str(), diag.Mended(problem, "remove the wire, or draw it again"))
		}
	}
	for i := range l.nodes {
		for _, w := range l.nodes[i].wires {
			if w.node >= 0 {
				l.nodes[i].sources = append(l.nodes[i].sources, w.node)
				l.nodes[w.node].wanted |= 1 << w.port
			}
		}
	}
}

// Flow yields the two ends of each exec wire that a lowered graph follows, as nodes of the program.
func (g *Graph) Flow(yield func(from, to int32) bool) {
	for i := range g.nodes {
		for _, next := range g.nodes[i].next {
			if next >= 0 && !yield(g.nodes[i].index, g.nodes[next].index) {
				return
			}
		}
	}
}
