package anchor

import "slices"

// FirstReach is how many neighbours on each side a reference of the first format has.
const FirstReach = 4

// First is a reference as version 1 of saves, read marks and translations stored it. It knows a script as
// one list of nodes, with a menu's options after their line, so it is compared with a flat outline: one
// with no passages, bodies or deeds, in which a line's Does is its label and an option's Leads is its hint.
type First struct {
	Script, Label string
	Kind          Kind
	Text          string   // if it is known
	Pinned        bool     // the fingerprint is of an id
	Fingerprint   uint32   // see [Item.Fingerprint]
	Before, After []uint32 // the neighbours' fingerprints, nearest first
	Twins, Nth    int      // other nodes of the script with its fingerprint, and how many of those come before it
	Copied        bool     // another script had such a node too
	Hint          uint32   // for an option, a fingerprint of where it led
	Speaker       uint32   // if it is known
}

// CompareFirst finds references of the first format in a flat outline. Those that
// were neighbours are put together again, and each such stretch is compared as an excerpt.
// References to one node get one answer. Settled, if it is not nil, gives the writer's answer for a reference.
func CompareFirst(refs []First, flat *Outline, settled func(*First) (int32, bool)) []Match {
	matches, alias := make([]Match, len(refs)), make([]int, len(refs))
	seen, disturbed := make(map[window]int, len(refs)), false
	var distinct []int
	for i := range refs {
		r := &refs[i]
		key := windowOf(r.Script, r.Fingerprint, r.Before)
		key.nth = r.Nth
		if other, ok := seen[key]; ok && refs[other].Twins == r.Twins {
			alias[i] = other
			continue
		}
		seen[key], alias[i], distinct = i, i, append(distinct, i)
		matches[i].Part = flat.undisturbed(r)
		if settled != nil && matches[i].Part == None {
			if n, ok := settled(r); ok {
				matches[i] = Match{Part: n, Settled: true}
			}
		}
		disturbed = disturbed || matches[i].Part == None
	}
	if disturbed {
		for _, s := range stretches(refs, distinct) {
			s.compare(refs, flat, matches)
		}
		oneEach(distinct, matches)
	}
	for i := range refs {
		matches[i] = matches[alias[i]]
	}
	return matches
}

// oneEach takes a part from all references but the surest, where several stretches have claimed it.
func oneEach(refs []int, matches []Match) {
	taken := map[int32]bool{}
	for _, wording := range [...]Wording{Same, Corrected, Rewritten} {
		for _, i := range refs {
			if m := &matches[i]; m.Wording == wording && m.Part != None {
				if taken[m.Part] && !m.Settled {
					*m = Match{Part: None}
				}
				taken[m.Part] = true
			}
		}
	}
}

// withFingerprint returns the parts from one up to another that may have a node's fingerprint.
func (o *Outline) withFingerprint(kind Kind, pinned bool, fingerprint uint32, from, to int32) index {
	if pinned {
		return o.byID.within(fingerprint-3, from, to)
	}
	return o.byWords.within(fingerprint-uint32(kind), from, to)
}

// undisturbed returns the node that has a reference's words, its rank among their twins and all its neighbours, or None.
func (o *Outline) undisturbed(r *First) int32 {
	script := o.Script(r.Script)
	if script == None {
		return None
	}
	same := o.withFingerprint(r.Kind, r.Pinned, r.Fingerprint, script+1, o.end[script])
	if len(same) != r.Twins+1 && len(same) <= 64 {
		same = slices.DeleteFunc(slices.Clone(same), func(e uint64) bool { return o.Parts[uint32(e)].Fingerprint() != r.Fingerprint })
	}
	if len(same) != r.Twins+1 || r.Nth >= len(same) {
		return None
	}
	n := same.part(r.Nth)
	p := &o.Parts[n]
	if p.Kind != r.Kind || r.Speaker != 0 && r.Speaker != p.Speaker || r.Text != "" && r.Text != p.Text || r.Twins > 0 && r.Hint != p.Leads {
		return None
	}
	for side, known := range [...][]uint32{r.Before, r.After} {
		at, step := n, int32(2*side-1)
		for _, fingerprint := range known {
			at += step
			if o.Holds(script, at) && o.Parts[at].Kind == Menu {
				at += step
			}
			if !o.Holds(script, at) || o.Parts[at].Fingerprint() != fingerprint {
				return None
			}
		}
	}
	return n
}

// window is a node and those before it.
type window struct {
	script string
	nodes  [FirstReach + 1]uint32
	nth    int
}

func windowOf(script string, own uint32, before []uint32) window {
	w := window{script: script}
	w.nodes[0] = own
	copy(w.nodes[1:], before)
	return w
}

// stretch is nodes that stood together.
type stretch struct {
	nodes []uint32
	refs  map[int]int // by place among the nodes
	first int         // the first of the references
	ends  bool        // the script ended with it
}

// stretches joins each reference to the next whose neighbours agree with its own.
func stretches(refs []First, distinct []int) []stretch {
	waiting := make(map[window][]int, len(distinct))
	for _, i := range distinct {
		key := windowOf(refs[i].Script, refs[i].Fingerprint, refs[i].Before)
		waiting[key] = append(waiting[key], i)
	}
	next, distance, led := map[int]int{}, map[int]int{}, map[int]bool{}
	for _, i := range distinct {
		a := &refs[i]
		key := windowOf(a.Script, a.Fingerprint, a.Before)
		for d := 0; d < len(a.After) && distance[i] == 0; d++ {
			key = windowOf(a.Script, a.After[d], key.nodes[:])
			queue, rest := waiting[key], a.After[d+1:]
			for len(queue) > 0 && led[queue[0]] {
				queue = queue[1:]
				waiting[key] = queue
			}
			for _, j := range queue[:min(len(queue), 8)] {
				b := &refs[j]
				if !led[j] && len(b.After) >= len(rest) && slices.Equal(b.After[:len(rest)], rest) && (b.Fingerprint != a.Fingerprint || b.Nth == a.Nth+1) {
					next[i], distance[i], led[j] = j, d+1, true
					break
				}
			}
		}
	}
	var all []stretch
	done := make(map[int]bool, len(distinct))
	for _, circles := range [...]bool{false, true} {
		for _, i := range distinct {
			if done[i] || led[i] && !circles {
				continue
			}
			s := stretch{nodes: slices.Clone(refs[i].Before), refs: map[int]int{}, first: i}
			slices.Reverse(s.nodes)
			for {
				s.refs[len(s.nodes)], done[i] = i, true
				s.nodes = append(s.nodes, refs[i].Fingerprint)
				if distance[i] == 0 || done[next[i]] {
					break
				}
				s.nodes, i = append(s.nodes, refs[i].After[:distance[i]-1]...), next[i]
			}
			s.nodes, s.ends = append(s.nodes, refs[i].After...), len(refs[i].After) < FirstReach
			all = append(all, s)
		}
	}
	return all
}

// compare finds those of a stretch's references that have no answer yet.
func (s *stretch) compare(refs []First, flat *Outline, matches []Match) {
	old, partOf := s.outline(refs, flat)
	known := map[int32]int32{}
	for at, i := range s.refs {
		if matches[i].Part != None || matches[i].Settled {
			known[partOf[at]] = matches[i].Part
		}
	}
	if len(known) == len(s.refs) {
		return
	}
	found := Compare(old, flat, known)
	for at, i := range s.refs {
		if m := found[partOf[at]]; !m.Settled {
			m.Doubted = m.Doubted || m.Part != None && refs[i].Twins > 0 && flat.relabelled(m.Part, refs[i].Label)
			matches[i] = m
		}
	}
}

// relabelled reports whether a line or option of a flat outline is under another label than it was.
func (o *Outline) relabelled(part int32, label string) bool {
	if o.Parts[part].Kind == Option {
		part = o.Parts[part].Parent - 1
	}
	return o.Parts[part].Kind == Line && o.Parts[part].Does != Hash(label)
}

// outline returns a stretch as an excerpt, and the part of each of its nodes.
func (s *stretch) outline(refs []First, flat *Outline) (*Outline, []int32) {
	head := &refs[s.first]
	parts, partOf := []Part{{Kind: Script, Parent: None, Text: head.Script}}, make([]int32, len(s.nodes))
	count := make(map[uint32]int, len(s.nodes))
	for _, fingerprint := range s.nodes {
		count[fingerprint]++
	}
	for at, fingerprint := range s.nodes {
		p := flat.neighbour(fingerprint, head.Script)
		p.Unique = p.Unique && !head.Copied && count[fingerprint] == 1
		if i, ok := s.refs[at]; ok {
			p = refs[i].part()
		}
		last := &parts[len(parts)-1]
		j, ok := s.refs[at+1]
		if p.Kind == Step && p.Words == 0 && p.ID == 0 { // a neighbour that is gone
			p = Part{Kind: Line, Words: fingerprint}
			if ok && refs[j].Kind == Option && last.Kind == Option {
				p.Kind = Option
			}
		}
		switch {
		case p.Kind != Option:
		case last.Kind == Option:
			p.Parent = last.Parent
		default:
			p.Parent = int32(len(parts))
			parts = append(parts, Part{Kind: Menu})
		}
		partOf[at], parts = int32(len(parts)), append(parts, p)
	}
	o := link(parts)
	for i := len(parts) - 1; i >= 0; i-- {
		o.describe(int32(i))
	}
	parts[0].Content = 0
	for _, kid := range o.Children(0) {
		p := &parts[kid]
		p.Last = p.Last && s.ends
		if len(head.Before) == FirstReach {
			p.Rank++ // lines are left out above
		}
	}
	o.makeIndexes()
	o.sample()
	return o, partOf
}

func (r *First) part() Part {
	p := Part{Kind: r.Kind, Text: r.Text, Speaker: r.Speaker, Leads: r.Hint, Unique: r.Twins == 0 && !r.Copied}
	if r.Pinned {
		p.ID = r.Fingerprint - 3
	} else {
		p.Words = r.Fingerprint - uint32(r.Kind)
	}
	if r.Kind == Line {
		p.Does = Hash(r.Label)
	}
	return p
}

// neighbour works out the kind of a node that is known only by its fingerprint, from
// one like it in today's story. If there is none, it returns a step with no words.
func (o *Outline) neighbour(fingerprint uint32, script string) Part {
	ranges := [][2]int32{{0, int32(len(o.Parts))}}
	if home := o.Script(script); home != None {
		ranges = slices.Insert(ranges, 0, [2]int32{home, o.end[home]})
	}
	for _, r := range ranges {
		for kind := range Step + 2 {
			same := o.withFingerprint(kind, kind > Step, fingerprint, r[0], r[1])
			for i := range min(len(same), 16) {
				if p := &o.Parts[same.part(i)]; p.Kind <= Step && p.Fingerprint() == fingerprint {
					return Part{Kind: p.Kind, ID: p.ID, Words: p.Words, Unique: len(same) == 1}
				}
			}
		}
	}
	return Part{Kind: Step}
}

// Recognize fills in the kind of a reference that came with its fingerprint alone.
func (o *Outline) Recognize(r *First) {
	if p := o.neighbour(r.Fingerprint, r.Script); p.Words != 0 || p.ID != 0 {
		r.Kind, r.Pinned = p.Kind, p.ID != 0
	}
}
