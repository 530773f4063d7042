package play

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/diag"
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
	weft.Line
	Problem *diag.Diagnostic
	Typed   bool // it is the answer to an input, which the game's backlog does not have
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

func (t *Transcript) note(text string) { t.add(Entry{Kind: Note, Line: weft.Line{Text: text}}) }

// Report adds the diagnostics of an error, if there is one.
func (t *Transcript) Report(err error) {
	if err != nil {
		for _, d := range diag.Problems(err) {
			t.add(Entry{Kind: Trouble, Problem: d})
		}
	}
}

// rebuild starts afresh from the game's backlog, which has no notes.
func (t *Transcript) rebuild(backlog []weft.Line) {
	t.Entries = t.Entries[:0]
	for _, line := range backlog {
		t.Entries = append(t.Entries, Entry{Kind: Said, Line: line})
	}
}

func (s *Session) take(e *weft.Event) {
	s.failed = s.failed || e.Kind == weft.EventError
	s.recorder.Event(s.Game(), e)
	switch e.Kind {
	case weft.EventLine, weft.EventResume:
		if story := s.Game().Story(e.Story); story != nil && story.Paused() {
			return // it is told again after a load, and waits its turn
		}
		if i := s.Latest(); i >= 0 && !s.Entries[i].Picked && (e.Again || e.Kind == weft.EventResume && s.Entries[i].Text == e.Text) {
			s.Entries = slices.Delete(s.Entries, i, i+1)
		}
		line := e.Line
		line.Blocks = slices.Clone(line.Blocks)
		s.add(Entry{Kind: Said, Line: line})
	case weft.EventChoices:
		s.questions++
	case weft.EventCommand:
		if e.IsInput() {
			s.questions++
		} else {
			s.add(Entry{Kind: Note, Line: weft.Line{Text: direction(e.Name, e.Args)}, Midline: e.Phase == weft.PhaseFlowing})
		}
	case weft.EventAction:
		s.note(e.Entity + ": " + direction(e.Name, e.Args))
	case weft.EventLog:
		s.note(e.Entity + ": " + e.Text)
	case weft.EventScene:
		s.note("scene " + e.Name)
	case weft.EventTimeout:
		s.note("time is up: " + e.Name)
	case weft.EventWarning, weft.EventError:
		s.add(Entry{Kind: Trouble, Problem: (*diag.Diagnostic)(e.Problem)})
	}
}

// direction writes a command much as a script would.
func direction(name string, args weft.Value) string {
	words := []string{name}
	for key, v := range args.All() {
		text := v.String()
		switch field := key.String(); {
		case field == "value" && text == "" && name == "picture":
			words = append(words, "hide")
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
