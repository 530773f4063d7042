package dialogue

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/verb"
)

// doubt notes something that runs as it is written, and is most likely not what the writer meant.
func (s *Script) doubt(where snippet, message, mend string) {
	if len(s.findings) < maxMistakes {
		s.findings = append(s.findings, s.locate(where, diag.Mended(diag.Warnf(diag.Syntax, "%s", message), mend)))
	}
}

// doubtLine looks for text that was meant as script.
func (p *parser) doubtLine(l snippet) {
	if rest, ok := after(l, '*'); ok && !strings.ContainsAny(rest.text, "*＊") {
		if r, _ := utf8.DecodeRuneInString(rest.text); unicode.IsLetter(r) || r == '[' {
			p.doubt(l.upTo(len(l.text)-len(rest.text)), "this line is shown as text, star and all", `put a space after the * to make it an option, or write \*`)
		}
	}
	if i := strings.Index(l.text, "// "); i > 0 { // a search for a space would stop at every word
		i = strings.Index(l.text, " // ")
		if i >= 0 {
			p.doubt(l.upTo(i+len(" //")).from(i+1), "this is not a comment", `give a comment a line of its own, or write \// for the slashes`)
		}
	}
	if i := strings.Index(l.text, "｛"); i >= 0 && !strings.HasSuffix(l.text[:i], `\`) {
		if inner, _, closed := strings.Cut(l.text[i+len("｛"):], "｝"); closed && inner != "" && expr.NameLength(inner) == len(inner) {
			p.doubt(l.from(i).upTo(len("｛｝")+len(inner)), "full-width braces are shown as they are", "write {"+inner+`} for the value, or \｛ for the character itself`)
		}
	}
	if !strings.Contains(l.text, ">") { // quicker than the search from the end
		return
	}
	if i := strings.LastIndexByte(l.text, '>'); i > 0 && p.doubtsArrow(l, i) {
		p.doubt(l.upTo(i+1).from(i), "this is shown as text, and leads nowhere", "an arrow is written ->")
	}
}

// doubtList is for the line just read, which always leaves by its arrow. If it begins a list, that was meant as a menu.
func (p *parser) doubtList() {
	l := p.lines[p.pos-1]
	if size := listMark(l.text); size > 0 && p.pos < len(p.lines) && p.lines[p.pos].indent == l.indent && listMark(p.lines[p.pos].text) > 0 {
		p.doubt(l.upTo(size), "this is a line of text, and the story leaves before the next", "an option starts with * and a space")
	}
}

// listMark returns the size of the -, + or 1. that other tools start an option with, or 0.
func listMark(s string) int {
	mark, _, _ := strings.Cut(s, " ")
	if end := strings.TrimLeft(mark, "0123456789"); mark == "-" || mark == "+" || end != mark && (end == "." || end == ")") {
		return len(mark)
	}
	return 0
}

// doubtsArrow reports whether the > at i ends a `=>` or a `- >` that a label follows.
func (p *parser) doubtsArrow(l snippet, i int) bool {
	return (strings.HasSuffix(l.text[:i], "=") || strings.HasSuffix(l.text[:i], "- ")) && p.isLabel(l.from(i+1))
}

func (l *lowering) doubtPlurals(parts []text.Part, src snippet) {
	if slices.ContainsFunc(parts, lacksOther) {
		l.doubt(snippet{"{@plural", src.at}, "this plural shows nothing for most numbers", `add other="…"`)
	}
}

func lacksOther(part text.Part) bool {
	return part.Kind == text.Plural && !slices.ContainsFunc(part.Forms, func(f text.Form) bool { return f.Name == "other" })
}

const mendAssignment = "to set a variable, write it like [gold = 5] or [gold += 1], with a name of one word"

// borrowed gives the mend for the commands that other tools have.
var borrowed = map[string]string{
	"set": mendAssignment, "var": mendAssignment, "let": mendAssignment,
	"goto": "write -> and the label", "end": "write -> END to end the story, or [endif] to close an [if]", "/if": "write [endif]",
}

// mendUnknown guesses what a command that nothing declares was meant to be.
func (l *lowering) mendUnknown(c *command) string {
	if words := c.word("value").text; strings.ContainsAny(c.text, "+=$") || strings.HasSuffix(c.text, "--") || strings.IndexAny(words, "+=") == 0 {
		return mendAssignment
	}
	names := func() []string {
		return slices.Concat(Controls(), slices.Sorted(maps.Keys(keywords)), l.Verbs.Names())
	}
	return cmp.Or(borrowed[c.text], l.b.Suggest(c.text, names), `declare it under "commands" in weft.json, or write \[ for a bracket in the text`)
}

// mendSurplus is the mend for a word too many in a command.
func mendSurplus(decl *verb.Verb) string {
	named := verb.PortNames(decl.Params[len(decl.Params)-decl.Named:])
	switch {
	case len(decl.Params) == 0:
		return "remove it"
	case len(named) == 0:
		return `put words that belong together in "quotes"`
	}
	return `put words that belong together in "quotes", or name the field: ` + strings.Join(named, "=, ") + "="
}
