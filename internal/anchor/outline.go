// Package anchor tells which part of an edited story is which part of the story as it was.
//
// A story is seen as an [Outline]: scripts hold passages, passages hold lines,
// menus and blocks, and those hold options and arms with lines of their own.
// The old source is gone when a save or a translation is read, so each of those
// keeps an excerpt of the outline: the parts that it is about, and what stood
// around them. [Compare] matches an excerpt with today's outline, one to one,
// by structure before wording, and says how sure it is of each pair.
package anchor

import (
	"slices"
	"sync/atomic"
)

// None stands for no part.
const None = -1

// Kind is what a part is. Stored excerpts hold these numbers, so they never change.
type Kind uint8

// The kinds of part.
const (
	Line    Kind = iota
	Option       // in a menu
	Step         // a node that shows nothing; with arms, a block such as [if]
	Menu         // follows its line or step
	Arm          // of a block
	Deed         // an assignment or command of a line, step or option
	Label        // one that begins no passage, such as a label in an option's body
	Passage      // from a label to the next; the first of a script may have no name
	Script
)

// Part is one element of an outline. Its numbers are fingerprints, and 0 for none or unknown.
type Part struct {
	Kind   Kind
	Parent int32
	Text   string // its words or its name; empty where an excerpt has only Words

	ID      uint32 // of the id that the writer or an editor gave it
	Words   uint32 // of Text
	Speaker uint32 // who says a line; for a deed, its command or its variable
	Does    uint32 // its deeds, and an option's rules; for a deed, when it runs
	Leads   uint32 // the name of an option's target; for a label, its own name if no other script has that
	Lands   uint32 // the first line of that target, or of a passage

	// The rest is worked out by [New].

	Content uint32    // the shape and the words of a passage or script, without names and deeds
	Body    [3]uint32 // the Words of a few lines in it
	Nth     int32     // its place among its siblings; deeds are counted apart
	Rank    int32     // how many lines are among the siblings before it
	Size    int32     // how many lines are under a label
	Last    bool      // no line is among the siblings after it
	Unique  bool      // nothing else in the story has its words and speaker, or its Content
}

// Outline is the parts of a story, or some of them, each followed by those inside it.
type Outline struct {
	Parts []Part

	end       []int32 // by part, one past the last part inside it
	kids      []int32 // the children of each part in turn, without deeds
	firstKid  []int32 // by part, where its children begin in kids
	lines     []int32 // by part, how many lines come before it
	byWords   index
	byID      index
	byContent index
	rows      []atomic.Pointer[string] // stored forms, made when first needed
	sketches  []atomic.Pointer[sketch] // likewise
}

// index finds parts by a fingerprint. Each element is a fingerprint and then a part, in order.
type index []uint64

// add appends a part, unless it has no such fingerprint.
func (x index) add(fingerprint uint32, part int) index {
	if fingerprint == 0 {
		return x
	}
	return append(x, uint64(fingerprint)<<32|uint64(part))
}

// sorted puts elements that are in the order of their parts in that of their fingerprints, a byte at a time.
// The first save of a long story waits for this, and a radix sort is several times quicker than a general one.
func (x index) sorted() index {
	spare := make(index, len(x))
	for shift := 32; shift < 64 && len(x) > 1; shift += 8 {
		var starts [257]int32
		for _, element := range x {
			starts[element>>shift&255+1]++
		}
		for i := range 256 {
			starts[i+1] += starts[i]
		}
		for _, element := range x {
			next := &starts[element>>shift&255]
			spare[*next] = element
			*next++
		}
		x, spare = spare, x
	}
	return x
}

// within returns the elements with a fingerprint whose parts are from one up to another.
func (x index) within(fingerprint uint32, from, to int32) index {
	low, _ := slices.BinarySearch(x, uint64(fingerprint)<<32|uint64(from))
	size, _ := slices.BinarySearch(x[low:], uint64(fingerprint)<<32|uint64(to))
	return x[low : low+size]
}

func (x index) with(fingerprint uint32) index { return x.within(fingerprint, 0, 1<<31-1) }

func (x index) part(i int) int32 { return int32(uint32(x[i])) }

// link makes an outline of parts that are in order.
func link(parts []Part) *Outline {
	count := len(parts)
	o := &Outline{Parts: parts, end: make([]int32, count), firstKid: make([]int32, count+1), lines: make([]int32, count+1)}
	o.sketches = make([]atomic.Pointer[sketch], count)
	for i := count - 1; i >= 0; i-- {
		o.end[i] = max(o.end[i], int32(i+1))
		if up := parts[i].Parent; up != None {
			o.end[up] = max(o.end[up], o.end[i])
		}
	}
	o.kids = make([]int32, 0, count)
	for i := range parts {
		for kid := int32(i + 1); kid < o.end[i]; kid = o.end[kid] {
			if parts[kid].Kind != Deed {
				o.kids = append(o.kids, kid)
			}
		}
		o.firstKid[i+1] = int32(len(o.kids))
		o.lines[i+1] = o.lines[i]
		if parts[i].Kind == Line {
			o.lines[i+1]++
		}
	}
	return o
}

// Children returns the parts directly inside one, but for its deeds.
func (o *Outline) Children(part int32) []int32 { return o.kids[o.firstKid[part]:o.firstKid[part+1]] }

// Siblings returns the children of a part's parent, and its place among them. The part is no script or deed.
func (o *Outline) Siblings(part int32) (all []int32, at int) {
	all = o.Children(o.Parts[part].Parent)
	at, _ = slices.BinarySearch(all, part)
	return all, at
}

// Deeds returns the deeds of a part, which are the parts from one up to another.
func (o *Outline) Deeds(part int32) (from, to int32) {
	if kids := o.Children(part); len(kids) > 0 {
		return part + 1, kids[0]
	}
	return part + 1, o.end[part]
}

// Holds reports whether a part is another, or is inside it.
func (o *Outline) Holds(outer, part int32) bool { return part >= outer && part < o.end[outer] }

// Around returns the nearest part of a kind that holds a part, or None.
func (o *Outline) Around(part int32, kind Kind) int32 {
	for part != None && o.Parts[part].Kind != kind {
		part = o.Parts[part].Parent
	}
	return part
}

// Named returns the passage or label of a script that has a name, else its part with that id, or None.
func (o *Outline) Named(script int32, name string) int32 {
	same := o.byWords.within(Hash(name), script, o.end[script])
	for i := range same {
		if p := &o.Parts[same.part(i)]; (p.Kind == Passage || p.Kind == Label) && p.Text == name {
			return same.part(i)
		}
	}
	same = o.byID.within(Hash(name), script, o.end[script])
	if len(same) > 0 {
		return same.part(0)
	}
	return None
}

// Script returns the script that has a name, or None.
func (o *Outline) Script(name string) int32 {
	same := o.byWords.with(Hash(name))
	for i := range same {
		if p := &o.Parts[same.part(i)]; p.Kind == Script && p.Text == name {
			return same.part(i)
		}
	}
	return None
}

// Only returns the one line or step of a script that has a fingerprint, or None.
func (o *Outline) Only(script int32, fingerprint uint32) int32 {
	for _, kind := range [...]Kind{Line, Step} {
		for _, pinned := range [...]bool{false, true} {
			if same := o.withFingerprint(kind, pinned, fingerprint, script+1, o.end[script]); len(same) == 1 && o.Parts[same.part(0)].Kind == kind {
				return same.part(0)
			}
		}
	}
	return None
}

// reach returns one past the last part that stands under a part. A label's lines follow it, and are not inside it.
func (o *Outline) reach(part int32) int32 {
	if p := &o.Parts[part]; p.Kind == Label {
		return o.end[p.Parent]
	}
	return o.end[part]
}

// found counts the samples of a body that stand under a part, and all of them.
func (o *Outline) found(body *[3]uint32, part int32) (here, all int) {
	for _, words := range body {
		if words != 0 {
			all++
			here += min(1, len(o.byWords.within(words, part+1, o.reach(part))))
		}
	}
	return here, all
}

// adjoin reports whether no line is left out between two siblings of an excerpt.
func adjoin(a, b *Part) bool {
	if a.Kind == Line {
		return b.Rank <= a.Rank+1
	}
	return b.Rank <= a.Rank
}

// twins reports whether two parts have the same words from the same speaker, as far as that is known.
func twins(old, now *Part) bool {
	return old.Kind == now.Kind && old.Words == now.Words && (old.Speaker == now.Speaker || old.Speaker == 0)
}
