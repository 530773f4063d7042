package dialogue

import (
	"cmp"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/format/dialogue/syntax"
)

// reader makes nodes of a script.txt's tree from top to bottom, linking each new one to the ways on that are still loose.
type reader struct {
	*Script
	within *scope

	loose []*target // ways on that lead to whatever node comes next
	open  *node     // opened by a label or commands, and with no text yet
	tail  *node     // the node whose way on is all that is loose, if an arrow may take it over
	above *node     // the text line that [exit: ...] and the like belong to
	menu  *node     // the node that an option would join
	head  *node     // the node of the alternative whose first line is being read

	linked []*target // the ways on that were led to the last node
	tags   []tag     // since the last line of text or option
	notes  []snippet // likewise
}

// Syntax returns what the parser needs to know of the project.
func (c *Context) Syntax() syntax.Project {
	return syntax.Project{
		IsCharacter: func(name string) bool { return c.Characters[name] != nil },
		IsCommand:   func(name string) bool { return IsCommand(c.Verbs, name) },
	}
}

func (s *Script) parseText() {
	r, p := &reader{Script: s}, syntax.NewParser(s.Unit.File.Text, s.Syntax())
	s.nodes = make([]*node, 0, p.Len())
	var line syntax.Line
	for p.Next(&line) {
		r.line(&line)
		p.Release(&line)
	}
	r.strayRemarks()
	for _, m := range p.Mistakes {
		where := snip(m.Token)
		switch m.Severity {
		case syntax.Doubt:
			s.doubt(where, m.Message, m.Mend)
		case syntax.TooLarge:
			s.refuse(where, diag.Mended(diag.Errorf(diag.Limit, "%s", m.Message), m.Mend))
		default:
			s.fail(where, m.Mend, "%s", m.Message)
		}
	}
}

// line reads a line, and those that belong to it.
func (r *reader) line(l *syntax.Line) {
	switch l.Kind {
	case syntax.Content:
		r.content(l)
	case syntax.Label:
		r.label(l)
	case syntax.Option:
		r.option(l, 0)
	case syntax.Block:
		r.block(l)
	default: // a comment, or a stray part of a block, which has been reported
	}
}

// body reads the lines that stand under a heading.
func (r *reader) body(heading *syntax.Line) {
	r.enterScope(heading)
	for i := range heading.Body {
		r.line(&heading.Body[i])
	}
	r.within = r.within.outer
}

func (r *reader) enterScope(heading *syntax.Line) {
	inner := r.slabs.scopes.New()
	inner.outer, inner.heading = r.within, heading.Text
	r.within = inner
}

func (r *reader) block(l *syntax.Line) {
	switch word := l.Head().Word; {
	case l.OnlyOptions():
		r.optionBlock(l, 0)
	case word == "if":
		r.ifBlock(l)
	case word == "for":
		r.forBlock(l)
	case word == "function":
		r.declare(l.Head(), l.Body)
	default:
		r.alternatives(l)
	}
}

// add makes the next node, and leads every loose way on to it.
func (r *reader) add(l *syntax.Line) *node {
	n := r.newNode(int(l.At))
	for _, t := range r.loose {
		*t = target{node: n}
	}
	n.source, n.within = l.JoinedPart(l.Token), r.within
	r.linked, r.loose = r.loose, append(r.linked[:0], &n.next)
	r.open, r.tail, r.menu = nil, n, nil
	return n
}

// opened returns the node that is open, or a new one.
func (r *reader) opened(l *syntax.Line) *node {
	if n := r.open; n != nil {
		r.open = nil
		return n
	}
	return r.add(l)
}

func (r *reader) label(l *syntax.Line) {
	if l.Name.Text != "" {
		r.open = r.add(l)
		r.editCommon(r.open).label = l.Name.Joined()
	}
}

func (r *reader) ifBlock(l *syntax.Line) {
	n := r.add(l)
	var ends []*target
	hasElse := false
	for _, arm := range l.Branches() {
		entry := &n.next
		if arm.Head().Word == "else" {
			hasElse = true
		} else {
			b := &branch{cond: condition(arm.Head())}
			entry, n.edit().nextIf = &b.to, append(n.nextIf, b)
		}
		r.loose, r.tail = []*target{entry}, nil
		r.body(arm)
		ends, r.open, r.menu = append(ends, r.loose...), nil, nil
	}
	if !hasElse {
		ends = append(ends, &n.next)
	}
	r.loose, r.tail = ends, nil
}

// condition returns a bracket's condition. One that is missing has been reported, and holds.
func condition(b *syntax.Bracket) snippet {
	return snippet{cmp.Or(b.Condition.Joined(), "true"), b.Condition.At}
}

// arrow gives the node above its way on, or makes a node for it.
func (r *reader) arrow(l *syntax.Line) {
	a := l.Arrow
	if a.Broken || a.Target.Text == "NEXT" && a.Condition.Text == "" {
		return
	}
	n := r.tail
	if n == nil {
		n = r.add(l)
	}
	r.open, r.menu = nil, nil
	if a.Condition.Text != "" {
		n.edit().nextIf = append(n.nextIf, &branch{snip(a.Condition), targetOf(a.Target)})
		return
	}
	n.next, r.loose, r.tail = targetOf(a.Target), r.loose[:0], nil
}

func targetOf(to syntax.Target) target {
	return target{snippet: snip(to.Token), computed: to.Form == syntax.Braced}
}
