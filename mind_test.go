package weft_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/sketch"
)

func machine(onEnter string) string {
	return `{"initial": "a", "states": [{"name": "a", "onEnter": ` + onEnter + `}]}`
}

const greetingMachine = `{"name": "debug.log", "arg": "entered"}`

func (h *host) spawnMachine(name, fsm string) weft.Entity {
	h.t.Helper()
	e, err := h.World().Spawn(name, weft.Components{"StateMachineAgent": map[string]string{"fsm": fsm}})
	h.ok(err)
	return e
}

func TestAHaltedMachineCanBeReplaced(t *testing.T) {
	var verbs weft.Registry
	verbs.Action("fail", func() error { return errors.New("no") })
	h := newHost(t, &verbs, weft.Options{}, "bad.esfsm", machine(`"fail"`), "good.esfsm", machine(greetingMachine))
	e := h.spawnMachine("e", "bad.esfsm")
	h.after(16, "error verb_failed e")
	h.after(16)
	h.ok(h.World().Set(e, "StateMachineAgent.fsm", "good.esfsm"))
	h.after(16, "e logs entered")
	h.ok(h.World().AddComponent(e, "StateMachineAgent", map[string]string{"fsm": "good.esfsm"}))
	h.after(16, "e logs entered")
}

func TestAFailingLeafNeverHaltsTheEntityThatTookItsRow(t *testing.T) {
	var verbs weft.Registry
	var h *host
	verbs.Action("hatch", func(c *weft.Call) error {
		h.World().Despawn(c.Entity())
		h.spawnMachine("chick", "good.esfsm")
		return errors.New("no")
	})
	h = newHost(t, &verbs, weft.Options{}, "egg.esfsm", machine(`"hatch"`), "good.esfsm", machine(greetingMachine))
	h.spawnMachine("egg", "egg.esfsm")
	h.after(16, "error verb_failed egg")
	h.after(16, "chick logs entered")
}

func TestNewEventRowsAreNotSpent(t *testing.T) {
	h := newHost(t, nil, weft.Options{})
	w, e := h.World(), h.spawn("e", "")
	rows := func(message string) any {
		return []map[string]any{{"event": "click", "action": "debug.log", "arg": message, "once": true}}
	}
	click := func(want string) {
		t.Helper()
		w.Emit(e, "click", 0)
		w.Emit(e, "click", 0)
		h.expect("e logs " + want)
	}
	for _, message := range []string{"first", "second"} {
		h.ok(w.AddComponent(e, "EventBinding", map[string]any{"rows": rows(message)}))
		click(message)
	}
	h.ok(w.Set(e, "EventBinding.rows", rows("third")))
	click("third")
}

func TestGuardsAndConditionsThatCanNeverHoldAreProblems(t *testing.T) {
	project, err := weft.Load(sketch.Folder("m.esfsm", `{"initial": "a", "states": [{"name": "a", "transitions": [
		{"to": "a", "guard": {"key": "n", "op": "=", "value": 1}},
		{"to": "a", "condition": "debug.log"},
		{"to": "a", "condition": "audio.finished", "guard": {"key": "n", "op": "truthy"}}]}]}`), nil)
	if err != nil {
		t.Fatal(err)
	}
	got := ""
	for _, d := range project.Problems() {
		got += fmt.Sprint(d.Line, " ", d.Code, ";")
	}
	same(t, "the problems", got, "2 bad_argument;3 missing_verb;")
}

func TestAHaltedMachineGetsAnotherTryWhenItIsEdited(t *testing.T) {
	var verbs weft.Registry
	verbs.Action("fail", func() error { return errors.New("no") })
	h := newHost(t, &verbs, weft.Options{}, "m.esfsm", machine(`"fail"`))
	h.spawnMachine("e", "m.esfsm")
	h.after(16, "error verb_failed e")
	edited, err := weft.Load(sketch.Folder("m.esfsm", `{"initial": "a", "states": [{"name": "a", "onUpdate": `+greetingMachine+`}]}`), nil)
	h.ok(err)
	h.Game, err = h.Reload(edited)
	h.ok(err)
	h.after(16, "e logs entered")
}
