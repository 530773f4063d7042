package importer

import (
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft"
)

// inkCases is stories with what a player reads on some picks. Each is also played at random beside inkjs.
var inkCases = []struct {
	name, source string
	picks        []int
	want         string // lines parted by |
}{
	{"a choice is shown and said", "* Hello[.] there, I said.\n* [Leave]\n- Done.", []int{0}, "* Hello.|* Leave|Hello there, I said.|Done."},
	{"two menus in a row", "* A\n-\n* B\n-\n+ [C]\n- End", []int{0, 0, 0}, "* A|A|* B|B|* C|End"},
	{"running out of choices ends the story", "- (top)\n* [A] -> top\n* [B] -> top\n- Never", []int{0, 0}, "* A|* B|* B"},
	{"a divert to a choice says it and spends it", "-> ask\n- (top)\n* (ask) Why?\n  -> top\n* [Go]\n- {ask}", []int{0}, "Why?|* Go|1"},
	{"glue", "We <>\n{false: x}\nran\n<>, and -> on\n== on\nfell.\nun<>\ndone\n-> END", nil, "We ran, and fell.|undone"},
	{"an empty line ends a divert's join and not glue", "A -> t ->\nB <>\n-> t ->\nC\n-> END\n== t\n{false: x}\n->->", nil, "A|B C"},
	{"spaces around what comes out empty", "A\n<>{false: x} <>\nB {false: x}\n<>C", nil, "A B C"},
	{"a line whose value is empty is no line", "VAR s = \"\"\nVAR l = ()\nA <>\n{s}\n{l}\n{s}{l}\n{f()}\nB\n== function f\n~ return", nil, "A B"},
	{"a divert in mid-line", "VAR x = 0\n- (top)\n~ x++\nSo {x < 2: again -> top} it ends", nil, "So again So it ends"},
	{"a knot is counted from outside only", "-> k.s\n== k\n{k}\n{k < 2 && s < 2: -> s}\n-> out\n= s\n-> k\n== out\n{out < 2: -> k}\n{k} {k.s}\n-> END", nil, "1|1|2|2 2"},
	{"numbers", "VAR f = 0.5\n{-7 / 2} {7 * 3 / 2} {f * 3} {-7 mod 3} {(1 < 2) + 1} {\"1\" == 1} {INT(7 / f)}", nil, "-4 7 1.5 -1 2 true 14"},
	{"both sides of and", "VAR n = 0\n{false and up(): x}{n}\n== function up\n~ n++\n~ return true", nil, "1"},
	{"lists", "LIST a = x, (y), z\nLIST b = (p), q = 5, (z = 7)\n{a + b} / {LIST_INVERT(a)} / {a + 1} / {LIST_MAX(b)} {LIST_VALUE(b)} / {b(5)} / {a < q} {a ? ()}\n~ a -= y\n{LIST_ALL(a)} {LIST_RANGE(LIST_ALL(b), 2, 6)}",
		nil, "p, y, z / x, z / z / z 7 / q / true false|x, y, z q"},
	{"a function that prints words", "I have {say(2)} and {say(21)}.\n* [{say(1)}]\n- -> END\n== function say(n)\n{n > 20:\ntwenty<>-<>\n{say(n - 20)}\n- else:\n{n == 1:one|two}\n}", []int{0}, "I have two and twenty-one.|* one"},
	{"a function that prints lines", "~ temp n = tell()\nGot {n}.\n== function tell\nOne.\nTwo.\n~ return 2", nil, "One.|Two.|Got 2."},
	{"a sequence in a string", "{f()}{f()}{f()}{f()}\n== function f\n~ return \"{a|{&b|c}}\"", nil, "abcb"},
	{"a hidden choice moves its sequence on", "- (top)\n+ {top > 2} [{a|b|c|d}] -> END\n+ [again] -> top", []int{0, 0}, "* again|* again|* c|* again"},
	{"a tunnel has temps of its own", "-> down(2) ->\n-> END\n== down(n)\n{n > 0: -> down(n - 1) ->}\n{n}\n->->", nil, "0|1|2"},
	{"ref parameters of knots", "VAR gold = 1\n~ temp own = 5\n-> add(own) -> add(gold) ->\n{own} {gold}\n-> lose(gold)\n== add(ref x)\n~ x++\n{gold}\n->->\n== lose(ref x)\n~ gold = 9\n~ x--\n{gold}\n-> END", nil, "1|2|6 2|8"},
	{"a divert in a variable", "VAR to = -> a\n-> to(1) ->\n~ to = -> b\n-> to(2)\n== a(x)\nA{x}\n->->\n== b(y)\nB{y} {READ_COUNT(to)}\n-> END", nil, "A1|B2 1"},
	{"a thread of choices", "<- ask(1)\n<- ask(2)\n* [Go] -> END\n== ask(n)\n* [Ask {n}] It is {n}.\n-> END", []int{1}, "* Ask 1|* Ask 2|* Go|It is 2."},
	{"a choice for each item", "LIST l = (a), (b), (c)\n<- each(l)\nWhich?\n+ [None] -> END\n== each(left)\n{not left: -> DONE}\n~ temp it = LIST_MIN(left)\n<- each(left - it)\n+ [{it}] Took {it}.\n-> END",
		[]int{1}, "Which?|* c|* b|* a|* None|Took b."},
	{"a thread that offers a tunnel's choices", "- (top)\n<- via(-> eat, -> top)\n* [Go] -> END\n== via(-> t, -> back)\n~ temp turn = TURNS()\n-> t ->\n{turn != TURNS(): -> back}\n-> DONE\n== eat\n* [Eat] Yum.\n- ->->",
		[]int{0}, "* Eat|* Go|Yum.|* Go"},
	{"a choice that outlives its tunnel", "-> t ->\nAfter.\n+ [Stay] -> END\n== t\n{t == 1:\n* [Back] ->->\n}\n->->", []int{0}, "After.|* Back|* Stay|After.|* Stay"},
	{"choices that end a condition", "VAR n = 0\n{n == 0:\nSee.\n* [A] -> END\n- else:\nNo.\n}\n* [B]\n- End", []int{1}, "See.|* A|* B|End"},
	{"a choice is worked out where it stands", "VAR n = 0\n{true:\n* {n == 0} [x{n}] -> END\n}\n~ n++\n* [y{up()}]\n* {up() == 3} [z{n}]\n- {n}\n== function up\n~ n++\n~ return n", []int{1}, "* x0|* y2|* z2|3"},
	{"a choice in a condition", "{true:\nSee.\n* [A] -> END\n}\nMore.\n* {CHOICE_COUNT() == 1} [B]\n- End", []int{1}, "See.|More.|* A|* B|End"},
	{"text that is Weft's syntax", "\\* [not] \\{a\\} -\\> x \\\\ \\/\\/ y\n\\# one\nNote: no speaker\n1. First", nil, `* [not] {a} -> x \ // y|# one|Note: no speaker|1. First`},
	{"names that Weft has a use for", "VAR in = 1\nVAR 2x = 2\n-> NEXT\n== NEXT\n{min(in, 2x)} {MIN(in, 2x)}\n-> END\n== function min(a, b)\n~ return b", nil, "2 1"},
	{"any alphabet", "VAR золото = 3\n-> 市場\n== 市場\n{золото > 2: 高い|安い}\n-> END", nil, "高い"},
}

func TestInkPlaysTheSame(t *testing.T) {
	for _, c := range inkCases {
		for _, source := range []string{c.source, "\uFEFF" + strings.ReplaceAll(c.source, "\n", "\r\n")} {
			r := imported("story.ink", source)
			if r.Findings != nil {
				t.Errorf("%s: %s", c.name, r)
			} else if got := read(newGame(r.project(t)), c.picks...); strings.Join(got, "|") != c.want {
				t.Errorf("%s:\n got %s\nwant %s%s", c.name, strings.Join(got, "|"), c.want, r)
				break
			}
		}
	}
}

func TestTheCasesAreWhatInkjsPlays(t *testing.T) {
	var sources []string
	for _, c := range inkCases {
		sources = append(sources, c.source)
	}
	for i, plays := range askInkjs(t, sources) {
		if len(plays) == 0 {
			t.Errorf("inkjs cannot play %q", inkCases[i].name)
		}
		agrees(t, inkCases[i].name, sources[i], imported("story.ink", sources[i]), plays)
	}
}

// places returns the place of each finding.
func (r *Result) places() []string {
	var places []string
	for _, d := range r.Findings {
		places = append(places, d.Place())
	}
	return places
}

func TestWhatCannotBeCarriedOverIsMarked(t *testing.T) {
	for source, place := range map[string]string{
		"-> a ->\n-> END\n== a\n<- b\n-> DONE\n== b\n->->":                      "story.ink:7:5",
		"VAR n = 0\n<- a(n)\n~ n++\n* y\n== a(x)\n* {x} {CHOICE_COUNT()} {n} z": "story.ink:6:8",
		"{CHOICE_COUNT()}":                          "story.ink:1:2",
		"{INT(7 / 2.0)}":                            "story.ink:1:8",
		"{2 / 0.3}":                                 "story.ink:1:4",
		"LIST l = a\nVAR x = 0\n~ x = a\n{x}":       "story.ink:4:2",
		"* {f()} x\n== function f\nHm.\n~ return 1": "story.ink:1:4",
		"{f}\n== function f\n~ return 1":            "story.ink:1:2",
	} {
		r := imported("story.ink", source)
		if !slices.Equal(r.places(), []string{place}) || !strings.Contains(string(r.Files["story.txt"]), "// NOT IMPORTED (story.ink:") {
			t.Errorf("%s\nwant one finding, at %s:\n%s", source, place, r)
		}
	}
}

func TestEveryMistakeIsFoundInOnePass(t *testing.T) {
	r := imported("story.ink", "-> markte\n~ gold = \nA } b\n{nope}\n== market\n* [open\n{true:\nx\n== market\n~ return 1\n-> f\n== function f(a)\n~ f()")
	want := []string{"story.ink:1:4", "story.ink:2:10", "story.ink:3:3", "story.ink:4:2", "story.ink:6:8", "story.ink:7:1", "story.ink:9:4", "story.ink:10:1", "story.ink:11:4", "story.ink:13:3"}
	if r.Files != nil || !slices.Equal(r.places(), want) || r.Findings[0].Mend != `did you mean "market"?` {
		t.Error(r)
	}
}

func TestExternalsTagsAndStyles(t *testing.T) {
	r := imported("story.ink", "# title: Fog\nEXTERNAL name(n)\nEXTERNAL shake(by)\nVAR who = 0\n~ who = name(1)\n~ shake(2)\nAnn: <i>Hi</i> {who}. # calm\nAnn: Bye.")
	verbs, shaken := new(weft.Registry), 0
	verbs.Query("name", func(int) string { return "Bo" }, "n")
	verbs.Action("shake", func(by int) { shaken = by }, "by")
	p, err := weft.Load(r.folder(), verbs)
	if err != nil || r.Findings != nil || p.Title() != "Fog" || r.project(t).Problems() != nil {
		t.Fatal(err, r)
	}
	g := p.NewGame(weft.Options{})
	story, _ := g.Start("")
	for g.Next() != nil {
	}
	line, _ := story.Line()
	if line.Speaker != "Ann" || line.Text != "Hi Bo." || !line.Spans[0].Italic || !slices.Equal(line.Tags, []string{"title: Fog", "calm"}) || shaken != 2 {
		t.Errorf("%+v, shaken by %d\n%s", line, shaken, r)
	}
}

func TestATagReachesTheNextLineShown(t *testing.T) {
	r := imported("story.ink", "# a\n# b\n-> one\n== other\nNever\n-> two\n== one\nOne\n# c\n-> two\n== two\nTwo\n# d\n-> END")
	g, got := newGame(r.project(t)), ""
	if _, err := g.Start(""); err != nil {
		t.Fatal(err)
	}
	for e := range g.Events() {
		if e.Kind == weft.EventLine {
			got += e.Text + "#" + strings.Join(e.Tags, "#") + " "
		}
	}
	if got != "One#a#b #c Two# #d " {
		t.Errorf("%s\n%s", got, r)
	}
}

func TestIncludes(t *testing.T) {
	r := imported("main story.ink", "One\nINCLUDE parts\\readme.ink\nThree {n}\n-> far(4)", "parts/readme.ink", "// Why\nVAR n = 3\nINCLUDE empty.ink\nTwo\n== far(x)\nFour {x}\n-> END", "empty.ink", "")
	if got := read(newGame(r.project(t))); strings.Join(got, "|") != "One|Two|Three 3|Four 4" || !strings.HasPrefix(string(r.Files["parts/_readme.txt"]), "// Why\n[var n = 3]") {
		t.Errorf("%q\n%s", got, r)
	}
	for include, want := range map[string]string{"b.ink": "go round", "../a.ink": "outside", "/etc/a.ink": "outside", "gone.ink": "there is no file"} {
		if r := imported("a.ink", "INCLUDE "+include, "b.ink", "INCLUDE a.ink"); r.Files != nil || len(r.Findings) != 1 || !strings.Contains(r.Findings[0].Message, want) {
			t.Errorf("%s: %s", include, r)
		}
	}
}
