// Package draft is what the importers share: the project that they write, its findings, and the spelling of Weft's scripts.
package draft

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
)

// Limits on a source, set well above real use and below Weft's own.
const (
	MaxNesting   = 60  // of blocks, options, braces and parentheses
	MaxOperators = 500 // in a row
	maxMistakes  = 100
)

// Project is an imported project that is not yet on disk.
type Project struct {
	Settings     Settings
	Scripts      []*Script
	Translations []*Translation

	names Names
}

// Settings is the project's weft.json.
type Settings struct {
	Title      string               `json:"title,omitempty"`
	Start      string               `json:"start,omitempty"`
	Language   string               `json:"language,omitempty"`
	Layout     string               `json:"layout,omitempty"`
	Characters map[string]Character `json:"characters,omitempty"`
	Styles     []string             `json:"styles,omitempty"`
	Commands   map[string]*Verb     `json:"commands,omitempty"`
	Verbs      map[string]*Verb     `json:"verbs,omitempty"`
	Limits     map[string]int       `json:"limits,omitempty"`
}

// Character is a speaker.
type Character struct {
	Name string `json:"name"`
}

// Verb is a command or function that the game provides.
type Verb struct {
	Params  Ports `json:"params,omitempty"`
	Outputs Ports `json:"outputs,omitempty"`
	Pure    bool  `json:"pure,omitempty"`
}

// Ports is names and types, in order.
type Ports [][2]string

// MarshalJSON writes an object that keeps the order.
func (p Ports) MarshalJSON() ([]byte, error) {
	members := make([]string, len(p))
	for i, port := range p {
		members[i] = `"` + port[0] + `":"` + port[1] + `"` // both are names
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// AllowDeepCalls lifts the limit on nested calls, which neither ink nor Yarn has.
func (s *Settings) AllowDeepCalls() { s.Limits = map[string]int{"call_depth": 10_000} }

// UseStyle declares a style of the game's own.
func (s *Settings) UseStyle(name string) {
	if !slices.Contains(s.Styles, name) {
		s.Styles = append(s.Styles, name)
	}
}

// Translation is a language's texts, each by its id in translation files, or by its line's [Script.Place].
type Translation struct {
	Language string
	Texts    map[string]string
}

// NewScript adds a script named after a source file, in so far as a target can spell that and a project takes it for a script.
func (p *Project) NewScript(file string) *Script {
	parts := strings.Split(strings.TrimSuffix(file, path.Ext(file)), "/")
	for i, part := range parts {
		parts[i] = strings.Map(func(r rune) rune {
			if InName(r) || r == '-' {
				return r
			}
			return '_'
		}, part)
		if notAScript(parts[i]) {
			parts[i] = "_" + parts[i]
		}
	}
	s := &Script{Name: p.names.Unique(strings.Join(parts, "/"))}
	p.Scripts = append(p.Scripts, s)
	return s
}

func notAScript(name string) bool {
	lower := strings.ToLower(name)
	prefixes := []string{"readme", "license", "licence", "copying", "changelog", "tsconfig", "jsconfig"}
	return name == "" || slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(lower, p) }) ||
		slices.Contains(strings.Fields("weft locales node_modules requirements robots cmakelists"), lower) ||
		slices.Contains(strings.Fields("NOTICE NOTICES AUTHORS CREDITS TODO OFL CONTRIBUTING VERSION CHANGES END NEXT"), name)
}

// At is a place in a source file.
type At struct {
	File   *source.File
	Offset int
}

func (a At) String() string { return fmt.Sprintf("%s:%d", a.File.Name, a.File.Line(a.Offset)) }

// Report gathers the findings of an import.
type Report struct {
	Findings diag.List
	Mistakes int // in the source itself, so that nothing can be written

	said  map[At]bool
	marks []string
}

func (r *Report) add(at At, d *diag.Diagnostic, mend string) bool {
	if r.said[at] {
		return false
	}
	if r.said == nil {
		r.said = map[At]bool{}
	}
	r.said[at] = true
	r.Findings = append(r.Findings, at.File.At(at.Offset, 1, diag.Mended(d, mend)))
	return true
}

// Full reports whether further mistakes are only counted.
func (r *Report) Full() bool { return r.Mistakes >= maxMistakes }

// Mistake reports something that is wrong in the source's own language.
func (r *Report) Mistake(at At, message, mend string) {
	if !r.Full() {
		r.add(at, diag.Errorf(diag.Syntax, "%s", message), mend)
	}
	r.Mistakes++
}

// Unreadable reports a file that cannot be read.
func (r *Report) Unreadable(d *diag.Diagnostic) {
	r.Findings = append(r.Findings, d)
	r.Mistakes++
}

// Mark starts the comment that a script has where it will not play as its source does.
const Mark = "NOT IMPORTED"

// Differs reports something that will not play the same in Weft. [Report.Marks] then has a comment for the script.
func (r *Report) Differs(at At, message, mend string) {
	if r.add(at, diag.Errorf(diag.NotImported, "%s", message), mend) {
		r.marks = append(r.marks, fmt.Sprintf("%s (%s): %s", Mark, at, message))
	}
}

// Marks returns a comment for each difference that has been reported since it was last called.
func (r *Report) Marks() []string {
	marks := r.marks
	r.marks = nil
	return marks
}

// Warn reports something that plays the same in all but an unlikely case, or that the game's code must know of.
func (r *Report) Warn(at At, message, mend string) {
	r.add(at, diag.Warnf(diag.NotImported, "%s", message), mend)
}
