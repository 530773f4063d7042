package yarn

import (
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/importer/draft"
)

type file struct {
	source *source.File
	nodes  []*node
	after  []string // comments below the last node
	script *draft.Script
}

type node struct {
	draft.At
	file     *file
	comments []string // with the headers that mean nothing to Weft
	title    string
	subtitle string
	when     []condition
	body     []*statement

	label string
	group *group
}

// group is the nodes of one title. Most have one node, which has no `when`.
type group struct {
	title   string
	nodes   []*node
	salient bool // one of its nodes is picked by their `when` headers
	label   string

	detoured, jumpedTo bool
	detours, jumps     []*group // that its nodes make
	nested             bool     // it may run two detours deep
	counted            bool     // its visits are read
	counter            string   // a variable that counts them, if Weft's own count cannot serve
}

// condition is <<if …>>, <<once>> or <<once if …>>, on a line or as a `when` header.
type condition struct {
	test *expr
	once bool
}

type statementKind uint8

const (
	comments statementKind = iota
	say
	options   // its arms are the options
	lineGroup // its arms are the lines
	ifBlock
	onceBlock
	set
	declare
	enumeration
	call
	jump
	detour
	leave // return
	stop
	command
)

type statement struct {
	draft.At
	kind     statementKind
	comments []string // above it
	line
	arms []*arm

	name     string // of a variable, an enum or a node
	op       string // of a set
	typeName string // after `as`
	value    *expr
	cases    []enumCase
}

// line is the text of a line, an option or a command.
type line struct {
	text   string // with a placeholder for each of values, and markup still in it
	values []*expr
	tags   []string
	condition
}

type arm struct {
	draft.At
	comments []string
	line
	body []*statement
}

type enumCase struct {
	name string
	raw  *expr
}

// expr is an expression. Op is an operator, or one of the constants below.
type expr struct {
	draft.At
	op   string
	text string
	args []*expr
	typ  string // number, bool, string, the name of an enum, or "" if nothing tells
}

const (
	opNumber   = "number"
	opString   = "string"
	opBool     = "bool"
	opVariable = "variable"
	opCase     = "case" // Enum.Case, or .Case
	opCall     = "call"
	opNegate   = "negate"
)

// walk calls visit with each statement, outermost first.
func walk(body []*statement, visit func(*statement)) {
	for _, s := range body {
		visit(s)
		for _, a := range s.arms {
			walk(a.body, visit)
		}
	}
}

// lines returns the statement's own line, and those of its arms.
func (s *statement) lines() []*line {
	all := []*line{&s.line}
	for _, a := range s.arms {
		all = append(all, &a.line)
	}
	return all
}

// each calls visit with an expression, which may be nil, and all that are in it.
func (e *expr) each(visit func(*expr)) {
	if e != nil {
		visit(e)
		for _, arg := range e.args {
			arg.each(visit)
		}
	}
}

// eachExpr calls visit with every expression that stands in the statement itself.
func (s *statement) eachExpr(visit func(*expr)) {
	s.value.each(visit)
	for _, l := range s.lines() {
		l.test.each(visit)
		for _, v := range l.values {
			v.each(visit)
		}
	}
}
