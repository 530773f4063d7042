package dialogue

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/verb"
)

// doubt notes something that runs as it is written, and is most likely not what the writer meant.
func (s *Script) doubt(where snippet, message, mend string) {
	if len(s.findings) < maxMistakes && s.isNew(where, message) {
		s.findings = append(s.findings, s.locate(where, diag.Mended(diag.Warnf(diag.Syntax, "%s", message), mend)))
	}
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
		return slices.Concat(Controls(), Keywords(), l.Verbs.Names())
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
