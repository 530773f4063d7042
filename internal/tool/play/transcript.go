package play

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// keptEntries bounds a transcript. It is trimmed to this when it has grown to twice as many.
const keptEntries = 1000

// EntryKind says what an entry of a transcript is.
type EntryKind uint8

// The kinds of entry.
const (
	Said    EntryKind = iota // a line, or what the player answered
	Note                     // a stage direction, in Text
	Trouble                  // a warning or an error, in Problem
)

// Entry is one thing that the player has been shown.
type Entry struct {
	Kind EntryKind
	engine.Line
	Problem *diag.Diagnostic
	Midline bool // the note is of a command in the line above it
}

// Transcript is what has been shown, oldest first.
type Transcript struct {
	Entries []Entry
	// Show, if set, is given each entry as it comes, and each line that is shown again.
	Show func(Entry)
}

// Latest returns the position of the last line or answer, or -1.
func (t *Transcript) Latest() int {
	i := len(t.Entries) - 1
	for i >= 0 && t.Entries[i].Kind != Said {
		i--
	}
	return i
}

func (t *Transcript) add(e Entry) {
	if len(t.Entries) >= 2*keptEntries {
		t.Entries = slices.Delete(t.Entries, 0, keptEntries)
	}
	t.Entries = append(t.Entries, e)
	if t.Show != nil {
		t.Show(e)
	}
}

func (t *Transcript) note(text string) { t.add(Entry{Kind: Note, Line: engine.Line{Text: text}}) }

// Report adds the diagnostics of an error, if there is one.
func (t *Transcript) Report(err error) {
	if err != nil {
		for _, d := range engine.Problems(err) {
			t.add(Entry{Kind: Trouble, Problem: d})
		}
	}
}

// rebuild starts afresh from the game's backlog, which has no notes.
func (t *Transcript) rebuild(backlog []engine.Line) {
	t.Entries = t.Entries[:0]
	for _, line := range backlog {
		t.Entries = append(t.Entries, Entry{Kind: Said, Line: line})
	}
}

func (s *Session) take(e *engine.Event) {
	switch e.Kind {
	case engine.LineShown, engine.LineResumed:
		if i := s.Latest(); i >= 0 && !s.Entries[i].Picked && (e.Again || e.Kind == engine.LineResumed && s.Entries[i].Text == e.Text) {
			s.Entries = slices.Delete(s.Entries, i, i+1)
		}
		line := e.Line
		line.Blocks = slices.Clone(line.Blocks)
		s.add(Entry{Kind: Said, Line: line})
	case engine.Choices:
		s.questions++
	case engine.Command:
		if e.Name == "input" {
			s.questions++
		} else {
			s.add(Entry{Kind: Note, Line: engine.Line{Text: direction(e.Name, e.Args)}, Midline: e.Phase == ir.Flowing})
		}
	case engine.Action:
		s.note(e.Entity + ": " + direction(e.Name, e.Args))
	case engine.Log:
		s.note(e.Entity + ": " + e.Text)
	case engine.SceneStart:
		s.note("scene " + e.Name)
	case engine.Timeout:
		s.note("time is up: " + e.Name)
	case engine.Warning, engine.Error:
		s.add(Entry{Kind: Trouble, Problem: e.Problem})
	}
}

// direction writes a command much as a script would.
func direction(name string, args value.Value) string {
	words := []string{name}
	for key, v := range args.All() {
		text := v.String()
		switch field := key.String(); {
		case field == "value" && text == "":
			words = append(words, "stop")
		case field == "show" && !v.Bool():
			words = append(words, "hide")
		case slices.Contains([]string{"value", "name", "expression", "profile", "id", "action"}, field):
			words = append(words, text)
		case text == "" || strings.Contains(text, " "):
			words = append(words, field+"="+strconv.Quote(text))
		default:
			words = append(words, field+"="+text)
		}
	}
	return strings.Join(words, " ")
}
