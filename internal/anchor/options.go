package anchor

import (
	"cmp"
	"slices"
)

// What speaks for two options, or two arms, being one. A target, a deed or a body counts
// in full only if no other alternative has it too. Together they outweigh the words.
const (
	sameWords    = 4.0
	alikeWords   = 3.0 // at most
	sameBody     = 4.0
	sameFeature  = 3.5
	commonTrait  = 0.4  // a feature that others share, or the same place in the list
	otherFeature = -1.0 // a feature that differs
	othersWords  = -1.2 // it would take the words that a sibling had
	enough       = 1.1
	convincing   = 2.2
)

// fork is the alternatives of one menu or block, as they were and as they are.
type fork struct {
	*matcher
	was, is []int32
	shared  map[[2]uint32]int // by feature and fingerprint, the most alternatives on either side that have it
	had     map[uint32]bool   // the old words
	grams   map[*Part][]uint32
}

// The features that fork.shared counts.
const (
	featureWords = iota
	featureDoes
	featureLeads
	featureLands
	featureGram
)

type bid struct {
	old, now int32
	score    float32
}

// alternatives sorts out the options of a menu, or the arms of a block.
func (m *matcher) alternatives(o int32) {
	was := m.old.Children(o)
	if home := m.image(o); home != None {
		is := m.now.Children(home)
		if m.undisturbed(was, is, m.unchanged[o]) {
			m.inOrder(was, is)
		} else if len(is) > 0 && m.now.Parts[is[0]].Kind == m.old.Parts[was[0]].Kind {
			f := &fork{matcher: m, was: was, is: is}
			f.auction()
		}
	}
	for _, option := range was {
		if m.sought(option) && m.old.Parts[option].Kind == Option {
			m.movedOption(option)
		}
	}
}

// undisturbed reports whether each alternative has its place, its words and all that it does.
func (m *matcher) undisturbed(was, is []int32, unchanged bool) bool {
	if len(was) != len(is) && !unchanged {
		return false
	}
	return !slices.ContainsFunc(was, func(o int32) bool {
		nth := int(m.old.Parts[o].Nth)
		return nth >= len(is) || !m.identical(o, is[nth])
	})
}

func (m *matcher) identical(o, n int32) bool {
	a, b := &m.old.Parts[o], &m.now.Parts[n]
	here, samples := m.now.found(&a.Body, n)
	return a.Words == b.Words && a.Does == b.Does && here == samples && (a.Leads == b.Leads || a.Lands != 0 && a.Lands == b.Lands)
}

// movedOption finds an option that was given to another menu.
func (m *matcher) movedOption(o int32) {
	n := m.onlyTwin(o)
	if n == None || m.now.Parts[n].Parent == m.image(m.old.Parts[o].Parent) {
		return
	}
	a, b := &m.old.Parts[o], &m.now.Parts[n]
	here, samples := m.now.found(&a.Body, n)
	agrees := here > 0 || samples == 0 && a.Does == b.Does && (a.Does != 0 || a.Leads == b.Leads || len(a.Text) > Stock)
	if agrees {
		m.pair(o, n).Moved = true
	}
}

// auction pairs the best bids first, and doubts a pair if one of the two had another bid that was nearly as good.
func (f *fork) auction() {
	f.count()
	var old, now []int32
	for _, o := range f.was {
		if n := f.plainly(o); n != None {
			f.pair(o, n)
		} else if f.sought(o) {
			old = append(old, o)
		}
	}
	for _, n := range f.is {
		if f.free(n) {
			now = append(now, n)
		}
	}
	bids := f.bids(old, now)
	won := map[int32]float32{}
	for _, b := range bids {
		if b.score >= enough && f.sought(b.old) && f.free(b.now) {
			f.pair(b.old, b.now).Doubted = b.score < convincing || f.contradicted(b.old, b.now)
			won[b.old] = b.score
		}
	}
	for _, b := range bids {
		owner, taken := f.owners[b.now]
		if !taken {
			owner = None
		}
		// Taking this bid would cost its two ends what they have won.
		if owner != b.old && b.score > max(won[b.old], won[owner])-margin {
			for _, o := range [...]int32{b.old, owner} {
				if won[o] > 0 {
					f.matches[o].Doubted = true
				}
			}
		}
	}
}

// contradicted reports whether a pair has other words, and more that speaks against it: those are a sibling's, or it has other effects and no body to vouch for it.
func (f *fork) contradicted(o, n int32) bool {
	a, b := &f.old.Parts[o], &f.now.Parts[n]
	here, _ := f.now.found(&a.Body, n)
	return a.Words != b.Words && (f.had[b.Words] || a.Does != b.Does && here == 0)
}

// plainly returns the alternative that is an old one in every respect, if no other has its words, or None.
func (f *fork) plainly(o int32) int32 {
	p := &f.old.Parts[o]
	if !f.sought(o) || f.shared[[2]uint32{featureWords, p.Words}] != 1 {
		return None
	}
	same := f.now.byWords.within(p.Words, f.is[0], f.is[len(f.is)-1]+1)
	for i := range same {
		if n := same.part(i); f.now.Parts[n].Parent == f.now.Parts[f.is[0]].Parent && f.free(n) && f.identical(o, n) {
			return n
		}
	}
	return None
}

func (f *fork) count() {
	f.shared, f.had, f.grams = map[[2]uint32]int{}, map[uint32]bool{}, map[*Part][]uint32{}
	side := func(o *Outline, parts []int32) {
		counts := map[[2]uint32]int{}
		for _, part := range parts {
			p := &o.Parts[part]
			for feature, fingerprint := range [...]uint32{p.Words, p.Does, p.Leads, p.Lands} {
				counts[[2]uint32{uint32(feature), fingerprint}]++
			}
			f.grams[p] = gramsOf(p.Text)
			for _, gram := range f.grams[p] {
				counts[[2]uint32{featureGram, gram}]++
			}
		}
		for key, n := range counts {
			f.shared[key] = max(f.shared[key], n)
		}
	}
	side(f.old, f.was)
	side(f.now, f.is)
	for _, o := range f.was {
		f.had[f.old.Parts[o].Words] = true
	}
}

// bids scores the pairs, best first. In a huge menu it only tries those that stand about as far down.
func (f *fork) bids(old, now []int32) []bid {
	reach := max(32, (1<<19)/max(1, len(old)))
	weights := make([][]weighted, len(now))
	for j, n := range now {
		weights[j] = f.weigh(&f.now.Parts[n])
	}
	var bids []bid
	for i, o := range old {
		own, middle := f.weigh(&f.old.Parts[o]), i*len(now)/len(old)
		for j := max(0, middle-reach); j < min(len(now), middle+reach); j++ {
			if score := f.score(o, now[j], overlap(own, weights[j])); score > enough-margin/2 {
				bids = append(bids, bid{o, now[j], score})
			}
		}
	}
	slices.SortStableFunc(bids, func(a, b bid) int { return cmp.Compare(b.score, a.score) })
	return bids
}

func (f *fork) score(o, n int32, alike float32) float32 {
	a, b := &f.old.Parts[o], &f.now.Parts[n]
	if a.ID != 0 && b.ID != 0 && a.Words != b.Words {
		return 0
	}
	var score float32
	switch {
	case a.Words == b.Words:
		score = sameWords
	case f.had[b.Words]:
		score = othersWords
	default:
		score = float32(alikeWords * alike)
	}
	if a.Nth == b.Nth {
		score += commonTrait
		if a.Kind == Arm && len(f.was) == len(f.is) {
			score += 2
		}
	}
	score += f.feature(featureDoes, a.Does, b.Does) + f.body(a, n)
	if a.Lands != 0 && a.Lands == b.Lands {
		return score + max(f.feature(featureLands, a.Lands, b.Lands), f.feature(featureLeads, a.Leads, b.Leads))
	}
	return score + f.feature(featureLeads, a.Leads, b.Leads)
}

func (f *fork) feature(which, old, now uint32) float32 {
	switch {
	case old == 0 && now == 0:
		return 0
	case old == 0:
		return -commonTrait
	case old != now:
		return otherFeature
	case f.shared[[2]uint32{which, old}] == 1:
		return sameFeature
	}
	return commonTrait
}

// body scores the lines under two alternatives.
func (f *fork) body(a *Part, n int32) float32 {
	var score, samples float32
	for _, words := range a.Body {
		if words == 0 {
			continue
		}
		samples++
		switch here := len(f.now.byWords.within(words, n+1, f.now.end[n])); {
		case here == 0:
		case here == len(f.now.byWords.within(words, f.is[0], f.now.end[f.is[len(f.is)-1]])):
			score += sameBody
		default:
			score += commonTrait
		}
	}
	switch {
	case samples == 0 && f.sizeOf(n) > 0:
		return -commonTrait
	case samples == 0:
		return 0
	case score == 0:
		return otherFeature
	}
	return score / samples
}

// weighted is a group of three letters, and how well it tells an alternative from the others.
type weighted struct {
	gram   uint32
	weight float32
}

// weigh gives little weight to what several alternatives say, such as "Ask about the".
func (f *fork) weigh(p *Part) []weighted {
	list := make([]weighted, len(f.grams[p]))
	for i, gram := range f.grams[p] {
		count := float32(f.shared[[2]uint32{featureGram, gram}])
		list[i] = weighted{gram, 1 / (count * count)}
	}
	return list
}

// overlap returns the share of their weight that two sorted lists have in common.
func overlap(a, b []weighted) float32 {
	var common, total float32
	for len(a) > 0 || len(b) > 0 {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].gram < b[0].gram:
			total, a = total+a[0].weight, a[1:]
		case len(a) == 0 || b[0].gram < a[0].gram:
			total, b = total+b[0].weight, b[1:]
		default:
			common, a, b = common+float32(2*a[0].weight), a[1:], b[1:]
		}
	}
	if common == 0 {
		return 0
	}
	return common / (common + total)
}
