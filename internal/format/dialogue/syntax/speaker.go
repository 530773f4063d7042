package syntax

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/internal/text"
)

// cutSpeaker takes the speaker, if there is one, off the front of a line's pieces.
func (p *Parser) cutSpeaker(line *Line) {
	if line.marks&markSpeaker == 0 {
		return
	}
	var before Token // the text of the pieces so far
	depth := 0       // of {@if} and the like
	for i, piece := range line.Pieces {
		if piece.Bracket != nil {
			continue
		}
		if before.Text == "" {
			before.At = piece.trimLeft().At
		}
		s := piece.Text
		for at := nextMarked(s, 0, markSpeaker); at < len(s); at = nextMarked(s, at+1, markSpeaker) {
			size := 1
			switch {
			case s[at] == '\\':
				_, size = text.Escape(s[at:])
				at += size - 1
				continue
			case s[at] == '{':
				end := text.Closing(s[at:])
				if end < 0 {
					return
				}
				depth, at = depth+text.Nesting(s[at:at+end+1]), at+end
				continue
			case s[at] == "："[0] && strings.HasPrefix(s[at:], "："):
				size = len("：")
			case s[at] != ':':
				continue
			}
			name := before.extended(s[:at]).trim().Text
			next, _ := utf8.DecodeRuneInString(s[at+size:])
			if unicode.IsDigit(next) && endsInDigit(s[:at]) {
				continue
			}
			spaced := size > 1 || next == ' ' || unicode.IsSpace(next)
			if depth <= 0 && (spaced && looksLikeName(name) || p.project.IsCharacter(name)) {
				line.Name, line.Pieces[i].Token = Token{name, before.At}, piece.from(at+size)
				line.Pieces = dropText(line.Pieces, i)
				return
			}
			if spaced {
				return
			}
		}
		before.Text = before.extended(s).trimLeft().Text
		if len(before.Text) > farthest {
			return
		}
	}
}

func endsInDigit(s string) bool {
	last, _ := utf8.DecodeLastRuneInString(s)
	return unicode.IsDigit(last)
}

// extended returns t with more text at its end.
func (t Token) extended(s string) Token {
	if t.Text != "" {
		s = t.Text + s
	}
	return Token{s, t.At}
}

// dropText removes the text among the first n pieces.
func dropText(pieces []Piece, n int) []Piece {
	if n == 0 {
		return pieces
	}
	return append(slices.DeleteFunc(pieces[:n], func(piece Piece) bool { return piece.Bracket == nil }), pieces[n:]...)
}

// looksLikeName reports whether s is one word, or up to three of which none starts in lower case.
func looksLikeName(s string) bool {
	words, lower, inWord := 0, false, false
	for i := 0; i < len(s); {
		if inWord && s[i] >= 'a' && s[i] <= 'z' {
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		switch r {
		case '"', '“', '”', '「', '」':
			return false
		case '{':
			size = max(text.Closing(s[i:]), 0) + 1
		}
		space := (r <= ' ' || r >= utf8.RuneSelf) && unicode.IsSpace(r)
		if !space && !inWord {
			words, lower = words+1, lower || unicode.IsLower(r)
		}
		i, inWord = i+size, !space
	}
	return words == 1 || words > 1 && words <= 3 && !lower
}
