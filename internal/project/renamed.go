package project

import (
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
)

// Renamed maps old names to new ones, so that old saves and translations keep working.
// Lines holds the writer's answers to doubts, from an old line's key to the new one's or to "".
type Renamed struct{ Labels, Scripts, Variables, Lines map[string]string }

// Tables returns the four tables by their keys in weft.json.
func (r *Renamed) Tables() []Table {
	return []Table{{"labels", r.Labels}, {"scripts", r.Scripts}, {"variables", r.Variables}, {"lines", r.Lines}}
}

// Removes reports whether a name of some kind is listed with "" for its new one, which says that it was removed on purpose.
func (r *Renamed) Removes(kind, name string) bool {
	for _, table := range r.Tables() {
		if now, listed := table.Names[name]; listed && now == "" && table.Kind == kind {
			return true
		}
	}
	return false
}

// Table is the renames of one kind of name.
type Table struct {
	Kind  string
	Names map[string]string
}

// Old returns the old names, sorted, and without the words that may follow the key of a line.
// A name that is only listed as removed is left out, since it may yet be given a new one.
func (t Table) Old() []string {
	names := slices.Sorted(maps.Keys(t.Names))
	if t.Kind != "lines" {
		return slices.DeleteFunc(names, func(name string) bool { return t.Names[name] == "" })
	}
	for i := range names {
		_, names[i], _ = anchor.CutKey(names[i])
	}
	return names
}

// Renamer applies a project's renames to the names in a file that was written earlier.
type Renamer struct {
	p *Project
	// earlier has, by kind, the old names that were listed already when the file was written. There, such a name means something new.
	earlier map[string][]string
}

// Renamer returns one for a file that lists, by kind, the renames that it was written under.
func (p *Project) Renamer(earlier map[string][]string) Renamer { return Renamer{p, earlier} }

// chain returns the names that a name has had since, in order, and whether they lead back to it.
func chain(table map[string]string, name string) (names []string, circle bool) {
	for now, ok := table[name]; ok && now != "" && !slices.Contains(names, now); now, ok = table[now] {
		if now == name {
			return names, true
		}
		names = append(names, now)
	}
	return names, false
}

// follow returns today's name for an old one. A name that is still in use is left alone, unless
// it was swapped with another, or with reusable set, was renamed before it was used again.
func (r Renamer) follow(t Table, name string, exists func(string) bool, reusable bool) string {
	names, circle := chain(t.Names, name)
	if names == nil {
		return name
	}
	listed := slices.Contains(r.earlier[t.Kind], name)
	switch {
	case listed && (!circle || exists(name)):
		return name
	case circle && exists(name) && !exists(names[0]), !circle && exists(name) && !reusable:
		return name
	}
	if i := slices.IndexFunc(names, exists); i >= 0 {
		return names[i]
	}
	return name
}

// Variable returns the name that a variable has now, in a scope that has the names for which exists holds.
func (r Renamer) Variable(name string, exists func(string) bool) string {
	if len(r.p.Renamed.Variables) == 0 {
		return name
	}
	return r.follow(Table{"variables", r.p.Renamed.Variables}, name, exists, false)
}

// Script returns the name that a script or graph has now.
func (r Renamer) Script(name string) string {
	if len(r.p.Renamed.Scripts) == 0 {
		return name
	}
	return r.follow(Table{"scripts", r.p.Renamed.Scripts}, name, func(name string) bool { return r.p.Script(name) != nil || r.p.AnyGraph(name) != nil }, true)
}

// File returns the path that a scene, a state machine, a tree, a picture or a sound has now. They are listed with the scripts.
func (r Renamer) File(path string) string {
	if r.p.Renamed.Scripts[path] == "" {
		return path
	}
	return r.follow(Table{"scripts", r.p.Renamed.Scripts}, path, func(name string) bool { return slices.Contains(r.p.Files, name) }, true)
}

// Label returns the script that a label or id is in now, and its name there.
func (r Renamer) Label(script, label string) (nowScript, nowLabel string) {
	if len(r.p.Renamed.Labels) == 0 {
		return r.Script(script), label
	}
	cut := func(name string) (string, string) {
		if at := strings.LastIndexByte(name, '#'); at >= 0 {
			if r.p.Script(name[:at]) != nil && name[:at] != script {
				return name[:at], name[at+1:]
			}
			return r.Script(name[:at]), name[at+1:]
		}
		return r.Script(script), name
	}
	exists := func(name string) bool {
		script, label := cut(name)
		u := r.p.Script(script)
		if u == nil {
			return false
		}
		_, ok := u.Labels.Find(label)
		return ok
	}
	for _, path := range [...]string{script, r.Script(script)} {
		old := path + "#" + label
		if now := r.follow(Table{"labels", r.p.Renamed.Labels}, old, exists, true); now != old {
			return cut(now)
		}
	}
	return r.Script(script), label
}

// Answers returns what the renames say of the parts of an old outline, for [anchor.Compare].
func (r Renamer) Answers(old *anchor.Outline) map[int32]int32 {
	p, now, answers := r.p, r.p.Outline(), map[int32]int32{}
	lines := r.lines()
	for i := range old.Parts {
		part, o := &old.Parts[i], int32(i)
		switch {
		case part.Kind == anchor.Script:
			if u := p.Script(r.Script(part.Text)); u != nil && u.Name != part.Text && u.Story {
				answers[o] = now.Scripts[u.Index]
			}
			r.labels(old, o, answers)
		case part.Kind <= anchor.Step && lines != nil:
			if answer, ok := lines[old.Key(o)]; ok && !untouched(old, o, now.Outline) {
				p.answer(now, answer, func(n int32) { answers[o] = n }, part.Kind)
			}
		}
	}
	return answers
}

// labels answers for the labels and ids of one old script.
func (r Renamer) labels(old *anchor.Outline, script int32, answers map[int32]int32) {
	name, now := old.Parts[script].Text, r.p.Outline()
	renamed := r.Script(name)
	for key := range r.p.Renamed.Labels {
		at := strings.LastIndexByte(key, '#')
		if at < 0 || key[:at] != name && key[:at] != renamed {
			continue
		}
		o := old.Named(script, key[at+1:])
		nowScript, nowLabel := r.Label(name, key[at+1:])
		u := r.p.Script(nowScript)
		if o == anchor.None || u == nil || nowScript == renamed && nowLabel == key[at+1:] {
			continue
		}
		if node, ok := u.Labels.Find(nowLabel); ok {
			n := now.Parts[node]
			if old.Parts[o].Kind >= anchor.Label {
				n = now.Head(r.p.Program, node)
			}
			if n != ir.None && now.Part(n).Kind != anchor.Script && (now.Part(n).Kind >= anchor.Label) == (old.Parts[o].Kind >= anchor.Label) {
				answers[o] = n
			}
		}
	}
}

// untouched reports whether the passage of an old part is in today's story as it was. An answer is about an edit, so it does not apply then.
func untouched(old *anchor.Outline, part int32, now *anchor.Outline) bool {
	passage := &old.Parts[old.Around(part, anchor.Passage)]
	script := now.Script(old.Parts[passage.Parent].Text)
	if script == anchor.None {
		return false
	}
	same := now.Named(script, passage.Text)
	if same == anchor.None || now.Parts[same].Content != passage.Content {
		return false
	}
	was, is := &old.Parts[part], now.Keyed(old.Key(part))
	return was.Kind != anchor.Option || is != anchor.None && now.Parts[is].Leads == was.Leads && now.Parts[is].Does == was.Does
}

// lines returns the answers about lines that are newer than the file, by key.
func (r Renamer) lines() map[string]string {
	var lines map[string]string
	for written, answer := range r.p.Renamed.Lines {
		if _, key, _ := anchor.CutKey(written); !slices.Contains(r.earlier["lines"], key) {
			if lines == nil {
				lines = map[string]string{}
			}
			lines[key] = answer
		}
	}
	return lines
}

// answer calls give with the part that an answer names, or with None if it says that the line is gone.
// It does not call it if the answer names nothing of the right kind.
func (p *Project) answer(now *ir.Outline, answer string, give func(int32), kind anchor.Kind) {
	if answer == "" {
		give(anchor.None)
	} else if node := p.Answered(answer); node != ir.None && (p.Nodes[node].Kind == anchor.Option) == (kind == anchor.Option) {
		give(now.Parts[node])
	}
}

// Answered returns the node that an answer names by its key, its label or its id, or None.
func (p *Project) Answered(answer string) int32 {
	now := p.Outline()
	for range len(p.Renamed.Lines) + 1 {
		if t, ok := p.Resolve(nil, answer); ok && t.Unit.Story {
			return t.Node
		}
		if part := now.Keyed(answer); part != anchor.None {
			return now.Sources[part]
		}
		_, key, _ := anchor.CutKey(answer)
		answer = p.Renamer(nil).lines()[key]
		if answer == "" { // it may have been edited again, and settled again
			break
		}
	}
	return ir.None
}

// First brings the names in references of the first format up to date, and finds them.
// A pinned reference needs its id in ids, if that is known, to follow a renamed id.
func (r Renamer) First(refs []anchor.First, ids []string) []anchor.Match {
	keys := make(map[*anchor.First]string, len(refs))
	for i := range refs {
		ref := &refs[i]
		keys[ref] = anchor.KeyOf(ref.Script, ref.Fingerprint)
		script, label := r.Label(ref.Script, ref.Label)
		if ids != nil && ids[i] != "" {
			if in, id := r.Label(ref.Script, ids[i]); id != ids[i] {
				script, ref.Fingerprint = in, (&anchor.Item{ID: id}).Fingerprint()
			}
		}
		if u := r.p.Script(script); u != nil {
			script = u.Name
		}
		ref.Script, ref.Label = script, label
	}
	flat, lines := r.p.FlatOutline(), r.lines()
	return anchor.CompareFirst(refs, flat.Outline, func(ref *anchor.First) (part int32, settled bool) {
		if answer, ok := lines[keys[ref]]; ok && ref.Twins == 0 {
			r.p.answer(flat, answer, func(n int32) { part, settled = n, true }, ref.Kind)
		}
		return part, settled
	})
}
