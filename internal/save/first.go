package save

import (
	"slices"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// This file reads what only version 1 has. There, each reference is an object that stands alone.

var firstKinds = []string{"line", "option", "step"}

// findFirst finds all the references of a document at once, so that no two of them take one node.
func (f *finder) findFirst(doc *source.JSON) {
	var all []*source.JSON
	var refs []anchor.First
	var ids []string
	var gather func(j *source.JSON)
	gather = func(j *source.JSON) {
		if kind := slices.Index(firstKinds, j.Get("kind").Str()); kind >= 0 && j.Get("script").Is(value.String) {
			all, refs, ids = append(all, j), append(refs, readFirst(j, anchor.Kind(kind))), append(ids, j.Get("id").Str())
			return
		}
		for item := range j.All {
			gather(item)
		}
	}
	for _, member := range [...]string{"stories", "used", "backlog"} {
		gather(doc.Get(member))
	}
	f.firstLabels, f.firstNames = map[[2]string]int32{}, map[[2]string]bool{}
	for script := range doc.Get("visits").All {
		for j := range script.All {
			f.firstNames[[2]string{script.Key, j.Key}] = true
		}
	}
	if all == nil {
		return
	}
	f.first = make(map[*source.JSON]found, len(all))
	for i, match := range f.renamer.First(refs, ids) {
		at := found{match, ir.None, anchor.None}
		if match.Part != anchor.None {
			at.node = f.FlatOutline().Sources[match.Part]
			at.Part = f.now.Parts[at.node]
			at.Moved = at.Moved || f.Units[f.Nodes[at.node].Unit].Name != refs[i].Script
		}
		f.first[all[i]] = at
		if at.Sure() && at.Wording == anchor.Same && refs[i].Twins == 0 {
			f.firstLabels[[2]string{all[i].Get("script").Str(), all[i].Get("label").Str()}] = at.node
		}
	}
}

// labelFirst guesses where a label has gone of which version 1 knows only the name: to the label above
// a line that was under it, or to the only other script that has that name. It returns a node, or None.
func (f *finder) labelFirst(script, name string) int32 {
	if line, ok := f.firstLabels[[2]string{script, name}]; ok {
		n := &f.Nodes[line]
		if node, ok := f.Units[n.Unit].Labels.Exact(n.Label); ok && !f.firstNames[[2]string{f.Units[n.Unit].Name, n.Label}] {
			return node
		}
	}
	found := int32(ir.None)
	for _, u := range f.Units {
		if node, ok := u.Labels.Exact(name); ok && u.Prose {
			if found != ir.None || f.firstNames[[2]string{u.Name, name}] {
				return ir.None
			}
			found = node
		}
	}
	return found
}

func readFirst(j *source.JSON, kind anchor.Kind) anchor.First {
	item := anchor.Item{Kind: kind, ID: j.Get("id").Str(), Text: j.Get("text").Str()}
	before, after := readFingerprints(j.Get("before")), readFingerprints(j.Get("after"))
	return anchor.First{
		Script: j.Get("script").Str(), Label: j.Get("label").Str(), Kind: kind, Text: item.Text, Pinned: item.ID != "", Fingerprint: item.Fingerprint(),
		Before: before[:min(len(before), anchor.FirstReach)], After: after[:min(len(after), anchor.FirstReach)],
		Twins: readCount(j.Get("twins"), 1<<30), Nth: readCount(j.Get("nth"), 1<<30), Copied: j.Get("copied").True(),
		Hint: append(readFingerprints(j.Get("hint")), 0)[0],
	}
}

// firedFirst returns how many of a line's tags count as fired, given how many of its old text's had. Version 1 does not say what they
// ran. So if tags were added and the part already typed has changed, the new ones are taken to be in that part, and none fires twice.
func (r *reader) firedFirst(node int32, was string, fired int) int {
	if r.Nodes[node].Line == ir.None || fired == 0 {
		return fired
	}
	old, _, _ := new(text.Parser).Parse(was)
	now := &r.Lines[r.Nodes[node].Line].Text.Source
	added := len(now.Batches()) - len(old.Batches())
	if added == 0 || fired > len(old.Batches()) || typedBefore(&old, fired) == typedBefore(now, fired) {
		return fired
	}
	r.moved(node, "the commands in this line have changed while it was being typed, so some may be passed over")
	return fired + max(added, 0)
}

// typedBefore returns the words of a text before the last of so many tags, with a mark for each tag.
func typedBefore(t *text.Template, tags int) (typed string) {
	for i := 0; i < len(t.Parts) && tags > 0; i++ {
		one := text.Template{Parts: t.Parts[i : i+1]}
		typed += one.Spell("{}")
		if len(one.Batches()) > 0 {
			typed += "\x00"
			tags--
		}
	}
	return typed
}

// readFirstMarks reads the marks of version 1, which has the fingerprints of each script and a 0 or 1 for each.
func readFirstMarks(p *project.Project, doc *source.JSON, mark func(node int32)) {
	var refs []anchor.First
	flat := p.FlatOutline()
	for j := range doc.Get("scripts").All {
		nodes, marks := readFingerprints(j.Get("nodes")), j.Get("read").Str()
		backward, twins, before := slices.Clone(nodes), map[uint32]int{}, map[uint32]int{}
		slices.Reverse(backward)
		for _, fingerprint := range nodes {
			twins[fingerprint]++
		}
		for i, fingerprint := range nodes {
			before[fingerprint]++
			if i >= len(marks) || marks[i] != '1' {
				continue
			}
			above, below := backward[len(nodes)-i:], nodes[i+1:]
			ref := anchor.First{
				Script: j.Get("script").Str(), Fingerprint: fingerprint, Twins: twins[fingerprint] - 1, Nth: before[fingerprint] - 1,
				Before: above[:min(len(above), anchor.FirstReach)], After: below[:min(len(below), anchor.FirstReach)],
			}
			flat.Recognize(&ref)
			refs = append(refs, ref)
		}
	}
	for _, match := range p.Renamer(nil).First(refs, nil) {
		if match.Part != anchor.None && match.Wording == anchor.Same {
			mark(flat.Sources[match.Part])
		}
	}
}
