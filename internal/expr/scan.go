package expr

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/internal/text"
)

type tokenKind uint8

const (
	end tokenKind = iota
	number
	quoted
	name
	symbol
	target // an arrow and the name after it
	field  // a point and the name after it
)

type token struct {
	kind tokenKind
	text string // with full-width forms folded, and a string's escapes resolved
	at   int    // byte offset
	size int    // in bytes, as it is written
}

// reserved is the words that are not names. Their case does not count, since a word processor changes it.
var reserved = [...]string{"true", "false", "and", "or", "not"}

// NameLength returns the size of the name at the start of s, or 0.
func NameLength(s string) int {
	for i, r := range s {
		switch {
		case r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r == '_':
		case i > 0 && (r >= '0' && r <= '9' || r == '.'):
		case r < utf8.RuneSelf:
			return i
		case unicode.IsLetter(r):
		case i > 0 && (unicode.IsDigit(r) || unicode.IsMark(r) || r == '\u200c' || r == '\u200d'):
		default:
			return i
		}
	}
	return len(s)
}

// scan reads the next token into p.token.
func (p *parser) scan() {
	p.rest = p.rest[text.LeadingBlanks(p.rest):]
	p.before, p.token = p.token, token{at: len(p.src) - len(p.rest)}
	if p.rest == "" || p.err != nil {
		return
	}
	p.tokens++
	if p.tokens > MaxTokens {
		p.failLimit("the expression has more than %d parts", MaxTokens)
		return
	}
	first, size := utf8.DecodeRuneInString(p.rest)
	switch r := text.Narrow(first); {
	case text.IsQuote(first):
		var inner string
		inner, size = text.Quoted(p.rest)
		if size == 0 {
			p.fail("close it with the same kind of quote", "this quote is never closed")
			return
		}
		p.token.kind, p.token.text = quoted, text.Unescape(inner)
	case first == '「':
		inner, _, closed := strings.Cut(p.rest[size:], "」")
		if !closed {
			p.fail("close it with 」", "this quote is never closed")
			return
		}
		p.token.kind, p.token.text, size = quoted, inner, len(inner)+len("「」")
	case r == '.' && NameLength(p.rest[size:]) > 0:
		name := p.rest[size : size+NameLength(p.rest[size:])]
		p.token.kind, p.token.text, size = field, name, size+len(name)
	case (r == '-' || r >= utf8.RuneSelf) && arrowLength(p.rest) > 0:
		size = arrowLength(p.rest)
		name, length := targetName(p.rest[size:])
		p.token.kind, p.token.text, size = target, name, size+length
	case r >= '0' && r <= '9' || r == '.':
		size = len(p.rest) - len(strings.TrimLeftFunc(p.rest, func(r rune) bool { r = text.Narrow(r); return r == '.' || r >= '0' && r <= '9' }))
		p.token.kind, p.token.text = number, strings.Map(text.Narrow, p.rest[:size])
	case NameLength(p.rest) > 0:
		size = NameLength(p.rest)
		p.token.kind, p.token.text = name, p.rest[:size]
		for _, word := range reserved {
			if len(word) == size && strings.EqualFold(word, p.token.text) {
				p.token.text = word
			}
		}
	default:
		p.token.kind, p.token.text = symbol, string(r)
		second, more := utf8.DecodeRuneInString(p.rest[size:])
		second = text.Narrow(second)
		if second == '=' && strings.ContainsRune("=!<>", r) || second == r && (r == '&' || r == '|') {
			p.token.text, size = p.token.text+string(second), size+more
		}
	}
	p.rest, p.token.size = p.rest[size:], size
}

// arrowLength returns the size of the arrow at the start of s, or 0.
func arrowLength(s string) int {
	for _, arrow := range [...]string{"->", "–>", "—>", "→", "－＞", "ー＞"} {
		if strings.HasPrefix(s, arrow) {
			return len(arrow)
		}
	}
	return 0
}

// targetName reads what follows an arrow: a label or a path, in quotes if it has spaces. It returns the name, and the bytes read.
func targetName(s string) (string, int) {
	rest := strings.TrimLeftFunc(s, text.IsBlank)
	name, size := text.Quoted(rest)
	if size == 0 {
		size = strings.IndexFunc(rest+" ", func(r rune) bool { return text.IsBlank(r) || strings.ContainsRune(",()[]{}=!<>?:&|+", text.Narrow(r)) })
		name = rest[:size]
	}
	return name, len(s) - len(rest) + size
}

// PlaceLength returns the size of what can be assigned to at the start of s, or 0: a name, and any indexes and fields after it.
func PlaceLength(s string) int {
	size := NameLength(s)
	for size > 0 && strings.HasPrefix(s[size:], "[") {
		end := text.Closing(s[size:])
		if end < 0 {
			break
		}
		size += end + 1
		if strings.HasPrefix(s[size:], ".") && NameLength(s[size+1:]) > 0 {
			size += 1 + NameLength(s[size+1:])
		}
	}
	return size
}
