package ink

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/tool/importer/draft"
)

// speller writes the expressions of one flow in Weft.
type speller struct {
	*story
	flow    *flow
	hoisted map[*expr]draft.Expr // calls of passages that have been made, and where their results are
	inMenu  bool
	glues   bool // strings keep their glue, for ink_printed
}

func (s *speller) nameOf(v *variable) string {
	if v.global {
		return v.weft
	}
	return s.localName(s.flow, v)
}

// newLocal adds a local to the flow.
func (s *speller) newLocal(name string, t valueType) string {
	v := &variable{name: name, typ: t}
	s.flow.locals = append(s.flow.locals, v)
	return s.nameOf(v)
}

func (s *speller) all(args []*expr) []draft.Expr {
	all := make([]draft.Expr, len(args))
	for i, arg := range args {
		all[i] = s.expr(arg)
	}
	return all
}

func (s *speller) expr(e *expr) draft.Expr {
	if result, ok := s.hoisted[e]; ok {
		return result
	}
	switch e.op {
	case opNumber:
		if strings.Contains(e.text, ".") {
			return draft.Atom(strings.TrimSuffix(strings.TrimRight(e.text, "0"), "."))
		}
		return draft.Atom(e.text)
	case opBool:
		return draft.Atom(e.text)
	case opString:
		return s.string(e.content)
	case opName, opList:
		return s.named(e)
	case opTarget:
		return s.targetValue(e.place)
	case opCall:
		return s.call(e, false)
	case opNegate:
		return draft.Negative(s.number(e.args[0]))
	case "not":
		return draft.Not(s.expr(e.args[0]))
	}
	return s.binary(e.At, e.op, e.args[0], e.args[1])
}

func (s *speller) targetValue(p *place) draft.Expr {
	switch {
	case p == nil:
		return draft.Target("END")
	case p.flow.function != nil:
		return draft.Text(p.flow.name)
	}
	return draft.Target(target(s.flow.file, p))
}

func (s *speller) named(e *expr) draft.Expr {
	switch {
	case e.variable != nil:
		return draft.Atom(s.nameOf(e.variable))
	case e.place != nil:
		return s.visits(e.At, e.place)
	}
	return listOf(e.items)
}

// number is expr for arithmetic, in which ink takes true for 1.
func (s *speller) number(e *expr) draft.Expr {
	if e.typ.may(isBool) && e.typ.only(isBool|isNumber) {
		return draft.Call("number", s.expr(e))
	}
	return s.expr(e)
}

func (s *speller) binary(at draft.At, op string, a, b *expr) draft.Expr {
	switch {
	case op == "and" || op == "or":
		if contains([]node{b}, isCall) && usesOf(b).effects {
			return s.library.Call("ink_"+op, s.expr(a), s.expr(b))
		}
		return draft.Binary(s.expr(a), op, s.expr(b))
	case a.typ.may(isList) || op == "^":
		return s.listOperator(at, op, a, b)
	case op == "?":
		return draft.Binary(s.asText(b), "in", s.asText(a))
	case op == "!?":
		return draft.Binary(s.asText(b), "not in", s.asText(a))
	case a.typ.only(isString) || b.typ.only(isString):
		if op == "+" {
			return draft.Binary(s.printed(a), op, s.printed(b))
		}
		return draft.Binary(s.asText(a), op, s.asText(b))
	case (op == "==" || op == "!=") && a.typ.only(isBool) && b.typ.only(isBool):
		return draft.Binary(s.expr(a), op, s.expr(b))
	case op == "/":
		return s.divide(at, a, b)
	}
	return draft.Binary(s.number(a), op, s.number(b))
}

func (s *speller) divide(at draft.At, a, b *expr) draft.Expr {
	x, y := s.number(a), s.number(b)
	switch k := arithmetic(a.typ, b.typ); {
	case k&isRound != 0:
		s.report.Differs(at, "ink's own runtimes disagree on this division: inkjs takes a number such as 2.0 for a whole one and drops the remainder, which Weft keeps, as ink for C# does",
			"write FLOAT(…) around one side to keep it, or INT(…) around both to drop it")
	case k&isFloat == 0:
		return draft.Call("floor", draft.Binary(x, "/", y))
	case k&isInt != 0:
		s.report.Warn(at, "these numbers have decimals only at times. Weft drops the remainder whenever both are whole, as inkjs does; ink for C# may keep it", "write FLOAT(…) around one side to keep it always")
		return s.library.Call("ink_divide", x, y)
	}
	return draft.Binary(x, "/", y)
}

// printed returns a value that joins a text as ink prints it.
func (s *speller) printed(e *expr) draft.Expr {
	if e.op == opCall && s.hoisted[e].Text == "" {
		return s.printedValue(e, s.call(e, true))
	}
	return s.printedValue(e, s.expr(e))
}

func (s *speller) printedValue(e *expr, value draft.Expr) draft.Expr {
	switch {
	case s.givesText(e):
	case e.typ.only(isList):
		return draft.Call("join", s.itemNames(e.typ, value), draft.Text(", "))
	case e.typ.may(isList):
		s.report.Differs(e.At, "this is a list only at times, and Weft prints a list otherwise than ink", "keep lists in variables that hold nothing else")
	case e.typ.may(isQuotient):
		s.report.Differs(e.At, "this number may have more than six decimals, which is all that Weft prints", "round it first, as in INT(x * 100)")
	}
	return value
}

// givesText reports whether an expression is a call of a function that returns what it printed.
func (s *speller) givesText(e *expr) bool {
	return callsPrinter(e) && !callsPassage(e)
}

func (s *speller) asText(e *expr) draft.Expr {
	if e.typ.only(isString) {
		return s.expr(e)
	}
	return draft.Call("text", s.printed(e))
}

// string writes inline content as an expression that gives its text.
func (s *speller) string(content []node) draft.Expr {
	var parts []draft.Expr
	literal := ""
	add := func(more ...draft.Expr) {
		if literal != "" {
			parts, literal = append(parts, draft.Text(literal)), ""
		}
		parts = append(parts, more...)
	}
	for _, n := range content {
		switch n := n.(type) {
		case words:
			literal += string(n)
		case glue:
			if s.glues {
				literal += "<>"
			}
		case *insert:
			value := s.printed(n.value)
			if isText := n.value.typ.only(isString|isList) || s.givesText(n.value); parts == nil && literal == "" && !isText {
				value = draft.Call("text", value) // which makes + join the rest
			}
			add(value)
		case *conditional:
			add(s.conditionalString(n))
		case *sequence:
			add(s.sequenceString(n))
		case *divert:
			s.report.Differs(n.At, "a divert in an option's text cannot be carried over", "move it below the choice")
		}
	}
	add()
	if parts == nil {
		return draft.Text("")
	}
	return draft.All("+", parts)
}

// test writes the condition of a branch. With a subject, that is their being equal.
func (s *speller) test(subject, test *expr) draft.Expr {
	if subject != nil {
		return s.binary(test.At, "==", subject, test)
	}
	return s.expr(test)
}

func (s *speller) conditionalString(c *conditional) draft.Expr {
	result := draft.Text("")
	for _, a := range slices.Backward(c.arms) {
		if a.test == nil {
			result = s.string(a.content)
		} else {
			result = draft.Choice(s.test(c.subject, a.test), s.string(a.content), result)
		}
	}
	return result
}

// advance returns the call that moves a sequence on, and the one that gives its position again.
func (s *speller) advance(q *sequence) (next draft.Expr, current func() draft.Expr) {
	if q.key == "" {
		s.flow.sequences++
		q.key = strings.TrimSpace(fmt.Sprintf("%s %d", s.flow.path(), s.flow.sequences))
	}
	key := draft.Text(q.key)
	return s.library.Call("ink_next", key, draft.Text(q.mode), draft.Atom(strconv.Itoa(len(q.arms)))), func() draft.Expr { return s.library.Call("ink_current", key) }
}

func (f *flow) path() string {
	if f.parent != nil {
		return f.parent.name + "." + f.name
	}
	return f.name
}

func (s *speller) sequenceString(q *sequence) draft.Expr {
	next, current := s.advance(q)
	arms, still := make([]draft.Expr, len(q.arms)), true
	for i, a := range q.arms {
		arms[i], still = s.string(a), still && !usesOf(a...).effects
	}
	if strings.HasSuffix(q.mode, "once") {
		arms = append(arms, draft.Text(""))
	}
	if still || len(arms) == 1 {
		return draft.Index(draft.List(arms...), next)
	}
	result := arms[len(arms)-1]
	for i := len(arms) - 2; i > 0; i-- {
		result = draft.Choice(draft.Binary(current(), "==", draft.Atom(strconv.Itoa(i))), arms[i], result)
	}
	return draft.Choice(draft.Binary(next, "==", draft.Atom("0")), arms[0], result)
}

// call writes a call. Shown says that its value goes straight into a text.
func (s *speller) call(e *expr, shown bool) draft.Expr {
	if _, ok := builtins[e.text]; ok {
		return s.builtin(e)
	}
	if e.list != nil {
		return s.itemAt(e)
	}
	if e.place == nil && e.variable == nil {
		return draft.Call(s.declareExternal(e.text, true), s.all(e.args)...)
	}
	if callsPassage(e) || callsPrinter(e) && !shown {
		s.report.Differs(e.At, "this function prints text, and its result is used where Weft can show none", "print in one function, and work out the result in another")
	}
	callees := e.callees()
	if len(callees) == 0 || callsPassage(e) {
		return draft.Atom("0")
	}
	result := draft.Call(callees[0].function.weft, s.all(e.args)...)
	for _, f := range callees[1:] {
		result = draft.Choice(draft.Binary(draft.Atom(s.nameOf(e.variable)), "==", draft.Text(f.name)), draft.Call(f.function.weft, s.all(e.args)...), result)
	}
	return result
}

// declareExternal puts a function of the game's in weft.json, and returns its name.
func (s *speller) declareExternal(name string, hasResult bool) string {
	settings, weft := &s.project.Settings, draft.Identifier(name)
	if slices.Contains(draft.ReservedFunctions, strings.ToLower(weft)) {
		weft += "_"
		s.report.Warn(s.externals[name].At, fmt.Sprintf("Weft has a use for the name %q, so the game must provide this as %q", name, weft), "")
	}
	if settings.Verbs == nil {
		settings.Verbs = map[string]*draft.Verb{}
	}
	if settings.Verbs[weft] == nil {
		settings.Verbs[weft] = new(draft.Verb)
		for _, param := range s.externals[name].params {
			settings.Verbs[weft].Params = append(settings.Verbs[weft].Params, [2]string{draft.Identifier(param.name), "any"})
		}
	}
	if hasResult {
		settings.Verbs[weft].Pure, settings.Verbs[weft].Outputs = true, draft.Ports{{"result", "any"}}
	}
	return weft
}

func (s *speller) builtin(e *expr) draft.Expr {
	switch e.text {
	case "CHOICE_COUNT":
		if !s.inMenu {
			s.report.Differs(e.At, "Weft counts a menu's options only while it makes the menu, so this gives 0", "use it in a choice's condition")
			return draft.Atom("0")
		}
		return draft.Call("offered")
	case "READ_COUNT":
		return s.byTarget(e, "visits", s.visits)
	case "TURNS_SINCE":
		return s.byTarget(e, "turns_since", s.turnsSince)
	case "FLOAT":
		return s.number(e.args[0])
	case "CEILING":
		return draft.Call("ceil", s.number(e.args[0]))
	}
	if strings.HasPrefix(e.text, "LIST_") {
		return s.listFunction(e)
	}
	var args []draft.Expr
	for _, arg := range e.args {
		args = append(args, s.number(arg))
	}
	return draft.Call(strings.ToLower(e.text), args...)
}

// byTarget writes READ_COUNT or TURNS_SINCE, whose target may be in a variable.
func (s *speller) byTarget(e *expr, function string, of func(draft.At, *place) draft.Expr) draft.Expr {
	arg := e.args[0]
	if arg.place != nil && arg.op != opCall {
		return of(e.At, arg.place)
	}
	result := draft.Call(function, s.expr(arg))
	for _, p := range arg.typ.targets {
		if p.marks != nil {
			result = draft.Choice(draft.Binary(s.expr(arg), "==", s.targetValue(p)), of(e.At, p), result)
		}
	}
	return result
}

func (s *speller) count(at draft.At, function string, p *place) draft.Expr {
	if !p.flow.isPassage() {
		s.report.Differs(at, "Weft does not count the calls of a function", "count them in a variable")
		return draft.Atom("0")
	}
	return draft.Call(function, draft.Text(target(s.flow.file, p)))
}

func (s *speller) visits(at draft.At, p *place) draft.Expr {
	if p.marks == nil {
		return s.count(at, "visits", p)
	}
	if p.total == "" {
		p.total = s.names.Unique(draft.Identifier(p.name + "_visits"))
	}
	return draft.Atom(p.total)
}

func (s *speller) turnsSince(at draft.At, p *place) draft.Expr {
	result := s.count(at, "turns_since", p)
	for _, mark := range p.marks {
		result = s.library.Call("ink_latest", result, s.count(at, "turns_since", mark))
	}
	return result
}
