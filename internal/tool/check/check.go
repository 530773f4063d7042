// Package check finds a project's mistakes without running it.
//
// Loading has already noticed what is wrong within one node. The checks here
// need the whole project: what leads where, and who sets and reads each name.
package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/flow"
)

type checker struct {
	*flow.Graph
	world       *flow.World
	broken      map[string]bool // the files that have a syntax error
	reached     []bool          // by address
	findings    diag.List
	suggestions int
}

// Project returns every finding of a project, each once, in order of place.
func Project(p *project.Project) diag.List {
	c := &checker{Graph: flow.New(p)}
	c.world, c.broken = c.ReadWorld(), map[string]bool{}
	for _, d := range p.Findings {
		c.broken[d.File] = c.broken[d.File] || d.Code == diag.Syntax && d.Severity == diag.Error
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
	for _, check := range []func(){c.starts, c.components, c.media, c.unreachable, c.fallsThrough, c.loops, c.names, c.types, c.speakers} {
		check()
	}
	c.nameOwners()
	diag.Sort(c.findings)
	return unique(c.findings)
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

func (c *checker) add(d *diag.Diagnostic) { c.findings = append(c.findings, d) }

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
	if d.Node, d.Script = c.Nodes[node].Name, u.Name; u.Format != ir.Dialogue {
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
		if d.Node != "" && !isText(d.File) {
			id.line = 0
		}
		repeated := seen[id]
		seen[id] = true
		return repeated
	})
}
