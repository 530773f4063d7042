package ai

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// Machine is a state machine.
type Machine struct {
	Initial string
	states  []machineState
	numbers map[string]int // of those, by name
}

type machineState struct {
	name                value.Value
	enter, update, exit *Leaf
	transitions         []transition
}

type transition struct {
	to, trigger string
	toName      value.Value
	toNumber    int
	condition   *Leaf
	guards      []guard
}

type guard struct {
	key, op string
	value   value.Value
}

// Machine reads an .esfsm file.
func (r *Reader) Machine(f *source.File, doc *source.JSON) *Machine {
	r.file = f
	m := &Machine{Initial: doc.Get("initial").Str(), numbers: map[string]int{}}
	type target struct {
		to   *source.JSON
		from string
	}
	targets := []target{{to: doc.Get("initial")}}
	for j := range doc.Get("states").All {
		name := j.Get("name").Str()
		s := machineState{name: value.OfString(name), enter: r.leaf(j.Get("onEnter"), name), update: r.leaf(j.Get("onUpdate"), name), exit: r.leaf(j.Get("onExit"), name)}
		for t := range j.Get("transitions").All {
			next := transition{to: t.Get("to").Str(), trigger: t.Get("trigger").Str(), condition: r.condition(t.Get("condition"), name)}
			next.toName = value.OfString(next.to)
			guards := t.Get("guard")
			if guards.Is(value.Object) {
				guards = &source.JSON{Items: []source.JSON{*guards}}
			}
			for g := range guards.All {
				next.guards = append(next.guards, r.guard(g, name))
			}
			s.transitions, targets = append(s.transitions, next), append(targets, target{t.Get("to"), name})
		}
		if !m.Has(name) {
			m.numbers[name], m.states = len(m.states), append(m.states, s)
		}
	}
	for _, t := range targets {
		if t.to != nil && !m.Has(t.to.Str()) {
			r.note(t.to, t.from, diag.Errorf(diag.MissingNode, "there is no state %q", t.to.Str()))
		}
	}
	for _, s := range m.states {
		for i := range s.transitions {
			s.transitions[i].toNumber = m.Number(s.transitions[i].to)
		}
	}
	return m
}

// Number returns the number of a state, or -1 if the machine has none of that name.
func (m *Machine) Number(state string) int {
	if number, ok := m.numbers[state]; ok {
		return number
	}
	return -1
}

// GuardOps lists the tests that a guard can make.
var GuardOps = []string{"==", "!=", "<", "<=", ">", ">=", "truthy", "falsy"}

func (r *Reader) guard(j *source.JSON, state string) guard {
	op := j.Get("op").Str()
	if !slices.Contains(GuardOps, op) {
		r.note(j, state, diag.Mended(diag.Errorf(diag.BadArgument, "a guard cannot test %q, so this one never holds", op), "use one of "+strings.Join(GuardOps, " ")))
	}
	return guard{j.Get("key").Str(), op, j.Get("value").Value()}
}

// Has reports whether the machine has a state.
func (m *Machine) Has(state string) bool { return m.Number(state) >= 0 }

// Leads reports whether some transition leads to a state, which the machine need not have.
func (m *Machine) Leads(state string) bool {
	for _, s := range m.states {
		if slices.ContainsFunc(s.transitions, func(t transition) bool { return t.to == state }) {
			return true
		}
	}
	return false
}

// Step gives an entity's machine one turn, and returns the name of the state that it is then in.
func (m *Machine) Step(mind *world.Mind, a Agent, trace Trace) value.Value {
	if mind.At < 0 {
		return value.OfString(mind.State)
	}
	s := &m.states[mind.At]
	act := func(l *Leaf) {
		if l != nil {
			a.Act(l)
		}
	}
	if !mind.Entered {
		if trace != nil {
			trace(Visit{Moment: Entering, Node: mind.State})
		}
		mind.Entered = true
		act(s.enter)
	}
	for i := range s.transitions {
		if t := &s.transitions[i]; t.open(mind, a) {
			if len(mind.Triggers) > 0 {
				mind.Triggers = slices.DeleteFunc(mind.Triggers, func(name string) bool { return name == t.trigger })
			}
			act(s.exit)
			if trace != nil {
				trace(Visit{Moment: Chosen, Node: t.to, From: mind.State})
			}
			mind.State, mind.At, mind.Entered = t.to, t.toNumber, false
			return t.toName
		}
	}
	act(s.update)
	return s.name
}

func (t *transition) open(mind *world.Mind, a Agent) bool {
	if t.trigger != "" && !slices.Contains(mind.Triggers, t.trigger) || t.condition != nil && !a.Test(t.condition) {
		return false
	}
	for i := range t.guards {
		if !t.guards[i].holds(mind.Board) {
			return false
		}
	}
	return true
}

func (g *guard) holds(board value.Value) bool {
	v, set := board.Lookup(g.key)
	switch g.op {
	case "==", "!=":
		return (set && v.Equal(g.value)) == (g.op == "==")
	case "truthy", "falsy":
		return v.Bool() == (g.op == "truthy")
	}
	if !set || g.value.IsNull() || !value.Fits(v, value.Number) || !value.Fits(g.value, value.Number) {
		return false
	}
	x, y := v.Float(), g.value.Float()
	return g.op == "<" && x < y || g.op == "<=" && x <= y || g.op == ">" && x > y || g.op == ">=" && x >= y
}
