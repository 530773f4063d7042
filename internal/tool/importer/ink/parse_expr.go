package ink

import (
	"strings"

	"github.com/weft/weft/internal/tool/importer/draft"
)

// operators is in the order that they are tried. Each of + - * / % binds tighter than the one before, so 7 * 3 / 2 is 7 * (3 / 2).
var operators = []struct {
	written, op string
	level       int
}{
	{"&&", "and", 1}, {"||", "or", 1}, {"and", "and", 1}, {"or", "or", 1},
	{"==", "==", 2}, {">=", ">=", 2}, {"<=", "<=", 2}, {"<", "<", 2}, {">", ">", 2}, {"!=", "!=", 2},
	{"?", "?", 3}, {"has", "?", 3}, {"!?", "!?", 3}, {"hasnt", "!?", 3}, {"^", "^", 3},
	{"+", "+", 4}, {"-", "-", 5}, {"*", "*", 6}, {"/", "/", 7}, {"%", "%", 8}, {"mod", "%", 8},
}

// expression returns nil if there is none here.
func (p *parser) expression() *expr { return p.binary(0) }

func (p *parser) binary(above int) *expr {
	left := p.unary()
	for count := 0; left != nil; count++ {
		start := p.pos
		p.skipSpaces()
		at := p.at()
		op, level := p.operator()
		if level <= above || count > draft.MaxOperators {
			p.pos = start
			break
		}
		right := p.binary(level)
		if right == nil {
			return nil
		}
		left = &expr{At: at, op: op, args: []*expr{left, right}}
	}
	return left
}

func (p *parser) operator() (op string, level int) {
	if p.sees("->") || p.sees("<>") {
		return "", 0
	}
	for _, o := range operators {
		if !p.sees(o.written) {
			continue
		}
		if isWord := inName(rune(o.written[0])); isWord && p.keyword(o.written) || !isWord && p.take(o.written) {
			return o.op, o.level
		}
	}
	return "", 0
}

func (p *parser) unary() *expr {
	if p.depth >= draft.MaxNesting {
		return nil
	}
	p.depth++
	defer func() { p.depth-- }()
	p.skipSpaces()
	e := &expr{At: p.at()}
	switch {
	case p.take("->"):
		e.op, e.text = opTarget, p.path()
		return when(e.text != "", e)
	case p.take("-"):
		e.op = opNegate
	case p.take("!") || p.keyword("not"):
		e.op = "not"
	default:
		return p.operand(e)
	}
	e.args = []*expr{p.unary()}
	return when(e.args[0] != nil, e)
}

func when(ok bool, e *expr) *expr {
	if ok {
		return e
	}
	return nil
}

func (p *parser) operand(e *expr) *expr {
	switch {
	case p.take("("):
		return p.inParentheses(e)
	case p.take(`"`):
		inChoice, inString := p.inChoice, p.inString
		p.inChoice, p.inString = false, true
		e.op, e.content = opString, p.pieces()
		p.inChoice, p.inString = inChoice, inString
		return when(p.take(`"`), e)
	}
	e.text = p.path()
	switch {
	case e.text == "":
		e.op, e.text = opNumber, p.digits()
		if e.text != "" && p.sees(".") {
			p.pos++
			e.text += "." + p.digits() + "0"
		}
		return when(e.text != "", e)
	case e.text == "true" || e.text == "false":
		e.op = opBool
	case p.take("("):
		var ok bool
		e.op = opCall
		e.args, ok = p.arguments()
		return when(ok, e)
	default:
		e.op = opName
	}
	return e
}

func (p *parser) digits() string {
	p.skipSpaces()
	start := p.pos
	p.pos = len(p.text) - len(strings.TrimLeft(p.rest(), "0123456789"))
	return p.text[start:p.pos]
}

// inParentheses reads a list, or else an expression. One name is both: an item is the list that holds it.
func (p *parser) inParentheses(e *expr) *expr {
	args, ok := p.arguments()
	if ok && len(args) == 1 {
		return args[0]
	}
	for _, arg := range args {
		ok = ok && arg.op == opName
	}
	e.op, e.args = opList, args
	return when(ok, e)
}

// arguments reads expressions with commas between, and the closing parenthesis.
func (p *parser) arguments() (args []*expr, ok bool) {
	for !p.take(")") {
		if args != nil && !p.take(",") {
			return nil, false
		}
		arg := p.expression()
		if arg == nil {
			return nil, false
		}
		args = append(args, arg)
	}
	return args, true
}
