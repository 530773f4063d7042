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
	f := state.Frame{Base: st.Push(u.N, u.V), Unit: u.Index, PC: s.program.Nodes[target.Node].PC, Showing: state.NoLine, Shares: target.Label}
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
	u := s.program.Units[f.Unit]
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

// aim returns where a jump or call leads. If that is nowhere, it stops the story, and reports false.
func (s *Story) aim(c *ir.ScriptCall) (ir.Target, bool) {
	if c.Unit != nil {
		return c.Target, true
	}
	p, to := s.g.Project, s.thread.V()[c.Computed.Index]
	target, found := p.Aim(s.unit(), to.String())
	switch {
	case to.Kind() != value.String || to.String() == "":
		s.fail(diag.Mended(diag.Errorf(diag.MissingNode, "the story cannot go on at %s", ir.Describe(to)), "give it a target first, as in [next_stop = -> market]"))
	case to.String() == "END":
		s.end(true)
	case !found:
		s.fail(p.Missing(s.unit(), to.String(), true))
	case !target.Unit.Story:
		s.fail(diag.Errorf(diag.MissingScript, "%q is a graph, which only a [call] that is written out can run", to.String()))
	default:
		return target, true
	}
	return target, false
}

// arguments returns the values of a call's arguments. The slice is the story's.
func (s *Story) arguments(c *ir.ScriptCall) []value.Value {
	s.args = s.args[:0]
	for i := range c.Args {
		s.args = append(s.args, s.thread.Get(&c.Args[i].Val))
	}
	return s.args
}

// hand gives a call's arguments to the frame that it has led to.
func (s *Story) hand(c *ir.ScriptCall, values []value.Value) {
	for i, v := range values {
		local := c.Args[i].Local
		if c.Unit == nil {
			local = s.unit().Var(c.Args[i].Name)
		}
		switch {
		case v.IsNull():
		case local != nil:
			s.thread.Warn(s.setLocal(local, v))
		default:
			s.thread.Warn(s.g.WriteShared(c.Args[i].Global, v))
		}
	}
}

// jump goes on at a call's target, at the same depth, or if the call returns first, in the caller's place.
func (s *Story) jump(c *ir.ScriptCall) {
	target, ok := s.aim(c)
	if !ok {
		return
	}
	values := s.arguments(c)
	if c.Returns && len(s.st.Frames) > 1 {
		s.pop()
		s.returned()
		target.Label = target.Unit == s.unit()
	}
	f := s.st.Top()
	if target.Label {
		f.PC, f.Showing, f.Lost = s.program.Nodes[target.Node].PC, state.NoLine, false
	} else {
		s.transfer(target)
	}
	if s.st.Wait == state.Ready {
		s.hand(c, values)
	}
}

func (s *Story) call(c *ir.ScriptCall) {
	target, ok := s.aim(c)
	switch depth := s.g.Limits.CallDepth; {
	case !ok:
	case target.Unit.Broken != nil:
		s.fail(target.Unit.Broken...)
	case !target.Unit.Story:
		s.callGraph(c)
	case len(s.st.Frames) > depth:
		s.fail(diag.Mended(diag.Errorf(diag.CallDepth, "calls nest more than %d deep", depth), "is a script calling itself, or leaving a call without returning?"))
	default:
		values := s.arguments(c)
		s.enter(target)
		s.hand(c, values)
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
		s.setSeam(s.seam() & afterLine) // the lines of the call have come between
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
