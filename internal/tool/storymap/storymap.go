// Package storymap draws the shape of a story: its passages, the ways between them, and what a search reached.
package storymap

import (
	"cmp"
	"slices"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/explore"
)

// Map is the shape of a project's dialogue and StoryFlow scripts, with every condition going either way.
type Map struct {
	Passages []Passage `json:"passages"` // by script, in file order
	Links    []Link    `json:"links"`

	passageOf []int // by node; -1 for one that is in none
}

// Passage is a run of nodes that is only entered at its first and only branches at its last. Its Line is where it begins.
type Passage struct {
	explore.Line
	ID      int    `json:"id"`              // its position among the passages
	Label   string `json:"label,omitempty"` // of its first node, in dialogue
	Start   bool   `json:"start,omitempty"` // its script starts here
	Leaves  bool   `json:"leaves,omitempty"`
	Lines   int    `json:"lines"` // 0 for a junction, whose Text is its condition if it has one
	Options int    `json:"options"`

	// These are set by Cover.
	Shown    int  `json:"shown"` // of its lines and options
	Ending   bool `json:"ending,omitempty"`
	Problems int  `json:"problems,omitempty"`

	nodes []int32
	names []string // of the nodes
}

// Link is a way from one passage to another.
type Link struct {
	From int    `json:"from"`
	To   int    `json:"to"`             // -1 for an option that leaves the script or ends the story
	Kind string `json:"kind"`           // next, option, call or timer
	Text string `json:"text,omitempty"` // of an option, or the condition of a way that has one
	// Missed is set by Cover for an option that no route showed.
	Missed bool `json:"missed,omitempty"`

	option int32
}

// hop is a link between nodes. It leads to None if the script returns or the story ends.
type hop struct {
	to     int32
	kind   string
	option int32
	text   string // of its condition
}

type mapper struct {
	*analysis.Graph
	hops    [][]hop // by node
	heads   []bool  // by node, whether a passage begins with it
	entered []int   // by node, the hops into it
	stamps  []int32 // by address, the node or option whose ways were last followed through it, plus one
}

// New works out the map of a project.
func New(p *project.Project) *Map {
	m := &mapper{Graph: analysis.New(p), hops: make([][]hop, len(p.Nodes)), entered: make([]int, len(p.Nodes)), stamps: make([]int32, len(p.Code))}
	for node := range int32(len(p.Nodes)) {
		if m.drawn(node) {
			m.follow(node)
		}
	}
	for i := range p.Lines {
		for _, o := range p.Lines[i].Options {
			if o.Gathered {
				m.followGathered(&p.Lines[i], o.Node)
			}
		}
	}
	m.heads = make([]bool, len(p.Nodes))
	m.nameConditions()
	m.bypass()
	m.findHeads()
	out := &Map{Passages: []Passage{}, Links: []Link{}, passageOf: slices.Repeat([]int{-1}, len(p.Nodes))}
	m.passages(out)
	m.links(out)
	return out
}

func (m *mapper) drawn(node int32) bool {
	return m.Nodes[node].PC != 0 && m.Units[m.Nodes[node].Unit].Story && !m.Nodes[node].InFunction
}

// follow finds the nodes that a node or an option leads to directly.
func (m *mapper) follow(node int32) {
	owner, option, kind := m.Owner(node), int32(ir.None), "next"
	if owner != node {
		kind = "option"
		if m.IsText(node) {
			option = node
		}
	}
	add := func(h hop) {
		if len(m.hops[owner]) > 64 || !slices.Contains(m.hops[owner], h) {
			m.hops[owner] = append(m.hops[owner], h)
		}
	}
	for work := []int32{m.Nodes[node].PC}; len(work) > 0; {
		pc := work[len(work)-1]
		work = work[:len(work)-1]
		in := &m.Code[pc]
		if in.Op.Effects().Has(ir.Returns) || in.Op == ir.End && in.X != ir.AtDeadEnd {
			add(hop{to: ir.None, kind: kind, option: option})
		}
		m.Next(pc, func(to int32, way ir.Way) {
			switch next := m.Begins(to); {
			case way == ir.ByPick || way == ir.ByCall && in.X == ir.OfFunction:
			case in.Op == ir.Goto && in.X == ir.ToOption && to != m.Nodes[node].Onward: // after a shared exit batch, each goes its own way
			case way == ir.ByCall || way == ir.ByTimeout:
				if next != ir.None && m.drawn(next) {
					add(hop{to: next, kind: map[ir.Way]string{ir.ByCall: "call", ir.ByTimeout: "timer"}[way], option: ir.None})
				}
			case next != ir.None:
				add(hop{to: m.Owner(next), kind: kind, option: option})
			case m.stamps[to] != node+1:
				m.stamps[to], work = node+1, append(work, to)
			}
		})
	}
}

// nameConditions gives each way that depends on a condition its words, and calls the other ways of its node "otherwise".
func (m *mapper) nameConditions() {
	for _, c := range m.Conditions {
		for i := range m.hops[c.From] {
			switch h := &m.hops[c.From][i]; {
			case h.kind != "next":
			case h.to != c.To:
				h.text = cmp.Or(h.text, otherwise)
			case h.text == "" || h.text == otherwise:
				h.text = "if " + cmp.Or(c.Text, "true")
			default:
				h.text += " or " + c.Text
			}
		}
	}
}

const otherwise = "otherwise"

// followGathered adds the way from a menu to the passage that one of its options is written in.
func (m *mapper) followGathered(line *ir.Line, option int32) {
	m.hops[line.Node] = append(m.hops[line.Node], hop{to: m.Owner(option), kind: "option", option: option})
}

// named reports whether a node begins a passage whatever leads to it.
func (m *mapper) named(node int32) bool { return m.Nodes[node].Visits != ir.None }

// bypass leads each hop past the nodes that show nothing and only go on, and counts the hops into the others.
func (m *mapper) bypass() {
	const furthest = 100
	passes := func(node int32) bool {
		return node != ir.None && m.Nodes[node].Line == ir.None && !m.named(node) && len(m.hops[node]) == 1 && m.hops[node][0].kind == "next"
	}
	for node := range m.hops {
		for i := range m.hops[node] {
			for h, left := &m.hops[node][i], furthest; passes(h.to) && left > 0; left-- {
				h.to = m.hops[h.to][0].to
			}
		}
	}
	for node := range int32(len(m.hops)) {
		for _, h := range m.hops[node] {
			if h.to != ir.None && !passes(node) {
				m.entered[h.to]++
			}
		}
	}
	for node := range int32(len(m.hops)) {
		if passes(node) && m.entered[node] == 0 {
			m.hops[node] = nil
		}
	}
}

// successor returns the node that goes into one passage with this one, or None.
func (m *mapper) successor(node int32) int32 {
	next := int32(ir.None)
	for _, h := range m.hops[node] {
		if h.kind == "option" || h.kind == "next" && (next != ir.None || h.to == ir.None) {
			return ir.None
		} else if h.kind == "next" {
			next = h.to
		}
	}
	if next == ir.None || m.named(next) || m.heads[next] || m.entered[next] != 1 {
		return ir.None
	}
	return next
}

// findHeads decides where passages begin. A ring of nodes that nothing enters begins at its first.
func (m *mapper) findHeads() {
	joins, covered := make([]bool, len(m.Nodes)), make([]bool, len(m.Nodes))
	for node := range int32(len(m.Nodes)) {
		if next := m.successor(node); next != ir.None {
			joins[next] = true
		}
	}
	for _, ring := range []bool{false, true} {
		for first := range int32(len(m.Nodes)) {
			n := &m.Nodes[first]
			if covered[first] || joins[first] != ring || !m.drawn(first) || n.Kind == anchor.Option || n.Line == ir.None && !m.named(first) && m.entered[first] == 0 {
				continue
			}
			m.heads[first] = true
			for node := first; node != ir.None && !covered[node]; node = m.successor(node) {
				covered[node] = true
			}
		}
	}
}

func (m *mapper) passages(out *Map) {
	for first := range int32(len(m.Nodes)) {
		n := &m.Nodes[first]
		if !m.heads[first] {
			continue
		}
		p := Passage{Line: explore.Describe(m.Graph, first), ID: len(out.Passages), Start: m.Units[n.Unit].Start == first}
		if m.named(first) && n.Label != "" && (n.Name == n.Label || n.Name == n.ID) {
			p.Label, p.Text = n.Name, ""
		}
		for node := first; node != ir.None && out.passageOf[node] < 0; node = m.successor(node) {
			m.include(out, &p, node)
		}
		out.Passages = append(out.Passages, p)
	}
}

func (m *mapper) include(out *Map, p *Passage, node int32) {
	if n := &m.Nodes[node]; n.Kind == anchor.Line {
		p.Lines++
		if p.Lines == 1 {
			p.Text = explore.Describe(m.Graph, node).Text
		}
	} else if p.Lines == 0 && len(m.hops[node]) > 1 && n.Line == ir.None && !m.named(node) {
		p.Text = n.Text
	}
	add := func(node int32) {
		p.nodes, p.names, out.passageOf[node] = append(p.nodes, node), append(p.names, m.Nodes[node].Name), p.ID
	}
	add(node)
	for option := node + 1; int(option) < len(m.Nodes) && m.Nodes[option].Kind == anchor.Option; option++ {
		add(option)
		if m.IsText(option) {
			p.Options++
		}
	}
}

func (m *mapper) links(out *Map) {
	made := map[Link]bool{}
	for id := range out.Passages {
		p := &out.Passages[id]
		for _, node := range p.nodes {
			for _, h := range m.hops[node] {
				l := Link{From: id, To: -1, Kind: h.kind, Text: h.text, option: h.option}
				if h.to != ir.None {
					l.To = out.passageOf[h.to]
				}
				if h.option != ir.None {
					l.Text = explore.Describe(m.Graph, h.option).Text
				}
				switch {
				case h.to == ir.None && h.option == ir.None:
					p.Leaves = true
				case h.kind == "next" && h.to == m.successor(node), h.option == ir.None && made[l]:
				default:
					out.Links, made[l] = append(out.Links, l), true
				}
			}
		}
	}
}

// Cover marks on the map what a search of the same project found.
func (m *Map) Cover(r *explore.Report) {
	if r.Shown == nil {
		return
	}
	type place struct{ script, node string }
	byPlace := map[place]int{}
	for id := range m.Passages {
		p := &m.Passages[id]
		p.Shown, p.Ending, p.Problems = 0, false, 0
		for i, node := range p.nodes {
			byPlace[place{p.Script, p.names[i]}] = id
			if r.Shown[node] {
				p.Shown++
			}
		}
	}
	for i := range m.Links {
		m.Links[i].Missed = m.Links[i].option != ir.None && !r.Shown[m.Links[i].option]
	}
	for _, e := range r.Endings {
		if e.Index != ir.None && m.passageOf[e.Index] >= 0 {
			m.Passages[m.passageOf[e.Index]].Ending = true
		}
	}
	for _, problem := range r.Problems {
		if id, ok := byPlace[place{problem.Script, problem.Node}]; ok {
			m.Passages[id].Problems++
		}
	}
}
