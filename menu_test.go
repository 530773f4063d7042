package weft_test

import (
	"testing"

	"github.com/weft/weft"
)

const shop = "[gold = 5] Well?\n* [disable_if gold < 5] Buy [gold -= 5]\n* [show_if gold < 5] Beg\n* Leave with {gold}\nDone {gold}."

func TestAnOpenMenuFollowsItsRules(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "script.txt", shop)
	h.expect("Well?", "[Buy | Leave with 5]")
	held := h.story.Options()
	h.ok(h.Set("unrelated", 1))
	h.after(16)
	h.ok(h.Set("gold", 0))
	h.expect("[Buy | Beg | Leave with 0]")
	is(t, h.story.Pick(0), weft.ErrNotOffered)
	if !held[0].Enabled || held[1].Text != "Leave with 5" {
		t.Errorf("the options changed under their holder: %+v", held)
	}
	h.pick(1, "Done 0.")
}

func TestAPickMeansTheOptionThatTheHostWasShown(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "script.txt", shop)
	h.expect("Well?", "[Buy | Leave with 5]")
	h.ok(h.Set("gold", 0))
	is(t, h.story.Pick(0), weft.ErrNotOffered)
	h.expect("[Buy | Beg | Leave with 0]")

	h.ok(h.Set("gold", 9))
	h.pick(2, "Done 9.")
	backlog := h.Backlog()
	same(t, "the pick", backlog[len(backlog)-2].Text, "Leave with 9")
}

func TestAMenuFollowsTheHostsQueries(t *testing.T) {
	keys := 1
	var verbs weft.Registry
	verbs.Query("keys_held", func() int { return keys })
	h := newHost(t, &verbs, weft.Options{}, "script.txt", "A door.\n* [show_if keys_held() > 0] Open\nAfter.")
	h.expect("A door.", "[Open]")
	keys = 0
	h.after(16, "[]")
	same(t, "the wait", h.story.Waiting(), weft.WaitAdvance)
	h.advance("After.")
}

func TestAMenuKeepsItsRollsThroughChangesAndSaves(t *testing.T) {
	const script = "[gold = 0] Well?\n* [show_if gold > 0] Extra {random(1, 1000000)}\n* Pay {random(1, 1000000)} of {gold}\n{random(1, 1000000)}"
	undisturbed := newHost(t, nil, weft.Options{Seed: 3}, "script.txt", script)
	undisturbed.pull()
	h := newHost(t, nil, weft.Options{Seed: 3}, "script.txt", script)
	h.pull()
	pay := h.story.Options()[0].Text
	pay = pay[:len(pay)-1]

	h.ok(h.Set("gold", 1))
	h.pull()
	extra := h.story.Options()[0].Text
	same(t, "the option", h.story.Options()[1].Text, pay+"1")
	h.ok(h.Load(h.saved()))
	h.pull()
	h.ok(h.Set("gold", 2))
	h.expect("[" + extra + " | " + pay + "2]")

	undisturbed.ok(undisturbed.story.Pick(0))
	h.pick(0, undisturbed.pull()...)
}

func TestALoadedMenuCanBePickedAtOnce(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "script.txt", shop)
	h.pull()
	save := h.saved()
	h.story.Pause()
	is(t, h.story.Pick(0), weft.ErrPaused)
	h.ok(h.Load(save))
	same(t, "the options", len(h.story.Options()), 2)
	h.pick(0, "Done 0.")
	is(t, h.story.Pick(0), weft.ErrNotWaiting)
}

func TestAnAnswerIsTrimmedAndABlankOneTakesTheDefault(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "script.txt", `[input a] [input b default=Robin] <{a}> <{b}>`)
	h.expect("input")
	input, _ := h.story.Input()
	same(t, "whether spaces are asked again", input.Lacks(" \u3000"), true)
	h.ok(h.story.Answer("\u00a0heron "))
	h.expect("input")
	input, _ = h.story.Input()
	same(t, "whether spaces are asked again", input.Lacks(" "), false)
	h.ok(h.story.Answer("  "))
	h.expect("<heron> <Robin>")
}
