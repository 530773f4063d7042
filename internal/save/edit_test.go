package save_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft"
)

// edit is a game that is saved after some moves, loaded into an edited project, and played on.
type edit struct {
	old    files
	before string
	now    files
	after  string
	want   string // what is seen from the load on, or bad_save
}

func (e edit) check(t *testing.T) {
	t.Helper()
	h := play(t, e.old, e.before)
	if e.want == "bad_save" {
		if err := e.now.load(t, nil).NewGame(weft.Options{}).Load(h.save()); !isBadSave(err) {
			t.Errorf("it loads, with the error %v", err)
		}
		return
	}
	loaded := h.into(e.now, weft.Options{})
	twice := loaded.into(e.now, weft.Options{})
	equal(t, loaded.do(e.after).saw(), e.want)
	if want := strings.ReplaceAll(e.want, "!save_moved ", ""); len(twice.Stories()) > 0 && !strings.HasPrefix(want, "[") {
		equal(t, "saved again: "+twice.do(e.after).saw(), "saved again: "+want)
	}
}

func checkEdits(t *testing.T, edits map[string]edit) {
	for name, e := range edits {
		t.Run(name, e.check)
	}
}

func TestEditedLines(t *testing.T) {
	s := script("One.\nThe second lien.\nThree.\nFour.\n")
	branches := script("One.\n[if false]\nNo.\n[else]\nLast words.\n[endif]\n")
	twins := script("Tea?\nYes.\nMilk?\nYes.\nSugar?\nYes.\nGood.\n")
	shops := files{
		"script.txt": "[call a]\nHome.\n", "a.txt": "Baker.\nAnything else today?\nCome again.\nCrumbs.\n",
		"b.txt": "Smith.\nAnything else today?\nCome again.\nSparks.\n",
	}
	checkEdits(t, map[string]edit{
		"added":             {s, ".", script("Zero.\nOne.\nHalf.\nThe second lien.\nNew.\nThree.\n"), ".", "The second lien. New."},
		"corrected":         {s, ".", s.replace("lien", "line"), ".", "The second line. Three."},
		"all corrected":     {s, ".", s.replace(".", "!"), ".", "The second lien! Three!"},
		"rewritten":         {s, ".", s.replace("The second lien", "Other"), ".", "!save_moved Other. Three."},
		"given an id":       {s, ".", s.replace("lien.", "lien. [id two]"), ".", "The second lien. Three."},
		"moved":             {s, ".", script("Four.\nThree.\nOne.\nThe second lien.\n"), ".", "The second lien. END"},
		"moved far":         {s, ".", script("One.\nThree.\nFour.\n" + strings.Repeat("Filler.\n", 20) + "The second lien.\nAfter.\n"), ".", "!save_moved The second lien. After."},
		"removed":           {s, ".", s.replace("The second lien.\n", ""), ".", "!save_moved Three. Four."},
		"removed with next": {s, ".", script("One.\nFour.\n"), "", "!save_moved Four."},
		"last removed":      {s, "...", s.replace("Four.\n", ""), "", "!save_moved END"},
		"last of a branch":  {branches, ".", branches.replace("Last words.\n", ""), "", "!save_moved END"},
		"nothing is left":   {s, ".", script("A wholly.\nDifferent.\nTale of.\nOther things.\n"), "", "bad_save"},
		"script is broken":  {s, ".", s.replace("One.", "[if"), "", "bad_save"},
		"to a new file":     {s, ".", script("One.\n-> b\n").with("b.txt", "The second lien.\nThree.\n"), ".", "!save_moved The second lien. Three."},

		"twin added above": {twins, "...", twins.replace("Tea?", "Cake?\nYes.\nTea?"), ".", "Yes. Sugar?"},
		"twin above cut":   {twins, "...", twins.replace("Tea?\nYes.", "Tea?"), ".", "Yes. Sugar?"},
		"this twin cut":    {twins, "...", twins.replace("Milk?\nYes.", "Milk?"), ".", "!save_moved Sugar? Yes."},
		"this twin mended": {twins, "...", twins.replace("Milk?\nYes.", "Milk?\nYes!"), ".", "Yes! Sugar?"},

		"mended, with a copy in another script": {shops, ".", shops.with("a.txt", "Baker.\nAnything else to-day?\nCome again.\nCrumbs.\n"), "..", "Anything else to-day? Come again. Crumbs."},
		"cut, with a copy in another script":    {shops, ".", shops.with("a.txt", "Baker.\nCome again.\nCrumbs.\n"), ".", "!save_moved Come again. Crumbs."},
	})
}

func TestEditedMenus(t *testing.T) {
	const options = "* [once] Ask about tea\n    Hot.\n    -> top\n* [once] Ask about milk\n    Cold.\n    -> top\n* Leave\nBye.\n"
	s := script("[sfx door] Hello.\n# top\nWhat now?\n" + options)
	silent := script("# top\n" + options)
	ending := script("Well?\n* Sleep\n    The bell rings.\n    -> END\n* Stay\nMorning.\n")
	twins := script("# a\nCat?\n* [once] Yes\n* No\nDog?\n* [once] Yes\n* No\n-> a\n")
	checkEdits(t, map[string]edit{
		"option added":       {s, ".1.", s.replace("now?\n", "now?\n* Wave\n"), "2", "What now? (Wave/Ask about milk/Leave) Cold."},
		"used one reworded":  {s, ".1.", s.replace("Ask about tea", "Tea, please"), "", "What now? (Ask about milk/Leave)"},
		"used one removed":   {s, ".1.", s.replace("* [once] Ask about tea\n    Hot.\n    -> top\n", ""), "", "!save_moved What now? (Ask about milk/Leave)"},
		"used one replaced":  {s, ".1.", s.replace("Ask about tea\n    Hot", "Sing\n    La"), "", "!save_moved What now? (Sing/Ask about milk/Leave)"},
		"options swapped":    {s, ".1.", s.replace("tea\n    Hot", "milk\n    Cold", "milk\n    Cold", "tea\n    Hot"), "1", "What now? (Ask about milk/Leave) Cold."},
		"rule added":         {s, ".", s.replace("* Leave", "* [show_if false] Leave"), "", "What now? (Ask about tea/Ask about milk)"},
		"question removed":   {s, ".", s.replace("# top\nWhat now?\n", "", "[sfx door]", "# top\n[sfx door]"), "1", "!save_moved Hello. (Ask about tea/Ask about milk/Leave) Hot."},
		"question made mute": {s, ".", s.replace("What now?\n", ""), "1", "!save_moved (Ask about tea/Ask about milk/Leave) Hot."},
		"lead-in rewritten":  {s, ".", s.replace("Hello.", "Good day.\nSit.", "What now?", "Speak.\nGo on."), "3", "!save_moved Go on. (Ask about tea/Ask about milk/Leave) Bye."},
		"menu removed":       {s, ".", script("Hello.\nWhat now?\nBye.\n"), ".", "!save_moved What now? Bye."},
		"silent, one added":  {silent, "1.", silent.replace("# top\n", "# top\n* Wave\n"), "", "(Wave/Ask about milk/Leave)"},
		"only reply removed": {ending, "1", ending.replace("    The bell rings.\n", ""), "", "!save_moved END"},
		"twin options":       {twins, "21", twins.replace("# a\n", "# a\nFox?\n* [once] Yes\n* No\n"), "21", "Cat? (Yes/No) Dog? (No) Fox? (Yes/No)"},
	})
}

func TestEditedCalls(t *testing.T) {
	enter := files{"script.txt": "[x = 1] [call b] Back.\nLast.\n", "b.txt": "In.\nOut.\n"}
	flowing := enter.with("script.txt", "Aa[call b] bb[sfx z].\nLast.\n")
	picked := enter.with("script.txt", "Go?\n* Yes [call b] -> far\n* No\nNear.\n# far\nFar.\n")
	leaving := picked.replace(" [call b]", "", "Go?", "Go? [exit: call b]")
	timer := script("[timer bomb start 2 boom]\nTick.\n-> END\n# boom\nBoom.\n")
	checkEdits(t, map[string]edit{
		"caller edited":       {enter, "", enter.replace("[x = 1]", "[x = 1] New.\n[sfx a]"), "..", "In. Out. Back."},
		"call added before":   {enter, "", enter.replace("[call b]", "[call c] [call b]").with("c.txt", "C.\n"), "..", "In. Out. Back."},
		"enter call removed":  {enter, "", enter.replace("[call b]", ""), "...", "!save_moved In. Out. Back. Last."},
		"caller removed":      {enter, "", enter.with("script.txt", "Last.\n{x}\n"), "..", "!save_moved In. Out. Last."},
		"option call removed": {picked, "1", picked.replace("[call b]", ""), "..", "!save_moved In. Out. Far."},
		"option reworded":     {picked, "1", picked.replace("* Yes", "* Of course"), "..", "In. Out. Far."},
		"option removed":      {picked, "1", picked.replace("* Yes [call b] -> far\n", ""), "..", "!save_moved In. Out. Far."},
		"its target too":      {picked, "1", picked.with("script.txt", "Go?\n* No\nNear.\n"), "..", "!save_moved In. Out. Go? (No)"},
		"exit batch added":    {picked, "1", picked.replace("Go?", "Go? [exit: sfx x]"), "..", "In. Out. [sfx x] Far."},
		"gone while leaving":  {leaving, "1", leaving.replace("* Yes -> far\n", ""), "..", "!save_moved In. Out. Far."},
		"flow call removed":   {flowing, "", flowing.replace("[call b]", "[sfx y]"), "..", "!save_moved In. Out. [sfx z]"},
		"callee removed":      {enter, "", enter.with("b.txt", ""), "", "bad_save"},
		"timer kept":          {timer, "s", timer.replace("Tick.", "New.\nTick."), "s", "Tick. Boom."},
		"timer's label gone":  {timer, "s", timer.replace("[timer bomb start 2 boom]\n", "", "# boom\n", ""), "ss", "!save_moved Tick."},
	})
}

func TestEditedVariablesAndNames(t *testing.T) {
	s := files{
		"weft.json":  `{"variables":{"gold":5}}`,
		"script.txt": "[gold += 2]\n-> town\n",
		"town.txt":   "[local n = 0]\n[timer t start 9 inn]\n# inn\n[n += 1]\nInn {gold} {n} {visits(\"inn\")}.\n* [once] Eat -> inn\n* Rest -> inn\n",
	}
	renamed := s.replace("gold", "coins", "inn", "tavern", "town", "city")
	renamed = renamed.with("city.txt", renamed["town.txt"], "town.txt", "")
	mapped := renamed.replace(`5}`, `5},"renamed":{"scripts":{"town":"city"},"labels":{"town#inn":"city#tavern"},"variables":{"gold":"coins"}}`)
	chain := renamed.replace(`5}`, `5},"renamed":{"scripts":{"town":"burg","burg":"city"},"labels":{"city#inn":"tavern"},"variables":{"gold":"cash","cash":"coins"}}`)
	checkEdits(t, map[string]edit{
		"added":            {s, "1", s.replace(`"gold":5`, `"gold":0,"hp":3`, "[local n = 0]", "[local n = 0]\n[local m = 8]", "Inn", "Inn {hp} {m}"), "", "Inn 3 8 7 2 2. (Rest)"},
		"removed":          {s, "1", s.replace("[local n = 0]\n", "", "[n += 1]\n", "", " {n}", ""), "1", "!save_moved Inn 7 2. (Rest) Inn 7 3. (Rest)"},
		"renamed":          {s, "1", mapped, "1", "Inn 7 2 2. (Rest) Inn 7 3 3. (Rest)"},
		"renamed twice":    {s, "1", chain, "sssssssss", "Inn 7 2 2. (Rest) Inn 7 3 3. (Rest)"},
		"renamed, unsaid":  {s, "1", renamed, "", "!save_moved Inn 5 2 2. (Rest)"},
		"old name is back": {mapped.replace("[coins += 2]", "[gold = 1]"), "", mapped.replace("Rest", "Rest {gold}"), "", "Inn 5 1 1. (Eat/Rest 1)"},
	})
}

func TestVisitsKeepEveryNameOfTheirNode(t *testing.T) {
	s := script("# top\n[id first] One.\n* Again -> top\n* Count\n{visits(\"script\")} {visits(\"top\")} {visits(\"first\")}\n")
	parted := s.replace("# top\n", "Before.\n# top\nBetween.\n")
	checkEdits(t, map[string]edit{
		"unchanged": {s, "11", s, "2", "One. (Again/Count) 3 3 3"},
		"parted":    {s, "11", parted, "2", "One. (Again/Count) 3 3 3"},
		"joined":    {parted, "..1.1.", s, "2", "One. (Again/Count) 3 3 3"},
	})
}

func TestEditedJSONDialogue(t *testing.T) {
	s := files{"script.json": `[{"id":"a","text":"One.","next":"b"},{"id":"b","text":"Two.","next":"c"},{"id":"c","text":"Three."}]`}
	checkEdits(t, map[string]edit{
		"reworded and moved": {s, ".", files{"script.json": `[{"id":"a","text":"One.","next":"b"},{"id":"c","text":"Three."},{"id":"b","text":"Two!","next":"c"}]`}, ".", "Two! Three."},
		"removed":            {s, ".", s.replace(`"b"},{"id":"b","text":"Two.","next":`, ""), "", "!save_moved !save_moved Three."},
		"id renamed":         {s, ".", s.replace(`"b"`, `"z"`).with("weft.json", `{"renamed":{"labels":{"script#b":"script#z"}}}`), ".", "Two. Three."},
		"now a script.txt":   {s, ".", script("One.\nTwo.\nThree.\n"), ".", "!save_moved Two. Three."},
	})
}

func TestEditedStoryFlow(t *testing.T) {
	const end, run = `{"type":"end"}`, `{"type":"runScript","script":"sub.json"}`
	s := export("", flow("0>1 1:oa>2 2>1 1:b>3 3>4 4>9", "1", "Ask?|oa=Name|b=Go", "2", "Mira.", "3", "Bye.", "4", "Gone.", "9", end))
	call := export("", flow("0>1 1:output>2 2>9", "1", run, "2", "Back.", "9", end)).with("sub.json", flow("0>1 1>9", "1", "In.", "9", end))
	typed := s.with("global-variables.json", `{"variables":{"g":{"id":"g","name":"gold","type":"string","value":"lots"}}}`).replace("Ask?", "Ask {gold}?")
	checkEdits(t, map[string]edit{
		"corrected":      {s, "1.", s.replace("Ask?", "Ask me?", "Name", "Name?"), "", "Ask me? (Go)"},
		"other words":    {s, "1.", s.replace("Ask?", "Yes?", "Name", "Who"), "", "!save_moved !save_moved Yes? (Go)"},
		"option added":   {s, "1.", s.with("main.json", flow("0>1 1:oa>2 1:oz>2 1:b>3", "3", "Bye.", "2", "Mira.", "1", "Ask?|oz=Job|oa=Name|b=Go")), "1", "Ask? (Job/Go) Mira."},
		"line removed":   {s, "2", s.with("main.json", flow("0>1 1:b>4 4>9", "1", "Ask?|b=Go", "4", "Gone.", "9", end)), ".", "!save_moved Gone. END"},
		"menu removed":   {s, "", s.with("main.json", flow("0>4 4>9", "4", "Gone.", "9", end)), "", "!save_moved Gone."},
		"nothing near":   {s, "1", s.with("main.json", flow("0>4 4>9", "4", "Gone.", "9", end)), "", "bad_save"},
		"line unwired":   {s, "2", s.with("main.json", flow("0>1 1:b>4 3>4 4>9", "1", "Ask?|b=Go", "3", "Bye.", "4", "Gone.", "9", end)), ".", "Bye. Gone."},
		"call removed":   {call, "", call.with("main.json", flow("0>2 2>9", "2", "Back.", "9", end)), ".", "!save_moved In. Back."},
		"callee renamed": {call, "", call.replace("sub.json", "x/y.json").with("x/y.json", call["sub.json"], "sub.json", "", "weft.json", `{"renamed":{"scripts":{"sub":"x/y"}}}`), ".", "In. Back."},
		"callee removed": {call, "", call.with("sub.json", ""), "", "bad_save"},
		"type changed":   {typed, "", typed.replace(`"string","value":"lots"`, `"integer","value":4`), "1.", "!save_moved Ask lots? (Name/Go) Mira. Ask 4? (Go)"},
	})
}

// counter counts its starts, and after three seconds logs the count.
var counter = files{
	"weft.json": `{"scene":"a.esscene"}`,
	"a.esscene": `{"version":"1.0","entities":[{"id":1,"name":"Clock","components":[{"type":"ScriptGraphAgent","data":{"graph":"g.esgraph"}}]}]}`,
	"g.esgraph": `{"version":"1.0","variables":[{"name":"n","type":"number","default":0}],"nodes":[
		{"id":"s","kind":"event.start"},{"id":"set","kind":"var.set","literals":{"name":"n","value":7}},
		{"id":"d","kind":"flow.delay","literals":{"seconds":3}},{"id":"get","kind":"var.get","literals":{"name":"n"}},
		{"id":"log","kind":"call","ref":"debug.log"}],"edges":[
		{"from":"s","fromPort":"then","to":"set","toPort":""},{"from":"set","fromPort":"then","to":"d","toPort":""},
		{"from":"d","fromPort":"then","to":"log","toPort":""},{"from":"get","fromPort":"value","to":"log","toPort":"message"}]}`,
}

func TestEditedGraphs(t *testing.T) {
	s := counter
	moved := s.replace("g.esgraph", "x/h.esgraph").with("x/h.esgraph", s["g.esgraph"], "g.esgraph", "")
	checkEdits(t, map[string]edit{
		"literals changed": {s, "ss", s.replace(`"value":7`, `"value":8`, `"seconds":3`, `"seconds":60`), "sss", "7"},
		"things added":     {s, "ss", s.replace(`"variables":[`, `"variables":[{"name":"m","type":"number","default":2},`, `"nodes":[`, `"nodes":[{"id":"u","kind":"flow.delay"},`), "sss", "7"},
		"new variable":     {s, "ss", s.replace(`"n"`, `"m"`), "sss", "!save_moved 0"},
		"variable renamed": {s, "ss", s.replace(`"n"`, `"m"`, `"scene"`, `"renamed":{"variables":{"n":"m"}},"scene"`), "sss", "7"},
		"delay removed":    {s, "ss", s.replace(`"d"`, `"other"`), "sss", "!save_moved"},
		"graph renamed":    {s, "ss", moved.replace(`"scene"`, `"renamed":{"scripts":{"g.esgraph":"x/h.esgraph"}},"scene"`), "sss", "7"},
	})
}

// Each line tells the host its number, which the matcher does not see, so that twins can be told apart.
func TestRandomEdits(t *testing.T) {
	type line struct {
		text   string
		number int
	}
	write := func(lines []line) files {
		var out strings.Builder
		for _, l := range lines {
			fmt.Fprintf(&out, "S%d: %s\n", l.number, l.text)
		}
		return script(out.String() + "S999: The end.\n")
	}
	loads, elsewhere := 0, 0
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 3))
		text := func() string {
			if random.IntN(4) == 0 {
				return []string{"Yes.", "No.", "..."}[random.IntN(3)]
			}
			return fmt.Sprintf("%x %x.", random.Uint32(), random.Uint64())
		}
		var lines []line
		for i := range 30 {
			lines = append(lines, line{text(), i})
		}
		old := slices.Clone(lines)
		for range 6 {
			switch i := random.IntN(len(lines)); random.IntN(3) {
			case 0:
				lines = slices.Insert(lines, i, line{text(), 1000})
			case 1:
				lines = slices.Delete(lines, i, i+1)
			default:
				lines[i].text += "!"
			}
		}
		h, edited := play(t, write(old), ""), write(lines).load(t, nil)
		for n := range old {
			next := &host{Game: edited.NewGame(weft.Options{}), t: t}
			must(t, next.Load(h.save()))
			shown, _ := next.pull().story().Line()
			want := append(lines, line{number: 999})[slices.IndexFunc(append(lines, line{number: 999}), func(l line) bool { return l.number >= n && l.number < 1000 })]
			var got int
			_, _ = fmt.Sscanf(shown.Speaker, "S%d", &got)
			warned, twin := strings.Contains(next.saw(), "!save_moved"), len(old[n].text) < 5
			loads++
			if got == want.number && (twin || warned == (got != n)) || want.number != n && got == 1000 && warned { // a new line in its place will do
				h.do(".")
				continue
			}
			elsewhere++
			if !twin && want.number == n || got < 1000 && min(max(got-want.number, want.number-got), max(got-n, n-got)) > 4 && got != 999 {
				t.Errorf("seed %d: saved at line %d, it goes on at %d and not %d; warned: %t", seed, n, got, want.number, warned)
			}
			h.do(".")
		}
	}
	t.Logf("%d of %d go on at a line close by", elsewhere, loads)
	if elsewhere*100 > loads {
		t.Error("that is more than one in a hundred")
	}
}
