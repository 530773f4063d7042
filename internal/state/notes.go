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

// SetNote sets a note. It freezes the value, since copies of the story share it.
func (s *Story) SetNote(note Note, v value.Value) { s.Notes[note] = value.Freeze(v) }
