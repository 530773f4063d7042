package weft_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
)

// bag is a host whose state takes part in saves.
type bag struct {
	Items  map[string]int
	refuse error
}

func (b *bag) SaveData() (any, error) { return b.Items, nil }

func (b *bag) LoadData(_ *weft.Game, data weft.Value) (err error) {
	if b.refuse == nil {
		b.Items, err = weft.As[map[string]int](data)
	}
	return errors.Join(b.refuse, err)
}

func bagVerbs() *weft.Registry {
	add := func(sign int) func(*weft.Call, string, int) {
		return func(c *weft.Call, item string, count int) { c.Host().(*bag).Items[item] += sign * count }
	}
	verbs := new(weft.Registry)
	verbs.Action("give", add(1), "item", "count").Undo(add(-1))
	verbs.Query("carried", func(c *weft.Call, item string) int { return c.Host().(*bag).Items[item] }, "item")
	return verbs
}

func withBag(t *testing.T, script string) (*host, *bag) {
	b := &bag{Items: map[string]int{}}
	return newHost(t, bagVerbs(), weft.Options{Host: b}, "script.txt", script), b
}

func TestRollbackUndoesTheHostsActions(t *testing.T) {
	h, b := withBag(t, "One.\n[give ore 2] [give ore 3] Two.\n[give gem 1] Three.")
	h.expect("One.")
	h.advance("Two.")
	h.advance("Three.")
	h.ok(h.story.Back())
	same(t, "the bag", [2]int{b.Items["ore"], b.Items["gem"]}, [2]int{5, 0})
	h.ok(h.story.Back())
	same(t, "the ore", b.Items["ore"], 0)
	h.expect("One.")
}

func TestTheHostsDataIsInSavesAndSnapshots(t *testing.T) {
	h, b := withBag(t, "One.\n[give ore 2] Two.\n[give ore 3] Three.")
	h.expect("One.")
	snapshot, err := h.Snapshot()
	h.ok(err)
	h.story.Advance()
	save := h.saved() // which runs the story on to its next line
	h.expect("Two.")
	h.advance("Three.")

	b.refuse = errors.New("no")
	err = h.Load(save)
	is(t, err, weft.ErrBadSave)
	is(t, err, b.refuse)
	line, _ := h.story.Line()
	same(t, "the line after a refused load", line.Text, "Three.")
	h.expect()

	b.refuse = nil
	h.ok(h.Load(save))
	same(t, "the loaded ore", b.Items["ore"], 2)
	h.ok(h.Restore(snapshot))
	same(t, "the restored ore", b.Items["ore"], 0)
}

func TestAVerbIsNotCalledWithWhatItCannotTake(t *testing.T) {
	h, b := withBag(t, `[give ore {"lots"}] [give] [give ore] {carried()}.`)
	const refused = "warning bad_argument"
	h.expect(refused, refused, refused, "warning eval", ".")
	same(t, "the kinds of item", len(b.Items), 0)

	var verbs weft.Registry
	got := -1
	verbs.Action("give", func(_ string, count int) { got = count }, "item", "count").Optional(1)
	newHost(t, &verbs, weft.Options{}, "script.txt", "[give ore] Done.").expect("Done.")
	same(t, "the count", got, 0)
}

func TestRegistrationsThatCouldNeverWorkAreRefused(t *testing.T) {
	for want, register := range map[string]func(*weft.Registry){
		"registered twice": func(r *weft.Registry) { r.Action("a", func() {}); r.Action("a", func() {}) },
		"of its own":       func(r *weft.Registry) { r.Action("Wait", func() {}) },
		"same parameters":  func(r *weft.Registry) { r.Action("a", func(int) {}, "n").Undo(func(string) {}) },
		"cannot hold":      func(r *weft.Registry) { r.Query("a", func() int { return 0 }).Holds() },
		`the type "nmber"`: func(r *weft.Registry) {
			r.Declare(weft.Declaration{Name: "a", Params: []weft.Port{{Name: "n", Type: "nmber"}}})
		},
		"needs a Run": func(r *weft.Registry) { r.Declare(weft.Declaration{Name: "a", Query: true}) },
	} {
		var verbs weft.Registry
		register(&verbs)
		if _, err := weft.Load(sketch.Folder("script.txt", "Hello."), &verbs); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
}

func TestVerbsCanBeDeclaredAtRunTime(t *testing.T) {
	var verbs weft.Registry
	number := []weft.Port{{Name: "value", Type: "number"}}
	verbs.Declare(weft.Declaration{Name: "twice", Query: true, Params: number, Results: number, Run: func(c *weft.Call) error { return c.Return(2 * c.Arg(0).Float()) }})
	verbs.Declare(weft.Declaration{Name: "dance", Params: number}).Holds()
	h := newHost(t, &verbs, weft.Options{}, "script.txt", "[dance {twice(4)}] Done.")
	h.expect("dance 8")
	h.ok(h.Finish(h.held(), nil))
	h.expect("Done.")
}

func TestErrorsCanBeToldApart(t *testing.T) {
	full := errors.New("the bag is full")
	var verbs weft.Registry
	verbs.Action("give", func() error { return full })
	verbs.Action("crash", func() { panic("oops") })
	h := newHost(t, &verbs, weft.Options{}, "weft.json", `{"variables": {"gold": 5}}`, "a.txt", "[give]", "b.txt", "[crash]")
	problem := func(script string) (found *weft.Diagnostic) {
		_, err := h.Start(script)
		h.ok(err)
		for e := range h.Events() {
			if e.Kind == weft.EventError {
				found = e.Clone().Problem
			}
		}
		return found
	}
	is(t, problem("a"), full)
	if stack := problem("b").GoStack; !strings.Contains(stack, "host_test.go") {
		t.Errorf("the panic's stack is %q", stack)
	}
	is(t, h.Set("gold", "many"), weft.ErrWrongType)
	same(t, "gold", h.Get("gold").Int(), 5)
	_, err := h.Start("nowhere")
	is(t, err, weft.ErrNoScript)
	_, err = h.Start("a#nowhere")
	is(t, err, weft.ErrNoLabel)
	is(t, h.SetLanguage("xx"), weft.ErrNoLanguage)
	is(t, h.Load([]byte("{}")), weft.ErrBadSave)
}
