// Package dialogue reads `script.txt` and JSON nodes into one list of nodes, and lowers it.
package dialogue

import (
	"fmt"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/format/dialogue/syntax"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/slab"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// Limits on one script.
const (
	MaxNesting  = syntax.MaxNesting
	MaxLine     = syntax.MaxLine // also of one text in JSON
	MaxNodes    = syntax.MaxLines
	maxMistakes = 100 // reported for one file
)

// Character is a speaker that weft.json declares.
type Character struct{ ID, Name, Color string }

// Context is what a project tells each of its scripts.
type Context struct {
	Verbs      *verb.Registry
	Characters map[string]*Character // by id, and by name
	Styles     []string              // the game's own

	scripts  map[*ir.Unit]*Script
	groups   map[string]*group // by groupKey
	memories map[memory]int32
	openings map[opening][]int32    // to their addresses
	speakers map[string]*ir.Speaker // by [ir.Node.Speaker]
	parsed   map[string]*expr.Expr  // by source: a story repeats most of its expressions
	literals map[string]value.Value // see literalFields
	assigned map[string]bool        // see isAssigned

	slabs slabs
	texts text.Parser
}

// slabs has room for what a long story has thousands of.
type slabs struct {
	nodes    slab.Of[node]
	details  slab.Of[detail]
	choices  slab.Of[choice]
	scopes   slab.Of[scope]
	assigns  slab.Of[assign]
	commands slab.Of[command]
	fields   slab.Of[field]
	slots    slab.Of[ir.Slot]
}

// Script is a declared dialogue script.
type Script struct {
	Unit *ir.Unit

	*Context
	nodes    []*node
	start    target
	hasJSON  bool
	findings diag.List
	declarations

	storylets []*candidate
	carries   []*ir.Var
	said      map[finding]bool
}

type node struct {
	speaker, text  string
	source         string // the first line of a silent node, which stands for it in saves
	offset, textAt int32
	index          int32 // in the program
	spoken         bool
	next           target
	within         *scope // nil at the outermost level
	*detail
}

// scope is an option's body, an arm of a block or an alternative, as the nodes in it know it.
type scope struct {
	outer   *scope
	heading string  // its first line, as it is written
	option  *choice // if it is one's body
	number  int32   // as [ir.Node.Scope], once it is declared
}

// detail is what most nodes lack.
type detail struct {
	label   string
	set     []assign
	enter   []command
	choices []*choice
	*rareDetail
}

// rareDetail is what most nodes with a detail lack too.
type rareDetail struct {
	pinned          string
	exit            []command
	flow            [][]command
	exitDelay, auto float64 // auto is negative for never
	guards          []guard
	nextIf          []*branch
	loop            *loop   // if it is one of a loop's two nodes
	joints          []joint // of its text
	tags            []tag
	note            string
	says            *choice // the option whose words it speaks
	alternatives    *alternatives
	candidate       *candidate // if it begins a bark or a storylet
	aside           bool       // in JSON, it is made for another node, and NEXT passes over it
}

// tag is a [tag].
type tag struct {
	snippet
	inText int32 // where it stands in the text, if that is inside a wording; else 0
}

// plain is the detail of a node that has none. It is never written.
var plain = &detail{rareDetail: &rareDetail{auto: -1}}

// edit returns the node's detail, all of which may be written.
func (n *node) edit() *detail {
	if n.detail == plain {
		n.detail = &detail{rareDetail: plain.rareDetail}
	}
	if n.rareDetail == plain.rareDetail {
		n.rareDetail = &rareDetail{auto: -1}
	}
	return n.detail
}

// editCommon is [node.edit] for a caller that writes nothing of the rare detail.
func (s *Script) editCommon(n *node) *detail {
	if n.detail == plain {
		n.detail = s.slabs.details.New()
		n.rareDetail = plain.rareDetail
	}
	return n.detail
}

// snippet is a piece of source: an expression, a text or a name.
type snippet struct {
	text string
	at   int32 // where it is, or shortly before
}

func (s snippet) from(i int) snippet { return snippet{s.text[i:], s.at + int32(i)} }
func (s snippet) upTo(i int) snippet { return snippet{s.text[:i], s.at} }

func trimLeft(s snippet) snippet { return s.from(text.LeadingBlanks(s.text)) }

func trim(s snippet) snippet {
	s = trimLeft(s)
	s.text = text.TrimTrailingBlanks(s.text)
	return s
}

// snip returns a token of a script.txt as a snippet.
func snip(t syntax.Token) snippet { return snippet{t.Joined(), t.At} }

// target is a way on. With no name and no node, it is the end of the script.
type target struct {
	snippet
	node     *node
	wayOn    bool // not that node itself, but wherever it goes on to
	computed bool // the text is an expression
}

type branch struct {
	cond snippet
	to   target
}

type choice struct {
	text              written
	showIf, disableIf []snippet
	guard             int // in the node's guards, from 1; 0 for none
	once              bool
	set               []assign
	commands          []command
	to                target // with no name and no node, the way on of its own node
	index             int32
	pinned            string
	arrow             string // the target that it names, if any
	within            *scope
	spoken, fallback  bool
	speaker           string
	reason            snippet
	tags              []tag
	note              string
	from              *gathering // if it is an [options] line
}

// gathering is what an [options] line names: a group of storylets, or a passage and its arguments.
type gathering struct {
	name snippet
	args []assign
	acts bool // the line has more than rules
}

// guard is a branch of an [if] block of options. It holds if the one it is
// under does, and either its condition does or the guard named by unless does not.
// A [for] of options is a guard too, which holds once for each item.
type guard struct {
	under, unless int
	cond          snippet
	loop          *loop
	first, end    int // the options before it, and for a loop, before its end
}

// operand is a literal, or an expression if it has text.
type operand struct {
	snippet
	literal value.Value
}

type assign struct {
	name   snippet
	op     byte   // one of = + - * /; 0 for a call whose result is dropped
	source string // all of it, if it is from a script.txt
	operand
}

type field struct {
	name string
	operand
}

type command struct {
	snippet        // its type
	source  string // all of it, if it is from a script.txt
	when    snippet
	fields  []field
	assigns []assign     // the values of set_flag, the args of call
	into    [][2]string  // flag and output
	own     bool         // it is one of the yielding controls, and no command of the project
	inText  int32        // where it stands in the text, if that is inside a wording; else 0
	under   ir.Taken     // that wording
	guard   wordingGuard // the same, for the code being made
}

func (c *command) field(name string) *operand {
	for i := range c.fields {
		if c.fields[i].name == name {
			return &c.fields[i].operand
		}
	}
	return nil
}

// word returns a field that is written out, as text.
func (c *command) word(name string) snippet {
	if f := c.field(name); f != nil {
		return snippet{f.literal.String(), f.at}
	}
	return snippet{at: c.at}
}

func (s *Script) newNode(offset int) *node {
	n := s.slabs.nodes.New()
	s.nodes = append(s.nodes, n)
	n.offset, n.textAt, n.detail = int32(offset), int32(offset), plain
	return n
}

// locate places d on a snippet.
func (s *Script) locate(where snippet, d *diag.Diagnostic) *diag.Diagnostic {
	return s.Unit.Locate(s.find(where), len(where.text), d)
}

func (s *Script) find(where snippet) int {
	f, offset := s.Unit.Source(int(where.at))
	return int(where.at) + f.Find(offset, where.text) - offset
}

// fail records a mistake that keeps the script from running.
func (s *Script) fail(where snippet, mend, format string, args ...any) {
	s.refuse(where, &diag.Diagnostic{Severity: diag.Error, Code: diag.Syntax, Message: fmt.Sprintf(format, args...), Mend: mend})
}

func (s *Script) refuse(where snippet, d *diag.Diagnostic) {
	if len(s.Unit.Broken) < maxMistakes && s.isNew(where, d.Message) {
		s.Unit.Broken = append(s.Unit.Broken, s.locate(where, d))
	}
}

// finding is something that has been said of a script.
type finding struct {
	where   snippet
	message string
}

// isNew reports whether something is said for the first time. What is gathered or spoken is lowered more than once.
func (s *Script) isNew(where snippet, message string) bool {
	if s.said[finding{where, message}] {
		return false
	}
	if s.said == nil {
		s.said = map[finding]bool{}
	}
	s.said[finding{where, message}] = true
	return true
}

func (s *Script) addLocal(name snippet, v value.Value) {
	if s.Unit.Var(name.text) != nil {
		s.fail(name, "remove one of the two", "the local %q is declared twice", name.text)
	}
	f, offset := s.Unit.Source(int(name.at))
	s.Unit.AddVar(ir.Var{Name: name.text, Default: v, In: true, Out: true, File: f, Offset: int32(offset), Declared: true})
}

// File is a file of a script, with the problem that reading it met, if any.
type File struct {
	*source.File
	JSON    *source.JSON
	Problem *diag.Diagnostic
}

// parse reads a script into nodes. Either file may be nil; with both, the JSON is an overlay.
func (c *Context) parse(name string, txt, json *File) *Script {
	s := &Script{Context: c, hasJSON: json != nil, Unit: &ir.Unit{Name: name, Traits: ir.Traits{Story: true, Prose: true, OpenCalls: true}}}
	s.Unit.RunsOn = txt != nil
	for _, f := range [...]*File{txt, json} {
		if f == nil {
			continue
		}
		if s.Unit.File == nil {
			s.Unit.File = f.File
		} else {
			s.Unit.Overlay = f.File
		}
		switch {
		case f.Problem != nil:
			f.Problem.Script, s.Unit.Broken = name, append(s.Unit.Broken, f.Problem)
		case f == txt:
			s.parseText()
		default:
			s.parseJSON(f.JSON)
		}
	}
	if len(s.nodes) == 0 {
		s.Unit.OnlyDeclares = s.declared != nil
		s.newNode(0)
	}
	return s
}
