package analysis

import (
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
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

// SetValue is the reverse of Value. It keeps no history.
func (g *Graph) SetValue(game *state.Game, slot int32, v value.Value) {
	if count := slot - g.countSlot(0); count >= 0 {
		game.Visits[count] = uint32(v.Float())
	} else {
		game.Shared[slot] = v
	}
}

// Effects returns those of the instruction at an address: its opcode's, and those of what its operands name.
func (g *Graph) Effects(pc int32) ir.Effects {
	in := &g.Code[pc]
	e := in.Op.Effects()
	if uses := in.Op.Uses(); uses[2] == ir.JumpsTo || uses[3] == ir.JumpsTo {
		e |= ir.Steers
	}
	if len(g.filledAt) > 0 && g.filledAt[pc] != nil { // it decides which wording is shown
		e |= ir.Steers
	}
	switch in.Op {
	case ir.Dyn:
		if ir.Operator(in.X).Draws() {
			e |= ir.Draws
		}
	case ir.Apply:
		e |= g.Funcs[in.X].Effects
	case ir.Show:
		if g.Lines[in.A].DeadEnd != nil { // shown again with nothing to offer, it ends the story
			e |= ir.Steers
		}
	case ir.Field:
		if kind := g.Accesses[in.K].Kind; kind != ir.InText && kind != ir.Quietly { // it warns of a missing field
			e |= ir.Steers
		}
	case ir.Verb:
		e |= verbEffects(g.VerbCalls[in.A].Verb)
	case ir.Command:
		e |= g.commandEffects(pc)
	}
	return e
}

// verbEffects leaves out Steers for the game's own verbs, since no tool calls them.
func verbEffects(v *verb.Verb) ir.Effects {
	var e ir.Effects
	if v.Builtin && v.Name != "debug.log" {
		e |= ir.Steers
	}
	if v.Builtin && len(v.Outputs) > 0 && v.Name != "global.get" {
		e |= ir.ReadsWorld
	}
	if !v.Builtin || v.Effect != verb.None {
		e |= ir.Unlisted
	}
	return e
}

func (g *Graph) commandEffects(pc int32) ir.Effects {
	switch v := g.Commands[g.Code[pc].A].Verb; {
	case g.CommandAt(pc, ir.ControlInput) != nil:
		return ir.Steers | ir.Waits
	case g.CommandAt(pc, ir.ControlTimer) != nil, g.CommandAt(pc, ir.ControlProbe) != nil:
		return ir.Steers
	case g.CommandAt(pc, ir.ControlEmit) != nil:
		return ir.Steers | ir.WritesWorld
	case g.CommandAt(pc, ir.ControlHold) != nil:
		return ir.Unlisted | ir.Waits
	case v != nil && v.Run != nil:
		return ir.Unlisted
	}
	return 0
}

// Access visits the shared slots that the instruction at an address may read or write.
func (g *Graph) Access(pc int32, visit func(slot int32, write bool)) {
	in := &g.Code[pc]
	operands := in.Operands()
	update := func(slot int32) {
		visit(slot, false)
		visit(slot, true)
	}
	for i, use := range in.Op.Uses() {
		index := int32(operands[i])
		switch use {
		case ir.ReadsS:
			visit(index, false)
		case ir.WritesS, ir.MayWriteS:
			visit(index, true)
		case ir.UpdatesS:
			update(index)
		case ir.ReadsCount:
			visit(g.countSlot(index), false)
		case ir.UpdatesCount: // what it reads only matters to later readers of the same count
			visit(g.countSlot(index), true)
			if since := g.TurnsSince(index); since != ir.None {
				visit(since, true)
			}
		case ir.AMenu:
			g.options(index, func(o *ir.Option) {
				if o.Once != ir.None {
					update(o.Once)
				}
			})
		case ir.ACall:
			g.callAccess(&g.Calls[index], visit)
		case ir.AVerbCall:
			if call := &g.VerbCalls[index]; call.Verb.Builtin && (call.Verb.Name == "global.get" || call.Verb.Name == "global.set") {
				g.named(call.Args[0].Const.String(), call.Args[0].IsConst, call.Verb.Name == "global.set", visit)
			}
		case ir.ACommand:
			if c := g.CommandAt(pc, ir.ControlInput); c != nil && g.inputLocal(pc) == nil {
				name, written := Field(c, "name")
				g.named(name, written, true, visit)
			}
		}
	}
	e := in.Op.Effects()
	if e.Has(ir.ReadsAnyVisits) {
		visit(AnyVisits, false)
	}
	if e.Has(ir.ReadsTurns | ir.UpdatesTurns) {
		for _, slot := range g.Turns {
			visit(slot, false)
			if e.Has(ir.UpdatesTurns) {
				visit(slot, true)
			}
		}
	}
	if e.Has(ir.ReadsAnyField | ir.WritesAnyField) {
		visit(AnyField, e.Has(ir.WritesAnyField))
	}
}

func (g *Graph) named(name string, written, write bool, visit func(int32, bool)) {
	slot, ok := g.Globals[name]
	if !written {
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

// Reg returns the slot as a register that takes any bits, or any value.
func (s Slot) Reg() ir.Reg {
	if s%2 == 0 {
		return ir.Reg{Index: int32(s / 2), Kind: value.Int}
	}
	return ir.Reg{Index: int32(s / 2), Kind: value.Any}
}

func unboxed(index int32) Slot { return SlotOf(ir.Reg{Index: index, Kind: value.Int}) }
func tagged(index int32) Slot  { return SlotOf(ir.Reg{Index: index}) }

// Frame visits the slots of its own frame that the instruction at an address may read or write.
func (g *Graph) Frame(pc int32, visit func(slot Slot, write bool)) {
	g.frame(pc, func(slot Slot, m mode) { visit(slot, m != reads) })
}

// mode is what an instruction does to a slot.
type mode uint8

const (
	reads mode = iota
	mayWrite
	overwrites // whenever the next instruction follows
)

func (g *Graph) frame(pc int32, visit func(Slot, mode)) {
	in := &g.Code[pc]
	operands := in.Operands()
	operand := func(v *ir.Val, m mode) {
		if !v.IsConst {
			visit(SlotOf(v.Reg), m)
		}
	}
	bindings := func(list []ir.Binding, m mode) {
		for i := range list {
			operand(&list[i].Val, m)
		}
	}
	for i, use := range in.Op.Uses() {
		index := int32(operands[i])
		switch use {
		case ir.ReadsN:
			visit(unboxed(index), reads)
		case ir.WritesN:
			visit(unboxed(index), overwrites)
		case ir.MayWriteN:
			visit(unboxed(index), mayWrite)
		case ir.UpdatesLoop:
			visit(unboxed(index+1), reads)
			fallthrough
		case ir.UpdatesN:
			visit(unboxed(index), reads)
			visit(unboxed(index), mayWrite)
		case ir.ReadsThree:
			for next := range int32(3) {
				visit(unboxed(index+next), reads)
			}
		case ir.ReadsV:
			visit(tagged(index), reads)
		case ir.WritesV, ir.MayWriteV:
			visit(tagged(index), overwrites)
		case ir.UpdatesV:
			visit(tagged(index), reads)
			visit(tagged(index), mayWrite)
		case ir.AVerbCall:
			for i := range g.VerbCalls[index].Args {
				operand(&g.VerbCalls[index].Args[i], reads)
			}
			for i := range g.VerbCalls[index].Outs {
				operand(&g.VerbCalls[index].Outs[i], overwrites)
			}
		case ir.ACall:
			if g.Calls[index].Unit == nil {
				visit(SlotOf(g.Calls[index].Computed), reads)
			}
			bindings(g.Calls[index].Args, reads)
			bindings(g.Calls[index].Results, overwrites)
		case ir.ACommand:
			bindings(g.Commands[index].Dynamic, reads)
			for _, result := range g.Commands[index].Results {
				visit(SlotOf(result), overwrites)
			}
			if local := g.inputLocal(pc); local != nil {
				visit(SlotOf(local.Reg), overwrites)
			}
		case ir.ALine, ir.AMenu:
			g.offers(&g.Lines[index], use == ir.AMenu, visit)
		}
	}
	if in.Op == ir.LoopOpen { // it starts the loop that it names
		counter := g.Code[in.C].A
		visit(unboxed(counter), overwrites)
		visit(unboxed(counter+1), mayWrite)
	}
}

// offers visits the slots that decide which of a line's options are shown.
func (g *Graph) offers(line *ir.Line, atMenu bool, visit func(Slot, mode)) {
	flag := func(slot int32) {
		if slot != ir.None {
			visit(unboxed(slot), reads)
		}
	}
	if line.DeadEnd != nil {
		flag(line.DeadEnd.Returned)
		flag(line.DeadEnd.Untried)
	} else if !atMenu {
		return
	}
	if line.Rows() != ir.None { // each row has its option's flags and arguments
		visit(tagged(line.Rows()), reads)
		for i := range line.Options {
			for _, r := range line.Options[i].Row {
				visit(SlotOf(r), overwrites)
			}
		}
		return
	}
	for i := range line.Options {
		flag(line.Options[i].Shown)
		flag(line.Options[i].Disabled)
		for _, s := range g.OptionWordings(&line.Options[i]) {
			visit(s.Slot(), reads)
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
