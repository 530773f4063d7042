package check

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/clipperhouse/uax29/v2/words"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/tool/report"
)

// Tally is how much a script holds, or a speaker says. A script's words include those of its options.
type Tally struct {
	Name    string `json:"name"`
	Lines   int    `json:"lines"`
	Options int    `json:"options"`
	Words   int    `json:"words"`
}

// Stats is the size of a story, in its source language.
type Stats struct {
	Total    Tally   `json:"total"`
	Scripts  []Tally `json:"scripts"`
	Speakers []Tally `json:"speakers"` // most words first; narration has no name
}

// Count counts a project's lines and words.
func Count(p *ir.Program) Stats {
	scripts, speakers := make([]Tally, len(p.Units)), map[string]*Tally{}
	for i := range p.Lines {
		line := &p.Lines[i]
		script := &scripts[p.Nodes[line.Node].Unit]
		for j := range line.Options {
			script.add(Tally{Options: 1, Words: countWords(&line.Options[j].Text.Source)})
		}
		if line.Silent {
			continue
		}
		said, name := Tally{Lines: 1, Words: lineWords(line)}, speakerName(p, line)
		if speakers[name] == nil {
			speakers[name] = &Tally{Name: name}
		}
		script.add(said)
		speakers[name].add(said)
	}
	var s Stats
	for i, u := range p.Units {
		scripts[i].Name = u.Name
		if u.Story {
			s.Scripts = append(s.Scripts, scripts[i])
			s.Total.add(scripts[i])
		}
	}
	for _, t := range speakers {
		s.Speakers = append(s.Speakers, *t)
	}
	slices.SortFunc(s.Speakers, func(a, b Tally) int { return cmp.Or(b.Words-a.Words, cmp.Compare(a.Name, b.Name)) })
	return s
}

func (t *Tally) add(more Tally) {
	t.Lines, t.Options, t.Words = t.Lines+more.Lines, t.Options+more.Options, t.Words+more.Words
}

func speakerName(p *ir.Program, line *ir.Line) string {
	switch name := p.Records.Find(line.Character()).Field("Name"); {
	case line.Speaker == nil:
		return ""
	case line.Card == nil:
		return line.Speaker.Source.Plain
	case name != nil:
		return name.Default.String()
	}
	return "{character}"
}

func lineWords(line *ir.Line) int {
	n := countWords(&line.Text.Source)
	if line.Card != nil {
		n += countWords(&line.Title.Source)
		for i := range line.Blocks {
			n += countWords(&line.Blocks[i].Text.Source)
		}
	}
	return n
}

// countWords counts by Unicode's rules, where each ideograph is a word. An inserted value is one, and a plural is its last form.
func countWords(t *text.Template) int {
	n := 0
	for all := words.FromString(strings.ReplaceAll(t.Spell("x"), "-", "")); all.Next(); { // Unicode would make two of half-way
		if strings.ContainsFunc(all.Value(), func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			n++
		}
	}
	return n
}

// Write prints the counts as two tables.
func (s Stats) Write(w io.Writer) {
	width := len("(narration)")
	for _, t := range slices.Concat(s.Scripts, s.Speakers) {
		width = max(width, ansi.StringWidth(report.Brief(t.Name)))
	}
	row := func(name string, cells ...any) {
		name = report.Brief(name)
		fmt.Fprintf(w, "%s"+strings.Repeat("%9v", len(cells))+"\n", append([]any{name + strings.Repeat(" ", width-ansi.StringWidth(name))}, cells...)...)
	}
	row("script", "lines", "options", "words")
	for _, t := range s.Scripts {
		row(t.Name, t.Lines, t.Options, t.Words)
	}
	row("(total)", s.Total.Lines, s.Total.Options, s.Total.Words)
	fmt.Fprintln(w)
	row("speaker", "lines", "words")
	for _, t := range s.Speakers {
		row(cmp.Or(t.Name, "(narration)"), t.Lines, t.Words)
	}
}
