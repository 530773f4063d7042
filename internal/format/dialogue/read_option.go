package dialogue

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/format/dialogue/syntax"
	"github.com/weft/weft/internal/value"
)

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
	n, c := r.joinMenu(l), r.slabs.choices.New()
	c.guard, c.within, c.speaker = guard, r.within, l.Name.Joined()
	r.editCommon(n).choices = append(n.choices, c)
	var body joiner
	for _, piece := range l.Pieces {
		if piece.Bracket == nil {
			body.add(snip(piece.Token))
			continue
		}
		if piece.Bracket.Is("join") && l.Keyword("say") != nil {
			r.join(&body, piece)
			continue
		}
		r.optionBracket(c, piece.Bracket, body.inWording())
		body.remove(0)
	}
	c.text = body.text()
	c.tags, c.note = r.takeRemarks()
	if c.text.text == "" && !c.fallback && c.from == nil {
		r.fail(snip(l.Token), "write what the player chooses after the *, or make it a [fallback]", "this option has no text")
	}
	hasBody := slices.ContainsFunc(l.Body, func(line syntax.Line) bool { return line.Kind != syntax.Comment })
	r.checkChoice(c, snip(l.Token), hasBody || l.Arrow != nil)

	loose, tail := r.loose, r.tail
	r.loose, r.tail, r.menu = []*target{&c.to}, nil, nil
	r.enterScope(l)
	r.within.option = c
	if c.spoken {
		said := r.add(l)
		c.speak(said)
		r.above, r.menu = said, said
	}
	for i := range l.Body {
		r.line(&l.Body[i])
	}
	r.within = r.within.outer
	end := target{node: n, wayOn: true}
	if a := l.Arrow; a != nil && a.Condition.Text != "" {
		r.tail = nil
		r.arrow(l)
	} else if a != nil && !a.Broken && a.Target.Text != "NEXT" {
		end = targetOf(a.Target)
		if !end.computed {
			c.arrow = end.text
		}
	}
	for _, t := range r.loose {
		*t = end
	}
	r.loose, r.tail, r.open, r.above, r.menu = loose, tail, nil, n, n
}

// speak makes a node the line that says an option's words.
func (c *choice) speak(n *node) {
	n.spoken, n.speaker, n.text, n.textAt = true, c.speaker, c.text.text, c.text.at
	d := n.edit()
	d.says, d.joints, d.tags, d.note = c, c.text.joints, c.tags, c.note
}

// checkChoice reports what does not go together on an option. One without words of its own is given some to be known by.
func (s *Script) checkChoice(c *choice, whole snippet, leadsOn bool) {
	worded := c.text.text != ""
	switch {
	case c.fallback && (worded || c.spoken || c.from != nil || c.disableIf != nil):
		s.fail(whole, "indent any text under it; it may have [once], [show_if ...], commands and an arrow", "a [fallback] is never shown")
	case c.from != nil && (worded || c.spoken || c.once):
		s.fail(whole, "put that on the options or storylets themselves", "an [options] line has no text, [say] or [once] of its own")
	case c.reason.text != "" && c.disableIf == nil:
		s.doubt(c.reason, "this reason is never shown, because nothing disables the option", "add [disable_if ...]")
	case !c.spoken && (strings.Contains(c.text.text, "{@said}") || strings.Contains(c.text.text, "{@menu}")):
		s.doubt(whole, "this option is only ever in the menu", "add [say], so that it is spoken too")
	}
	switch {
	case c.from != nil:
		c.from.acts = leadsOn || len(c.set)+len(c.commands)+len(c.tags) > 0 || c.reason.text != ""
		c.text, c.fallback = written{snippet: snippet{"[options " + c.from.name.text + "]", whole.at}}, false
	case c.fallback:
		c.text = written{snippet: snippet{"[fallback]", whole.at}}
	case !worded:
		c.text.at = whole.at
	}
	c.spoken = c.spoken && worded && c.from == nil && !c.fallback
}

func (r *reader) optionBracket(c *choice, b *syntax.Bracket, inText int32) {
	switch {
	case r.isDone(b):
	case sets(b) && inText == 0:
		c.set = append(c.set, assignOf(b))
	case b.Kind != syntax.Keyword || yielding[b.Word] != nil:
		command := r.commandOf(b)
		command.inText = inText
		c.commands = append(c.commands, command)
	case b.Word == "once" || b.Word == "say" || b.Word == "fallback":
		c.once, c.spoken, c.fallback = c.once || b.Word == "once", c.spoken || b.Word == "say", c.fallback || b.Word == "fallback"
		r.takesNothing(b)
	case b.Word == "tag" || b.Word == "note":
		r.remark(b, inText)
	case b.Word == "reason" && b.Rest.Text != "":
		c.reason = snip(b.Rest)
	case b.Word == "reason":
		r.fail(snip(b.Inner), "write it like [reason You need more gold.]", "this [reason] is empty")
	case b.Word == "options":
		var call command
		r.callArguments(&call, b)
		c.from = &gathering{name: call.word("target"), args: call.assigns}
		if c.from.name.text == "" || call.isComputed() || call.into != nil {
			r.fail(snip(b.Inner), "write it like * [options gossip]", "[options] needs a label or a group of storylets, written out")
			c.from, c.fallback = nil, true // so that nothing more is said of it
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

// optionBlock reads an [if] or a [for] of options, which becomes guards of the menu around it.
func (r *reader) optionBlock(l *syntax.Line, under int) {
	n := r.joinMenu(l)
	for _, arm := range l.Branches() {
		this := under
		switch head := arm.Head(); head.Word {
		case "for":
			this = r.addLoop(n, r.loopOf(head.Rest, head.Inner), under)
		case "if", "elif":
			this = n.addGuard(guard{under: under, cond: condition(head)})
			under = n.addGuard(guard{under: under, unless: this})
		}
		for i := range arm.Body {
			switch line := &arm.Body[i]; line.Kind {
			case syntax.Option:
				r.option(line, this)
			case syntax.Block:
				r.optionBlock(line, this)
			default:
				r.remarks(line)
			}
		}
		if arm.Head().Word == "for" && this != under {
			n.guards[this-1].end = len(n.choices)
		}
	}
}

// addGuard adds a guard before the node's next option, and returns its number.
func (n *node) addGuard(g guard) int {
	g.first = len(n.choices)
	n.edit().guards = append(n.guards, g)
	return len(n.guards)
}

// addLoop is addGuard for a loop, which is nil if it could not be read.
func (s *Script) addLoop(n *node, lp *loop, under int) int {
	if lp == nil {
		return under
	}
	if s.Unit.Var(lp.item.text) == nil {
		s.addLocal(lp.item, value.Value{})
	}
	return n.addGuard(guard{under: under, loop: lp})
}
