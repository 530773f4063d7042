// Package refs finds every place in a project's files that names something: a file, a label, a variable and so on.
//
// It reads the files as they are written, dialogue through its syntax tree, so each place has an exact span,
// and a script with mistakes still gives what can be read. Renaming, "find uses" and some checks stand on it.
package refs

import (
	"path"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/claim"
)

// Kind is the kind of thing that has a name.
type Kind string

// The kinds.
const (
	File      Kind = "file"      // its Name is its path. A script is known by its .txt file if it has one.
	Label     Kind = "label"     // or a pinned id
	Global    Kind = "global"    // a variable, constant, enum or function of the whole project
	Local     Kind = "local"     // of a script, a function or a graph
	Character Kind = "character" // a speaker, declared or not
	Input     Kind = "input"     // of a callable graph
	Output    Kind = "output"
	Word      Kind = "word" // a text that the project does not declare: see [Ref.Meaning]
)

// Symbol is something that has a name.
type Symbol struct {
	Kind     Kind   `json:"kind"`
	File     string `json:"file"`              // of the script or graph that a label, local, input or output belongs to
	Function string `json:"function,omitzero"` // that a local belongs to
	Name     string `json:"name"`
}

// Ref is one place that names a symbol. The symbol need not exist, unless it is a file.
type Ref struct {
	Symbol
	In         *source.File
	Start, End int    // bytes of In.Text, without any quotes
	Node       string // the node of a graph or tree, or the state, that it stands in
	Written    string // the name as it stands there, which for a file may be short
	Declares   bool
	Meaning    Meaning // of a file or a word; "" for a word that is only text
	Command    string  // that a picture or sound is sought for
	Quoting    Quoting
	Bare       bool // a script that is named with no #, so that a label of that name would win
	Fixed      bool // it is spelt in a way that cannot be changed to name another file
}

// Quoting is what a new name needs in the place of a reference.
type Quoting uint8

// The quotings.
const (
	AsIs    Quoting = iota
	InJSON          // JSON's escapes
	OneWord         // quotes, if it has a space
)

// Locate puts d at the reference.
func (r *Ref) Locate(d *diag.Diagnostic) *diag.Diagnostic {
	d.Node = r.Node
	return r.In.At(r.Start, r.End-r.Start, d)
}

// Finder reads the files of one project.
type Finder struct {
	*project.Project
	resolver
}

// NewFinder returns a finder for a project.
func NewFinder(p *project.Project) *Finder { return &Finder{p, newResolver(p)} }

// All returns the references of every file, by file and in a fixed order within each.
func (f *Finder) All() []Ref {
	var all []Ref
	for _, file := range f.Files {
		all = append(all, f.In(file)...)
	}
	return all
}

// In returns the references in one file.
func (f *Finder) In(file string) []Ref {
	s := &scanner{Finder: f, offset: func(at int) int { return at }}
	extension := strings.ToLower(path.Ext(file))
	if u := f.Script(file); u != nil && (u.File.Name == file || u.Overlay != nil && u.Overlay.Name == file) {
		s.unit = u
	}
	if read := s.textReaderOf(file, extension); read != nil {
		s.file, _ = source.Read(f.FS, file) // one that cannot be read is empty
		read()
		return s.found
	}
	if read := s.readerOf(file, extension); read != nil {
		var doc *source.JSON
		s.file, doc, _ = source.ReadJSON(f.FS, file) // loading has reported what is wrong with it
		read(doc)
	}
	return s.found
}

func (s *scanner) textReaderOf(file, extension string) func() {
	switch {
	case extension == ".route":
		return s.routes
	case claim.IsFile(file):
		return s.claims
	case source.IsText(file) && s.unit != nil:
		return s.script
	}
	return nil
}

func (s *scanner) readerOf(file, extension string) func(*source.JSON) {
	switch {
	case file == project.SettingsFile:
		return s.settings
	case file == project.EstellaFile:
		return func(doc *source.JSON) { s.meantIn(doc.Get("defaultScene"), Scene) }
	case extension == ".esscene" || extension == ".esprefab":
		return s.entities
	case extension == ".esfsm":
		return s.machine
	case extension == ".esbt":
		return s.tree
	case s.unit != nil && s.unit.Graph != nil:
		return s.graph
	case s.unit != nil && s.unit.Prose:
		return s.nodes
	}
	return nil
}

// At returns the reference at a byte offset of a file, or just before it.
func (f *Finder) At(file string, offset int) (Ref, bool) {
	for _, r := range f.In(file) {
		if r.Kind != Word && r.Start <= offset && offset <= r.End {
			return r, true
		}
	}
	return Ref{}, false
}

// Uses returns the references to a symbol, its declarations among them. A folder is used wherever a file in it is.
func (f *Finder) Uses(s Symbol) []Ref {
	var uses []Ref
	for _, r := range f.All() {
		if r.Symbol == s || s.Kind == File && r.Kind == File && strings.HasPrefix(r.Name, s.Name+"/") {
			uses = append(uses, r)
		}
	}
	return uses
}
