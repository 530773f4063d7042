package vm

import (
	"fmt"
	"math"
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// slow runs an instruction that needs a function call, and reports whether the engine can do without seeing it.
func (m *Machine) slow(in *ir.Instr) bool {
	n, v := m.N(), m.V()
	switch in.Op {
	case ir.Push:
		m.stack = append(m.stack, in.C)
	case ir.Once:
		switch n[in.A] {
		case n[in.B] + 1:
		case n[in.B]:
			m.PC = int32(in.K)
		default:
			n[in.A], m.stack, m.PC = n[in.B], append(m.stack, m.PC), in.C
		}
	case ir.Enter:
		m.calls = slices.Grow(m.calls, 16)
		m.PC, m.Budget = m.PC-1, m.Budget+int(in.Cost)
	case ir.Mod:
		if by := num(n[in.C]); by != 0 {
			n[in.A] = bits(math.Mod(num(n[in.B]), by))
		} else {
			n[in.A] = 0
		}
	case ir.NumToInt:
		n[in.A] = uint64(value.Round(num(n[in.B])))
	case ir.Keep:
		v[in.A] = value.Written(v[in.B])
	case ir.Unbox:
		if in.X&ir.EmptyIsFalse != 0 {
			n[in.A] = value.Truth(value.Holds(v[in.B]))
		} else {
			n[in.A] = value.Bits(value.Convert(v[in.B], value.Kind(in.X)))
		}
	case ir.Cast:
		v[in.A] = value.Convert(v[in.B], value.Kind(in.X))
	case ir.Say:
		v[in.A] = m.Program.Say(int(in.B), m.Language)
	case ir.Item: // of a list with a patch
		n[in.A] = value.Bits(v[in.B].At(int(min(n[in.C], value.MaxItems))))
	case ir.ItemV:
		if list, i := v[in.B], n[in.C]; list.Kind() == value.List && i < uint64(list.Len()) {
			v[in.A] = list.At(int(i))
		} else {
			v[in.A] = value.Zero(value.Kind(in.X))
		}
	case ir.AppendN:
		return m.apply(&ir.Append, &v[in.A], v[in.B], value.FromBits(value.Kind(in.X), n[in.C]), value.Value{})
	case ir.Own:
		m.Game.Touch(in.B)
		v[in.A] = m.Game.Shared[in.B]
	case ir.Store:
		if in.X != 0 {
			m.Game.Set(in.A, v[in.B])
		} else if fitted, ok := m.Program.Shared[in.A].Fit(v[in.B]); ok {
			if !value.Sealed(fitted) || m.Program.Shared[in.A].Element != value.Any {
				m.work(fitted)
			}
			m.Game.Set(in.A, fitted)
		} else {
			m.Fault = m.Program.Shared[in.A].Misfit(v[in.B])
			return false
		}
		return !m.Watching
	case ir.StoreN:
		m.Game.Set(in.A, value.FromBits(value.Kind(in.X), n[in.B]))
		return !m.Watching
	case ir.Count:
		m.count(in.A)
	case ir.Turn:
		m.turn()
	case ir.TurnsSince:
		v[in.A], m.Fault = m.turnsSince(v[in.B].String())
		return m.Fault == ""
	case ir.Counted:
		v[in.A] = m.Game.Visited(in.B)
	case ir.Mutate:
		m.mutate(v[in.A])
	case ir.LoopOpen:
		m.openLoop(in, n)
	case ir.Roll:
		n[in.A] = uint64(m.roll(int64(n[in.B]), int64(n[in.C])))
	case ir.RollFloat:
		n[in.A] = bits(m.rollFloat(num(n[in.B]), num(n[in.C])))
	case ir.RollIndex:
		n[in.A] = uint64(m.rollIndex(value.Elements(v[in.B])))
	case ir.ArgV:
		m.Slots.V[state.Unpack(n[in.A]).V+in.B] = v[in.C]
	case ir.ResultV:
		v[in.A] = m.Slots.V[state.Unpack(n[in.B]).V+in.C]
	default:
		return false
	}
	return true
}

// hosted reads or writes a field that is not in its column, if the host has bound a number to it.
func (m *Machine) hosted(in *ir.Instr) bool {
	field := m.Cells.HostedAt(in.B, m.Row)
	if field == nil {
		return false
	}
	slot := &m.Slots.N[m.Base.N+in.A]
	if in.Op == ir.SetCell {
		return state.Finite(num(*slot)) && field.Store(state.Cell(num(*slot)))
	}
	*slot = bits(field.Load())
	return true
}

func (m *Machine) dyn(in *ir.Instr, v []value.Value) bool {
	result, fault := m.operate(ir.Operator(in.X), v[in.B], v[in.C])
	if fault != "" {
		m.Fault = fault
		return false
	}
	v[in.A] = result
	return true
}

func (m *Machine) apply(f *ir.Func, result *value.Value, a, b, c value.Value) bool {
	if h := m.Game.Writer; h != nil && a.Kind() == value.Map && f.Effects.Has(ir.Steers) { // it changes the map in place
		h.NoteMap(a, b)
	}
	copies := value.Frozen(a)
	*result = f.Run(a, b, c)
	if f.Linear || copies && !value.SharesStorage(a, *result) {
		m.work(a)
	}
	if f == &ir.Concat && result.IsNull() {
		*result, m.Fault = value.Convert(a, value.String), tooLong
		return false
	}
	return true
}

var tooLong = fmt.Sprintf("the text would be longer than %d bytes", value.MaxString)

// work charges a story for going through a large value, so that its budget bounds time and not only nodes.
// A graph's budget counts nodes exactly, and is small enough.
func (m *Machine) work(v value.Value) {
	if m.Story == nil {
		return
	}
	size := v.Len() / 32
	if v.Kind() == value.String {
		size = len(v.String()) / 512
	}
	m.Budget = max(0, m.Budget-size)
}

// mutate prepares a map for a change in place. A caller's local that aliases it keeps the entries it had.
func (m *Machine) mutate(target value.Value) {
	if m.Story == nil || !value.Aliased(target) {
		return
	}
	var kept value.Value
	for i, v := range m.Slots.V[:m.Base.V] {
		if value.Same(v, target) {
			if kept.IsNull() {
				kept = value.Alias(value.Copy(target))
			}
			m.Slots.V[i] = kept
		}
	}
}

// openLoop makes a loop the innermost. One that is open already starts again where it stands.
func (m *Machine) openLoop(in *ir.Instr, n []uint64) {
	outer := n[in.A]
	for at, left := outer, len(n); at != 0 && left > 0 && m.Code[at].Op == ir.LoopNext; left-- {
		next := n[m.Code[at].A+1]
		if at == uint64(in.C) {
			outer = next
			break
		}
		at = next
	}
	loop := &m.Code[in.C]
	n[loop.A], n[loop.A+1], n[in.A] = math.MaxUint64, outer, uint64(in.C)
}
