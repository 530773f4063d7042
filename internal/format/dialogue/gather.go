package dialogue

import (
	"maps"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
)

// MaxOptions is the most options that a menu may gather from storylets and other passages.
const MaxOptions = 10_000

// gather lowers an [options] line: the storylets of a group, or else the options of a passage.
// Their rules and texts are lowered into this menu's code, so that a menu is always worked out in one frame.
func (m *menu) gather(s setting, c *choice) {
	name := c.from.name
	if g := s.groups[groupKey(name.text)]; g != nil {
		m.storylets(s, c, g)
		return
	}
	script, passage := s.passage(name.text)
	switch {
	case passage == nil:
		s.noPassage(name)
		return
	case passage == m.node || slices.Contains(s.passages, passage):
		s.fail(name, "to repeat options for each item of a list, put [for ...] around them", "the options of %q would gather themselves", name.text)
		return
	case c.from.acts:
		s.fail(name, "keep only [show_if ...] and [disable_if ...] on this line", "a pick goes on in %q, and does not come back here", name.text)
		return
	case !m.hasRoom(s, name, len(passage.choices)):
		return
	}
	inner := s.in(script)
	for i := range c.from.args {
		a, failed := &c.from.args[i], s.b.NewLabel()
		slot := s.b.Hold("", value.Any).Reg
		s.b.Set(slot, ir.Zero(value.Any))
		s.b.Branch(s.shown, false, failed)
		s.b.Assign(slot, s.operand(&a.operand, failed))
		s.b.Bind(failed)
		s.b.Release()
		inner.bind(a.name.text, slot)
	}
	if inner.through == nil {
		inner.through = c
	}
	inner.passages = append(slices.Clip(s.passages), passage)
	label, _ := s.b.Resolve(s.Unit, name.text)
	s.b.Nodes[label.Node].Lends, s.b.Nodes[passage.index].Lends = true, true
	m.all(inner, passage)
}

func (m *menu) hasRoom(s setting, name snippet, more int) bool {
	m.gathered += more
	if m.gathered > MaxOptions {
		s.refuse(name, diag.Mended(diag.Errorf(diag.Limit, "the menu would gather more than %d options", MaxOptions), "gather fewer"))
	}
	return m.gathered <= MaxOptions
}

func (m *menu) storylets(s setting, c *choice, g *group) {
	b := s.b
	if c.from.args != nil {
		s.fail(c.from.args[0].name, "set a variable instead", "storylets take no arguments")
	}
	if !m.hasRoom(s, c.from.name, len(g.candidates)) {
		return
	}
	for _, storylet := range g.candidates {
		rules := s
		rules.lowering = s.rulesOf(storylet)
		if storylet.title == nil {
			rules.doubt(storylet.group, "this storylet has no title, so [options "+g.name+"] leaves it out", `write it like [storylet `+g.name+` "Follow the fox"]`)
			continue
		}
		shown, hidden := b.Hold("shown"+describeRules(nil, 0, slices.Concat(c.showIf, storylet.showIf)), value.Bool), b.NewLabel()
		s.test(shown.Reg, func(fails lower.Label) {
			b.Branch(s.shown, false, fails)
			s.unlessReady(storylet, fails)
		})
		b.Branch(shown.Val(), false, hidden)
		rules.shown = shown.Val()
		o := ir.Option{Gathered: true, Slots: []ir.Slot{shown}}
		if !s.disabled.IsConst {
			o.Slots = append(o.Slots, ir.Slot{Name: "disabled" + describeRules(nil, 0, c.disableIf), Reg: s.disabled.Reg})
		}
		m.option(rules, c, storylet.title, o)
		added := &m.offers[len(m.offers)-1]
		added.script, added.carried = s.Script, []ir.Val{ir.Text(b.Spell(storylet.target()))}
		b.Bind(hidden)
	}
}

// passage returns the first node with options at or below a target, as the story would come to it, or nil.
func (l *lowering) passage(name string) (*Script, *node) {
	found, ok := l.b.Resolve(l.Unit, name)
	s := l.scripts[found.Unit]
	if !ok || s == nil || l.groups[groupKey(name)] != nil {
		return nil, nil
	}
	i, _ := slices.BinarySearchFunc(s.nodes, found.Node, func(n *node, index int32) int { return int(n.index - index) })
	for _, n := range s.nodes[i:] {
		switch {
		case n.within != s.nodes[i].within || n.aside:
		case len(n.choices) > 0:
			return s, n
		case n.next.node == nil && n.next.text != "NEXT" && len(n.nextIf) == 0:
			return s, nil
		}
	}
	return s, nil
}

func (l *lowering) noPassage(name snippet) {
	l.at(name)
	d := diag.Mended(diag.Errorf(diag.MissingNode, "%q has no options to gather", name.text), "name the label above a menu, or a group of storylets")
	if _, ok := l.b.Resolve(l.Unit, name.text); !ok {
		d = l.b.Missing(l.Unit, name.text, l.b.MaySuggest())
		d = diag.Mended(d, l.b.Suggest(name.text, func() []string { return slices.Sorted(maps.Keys(l.groups)) }))
	}
	l.b.Report(len(name.text), d)
}
