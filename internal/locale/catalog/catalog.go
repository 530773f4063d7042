// Package catalog reads and writes the files that translators and voice actors work in: gettext's PO, and CSV.
//
// It keeps all that they may have added to a file, such as comments, flags,
// headers and columns, which is why it uses no PO library: those drop some of it.
package catalog

import (
	"io/fs"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
)

// Entry is a message of a PO file, or a row of a CSV file.
type Entry struct {
	ID          string
	Source      string
	Translation string // in a recording sheet, the words to speak
	Comment     string // the translator's or actor's own
	Review      bool   // gettext's fuzzy
	Previous    string // the source, or the words of OldTake, before they were changed
	PreviousID  string // the entry that a gettext tool took the translation from
	Obsolete    bool
	Flags       []string          // other flags, or words in the status column
	Extra       map[string]string // the cells of columns that someone has added
	Anchor      string            // see [EncodeAnchor]

	Take, OldTake string // names of sound files

	Speaker, Place string
	Context        []string

	File   *source.File // where the translation was read
	Offset int
}

// Translated reports whether the entry has a translation.
func (e *Entry) Translated() bool { return strings.TrimSpace(e.Translation) != "" }

// HasWork reports whether the entry holds anything that a person wrote.
func (e *Entry) HasWork() bool { return e.Translated() || e.Comment != "" || len(e.Extra) > 0 }

// File is a PO or CSV file.
type File struct {
	Name    string // from the project root
	Entries []*Entry

	header   *Entry     // of a PO file
	preamble [][]string // the rows of a CSV file above its headings
	headings []string
	comma    rune
}

// Entries returns those of several files, in order.
func Entries(files []*File) []*Entry {
	var all []*Entry
	for _, f := range files {
		all = append(all, f.Entries...)
	}
	return all
}

// maxProblems is how many mistakes are reported for one file.
const maxProblems = 20

// open reads a file's text. One that is empty has no entries, and is no mistake.
func open(fsys fs.FS, name string) (*source.File, *diag.Diagnostic) {
	f, problem := source.Read(fsys, name)
	if problem != nil && problem.Code == diag.Syntax && strings.TrimSpace(f.Text) == "" {
		return f, nil
	}
	return f, problem
}
