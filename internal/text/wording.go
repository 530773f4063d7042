package text

import (
	"bytes"
	"slices"
	"strings"

	"github.com/weft/weft/internal/value"
)

// taken returns which form of an If or a Vary is drawn, or -1.
func taken(part *Part, args []value.Value) int {
	if part.Kind == If {
		return slices.IndexFunc(part.Forms, func(f Form) bool { return f.Arg == NoArg || args[f.Arg].Float() == Holds })
	}
	if n := args[part.Arg].Int(); n > 0 {
		return int((n - 1) % int64(len(part.Forms))) // a translation may have fewer
	}
	return -1
}

// wording draws the form that is taken. The others leave the marks of their batches, so that a batch is known by its position.
func (p *Pen) wording(part *Part, args []value.Value, d *Drawn) {
	chosen := taken(part, args)
	for i := range part.Forms {
		if i == chosen {
			p.parts(part.Forms[i].Parts, args, d)
		} else {
			p.passOver(part.Forms[i].Parts, d)
		}
	}
}

func (p *Pen) passOver(parts []Part, d *Drawn) {
	for i := range parts {
		if parts[i].Kind == Batch {
			d.Marks = append(d.Marks, Mark{Kind: Batch, At: len(p.buf)})
		}
		for j := range parts[i].Forms {
			p.passOver(parts[i].Forms[j].Parts, d)
		}
	}
}

func (p *Pen) join() {
	if len(p.buf) == 0 {
		p.ends |= JoinsBefore
	}
	p.joinAt = len(p.buf)
}

// tidyParts is parts for a template that varies.
func (p *Pen) tidyParts(parts []Part, args []value.Value, d *Drawn) {
	for i := range parts {
		part, from := &parts[i], len(p.buf)
		switch {
		case part.Kind == Literal:
			p.buf = append(p.buf, part.Text...)
		case part.Kind != Insert:
			p.tag(part, args, d)
			continue
		case p.standIn != "":
			p.buf = append(p.buf, p.standIn...)
		case !args[part.Arg].IsNull() && from < 16*value.MaxString:
			p.buf = value.AppendText(p.buf, args[part.Arg])
		}
		p.squeeze(from)
	}
}

// squeeze drops, from an offset of the buffer on, each space that starts a line or follows another.
func (p *Pen) squeeze(from int) {
	kept := p.buf[:from]
	for _, c := range p.buf[from:] {
		switch {
		case c == ' ' && len(kept) == 0:
			p.ends |= SpaceBefore
		case c != ' ' || kept[len(kept)-1] != ' ' && kept[len(kept)-1] != '\n':
			kept = append(kept, c)
		}
	}
	p.buf = kept
}

// trim drops the space at the end of the buffer, and says how the text ends.
func (p *Pen) trim(d *Drawn) {
	size := len(bytes.TrimRight(p.buf, " "))
	d.Ends = p.ends
	if size < len(p.buf) {
		d.Ends |= SpaceAfter
	}
	if p.joinAt >= size {
		d.Ends |= JoinsAfter
	}
	if size == 0 {
		d.Ends = Blank
	}
	p.buf = p.buf[:size]
	for i := range d.Marks {
		d.Marks[i].At = min(d.Marks[i].At, size)
	}
	for i := range d.Spans {
		d.Spans[i].End = min(d.Spans[i].End, size)
	}
	d.Spans = slices.DeleteFunc(d.Spans, func(s Span) bool { return s.Start >= s.End })
}

// Indent puts a space before a drawn text.
func (d *Drawn) Indent() {
	d.Text, d.Spans = " "+d.Text, slices.Clone(d.Spans)
	for i := range d.Spans {
		d.Spans[i].Start++
		d.Spans[i].End++
	}
	for i := range d.Marks {
		d.Marks[i].At++
	}
}

// AnyValue stands for each value in a text that is read out.
const AnyValue = "{…}"

// Wording returns which of [Template.Wordings] a text has with these arguments.
func (p *Pen) Wording(t *Template, args []value.Value) string {
	if t.Parts == nil {
		return tidy(t.Plain)
	}
	p.start(t)
	p.varies, p.standIn = true, AnyValue
	p.parts(t.Parts, args, new(Drawn))
	p.standIn = ""
	return tidy(string(p.buf))
}

func tidy(s string) string { return strings.Join(strings.Fields(s), " ") }

// HasForms reports whether a text has more than one wording, values aside.
func (t *Template) HasForms() bool {
	return slices.ContainsFunc(t.Parts, func(part Part) bool { return part.Forms != nil })
}

// Wordings returns each way that a text can be read out, without tags and with [AnyValue] for each value.
// It stops at most, and reports whether those are all.
func (t *Template) Wordings(most int) (wordings []string, all bool) {
	if t.Parts == nil {
		return []string{tidy(t.Plain)}, true
	}
	spelt, all := spellAll(t.Parts, most)
	for _, s := range spelt {
		s = tidy(s)
		if s != "" && !slices.Contains(wordings, s) {
			wordings = append(wordings, s)
		}
	}
	return wordings, all
}

func spellAll(parts []Part, most int) (ways []string, all bool) {
	ways, all = []string{""}, true
	for i := range parts {
		part := &parts[i]
		var endings []string
		switch {
		case part.Kind == Literal:
			endings = []string{part.Text}
		case part.Kind == Insert || part.Kind == List:
			endings, part = []string{AnyValue}, &Part{Kind: Insert}
		case part.Forms == nil:
			continue
		}
		for _, form := range part.Forms {
			some, whole := spellAll(form.Parts, most)
			endings, all = append(endings, some...), all && whole
		}
		if mayBeEmpty(part) {
			endings = append(endings, "")
		}
		all = all && len(ways)*len(endings) <= most
		longer := make([]string, min(most, len(ways)*len(endings)))
		for j := range longer {
			longer[j] = ways[j/len(endings)] + endings[j%len(endings)]
		}
		ways = longer
	}
	return ways, all
}

// mayBeEmpty reports whether it is in order for none of a part's forms to be drawn.
func mayBeEmpty(part *Part) bool {
	switch part.Kind {
	case If:
		return part.Forms[len(part.Forms)-1].Arg != NoArg
	case Vary:
		return part.Name == Once || part.Name == ShuffleOnce
	}
	return false
}
