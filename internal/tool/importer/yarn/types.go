package yarn

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
)

type variable struct {
	name, weft  string
	typ         string
	declaration *statement
}

// smart reports whether a variable is worked out at each use.
func (v *variable) smart() bool { return v.declaration != nil && !isLiteral(v.declaration.value) }

func isLiteral(e *expr) bool {
	return e.op == opNumber || e.op == opString || e.op == opBool || e.op == opCase || e.op == opNegate && e.args[0].op == opNumber
}

type enum struct {
	*statement
	weft string
	raws string // the map from its cases to their raw values, if that is needed
}

// signatures is the types of a function's parameters, and last of its result. "" takes any.
var signatures = map[string][]string{
	"visited": {opString, opBool}, "visited_count": {opString, opNumber}, "has_any_content": {opString, opBool},
	"random": {opNumber}, "random_range": {opNumber, opNumber, opNumber}, "random_range_float": {opNumber, opNumber, opNumber}, "dice": {opNumber, opNumber},
	"min": {opNumber, opNumber, opNumber}, "max": {opNumber, opNumber, opNumber}, "round": {opNumber, opNumber}, "round_places": {opNumber, opNumber, opNumber},
	"floor": {opNumber, opNumber}, "ceil": {opNumber, opNumber}, "inc": {opNumber, opNumber}, "dec": {opNumber, opNumber}, "decimal": {opNumber, opNumber}, "int": {opNumber, opNumber},
	"string": {"", opString}, "number": {"", opNumber}, "bool": {"", opBool}, "format_invariant": {opNumber, opString}, "format": {opString, "", opString},
}

// declare finds the variables and enums.
func (s *story) declare() {
	s.names.Reserve(s.library.Names()...)
	s.eachStatement(func(_ *node, st *statement) {
		switch {
		case st.kind == enumeration && s.enums[st.name] != nil:
			s.report.Mistake(st.At, fmt.Sprintf("the enum %q is declared twice", st.name), "the first is at "+s.enums[st.name].String())
		case st.kind == enumeration:
			s.enums[st.name] = &enum{statement: st}
		case st.kind == declare && s.variables[st.name] != nil:
			s.report.Mistake(st.At, fmt.Sprintf("$%s is declared twice", st.name), "the first is at "+s.variables[st.name].declaration.String())
		case st.kind == declare:
			s.variables[st.name] = &variable{name: st.name, declaration: st}
			if lower := strings.ToLower(st.typeName); lower == opNumber || lower == opString || lower == opBool {
				st.typeName = lower
			}
			s.variables[st.name].typ = st.typeName
		}
	})
}

func (s *story) variable(name string) *variable {
	if s.variables[name] == nil {
		s.variables[name] = &variable{name: name}
		s.implicit = append(s.implicit, s.variables[name])
	}
	return s.variables[name]
}

// inferTypes finds the type of each variable and expression from how it is used, as Yarn does.
func (s *story) inferTypes() {
	const mostRounds = 20 // each one carries a type one assignment further back
	s.changed = true
	for round := 0; s.changed && round < mostRounds; round++ {
		s.changed = false
		s.eachStatement(s.inferStatement)
		for _, f := range s.files {
			for _, n := range f.nodes {
				for _, c := range n.when {
					s.infer(c.test, opBool)
				}
			}
		}
	}
	s.eachStatement(func(_ *node, st *statement) {
		st.eachExpr(s.check)
		if st.kind == set && s.variable(st.name).smart() {
			s.report.Mistake(st.At, "$"+st.name+" is a smart variable, and cannot be set", "")
		}
	})
}

func (s *story) inferStatement(_ *node, st *statement) {
	switch st.kind {
	case set, declare:
		v := s.variable(st.name)
		s.learn(&v.typ, s.infer(st.value, v.typ))
	case jump, detour:
		s.infer(st.value, opString)
	case call:
		s.infer(st.value, "")
	}
	for _, l := range st.lines() {
		s.infer(l.test, opBool)
		for _, value := range l.values {
			s.infer(value, "")
		}
	}
}

func (s *story) learn(typ *string, is string) string {
	if *typ == "" && is != "" {
		*typ, s.changed = is, true
	}
	return *typ
}

// infer returns an expression's type. Want is what its place asks for, if anything.
func (s *story) infer(e *expr, want string) string {
	if e == nil {
		return ""
	}
	all := func(typ string) (found string) {
		for _, arg := range e.args {
			found = cmp.Or(s.infer(arg, cmp.Or(typ, e.args[0].typ, e.args[len(e.args)-1].typ)), found)
		}
		return found
	}
	switch e.op {
	case opNumber, opString, opBool:
		return s.learn(&e.typ, e.op)
	case opVariable:
		return s.learn(&e.typ, s.learn(&s.variable(e.text).typ, want))
	case opCase:
		return s.learn(&e.typ, s.enumOf(e.text, want))
	case opCall:
		return s.learn(&e.typ, s.inferCall(e, want))
	case "+":
		return s.learn(&e.typ, all(want))
	case "==", "!=", "<", "<=", ">", ">=":
		all("")
	case "and", "or", "xor", "not":
		all(opBool)
	default:
		all(opNumber)
		return s.learn(&e.typ, opNumber)
	}
	return s.learn(&e.typ, opBool)
}

func (s *story) inferCall(e *expr, want string) string {
	signature := signatures[e.text]
	for i, arg := range e.args {
		if i < len(signature)-1 {
			s.infer(arg, signature[i])
		} else {
			s.infer(arg, "")
		}
	}
	if signature != nil {
		return signature[len(signature)-1]
	}
	result := s.results[e.text]
	s.results[e.text] = s.learn(&result, want)
	return result
}

// enumOf returns the enum that Enum.Case or .Case belongs to, or "".
func (s *story) enumOf(written, want string) string {
	name, member, _ := strings.Cut(written, ".")
	has := func(name string) bool {
		return s.enums[name] != nil && slices.ContainsFunc(s.enums[name].cases, func(c enumCase) bool { return c.name == member })
	}
	candidates := []string{cmp.Or(name, want)}
	if name == "" && !has(want) {
		candidates = slices.Collect(maps.Keys(s.enums))
	}
	candidates = slices.DeleteFunc(candidates, func(name string) bool { return !has(name) })
	if len(candidates) == 1 {
		return candidates[0]
	}
	return ""
}

func (s *story) check(e *expr) {
	switch signature := signatures[e.text]; {
	case e.op == opCase && e.typ == "":
		s.report.Mistake(e.At, fmt.Sprintf("there is no one enum with the case %s", e.text), "write it like Mood.Calm")
	case e.op == opCall && signature != nil && len(e.args) != len(signature)-1:
		s.report.Mistake(e.At, fmt.Sprintf("%s is given %d arguments, and takes %d", e.text, len(e.args), len(signature)-1), "")
	}
}

// link groups the nodes by title, and follows the jumps and detours between them.
func (s *story) link() {
	for _, f := range s.files {
		for _, n := range f.nodes {
			s.addNode(n)
			for _, c := range n.when {
				c.test.each(s.check)
			}
		}
	}
	s.eachStatement(func(n *node, st *statement) {
		if st.kind != jump && st.kind != detour {
			return
		}
		targets := s.destinations(st)
		if targets == nil && !s.report.Full() {
			s.report.Differs(st.At, fmt.Sprintf("there is no node %q here, so the story ends instead", st.name),
				cmp.Or(diag.Suggest(st.name, slices.Collect(maps.Keys(s.byTitle))), "if it is in another file, import the folder"))
			st.comments = append(st.comments, s.report.Marks()...)
		}
		for _, to := range targets {
			to.detoured, to.jumpedTo = to.detoured || st.kind == detour, to.jumpedTo || st.kind == jump
		}
		if st.kind == jump {
			n.group.jumps = append(n.group.jumps, targets...)
		} else {
			n.group.detours = append(n.group.detours, targets...)
		}
	})
}

func (s *story) addNode(n *node) {
	g := s.byTitle[n.title]
	if g == nil {
		g = &group{title: n.title, salient: n.when != nil}
		s.byTitle[n.title], s.groups = g, append(s.groups, g)
	} else if n.title != "" && (!g.salient || n.when == nil) {
		s.report.Mistake(n.At, fmt.Sprintf("the title %q is taken, at %s", n.title, g.nodes[0].At), "give one another title, or give each a when: header")
	}
	n.group, g.nodes = g, append(g.nodes, n)
}

// destinations returns the groups that a jump or detour may lead to.
func (s *story) destinations(st *statement) []*group {
	switch {
	case st.value == nil && s.byTitle[st.name] == nil:
		return nil
	case st.value == nil:
		return []*group{s.byTitle[st.name]}
	}
	return s.groups
}

// nameVariables keeps each name that Weft can.
func (s *story) nameVariables() {
	for _, written := range slices.Sorted(maps.Keys(s.variables)) {
		s.variables[written].weft = s.names.Variable(written)
	}
	for _, written := range slices.Sorted(maps.Keys(s.enums)) {
		s.enums[written].weft = s.names.Variable(written)
	}
}
