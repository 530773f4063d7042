// Package check finds a project's mistakes without running it.
//
// Loading has already noticed what is wrong within one node. The checks here
// need the whole project: what leads where, and who sets and reads each name.
package check

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
)

type checker struct {
	*analysis.Graph
	world       *analysis.World
	broken      map[string]bool                        // the files that have a syntax error
	unread      map[string]bool                        // the words, in lower case, that a syntax error has kept from being understood
	reached     []bool                                 // by address
	gets        map[*ir.Unit]map[string][]*source.JSON // a graph's nodes, by the name that they are given
	findings    diag.List
	suggestions int
}

// Project returns every finding of a project, each once, in order of place.
func Project(p *project.Project) diag.List {
	c := &checker{Graph: analysis.New(p), gets: map[*ir.Unit]map[string][]*source.JSON{}}
	c.world, c.broken, c.unread = c.ReadWorld(), map[string]bool{}, map[string]bool{}
	for _, d := range p.Findings {
		if d.Code == diag.Syntax && d.Severity == diag.Error {
			c.noteBroken(d)
		}
	}
	for _, d := range p.Findings {
		if c.echoes(d) {
			continue
		}
		severity := d.Severity
		if d.Code == diag.MissingScript || d.Code == diag.MissingFlow { // a story gets past a node with nothing chosen, but not as its writer meant
			severity = diag.Error
		}
		c.add(diag.As(d, severity))
	}
	for _, check := range []func(){c.starts, c.components, c.media, c.presentation, c.unreachable, c.fallsThrough, c.loops, c.closedRooms, c.names, c.types, c.speakers, c.words} {
		check()
	}
	c.nameOwners()
	diag.Sort(c.findings)
	return unique(c.findings)
}

// noteBroken notes what a syntax error hides: its line of a script, or the whole of a file that cannot be read at all.
// Such text may set a name or lead to a label, so a finding that it does not would be the same mistake again.
func (c *checker) noteBroken(d *diag.Diagnostic) {
	hidden := ""
	if source.IsText(d.File) {
		hidden = d.Source
	}
	if !c.broken[d.File] {
		f, problem := source.Read(c.FS, d.File)
		if problem == nil && !source.IsText(d.File) {
			_, problem = f.JSON()
		}
		if problem != nil {
			data, _ := source.ReadBytes(c.FS, d.File)
			hidden = string(data)
		}
	}
	c.broken[d.File] = true
	for word := range namesIn(hidden) {
		c.unread[word] = true
	}
}

func namesIn(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !inName(r) })
}

// unreadHas reports whether a name may stand in text that a syntax error hides.
func (c *checker) unreadHas(name string) bool {
	for word := range namesIn(name) {
		if !c.unread[word] {
			return false
		}
	}
	return len(c.unread) > 0
}

// echoes reports whether a finding only says that a graph or prefab cannot be loaded whose own file has the finding that says why.
func (c *checker) echoes(d *diag.Diagnostic) bool {
	if d.Code != diag.MissingGraph && d.Code != diag.MissingPrefab {
		return false
	}
	quoted, _ := strconv.QuotedPrefix(d.Message[max(0, strings.IndexByte(d.Message, '"')):])
	ref, _ := strconv.Unquote(quoted)
	return c.broken[c.Path(ref)] && c.Path(ref) != d.File
}

// Errors returns the findings that are errors.
func Errors(findings diag.List) diag.List {
	return slices.DeleteFunc(slices.Clone(findings), func(d *diag.Diagnostic) bool { return d.Severity != diag.Error })
}

func (c *checker) add(d *diag.Diagnostic) {
	d.Mend, c.findings = cmp.Or(d.Mend, mends[d.Code]), append(c.findings, d)
}

// maySuggest rations the search for near names, which is quadratic in a project full of mistakes.
func (c *checker) maySuggest() bool {
	const most = 200
	c.suggestions++
	return c.suggestions <= most
}

func (c *checker) nearest(word string, names func() []string) string {
	if !c.maySuggest() {
		return ""
	}
	return diag.Nearest(word, names())
}

// at places d on a word in the source of an address.
func (c *checker) at(pc int32, word string, d *diag.Diagnostic) *diag.Diagnostic {
	m := c.MarkAt(pc)
	return c.onWord(m.Node, m.Offset, word, d)
}

// onWord places d on a word at or after an offset of a node, if it is on the same line, and else at the offset.
func (c *checker) onWord(node, offset int32, word string, d *diag.Diagnostic) *diag.Diagnostic {
	u := c.Units[c.Nodes[node].Unit]
	f, from := u.Source(int(offset))
	d.Node, d.Script = c.Nodes[node].Name, u.Name
	if !u.Prose {
		return f.At(from, 1, d)
	}
	if at, ok := findWord(f.Text, from, word); ok {
		return f.At(at, len(word), d)
	}
	return f.At(from, 0, d)
}

// nameOwners makes each finding about an option name the node that the option belongs to, since only that has an id in the file.
func (c *checker) nameOwners() {
	owners := map[string]map[string]string{} // by script and option
	for _, d := range c.findings {
		u := c.Script(d.Script)
		if u == nil || d.Node == "" {
			continue
		}
		if owners[u.Name] == nil {
			owners[u.Name] = map[string]string{}
			for node, owner := u.First, ""; node < u.End; node++ {
				if n := &c.Nodes[node]; n.Kind == anchor.Option {
					owners[u.Name][n.Name] = owner
				} else {
					owner = n.Name
				}
			}
		}
		if owner, ok := owners[u.Name][d.Node]; ok {
			d.Node = owner
		}
	}
}

// unique drops the findings that repeat another, as when code is lowered twice.
func unique(findings diag.List) diag.List {
	type identity struct {
		code                diag.Code
		file, node, message string
		line                int
	}
	seen := make(map[identity]bool, len(findings))
	return slices.DeleteFunc(findings, func(d *diag.Diagnostic) bool {
		id := identity{d.Code, d.File, d.Node, d.Message, d.Line}
		if d.Node != "" && !source.IsText(d.File) {
			id.line = 0
		}
		repeated := seen[id]
		seen[id] = true
		return repeated
	})
}
