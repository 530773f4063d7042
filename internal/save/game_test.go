package save_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/weft/weft"
)

const shop = "[coins = 20]\n[bg shop] Buy?\n* [once] Pay [coins -= 5] [music till]\n* No\n[exit: bg street]\n[exit_delay 2]\nLeft {coins}.\n"

func TestSaveInExitDelayHoldsTheStateFromBefore(t *testing.T) {
	for _, history := range []int{0, weft.Off} {
		h := begin(t, script(shop).load(t, nil), weft.Options{History: history}).do("1s")
		equal(t, h.Get("coins").Int(), int64(15))
		loaded := h.into(script(shop), weft.Options{})
		equal(t, loaded.saw(), "Buy? (Pay/No)")
		equal(t, []any{loaded.Get("coins").Int(), loaded.Stage().Background, loaded.Stage().Music.Name, len(loaded.Backlog())}, []any{int64(20), "shop", "", 1})
		equal(t, h.forget().do("s").saw(), "Left 15.") // the game that was saved goes on
	}
}

func TestSaveInExitDelayKeepsProgressMadeInACall(t *testing.T) {
	s := script(strings.Replace(shop, "[music till]", "[call b]", 1)).with("b.txt", "Thanks.\n")
	equal(t, play(t, s, "1.s").into(s, weft.Options{}).do("s").saw(), "Left 15.")
}

func TestSaveInExitDelayDoesNotRepeatWhatCannotBeUndone(t *testing.T) {
	swords, verbs := 0, new(weft.Registry)
	verbs.Action("give_sword", func() { swords++ })
	h := begin(t, script(strings.Replace(shop, "[music till]", "[give_sword]", 1)).load(t, verbs), weft.Options{}).do("1s")
	must(t, h.Load(h.save()))
	equal(t, h.forget().pull().do("s").saw(), "Left 15.")
	equal(t, swords, 1)
}

func TestSaveMidTyping(t *testing.T) {
	s, o := script("ab[sfx one]cd[sfx two]ef {random(10, 99)}\n"), weft.Options{TextSpeed: 1}
	h := begin(t, s.load(t, nil), o).do("sss")
	line, _ := h.story().Line()
	equal(t, h.saw(), line.Text+" [sfx one]")
	loaded := h.into(s, weft.Options{TextSpeed: 1, Seed: 5})
	equal(t, loaded.story().Typed(), "abc")
	equal(t, loaded.do("ss").saw(), line.Text+" [sfx two]")
	equal(t, h.into(s, weft.Options{}).saw(), line.Text+" [sfx two]") // in a game that does not type
	equal(t, h.into(s.replace("ab", "a[sfx new]b"), o).do(".").saw(), line.Text+" [sfx two]")
}

func TestCommandsThatTheHostHasNotPulledAreSaved(t *testing.T) {
	s := script("Take it?\n* Yes [give sword] [give shield]\nDone.\n").with("weft.json", `{"commands":{"give":["value"]}}`)
	h := play(t, s, "")
	must(t, h.story().Pick(0))
	equal(t, h.into(s, weft.Options{}).saw(), "[give sword] [give shield] Done.")
	equal(t, h.forget().pull().saw(), "[give sword] [give shield] Done.")
}

func TestLoadDropsTheAbandonedGame(t *testing.T) {
	s := script("[bg a] [char hana happy at=left] [music m] One.\n[timer t start 1 boom] [bg b] [late = 1] Two.\n-> END\n# boom\nBoom.\n")
	h := play(t, s, "")
	stage, save, story := *h.Stage(), h.save(), h.story()
	must(t, h.do(".").Load(save))
	equal(t, h.forget().pull().do("sss").saw(), "One.")
	equal(t, []any{*h.Stage(), h.Get("late").IsNull(), h.story() == story, story.CanGoBack()}, []any{stage, true, true, false})
}

func TestHostDataAndAwkwardValues(t *testing.T) {
	type bag struct {
		Items  map[string]int
		Nested []map[string][]string
		Big    int64
		Map    string // like a key of the format
	}
	want := bag{map[string]int{"alias": 1, "": 2}, []map[string][]string{{"a": {"\"\x00\r\n🙂"}}}, 1<<53 - 1, "x"}
	h := play(t, script("Hi.\n"), "")
	must(t, h.SetHostData(want))
	must(t, h.Set("never named", want))
	must(t, h.Set("tenth", 0.1+1e-17))
	loaded := h.into(script("Hi.\n"), weft.Options{})
	for _, v := range []weft.Value{loaded.HostData(), loaded.Get("never named")} {
		got, err := weft.As[bag](v)
		must(t, err)
		equal(t, got, want)
	}
	equal(t, loaded.Get("tenth").Float(), 0.1)
}

func TestMapsStayOneAfterLoadRestoreAndRollback(t *testing.T) {
	p, err := weft.Load(os.DirFS("../../testdata/cases/storyflow/map-aliasing/build"), nil)
	must(t, err)
	h := begin(t, p, weft.Options{History: 5})
	snapshot, err := h.Snapshot()
	must(t, err)
	save := h.save()
	for _, back := range []func() error{func() error { return h.Load(save) }, func() error { return h.Restore(snapshot) }} {
		must(t, back())
		story := h.pull().story()
		h.do(".") // which removes the rope through one of the two variables
		for _, name := range []string{"inv", "alias"} {
			got, err := weft.As[map[string]int](story.Get(name))
			must(t, err)
			equal(t, got, map[string]int{"lamp": 2, "key": 3})
		}
	}
}

func TestBadSavesLeaveTheGameUntouched(t *testing.T) {
	s := script(shop).with("weft.json", `{"id":"shop","title":"Shop"}`)
	h := play(t, s, "")
	good := h.save()
	bad := [][]byte{
		[]byte(`{}`), []byte(`[]`), []byte("\x89PNG"), []byte(`{"format":"weft-save","version":1}`), h.ReadMarks(),
		bytes.Replace(good, []byte(`"version":2`), []byte(`"version":3`), 1),
		bytes.Replace(bytes.Replace(good, []byte(`"edition":"`), []byte(`"edition":"0x`), 1), []byte(`"excerpt":"`), []byte(`"excerpt":"____`), 1),
		play(t, s.replace(`"shop"`, `"other"`), "").save(),
		play(t, script("Another.\nGame.\n").with("weft.json", `{"title":"Other"}`), "").save(),
		play(t, script("Untitled.\nAnd unrelated.\n"), "").save(),
		play(t, script("One line.\n"), "").save(),
	}
	for size := range len(bytes.TrimSpace(good)) {
		bad = append(bad, good[:size])
	}
	for _, data := range bad {
		if err := h.Load(data); !isBadSave(err) || h.Next() != nil || !bytes.Equal(h.save(), good) {
			t.Fatalf("loading %q gives %v", data, err)
		}
	}
	equal(t, h.into(s.replace(`"Shop"`, `"Shop II"`), weft.Options{}).saw(), "Buy? (Pay/No)")
}

func TestSavingFromAVerb(t *testing.T) {
	var save []byte
	verbs := new(weft.Registry)
	verbs.Action("autosave", func(c *weft.Call) {
		_, err := c.Game().Save()
		equal(t, err, weft.ErrBusy)
		g := c.Game()
		c.Later(func() { save, _ = g.Save() })
	})
	h := begin(t, script("One.\n[n += 1] [autosave] Two {n}.\n").load(t, verbs), weft.Options{}).do(".")
	loaded := save
	save = nil
	must(t, h.Load(loaded))
	equal(t, []any{h.forget().pull().saw(), save == nil}, []any{"Two 1.", true})
}

func TestReload(t *testing.T) {
	s := script("One.\nTwo.\nThree.\n")
	h := play(t, s, ".")
	if _, err := h.Reload(s.replace("One.", "[if").load(t, nil)); !isBadSave(err) {
		t.Errorf("a broken script gives %v", err)
	}
	next, err := h.Reload(s.replace("Two.", "Two!").load(t, nil))
	must(t, err)
	equal(t, (&host{Game: next, t: t}).pull().do(".").saw(), "Two! Three.")
	equal(t, h.forget().do(".").saw(), "Three.")
}

func TestReadMarksSurviveEdits(t *testing.T) {
	marks := play(t, script("One.\nYes.\nTwo.\nYes.\n"), "..").ReadMarks()
	g := script("One.\nYes.\nTwo.\nYes.\n").replace("One.\n", "").load(t, nil).NewGame(weft.Options{})
	must(t, g.SetReadMarks(marks))
	must(t, g.Begin())
	g.SetSkip(weft.SkipRead)
	equal(t, (&host{Game: g, t: t}).pull().do("sssss").saw(), "Yes. Two. Yes.")
	equal(t, len(g.Stories()), 1)
}
