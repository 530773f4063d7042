package storyflow_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft/weft"
)

func TestSwitches(t *testing.T) {
	for value, want := range map[string][2][]string{"half-way": {{"half"}, {"half"}}, "half": {nil, {"default"}}} {
		mood := global("mood", "enum", value)
		wired := func(x *node) export {
			return exportOf(steps(x.on("half-way", say("half"), end()).on("", say("default"), end())), mood)
		}
		play(t, wired(n("switchOnEnum", "variable", "var_mood", "isGlobal", true))).shows(want[0]...)
		play(t, wired(n("switchOnEnum").in("enum-", mood.get()))).shows(want[0]...)
		play(t, wired(n("switchOnEnumValue").in("enum-1", mood.get()))).shows(want[1]...)
	}
}

func TestLocalsAreFreshAndRestored(t *testing.T) {
	x := local("x", "integer", 1)
	main := steps(x.add(10), call("sub"), call("sub"), say("main {x}"), end()).locals(x)
	play(t, exportOf(main).with("sub.json", steps(x.add(1), say("sub {x}"), end()).locals(x))).shows("sub 2", "sub 2", "main 11")
}

func TestExitFlowsCarryOutputs(t *testing.T) {
	loot, list := local("loot", "integer", 0, "isOutput", true), local("list", "integer[]", []int{1, 2})
	fight := call("fight", loot)
	fight.on("exit-f-won", say("between"), call("fight", loot).on("exit-f-won", loot.from(fight, "integer-out-p-loot"), say("won {loot}"), flow("out")))
	main := steps(loot.from(fight, "integer-out-p-loot"), say("before {loot}"), fight, say("output")).locals(loot).with("flows", exits("out"))
	sub := steps(each(list).on("loopBody", loot.add(5), flow("f-won"))).locals(loot, list).with("flows", exits("f-won"))
	play(t, exportOf(main).with("fight.json", sub)).shows("before 0", "between", "won 5").waits(weft.Ended)
}

func TestCallDepth(t *testing.T) {
	depth := global("depth", "integer", 0)
	for setting, want := range map[any]int{nil: 21, 3: 4, 100: 101, 101: 21, 0: 21, 2.5: 21, "3": 21} {
		e := exportOf(steps(depth.add(1), call("main")), depth).set("project.json", "metadata", obj{"maxScriptNesting": setting})
		r := play(t, e).shows("error call_depth").waits(weft.Ended).has("depth", fmt.Sprint(want))
		if stack := r.problems[0].Stack; len(stack) != min(want, 50) || !strings.HasPrefix(stack[0], "main.json") {
			t.Errorf("with a limit of %v the stack is %q", setting, stack)
		}
	}
}

func TestFlowFramesAreKeptAcrossACall(t *testing.T) {
	count := global("count", "integer", 0)
	main := steps(count.add(1), call("sub"), flow("start"))
	r := play(t, exportOf(main, count).with("sub.json", steps(flow("f")).and(entry("f"), say("line"), end())))
	if told := r.pull(); told[len(told)-1] != "error flow_depth" {
		t.Errorf("got %q", told)
	}
	r.has("count", "51")
}

func TestEndlessWalksStop(t *testing.T) {
	list := global("list", "integer[]", []int{1, 2})
	ring, loop, reentered := n("branch"), each(list), each(list)
	for name, first := range map[string]*node{
		"cycle": ring.on("false", ring), "cycle through a loop": loop.on("completed", loop), "loop into itself": reentered.on("loopBody", reentered),
	} {
		t.Run(name, func(t *testing.T) {
			r := load(t, exportOf(steps(first), list), nil, weft.Options{Limits: weft.Limits{StorySteps: 5000}})
			r.start("").shows("error step_budget")
		})
	}
}

func TestALoopThatIsEnteredAgainStartsOver(t *testing.T) {
	list, count := global("list", "integer[]", []int{1, 2}), global("count", "integer", 0)
	loop := each(list).on("loopBody", count.add(1), when(below(count, 2)).on("true", flow("start")))
	play(t, exportOf(steps(loop, say("{count}", "stay").on("stay", count.add(10))), list, count)).shows("3", "[stay]").pick("stay").shows("13", "[stay]")
}

func TestMistakesAreErrorsOnlyWhenReached(t *testing.T) {
	for code, bad := range map[string]*node{"missing_script": call("gone"), "missing_flow": flow("Start"), "missing_node": n("branch", "id", "x"), "syntax": call("cut")} {
		main := steps(say("menu", "good", "bad").on("good", end()).on("bad", bad)).wire("x", "false", "absent", "0")
		r := play(t, exportOf(main).with("cut.json", `{"nodes": {`)).pick("good").shows()
		r.start("").pick("bad").shows("error " + code).waits(weft.Ended)
	}
	play(t, exportOf(steps())).shows("error missing_node")
	play(t, exportOf(steps(end()).with("startNode", "absent"))).shows("error missing_node")
}

func TestNoTargetChosenIsADeadEndEvenInALoop(t *testing.T) {
	list := global("list", "integer[]", []int{1, 2})
	for code, step := range map[string]*node{"missing_script": call(""), "missing_flow": flow("")} {
		main := steps(say("menu", "go").on("go", each(list).on("loopBody", step), say("completed")))
		play(t, exportOf(main, list)).pick("go").shows("warning "+code, "menu", "[go]")
	}
}

func TestDeadEndWithNoLineInTheActivationEndsTheStory(t *testing.T) {
	main := steps(say("menu", "go").on("go", call("sub"), say("back")))
	play(t, exportOf(main).with("sub.json", steps(n("branch"))), weft.EventScriptEnd).pick("go").shows("script_end sub", "script_end main")
}

func TestIDsMayHoldDashes(t *testing.T) {
	shown := n("notBool", "id", "a-boolean-1", "value", true)
	line := say("menu", "x-1", "x-10", "x").with("id", "a").in("boolean-x-1", shown).on("x-10", say("ten").with("id", "a-x"), end())
	play(t, exportOf(steps(line))).shows("menu", "[x-10|x]").pick("x-10").shows("ten")
}

func TestEveryOtherJSONFileIsAScript(t *testing.T) {
	for _, name := range []string{"package", "license", "readme", "CREDITS", "locales/inn", "npcs/characters", "npcs/project", "act 1.2", "quest #1", "end", "店"} {
		t.Run(name, func(t *testing.T) {
			e := exportOf(steps(call(name+".json"), end())).with(name+".json", steps(say("here"), end()), "biome.json", "{ // not strict JSON }")
			r := play(t, e).shows("here").start(name).shows("here")
			if problems := r.project.Problems(); len(problems) > 0 {
				t.Error(problems)
			}
		})
	}
}

func TestDialogueAndStoryFlowCallEachOther(t *testing.T) {
	price, total := local("price", "integer", 0, "isInput", true), local("total", "integer", 0, "isOutput", true)
	tax := call("tax", price, total).in("integer-param-p-price", price.get())
	e := exportOf(steps(tax, total.from(tax, "integer-out-p-total"), say("Shop: {total}, {gold}"), end()).locals(price, total), global("gold", "integer", 1)).inBuild().with(
		"script.txt", "[call build/main price=10 into paid=total]\nPaid {paid}.",
		"tax.txt", "[local price = 0]\n[local total = 0]\nTax?\n* yes [total = price * 2] [gold = 2.6]")
	r := play(t, e, weft.EventScriptStart, weft.EventScriptEnd).shows("script_start script", "script_start build/main", "script_start tax", "Tax?", "[yes]")
	save, err := r.Save()
	r.must(err).must(r.Load(save)).pick("yes").shows("script_end tax", "Shop: 20, 3", "script_end build/main", "Paid 20.", "script_end script")
}

func TestFormatsShareOneCallStack(t *testing.T) {
	r := play(t, exportOf(steps(call("talk"))).with("talk.txt", "[call main]")).shows("error call_depth")
	if stack := r.problems[0].Stack; len(stack) != 21 || !strings.HasPrefix(stack[0], "main.json") || !strings.HasPrefix(stack[1], "talk.txt") {
		t.Errorf("the stack is %q", stack)
	}
}

func TestAnExitFlowReturnsToDialogue(t *testing.T) {
	e := exportOf(steps(flow("out")).with("flows", exits("out"))).with("talk.txt", "[call main]\nBack.")
	load(t, e, nil, headless).start("talk").shows("Back.")
}
