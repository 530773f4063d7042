// Package ai reads and steps state machines and behaviour trees. They only
// choose: what they do and test are verbs of the one registry.
package ai

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// Leaf is a use of a verb. Verb is nil if there is none of that name.
type Leaf struct {
	Verb   *verb.Verb
	Args   []value.Value
	File   *source.File // where it is written, if that is in a file
	Offset int
	Node   string // its tree node, state or event row

	isCondition bool
}

// Locate places a problem at the leaf.
func (l *Leaf) Locate(d *diag.Diagnostic) {
	d.Node = l.Node
	if l.File != nil {
		l.File.At(l.Offset, 1, d).Script = l.File.Name
	}
}

// IsCondition reports whether the leaf's verb is a query that answers yes or no. Those that lower to opcodes are only for graphs.
func (l *Leaf) IsCondition() bool { return l.isCondition }

// Agent runs leaves for one entity.
type Agent interface {
	Act(*Leaf) verb.Status
	Test(*Leaf) bool
}

// NewLeaf binds a verb to an argument string or to named parameters.
func NewLeaf(verbs *verb.Registry, name, arg string, params value.Value) *Leaf {
	v := verbs.Get(name)
	if v == nil {
		return &Leaf{}
	}
	answers := v.Pure && len(v.Outputs) > 0 && v.Outputs[0].Type == verb.Bool
	return &Leaf{Verb: v, Args: v.Bind(arg, params), isCondition: answers && (v.Run != nil || !v.Builtin)}
}

// Reader reads the files of one project.
type Reader struct {
	Verbs    *verb.Registry
	Findings diag.List
	Leaves   []*Leaf // all that it has read

	file *source.File
}

// leaf reads a verb's name, or an object with name, arg and params. It gives nil for neither.
func (r *Reader) leaf(j *source.JSON, node string) *Leaf {
	name := j.Str() + j.Get("name").Str()
	if name == "" {
		return nil
	}
	l := NewLeaf(r.Verbs, name, j.Get("arg").Str(), j.Get("params").Value())
	l.File, l.Offset, l.Node = r.file, int(j.Offset), node
	if l.Verb == nil {
		r.note(j, node, diag.Mended(diag.Warnf(diag.MissingVerb, "there is no verb %q", name), diag.Suggest(name, r.Verbs.Names())))
	}
	r.Leaves = append(r.Leaves, l)
	return l
}

// condition is leaf for a verb that is tested.
func (r *Reader) condition(j *source.JSON, node string) *Leaf {
	l := r.leaf(j, node)
	if l != nil && l.Verb != nil && !l.IsCondition() {
		r.note(j, node, diag.Mended(diag.Warnf(diag.MissingVerb, "%q is not a condition, so it never holds", l.Verb.Name), "use a query that answers true or false"))
	}
	return l
}

func (r *Reader) note(j *source.JSON, node string, d *diag.Diagnostic) {
	d.Node = node
	r.Findings = append(r.Findings, r.file.At(int(j.Offset), 1, d))
}
