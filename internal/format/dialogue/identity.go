package dialogue

import (
	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
)

// This file states what a node is known by after an edit, beyond its words: who says it, where it stands and what it does.
// Saves and translations store these fingerprints. A change to one costs them evidence, though it breaks none.

// identify fills in those facts for a node that has just been declared.
func (s *Script) identify(b *lower.Builder, n *node) {
	declared := &b.Nodes[n.index]
	declared.Speaker, declared.Scope = n.speaker, n.within.declare(b)
	if n.speaker != "" && len(s.Characters) > 0 {
		if c := s.Characters[n.speaker]; c != nil {
			declared.Speaker = c.ID
		}
	}
	if n.detail == plain {
		return
	}
	if lp := n.loop; lp != nil && lp.turn == n {
		s.Unit.Kept[lp.kept].Node, s.Unit.Kept[lp.kept+1].Node = n.index, n.index
	}
	declared.Does = mixCommands(mixCommands(mixAssigns(0, n.set), n.enter), n.exit)
	for _, batch := range n.flow {
		declared.Does = mixCommands(declared.Does, batch)
	}
	for _, c := range n.choices {
		does := mixCommands(mixAssigns(0, c.set), c.commands)
		for _, rules := range [...][]snippet{c.showIf, c.disableIf} {
			for _, rule := range rules {
				does = anchor.Mix(does, anchor.Hash(rule.text))
			}
		}
		b.Nodes[c.index].Does = does
		if c.arrow != "" {
			b.StateArrow(c.index, c.arrow)
		}
	}
}

// declare adds a scope to the program when its first node is declared, and returns it as [ir.Node.Scope].
func (s *scope) declare(b *lower.Builder) int32 {
	if s == nil {
		return 0
	}
	if s.number == 0 {
		declared := ir.Scope{Outer: s.outer.declare(b), Option: ir.None, Heading: s.heading}
		if s.option != nil {
			declared.Option, declared.Heading = s.option.index, ""
		}
		b.Scopes = append(b.Scopes, declared)
		s.number = int32(len(b.Scopes))
	}
	return s.number
}

func mixAssigns(sum uint32, list []assign) uint32 {
	for i := range list {
		sum = anchor.Mix(sum, list[i].fingerprint())
	}
	return sum
}

func mixCommands(sum uint32, list []command) uint32 {
	for i := range list {
		sum = anchor.Mix(sum, list[i].fingerprint())
	}
	return sum
}

func (o *operand) fingerprint() uint32 {
	if o.text != "" {
		return anchor.Hash(o.text)
	}
	return anchor.Hash(o.literal.String())
}

func (a *assign) fingerprint() uint32 {
	return anchor.Mix(anchor.Hash(a.name.text)+uint32(a.op), a.operand.fingerprint())
}

// fingerprint is that of its one assignment for a set_flag, since a writer may move one between [gold += 1] and [exit: gold += 1].
func (c *command) fingerprint() uint32 {
	if c.text == "set_flag" && len(c.assigns) == 1 {
		return c.assigns[0].fingerprint()
	}
	sum := anchor.Hash(c.text)
	for i := range c.fields {
		sum += anchor.Mix(anchor.Hash(c.fields[i].name), c.fields[i].fingerprint())
	}
	return mixAssigns(sum, c.assigns)
}

// didAssign states that the code since an address is an assignment.
func (l *lowering) didAssign(from int32, a *assign, p place) {
	l.b.Did(ir.Deed{Node: p.node, From: from, Phase: p.phase, Batch: p.batch, Name: anchor.Hash(a.name.text), Words: a.fingerprint()})
}

// didCommand states that the code since an address is a command.
func (l *lowering) didCommand(from int32, c *command, p place) {
	name := c.text
	if name == "set_flag" && len(c.assigns) == 1 {
		name = c.assigns[0].name.text
	}
	l.b.Did(ir.Deed{Node: p.node, From: from, Phase: p.phase, Batch: p.batch, Name: anchor.Hash(name), Words: c.fingerprint()})
}

// setAll lowers the assignments that a node or option begins with.
func (l *lowering) setAll(list []assign, p place) {
	for i := range list {
		from := l.b.Reentry()
		l.assignAll(list[i : i+1])
		l.didAssign(from, &list[i], p)
	}
}
