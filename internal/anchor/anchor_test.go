package anchor

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// index reads items between bars. One that starts with # is a label, and > marks the one in question.
func index(script string) (x *Index, marked int) {
	var items []Item
	label, marked := "", -1
	for text := range strings.SplitSeq(script, "|") {
		if name, ok := strings.CutPrefix(text, "#"); ok {
			label = name
			continue
		}
		if rest, ok := strings.CutPrefix(text, ">"); ok {
			text, marked = rest, len(items)
		}
		items = append(items, Item{Label: label, Text: text})
	}
	return NewIndex(items), marked
}

func TestFind(t *testing.T) {
	for name, c := range map[string][2]string{
		"inserted above":              {"a|>b|c", "x|y|a|>b|c"},
		"corrected":                   {"a|>Helo there|c", "x|a|new|>Hello there|c"},
		"replaced":                    {"a|>b|c", "a|>other|c"},
		"removed":                     {"a|>b|c", "a|c"},
		"removed, next is alike":      {"a|>Line one|Line two|c", "a|Line two|c"},
		"moved to another scene":      {"#a|a|>A line long enough to be itself|b|#z|1|2|3|4|5|6|7|8|9", "#a|a|b|#z|1|2|3|4|5|6|7|8|9|>A line long enough to be itself"},
		"stock phrase written anew":   {"#a|a|>Yes.|b|#z|1|2|3|4|5|6|7|8|9", "#a|a|b|#z|1|2|3|4|5|6|7|8|9|Yes."},
		"twin above removed":          {"a|Y|b|>Y|c|Y|d", "a|b|>Y|c|Y|d"},
		"twin added above":            {"a|Y|b|>Y|c", "n|Y|a|Y|b|>Y|c"},
		"this twin removed":           {"a|>Y|b|Y|c|Y|d", "a|b|Y|c|Y|d"},
		"the last twin removed":       {"a|Y|b|Y|c|>Y|d", "a|Y|b|Y|c|d"},
		"twin removed, another added": {"a|>Y|b|c|d|e|Y|f", "a|b|c|d|e|Y|f|Y"},
		"this twin corrected":         {"a|>Yes.|b|Yes.|c", "a|>Yes!|b|Yes.|c"},
		"twins with all else changed": {"a|Y|b|>Y|c", "A|Y|B|>Y|C"},
		"in a run":                    {"a|Y|Y|>Y|Y|Y|Y|Y|Y|Y|Y|Y|Y|b", "a|Y|n|Y|>Y|Y|Y|Y|Y|Y|Y|Y|Y|Y|b"},
		"scene copied above":          {"#a|p|>q|r", "#copy|p|q|r|#a|p|>q|r"},
		"scene copied, then edited":   {"#a|p|>q|r|s", "#a|P|>q|r|s|#copy|p|q|r|s"},
		"scene copied above, edited":  {"#a|p|>q|r|s", "#copy|p|q|r|s|#a|P|>q|r|s"},
		"label added between twins":   {"#a|p|Y|q|>Y|r|s", "#a|p|Y|#new|q|>Y|r|s"},
		"cut from one of two copies":  {"#a|p|>q|r|#b|p|q|r", "#a|p|r|#b|p|q|r"},
		"label added above a twin":    {"#a|p|>Y|r|Y|s", "#a|p|#new|>Y|r|Y|s"},
	} {
		old, from := index(c[0])
		now, want := index(c[1])
		ref := old.Ref(from)
		if got, _ := now.Find(&ref); got != want {
			t.Errorf("%s: found %d, want %d", name, got, want)
		}
	}
}

func TestEveryItemOfAnUneditedScriptIsItself(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, kinds := range []int{1, 2, 5, 500} {
		items := make([]Item, 700)
		for i := range items {
			items[i] = Item{Text: fmt.Sprint(random.IntN(kinds)), Label: fmt.Sprint(i / 300)}
		}
		x := NewIndex(items)
		for i := range items {
			if ref := x.Ref(i); x.Same(&ref) != i {
				t.Fatalf("among %d texts, item %d is found as %d", kinds, i, x.Same(&ref))
			}
		}
	}
}

// A third of the lines are one of three stock phrases. After a few edits, each is found as itself or, where
// the edit leaves that open, as a twin close by. It is never a twin somewhere else.
func TestRandomEditsAmongTwins(t *testing.T) {
	type line struct {
		text string
		was  int
	}
	build := func(lines []line) *Index {
		items := make([]Item, len(lines))
		for i := range lines {
			items[i].Text = lines[i].text
		}
		return NewIndex(items)
	}
	total, wrong := 0, 0
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 7))
		text := func() string {
			if random.IntN(3) == 0 {
				return []string{"Yes.", "No.", "..."}[random.IntN(3)]
			}
			return fmt.Sprintf("%x", random.Uint64())
		}
		var lines []line
		for i := range 60 {
			lines = append(lines, line{text(), i})
		}
		old := build(lines)
		for range 6 {
			if i := random.IntN(len(lines)); random.IntN(2) == 0 {
				lines = slices.Insert(lines, i, line{text(), -1})
			} else {
				lines = slices.Delete(lines, i, i+1)
			}
		}
		now := build(lines)
		for i := range old.Items {
			ref := old.Ref(i)
			got, want := now.Same(&ref), slices.IndexFunc(lines, func(l line) bool { return l.was == i })
			place := slices.IndexFunc(lines, func(l line) bool { return l.was >= i })
			if place < 0 {
				place = len(lines)
			}
			total++
			if got != want {
				wrong++
				if ref.Twins == 0 && len(now.With(ref.Print)) == 1 && want >= 0 || got >= 0 && ref.Twins > 0 && max(got-place, place-got) > Reach {
					t.Errorf("seed %d: line %d is found as %d, want %d", seed, i, got, want)
				}
			}
		}
	}
	t.Logf("%d of %d are not found as themselves", wrong, total)
	if wrong*100 > total {
		t.Error("that is more than one in a hundred")
	}
}
