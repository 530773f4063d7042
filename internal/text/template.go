// Package text parses what a line says and draws it.
//
// A [Template] is parsed once, at load. Drawing it takes arguments that are
// already evaluated, so a line can be drawn again, in any language, without
// running anything, and an inserted value is never parsed.
package text

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Template is a parsed text.
type Template struct {
	Plain string // the text itself if there are no parts, else its source
	Parts []Part
	// Translated says whose plural rules apply: a text that falls back on the source keeps the source's.
	Translated bool

	fixed *Drawn // if it has tags and no arguments
}

// PartKind says what a part of a template does.
type PartKind uint8

// The kinds of part.
const (
	Literal PartKind = iota // Text
	Insert                  // argument Arg, or Text if that is null
	Batch                   // command batch Arg, 1-based
	Pause                   // Amount seconds
	Speed                   // typing goes Amount times as fast
	Open                    // style Name, with Text as its setting
	Close                   // the end of style Name
	Plural                  // the form for the number in argument Arg
	Select                  // the form named by argument Arg
)

// Ordinal is the Name of a Plural that goes by the rules for 1st, 2nd and 3rd.
const Ordinal = "ordinal"

// Part is a piece of a template.
type Part struct {
	Kind   PartKind
	Arg    int32
	Amount float64
	Name   string
	Text   string
	Forms  []Form
}

// Form is one wording of a plural or select.
type Form struct {
	Name  string
	Parts []Part
}

// Mistake is an error in a text.
type Mistake struct {
	Text    string // the part that is wrong
	Message string
	Mend    string
}

// Binder gives the expression in a pair of braces its argument number.
type Binder func(expression string) int32

// maxNesting is how deep plurals and selects may nest.
const maxNesting = 8

// IsPlain reports whether dialogue text has no tags, arguments or escapes.
func IsPlain(src string) bool {
	return strings.IndexByte(src, '{') < 0 && strings.IndexByte(src, '\\') < 0
}

// Parse reads dialogue text, with its tags and escapes.
func Parse(src string, bind Binder) (Template, []Mistake) {
	if IsPlain(src) {
		return Template{Plain: src}, nil
	}
	p := parser{bind: bind}
	parts := p.parts(src, -1, 0)
	if len(parts) == 0 { // it was all mistakes
		return Template{}, p.mistakes
	}
	if len(parts) == 1 && parts[0].Kind == Literal {
		return Template{Plain: parts[0].Text}, p.mistakes
	}
	t := Template{Plain: src, Parts: parts}
	if !slices.ContainsFunc(parts, func(part Part) bool { return part.Kind == Insert || part.Kind >= Plural }) {
		drawn := new(Drawn)
		new(Pen).compose(drawn, &t, nil)
		drawn.Spans, t.fixed = slices.Clip(drawn.Spans), drawn
	}
	return t, p.mistakes
}

// ParseNames reads StoryFlow text, where braces hold a name and nothing is escaped.
// A name that bind answers with a negative number stays as it is written.
func ParseNames(src string, bind Binder) Template {
	var parts []Part
	from := 0
	for at := 0; ; {
		open := strings.IndexByte(src[at:], '{')
		if open < 0 {
			break
		}
		open += at
		size := strings.IndexByte(src[open:], '}')
		if size < 0 {
			break
		}
		at = open + size + 1
		if size == 1 {
			continue
		}
		if arg := bind(strings.TrimSpace(src[open+1 : at-1])); arg >= 0 {
			if open > from {
				parts = append(parts, Part{Text: src[from:open]})
			}
			parts, from = append(parts, Part{Kind: Insert, Arg: arg, Text: src[open:at]}), at
		}
	}
	if parts != nil && from < len(src) {
		parts = append(parts, Part{Text: src[from:]})
	}
	return Template{Plain: src, Parts: parts}
}

// Argument returns the template that is one argument and nothing else.
func Argument(arg int32) Template { return Template{Parts: []Part{{Kind: Insert, Arg: arg}}} }

// Batches returns the batch numbers of the template's tags, in order.
func (t *Template) Batches() []int32 {
	var numbers []int32
	for i := range t.Parts {
		if t.Parts[i].Kind == Batch {
			numbers = append(numbers, t.Parts[i].Arg)
		}
	}
	return numbers
}

// Spell returns the text as it is read out: without tags, with insert for each value, and with the last of any forms.
func (t *Template) Spell(insert string) string {
	if t.Parts == nil {
		return t.Plain
	}
	return spell(t.Parts, insert)
}

func spell(parts []Part, insert string) string {
	var out strings.Builder
	for _, part := range parts {
		switch {
		case part.Kind == Literal:
			out.WriteString(part.Text)
		case part.Kind == Insert:
			out.WriteString(insert)
		case len(part.Forms) > 0:
			out.WriteString(spell(part.Forms[len(part.Forms)-1].Parts, insert))
		}
	}
	return out.String()
}

type parser struct {
	bind     Binder
	mistakes []Mistake
}

func (p *parser) fail(text, mend, format string, args ...any) {
	p.mistakes = append(p.mistakes, Mistake{text, fmt.Sprintf(format, args...), mend})
}

// parts parses src. Inside a plural, count is the argument that # stands for.
func (p *parser) parts(src string, count int32, depth int) []Part {
	parts := make([]Part, 0, 3)
	var escaped []byte
	flush := func(rest string) {
		if escaped != nil {
			rest, escaped = string(escaped)+rest, nil
		}
		if rest != "" {
			parts = append(parts, Part{Text: rest})
		}
	}
	for {
		i := strings.IndexAny(src, `{\#`)
		for i >= 0 && src[i] == '#' && count < 0 {
			if next := strings.IndexAny(src[i:], `{\`); next >= 0 {
				i += next
			} else {
				i = -1
			}
		}
		if i < 0 {
			flush(src)
			return parts
		}
		switch src[i] {
		case '#':
			flush(src[:i])
			parts, src = append(parts, Part{Kind: Insert, Arg: count}), src[i+1:]
		case '\\':
			text, size := Escape(src[i:])
			escaped, src = append(append(escaped, src[:i]...), text...), src[i+size:]
		default:
			end := Closing(src[i:])
			if end < 0 {
				p.fail(src[i:], `close it with }, or write \{ for the character itself`, "this { is never closed")
				flush(src)
				return parts
			}
			flush(src[:i])
			if part, ok := p.braces(src[i:i+end+1], count, depth); ok {
				parts = append(parts, part)
			}
			src = src[i+end+1:]
		}
	}
}

// Escape reads the backslash at the start of s, and returns what it stands for and its size.
func Escape(s string) (string, int) {
	r, size := utf8.DecodeRuneInString(s[1:])
	switch {
	case r == 'n':
		return "\n", 2
	case size > 0 && (unicode.IsPunct(r) || unicode.IsSymbol(r)):
		return s[1 : 1+size], 1 + size
	}
	return `\`, 1
}

func (p *parser) braces(whole string, count int32, depth int) (Part, bool) {
	inner := strings.TrimSpace(whole[1 : len(whole)-1])
	tag, isTag := strings.CutPrefix(inner, "@")
	if inner == "" {
		p.fail(whole, `put a name in them, or write \{\}`, "these braces are empty")
		return Part{}, false
	}
	if !isTag {
		return Part{Kind: Insert, Arg: p.bind(inner)}, true
	}
	name, setting, _ := strings.Cut(tag, "=")
	style, closing := strings.CutPrefix(strings.TrimSpace(name), "/")
	switch style {
	case "b", "i", "color", "ruby":
		if closing {
			return Part{Kind: Close, Name: style}, true
		}
		setting = strings.TrimSpace(setting)
		if (setting == "") != (len(style) == 1) {
			p.fail(whole, "write {@b}, {@i}, {@color=#e66} or {@ruby=reading}", "this style is not complete")
		}
		return Part{Kind: Open, Name: style, Text: setting}, true
	}
	switch word, rest, _ := strings.Cut(tag, " "); word {
	case "plural":
		return p.forms(Plural, whole, rest, count, depth)
	case Ordinal:
		part, ok := p.forms(Plural, whole, rest, count, depth)
		part.Name = Ordinal
		return part, ok
	case "select":
		return p.forms(Select, whole, rest, count, depth)
	}
	if tag != "" {
		kind := strings.IndexByte("cws", tag[0])
		n, err := strconv.ParseFloat(strings.TrimSpace(tag[1:]), 64)
		switch valid := kind >= 0 && err == nil && n >= 0 && n < 1e6; {
		case valid && depth > 0 && kind == 0:
			p.fail(whole, "move it outside", "a command cannot stand inside a plural or select")
			return Part{}, false
		case valid && kind == 0 && n == math.Trunc(n):
			return Part{Kind: Batch, Arg: int32(n)}, true
		case valid && (kind == 1 || kind == 2 && n > 0):
			return Part{Kind: Batch + PartKind(kind), Amount: n}, true
		}
	}
	p.fail(whole, "the tags are {@c1}, {@w0.5}, {@s2}, {@b}, {@i}, {@color=…}, {@ruby=…}, {@plural …}, {@ordinal …} and {@select …}", "there is no tag %s", whole)
	return Part{}, false
}

// forms reads `EXPRESSION name="wording" ...`.
func (p *parser) forms(kind PartKind, whole, rest string, count int32, depth int) (Part, bool) {
	const mend = `write it like {@plural coins one="# coin" other="# coins"}`
	start := firstForm(rest)
	if start <= 0 || depth >= maxNesting {
		p.fail(whole, mend, "this tag needs a value and its forms, and may nest %d deep", maxNesting)
		return Part{}, false
	}
	part := Part{Kind: kind, Arg: p.bind(strings.TrimSpace(rest[:start]))}
	if kind == Plural {
		count = part.Arg
	}
	for rest = strings.TrimSpace(rest[start:]); rest != ""; {
		name, after, _ := strings.Cut(rest[1:], "=")
		name = strings.TrimPrefix(rest[:1]+name, "=")
		wording, size := quotedForm(after)
		if size == 0 {
			p.fail(whole, mend, "the form %q needs its wording in quotes", name)
			return Part{}, false
		}
		part.Forms = append(part.Forms, Form{name, p.parts(wording, count, depth+1)})
		rest = strings.TrimSpace(after[size:])
	}
	return part, true
}

// firstForm returns where the first `name="` begins, or -1.
func firstForm(s string) int {
	for i := 1; i < len(s); i++ {
		if s[i] == '=' && strings.IndexByte("=!<> ", s[i-1]) < 0 {
			if _, size := Quoted(s[i+1:]); size > 0 {
				return strings.LastIndexByte(s[:i], ' ')
			}
		}
	}
	return -1
}
