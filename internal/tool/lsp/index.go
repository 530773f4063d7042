package lsp

import (
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
)

// index is what the server works out once for each load of a project.
type index struct {
	speakers []string
	globals  []string
	targets  []string // each script, and each label after its script and a #
	outlines fstest.MapFS
	loading  map[string]bool // the messages of what loading has found
}

func newIndex(p *project.Project) *index {
	x := &index{outlines: outlines(p), loading: map[string]bool{}}
	for _, d := range p.Findings {
		x.loading[d.Message] = true
	}
	speakers := map[string]bool{}
	for _, c := range p.Characters {
		speakers[c.Name] = true
	}
	for i := range p.Lines {
		if who := p.Lines[i].Speaker; who != nil && who.Written != "" && p.Units[p.Nodes[p.Lines[i].Node].Unit].Prose {
			speakers[who.Written] = true
		}
	}
	x.speakers = slices.Sorted(maps.Keys(speakers))
	written := analysis.Written(p.Program)
	for i := range p.Commands {
		if c := &p.Commands[i]; c.Control == ir.ControlInput {
			x.globals = append(x.globals, c.Args.Field("name").String())
		}
	}
	for name, slot := range p.Globals {
		if v := &p.Shared[slot]; (v.Declared || written[slot]) && !strings.HasSuffix(name, ")") {
			x.globals = append(x.globals, name)
		}
	}
	slices.Sort(x.globals)
	for _, u := range p.Units {
		if u.OnlyDeclares {
			continue
		}
		x.targets = append(x.targets, u.Name)
		for _, label := range u.Labels.All() {
			if u.Prose {
				x.targets = append(x.targets, u.Name+"#"+label)
			}
		}
	}
	return x
}
