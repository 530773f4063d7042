package storyflow_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/weft/weft"
)

var lifecycle = []weft.EventKind{weft.EventStoryStart, weft.EventScriptStart, weft.EventScriptEnd, weft.EventStoryEnd}

func TestThreeWaysToStart(t *testing.T) {
	r := load(t, exportOf(steps(say("main"), end())).with("npcs/inn.json", steps(say("inn"), end())), nil, headless, lifecycle...)
	inn := []string{"story_start", "script_start npcs/inn", "inn", "script_end npcs/inn", "story_end"}
	r.start("").shows("story_start", "script_start main", "main", "script_end main", "story_end").start("npcs/inn").shows(inn...)
	_, err := r.StartScript(r.project.Scripts()[1])
	r.must(err).shows(inn...)

	var problem *weft.Diagnostic
	if _, err := r.Start("npcs/in"); !errors.As(err, &problem) || problem.Code != "missing_script" {
		t.Errorf("got %v", err)
	}
}

func TestStopPauseAndResume(t *testing.T) {
	e := exportOf(steps(call("sub"), say("never"))).with("sub.json", steps(say("one"), say("two", "go")))
	r := load(t, e, nil, weft.Options{}, weft.EventScriptEnd, weft.EventStoryEnd).start("").shows("one").waits(weft.WaitAdvance)
	r.story.Pause()
	if !r.advance().shows().story.Paused() || !r.story.Active() || r.story.Script() != "sub" {
		t.Error("a paused story is still active, where it was")
	}
	r.story.Resume()
	r.shows().advance().shows("two", "[go]").story.Stop()
	if r.shows("script_end sub", "script_end main", "story_end").story.Active() || r.story.Pick(0) == nil {
		t.Error("a stopped story goes on")
	}
}

func TestAnAnswerThatIsNotOnOfferChangesNothing(t *testing.T) {
	menu := say("menu", "a", "hidden").in("boolean-hidden", n("andBool")).on("a", say("picked")).on("", say("advanced"))
	r := load(t, exportOf(steps(say("line"), menu)), nil, weft.Options{}).start("").shows("line")
	if r.story.Pick(0) == nil {
		t.Error("a line took a pick")
	}
	if r.shows().advance().shows("menu", "[a]").story.Pick(1) == nil || r.story.Pick(-1) == nil {
		t.Error("a menu took a pick that it does not offer")
	}
	r.advance().shows().waits(weft.WaitPick).pick("a").shows("picked")
}

func TestTypedVariablesByName(t *testing.T) {
	r := load(t, exportOf(steps(end()), global("i", "integer", 0), global("f", "float", 0), global("b", "boolean", false), global("s", "string", ""),
		global("e", "enum", "a", "enumValues", []string{"a", "b"}), global("list", "integer[]", nil), table("m")), nil, headless)
	for _, row := range []struct {
		name      string
		good, bad any
		want      string
	}{
		{"i", int64(1<<53 + 1), "many", "9007199254740993"}, {"f", 2, []int{1}, "2"}, {"b", true, []int{1}, "true"}, {"s", "text", []int{1}, "text"},
		{"e", "b", "c", "b"}, {"list", []int{1, 2}, []string{"x"}, "[1 2]"}, {"m", map[string]int{"k": 1}, 5, "[k:1]"},
	} {
		if r.must(r.Set(row.name, row.good)).Set(row.name, row.bad) == nil {
			t.Errorf("%s took %v", row.name, row.bad)
		}
		r.has(row.name, row.want)
	}
	if list, err := weft.As[[]int](r.Get("list")); err != nil || !slices.Equal(list, []int{1, 2}) {
		t.Errorf("got %v, %v", list, err)
	}
}

func TestAWriteByTheHostShowsTheLineAgain(t *testing.T) {
	gold := global("gold", "integer", 0)
	line := say("{x} {gold} {Character.hp}", "beg", "leave").with("character", hero, "tags", []string{"once"}).in("boolean-beg", below(gold, 5))
	r := play(t, exportOf(steps(line).locals(local("x", "integer", 1)), gold, global("x", "integer", 2)).withCast(), weft.EventCommand)
	r.shows("Ines: 1 0 10", "tag once", "[beg|leave]")
	r.must(r.story.Set("x", 3)).shows("Ines: 3 0 10", "[beg|leave]")
	r.must(r.story.Set("gold", 9)).shows("Ines: 3 9 10", "[leave]")
	r.must(r.SetCharacter("characters/hero.sfc", "hp", 1)).must(r.SetCharacter(hero, "name", "I")).shows("I: 3 9 1", "[leave]")
	if r.Get("x").Int() != 2 || r.SetCharacter(hero, "luck", 1) == nil {
		t.Error("a write went to the wrong place")
	}

	r.story.ResetLocals()
	r.shows("I: 1 9 1", "[leave]").Reset(weft.Characters)
	r.shows("Ines: 1 9 10", "[leave]").Reset(weft.Globals)
	r.shows("Ines: 1 0 10", "[beg|leave]").must(r.Set("gold", 1)).must(r.SetCharacter(hero, "hp", 1)).Reset(weft.Everything)
	r.shows("Ines: 1 0 10", "[beg|leave]")
}

func TestEveryWriteIsReported(t *testing.T) {
	for _, scope := range []string{"local", "global"} {
		isGlobal := scope == "global"
		x, list, m := local("x", "integer", 0, "global", isGlobal), local("list", "integer[]", nil, "global", isGlobal), table("m").with("global", isGlobal)
		first := put(m.get(), "a", 1)
		main := steps(x.add(1), n("addToIntArray", "value", 4).in("integer-array-2", list.get()), first, put(first, "b", 2),
			ofHero("set", "hp", "integer").with("value", 2), ofAsset("set", "sword", "damage", "integer").in("integer-2", integer(3)), end())
		e := exportOf(main.locals(x, list, m), x, list, m).withCast().withArms()
		load(t, e, nil, weft.Options{Changes: true}, weft.EventChange).start("").
			shows(scope+" x=1", scope+" list=[4]", scope+" m=[a:1]", scope+" m=[a:1 b:2]", hero+" hp=2", "sword damage=3")
	}
}

func TestStoriesShareGlobalsAndNothingElse(t *testing.T) {
	mine, total := local("mine", "integer", 0), global("total", "integer", 0)
	main := steps(say("{mine} of {total}", "add", "bye").on("add", mine.add(1), total.add(1)).on("bye", end())).locals(mine)
	r := play(t, exportOf(main, total))
	first := r.pick("add").pick("add").shows("2 of 2", "[add|bye]").story
	second := r.start("").shows("0 of 2", "[add|bye]").pick("add").shows("1 of 3", "[add|bye]").story
	if first.ID() == second.ID() || len(r.Stories()) != 2 {
		t.Fatal("the second story replaced the first")
	}
	r.pick("bye").shows().story = first
	r.pick("add").shows("3 of 4", "[add|bye]")
	if other := r.project.NewGame(headless); other.Get("total").Int() != 0 {
		t.Error("two games share a global")
	}
}

func TestCustomNodeTypes(t *testing.T) {
	var verbs weft.Registry
	verbs.Query("double", func(x int) int { return 2 * x }, "x")
	verbs.Action("give", func(c *weft.Call, item string, count int) (int, string, error) {
		return count + 1, item + "s", c.Game().Set("given", true)
	}, "item", "count", "total", "plural")
	verbs.Action("fail", func() error { return errors.New("out of stock") })

	total, plural := local("total", "integer", 0), local("plural", "string", "")
	give := n("give", "item", "k").in("integer-count", n("double").in("integer-", integer(4)))
	main := steps(give, total.from(give, "integer-total"), plural.from(give, "string-plural"), say("{total} {plural} {given}"), n("fail"), say("never"))
	load(t, exportOf(main.locals(total, plural).with("strings", obj{"en": obj{"k": "egg"}})), &verbs, headless).start("").shows("9 eggs true", "error verb_failed")
}

// Some of these are the names of dialogue's own commands and functions.
func TestAnUnknownNodeTypeWarnsOnce(t *testing.T) {
	for _, kind := range []string{"confetti", "", "wait", "jump", "input", "timer", "clamp", "music"} {
		t.Run(kind, func(t *testing.T) {
			x := global("x", "integer", 5)
			main := steps(n(kind).on("", n(kind).on("1", x.from(n(kind)), say("{x}"), end())))
			r := play(t, exportOf(main, x)).shows("warning missing_verb", "0").start("").shows("0")
			if d := r.problems[0]; d.File != "main.json" || d.Node != "1" {
				t.Errorf("the warning is at %s, node %s", d.File, d.Node)
			}
		})
	}
}
