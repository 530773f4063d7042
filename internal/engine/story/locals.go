package story

import (
	"iter"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// Local returns a local of the script that is running, or that ran last, and whether it has one of that name.
func (s *Story) Local(name string) (value.Value, bool) {
	if len(s.st.Frames) > 0 {
		if v := s.unit().Var(name); v != nil {
			return value.Copy(s.st.Get(s.st.Top().Base, v.Index, v.Kind)), true
		}
	}
	return value.Value{}, false
}

// Locals yields those locals.
func (s *Story) Locals() iter.Seq2[string, value.Value] {
	return func(yield func(string, value.Value) bool) {
		if len(s.st.Frames) == 0 {
			return
		}
		for i := range s.unit().Vars {
			name := s.unit().Vars[i].Name
			if v, _ := s.Local(name); s.unit().VarIndex(name) == i && !yield(name, v) {
				return
			}
		}
	}
}

// Get returns the local of that name, else the global.
func (s *Story) Get(name string) value.Value {
	if v, ok := s.Local(name); ok {
		return v
	}
	return s.g.Global(name)
}

// Set writes the local of that name for the host, else the global.
func (s *Story) Set(name string, v value.Value) error {
	problem := s.g.RefuseGlobal(name, v)
	if _, isLocal := s.Local(name); isLocal {
		problem = refuseLocal(s.unit(), name, v)
	}
	if problem != nil {
		return problem
	}
	s.menu.due = true
	return s.teller.HostWrote(s.set(name, v))
}

// refuseLocal returns why the host may not give a script's local this value, or nil.
func refuseLocal(u *ir.Unit, name string, v value.Value) *diag.Diagnostic {
	local := u.Var(name)
	if local == nil {
		return diag.Mended(diag.Errorf(diag.BadArgument, "%q has no local %q", u.Name, name), diag.Suggest(name, ir.VarNames(u.Vars)))
	}
	return core.RefuseType(local, v)
}

// HostWrote completes a write by the host, which may have failed. Live lines are worked out again.
func (t *Teller) HostWrote(problem *diag.Diagnostic) error {
	if problem != nil {
		return diag.As(problem, diag.Error)
	}
	writer := t.RunningStory()
	for _, s := range t.stories {
		if line := s.line(); line != nil && line.Live && (s != writer || !t.g.Busy()) {
			s.stale = true
		}
	}
	return nil
}

func (s *Story) set(name string, v value.Value) *diag.Diagnostic {
	if _, ok := s.Local(name); !ok {
		return s.g.WriteGlobal(name, v)
	}
	problem := s.setLocal(s.unit().Var(name), v)
	now, _ := s.Local(name)
	if problem == nil {
		s.g.Changed("local", name, now)
	}
	return problem
}

func (s *Story) setLocal(local *ir.Var, v value.Value) *diag.Diagnostic {
	fitted, ok := local.Fit(value.Copy(v))
	if !ok {
		return diag.Warnf(diag.Eval, "%s", local.Misfit(v))
	}
	s.st.Put(s.st.Top().Base, local.Index, local.Kind, fitted)
	return nil
}

// ResetLocals gives the running script's locals their first values again.
func (s *Story) ResetLocals() {
	if len(s.st.Frames) > 0 {
		for _, v := range s.unit().Vars {
			s.st.Put(s.st.Top().Base, v.Index, v.Kind, s.g.Translate(value.Copy(v.Default)))
		}
		s.menu.due = true
		_ = s.teller.HostWrote(nil) // there is no problem to return
	}
}
