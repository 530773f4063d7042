package terminal

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/tool/play"
	"github.com/weft/weft/slots"
)

// sitting drives the player with keys and a clock of its own.
type sitting struct {
	*testing.T
	p   *player
	now time.Time
}

func story(t *testing.T, script string) *open.Target {
	t.Helper()
	target, err := open.FS(fstest.MapFS{
		"script.txt": {Data: []byte(script)},
		"weft.json":  {Data: []byte(`{"title": "T\u001b[2J", "characters": {"hana": {"name": "Hana", "color": "#ee6666"}}}`)},
	}, "", project.Options{Locales: locale.LoadWithPseudo})
	if err != nil {
		t.Fatal(err)
	}
	return target
}

func sit(t *testing.T, target *open.Target, o play.Options) *sitting {
	t.Helper()
	o.Paced = true
	session, err := play.New(target, o)
	if err == nil && !session.CanContinue() {
		err = session.Begin()
	}
	if err != nil {
		t.Fatal(err)
	}
	s := &sitting{T: t, p: newPlayer(session, nil), now: time.Unix(0, 0)}
	s.p.Update(frameMsg(s.now))
	return s
}

var namedKeys = map[string]tea.KeyPressMsg{
	"enter": {Code: tea.KeyEnter}, "esc": {Code: tea.KeyEscape}, "up": {Code: tea.KeyUp}, "down": {Code: tea.KeyDown}, "left": {Code: tea.KeyLeft},
	"right": {Code: tea.KeyRight}, "home": {Code: tea.KeyHome}, "space": {Code: tea.KeySpace, Text: " "},
	"ctrl+s": {Code: 's', Mod: tea.ModCtrl}, "ctrl+o": {Code: 'o', Mod: tea.ModCtrl},
}

func (s *sitting) press(keys string) *sitting {
	for key := range strings.FieldsSeq(keys) {
		msg, named := namedKeys[key]
		if !named {
			msg = tea.KeyPressMsg{Code: []rune(key)[0], Text: key}
		}
		s.p.Update(msg)
	}
	return s
}

func (s *sitting) wait(seconds float64) *sitting {
	for range int(seconds * 10) {
		s.now = s.now.Add(time.Second / 10)
		s.p.Update(frameMsg(s.now))
	}
	return s
}

// sees checks that the screen has each text, or lacks it if it starts with !.
func (s *sitting) sees(texts ...string) *sitting {
	s.Helper()
	screen := ansi.Strip(s.p.View().Content)
	for _, text := range texts {
		if text, absent := strings.CutPrefix(text, "!"); strings.Contains(screen, text) == absent {
			s.Fatalf("%q on the screen is %v:\n%s", text, absent, screen)
		}
	}
	return s
}

func TestTypingStylesAndNotes(t *testing.T) {
	s := sit(t, story(t, "[bg pier]\nhana: One{@w1}[sfx bell] {@b}two{@/b}.\nThree."), play.Options{})
	s.wait(0.5).sees("[bg pier]", "Hana", "One", "!two", "![sfx bell]")
	s.press("enter").sees("One two.", "[sfx bell]", "!Three")
	if screen := s.p.View().Content; !strings.Contains(screen, "238;102;102mHana") || !strings.Contains(screen, "\x1b[1mtwo") {
		t.Errorf("colour or bold is missing: %q", screen)
	}
	s.press("space").wait(1).sees("Three.").press("left").sees("One two.", "!Three.")
	s.press("enter enter enter").sees("The end.").press("left").sees("Three.", "!The end.")
}

func TestMenus(t *testing.T) {
	script := "# top\n* [disable_if true] Never\n"
	for i := 2; i <= 30; i++ {
		script += fmt.Sprintf("* Option %d [n = %d]\n", i, i)
	}
	s := sit(t, story(t, script+"Got {n}. -> top"), play.Options{})
	s.sees("1. Never (unavailable)", "›  2. Option 2", "more").press("up").sees("› 30. Option 30")
	s.press("down down enter enter").sees("Got 3.")
	s.press("enter 1").sees("!Got 1").press("２ enter").sees("Got 12.")
	s.press("enter 7 enter").sees("Got 7.")
	s.press("enter 1 enter").sees("option 1 is disabled")
}

func TestATimerStandsStillInTheMenuAndTheBacklog(t *testing.T) {
	s := sit(t, story(t, "[timer t start 5 late]\n* Now -> END\n# late\nToo late."), play.Options{})
	s.wait(2.5).sees("3 s left").press("esc").wait(9).press("esc h").wait(9).press("esc").sees("3 s left")
	s.wait(3.5).sees("Too late.")
}

func TestInputIsOnlyText(t *testing.T) {
	s := sit(t, story(t, "[input name \"Who?\" default=Robin]\n[sfx \"\x1b[31m\"]\nX\x1bc: Hi {name}\u009b\a.\n* \x1b]0;x"), play.Options{})
	s.sees("Who? [Robin]").press("q 花 {@b}")
	if x := s.p.View().Cursor.X; x != len(" > q__{@b}") {
		t.Errorf("the cursor is at %d", x)
	}
	s.press("enter enter").sees("Hi q花{@b}�␇.", "T␛[2J", "␛[31m", "␛]0;x", "X␛c", "!\x1b", "!\a")
	s.press("left").sees("Who? [Robin]").press("enter enter").sees("Hi Robin")
}

func TestAutoSkipAndBacklog(t *testing.T) {
	var script string
	for i := range 40 {
		script += fmt.Sprintf("Line %d.\n", i)
	}
	o := play.Options{Store: slots.At(t.TempDir())}
	s := sit(t, story(t, script), o)
	s.press("a").wait(4).sees("Line 2.", "!Line 3.").press("a").wait(4).sees("!Line 3.")
	if err := s.p.Close(); err != nil {
		t.Fatal(err)
	}
	s = sit(t, story(t, script), o)
	s.press("s").wait(3).sees("Line 3.", "!Line 4.").press("S").wait(3).sees("The end.", "!Line 0.")
	s.press("h home").sees("Line 0.", "!Line 39.").press("esc").sees("Line 39.")
}

func TestSlotsAutosaveAndSettings(t *testing.T) {
	target, o := story(t, "One.\nTwo.\nThree."), play.Options{Store: slots.At(t.TempDir()), Autosave: true}
	s := sit(t, target, o)
	s.press("esc up up up up enter enter").sees("instant").press("esc").wait(0.1).press("ctrl+s enter").sees("Saved in slot 1.")
	s.press("enter").sees("Two.").press("ctrl+s enter").sees("Replace the save in slot 1?").press("enter esc")
	for range 2 { // the second time, the player quits at the title
		if err := s.p.Close(); err != nil {
			t.Fatal(err)
		}
		s = sit(t, target, o).sees("Continue  Two.").press("esc").sees("Continue")
	}
	s.press("enter enter").sees("Three.").press("ctrl+o")
	s.p.panel.cursor = slices.IndexFunc(s.p.panel.items, func(i item) bool { return i.label == "1" })
	s.press("enter").sees("One.", "!Two.")
}

func TestLanguageChangesInMidLine(t *testing.T) {
	s := sit(t, story(t, "First.\nSecond[set_flag n += 1]{@w9} line.\nn is {n}."), play.Options{})
	s.press("enter enter").wait(1).sees("Second", "!line").press("l").sees("!First.", "!Second").press("l").sees("First.", "Second", "!line")
	s.press("enter enter enter").sees("n is 1.")
}

func TestPicksReplayWithNoTimePassing(t *testing.T) {
	queue, _ := picks.Parse("roll=6,2")
	s := sit(t, story(t, "[timer t start 0.1]\nA long line, rolled {random(1, 6)}.\n* A\n* B\nThen.\n* C\nTyped{@w9} slowly."), play.Options{Picks: queue})
	s.sees("rolled 6.", "» B", "1. C", "!time is up").press("1").wait(1).sees("Typed", "!slowly", "time is up")
}

func TestEditsAreShownOrTaken(t *testing.T) {
	s := sit(t, story(t, "One.\nTwo. -> later"), play.Options{})
	s.press("enter enter enter enter").sees("no label or script", "The story has stopped.")
	s.p.Update(play.Edit{Target: story(t, "One. {\nTwo. -> later")})
	s.sees("this { is never closed", "goes on as it was")
	s.p.Update(play.Edit{Target: story(t, "One.\nTwo! -> later\n# later\nThree.")})
	s.sees("Two!", "!never closed", "!stopped").press("enter enter").sees("Three.")
}

func TestKeysGoToAScene(t *testing.T) {
	target, err := open.FS(os.DirFS("../../../examples/guard"), "", project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	s := sit(t, target, play.Options{}).sees("-240    -35  Hero")
	for range 15 {
		s.press("right").wait(0.1)
	}
	s.wait(1).press("space").wait(2).sees("Nobody passes after dark.", "1. Long shift?")
}

func TestEverySizeFits(t *testing.T) {
	s := sit(t, story(t, "[bg 港] [timer t start 99]\nhana: {@ruby=わがはい}吾輩{@/ruby}は猫である。👨‍👩‍👧 Supercalifragilistic, and more.\n* 図書館へ行って、古い地図を眺める\n* B\n[input a お名前は？]"), play.Options{})
	s.p.Update(play.Edit{Target: story(t, "{")})
	for _, keys := range []string{"", "enter", "h", "esc esc", "esc 1 花子花子花子花子花子花子"} {
		s.press(keys)
		for _, width := range []int{1, 2, 7, 20, 33, 200} {
			for height := 1; height < 30; height++ {
				s.p.Update(tea.WindowSizeMsg{Width: width, Height: height})
				rows := strings.Split(s.p.View().Content, "\n")
				if len(rows) != height || slices.ContainsFunc(rows, func(row string) bool { return ansi.StringWidth(row) > width }) {
					t.Fatalf("after %q, %d by %d is\n%s", keys, width, height, strings.Join(rows, "\n"))
				}
			}
		}
	}
}

func TestWrapping(t *testing.T) {
	for _, c := range []struct {
		text         string
		width, typed int
		want         string
	}{
		{"one two three", 7, whole, "one two|three"},
		{"one two three", 11, len("one two t"), "one two|t"},
		{"吾輩は猫。名前", 8, whole, "吾輩は|猫。名前"},
		{"abcdefgh", 3, whole, "abc|def|gh"},
		{"👨‍👩‍👧👨‍👩‍👧é", 3, whole, "👨‍👩‍👧|👨‍👩‍👧é"},
		{"a\n\n  b", 9, whole, "a||  b"},
	} {
		if got := ansi.Strip(strings.Join(styled(c.text, nil, c.typed, normal, c.width), "|")); got != c.want {
			t.Errorf("%q in %d is %q", c.text, c.width, got)
		}
	}
}

func TestJoinedLinesShareTheirBox(t *testing.T) {
	script := "Oda: {@b}One{@/b} [join]\n[sfx a]\ntwo.\n[join] Three.\n* [disable_if true] [reason No oars.] Row\n* [say] Kit: Swim"
	s := sit(t, story(t, script), play.Options{})
	s.wait(2).sees("One two.", "[sfx a]").press("enter").wait(2).sees("One two. Three.", "Row (unavailable: No oars.)")
	s.press("2").wait(2).sees("Kit").press("left").wait(2).sees("One two. Three.", "2. Swim")
}
