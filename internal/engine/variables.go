package engine

import (
	"iter"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// maxExtra bounds the globals that scripts can make by computed names.
const maxExtra = 1 << 20

// defaults overwrites into with the first values of the shared slots.
func (g *Game) defaults(into []value.Value) []value.Value {
	into = new(value.Cloner).Slice(into, g.project.Defaults)
	if g.env.Language != 0 {
		g.translateAll(into)
	}
	return into
}

func (g *Game) globalSlot(name string) (int32, bool) {
	if slot, ok := g.project.Globals[name]; ok {
		return slot, true
	}
	i, ok := g.state.Extra.Find(name)
	return i + int32(len(g.project.Shared)), ok
}

// Global returns a global, or null if it was never set.
func (g *Game) Global(name string) value.Value {
	if slot, ok := g.globalSlot(name); ok {
		return value.Copy(g.state.Shared[slot])
	}
	return value.Value{}
}

// Globals yields the globals that are set, those that the project names first.
func (g *Game) Globals() iter.Seq2[string, value.Value] {
	return func(yield func(string, value.Value) bool) {
		for slot, v := range g.state.Shared {
			if declared := g.sharedVar(int32(slot)); declared.Role == ir.Global && !v.IsNull() && !yield(declared.Name, value.Copy(v)) {
				return
			}
		}
	}
}

func (g *Game) sharedVar(slot int32) *ir.Var {
	if extra := int(slot) - len(g.project.Shared); extra >= 0 {
		return &ir.Var{Name: g.state.Extra.List[extra]}
	}
	return &g.project.Shared[slot]
}

// SetGlobal writes a global for the host. A StoryFlow line that is waiting is worked out again.
func (g *Game) SetGlobal(name string, v value.Value) error { return g.hostWrite(g.setGlobal(name, v)) }

// hostWrite completes a write by the host, which may have failed.
func (g *Game) hostWrite(problem *diag.Diagnostic) error {
	if problem != nil {
		return diag.As(problem, diag.Error)
	}
	for _, s := range g.stories {
		s.stale = s.stale || s.line() != nil && s.line().Card != nil && (g.running == nil || g.running.story != s)
	}
	return nil
}

func (g *Game) setGlobal(name string, v value.Value) *diag.Diagnostic {
	slot, ok := g.globalSlot(name)
	if !ok {
		if len(g.state.Extra.List) >= maxExtra {
			return diag.Warnf(diag.Limit, "there are more than %d globals", maxExtra)
		}
		slot, g.state.Shared = int32(len(g.state.Shared)), append(g.state.Shared, value.Value{})
		g.state.Extra.Add(name)
	}
	return g.setShared(slot, v)
}

func (g *Game) setShared(slot int32, v value.Value) *diag.Diagnostic {
	declared := g.sharedVar(slot)
	fitted, ok := declared.Fit(value.Copy(v))
	if !ok {
		return diag.Warnf(diag.Eval, "%s", declared.Misfit(v))
	}
	g.state.Set(slot, fitted)
	g.sharedChanged(slot)
	return nil
}

func (g *Game) sharedChanged(slot int32) {
	if !g.env.Watching {
		return
	}
	declared, scope := g.sharedVar(slot), "global"
	if declared.Record != nil {
		scope = declared.Record.Name
	}
	g.changed(scope, declared.Name, g.state.Shared[slot])
}

func (g *Game) changed(scope, name string, v value.Value) {
	if g.env.Watching {
		e := g.emit(Change, g.running.storyID())
		e.Scope, e.Name, e.Args = scope, name, value.Copy(v)
	}
}

// Field returns a variable of a StoryFlow character or data asset, or null.
func (g *Game) Field(record, name string) value.Value {
	r := g.project.Records.Find(record)
	if field := r.Field(name); field != nil {
		return value.Copy(r.Read(field, g.state.Shared))
	}
	return value.Value{}
}

// SetField writes one.
func (g *Game) SetField(record, name string, v value.Value) error {
	field := g.project.Records.Find(record).Field(name)
	if field == nil {
		return diag.Errorf(diag.Eval, "there is no character or data asset %q with a variable %q", record, name)
	}
	return g.hostWrite(g.setShared(field.Index, v))
}

// Part is a part of the shared state, as a bit.
type Part uint8

// The parts.
const (
	Globals    Part = 1 << ir.Global
	Progress   Part = 1<<ir.VisitCount | 1<<ir.OnceFlag
	Characters Part = 1 << ir.RecordField // and data assets
	Everything      = Globals | Progress | Characters
)

// Reset gives parts of the shared state their first values again.
func (g *Game) Reset(parts Part) {
	first := append(g.defaults(nil), value.Value{}) // the last stands for every global that the project does not name
	for i := range g.state.Shared {
		if slot := int32(i); parts>>g.sharedVar(slot).Role&1 != 0 {
			g.state.Set(slot, first[min(i, len(first)-1)])
		}
	}
	if parts&(1<<ir.VisitCount) != 0 {
		for i := range g.state.Visits {
			g.state.SetVisits(int32(i), 0)
		}
	}
	_ = g.hostWrite(nil) // there is no problem to return
}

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

// Set writes the local of that name, else the global.
func (s *Story) Set(name string, v value.Value) error { return s.g.hostWrite(s.set(name, v)) }

func (s *Story) set(name string, v value.Value) *diag.Diagnostic {
	if _, ok := s.Local(name); !ok {
		return s.g.setGlobal(name, v)
	}
	problem := s.setLocal(s.unit().Var(name), v)
	if now, _ := s.Local(name); problem == nil {
		s.g.changed("local", name, now)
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
			s.st.Put(s.st.Top().Base, v.Index, v.Kind, s.g.translate(value.Copy(v.Default)))
		}
		_ = s.g.hostWrite(nil) // there is no problem to return
	}
}

// access carries out a Field or SetField instruction.
func (t *thread) access(in *ir.Instr) {
	g, v := t.g, t.V()
	a, name := &g.project.Accesses[in.K], v[in.B].String()
	if name == "" {
		name = a.Default
	}
	r := g.project.Records.Find(name)
	var result value.Value
	switch field := a.Find(r); {
	case a.Kind == ir.InText:
		result = g.project.Records.Follow(r, a.Name, g.state.Shared)
	case a.Kind == ir.FieldNames && r != nil:
		for _, field := range r.Fields {
			result = value.Append(result, value.OfString(field.Name))
		}
	case field == nil && a.Kind == ir.Quietly:
		result = value.OfString("")
	case field == nil:
		t.warn(a.Missing(name))
	case in.Op == ir.SetField:
		t.warn(g.setShared(field.Index, v[in.A]))
	default:
		result = r.Read(field, g.state.Shared)
	}
	if in.Op == ir.Field {
		v[in.A] = result
	}
}
