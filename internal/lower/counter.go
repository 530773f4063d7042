package lower

import (
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// AllTurns is the name of the global that counts every pick. No script can spell it.
const AllTurns = "turns()"

// CountTurns returns the shared slot that counts every pick.
func (b *Builder) CountTurns() int32 {
	slot, ok := b.Globals[AllTurns]
	if !ok {
		slot = b.DeclareGlobal(ir.Var{Name: AllTurns, Reg: ir.Reg{Kind: value.Number}, Type: "number", Default: value.OfNumber(0)})
		b.Turns = append(b.Turns, slot)
	}
	return slot
}

// CountTurnsSince returns the shared slot that counts the picks since a node that has a visit count was entered.
func (b *Builder) CountTurnsSince(node int32) int32 {
	b.Since = append(b.Since, slices.Repeat([]int32{ir.None}, len(b.Counted)-len(b.Since))...)
	slot := &b.Since[b.Nodes[node].Visits]
	if *slot == ir.None {
		*slot = b.AddShared(ir.Var{Name: "turns since", Role: ir.LabelState, Node: node, Reg: ir.Reg{Kind: value.Number}, Default: value.OfNumber(-1)})
		b.Turns = append(b.Turns, *slot)
	}
	return *slot
}

// NameTarget notes that a target is used as a value, and returns that value's text.
func (b *Builder) NameTarget(t ir.Target) string {
	name := b.Spell(t)
	if int(b.Intern(&b.targetNames, name)) == len(b.Named) {
		t.Label = false
		b.Named = append(b.Named, t)
	}
	return name
}
