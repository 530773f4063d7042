package anchor

import (
	"slices"
	"sync/atomic"
)

// New returns the outline of a whole story, and keeps the slice. Each part is followed by its deeds, and then by its children.
func New(parts []Part) *Outline {
	o := link(parts)
	o.rows = make([]atomic.Pointer[string], len(parts))
	for i := len(parts) - 1; i >= 0; i-- {
		o.describe(int32(i))
	}
	o.makeIndexes()
	o.markUnique()
	o.sample()
	return o
}

// excerpt returns the outline of stored parts. Where they came without samples, it takes them from the lines that it has.
func excerpt(parts []Part) *Outline {
	o := link(parts)
	o.makeIndexes()
	o.sample()
	return o
}

func (o *Outline) makeIndexes() {
	var ids, contents index
	words := make(index, 0, len(o.Parts))
	for i := range o.Parts {
		p := &o.Parts[i]
		if p.Kind != Deed {
			words = words.add(p.Words, i)
		}
		ids, contents = ids.add(p.ID, i), contents.add(p.Content, i)
	}
	o.byWords, o.byID, o.byContent = words.sorted(), ids.sorted(), contents.sorted()
}

// describe works out what follows from a part's text and from its children, which are described already.
func (o *Outline) describe(part int32) {
	p := &o.Parts[part]
	if p.Words == 0 && (p.Text != "" || p.Kind == Passage) {
		p.Words = Hash(p.Text)
	}
	from, to := o.Deeds(part)
	for deed := from; deed < to; deed++ {
		o.Parts[deed].Nth = deed - from
	}
	kids, lines := o.Children(part), int32(0)
	for nth, kid := range kids {
		k := &o.Parts[kid]
		k.Nth, k.Rank = int32(nth), lines
		if k.Kind == Line {
			lines++
		}
		if p.Kind == Menu {
			p.Words += Mix(k.Words, k.ID) // in any order
		}
	}
	for _, kid := range slices.Backward(kids) {
		o.Parts[kid].Last = true
		if o.Parts[kid].Kind == Line {
			break
		}
	}
	if p.Kind == Script || p.Kind == Passage {
		p.Content = o.content(part)
	}
}

// content fingerprints the shape and the words of what is inside a part.
func (o *Outline) content(part int32) uint32 {
	sum := uint32(0)
	for i := part + 1; i < o.end[part]; i++ {
		p := &o.Parts[i]
		if p.Kind == Deed {
			continue
		}
		sum = Mix(sum, uint32(p.Kind)+uint32(len(o.Children(i)))<<4)
		switch p.Kind {
		case Passage:
			sum, i = Mix(sum, p.Content), o.end[i]-1
		case Label:
		default:
			sum = Mix(Mix(Mix(sum, p.Words), p.Speaker), p.ID)
		}
	}
	return sum
}

func (o *Outline) markUnique() {
	seen := map[uint64]int32{}
	key := func(p *Part) uint64 { return uint64(p.Kind)<<32 | uint64(p.Speaker) }
	for from := 0; from < len(o.byWords); {
		to := from + 1
		for to < len(o.byWords) && o.byWords[to]>>32 == o.byWords[from]>>32 {
			to++
		}
		if to == from+1 {
			o.Parts[o.byWords.part(from)].Unique = true
			from = to
			continue
		}
		for i := from; i < to; i++ {
			seen[key(&o.Parts[o.byWords.part(i)])]++
		}
		for i := from; i < to; i++ {
			p := &o.Parts[o.byWords.part(i)]
			p.Unique = seen[key(p)] == 1
		}
		for ; from < to; from++ {
			delete(seen, key(&o.Parts[o.byWords.part(from)]))
		}
	}
	for i := range o.Parts {
		if p := &o.Parts[i]; (p.Kind == Passage || p.Kind == Label) && p.Unique && p.Text != "" {
			p.Leads = p.Words
		}
	}
	for i := range o.byContent {
		p := &o.Parts[o.byContent.part(i)]
		p.Unique = len(o.byContent.with(p.Content)) == 1
	}
}

// sample gives each part that holds lines a few of them to be known by. A name
// is followed across the whole story, so only unique lines will do for it.
func (o *Outline) sample() {
	lines := o.lines[len(o.Parts)]
	all, unique := make([]int32, 0, lines+lines/4), make([]int32, 0, lines+lines/4)
	for i := range o.Parts {
		if p := &o.Parts[i]; (p.Kind == Line || p.Kind == Option) && p.Words != 0 {
			all = append(all, int32(i))
			if p.Unique {
				unique = append(unique, int32(i))
			}
		}
	}
	for i := range o.Parts {
		p, part := &o.Parts[i], int32(i)
		if p.Kind == Line || p.Kind == Deed || p.Body[0] != 0 || o.reach(part) == part+1 {
			continue
		}
		pool := o.under(unique, part)
		if p.Kind >= Label {
			p.Size = max(p.Size, o.lines[o.reach(part)]-o.lines[part])
			if first := o.under(all, part); len(first) > 0 && p.Lands == 0 {
				p.Lands = o.Parts[first[0]].Words
			}
		} else if len(pool) == 0 {
			pool = o.under(all, part)
		}
		for k := range min(len(pool), len(p.Body)) {
			at := k
			if len(pool) > len(p.Body) {
				at = k * (len(pool) - 1) / (len(p.Body) - 1)
			}
			p.Body[k] = o.Parts[pool[at]].Words
		}
	}
}

// under returns those of some parts, in order, that stand under a part.
func (o *Outline) under(parts []int32, part int32) []int32 {
	from, _ := slices.BinarySearch(parts, part+1)
	to, _ := slices.BinarySearch(parts, o.reach(part))
	return parts[from:to]
}

// Edition fingerprints a whole outline. Where it is the same, each part has the same number.
func (o *Outline) Edition() uint64 {
	sum := uint64(len(o.Parts))
	for i := range o.Parts {
		p := &o.Parts[i]
		for _, n := range [...]uint32{uint32(p.Kind), uint32(p.Parent), p.Words, p.Speaker, p.ID, p.Does, p.Leads} {
			sum = (sum ^ uint64(n)) * 0x9E3779B97F4A7C15
			sum ^= sum >> 29
		}
	}
	return sum
}
