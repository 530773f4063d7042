package anchor

import (
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
)

// longest is how many characters of a text are compared. The edit distance is quadratic.
const longest = 400

// wordsOf returns the words of a text in lower case, without punctuation and without tags such as {@b} and {@c1}.
func wordsOf(text string) []string {
	var kept strings.Builder
	for {
		before, rest, found := strings.Cut(text, "{@")
		kept.WriteString(before)
		if !found {
			break
		}
		text = rest
		if end := strings.IndexAny(rest, " }"); end >= 0 && rest[end] == '}' {
			text = rest[end+1:]
		}
	}
	return strings.FieldsFunc(strings.ToLower(kept.String()), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r)
	})
}

// gramsOf returns each three letters that stand together in a text, once and sorted.
// A character of a script such as Chinese says as much as several letters, so there two are taken.
func gramsOf(text string) []uint32 {
	var grams []uint32
	words := wordsOf(text)
	if len(words) == 0 && text != "" {
		words = []string{text}
	}
	first, second := ' ', ' '
	for _, word := range words {
		for _, r := range word + " " {
			if r >= 0x2E80 {
				first = 0
			}
			grams = append(grams, Mix(Mix(Mix(0, uint32(first)), uint32(second)), uint32(r)))
			first, second = second, r
		}
	}
	slices.Sort(grams)
	return slices.Compact(grams)
}

// sketch has a bit for each group of three letters in a text, so that two texts are compared in a few instructions.
type sketch struct {
	bits  [16]uint64
	count int
}

func (o *Outline) sketchOf(part int32) *sketch {
	s := o.sketches[part].Load()
	if s == nil {
		s = new(sketch)
		for _, gram := range gramsOf(o.Parts[part].Text) {
			s.bits[gram>>6%16] |= 1 << (gram % 64)
		}
		for _, word := range s.bits {
			s.count += bits.OnesCount64(word)
		}
		o.sketches[part].Store(s)
	}
	return s
}

// resemblance returns how much of their wording an old part and a new one share, from 0 to 1.
func (m *matcher) resemblance(o, n int32) float32 {
	if m.old.Parts[o].Text == "" || m.now.Parts[n].Text == "" {
		return 0
	}
	x, y, common := m.old.sketchOf(o), m.now.sketchOf(n), 0
	for i := range x.bits {
		common += bits.OnesCount64(x.bits[i] & y.bits[i])
	}
	chance := min(x.count*y.count/(64*len(x.bits)), common, min(x.count, y.count)-1) // what any two texts of these lengths share
	return 2 * float32(common-chance) / float32(x.count+y.count-2*chance)
}

// edit is how one text was made from another.
type edit uint8

const (
	touchedUp    edit = iota // in spelling, punctuation or tags, or by a few words more or fewer
	wordReplaced             // up to a fifth of its words have given way to others
	madeAnew
)

// Alike reports whether one text is the other with at most a correction, and not a new text in its place.
func Alike(a, b string) bool { return a == b || editOf(a, b) != madeAnew }

// OnlyValuesDiffer reports whether two texts are the same but for what stands in braces, as when a variable is renamed.
func OnlyValuesDiffer(a, b string) bool {
	outside := func(text string) string {
		depth := 0
		return strings.Map(func(r rune) rune {
			switch {
			case r == '{':
				depth++
			case r == '}' && depth > 0:
				depth--
			case depth > 0:
				return -1
			}
			return r
		}, text)
	}
	return a != "" && outside(a) == outside(b)
}

func editOf(old, now string) edit {
	a, b := wordsOf(old), wordsOf(now)
	switch x, y := strings.Join(a, ""), strings.Join(b, ""); {
	case old == "" || now == "":
		return madeAnew
	case x == y:
		return touchedUp
	case likeness(x, y) < 0.6 && !misspelt(x, y):
		return madeAnew
	}
	count := len(a)
	a, b = unpaired(a, b, func(x, y string) bool { return x == y })
	if strings.Join(a, "") == strings.Join(b, "") {
		return touchedUp // words were only joined or parted
	}
	a, b = unpaired(a, b, misspelt)
	switch replaced := min(len(a), len(b)); {
	case replaced == 0:
		return touchedUp
	case 5*replaced <= count:
		return wordReplaced
	}
	return madeAnew
}

// unpaired returns the words of two lists that have no partner in the other.
func unpaired(a, b []string, partners func(x, y string) bool) (restA, restB []string) {
	restB = slices.Clone(b[:min(len(b), longest)])
	for _, word := range a[:min(len(a), longest)] {
		if i := slices.IndexFunc(restB, func(other string) bool { return partners(word, other) }); i >= 0 {
			restB = slices.Delete(restB, i, i+1)
		} else {
			restA = append(restA, word)
		}
	}
	return restA, restB
}

// misspelt reports whether two words differ by a slip. A number has no spelling.
func misspelt(a, b string) bool {
	digits := func(s string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) {
				return r
			}
			return -1
		}, s)
	}
	x, y := []rune(a), []rune(b)
	if digits(a) != digits(b) || max(len(x), len(y)) < 2 {
		return false
	}
	long := len(x) >= 4 && len(y) >= 4 && x[0] == y[0] && x[1] == y[1]
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && x[len(x)-1] == y[len(y)-1] {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	swapped := len(x) == 2 && len(y) == 2 && x[0] == y[1] && x[1] == y[0]
	return swapped || max(len(x), len(y)) <= 1 || long && max(len(x), len(y)) == 2 || likeness(a, b) >= 0.7
}

// likeness returns the share of the longer text's characters that need no edit.
func likeness(a, b string) float64 {
	x, y := []rune(a), []rune(b)
	if len(x) == 0 || len(y) == 0 {
		return 0
	}
	whole := float64(min(len(x), len(y))) / float64(max(len(x), len(y)))
	x, y = x[:min(len(x), longest)], y[:min(len(y), longest)]
	return min(whole, 1-float64(levenshtein.ComputeDistance(string(x), string(y)))/float64(max(len(x), len(y))))
}
