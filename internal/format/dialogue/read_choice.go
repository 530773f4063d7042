package dialogue

import (
	"github.com/weft/weft/internal/format/dialogue/syntax"
	"github.com/weft/weft/internal/text"
)

// This file reads what chooses among whole lines and passages: [vary], [pick] and storylets.

// alternatives reads a [vary] or a [pick].
func (r *reader) alternatives(l *syntax.Line) {
	n, head := r.add(l), l.Head()
	block := r.newAlternatives(n, head.Word, snip(head.Rest))
	var ends []*target
	r.within = &scope{outer: r.within, heading: l.Text}
	for i := range l.Body {
		line := &l.Body[i]
		switch {
		case line.Kind == syntax.Comment:
			continue
		case line.Kind == syntax.Label:
			r.fail(snip(line.Token), "indent it under an [or]", "a label cannot be an alternative")
			continue
		case line.OnlyRemarks():
			r.remarks(line)
			continue
		}
		r.loose, r.above = nil, nil
		r.head = r.add(line)
		r.open = r.head
		r.addAlternative(block, r.head)
		r.line(line)
		r.head = nil
		if line.Kind == syntax.Content {
			r.body(line)
		}
		ends = append(ends, r.loose...)
	}
	r.within = r.within.outer
	r.loose, r.tail, r.open, r.menu = append(ends, &n.next), nil, nil, nil
}

// newAlternatives makes a node a [vary] or a [pick], with what is written after that word.
func (s *Script) newAlternatives(n *node, word string, mode snippet) *alternatives {
	block := &alternatives{}
	n.edit().alternatives = block
	if word == "pick" {
		block.barks, block.fresh = &pool{block: n}, mode.text != ""
		return block
	}
	var known bool
	block.mode, known = text.Mode(mode.text)
	if !known {
		s.fail(mode, text.MendMode, "lines cannot vary by %q", mode.text)
	}
	return block
}

func (s *Script) addAlternative(block *alternatives, head *node) {
	block.heads = append(block.heads, head)
	if block.barks != nil {
		c := &candidate{pool: block.barks, script: s, node: head}
		head.edit().candidate, block.barks.candidates = c, append(block.barks.candidates, c)
	}
}

// storylet reads a [storylet], which makes one of the passage under the label that is open.
func (r *reader) storylet(n *node, b *syntax.Bracket) {
	const mend = `write # and a label, and below it [storylet road] or [storylet road "Follow the fox"]`
	fields := b.Fields
	switch {
	case n.label == "" || n.spoken || n.candidate != nil || r.within != nil:
		r.fail(snip(b.Inner), mend, "[storylet] belongs directly under a label, once, and outside any block")
		return
	case len(fields) == 0 || len(fields) > 2 || fields[0].Form == syntax.Braced || len(fields) == 2 && fields[1].Form == syntax.Bare:
		r.fail(snip(b.Inner), mend, "a storylet needs its group, and may have a title in quotes")
		r.addStorylet(n, snippet{"", b.Inner.At}, snippet{})
		return
	}
	var title snippet
	if len(fields) == 2 {
		title = snip(fields[1].Value)
		if fields[1].Form == syntax.Braced {
			title = snippet{"{" + title.text + "}", title.at - 1}
		}
	}
	r.addStorylet(n, snip(fields[0].Value), title)
	for _, t := range r.linked { // what is above it ends here
		if t.node == n {
			*t = target{}
		}
	}
}

func (s *Script) addStorylet(n *node, group, title snippet) *candidate {
	c := &candidate{script: s, node: n, group: group}
	if title.text != "" {
		c.title = &choice{text: written{snippet: title}}
	}
	n.edit().candidate, s.storylets = c, append(s.storylets, c)
	return c
}

// rule reads [once], [show_if] or [priority] for a bark or a storylet.
func (r *reader) rule(n *node, b *syntax.Bracket) {
	c := n.candidate
	switch {
	case c == nil || n.spoken:
		r.misplaced(b)
	case b.Word == "once":
		c.once = true
		r.takesNothing(b)
	case b.Word == "show_if":
		c.showIf = append(c.showIf, condition(b))
	case b.Rest.Text == "":
		r.fail(snip(b.Inner), "write it like [priority 2]", "this [priority] has no number")
	default:
		c.priority = snip(b.Rest)
	}
}

func (r *reader) takesNothing(b *syntax.Bracket) {
	if b.Rest.Text == "" {
		return
	}
	mend := "remove it"
	if b.Word == "once" || b.Word == "or" || b.Word == "fallback" {
		mend = "give a condition brackets of its own, as in [" + b.Word + "] [show_if gold > 5]"
	}
	r.fail(snip(b.Rest), mend, "[%s] takes nothing more", b.Word)
}
