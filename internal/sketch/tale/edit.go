package tale

import (
	"fmt"
	"slices"
	"strings"
)

// seat is a line's place in a list of them.
type seat struct {
	list    *[]*Beat
	at      int
	passage int
}

func (s seat) beat() *Beat { return (*s.list)[s.at] }

func (t *Tale) seats(want func(seat) bool) []seat {
	var all []seat
	var walk func(list *[]*Beat, passage int)
	walk = func(list *[]*Beat, passage int) {
		for i, b := range *list {
			if s := (seat{list, i, passage}); b.condition == "" && want(s) {
				all = append(all, s)
			}
			for _, branch := range b.Branches {
				walk(&branch.body, passage)
			}
		}
	}
	for i, p := range t.passages {
		walk(&p.body, i)
	}
	return all
}

type edit struct {
	name  string
	fits  func(seat) bool
	apply func(*Tale, seat)
}

func anyLine(seat) bool   { return true }
func hasMenu(s seat) bool { return s.beat().Branches != nil }

var edits = []edit{
	{"correct", anyLine, func(t *Tale, s seat) { s.beat().Text = t.correct(s.beat().Text) }},
	{"rewrite", anyLine, func(t *Tale, s seat) { s.beat().Text, s.beat().Rewritten = t.sentence(), true }},
	{"insert by", anyLine, func(t *Tale, s seat) { *s.list = slices.Insert(*s.list, s.at+t.random.IntN(2), t.line()) }},
	{"delete", func(s seat) bool { return !hasMenu(s) && len(*s.list) > 1 }, func(_ *Tale, s seat) { *s.list = slices.Delete(*s.list, s.at, s.at+1) }},
	{"recast", anyLine, func(t *Tale, s seat) {
		s.beat().Speaker = speakers[(slices.Index(speakers, s.beat().Speaker)+1+t.random.IntN(3))%len(speakers)]
	}},
	{"reorder the options of", hasMenu, func(t *Tale, s seat) {
		options := s.beat().Branches
		t.random.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
	}},
	{"add an option to", hasMenu, func(t *Tale, s seat) {
		b := s.beat()
		b.Branches = slices.Insert(b.Branches, t.random.IntN(len(b.Branches)+1), t.option(b, 1, s.passage))
	}},
	{"reword an option of", hasMenu, func(t *Tale, s seat) {
		o := s.beat().Branches[t.random.IntN(len(s.beat().Branches))]
		if t.chance(2) {
			o.Text = t.correct(o.Text)
		} else {
			o.Text, o.Rewritten = t.optionText(s.beat()), true
		}
	}},
	{"remove an option of", func(s seat) bool { return len(s.beat().Branches) > 2 }, func(t *Tale, s seat) {
		i := t.random.IntN(len(s.beat().Branches))
		s.beat().Branches = slices.Delete(s.beat().Branches, i, i+1)
	}},
	{"rename the label above", anyLine, func(t *Tale, s seat) { t.passages[s.passage].label = fmt.Sprint("place", t.number()) }},
	{"move the passage of", func(s seat) bool { return s.passage > 0 }, func(t *Tale, s seat) {
		t.passages[s.passage].script = fmt.Sprint("chapter", t.number())
	}},
}

// Edit makes so many edits, of every kind.
func (t *Tale) Edit(count int) {
	for count > 0 {
		e := edits[t.random.IntN(len(edits))]
		if seats := t.seats(e.fits); len(seats) > 0 {
			s := seats[t.random.IntN(len(seats))]
			t.Edits = append(t.Edits, fmt.Sprintf("%s %q", e.name, s.beat().Text))
			e.apply(t, s)
			count--
		}
	}
}

// correct changes a text as a proofreader does.
func (t *Tale) correct(text string) string {
	words := strings.Fields(text)
	i := t.random.IntN(len(words))
	switch word := words[i]; {
	case len(word) > 4 && t.chance(2):
		words[i] = word[:2] + word[1:]
	case len(words) > 4 && t.chance(2):
		words = slices.Insert(words, max(i, 1), "old")
	default:
		words[len(words)-1] = strings.TrimSuffix(words[len(words)-1], ".") + "!"
	}
	return strings.Join(words, " ")
}
