package dialogue

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/text"
)

// translation parses a translated text, or returns nil if the source must stand in for it. It may move arguments and tags,
// choose its wordings by other conditions, and read further variables, which are then worked out in every language.
// Whatever it does, the story runs as the source has it.
func (l *lowering) translation(p *plan, source *text.Template, src snippet, language string, found ir.Translation) *text.Template {
	complain := func(mend, format string, args ...any) {
		d := l.locate(snippet{at: src.at}, diag.Mended(diag.Warnf(diag.Translation, ""), mend))
		d.Message = fmt.Sprintf("the %s translation of %s:%d %s", language, d.File, d.Line, fmt.Sprintf(format, args...))
		if found.File != nil {
			d.Source = ""
			found.File.At(int(found.Offset), 0, d)
		}
		if l.isNew(src, d.Message) {
			l.findings = append(l.findings, d)
		}
	}
	if len(found.Text) > MaxLine {
		complain("shorten it", "is longer than %d bytes", MaxLine)
		return nil
	}
	if text.IsPlain(found.Text) && source.Parts == nil {
		return &text.Template{Plain: found.Text}
	}

	t, wanted, mistakes := l.parseWords(found.Text)
	for _, m := range mistakes {
		complain(m.Mend, "has a mistake: %s", m.Message)
	}
	added := map[string]*expr.Expr{}
	for _, expression := range wanted {
		if p.uses[expression] != nil || p.uses[keyOf(text.If, expression)] != nil {
			added[expression], _ = expr.Parse(expression) // any mistake is the source's
			continue
		}
		const mend = "copy what is in braces from the source, or use plain variables"
		switch e, err := expr.Parse(expression); {
		case err != nil:
			complain(mend, "has a mistake in {%s}: %s", expression, err.Message)
		case l.scope.HasEffect(e):
			complain(mend, "adds {%s}, which has an effect", expression)
		case !l.scope.CallsKnown(e):
			complain(mend, "adds {%s}, which is not a call that a translation may make", expression)
		case e.Kind == expr.Variable && !l.declared(e.Name) && dropped(source, p.uses, wanted) != "":
			complain(`leave names in braces as they are, or declare this one under "variables" in weft.json`,
				"has {%s} in place of {%s}", expression, dropped(source, p.uses, wanted))
		default:
			added[expression] = e
			continue
		}
		return nil
	}
	if mistakes != nil {
		return nil
	}
	if count(t.Parts, text.Vary) > count(source.Parts, text.Vary) {
		complain("keep the source's {@vary} tags, or fewer", "adds a {@vary}")
		return nil
	}
	if !l.reuseArguments(p, &t, wanted, added, src) {
		complain("keep it under the same {@if} as the source has it", "moves something that has an effect")
		return nil
	}
	if text.Any(t.Parts, lacksOther) {
		complain(`add other="…"`, "has a plural that shows nothing for some numbers")
	}
	if !slices.Equal(t.Batches(), source.Batches()) {
		complain("keep each tag once, in the same order", "drops, repeats or reorders {@c} tags; the batches still run once each, in the source's order")
	}
	return &t
}

func count(parts []text.Part, kind text.PartKind) (n int) {
	text.Each(parts, func(part *text.Part) {
		if part.Kind == kind {
			n++
		}
	})
	return n
}

// reuseArguments gives a translation the arguments that the plan has, wherever they are worked out when it needs them, and adds the
// others. It reports false, and adds none, if that would give the story an effect that the source does not have.
func (l *lowering) reuseArguments(p *plan, t *text.Template, wanted []string, parsed map[string]*expr.Expr, src snippet) bool {
	seen, ok, before, uses := map[string]int{}, true, len(p.args), maps.Clone(p.uses)
	n := numbering{expressions: wanted, given: map[int32]int32{}, formsOf: func(vary int32) int { return p.args[vary].forms }}
	n.argument = func(a argument, expression string, _ int32) int32 {
		key := keyOf(a.kind, expression)
		usable := slices.DeleteFunc(slices.Clone(p.uses[key]), func(arg int32) bool { return a.kind != text.Vary && !p.covers(&p.args[arg], &a) })
		if len(usable) > 0 {
			seen[key]++
			return usable[min(seen[key], len(usable))-1]
		}
		a.src, a.e = snippet{at: src.at}, parsed[expression]
		ok = ok && a.e != nil && !l.scope.HasEffect(a.e)
		if ok && l.local != nil {
			l.findLocals(a.e, a.src)
		}
		added := p.add(key, a)
		l.b.NoteAdded(p.args[added].name, ir.Added{Expression: expression, Condition: a.kind == text.If})
		return added
	}
	n.parts(t.Parts, ir.Taken{}, "")
	if !ok {
		p.args, p.uses = p.args[:before], uses
		return false
	}
	spellChoices(p, t.Parts)
	return true
}

// covers reports whether an argument is worked out whenever another would be.
func (p *plan) covers(have, want *argument) bool {
	under := want.under
	for under != have.under && under.Is != 0 {
		under = p.args[under.Arg].under
	}
	return under == have.under && (have.place == "" || have.place == want.place)
}

// declared reports whether a name is a local of the script, or a global with a declaration.
func (l *lowering) declared(name string) bool {
	slot, global := l.b.Globals[name]
	return l.Unit.Var(name) != nil || global && l.b.Shared[slot].Declared
}

// dropped returns an expression that the source shows and a translation does not, or "".
func dropped(source *text.Template, uses map[string][]int32, kept []string) string {
	for _, key := range slices.Sorted(maps.Keys(uses)) {
		inSource := text.Any(source.Parts, func(part *text.Part) bool {
			if part.Kind == text.If {
				return slices.ContainsFunc(part.Forms, func(f text.Form) bool { return f.Arg == uses[key][0] })
			}
			return (part.Kind == text.Insert || part.Forms != nil) && part.Kind != text.Vary && part.Arg == uses[key][0]
		})
		if expression := strings.TrimPrefix(key, keyOf(text.If, "")); inSource && !slices.Contains(kept, expression) {
			return expression
		}
	}
	return ""
}
