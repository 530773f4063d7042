package anchor

import "slices"

// How far to look for parts whose place is not known, in siblings on each side.
const (
	besideAnchor = 12
	adrift       = 96
)

// gap places the old siblings between two anchors, either of which may be None for the end of their container.
func (m *matcher) gap(container, left, right int32, between []int32) {
	if !slices.ContainsFunc(between, m.sought) {
		return
	}
	start, fromLeft := m.beside(container, left, 1)
	end, fromRight := m.beside(container, right, 0)
	pieces := m.pieces(between)
	first, last := &m.old.Parts[between[0]], &m.old.Parts[between[len(between)-1]]
	touchesLeft := left == None && first.Rank == 0 || left != None && adjoin(&m.old.Parts[left], first)
	touchesRight := right == None && last.Last || right != None && adjoin(last, &m.old.Parts[right])

	// A passage that was parted or joined has one end of the gap in another container, and ends where that does.
	if start.parent != end.parent && right == None && fromLeft {
		end = place{start.parent, len(m.now.Children(start.parent))}
	} else if start.parent != end.parent && left == None && fromRight && fromLeft {
		m.spread(pieces, start, len(m.now.Children(start.parent)), touchesLeft, false)
		start = place{end.parent, 0}
		touchesLeft = false
	}
	if !fromLeft || !fromRight && right != None || start.parent != end.parent || start.at > end.at {
		if fromLeft {
			m.spread(pieces, start, len(m.now.Children(start.parent)), touchesLeft, false)
		}
		if fromRight {
			m.spread(pieces, place{end.parent, 0}, end.at, false, touchesRight)
		}
		return
	}
	candidates := m.now.Children(start.parent)[start.at:end.at]
	known := left != None || right != None || m.old.Parts[container].Kind < Passage || m.old.Parts[container].Kind == Passage && m.old.Parts[container].Text != "" ||
		len(between) == 1 && len(candidates) == 1
	if len(pieces) == 1 && touchesLeft && touchesRight && known {
		m.align(between, candidates, true)
		return
	}
	m.spread(pieces, start, end.at, touchesLeft, touchesRight)
}

// place is a point among the children of one of today's parts.
type place struct {
	parent int32
	at     int
}

// beside returns the point before an anchor, or with after 1 behind it. With no anchor it is the opposite end of the container.
func (m *matcher) beside(container, anchor int32, after int) (place, bool) {
	if anchor != None {
		p := &m.now.Parts[m.image(anchor)]
		return place{p.Parent, int(p.Nth) + after}, true
	}
	home := m.image(container)
	if home == None {
		return place{parent: None}, false
	}
	return place{home, (1 - after) * len(m.now.Children(home))}, true
}

// pieces cuts siblings where the excerpt leaves lines out.
func (m *matcher) pieces(parts []int32) [][]int32 {
	var pieces [][]int32
	from := 0
	for i := 1; i <= len(parts); i++ {
		if i == len(parts) || !adjoin(&m.old.Parts[parts[i-1]], &m.old.Parts[parts[i]]) {
			pieces, from = append(pieces, parts[from:i]), i
		}
	}
	return pieces
}

// spread looks for each piece in the likeliest stretch from start to end. Lines that the excerpt does not know may stand there.
func (m *matcher) spread(pieces [][]int32, start place, end int, touchesLeft, touchesRight bool) {
	all := m.now.Children(start.parent)
	for i, piece := range pieces {
		if !slices.ContainsFunc(piece, m.sought) {
			continue
		}
		at, slack := start.at, besideAnchor
		switch {
		case i == 0 && touchesLeft:
		case i == len(pieces)-1 && touchesRight:
			at = end - len(piece)
		default:
			at, slack = m.likeliest(piece, start, end), adrift
		}
		at = min(max(at, start.at), end)
		m.align(piece, all[max(start.at, at-slack):min(end, at+len(piece)+len(piece)/4+slack)], false)
	}
}

// likeliest returns where a piece begins: where most of it stands in order, and else where it stood.
func (m *matcher) likeliest(piece []int32, start place, end int) int {
	const most = 512 // places to try
	all, was := m.now.Children(start.parent), int(m.old.Parts[piece[0]].Nth)
	if start.at >= end {
		return was
	}
	piece = piece[:min(len(piece), 32)]
	var rarest index
	offset := 0
	for i, o := range piece {
		same := m.now.byWords.within(m.old.Parts[o].Words, all[start.at], all[end-1]+1)
		if len(same) > 0 && (rarest == nil || len(same) < len(rarest)) {
			rarest, offset = same, i
		}
	}
	if len(rarest) > most {
		before := len(rarest.within(uint32(rarest[0]>>32), 0, all[min(max(was, start.at), end-1)]))
		from := min(max(0, before-most/2), len(rarest)-most)
		rarest = rarest[from : from+most]
	}
	best, top := was, 0
	for i := range rarest {
		p := &m.now.Parts[rarest.part(i)]
		if p.Parent != start.parent {
			continue
		}
		at, score := int(p.Nth)-offset, 0
		for k, o := range piece {
			if at+k >= start.at && at+k < end && twins(&m.old.Parts[o], &m.now.Parts[all[at+k]]) {
				score += 2
				if does := m.old.Parts[o].Does; does != 0 && does == m.now.Parts[all[at+k]].Does {
					score += 5
				}
			}
		}
		if score > top || score == top && max(at-was, was-at) < max(best-was, was-best) {
			best, top = at, score
		}
	}
	return best
}
