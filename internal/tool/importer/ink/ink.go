// Package ink turns a story in inkle's ink into a Weft project.
//
// The files are parsed into flat lists of nodes, as ink itself sees them. Their names are resolved, and the types of their
// variables inferred. Each flow is then lowered to steps, which are Weft's statements as a tree. The steps of the whole story form a
// graph, from which follows what ink only finds out as it plays: which choices make one menu, and which lines continue another.
// Last, the steps are printed.
package ink

import (
	_ "embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/importer/draft"
)

//go:embed library.txt
var libraryScript string

// story is an ink story on its way to being a Weft project.
type story struct {
	fsys    fs.FS
	report  *draft.Report
	project *draft.Project
	library *draft.Library
	support *draft.Script // holds what the import adds: the library, and what it reads

	files  []*file // the main one first
	top    *flow
	flows  []*flow // top first
	places []*place

	declarations []*declaration // of variables, constants and lists
	globals      map[string]*variable
	externals    map[string]*declaration
	lists        []*list
	items        map[string][]*item // by name, and by list.name
	diverts      []*divert          // that have a target
	refArguments []*expr

	names   draft.Names // of globals and functions
	labels  map[*file]*draft.Names
	aliased []*variable        // the globals that a passage takes by ref
	stale   map[choiceKey]bool // choices that are offered after something that they read has changed
	graph   graph
}

// Import reads a story, given its main file. Includes are sought from that file's folder, which is the root of fsys.
// It returns nil if the report has mistakes.
func Import(fsys fs.FS, main string, report *draft.Report) *draft.Project {
	// Which choices must be worked out early shows only once the story is lowered, so it may be read twice.
	stale, first := map[choiceKey]bool{}, new(draft.Report)
	p := convert(fsys, main, stale, first)
	if len(stale) > 0 {
		return convert(fsys, main, stale, report)
	}
	*report = *first
	return p
}

func convert(fsys fs.FS, main string, stale map[choiceKey]bool, report *draft.Report) *draft.Project {
	s := &story{
		stale: stale,
		fsys:  fsys, report: report, project: new(draft.Project), library: draft.NewLibrary(libraryScript),
		globals: map[string]*variable{}, externals: map[string]*declaration{}, items: map[string][]*item{}, labels: map[*file]*draft.Names{},
		top: &flow{places: map[string]*place{}, temps: map[string]*variable{}},
	}
	s.top.flow, s.flows = s.top, []*flow{s.top}
	s.top.content = s.read(main, nil)
	if s.files == nil {
		return nil
	}
	s.top.file, s.top.At = s.files[0], draft.At{File: s.files[0].source}
	s.declare()
	s.resolve()
	s.checkValues()
	if report.Mistakes > 0 {
		return nil
	}
	s.inferTypes()
	s.classifyFunctions()
	s.findAliases()
	s.name()
	s.markEntries()
	s.lower()
	if report.Mistakes > 0 {
		return nil
	}
	s.connect()
	s.print()
	return s.project
}

// read parses a file and those that it includes, and returns what it plays above its first knot. Within is the files that are being read.
func (s *story) read(name string, within []string) []node {
	text, problem := source.Read(s.fsys, name)
	if problem != nil && (problem.Code != diag.Syntax || strings.TrimSpace(text.Text) != "" || within == nil) { // an included file may be empty
		s.report.Unreadable(problem)
		return nil
	}
	f := parse(text, s.report)
	f.script = s.project.NewScript(name)
	s.files, s.flows = append(s.files, f), append(s.flows, f.flows...)
	within = append(slices.Clip(within), name)
	played := s.withIncludes(f.top, within)
	for _, flow := range f.flows {
		flow.content = slices.DeleteFunc(flow.content, func(n node) bool {
			if is[*include](n) {
				played = append(played, s.include(n.(*include), within)...)
			}
			return is[*include](n)
		})
	}
	if len(within) == 1 {
		return played
	}
	// An included file keeps its declarations, and their comments. What it plays moves to where it is included.
	stays := func(n node) bool { return is[*declaration](n) || is[remark](n) }
	f.top = slices.DeleteFunc(slices.Clone(played), func(n node) bool { return !stays(n) })
	return slices.DeleteFunc(played, stays)
}

func (s *story) withIncludes(content []node, within []string) []node {
	var all []node
	for _, n := range content {
		if is[*include](n) {
			all = append(all, s.include(n.(*include), within)...)
		} else {
			all = append(all, n)
		}
	}
	return all
}

func (s *story) include(in *include, within []string) []node {
	written := strings.ReplaceAll(in.path, `\`, "/")
	name := path.Clean(written)
	switch _, err := fs.Stat(s.fsys, name); {
	case !fs.ValidPath(name) || strings.Contains(name, ":"):
		s.report.Mistake(in.At, "this file is outside the story's folder", "move it into the folder of the main file")
	case slices.Contains(within, name):
		s.report.Mistake(in.At, fmt.Sprintf("the includes go round: %s, and %s again", strings.Join(within, ", "), name), "remove this one")
	case slices.ContainsFunc(s.files, func(f *file) bool { return f.source.Name == name }):
		s.report.Mistake(in.At, "this file is included already", "remove this line")
	case len(within) > draft.MaxNesting:
		s.report.Mistake(in.At, fmt.Sprintf("includes nest more than %d deep", draft.MaxNesting), "")
	case err != nil:
		s.report.Mistake(in.At, fmt.Sprintf("there is no file %q in the story's folder", name), "a path starts at the folder of the main file, and no link may lead out of it")
	default:
		return s.read(name, within)
	}
	return nil
}

// title returns the story's title, which by custom is a tag above its first line.
func (s *story) title() string {
	for _, n := range s.top.content {
		if t, ok := n.(*tag); ok && len(t.content) == 1 && is[words](t.content[0]) {
			if title, ok := strings.CutPrefix(strings.TrimSpace(string(t.content[0].(words))), "title:"); ok {
				return strings.TrimSpace(title)
			}
		}
		if is[newline](n) {
			break
		}
	}
	return ""
}
