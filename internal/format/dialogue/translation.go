package dialogue

import (
	"fmt"
	"maps"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/text"
)

// translation parses a translated text, or returns nil if the source must stand in for it. It may move arguments and tags,
// and read further variables, but whatever it does, the batches run as the source has them. Uses gives the arguments
// of each expression so far, and add lowers another, which is then evaluated in every language.
func (l *lowering) translation(source *text.Template, src snippet, language string, found ir.Translation, uses map[string][]int32, add func(string, *expr.Expr) int32) *text.Template {
	complain := func(mend, format string, args ...any) {
		d := l.locate(snippet{at: src.at}, diag.Mended(diag.Warnf(diag.Translation, ""), mend))
		d.Message = fmt.Sprintf("the %s translation of %s:%d %s", language, d.File, d.Line, fmt.Sprintf(format, args...))
		if found.File != nil {
			d.Source = ""
			found.File.At(int(found.Offset), 0, d)
		}
		l.findings = append(l.findings, d)
	}
	if len(found.Text) > MaxLine {
		complain("shorten it", "is longer than %d bytes", MaxLine)
		return nil
	}
	if text.IsPlain(found.Text) && source.Parts == nil {
		return &text.Template{Plain: found.Text}
	}

	var wanted []string
	t, mistakes := text.Parse(found.Text, func(expression string) int32 {
		wanted = append(wanted, expression)
		return 0
	})
	mistakes = append(mistakes, l.unknownTags(&t)...)
	for _, m := range mistakes {
		complain(m.Mend, "has a mistake: %s", m.Message)
	}
	added := map[string]*expr.Expr{}
	for _, expression := range wanted {
		if uses[expression] != nil {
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
		case e.Kind == expr.Variable && !l.declared(e.Name) && dropped(source, uses, wanted) != "":
			complain(`leave names in braces as they are, or declare this one under "variables" in weft.json`,
				"has {%s} in place of {%s}", expression, dropped(source, uses, wanted))
		default:
			added[expression] = e
			continue
		}
		return nil
	}
	if mistakes != nil {
		return nil
	}
	if len(wanted) > 0 {
		seen := map[string]int{}
		t, _ = text.Parse(found.Text, func(expression string) int32 {
			if uses[expression] == nil {
				add(expression, added[expression])
			}
			seen[expression]++
			return uses[expression][min(seen[expression], len(uses[expression]))-1]
		})
	}
	if slices.ContainsFunc(t.Parts, lacksOther) {
		complain(`add other="…"`, "has a plural that shows nothing for some numbers")
	}
	if !slices.Equal(t.Batches(), source.Batches()) {
		complain("keep each tag once, in the same order", "drops, repeats or reorders {@c} tags; the batches still run once each, in the source's order")
	}
	return &t
}

// declared reports whether a name is a local of the script, or a global with a declaration.
func (l *lowering) declared(name string) bool {
	slot, global := l.b.Globals[name]
	return l.Unit.Var(name) != nil || global && l.b.Shared[slot].Declared
}

// dropped returns an expression that the source shows and a translation does not, or "".
func dropped(source *text.Template, uses map[string][]int32, kept []string) string {
	for _, expression := range slices.Sorted(maps.Keys(uses)) {
		inSource := slices.ContainsFunc(source.Parts, func(part text.Part) bool {
			return (part.Kind == text.Insert || part.Forms != nil) && part.Arg == uses[expression][0]
		})
		if inSource && !slices.Contains(kept, expression) {
			return expression
		}
	}
	return ""
}
