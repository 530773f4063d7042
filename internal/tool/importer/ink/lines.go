package ink

import (
	"regexp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/tool/importer/draft"
)

// isInline reports whether a node can stand within one line of a Weft script.
func isInline(n node) bool {
	switch n := n.(type) {
	case words:
		return true
	case *insert:
		return !contains([]node{n}, callsPassage)
	case *conditional:
		return !n.block && !slices.ContainsFunc(n.arms, func(a arm) bool {
			return !allInline(a.content) || a.test != nil && contains([]node{a.test}, callsPassage)
		})
	case *sequence:
		return !n.block && !slices.ContainsFunc(n.arms, func(a []node) bool { return !allInline(a) })
	}
	return false
}

func allInline(content []node) bool {
	return !slices.ContainsFunc(content, func(n node) bool { return !isInline(n) })
}

// inlineRun returns how many nodes at the start of some content make one line. Glue between two words does nothing, and is part of it.
func inlineRun(content []node) int {
	size, shows, glued := 0, false, false
	for i, n := range content {
		switch {
		case is[glue](n) && shows:
			glued = true
		case !isInline(n):
			return size
		case surelyShows(n):
			size, shows, glued = i+1, true, false
		case !glued:
			size = i + 1
		}
	}
	return size
}

// surelyShows reports whether inline nodes always give more than spaces.
func surelyShows(content ...node) bool {
	return slices.ContainsFunc(content, func(n node) bool {
		switch n := n.(type) {
		case words:
			return strings.Trim(string(n), spaces) != ""
		case *insert:
			return n.value.typ.only(isNumber|isBool|hasItems) && !n.value.typ.may(isForeign) || n.value.op == opString && surelyShows(n.value.content...)
		case *conditional:
			return n.arms[len(n.arms)-1].test == nil && !slices.ContainsFunc(n.arms, func(a arm) bool { return !surelyShows(a.content...) })
		case *sequence:
			return !strings.HasSuffix(n.mode, "once") && !slices.ContainsFunc(n.arms, func(a []node) bool { return !surelyShows(a...) })
		}
		return false
	})
}

// mayEndInSpace reports whether inline nodes can end in a space, as `a {b: c}` does.
func mayEndInSpace(content []node) bool {
	for _, n := range slices.Backward(content) {
		found := is[words](n) && strings.HasSuffix(string(n.(words)), " ")
		children(n, func(inner []node) { found = found || mayEndInSpace(inner) }, func(*expr) {})
		if found || surelyShows(n) {
			return found
		}
	}
	return false
}

var runsOfSpaces = regexp.MustCompile(`[ \t]{2,}|\t`)

// inline writes nodes in the text form of a Weft line.
func (s *speller) inline(content []node) string {
	var out strings.Builder
	for _, n := range content {
		switch n := n.(type) {
		case words:
			text := string(n)
			if strings.Contains(text, "  ") || strings.Contains(text, "\t") {
				text = runsOfSpaces.ReplaceAllString(text, " ")
			}
			if strings.HasSuffix(out.String(), " ") {
				text = strings.TrimPrefix(text, " ")
			}
			out.WriteString(s.project.Settings.Styled(text))
		case *insert:
			out.WriteString(s.insert(n.value))
		case *conditional:
			out.WriteString(s.inlineConditional(n))
		case *sequence:
			out.WriteString(s.inlineSequence(n))
		case *divert:
			s.string([]node{n}) // which reports it
		}
	}
	return out.String()
}

func (s *speller) insert(e *expr) string {
	switch {
	case e.op == opString:
		return s.inline(e.content)
	case e.typ.only(isList) && !s.givesText(e):
		return "{@list " + s.itemNames(e.typ, s.expr(e)).Text + ` and=", "}`
	}
	return "{" + s.printed(e).Text + "}"
}

func (s *speller) inlineConditional(c *conditional) string {
	var out strings.Builder
	for i, a := range c.arms {
		word := "{@elif "
		if i == 0 {
			word = "{@if "
		}
		switch {
		case a.test == nil && a.content == nil:
		case a.test == nil:
			out.WriteString("{@else}")
		default:
			out.WriteString(word + s.test(c.subject, a.test).Text + "}")
		}
		out.WriteString(s.inline(a.content))
	}
	return out.String() + "{@/if}"
}

func (s *speller) inlineSequence(q *sequence) string {
	if q.shared {
		return "{" + s.sequenceString(q).Text + "}"
	}
	arms := make([]string, len(q.arms))
	for i, a := range q.arms {
		arms[i] = s.inline(a)
	}
	return "{@vary" + prefixed(" ", q.mode) + "}" + strings.Join(arms, "{@or}") + "{@/vary}"
}

func (l *lowering) line(content []node) {
	if only, ok := content[0].(*insert); ok && len(content) == 1 && only.value.typ.kinds == isNothing && !callsPrinter(only.value) {
		l.logic(&logic{At: only.value.At, value: only.value})
		return
	}
	written := l.inline(content)
	text := strings.Trim(written, " ")
	if text == "" {
		if written != "" {
			l.space()
		}
		return
	}
	s := &step{kind: stepLine, text: text}
	s.mayBeEmpty, s.spaceBefore, s.spaceAfter = !surelyShows(content...), written[0] == ' ', strings.HasSuffix(written, " ")
	if s.mayBeEmpty && !strings.Contains(text, "{@if ") && !strings.Contains(text, "{@vary") { // only a line with a wording is left out when it is empty
		s.text = "{@if " + l.showsTest(content).Text + "}" + text + "{@/if}"
	}
	s.mayEndInSpace = mayEndInSpace(content)
	if l.last().kind == stepSpace {
		s.spaceBefore, l.steps = true, l.steps[:len(l.steps)-1]
	}
	if l.last().kind == stepGlue && !s.mayBeEmpty {
		s.glueBefore, l.steps = true, l.steps[:len(l.steps)-1]
	}
	l.add(s)
	if contains(content, isCall) {
		l.changed(s, content...)
	}
	if s.mayBeEmpty && s.spaceAfter { // the space is there even if the words are not
		l.add(&step{kind: stepSpace})
	}
}

// showsTest returns a condition that holds whenever a line of values is not empty.
func (l *lowering) showsTest(content []node) draft.Expr {
	if only, ok := content[0].(*insert); ok && len(content) == 1 && only.value.op == opName && only.value.typ.only(isString|isList) {
		return l.expr(only.value)
	}
	return draft.Atom("true")
}

func (l *lowering) space() {
	if last := l.last(); last.kind == stepLine && !last.mayBeEmpty {
		last.spaceAfter, last.mayEndInSpace = true, true
	} else if last.kind != stepSpace {
		l.add(&step{kind: stepSpace})
	}
}

func (l *lowering) glue() {
	if last := l.last(); last.kind == stepLine && !last.mayBeEmpty {
		last.glueAfter = true
	} else {
		l.add(&step{kind: stepGlue})
	}
}

func (s *speller) tagText(t *tag) string {
	text := strings.TrimSpace(s.inline(t.content))
	if strings.HasPrefix(text, "=") { // or it would be an assignment
		text = `\` + text
	}
	return prefixed(" [tag ", text) + strings.Repeat("]", min(len(text), 1))
}

// tag puts a tag on the line that it ends, or else above the next.
func (l *lowering) tag(t *tag) {
	text := l.tagText(t)
	for _, s := range slices.Backward(l.steps) {
		if s.kind == stepLine {
			s.tags += text
			return
		}
		if s.kind != stepJump && s.kind != stepCall && s.kind != stepGlue && s.kind != stepSpace {
			break
		}
	}
	l.add(&step{kind: stepNote, text: strings.TrimSpace(text)})
}

// assignment writes `~ x = …` and the like.
func (s *speller) assignment(n *logic) string {
	name := s.nameOf(n.variable)
	op, amount := n.change()
	if op == "" {
		return name + " = " + s.expr(n.value).Text
	}
	value := s.binary(n.At, op, &expr{At: n.At, op: opName, variable: n.variable, typ: n.variable.typ}, amount)
	if rest, ok := strings.CutPrefix(value.Text, name+" "+op+" "); ok && n.op != "=" {
		return name + " " + op + "= " + rest
	}
	return name + " = " + value.Text
}

// effect writes a call whose result is not used. It gives "" for one that does nothing.
func (s *speller) effect(e *expr) string {
	_, builtin := builtins[e.text]
	switch {
	case e.list != nil || builtin && e.text != "SEED_RANDOM" && !usesOf(e).effects:
		return ""
	case !builtin && e.place == nil && e.variable == nil:
		return draft.Call(s.declareExternal(e.text, false), s.all(e.args)...).Text
	case len(e.callees()) > 1:
		return s.library.Call("ink_or", s.expr(e), nothing).Text
	}
	return s.expr(e).Text
}

// declaration writes a VAR, CONST or LIST.
func (s *speller) declaration(d *declaration) []string {
	v := d.variable
	switch {
	case v == nil:
		return nil
	case v.constant:
		return []string{"[define " + v.weft + " = " + s.expr(d.value).Text + "]"}
	case v.list != nil:
		set := slices.DeleteFunc(slices.Clone(d.items), func(it *item) bool { return !it.set })
		return []string{"[define " + v.list.weft + " = " + listOf(d.items).Text + "]", "[var " + v.weft + v.typeName() + " = " + listOf(set).Text + "]"}
	}
	return []string{"[var " + v.weft + v.typeName() + " = " + s.expr(d.value).Text + "]"}
}

// typeName returns what a declaration needs if the variable holds values of several types.
func (v *variable) typeName() string {
	if slices.ContainsFunc([]kinds{isNumber, isBool, isString | isTarget, isList}, v.typ.only) && !v.typ.may(isForeign) {
		return ""
	}
	return ": any"
}

// A function that is a passage drops the line breaks before its first words and after its last, as ink does.
type shown uint8

const (
	never shown = iota
	perhaps
	surely
)

func (l *lowering) trimFunction() {
	if !slices.ContainsFunc(l.flow.function.sites, func(at site) bool { return at.use != asLine && !at.ownLine }) {
		return // each call has a line of its own, so the breaks do no harm
	}
	unsure := false
	trimBreaks(l.steps, never, false, nil)
	trimBreaks(l.steps, never, true, &unsure)
	trimBreaks(l.steps, never, false, &unsure)
	if unsure {
		l.steps = l.deferBreaks(l.steps, l.newLocal("printed", valueType{kinds: isBool}), l.newLocal("line_ended", valueType{kinds: isBool}))
	}
}

// deferBreaks is for a function in which only playing tells whether a break has words on both sides.
// It notes each break in the local ended, and makes it before the next words.
func (l *lowering) deferBreaks(steps []*step, printed, ended string) []*step {
	set := func(name, value string) { l.add(&step{kind: stepDo, text: name + " = " + value}) }
	return l.block(func() {
		for _, s := range steps {
			for _, b := range s.branches {
				b.steps = l.deferBreaks(b.steps, printed, ended)
			}
			switch s.kind {
			case stepBreak:
				set(ended, printed)
				continue
			case stepLine, stepCall:
				l.add(&step{kind: stepBlock, open: true, branches: []*branch{{draft.Atom(ended), l.block(func() {
					set(ended, "false")
					l.add(&step{kind: stepBreak})
				})}}})
				set(printed, "true")
			}
			l.steps = append(l.steps, s)
		}
	})
}

// trimBreaks removes each break that no words come before, or with backward, after. It returns whether words have been passed.
func trimBreaks(steps []*step, words shown, backward bool, unsure *bool) shown {
	order := slices.All(steps)
	if backward {
		order = slices.Backward(steps)
	}
	for _, s := range order {
		switch {
		case s.kind == stepBreak && words == never:
			s.kind = stepNote
		case s.kind == stepBreak && words == perhaps && unsure != nil:
			*unsure = true
		case s.kind == stepReturn && backward:
			words = never
		case s.kind == stepLine || s.kind == stepCall:
			words = surely
		case s.kind == stepBlock:
			var ends []shown
			if s.open {
				ends = append(ends, words)
			}
			for _, b := range s.branches {
				ends = append(ends, trimBreaks(b.steps, words, backward, unsure))
			}
			words = perhaps
			if slices.Min(ends) == slices.Max(ends) {
				words = ends[0]
			}
		}
	}
	return words
}
