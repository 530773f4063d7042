// Package tale makes branching stories at random and edits them as a writer would, for tests of identity.
//
// Each line and option has a number that the scripts do not show, so a test
// knows the true answer. The sentences are much alike, on purpose.
package tale

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Tale is a story that can be edited.
type Tale struct {
	random   *rand.Rand
	passages []*passage // in the order of play
	numbers  int
	terse    bool
	Edits    []string // what has been done to it
}

type passage struct {
	script, label string
	body          []*Beat
}

// Beat is a line with its menu if it has one, or an [if] block.
type Beat struct {
	Number        int
	Speaker, Text string
	Effect        string
	Branches      []*Branch
	Rewritten     bool // its words are new, so only its place tells it
	condition     string
}

// Branch is an option, or an arm of a block.
type Branch struct {
	Number    int
	Text      string
	Effect    string
	Once      bool
	Rewritten bool
	target    *passage
	body      []*Beat
}

var (
	speakers = []string{"", "Ann", "Bob", "Cleo"}
	things   = strings.Fields("bell key dog river mill lantern ferry letter garden tower ring storm bridge debt widow orchard market chapel harvest stranger")
	people   = strings.Fields("miller clerk captain priest smith doctor mayor sailor baker judge")
	moods    = strings.Fields("nods frowns laughs sighs shrugs waits smiles stares")
	stock    = []string{"Yes.", "No.", "Go on.", "I see.", "..."}
	patterns = []string{
		"The %[1]s %[2]s.", "I never saw the %[3]s by the %[4]s.", "The %[1]s knows all about the %[3]s.", "Tell the %[1]s that the %[3]s is near the %[4]s.",
		"Nobody speaks of the %[3]s since the %[4]s.", "The %[1]s %[2]s and points at the %[3]s.",
	}
	asks = []string{"Ask about the %s", "Ask about the %s", "Enquire after the %s", "Look at the %s", "Speak of the %s"}
)

func (t *Tale) pick(words []string) string {
	if t.terse {
		words = words[:min(len(words), 7)]
	}
	return words[t.random.IntN(len(words))]
}

func (t *Tale) chance(oneIn int) bool { return t.random.IntN(oneIn) == 0 }

func (t *Tale) number() int {
	t.numbers++
	return t.numbers
}

// New returns a story that always ends. One with an even seed has a few long passages with nested
// menus. One with an odd seed has many short ones, which end in a menu of arrows, and fewer words.
func New(seed uint64) *Tale {
	t := &Tale{random: rand.New(rand.NewPCG(seed, 16)), terse: seed%2 == 1}
	count := 6
	if t.terse {
		count = 16
	}
	for i := range count {
		t.passages = append(t.passages, &passage{script: "script", label: fmt.Sprint("scene", i)})
	}
	for i, p := range t.passages {
		if !t.terse {
			p.body = t.beats(4+t.random.IntN(6), 0, i)
			continue
		}
		p.body = t.beats(1+t.random.IntN(3), 2, i)
		for last := p.body[len(p.body)-1]; len(last.Branches) < 2 || t.chance(2) && len(last.Branches) < 5; {
			last.Branches = append(last.Branches, t.option(last, 1, i))
		}
	}
	return t
}

func (t *Tale) sentence() string {
	if t.chance(7) {
		return t.pick(stock)
	}
	return fmt.Sprintf(t.pick(patterns), t.pick(people), t.pick(moods), t.pick(things), t.pick(things))
}

func (t *Tale) effect(oneIn int) string {
	if !t.chance(oneIn) {
		return ""
	}
	return fmt.Sprintf("%s += %d", t.pick([]string{"gold", "trust", "fear"}), 1+t.random.IntN(5))
}

func (t *Tale) line() *Beat {
	return &Beat{Number: t.number(), Speaker: t.pick(speakers), Text: t.sentence(), Effect: t.effect(8)}
}

func (t *Tale) beats(count, depth, passage int) []*Beat {
	var beats []*Beat
	for range count {
		b := t.line()
		switch {
		case depth < 2 && t.chance(4+4*depth):
			for range 2 + t.random.IntN(3) {
				b.Branches = append(b.Branches, t.option(b, depth, passage))
			}
		case depth < 2 && t.chance(10):
			b = &Beat{condition: fmt.Sprintf("%s > %d", t.pick([]string{"gold", "trust"}), t.random.IntN(6))}
			for range 2 {
				b.Branches = append(b.Branches, &Branch{body: t.beats(1+t.random.IntN(3), depth+1, passage)})
			}
		}
		beats = append(beats, b)
	}
	return beats
}

func (t *Tale) optionText(menu *Beat) string {
	for {
		text := fmt.Sprintf(t.pick(asks), t.pick(things))
		if t.chance(5) {
			text = t.pick([]string{"Yes", "No", "Now", "Later"})
		}
		if !slices.ContainsFunc(menu.Branches, func(o *Branch) bool { return o.Text == text }) {
			return text
		}
	}
}

func (t *Tale) option(menu *Beat, depth, passage int) *Branch {
	o := &Branch{Number: t.number(), Text: t.optionText(menu), Effect: t.effect(3), Once: t.chance(2)}
	if !t.terse || t.chance(4) {
		o.body = t.beats(t.random.IntN(4), depth+1, passage)
	}
	if later := t.passages[passage+1:]; len(later) > 0 && t.chance(5) != t.terse {
		o.target = later[t.random.IntN(min(len(later), 3))]
	}
	return o
}

// Spot is where a line or option is written.
type Spot struct {
	File string
	Line int // from 1
}

// Draft is a story as it stands.
type Draft struct {
	Files  map[string]string
	Spots  map[Spot]int // to the number of what is written there
	Things map[int]Thing
	Labels []string // of each passage, as script#label
}

// Thing is a line or option of a draft.
type Thing struct {
	Spot
	Speaker, Text string
	Option, Once  bool
	Rewritten     bool
	Menu          int    // for an option, the number of its line
	Does          string // for an option, the same text for the same effect and target
	Way           []int  // the options and arms around it, from its passage in. Arms and passages are negative.
}

// Draft writes the story out.
func (t *Tale) Draft() *Draft {
	d := &Draft{Files: map[string]string{}, Spots: map[Spot]int{}, Things: map[int]Thing{}}
	files := map[string][]string{}
	for i, p := range t.passages {
		w := writer{Draft: d, script: p.script, lines: files[p.script]}
		w.lines = append(w.lines, "# "+p.label)
		w.beats(p.body, "", []int{-1 - i})
		if i+1 == len(t.passages) {
			w.lines = append(w.lines, "-> END")
		} else if next := t.passages[i+1]; next.script != p.script {
			w.lines = append(w.lines, "-> "+w.target(next))
		}
		files[p.script], d.Labels = w.lines, append(d.Labels, p.script+"#"+p.label)
	}
	for script, lines := range files {
		d.Files[script+".txt"] = strings.Join(lines, "\n") + "\n"
	}
	return d
}

type writer struct {
	*Draft
	script string
	lines  []string
}

func (w *writer) target(p *passage) string {
	if p.script == w.script {
		return p.label
	}
	return p.script + "#" + p.label
}

func (w *writer) add(number int, thing Thing, line string) {
	w.lines = append(w.lines, line)
	thing.Spot = Spot{w.script + ".txt", len(w.lines)}
	w.Spots[thing.Spot], w.Things[number] = number, thing
}

func bracket(s string) string {
	if s == "" {
		return ""
	}
	return " [" + s + "]"
}

func (w *writer) beats(beats []*Beat, indent string, way []int) {
	for _, b := range beats {
		if b.condition != "" {
			for i, head := range [...]string{"[if " + b.condition + "]", "[else]"} {
				w.lines = append(w.lines, indent+head)
				w.beats(b.Branches[i].body, indent+"    ", append(slices.Clone(way), -1-i))
			}
			w.lines = append(w.lines, indent+"[endif]")
			continue
		}
		said := strings.TrimPrefix(b.Speaker+": "+b.Text, ": ")
		w.add(b.Number, Thing{Speaker: b.Speaker, Text: b.Text, Rewritten: b.Rewritten, Way: way}, indent+said+bracket(b.Effect))
		for _, o := range b.Branches {
			line := indent + "* " + o.Text + bracket(o.Effect)
			if o.Once {
				line += " [once]"
			}
			if o.target != nil {
				line += " -> " + w.target(o.target)
			}
			w.add(o.Number, Thing{Text: o.Text, Option: true, Menu: b.Number, Does: fmt.Sprintf("%s %p", o.Effect, o.target), Once: o.Once, Rewritten: o.Rewritten, Way: way}, line)
			w.beats(o.body, indent+"    ", append(slices.Clone(way), o.Number))
		}
	}
}
