package anchor

import "sort"

// Stock is the most bytes of a phrase, such as "Yes.", that a writer may well drop in one place and write anew in another.
const Stock = 12

// sequence sorts out the lines, steps and menus of a passage, option or arm.
func (m *matcher) sequence(o int32) {
	kids, home := m.old.Children(o), m.image(o)
	if m.unchanged[o] && home != None {
		m.inOrder(kids, m.now.Children(home))
		return
	}
	for _, kid := range kids {
		if m.old.Parts[kid].Kind == Menu && m.sought(kid) {
			m.seedMenu(kid)
		}
	}
	anchors := m.anchors(o)
	left, from := int32(None), 0
	for i, kid := range kids {
		if len(anchors) > 0 && kid == anchors[0] {
			m.gap(o, left, kid, kids[from:i])
			left, from, anchors = kid, i+1, anchors[1:]
		}
	}
	m.gap(o, left, None, kids[from:])
}

// inOrder pairs parts with those that have their places.
func (m *matcher) inOrder(old, now []int32) {
	for _, o := range old {
		p := &m.old.Parts[o]
		if int(p.Nth) < len(now) && m.sought(o) && m.free(now[p.Nth]) && m.now.Parts[now[p.Nth]].Kind == p.Kind {
			m.pair(o, now[p.Nth])
		}
	}
}

// seedMenu pairs a menu with the one that has at least half of its unique options, or else the same options.
func (m *matcher) seedMenu(o int32) {
	votes, voters, best := map[int32]int{}, 0, int32(None)
	for _, option := range m.old.Children(o) {
		n := m.image(option)
		if n == None {
			n = m.onlyTwin(option)
		}
		if m.old.Parts[option].Unique || n != None {
			voters++
		}
		if n != None {
			menu := m.now.Parts[n].Parent
			votes[menu]++
			if votes[menu] > votes[best] {
				best = menu
			}
		}
	}
	if 2*votes[best] <= voters || votes[best] == 1 && len(m.old.Children(o)) > 1 {
		best = m.onlyTwin(o)
	}
	if best != None && m.free(best) && m.now.Parts[best].Kind == Menu {
		m.pair(o, best)
		m.seeded[o] = true
	}
}

// anchors judges the children of a part that have been found, and returns those by which to place the others.
func (m *matcher) anchors(o int32) []int32 {
	var found, atHome, anchors []int32
	for _, kid := range m.old.Children(o) {
		switch n := m.image(kid); {
		case n == None || m.now.Parts[n].Kind >= Passage:
		case m.seeded[kid] && m.changesBranch(kid, n):
			m.unpair(kid)
		default:
			found = append(found, kid)
			if m.now.Parts[n].Parent == m.image(o) {
				atHome = append(atHome, kid)
			}
		}
	}
	stayed := m.ascending(atHome)
	for len(found) > 0 {
		size := 1
		for size < len(found) && stayed[found[size]] == stayed[found[0]] && m.follows(found[size-1], found[size]) {
			size++
		}
		run := found[:size]
		found = found[size:]
		if stayed[run[0]] || m.judgeMove(o, run) {
			anchors = append(anchors, run...)
		}
	}
	return anchors
}

// follows reports whether two old siblings are still siblings, in order and close together.
func (m *matcher) follows(a, b int32) bool {
	x, y := &m.now.Parts[m.image(a)], &m.now.Parts[m.image(b)]
	return x.Parent == y.Parent && y.Nth > x.Nth && y.Rank-x.Rank <= m.old.Parts[b].Rank-m.old.Parts[a].Rank+3
}

// ascending returns the most parts that are in the same order in both stories.
func (m *matcher) ascending(parts []int32) map[int32]bool {
	var tails []int // for each length, the part that ends the best run of that length
	before := make([]int, len(parts))
	for i, o := range parts {
		length := sort.Search(len(tails), func(k int) bool { return m.image(parts[tails[k]]) > m.image(o) })
		before[i] = -1
		if length > 0 {
			before[i] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, i)
		}
		tails[length] = i
	}
	kept := make(map[int32]bool, len(tails))
	if len(tails) > 0 {
		for i := tails[len(tails)-1]; i >= 0; i = before[i] {
			kept[parts[i]] = true
		}
	}
	return kept
}

// changesBranch reports whether n is under another option of a menu, or another arm of a block, than o was.
func (m *matcher) changesBranch(o, n int32) bool {
	for up := m.old.Parts[o].Parent; up != None; up = m.old.Parts[up].Parent {
		p := &m.old.Parts[up]
		if p.Kind != Option && p.Kind != Arm {
			continue
		}
		branch, fork := m.image(up), m.image(p.Parent)
		if branch != None && m.now.Holds(branch, n) {
			return false
		}
		if fork == None || !m.now.Holds(fork, n) {
			continue
		}
		for n != fork && m.now.Parts[n].Parent != fork {
			n = m.now.Parts[n].Parent
		}
		return branch != None || !m.free(n) // a branch that is gone may have become a new one
	}
	return false
}

// judgeMove decides about parts that have left their place together, and reports whether others can be placed by them.
// Words that have gone into the middle of other lines are given up: the story that they were part of has stayed.
func (m *matcher) judgeMove(container int32, run []int32) bool {
	first, home := &m.old.Parts[run[0]], m.image(container)
	there := m.now.Parts[m.image(run[0])].Parent
	lines, pinned := int32(0), false
	for _, o := range run {
		lines += max(1, m.old.lines[m.old.end[o]]-m.old.lines[o])
		pinned = pinned || !m.seeded[o]
	}
	inPlace := there != home && m.inPlace(run)
	keep := pinned || inPlace || lines >= 3
	switch {
	case keep:
	case there == home && m.byOldNeighbour(run[0]):
		keep = true
	case lines == 1 && first.Kind != Menu && len(first.Text) <= Stock && (there == home || m.sizeOf(there) > 1):
	case there == home || home == None:
		keep = true
	default:
		keep = m.free(there) && m.sizeOf(there) <= 2*lines
	}
	scene := there != home && m.free(there) && lines >= 3 && (m.sizeOf(there) <= 2*lines || lines >= 7) // it has been given a place of its own
	for _, o := range run {
		if !keep {
			m.unpair(o)
		} else if m.seeded[o] {
			m.matches[o].Moved = !inPlace && !scene
		}
	}
	return keep && (len(run) > 1 || there != home)
}

// byOldNeighbour reports whether a part still stands next to one that it stood next to, as when two change places.
func (m *matcher) byOldNeighbour(o int32) bool {
	siblings, at := m.old.Siblings(o)
	here := &m.now.Parts[m.image(o)]
	for _, i := range [...]int{at - 1, at + 1} {
		if i >= 0 && i < len(siblings) && m.image(siblings[i]) != None {
			if p := &m.now.Parts[m.image(siblings[i])]; p.Parent == here.Parent && max(p.Nth-here.Nth, here.Nth-p.Nth) == 1 {
				return true
			}
		}
	}
	return false
}

// sizeOf returns how many lines are inside one of today's parts.
func (m *matcher) sizeOf(n int32) int32 { return m.now.lines[m.now.end[n]] - m.now.lines[n] }

// inPlace reports whether parts that have another container still stand where they stood
// in the file, as when an [if] is put around them or taken away, or a label is put above them.
func (m *matcher) inPlace(run []int32) bool {
	const slack = 2 // lines that may have come between
	first, last := run[0], run[len(run)-1]
	there := m.now.Parts[m.image(first)].Parent
	if owner, taken := m.owners[there]; taken && !m.old.Holds(owner, first) && m.image(m.old.Parts[first].Parent) != None {
		return false // it has joined another branch or passage, and its own is still there
	}
	near := func(a, b int32) bool {
		x, y := m.image(a), m.image(b)
		return x < y && m.now.Around(x, Script) == m.now.Around(y, Script) && m.now.lines[y]-m.now.lines[x] <= m.old.distance(a, b)+slack
	}
	for o := first - 1; o >= max(0, first-64); o-- {
		if m.image(o) != None && (m.old.Parts[o].Kind == Line || m.old.Holds(o, first)) {
			if near(o, first) {
				return true
			}
			break
		}
	}
	for o := m.old.end[last]; o < min(int32(len(m.old.Parts)), m.old.end[last]+64); o++ {
		if m.image(o) != None && m.old.Parts[o].Kind == Line {
			return near(last, o)
		}
	}
	return false
}

// distance returns how many lines lie from one part of an excerpt up to another, as far as it knows.
func (o *Outline) distance(from, to int32) int32 {
	a, b := &o.Parts[from], &o.Parts[to]
	known := o.lines[to] - o.lines[from]
	switch b.Parent {
	case a.Parent:
		return max(known, b.Rank-a.Rank)
	case from:
		return max(known, b.Rank)
	}
	return known
}
