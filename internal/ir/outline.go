package ir

import (
	"slices"
	"strings"
	"sync"

	"github.com/weft/weft/internal/anchor"
)

// Outline is a program's scripts as the matcher sees them.
type Outline struct {
	*anchor.Outline
	Edition uint64  // see [anchor.Outline.Edition]
	Parts   []int32 // by node, its part, or None for a graph's
	Deeds   []int32 // by deed, its part
	Scripts []int32 // by unit, its part, or None for a graph
	// Sources gives, by part, the deed or the unit that it is, and else its node. A menu has that of its line,
	// an arm that of its block, and a passage its first.
	Sources []int32
}

// outlines holds those that have been asked for.
type outlines struct {
	sync.Mutex
	nested, flat *Outline
}

// Outline returns the outline of the scripts. While the program is being made, it has no deeds.
func (p *Program) Outline() *Outline { return p.outline(&p.outlines.nested, false) }

// FlatOutline returns the outline that references of the first format are compared with. See [anchor.First].
func (p *Program) FlatOutline() *Outline { return p.outline(&p.outlines.flat, true) }

func (p *Program) outline(made **Outline, flat bool) *Outline {
	p.outlines.Lock()
	defer p.outlines.Unlock()
	if *made == nil {
		*made = newOutliner(p, flat).finish()
	}
	return *made
}

// ForgetOutlines drops the outlines that were made before the program had its code.
func (p *Program) ForgetOutlines() { p.outlines.nested, p.outlines.flat = nil, nil }

// Part returns a part by its number.
func (o *Outline) Part(part int32) *anchor.Part { return &o.Outline.Parts[part] }

// Head returns the part that stands for the name of a node that has a visit count: its label, else its id, else its script.
func (o *Outline) Head(p *Program, node int32) int32 {
	n := &p.Nodes[node]
	part := o.Parts[node]
	switch {
	case n.Name != n.Label && n.ID != "" && p.Units[n.Unit].Prose:
		return part
	case n.Name != n.Label:
		return o.Scripts[n.Unit]
	default:
		return part - 1 // a label's part comes just before that of its node
	}
}

type outliner struct {
	*Program
	out       *Outline
	parts     []anchor.Part
	flat      bool
	inside    map[int32][]int32 // by scope, its nodes
	scopes    map[int32][]int32 // by node, the body of an option or the arms of a block
	firstDeed []int32           // by node, or None
	nextDeed  []int32           // by deed, the next of the same node, or None
	called    map[int32]bool    // the nodes that a call leads to
	speakers  map[string]uint32
}

func newOutliner(p *Program, flat bool) *outliner {
	size := len(p.Nodes) + len(p.Deeds) + len(p.Nodes)/8
	o := &outliner{
		Program: p, flat: flat, parts: make([]anchor.Part, 0, size),
		out:    &Outline{Parts: make([]int32, len(p.Nodes)), Deeds: make([]int32, len(p.Deeds)), Sources: make([]int32, 0, size)},
		inside: map[int32][]int32{}, scopes: map[int32][]int32{}, firstDeed: make([]int32, len(p.Nodes)), nextDeed: make([]int32, len(p.Deeds)),
		called: map[int32]bool{}, speakers: map[string]uint32{},
	}
	for i := range p.Nodes {
		o.out.Parts[i], o.firstDeed[i] = None, None
	}
	if flat {
		return o
	}
	for i, d := range slices.Backward(p.Deeds) {
		o.firstDeed[d.Node], o.nextDeed[i] = int32(i), o.firstDeed[d.Node]
	}
	for i := range p.Sites {
		if site := &p.Sites[i]; site.Kind == SiteCall {
			p.Callees(site.PC, func(t Target) { o.called[t.Node] = true })
		}
	}
	return o
}

func (o *outliner) finish() *Outline {
	for _, u := range o.Units {
		script := int32(None)
		if u.Story {
			script = o.script(u)
		}
		o.out.Scripts = append(o.out.Scripts, script)
	}
	o.out.Outline = anchor.New(o.parts)
	o.out.Edition = o.out.Outline.Edition()
	return o.out
}

func (o *outliner) add(part anchor.Part, source int32) int32 {
	o.parts, o.out.Sources = append(o.parts, part), append(o.out.Sources, source)
	return int32(len(o.parts) - 1)
}

// script adds a unit. Its Does is a fingerprint of which of its nodes are called, and a passage's is 1 if it is called.
func (o *outliner) script(u *Unit) int32 {
	script := o.add(anchor.Part{Kind: anchor.Script, Parent: None, Text: u.Name}, u.Index)
	parent := script
	for _, node := range o.outermost(u) {
		if o.called[node] {
			o.parts[script].Does += anchor.Hash(o.Nodes[node].Label)
		}
		if labelled := o.labelled(node); !o.flat && (labelled || parent == script) {
			passage := anchor.Part{Kind: anchor.Passage, Parent: script}
			if labelled {
				passage.Text = o.Nodes[node].Label
			}
			if o.called[node] {
				passage.Does = 1
			}
			parent = o.add(passage, node)
		}
		o.node(node, parent)
	}
	return script
}

// outermost returns the nodes of a unit that stand in no scope, and notes where the others do.
func (o *outliner) outermost(u *Unit) []int32 {
	outermost := make([]int32, 0, u.End-u.First)
	for node := u.First; node < u.End; node++ {
		switch n := &o.Nodes[node]; {
		case n.Kind == anchor.Option:
		case n.Scope == 0 || o.flat || !o.open(n.Scope, outermost):
			outermost = append(outermost, node)
		default:
			o.inside[n.Scope] = append(o.inside[n.Scope], node)
		}
	}
	return outermost
}

// open gives a scope to its option or block when its first node is met, and reports whether it has one.
func (o *outliner) open(scope int32, outermost []int32) bool {
	if o.inside[scope] != nil {
		return true
	}
	s := &o.Scopes[scope-1]
	owner, around := s.Option, outermost
	if s.Outer != 0 {
		around = o.inside[s.Outer]
	}
	if owner == None && len(around) > 0 {
		owner = around[len(around)-1]
	}
	if owner != None {
		o.scopes[owner] = append(o.scopes[owner], scope)
	}
	return owner != None
}

func (o *outliner) labelled(node int32) bool {
	n := &o.Nodes[node]
	return n.Label != "" && n.Name == n.Label
}

// item adds a line, step or option, and its deeds.
func (o *outliner) item(node, parent int32) int32 {
	n := &o.Nodes[node]
	part := anchor.Part{Kind: n.Kind, Parent: parent, Text: n.Text, Words: n.Words, Does: n.Does}
	if n.ID != "" {
		part.ID = anchor.Hash(n.ID)
	}
	if n.Kind == anchor.Line {
		part.Speaker = o.speakers[n.Speaker]
		if part.Speaker == 0 {
			part.Speaker = anchor.Speaker(n.Speaker)
			o.speakers[n.Speaker] = part.Speaker
		}
	}
	switch {
	case o.flat && n.Kind == anchor.Line:
		part.Does = anchor.Hash(n.Label)
	case o.flat:
		part.Does, part.Leads = 0, n.Hint
	case n.Kind == anchor.Option:
		part.Leads, part.Lands = o.arrow(node)
	}
	o.out.Parts[node] = o.add(part, node)
	for i := o.firstDeed[node]; i != None; i = o.nextDeed[i] {
		d := &o.Deeds[i]
		o.out.Deeds[i] = o.add(anchor.Part{Kind: anchor.Deed, Parent: o.out.Parts[node], Words: d.Words, Speaker: d.Name, Does: uint32(d.Phase)}, i)
	}
	return o.out.Parts[node]
}

// arrow fingerprints the name of an option's target, in whichever script, and the first line there.
func (o *outliner) arrow(option int32) (leads, lands uint32) {
	name := o.Arrows[option]
	if name == "" {
		return 0, 0
	}
	if t, ok := o.Resolve(o.Units[o.Nodes[option].Unit], name); ok && t.Node != None {
		for node := t.Node; node < min(t.Node+8, t.Unit.End) && lands == 0; node++ {
			if n := &o.Nodes[node]; n.Kind == anchor.Line {
				lands = anchor.Hash(n.Text)
			}
		}
	}
	return anchor.Hash(strings.ToLower(name[strings.LastIndexAny(name, "#/")+1:])), lands
}

// node adds a line or step with its arms, and then its menu.
func (o *outliner) node(node, parent int32) {
	part := o.item(node, parent)
	for _, scope := range o.scopes[node] {
		o.body(scope, o.add(anchor.Part{Kind: anchor.Arm, Parent: part, Text: o.Scopes[scope-1].Heading}, node))
	}
	menu, end := int32(None), o.Units[o.Nodes[node].Unit].End
	for option := node + 1; option < end && o.Nodes[option].Kind == anchor.Option; option++ {
		if menu == None {
			menu = o.add(anchor.Part{Kind: anchor.Menu, Parent: parent}, node)
		}
		part := o.item(option, menu)
		for _, scope := range o.scopes[option] {
			o.body(scope, part)
		}
	}
}

func (o *outliner) body(scope, parent int32) {
	for _, node := range o.inside[scope] {
		if o.labelled(node) {
			o.add(anchor.Part{Kind: anchor.Label, Parent: parent, Text: o.Nodes[node].Label}, node)
		}
		o.node(node, parent)
	}
}
