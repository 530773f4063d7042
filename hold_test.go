package weft_test

import (
	"errors"
	"testing"

	"github.com/weft/weft"
)

const declaredWalk = `{"commands": {"walk": {"params": {"value": "string"}, "holds": true, "reversible": true}}}`

func (h *host) held() int {
	h.t.Helper()
	action, ok := h.story.Action()
	if !ok || h.story.Waiting() != weft.WaitAction {
		h.t.Fatalf("the story waits for %v, not for an action", h.story.Waiting())
	}
	return action.Hold
}

func is(t *testing.T, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("the error is %v, want %v", got, want)
	}
}

func (h *host) saved() []byte {
	h.t.Helper()
	save, err := h.Save()
	h.ok(err)
	return save
}

func TestADeclaredCommandHoldsItsStoryAndGivesAResult(t *testing.T) {
	for _, into := range []string{"into steps", "into steps=result", "into=steps"} {
		h := newHost(t, nil, weft.Options{}, "weft.json", declaredWalk, "script.txt", "[walk door "+into+"] [sfx knock] It took {steps}.")
		h.expect("walk door")
		h.after(60_000)
		hold := h.held()
		h.ok(h.Finish(hold, 12))
		is(t, h.Finish(hold, 13), weft.ErrNotHeld)
		h.expect("sfx knock", "It took 12.")
	}
}

func TestAHeldVerbBeginsAgainAfterALoad(t *testing.T) {
	var begun []bool
	var verbs weft.Registry
	verbs.Action("walk", func(c *weft.Call, _ string) { begun = append(begun, c.Again()) }, "value").Holds()
	h := newHost(t, &verbs, weft.Options{}, "script.txt", "[walk door] There.")
	h.expect("walk door")
	hold := h.held()
	h.ok(h.Load(h.saved()))
	h.expect("cancel walk", "walk door")
	same(t, "the number", h.held(), hold)
	if len(begun) != 2 || begun[0] || !begun[1] {
		t.Errorf("the calls were %v", begun)
	}

	h.ok(h.Load(h.saved()))
	h.ok(h.Finish(hold, nil)) // as a server does, before any event is pulled
	h.expect("cancel walk", "There.")
	same(t, "the calls", len(begun), 2)
}

func TestAHeldActionInASaveFollowsAnEdit(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "weft.json", declaredWalk, "script.txt", "[walk door into n] It took {n} steps to get there.")
	h.expect("walk door")
	edited := newHost(t, nil, weft.Options{}, "weft.json", declaredWalk, "script.txt", "New.\n[sfx step] [walk door into n] It took {n} steps to get there.")
	edited.ok(edited.Load(h.saved()))
	edited.expect("walk door")
	edited.ok(edited.Finish(edited.held(), 3))
	edited.expect("It took 3 steps to get there.")
}

func TestAHeldActionEndsWithItsStoryATimerOrARollback(t *testing.T) {
	start := func() (*host, int) {
		h := newHost(t, nil, weft.Options{}, "weft.json", declaredWalk, "script.txt", "One.\n[timer t start 1 late] [walk door] Two.\n# late\n[walk home] Late.")
		h.expect("One.")
		h.advance("timer", "walk door")
		return h, h.held()
	}
	h, hold := start()
	h.after(1000, "timeout t", "cancel walk", "walk home")
	is(t, h.Finish(hold, nil), weft.ErrNotHeld)

	h, hold = start()
	h.story.Stop()
	h.expect("cancel walk", "end")
	is(t, h.Finish(hold, nil), weft.ErrNotHeld)

	h, hold = start()
	h.ok(h.story.Back())
	h.expect("cancel walk", "One.")
	h.advance("timer", "walk door")
	is(t, h.Finish(hold, nil), weft.ErrNotHeld)
}

func TestAHeldActionIsHurriedOnceBySkipOrAClick(t *testing.T) {
	h := newHost(t, nil, weft.Options{TextSpeed: 10}, "weft.json", declaredWalk, "script.txt", "[walk door] A[walk gate]B")
	h.expect("walk door")
	h.SetSkip(weft.SkipAll)
	h.after(16, "hurry walk")
	h.after(16)
	h.SetSkip(weft.SkipOff)
	h.ok(h.Finish(h.held(), nil))
	h.expect("AB")
	h.after(100, "walk gate")
	h.advance("hurry walk")
	h.ok(h.Finish(h.held(), nil))
	h.expect()
	same(t, "the wait", h.story.Waiting(), weft.WaitAdvance)
}

func TestAHeldActionCanFail(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "weft.json", declaredWalk, "script.txt", "[walk door] There.")
	h.expect("walk door")
	blocked := errors.New("the way is blocked")
	h.ok(h.Fail(h.held(), blocked))
	is(t, h.Next().Problem, blocked)
	h.expect("end")
}

func TestAHeadlessGameEndsAHeldActionOnceItsEventIsTaken(t *testing.T) {
	h := newHost(t, nil, weft.Options{Headless: true}, "weft.json", declaredWalk, "script.txt", "[n = 1] [walk door into n] [walk gate] Took {n}.")
	h.expect("walk door", "walk gate", "Took .", "end")
}

func TestAHeldVerbCanEndAtOnce(t *testing.T) {
	var verbs weft.Registry
	verbs.Action("near", func() weft.Status { return weft.Success }).Holds()
	verbs.Action("count", func(c *weft.Call) error { return c.Game().Finish(c.Hold(), 7) }).Holds()
	verbs.Action("tree", func() weft.Status { return weft.Running })
	h := newHost(t, &verbs, weft.Options{}, "script.txt", "[near into a] [count into b] [tree] {a} {b}")
	h.expect("warning bad_argument", "true 7")
}
