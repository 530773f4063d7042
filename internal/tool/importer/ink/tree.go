package ink

import "github.com/weft/weft/internal/tool/importer/draft"

// node is a piece of a flow. As in ink itself a flow is one flat list, in which the end of a line is a node too,
// and choices and gathers say how deep they are.
type node any

type (
	words   string
	glue    struct{}
	newline struct{}
	remark  []string // lines of comments; an empty one is a blank line
)

type tag struct{ content []node }

// insert is `{expression}`.
type insert struct{ value *expr }

// conditional is `{test: a|b}` or its block form. With a subject, each test is a value to compare it with.
type conditional struct {
	subject *expr
	arms    []arm
	block   bool
}

// arm is a branch of a conditional. Its test is nil for else.
type arm struct {
	test    *expr
	content []node
}

// sequence is `{a|b|c}` or its block form.
type sequence struct {
	mode   string // as Weft's [vary] takes it
	arms   [][]node
	block  bool
	key    string // under which its count is kept, if it has to be written as an expression
	shared bool   // it is written twice, in an option and in what that says
}

type divertKind uint8

const (
	jump divertKind = iota
	tunnel
	thread
	tunnelReturn // with a target, it goes on there
)

type divert struct {
	draft.At
	kind divertKind
	path string
	args []*expr

	from      *flow
	to        *place    // if it names one
	variable  *variable // if it names one
	mark      *place    // counts this way into a knot or stitch; see [story.markEntries]
	miscounts *flow     // a knot or stitch whose visits it may get wrong
}

// logic is a line that starts with ~.
type logic struct {
	draft.At
	op    string // "=", "+=", "-=", "temp", "return", or "" for a call
	name  string
	value *expr // nil for a bare return

	variable *variable
}

type choice struct {
	draft.At
	depth  int
	sticky bool
	label  *place
	tests  []*expr

	start, only, inner []node // before the brackets, in them, and after them
	brackets           bool
}

// choiceKey names a choice in any reading of a story.
type choiceKey struct {
	file   string
	offset int
}

func (c *choice) key() choiceKey { return choiceKey{c.File.Name, c.Offset} }

type gather struct {
	depth int
	label *place
}

// declaration is a VAR, CONST, LIST or EXTERNAL line.
type declaration struct {
	draft.At
	word, name string
	value      *expr
	items      []*item
	params     []*variable

	variable *variable
}

type include struct {
	draft.At
	path string
}

// expr is an expression. Op is an operator, or one of the constants below.
type expr struct {
	draft.At
	op      string
	text    string // of a literal, a name or a path
	args    []*expr
	content []node // of a string

	variable *variable // what a name, or a call through a variable, means
	items    []*item   // or these items of lists
	place    *place    // or the visits of this place; also a target, or the function that is called
	list     *list     // or the list that is called, as in Colours(2)
	typ      valueType
}

const (
	opNumber = "number"
	opBool   = "bool"
	opString = "string"
	opName   = "name"
	opList   = "list"
	opTarget = "target"
	opCall   = "call"
	opNegate = "negate"
)

// place is what a divert can lead to: a knot, a stitch, or a label on a choice or gather.
type place struct {
	draft.At
	name string
	flow *flow // which it is, or is in

	counted bool     // its visits are read
	entered bool     // a divert or a value names it
	marks   []*place // further labels whose visits add to its own
	again   *place   // where a divert from inside it leads, which ink does not count
	total   string   // the name that is defined as the sum of those visits
	label   string   // in Weft
	step    *step
}

// flow is a knot, a stitch, a function, or what stands above the first knot.
type flow struct {
	place
	file     *file
	parent   *flow
	stitches []*flow
	lead     remark
	params   []*variable
	content  []node
	function *function

	places map[string]*place // its labels and stitches, or the story's knots
	temps  map[string]*variable
	locals []*variable // parameters, temps and what the import adds, in order
	steps  []*step

	merged    bool
	onlyMenu  *step // if that is all that it does
	sequences int   // that are written as expressions
}

type variable struct {
	draft.At
	name     string
	global   bool
	constant bool
	ref      bool
	list     *list // which a LIST line declares along with it

	typ     valueType
	written valueType // what is assigned to it, as against passed in
	weft    string

	// Of a ref parameter of a passage:
	aliases []*variable // the globals that it may stand for
	alias   *variable   // holds the name of the one that it does
}

type list struct {
	name  string
	items []*item
	weft  string // the name that is defined as all its items
}

type item struct {
	name  string
	value int
	set   bool // it is in the list's variable at the start
	list  *list
	weft  string // its text: its name, or list.name where two lists have that
}

// children calls f with each list of nodes, and e with each expression, that is directly in a node.
func children(n node, f func([]node), e func(*expr)) {
	each := func(all ...*expr) {
		for _, x := range all {
			if x != nil {
				e(x)
			}
		}
	}
	switch n := n.(type) {
	case *tag:
		f(n.content)
	case *insert:
		each(n.value)
	case *conditional:
		each(n.subject)
		for _, a := range n.arms {
			each(a.test)
			f(a.content)
		}
	case *sequence:
		for _, a := range n.arms {
			f(a)
		}
	case *divert:
		each(n.args...)
	case *logic:
		each(n.value)
	case *declaration:
		each(n.value)
	case *choice:
		each(n.tests...)
		f(n.start)
		f(n.only)
		f(n.inner)
	case *expr:
		each(n.args...)
		f(n.content)
	}
}

// walk calls visit with every node and expression in some content, outermost first.
func walk(content []node, visit func(node)) {
	var one func(node)
	all := func(list []node) {
		for _, n := range list {
			one(n)
		}
	}
	each := func(e *expr) { one(e) }
	one = func(n node) {
		visit(n)
		children(n, all, each)
	}
	all(content)
}

// contains reports whether test holds for any node or expression in some content.
func contains(content []node, test func(node) bool) bool {
	found := false
	walk(content, func(n node) { found = found || test(n) })
	return found
}
