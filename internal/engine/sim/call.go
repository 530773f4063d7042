package sim

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// call runs a callable graph to its end on a fresh frame. Give fills its inputs there, and take reads its outputs.
// It returns the error that stops the graph, if one does.
func (t *thread) call(u *ir.Unit, give, take func(state.Base)) *diag.Diagnostic {
	g, w := t.g, t.g.World
	switch {
	case u.Start == ir.None:
		return diag.Errorf(diag.MissingNode, "the graph %q cannot be called: it has no Inputs node", u.Name)
	case g.Depth >= maxDepth:
		return diag.Errorf(diag.CallDepth, "graphs and verbs call one another more than %d deep", maxDepth)
	}
	g.Frozen = nil
	base := w.NewFrame(u.Index, u.N, u.V)
	for _, in := range u.Graph.Inputs {
		w.Put(base, in.Index, in.Kind, in.Default)
	}
	give(base)
	t.findings(u)
	t.PC, t.Base = u.Graph.Enter, base
	problem := t.finishWalk(t.Run())
	take(base)
	g.freeFrames(u, base)
	return problem
}

// CallFor runs a script's call of a graph as the caller's entity, and charges the caller's budget.
func (g *Sim) CallFor(caller *core.Thread, c *ir.ScriptCall) *diag.Diagnostic {
	w, t := g.World, g.graphThread(-1)
	t.For, t.Entity, t.Random = caller.For, caller.Entity, caller.Random
	problem := t.call(c.Unit, func(base state.Base) {
		for i := range c.Args {
			if v := caller.Get(&c.Args[i].Val); !v.IsNull() {
				w.Put(base, c.Args[i].Local.Index, c.Args[i].Local.Kind, value.Copy(v))
			}
		}
	}, func(base state.Base) {
		for _, r := range c.Results {
			caller.Put(r.Val.Reg, w.Slots.Get(base, r.Local.Index, r.Local.Kind))
		}
	})
	caller.Budget = max(0, caller.Budget-(g.Limits.Steps-t.Budget))
	return problem
}

// CallGraph runs a callable graph for the host, as an entity unless that is 0. Inputs and outputs are the fields of an object.
func (g *Sim) CallGraph(ref string, entity float64, inputs value.Value) (value.Value, error) {
	u := g.Project.AnyGraph(ref)
	switch {
	case u == nil:
		return value.Value{}, diag.As(g.missingGraph(ref), diag.Error)
	case u.Broken != nil:
		return value.Value{}, u.Broken
	}
	if problem := refuseInputs(u, inputs); problem != nil {
		return value.Value{}, problem
	}
	w, t, outputs := g.World, g.graphThread(-1), value.New(value.Object, len(u.Graph.Outputs))
	t.Entity = entity
	problem := t.call(u, func(base state.Base) {
		for _, in := range u.Graph.Inputs {
			if v := inputs.Field(in.Name); !v.IsNull() {
				w.Put(base, in.Index, in.Kind, value.Copy(v))
			}
		}
	}, func(base state.Base) {
		for _, out := range u.Graph.Outputs {
			outputs = value.SetField(outputs, out.Name, value.Copy(w.Slots.Get(base, out.Index, out.Kind)))
		}
	})
	g.RunLater()
	if problem != nil {
		return value.Value{}, problem
	}
	return value.Freeze(outputs), nil
}

// refuseInputs returns why a graph cannot take these inputs, or nil.
func refuseInputs(u *ir.Unit, inputs value.Value) *diag.Diagnostic {
	names := ir.VarNames(u.Graph.Inputs)
	for key, v := range inputs.All() {
		switch i := slices.Index(names, key.String()); {
		case i < 0:
			return diag.Mended(diag.Errorf(diag.BadArgument, "the graph %q has no input %q", u.Name, key.String()), diag.Suggest(key.String(), names))
		case !value.Fits(v, u.Graph.Inputs[i].Kind):
			return diag.Caused(diag.Errorf(diag.BadArgument, "the input %q cannot take %s", names[i], ir.Describe(v)), core.ErrWrongType)
		}
	}
	return nil
}
