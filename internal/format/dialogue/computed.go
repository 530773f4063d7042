package dialogue

import (
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
)

// opening is a jump or call whose target is chosen at run time. Where it can lead is known once every script is lowered.
type opening struct {
	unit  *ir.Unit
	calls bool
	group *group // nil if it leads to any target that is a value
}

// computed lowers a jump or call to the target in a slot.
func (l *lowering) computed(op ir.Op, call ir.ScriptCall, g *group) {
	b, o := l.b, opening{l.Unit, op == ir.Call, g}
	l.openings[o] = append(l.openings[o], b.Emit(ir.Instr{Op: op, A: int32(len(b.Calls))}))
	b.Calls = append(b.Calls, call)
}

// leaveFor lowers a jump to the target that an expression gives. If that cannot be worked out, the jump reports it.
func (l *lowering) leaveFor(src snippet) {
	b, failed := l.b, l.b.NewLabel()
	to := b.Temp(value.Any)
	b.Set(to, ir.Zero(value.Any))
	b.Set(to, l.scope.Lower(l.parse(src), failed))
	b.Bind(failed)
	l.computed(ir.Transfer, ir.ScriptCall{Computed: to}, nil)
	b.Release()
}

// anyCallee binds a name for a callee that is chosen at run time: to its local of that name if it has one, and else to a global.
func (l *lowering) anyCallee(binding ir.Binding) ir.Binding {
	_, known := l.b.Globals[binding.Name]
	binding.Global = l.b.Global(binding.Name)
	if !known {
		l.b.Shared[binding.Global].Implied = true
	}
	return binding
}

// stateLeads says where each opening can lead.
func (c *Context) stateLeads(b *lower.Builder) {
	if len(c.openings) == 0 {
		return
	}
	var texts []string
	for _, v := range slices.Concat(b.Consts, b.Defaults) {
		texts = appendTexts(texts, v)
	}
	for o := range c.openings {
		for i := range o.unit.Vars {
			texts = appendTexts(texts, o.unit.Vars[i].Default)
		}
	}
	for _, t := range b.Named {
		texts = append(texts, b.Spell(t))
	}
	slices.Sort(texts)
	texts = slices.Compact(texts)
	for o, addresses := range c.openings {
		var leads []ir.Lead
		for _, t := range o.targets(b, texts) {
			leads = append(leads, b.LeadTo(t, o.calls))
		}
		for _, pc := range addresses {
			b.MayLead(pc, leads)
		}
	}
}

// targets returns the storylets of an opening's group, or else whatever one of the project's texts names.
func (o opening) targets(b *lower.Builder, texts []string) []ir.Target {
	var targets []ir.Target
	if o.group != nil {
		for _, c := range o.group.candidates {
			t, _ := b.Aim(o.unit, b.Spell(c.target()))
			targets = append(targets, t)
		}
		return targets
	}
	seen := map[ir.Target]bool{}
	for _, text := range texts {
		if t, ok := b.Aim(o.unit, text); ok && t.Unit.Story && t.Node != ir.None && !seen[t] {
			seen[t], targets = true, append(targets, t)
		}
	}
	return targets
}

// appendTexts appends each text that a value is or holds.
func appendTexts(texts []string, v value.Value) []string {
	if v.Kind() == value.String {
		return append(texts, v.String())
	}
	if v.Kind() >= value.List {
		for _, item := range v.All() {
			texts = appendTexts(texts, item)
		}
	}
	return texts
}
