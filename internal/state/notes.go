package state

import "github.com/weft/weft/internal/value"

// Note names a value that each story keeps beside its frames. It is null until it is set.
//
// A row in [Notes] is all that a new one needs to reach snapshots, rollback, saves and the search.
// State that stories share needs no row: lowering gives it a shared slot of the role ir.NodeState.
type Note uint8

// The notes.
const (
	NoteSettings Note = iota // the story's own settings, as an object
	NoteOutlives             // true once the story has removed its owner, which then does not end it
	NoteRolls                // the random draws of the open menu
	NoteSeam                 // how the last line is joined to those before and after it
)

// Notes describes each note.
var Notes = [...]struct {
	Name   string // in saves, so it never changes
	Steers bool   // it can change where the story goes, so the search tells states apart by it
}{
	NoteSettings: {Name: "settings"},
	NoteOutlives: {Name: "outlives_owner"},
	NoteRolls:    {Name: "rolls"},
	NoteSeam:     {Name: "seam"},
}

type notes [len(Notes)]value.Value

// Note returns a note.
func (s *Story) Note(note Note) value.Value {
	if s.notes == nil {
		return value.Value{}
	}
	return s.notes[note]
}

// SetNote sets a note. It freezes the value, since copies of the story share it.
func (s *Story) SetNote(note Note, v value.Value) {
	if s.notes == nil && v.IsNull() {
		return
	}
	if s.notes == nil {
		s.notes = new(notes)
	}
	s.notes[note] = value.Freeze(v)
}

// ClearNote makes a note null.
func (s *Story) ClearNote(note Note) {
	if s.notes != nil {
		s.notes[note] = value.Value{}
	}
}

func (s *Story) copyNotes(from *Story) {
	switch {
	case from.notes != nil && s.notes == nil:
		s.notes = new(*from.notes)
	case from.notes != nil:
		*s.notes = *from.notes
	case s.notes != nil:
		*s.notes = notes{}
	}
}
