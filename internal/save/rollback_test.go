package save_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft/weft"
)

// steps goes back as far as it can, and returns how far that was.
func (h *host) steps() int {
	n := 0
	for ; h.story().CanGoBack(); n++ {
		h.do("<")
	}
	if h.story().Back() == nil {
		h.t.Error("Back succeeds, though CanGoBack says no")
	}
	return n
}

func TestBackByLineAndByMenu(t *testing.T) {
	s := script("[bg a] Well?\n* [once] Pay [coins -= 5] [bg b]\n* No\n[input name Who]\nHi {name} {random(1, 1000)}.\nBye {coins}.\n")
	h := play(t, s, "1t.")
	rolled := h.seen[len(h.seen)-2]
	equal(t, h.forget().do("<<").saw(), rolled+" [input]")
	equal(t, h.Get("name").IsNull(), true)
	equal(t, h.do("t.M").saw(), rolled+" Bye -5. Well? (Pay/No)")
	equal(t, []any{h.Get("coins").IsNull(), h.Stage().Background, len(h.Backlog()), h.steps()}, []any{true, "a", 1, 0})
}

func TestHistoryIsBounded(t *testing.T) {
	p := script("# top\nAgain.\n-> top\n").load(t, nil)
	for history, want := range map[int]int{0: 250, 3: 3, weft.Off: 0} {
		h := begin(t, p, weft.Options{History: history}).do(strings.Repeat(".", 300))
		equal(t, h.steps(), want)
		equal(t, h.do(".....").steps(), min(want, 5))
	}
}

func TestBarriers(t *testing.T) {
	verbs := new(weft.Registry)
	verbs.Action("achieve", func() {})
	verbs.Action("rumble", func() {}).Reversible()
	verbs.Query("fps", func() int { return 60 })
	for command, want := range map[string]int{"[achieve]": 1, "[emit poke Clock]": 1, "[rumble]": 3, "[x = fps()]": 3, "[sfx a]": 3} {
		f := counter.with("script.txt", "One.\nTwo.\n"+command+" Three.\nFour.\n").replace(`"scene"`, `"start":"script","scene"`)
		if got := begin(t, f.load(t, verbs), weft.Options{}).do("s...").steps(); got != want {
			t.Errorf("with %s it goes back %d, want %d", command, got, want)
		}
	}
}

func TestRollbackLeavesOthersAlone(t *testing.T) {
	f := counter.with("script.txt", "One.\n[mine = 1] [bg b] [char ann] Two.\n", "other.txt", "[theirs = 1] [music m] [char bo] Aside.\n").replace(`"scene"`, `"start":"script","scene"`)
	h := play(t, f, "s.")
	_, err := h.Start("other")
	must(t, err)
	must(t, h.Set("hosts", 1))
	equal(t, h.pull().do("s").forget().do("<ss").saw(), "One. 7") // the graph's Delay has run on
	equal(t, []any{h.Get("mine").IsNull(), h.Get("theirs").Int(), h.Get("hosts").Int()}, []any{true, int64(1), int64(1)})
	equal(t, []any{h.Stage().Background, h.Stage().Music.Name, h.Stage().Cast, len(h.Backlog())}, []any{"", "m", []weft.Actor{{Name: "bo"}}, 2})

	must(t, h.do(".").Set("mine", 2)) // going back would lose this write
	equal(t, h.steps(), 0)
}

func TestStoryFlowRollbackSettings(t *testing.T) {
	loop := flow("0>1 1>1", "1", "Again.")
	for settings, want := range map[string]int{
		``: 0, `"version":1`: 0, `"version":2,"enabled":true`: 0, `"version":1,"enabled":"true"`: 0, `"version":1,"enabled":false`: 0,
		`"version":1,"enabled":true`: 100, `"version":1,"enabled":true,"historyLimit":4`: 4,
		`"version":1,"enabled":true,"historyLimit":0`: 100, `"version":1,"enabled":true,"historyLimit":1001`: 100,
	} {
		if got := play(t, export(fmt.Sprintf(`"dialogueRollback":{%s}`, settings), loop), strings.Repeat(".", 120)).steps(); got != want {
			t.Errorf("with {%s} it goes back %d, want %d", settings, got, want)
		}
	}
}

func TestStoryFlowRollback(t *testing.T) {
	f := export(`"dialogueRollback":{"version":1,"enabled":true}`, flow("0>1 1>b b:1>2 2:oa>s s:1>c c:1>3 3>2",
		"1", "Before.", "b", `{"type":"blockRollback"}`, "2", "Gold {gold}?|oa=Take|z=Stay", "3", "Got {gold}.",
		"s", `{"type":"setInt","variable":"g","isGlobal":true,"value":9}`,
		"c", `{"type":"setCharacterVar","characterPath":"ann.sfc","variableName":"Name","variableType":"string","value":"Annie"}`,
	)).with("global-variables.json", `{"variables":{"g":{"id":"g","name":"gold","type":"integer","value":1}}}`, "characters.json", `{"characters":{"ann.sfc":{"name":"Ann"}}}`)
	h := play(t, f, ".")
	equal(t, h.story().CanGoBack(), false)
	equal(t, h.forget().do("1.").saw(), "Got 9. Gold 9? (Stay)")
	equal(t, h.Character("ann.sfc", "Name").String(), "Annie")
	equal(t, h.steps(), 2)
	equal(t, []any{h.saw(), h.Character("ann.sfc", "Name").String()}, []any{"Got 9. Gold 1? (Take/Stay)", "Ann"})
}

const counting = "# top\nSeen {visits(\"top\")}, {visits(\"t\" + \"op\")}.\n-> top\n"

func TestVisitsRollBackAndReset(t *testing.T) {
	h := play(t, script(counting), "...")
	equal(t, h.forget().do("<<.").saw(), "Seen 3, 3. Seen 2, 2. Seen 3, 3.")
	h.Reset(weft.Globals)
	equal(t, h.forget().do(".").saw(), "Seen 4, 4.")
	h.Reset(weft.Progress)
	equal(t, h.steps(), 0) // going back would undo the reset
	equal(t, h.forget().do(".").saw(), "Seen 1, 1.")
}

func TestAVisitCountStaysInItsRange(t *testing.T) {
	h := play(t, script(counting), "")
	saved, err := h.Save()
	must(t, err)
	for count, want := range map[string]string{"-5": "Seen 1, 1.", "4294967294": "Seen 4294967295, 4294967295.", "1e300": "Seen 4294967295, 4294967295."} {
		must(t, h.Load([]byte(strings.Replace(string(saved), `"top":1,"":1`, `"top":`+count, 1))))
		equal(t, h.pull().forget().do(".").saw(), want)
	}
}
