package dialogue

import (
	"bytes"
	"slices"
	"strings"

	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/format/dialogue/syntax"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// declarations is what a script declares for the whole project, as it is read. [defineAll] gives each its meaning.
type declarations struct {
	declared      []*declaration
	functions     []*function
	firsts        []assign // the locals whose first value is worked out with the constants
	functionSlots []ir.Reg
}

// declaration is a [var], [lasting], [define], [enum] or [function].
type declaration struct {
	*syntax.Declaration
	script *Script
	word   string
	body   *function // of a function, and of a [define] in case it is no constant
}

// declares reports whether a bracket is a declaration, which does nothing where it stands.
func declares(b *syntax.Bracket) bool { return b.Is("local") || b.Declares() }

// declare notes a declaration. Lines is the body of a [function] block.
func (s *Script) declare(b *syntax.Bracket, lines []syntax.Line) {
	parsed, mistake := syntax.ParseDeclaration(b)
	if mistake != nil {
		s.fail(snip(mistake.Token), mistake.Mend, "%s", mistake.Message)
	}
	if parsed.Name.Text == "" {
		return
	}
	d := &declaration{Declaration: parsed, script: s, word: b.Word}
	if d.word == "function" || d.word == "define" {
		d.body = &function{declaration: d, lines: slices.Clone(lines)}
		s.functions = append(s.functions, d.body)
	}
	s.declared = append(s.declared, d)
}

func (r *reader) local(b *syntax.Bracket) {
	if b.Assign == nil || b.Assign.Op != '=' || expr.NameLength(b.Assign.Place.Text) < len(b.Assign.Place.Text) {
		r.fail(snip(b.Inner), "write it like [local asked = false]", "a local needs a name and a first value")
		return
	}
	a := assignOf(b)
	r.addLocal(a.name, value.Value{})
	if a.text != "" {
		r.firsts = append(r.firsts, a)
	}
}

// declareList reads the "declare" of a JSON file, each of whose items is what a script has in a pair of brackets.
func (r *jsonReader) declareList(list *source.JSON) {
	var script []byte // with each item where the file has it, so that mistakes are placed there
	for item := range list.All {
		if r.fits(item, Text, `each of "declare"`) {
			script = append(script, bytes.Repeat([]byte{'\n'}, max(0, int(r.at(item).at)-len(script)))...)
			script = append(script, "["+strings.ReplaceAll(item.Text, "\n", " ")+"]"...)
		}
	}
	file := syntax.Parse(string(script), r.Syntax())
	for _, m := range file.Mistakes {
		r.fail(snip(m.Token), m.Mend, "%s", m.Message)
	}
	for i := range file.Lines {
		line := &file.Lines[i]
		if b := line.Pieces[0].Bracket; len(line.Pieces) == 1 && b.Declares() {
			r.declare(b, line.Body)
		} else {
			r.fail(snip(line.Token), "begin it with var, lasting, define, enum or function", "this is not a declaration")
		}
	}
}
