package save_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/save"
)

func TestASaveStaysInItsBranch(t *testing.T) {
	s := script("Sign?\n* Yes\n    The clerk nods.\n    Yours. -> END\n* No\n    The clerk frowns.\n    Home. -> END\n")
	short := script("Sign?\n* Yes\n    The clerk nods.\n* No\n    The clerk frowns.\nAfter.\n")
	arms := script("[rich = true]\n[if rich]\n    The clerk nods.\n[else]\n    The clerk frowns.\n[endif]\nAfter.\n")
	labels := script("Sign?\n* Yes -> yes\n* No -> no\n# yes\nThe clerk nods.\nYours. -> END\n# no\nThe clerk frowns.\nHome.\n")
	twins := script("Sign?\n* Yes\n    I see.\n    Yours. -> END\n* No\n    I see.\n    Home. -> END\n")
	given := []string{"The clerk nods.", "A stamp falls.", "The clerk frowns.", "The clerk nods."}
	checkEdits(t, map[string]edit{
		"words given to the other option": {s, "1", s.replace(given...), ".", "!save_moved A stamp falls. Yours."},
		"and they were its only line":     {short, "1", short.replace(given...), "", "!save_moved A stamp falls."},
		"words given to the other arm":    {arms, "", arms.replace(given...), "", "!save_moved A stamp falls."},
		"words given to the other label":  {labels, "1", labels.replace(given...), ".", "!save_moved A stamp falls. Yours."},
		"replies swapped":                 {s, "1", s.replace("nods", "frowns", "frowns", "nods"), ".", "!save_moved The clerk frowns. Yours."},
		"line moved to the other option":  {s, "1", s.replace("    The clerk nods.\n", "", "    Home", "    The clerk nods.\n    Home"), "", "!save_moved Yours."},
		"options reordered":               {twins, "2", script("Sign?\n* No\n    I see.\n    Home. -> END\n* Yes\n    I see.\n    Yours. -> END\n"), ".", "I see. Home."},
		"its twin is all that is left":    {twins, "1", twins.replace("* Yes\n    I see.\n", "* Yes\n"), "", "!save_moved Yours."},
		"option reworded":                 {twins, "1", twins.replace("* Yes", "* Gladly"), ".", "I see. Yours."},
		"put in an [if]":                  {s, "1", s.replace("    The clerk nods.\n", "    [if true]\n    The clerk nods.\n    [endif]\n"), ".", "The clerk nods. Yours."},
		"taken out of an [if]":            {arms, "", script("[rich = true]\nThe clerk nods.\nAfter.\n"), ".", "The clerk nods. After."},
		"a label is put above it":         {labels, "1.", labels.replace("Yours.", "# deed\nYours."), "", "Yours."},
		"speakers swap": {
			script("Both?\nAnn: Ready.\nBob: Ready.\nGo.\n"), ".", script("Both?\nBob: Ready.\nAnn: Ready.\nGo.\n"), ".", "!save_moved Ready. Go.",
		},
	})
}

func TestNothingRunsTwiceOrNever(t *testing.T) {
	const end = "Total {n}.\n"
	above := script("First.\n[n += 1]\nSecond thoughts.\nThird place.\n" + end)
	below := script("First.\nSecond thoughts.\n[exit: n += 1]\nThird place.\n" + end)
	long := script("First.\nHere is your pay for the week, and mind how you go. [n += 1] [exit: n += 10]\n" + end)
	pair := script("First.\nThe road is long and dark. [exit: n += 1]\nWe go on foot. [n += 10] [exit: n += 100]\n" + end)
	joined := script("First.\nThe road is long and dark. We go on foot. [exit: n += 1] [n += 10] [exit: n += 100]\n" + end)
	called := files{"script.txt": "[call b]\n[n += 1] Back again.\n" + end, "b.txt": "[n += 10] Inside.\n"}
	labelled := script("# top\nOpening words.\nSomething else.\n{visits(\"top\")}\n")
	const moved = "!save_moved "
	checkEdits(t, map[string]edit{
		"deleted below its command":  {above, ".", above.replace("Second thoughts.\n", ""), ".", moved + moved + "Third place. Total 1."},
		"deleted above its exit":     {below, ".", below.replace("Second thoughts.\n", ""), ".", moved + moved + "Third place. Total 1."},
		"deleted with its command":   {below, ".", below.replace("Second thoughts.\n[exit: n += 1]\n", ""), ".", moved + "Third place. Total ."},
		"deleted under its label":    {labelled, "", labelled.replace("Opening words.\n", ""), ".", moved + "Something else. 1"},
		"split":                      {long, ".", long.replace(", and mind how you go.", ".\nMind."), "..", moved + "Here is your pay for the week. Mind. Total 11."},
		"split, commands stay above": {long, ".", script("First.\nHere. [n += 1] [exit: n += 10]\nIt is your pay for the week, and mind how you go.\n" + end), ".", moved + "It is your pay for the week, and mind how you go. Total 11."},
		"joined with the next":       {pair, ".", joined, ".", moved + "The road is long and dark. We go on foot. Total 111."},
		"joined with the last":       {pair, "..", joined, "", moved + moved + "Total 111."},
		"exit made an entry":         {below, ".", below.replace("exit: ", "").replace("[n += 1]\nThird", "Third", "Second", "[n += 1] Second"), "..", moved + "Second thoughts. Third place. Total 1."},
		"call joins the next line":   {called, "", called.replace("[call b]\n", "[call b] "), "..", moved + "Inside. Back again. Total 11."},
		"call leaves its line":       {called.replace("[call b]\n", "[call b] "), "", called, "..", moved + "Inside. Back again. Total 11."},
		"wait moves up": {
			script("One.\n[wait 2] Two.\n"), ".s", script("One. [exit: wait 2]\nTwo.\n"), "s", "Two.",
		},
	})
}

func TestASkipIsForOnePassOnly(t *testing.T) {
	s := script("# top\n[n += 1]\nRound and round.\nNow {n}.\n* Again -> top\n")
	h := play(t, s, "").into(s.replace("Round and round.\n", ""), weft.Options{})
	equal(t, h.forget().do("11").saw(), "Now 2. (Again) Now 3. (Again)")
	equal(t, h.do("<<1").saw(), "Now 2. (Again) Now 1. (Again) Now 2. (Again)")
}

func TestLinesMovedIntoACallComeBack(t *testing.T) {
	const meal = "The kettle sings.\nThe toast burns.\nYou rinse the cup.\n"
	s := script("[local cups = 0]\nYou wake. [cups = 2]\n" + meal + "Off to work after {cups}.\n")
	call := s.replace(meal, "[call meal]\n")
	label := script(call["script.txt"] + "-> END\n# meal\n" + meal + "[return]\n")
	deep := call.with("meal.txt", "[call kitchen]\nDone.\n", "kitchen.txt", meal)
	passage := script("You wake.\n# meal\n" + meal + "# work\nOff to work.\n")
	const rest = "The toast burns. You rinse the cup. Off to work after 2."
	checkEdits(t, map[string]edit{
		"a script":            {s, "..", call.with("meal.txt", meal), "..", rest},
		"a label":             {s, "..", label, "..", rest},
		"two deep":            {s, "..", deep, "...", "The toast burns. You rinse the cup. Done. Off to work after 2."},
		"one line":            {s, "..", s.replace("The toast burns.\n", "[call toast]\n").with("toast.txt", "The toast burns.\n"), "..", "!save_moved " + rest},
		"with their label":    {passage, "..", script("You wake.\n[call meal]\n# work\nOff to work. -> END\n# meal\n" + meal), "..", "The toast burns. You rinse the cup. Off to work."},
		"the whole script":    {script(meal), ".", files{"script.txt": "Dawn.\n[call meal]\nNoon.\n", "meal.txt": meal}, "..", "!save_moved The toast burns. You rinse the cup. Noon."},
		"and back out":        {call.with("meal.txt", meal), "..", s, "...", "!save_moved !save_moved !save_moved " + rest + " END"},
		"the callee moves on": {label, "..", call.replace("call meal", "call home/kitchen#meal").with("home/kitchen.txt", "# meal\n"+meal), "..", rest},
		"another is called":   {label, "..", label.replace("You wake.", "[call yawn] You wake.").replace("# meal", "# yawn\nYawn. [return]\n# meal"), "...", rest + " END"},
	})
}

func TestStateFollowsItsLines(t *testing.T) {
	const shop = "# shop\nPim has {visits(\"shop\")} on the slate.\nWhat will it be?\n* [once] Take the sample -> shop\n* Leave -> script#square\n"
	s := files{"script.txt": "# square\nThe square.\n* Shop -> town#shop\n", "town.txt": shop}
	const again = "The square. (Shop) Pim has 3 on the slate. What will it be? (Leave)"
	checkEdits(t, map[string]edit{
		"script moved to a folder": {s, "1.1.1", s.replace("town#", "act1/town#").with("town.txt", "", "act1/town.txt", shop), "1.", again},
		"script renamed":           {s, "1.1.1", s.replace("town#", "city#").with("town.txt", "", "city.txt", shop), "1.", again},
		"label renamed":            {s, "1.1.1", s.replace("shop", "till"), "1.", again},
		"passage moved and renamed": {
			s, "1.1.1", script("# square\nThe square.\n* Shop -> till\n" + strings.ReplaceAll(shop, "shop", "till")), "1.", "!save_moved " + again,
		},
	})
}

func TestAllOptionsRewordedAtOnce(t *testing.T) {
	var text strings.Builder
	text.WriteString("# hub\nWell?\n")
	for i := range 499 {
		fmt.Fprintf(&text, "* [once] Ask about the %s%s -> hub\n", strings.Fields("bell key dog mill ferry tower ring debt widow storm")[i%10], fmt.Sprint(" of ", 1000+i*7))
	}
	s := script(text.String() + "* Leave\n")
	h := play(t, s, strings.Repeat("2", 400))
	loaded := h.into(s.replace("Ask about", "Enquire after"), weft.Options{})
	equal(t, loaded.saw(), strings.ReplaceAll(h.into(s, weft.Options{}).saw(), "Ask about", "Enquire after"))
}

func TestPinnedOptions(t *testing.T) {
	s := script("# hub\nWell?\n* [once] [id bell] Ask about the bell -> hub\n* [once] Ask about the dog -> hub\n* Leave\n")
	checkEdits(t, map[string]edit{
		"among lookalikes": {s, "1", s.replace("* [once] [id bell] Ask about the bell", "* [once] Ask about the bell -> hub\n* [once] [id bell] Ask about the old bells"), "", "Well? (Ask about the bell/Ask about the dog/Leave)"},
		"wholly reworded":  {s, "1", s.replace("Ask about the bell", "Why ring?"), "", "!save_moved Well? (Ask about the dog/Leave)"},
	})
}

// through loads a game's save into each of several projects in turn, saving again in each.
func through(h *host, versions ...files) *host {
	for _, f := range versions {
		h = h.into(f, weft.Options{})
	}
	return h
}

func TestRenamedVariables(t *testing.T) {
	version := func(name, renamed string) files {
		return script("["+name+" += 5]\nWait.\n["+name+" += 1]\nWait on.\n{"+name+"}\n").with("weft.json", `{"renamed":{"variables":{`+renamed+`}}}`)
	}
	gold, coins := version("gold", ""), version("coins", `"gold":"coins"`)
	back := version("gold", `"gold":"coins","coins":"gold"`)
	equal(t, through(play(t, gold, ""), coins, back).do("..").saw(), "Wait. Wait on. 6")
	equal(t, through(play(t, gold, ""), back).do("..").saw(), "Wait. Wait on. 6")

	unsaid := play(t, gold, "").into(version("coins", ""), weft.Options{})
	equal(t, unsaid.saw(), "!save_moved Wait.")
	equal(t, unsaid.into(version("coins", ""), weft.Options{}).saw(), "Wait.") // it warns once
	equal(t, through(unsaid, coins).do("..").saw(), "Wait. Wait on. 6")
	equal(t, through(unsaid.do("."), coins).do(".").saw(), "Wait on. 1") // by now there is a newer value
	equal(t, through(play(t, gold, ""), version("coins", `"gold":""`)).saw(), "Wait.")

	two := script("[a = 1] [b = 2]\nWait.\n{a} {b}\n")
	local := script("[local n = 0]\n[n = 4]\nWait.\n{n}\n")
	checkEdits(t, map[string]edit{
		"swapped":           {two, "", two.with("weft.json", `{"renamed":{"variables":{"a":"b","b":"a"}}}`), ".", "Wait. 2 1"},
		"both are there":    {two, "", two.with("weft.json", `{"renamed":{"variables":{"a":"b"}}}`), ".", "Wait. 1 2"},
		"local made global": {local, "", local.replace("[local n = 0]\n", ""), ".", "Wait. 4"},
		"global made local": {local.replace("[local n = 0]\n", ""), "", local, ".", "Wait. 4"},
	})
}

func TestStoryFlowVariablesFollowTheirIDs(t *testing.T) {
	declare := func(a, b string) string {
		return fmt.Sprintf(`{"variables":{"g1":{"id":"g1","name":%q,"type":"integer","value":1},"g2":{"id":"g2","name":%q,"type":"integer","value":2}}}`, a, b)
	}
	s := export("", flow("0>1 1>9", "1", "Hello.", "9", `{"type":"end"}`)).with("global-variables.json", declare("gold", "hp"))
	h := play(t, s, "")
	must(t, h.Set("gold", 50))
	for _, names := range [][2]string{{"coins", "hp"}, {"hp", "gold"}} {
		loaded := h.into(s.with("global-variables.json", declare(names[0], names[1])), weft.Options{})
		equal(t, []any{loaded.saw(), loaded.Get(names[0]).Int(), loaded.Get(names[1]).Int()}, []any{"Hello.", int64(50), int64(2)})
	}
}

func TestWhatHasNoHomeComesBack(t *testing.T) {
	s := script("[local tries = 0]\n# hub\n[tries += 1] Well?\n* [once] Take the gift -> cellar\n* Count -> count\n# cellar\nDamp down here. -> hub\n# count\n{visits(\"cellar\")} {tries}\n")
	cut := script("# hub\nWell?\n* Count -> count\n# count\nNone.\n")
	h := play(t, s, "1.").into(cut, weft.Options{})
	equal(t, h.saw(), "!save_moved !save_moved !save_moved Well? (Count)")
	equal(t, through(h, cut).saw(), "Well? (Count)")
	equal(t, through(h, cut, cut.replace("None", "Nil"), s).do("1").saw(), "Well? (Count) 1 2")
}

func TestTargetsFollowTheirLabels(t *testing.T) {
	s := script("[stop = -> inn] [timer t start 2 inn]\nWait.\n{stop}\n-> END\n# inn\nThe inn is warm.\n")
	checkEdits(t, map[string]edit{
		"in a variable": {s, "", s.replace("-> inn", "-> pub", "2 inn", "2 pub", "# inn", "# pub"), ".", "Wait. script#pub"},
		"of a timer":    {s, "", s.replace("-> inn", "-> b#inn", "2 inn", "2 b#inn", "# inn\nThe inn is warm.\n", "").with("b.txt", "# inn\nThe inn is warm.\n"), "ss", "Wait. The inn is warm."},
	})
}

func TestMediaThatAreGone(t *testing.T) {
	s := script("[bg park] [music rain] [char ann sad]\nOne.\nTwo.\n")
	stage := func(f files) string {
		h := play(t, s, ".").into(f, weft.Options{})
		return fmt.Sprint(h.saw(), "|", h.Stage().Background, "|", h.Stage().Music.Name, "|", h.Stage().Cast[0].Expression)
	}
	equal(t, stage(s.replace("One", "One!")), "Two.|park|rain|sad")
	equal(t, stage(s.replace("park", "garden", "[music rain]", "", "sad", "glum")), "!save_moved !save_moved !save_moved Two.|garden||glum")
	equal(t, stage(s.replace("park", "garden").with("assets/bg/park.png", "x")), "Two.|park|rain|sad")
}

func TestADeclaredCommandIsABarrier(t *testing.T) {
	s := script("Here. [exit: give sword] [exit_delay 2]\nDone.\n")
	once, again := s.with("weft.json", `{"commands":{"give":["value"]}}`), s.with("weft.json", `{"commands":{"give":{"params":["value"],"reversible":true}}}`)
	equal(t, play(t, once, ".s").into(once, weft.Options{}).do("s").saw(), "Done.")
	equal(t, play(t, once, ".ss").story().CanGoBack(), false)
	equal(t, play(t, again, ".s").into(again, weft.Options{}).saw(), "Here.")
	equal(t, play(t, again, ".ss").story().CanGoBack(), true)
}

func TestReadMarksFollowTheirLines(t *testing.T) {
	s := script("# a\nAnn: Yes.\nThe rain goes on.\nBob: Yes.\nUnread so far.\n")
	marks := play(t, s, "..").ReadMarks()
	edited := files{"script.txt": "-> act/one\n", "act/one.txt": "# b\nCleo: Yes.\nAnn: Yes.\nThe rain goes on!\nBob: Yes.\nUnread so far.\n"}
	equal(t, readLines(t, edited, marks), "Ann: Yes. Bob: Yes.")
}

// readLines returns the lines of a project that some read marks make read.
func readLines(t *testing.T, f files, marks []byte) string {
	p, err := engine.Load(f.folder(), project.Options{})
	must(t, err)
	bits := make([]uint64, len(p.Lines)/64+1)
	if _, problem := save.ReadMarks(p, marks, bits); problem != nil {
		t.Fatal(problem)
	}
	var read []string
	for i := range p.Lines {
		if n := &p.Nodes[p.Lines[i].Node]; bits[i/64]>>(i%64)&1 != 0 {
			read = append(read, strings.TrimPrefix(n.Speaker+": "+n.Text, ": "))
		}
	}
	return strings.Join(read, " ")
}
