// Package yarn turns scripts in Yarn Spinner's Yarn, versions 2 and 3, into a Weft project.
package yarn

import (
	_ "embed"
	"io/fs"
	"slices"

	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/importer/draft"
)

//go:embed library.txt
var libraryScript string

// story is a set of Yarn files on its way to being a Weft project.
type story struct {
	report  *draft.Report
	project *draft.Project
	library *draft.Library
	support *draft.Script // holds what the import adds

	files     []*file
	groups    []*group
	byTitle   map[string]*group
	variables map[string]*variable
	implicit  []*variable // that nothing declares
	enums     map[string]*enum
	results   map[string]string // the types that the game's functions give

	names    draft.Names // of variables and the like
	labels   map[*file]*draft.Names
	byName   string             // the map from titles to targets, if a jump needs it
	written  map[string][]*said // by line id
	changed  bool               // inferring types has learnt something
	speakers map[string]int     // how many lines each has
}

// Import reads a .yarn file, a .yarnproject or, given ".", all of a folder. It returns nil if the report has mistakes.
func Import(fsys fs.FS, name string, report *draft.Report) *draft.Project {
	s := &story{
		report: report, project: new(draft.Project), library: draft.NewLibrary(libraryScript), byTitle: map[string]*group{},
		variables: map[string]*variable{}, enums: map[string]*enum{}, results: map[string]string{}, labels: map[*file]*draft.Names{}, written: map[string][]*said{},
		speakers: map[string]int{},
	}
	in := findInputs(fsys, name, report)
	for _, name := range in.scripts {
		text, problem := source.Read(fsys, name)
		if problem != nil && (len(in.scripts) == 1 || !isEmpty(text, problem)) {
			report.Unreadable(problem)
			continue
		}
		f := parse(text, report)
		f.script, s.labels[f], s.files = s.project.NewScript(name), new(draft.Names), append(s.files, f)
	}
	s.declare()
	s.inferTypes()
	s.link()
	if report.Mistakes == 0 && s.groups == nil {
		report.Mistake(draft.At{File: s.files[0].source}, "there is no node here", "a node is title: Start, then ---, its lines, and ===")
	}
	if report.Mistakes > 0 {
		return nil
	}
	s.project.Settings.Language = in.language
	s.print()
	s.translate(fsys, in)
	s.project.Scripts = slices.DeleteFunc(s.project.Scripts, func(script *draft.Script) bool { return script.String() == "" })
	return s.project
}

// eachStatement calls visit with every statement, and the node that it is in.
func (s *story) eachStatement(visit func(*node, *statement)) {
	for _, f := range s.files {
		for _, n := range f.nodes {
			walk(n.body, func(st *statement) { visit(n, st) })
		}
	}
}
