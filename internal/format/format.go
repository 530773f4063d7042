// Package format is how every kind of script comes into a project.
//
// Each kind is a package below this one with a [Format], which reads its files and lowers them. Whatever later
// stages must know, it states in the program: in a unit's Traits, on nodes and lines, and in instructions.
package format

import (
	"io/fs"
	"path"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/source"
)

// Format reads one kind of script for one load. Every format is taken through a stage before any goes on to the next.
type Format interface {
	// Open declares what the format's scripts share, before the project's own variables are.
	Open(*Folder)
	// Declare claims the format's files, and declares a unit with its nodes and labels for each.
	Declare(*Folder)
	// Lower gives those units their code. By now any unit can be found, and the languages are known.
	Lower(*lower.Builder)
}

// Folder is a project's files while they are loaded.
type Folder struct {
	*lower.Builder
	FS    fs.FS
	Files []string
	// Paperwork reports whether a file's name is that of one which projects keep beside their scripts.
	Paperwork func(file string) bool

	Content  []string  // the files that have been claimed
	Exports  []*Export // that formats have found
	Reserved []string  // the commands, in lower case, that a format never hands to a verb of the game's

	claimed map[string]bool
	read    map[string]Document // that no format has claimed yet
}

// Document is a JSON file, or the problem that reading it met.
type Document struct {
	File    *source.File
	JSON    *source.JSON
	Problem *diag.Diagnostic
}

// Look reads a JSON file to see whose it is. Each is parsed once, however many formats look.
func (f *Folder) Look(file string) Document {
	d, ok := f.read[file]
	if !ok {
		d.File, d.JSON, d.Problem = source.ReadJSON(f.FS, file)
		if f.read == nil {
			f.read = map[string]Document{}
		}
		f.read[file] = d
	}
	return d
}

// Claim makes a file part of the game, and keeps other formats from it.
func (f *Folder) Claim(file string) {
	if f.claimed == nil {
		f.claimed = map[string]bool{}
	}
	f.claimed[file], f.Content = true, append(f.Content, file)
	delete(f.read, file)
}

// Claimed reports whether some format has claimed a file.
func (f *Folder) Claimed(file string) bool { return f.claimed[file] }

// Export is a folder that another tool wrote, with settings and string tables of its own.
type Export struct {
	Root      string // from the project root, ending in / unless it is empty
	Settings  string // the path of the file that gives what follows
	Title     string
	Startup   string   // the script to start, from Root
	Language  string   // that the text was written in
	Languages []string // that it has tables for
	CallDepth int      // 0 if it does not say
	Broken    diag.List
	Units     []*ir.Unit
	Tables
}

// Tables looks things up in an export by the keys that its own tool gives them.
type Tables interface {
	// Localize returns the text of a key in a language, and whether the export has the key.
	Localize(key, language string) (string, bool)
	// AssetPath returns the path of an asset, or "" if it leads out of the export.
	AssetPath(id string) string
}

// SplitName returns a file's path without its extension, and that in lower case.
func SplitName(file string) (name, extension string) {
	extension = path.Ext(file)
	return strings.TrimSuffix(file, extension), strings.ToLower(extension)
}
