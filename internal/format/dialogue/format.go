package dialogue

import (
	"github.com/weft/weft/internal/format"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/source"
)

// Format reads the dialogue scripts of a project.
type Format struct {
	Context
	scripts []*Script
}

// Open only names dialogue's own commands: what scripts share is in weft.json, or in the scripts themselves.
func (r *Format) Open(f *format.Folder) { f.Reserved = append(f.Reserved, Controls()...) }

// Declare claims each .txt file, and each JSON file that is a script or the overlay of one.
func (r *Format) Declare(f *format.Folder) {
	type pair struct{ txt, json string }
	var names []string
	pairs := map[string]*pair{}
	for _, file := range f.Files {
		name, extension := format.SplitName(file)
		if extension != ".txt" && extension != ".json" || f.Paperwork(file) || f.Claimed(file) {
			continue
		}
		if pairs[name] == nil {
			names, pairs[name] = append(names, name), new(pair)
		}
		if extension == ".txt" {
			pairs[name].txt = file
		} else {
			pairs[name].json = file
		}
	}
	for _, name := range names {
		if taken := f.Script(name); taken == nil || taken.Name != name {
			r.declare(f, name, pairs[name].txt, pairs[name].json)
		}
	}
	defineAll(f.Builder, r.scripts)
}

func (r *Format) declare(f *format.Folder, name, txtFile, jsonFile string) {
	var txt, json *File
	if jsonFile != "" {
		if d := f.Look(jsonFile); d.Problem != nil || IsScript(d.JSON) || txtFile != "" && IsOverlay(d.JSON) {
			json = &File{File: d.File, JSON: d.JSON, Problem: d.Problem}
			f.Claim(jsonFile)
		}
	}
	if txtFile != "" {
		txt = new(File)
		txt.File, txt.Problem = source.Read(f.FS, txtFile)
		f.Claim(txtFile)
	}
	if txt != nil || json != nil {
		r.scripts = append(r.scripts, r.Context.Declare(f.Builder, name, txt, json))
	}
}

// Lower gives the scripts their code.
func (r *Format) Lower(b *lower.Builder) {
	for _, s := range r.scripts {
		s.Lower(b)
	}
}
