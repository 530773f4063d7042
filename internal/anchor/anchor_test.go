package anchor

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// story reads lines between bars. One that starts with # is a label, and > marks the one in question.
func story(script string) (o *Outline, marked int32) {
	parts, marked := []Part{{Kind: Script, Parent: None, Text: "script"}}, int32(None)
	passage := int32(None)
	for text := range strings.SplitSeq(script, "|") {
		label, labelled := strings.CutPrefix(text, "#")
		if labelled || passage == None {
			passage, parts = int32(len(parts)), append(parts, Part{Kind: Passage})
		}
		if labelled {
			parts[passage].Text = label
			continue
		}
		if rest, ok := strings.CutPrefix(text, ">"); ok {
			text, marked = rest, int32(len(parts))
		}
		parts = append(parts, Part{Kind: Line, Parent: passage, Text: text, Speaker: Speaker("")})
	}
	return New(parts), marked
}

// stored finds a part through an excerpt, as a save does.
func stored(t testing.TB, old *Outline, part int32, now *Outline) Match {
	w := Writer{Outline: old}
	w.AddAround(part, 6)
	x, whole := ReadExcerpt(string(w.Append(nil)))
	if !whole {
		t.Fatal("the excerpt cannot be read")
	}
	return Compare(x.Outline, now, nil)[x.Find(part)]
}

// trailed finds every part through its trail, as a translation does.
func trailed(old, now *Outline) map[int32]Match {
	var trails []Trail
	var lines []int32
	for i, p := range old.Parts {
		if p.Kind == Line {
			parts := ReadTrail(old.AppendTrail(nil, int32(i)), old.Parts[p.Parent].Text)
			parts[len(parts)-1].Text = p.Text
			trails, lines = append(trails, Trail{"script", parts}), append(lines, int32(i))
		}
	}
	joined, ends := Join(trails)
	matches, found := Compare(joined, now, nil), map[int32]Match{}
	for i, line := range lines {
		found[line] = matches[ends[i]]
	}
	return found
}

func TestCompare(t *testing.T) {
	for name, c := range map[string][2]string{
		"inserted above":              {"a|>b|c", "x|y|a|>b|c"},
		"corrected":                   {"a|>Helo there|c", "x|a|new|>Hello there|c"},
		"replaced":                    {"a|>b|c", "a|>other|c"},
		"removed":                     {"a|>b|c", "a|c"},
		"removed, next is alike":      {"a|>Line one|Line two|c", "a|Line two|c"},
		"moved in its scene":          {"a|>A line long enough to be itself|b|1|2|3|4|5|6|7|8|9", "a|b|1|2|3|4|5|6|7|8|9|>A line long enough to be itself"},
		"words given to another":      {"#a|a|>A line long enough to be itself|b|#z|1|2|3|4|5|6", "#a|a|b|#z|1|2|3|4|5|6|A line long enough to be itself"},
		"stock phrase written anew":   {"a|>Yes.|b|1|2|3|4|5|6|7|8|9", "a|b|1|2|3|4|5|6|7|8|9|Yes."},
		"twin above removed":          {"a|Y|b|>Y|c|Y|d", "a|b|>Y|c|Y|d"},
		"twin added above":            {"a|Y|b|>Y|c", "n|Y|a|Y|b|>Y|c"},
		"this twin removed":           {"a|>Y|b|Y|c|Y|d", "a|b|Y|c|Y|d"},
		"the last twin removed":       {"a|Y|b|Y|c|>Y|d", "a|Y|b|Y|c|d"},
		"twin removed, another added": {"a|>Y|b|c|d|e|Y|f", "a|b|c|d|e|Y|f|Y"},
		"this twin corrected":         {"a|>Yes.|b|Yes.|c", "a|>Yes!|b|Yes.|c"},
		"twins with all else changed": {"a|Y|b|>Y|c", "A|Y|B|>Y|C"},
		"scene copied above":          {"#a|p|>q|r", "#copy|p|q|r|#a|p|>q|r"},
		"scene copied, then edited":   {"#a|p|>q|r|s", "#a|P|>q|r|s|#copy|p|q|r|s"},
		"scene copied above, edited":  {"#a|p|>q|r|s", "#copy|p|q|r|s|#a|P|>q|r|s"},
		"label added between twins":   {"#a|p|Y|q|>Y|r|s", "#a|p|Y|#new|q|>Y|r|s"},
		"cut from one of two copies":  {"#a|p|>q|r|#b|p|q|r", "#a|p|r|#b|p|q|r"},
		"label added above a twin":    {"#a|p|>Y|r|Y|s", "#a|p|#new|>Y|r|Y|s"},
		"label removed above a twin":  {"#a|p|Y|q|#b|>Y|r|s", "#a|p|Y|q|>Y|r|s"},
		"labels swapped":              {"#a|p|>Y|q|#b|r|Y|s", "#b|p|>Y|q|#a|r|Y|s"},
	} {
		old, from := story(c[0])
		now, want := story(c[1])
		for way, got := range map[string]Match{"whole": Compare(old, now, nil)[from], "excerpt": stored(t, old, from, now), "trails": trailed(old, now)[from]} {
			if got.Part != want {
				t.Errorf("%s, %s: found %d, want %d", name, way, got.Part, want)
			}
		}
	}
}

func TestOneOfTwoTwinsIsDoubted(t *testing.T) {
	old, from := story("a|>Y|Y|b")
	now, _ := story("a|Y|b")
	for _, m := range Compare(old, now, nil)[from : from+2] {
		if m.Sure() {
			t.Errorf("%+v", m)
		}
	}
}

func TestAlike(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want bool
	}{
		{"Five coins, frienb.", "Five coins, friend!", true},
		{"Hi.", "{@b}Hi{@/b}.{@c1}", true},
		{"Ask about the key", "Ask about the brass key", true},
		{"渡し賃は五枚。鐘が鳴ったら出るよ。", "渡し賃は五枚だ。鐘が鳴ったら出るよ。", true},
		{"I will help you.", "I will kill you.", false},
		{"Ask about the key", "Ask about the dog", false},
		{"Pay now", "Pay later", false},
		{"Room 12", "Room 13", false},
		{"Yes.", "Yes, if you bring me the lantern first.", false},
	} {
		if Alike(c.a, c.b) != c.want {
			t.Errorf("%q and %q: want %t", c.a, c.b, c.want)
		}
	}
}

// A third of the lines are one of three stock phrases. After a few edits, a line that is found for sure is
// itself, or a twin close by that the edit has left no way to tell from it.
func TestRandomEditsAmongTwins(t *testing.T) {
	type line struct {
		text string
		was  int
	}
	build := func(lines []line) *Outline {
		texts := make([]string, len(lines))
		for i := range lines {
			texts[i] = lines[i].text
		}
		o, _ := story(strings.Join(texts, "|"))
		return o
	}
	const first = 2 // the part of the first line
	total, missed := 0, 0
	for seed := range uint64(100) {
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
		for i := range 60 {
			got, want := stored(t, old, int32(first+i), now), slices.IndexFunc(lines, func(l line) bool { return l.was == i })
			total++
			if want >= 0 && int(got.Part) != first+want {
				missed++
			}
			if at := int(got.Part) - first; got.Sure() && at != want && (want >= 0 && max(at-want, want-at) > 2 || old.Parts[first+i].Unique) {
				t.Errorf("seed %d: line %d is found as %d, want %d", seed, i, at, want)
			}
		}
	}
	if missed*100 > total {
		t.Errorf("%d of %d are not found as themselves", missed, total)
	}
}

// BenchmarkCompare's operation is a whole passage, in which every line was corrected or none but one.
func BenchmarkCompare(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		lines, random := make([]string, size), rand.New(rand.NewPCG(1, 1))
		for i := range lines {
			lines[i] = fmt.Sprintf("The road %x runs past the mill %x.", random.Uint32(), random.Uint32())
		}
		script := strings.Join(lines, "|")
		old, _ := story(script)
		for name, edited := range map[string]string{"one": "New.|" + script, "all": strings.ReplaceAll(script, ".", "!")} {
			now, _ := story(edited)
			b.Run(fmt.Sprint(size, " lines, ", name), func(b *testing.B) {
				for b.Loop() {
					if !Compare(old, now, nil)[size].Sure() {
						b.Fatal("a line was lost")
					}
				}
			})
		}
	}
}
