package check

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
)

// usage is where a variable is read and written. An address of 0 is a place outside the code.
type usage struct {
	reads   []int32
	written bool
	write   int32 // the first
}

func (u *usage) note(pc int32, write bool) {
	if !write {
		u.reads = append(u.reads, pc)
	} else if !u.written {
		u.written, u.write = true, pc
	}
}

// usages is the usage of every variable.
type usages struct {
	shared   []usage
	locals   map[*ir.Var]*usage
	computed usage           // of globals by a name that is only known at run time
	results  map[string]bool // the names that calls take back
	meant    map[string]bool // the names that a misspelt one was taken for
}

func (all *usages) local(v *ir.Var) *usage {
	if all.locals[v] == nil {
		all.locals[v] = new(usage)
	}
	return all.locals[v]
}

func (c *checker) usages() *usages {
	all := &usages{shared: make([]usage, len(c.Variables)), locals: map[*ir.Var]*usage{}, results: map[string]bool{}, meant: map[string]bool{}}
	var unit *ir.Unit
	var vars map[analysis.Slot]*ir.Var
	for pc := range int32(len(c.Code)) {
		if u := c.UnitAt(pc); u != unit && u != nil {
			unit, vars = u, analysis.VarsBySlot(u)
		}
		c.Access(pc, func(slot int32, write bool) {
			if slot >= 0 {
				all.shared[slot].note(pc, write)
			} else if slot == analysis.AnyGlobal {
				all.computed.note(pc, write)
			}
		})
		c.Frame(pc, func(slot analysis.Slot, write bool) {
			if v := vars[slot]; v != nil {
				all.local(v).note(pc, write)
			}
		})
	}
	for i := range c.Calls {
		for _, result := range c.Calls[i].Results {
			all.results[result.Name] = true
		}
	}
	for _, verb := range []string{"global.get", "global.set"} {
		for _, m := range c.Mentions(c.world, verb) {
			if slot, ok := c.Globals[m.Name]; ok && m.PC == 0 {
				all.shared[slot].note(0, verb == "global.set")
			}
		}
	}
	return all
}

// names reports the variables that are read and never set, and those that are never read.
func (c *checker) names() {
	all := c.usages()
	for slot := range c.Shared {
		if v, use := &c.Shared[slot], &all.shared[slot]; v.Role == ir.Global && !v.Declared && !v.Implied && !use.written && !all.computed.written && !c.unreadHas(v.Name) {
			for _, pc := range use.reads {
				if pc == 0 || c.takenFromAnother(pc, v.Name) {
					continue
				}
				if d := c.neverSet(all, pc, v.Name); !c.addAtGets(c.UnitAt(pc), "ref", "global.get", v.Name, d) {
					c.add(c.at(pc, v.Name, d))
				}
			}
		}
	}
	for _, u := range c.Units {
		for i := range u.Vars {
			if v, use := &u.Vars[i], all.local(&u.Vars[i]); !v.Declared && !use.written && use.reads != nil {
				near := c.nearest(v.Name, func() []string { return slices.Delete(ir.VarNames(u.Vars), i, i+1) })
				all.meant[near] = true
				d := suggesting(diag.Warnf(diag.NeverSet, "%q is read here, and never set", v.Name), near, "declare it among the graph's variables")
				if !c.addAtGets(u, "kind", "var.get", v.Name, d) {
					c.add(c.atVariable(v, d))
				}
			}
		}
	}
	if !slices.ContainsFunc(c.Units, func(u *ir.Unit) bool { return u.Broken != nil }) { // which may hide any read
		c.unusedGlobals(all)
		c.unusedLocals(all)
	}
}

// takenFromAnother reports whether a call may get a result from a local of a script that its callee goes on in.
func (c *checker) takenFromAnother(pc int32, name string) bool {
	if c.Code[pc].Op != ir.Call {
		return false
	}
	reached := make([]bool, len(c.Code))
	c.Callees(pc, func(t ir.Target) { c.Spread(reached, c.Entry(t)) })
	return slices.ContainsFunc(c.Units, func(u *ir.Unit) bool { return u.Var(name) != nil && u.Start != ir.None && reached[c.Nodes[u.Start].PC] })
}

func (c *checker) neverSet(all *usages, pc int32, name string) *diag.Diagnostic {
	d := diag.Warnf(diag.NeverSet, "%q is read here, and never set", name)
	near := c.nearest(name, func() []string {
		names := ir.VarNames(c.UnitAt(pc).Vars)
		for slot := range c.Shared {
			if v := &c.Shared[slot]; v.Role == ir.Global && (v.Declared || all.shared[slot].written) {
				names = append(names, v.Name)
			}
		}
		return names
	})
	all.meant[near] = true
	advice := `set it, or if the game does, declare it under "variables" in weft.json`
	if c.MayBeWord(pc) {
		advice = fmt.Sprintf(`if you mean the word, write "%s" in quotes`, name)
	}
	return suggesting(d, near, advice)
}

// addAtGets adds d at each node of a graph that gets a name, and reports whether there is one.
// Addresses cannot tell, since such a node's code is part of whichever node uses its value.
func (c *checker) addAtGets(u *ir.Unit, key, kind, name string, d *diag.Diagnostic) bool {
	if u.Graph == nil {
		return false
	}
	if c.gets[u] == nil {
		c.gets[u] = map[string][]*source.JSON{}
		doc, _ := u.File.JSON()
		for node := range doc.Get("nodes").All {
			name := node.Get("literals").Get("name").Str()
			c.gets[u][name] = append(c.gets[u][name], node)
		}
	}
	before := len(c.findings)
	for _, node := range c.gets[u][name] {
		if node.Get(key).Str() == kind {
			placed := diag.As(d, d.Severity)
			placed.Node = node.Get("id").Str()
			c.add(u.Locate(int(node.Offset), 1, placed))
		}
	}
	return len(c.findings) > before
}

// unusedGlobals takes a global that is declared and written for one that the game reads.
func (c *checker) unusedGlobals(all *usages) {
	for slot := range c.Shared {
		switch v, use := &c.Shared[slot], &all.shared[slot]; {
		case v.Role != ir.Global || v.Implied || use.reads != nil || all.computed.reads != nil || all.meant[v.Name]:
		case v.Declared && !use.written && !all.computed.written && v.Type == "":
			c.add(c.atVariable(v, diag.Mended(diag.Warnf(diag.Unused, "no script uses the variable %q", v.Name), "remove it, unless the game itself does")))
		case !v.Declared && use.write != 0:
			near := c.nearest(v.Name, func() []string { return c.readGlobals(all) })
			d := suggesting(diag.Warnf(diag.Unused, "%q is set here, and never read", v.Name), near, `remove it, or if the game reads it, declare it under "variables" in weft.json`)
			c.add(c.atWrite(use.write, v.Name, d))
		}
	}
}

// atWrite is at for an assignment, whose name stands before the expression that the address is for.
func (c *checker) atWrite(pc int32, name string, d *diag.Diagnostic) *diag.Diagnostic {
	m := c.MarkAt(pc)
	f, at := c.UnitAt(pc).Source(int(m.Offset))
	from := max(0, at-len(name)-len(`": {"expr": "`))
	if i := strings.LastIndex(f.Text[from:at], name); i >= 0 && !strings.Contains(f.Text[from+i:at], "\n") {
		m.Offset -= int32(at - from - i)
	}
	return c.onWord(m.Node, m.Offset, name, d)
}

func (c *checker) readGlobals(all *usages) []string {
	var names []string
	for slot := range c.Shared {
		if c.Shared[slot].Role == ir.Global && all.shared[slot].reads != nil {
			names = append(names, c.Shared[slot].Name)
		}
	}
	return names
}

func (c *checker) unusedLocals(all *usages) {
	for _, u := range c.Units {
		for i := range u.Vars {
			switch v, use := &u.Vars[i], all.local(&u.Vars[i]); {
			case use.reads != nil || all.results[v.Name] || all.meant[v.Name] || v.Implied:
			case u.Prose:
				c.add(v.File.At(int(v.Offset), len(v.Name), diag.Mended(diag.Warnf(diag.Unused, "the local %q is never read", v.Name), "remove it")))
			case !use.written && v.Declared && !v.In && !v.Out:
				c.add(c.atVariable(v, diag.Mended(diag.Warnf(diag.Unused, "no node uses the variable %q", v.Name), "remove it, unless the game itself does")))
			}
		}
	}
}

func inName(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// findWord returns where a word stands by itself, from an offset to the end of its line.
func findWord(text string, from int, word string) (int, bool) {
	const reach = 4096 // so that minified JSON is not searched to its end for each finding
	line, _, _ := strings.Cut(text[from:min(len(text), from+reach)], "\n")
	first := -1
	for at := 0; word != ""; at += len(word) {
		i := strings.Index(line[at:], word)
		if i < 0 {
			break
		}
		at += i
		if first < 0 {
			first = at
		}
		before, _ := utf8.DecodeLastRuneInString(line[:at])
		if after, _ := utf8.DecodeRuneInString(line[at+len(word):]); !inName(before) && !inName(after) {
			return from + at, true
		}
	}
	return from + first, first >= 0
}
