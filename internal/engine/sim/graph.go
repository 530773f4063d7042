package sim

import (
	"math"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// maxFrameSlots bounds the frames of all graphs together, which recursion could otherwise grow for ever.
const maxFrameSlots = 1 << 27

// graphThread returns the thread for a run at the present depth, set up for the entity in a row, or for none.
func (g *Sim) graphThread(row int32) *thread {
	for len(g.threads) <= g.Depth {
		t := &thread{g: g}
		t.Core, t.Call.Thread = g.Core, &t.Thread
		t.Env, t.Code, t.Slots, t.Cells = &g.Env, g.Project.Code, &g.World.Slots, &g.World.Cells
		g.threads = append(g.threads, t)
	}
	t := g.threads[g.Depth]
	t.For, t.Random, t.PC, t.Entity = nil, &g.World.Random, 0, 0
	t.Agent, t.Row, t.Budget = row, row, g.Limits.Steps
	if row >= 0 {
		t.Entity = g.World.Handle(row)
	}
	return t
}

// finishWalk carries on a walk that has yielded until its stack is empty. It returns the error that stops it, if one does.
func (t *thread) finishWalk(in *ir.Instr) *diag.Diagnostic {
	if t.g.Running != &t.Thread { // a pass keeps its thread open
		t.Open()
		defer t.Close()
	}
	if t.Agent >= 0 {
		t.Entity = t.g.World.Handle(t.Agent) // only what yields needs it
	}
	for ; in.Op != ir.Leave; in = t.Run() {
		if t.g.inRound {
			t.g.catchUp(in)
		}
		var problem *diag.Diagnostic
		if in.Op != ir.Verb {
			problem = t.graphOp(in)
		} else if use := &t.Program.VerbCalls[in.A]; use.Property { // which never fails, and raises no event
			t.PropertyCall(use)
			continue
		} else {
			problem = t.CallVerb(use)
		}
		if problem != nil {
			t.Reset()
			return t.Here(diag.As(problem, diag.Error))
		}
		if t.Agent >= 0 && t.g.World.Entities[t.Agent].Flags&world.Halted != 0 { // in an event that this walk has raised
			t.Reset()
			break
		}
	}
	return nil
}

func (t *thread) graphOp(in *ir.Instr) *diag.Diagnostic {
	g, w := t.g, t.g.World
	switch in.Op {
	case ir.OutOfSteps:
		return diag.Mended(diag.Errorf(diag.StepBudget, "the graph ran %d nodes without a pause, and is stopped", g.Limits.Steps), "does a loop never end?")
	case ir.Frame:
		if t.Depth() >= g.Limits.GraphDepth {
			return diag.Mended(diag.Errorf(diag.CallDepth, "graph calls nest more than %d deep, and the graph is stopped", g.Limits.GraphDepth), "is a graph calling itself?")
		}
		u := g.Project.Units[in.B]
		if len(w.N)+len(w.V) > maxFrameSlots {
			return diag.Errorf(diag.Limit, "the graphs' frames hold more than %d values", maxFrameSlots)
		}
		frame := w.NewFrame(u.Index, u.N, u.V).Pack()
		t.N()[in.A] = frame
		t.findings(u)
	case ir.Delay:
		if t.Depth() == 0 && t.Agent >= 0 {
			w.StartTimer(t.Agent, in.B, in.A, math.Float64frombits(t.N()[in.C]))
		}
	case ir.Spawn:
		return t.spawn(in)
	default:
		return t.Execute(in)
	}
	return nil
}

// findings reports what loading found in a graph, once for each instance that enters it.
func (t *thread) findings(u *ir.Unit) {
	g := t.g
	if len(u.Graph.Findings) == 0 {
		return
	}
	said := &g.State.Warned
	if t.Agent >= 0 {
		said = &g.World.Entities[t.Agent].EnsureMind().Reported
	}
	if said.Add(state.Warning{Script: u.Name}) {
		for _, d := range u.Graph.Findings {
			t.Sign(g.Report(d))
		}
	}
}

func (t *thread) spawn(in *ir.Instr) *diag.Diagnostic {
	g, w, n := t.g, t.g.World, t.N()
	x, y, under := math.Float64frombits(n[in.B]), math.Float64frombits(n[in.B+1]), math.Float64frombits(n[in.B+2])
	parent := w.Row(under)
	if under != 0 && parent < 0 {
		t.Warn(diag.Warnf(diag.Eval, "nothing is spawned, because the parent entity is gone"))
		return nil
	}
	g.Barrier()
	root, problem := g.spawn(g.Project.Spawns[in.K])
	n[in.A] = 0
	if root >= 0 {
		n[in.A] = math.Float64bits(w.Handle(root))
		if parent >= 0 {
			w.Orphan(root)
			w.Adopt(parent, root)
		}
		if w.Has(root, "Transform") {
			w.SetCell(root, ir.ColumnX, x)
			w.SetCell(root, ir.ColumnY, y)
		}
	}
	g.spawned()
	return problem
}

// spawned tells of the entities that were spawned last.
func (g *Sim) spawned() {
	if g.OnSpawn != nil {
		g.OnSpawn(g.rows)
	}
}

// spawn makes a prefab's entities, and returns the row of its root, or -1.
func (g *Sim) spawn(p *world.Prefab) (int32, *diag.Diagnostic) {
	g.rows = g.rows[:0]
	if g.World.Living+len(p.Entities) > g.Limits.Entities || len(g.World.Entities)+len(p.Entities) > world.MaxEntities {
		d := diag.Errorf(diag.Limit, "there would be more than %d entities", g.Limits.Entities)
		return -1, diag.Mended(d, `despawn some, or raise "entities" under "limits" in weft.json`)
	}
	return g.World.Spawn(p, &g.rows), nil
}

// fire walks from an entry of an entity's instance, unless that has halted.
func (t *thread) fire(pc int32) {
	if e := &t.g.World.Entities[t.Agent]; e.Flags&world.Halted == 0 {
		t.PC, t.Base = pc, e.Base
		if in := t.Run(); in.Op != ir.Leave {
			t.finish(in)
		}
	}
}

// finish is finishWalk for an entity's instance, which an error halts. It reports whether the instance can go on.
func (t *thread) finish(in *ir.Instr) bool {
	problem := t.finishWalk(in)
	e := &t.g.World.Entities[t.Agent]
	if problem != nil {
		e.Flags |= world.Halted
		t.g.World.Steady = false
		t.g.reportOf(t.Agent, problem)
	}
	return e.Flags&world.Halted == 0
}

// freeFrames gives back a frame and those of the calls below it.
func (g *Sim) freeFrames(u *ir.Unit, base state.Base) {
	w := g.World
	for i := range u.Kept {
		if s := &u.Kept[i]; s.Holds == ir.HoldsFrame && w.N[base.N+s.Index] != 0 {
			g.freeFrames(g.Project.Units[s.Unit], state.Unpack(w.N[base.N+s.Index]))
		}
	}
	clear(w.V[base.V : int(base.V)+len(u.V)])
	w.FreeFrame(u.Index, base)
}

// Variables returns the variables of an entity's graph, as an object.
func (g *Sim) Variables(row int32) value.Value {
	out, e := value.Zero(value.Object), &g.World.Entities[row]
	if e.Graph >= 0 {
		for _, v := range g.Project.Units[e.Graph].Vars {
			if now := g.World.Slots.Get(e.Base, v.Index, v.Kind); v.Declared || !now.IsNull() {
				out = value.SetField(out, v.Name, value.Copy(now))
			}
		}
	}
	return value.Freeze(out)
}

// SetVariable writes a variable of an entity's graph, once that has had its first turn.
func (g *Sim) SetVariable(row int32, name string, v value.Value) error {
	e := &g.EditWorld().Entities[row]
	if e.Graph < 0 {
		return diag.Errorf(diag.Eval, "the entity has no variable %q: it has no graph, or that has not had its first tick", name)
	}
	u := g.Project.Units[e.Graph]
	local := u.Var(name)
	switch {
	case local == nil:
		return diag.Errorf(diag.Eval, "the graph %q has no variable %q", u.Name, name)
	case !value.Fits(v, local.Kind):
		return diag.Caused(diag.Errorf(diag.Eval, "the variable %q cannot hold %s", name, ir.Describe(v)), core.ErrWrongType)
	}
	g.World.Put(e.Base, local.Index, local.Kind, value.Copy(v))
	return nil
}
