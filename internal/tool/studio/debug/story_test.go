package debug

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/tool/studio/folder"
)

// next lets the line be typed, and goes on from it.
func (r *rig) next() {
	r.frames(20)
	r.post(job{do: func() {
		r.run.session.Game().Stories()[0].Advance()
		r.run.session.Pull()
		r.run.record()
	}})
}

func (r *rig) isAt(status string, line int) {
	r.t.Helper()
	report := r.report()
	if report.Status != status || len(report.Stack) == 0 || report.Stack[0].Line != line {
		r.t.Errorf("the game is %s at %v, want %s at line %d", report.Status, report.Stack, status, line)
	}
}

func (r *rig) hasSaid(text string) {
	r.t.Helper()
	r.report()
	if !slices.ContainsFunc(r.said, func(said string) bool { return strings.Contains(said, text) }) {
		r.t.Errorf("the log lacks %q: %q", text, r.said)
	}
}

const arrows = "One.\n-> far if gold\n-> near\n# far\nFar.\n-> END\n# near\nNear."

func TestABreakpointStopsOnItsArrowThroughUnsavedEdits(t *testing.T) {
	for _, above := range []string{"", "New.\nNewer.\n"} {
		debuggingIn(t, sketch.Folder("script.txt", arrows), Launch{Debug: true}, func(r *rig) {
			edited, shift := folder.Edited{}, strings.Count(above, "\n")
			edited.Set("script.txt", above+arrows)
			r.SetEdited(edited.Over(r.files))
			r.SetBreakpoints([]Place{{File: "script.txt", Line: 3 + shift}, {File: "script.txt", Line: shift}})
			r.frames(1)
			r.isAt("running", 1+shift)
			r.next()
			r.isAt("stopped", 3+shift)
			r.Resume(Over)
			r.isAt("stopped", 8+shift)
		})
	}
}

func TestBreakpointsStopInStoryletsAndBarks(t *testing.T) {
	const script = "One.\n[pick road]\n# never\n[storylet road] [show_if false]\nNo.\n# fox\n[storylet road]\nFox.\n[pick]\n[show_if false] No.\nYes.\n[endpick]"
	debuggingIn(t, sketch.Folder("script.txt", script), Launch{Debug: true}, func(r *rig) {
		var places []Place
		for _, line := range []int{3, 6, 10, 11} {
			places = append(places, Place{File: "script.txt", Line: line})
		}
		r.SetBreakpoints(places)
		r.frames(1)
		r.next()
		r.isAt("stopped", 8)
		r.Resume("")
		r.next()
		r.isAt("stopped", 11)
	})
}

func TestPlayingFromAnArrowTakesIt(t *testing.T) {
	for line, want := range map[int]string{2: "Near.", 3: "Near.", 4: "Far.", 6: "The story has ended."} {
		debuggingIn(t, sketch.Folder("script.txt", arrows), Launch{Place: Place{File: "script.txt", Line: line}}, func(r *rig) {
			r.frames(1)
			r.report()
			if !slices.Equal(r.said, []string{want}) {
				t.Errorf("from line %d the log has %q", line, r.said)
			}
		})
	}
}

func TestEveryLineOutlastsAnHourOfTicksAndIsShownWhole(t *testing.T) {
	files := sketch.Folder("script.txt", "One.\nSecond.\nThe third.", "main.esscene", scene("A"), "counter.esgraph", "a = event.update",
		"weft.json", `{"scene": "main", "start": "script"}`)
	debuggingIn(t, files, Launch{Debug: true}, func(r *rig) {
		r.next()
		r.next()
		r.frames(5 * maxMoments)
		landmarks := r.report().Landmarks
		var typed []int
		for i, moment := range landmarks {
			r.Seek(moment)
			r.isAt("paused", i+1)
			r.Player([]byte(`{"op": "update"}`), func(reply []byte) {
				var news struct{ Typed int }
				_ = json.NewDecoder(strings.NewReader(string(reply))).Decode(&news) // a failure leaves 0
				typed = append(typed, news.Typed)
			})
		}
		synctest.Wait()
		if !slices.Equal(typed, []int{4, 7, 10}) {
			t.Errorf("the lines are drawn up to %v", typed)
		}
	})
}

func TestLookingAtTheStartKeepsWhatCameAfter(t *testing.T) {
	debuggingIn(t, sketch.Folder("script.txt", "One.\nTwo.\nThree."), Launch{Debug: true}, func(r *rig) {
		r.next()
		r.next()
		last := r.report().Moments - 1
		r.Seek(0)
		r.frames(2)
		r.isAt("paused", 1)
		r.Seek(last)
		r.isAt("paused", 3)
	})
}

func TestARefusedReloadIsMadeUpFor(t *testing.T) {
	debuggingIn(t, sketch.Folder("script.txt", "One.", "b.txt", "B."), Launch{Debug: true}, func(r *rig) {
		r.frames(1)
		r.save("b.txt", "[if")
		r.save("script.txt", "// Now.\nOne!")
		if r.report().Behind == nil {
			t.Error("the report does not say that the game is behind")
		}
		r.save("b.txt", "B.")
		r.frames(1)
		r.isAt("running", 2)
		if r.last.Behind != nil {
			t.Errorf("the game is still behind: %v", r.last.Behind)
		}
	})
}

func TestAStoryGoesOnOnceItsErrorIsMended(t *testing.T) {
	for _, debug := range []bool{true, false} {
		for _, before := range []string{"[n += 1] One.\n", "[n += 1]\n"} {
			debuggingIn(t, sketch.Folder("script.txt", before+"-> tow\n# two\nTwo {n}."), Launch{Debug: debug}, func(r *rig) {
				goOn := func() {
					r.frames(1)
					if strings.Contains(before, "One") {
						r.next()
					}
				}
				goOn()
				r.hasSaid("tow")
				r.save("script.txt", before+"-> two\n# two\nTwo {n}.")
				goOn()
				r.hasSaid("Two 1.")
			})
		}
	}
}

func TestTheScriptThatIsPlayedMayBeRenamed(t *testing.T) {
	debuggingIn(t, sketch.Folder("a.txt", "One.\nTwo.", "script.txt", "Other."), Launch{Place: Place{File: "a.txt"}, Debug: true}, func(r *rig) {
		r.next()
		r.report()
		r.files["b.txt"] = r.files["a.txt"]
		delete(r.files, "a.txt")
		r.save("weft.json", `{"renamed": {"scripts": {"a": "b"}}}`)
		r.frames(1)
		if report := r.report(); report.Behind != nil || report.Stack[0].File != "b.txt" {
			t.Errorf("the game is at %v, and behind by %v", report.Stack, report.Behind)
		}
	})
}

func TestTheStoryGoesOnWhenARenamingIsUndone(t *testing.T) {
	before := sketch.Folder("a.txt", "# inn\n[gold = 5] One.\nTwo {gold} {visits(\"inn\")}.", "script.txt", "Other.")
	after := sketch.Folder("b.txt", "# bar\n[coins = 5] One.\nTwo {coins} {visits(\"bar\")}.", "script.txt", "Other.",
		"weft.json", `{"renamed": {"scripts": {"a": "b"}, "labels": {"a#inn": "a#bar"}, "variables": {"gold": "coins"}}}`)
	debuggingIn(t, after, Launch{Place: Place{File: "b.txt"}, Debug: true}, func(r *rig) {
		r.next()
		r.become(before)
		r.frames(1)
		r.isAt("running", 3)
		if file, gold := r.last.Stack[0].File, r.run.game().Global("gold").String(); file != "a.txt" || gold != "5" {
			t.Errorf("the game is in %s, with %q gold", file, gold)
		}
		r.hasOnlyReloaded("One.", "Two 5 1.")
	})
}

func TestAVariableKeepsItsType(t *testing.T) {
	files := sketch.Folder("script.txt", "{n} {flag} {name} {bag}", "weft.json", `{"variables": {"n": 1, "flag": true, "name": "x", "bag": [1]}}`)
	debuggingIn(t, files, Launch{Debug: true}, func(r *rig) {
		for _, c := range [][3]string{
			{"n", "abc", ""}, {"n", "", ""}, {"n", " 5", "5"}, {"n", ".5", "0.5"}, {"flag", "no", ""}, {"flag", "False", "false"},
			{"name", "5", `"5"`}, {"bag", "[1,", ""}, {"bag", "[2]", "[2]"},
		} {
			err := r.set("globals", c[0], c[1])
			got, _ := r.run.game().Global(c[0]).MarshalJSON()
			if (err != nil) != (c[2] == "") || err == nil && string(got) != c[2] {
				t.Errorf("%q over %s gave %s, %v", c[1], c[0], got, err)
			}
		}
	})
}

func TestMachinesAndTreesAreShownAndStopped(t *testing.T) {
	files := sketch.Folder(
		"m.esfsm", `{"initial": "a", "states": [{"name": "a", "transitions": [{"to": "b"}]}, {"name": "b"}]}`,
		"t.esbt", `{"root": {"type": "selector", "children": [{"type": "condition", "id": "no", "name": "story.active"}, {"type": "wait", "seconds": 9}]}}`,
		"s.esscene", `{"entities": [{"id": 1, "components": [{"type": "StateMachineAgent", "data": {"fsm": "m.esfsm"}}, {"type": "BehaviorTreeAgent", "data": {"bt": "t.esbt"}}]}]}`)
	debuggingIn(t, files, Launch{Debug: true}, func(r *rig) {
		stopsAt := func(node string) {
			t.Helper()
			if report := r.report(); report.Status != "stopped" || report.Stack[0].Node != node {
				t.Errorf("the game is %s at %v, want it stopped at %s", report.Status, report.Stack, node)
			}
		}
		r.SetBreakpoints([]Place{{File: "m.esfsm", Node: "b"}})
		r.frames(3)
		stopsAt("b")
		for _, node := range []string{"root", "no", "root.1"} {
			r.Resume(Over)
			stopsAt(node)
		}
		r.Resume("")
		if got := fmt.Sprint(r.report().Active); got != "[{t.esbt  root running} {t.esbt root no failure} {t.esbt root root.1 running} {m.esfsm  b }]" {
			t.Errorf("what is active is %s", got)
		}
	})
}
