package text

import (
	"strings"
	"unicode"
)

// Range is a stretch of a text's source, in bytes.
type Range struct{ Start, End int }

// Brace is a pair of braces in a text's source. A part that it lacks is an empty range.
type Brace struct {
	Range
	Tag        Range // the word after the @, with any slash
	Expression Range
}

// Scan returns the braces of a text in the order in which they open, those in forms included.
// One that is never closed runs to the end.
func Scan(src string) []Brace {
	var braces []Brace
	for i := 0; i < len(src); i++ {
		switch src[i] {
		case '\\':
			_, size := Escape(src[i:])
			i += size - 1
		case '{':
			b, _ := braceAt(src, i)
			braces = append(braces, b)
			i = b.End - 1
			if takesForms(src[b.Tag.Start:b.Tag.End]) && len(braces) < 1000 { // each looks ahead for its own end
				i = b.Expression.End - 1
			}
		}
	}
	return braces
}

func takesForms(tag string) bool {
	return tag == "plural" || tag == "select" || tag == Ordinal || tag == "list"
}

// braceAt reads the braces that open at an offset, and reports whether they close.
func braceAt(src string, at int) (Brace, bool) {
	b, inner := Brace{Range: Range{at, len(src)}}, Range{at + 1, len(src)}
	size := Closing(src[at:])
	closed := size >= 0
	if closed {
		b.End, inner.End = at+size+1, at+size
	}
	inner = trimRange(src, inner)
	b.Tag, b.Expression = Range{inner.Start, inner.Start}, inner
	tag, isTag := strings.CutPrefix(src[inner.Start:inner.End], "@")
	if !isTag {
		return b, closed
	}
	if size := strings.IndexFunc(tag, func(r rune) bool { return r == '=' || unicode.IsSpace(r) }); size >= 0 {
		tag = tag[:size]
	}
	b.Tag = Range{inner.Start + 1, inner.Start + 1 + len(tag)}
	rest := Range{b.Tag.End, inner.End}
	switch {
	case takesForms(tag):
		if form := firstForm(src[rest.Start:rest.End]); form >= 0 {
			rest.End = rest.Start + form
		}
	case tag != "if" && tag != "elif":
		rest.End = rest.Start
	}
	b.Expression = trimRange(src, rest)
	return b, closed
}

func trimRange(src string, r Range) Range {
	r.Start = r.End - len(strings.TrimLeftFunc(src[r.Start:r.End], unicode.IsSpace))
	r.End = r.Start + len(strings.TrimRightFunc(src[r.Start:r.End], unicode.IsSpace))
	return r
}

// Nesting returns 1 for a pair of braces that opens a wording, such as {@if met}, -1 for one that closes it, and else 0.
func Nesting(brace string) int {
	if strings.IndexByte(brace, '@') < 0 {
		return 0
	}
	switch b, _ := braceAt(brace, 0); brace[b.Tag.Start:b.Tag.End] {
	case "if", "vary", "menu", "said":
		return 1
	case "/if", "/vary", "/menu", "/said":
		return -1
	}
	return 0
}
