package explore

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/tool/open"
)

// each repeats a text, with # standing for 0, 1 and so on, and @ for half of that.
func each(n int, text string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "@", fmt.Sprint(i/2)).Replace(text))
	}
	return out.String()
}

func TestStoriesWithTooManyStatesToTakeSingly(t *testing.T) {
	for name, c := range map[string]struct {
		story  string
		want   string // each ending and problem with the number of its picks, and what is unreached
		states float64
	}{
		"a hub with a late trap": {
			"# hub\nWell?\n" + each(30, "* [once] Topic # -> hub\n") + "* [show_if visits(\"hub\") > 25] Down -> cellar\n* Leave\nHome -> END\n# cellar\nLocked\n* Knock -> cellar",
			"Home=1 trap=26", 1<<30 + 1},
		"a trap that one topic springs": {
			"# hub\nWell?\n" + each(30, "* [once] Topic # -> hub\n") + "* [once] Burn the boat [burnt = true] -> hub\n* Wait -> hub\n* [show_if not burnt] Sail\nAway",
			"Away=1 trap=1", 1 << 31},
		"questions that unlock one another": {
			"[k0 = true]\n# hub\nWell?\n" + each(40, "* [once] [show_if k@] Ask # [k# = true] -> hub\n") + "* [show_if k39] Accuse\nSolved",
			"Solved=7", 0},
		"flags that one line reads": {
			each(30, "Door\n* Open [f# = true]\n* Pass\n") + each(30, "{IFf#}Yes{ELSE}No{END}") + "{IFf1 and not f1}Never{END}\nDone",
			"Done=30 !Never", 0},
		"a bag of things": {
			"[var bag = []]\n# hub\nWell?\n" + each(24, "* [once] Take # [bag += \"i#\"] -> hub\n") + "* [show_if \"i3\" in bag] Drop [bag -= \"i3\"] -> hub\n* Leave\n" +
				"[if length(bag) == 24]\nAll -> END\n[elif length(bag) > 24]\nMore -> END\n[endif]\nSome",
			"Some=1 All=25 !More", 3 << 23},
		"things that can be found again and again": {
			"[var bag = []]\n# hub\nWell?\n" + each(24, "* Take # [bag += \"i#\"] -> hub\n") + "* [show_if " + each(24, "\"i#\" in bag and ") + "true] Leave\nAll",
			"All=25", 1 << 24},
		"storylets in a menu": {
			"[var n = 0]\n# hub\nWell?\n* [options road] -> hub\n* [show_if n == 24] Rest\nDone -> END\n" + each(24, "LABEL s#\n[storylet road \"Go #\"] [once] [show_if n >= @]\n[n += 1] Errand #\n"),
			"Done=25", 0},
	} {
		t.Run(name, func(t *testing.T) {
			story := strings.NewReplacer("{IF", "{@if ", "{ELSE}", "{@else}", "{END}", "{@/if}", "LABEL", "#").Replace(c.story)
			target := load(t, script(story)...)
			r := explored(t, target, Options{patience: 1})
			var got []string
			for _, e := range r.Endings {
				got = append(got, fmt.Sprint(e.Text, "=", pickCount(e.Choose)))
			}
			for _, p := range r.Problems {
				got = append(got, fmt.Sprint(p.Code, "=", pickCount(p.Choose)))
			}
			for _, l := range r.Unreached {
				got = append(got, "!"+l.Text)
			}
			if !r.Complete || strings.Join(got, " ") != c.want || c.states != 0 && r.States != c.states {
				t.Errorf("%s, in %v states; want %s. %v", got, r.States, c.want, r.Why)
			}
		})
	}
}

func TestASearchThatIsCutShort(t *testing.T) {
	hub := "# hub\nWell?\n" + each(20, "* [once] Topic # -> hub\n")
	for name, c := range map[string]struct{ story, trap, why, blameless string }{
		"finds a room that no arrow leaves": {
			hub + "* [show_if visits(\"hub\") > 12] Down -> cellar\n* Leave\nHome -> END\n# cellar\nLocked\n* Knock [n += 1] -> cellar\n* [show_if n % 2 == 5] Shout -> cellar", "cellar", "", ""},
		"finds a room whose few states it can exhaust": {
			hub + "* [show_if visits(\"hub\") > 12] Down -> cellar\n* Leave\nHome -> END\n# cellar\nLocked\n* Knock -> cellar\n* [show_if key] Unlock -> END", "cellar", "", ""},
		"does not blame a counter that the story bounds": {
			"# day\n[day += 1]\n-> END if day * 2 > 24\nWell?\n" + each(20, "* [once] Topic # -> day\n"), "", "20 once-only options and 1 variable (day)", "may have no bound"},
	} {
		t.Run(name, func(t *testing.T) {
			r := explored(t, load(t, script(c.story)...), Options{MaxStates: 300, patience: 20_000})
			trap, why := "", strings.Join(r.Why, "\n")
			for _, p := range r.Problems {
				trap += p.Node
			}
			if r.Complete || trap != c.trap || !strings.Contains(why, c.why) || c.blameless != "" && strings.Contains(why, c.blameless) || !strings.Contains(r.Summary(), "so far") {
				t.Errorf("%s\n%s\n%s", outline(r), why, r.Summary())
			}
		})
	}
}

func TestShares(t *testing.T) {
	target := load(t, script("# a\nGo\n* Again -> a\n* Left\n    One -> END\n* Right\n[if random(1, 4) == 1]\nTwo -> END\n[endif]\nThree")...)
	want := map[string]float64{"One": 0.5, "Two": 0.125, "Three": 0.375}
	for plays, slack := range map[int]float64{-1: 0, 4000: 0.03} {
		r := Search(t.Context(), target, Options{Plays: max(plays, 0)})
		for _, e := range r.Endings {
			if math.Abs(e.Share-want[e.Text]) > slack || len(r.Endings) != 3 || r.Plays != max(plays, 0) {
				t.Errorf("of %d plays, %v end at %s", r.Plays, e.Share, e.Text)
			}
		}
	}
}

// suspects writes hubs of once-only questions, most of which wait for the answer to another, at any hub. Some also need or change trust.
func suspects(hubs, questions int) string {
	r := rand.New(rand.NewPCG(1, 2))
	story := "# town\nWhere?\n" + each(hubs, "* See # -> h#\n") + fmt.Sprintf("* [show_if k0_%d and k1_%[1]d] Accuse\n    Solved -> END\n* Leave\n    Gone -> END\n", questions-1)
	for h := range hubs {
		story += fmt.Sprintf("# h%d\nWell?\n", h)
		for q := range questions {
			rules, effect := "", ""
			if q > 1 && r.IntN(10) < 7 {
				rules = fmt.Sprintf("[show_if k%d_%d]", r.IntN(hubs), r.IntN(q))
			}
			if r.IntN(5) == 0 {
				rules += fmt.Sprintf("[show_if trust >= %d]", r.IntN(3))
			}
			if r.IntN(4) == 0 {
				effect = fmt.Sprintf("[trust += %d]", 2*r.IntN(2)-1)
			}
			story += fmt.Sprintf("* [once] %s Ask\n    [k%d_%d = true] %s Answer -> h%[2]d\n", rules, h, q, effect)
		}
		story += "* Back -> town\n"
	}
	return story
}

// BenchmarkSets gives the times in docs/testing.md. One operation is a whole search.
func BenchmarkSets(b *testing.B) {
	for name, story := range map[string]string{
		"200 topics":        "# hub\nWell?\n" + each(200, "* [once] Topic #\n    Answer -> hub\n") + "* Leave\nBye",
		"4 suspects of 15":  suspects(4, 15),
		"10 suspects of 30": suspects(10, 30),
		"30 things":         "[var bag = []]\n# hub\nWell?\n" + each(30, "* [once] Take # [bag += \"i#\"] -> hub\n") + "* Leave\n-> END if length(bag) == 30 and \"i3\" in bag\nSome",
	} {
		b.Run(name, func(b *testing.B) {
			target, err := open.FS(sketch.Folder(script(story)...), "", project.Options{})
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				r := Search(b.Context(), target, Options{})
				b.ReportMetric(r.States, "states")
				b.ReportMetric(float64(len(r.Why)), "doubts")
			}
		})
	}
}
