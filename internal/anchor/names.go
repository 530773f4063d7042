package anchor

import (
	"path"
	"slices"
	"strings"
)

// names pairs scripts, and then passages and labels: by name where the lines agree, and else by their lines.
func (m *matcher) names() {
	var scripts, labels []int32
	for i := range m.old.Parts {
		switch m.old.Parts[i].Kind {
		case Script:
			scripts = append(scripts, int32(i))
		case Passage, Label:
			labels = append(labels, int32(i))
		}
	}
	for _, all := range [...][]int32{scripts, labels} {
		for _, find := range [...]func(int32){m.byName, m.byContent, m.byLines, m.byNameAlone} {
			for _, o := range all {
				if m.sought(o) {
					find(o)
				}
			}
		}
	}
	for _, o := range labels {
		if m.sought(o) {
			m.byPlace(o)
		}
	}
}

// namesake returns the script that has an old one's name, or the label of that name in what its script is now, or None.
func (m *matcher) namesake(o int32) int32 {
	p := &m.old.Parts[o]
	if p.Kind == Script {
		return m.now.Script(p.Text)
	}
	if script := m.image(m.old.Around(o, Script)); script != None {
		if n := m.now.Named(script, p.Text); n != None && m.now.Parts[n].Kind >= Label {
			return n
		}
	}
	return None
}

// byName goes by the name, unless several of the lines are under another name and none under this one.
func (m *matcher) byName(o int32) {
	n := m.namesake(o)
	if n == None || !m.free(n) {
		return
	}
	p := &m.old.Parts[o]
	if here, _ := m.now.found(&p.Body, n); here == 0 && p.Content != m.now.Parts[n].Content {
		if other, votes, _ := m.vote(o); votes >= 2 && other != n {
			return
		}
	}
	m.pair(o, n)
}

// byContent finds what was renamed or moved with no other change.
func (m *matcher) byContent(o int32) {
	p := &m.old.Parts[o]
	same, found, count := m.now.byContent.with(p.Content), int32(None), 0
	for i := range same {
		n := same.part(i)
		q := &m.now.Parts[n]
		if q.Kind == p.Kind && m.free(n) && (p.Unique || p.Kind == Script && path.Base(p.Text) == path.Base(q.Text)) {
			found, count = n, count+1
			if path.Base(p.Text) == path.Base(q.Text) {
				count = 1
				break
			}
		}
	}
	if count == 1 {
		m.pair(o, found).Doubted = m.reused(o)
	}
}

// reused reports whether an old name stands over other lines now.
func (m *matcher) reused(o int32) bool { return m.old.Parts[o].Text != "" && m.namesake(o) != None }

// vote returns the script, passage or label under which most of the known lines of an old one stand, how many do, and how many were asked.
func (m *matcher) vote(o int32) (best int32, votes, voters int) {
	const most = 12
	p := &m.old.Parts[o]
	asked := slices.DeleteFunc(slices.Clone(p.Body[:]), func(words uint32) bool { return words == 0 })
	for i := o + 1; i < m.old.end[o] && len(asked) < most; i++ {
		if q := &m.old.Parts[i]; q.Kind <= Option && q.Unique && !slices.Contains(asked, q.Words) {
			asked = append(asked, q.Words)
		}
	}
	best, count := None, map[int32]int{}
	for _, words := range asked {
		same := m.now.byWords.with(words)
		if len(same) != 1 || m.now.Parts[same.part(0)].Kind > Option {
			continue
		}
		n := m.now.Around(same.part(0), max(p.Kind, Passage))
		if p.Kind == Label {
			n = m.now.labelAbove(same.part(0))
		}
		count[n]++
		if count[n] > votes {
			best, votes = n, count[n]
		}
	}
	return best, votes, len(asked)
}

// labelAbove returns the nearest label among the earlier siblings of a part, else its passage.
func (o *Outline) labelAbove(part int32) int32 {
	siblings, at := o.Siblings(part)
	for i := at - 1; i >= max(0, at-64); i-- {
		if o.Parts[siblings[i]].Kind == Label {
			return siblings[i]
		}
	}
	return o.Around(part, Passage)
}

// byLines follows the lines to a new name. Lines that have only joined those of another label bring no name with them.
func (m *matcher) byLines(o int32) {
	n, votes, voters := m.vote(o)
	if n == None || !m.free(n) {
		return
	}
	p, q := &m.old.Parts[o], &m.now.Parts[n]
	named := strings.EqualFold(path.Base(p.Text), path.Base(q.Text)) && p.Text != ""
	if named || p.Lands == q.Lands || q.Size <= p.Size+p.Size/2+1 {
		m.pair(o, n).Doubted = m.reused(o) || !named && p.Lands != q.Lands && 2*votes <= voters
	}
}

// byNameAlone takes the name after all, where the lines have led nowhere: in its script, or if it was and is the only one, in any.
func (m *matcher) byNameAlone(o int32) {
	n, p := m.namesake(o), &m.old.Parts[o]
	same := m.now.byWords.with(p.Words)
	for i := 0; i < len(same) && n == None && p.Kind != Script && p.Leads != 0; i++ {
		if q := &m.now.Parts[same.part(i)]; q.Kind == p.Kind && q.Leads == p.Leads {
			n = same.part(i)
		}
	}
	if n != None && m.free(n) {
		m.pair(o, n)
	}
}

// byPlace finds a short passage that was renamed and corrected at once: the free one that stands where it stood, and begins alike.
func (m *matcher) byPlace(o int32) {
	p, script := &m.old.Parts[o], m.image(m.old.Around(o, Script))
	if p.Kind != Passage || script == None {
		return
	}
	first := o
	for first < m.old.end[o] && m.old.Parts[first].Kind != Line {
		first++
	}
	passages := m.now.Children(script)
	for _, shift := range [...]int32{0, -1, 1, -2, 2} {
		at := p.Nth + shift
		if at < 0 || int(at) >= len(passages) || !m.free(passages[at]) {
			continue
		}
		n := passages[at]
		if q := &m.now.Parts[n]; p.Lands != 0 && p.Lands == q.Lands && max(p.Size-q.Size, q.Size-p.Size) <= 1 {
			m.pair(o, n).Doubted = true
			return
		}
		for line := n; line < min(n+8, m.now.end[n]) && first < m.old.end[o]; line++ {
			if q := &m.now.Parts[line]; q.Kind == Line && editOf(m.old.Parts[first].Text, q.Text) == touchedUp && m.old.Parts[first].Unique {
				m.pair(o, n).Doubted = true
				return
			}
		}
	}
}
