package analysis

import (
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// What [Graph.Access] gives in place of a slot that is only chosen at run time.
const (
	AnyGlobal = -1 - int32(ir.Global)
	AnyVisits = -1 - int32(ir.VisitCount)
	AnyField  = -1 - int32(ir.RecordField)
)

func (g *Graph) countSlot(count int32) int32 { return int32(len(g.Shared)) + count }

// Value returns what one of [Graph.Variables] holds in a game.
func (g *Graph) Value(game *state.Game, slot int32) value.Value {
	if count := slot - g.countSlot(0); count >= 0 {
		return game.Visited(count)
	}
	return game.Shared[slot]
}

// Access visits the shared slots that the instruction at an address may read or write.
func (g *Graph) Access(pc int32, visit func(slot int32, write bool)) {
	switch in := &g.Code[pc]; in.Op {
	case ir.Shared, ir.SharedN, ir.Own:
		visit(in.B, false)
	case ir.Store, ir.StoreN:
		visit(in.A, true)
	case ir.Count:
		visit(g.countSlot(in.A), true)
	case ir.Counted:
		visit(g.countSlot(in.B), false)
	case ir.Visits:
		visit(AnyVisits, false)
	case ir.Field, ir.SetField:
		visit(AnyField, in.Op == ir.SetField)
	case ir.Await:
		g.options(in.A, func(o *ir.Option) {
			if o.Once != ir.None {
				visit(o.Once, false)
				visit(o.Once, true)
			}
		})
	case ir.Call:
		g.callAccess(&g.Calls[in.A], visit)
	case ir.Verb:
		if use := &g.VerbCalls[in.A]; use.Verb.Builtin && (use.Verb.Name == "global.get" || use.Verb.Name == "global.set") {
			g.named(use.Args[0].Const.String(), use.Args[0].IsConst, use.Verb.Name == "global.set", visit)
		}
	case ir.Command:
		if c := g.CommandAt(pc, ir.ControlInput); c != nil {
			if name, written := Field(c, "name"); !written || g.UnitAt(pc).Var(name) == nil {
				g.named(name, written, true, visit)
			}
		}
	}
}

func (g *Graph) named(name string, written, write bool, visit func(int32, bool)) {
	if slot, ok := g.Globals[name]; !written {
		visit(AnyGlobal, write)
	} else if ok {
		visit(slot, write)
	}
}

func (g *Graph) callAccess(c *ir.ScriptCall, visit func(int32, bool)) {
	for _, arg := range c.Args {
		if arg.Local == nil {
			visit(arg.Global, true)
		}
	}
	for _, result := range c.Results {
		if result.Local == nil {
			visit(result.Global, false)
		}
	}
}

// Slot numbers the slots of a frame's two banks in one series.
type Slot int32

// SlotOf returns the number of a slot of a frame.
func SlotOf(r ir.Reg) Slot {
	if r.Kind.Unboxed() {
		return Slot(2 * r.Index)
	}
	return Slot(2*r.Index + 1)
}

func unboxed(index int32) Slot { return SlotOf(ir.Reg{Index: index, Kind: value.Int}) }
func tagged(index int32) Slot  { return SlotOf(ir.Reg{Index: index}) }

// Frame visits the slots of its own frame that the instruction at an address reads or writes.
func (g *Graph) Frame(pc int32, visit func(slot Slot, write bool)) {
	in := &g.Code[pc]
	operand := func(v *ir.Val, write bool) {
		if !v.IsConst {
			visit(SlotOf(v.Reg), write)
		}
	}
	bindings := func(list []ir.Binding, write bool) {
		for i := range list {
			operand(&list[i].Val, write)
		}
	}
	switch in.Op {
	case ir.Verb:
		for i := range g.VerbCalls[in.A].Args {
			operand(&g.VerbCalls[in.A].Args[i], false)
		}
		for i := range g.VerbCalls[in.A].Outs {
			operand(&g.VerbCalls[in.A].Outs[i], true)
		}
	case ir.Call:
		bindings(g.Calls[in.A].Args, false)
		bindings(g.Calls[in.A].Results, true)
	case ir.Command:
		bindings(g.Commands[in.A].Dynamic, false)
		if local := g.inputLocal(pc); local != nil {
			visit(SlotOf(local.Reg), true)
		}
	case ir.LoopNext:
		visit(unboxed(in.A+1), false)
	}
	for i, index := range in.Operands() {
		switch role := in.Op.Roles()[i]; role {
		case 'n', 'N':
			visit(unboxed(int32(index)), role == 'N')
		case 'v', 'V':
			visit(tagged(int32(index)), role == 'V')
		}
	}
}

// inputLocal returns the local that an input at an address asks for, or nil.
func (g *Graph) inputLocal(pc int32) *ir.Var {
	if c := g.CommandAt(pc, ir.ControlInput); c != nil {
		if name, written := Field(c, "name"); written {
			return g.UnitAt(pc).Var(name)
		}
	}
	return nil
}
