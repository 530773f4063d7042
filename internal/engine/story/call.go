package story

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// push opens a frame at a target. One for a label starts with its caller's locals.
func (s *Story) push(target ir.Target) {
	st, u := s.st, target.Unit
	f := state.Frame{Base: st.Push(u.N, u.V), Unit: u.Index, PC: s.g.Project.Nodes[target.Node].PC, Showing: state.NoLine, Shares: target.Label}
	if s.g.Env.Language != 0 {
		s.g.TranslateAll(st.V[f.V:])
	}
	if f.Shares {
		s.copyLocals(u, f.Base, st.Top().Base)
	}
	st.Frames = append(st.Frames, f)
}

func (s *Story) copyLocals(u *ir.Unit, to, from state.Base) {
	for i := range u.Vars {
		v := &u.Vars[i]
		s.st.Put(to, v.Index, v.Kind, s.st.Get(from, v.Index, v.Kind))
	}
}

// pop closes the top frame.
func (s *Story) pop() {
	st, f := s.st, *s.st.Top()
	u := s.g.Project.Units[f.Unit]
	st.Frames = st.Frames[:len(st.Frames)-1]
	if f.Shares {
		s.copyLocals(u, st.Top().Base, f.Base)
	} else {
		s.tell(event.ScriptEnd).Script = u.Name
	}
	st.N, st.V = st.N[:f.N], st.V[:f.V]
}

// returned notes that the calls deeper than the top frame are over.
func (s *Story) returned() {
	for i := range s.st.Timers {
		if timer := &s.st.Timers[i]; int(timer.Depth) > len(s.st.Frames) {
			timer.Depth = 0
		}
	}
}

// enter opens a script, or a label of the running one.
func (s *Story) enter(target ir.Target) {
	s.push(target)
	if !target.Label {
		s.tell(event.ScriptStart).Script = target.Unit.Name
	}
}

// transfer goes on in another script, at the same depth.
func (s *Story) transfer(target ir.Target) {
	if target.Unit.Broken != nil {
		s.fail(target.Unit.Broken...)
		return
	}
	s.pop()
	target.Label = false
	s.enter(target)
}

func (s *Story) call(c *ir.ScriptCall) {
	g, t := s.g, &s.thread
	switch {
	case c.Unit.Broken != nil:
		s.fail(c.Unit.Broken...)
		return
	case !c.Unit.Story:
		s.callGraph(c)
		return
	case len(s.st.Frames) > g.Limits.CallDepth:
		s.fail(diag.Mended(diag.Errorf(diag.CallDepth, "calls nest more than %d deep", g.Limits.CallDepth), "is a script calling itself, or leaving a call without returning?"))
		return
	}
	s.enter(c.Target)
	for i := range c.Args { // t.Base is still the caller's
		switch arg, v := &c.Args[i], t.Get(&c.Args[i].Val); {
		case v.IsNull():
		case arg.Local != nil:
			t.Warn(s.setLocal(arg.Local, v))
		default:
			t.Warn(g.WriteShared(arg.Global, v))
		}
	}
}

// leave returns from the top frame, through a named exit unless that is null.
func (s *Story) leave(exit value.Value) {
	g, st := s.g, s.st
	if len(st.Frames) == 1 {
		s.end(true)
		return
	}
	callee, caller := st.Top(), &st.Frames[len(st.Frames)-2]
	next := caller.PC
	if !caller.Lost {
		c := &g.Project.Calls[g.Project.Code[caller.PC].A]
		next++
		if !exit.IsNull() && c.Exits != nil {
			var wired bool
			next, wired = c.Exits[exit.String()]
			if !wired {
				callee.PC++
				return
			}
		}
		for i := range c.Results {
			st.Put(caller.Base, c.Results[i].Val.Index, c.Results[i].Val.Kind, s.result(c, &c.Results[i]))
		}
	}
	s.pop()
	s.returned()
	caller.PC, caller.Lost = next, false
	if line := s.line(); line != nil {
		s.present(event.LineResumed, line)
	}
}

// result returns what a call hands back under a name. A jump may have put another script in the callee's place.
func (s *Story) result(c *ir.ScriptCall, r *ir.Binding) value.Value {
	local := r.Local
	if s.unit() != c.Unit {
		local = s.unit().Var(r.Name)
	}
	if local != nil {
		return value.Copy(s.st.Get(s.st.Top().Base, local.Index, local.Kind))
	}
	return s.g.Global(r.Name)
}

// callGraph runs a callable graph to its end, as the story's entity.
func (s *Story) callGraph(c *ir.ScriptCall) {
	f := s.st.Top()
	problem := s.teller.world.CallFor(&s.thread, c)
	if problem != nil {
		s.fail(problem)
	} else if s.st.Wait == state.Ready {
		f.PC++
	}
}
