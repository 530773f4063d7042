// Package expr is the expression language of dialogue: conditions, assignments and `{...}` in text.
package expr

import (
	"cmp"
	"fmt"
	"unicode/utf8"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// Limits on one expression.
const (
	MaxDepth  = 200
	MaxTokens = 10_000
)

// Kind is the kind of an expression.
type Kind uint8

// The kinds of expression.
const (
	Literal  Kind = iota // Value
	Variable             // Name
	Operate              // Op of Args
	And
	Or
	Not
	Choose // Args[0] ? Args[1] : Args[2]
	Call   // the function Name of Args
	List   // of Args
	Map    // Args holds each key, as a Literal, and then its value
	Index  // the item or field Args[1] of Args[0]
	In     // whether Args[0] is in Args[1]
	Target // the label or script Name
)

// Expr is a parsed expression.
type Expr struct {
	Kind  Kind
	Op    ir.Operator
	Name  string
	Value value.Value
	Args  []*Expr
	// At and End are byte offsets in the source of the whole expression. A Variable, a Call and a Target begin with their Name.
	At, End int32
}

// Walk calls visit with e and with each expression inside it, outermost first.
func Walk(e *Expr, visit func(*Expr)) {
	visit(e)
	for _, arg := range e.Args {
		Walk(arg, visit)
	}
}

// Error is a mistake in an expression.
type Error struct {
	At, Size int // in bytes of the expression; the size is 0 if it is not known
	Message  string
	Mend     string
	Limit    bool
}

type parser struct {
	src, rest     string
	token, before token
	tokens, depth int
	err           *Error
}

// Parse reads an expression. With an error, it also returns as much as it could read.
func Parse(src string) (*Expr, *Error) {
	p := parser{src: src, rest: src}
	p.scan()
	var e *Expr
	if p.rest == "" && (p.token.kind == number || p.token.kind == name && p.token.text != "not") { // as most are
		e = p.word()
	} else {
		e = p.choice()
	}
	switch t := p.token; {
	case t.kind == symbol && t.text == "=":
		p.fail("write == to compare", "a single = cannot stand in an expression")
	case t.kind == symbol:
		p.fail("", "%q does not belong here", t.text)
	case t.kind != end:
		p.fail(`put text in quotes, or an operator between the two`, "the expression should end before %q", t.text)
	}
	return e, p.err
}

func (p *parser) fail(mend, format string, args ...any) {
	if p.err == nil {
		p.err = &Error{At: p.token.at, Size: p.token.size, Message: fmt.Sprintf(format, args...), Mend: cmp.Or(p.habit(), mend)}
	}
	p.token.kind = end
}

// habits gives the mend for what other languages, and prose, would write.
var habits = map[string]string{
	"=>": "write >=", "=<": "write <=", "<>": "write !=", "===": "write ==", "!==": "write !=", "is": "write ==, or != for is not",
	"&": "write and", "|": "write or", "×": "write *", "÷": "write /", "—": "write -", "$": "write the name without it",
	",": "write a fraction with a point, as in 1.5, and nothing between thousands", ":": "remove it", ";": "remove it", "then": "remove it",
	"++": "write [name += 1] to add one",
}

// habit returns the mend for the token, alone or with one beside it, or "".
func (p *parser) habit() string {
	if p.token.kind != symbol && p.token.kind != name {
		return ""
	}
	if p.before.text == "" && (p.token.text == "+" || p.token.text == "/") {
		return map[string]string{"+": "remove it, or write += to add to a variable", "/": "a style is closed like {@/b}"}[p.token.text]
	}
	next, _ := utf8.DecodeRuneInString(p.rest)
	return cmp.Or(habits[p.before.text+p.token.text], habits[p.token.text+string(text.Narrow(next))], habits[p.token.text])
}

func (p *parser) failLimit(format string, limit int) {
	p.fail("split it with a variable", format, limit)
	p.err.Limit = true
}

// at reports whether the token is that symbol or word.
func (p *parser) at(word string) bool {
	return (p.token.kind == symbol || p.token.kind == name) && p.token.text == word
}

// take consumes the token if it is that symbol or word.
func (p *parser) take(word string) bool {
	if p.at(word) {
		p.scan()
		return true
	}
	return false
}

func (p *parser) expect(word string) {
	if !p.take(word) {
		p.fail("add it", "a %s is missing here", word)
	}
}

// nested runs a rule one level deeper.
func (p *parser) nested(rule func() *Expr) *Expr {
	p.depth++
	if p.depth > MaxDepth {
		p.failLimit("the expression nests more than %d deep", MaxDepth)
		return &Expr{}
	}
	e := rule()
	p.depth--
	return e
}

// made returns an expression that began at an offset, and ends with the token consumed last.
func (p *parser) made(at int32, kind Kind, args ...*Expr) *Expr {
	return &Expr{Kind: kind, Args: args, At: at, End: max(at, int32(p.before.at+p.before.size))}
}

func (p *parser) here() int32 { return int32(p.token.at) }

func (p *parser) choice() *Expr {
	e := p.or()
	if p.take("?") {
		yes := p.nested(p.choice)
		p.expect(":")
		return p.made(e.At, Choose, e, yes, p.nested(p.choice))
	}
	return e
}

func (p *parser) or() *Expr {
	e := p.and()
	for p.take("||") || p.take("or") {
		e = p.made(e.At, Or, e, p.and())
	}
	return e
}

func (p *parser) and() *Expr {
	e := p.not()
	for p.take("&&") || p.take("and") {
		e = p.made(e.At, And, e, p.not())
	}
	return e
}

func (p *parser) not() *Expr {
	at := p.here()
	if p.take("not") {
		return p.made(at, Not, p.nested(p.not))
	}
	return p.membership()
}

// membership reads a comparison, or `x in y`, or `x not in y`.
func (p *parser) membership() *Expr {
	e := p.binary(0)
	negated := p.take("not")
	if negated && !p.at("in") {
		p.fail(`write it like x not in bag, or not x`, "not cannot stand between two values")
	}
	if p.take("in") {
		e = p.made(e.At, In, e, p.binary(1))
	}
	if negated {
		return p.made(e.At, Not, e)
	}
	return e
}

var operators = map[string]struct {
	level int
	op    ir.Operator
}{
	"==": {0, ir.Equals}, "!=": {0, ir.Differs}, "<": {0, ir.Below}, "<=": {0, ir.AtMost}, ">": {0, ir.Above}, ">=": {0, ir.AtLeast},
	"≠": {0, ir.Differs}, "≤": {0, ir.AtMost}, "≥": {0, ir.AtLeast},
	"+": {1, ir.Plus}, "-": {1, ir.Minus}, "*": {2, ir.Times}, "/": {2, ir.Over}, "%": {2, ir.Remainder},
}

// binary reads operators of that level or tighter.
func (p *parser) binary(level int) *Expr {
	e, ordered := p.unary(), false
	for p.token.kind == symbol {
		o, ok := operators[p.token.text]
		if !ok || o.level < level {
			break
		}
		orders := o.level == 0 && o.op != ir.Equals && o.op != ir.Differs
		if ordered && orders { // it would compare true or false with a number, and seem to work
			p.fail("write it like 1 < x and x < 5", "comparisons cannot be chained")
			break
		}
		ordered = orders
		p.scan()
		e = p.made(e.At, Operate, e, p.binary(o.level+1))
		e.Op = o.op
	}
	return e
}

func (p *parser) unary() *Expr {
	at := p.here()
	switch {
	case p.take("!"):
		return p.made(at, Not, p.nested(p.unary))
	case p.take("-"):
		e := p.nested(p.unary)
		if e.Kind == Literal && e.Value.IsNumber() {
			e.At, e.Value = at, value.OfNumber(-e.Value.Float())
			return e
		}
		e = p.made(at, Operate, e)
		e.Op = ir.Negate
		return e
	}
	return p.suffixed(p.primary())
}
