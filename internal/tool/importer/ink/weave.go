package ink

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/tool/importer/draft"
)

// depthOf returns how deep a choice or gather is, and 0 for any other node.
func depthOf(n node) int {
	switch n := n.(type) {
	case *choice:
		return n.depth
	case *gather:
		return n.depth
	}
	return 0
}

// section is a part of a weave: a gather, unless it is the first, and all up to the next.
type section struct {
	lead    remark
	gather  *gather
	content []node
	deeper  []node // a weave of deeper choices or gathers, which stands under no choice
	choices []bodied
}

type bodied struct {
	*choice
	lead remark
	body []node
}

// sections cuts a weave at the choices and gathers that are no deeper than its first.
func sections(content []node) []*section {
	in := new(section)
	all, into, base := []*section{in}, &in.content, 0
	for _, n := range content {
		depth := depthOf(n)
		if base == 0 {
			base = depth
		}
		switch {
		case depth == 0:
			*into = append(*into, n)
		case depth > base:
			if into == &in.content {
				into = &in.deeper
			}
			*into = append(*into, n)
		case is[*choice](n):
			lead := takeLastRemark(into)
			in.choices = append(in.choices, bodied{choice: n.(*choice), lead: lead})
			into = &in.choices[len(in.choices)-1].body
		default:
			in = &section{lead: takeLastRemark(into), gather: n.(*gather)}
			all, into = append(all, in), &in.content
		}
	}
	return all
}

// weave lowers content with its choices and gathers.
//
// ink does not stop at a choice: it notes it, and goes on. Closed says that nothing comes after this weave, so that its choices are
// a menu as Weft has them. Exit adds the way on for a loose end. If it is nil, that is whatever follows the weave.
// Weave reports whether it ends with no menu, so that the flow may come out of its end.
func (l *lowering) weave(content []node, closed bool, exit func()) bool {
	all := sections(content)
	var end *place
	jumpTo := func(p **place, what string) func() {
		return func() {
			if *p == nil {
				*p = l.newLabel(l.flow, what)
			}
			l.add(&step{kind: stepJump, added: true, transfer: transfer{targets: []*place{*p}}})
		}
	}
	for i, in := range all {
		l.node(in.lead)
		if in.gather != nil {
			l.label(in.gather.label)
		}
		l.content(in.content)

		// A loose end either falls to what follows, or has to name it.
		falls, names, isLast := exit, exit, i == len(all)-1
		if !isLast {
			falls, names = nil, jumpTo(&all[i+1].gather.label, "gather")
		} else if exit == nil {
			names = jumpTo(&end, "after")
		}
		switch {
		case in.deeper != nil && in.choices != nil:
			l.weave(in.deeper, false, names)
		case in.deeper != nil:
			l.weave(in.deeper, closed && isLast, falls)
		case in.choices == nil && in.gather != nil && falls != nil:
			falls()
		}
		switch {
		case in.choices == nil:
		case closed:
			l.menu(in.choices, false, falls)
		default:
			l.menu(in.choices, true, names)
			if !isLast {
				jumpTo(&end, "after")()
			}
			closed = true // only a loose end leads to the rest
		}
	}
	l.label(end)
	return len(all) == 1 && all[0].choices == nil
}

func (l *lowering) menu(choices []bodied, open bool, exit func()) {
	menu := &step{kind: stepMenu, at: choices[0].At, open: open}
	early := slices.ContainsFunc(choices, func(c bodied) bool {
		read := slices.Concat(c.start, c.only)
		for _, test := range c.tests {
			read = append(read, test)
		}
		return l.stale[c.key()] || len(usesOf(read...).writes) > 0
	})
	for _, c := range choices {
		menu.options = append(menu.options, l.option(c, early, exit))
	}
	l.add(menu)
}

func isOrdered(n node) bool { return is[*sequence](n) && n.(*sequence).mode != "shuffle" }

// option lowers a choice. ink works out the text and then the tests of each choice where it stands, whether it is shown or not.
// Weft does so when it shows the menu, and only as far as it needs to. Where that could differ, early has them worked out into locals.
func (l *lowering) option(c bodied, early bool, exit func()) *option {
	shown := slices.Concat(c.start, c.only)
	o := &option{at: c.At, key: c.key(), comments: c.lead, once: !c.sticky, early: early}
	o.fallback = !slices.ContainsFunc(shown, func(n node) bool { return !is[*tag](n) }) && inlineRun(c.inner) == 0
	walk(c.start, func(n node) {
		if isOrdered(n) {
			n.(*sequence).shared = true
		}
	})
	l.inMenu = !early
	var read []node
	fixed := !slices.ContainsFunc(shown, func(n node) bool { return !is[words](n) && !is[*tag](n) })
	hoisted := early && !fixed || c.tests != nil && contains(shown, isOrdered)
	if hoisted {
		name := l.newLocal("wording", valueType{kinds: isString})
		l.set(name+" = "+l.string(shown).Text, &expr{op: opString, content: shown})
		o.text = "{" + name + "}"
	} else {
		o.text, read = strings.Trim(l.inline(shown), " "), shown
	}
	for _, test := range c.tests {
		if early {
			name := l.newLocal("holds", test.typ)
			l.set(name+" = "+l.expr(test).Text, test)
			o.tests = append(o.tests, draft.Atom(name))
		} else {
			o.tests, read = append(o.tests, l.expr(test)), append(slices.Clip(read), test)
		}
	}
	if o.once && c.label != nil && c.label.entered { // a divert to it uses it up too
		o.once, o.tests = false, append(o.tests, draft.Not(l.visits(c.At, c.label)))
	}
	l.inMenu, o.reads = false, []*uses{usesOf(read...)}
	for _, n := range shown {
		if is[*tag](n) {
			o.tags += l.tagText(n.(*tag))
		}
	}
	o.comments = append(o.comments, l.report.Marks()...)
	o.body = l.block(func() { l.optionBody(c, o, !hoisted, exit) })
	return o
}

func (l *lowering) optionBody(c bodied, o *option, maySay bool, exit func()) {
	said := slices.Concat(c.start, c.inner, []node{newline{}})
	start := slices.DeleteFunc(slices.Clone(c.start), is[*tag])
	inner := c.inner[:inlineRun(c.inner)]
	o.says = maySay && canSay(c.choice, start, inner)
	if o.says {
		o.text = l.sayText(start, c.only, inner)
		size := inlineRun(said)
		l.line(said[:size])
		said = said[size:]
		for len(said) > 0 && (is[glue](said[0]) || is[*tag](said[0])) {
			l.node(said[0])
			said = said[1:]
		}
	}
	l.label(c.label)
	if l.weave(append(said, c.body...), true, exit) && exit != nil {
		exit()
	}
}

// canSay reports whether [say] gives a choice's line as ink does. Start and inner are the words of that line.
// Weft works the start out once, for the menu, and says the line before it passes the choice's label.
func canSay(c *choice, start, inner []node) bool {
	line := slices.Concat(start, inner)
	u := usesOf(line...)
	switch {
	case !surelyShows(start...) || !allInline(start):
		return false
	case contains(start, isOrdered) || len(u.writes) > 0 || contains(line, countsTurns):
		return false
	case c.label != nil && (c.label.entered || u.reads[c.label]):
		return false
	}
	tagInside := len(start) < len(c.start) && len(inner) > 0
	return !tagInside && !slices.ContainsFunc(c.only, is[*tag])
}

func countsTurns(n node) bool { return isCall(n) && strings.HasPrefix(n.(*expr).text, "TURNS") }

// sayText writes an option that is also spoken.
func (l *lowering) sayText(start, only, inner []node) string {
	both, menu, said := l.inline(start), strings.TrimRight(l.inline(only), " "), strings.TrimRight(l.inline(inner), " ")
	if trimmed, spaced := strings.CutSuffix(both, " "); spaced { // the space goes with what it is before
		both, menu, said = trimmed, prefixed(" ", strings.TrimLeft(menu, " ")), prefixed(" ", strings.TrimLeft(said, " "))
	}
	text := strings.TrimLeft(both, " ")
	if menu != "" {
		text += "{@menu}" + menu + "{@/menu}"
	}
	if said != "" {
		text += "{@said}" + said + "{@/said}"
	}
	return text
}
