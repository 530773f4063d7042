package yarn

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/tool/importer/draft"
)

// speller writes the expressions and texts of one node in Weft.
type speller struct {
	*story
	node     *node
	effect   *expr // a call whose result is not used
	commands *int  // in a translation, how many have been passed
}

// target spells a group for the node's script.
func (s *speller) target(g *group) string {
	if home := g.nodes[0].file; home != s.node.file {
		return home.script.Name + "#" + g.label
	}
	return g.label
}

func (s *speller) expr(e *expr) draft.Expr {
	switch e.op {
	case opNumber:
		n, _ := strconv.ParseFloat(e.text, 64) // the parser has read it
		return draft.Atom(strconv.FormatFloat(n, 'f', -1, 64))
	case opBool:
		return draft.Atom(e.text)
	case opString:
		return draft.Text(e.text)
	case opVariable:
		return draft.Atom(s.variables[e.text].weft)
	case opCase:
		_, member, _ := strings.Cut(e.text, ".")
		return draft.Atom(s.enums[e.typ].weft + "." + draft.Identifier(member))
	case opCall:
		return s.call(e)
	case opNegate:
		return draft.Negative(s.expr(e.args[0]))
	case "not":
		return draft.Not(s.expr(e.args[0]))
	case "xor":
		return draft.Binary(s.expr(e.args[0]), "!=", s.expr(e.args[1]))
	}
	a, b := e.args[0], e.args[1]
	if (e.op == "==" || e.op == "!=") && a.typ == b.typ {
		return draft.Binary(s.expr(a), e.op, s.expr(b))
	}
	if e.op == "+" && (a.typ == opString || b.typ == opString) {
		return draft.Binary(s.printed(a), e.op, s.printed(b))
	}
	return draft.Binary(s.raw(a), e.op, s.raw(b))
}

// raw is expr, but gives a case of an enum as the number or text that Yarn keeps for it.
func (s *speller) raw(e *expr) draft.Expr {
	en := s.enums[e.typ]
	switch {
	case en == nil:
		return s.expr(e)
	case en.cases[0].raw == nil:
		return draft.Call("index_of", draft.Atom(en.weft), s.expr(e))
	case en.raws == "":
		en.raws = s.names.Unique(en.weft + "_values")
	}
	return draft.Index(draft.Atom(en.raws), s.expr(e))
}

// printed writes a value as Yarn shows it.
func (s *speller) printed(e *expr) draft.Expr {
	if e.typ == opBool {
		return draft.Choice(s.expr(e), draft.Text("True"), draft.Text("False"))
	}
	return s.raw(e)
}

func (s *speller) call(e *expr) draft.Expr {
	zero := draft.Atom("0")
	switch e.text {
	case "visited_count":
		return s.forTitle(e.args[0], s.visits)
	case "visited":
		return draft.Binary(s.forTitle(e.args[0], s.visits), ">", zero)
	case "has_any_content":
		return draft.Binary(s.forTitle(e.args[0], readyCount), ">", zero)
	case "string", "format_invariant":
		return draft.Call("text", s.printed(e.args[0]))
	case "format":
		return s.format(e)
	}
	args := make([]draft.Expr, len(e.args))
	for i, arg := range e.args {
		args[i] = s.raw(arg)
	}
	switch e.text {
	case "bool":
		if e.args[0].typ == opString {
			return draft.Binary(draft.Call("lower", draft.Call("trim", args[0])), "==", draft.Text("true"))
		}
		return draft.Binary(draft.Call("number", args[0]), "!=", zero)
	case "random":
		return s.library.Call("random_range_float", zero, draft.Atom("1"))
	case "random_range":
		return draft.Call("random", args...)
	case "dice":
		return draft.Call("random", draft.Atom("1"), args[0])
	case "round":
		return s.library.Call("yarn_round", args...)
	case "round_places", "random_range_float", "inc", "dec", "decimal":
		return s.library.Call(e.text, args...)
	case "min", "max", "floor", "ceil", "int", "number":
		return draft.Call(e.text, args...)
	}
	verb := s.declareVerb(&s.project.Settings.Verbs, e.At, e.text, len(args))
	typ := s.results[e.text]
	if s.enums[typ] != nil {
		s.report.Warn(e.At, fmt.Sprintf("the game's %s must give the name of a case of %s, and not its raw value", e.text, typ), "")
	}
	if e != s.effect {
		s.project.Settings.Verbs[verb].Pure = true
		s.project.Settings.Verbs[verb].Outputs = draft.Ports{{"result", cmp.Or(map[string]string{opNumber: "number", opBool: "bool", opString: "string"}[typ], "any")}}
	}
	return draft.Call(verb, args...)
}

func readyCount(g *group) draft.Expr {
	if g.salient {
		return draft.Call("ready", draft.Text(g.label))
	}
	return draft.Atom("1")
}

func (s *speller) format(e *expr) draft.Expr {
	if pattern := e.args[0]; pattern.op != opString || strings.Contains(strings.ReplaceAll(pattern.text, "{0}", ""), "{") {
		s.report.Differs(e.At, "Weft has no .NET formats, and puts the value in only for a plain {0}", "round the number, and write it in the line")
	}
	return draft.Call("replace", s.expr(e.args[0]), draft.Text("{0}"), draft.Call("text", s.printed(e.args[1])))
}

// declareVerb puts a command or function of the game's in weft.json, with room for that many arguments, and returns its name.
func (s *speller) declareVerb(verbs *map[string]*draft.Verb, at draft.At, written string, args int) string {
	name := draft.Identifier(written)
	if lower := strings.ToLower(name); slices.Contains(draft.ReservedFunctions, lower) || slices.Contains([]string{"jump_if", "input", "timer", "emit", "wait", "index_of", "lower"}, lower) {
		name += "_"
	}
	if *verbs == nil {
		*verbs = map[string]*draft.Verb{}
	}
	if (*verbs)[name] == nil {
		(*verbs)[name] = new(draft.Verb)
		if name != written {
			s.report.Warn(at, fmt.Sprintf("Weft cannot give the name %q to the game, so it gets this as %q", written, name), "")
		}
	}
	for v := (*verbs)[name]; len(v.Params) < args; {
		v.Params = append(v.Params, [2]string{"arg" + strconv.Itoa(len(v.Params)+1), "any"})
	}
	return name
}
