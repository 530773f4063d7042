package storyflow

import (
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/format"
	"github.com/weft/weft/internal/lower"
)

// Format reads the exports of a project. Its zero value is ready.
type Format struct {
	exports []*Export
	byRoot  map[string]*Export
	scripts []*Script
}

// Open finds each export, and declares its globals, characters and data assets.
func (r *Format) Open(f *format.Folder) {
	r.byRoot = map[string]*Export{}
	for _, file := range f.Files {
		root, base := path.Split(file)
		if base != ProjectFile {
			continue
		}
		settings := f.Look(file)
		if settings.Problem == nil && settings.JSON.Get("startupScript") == nil {
			continue
		}
		r.add(f, root, settings)
		for _, name := range sharedFiles {
			if slices.Contains(f.Files, root+name) {
				f.Claim(root + name)
			}
		}
	}
}

func (r *Format) add(f *format.Folder, root string, settings format.Document) *Export {
	e := open(f.FS, root, settings.JSON)
	if settings.Problem != nil {
		e.Broken = append(e.Broken, settings.Problem)
	}
	e.DeclareShared(f.Builder)
	r.byRoot[root], r.exports, f.Exports = e, append(r.exports, e), append(f.Exports, &e.Export)
	return e
}

// exportOf returns the innermost export that a file is in, or nil.
func (r *Format) exportOf(file string) *Export {
	for root, _ := path.Split(file); ; root, _ = path.Split(strings.TrimSuffix(root, "/")) {
		if e := r.byRoot[root]; e != nil || root == "" {
			return e
		}
	}
}

// Declare claims the JSON files that are scripts, and those of an export that cannot be read.
func (r *Format) Declare(f *format.Folder) {
	for _, file := range f.Files {
		name, extension := format.SplitName(file)
		if extension != ".json" || f.Claimed(file) {
			continue
		}
		e, paperwork := r.exportOf(file), f.Paperwork(file)
		if paperwork && e == nil { // within an export, an author is free to call a quest "package"
			continue
		}
		d := f.Look(file)
		unreadable := e != nil && d.Problem != nil && !paperwork && !slices.Contains(f.Files, name+".txt")
		if !IsScript(d.JSON) && !unreadable {
			continue
		}
		if e == nil { // a script without its export
			e = r.add(f, "", format.Document{})
		}
		f.Claim(file)
		s := e.Declare(f.Builder, name, d.File, d.JSON, d.Problem)
		r.scripts, e.Units = append(r.scripts, s), append(e.Units, s.Unit)
	}
}

// Lower gives the scripts their code.
func (r *Format) Lower(b *lower.Builder) {
	for _, s := range r.scripts {
		s.Lower(b)
	}
	for _, e := range r.exports {
		e.Finish(b)
	}
}
