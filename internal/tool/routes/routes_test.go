package routes

import (
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/open"
)

const inn = `[input name "Who?" default=Kit]
# bar
[bg inn]
oda: Evening, {name}. You’ve {gold} coins.
* Dice
    [luck = random(1, 6)]
    You throw a {luck}... or so.
    -> bar
* [disable_if gold < 2] Soup [gold -= 2] -> bar
* [show_if gold > 9] Room -> room
* Same -> bar
* Same -> END
* Cellar
    [timer dark start 5 room]
    It is dark.
    Darker.
    * Run [timer dark stop] -> bar
* Break -> nowhere
# room
"Sleep."
`

func load(t *testing.T, files ...string) *open.Target {
	t.Helper()
	target, err := open.FS(sketch.Folder(files...), "", project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return target
}

func theInn(t *testing.T) *open.Target {
	return load(t, "script.txt", inn, "weft.json", `{"variables": {"gold": 3}, "characters": {"oda": "Oda"}}`, "routes/a.route", "expect end")
}

func run(target *open.Target, text string) (*Suite, string) {
	suite := NewSuite(target)
	f, problem := source.Decode("a.route", []byte(text))
	suite.RunFile(target, f, problem, nil)
	var out strings.Builder
	suite.Write(&out, true)
	return suite, out.String()
}

// Each route has its steps parted by semicolons. One that must fail says at which step, and with what words.
func check(t *testing.T, target *open.Target, routes map[string]string) {
	t.Helper()
	for steps, want := range routes {
		suite, out := run(target, strings.ReplaceAll(steps, "; ", "\n"))
		line, words, _ := strings.Cut(want, " ")
		said := strings.Contains(out, "a.route:"+line+":") && strings.Contains(out, words)
		if (suite.Failed() == 0) != (want == "") || want != "" && !said {
			t.Errorf("%s\nwant %q, and got\n%s", steps, want, out)
		}
	}
}

func TestStories(t *testing.T) {
	check(t, theInn(t), map[string]string{
		"type Ann; expect line Oda: Evening, Ann. You've 3 coins.; expect command bg inn; expect name = Ann": "",
		"type; expect line oda: Evening, Kit...; Expect: gold >= 3; expect luck = 0; expect gold != 4":       "",
		"type; roll 4; pick Dice; expect line “You throw a 4… or so.”; expect line ...coins.":                "",
		"type; pick Dice; roll 2; expect luck = 2":                                                           "",
		"type; pick Soup; expect disabled Soup; expect no option Room; back; expect gold = 3":                "",
		"set gold = 10; type; pick Room; expect ending \"Sleep.\"; expect ending script#room":                "",
		"start script#bar; set gold = 0; expect options Dice | Soup | Same | Same | C... | Break":            "",
		"type; pick #4; expect end":                    "",
		"type; pick Cellar; wait; expect ending #room": "",
		"type; pick Cellar; expect line It is dark.; wait here; expect no line Darker.; expect end": "",
		"type; pick Break; expect error missing_node":                                               "",
		"type; set gold = 50; pick Dice; expect option Room":                                        "",

		"type; expect line Evening, Kit. You've 4 coins.":                  "2 + Evening, Kit. You’ve 3 coins.",
		"type; pick Dice; expect line ...coins.; expect line You throw...": "4 not after",
		"type; expect line ...coins.; expect line ...coins.":               "3 not after",
		"type; roll 4; pick Dice; expect line \"You throw a ...\"":         "4 no such line",
		"type; expect no line ...coins.":                                   "2 there was such a line",
		"type; pick Sopu":                                                  "2 + Soup",
		"type; pick Same":                                                  "2 such as #3",
		"type; pick Soup; pick Soup":                                       "3 disabled",
		"type; expect disabled Soup":                                       "2 not disabled",
		"type; expect no option D...":                                      "2 has this option",
		"type; expect options Dice | Soup":                                 "2 + Dice | Soup | Same",
		"pick Dice":                                                        "1 the story asks for text, which a type step gives",
		"type\npick 1":                                                     "2 no option has this text: to pick by number, write #1",
		"type; expect gold < 3":                                            "2 + gold = 3",
		"type; expect glod = 0":                                            "2 + gold",
		"set glod = 1; expect no error":                                    "1 no variable",
		"type; expect end":                                                 "2 at a menu",
		"type; pick #4; expect ending Sleep.":                              "3 another ending",
		"type; pick #4; pick Dice":                                         "3 has ended",
		"type; pick Break":                                                 "2 [missing_node]",
		"type; pick Break; expect end":                                     "3 [missing_node]",
		"type; wait":                                                       "2 no timer",
		"type; roll 3; pick Soup":                                          "3 nothing drew",
		"start scrip; expect end":                                          "1 did you mean",
		"language tlh; expect end":                                         "1 no language",
		"pcik Dice":                                                        "1 did you mean \"pick\"",
		"type; seed 3":                                                     "2 too late",
		"expect gold":                                                      "1 cannot be read",
		"tick 1.5":                                                         "1 cannot be read",
		"// Nothing.":                                                      "1 no steps",
		"type; # one; expect gold = 3; # two; pick Soup; expect gold = 3": "6 1 passed, 1 failed",
	})
}

func TestWorlds(t *testing.T) {
	graph := `variables jumps number 0
		frame = event.update then>test
		test = flow.branch cond<key true>count
		key = input.pressed key=Space
		count = var.set name=jumps value<more then>say
		more = math.add a<now.value b=1
		now = var.get name=jumps
		say = debug.log message=Hop
		hit = event.on type=hit then>die
		die = entity.despawn`
	check(t, load(t, "g.esgraph", graph), map[string]string{
		"press Space; press Space; tick; expect jumps of main = 2; expect log Hop; expect log main: Hop": "",
		"hold Space; tick 5; expect jumps of main = 1; tick; expect no log":                              "",
		"tick; set jumps of main = 7; press Space; expect jumps of main = 8":                             "",
		"set Transform.position.x of main = 2.5; expect Transform.position.x of main = 2.5":              "",
		"dt 0.5; tick 1 second; emit hit to main; tick; expect count of main = 0":                        "",
		"press Space; expect log Hop; expect log Hop":                                                    "3 no such log",
		"press space":                   "1 + Space",
		"tick; despawn mian":            "2 + main",
		"tick; expect jums of main = 0": "2 no variable or field",
		"tick 99999999999":              "1 more than",
		"tick; expect end":              "2 no story has begun",
	})
}

func TestARouteFileIsNoScript(t *testing.T) {
	if target := theInn(t); len(target.Units) != 1 || fmt.Sprint(Find(target.Files)) != "[routes/a.route]" {
		t.Error(target.ScriptNames(), Find(target.Files))
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	if suite, out := run(theInn(t), "\ufeff#First\r\n\tTYPE  Ann \r\n\r\n  pick\u00a0Soup\r\nexpect gold==1"); suite.Failed() > 0 {
		t.Error(out)
	}
}

func TestCoverageAndJUnit(t *testing.T) {
	suite, out := run(theInn(t), "type\n# <good> & \x01\npick Dice\n# bad\npick Tea")
	if !strings.Contains(out, "Showed 2 of 5 lines (40%), and picked 1 of 8 options.") || !strings.Contains(out, "script.txt:16  Darker.") || strings.Contains(out, "\x01") {
		t.Error(out)
	}
	data, _ := suite.JUnit(0)
	var parsed struct {
		Suite junitSuite `xml:"testsuite"`
	}
	if err := xml.Unmarshal(data, &parsed); err != nil || parsed.Suite.Tests != 2 || parsed.Suite.Failures != 1 || parsed.Suite.Cases[0].Failure != nil ||
		parsed.Suite.Cases[1].Line != 5 || !strings.Contains(parsed.Suite.Cases[1].Failure.Details, "* Dice") {
		t.Errorf("%v\n%s", err, data)
	}
}

func TestJUnitHidesNoFailure(t *testing.T) {
	suite, _ := run(theInn(t), "type\n# a\npick Dice\n# a (2)\npick Dice\n# a\npick Tea")
	for least, failures := range map[float64]int{40: 0, 41: 1} {
		data, _ := suite.JUnit(least)
		var parsed struct {
			Suites []junitSuite `xml:"testsuite"`
		}
		if err := xml.Unmarshal(data, &parsed); err != nil || parsed.Suites[0].Cases[2].Name != "a (3)" || parsed.Suites[1].Failures != failures {
			t.Errorf("%v\n%s", err, data)
		}
	}
}

func TestABrokenScriptIsShownOnce(t *testing.T) {
	target, err := open.FS(fstest.MapFS{"script.txt": {Data: []byte("Hello.\n[if x]\n")}}, "", project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	_, out := run(target, "# a\nexpect end\n# b\nexpect end")
	if strings.Count(out, "[syntax]") != 1 || !strings.Contains(out, "b (the error at script.txt:2:1, as above)") {
		t.Error(out)
	}
}

// A player who dawdles, types, rolls back and picks at random is recorded, and the route must end with the variables as they left them.
func TestARecordedGameReplays(t *testing.T) {
	target, steps := theInn(t), ""
	for seed := range uint64(300) {
		chance, g := rand.New(rand.NewPCG(seed, 0)), target.Public().NewGame(weft.Options{Seed: seed})
		r := NewRecorder(Setup{Target: target, Seed: seed})
		s, _ := g.Start("")
		for turn := 0; ; turn++ {
			for e := g.Next(); e != nil; e = g.Next() {
				r.Event(g, e)
			}
			if s.Waiting() == weft.Ended || turn > 20 && s.Waiting() == weft.WaitPick {
				break
			}
			switch act := chance.IntN(8); {
			case act == 0:
				_ = s.Back() // there may be nothing to go back to
			case act == 1:
				g.UpdateSeconds(6)
			case s.Waiting() == weft.WaitText:
				name := []string{"", "Ann", ` "A" ... #`}[chance.IntN(3)]
				if s.Answer(name) == nil {
					r.Typed(s, name)
				}
			case s.Waiting() == weft.WaitPick:
				_ = s.Pick(chance.IntN(len(s.Options()))) // it may be disabled
			default:
				s.Advance()
			}
		}
		text := fmt.Sprintf("%sexpect gold = %v\nexpect luck = %v\nexpect name = %q\n", r.Bytes(), g.Get("gold"), g.Get("luck").Float(), g.Get("name").String())
		if suite, out := run(target, text); suite.Failed() > 0 {
			t.Fatalf("seed %d:\n%s\n%s", seed, text, out)
		}
		steps += text
	}
	for _, step := range []string{"\nwait\n", "\nwait here\n", "\npick #", "\nexpect error", "\nexpect ending"} {
		if !strings.Contains(steps, step) {
			t.Errorf("no game had the step %q", step)
		}
	}
}
