package explore

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/trace"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

type object = map[string]any

func load(t *testing.T, files ...string) *open.Target {
	t.Helper()
	target, err := open.FS(sketch.Folder(files...), "", project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return target
}

// explored leaves the time limit far off, so that a slow machine changes no result.
func explored(t *testing.T, target *open.Target, o Options) *Report {
	t.Helper()
	o.MaxTime, o.Plays = time.Hour, cmp.Or(o.Plays, -1)
	return Search(t.Context(), target, o)
}

// outline writes a report as `complete; ending=picks ...; !unreached ...; code=picks ...`.
func outline(r *Report) string {
	parts := []string{map[bool]string{true: "complete", false: "incomplete"}[r.Complete]}
	for _, e := range r.Endings {
		parts = append(parts, e.Text+"="+strings.TrimSpace(e.Start+" "+e.Choose))
	}
	for _, l := range r.Unreached {
		parts = append(parts, "!"+l.Text)
	}
	for _, p := range r.Problems {
		parts = append(parts, fmt.Sprintf("%s@%d=%s", p.Code, p.Line, p.Choose))
	}
	return strings.Join(parts, "; ")
}

const talkScene = `{"entities": [{"id": 1, "name": "Door", "components": [{"type": "ScriptGraphAgent", "data": {"graph": "g.esgraph"}}]}]}`

func withScene(graph, talk string) []string {
	return []string{"weft.json", `{"scene": "s.esscene"}`, "s.esscene", talkScene, "g.esgraph", "go = event.start then>talk\ntalk = story.start script=talk\n" + graph, "talk.txt", talk}
}

func script(text string) []string { return []string{"script.txt", text} }

// manyVariables sets so many that a state keeps only those that have changed.
func manyVariables() (text string) {
	for i := range 100 {
		text += fmt.Sprintf("[v%d = %[1]d]\n", i)
	}
	return text
}

func TestReports(t *testing.T) {
	for _, c := range []struct {
		name      string
		files     []string
		want, why string
	}{
		{"each outcome of a draw", script("[n = random(1, 3)]\n[if n == 3]\nThree -> END\n[endif]\nOther"), "complete; Other=roll=1; Three=roll=3", ""},
		{"a wide draw that only shows", script("You find {random(1, 5000)} shells\n* Go\nBye"), "complete; Bye=1", ""},
		{"a draw that shows, before one that steers", script("{random(3, 9)}\n-> END if random(1, 2) == 1\nOn\n* Go\n{random(1, 6)}\nBye"), "complete; 3=roll=3,roll=1; Bye=roll=3,roll=2,1", ""},
		{"draws that only show cost no pick", script("Go\n* A\n  Far\n  * On\n* B\n  {random(1, 6)} {random(1, 6)}\nBye"), "complete; Bye=2", ""},
		{"a timer that only a slow reader lets run out", script("[timer t start 3 slow] Hurry\n[timer t stop] Made it -> END\n# slow\nToo slow"),
			"incomplete; Made it=; !Too slow", "script.txt:4: this is shown only when a timer runs out away from a menu"},
		{"a timer that begins at the end of a line", script("Hurry [timer t start 3 slow]\n[timer t stop] Made it -> END\n# slow\nToo slow"), "incomplete; Made it=; !Too slow", "away from a menu"},
		{"a timer over an input", script("[timer t start 3 slow] [input name]\n[timer t stop] Made it -> END\n# slow\nToo slow"), "incomplete; Made it=; !Too slow", "away from a menu"},
		{"a timer over a wait", script("[timer t start 3 slow] Go\n* A [x = 1] [wait 2] [timer t stop]\nMade it -> END\n# slow\n-> END if x == 1\nToo slow"),
			"incomplete; Made it=1; Too slow=wait", "script.txt:1: the story ends here only"},
		{"a timer over an assignment in a line", script("[timer t start 3 slow] Go\n* A\nHa [set_flag x = 1]\n[timer t stop] Made it -> END\n# slow\n[if x]\nOdd\n[endif]\nToo slow"),
			"incomplete; Made it=1; Too slow=wait; !Odd", "just after what it sets"},
		{"an older timer that a slow player lets run out first", script("[timer a start 9 old] One\n* A [x = 1]\n[timer b start 1 new] Two\n* B [timer a stop] [timer b stop] -> END\n# old\n[timer b stop]\n[if x]\nOdd\n[endif]\nOld -> END\n# new\n[timer a stop] New"),
			"incomplete; Old=wait; Two=1,1; New=1,wait; !Odd", "script.txt:8: this is shown only"},
		{"a timer over lines that adds nothing", script("[timer t start 3 slow] Hurry [sfx tick] up\nWhich?\n* Red\nMade it -> END\n# slow\nToo slow -> END\nCut"),
			"complete; Made it=1; Too slow=wait; !Cut", ""},
		{"a wide draw that steers", script("-> rare if random(1, 5000) == 777\nPlain -> END\n# rare\nRare"), "incomplete; Plain=roll=1; Rare=roll=777", "more than 100 outcomes"},
		{"rolling until it comes right", script("# a\n-> a if random(1, 2) == 1\nOut"), "incomplete; Out=roll=2", "too many random draws"},
		{"a name that only shows", script("[input name Who? default=Kit]\nBye {name}"), "complete; Bye Kit=", ""},
		{"a password", script("[input a A?]\n[input word Word?]\n-> in if word == \"open, please\"\nNo -> END\n# in\nYes"), `incomplete; No=; Yes=text=,text=open\, please`, "what the player types"},
		{"a query of the game's", []string{"weft.json", `{"verbs": {"rich": {"pure": true, "outputs": {"result": "bool"}}}}`, "script.txt", "# a\nHm\n* Wait -> a\n* [show_if rich()] Buy\nBought"},
			"incomplete; !Buy; !Bought", `answers to "rich"`},
		{"a counter that only shows", script("# a\n{n} sheep\n* More [n += 1] -> a\n* Sleep\nZzz"), "complete; Zzz=2", ""},
		{"visits compared with a number", script("# a\nAgain?\n* Yes -> a\n* [show_if visits(\"a\") > 2] Tire\nTired"), "complete; Tired=1,1,2", ""},
		{"visits among many variables", script(manyVariables() + "# a\nAgain?\n* Yes -> a\n* [show_if visits(\"a\") > 2] Tire\nTired"), "complete; Tired=1,1,2", ""},
		{"a counter that only rises, compared with a number", script("# a\nCount?\n* Yes [n += 1] -> a\n* [show_if n > 2] Tire\nTired"), "complete; Tired=1,1,1,2", ""},
		{"a counter with no bound", script("# a\nCount?\n* Yes [n += 1] -> a\n* [show_if n % 2 == 5] Never\n* No\nDone"), "incomplete; Done=2; !Never", "n may have no bound"},
		{"a script's visits with no bound", []string{"script.txt", "-> inn", "inn.txt", "More?\n* Yes -> inn\n* [show_if visits(\"inn\") % 2 == 5] Never\n* No\nDone"},
			"incomplete; Done=2; !Never", `visits("inn") may have no bound`},
		{"a warning in what only shows", script("Go\n* A [x = 1]\n* B [x = \"one\"]\nOn\n* C\nSo {x - 1}"), "complete; So 0=1,1; eval@6=2,1", ""},
		{"what only a timer's target reads", script("[timer t start 9 late] Go\n* A\n* B [x = 1]\nHurry\n* Done -> END\n# late\n-> one if x\nNone -> END\n# one\nOne"),
			"complete; None=wait; Hurry=1,1; One=2,wait", ""},
		{"a local that only a timer's target reads", script("[local x = 0]\n[timer t start 9 late] Go\n* A\n* B [x = 1]\nHurry\n* Done -> END\n# late\n-> one if x\nNone -> END\n# one\nOne"),
			"complete; None=wait; Hurry=1,1; One=2,wait", ""},
		{"a local that only the caller of a label reads", script("[local x = 0]\n[call ask]\n-> one if x\nNone -> END\n# one\nOne -> END\n# ask\nGo\n* A\n* B [x = 1]\nSure?\n* Yes"),
			"complete; None=1,1; One=2,1", ""},
		{"a result that only the caller reads", []string{"script.txt", "[call ask into got=x]\n-> one if got\nNone -> END\n# one\nOne", "ask.txt", "[local x = 0]\nGo\n* A\n* B [x = 1]\nSure?\n* Yes"},
			"complete; None=1,1; One=2,1", ""},
		{"a copy that only the caller reads", []string{"script.txt", "[call ask]\n-> one if copy\nNone -> END\n# one\nOne", "ask.txt", "Go\n* A\n* B [x = 1]\nSure?\n* Yes [copy = x]"},
			"complete; None=1,1; One=2,1", ""},
		{"a trap with two doors", script("Go\n* A -> a\n* B -> b\n* Out -> END\n# a\nAa\n* On -> b\n# b\nBb\n* On -> c\n# c\nCc\n* On -> a"), "complete; Go=3; trap@6=1; trap@9=2", ""},
		{"a loop whose only exit fails", script("# a\nGo\n* Stay -> a\n* Leave -> gone"), "complete; missing_node@4=2", ""},
		{"a loop with no menu, entered twice", script("Go\n* A -> a\n* B -> b\n# a\nOne\n# b\nTwo -> a"), "complete; step_budget@5=1", ""},
		{"a loop of draws with no menu", script("# a\n[if random(1, 2) == 1]\nOne\n[endif]\nTwo -> a"), "complete; step_budget@1=roll=1", ""},
		{"a loop of lines that a timer ends", script("[timer t start 3 open]\n# a\nKnock -> a\n# open\nOpen"), "complete; Open=", ""},
		{"a wording that never shows", script("{@vary}Hello{@or}Again{@/vary}, {@if x}friend{@else}you{@/if}\nBye"), "complete; Bye=; !Again; !friend", ""},
		{"a line for a second playthrough", script("[lasting won = false]\n[if won]\nWelcome back\n[endif]\n[won = true] Bye"), "complete; Bye=", ""},
		{"an ending for a second playthrough", script("[lasting won = false]\n[if won]\nTrue end -> END\n[endif]\n[won = true] Bye"), "incomplete; Bye=", "in a later playthrough"},
		{"typed variables that only show", script("[var n = 0]\n[lasting seen = []]\n# a\n{n} {@list seen}\n* More [n += 1] [seen += \"x\"] -> a\n* Sleep\nZzz"), "complete; Zzz=2", ""},
		{"a broken start", script("[if x]\nHi"), "incomplete; syntax@1=", ""},
		{"what is unreached comes in the order written", script("Hi\n* a\n* [show_if false] b\n    B.\n* [show_if false] c"), "complete; Hi=1; !b; !B.; !c", ""},
		{"a script that nothing leads to", []string{"script.txt", "Hi", "draft.txt", "Cut [sfx a] {@b}it{@/b}"}, "complete; Hi=; !Cut it", ""},
		{"a scene's story", withScene("", "Hi [emit open Door]\n* [once] Ask\n* Leave"), "complete; Hi=talk 1", ""},
		{"an event for nobody", withScene("", "[emit open Window] Hi"), "complete; Hi=talk; eval@1=", ""},
		{"a global that the world sets", withScene("on = event.on type=x then>set\nset = global.set name=key value=true", "# a\nHi\n* Wait -> a\n* [show_if key] Open"),
			"incomplete; !Open", `the world sets "key"`},
		{"a loop that the world can end", withScene("on = event.on type=x then>stop\nstop = story.stop", "# a\nHi\n* Wait -> a"), "complete", ""},
		{"a line for a second visit", withScene("", "[if met]\nYou again\n[endif]\n[met = true] Bye"), "complete; Bye=talk", ""},
		{"a fault on a second visit", withScene("", "-> gone if met\n[met = true] Bye"), "incomplete; Bye=talk", "after an earlier story"},
		{"a called graph", []string{"script.txt", "Go\n* A [n = 1]\n* B\nOn\n* C\n[call copy]\n-> one if m\nNone -> END\n# one\nOne",
			"copy.esgraph", "in = graph.input then>set\nset = global.set name=m value<get.value\nget = global.get name=n"}, "complete; One=1,1; None=2,1", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			r := explored(t, load(t, c.files...), Options{MaxStates: 100, patience: 1000})
			if why := strings.Join(r.Why, "\n"); outline(r) != c.want || !strings.Contains(why, c.why) || r.Complete != (why == "") {
				t.Errorf("got  %s\nwant %s\nwhy: %s", outline(r), c.want, why)
			}
		})
	}
}

func TestAnEndingThatShowsADrawReadsAsItReplays(t *testing.T) {
	target := load(t, script("You find {random(1, 5000)} shells")...)
	r := explored(t, target, Options{})
	checkReplays(t, target.Project, r)
	if len(r.Endings) != 1 || r.Endings[0].Choose != "" {
		t.Error(outline(r))
	}
}

func TestStatesMergeOnceNothingReadsThem(t *testing.T) {
	for name, chapter := range map[string]string{
		"never read":           "Door\n* Left [left_# = true]\n* Right\n",
		"read at once":         "Door\n* Left [left_# = true]\n* Right\nHall\n* On\n[if left_#]\nYou went left\n[endif]\n",
		"read across a call":   "Door\n* Left [left_# = true]\n* Right\n[call aside]\n[if left_#]\nYou went left\n[endif]\n",
		"only added up":        "Door\n* Left [score += #]\n* Right\nYou have {score}\n",
		"once-only":            "Door\n* [once] Left\n* [once] Right\n",
		"drawn with no pick":   "[if random(1, 2) == 1]\nHeads\n[else]\nTails\n[endif]\n",
		"overwritten, then on": "Door\n* Left [side = #]\n* Right\nHall\n* On [side = 0]\n[if side]\nNever\n[endif]\n",
	} {
		var story strings.Builder
		for i := range 40 {
			story.WriteString(strings.ReplaceAll(chapter, "#", fmt.Sprint(i+1)))
		}
		r := explored(t, load(t, "script.txt", story.String()+"The end -> END\n# aside\nAside\n* Back\n[return]"), Options{MaxStates: 200, patience: 1})
		if !r.Complete || len(r.Endings) != 1 {
			t.Errorf("%s: %v states, %v", name, r.States, r.Why)
		}
	}
}

func TestADeadEndKeepsOnlyItsOwnLineLive(t *testing.T) {
	s := sketch.NewFlow()
	from, pin := "0", ""
	for range 40 {
		line := s.Add("dialogue", object{"text": "Well?", "choices": []object{{"id": "ask", "text": "Ask", "onceOnly": true}, {"id": "on", "text": "On"}}})
		s.Wire(from, pin, line, "0")
		from, pin = line, "on"
	}
	s.Wire(from, pin, s.Add("end", object{}), "0")
	target := load(t, "project.json", `{"startupScript": "main.json"}`, "main.json", s.JSON())
	if r := explored(t, target, Options{MaxStates: 200, patience: 1}); !r.Complete || r.States != 80 {
		t.Errorf("%v states, %v", r.States, r.Why)
	}
}

// Shown again with no option left, a line follows its onward wire once, and then ends the story.
func TestALineRemembersWhetherItWasLeftByAPick(t *testing.T) {
	menu := func(once bool) (*sketch.Flow, string) {
		s := sketch.NewFlow()
		line := s.Add("dialogue", object{"text": "Well?", "choices": []object{{"id": "go", "text": "Go", "onceOnly": once}}})
		s.Wire("0", "", line, "0")
		return s, line
	}
	main, line := menu(true)
	call := main.Add("runScript", object{"script": "other.json"})
	main.Wire(line, "go", call, "0")
	main.Wire(line, "", call, "0")
	other, line := menu(false)
	other.Wire(line, "go", other.Add("end", object{}), "0")
	target := load(t, "project.json", `{"startupScript": "main.json"}`, "main.json", main.JSON(), "other.json", other.JSON())
	if got, want := outline(explored(t, target, Options{patience: 1})), "complete; Well?=1,1,1"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// maze has 2³⁰ states before its last scenes, one of which needs the same pick sixty times.
func maze() string {
	var story, all strings.Builder
	for i := range 30 {
		fmt.Fprintf(&story, "Door\n* Left [f%d = true]\n* Right\n* Give up -> END\n", i)
		fmt.Fprintf(&all, "f%d and ", i)
	}
	return story.String() + "-> END if " + all.String() + "true\n# gym\nTrain?\n* Rest -> gym\n* Lift [might += 1] -> gym\n* Leave -> END\n* [show_if might >= 60] Break the wall\nFree"
}

func TestSteeringFindsWhatLiesPastTheLimit(t *testing.T) {
	target := load(t, "script.txt", maze())
	r := explored(t, target, Options{MaxStates: 500})
	if r.Complete || r.States != 500 || len(r.Unreached) > 0 || !slices.ContainsFunc(r.Endings, func(e Ending) bool { return e.Text == "Free" }) {
		t.Errorf("%v states: %s", r.States, outline(r))
	}
	checkReplays(t, target.Project, r)
}

func TestTheReportDoesNotDependOnTheWorkers(t *testing.T) {
	target := load(t, "script.txt", maze())
	var want []byte
	for _, workers := range []int{1, 3, 8} {
		got, _ := json.Marshal(explored(t, target, Options{MaxStates: 20_000, Workers: workers, patience: 5000}))
		if want != nil && string(got) != string(want) {
			t.Errorf("with %d workers:\n%s\nwith one:\n%s", workers, got, want)
		}
		want = got
	}
}

func TestLimitsStopTheSearchAndAreNamed(t *testing.T) {
	target := load(t, "script.txt", maze())
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	for want, r := range map[string]*Report{
		"--max-time":   Search(t.Context(), target, Options{MaxTime: 20 * time.Millisecond}),
		"--max-memory": explored(t, target, Options{MaxMemory: 4 << 20, MaxStates: 1 << 30, patience: 1}),
		"interrupted":  Search(interrupted, target, Options{}),
	} {
		if r.Complete || !strings.Contains(r.Why[0], want) || len(r.Problems) > 0 || r.Missed() != "Not reached" {
			t.Errorf("want %s, and got %v", want, r.Why)
		}
	}
}

func TestTheGamesVerbsAreNeverCalled(t *testing.T) {
	verbs := new(verb.Registry)
	for name, effect := range map[string]verb.Effect{"charge": verb.Irreversible, "grant": verb.Writes} {
		verbs.Add(&verb.Verb{Name: name, Effect: effect, Run: func(*verb.Call) error { panic("called") }})
	}
	for story, want := range map[string]string{"[charge] Paid": "complete; Paid=", "[grant] Given": "incomplete; Given="} {
		target, _ := open.FS(sketch.Folder(script(story)...), "", project.Options{Verbs: verbs})
		r := explored(t, target, Options{patience: 1})
		if outline(r) != want {
			t.Errorf("%s: %s", story, outline(r))
		}
	}
}

func TestSettingsApplyBeforeTheStart(t *testing.T) {
	r := explored(t, load(t, script("Go\n* A\nSo {gold - 1}")...), Options{Set: []trace.Setting{{Name: "gold", Value: weft.Value(value.OfString("lots"))}}})
	if outline(r) != "complete; So =1; eval@3=1" {
		t.Error(outline(r))
	}
}

func TestInputOptions(t *testing.T) {
	export := func(kind, test string) []string {
		return []string{"project.json", `{"startupScript": "main.json"}`, "main.json", `{"nodes": {"0": {"type": "start"},
			"1": {"type": "dialogue", "text": "Ask", "choices": [{"id": "i", "text": "Value", "inputType": "` + kind + `"}, {"id": "ok", "text": "OK"}]},
			"t": ` + test + `, "2": {"type": "branch"}, "3": {"type": "dialogue", "text": "Right"}, "4": {"type": "dialogue", "text": "Wrong"}}, "connections": [
			{"source": "0", "target": "1", "sourceHandle": "source-0-"}, {"source": "1", "target": "2", "sourceHandle": "source-1-ok"},
			{"source": "1", "target": "t", "sourceHandle": "source-1-` + kind + `-value-i", "targetHandle": "target-t-` + kind + `-1"},
			{"source": "t", "target": "2", "sourceHandle": "source-t-boolean-", "targetHandle": "target-2-boolean-condition"},
			{"source": "2", "target": "3", "sourceHandle": "source-2-true"}, {"source": "2", "target": "4", "sourceHandle": "source-2-false"}]}`}
	}
	for want, files := range map[string][]string{
		"complete; Wrong=2; Right=text=true,2":   export("boolean", `{"type": "equalBool", "value2": true}`),
		"incomplete; Wrong=2; Right=text=451,2":  export("integer", `{"type": "equalInt", "value2": 451}`),
		"incomplete; Wrong=2; Right=text=moon,2": export("string", `{"type": "equalString", "value2": "moon"}`),
	} {
		if got := outline(explored(t, load(t, files...), Options{patience: 1})); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
