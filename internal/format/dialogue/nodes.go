package dialogue

import (
	"strconv"
	"strings"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/format/dialogue/syntax"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
)

// This file declares a script that has been read: its unit, and its nodes with their names.

// measure adds about what the script will add to a program.
func (s *Script) measure(room *lower.Room) {
	room.Nodes += len(s.nodes) + s.madeNodes()
	for _, n := range s.nodes {
		if n.spoken || len(n.choices) > 0 {
			room.Lines++
		}
		if n.detail == plain {
			continue
		}
		room.Menus += min(1, len(n.choices))
		room.Nodes += len(n.choices)
		room.Commands += len(n.enter) + len(n.exit) + len(n.flow)
		room.Assignments += len(n.set)
		for _, c := range n.choices {
			room.Commands += len(c.commands)
			room.Assignments += len(c.set)
		}
	}
}

// madeNodes returns about how many nodes the script's functions and storylets add to those that were read.
func (s *Script) madeNodes() int {
	count := int(1+questions) * len(s.storylets)
	for _, f := range s.functions {
		count++
		for range syntax.Walk(f.lines) {
			count++
		}
	}
	return count
}

// declareUnit adds the script to a program.
func (s *Script) declareUnit(b *lower.Builder) {
	b.Declare(s.Unit)
	s.scripts[s.Unit] = s
	s.declareNodes(b)
	s.declareFunctions(b)
	s.declareStorylets(b)
}

func (s *Script) declareNodes(b *lower.Builder) {
	section := ""
	for _, n := range s.nodes {
		if n.label != "" {
			section = n.label
		}
		declared, index := b.NewNode()
		n.index, declared.Label, declared.Offset = index, section, n.textAt
		if n.spoken {
			declared.Kind, declared.Text = anchor.Line, n.text
		} else {
			declared.Kind, declared.Text = anchor.Step, n.source
		}
		if n.detail != plain {
			s.declareDetail(b, n, section)
		}
		s.identify(b, n)
	}
	s.Unit.Start = s.nodes[0].index
	if s.start.text != "" {
		var ok bool
		s.Unit.Start, ok = s.Unit.Labels.Find(s.start.text)
		if !ok {
			s.Unit.Start = s.nodes[0].index
			d := diag.Errorf(diag.MissingNode, "there is no node %q to start at", s.start.text)
			s.refuse(s.start.snippet, diag.Mended(d, diag.Suggest(s.start.text, s.Unit.Labels.All())))
		}
	}
	b.CountVisits(s.Unit.Start)
	nodes := b.Nodes[s.Unit.First:s.Unit.End]
	lower.HashWords(nodes)
	nameNodes(nodes)
}

// declareDetail gives a node that has just been added its names, its note and its options.
func (s *Script) declareDetail(b *lower.Builder, n *node, section string) {
	b.Nodes[n.index].ID = n.pinned
	for i, name := range [...]string{n.pinned, n.label} {
		if name == "" || i == 0 && name == n.label {
			continue
		}
		b.Nodes[n.index].Name = name
		if !s.Unit.Labels.Add(name, n.index) {
			d := diag.Mended(diag.Errorf(diag.Syntax, "the label %q is used twice", name), "rename one of the two")
			d.Node = name
			s.refuse(snippet{name, n.offset}, d)
		}
		b.CountVisits(n.index)
	}
	b.StateNote(n.index, n.note)
	for _, c := range n.choices {
		c.declare(b, section)
	}
	if n.candidate != nil && n.candidate.title != nil {
		n.candidate.title.declare(b, section)
	}
}

func (c *choice) declare(b *lower.Builder, section string) {
	declared, index := b.NewNode()
	declared.Item = anchor.Item{Kind: anchor.Option, ID: c.pinned, Label: section, Text: c.text.text, Hint: c.hint()}
	c.index, declared.Offset, declared.Unworded = index, c.text.at, c.fallback || c.from != nil
	b.StateNote(c.index, c.note)
	if c.arrow == "" && c.to.node == nil && c.to.text != "NEXT" && !c.to.computed {
		c.arrow = c.to.text
	}
}

// hint fingerprints where an option leads, which helps to know it again when it is reworded.
func (c *choice) hint() uint32 {
	switch {
	case c.to.node != nil && !c.to.wayOn:
		return anchor.Hash(c.to.node.text + c.to.node.source)
	case len(c.set) > 0:
		return anchor.Hash(c.set[0].name.text + c.set[0].text)
	case c.to.text != "" && c.to.text != "NEXT":
		return anchor.Hash(c.to.text)
	}
	return 0
}

// nameNodes gives each node that has no name one made from its text, which edits elsewhere leave alone.
func nameNodes(nodes []ir.Node) {
	const digits = 8
	var names strings.Builder // so that they share one allocation
	names.Grow((digits + 2) * len(nodes))
	twins := make(map[uint32]int32, len(nodes))
	for i := range nodes {
		n := &nodes[i]
		fingerprint, known := n.Fingerprint(), len(twins)
		twins[fingerprint]++
		if n.Name != "" {
			continue
		}
		start := names.Len()
		names.Write(anchor.AppendHex(make([]byte, 0, digits), fingerprint))
		if len(twins) == known {
			names.WriteByte('-')
			names.WriteString(strconv.Itoa(int(twins[fingerprint])))
		}
		n.Name = names.String()[start:]
	}
}
