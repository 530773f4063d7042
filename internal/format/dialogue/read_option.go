package dialogue

import "github.com/weft/weft/internal/format/dialogue/syntax"

// joinMenu returns the node that an option at this line belongs to.
func (r *reader) joinMenu(l *syntax.Line) *node {
	if r.open != nil || r.menu == nil {
		r.menu = r.opened(l)
		r.above = r.menu
	}
	return r.menu
}

// option reads an option and its body.
func (r *reader) option(l *syntax.Line, guard int) {
	n, c := r.joinMenu(l), &choice{guard: guard, within: r.within}
	n.edit().choices = append(n.choices, c)
	var body joiner
	for _, piece := range l.Pieces {
		if piece.Bracket == nil {
			body.add(snip(piece.Token))
			continue
		}
		body.remove(0)
		r.optionBracket(c, piece.Bracket)
	}
	c.text = body.text()
	if c.text.text == "" {
		c.text.at = l.At
		r.fail(snip(l.Token), "write what the player chooses after the *", "this option has no text")
	}

	loose, tail := r.loose, r.tail
	r.loose, r.tail, r.menu = []*target{&c.to}, nil, nil
	r.body(l, c)
	end := target{node: n, wayOn: true}
	if a := l.Arrow; a != nil && a.Condition.Text != "" {
		r.tail = nil
		r.arrow(l)
	} else if a != nil && !a.Broken && a.Target.Text != "NEXT" {
		end = targetOf(a.Target)
		c.arrow = end.text
	}
	for _, t := range r.loose {
		*t = end
	}
	r.loose, r.tail, r.open, r.above, r.menu = loose, tail, nil, n, n
}

func (r *reader) optionBracket(c *choice, b *syntax.Bracket) {
	switch {
	case r.isDone(b):
	case sets(b):
		c.set = append(c.set, assignOf(b))
	case b.Kind != syntax.Keyword:
		c.commands = append(c.commands, r.commandOf(b))
	case b.Word == "once":
		c.once = true
		if b.Rest.Text != "" {
			r.fail(snip(b.Rest), "give a condition brackets of its own, as in [once] [show_if gold > 5]", "[once] takes nothing more")
		}
	case b.Word == "show_if":
		c.showIf = append(c.showIf, condition(b))
	case b.Word == "disable_if":
		c.disableIf = append(c.disableIf, condition(b))
	case b.Word == "id" && b.Rest.Text != "":
		c.pinned = unquoted(b.Rest.Joined())
	default:
		r.misplaced(b)
	}
}

// optionBlock reads an [if] block of options, whose conditions become guards of the menu around it.
func (r *reader) optionBlock(l *syntax.Line, under int) {
	n := r.joinMenu(l)
	add := func(g guard) int {
		n.edit().guards = append(n.guards, g)
		return len(n.guards)
	}
	for _, arm := range l.Branches() {
		this := under
		if arm.Head().Word != "else" {
			this = add(guard{under: under, cond: condition(arm.Head())})
			under = add(guard{under: under, unless: this})
		}
		for i := range arm.Body {
			switch line := &arm.Body[i]; line.Kind {
			case syntax.Option:
				r.option(line, this)
			case syntax.Block:
				r.optionBlock(line, this)
			default: // a comment
			}
		}
	}
}
