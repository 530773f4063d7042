package expr

import (
	"strconv"
	"strings"

	"github.com/weft/weft/internal/value"
)

// primary reads an operand, without the indexes that may follow it.
func (p *parser) primary() *Expr {
	at := p.here()
	switch {
	case p.take("("):
		e := p.nested(p.choice)
		p.expect(")")
		return e
	case p.take("["):
		return p.made(at, List, p.items("]")...)
	case p.take("{"):
		return p.made(at, Map, p.entries()...)
	}
	e := p.word()
	if e.Kind == Variable && p.take("(") {
		name := e.Name
		e = p.made(at, Call, p.items(")")...)
		e.Name = name
	}
	return e
}

// word reads an operand that is one token.
func (p *parser) word() *Expr {
	t := p.token
	e := &Expr{At: int32(t.at), End: int32(t.at + t.size)}
	switch {
	case t.kind == number:
		f, err := strconv.ParseFloat(t.text, 64)
		e.Value = value.OfNumber(f)
		if err != nil {
			p.fail("write it like 5 or 0.5", "%s is not a number", t.text)
		}
	case t.kind == quoted:
		e.Value = value.OfString(t.text)
	case t.kind == name && (t.text == "true" || t.text == "false"):
		e.Value = value.OfBool(t.text == "true")
	case t.kind == name && t.text != "and" && t.text != "or" && t.text != "not":
		e.Kind, e.Name = Variable, t.text
	case t.kind == target && t.text == "":
		p.fail("name a label after it", "this arrow has no target")
	case t.kind == target:
		e.Kind, e.Name = Target, t.text
		e.At += int32(strings.LastIndex(p.src[e.At:e.End], t.text))
		e.End = e.At + int32(len(t.text))
	case t.kind == end:
		p.fail("finish it, or remove its last sign", "a value is missing at the end of the expression")
	default:
		p.fail("", "a value is missing before %q", t.text)
	}
	p.scan()
	return e
}

// items reads values with commas between them, and the closing bracket.
func (p *parser) items(closing string) []*Expr {
	var items []*Expr
	for p.err == nil && !p.take(closing) {
		items = append(items, p.nested(p.choice))
		p.comma(closing)
	}
	return items
}

// comma reads the comma after an item, unless the item was the last.
func (p *parser) comma(closing string) {
	if !p.take(",") && !p.take("、") && !p.at(closing) {
		p.expect(closing)
	}
}

// entries reads the keys and values of a map, and the closing brace.
func (p *parser) entries() []*Expr {
	var entries []*Expr
	seen := map[string]bool{}
	for p.err == nil && !p.take("}") {
		const mend = `write a map like {name: "Ann", gold: 5}`
		t := p.token
		if t.kind != name && t.kind != quoted && t.kind != number {
			p.fail(mend, "a key is missing here")
		} else if seen[t.text] {
			p.fail("remove one of the two", "the key %q is in this map twice", t.text)
		}
		seen[t.text] = true
		p.scan()
		if !p.take(":") && p.err == nil {
			p.err = &Error{At: t.at, Size: t.size, Message: "braces inside an expression make a map, and this key has no value", Mend: "for a variable, write its name without braces; else " + mend}
		}
		entries = append(entries, textAt(t.text, t.at), p.nested(p.choice))
		p.comma("}")
	}
	return entries
}

func textAt(s string, at int) *Expr {
	return &Expr{Value: value.OfString(s), At: int32(at), End: int32(at + len(s))}
}

// suffixed reads the indexes and fields that follow an operand.
func (p *parser) suffixed(e *Expr) *Expr {
	for depth := p.depth; ; depth++ {
		t := p.token
		switch {
		case t.kind != field && !p.at("["):
			return e
		case depth >= MaxDepth:
			p.failLimit("the expression nests more than %d deep", MaxDepth)
		case t.kind == field:
			p.scan()
			e = withFields(e, t.text, t.at+t.size-len(t.text))
		default:
			p.scan()
			key := p.nested(p.choice)
			p.expect("]")
			e = p.made(e.At, Index, e, key)
		}
	}
}

// withFields returns the field of e that a path such as `stats.hp` names. The path is written at an offset.
func withFields(e *Expr, path string, at int) *Expr {
	for name := range strings.SplitSeq(path, ".") {
		key := textAt(name, at)
		e, at = &Expr{Kind: Index, Args: []*Expr{e, key}, At: e.At, End: key.End}, at+len(name)+1
	}
	return e
}
