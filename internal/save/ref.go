package save

import (
	"cmp"
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/jsonout"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// How many siblings on each side of a line go into a save's excerpt with it.
const (
	aroundWait  = 6
	aroundState = 2
)

// newEncoder starts a document that refers to the parts of a program's outline.
func newEncoder(p *ir.Program) *encoder {
	outline, draft := p.Outline(), drafts.Get().(*[]byte)
	return &encoder{program: p, outline: outline, excerpt: anchor.Writer{Outline: outline.Outline}, out: jsonout.Writer{Buf: (*draft)[:0]}}
}

// drafts keeps the buffers that documents are written in, so that each is allocated once, when its size is known.
var drafts = sync.Pool{New: func() any { return new([]byte) }}

// document ends the use of an encoder from [newEncoder], and returns what it has written.
func (e *encoder) document() []byte {
	draft := e.out.Buf
	defer drafts.Put(&draft)
	return slices.Clone(draft)
}

// part writes a reference to a part, which is its number, and puts the part in the excerpt.
func (e *encoder) part(name string, part int32) {
	e.excerpt.Add(part)
	e.key(name)
	e.out.Float(float64(part))
}

// ref writes a reference to a node, with so many of its siblings on each side to know it by.
func (e *encoder) ref(name string, node int32, reach int) {
	e.excerpt.AddAround(e.outline.Parts[node], reach)
	e.part(name, e.outline.Parts[node])
}

// finish writes the excerpt that the references so far have made.
func (e *encoder) finish() {
	e.key("excerpt")
	e.out.Buf = append(e.excerpt.Append(append(e.out.Item(), '"')), '"')
}

// fingerprints writes a list of them as one string of hexadecimal digits, eight each.
func (e *encoder) fingerprints(name string, list ...uint32) {
	if len(list) == 0 {
		return
	}
	e.key(name)
	e.out.Buf = append(e.out.Item(), '"')
	for _, fingerprint := range list {
		e.out.Buf = anchor.AppendHex(e.out.Buf, fingerprint)
	}
	e.out.Buf = append(e.out.Buf, '"')
}

func readFingerprints(j *source.JSON) []uint32 {
	raw, _ := hex.DecodeString(j.Str())
	list := make([]uint32, len(raw)/4)
	for i := range list {
		list[i] = binary.BigEndian.Uint32(raw[4*i:])
	}
	return list
}

// finder finds what a document refers to in today's project.
type finder struct {
	*project.Project
	renamer project.Renamer
	now     *ir.Outline
	edited  bool // the scripts are not those that the document was written for

	// For a document with an excerpt, if edited:
	old     *anchor.Excerpt
	matches []anchor.Match
	// For one of version 1:
	first       map[*source.JSON]found
	firstLabels map[[2]string]int32 // by script and label, where a line that was under it is now
	firstNames  map[[2]string]bool  // the scripts and labels that have visits
}

// found is what a reference leads to.
type found struct {
	anchor.Match
	node int32 // or None
	old  int32 // its part in the excerpt, or None if that was not needed
}

var nowhere = found{anchor.Match{Part: anchor.None}, ir.None, anchor.None}

// newFinder matches a document's references, unless nothing was edited. It reports whether its excerpt is whole.
func newFinder(p *project.Project, doc *source.JSON) (f finder, whole bool) {
	var earlier map[string][]string
	if listed := doc.Get("renamed"); listed != nil {
		earlier = map[string][]string{}
		for kind := range listed.All {
			earlier[kind.Key] = kind.Strings()
		}
	}
	f = finder{Project: p, renamer: p.Renamer(earlier), now: p.Outline(), edited: true}
	switch {
	case doc.Get("excerpt") == nil:
		f.findFirst(doc)
	case doc.Get("edition") != nil && readBits(doc.Get("edition")) == f.now.Edition:
		f.edited = false
	default:
		f.old, whole = anchor.ReadExcerpt(doc.Get("excerpt").Str())
		if !whole {
			return f, false
		}
		f.matches = anchor.Compare(f.old.Outline, f.now.Outline, f.renamer.Answers(f.old.Outline))
	}
	return f, true
}

// find returns what a reference names. It has a node if it is a line, a step or an option.
func (f *finder) find(j *source.JSON) found {
	if j.Is(value.Number) {
		return f.numbered(int32(readCount(j, 1<<30)))
	}
	if at, ok := f.first[j]; ok {
		return at
	}
	return nowhere
}

// numbered finds a part by the number that it had when the document was written.
func (f *finder) numbered(number int32) found {
	at := nowhere
	if f.old != nil {
		at.old = f.old.Find(number)
	}
	switch {
	case at.old != anchor.None:
		at.Match = f.matches[at.old]
	case !f.edited && int(number) < len(f.now.Sources):
		at.Part = number
	}
	if at.Part != anchor.None && f.now.Part(at.Part).Kind <= anchor.Step {
		at.node = f.now.Sources[at.Part]
	}
	return at
}

// deed returns the deed that a reference names, or None.
func (f *finder) deed(j *source.JSON) int32 {
	if at := f.find(j); at.Part != anchor.None && f.now.Part(at.Part).Kind == anchor.Deed {
		return f.now.Sources[at.Part]
	}
	return ir.None
}

// written returns the script and the words of what a reference names, as they were.
func (f *finder) written(j *source.JSON) (script, words string) {
	switch at := f.find(j); {
	case at.old != anchor.None:
		return f.old.Parts[f.old.Around(at.old, anchor.Script)].Text, f.old.Parts[at.old].Text
	case !f.edited && at.Part != anchor.None:
		return f.now.Part(f.now.Around(at.Part, anchor.Script)).Text, f.now.Part(at.Part).Text
	}
	return j.Get("script").Str(), cmp.Or(j.Get("text").Str(), j.Get("id").Str())
}

// quote describes what a reference names, for a message.
func (f *finder) quote(j *source.JSON) string {
	script, words := f.written(j)
	if words == "" {
		return "a node of " + quoted(script)
	}
	return quoted(words)
}

// quoted returns the start of a text in quotes, for a message.
func quoted(words string) string {
	if start := text.Prefix(words, 48); start != words {
		words = start + "…"
	}
	return strconv.Quote(words)
}

// script returns the script that an old one is now, or nil.
func (f *finder) script(name string) *ir.Unit {
	if f.old != nil {
		if old := f.old.Script(name); old != anchor.None && f.matches[old].Part != anchor.None {
			return f.Units[f.now.Sources[f.matches[old].Part]]
		}
	}
	if f.edited {
		name = f.renamer.Script(name)
	}
	if u := f.Script(name); u != nil && u.Story {
		return u
	}
	return nil
}

// label returns the node that an old label or id names now, or for "" the script's start.
func (f *finder) label(script, name string) found { return f.labelIn(script, f.script(script), name) }

// labelIn is label, given what the script is now.
func (f *finder) labelIn(script string, u *ir.Unit, name string) found {
	at := nowhere
	if f.old != nil && f.old.Script(script) != anchor.None {
		at.old = f.old.Script(script)
		if name != "" {
			at.old = f.old.Named(at.old, name)
		}
	}
	if at.old != anchor.None {
		at.Match = f.matches[at.old]
	}
	switch {
	case name == "" && u != nil:
		at.node = u.Start
		return at
	case name == "":
		return at
	case at.Part != anchor.None:
		if node := f.now.Sources[at.Part]; f.Nodes[node].Visits != ir.None {
			at.node = node
			return at
		}
	}
	if f.edited {
		var renamed string
		renamed, name = f.renamer.Label(script, name)
		if renamed != f.renamer.Script(script) {
			u = f.Script(renamed)
		}
	}
	if u != nil {
		// A label whose lines were not found has lost its name too, if another passage has that now.
		if node, ok := u.Labels.Find(name); ok && (at.old == anchor.None || f.old.Parts[at.old].Kind < anchor.Label || f.Nodes[node].ID == name) {
			at.node = node
		}
	}
	if at.node == ir.None && f.firstNames != nil {
		at.node, at.Doubted = f.labelFirst(script, name), true
	}
	return at
}

// target spells a target, which a script had named, as the script that is now from must name it.
func (f *finder) target(was string, from *ir.Unit, target string) string {
	if !f.edited || slices.Contains([]string{"", "END", "NEXT"}, target) {
		return target
	}
	path, label, hash := strings.Cut(target, "#")
	if !hash {
		path, label = was, target
	}
	node := f.label(cmp.Or(path, was), label).node
	if node == ir.None && !hash {
		node = f.label(target, "").node
	}
	if node == ir.None {
		return target
	}
	if t, ok := f.Resolve(from, target); ok && t.Node == node {
		return target
	}
	u := f.Units[f.Nodes[node].Unit]
	spelled := f.Spell(ir.Target{Unit: u, Node: node})
	if u == from && !hash && !strings.HasSuffix(spelled, "#") {
		return f.Nodes[node].Name
	}
	return strings.TrimSuffix(spelled, "#")
}

// nameTarget puts what a target names in the excerpt, so that it can be followed to another name.
func (e *encoder) nameTarget(t ir.Target) {
	if t.Node != ir.None && t.Unit.Story {
		e.excerpt.Add(e.outline.Head(e.program, t.Node))
	}
}
