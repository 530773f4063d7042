package dialogue

import (
	"slices"

	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// intoField is the field of a held action that names the variable for its result.
const intoField = "into"

// withInto turns the `into won` that may end a held action's words into a field.
// It also takes `into won=result`, as a call is written.
func withInto(words []word) []word {
	n := len(words)
	if n < 2 {
		return words
	}
	if into := words[n-2]; into.key != "" || into.quoted || into.braced || into.text != intoField {
		return words
	}
	name := words[n-1]
	if name.key != "" {
		name.text = name.key
	}
	name.key, name.quoted = intoField, true
	return append(words[:n-2:n-2], name)
}

// hold lowers a command at which the story waits until the game has finished it.
func (l *lowering) hold(c *command, decl *verb.Verb, p place, skip lower.Label) {
	action, into := *c, snippet{}
	wantsResult := c.field(intoField) != nil && !slices.Contains(verb.PortNames(decl.Params), intoField)
	if wantsResult {
		into = c.word(intoField)
		action.fields = slices.DeleteFunc(slices.Clone(c.fields), func(f field) bool { return f.name == intoField })
	}
	if wantsResult && (into.text == "" || expr.NameLength(into.text) != len(into.text)) {
		l.fail(c.snippet, "write it like ["+c.text+" into won]", "into must name the variable that takes the result")
		return
	}
	l.present(&action, decl, p, skip)
	if wantsResult {
		result := l.b.Temp(value.Any)
		l.b.Commands[len(l.b.Commands)-1].Results = []ir.Reg{result}
		l.scope.Store(into.text, result.Val())
	}
}
