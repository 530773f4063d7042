// Package routes reads, runs and records route files: playthroughs that a writer
// can type, one step to a line, with what should happen along the way.
package routes

import (
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
)

// Extension marks a route file. The project loader takes no file that has it for a script.
const Extension = ".route"

// Dir is the folder of a project where route files are kept by custom. They are found anywhere.
const Dir = "routes"

// Route is one playthrough.
type Route struct {
	Name  string
	File  *source.File
	Line  int
	steps []step
}

// step is one line of a route.
type step struct {
	source string
	offset int
	setup  bool // it must come before the game begins
	do     action
}

// action carries a step out, and says why it could not.
type action func(*player) *mismatch

// Find returns the route files among a project's files.
func Find(files []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return !IsFile(file) })
}

// IsFile reports whether a path names a route file.
func IsFile(name string) bool { return strings.EqualFold(path.Ext(name), Extension) }

// Parse reads a route file. A `# name` begins each route, and the steps above the first come before every one.
// A file with no name in it is one route.
func Parse(f *source.File) ([]*Route, diag.List) {
	const mostMistakes = 50
	shared := &Route{Name: strings.TrimSuffix(path.Base(f.Name), path.Ext(f.Name)), File: f, Line: 1}
	var routes []*Route
	var mistakes diag.List
	current, offset, begun, sharedBegun := shared, 0, false, false
	for raw := range strings.Lines(f.Text) {
		line := strings.TrimSpace(raw)
		at := offset + strings.Index(raw, line)
		offset += len(raw)
		if name, ok := strings.CutPrefix(line, "#"); ok {
			current, begun = &Route{Name: strings.TrimSpace(name), File: f, Line: f.Line(at), steps: slices.Clip(shared.steps)}, sharedBegun
			routes = append(routes, current)
			continue
		}
		if line == "" || strings.HasPrefix(line, "//") {
			continue
		}
		s, problem := parseStep(line, begun)
		if problem != nil && len(mistakes) < mostMistakes {
			mistakes = append(mistakes, f.At(at, len(line), problem))
		}
		begun = begun || problem == nil && !s.setup
		if current == shared {
			sharedBegun = begun
		}
		s.offset = at
		current.steps = append(current.steps, s)
	}
	if routes == nil {
		routes = []*Route{shared}
	}
	for _, r := range routes {
		if len(r.steps) == 0 {
			d := diag.Mended(diag.Errorf(diag.Syntax, "the route %q has no steps", r.Name), "add one, such as: expect end")
			d.File, d.Line = f.Name, r.Line
			mistakes = append(mistakes, d)
		}
	}
	return routes, mistakes
}

// form is one kind of step.
type form struct {
	example string
	setup   bool                     // it only works before the game begins
	parse   func(rest string) action // nil if rest does not fit
}

func parseStep(line string, begun bool) (step, *diag.Diagnostic) {
	word, rest := cutWord(line)
	f, known := forms[word]
	if !known {
		mend := diag.Suggest(word, slices.Sorted(maps.Keys(forms)))
		if mend == "" {
			mend = "a line starts with a word such as pick or expect, or with // for a comment"
		}
		return step{}, diag.Mended(diag.Errorf(diag.Syntax, "there is no step %q", word), mend)
	}
	name, _, _ := cutComparison(rest) // what belongs to an entity can only be set once there is one
	s := step{source: line, setup: f.setup || !begun && (word == "set" && !strings.Contains(name, " of ") || word == "roll" || word == "dt"), do: f.parse(rest)}
	switch {
	case s.do == nil:
		return s, diag.Mended(diag.Errorf(diag.Syntax, "this %s cannot be read", word), "write it like: "+f.example)
	case f.setup && begun:
		return s, diag.Mended(diag.Errorf(diag.Syntax, "%s comes too late: the game has begun", word), "move it to the top of the route")
	}
	return s, nil
}

// cutWord returns the first word in lower case, without a colon after it, and the rest.
func cutWord(s string) (word, rest string) {
	i := strings.IndexFunc(s, unicode.IsSpace)
	if i < 0 {
		i = len(s)
	}
	return strings.ToLower(strings.TrimSuffix(s[:i], ":")), strings.TrimSpace(s[i:])
}
