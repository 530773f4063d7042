package dialogue

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/slab"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// plan is what must be worked out before the texts of one line or option can be drawn, in any language.
// It is made first, from all of those texts, and then lowered.
type plan struct {
	node     int32 // whose varying wordings these are
	args     []argument
	prefix   string             // of the names that saves give the arguments of the text being added
	uses     map[string][]int32 // in that text, the arguments that have each key
	useLists slab.Of[int32]
	wordings []wording  // of the main text as it is written
	batches  []ir.Taken // for each of its {@c} tags
}

// argument is a value in braces, the condition of a wording, or the number of the wording that a {@vary} has come to.
type argument struct {
	kind  text.PartKind // Insert, If or Vary
	name  string
	src   snippet
	e     *expr.Expr
	under ir.Taken // the wording that it stands in
	place string   // text.InMenu or text.WhenSaid, if it stands in one
	mode  string   // of a Vary
	forms int      // likewise
	slot  ir.Slot
}

// wording is a form of an {@if} or a {@vary}.
type wording struct {
	text.Range
	ir.Taken
	head        snippet // the tag that begins it
	text, place string
}

// newPlan starts a plan, in the storage of the one before.
func (l *lowering) newPlan(node int32) *plan {
	p := l.plan
	p.node = node
	p.args = p.args[:0]
	p.wordings = p.wordings[:0]
	p.batches = p.batches[:0]
	return p
}

// within returns the innermost wording that holds an offset of the main text. No wording holds 0.
func (p *plan) within(offset int32) ir.Taken {
	for _, w := range slices.Backward(p.wordings) {
		if w.Start <= int(offset) && int(offset) <= w.End {
			return w.Taken
		}
	}
	return ir.Taken{}
}

// add gives a key a further argument.
func (p *plan) add(key string, a argument) int32 {
	a.name = p.prefix + key
	earlier, index := p.uses[key], int32(len(p.args))
	if len(earlier) > 0 {
		a.name += " #" + strconv.Itoa(len(earlier)+1)
	}
	p.args = append(p.args, a)
	p.uses[key] = p.useLists.Append(earlier, index)
	return index
}

// keyOf returns what the uses of an argument have in common.
func keyOf(kind text.PartKind, expression string) string {
	switch kind {
	case text.If:
		return "@if " + expression
	case text.Vary:
		return "@vary"
	}
	return expression
}

// phrase parses a text and its translations, and adds their arguments to the plan, under names with a prefix. The main text has none.
func (l *lowering) phrase(p *plan, out *ir.Phrase, src written, key ir.TextKey, prefix string) {
	out.Source.Plain = src.text
	if len(src.text) > MaxLine {
		l.refuse(snippet{at: src.at}, diag.Mended(diag.Errorf(diag.Limit, "the text is longer than %d bytes", MaxLine), "split it"))
		return
	}
	if text.IsPlain(src.text) && l.b.Translated == nil {
		return
	}
	out.Source = l.template(p, src, prefix)
	l.b.Translations(out, key, src.text, nil, func(language string, translation ir.Translation) *text.Template {
		return l.translation(p, &out.Source, src.snippet, language, translation)
	})
}

// template parses a text as it is written, and adds its arguments to the plan.
func (l *lowering) template(p *plan, src written, prefix string) text.Template {
	if p.uses == nil || len(p.uses) > 8 { // clearing a large map takes as long as filling it
		p.uses = map[string][]int32{}
	}
	clear(p.uses)
	p.prefix = prefix
	t, expressions, mistakes := l.parseWords(src.text)
	for _, m := range mistakes {
		l.refuse(src.part(m.Text, int32(m.At)), l.mistake(&expr.Error{Message: m.Message, Mend: m.Mend, Limit: m.Limit}))
	}
	if text.Any(t.Parts, lacksOther) {
		l.doubt(snippet{"{@plural", src.at}, "this plural shows nothing for most numbers", `add other="…"`)
	}
	n := numbering{expressions: expressions, given: map[int32]int32{}}
	n.argument = func(a argument, expression string, at int32) int32 {
		a.src = src.part(expression, at)
		if a.kind != text.Vary {
			a.e = l.parse(a.src)
		}
		return p.add(keyOf(a.kind, expression), a)
	}
	if prefix == "" {
		n.batch = func(under ir.Taken) { p.batches = append(p.batches, under) }
		n.wording = func(form *text.Form, taken ir.Taken, place string) {
			head := max(0, strings.LastIndex(src.text[:form.Start], "{@"))
			p.wordings = append(p.wordings, wording{form.Range, taken, src.part(src.text[head:form.Start], int32(head)), src.text[form.Start:form.End], place})
		}
	}
	n.parts(t.Parts, ir.Taken{}, "")
	spellChoices(p, t.Parts)
	return t
}

// parseWords is [text.Parser.Parse], and also reports the styles that the game does not have. The expressions last until the next call.
func (l *lowering) parseWords(src string) (t text.Template, expressions []string, mistakes []text.Mistake) {
	t, expressions, mistakes = l.texts.Parse(src)
	text.Each(t.Parts, func(part *text.Part) {
		if part.Kind != text.Open && part.Kind != text.Close || text.IsBuiltinStyle(part.Name) || slices.Contains(l.Styles, part.Name) {
			return
		}
		tag, mend := src[part.At:][:text.Closing(src[part.At:])+1], text.MendTag
		if near := l.b.Suggest(part.Name, func() []string { return l.Styles }); near != "" {
			mend = near
		}
		mistakes = append(mistakes, text.Mistake{Text: tag, At: int(part.At), Message: "there is no tag " + tag, Mend: mend})
	})
	return t, expressions, mistakes
}

func lacksOther(part *text.Part) bool {
	return part.Kind == text.Plural && !slices.ContainsFunc(part.Forms, func(f text.Form) bool { return f.Name == "other" })
}

// numbering goes through a parsed text in order, and gives each part its argument in the plan.
type numbering struct {
	expressions []string
	given       map[int32]int32 // by the position of a plural's expression, its argument, which each # shares
	argument    func(a argument, expression string, at int32) int32
	formsOf     func(vary int32) int // if set, how many wordings the source's {@vary} has
	batch       func(under ir.Taken)
	wording     func(form *text.Form, taken ir.Taken, place string)
}

func (n *numbering) parts(parts []text.Part, under ir.Taken, place string) {
	for i := range parts {
		switch part := &parts[i]; part.Kind {
		case text.Literal, text.Pause, text.Speed, text.Open, text.Close, text.Join:
		case text.Batch:
			if n.batch != nil && place != text.InMenu {
				n.batch(under)
			}
		case text.If:
			n.conditions(part, under, place)
		case text.Vary:
			n.varying(part, under, place)
		case text.Only:
			n.parts(part.Forms[0].Parts, under, part.Name)
		default:
			n.value(part, under, place)
		}
	}
}

func (n *numbering) value(part *text.Part, under ir.Taken, place string) {
	arg, shared := n.given[part.Arg]
	if !shared {
		arg = n.argument(argument{kind: text.Insert, under: under, place: place}, n.expressions[part.Arg], part.At)
	}
	if part.Kind == text.Plural {
		n.given[part.Arg] = arg
	}
	part.Arg = arg
	for i := range part.Forms {
		n.parts(part.Forms[i].Parts, under, place)
	}
}

func (n *numbering) conditions(part *text.Part, under ir.Taken, place string) {
	for i := range part.Forms {
		form, taken := &part.Forms[i], under
		if form.Arg != text.NoArg {
			form.Arg = n.argument(argument{kind: text.If, under: under, place: place}, n.expressions[form.Arg], form.At)
			taken, under = ir.Taken{Arg: form.Arg, Is: text.Holds}, ir.Taken{Arg: form.Arg, Is: text.Fails}
		}
		n.form(form, taken, place)
	}
}

func (n *numbering) varying(part *text.Part, under ir.Taken, place string) {
	part.Arg = n.argument(argument{kind: text.Vary, under: under, place: place, mode: part.Name, forms: len(part.Forms)}, "{", part.At)
	for i := range part.Forms {
		taken := ir.Taken{Arg: part.Arg, Is: int32(i + 1)}
		if n.formsOf != nil && n.formsOf(part.Arg) != len(part.Forms) {
			taken = under
		}
		n.form(&part.Forms[i], taken, place)
	}
}

func (n *numbering) form(form *text.Form, taken ir.Taken, place string) {
	if n.wording != nil {
		n.wording(form, taken, place)
	}
	n.parts(form.Parts, taken, place)
}

// spellChoices makes each {met ? "Hi" : "Hello"} a select among its words, which draws the same.
// The pseudo-locale and the recording sheets then see them as they see any wording.
func spellChoices(p *plan, parts []text.Part) {
	text.Each(parts, func(part *text.Part) {
		if part.Kind != text.Insert || p.args[part.Arg].e.Kind != expr.Choose || part.Name != "" {
			return
		}
		forms, open := formsOfChoice(p.args[part.Arg].e)
		if len(forms) == 0 || slices.ContainsFunc(forms, func(f text.Form) bool { return slices.Contains([]string{"other", "false", "0"}, f.Name) }) {
			return
		}
		if open {
			forms = append(forms, text.Form{Name: "other", Parts: []text.Part{{Kind: text.Insert, Arg: part.Arg, Name: "other"}}})
		}
		part.Kind, part.Forms = text.Select, forms
	})
}

// formsOfChoice returns a form for each text that a ? : can give, and whether it can give anything else.
func formsOfChoice(e *expr.Expr) (forms []text.Form, open bool) {
	switch {
	case e.Kind == expr.Choose:
		yes, yesOpen := formsOfChoice(e.Args[1])
		no, noOpen := formsOfChoice(e.Args[2])
		return append(yes, no...), yesOpen || noOpen
	case e.Kind == expr.Literal && e.Value.Kind() == value.String:
		return []text.Form{{Name: e.Value.String(), Parts: []text.Part{{Text: e.Value.String()}}}}, false
	}
	return nil, true
}

// tags adds the arguments of some tags to the plan, after those of the main text.
func (l *lowering) tags(p *plan, tags []tag) []ir.Tag {
	var out []ir.Tag
	for i, t := range tags {
		under, from := p.within(t.inText), len(p.args)
		out = append(out, ir.Tag{Text: l.template(p, written{snippet: t.snippet}, "tag "+strconv.Itoa(i+1)+" "), Under: under})
		for j := from; j < len(p.args); j++ {
			if p.args[j].under.Is == 0 {
				p.args[j].under = under
			}
		}
	}
	return out
}

// holdArguments gives a slot to each argument that has none yet, and returns them all.
func (l *lowering) holdArguments(p *plan) []ir.Slot {
	if len(p.args) == 0 {
		return nil
	}
	slots := l.slabs.slots.Take(len(p.args))
	for i := range p.args {
		a := &p.args[i]
		if a.slot.Name == "" {
			a.slot = l.b.Hold(a.name, value.Any)
		}
		slots[i] = a.slot
	}
	return slots
}

// evaluate lowers the working out of an argument. One in a wording that is not taken is left null.
func (l *lowering) evaluate(p *plan, index int) {
	b, a, skip := l.b, &p.args[index], l.b.NewLabel()
	cannotFail := a.kind == text.Insert && a.e.Kind == expr.Variable && b.Definitions[a.e.Name] == nil && !strings.Contains(a.e.Name, ".")
	if a.under.Is != 0 || !cannotFail {
		b.Set(a.slot.Reg, ir.Zero(value.Any))
	}
	l.unlessTaken(p.guard(a.under), skip)
	l.at(a.src)
	switch a.kind {
	case text.If:
		fails := b.NewLabel()
		b.Branch(b.Condition(l.scope.Test(a.e, fails)), false, fails)
		b.Set(a.slot.Reg, ir.Number(text.Holds))
		b.Jump(skip)
		b.Bind(fails)
		b.Set(a.slot.Reg, ir.Number(text.Fails))
	case text.Vary:
		b.Set(a.slot.Reg, l.vary(p.node, a.name, a.mode, a.forms))
	default:
		b.Set(a.slot.Reg, l.scope.Lower(a.e, skip))
	}
	b.Bind(skip)
	b.Release()
}

// statedWordings returns the wordings that the main text has in a place, but for those that are empty.
func (l *lowering) statedWordings(p *plan, place string) []ir.Wording {
	var stated []ir.Wording
	for _, w := range p.wordings {
		if w.End > w.Start && (w.place == "" || w.place == place) {
			shuffles := strings.HasPrefix(p.args[w.Arg].mode, text.Shuffle)
			stated = append(stated, ir.Wording{Taken: w.Taken, Text: w.text, Offset: int32(l.find(w.head)), Length: int32(len(w.head.text)), Shuffles: shuffles})
		}
	}
	return stated
}

// wordingGuard is a wording as code knows it: it is taken if the slot holds that number. The zero value always is.
type wordingGuard struct {
	slot ir.Reg
	is   int32
}

func (p *plan) guard(t ir.Taken) wordingGuard {
	if t.Is == 0 {
		return wordingGuard{}
	}
	return wordingGuard{p.args[t.Arg].slot.Reg, t.Is}
}

func (l *lowering) unlessTaken(g wordingGuard, skip lower.Label) {
	if g.is != 0 {
		l.b.Branch(l.b.Binary(ir.IntEqual, value.Bool, l.b.Convert(g.slot.Val(), value.Int), ir.Integer(int(g.is))), false, skip)
	}
}

// placed returns a phrase as it is in a menu, or when it is said.
func placed(p ir.Phrase, place string) ir.Phrase {
	p.Source, p.Other = p.Source.For(place), slices.Clone(p.Other)
	for i, t := range p.Other {
		if t != nil && t.Varies {
			kept := t.For(place)
			p.Other[i] = &kept
		}
	}
	return p
}
