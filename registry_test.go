package weft_test

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
)

func TestGoFunctionsOfAnySignatureAreVerbs(t *testing.T) {
	type item struct {
		Name  string
		Price int
	}
	for _, c := range []struct {
		fn         any
		names, use string
		want       string
	}{
		{func() bool { return true }, "", "f()", "true"},
		{func(x float64) float64 { return x / 2 }, "x", "f(3)", "1.5"},
		{func(n int) string { return strings.Repeat("a", n) }, "n", "f(2.5)", "aaa"},
		{func(n int32) string { return strings.Repeat("a", int(n)) }, "n", "f(2.5)", "aaa"},
		{func(_ *weft.Call, s string, n int) int { return len(s) + n }, "s n", "f('abc', 4)", "7"},
		{func(a, b, c float32) (float32, error) { return a + b + c, nil }, "a b c", "f(1, 2, 3)", "6"},
		{func(s string) bool { return s == "12" }, "s", "f(12)", "true"},
		{func(v weft.Value) any { return v.IsNull() }, "v", "f(unset)", "true"},
		{func(it item) int { return it.Price }, "item", "f(sword)", "30"},
		{func() []item { return []item{{"cup", 1}} }, "", "f()", `[{"name":"cup","price":1}]`},
		{func(c *weft.Call) string { return c.Story().Script() }, "", "f()", "script"},
	} {
		t.Run(fmt.Sprintf("%T", c.fn), func(t *testing.T) {
			var verbs weft.Registry
			verbs.Query("f", c.fn, strings.Fields(c.names)...)
			h := newHost(t, &verbs, weft.Options{}, "script.txt", "{"+c.use+"}")
			h.ok(h.Set("sword", item{"sword", 30}))
			h.expect(c.want)
		})
	}
}

func TestARegistrationThatCannotBeMadeFailsTheLoad(t *testing.T) {
	for want, register := range map[string]func(*weft.Registry){
		"needs a function":       func(r *weft.Registry) { r.Action("f", 3) },
		"a name for each":        func(r *weft.Registry) { r.Action("f", func(int) {}) },
		"which no script has":    func(r *weft.Registry) { r.Action("f", func(chan int) {}, "c") },
		"a query needs a result": func(r *weft.Registry) { r.Query("f", func() {}) },
	} {
		var verbs weft.Registry
		register(&verbs)
		if _, err := weft.Load(sketch.Folder("script.txt", "Hi."), &verbs); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
}

func TestOneVerbServesEveryKindOfScript(t *testing.T) {
	var calls []string
	var verbs weft.Registry
	verbs.Action("note", func(from string) { calls = append(calls, from) }, "from")
	h := newHost(t, &verbs, weft.Options{}, "script.txt", "[note dialogue]",
		"g.esgraph", "start = event.start then>n\nn = note from=graph",
		"m.esfsm", `{"initial": "a", "states": [{"name": "a", "onEnter": {"name": "note", "arg": "machine"}}]}`,
		"t.esbt", `{"root": {"type": "action", "name": "note", "params": {"from": "tree"}}}`)
	h.pull()
	e, err := h.World().Spawn("all", weft.Components{
		"ScriptGraphAgent": map[string]string{"graph": "g.esgraph"}, "StateMachineAgent": map[string]string{"fsm": "m.esfsm"},
		"BehaviorTreeAgent": map[string]string{"bt": "t.esbt"},
		"EventBinding":      map[string]any{"rows": []map[string]string{{"event": "poke", "action": "note", "arg": "row"}}},
	})
	h.ok(err)
	h.after(16)
	h.World().Emit(e, "poke", 0)
	same(t, "the calls", strings.Join(calls, " "), "dialogue graph machine tree row")
}

func TestAGamesVerbBeatsABuiltInAndTheRegistryIsFrozenAtLoad(t *testing.T) {
	var verbs weft.Registry
	verbs.Query("math.add", func(a, b float64) float64 { return 10*a + b }, "a", "b")
	verbs.Graph("named", []byte(sketch.Graph("start = event.start then>log\nlog = debug.log message<sum\nsum = math.add a=1 b=2")))
	h := newHost(t, &verbs, weft.Options{})
	verbs.Query("math.add", func(float64, float64) float64 { return -1 }, "a", "b")
	h.spawn("e", "named")
	h.after(16, "e logs 12")
}

func TestAFailingVerbHaltsOnlyItsInstance(t *testing.T) {
	for name, fn := range map[string]any{
		"panic": func() { panic("boom") },
		"error": func() error { return errors.New("boom") },
	} {
		t.Run(name, func(t *testing.T) {
			var verbs weft.Registry
			verbs.Action("fail", fn)
			h := newHost(t, &verbs, weft.Options{}, "script.txt", "[fail] Never.",
				"bad.esgraph", "tick = event.update then>oops\noops = fail", "good.esgraph", "tick = event.update then>log\nlog = debug.log message=fine")
			h.expect("error verb_failed", "end")
			h.spawn("bad", "bad.esgraph")
			h.spawn("good", "good.esgraph")
			h.World().Tick(1)
			if d := h.Next().Problem; d.File != "bad.esgraph" || d.Node != "oops" || !strings.Contains(d.Message, "boom") {
				t.Errorf("the error is %+v", d)
			}
			h.expect("good logs fine")
			h.after(16, "good logs fine")
		})
	}
}

func TestAVerbSavesThroughLater(t *testing.T) {
	var save []byte
	var verbs weft.Registry
	verbs.Action("checkpoint", func(c *weft.Call) {
		g := c.Game()
		if _, err := g.Save(); !errors.Is(err, weft.ErrBusy) {
			t.Errorf("saving inside a verb gives %v", err)
		}
		c.Later(func() { save, _ = g.Save() })
	})
	h := newHost(t, &verbs, weft.Options{}, "script.txt", "[checkpoint] After.")
	h.expect("After.")
	h.ok(h.Load(save))
	h.expect("After.")
}

func TestLaterRunsWhenASaveHasRunItsVerb(t *testing.T) {
	var verbs weft.Registry
	verbs.Action("reward", func(c *weft.Call) {
		g := c.Game()
		c.Later(func() { _ = g.Set("gold", 5) })
	})
	h := newHost(t, &verbs, weft.Options{}, "script.txt", "Before.\n[reward] After.\nYou have {gold}.")
	h.expect("Before.")
	h.story.Advance()
	save, err := h.Save()
	h.ok(err)
	same(t, "the gold", h.Get("gold").String(), "5")
	h.ok(h.Load(save))
	h.expect("After.")
	h.advance("You have 5.")
}

func TestLaterRunsWhenGoingBackHasRunAnUndo(t *testing.T) {
	var verbs weft.Registry
	saved := errors.New("the function has not run")
	verbs.Action("give", func(*weft.Call) {}).Undo(func(c *weft.Call) {
		g := c.Game()
		c.Later(func() { _, saved = g.Save() })
	})
	h := newHost(t, &verbs, weft.Options{}, "script.txt", "One.\n[give] Two.")
	h.expect("One.")
	h.advance("Two.")
	h.ok(h.story.Back())
	h.ok(saved)
	h.expect("One.")
}

func TestLaterRunsAtTheNextPullWhenARefusedPickHasRunItsQuery(t *testing.T) {
	var verbs weft.Registry
	open, asked, ran := true, 0, 0
	verbs.Query("is_open", func(c *weft.Call) bool {
		asked++
		c.Later(func() { ran++ })
		return open
	})
	h := newHost(t, &verbs, weft.Options{}, "script.txt", "Well?\n* [show_if is_open()] Enter\n* Leave")
	for h.Next() != nil {
	}
	open = false
	if h.story.Pick(0) == nil {
		t.Fatal("an option that has gone was picked")
	}
	for h.Next() != nil {
	}
	same(t, "the queries and the functions that they left", [2]int{asked, ran}, [2]int{2, 2})
}

// Each call here comes at a moment that a careless host might pick.
func TestAVerbMayDoAnythingToItsOwnStory(t *testing.T) {
	for name, c := range map[string]struct {
		do   func(*weft.Call)
		want []string
	}{
		"stop":    {func(c *weft.Call) { c.Story().Stop() }, []string{"end"}},
		"advance": {func(c *weft.Call) { c.Story().Advance() }, []string{"One."}},
		"pick":    {func(c *weft.Call) { _ = c.Story().Pick(0) }, []string{"One."}},
		"back":    {func(c *weft.Call) { _ = c.Story().Back() }, []string{"One."}},
		"update":  {func(c *weft.Call) { c.Game().Update(1e9) }, []string{"One."}},
		"start":   {func(c *weft.Call) { _, _ = c.Game().Start("other") }, []string{"One.", "Other."}},
		"reset":   {func(c *weft.Call) { c.Game().Reset(weft.Everything); c.Story().ResetLocals() }, []string{"One."}},
	} {
		t.Run(name, func(t *testing.T) {
			var verbs weft.Registry
			verbs.Action("act", c.do)
			newHost(t, &verbs, weft.Options{}, "script.txt", "[act] One.\nTwo.", "other.txt", "Other.").expect(c.want...)
		})
	}
}

func TestChangesAreReportedOnlyToAGameThatAsks(t *testing.T) {
	files := []string{"script.txt", "[local n = 0]\n# top\n[n += 1] [total = n * 2]\n-> top if n < 2\n{1 / (n - 2)}Done."}
	newHost(t, nil, weft.Options{}, files...).expect("warning eval", "Done.")
	newHost(t, nil, weft.Options{Changes: true}, files...).expect("local n = 1", "global total = 2", "local n = 2", "global total = 4", "warning eval", "Done.")
}

func TestGamesOnGoroutinesShareAProject(t *testing.T) {
	var verbs weft.Registry
	verbs.Query("sum", func(list []int, more int8) int { return list[0] + list[1] + int(more) }, "list", "more")
	project, err := weft.Load(sketch.Folder("weft.json", `{"variables": {"pair": [1, 2]}}`,
		"script.txt", "[local n = 0]\n# top\n[n += 1] [total += sum(pair, 1) + random(1, 6)] {@b}Round{@/b} {n}.\n-> top if n < 200"), &verbs)
	if err != nil {
		t.Fatal(err)
	}
	totals := make([]int64, 4)
	var games sync.WaitGroup
	for i := range totals {
		games.Go(func() {
			g := project.NewGame(weft.Options{Seed: 9, Headless: true, Changes: i%2 == 0})
			_ = g.Begin()
			for g.Next() != nil {
				if save, _ := g.Save(); save == nil {
					t.Error("there is no save")
				}
			}
			totals[i] = g.Get("total").Int()
		})
	}
	games.Wait()
	if totals[0] < 1000 || totals[1] != totals[0] || totals[2] != totals[0] || totals[3] != totals[0] {
		t.Errorf("games of one seed ended with %v", totals)
	}
}
