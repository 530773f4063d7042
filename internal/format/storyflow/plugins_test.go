package storyflow_test

import (
	"testing"

	"github.com/weft/weft"
)

// Each test here is a mistake that a StoryFlow plugin has shipped.

func TestReadAfterWriteIsFresh(t *testing.T) {
	i := local("i", "integer", 0)
	test := when(below(i, 5))
	test.on("true", i.add(1), test).on("false", say("{i}"), end())
	play(t, exportOf(steps(test).locals(i))).shows("5")
}

func TestNodeStateBelongsToAnActivation(t *testing.T) {
	depth, item := local("depth", "integer", 0, "isInput", true), local("item", "integer", 0)
	list := local("list", "integer[]", []int{1, 2})
	loop := each(list)
	deeper := call("main", depth).in("integer-param-p-depth", integer(1))
	report := chain(item.from(loop, "integer-element"), say("{depth}.{item}"), item.set(0))
	loop.on("loopBody", when(below(depth, 1)).on("true", deeper, report).on("false", report))
	play(t, exportOf(steps(loop, end()).locals(depth, item, list))).shows("1.1", "1.2", "0.1", "1.1", "1.2", "0.2")
}

func TestEachOutputPinGivesItsOwnValue(t *testing.T) {
	a, b := local("a", "integer", 1, "isOutput", true), local("b", "integer", 2, "isOutput", true)
	list := local("list", "integer[]", []int{40})
	sub, loop := call("sub", a, b), each(list)
	loop.on("loopBody", a.from(loop, "integer-element"), b.from(loop, "integer-index"))
	main := steps(sub, a.from(sub, "integer-out-p-b"), b.from(sub, "integer-out-p-a"), say("{a} {b}"), loop, say("{a} {b}"), end())
	play(t, exportOf(main.locals(a, b, list)).with("sub.json", steps(end()).locals(a, b))).shows("2 1", "40 0")
}

func TestIsGlobalAlonePicksTheScope(t *testing.T) {
	mine, shared, only := local("x", "integer", 1), global("x", "integer", 10), global("only", "integer", 5)
	main := steps(shared.add(1), mine.add(1), only.with("global", false).set(6), end()).locals(mine)
	r := play(t, exportOf(main, shared, only)).shows("warning eval").has("x", "2").has("only", "5")
	if got := r.Get("x").Int(); got != 11 {
		t.Errorf("the global is %d, want 11", got)
	}
}

func TestAnyUnwiredOutputEndsAnIteration(t *testing.T) {
	list, count := local("list", "integer[]", []int{1, 2, 3}), local("count", "integer", 0)
	for name, last := range map[string]*node{
		"branch": n("branch"), "switch": n("switchOnEnum"), "value switch": n("switchOnEnumValue"), "call": call("sub"),
		"random": n("randomBranch", "options", []obj{{"id": "a"}}), "audio": n("playAudio"), "background": n("setBackgroundImage"),
		"inner loop": each(list), "flow": flow("f"), "array": n("clearIntArray"), "map": n("clearMap"), "barrier": n("blockRollback"),
	} {
		t.Run(name, func(t *testing.T) {
			main := steps(each(list).on("loopBody", count.add(1), last), say("{count}"), end()).and(entry("f")).locals(list, count)
			play(t, exportOf(main).with("sub.json", steps(end()))).shows("3")
		})
	}
}

func TestLoopsWalkACopyAndMayBeLong(t *testing.T) {
	list, count := global("list", "integer[]", make([]int, 5000)), global("count", "integer", 0)
	loop := each(list).on("loopBody", n("addToIntArray").in("integer-array-2", list.get()), count.add(1))
	if got := play(t, exportOf(steps(loop, end()), list, count)).shows().has("count", "5000").Get("list").Len(); got != 10000 {
		t.Errorf("the array has %d elements, want 10000", got)
	}
}

func TestLinesWorkInsideLoops(t *testing.T) {
	list, item := local("list", "string[]", []string{"a", "b"}), local("item", "string", "")
	loop := each(list)
	loop.on("loopBody", item.from(loop, "string-element"), say("{item}?", "yes").on("yes", item.set("")))
	play(t, exportOf(steps(loop, say("done"), end()).locals(list, item))).
		shows("a?", "[yes]").pick("yes").shows("b?", "[yes]").pick("yes").shows("done")
}

func TestDeadEndReturnsToTheLastLine(t *testing.T) {
	gold := global("gold", "integer", 0)
	menu := say("{gold}", "far", "bare").on("far", gold.add(1), gold.add(1), n("branch"))
	play(t, exportOf(steps(menu), gold)).pick("far").shows("2", "[far|bare]").pick("bare").shows("2", "[far|bare]").pick("far").shows("4", "[far|bare]")
}

func TestEndInsideNestedFlowsEndsTheStory(t *testing.T) {
	main := steps(flow("a")).and(entry("a"), flow("b")).and(entry("b"), say("deep"), end())
	play(t, exportOf(main), weft.EventScriptEnd).shows("deep", "script_end main").waits(weft.Ended)
}

func TestALineEmptiesTheFlowStack(t *testing.T) {
	r := play(t, exportOf(steps(flow("menu")).and(entry("menu"), say("menu", "again").on("again", flow("menu")))))
	for range 120 {
		r.pick("again").shows("menu", "[again]")
	}
}

func TestUnwiredExitStaysInTheCallee(t *testing.T) {
	sub := steps(say("inside", "flee", "leave").on("flee", flow("fled")).on("leave", end())).with("flows", exits("fled"))
	play(t, exportOf(steps(call("sub"), say("outside"), end())).with("sub.json", sub)).
		pick("flee").shows("inside", "[flee|leave]").pick("leave").shows("outside")
}

func TestUnwiredParametersPassZero(t *testing.T) {
	listed := []variable{
		local("i", "integer", 5, "isInput", true), local("s", "string", "x", "isInput", true), local("list", "integer[]", []int{1}, "isInput", true),
		local("e", "enum", "a", "isInput", true, "enumValues", []string{"a"}), table("m", "k", 1).with("isInput", true),
	}
	sub := steps(say("in", "stay")).locals(append(listed, local("unlisted", "integer", 9, "isInput", true))...)
	play(t, exportOf(steps(call("sub", listed...))).with("sub.json", sub)).shows("in", "[stay]").
		has("i", "0").has("s", "").has("list", "[]").has("e", "").has("m", "[k:1]").has("unlisted", "9")
}

func TestSetArrayCopiesAndNeedsAWire(t *testing.T) {
	a, b := global("a", "integer[]", []int{1}), global("b", "integer[]", nil)
	main := steps(a.node("set"), b.from(a.get()), n("addToIntArray", "value", 2).in("integer-array-2", b.get()), end())
	play(t, exportOf(main, a, b)).shows().has("a", "[1]").has("b", "[1 2]")
}

func TestInlineFieldsOfArrayNodesAreRead(t *testing.T) {
	list, got := global("list", "integer[]", []int{10, 20, 30}), global("got", "integer", 0)
	main := steps(
		got.from(n("getIntArrayElement", "value", 2).in("integer-array-1", list.get())),
		n("setIntArrayElement", "value1", 2, "value2", 99).in("integer-array-2", list.get()),
		n("removeFromIntArray", "value", 1).in("integer-array-2", list.get()), end())
	play(t, exportOf(main, list, got)).shows().has("got", "30").has("list", "[10 99]")
}

func TestStringsAreResolvedBeforeUse(t *testing.T) {
	bag, name, found := local("bag", "string[]", []string{"k1"}), local("name", "string", "k1"), local("found", "boolean", false)
	main := steps(found.from(n("arrayContainsString", "value", "k2").in("string-array-1", bag.get())), say("k3"), end()).locals(bag, name, found)
	main.with("strings", obj{"en": obj{"k1": "rope", "k2": "rope", "k3": "{name} {found}", "rope": "looked up twice"}})
	play(t, exportOf(main)).shows("rope true")
}

func TestFloatToIntRounds(t *testing.T) {
	for x, want := range map[float64]string{2.5: "3", 2.49: "2", -2.5: "-2", -2.51: "-3", 0.9: "1"} {
		gives(t, n("floatToInt", "value", x), "integer", want)
	}
}

func TestEnumConversionsUseTheValueList(t *testing.T) {
	mood := global("mood", "enum", "", "enumValues", []string{"calm", "cross", "wild"})
	for source, want := range map[*node]string{
		n("intToEnum", "value", 1): "cross", n("intToEnum", "value", 9): "wild", n("intToEnum", "value", -1): "calm", n("intToEnum"): "",
		n("stringToEnum", "value", "wild"): "wild", n("stringToEnum", "value", "WILD"): "calm",
		n("intToEnum", "value", 1, "enumValues", []string{"x", "y"}): "cross",
	} {
		play(t, exportOf(steps(mood.from(source), end()), mood)).shows().has("mood", want)
	}
	own := func() *node { return n("intToEnum", "value", 1, "enumValues", []string{"x", "y"}) }
	gives(t, n("enumToString").in("enum-1", own()), "string", "y")
	gives(t, n("enumToString", "enumValues", []string{"p", "q"}).in("enum-1", own()), "string", "q")
	gives(t, n("enumToString").in("enum-1", n("intToEnum", "value", 1)), "string", "")

	write := ofHero("set", "mood", "enum").in("enum-input", n("intToEnum", "value", 1))
	play(t, exportOf(steps(write, say("{Character.mood}").with("character", hero), end())).withCast()).shows("Ines: cross")
}

func TestBooleansPrintInLowerCase(t *testing.T) {
	play(t, exportOf(steps(say("{a} {b}"), end()), global("a", "boolean", true), global("b", "boolean", false))).shows("true false")
}

func TestDataCycleAndMissingFlowAreErrors(t *testing.T) {
	x, ring := global("x", "integer", 0), n("plus")
	ring.in("integer-1", n("minus").in("integer-2", ring))
	for code, last := range map[string]*node{"data_cycle": x.from(ring), "missing_flow": flow("nowhere")} {
		play(t, exportOf(steps(say("before"), x.set(1), last, say("after")), x)).shows("before", "error "+code).waits(weft.Ended).has("x", "1")
	}
}

func TestAllZeroWeightsTakeTheFirstOption(t *testing.T) {
	pick := n("randomBranch", "options", []obj{{"id": "a", "weight": 0}, {"id": "b", "weight": -3}})
	e := exportOf(steps(pick.on("a", say("first"), end()).on("b", say("second"), end())))
	for seed := range uint64(20) {
		load(t, e, nil, weft.Options{Headless: true, Seed: seed}).start("").shows("first")
	}
}

func TestAnySpellingOfAPathFindsItsScript(t *testing.T) {
	for _, path := range []string{"npcs/merchant", "npcs/merchant.json", `NPCs\Merchant.sfe`, "./npcs/merchant", "/npcs/merchant.JSON", `.\npcs\merchant`} {
		e := exportOf(steps(call(path), end())).with("npcs/merchant.json", steps(say("Wares!"), end()))
		play(t, e).shows("Wares!").start(path).shows("Wares!")
		play(t, e.inBuild()).shows("Wares!")
		play(t, e.set("project.json", "startupScript", path).inBuild(), weft.EventScriptStart).shows("script_start build/npcs/merchant", "Wares!")
	}
}

func TestSavesKeepArraysAndCharacters(t *testing.T) {
	bag := global("bag", "string[]", nil)
	e := exportOf(steps(
		n("addToStringArray", "value", "key").in("string-array-2", bag.get()),
		ofHero("set", "name", "string").with("value", "Captain"), ofHero("set", "IMAGE", "image").with("value", "scar"),
		say("Well?", "go").with("character", hero)), bag).withCast()
	save, err := play(t, e).shows("Captain: Well?", "[go]").Save()
	r := load(t, e, nil, headless).must(err)
	r.must(r.Load(save)).shows("Captain: Well?", "[go]").has("bag", "[key]")
	if line, _ := r.Stories()[0].Line(); line.Portrait != "art/scar.png" {
		t.Errorf("the portrait is %q", line.Portrait)
	}
}
