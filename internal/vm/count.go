package vm

import (
	"fmt"
	"math"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// count notes a visit, and restarts the count of the turns since it.
func (m *Machine) count(visits int32) {
	m.Game.SetVisits(visits, min(m.Game.Visits[visits], math.MaxUint32-1)+1)
	if slot := m.Program.TurnsSince(visits); slot != ir.None {
		m.Game.Set(slot, value.OfNumber(0))
	}
}

// turn notes a pick. A count is -1 until its label is first entered.
func (m *Machine) turn() {
	for _, slot := range m.Program.Turns {
		if turns := m.Game.Shared[slot].Float(); turns >= 0 {
			m.Game.Set(slot, value.OfNumber(turns+1))
		}
	}
}

func (m *Machine) turnsSince(name string) (value.Value, string) {
	p, never := m.Program, value.OfNumber(-1)
	var from *ir.Unit
	if node := p.MarkAt(m.PC - 1).Node; node != ir.None {
		from = p.Units[p.Nodes[node].Unit]
	}
	t, ok := p.Resolve(from, name)
	switch {
	case !ok:
		return never, fmt.Sprintf("there is no label or script %q to count the turns since", name)
	case t.Node == ir.None || p.TurnsSince(p.Nodes[t.Node].Visits) == ir.None:
		return never, ""
	}
	return m.Game.Shared[p.TurnsSince(p.Nodes[t.Node].Visits)], ""
}
