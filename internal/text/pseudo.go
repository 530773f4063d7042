package text

import (
	"slices"
	"strings"
)

var accented = []rune("ÅƁÇĐÉƑĜĤÎĴĶĻṀÑÖÞǪŔŠŢÛṼŴẊÝŽåƀçđéƒĝĥîĵķļṁñöþǫŕšţûṽŵẋýž")

func accent(r rune) rune {
	switch {
	case r >= 'A' && r <= 'Z':
		return accented[r-'A']
	case r >= 'a' && r <= 'z':
		return accented[26+r-'a']
	}
	return r
}

// Pseudo makes a text look translated, and two fifths longer. What shows without
// accents never went through translation, and a missing bracket means that it was cut off.
func Pseudo(source *Template) *Template {
	parts := source.Parts
	if parts == nil {
		parts = []Part{{Text: source.Plain}}
	}
	parts, length := accentParts(parts)
	if length == 0 {
		return nil // only values, which are seen as they are
	}
	const word = " ·····" // spaces let the padding wrap as words do
	extra := max(2, (length*2+4)/5)
	tail := Prefix(strings.Repeat(word, extra/6+1), extra)
	tail = strings.TrimSuffix(tail, " ") + "]"
	if source.Parts == nil {
		return &Template{Plain: "[" + parts[0].Text + tail}
	}
	return &Template{Plain: source.Plain, Varies: source.Varies, Parts: slices.Concat([]Part{{Text: "["}}, parts, []Part{{Text: tail}})}
}

// accentParts returns a copy of parts with accents, and the most clusters that their own words come to.
func accentParts(parts []Part) ([]Part, int) {
	parts, length := slices.Clone(parts), 0
	for i := range parts {
		part := &parts[i]
		if part.Kind == Literal {
			part.Text = strings.Map(accent, part.Text)
			length += Count(part.Text)
		}
		longest := 0
		part.Forms = slices.Clone(part.Forms)
		for j := range part.Forms {
			var n int
			part.Forms[j].Parts, n = accentParts(part.Forms[j].Parts)
			longest = max(longest, n)
		}
		length += longest
	}
	return parts, length
}
