package story

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// Evaluate returns the value of an expression over the game's globals. It changes nothing.
func (t *Teller) Evaluate(expression string) (value.Value, error) {
	v, problem := expr.Evaluate(t.g.Project.Program, expression, (*questioner)(t))
	return value.Copy(v), core.OrNil(problem)
}

// questioner answers for the game while an expression of the host's is worked out.
type questioner Teller

func (q *questioner) Shared(slot int32) value.Value  { return q.g.State.Shared[slot] }
func (q *questioner) Global(name string) value.Value { return q.g.Global(name) }
func (q *questioner) Visits(count int32) value.Value { return q.g.State.Visited(count) }

// aside runs code on a story that is no part of the game, and then undoes what the code wrote.
// The first problem that the code reports becomes its error, and no event is left.
func (q *questioner) aside(s *Story, run func() *diag.Diagnostic) (problem *diag.Diagnostic) {
	g := q.g
	told, warned, dice := g.Events.Len(), g.State.Warned, g.Env.Dice
	g.State.Warned, g.Env.Dice = nil, nil
	s.thread.For = nil
	s.thread.Open()
	trial := state.History{Limit: 1}
	trial.Try(&g.State, s.st, func() { problem = run() })
	s.thread.Close()
	for _, e := range g.Events.Pending()[told:] {
		if problem == nil && e.Kind == event.Warning {
			problem = diag.As(e.Problem, diag.Error)
		}
	}
	g.Events.Truncate(told)
	g.State.Warned, g.Env.Dice = warned, dice
	return problem
}

func (q *questioner) newStory() *Story {
	s := new(Story)
	s.attach((*Teller)(q), ended(0))
	return s
}

func notAQuery(v *verb.Verb) *diag.Diagnostic {
	return diag.Errorf(diag.BadArgument, "%s is not a query that the host can ask", v.Name)
}

func (q *questioner) Query(v *verb.Verb, args []value.Value) (value.Value, *diag.Diagnostic) {
	if !v.Pure || v.Run == nil {
		return value.Value{}, notAQuery(v)
	}
	s := q.newStory()
	t := &s.thread
	t.Story = nil // it has no frame
	c := t.Prepare(v)
	c.Args = append(args, make([]value.Value, len(v.Params)-len(args))...)
	problem := q.aside(s, func() *diag.Diagnostic {
		if !t.ArgumentsFit() {
			return nil
		}
		return t.Invoke(false)
	})
	return c.Out[0], problem
}

func (q *questioner) Function(f *ir.Function, args []value.Value) (value.Value, *diag.Diagnostic) {
	if f.Unit.Broken != nil {
		return value.Value{}, f.Unit.Broken[0]
	}
	s := q.newStory()
	s.push(ir.Target{Unit: f.Unit, Node: f.Node})
	t, frame := &s.thread, s.st.Top()
	t.Base, t.PC = frame.Base, frame.PC
	for i := range args {
		t.Put(f.Params[i].Reg, value.Copy(args[i]))
	}
	problem := q.aside(s, s.finishFunction)
	return s.st.Get(frame.Base, f.Result.Index, f.Result.Kind), problem
}

// finishFunction runs the function that the thread is at to its end, and returns what stops it, if anything does.
func (s *Story) finishFunction() *diag.Diagnostic {
	t := &s.thread
	for {
		switch in := t.Run(); {
		case in.Op == ir.Return:
			return nil
		case in.Op == ir.OutOfSteps || s.events < 0:
			return t.Here(diag.Errorf(diag.StepBudget, "the function goes round and round"))
		case in.Op == ir.Call:
			return t.Here(diag.Errorf(diag.CallDepth, "functions call one another too deep, or call into a script that has a mistake"))
		case in.Op == ir.Verb && !t.Program.VerbCalls[in.A].Verb.Pure:
			return t.Here(notAQuery(t.Program.VerbCalls[in.A].Verb))
		default:
			if problem := s.inline(in); problem != nil {
				return problem
			}
		}
	}
}
