package syntax

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/text"
)

// arrows is `->`, and then what autocorrection and Japanese keyboards make of it. The last is Word's, in Wingdings.
var arrows = [...]string{"->", "–>", "—>", "→", "－＞", "ー＞", "−＞", "-＞", "-->", "\uf0e0"}

// arrowAt returns the size of the arrow at the start of s, or 0.
func arrowAt(s string) int {
	for _, arrow := range arrows {
		if strings.HasPrefix(s, arrow) {
			return len(arrow)
		}
	}
	return 0
}

// lastArrow returns the place and size of the last arrow in s that is outside braces, or -1.
func lastArrow(s string) (at, size int) {
	at = -1
	for i := nextSpecial(s, 0); i < len(s); i = nextSpecial(s, i+1) {
		if s[i] == '{' {
			end := text.Closing(s[i:])
			if end < 0 {
				break
			}
			i += end
		} else if n := arrowAt(s[i:]); n > 0 {
			at, size, i = i, n, i+n-1
		}
	}
	return at, size
}

func nextSpecial(s string, i int) int { return nextMarked(s, i, markSpecial) }

// farthest bounds, in bytes, the searches that a line could otherwise ask for at each of its characters.
const farthest = 1024

// split cuts what is left of a line into its pieces and its arrow.
func (p *Parser) split(line *Line, t Token) {
	if cap(p.pieces) < 8 {
		p.pieces = make([]Piece, 0, min(len(p.rows)+8, 512))
	}
	p.lastRoom = p.pieces
	pieces, s, from, end := p.pieces, t.Text, 0, len(t.Text)
	add := func(start, stop int, b *Bracket) {
		if start > from {
			pieces = append(pieces, Piece{Token: t.upTo(start).from(from)})
		}
		pieces, from = append(pieces, Piece{t.upTo(stop).from(start), b}), stop
	}
	first := end
	if line.marks&markSpecial != 0 {
		first = nextSpecial(s, 0)
	}
	for i := first; i < end; i = nextSpecial(s, i+1) {
		switch {
		case s[i] == '\\':
			_, size := text.Escape(s[i:])
			i += size - 1
		case s[i] == '{':
			size := text.Closing(s[i:])
			if size < 0 {
				size = len(s) // parsing the text reports it
			}
			i += size
		case s[i] == '[':
			size := text.Closing(s[i:])
			if size < 0 {
				add(i, len(s), p.unclosed(t.from(i)))
			} else {
				add(i, i+size+1, p.bracket(t.upTo(i+size).from(i+1)))
			}
			i = from - 1
		case strings.HasPrefix(s[i:], "［"):
			inner := t.upTo(min(len(s), i+farthest)).from(i + len("［"))
			if size := strings.Index(inner.Text, "］"); size >= 0 && p.isScript(inner.upTo(size)) {
				add(i, i+size+len("［］"), p.bracket(inner.upTo(size)))
				i = from - 1
			}
		default:
			size := arrowAt(s[i:])
			if size > 0 && (i == 0 || size == len("->") || p.isLabel(t.from(i+size))) {
				line.Arrow, end = p.arrow(line, t.from(i), size), i
			}
		}
	}
	if end > from {
		pieces = append(pieces, Piece{Token: t.upTo(end).from(from)})
	}
	line.Pieces, p.pieces = slices.Clip(pieces), pieces[len(pieces):]
}

// unclosed reads a bracket that runs to the end of its line. Nothing else is said of it.
func (p *Parser) unclosed(t Token) *Bracket {
	said := len(p.Mistakes)
	b := p.bracket(t.from(1))
	b.Unclosed, p.Mistakes = true, p.Mistakes[:said]
	p.fail(t, `close it with ], or write \[ for the character itself`, "this [ is never closed")
	return b
}

// isScript reports whether what stands in full-width brackets is script rather than prose.
func (p *Parser) isScript(inner Token) bool {
	inner = inner.trim()
	_, word, _ := p.keyword(inner)
	return p.project.IsCommand(word) || p.isKeyword(word) || isAssign(inner)
}

// isLabel reports whether the rest of a line is END or a label of the script, with or without a condition.
func (p *Parser) isLabel(rest Token) bool {
	if len(rest.Text) > farthest {
		return false
	}
	if p.labels == nil {
		p.labels = map[string]bool{}
		for _, r := range p.rows {
			if name, ok := p.token(r).after('#'); ok {
				p.labels[text.Fold(name.trim().Text)] = true
			}
		}
	}
	to, _ := cutIf(rest.trim())
	return to.Text == "END" || p.labels[text.Fold(to.Text)]
}

// cutIf splits `target if condition`.
func cutIf(t Token) (to, condition Token) {
	rest := t
	if strings.HasPrefix(t.Text, "{") {
		rest = t.from(text.Closing(t.Text) + 1).trimLeft()
	}
	for word, rest := rest.firstWord(); word.Text != ""; word, rest = rest.firstWord() {
		if strings.EqualFold(word.Text, "if") && word.At > t.At && rest.Text != "" {
			return t.before(word), rest
		}
	}
	return t, t.from(len(t.Text))
}

// target reads a target that may be in quotes or braces.
func target(t Token) Target {
	if inner, size := quotedPart(t); size > 0 && size == len(t.Text) {
		return Target{inner, Quoted}
	}
	if len(t.Text) > len("{}") && t.Text[0] == '{' && text.Closing(t.Text) == len(t.Text)-1 {
		return Target{t.upTo(len(t.Text) - 1).from(1), Braced}
	}
	return Target{Token: t}
}

// arrow reads an arrow whose sign has that size, and the rest of its line.
func (p *Parser) arrow(line *Line, t Token, size int) *Arrow {
	to, condition := cutIf(t.from(size).trim())
	a := p.arrows.New()
	a.Sign, a.Target, a.Condition, a.Broken = t.upTo(size), target(to), condition, true
	switch {
	case to.Text == "":
		p.fail(line.Token, `name a label after it, or write \-> for the arrow itself`, "this arrow has no target")
	case a.Target.Form != Braced && strings.ContainsAny(to.Text, "[]{}"):
		p.fail(to, "put commands before the arrow", "only a target, and perhaps a condition, can follow an arrow")
	case strings.HasSuffix(to.Text, " if"):
		p.fail(to.from(len(to.Text)-len("if")), "write it like -> shop if gold > 5", "this if has no condition")
	default:
		a.Broken = false
	}
	return a
}
