package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
)

// headings is words that stand before a colon in prose far more often than they name someone.
var headings = []string{"note", "warning", "caution", "tip", "hint", "todo", "ps", "p.s.", "nb", "remember", "chapter", "part", "act", "scene", "day", "step"}

// stranger is a speaker that weft.json does not declare.
type stranger struct {
	name  string
	first *ir.Line
	lines int
}

// speakers reports each speaker that weft.json leaves out, at its first line. In a project that declares
// none, it reports only those that speak once and look like prose, or like a slip for another.
func (c *checker) speakers() {
	var strangers []*stranger
	byName := map[string]*stranger{}
	for i := range c.Lines {
		line := &c.Lines[i]
		if line.Card != nil || line.Speaker == nil || line.Character() != "" || strings.Contains(line.Speaker.Source.Plain, "{") {
			continue
		}
		name := line.Speaker.Source.Plain
		if byName[name] == nil {
			byName[name] = &stranger{name: name, first: line}
			strangers = append(strangers, byName[name])
		}
		byName[name].lines++
	}
	var known []string
	for _, character := range c.Characters {
		known = append(known, character.ID, character.Name)
	}
	for _, s := range strangers {
		if s.lines > 1 && len(c.Characters) == 0 {
			known = append(known, s.name)
		}
	}
	for _, s := range strangers {
		if d := c.doubt(s, known); d != nil {
			c.add(c.atSpeaker(s, d))
		}
	}
}

func (c *checker) doubt(s *stranger, known []string) *diag.Diagnostic {
	declares, f := len(c.Characters) > 0, c.Units[c.Nodes[s.first.Node].Unit].File
	if s.lines > 1 && !declares {
		return nil
	}
	near := c.nearest(s.name, func() []string { return known })
	opening, _ := utf8.DecodeRuneInString(s.first.Text.Source.Plain)
	word, _, _ := strings.Cut(strings.ToLower(s.name), " ")
	switch {
	case near == "" && source.IsText(f.Name) && s.lines == 1 && (unicode.IsLower(opening) || slices.Contains(headings, word)):
		d := diag.Warnf(diag.UnknownSpeaker, "%q is taken for a speaker", s.name)
		return diag.Mended(d, fmt.Sprintf(`if it is part of the text, write %s\:`, s.name))
	case declares:
		d := diag.Warnf(diag.UnknownSpeaker, "the speaker %q is not declared", s.name)
		return suggesting(d, near, `add it to "characters" in weft.json, or write \: if this is no speaker`)
	case near != "" && slip(s.name, near):
		return suggesting(diag.Warnf(diag.UnknownSpeaker, "%q speaks only here", s.name), near, "")
	}
	return nil
}

// slip reports whether two near names are more likely one than two, as Bob and Rob or Guard 1 and Guard 2 are not.
func slip(a, b string) bool {
	return strings.EqualFold(a, b) || len(a) >= 4 && a[0] == b[0] && !strings.ContainsAny(a+b, "0123456789 ")
}

func (c *checker) atSpeaker(s *stranger, d *diag.Diagnostic) *diag.Diagnostic {
	node := s.first.Node
	offset := c.Nodes[node].Offset
	if f, at := c.Units[c.Nodes[node].Unit].Source(int(offset)); source.IsText(f.Name) {
		offset -= int32(at - strings.LastIndexByte(f.Text[:at], '\n') - 1)
	}
	return c.onWord(node, offset, s.name, d)
}
