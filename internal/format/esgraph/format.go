package esgraph

import (
	"maps"
	"slices"

	"github.com/weft/weft/internal/format"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/source"
)

// Format reads the graphs of a project, and those that the game registers.
type Format struct {
	Links  Links
	Graphs []*Graph // once they are declared
}

// Open has nothing to do: graphs share only globals, which need no declaration.
func (r *Format) Open(*format.Folder) {}

// Declare claims each .esgraph file.
func (r *Format) Declare(f *format.Folder) {
	declare := func(d format.Document) {
		r.Graphs = append(r.Graphs, Declare(f.Builder, d.File.Name, d.File, d.JSON, d.Problem))
	}
	registered := f.Verbs.Graphs()
	for _, name := range slices.Sorted(maps.Keys(registered)) {
		var d format.Document
		d.File, d.Problem = source.Decode(name, registered[name])
		if d.Problem == nil {
			d.JSON, d.Problem = d.File.JSON()
		}
		declare(d)
	}
	for _, file := range f.Files {
		if _, extension := format.SplitName(file); extension == ".esgraph" {
			declare(f.Look(file))
			f.Claim(file)
		}
	}
}

// Lower gives the graphs their code, and points each call at its callee.
func (r *Format) Lower(b *lower.Builder) {
	for _, g := range r.Graphs {
		g.Lower(b, r.Links)
	}
	if len(r.Graphs) > 0 {
		Link(b.Program)
	}
}
