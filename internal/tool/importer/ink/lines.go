package ink

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/lazy"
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

var runsOfSpaces = lazy.Regexp(`[ \t]{2,}|\t`)

// inline writes nodes in the text form of a Weft line.
func (s *speller) inline(content []node) string {
	var out strings.Builder
	for _, n := range content {
		switch n := n.(type) {
		case words:
			text := string(n)
			if strings.Contains(text, "  ") || strings.Contains(text, "\t") {
				text = runsOfSpaces().ReplaceAllString(text, " ")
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
