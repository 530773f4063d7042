package draft

import "strings"

// Expr is the text of a Weft expression, and how tightly it binds.
type Expr struct {
	Text  string
	level level
}

type level uint8

const (
	levelChoice level = iota // c ? a : b, and a target
	levelOr
	levelAnd
	levelNot
	levelCompare
	levelSum
	levelProduct
	levelSign
	levelAtom
)

var levels = map[string]level{"or": levelOr, "and": levelAnd, "+": levelSum, "-": levelSum, "*": levelProduct, "/": levelProduct, "%": levelProduct}

func (e Expr) String() string { return e.Text }

func (e Expr) within(least level) string {
	if e.level < least {
		return "(" + e.Text + ")"
	}
	return e.Text
}

// Atom is a name or a literal.
func Atom(text string) Expr { return Expr{text, levelAtom} }

var quoting = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)

// Text is a text literal.
func Text(s string) Expr { return Atom(`"` + quoting.Replace(s) + `"`) }

// Target is a target as a value.
func Target(to string) Expr { return Expr{"-> " + to, levelChoice} }

func joined(all []Expr) string {
	texts := make([]string, len(all))
	for i, e := range all {
		texts[i] = e.Text
	}
	return strings.Join(texts, ", ")
}

// Call is a call of a function.
func Call(name string, args ...Expr) Expr { return Atom(name + "(" + joined(args) + ")") }

// List is a list literal.
func List(items ...Expr) Expr { return Atom("[" + joined(items) + "]") }

// Index is an item of a list or map.
func Index(whole, key Expr) Expr { return Atom(whole.within(levelAtom) + "[" + key.Text + "]") }

// Binary is an operator between two operands. Any but and, or and arithmetic is a comparison.
func Binary(a Expr, op string, b Expr) Expr {
	at, known := levels[op]
	if !known {
		return Expr{a.within(levelSum) + " " + op + " " + b.within(levelSum), levelCompare}
	}
	return Expr{a.within(at) + " " + op + " " + b.within(at+1), at}
}

// All joins expressions with one operator.
func All(op string, all []Expr) Expr {
	e := all[0]
	for _, next := range all[1:] {
		e = Binary(e, op, next)
	}
	return e
}

// Not is the opposite of a condition.
func Not(e Expr) Expr { return Expr{"not " + e.within(levelSign), levelNot} }

// Opposite is [Not] for where only truth matters, so that two of them cancel.
func Opposite(e Expr) Expr {
	if rest, ok := strings.CutPrefix(e.Text, "not "); ok && e.level == levelNot {
		return Expr{rest, levelSign}
	}
	return Not(e)
}

// Negative is a number with the other sign.
func Negative(e Expr) Expr { return Expr{"-" + e.within(levelAtom), levelSign} }

// Choice is one of two values, by a condition.
func Choice(test, a, b Expr) Expr {
	otherwise := b.Text
	if strings.HasPrefix(otherwise, "->") {
		otherwise = b.within(levelOr)
	}
	return Expr{test.within(levelOr) + " ? " + a.within(levelOr) + " : " + otherwise, levelChoice}
}

// Field returns an expression as the field of a command: bare if it is a number, true or false, and else in braces.
func (e Expr) Field() string {
	if e.Text == "true" || e.Text == "false" || strings.Trim(e.Text, "0123456789.") == "" {
		return e.Text
	}
	return "{" + e.Text + "}"
}

// Map is a map literal, given each `key: value`.
func Map(fields ...Expr) Expr { return Atom("{" + joined(fields) + "}") }
