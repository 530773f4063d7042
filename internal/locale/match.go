//go:build !js && !weft_page

package locale

import (
	"path"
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
	Review   bool // its line has another speaker or another place, so someone should look at it
	Withheld bool // it may have been made for another line, or for other words, so it is not shown or played
}

// seeker is an entry that is looking for its node.
type seeker struct {
	*catalog.Entry
	catalog.Anchor
	script, part string
	speaker      uint32 // or 0 if that is not known
	node         int32  // where it was found, even if another entry has the better claim
	match        anchor.Match
}

type matcher struct {
	*project.Project
	done      func(*catalog.Entry) bool
	found     map[ir.TextKey]*seeker
	all       []*seeker
	bySource  map[string][]*seeker // made when first needed
	disagreed map[saying]bool
}

// Match gives each text of today's scripts at most one entry, and each entry at most one text.
// Entries are matched by their anchors, the obsolete ones last. Then those that are left may go to a line with the same words.
func Match(p *project.Project, entries []*catalog.Entry) map[ir.TextKey]Matched {
	return match(p, entries, (*catalog.Entry).Translated)
}

// match is Match, where done says which entries have what the file is for: a translation, or a recording.
func match(p *project.Project, entries []*catalog.Entry, done func(*catalog.Entry) bool) map[ir.TextKey]Matched {
	m := matcher{Project: p, done: done, found: make(map[ir.TextKey]*seeker, len(entries))}
	named := slices.ContainsFunc(entries, func(e *catalog.Entry) bool { return e.Speaker != "" })
	var live, obsolete []*seeker
	seekers := make([]seeker, len(entries))
	for i, e := range entries {
		s := &seekers[i]
		*s = seeker{Entry: e, Anchor: catalog.DecodeAnchor(e.Anchor), node: ir.None}
		if key, named := namedKey(e.ID); named {
			m.claim(key, s)
			continue
		}
		m.all = append(m.all, s)
		m.prepare(s, named)
		if e.Obsolete {
			obsolete = append(obsolete, s)
		} else {
			live = append(live, s)
		}
	}
	m.seek(live)
	m.seek(obsolete)
	m.byWords()
	matches := make(map[ir.TextKey]Matched, len(m.found))
	for key, s := range m.found {
		matches[key] = m.judge(s)
	}
	return matches
}

// prepare completes an entry's anchor with what else the entry says. With named, an entry that names no speaker is narration.
func (m *matcher) prepare(s *seeker, named bool) {
	var id string
	id, s.part = cutPart(s.ID)
	s.script, _, _ = strings.Cut(id, "#")
	for at := strings.LastIndexByte(id, '#'); at > len(s.script); at = strings.LastIndexByte(id[:at], '#') {
		if m.Script(m.Renamer(nil).Script(id[:at])) != nil { // a script's name may hold a # too
			s.script = id[:at]
		}
	}
	text := s.Source
	if s.part != "" {
		text = ""
	}
	switch {
	case s.Trail != nil:
		own := &s.Trail[len(s.Trail)-1]
		own.Text, s.speaker = text, own.Speaker
	case s.First != nil:
		r := s.First
		if r.Kind == anchor.Line && !r.Pinned && named && !s.Obsolete {
			s.speaker = m.speaker(s.Speaker)
		}
		r.Script, r.Speaker = s.script, s.speaker
		if r.Pinned || (&anchor.Item{Kind: r.Kind, Text: text}).Fingerprint() == r.Fingerprint {
			r.Text = text // else a spreadsheet has changed the cell, and the fingerprint knows better
		}
	}
}

// speaker returns the fingerprint of a speaker as a file names it.
func (m *matcher) speaker(name string) uint32 {
	if c := m.Character(name); c != nil {
		name = c.ID
	} else if name == ir.Narrator {
		name = ""
	}
	return anchor.Speaker(name)
}

// seek finds the nodes of some entries: by their anchors, and those that a tool has stripped of one by their ids.
func (m *matcher) seek(all []*seeker) {
	var trails []anchor.Trail
	var refs []anchor.First
	var trailed, first []*seeker
	var byID map[string]int32
	for _, s := range all {
		switch {
		case s.Trail != nil:
			trailed, trails = append(trailed, s), append(trails, anchor.Trail{Script: s.script, Parts: s.Trail})
		case s.First != nil:
			first, refs = append(first, s), append(refs, *s.First)
		default:
			if byID == nil {
				byID = nodesByID(m.Project)
			}
			id, _ := cutPart(s.ID)
			if node, ok := byID[id]; ok {
				m.place(s, node, anchor.Match{Part: m.Outline().Parts[node]})
			}
		}
	}
	if trails != nil {
		old, parts := anchor.Join(trails)
		matches := anchor.Compare(old, m.Outline().Outline, m.Renamer(nil).Answers(old))
		for i, s := range trailed {
			if match := matches[parts[i]]; match.Part != anchor.None {
				m.place(s, m.Outline().Sources[match.Part], match)
			}
		}
	}
	if refs != nil {
		for i, match := range m.Renamer(nil).First(refs, nil) {
			if match.Part != anchor.None {
				m.place(first[i], m.FlatOutline().Sources[match.Part], match)
			}
		}
	}
}

func (m *matcher) place(s *seeker, node int32, match anchor.Match) {
	if s.Obsolete && (match.Wording != anchor.Same || match.Doubted || match.Recast) {
		return
	}
	s.node, s.match = node, match
	m.claim(ir.TextKey{Node: node, Part: s.part}, s)
}

// claim gives a text an entry, unless it has a better one.
func (m *matcher) claim(key ir.TextKey, s *seeker) {
	held := m.found[key]
	switch {
	case held == nil:
	case s.match.Wording != held.match.Wording && s.part == "" && m.done(s.Entry):
		if s.match.Wording > held.match.Wording {
			return
		}
	case s.Obsolete && held.match.Recast && !m.done(held.Entry): // the line has gone back to its speaker
	case s.Obsolete || !held.Obsolete && (m.done(held.Entry) || !m.done(s.Entry)):
		return
	}
	m.found[key] = s
}

// housed reports whether an entry has its own line, and keeps it.
func (m *matcher) housed(s *seeker) bool {
	return s.node != ir.None && (s.match.Wording != anchor.Rewritten || s.match.Settled)
}

// byWords gives the lines and options that have no entry of their own the entries that have their words and no line.
func (m *matcher) byWords() {
	spare := map[string][]*seeker{}
	for _, s := range m.all {
		if s.part == "" && m.done(s.Entry) && !m.housed(s) && !s.match.Settled {
			spare[s.Source] = append(spare[s.Source], s)
		}
	}
	outline := m.Outline()
	for _, sameSpeaker := range [...]bool{true, false} {
		for i := 0; i < len(m.Nodes) && len(spare) > 0; i++ {
			n, key := &m.Nodes[i], ir.TextKey{Node: int32(i)}
			queue := spare[n.Text]
			if n.Kind == anchor.Step || queue == nil || m.found[key] != nil && m.housed(m.found[key]) {
				continue
			}
			part := outline.Part(outline.Parts[i])
			at := slices.IndexFunc(queue[:min(len(queue), 64)], func(s *seeker) bool { return !sameSpeaker || s.suits(part) })
			if at < 0 {
				continue
			}
			s := queue[at]
			queue[at] = queue[0]
			spare[n.Text] = queue[1:]
			if was := (ir.TextKey{Node: s.node}); m.found[was] == s {
				delete(m.found, was)
			}
			s.node, m.found[key] = int32(i), s
			s.match = anchor.Match{Part: outline.Parts[i], Recast: !sameSpeaker, Doubted: !sameSpeaker || s.hadTwins() || s.anchored() && !part.Unique, Moved: true}
		}
	}
}

func (s *seeker) anchored() bool { return s.Trail != nil || s.First != nil }

// suits reports whether an entry was made for the same kind of text, from the same speaker, as far as that is known.
func (s *seeker) suits(part *anchor.Part) bool {
	kind := part.Kind
	if s.Trail != nil {
		kind = s.Trail[len(s.Trail)-1].Kind
	} else if s.First != nil {
		kind = s.First.Kind
	}
	return kind == part.Kind && (s.speaker == 0 || s.speaker == part.Speaker)
}

func (s *seeker) hadTwins() bool {
	return s.Trail != nil && !s.Trail[len(s.Trail)-1].Unique || s.First != nil && s.First.Twins > 0
}

// judge says whether what an entry holds can be used as it is.
func (m *matcher) judge(s *seeker) Matched {
	matched := Matched{Entry: s.Entry, Withheld: s.Review && !m.ownDraft(s)}
	matched.Review = s.match.Doubted && s.part == "" || s.match.Recast && !anchor.Alike(s.Speaker, m.Nodes[s.node].Speaker)
	switch {
	case s.part != "" || s.match.Settled: // it is judged by its own words alone
	case s.match.Wording == anchor.Rewritten:
		matched.Withheld = true
	case !s.match.Doubted:
	case s.match.Wording != anchor.Same || s.match.Recast || m.twinsDiffer(s):
		matched.Withheld = true
	}
	return matched
}

func (m *matcher) withSource(source string) []*seeker {
	if m.bySource == nil {
		m.bySource, m.disagreed = make(map[string][]*seeker, len(m.all)), map[saying]bool{}
		for _, s := range m.all {
			m.bySource[s.Source] = append(m.bySource[s.Source], s)
		}
	}
	return m.bySource[source]
}

// twinsDiffer reports whether it matters which of the lines with an entry's words it was made for.
func (m *matcher) twinsDiffer(s *seeker) bool {
	twins := m.withSource(s.Source)
	key := saying{twins[0], s.speaker}
	differ, known := m.disagreed[key]
	if !known {
		differ = slices.ContainsFunc(twins, func(t *seeker) bool {
			return (t.speaker == s.speaker || t.speaker == 0 || s.speaker == 0) && (t.Translation != s.Translation || t.Take != s.Take)
		})
		m.disagreed[key] = differ
	}
	return differ
}

// saying is some words, by the first entry that has them, and who says them.
type saying struct {
	words   *seeker
	speaker uint32
}

// ownDraft reports whether an entry that is marked for review was made for its own line. In a PO file it may
// be a guess of msgmerge, which gives a new line the translation of whichever old one looks most like it.
func (m *matcher) ownDraft(s *seeker) bool {
	switch {
	case s.Verdict != catalog.Unjudged:
		return s.Verdict == catalog.Own
	case s.File == nil || !strings.EqualFold(path.Ext(s.File.Name), PO):
		return true
	case s.PreviousID != "":
		return s.PreviousID == s.ID
	case s.Previous == "" || s.Trail != nil:
		return false
	}
	// The first release left no verdict. Its entries name the old text, which no other entry has then.
	return !slices.ContainsFunc(m.withSource(s.Previous), func(t *seeker) bool { return t != s && !t.Obsolete && t.Translation == s.Translation && !s.hadTwins() })
}
