package weft_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft"
)

// typed starts a script that types one cluster in 100 ms.
func typed(t *testing.T, script string) *host {
	t.Helper()
	return newHost(t, nil, weft.Options{TextSpeed: 10}, "script.txt", script)
}

func TestBatchesFireWhenTypingReachesThem(t *testing.T) {
	h := typed(t, "ab[sfx one]cd[sfx two]ef")
	h.expect("abcdef")
	h.after(199)
	same(t, "the typed text", h.story.Typed(), "a")
	h.after(1, "sfx one")
	h.after(200, "sfx two")
	same(t, "the wait", h.story.Waiting(), weft.WaitTyping)
	h.after(200)
	same(t, "the wait", h.story.Waiting(), weft.WaitAdvance)
}

func TestTypingGoesOnDuringABatchsWait(t *testing.T) {
	h := typed(t, "a[wait 0.3][sfx late]bcdef")
	h.expect("abcdef")
	h.after(300)
	same(t, "the typed text", h.story.Typed(), "abc")
	h.after(100, "sfx late")
}

func TestPauseAndSpeedTags(t *testing.T) {
	h := typed(t, "a{@w1}b{@s2}cd[sfx here]e")
	h.expect("abcde")
	h.after(1100)
	same(t, "the typed text", h.story.Typed(), "a")
	h.after(199)
	h.after(1, "sfx here")
}

func TestEachBatchRunsOnceAndInOrderHoweverTheLineEnds(t *testing.T) {
	const nodes = `{"id": "a", "text": "ab{@c1}{@c2}cd{@c3}", "flow_commands": [
		[{"type": "sfx", "value": "1"}], [{"type": "sfx", "value": "2"}], [{"type": "sfx", "value": "3"}]]}`
	for name, finish := range map[string]func(h *host){
		"one long update": func(h *host) { h.Update(time.Hour) },
		"a click":         func(h *host) { h.story.Advance() },
		"instant text":    func(h *host) { h.SetTextSpeed(0) },
	} {
		t.Run(name, func(t *testing.T) {
			h := newHost(t, nil, weft.Options{TextSpeed: 10}, "script.txt", "-> line", "line.json", nodes)
			h.expect("abcd")
			finish(h)
			h.expect("sfx 1", "sfx 2", "sfx 3")
			h.after(10_000)
			h.advance("end")
		})
	}
}

func TestAJumpInMidLineCancelsTheLaterBatches(t *testing.T) {
	h := typed(t, "a[sfx before]b[jump out]c[sfx never]\n# out\nOut.")
	h.expect("abc")
	h.advance("sfx before", "Out.")
	same(t, "the typed text", h.story.Typed(), "")
}

func TestMarkupValuesAndEmojiDoNotShiftABatch(t *testing.T) {
	for _, start := range []string{"abc", "{@b}a{@/b}{@color=#e66}bc{@/color}", "a{two}", "👩‍👩‍👧e\u0301🇯🇵", "{@ruby=かんじ}漢字{@/ruby}だ", `\{\[\\`} {
		h := typed(t, "[two = \"{@\"]\n"+start+"[sfx here]def")
		h.pull()
		h.after(299)
		h.Update(time.Millisecond)
		if e := h.Next(); e == nil || e.Name != "sfx" || e.At != 3 {
			t.Errorf("after %s, the event at 300 ms is %+v", start, e)
		}
	}
}

func TestAClickAndAKeyAdvanceOnce(t *testing.T) {
	h := typed(t, "One.\nTwo.\nThree.")
	h.expect("One.")
	h.story.Advance()
	h.advance()
	same(t, "the typed text", h.story.Typed(), "One.")
	h.story.Advance()
	h.advance("Two.")
	same(t, "the wait", h.story.Waiting(), weft.WaitTyping)
}

func TestAVerbRunsOnceAndNeverAheadOfItsPlace(t *testing.T) {
	rung := 0
	var verbs weft.Registry
	verbs.Action("ring", func() { rung++ })
	h := newHost(t, &verbs, weft.Options{TextSpeed: 10}, "script.txt", "One.\nab[ring]cd\nThree.")
	h.expect("One.")
	h.after(1000)
	h.advance("abcd")
	h.after(100)
	same(t, "the rings before the tag", rung, 0)
	h.after(100)
	same(t, "the rings at the tag", rung, 1)
	save, err := h.Save()
	h.ok(err)
	h.ok(h.Load(save))
	h.expect("abcd")
	h.advance()
	h.advance("Three.")
	same(t, "the rings", rung, 1)
}

func TestShownTextIsNeverParsedAgain(t *testing.T) {
	const name = "{@c1}[sfx x]{gold}{@b}"
	h := newHost(t, nil, weft.Options{}, "script.txt", "[input hero Who?]\n{hero}: I am {hero}.\n* Hello, {hero}.\nBye.")
	h.expect("input")
	h.ok(h.story.Answer(name))
	h.expect(name+": I am "+name+".", "[Hello, "+name+".]")
	h.pick(0, "Bye.")
	h.ok(h.Set("hero", "someone else"))
	var backlog []string
	for _, line := range h.Backlog() {
		backlog = append(backlog, line.Text)
		same(t, "the number of spans", len(line.Spans), 0)
	}
	same(t, "the backlog", strings.Join(backlog, "|"), "I am "+name+".|Hello, "+name+".|Bye.")
}

func TestAutoCountsFromTheEndOfTypingAndStopsAtAMenu(t *testing.T) {
	h := typed(t, "ab\ncd\n* Yes")
	h.SetAuto(time.Second)
	h.expect("ab")
	h.after(1199)
	h.after(1, "cd")
	h.after(60_000, "[Yes]")
	same(t, "the wait", h.story.Waiting(), weft.WaitPick)
}

func TestSkipReadStopsAtANewLine(t *testing.T) {
	h := typed(t, "# top\nOld[sfx a] line.\nAgain?\n* Yes -> top\n* No\nNew.\nLast.")
	h.expect("Old line.")
	h.SetSkip(weft.SkipAll)
	var got []string
	for range 5 {
		h.Update(time.Millisecond)
		got = append(got, h.pull()...)
	}
	if want := []string{"sfx a", "Again?", "[Yes | No]"}; !slices.Equal(got, want) || h.Skipping() != weft.SkipOff {
		t.Fatalf("skipping gave %q, and is now %v", got, h.Skipping())
	}
	h.SetSkip(weft.SkipRead)
	h.pick(1, "New.")
	h.after(1)
	same(t, "the skip mode", h.Skipping(), weft.SkipOff)
}

func TestATimerTakesTheStoryFromAMenu(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "script.txt", "[timer t start 2 late] Quick!\n* Now\n# late\nToo late.")
	h.expect("timer", "Quick!", "[Now]")
	h.after(1500)
	left, running := h.story.TimeLeft()
	same(t, "the time left", left, 500*time.Millisecond)
	same(t, "running", running, true)
	h.story.Pause()
	h.after(60_000)
	h.story.Resume()
	h.after(499)
	h.after(1, "timeout t", "Too late.")
}

func TestTheStageHoldsWhatCommandsLeft(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "script.txt", "[bg pier] [music tide] [char oda calm at=left] [char pim] One.\n[char oda cross] [char pim hide] [music stop] Two.")
	h.pull()
	first := h.Stage()
	h.story.Advance()
	h.pull()
	same(t, "the first stage's cast", len(first.Cast), 2)
	same(t, "its music", first.Music, weft.Sound{Name: "tide", Volume: 1, Loop: true})
	if now := h.Stage(); now.Background != "pier" || now.Music.Name != "" || !slices.Equal(now.Cast, []weft.Actor{{Name: "oda", Expression: "cross", At: "left"}}) {
		t.Errorf("the stage is %+v", now)
	}
}

func TestALoopThatWaitsOnlyForTimeDoesNotHangAnUpdate(t *testing.T) {
	for _, script := range []string{"# top\n[auto 0] Round.\n-> top", "# top\n[wait 0]\n-> top", "# top\n[sfx tick]\n-> top"} {
		h := newHost(t, nil, weft.Options{}, "script.txt", script)
		got := h.pull()
		if want := []string{"error step_budget", "end"}; !slices.Equal(got[max(0, len(got)-2):], want) {
			t.Errorf("%q ends with %q", script, got[max(0, len(got)-2):])
		}
	}
}

func TestALoadedLineTakesAClickAtItsEvent(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "script.txt", "[exit_delay 1] One.\nTwo.")
	clickThrough := func() (last string) {
		for e := range h.Events() {
			if e.Kind == weft.EventLine {
				last = e.Text
				h.story.Advance()
			}
		}
		return last
	}
	same(t, "the line", clickThrough(), "One.")
	saved, err := h.Save()
	h.ok(err)
	h.ok(h.Load(saved))
	same(t, "the loaded line", clickThrough(), "One.")
	h.Update(time.Second)
	same(t, "the line after the delay", clickThrough(), "Two.")
}
