package anchor

// Wording is what has become of a part's words.
type Wording uint8

// The changes of wording.
const (
	Same      Wording = iota
	Corrected         // it says what it said
	Rewritten         // it may say something else
)

// Match is what a part of the old story is in today's.
type Match struct {
	Part    int32 // or None if it is gone
	Wording Wording
	Doubted bool // another reading of the edit is nearly as good
	Moved   bool // it has left the lines that it stood among
	Recast  bool // someone else says it
	Settled bool // the caller gave the answer
}

// Sure reports whether a part is still there, and says what it said.
func (m Match) Sure() bool {
	return m.Part != None && (m.Settled || !m.Doubted && m.Wording != Rewritten)
}

type matcher struct {
	old, now  *Outline
	matches   []Match
	owners    map[int32]int32 // the other way: from today's parts to the old
	seeded    []bool          // it was matched by its words alone, which its place may yet overrule
	unchanged []bool          // it is in a passage in which nothing has changed
}

// Compare matches each old part with one of today's, or with none. Known has answers that the writer gave.
//
// Names and ids go first. Then each line whose words are unique in both stories is taken for itself, for
// the time being. Last, from the outside in, each container sorts out its children: it takes back the lines
// that would change branch, pairs its options by what they do, and aligns what is left between the sure ones.
func Compare(old, now *Outline, known map[int32]int32) []Match {
	count := len(old.Parts)
	m := &matcher{
		old: old, now: now, matches: make([]Match, count), owners: make(map[int32]int32, count),
		seeded: make([]bool, count), unchanged: make([]bool, count),
	}
	for o := range int32(count) {
		m.matches[o].Part = None
		if n, ok := known[o]; ok {
			if n != None && m.free(n) {
				m.pair(o, n)
			}
			m.matches[o].Settled = true
		}
	}
	m.names()
	m.ids()
	m.seed()
	for o := range int32(count) {
		kids := old.Children(o)
		switch {
		case len(kids) == 0 || old.Parts[o].Kind == Script && old.Parts[kids[0]].Kind == Passage:
		case old.Parts[kids[0]].Kind == Option || old.Parts[kids[0]].Kind == Arm:
			m.alternatives(o)
		default:
			m.sequence(o)
		}
	}
	m.deeds()
	for o := range int32(count) {
		m.judgeWording(o)
		m.inheritDoubt(o)
	}
	return m.matches
}

func (m *matcher) image(o int32) int32 {
	if o == None {
		return None
	}
	return m.matches[o].Part
}

// sought reports whether an old part has yet to be found.
func (m *matcher) sought(o int32) bool { return m.matches[o].Part == None && !m.matches[o].Settled }

func (m *matcher) free(n int32) bool {
	_, taken := m.owners[n]
	return !taken
}

func (m *matcher) pair(o, n int32) *Match {
	m.matches[o], m.owners[n] = Match{Part: n}, o
	return &m.matches[o]
}

func (m *matcher) unpair(o int32) {
	delete(m.owners, m.matches[o].Part)
	m.matches[o], m.seeded[o] = Match{Part: None}, false
}

// twin returns the one part among some that has an old part's words and speaker, or None.
func (m *matcher) twin(o int32, among index) int32 {
	found := int32(None)
	for i := range among {
		if twins(&m.old.Parts[o], &m.now.Parts[among.part(i)]) {
			if found != None {
				return None
			}
			found = among.part(i)
		}
	}
	return found
}

// onlyTwin returns the free part that has the words of a unique old one: the only one in its passage, its script or the story.
func (m *matcher) onlyTwin(o int32) int32 {
	p := &m.old.Parts[o]
	if !p.Unique {
		return None
	}
	same := m.now.byWords.with(p.Words)
	n := m.twin(o, same)
	for _, kind := range [...]Kind{Script, Passage} {
		if n != None || len(same) < 2 {
			break
		}
		if home := m.image(m.old.Around(o, kind)); home != None {
			n = m.twin(o, same.within(p.Words, home, m.now.end[home]))
		}
	}
	if n == None || !m.free(n) {
		return None
	}
	return n
}

// seed pairs the lines and steps whose words are unique, outside the passages that have not changed.
func (m *matcher) seed() {
	for i := range m.old.Parts {
		o, p := int32(i), &m.old.Parts[i]
		if p.Kind == Passage {
			m.unchanged[o] = m.image(o) != None && p.Content != 0 && p.Content == m.now.Parts[m.image(o)].Content
		} else if p.Parent != None {
			m.unchanged[o] = m.unchanged[p.Parent]
		}
		if m.unchanged[o] || !m.sought(o) || p.Kind != Line && p.Kind != Step {
			continue
		}
		if n := m.onlyTwin(o); n != None {
			m.pair(o, n)
			m.seeded[o] = true
		}
	}
}

// ids pairs the parts that have the same id in the same script, or the same id and words in another.
// Where the text is wholly different the id is doubted, and if the words are under another id, they win.
func (m *matcher) ids() {
	var strange [][2]int32
	for i := range m.old.byID {
		o := m.old.byID.part(i)
		n := m.withID(o)
		if n == None || !m.sought(o) || !m.free(n) {
			continue
		}
		if a, b := &m.old.Parts[o], &m.now.Parts[n]; a.Words != b.Words && a.Text != "" && a.Kind != Step && m.resemblance(o, n) < 0.25 {
			strange = append(strange, [2]int32{o, n})
		} else {
			m.pair(o, n)
		}
	}
	for _, pair := range strange {
		if n := m.onlyTwin(pair[0]); n != None && m.now.Parts[n].ID != 0 {
			m.pair(pair[0], n).Doubted = true
		}
	}
	for _, pair := range strange {
		if m.sought(pair[0]) && m.free(pair[1]) {
			m.pair(pair[0], pair[1]).Doubted = true
		}
	}
}

func (m *matcher) withID(o int32) int32 {
	p := &m.old.Parts[o]
	same := m.now.byID.with(p.ID)
	if script := m.image(m.old.Around(o, Script)); script != None {
		if here := same.within(p.ID, script, m.now.end[script]); len(here) > 0 && (m.now.Parts[here.part(0)].Kind == Option) == (p.Kind == Option) {
			return here.part(0)
		}
	}
	if p.Words == 0 || !p.Unique {
		return None
	}
	return m.twin(o, same)
}

// judgeWording says what has become of the words of a part that was found.
func (m *matcher) judgeWording(o int32) {
	match := &m.matches[o]
	if match.Part == None {
		return
	}
	a, b := &m.old.Parts[o], &m.now.Parts[match.Part]
	match.Recast = a.Kind == Line && b.Kind == Line && a.Speaker != 0 && a.Speaker != b.Speaker
	switch {
	case a.Words == b.Words || a.Words == 0 && a.ID != 0:
	case a.Kind != Line && a.Kind != Option:
		match.Wording = Corrected
	case m.borrowed(b):
		match.Wording = Rewritten
	default:
		match.Wording = Rewritten
		if e := editOf(a.Text, b.Text); e == touchedUp || e == wordReplaced && !m.amongLookalikes(o, match.Part) {
			match.Wording = Corrected
		}
	}
}

// inheritDoubt doubts a part that only its container vouches for, if that is doubted.
func (m *matcher) inheritDoubt(o int32) {
	match, p := &m.matches[o], &m.old.Parts[o]
	if match.Part != None && !match.Settled && p.Parent != None && m.matches[p.Parent].Doubted && p.ID == 0 && p.Kind != Option {
		match.Doubted = match.Doubted || !p.Unique && p.Kind < Label || match.Wording != Same
	}
}

// borrowed reports whether a part has words that the old story had only once, and that have not stayed where they were.
func (m *matcher) borrowed(p *Part) bool {
	same := m.old.byWords.with(p.Words)
	return len(same) == 1 && m.old.Parts[same.part(0)].Unique && len(m.now.byWords.with(p.Words)) == 1
}

// amongLookalikes reports whether other lines near one resemble its old text. There, one word tells a line from the next.
func (m *matcher) amongLookalikes(o, n int32) bool {
	const reach = 40 // parts
	for i := max(0, n-reach); i < min(n+reach, int32(len(m.now.Parts))); i++ {
		if i != n && m.now.Parts[i].Kind == m.old.Parts[o].Kind && m.resemblance(o, i) >= 0.5 {
			return true
		}
	}
	return false
}
