package dialogue_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/tool/check"
)

var dataStories = []struct{ name, script, want string }{
	{"lists", `[bag = ["a", "b"]] [other = bag] [bag += "c"] [bag -= "a"] [bag[0] = "x"]
{join(bag, "")} {join(other, "")} {bag[-1]} {bag[7]}. {length(bag)} {"x" in bag} {"a" not in bag} {["c", "x"] in bag}`, "xc ab c . 2 true true true"},
	{"two lists grown from one", `[a = [] + 1] [b = a + 2] [c = a + 3]
{join(a, "")} {join(b, "")} {join(c, "")}`, "1 12 13"},
	{"maps", `[hero = {name: "Ann", stats: {hp: 3}}] [twin = hero] [hero.stats.hp -= 1] [hero["age"] = 9] [hero -= "name"]
{hero.stats.hp} {twin.stats.hp} {join(keys(hero), ",")} {"age" in hero} {[twin][0].name}`, "2 3 stats,age true Ann"},
	{"a name with a point stays a variable", "[quest.done = true] [gold = 5] [gold.max = 9]\n{quest.done} {quest} {gold} {gold.max}", "true  5 9"},
	{"empty collections are false", "[a = []] [b = {}] [c = [0]]\n{a ? 1 : 0}{not b}{c and true}\n[if a]\nwrong\n[endif]", "0truetrue"},
	{"lists in words", `{@list ["a", "b", "c"]}; {@list [1, 2] and=", and " two=" & "}; {@list [] none="nothing"}; {@list unset}{@list "x"}; {@list [1, 2, 3] comma="/" and=" or "}`, "a, b and c; 1 & 2; nothing; x; 1/2 or 3"},
	{"sorting", `{join(sort([10, 9]), " ")} {join(sort(["b", "z", "a"], ["b", "a"]), "")} {join(sort(["b", "a"], {a: 1, b: 2}), "")} {max([3, 7])} {sum(range(1, 4))}`, "9 10 baz ab 7 10"},
	{"text", `{number("４２") + 1} {number("x")} {text(5) + 1} {length("é👍🏽")} {slice("héron", 1, -1)} {index_of("héron", "r")} {replace("a-b", "-", "+")} {length(split(" a  b "))}`, "43 0 51 2 éro 2 a+b 2"},
	{"what cannot be worked out warns", `[bag = [1]] [n = 5]
[bag[3] = 1]
a{n[0]}{sort([1, "x"])}{bag["x"]}`, "eval|eval|eval|eval|a"},
	{"a list cannot be put into itself for ever", "[a = [1]]\n[for i in range(1, 40)]\n[a = [a, a]]\n[endfor]\ndone", strings.Repeat("eval|", 20) + "done"},
	{"constants, in any order", "[define AREA = SIDE * SIDE]\n[var room = AREA + 1]\n[define SIDE = 3]\n[local all = [SIDE]]\n{AREA} {room} {all[0]}", "9 10 3"},
	{"a derived variable follows", "[var gold = 1]\n[define rich = gold > 100]\n{rich}\n[gold = 200]\n{rich}", "false|true"},
	{"a variable keeps its type", "[var gold = 1]\n[gold = \"many\"] [gold = true]\n{gold}\n[gold = \"12\"]\n{gold + 1}", "eval|eval|1|13"},
	{"enums", "[enum Mood calm, wary, angry]\n[var mood = Mood.wary]\n{mood} {mood < Mood.angry} {mood > \"calm\"} {length(Mood)}\n[mood = \"sad\"]\n{mood}", "wary true true 3|eval|wary"},
	{"functions", `[function double(x) = x * 2]
[function factorial(n)]
[if n < 2]
  [return 1]
[endif]
[return n * factorial(n - 1)]
[endfunction]
[function raise(ref x, by)]
[x += by]
[endfunction]
[function total(list)]
[local sum = 0]
[for x in list]
[sum += x]
[endfor]
[return sum]
[endfunction]
[local mine = 1] [stats = {hp: 1}]
[raise(trust, 2)] [copy = trust] [raise(stats.hp, 4)]
{double(factorial(5))} {trust} {copy} {stats.hp} {total([1, 2, 3])} {sum} {mine + number(raise(mine, 1))} {mine}.`, "240 2 2 5 6  1 2."},
	{"a warning inside a function", "[function f(x)]\n[local y = 1 / x]\n[return x + 7]\n[endfunction]\n[local a = 5]\n{f(0) + a}", "eval|12"},
	{"a project's function wins", "[function lower(ref x)]\n[x -= 1]\n[endfunction]\n[lower(n)]\n{n}", "-1"},
	{"a function in a rule", "[function cheap(p) = p < 3]\nBuy?\n* [show_if cheap(5)] Horse\n* [show_if cheap(1)] Hat {cheap(1)}", "Buy?|* Hat true"},
	{"endless recursion", "[function f(x) = f(x)]\n{f(1)}", "call_depth"},
	{"an endless function", "[function f(n) = n > 50 ? 0 : f(n + 1) + f(n + 1)]\n{f(1)}", "step_budget"},
	{"loops", "[bag = [\"a\", \"b\"]]\n[for x in bag]\n[bag += x]\n[for n in {p: 1, q: 2}]\n{x}{n}\n[endfor]\n* On\n[endfor]\n{length(bag)}", "ap|aq|* On|bp|bq|* On|4"},
	{"a loop that is left starts again", "# top\n[for n in [1, 2, 3]]\n{n}\n-> top if n == 2 and visits(\"top\") < 2\n[endfor]", "1|2|1|2|3"},
	{"turns", "{turns_since(\"inn\")}\n* a\n# inn\n{turns_since(-> inn)}\n* b\n[at = -> inn]\n{turns_since(at)} {turns()} {at} {visits(at)}", "-1|* a|0|* b|1 2 script#inn 1"},
}

func TestData(t *testing.T) {
	for _, c := range dataStories {
		if got := told(load(t, "script.txt", c.script)); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

// played plays a story through the public API, and calls between at each wait.
func played(t *testing.T, p *weft.Project, between func(*weft.Game) *weft.Game) string {
	g := p.NewGame(weft.Options{Limits: weft.Limits{StorySteps: 10_000}})
	if _, err := g.Start(""); err != nil {
		t.Fatal(err)
	}
	var out []string
	for range 100 {
		for e := range g.Events() {
			if e.Kind == weft.EventLine && !e.Again {
				out = append(out, e.Text)
			}
		}
		if len(g.Stories()) == 0 {
			break
		}
		g = between(g)
		for range g.Events() {
		}
		if s := g.Stories()[0]; s.Pick(0) != nil {
			s.Advance()
		}
	}
	return strings.Join(out, "|")
}

func TestDataSurvivesSavesAndRollback(t *testing.T) {
	for _, c := range dataStories {
		p, err := weft.Load(sketch.Folder("script.txt", c.script+"\nThe end."), nil)
		if err != nil {
			t.Fatal(err)
		}
		want := played(t, p, func(g *weft.Game) *weft.Game { return g })
		loaded := played(t, p, func(g *weft.Game) *weft.Game {
			save, err := g.Save()
			next := p.NewGame(weft.Options{Limits: weft.Limits{StorySteps: 10_000}})
			if err != nil || next.Load(save) != nil {
				t.Fatalf("%s: cannot save and load", c.name)
			}
			return next
		})
		undone := played(t, p, func(g *weft.Game) *weft.Game {
			if s := g.Stories()[0]; s.Back() == nil {
				for range g.Events() {
				}
				if s.Pick(0) != nil {
					s.Advance()
				}
			}
			return g
		})
		if loaded != want || undone != want {
			t.Errorf("%s: played %q, with loads %q, with rollback %q", c.name, want, loaded, undone)
		}
	}
}

func TestAListIsNotJoinedInEnglishInAnotherLanguage(t *testing.T) {
	p := load(t, "weft.json", `{"language": "fr"}`, "script.txt", `{@list [1, 2, 3]}; {@list [1, 2, 3] and=" et "}`)
	if got := told(p); got != "1, 2, 3; 1, 2 et 3" {
		t.Error(got)
	}
}

func TestDataInJSON(t *testing.T) {
	p := load(t, "script.json", `{
  "declare": ["var bag = [\"a\", \"b\"]", "function shout(x)", "return upper(x)", "endfunction"],
  "nodes": [
    {"text": "First", "for": "item in bag", "do": "show", "next": "NEXT"},
    {"text": "Last"},
    {"id": "show", "text": "{shout(item)}"}
  ]}`)
	if got := told(p); got != "First|A|B|Last" {
		t.Error(got)
	}
}

func TestAFileOfDeclarationsIsNoStory(t *testing.T) {
	p := load(t, "data.txt", "[define N = 2]\n[function twice(x) = x * N]", "story.txt", "{twice(4)}")
	if got, findings := told(p), check.Project(p); got != "8" || findings != nil {
		t.Error(got, findings)
	}
}

func TestABrokenDeclarationStopsWhatReadsIt(t *testing.T) {
	for _, broken := range []string{"[var n = 1 +]", "[define n = 1 +]", "[var n: nmber = 1]"} {
		if got := told(load(t, "data.txt", broken, "script.txt", "Hello.\n{n}")); got != "Hello.|syntax" {
			t.Errorf("%s: %s", broken, got)
		}
	}
}

func TestMistakesInData(t *testing.T) {
	const mood = "[enum Mood calm, angry]\n[var mood = Mood.calm]\n"
	for script, want := range map[string]string{
		mood + `{mood == "angyr"}`:                      `3 warning "angyr" is not one of the values of Mood (did you mean "angry"?)`,
		mood + `{mood in ["calm", "angyr"]}`:            `3 warning "angyr" is not one`,
		mood + `{mood == Mood.angyr}`:                   `3 error "angyr" is not one`,
		mood + `[mood = "sad"] {mood}`:                  `3 warning "mood" is declared as Mood and cannot hold the text "sad"`,
		"[var n = 1]\n[n = \"x\"] {n}":                  `2 warning "n" is declared as number`,
		"[local n = 1]\n[n = \"x\"] {n}":                `2 warning "n" is declared as number`,
		"[define N = 1]\n[N = 2] {N}":                   `2 error "N" is defined, so it cannot be set`,
		"[define a = b]\n[define b = a]\n{a}":           `2 error "b" is defined by way of itself`,
		"[var a = 1]\n[define a = 2]\n{a}":              `2 error "a" is also declared at script.txt:1:6`,
		"[var b = 1]\n[var a = b]\n{a}{b}":              `2 error the first value of a variable must be written out`,
		"[function f(x) = x]\n{f()}":                    `2 error f takes 1 value, not 0`,
		"[function f(ref x) = x]\n{f(1)}":               `2 error f changes its x`,
		"[function f(x) = x]\nHello.":                   `1 warning no script calls the function "f"`,
		"[function f(a b) = 1]\n{f(1)}":                 `1 error a function's parameters`,
		"[function f()]\nHi.\n[endfunction]\n{f()}":     `2 error this cannot stand in a function`,
		"[function f()]\n[bg x]\n[endfunction]\n{f()}":  `2 error [bg] cannot stand in a function`,
		"[for x of bag]\nHi.\n[endfor]":                 `1 error a loop needs a name`,
		"# market\n[stop = -> markte]\n{stop}":          `2 error there is no label or script "markte" (did you mean "market"?)`,
		"[quest.done = true]\n{quest.done}{quest.dnoe}": `2 warning "quest.dnoe" is read here, and never set`,
	} {
		var got []string
		for _, d := range check.Project(load(t, "script.txt", script)) {
			got = append(got, fmt.Sprintf("%d %s %s (%s)", d.Line, d.Severity, d.Message, d.Mend))
		}
		if len(got) == 0 || !strings.HasPrefix(got[0], want) {
			t.Errorf("%q: got %q, want %q", script, got, want)
		}
	}
}
