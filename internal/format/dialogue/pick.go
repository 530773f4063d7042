package dialogue

import (
	"slices"
	"strconv"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
)

// This file lowers what follows a pick: the way from the menu to the option's own code, and that code.

// sharedExit is the exit batch and delay of a node with options, which each of them leaves through.
type sharedExit struct {
	start  lower.Label // 0 if the node has none
	picked ir.Reg      // the place to go on at afterwards
}

// leaveThrough lowers running the shared exit, if there is one, before the way on of an option.
func (l *lowering) leaveThrough(exit sharedExit, c *choice) {
	b := l.b
	if exit.start != 0 {
		b.EmitTo(ir.Instr{Op: ir.Place, A: exit.picked.Index}, l.wayOnOf(c.index))
		b.Jump(exit.start)
	}
	b.Bind(l.wayOnOf(c.index))
	b.Nodes[c.index].Onward = b.Here()
}

// carry returns one of the slots in which a picked option finds what its menu worked out for it.
// They are not the menu's own, which another menu that gathers the option does not have, and the next node reuses.
func (s *Script) carry(i int) *ir.Var {
	for len(s.carries) <= i {
		s.carries = append(s.carries, &ir.Var{Name: "carried " + strconv.Itoa(len(s.carries)+1), Reg: s.Unit.Alloc(value.Any, value.Value{})})
	}
	return s.carries[i]
}

// takeFallbacks lowers going on at the first fallback that is ready. It follows the wait, which a pick does not come back from.
func (l *lowering) takeFallbacks(m *menu) {
	b := l.b
	for i, f := range m.fallbacks {
		skip := b.NewLabel()
		if f.looped {
			f.ready = b.Binary(ir.Equal, value.Bool, m.fell.Val(), ir.Number(float64(i+1)))
		}
		b.Branch(f.ready, false, skip)
		if once := l.onceFlag(f.choice); once != ir.None {
			b.Branch(b.Read(once), true, skip)
			b.Write(once, yes)
		}
		l.enter(f)
		b.Bind(skip)
	}
}

// picks lowers the code of a node's options, and the ways to it.
func (l *lowering) picks(m *menu, line *ir.Line, exit sharedExit) {
	b := l.b
	for _, c := range m.node.choices {
		b.Within(c.index)
		if c.from == nil || l.groups[groupKey(c.from.name.text)] != nil {
			l.picked(m.node, c, exit)
		} else {
			l.gatheredPicks(m, line, c, exit)
		}
	}
	for i, o := range m.offers {
		switch {
		case o.through != nil:
		case o.bound == nil && o.carried == nil:
			line.Options[i].PC = b.Nodes[o.index].PC
		default:
			b.Within(o.index)
			line.Options[i].PC = b.Here()
			for j := range o.carried {
				slot := ir.Slot{Name: l.carry(j).Name, Reg: l.carry(j).Reg, Node: o.index}
				if !slices.Contains(b.NodeSlots[o.index], slot) {
					b.List(o.index, slot)
				}
			}
			l.enter(o)
		}
	}
}

// picked lowers an option's own code.
func (l *lowering) picked(n *node, c *choice, exit sharedExit) {
	b, p := l.b, place{c.index, ir.Choosing, 0}
	b.Bind(l.startOf(c.index))
	b.Nodes[c.index].PC = b.Here()
	if b.Debug {
		b.Emit(ir.Instr{Op: ir.Trace, A: c.index})
	}
	if !c.fallback {
		b.Emit(ir.Instr{Op: ir.Turn})
	}
	l.setAll(c.set, p)
	for i := range c.commands {
		if under := c.commands[i].under; under.Is != 0 {
			c.commands[i].guard = wordingGuard{l.carry(int(under.Arg)).Reg, under.Is}
		}
	}
	transfers := l.batch(c.commands, p)
	if c.from != nil {
		l.at(c.from.name)
		l.callStorylet(l.groups[groupKey(c.from.name.text)], l.carry(0).Val(), p)
	}
	l.leaveThrough(exit, c)
	l.take(transfers)
	b.Nodes[c.index].Next = l.follow(c.to)
	if c.to.node == nil && (c.to.text == "" || c.to.text == "NEXT") {
		b.Nodes[c.index].Next = b.Nodes[n.index].Next
	}
	l.goTo(c.to, true)
}

// gatheredPicks lowers the ways to the options that an [options] line has gathered from a passage.
// If the node has an exit, that runs first, and a slot remembers the option by its words.
func (l *lowering) gatheredPicks(m *menu, line *ir.Line, c *choice, exit sharedExit) {
	b := l.b
	var which ir.Reg
	if exit.start != 0 {
		which = b.HoldIn(c.index, "gathered", value.Int, ir.HoldsValue)
	}
	keys, twins := map[int]ir.Val{}, map[uint32]uint32{}
	for i, o := range m.offers {
		if o.through != c {
			continue
		}
		line.Options[i].PC = b.Here()
		if exit.start == 0 {
			l.enter(o)
			continue
		}
		words := anchor.Hash(b.Nodes[line.Options[i].Node].Text)
		twins[words]++
		keys[i] = ir.Integer(int(anchor.Mix(words, twins[words]) >> 1))
		b.Set(which, keys[i])
		b.Jump(l.startOf(c.index))
	}
	if exit.start == 0 {
		return
	}
	b.Bind(l.startOf(c.index))
	b.Nodes[c.index].PC = b.Here()
	l.leaveThrough(exit, c)
	for i, o := range m.offers {
		if o.through == c {
			other := b.NewLabel()
			b.Branch(b.Binary(ir.IntEqual, value.Bool, which.Val(), keys[i]), false, other)
			l.enter(o)
			b.Bind(other)
		}
	}
	b.Jump(l.wayOnOf(m.node.index)) // an edit has removed it
}

// enter lowers going on at an option's own code, in this script or another, with what that is handed.
func (l *lowering) enter(o offer) {
	b, here := l.b, o.script == l.Script
	call := ir.ScriptCall{Target: ir.Target{Unit: o.script.Unit, Node: o.index}}
	for _, bound := range o.bound {
		local := bound.script.Unit.Var(bound.name)
		switch {
		case local == nil:
			l.borrow(bound.script).scope.Store(bound.name, bound.slot.Val())
		case bound.script != o.script:
		case here:
			l.scope.Store(bound.name, bound.slot.Val())
		default:
			call.Args = append(call.Args, ir.Binding{Name: bound.name, Val: bound.slot.Val(), Local: local, Global: ir.None})
		}
	}
	for i, v := range o.carried {
		to := o.script.carry(i)
		if here {
			b.Set(to.Reg, v)
		} else {
			call.Args = append(call.Args, ir.Binding{Name: to.Name, Val: v, Local: to, Global: ir.None})
		}
	}
	if here {
		b.Jump(l.startOf(o.index))
	} else {
		b.Emit(ir.Instr{Op: ir.Transfer, A: int32(len(b.Calls))})
		b.Calls = append(b.Calls, call)
	}
	b.Release()
}
