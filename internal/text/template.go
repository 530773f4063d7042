// Package text parses what a line says and draws it.
//
// A [Template] is parsed once, at load. Drawing it takes arguments that are
// already evaluated, so a line can be drawn again, in any language, without
// running anything, and an inserted value is never parsed.
package text

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/slab"
)

// Template is a parsed text.
type Template struct {
	Plain string // the text itself if there are no parts, else its source
	Parts []Part
	// Translated says whose plural rules apply: a text that falls back on the source keeps the source's.
	Translated bool
	// Varies says that it has a wording or a join. Its runs of spaces are drawn as one, and those at its ends not at all.
	Varies bool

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
	List                    // the items of argument Arg in words, parted by its forms
	If                      // the first form whose condition holds
	Vary                    // form number Arg, from 1, or none for 0; Name is the mode
	Only                    // its one form, in the place that Name gives: InMenu or WhenSaid
	Join                    // at an end of a line, where it meets the line before or after
)

// The names of an Only.
const (
	InMenu   = "menu"
	WhenSaid = "said"
)

// What the argument of a condition holds once it has been worked out.
const (
	Holds = 1
	Fails = 2
)

// NoArg is the argument of a form that has no condition, and of a Vary until its lowering gives it one.
const NoArg = -1

// The modes of a Vary.
const (
	InOrder     = ""
	Cycle       = "cycle"
	Once        = "once"
	Shuffle     = "shuffle"
	ShuffleOnce = "shuffle once"
	ShuffleStop = "shuffle stop"
)

// MendMode is the mend for a mode that there is not.
const MendMode = "write nothing, cycle, once, shuffle, shuffle once or shuffle stop"

// Mode reads the mode of a Vary, and reports whether it is one.
func Mode(written string) (string, bool) {
	mode := strings.ToLower(strings.Join(strings.Fields(written), " "))
	return mode, slices.Contains([]string{InOrder, Cycle, Once, Shuffle, ShuffleOnce, ShuffleStop}, mode)
}

// Ordinal is the Name of a Plural that goes by the rules for 1st, 2nd and 3rd.
const Ordinal = "ordinal"

// Part is a piece of a template.
type Part struct {
	Kind   PartKind
	Arg    int32
	At     int32 // in the source: of its expression if it has one, and else of its brace
	Amount float64
	Name   string
	Text   string
	Forms  []Form
}

// Form is one wording of a part.
type Form struct {
	Name  string // in a plural or select
	Parts []Part
	Arg   int32 // in an If: its condition, or NoArg
	At    int32 // of that condition in the source
	Range       // of the wording in the source, but for a plural's or select's
}

// Mistake is an error in a text.
type Mistake struct {
	Text    string // the part that is wrong
	At      int
	Message string
	Mend    string
	Limit   bool // the text is past one
}

// Binder gives the expression in a pair of braces its argument number.
type Binder func(expression string) int32

// IsPlain reports whether dialogue text has no tags, arguments or escapes.
func IsPlain(src string) bool {
	return strings.IndexByte(src, '{') < 0 && strings.IndexByte(src, '\\') < 0
}

// Parser reads dialogue texts one after another. Its zero value is ready.
type Parser struct {
	expressions []string
	parts       slab.Of[Part]
}

// Parse reads a text, with its tags and escapes. Any name will do for a style.
// The argument of each part is a position in the expressions, which last until the next call.
func (shared *Parser) Parse(src string) (t Template, expressions []string, mistakes []Mistake) {
	if IsPlain(src) {
		return Template{Plain: src}, nil, nil
	}
	p := parser{src: src, end: len(src), expressions: shared.expressions[:0], room: &shared.parts, count: NoArg}
	t = Make(src, p.all())
	shared.expressions = p.expressions
	return t, p.expressions, p.mistakes
}

// Make returns the template that has these parts.
func Make(src string, parts []Part) Template {
	if len(parts) == 0 {
		return Template{}
	}
	if len(parts) == 1 && parts[0].Kind == Literal {
		return Template{Plain: parts[0].Text}
	}
	t := Template{Plain: src, Parts: parts}
	t.Varies = Any(parts, func(part *Part) bool { return part.Kind >= If && part.Kind <= Join })
	if !slices.ContainsFunc(parts, func(part Part) bool { return part.Kind == Insert || part.Kind >= Plural }) {
		drawn := new(Drawn)
		new(Pen).compose(drawn, &t, nil)
		drawn.Spans, t.fixed = slices.Clip(drawn.Spans), drawn
	}
	return t
}

// Any reports whether test holds for one of the parts, those in forms included. It tries them in order.
func Any(parts []Part, test func(*Part) bool) bool {
	for i := range parts {
		if test(&parts[i]) {
			return true
		}
		for j := range parts[i].Forms {
			if Any(parts[i].Forms[j].Parts, test) {
				return true
			}
		}
	}
	return false
}

// Each calls visit with each of the parts in order, those in forms included.
func Each(parts []Part, visit func(*Part)) {
	Any(parts, func(part *Part) bool {
		visit(part)
		return false
	})
}

// For returns the text of an option as it is in one place: InMenu or WhenSaid. A menu has no joins.
func (t *Template) For(place string) Template {
	if !t.Varies {
		return *t
	}
	kept := Template{Plain: t.Plain, Parts: partsFor(t.Parts, place), Translated: t.Translated, Varies: true}
	if kept.Parts == nil {
		kept.Parts = []Part{{}}
	}
	return kept
}

func partsFor(parts []Part, place string) []Part {
	var kept []Part
	for _, part := range parts {
		switch {
		case part.Kind == Only && part.Name == place:
			kept = append(kept, partsFor(part.Forms[0].Parts, place)...)
		case part.Kind == Only || part.Kind == Join && place == InMenu:
		default:
			part.Forms = slices.Clone(part.Forms)
			for i := range part.Forms {
				part.Forms[i].Parts = partsFor(part.Forms[i].Parts, place)
			}
			kept = append(kept, part)
		}
	}
	return kept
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
	Each(t.Parts, func(part *Part) {
		if part.Kind == Batch {
			numbers = append(numbers, part.Arg)
		}
	})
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
		case part.Kind == Insert || part.Kind == List:
			out.WriteString(insert)
		case len(part.Forms) > 0:
			out.WriteString(spell(part.Forms[len(part.Forms)-1].Parts, insert))
		}
	}
	return out.String()
}
