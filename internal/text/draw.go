package text

import (
	"bytes"
	"slices"
	"strings"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/language"

	"github.com/weft/weft/internal/plural"
	"github.com/weft/weft/internal/value"
)

// Span is a styled stretch of a text. Spans are in order and do not overlap.
// Package weft declares it and Style again, so a new field goes in both.
type Span = struct {
	Start, End   int // byte offsets
	Bold, Italic bool
	Color        string  // as the writer gave it
	Ruby         string  // the reading shown above the stretch
	Styles       []Style // the game's own, outermost first
}

// Style is a use of one of the game's own styles, such as {@wave=2}.
type Style = struct {
	Name    string
	Setting string // what follows the =, or ""
}

// Mark is a tag that acts while a text is typed.
type Mark struct {
	Kind   PartKind // Batch, Pause or Speed
	At     int      // grapheme clusters before it
	Amount float64
}

// Drawn is a text with its arguments put in.
type Drawn struct {
	Text  string
	Spans []Span
	Marks []Mark
	Ends  Ends // of a template that varies
}

// Ends says how a drawn text meets the lines before and after it.
type Ends uint8

// What may be so of its ends.
const (
	JoinsBefore Ends = 1 << iota // it has a join before any of its words
	SpaceBefore                  // and a space there
	JoinsAfter                   // it has a join after all of its words
	SpaceAfter                   // and a space there
	Blank                        // it has no words
)

// Pen draws templates. Its zero value draws for English.
type Pen struct {
	Source, Language language.Tag // of the texts as written, and of translated ones

	buf   []byte
	kept  strings.Builder
	style Span
	open  []*Part

	rules   plural.Rules // that were used last
	rulesOf language.Tag

	// Of the text being drawn:
	translated, varies bool
	ends               Ends
	joinAt             int    // in the buffer, of its last join
	standIn            string // if set, it is drawn for each value
}

// Text draws t without its spans and marks.
func (p *Pen) Text(t *Template, args []value.Value) string {
	if t.Parts == nil {
		return t.Plain
	}
	return p.text(t, args)
}

func (p *Pen) text(t *Template, args []value.Value) string {
	if arg := t.loneArgument(args); !arg.IsNull() {
		return arg.String()
	}
	var d Drawn
	p.compose(&d, t, args)
	return d.Text
}

// Draw draws t into d, reusing the storage of its marks.
func (p *Pen) Draw(d *Drawn, t *Template, args []value.Value) {
	d.Marks = d.Marks[:0]
	d.Spans, d.Ends = nil, 0
	if t.Parts == nil {
		d.Text = t.Plain
	} else if arg := t.loneArgument(args); !arg.IsNull() {
		d.Text = arg.String()
	} else {
		p.compose(d, t, args)
	}
}

// loneArgument returns the value of a template that is one argument and nothing else, as a speaker often is. For any other it returns null.
func (t *Template) loneArgument(args []value.Value) value.Value {
	if len(t.Parts) == 1 && t.Parts[0].Kind == Insert {
		return args[t.Parts[0].Arg]
	}
	return value.Value{}
}

// block is the size of the memory that texts are cut from, so that several cost one allocation.
const block = 1024

func (p *Pen) compose(d *Drawn, t *Template, args []value.Value) {
	if t.fixed != nil {
		d.Text, d.Spans, d.Marks = t.fixed.Text, t.fixed.Spans, append(d.Marks, t.fixed.Marks...)
		return
	}
	p.start(t)
	p.parts(t.Parts, args, d)
	if len(p.open) > 0 {
		p.endSpan(d)
	}
	if p.varies {
		p.trim(d)
	}
	switch {
	case len(p.buf) > block/2 || args == nil:
		d.Text = string(p.buf)
	default:
		if p.kept.Cap()-p.kept.Len() < len(p.buf) {
			p.kept.Reset()
			p.kept.Grow(block)
		}
		p.kept.Write(p.buf)
		d.Text = p.kept.String()[p.kept.Len()-len(p.buf):]
	}
	if len(d.Marks) > 0 {
		countClusters(d)
	}
}

func (p *Pen) start(t *Template) {
	p.buf = p.buf[:0]
	p.open = p.open[:0]
	p.translated, p.varies = t.Translated, t.Varies
	p.ends, p.joinAt = 0, -1
}

// parts appends to the buffer, with byte offsets in the marks.
func (p *Pen) parts(parts []Part, args []value.Value, d *Drawn) {
	if p.varies {
		p.tidyParts(parts, args, d)
		return
	}
	for {
		var done int
		p.buf, done = appendWords(p.buf, parts, args)
		if done == len(parts) {
			return
		}
		p.tag(&parts[done], args, d)
		parts = parts[done+1:]
	}
}

// appendWords appends parts up to the first tag, and returns how many those were.
func appendWords(buf []byte, parts []Part, args []value.Value) ([]byte, int) {
	for i := range parts {
		part := &parts[i]
		switch {
		case part.Kind > Insert:
			return buf, i
		case part.Kind == Literal || args[part.Arg].IsNull():
			buf = append(buf, part.Text...)
		case len(buf) < 16*value.MaxString:
			buf = value.AppendText(buf, args[part.Arg])
		}
	}
	return buf, len(parts)
}

func (p *Pen) tag(part *Part, args []value.Value, d *Drawn) {
	switch part.Kind {
	case Open, Close:
		p.endSpan(d)
		p.restyle(part)
	case Plural, Select:
		p.parts(p.choose(part, args[part.Arg]), args, d)
	case List:
		p.list(part, args, d)
	case If, Vary:
		p.wording(part, args, d)
	case Only:
		p.parts(part.Forms[0].Parts, args, d)
	case Join:
		p.join()
	default:
		d.Marks = append(d.Marks, Mark{part.Kind, len(p.buf), part.Amount})
	}
}

func (p *Pen) endSpan(d *Drawn) {
	p.style.End = len(p.buf)
	if len(p.open) > 0 && p.style.End > p.style.Start {
		d.Spans = append(d.Spans, p.style)
	}
}

func (p *Pen) restyle(part *Part) {
	const deepest = 32 // styles left open beyond this are forgotten, oldest first
	if part.Kind == Open {
		p.open = append(p.open[max(0, len(p.open)-deepest):], part)
	} else {
		for i, open := range slices.Backward(p.open) {
			if open.Name == part.Name {
				p.open = slices.Delete(p.open, i, i+1)
				break
			}
		}
	}
	p.style = Span{Start: len(p.buf)}
	for _, open := range p.open {
		switch open.Name {
		case "b":
			p.style.Bold = true
		case "i":
			p.style.Italic = true
		case "color":
			p.style.Color = open.Text
		case "ruby":
			p.style.Ruby = open.Text
		default:
			p.style.Styles = append(p.style.Styles, Style{open.Name, open.Text})
		}
	}
}

// choose returns the form named by the value itself, else by its plural category, else "other".
func (p *Pen) choose(part *Part, arg value.Value) []Part {
	var room [32]byte
	switch {
	case part.Kind == Plural:
		name := value.AppendText(room[:0], value.OfNumber(arg.Float()))
		category := p.category(part, bytes.TrimPrefix(name, []byte("-")))
		return formNamed(part, string(name), category, "other")
	case arg.IsNull(): // it reads as the zero of what it meets
		return formNamed(part, "", "false", "0", "other")
	}
	return formNamed(part, string(value.AppendText(room[:0], arg)), "other")
}

// formNamed returns the form that has the first of some names that any has.
func formNamed(part *Part, names ...string) []Part {
	for _, name := range names {
		for i := range part.Forms {
			if part.Forms[i].Name == name {
				return part.Forms[i].Parts
			}
		}
	}
	return nil
}

// language returns that of the text being drawn.
func (p *Pen) language() language.Tag {
	tag := p.Source
	if p.translated {
		tag = p.Language
	}
	if tag == language.Und {
		return language.English
	}
	return tag
}

// category returns the plural category of a number as it is shown, without its sign.
func (p *Pen) category(part *Part, shown []byte) string {
	if tag := p.language(); tag != p.rulesOf {
		p.rulesOf, p.rules = tag, plural.For(tag)
	}
	if part.Name == Ordinal {
		return p.rules.Ordinal(shown)
	}
	return p.rules.Cardinal(shown)
}

// countClusters turns the marks' byte offsets into counts of whole clusters.
func countClusters(d *Drawn) {
	clusters, n, end := graphemes.FromString(d.Text), 0, 0
	for i := range d.Marks {
		for end < d.Marks[i].At && clusters.Next() {
			n, end = n+1, clusters.End()
		}
		d.Marks[i].At = n
	}
}

// Count returns the number of grapheme clusters in s.
func Count(s string) int {
	n := 0
	for clusters := graphemes.FromString(s); clusters.Next(); {
		n++
	}
	return n
}

// Prefix returns the first n grapheme clusters of s.
func Prefix(s string, n int) string {
	end := 0
	for clusters := graphemes.FromString(s); n > 0 && clusters.Next(); n-- {
		end = clusters.End()
	}
	return s[:end]
}
