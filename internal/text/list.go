package text

import (
	"golang.org/x/text/language"

	"github.com/weft/weft/internal/value"
)

// listForms is the forms that a List may have: what parts its items, what parts the last two, the same for a list of only two, and what stands for none.
var listForms = []string{"comma", "and", "two", "none"}

// list draws the items of a list in words. Anything else is a list of one.
func (p *Pen) list(part *Part, args []value.Value, d *Drawn) {
	if p.standIn != "" {
		p.buf = append(p.buf, p.standIn...)
		return
	}
	whole := args[part.Arg]
	items := value.Elements(whole)
	if whole.Kind() != value.List && !whole.IsNull() {
		items = []value.Value{whole}
	}
	if len(items) == 0 {
		p.firstForm(part, args, d, "", "none")
	}
	last := ", " // Weft knows the word of no language but English
	if base, _ := p.language().Base(); base == english {
		last = " and "
	}
	for i := 0; i < len(items) && len(p.buf) < 16*value.MaxString; i++ {
		switch {
		case i == 0:
		case i < len(items)-1:
			p.firstForm(part, args, d, ", ", "comma")
		case i == 1 && formNamed(part, "two") != nil:
			p.firstForm(part, args, d, last, "two")
		case last == ", ":
			p.firstForm(part, args, d, last, "and", "comma")
		default:
			p.firstForm(part, args, d, last, "and")
		}
		p.buf = value.AppendText(p.buf, items[i])
	}
}

var english, _ = language.English.Base()

// firstForm draws the first of the named forms that a part has, and with none, otherwise.
func (p *Pen) firstForm(part *Part, args []value.Value, d *Drawn, otherwise string, names ...string) {
	if form := formNamed(part, names...); form != nil {
		p.parts(form, args, d)
	} else {
		p.buf = append(p.buf, otherwise...)
	}
}
