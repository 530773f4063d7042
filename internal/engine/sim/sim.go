// Package sim runs a game's world: it ticks the graphs, state machines and
// behaviour trees of entities, delivers events to them, and loads scenes.
// It knows of a story only as the one that a thread runs for.
package sim

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// maxDepth is how deep runs may nest, as when a verb emits an event whose graph calls a verb.
const maxDepth = 32

// Sim runs the world of one game.
type Sim struct {
	*core.Core
	threads    []*thread // by depth
	delivering []delivery
	pass       pass
}

// Init ties a zero Sim to its game.
func (g *Sim) Init(c *core.Core) { g.Core = c }

// thread runs graphs, and the leaves of state machines, trees and event rows.
type thread struct {
	core.Thread
	g       *Sim
	reached bool // what it ran may have changed another entity
}

// reportOf queues a problem of the entity in a row.
func (g *Sim) reportOf(row int32, d *diag.Diagnostic) {
	e := g.Report(d)
	e.Entity, e.Owner = g.World.Entities[row].Name, event.Entity(g.World.Handle(row))
}

// CallFor runs a script's call of a graph to its end, on a fresh frame and budget, as the caller's entity.
// It returns the error that stops the graph, if one does.
func (g *Sim) CallFor(caller *core.Thread, c *ir.ScriptCall) *diag.Diagnostic {
	u := c.Unit
	if u.Start == ir.None {
		return diag.Errorf(diag.MissingNode, "the graph %q cannot be called: it has no Inputs node", u.Name)
	}
	g.Frozen = nil
	w, t := g.World, g.graphThread(-1)
	t.For, t.Entity, t.Random = caller.For, caller.Entity, caller.Random
	base := w.NewFrame(u.Index, u.N, u.V)
	for _, in := range u.Graph.Inputs {
		w.Put(base, in.Index, in.Kind, in.Default)
	}
	for i := range c.Args {
		if v := caller.Get(&c.Args[i].Val); !v.IsNull() {
			w.Put(base, c.Args[i].Local.Index, c.Args[i].Local.Kind, value.Copy(v))
		}
	}
	t.findings(u)
	t.PC, t.Base = u.Graph.Enter, base
	problem := t.finishWalk(t.Run())
	caller.Budget = max(0, caller.Budget-(g.Limits.Steps-t.Budget))
	for _, r := range c.Results {
		caller.Put(r.Val.Reg, w.Slots.Get(base, r.Local.Index, r.Local.Kind))
	}
	g.freeFrames(u, base)
	return problem
}
