//go:build !js

package locale

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/locale/catalog"
	"github.com/weft/weft/internal/project"
)

// Matched is the entry that belongs to a text.
type Matched struct {
	Entry    *catalog.Entry
	Borrowed bool // it was made for the same words in another place
}

// seeker is an entry that is looking for its node.
type seeker struct {
	*catalog.Entry
	script, name, part string
	ref                anchor.Ref
	unit               *ir.Unit // where it is sought; nil if its script is gone
	node               int32    // where it was found, even if another entry has the better claim
}

type matcher struct {
	*project.Project
	found map[ir.TextKey]Matched
	byID  map[string]int32
}

// Match gives each text of today's scripts at most one entry, and each entry at
// most one text. Surer matches are made first, so that a removed line never takes
// the place of one that is still there. With borrow, an entry whose line is gone may go to another with the same words.
func Match(p *project.Project, entries []*catalog.Entry, borrow bool) map[ir.TextKey]Matched {
	m := matcher{Project: p, found: make(map[ir.TextKey]Matched, len(entries))}
	var live, obsolete []*seeker
	for _, e := range entries {
		if key, named := namedKey(e.ID); named {
			m.claim(key, Matched{Entry: e})
		} else if e.Obsolete {
			obsolete = append(obsolete, m.seeker(e))
		} else {
			live = append(live, m.seeker(e))
		}
	}
	m.unchanged(live)
	if m.moved(live) {
		m.unchanged(live)
	}
	m.unchanged(obsolete)
	m.reworded(live)
	if borrow {
		m.borrow(slices.Concat(live, obsolete))
	}
	return m.found
}

func (m *matcher) seeker(e *catalog.Entry) *seeker {
	s := &seeker{Entry: e, node: ir.None}
	var id string
	id, s.part = cutPart(e.ID)
	s.script, s.name, _ = strings.Cut(id, "#")
	for at := len(id); s.unit == nil && at > 0; { // a script's name may hold a # too
		at = strings.LastIndexByte(id[:at], '#')
		if at > 0 {
			s.unit = cmp.Or(m.Script(id[:at]), m.Script(m.Renamed.Scripts[id[:at]]))
		}
	}
	var stored bool
	s.ref, stored = catalog.DecodeRef(e.Anchor)
	if !stored {
		s.ref = m.refByID(id, e.Source)
	}
	if s.part == "" && (s.ref.ID != "" || anchor.Hash(e.Source)+uint32(s.ref.Kind) == s.ref.Print) {
		s.ref.Text = e.Source // else a spreadsheet has changed the cell, and the fingerprint knows better
	}
	return s
}

// refByID makes do for an entry that a tool has stripped of its anchor.
func (m *matcher) refByID(id, source string) anchor.Ref {
	if m.byID == nil {
		m.byID = nodesByID(m.Project)
	}
	if node, ok := m.byID[id]; ok {
		u := m.Units[m.Nodes[node].Unit]
		return m.Anchors(u).Ref(int(node - u.First))
	}
	unknown := make([]uint32, anchor.Reach) // neighbours that are nowhere, so that no place is assumed
	return anchor.Ref{Print: anchor.Hash(source), Before: unknown, After: unknown}
}

// claim gives a text an entry, unless it has a better one.
func (m *matcher) claim(key ir.TextKey, match Matched) {
	e, held := match.Entry, m.found[key].Entry
	if held == nil || held.Obsolete && !e.Obsolete || !e.Obsolete && !held.Translated() && e.Translated() {
		m.found[key] = match
	}
}

func (m *matcher) place(s *seeker, u *ir.Unit, item int) {
	s.node = u.First + int32(item)
	m.claim(ir.TextKey{Node: s.node, Part: s.part}, Matched{Entry: s.Entry})
}

func (m *matcher) free(node int32, part string) bool {
	return m.found[ir.TextKey{Node: node, Part: part}].Entry == nil
}

// unchanged finds the entries whose text or id is still in their script.
func (m *matcher) unchanged(all []*seeker) {
	for _, s := range all {
		if s.node != ir.None || s.unit == nil {
			continue
		}
		index := m.Anchors(s.unit)
		i := index.Same(&s.ref)
		if i >= 0 && s.ref.Twins > 0 && !m.free(s.unit.First+int32(i), s.part) && m.found[ir.TextKey{Node: s.unit.First + int32(i), Part: s.part}].Entry.ID != s.ID {
			continue // the twin that is left is another entry's
		}
		if i >= 0 {
			m.place(s, s.unit, i)
		}
	}
}

// moved finds the entries that were cut and pasted into another script. The rest
// of a script that is gone is then sought where most of it went; it reports whether there is any.
func (m *matcher) moved(all []*seeker) bool {
	var owners map[uint32][]*ir.Unit
	went := map[string]map[*ir.Unit]int{}
	homes := map[string]*ir.Unit{}
	for _, s := range all {
		if s.node != ir.None {
			continue
		}
		if owners == nil {
			owners = m.owners()
		}
		const most = 64 // scripts to try for one line, such as "Yes.", that many have
		for _, u := range owners[s.ref.Print][:min(most, len(owners[s.ref.Print]))] {
			if i := m.Anchors(u).Moved(&s.ref); i >= 0 && m.free(u.First+int32(i), s.part) {
				m.place(s, u, i)
				if went[s.script] == nil {
					went[s.script] = map[*ir.Unit]int{}
				}
				went[s.script][u]++
				if went[s.script][u] > went[s.script][homes[s.script]] {
					homes[s.script] = u
				}
				break
			}
		}
	}
	rehomed := false
	for _, s := range all {
		if s.unit == nil && homes[s.script] != nil {
			s.unit, rehomed = homes[s.script], true
		}
	}
	return rehomed
}

// owners returns the scripts that have an unclaimed node with each fingerprint.
func (m *matcher) owners() map[uint32][]*ir.Unit {
	owners := map[uint32][]*ir.Unit{}
	for i := range m.Nodes {
		if n, u := &m.Nodes[i], m.Units[m.Nodes[i].Unit]; n.Kind != anchor.Step && u.Story && m.free(int32(i), "") {
			if have := owners[n.Print()]; len(have) == 0 || have[len(have)-1] != u {
				owners[n.Print()] = append(have, u)
			}
		}
	}
	return owners
}

// reworded finds the entries whose text was changed. Where two want one node, the more alike has it.
func (m *matcher) reworded(all []*seeker) {
	type bid struct {
		*seeker
		item     int
		likeness float64
	}
	var bids []bid
	searches := 1000 // that may fail: each compares hundreds of texts, and a rewritten novel has no end of them
	last := map[*ir.Unit]int{}
	for _, s := range all {
		u := s.unit
		if s.node != ir.None && m.Units[m.Nodes[s.node].Unit] == u {
			last[u] = int(s.node - u.First)
		}
		if s.node != ir.None || u == nil || s.part != "" {
			continue
		}
		index, free := m.Anchors(u), func(i int) bool { return m.free(u.First+int32(i), "") }
		i := index.Following(&s.ref, last[u], free)
		if i < 0 && searches > 0 && s.HasWork() {
			i, _ = index.Find(&s.ref)
			if i < 0 || !free(i) {
				i, searches = -1, searches-1
			}
		}
		if i >= 0 {
			bids, last[u] = append(bids, bid{s, i, anchor.Likeness(s.Source, index.Items[i].Text)}), i
		}
	}
	slices.SortStableFunc(bids, func(a, b bid) int { return cmp.Compare(b.likeness, a.likeness) })
	for _, b := range bids {
		if m.free(b.unit.First+int32(b.item), "") {
			m.place(b.seeker, b.unit, b.item)
		}
	}
}

// borrow gives lines and options that have no entry the translations of the same words that have no line.
func (m *matcher) borrow(all []*seeker) {
	spare := map[string][]*catalog.Entry{}
	for _, s := range all {
		if s.node == ir.None && s.part == "" && s.Translated() {
			spare[s.Source] = append(spare[s.Source], s.Entry)
		}
	}
	for i := 0; i < len(m.Nodes) && len(spare) > 0; i++ {
		if n := &m.Nodes[i]; n.Kind != anchor.Step && len(spare[n.Text]) > 0 && m.free(int32(i), "") {
			m.claim(ir.TextKey{Node: int32(i)}, Matched{spare[n.Text][0], true})
			spare[n.Text] = spare[n.Text][1:]
		}
	}
}
