package ir

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/text"
)

// Names finds things by name, in another letter case or Unicode form too, unless two names differ only so.
type Names[T any] struct {
	exact  map[string]T
	folded map[string]string // "" where it is ambiguous
}

// Add names a thing, and reports whether the name was free.
func (n *Names[T]) Add(name string, thing T) bool {
	if _, taken := n.exact[name]; taken {
		return false
	}
	if n.exact == nil {
		n.exact, n.folded = map[string]T{}, map[string]string{}
	}
	n.exact[name] = thing
	lower := text.Fold(name)
	if _, clash := n.folded[lower]; clash {
		name = ""
	}
	n.folded[lower] = name
	return true
}

// Find returns the thing of that name.
func (n *Names[T]) Find(name string) (T, bool) {
	thing, ok := n.exact[name]
	if !ok {
		if other := n.folded[text.Fold(name)]; other != "" {
			return n.exact[other], true
		}
	}
	return thing, ok
}

// Exact returns the thing of that very name.
func (n *Names[T]) Exact(name string) (T, bool) {
	thing, ok := n.exact[name]
	return thing, ok
}

// All returns the names, sorted.
func (n *Names[T]) All() []string { return slices.Sorted(maps.Keys(n.exact)) }

// Target is where a jump or call leads.
type Target struct {
	Unit  *Unit
	Node  int32
	Label bool // a label of the script that names it
}

// AddUnit adds a script or graph, and reports whether its name was free.
func (p *Program) AddUnit(u *Unit) bool {
	p.Units = append(p.Units, u)
	return p.scripts.Add(u.Name, u)
}

// Script returns the script or graph at a path, with or without its extension, or nil.
func (p *Program) Script(path string) *Unit {
	if u, ok := p.scripts.Exact(path); ok {
		return u
	}
	path = source.Slashes(path)
	if u, ok := p.scripts.Find(path); ok {
		return u
	}
	if dot := strings.LastIndexByte(path, '.'); dot > 0 && slices.Contains([]string{".txt", ".json", ".sfe"}, strings.ToLower(path[dot:])) {
		u, _ := p.scripts.Find(path[:dot])
		return u
	}
	u, _ := p.scripts.Find(path + ".esgraph")
	return u
}

// Resolve finds `label`, `path#label` or `path` as the script from, names it. With no script, it also finds `path:line`.
func (p *Program) Resolve(from *Unit, target string) (Target, bool) {
	path, label, hash := strings.Cut(target, "#")
	if from != nil && (!hash || path == "") {
		if node, ok := from.Labels.Find(path + label); ok {
			return Target{from, node, true}, true
		}
	}
	u := p.Script(path)
	if u == nil && hash {
		u, hash = p.Script(target), false // the # may be part of a file's name
	}
	if u == nil && from == nil {
		return p.atLine(target)
	}
	if u == nil {
		return Target{}, false
	}
	if label == "" || !hash || u.Broken != nil {
		return Target{u, u.Start, false}, true
	}
	node, ok := u.Labels.Find(strings.TrimSpace(label))
	return Target{u, node, false}, ok
}

// cutLine reads `path:line`. It returns nil for anything else, and for a script that is not in prose.
func (p *Program) cutLine(target string) (*Unit, int) {
	colon := strings.LastIndexByte(target, ':')
	line, err := strconv.Atoi(target[colon+1:])
	u := p.Script(target[:max(colon, 0)])
	if err != nil || u == nil || !u.Prose {
		return nil, 0
	}
	return u, line
}

// atLine finds `path:line`: the first node that a script has on that line or below it, or else its last. For an option, that is its menu.
func (p *Program) atLine(target string) (Target, bool) {
	u, line := p.cutLine(target)
	if u == nil || u.OnlyDeclares || line > u.File.Line(len(u.File.Text)) {
		return Target{}, false
	}
	found, nearest := int32(None), math.MaxInt
	for node := u.First; node < u.End; node++ {
		f, offset := u.Source(int(p.Nodes[node].Offset))
		if f != u.File || p.Nodes[node].InFunction {
			continue
		}
		distance := f.Line(offset) - line
		if distance < 0 { // any node below is nearer than one above
			distance = len(f.Text) - distance
		}
		if distance < nearest {
			found, nearest = node, distance
		}
	}
	return Target{u, p.Owner(found), false}, found != None
}

// Spell returns a target as a value holds it: `script#label`, or `script#` for a start that has no label. It means the same in every script.
func (p *Program) Spell(t Target) string {
	if t.Node != None {
		if node, ok := t.Unit.Labels.Exact(p.Nodes[t.Node].Name); ok && node == t.Node {
			return t.Unit.Name + "#" + p.Nodes[t.Node].Name
		}
	}
	return t.Unit.Name + "#"
}

// Aim is [Program.Resolve] for a target that is a value. A label of the running script is one of its own, however it is spelt.
func (p *Program) Aim(from *Unit, target string) (Target, bool) {
	t, ok := p.Resolve(from, target)
	if _, label, _ := strings.Cut(target, "#"); ok && t.Unit == from && label != "" {
		t.Label = true
	}
	return t, ok && target != ""
}

// Missing says why [Program.Resolve] found nothing, offering the nearest name if suggest is set.
func (p *Program) Missing(from *Unit, target string, suggest bool) *diag.Diagnostic {
	if u, line := p.cutLine(target); u != nil && from == nil {
		if u.OnlyDeclares {
			return diag.Errorf(diag.MissingNode, "the script %q has only declarations, and no line to start at", u.Name)
		}
		return diag.Errorf(diag.MissingNode, "the script %q ends before line %d", u.Name, line)
	}
	path, label, hash := strings.Cut(source.Slashes(target), "#")
	var d *diag.Diagnostic
	var names func() []string
	switch u := p.Script(path); {
	case hash && u != nil:
		d, path, names = diag.Errorf(diag.MissingNode, "the script %q has no label %q", u.Name, label), label, u.Labels.All
	case from == nil || path != "" && (hash || strings.Contains(path, "/")):
		d, names = diag.Errorf(diag.MissingScript, "there is no script %q", path), p.ScriptNames
	default:
		path += label
		d = diag.Errorf(diag.MissingNode, "there is no label or script %q", path)
		names = func() []string { return slices.Concat(from.Labels.All(), p.ScriptNames(), []string{"END", "NEXT"}) }
	}
	if suggest {
		d.Mend = diag.Suggest(path, names())
		if from == nil && !hash {
			d.Mend = cmp.Or(p.asLabel(path), d.Mend)
		}
	}
	return d
}

// asLabel is the mend for a label that was named without its script, or "".
func (p *Program) asLabel(name string) string {
	for _, u := range p.Units {
		if _, ok := u.Labels.Find(name); ok && u.Prose {
			return `did you mean "` + u.Name + "#" + name + `"?`
		}
	}
	return ""
}

// ScriptNames returns the names of the scripts that can be a story, sorted.
func (p *Program) ScriptNames() []string {
	var names []string
	for _, u := range p.Units {
		if u.Story && !u.OnlyDeclares {
			names = append(names, u.Name)
		}
	}
	slices.Sort(names)
	return names
}
