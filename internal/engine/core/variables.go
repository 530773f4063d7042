package core

import (
	"errors"
	"iter"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// maxExtra bounds the globals that scripts can make by computed names.
const maxExtra = 1 << 20

// defaults returns the first values of the shared slots.
func (g *Core) defaults() []value.Value {
	into := new(value.Cloner).Slice(nil, g.Project.Defaults)
	if g.Env.Language != 0 {
		g.TranslateAll(into)
	}
	return into
}

func (g *Core) globalSlot(name string) (int32, bool) {
	if slot, ok := g.Project.Globals[name]; ok {
		return slot, true
	}
	i, ok := g.State.Extra.Find(name)
	return i + int32(len(g.Project.Shared)), ok
}

// Global returns a global, or null if it was never set.
func (g *Core) Global(name string) value.Value {
	if slot, ok := g.globalSlot(name); ok {
		return value.Copy(g.State.Shared[slot])
	}
	return value.Value{}
}

// Globals yields the globals that are set, those that the project names first.
func (g *Core) Globals() iter.Seq2[string, value.Value] {
	return func(yield func(string, value.Value) bool) {
		for slot, v := range g.State.Shared {
			if declared := g.sharedVar(int32(slot)); declared.Role == ir.Global && !v.IsNull() && !yield(declared.Name, value.Copy(v)) {
				return
			}
		}
	}
}

func (g *Core) sharedVar(slot int32) *ir.Var {
	if extra := int(slot) - len(g.Project.Shared); extra >= 0 {
		return &ir.Var{Name: g.State.Extra.List[extra]}
	}
	return &g.Project.Shared[slot]
}

// RefuseGlobal returns why the host may not give a global this value, or nil.
func (g *Core) RefuseGlobal(name string, v value.Value) *diag.Diagnostic {
	if slot, ok := g.Project.Globals[name]; ok {
		return RefuseType(&g.Project.Shared[slot], v)
	}
	return nil
}

// ErrWrongType is the cause of a refusal to give a variable a value.
var ErrWrongType = errors.New("the variable cannot hold a value of that type")

// RefuseType returns why the host may not give a variable this value, or nil. A script may change the
// type of one that is only declared by its first value. The host may not, for that is most likely a slip.
func RefuseType(declared *ir.Var, v value.Value) *diag.Diagnostic {
	first := declared.Default
	_, fits := declared.Fit(value.Copy(v))
	switch {
	case !fits:
		return diag.Caused(diag.Errorf(diag.Eval, "%s", declared.Misfit(v)), ErrWrongType)
	case declared.Kind != value.Any || declared.Type == "any" || v.IsNull():
	case first.IsNumber() && !v.IsNumber(), first.Kind() == value.Bool && v.Kind() != value.Bool, first.Kind() == value.String && v.Kind() != value.String:
		d := diag.Errorf(diag.Eval, "%q is declared as %s and cannot hold %s", declared.Name, ir.Describe(first), ir.Describe(v))
		return diag.Caused(d, ErrWrongType)
	}
	return nil
}

// GlobalKind returns the kind of value that a global holds.
func (g *Core) GlobalKind(name string) value.Kind {
	if slot, ok := g.Project.Globals[name]; ok {
		return g.Project.Shared[slot].Kind
	}
	return value.Any
}

// WriteGlobal writes a global, and returns why it could not, if it could not.
func (g *Core) WriteGlobal(name string, v value.Value) *diag.Diagnostic {
	slot, ok := g.globalSlot(name)
	if !ok {
		if len(g.State.Extra.List) >= maxExtra {
			return diag.Warnf(diag.Limit, "there are more than %d globals", maxExtra)
		}
		slot, g.State.Shared = int32(len(g.State.Shared)), append(g.State.Shared, value.Value{})
		g.State.Extra.Add(name)
	}
	return g.WriteShared(slot, v)
}

// WriteShared does the same for a shared slot.
func (g *Core) WriteShared(slot int32, v value.Value) *diag.Diagnostic {
	declared := g.sharedVar(slot)
	fitted, ok := declared.Fit(value.Copy(v))
	if !ok {
		return diag.Warnf(diag.Eval, "%s", declared.Misfit(v))
	}
	g.State.Set(slot, fitted)
	g.sharedChanged(slot)
	return nil
}

func (g *Core) sharedChanged(slot int32) {
	if !g.Env.Watching {
		return
	}
	declared, scope := g.sharedVar(slot), "global"
	if declared.Record != nil {
		scope = declared.Record.Name
	}
	g.Changed(scope, declared.Name, g.State.Shared[slot])
}

// Changed tells a host that is watching of a variable's new value.
func (g *Core) Changed(scope, name string, v value.Value) {
	if !g.Env.Watching {
		return
	}
	e := g.Tell(event.Change)
	e.Scope, e.Name, e.Args = scope, name, value.Copy(v)
	if g.Running != nil {
		g.Running.Sign(e)
	}
}

// Field returns a variable of a StoryFlow character or data asset, or null.
func (g *Core) Field(record, name string) value.Value {
	r := g.Project.Records.Find(record)
	if field := r.Field(name); field != nil {
		return value.Copy(r.Read(field, g.State.Shared))
	}
	return value.Value{}
}

// Visits returns how often a label or script has been entered, as a script names it, and whether there is one of that name.
func (g *Core) Visits(from *ir.Unit, target string) (int, bool) {
	found, ok := g.Project.Resolve(from, target)
	if !ok || found.Node == ir.None || g.Project.Nodes[found.Node].Visits == ir.None {
		return 0, ok
	}
	return int(g.State.Visits[g.Project.Nodes[found.Node].Visits]), true
}

// Part is a part of the shared state, as a bit.
type Part uint16

// The parts.
const (
	Globals    Part = 1 << ir.Global
	Progress   Part = 1<<ir.VisitCount | 1<<ir.OnceFlag | 1<<ir.NodeState | 1<<ir.LabelState
	Characters Part = 1 << ir.RecordField // and data assets
	Everything      = Globals | Progress | Characters
)

// ResetShared gives parts of the shared state their first values again.
func (g *Core) ResetShared(parts Part) {
	first := append(g.defaults(), value.Value{}) // the last stands for every global that the project does not name
	for i := range g.State.Shared {
		if slot := int32(i); parts>>g.sharedVar(slot).Role&1 != 0 && !g.sharedVar(slot).Lasting {
			g.State.Set(slot, first[min(i, len(first)-1)])
		}
	}
	if parts&(1<<ir.VisitCount) != 0 {
		for i := range g.State.Visits {
			g.State.SetVisits(int32(i), 0)
		}
	}
}

// access carries out a Field or SetField instruction.
func (t *Thread) access(in *ir.Instr) {
	g, v := t.Core, t.V()
	a, name := &g.Project.Accesses[in.K], v[in.B].String()
	if name == "" {
		name = a.Default
	}
	r := g.Project.Records.Find(name)
	var result value.Value
	switch field := a.Find(r); {
	case a.Kind == ir.InText:
		result = g.Project.Records.Follow(r, a.Name, g.State.Shared)
	case a.Kind == ir.FieldNames && r != nil:
		for _, field := range r.Fields {
			result = value.Append(result, value.OfString(field.Name))
		}
	case field == nil && a.Kind == ir.Quietly:
		result = value.OfString("")
	case field == nil:
		t.Warn(a.Missing(name))
	case in.Op == ir.SetField:
		t.Warn(g.WriteShared(field.Index, v[in.A]))
	default:
		result = r.Read(field, g.State.Shared)
	}
	if in.Op == ir.Field {
		v[in.A] = result
	}
}
