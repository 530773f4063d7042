package syntax

import (
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/text"
)

func (t Token) from(i int) Token { return Token{t.Text[i:], t.At + int32(i)} }
func (t Token) upTo(i int) Token { return Token{t.Text[:i], t.At} }

// before returns the part of t that comes before one of its parts, trimmed.
func (t Token) before(part Token) Token { return t.upTo(int(part.At - t.At)).trim() }

func (t Token) trimLeft() Token { return t.from(text.LeadingBlanks(t.Text)) }

func (t Token) trim() Token {
	t = t.trimLeft()
	t.Text = text.TrimTrailingBlanks(t.Text)
	return t
}

// after returns what follows an ASCII character or its full-width form at the start of t.
func (t Token) after(want rune) (Token, bool) {
	if t.Text == "" || t.Text[0] < utf8.RuneSelf && rune(t.Text[0]) != want {
		return t, false
	}
	r, size := utf8.DecodeRuneInString(t.Text)
	if text.Narrow(r) == want {
		return t.from(size), true
	}
	return t, false
}

// firstWord splits t at its first space.
func (t Token) firstWord() (word, rest Token) {
	for i, r := range t.Text {
		if (r <= ' ' || r >= utf8.RuneSelf) && unicode.IsSpace(r) {
			return t.upTo(i), t.from(i).trimLeft()
		}
	}
	return t, t.from(len(t.Text))
}

// firstName splits t after the name that it starts with, if any.
func (t Token) firstName() (name, rest Token) {
	size := expr.NameLength(t.Text)
	return t.upTo(size), t.from(size).trimLeft()
}
