package anchor

import "slices"

// margin is how much better than any other a reading must score to be sure.
// Products in scores are converted, which keeps any processor from fusing them with a sum, so that all match alike.
const margin = 1.0

// align pairs old siblings with new ones, in order, for the highest score. In a closed gap
// both lists are all that stands between two sure points, so what has taken a line's place counts too.
func (m *matcher) align(old, now []int32, closed bool) {
	if closed {
		m.bySpeaker(old, now)
	}
	old = slices.DeleteFunc(slices.Clone(old), func(o int32) bool { return !m.sought(o) })
	now = slices.DeleteFunc(slices.Clone(now), func(n int32) bool { return !m.free(n) })
	const cells, rows, columns = 1 << 15, 48, 160
	for len(old) > 0 && len(now) > 0 {
		if len(old)*len(now) <= cells || len(old) <= rows {
			m.commit(old, now, m.table(old, now, closed), len(old))
			return
		}
		// A long gap is taken a stretch at a time, and only the first half of each is trusted.
		some := now[:min(columns, len(now))]
		passed := m.commit(old[:rows], some, m.table(old[:rows], some, false), rows/2)
		old, now = old[rows/2:], now[passed:]
	}
}

// bySpeaker pairs the lines of a gap in which several speakers say the same words, each of them once. They may have changed places.
func (m *matcher) bySpeaker(old, now []int32) {
	if len(old) < 2 || len(now) < 2 {
		return
	}
	type said struct{ words, speaker uint32 }
	count := func(o *Outline, parts []int32) (map[said][]int32, map[uint32]int) {
		lines, sayings := map[said][]int32{}, map[uint32]int{}
		for _, part := range parts {
			if p := &o.Parts[part]; p.Kind == Line {
				lines[said{p.Words, p.Speaker}] = append(lines[said{p.Words, p.Speaker}], part)
				sayings[p.Words]++
			}
		}
		return lines, sayings
	}
	was, saidBefore := count(m.old, old)
	is, saidNow := count(m.now, now)
	for _, o := range old {
		key := said{m.old.Parts[o].Words, m.old.Parts[o].Speaker}
		if n := is[key]; len(n) == 1 && len(was[key]) == 1 && was[key][0] == o && saidBefore[key.words] > 1 && saidNow[key.words] > 1 && m.sought(o) && m.free(n[0]) {
			m.pair(o, n[0])
		}
	}
}

// table holds the score of each pair, and the best totals before and after each point.
type table struct {
	width               int
	pair, before, after []float32
}

func (m *matcher) table(old, now []int32, closed bool) *table {
	w := len(now) + 1
	size := (len(old) + 1) * w
	room := make([]float32, 3*size)
	t := &table{w, room[:size], room[size : 2*size], room[2*size:]}
	for i, o := range old {
		for j, n := range now {
			t.pair[i*w+j] = m.score(o, n, closed)
			t.before[(i+1)*w+j+1] = max(t.before[i*w+j+1], t.before[(i+1)*w+j], t.before[i*w+j]+t.pair[i*w+j])
		}
	}
	for i := len(old) - 1; i >= 0; i-- {
		for j := len(now) - 1; j >= 0; j-- {
			t.after[i*w+j] = max(t.after[(i+1)*w+j], t.after[i*w+j+1], t.after[(i+1)*w+j+1]+t.pair[i*w+j])
		}
	}
	return t
}

// commit pairs the first so many old parts as the best alignment does, and returns how many new ones that passes.
func (m *matcher) commit(old, now []int32, t *table, rows int) (passed int) {
	w := t.width
	for i, j := 0, 0; i < rows && j < len(now); {
		switch at := i*w + j; {
		case t.pair[at] > 0 && t.after[at] == t.after[at+w+1]+t.pair[at]:
			m.pair(old[i], now[j]).Doubted = t.after[0]-t.rival(i, j, len(old)) < min(margin, t.pair[at]/2)
			i, j = i+1, j+1
			passed = j
		case t.after[at] == t.after[at+1]:
			j++
		default:
			i++
		}
	}
	return passed
}

// rival returns the best total of an alignment in which old part i or new part j is paired with another.
func (t *table) rival(i, j, rows int) float32 {
	w, best := t.width, float32(-margin)
	try := func(at int) {
		if t.pair[at] > 0 && at != i*w+j {
			best = max(best, t.before[at]+t.pair[at]+t.after[at+w+1])
		}
	}
	for column := range w - 1 {
		try(i*w + column)
	}
	for row := range rows {
		try(row*w + j)
	}
	return best
}

// score says how much speaks for an old part being a new one. It is 0 if they cannot be one.
func (m *matcher) score(o, n int32, closed bool) float32 {
	a, b := &m.old.Parts[o], &m.now.Parts[n]
	if a.Kind != b.Kind || a.Kind == Label || a.ID != 0 && b.ID != 0 && (a.Words != b.Words || a.Words == 0) {
		return 0
	}
	var score float32
	switch a.Kind {
	case Line:
		score = m.scoreLine(o, n, closed)
	case Menu:
		score = m.scoreMenu(o, n, closed)
	default:
		score = m.scoreStep(o, n, closed)
	}
	if score == 0 {
		return 0
	}
	if a.Does != 0 && a.Does == b.Does {
		score += 1.5
	}
	agreeing := m.neighbours(o, n)
	if !closed && agreeing == 0 && !a.Unique {
		return 0 // with nothing around it, a common line is any of its twins
	}
	shift := float32(max(a.Rank-b.Rank, b.Rank-a.Rank))
	return score + float32(1.1*agreeing) + 0.05/(1+shift)
}

func (m *matcher) scoreLine(o, n int32, closed bool) float32 {
	a, b := &m.old.Parts[o], &m.now.Parts[n]
	spoken := a.Speaker == 0 || a.Speaker == b.Speaker
	if a.Words == b.Words {
		if spoken {
			return 10
		}
		return 6
	}
	alike := m.resemblance(o, n)
	if !closed && (alike < 0.75 || editOf(a.Text, b.Text) != touchedUp) {
		return 0
	}
	excess := max(0, alike-0.3) / 0.7
	score := 0.3 + float32(6*excess*excess)
	if spoken {
		score += 1.1
	}
	return score
}

func (m *matcher) scoreStep(o, n int32, closed bool) float32 {
	a, b := &m.old.Parts[o], &m.now.Parts[n]
	here, samples := m.now.found(&a.Body, n)
	score := 8 * float32(here) / float32(max(1, samples))
	switch alike := m.resemblance(o, n); {
	case a.Words == b.Words:
		score += 7
	case a.Does != 0 && a.Does == b.Does:
		score += 4
	case closed && m.sameCommand(o, n):
		score += 2 + alike
	case closed && alike >= 0.6:
		score += float32(2 * alike)
	case closed && samples > 0 && len(m.now.Children(n)) > 0:
		score += 0.3
	}
	return score
}

// sameCommand reports whether two steps end in the same command, whatever its arguments, as a call does whose target has moved.
func (m *matcher) sameCommand(o, n int32) bool {
	oldFrom, oldTo := m.old.Deeds(o)
	from, to := m.now.Deeds(n)
	return oldTo > oldFrom && to > from && m.old.Parts[oldTo-1].Speaker == m.now.Parts[to-1].Speaker
}

func (m *matcher) scoreMenu(o, n int32, closed bool) float32 {
	const most = 16 // options to compare
	if m.old.Parts[o].Words == m.now.Parts[n].Words {
		return 10
	}
	old, now := m.old.Children(o), m.now.Children(n)
	old, now = old[:min(most, len(old))], now[:min(4*most, len(now))]
	var sum float32
	for _, option := range old {
		a, best := &m.old.Parts[option], float32(0)
		for _, other := range now {
			b := &m.now.Parts[other]
			score := m.resemblance(option, other) * 0.7
			if here, _ := m.now.found(&a.Body, other); here > 0 || a.Words == b.Words {
				score = 1
			}
			best = max(best, score)
		}
		sum += best / float32(len(old))
	}
	if here, samples := m.now.found(&m.old.Parts[o].Body, n); samples > 0 {
		sum = max(sum, float32(here)/float32(samples))
	}
	if !closed && sum < 0.5 {
		return 0
	}
	return 0.3 + float32(9*sum*sum)
}

// neighbours counts the sides on which an old part and a new one have the same neighbour, or both have none.
// The next but one counts for a little, which tells the members of a run of twins apart.
func (m *matcher) neighbours(o, n int32) float32 {
	old, i := m.old.Siblings(o)
	now, j := m.now.Children(m.now.Parts[n].Parent), int(m.now.Parts[n].Nth)
	a, b := &m.old.Parts[o], &m.now.Parts[n]
	var count float32
	if a.Rank == 0 && b.Rank == 0 && i == 0 {
		count++
	}
	if a.Last && b.Last && i == len(old)-1 {
		count++
	}
	for _, side := range [...]int{-1, 1} {
		x, y := i, j
		for _, weight := range [...]float32{1, 0.25} {
			x, y = m.old.spokenFrom(old, x, side), m.now.spokenFrom(now, y, side)
			if x < 0 || y < 0 {
				break
			}
			if p, q := &m.old.Parts[old[x]], &m.now.Parts[now[y]]; m.image(old[x]) == now[y] || twins(p, q) || p.Kind == Line && m.resemblance(old[x], now[y]) >= 0.85 {
				count += weight
			}
		}
	}
	return count
}

// spokenFrom returns the place of the next line or menu on one side of a sibling, or -1. A translation's excerpt has no steps.
func (o *Outline) spokenFrom(siblings []int32, at, side int) int {
	for range 8 {
		at += side
		if at < 0 || at >= len(siblings) {
			break
		}
		if kind := o.Parts[siblings[at]].Kind; kind == Line || kind == Menu {
			return at
		}
	}
	return -1
}
