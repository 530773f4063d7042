package weft_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/weft/weft"
)

const definitions = `[enum Mood calm, wary, angry]
[var mood = Mood.wary] [var hero = {name: "Ann", bag: ["key"]}] [var gold = 7] [var calls = 0]
[define LIMIT = 5] [define rich = gold > LIMIT]
[function twice(x)]
[calls += 1] [return x * 2]
[endfunction]
# inn
`

func TestTheHostsExpressionsAgreeWithAScripts(t *testing.T) {
	for _, expression := range []string{
		`gold * 2 + LIMIT`, `rich and not missing`, `missing or gold`, `rich ? "yes" : 1 / 0`, `mood < Mood.angry`, `hero.name + "!"`, `"key" in hero.bag`,
		`twice(gold)`, `carried("ore") + 1`, `visits("script#inn")`, `max(1, gold, 3)`, `upper(hero["name"])`, `-> script#inn`, `quest.done`, `length([1, 2])`,
	} {
		h, b := withBag(t, definitions+"[answer = "+expression+"] Done.")
		b.Items["ore"] = 3
		h.expect("Done.")
		before := h.saved()
		got, err := h.Evaluate(expression)
		if want := h.Get("answer"); err != nil || !got.Equal(want) {
			t.Errorf("%s is %v (%v), and %v in a script", expression, got, err, want)
		}
		same(t, "the game after "+expression, string(h.saved()), string(before))
	}
}

func TestAnExpressionThatCannotBeWorkedOutIsAnError(t *testing.T) {
	h, b := withBag(t, definitions+"[function cheat()]\n[give(\"ore\", 1)]\n[endfunction]\n[function stuck(n) = stuck(n)]\nDone.")
	for _, expression := range []string{`gold +`, `nothing()`, `random(1, 6)`, `give("ore", 1)`, `cheat()`, `stuck(1)`, `twice()`, `twice([1]) / "a"`, `Mood.angyr`, `visits("nowhere")`} {
		if v, err := h.Evaluate(expression); err == nil {
			t.Errorf("%s is %v", expression, v)
		}
	}
	same(t, "the kinds of item", len(b.Items), 0)
	h.expect("Done.")
}

func TestTheHostCanAskForLabelsVisitsAndPlayTime(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "script.txt", "# inn\nOne.\n# yard\nTwo.")
	h.after(1500, "One.")
	labels, err := h.Project().Labels("script")
	h.ok(err)
	same(t, "the labels", len(labels) == 2 && labels[0] == "inn" && labels[1] == "yard", true)
	h.ok(h.Load(h.saved()))
	visits, err := h.Visits("script#inn")
	h.ok(err)
	same(t, "the visits", visits, 1)
	same(t, "the play time", h.PlayTime(), 1500*time.Millisecond)
	_, err = h.Visits("script#cellar")
	is(t, err, weft.ErrNoLabel)
}

func TestBytesAreSavedCompactly(t *testing.T) {
	type data struct{ Fog []byte }
	fog := bytes.Repeat([]byte{200, 255, 0}, 10_000)
	h := newHost(t, nil, weft.Options{})
	h.ok(h.SetHostData(data{fog}))
	save := h.saved()
	h.ok(h.Load(save))
	got, err := weft.As[data](h.HostData())
	if err != nil || !bytes.Equal(got.Fog, fog) || len(save) > len(fog)*4/3+500 {
		t.Errorf("%d bytes came back from a save of %d: %v", len(got.Fog), len(save), err)
	}
}

func TestAnyGameCanUseThePseudoLocale(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "script.txt", "[n = 2] Ann: Take {n}.\n* Yes")
	h.pull()
	h.ok(h.SetLanguage("pseudo"))
	h.expect("[Åññ ·]: [Ţåķé 2. ··]", "[[Ýéš ·]]")
	same(t, "the language", h.Language(), "pseudo")
	h.ok(h.SetLanguage("en"))
	h.expect("Ann: Take 2.", "[Yes]")
}

func TestThePseudoLocaleReachesTextsThatNoLineHolds(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "script.txt", "[input name Who default=Ann]\n{name}", "weft.json", `{"credits": ["# Ann"]}`)
	h.pull()
	words := len(h.Words())
	h.ok(h.SetLanguage("pseudo"))
	input, _ := h.story.Input()
	same(t, "the input's default", input.Default, "[Åññ ·]")
	same(t, "a caption", h.Caption("Ann"), "[Åññ ·]")
	same(t, "the credits", h.Credits()[0], "# [Åññ ·]")
	same(t, "whether the player's words are replaced", len(h.Words()) > words, true)
}

func TestUpcomingNamesEachNearAssetOnce(t *testing.T) {
	script := "[bg pier] One.\n[call shop]\n[bg pier] Two.\n" + strings.Repeat("On.\n", 80) + "[bg far] Last."
	p, err := weft.Load(fstest.MapFS{"script.txt": {Data: []byte(script)}, "shop.txt": {Data: []byte("[sfx bell] Shop.")}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	g := p.NewGame(weft.Options{})
	for _, language := range []string{g.Language(), "pseudo"} {
		if err := g.SetLanguage(language); err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(g.Upcoming(nil)); got != "[{bg pier} {sfx bell}]" {
			t.Errorf("in %s: %s", language, got)
		}
	}
}
