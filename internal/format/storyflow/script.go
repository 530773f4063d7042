package storyflow

import (
	"cmp"
	"strings"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// MaxNodes is the most nodes that a script may have.
const MaxNodes = 200_000

// Script is a declared script of an export.
type Script struct {
	Unit *ir.Unit

	*scope
	nodes  []node
	byID   map[string]int
	locals map[string]int // by id, the position in the unit's Vars
}

type node struct {
	json    *source.JSON
	id      string
	kind    string
	spec    *spec // nil for a type that is not known
	number  int   // in the script
	index   int32 // in the program
	in, out []wire
	sources []int
	entered bool // a control wire leads here
	kept    map[string]ir.Reg
}

// wire is one end of a connection. Its node is -1 if the other end is not there.
type wire struct {
	pin, otherPin string
	node          int
	id            string // of the other node
}

func (n *node) field(name string) *source.JSON { return n.json.Get(name) }

func (n *node) options() *source.JSON { return cmp.Or(n.field("choices"), n.field("options")) }

// IsScript reports whether a JSON file inside an export is one of its scripts, and not dialogue or other data.
func IsScript(doc *source.JSON) bool {
	return doc.Get("nodes").Is(value.Object) || doc.Get("connections") != nil || doc.Get("startNode") != nil
}

// Declare adds a script to a program. One with a problem is broken.
func (e *Export) Declare(b *lower.Builder, name string, f *source.File, doc *source.JSON, problem *diag.Diagnostic) *Script {
	u := &ir.Unit{Name: name, File: f}
	u.Traits = ir.Traits{Story: true, WarnsOnce: true, SetsHistory: true, History: e.History}
	b.Declare(u)
	s := &Script{Unit: u, scope: e.newScope(name, f, doc), byID: map[string]int{}, locals: map[string]int{}}
	if problem == nil {
		problem = s.malformed()
	}
	u.Broken = e.Broken
	if problem != nil {
		problem.Script, u.Broken = name, diag.List{problem}
		b.Note(problem)
	}
	if u.Broken != nil {
		return s
	}
	for decl := range doc.Get("variables").All {
		s.locals[id(decl)] = u.AddVar(s.variable(b, decl))
	}
	s.nodes = make([]node, 0, len(doc.Get("nodes").Items))
	for j := range doc.Get("nodes").All {
		s.declareNode(b, j)
	}
	if start, ok := s.byID[s.startID()]; ok {
		u.Start = s.nodes[start].index
	} else {
		u.Start = b.AddNode(ir.Node{Name: s.startID(), Item: anchor.Item{Kind: anchor.Step, ID: s.startID()}})
	}
	b.CountVisits(u.Start)
	s.connect()
	return s
}

func (s *Script) startID() string { return cmp.Or(s.doc.Get("startNode").Str(), "0") }

// malformed returns what a hand edit has broken in the script's outline.
func (s *Script) malformed() *diag.Diagnostic {
	nodes := s.doc.Get("nodes")
	switch {
	case !nodes.Is(value.Object):
		d := diag.Mended(diag.Errorf(diag.Syntax, `a StoryFlow script needs its "nodes", as an object`), "export the project again")
		return s.file.At(int(cmp.Or(nodes, s.doc).Offset), 1, d)
	case len(nodes.Items) > MaxNodes:
		return s.file.At(0, 1, diag.Errorf(diag.Limit, "the script has more than %d nodes", MaxNodes))
	}
	for j := range nodes.All {
		form := customOutline
		if specs[j.Get("type").Str()] != nil {
			form = nodeOutline
		}
		if d := form.check(s.file, j); d != nil {
			d.Node = j.Key
			return d
		}
	}
	return fileOutline.check(s.file, s.doc)
}

func (s *Script) declareNode(b *lower.Builder, j *source.JSON) {
	n := node{json: j, id: j.Key, kind: j.Get("type").Str(), number: len(s.nodes)}
	n.spec = specs[n.kind]
	item := anchor.Item{Kind: anchor.Step, ID: n.id}
	if n.kind == "dialogue" {
		item.Kind = anchor.Line
		item.Text, _ = s.text(j.Get("text").Str())
	}
	n.index = b.AddNode(ir.Node{Item: item, Name: n.id, Offset: j.Offset, Speaker: j.Get("character").Str()})
	s.byID[n.id], s.nodes = n.number, append(s.nodes, n)
	if n.kind != "dialogue" {
		return
	}
	for o := range n.options().All {
		item := anchor.Item{Kind: anchor.Option, ID: n.id + "-" + o.Get("id").Str()}
		item.Text, _ = s.text(o.Get("text").Str())
		b.AddNode(ir.Node{Item: item, Name: item.ID, Offset: o.Offset})
	}
}

func (s *Script) find(id string) int {
	if i, ok := s.byID[id]; ok {
		return i
	}
	return -1
}

// pin strips a handle's prefix, which holds a node id that may itself contain dashes.
func pin(handle, side, id string) string {
	return strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(handle, side), id), "-")
}

func (s *Script) connect() {
	for c := range s.doc.Get("connections").All {
		sourceID, targetID := c.Get("source").Str(), c.Get("target").Str()
		from, to := s.find(sourceID), s.find(targetID)
		out, in := pin(c.Get("sourceHandle").Str(), "source-", sourceID), pin(c.Get("targetHandle").Str(), "target-", targetID)
		data := strings.Contains(in, "-")
		if from >= 0 && !data {
			s.nodes[from].out = append(s.nodes[from].out, wire{out, in, to, targetID})
		}
		switch {
		case to < 0:
		case !data:
			s.nodes[to].entered = true
		case from >= 0:
			s.nodes[to].sources = append(s.nodes[to].sources, from)
			fallthrough
		default:
			s.nodes[to].in = append(s.nodes[to].in, wire{in, out, from, sourceID})
		}
	}
}
