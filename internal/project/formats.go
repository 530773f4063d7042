package project

import (
	"github.com/weft/weft/internal/format"
	"github.com/weft/weft/internal/format/dialogue"  // this file is the list of formats
	"github.com/weft/weft/internal/format/esgraph"   // this file is the list of formats
	"github.com/weft/weft/internal/format/storyflow" // this file is the list of formats
)

// RootFiles is the names of the files that make a folder a project's root.
var RootFiles = []string{SettingsFile, EstellaFile, storyflow.ProjectFile}

// Character is a speaker that weft.json declares.
type Character = dialogue.Character

// EditableGraph is a graph with the nodes and wires that an editor draws.
type EditableGraph = esgraph.Graph

// formats returns a reader for each kind of script. Of two that would take a file, the first has it.
func (l *loader) formats() []format.Format {
	graphs := &esgraph.Format{Links: l.Project}
	l.editable = &graphs.Graphs
	return []format.Format{
		new(storyflow.Format),
		&dialogue.Format{Context: dialogue.Context{Verbs: l.Verbs, Characters: l.characters, Styles: l.Styles}},
		graphs,
	}
}
