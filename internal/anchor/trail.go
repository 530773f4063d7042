package anchor

import (
	"cmp"
	"slices"
)

// Trail is an excerpt of one part alone: its passage, each container on the way down, and the part.
// An entry of a translation keeps one, so that entries can be sorted, removed and merged like any rows.
type Trail struct {
	Script string
	Parts  []Part
}

// AppendTrail writes the trail of a part, without any text.
func (o *Outline) AppendTrail(buf []byte, part int32) []byte {
	p := o.Parts[part]
	if p.Kind == Passage {
		p = Part{Kind: Passage, Content: p.Content, Unique: p.Unique, Leads: p.Leads}
	} else {
		buf = o.AppendTrail(buf, p.Parent)
	}
	if p.Kind != Option {
		p.Does = 0 // so that staging a scene leaves the translators' files alone
	}
	p.Text, p.Body = "", [3]uint32{}
	return appendPart(buf, p)
}

// ReadTrail reads what [Outline.AppendTrail] wrote, or returns nil.
func ReadTrail(raw []byte, label string) []Part {
	parts, s, outer := make([]Part, 0, 2), scanner{rest: raw}, Script
	for len(s.rest) > 0 {
		p := s.part()
		if !canHold(outer, p.Kind) {
			return nil
		}
		parts, outer = append(parts, p), p.Kind
	}
	if s.failed || len(parts) < 2 || outer == Deed {
		return nil
	}
	parts[0].Text, parts[0].Words = label, Hash(label)
	return parts
}

// Join puts trails together as one excerpt, and returns the part that each leads to.
func Join(trails []Trail) (*Outline, []int32) {
	scripts, passages, counts := map[string]int32{}, map[[2]string]int32{}, map[string]int32{}
	order, script := make([]int32, len(trails)), make([]int32, len(trails))
	for i, t := range trails {
		if _, ok := scripts[t.Script]; !ok {
			scripts[t.Script] = int32(len(scripts))
		}
		key := [2]string{t.Script, t.Parts[0].Text}
		if _, ok := passages[key]; !ok {
			passages[key] = counts[t.Script]
			counts[t.Script]++
		}
		order[i], script[i], t.Parts[0].Nth = int32(i), scripts[t.Script], passages[key]
	}
	slices.SortFunc(order, func(a, b int32) int {
		x, y := trails[a].Parts, trails[b].Parts
		for k := 0; k < min(len(x), len(y)) && script[a] == script[b]; k++ {
			if c := byPlace(&x[k], &y[k]); c != 0 {
				return c
			}
		}
		return cmp.Or(cmp.Compare(script[a], script[b]), len(x)-len(y), cmp.Compare(a, b))
	})

	parts, ends := make([]Part, 0, len(trails)+len(trails)/4), make([]int32, len(trails))
	var open []int32 // the script, and then the trail before this one
	for _, i := range order {
		t := &trails[i]
		if len(open) == 0 || parts[open[0]].Text != t.Script {
			open = append(open[:0], int32(len(parts)))
			parts = append(parts, Part{Kind: Script, Parent: None, Text: t.Script, Words: Hash(t.Script)})
		}
		for k, p := range t.Parts {
			if k+1 >= len(open) || byPlace(&parts[open[k+1]], &p) != 0 {
				p.Parent = open[k]
				open = append(open[:k+1], int32(len(parts)))
				parts = append(parts, p)
			}
			have := &parts[open[k+1]]
			have.Text = cmp.Or(have.Text, p.Text)
			if have.Content != p.Content { // the rows come from different extractions
				have.Content = 0
			}
		}
		ends[i] = open[len(t.Parts)]
	}
	return excerpt(parts), ends
}

func byPlace(a, b *Part) int {
	return cmp.Or(cmp.Compare(a.Nth, b.Nth), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Words, b.Words), cmp.Compare(a.ID, b.ID))
}
