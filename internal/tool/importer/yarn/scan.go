package yarn

import (
	"strconv"
	"strings"

	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/importer/draft"
)

// cursor reads within one row of a file.
type cursor struct {
	file     *source.File
	pos, end int
	depth    int
}

func (c *cursor) at() draft.At { return draft.At{File: c.file, Offset: c.pos} }

func (c *cursor) rest() string { return c.file.Text[c.pos:c.end] }

func (c *cursor) skipSpaces() { c.pos = c.end - len(strings.TrimLeft(c.rest(), " \t")) }

// take passes spaces, and then a prefix if it is there.
func (c *cursor) take(prefix string) bool {
	c.skipSpaces()
	found := strings.HasPrefix(c.rest(), prefix)
	if found {
		c.pos += len(prefix)
	}
	return found
}

// word passes spaces and a name, which may hold dots.
func (c *cursor) word() string {
	c.skipSpaces()
	start := c.pos
	c.pos = c.end - len(strings.TrimLeftFunc(c.rest(), func(r rune) bool { return r == '.' || draft.InName(r) || r > 0xFFFF }))
	return c.file.Text[start:c.pos]
}

// keyword passes a word if it is that one.
func (c *cursor) keyword(word string) bool {
	start := c.pos
	if c.word() == word {
		return true
	}
	c.pos = start
	return false
}

// operators is in the order that they are tried.
var operators = []struct {
	written, op string
	level       int
}{
	{"&&", "and", 1}, {"and", "and", 1}, {"||", "or", 1}, {"or", "or", 1}, {"^", "xor", 1}, {"xor", "xor", 1},
	{"==", "==", 2}, {"is", "==", 2}, {"eq", "==", 2}, {"!=", "!=", 2}, {"neq", "!=", 2},
	{"<=", "<=", 3}, {"lte", "<=", 3}, {">=", ">=", 3}, {"gte", ">=", 3}, {"<", "<", 3}, {"lt", "<", 3}, {">", ">", 3}, {"gt", ">", 3},
	{"+", "+", 4}, {"-", "-", 4}, {"*", "*", 5}, {"/", "/", 5}, {"%", "%", 5},
}

func (c *cursor) operator() (op string, level int) {
	c.skipSpaces()
	if strings.HasPrefix(c.rest(), ">>") || strings.HasPrefix(c.rest(), "//") {
		return "", 0
	}
	for _, o := range operators {
		if isWord := draft.InName(rune(o.written[0])); isWord && c.keyword(o.written) || !isWord && c.take(o.written) {
			return o.op, o.level
		}
	}
	return "", 0
}

// expression returns nil if there is none here.
func (c *cursor) expression() *expr { return c.binary(0) }

func (c *cursor) binary(above int) *expr {
	left := c.unary()
	for count := 0; left != nil; count++ {
		c.skipSpaces()
		at := c.at()
		op, level := c.operator()
		if level <= above || count > draft.MaxOperators {
			c.pos = at.Offset
			break
		}
		right := c.binary(level)
		if right == nil {
			return nil
		}
		left = &expr{At: at, op: op, args: []*expr{left, right}}
	}
	return left
}

func when(ok bool, e *expr) *expr {
	if ok {
		return e
	}
	return nil
}

func (c *cursor) unary() *expr {
	if c.depth >= draft.MaxNesting {
		return nil
	}
	c.depth++
	defer func() { c.depth-- }()
	c.skipSpaces()
	e := &expr{At: c.at()}
	switch {
	case c.take("("):
		inner := c.expression()
		return when(c.take(")"), inner)
	case c.take("-"):
		e.op = opNegate
	case c.take("!") || c.keyword("not"):
		e.op = "not"
	default:
		return c.operand(e)
	}
	e.args = []*expr{c.unary()}
	return when(e.args[0] != nil, e)
}

func (c *cursor) operand(e *expr) *expr {
	if c.take(`"`) {
		return c.quoted(e)
	}
	isVariable := c.take("$")
	e.text = c.word()
	_, notNumber := strconv.ParseFloat(e.text, 64)
	switch {
	case e.text == "":
		return nil
	case isVariable:
		e.op = opVariable
	case notNumber == nil && strings.Trim(e.text, "0123456789.") == "":
		e.op = opNumber
	case e.text == "true" || e.text == "false":
		e.op = opBool
	case c.take("("):
		e.op = opCall
		return c.arguments(e)
	default:
		e.op = opCase
		return when(strings.Contains(e.text, "."), e)
	}
	return e
}

func (c *cursor) quoted(e *expr) *expr {
	var text strings.Builder
	for ; c.pos < c.end; c.pos++ {
		switch rest := c.rest(); {
		case rest[0] == '"':
			c.pos++
			e.op, e.text = opString, text.String()
			return e
		case strings.HasPrefix(rest, `\"`) || strings.HasPrefix(rest, `\\`):
			c.pos++
		}
		text.WriteByte(c.rest()[0])
	}
	return nil
}

func (c *cursor) arguments(e *expr) *expr {
	for !c.take(")") {
		if e.args != nil && !c.take(",") {
			return nil
		}
		arg := c.expression()
		if arg == nil {
			return nil
		}
		e.args = append(e.args, arg)
	}
	return e
}
