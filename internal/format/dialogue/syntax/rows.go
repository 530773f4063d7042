package syntax

import (
	"fmt"
	"strings"
)

// Limits on one script.
const (
	MaxNesting = 200       // of option bodies and blocks
	MaxLine    = 1 << 16   // bytes in one line
	MaxLines   = 2_000_000 // without comments and blank ones
)

// row is a line that is not blank, trimmed and with its continuations, before it is read.
type row struct {
	at, end int32
	indent  int32
	level   int32 // the indent that decides whose body it is in. A comment goes at least as deep as the line below it.
}

// token returns the text of a row.
func (p *Parser) token(r row) Token {
	if whole, ok := p.continued[r.at]; ok {
		return Token{whole, r.at}
	}
	return Token{p.src[r.at:r.end], r.at}
}

func isComment(s string) bool { return strings.HasPrefix(s, "//") || strings.HasPrefix(s, "／／") }

func continues(s string) bool {
	return strings.HasSuffix(s, `\`) && (len(s)-len(strings.TrimRight(s, `\`)))%2 == 1
}

// firstLine returns s up to its first line end.
func firstLine(s string) string {
	if end := strings.IndexByte(s, '\n'); end >= 0 {
		return s[:end]
	}
	return s
}

func (p *Parser) cutRows() {
	src := p.src
	p.rows = make([]row, 0, min(strings.Count(src, "\n")+1, MaxLines))
	comments := 0
	for at := 0; at < len(src); {
		raw := firstLine(src[at:])
		t, indent := Token{raw, int32(at)}.trim(), int32(0)
		for _, c := range raw[:int(t.At)-at] {
			indent += indentWidth(c)
		}
		at += len(raw) + 1
		comment := isComment(t.Text)
		if !comment && continues(t.Text) {
			t, at = continued(src, t, at)
			p.continued[t.At] = t.Text
		}
		r := row{at: t.At, end: t.End(), indent: indent, level: indent}
		switch {
		case t.Text == "":
		case comment:
			comments++
			p.rows = append(p.rows, r)
		case len(t.Text) > MaxLine:
			p.refuse(t.upTo(1), "split it", fmt.Sprintf("the line is longer than %d bytes", MaxLine))
		case len(p.rows)-comments == MaxLines:
			p.refuse(Token{}, "split it into several files", fmt.Sprintf("the script has more than %d lines", MaxLines))
			p.rows = nil
			return
		default:
			for i := len(p.rows) - 1; comments > 0 && i >= 0 && isComment(p.token(p.rows[i]).Text); i-- {
				p.rows[i].level = max(p.rows[i].level, r.level)
			}
			p.rows = append(p.rows, r)
		}
	}
}

// continued extends a line that ends in a backslash over the lines from at. It returns where the next line starts.
func continued(src string, first Token, at int) (Token, int) {
	whole, last := []byte(first.Text), first
	for continues(last.Text) && at < len(src) {
		raw := firstLine(src[at:])
		next := Token{raw, int32(at)}.trim()
		whole[len(whole)-1] = ' '
		whole = append(whole, src[last.End():next.End()]...)
		last, at = next, at+len(raw)+1
	}
	return Token{string(whole), first.At}.trim(), at
}

func indentWidth(r rune) int32 {
	switch r {
	case '\t':
		return 4
	case '\u3000':
		return 2
	case '\u200b', '\u2060', '\ufeff':
		return 0
	}
	return 1
}
