package weft_test

import (
	"strings"
	"testing"

	"github.com/weft/weft"
)

const endings = `[lasting seen = []] [lasting best = 99] [var gold = 0]
Start {length(seen)}.
[seen += "good"] [gold = 5] Good.
The end.`

func wantGlobal(t *testing.T, h *host, name, want string) {
	t.Helper()
	if got := h.Get(name).String(); got != want {
		t.Errorf("%s is %s, want %s", name, got, want)
	}
}

func TestLastingVariablesOutlastSavesAndRollback(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "script.txt", endings)
	h.pull()
	save, err := h.Save()
	h.ok(err)
	snapshot, err := h.Snapshot()
	h.ok(err)
	h.story.Advance()
	h.pull()
	if later, _ := h.Save(); strings.Contains(string(later), `"seen"`) {
		t.Errorf("a save holds a lasting variable: %s", later)
	}
	for _, undo := range []func() error{h.story.Back, func() error { return h.Load(save) }, func() error { return h.Restore(snapshot) }} {
		h.ok(undo())
		wantGlobal(t, h, "gold", "0")
		wantGlobal(t, h, "seen", `["good"]`)
	}
	next := newHost(t, nil, weft.Options{}, "script.txt", endings)
	next.ok(next.SetReadMarks(h.ReadMarks()))
	if got := next.pull(); got[0] != "Start 1." {
		t.Error(got)
	}
}

func TestLastingVariablesAreMergedBetweenGames(t *testing.T) {
	a, b := newHost(t, nil, weft.Options{}, "script.txt", endings), newHost(t, nil, weft.Options{}, "script.txt", endings)
	stored := a.ReadMarks()
	keep := func(h *host, name string, v any) {
		h.ok(h.Set(name, v))
		h.ok(h.SetReadMarks(stored))
		stored = h.ReadMarks()
	}
	keep(a, "seen", []string{"good"})
	keep(b, "seen", []string{"bad"})
	wantGlobal(t, b, "seen", `["good","bad"]`)
	old := stored

	keep(a, "best", 40) // a lower number is a change too, and is not undone
	keep(a, "seen", []string{})
	wantGlobal(t, a, "seen", `[]`)
	keep(b, "seen", []string{"good", "bad", "odd"})
	wantGlobal(t, b, "seen", `["odd"]`)
	b.ok(b.SetReadMarks(old))
	wantGlobal(t, b, "seen", `["odd"]`)
	wantGlobal(t, b, "best", "40")
}

func TestLastingVariablesFollowEdits(t *testing.T) {
	before := newHost(t, nil, weft.Options{}, "script.txt", "[lasting seen = 0] [var runs = 0]\n[seen = 3] [runs = 2] Hello.")
	before.pull()
	save, err := before.Save()
	before.ok(err)

	without := newHost(t, nil, weft.Options{}, "script.txt", "Hello.")
	without.ok(without.SetReadMarks(before.ReadMarks()))
	after := newHost(t, nil, weft.Options{}, "weft.json", `{"renamed": {"variables": {"seen": "met"}}}`, "script.txt", "[lasting met = 0] [lasting runs = 0]\nHello.")
	after.ok(after.SetReadMarks(without.ReadMarks()))
	after.ok(after.Load(save))
	wantGlobal(t, after, "met", "3")
	wantGlobal(t, after, "runs", "2")
}
