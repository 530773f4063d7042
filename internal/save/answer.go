package save

import (
	"fmt"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// Answer settles a doubt. It is a member of one of the tables under "renamed" in weft.json.
type Answer struct {
	Kind     string // the table
	Old, Now string // Now is "" for something that was removed
}

// Member returns the answer as JSON.
func (a *Answer) Member() string {
	return string(value.AppendQuoted(append(value.AppendQuoted(nil, a.Old), ": "...), a.Now))
}

// Where returns the answer and its place, for a message.
func (a *Answer) Where() string {
	return fmt.Sprintf(`%s to %q under "renamed" in weft.json`, a.Member(), a.Kind)
}

// mend tells the writer how to confirm what a load does, or to say otherwise.
func (a *Answer) mend() string {
	switch {
	case a.Kind == "lines" && a.Now != "":
		return "to confirm it, add " + a.Where() + `; or name another line there, or "" for none`
	case a.Now != "":
		return "to confirm it, add " + a.Where()
	case a.Kind == "lines":
		return "to confirm it, add " + a.Where() + "; or name the line that it has become there"
	}
	return "to confirm it, add " + a.Where() + "; or give its new name there"
}

// offer gives a finding the answer that would settle it, which may be nil.
func (r *reader) offer(d *diag.Diagnostic, a *Answer) {
	if a == nil {
		return
	}
	if r.answers == nil {
		r.answers = map[*diag.Diagnostic]*Answer{}
	}
	d.Mend, r.answers[d] = a.mend(), a
}

// unsure warns of a doubt at a node, with its answer.
func (r *reader) unsure(node int32, a *Answer, format string, args ...any) {
	r.moved(node, format, args...)
	r.offer(r.Warnings[len(r.Warnings)-1], a)
}

// lineAnswer says that an old line, step or option is a node now, or with None that it is gone. It is nil for a reference of version 1.
func (f *finder) lineAnswer(ref *source.JSON, node int32) *Answer {
	old := f.find(ref).old
	if old == anchor.None || f.old.Parts[old].Kind > anchor.Step {
		return nil
	}
	a := &Answer{Kind: "lines", Old: oldKey(f.old.Outline, old)}
	if node != ir.None {
		a.Now = newKey(f.now.Outline, f.now.Parts[node])
	}
	return a
}

// labelAnswer says that an old label, or for "" an old script, is a node's now, or with None that it is gone.
func (f *finder) labelAnswer(script, label string, node int32) *Answer {
	a := &Answer{Kind: "labels", Old: script + "#" + label}
	if label == "" {
		a = &Answer{Kind: "scripts", Old: script}
	}
	if node != ir.None {
		a.Now = f.Units[f.Nodes[node].Unit].Name
		if label != "" {
			a.Now += "#" + f.Nodes[node].Name
		}
	}
	return a
}

// oldKey is a line's key, and its first words for the writer to know it by.
func oldKey(o *anchor.Outline, part int32) string {
	return withWords(o.Key(part), text.Prefix(o.Parts[part].Text, 40))
}

// newKey has all the words, which find the line after a later correction.
func newKey(o *anchor.Outline, part int32) string { return withWords(o.Key(part), o.Parts[part].Text) }

func withWords(key, words string) string {
	if words == "" {
		return key
	}
	return key + " " + words
}
