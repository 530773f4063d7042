package vm

import (
	"math"
	mathbits "math/bits"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

func num(bits uint64) float64 { return math.Float64frombits(bits) }
func bits(f float64) uint64   { return math.Float64bits(f) }

// divide returns x / K. Below 2³², the high word of the product with the inverse is exact.
func divide(x uint64, in *ir.Instr) uint64 {
	if x < 1<<32 {
		quotient, _ := mathbits.Mul64(x, in.Inverse)
		return quotient
	}
	return uint64(int64(x) / int64(in.K))
}

// loop runs the instructions that need no function call, and returns the first
// that does. With no call inside it, the compiler keeps the frame, the address
// and the budget in registers. Each product is converted before it is added to,
// which forbids a fused multiply-add on the processors that have one.
func (m *Machine) loop() *ir.Instr {
	code, pc, budget := m.Code, int(m.PC), m.Budget
	n := m.Slots.N[m.Base.N:]
	for {
		in := &code[pc]
		pc++
		if budget -= int(in.Cost); budget < 0 {
			m.PC, m.Budget = int32(pc), 0
			return &outOfSteps
		}
		switch in.Op {
		case ir.Nop:
			continue
		case ir.Jump:
			pc = int(in.C)
			continue
		case ir.JumpIf:
			if n[in.A] != 0 {
				pc = int(in.C)
			}
			continue
		case ir.JumpUnless:
			if n[in.A] == 0 {
				pc = int(in.C)
			}
			continue
		case ir.JumpLess:
			if num(n[in.A]) < num(n[in.B]) == (in.X != 0) {
				pc = int(in.C)
			}
			continue
		case ir.JumpLessK:
			if num(n[in.A]) < num(in.K) == (in.X != 0) {
				pc = int(in.C)
			}
			continue
		case ir.JumpGreaterK:
			if num(n[in.A]) > num(in.K) == (in.X != 0) {
				pc = int(in.C)
			}
			continue
		case ir.JumpIntEqualK:
			if n[in.A] == in.K == (in.X != 0) {
				pc = int(in.C)
			}
			continue
		case ir.Goto:
			if to := n[in.A]; to != 0 {
				pc = int(to)
			}
			continue
		case ir.Push:
			if top := len(m.stack); top < cap(m.stack) {
				m.stack = m.stack[:top+1]
				m.stack[top] = in.C
				continue
			}
		case ir.Done:
			n[in.A] = n[in.B] + 1
			fallthrough
		case ir.Pop:
			top := len(m.stack) - 1
			pc, m.stack = int(m.stack[top]), m.stack[:top]
			continue

		case ir.Const:
			n[in.A] = in.K
			continue
		case ir.Place:
			n[in.A] = uint64(in.C)
			continue
		case ir.Move:
			n[in.A] = n[in.B]
			continue
		case ir.Add:
			n[in.A] = bits(num(n[in.B]) + num(n[in.C]))
			continue
		case ir.Sub:
			n[in.A] = bits(num(n[in.B]) - num(n[in.C]))
			continue
		case ir.Mul:
			n[in.A] = bits(num(n[in.B]) * num(n[in.C]))
			continue
		case ir.Div:
			if by := num(n[in.C]); by != 0 {
				n[in.A] = bits(num(n[in.B]) / by)
			} else {
				n[in.A] = 0
			}
			continue
		case ir.Min:
			n[in.A] = bits(min(num(n[in.B]), num(n[in.C])))
			continue
		case ir.Max:
			n[in.A] = bits(max(num(n[in.B]), num(n[in.C])))
			continue
		case ir.AddK:
			n[in.A] = bits(num(n[in.B]) + num(in.K))
			continue
		case ir.MulK:
			n[in.A] = bits(num(n[in.B]) * num(in.K))
			continue
		case ir.MinK:
			if n[in.A] = n[in.B]; num(n[in.A]) > num(in.K) {
				n[in.A] = in.K
			}
			continue
		case ir.MaxK:
			if n[in.A] = n[in.B]; num(n[in.A]) < num(in.K) {
				n[in.A] = in.K
			}
			continue
		case ir.MulAdd:
			n[in.A] = bits(float64(num(n[in.B])*num(n[in.C])) + num(n[in.K]))
			continue
		case ir.MulKAdd:
			n[in.A] = bits(float64(num(n[in.B])*num(in.K)) + num(n[in.C]))
			continue
		case ir.Abs:
			n[in.A] = n[in.B] &^ (1 << 63)
			continue
		case ir.Less:
			n[in.A] = value.Truth(num(n[in.B]) < num(n[in.C]))
			continue
		case ir.LessEq:
			n[in.A] = value.Truth(num(n[in.B]) <= num(n[in.C]))
			continue
		case ir.Equal:
			n[in.A] = value.Truth(num(n[in.B]) == num(n[in.C]))
			continue
		case ir.LessK:
			n[in.A] = value.Truth(num(n[in.B]) < num(in.K))
			continue
		case ir.GreaterK:
			n[in.A] = value.Truth(num(n[in.B]) > num(in.K))
			continue

		case ir.IntAdd:
			n[in.A] = n[in.B] + n[in.C]
			continue
		case ir.IntSub:
			n[in.A] = n[in.B] - n[in.C]
			continue
		case ir.IntMul:
			n[in.A] = n[in.B] * n[in.C]
			continue
		case ir.IntDiv, ir.IntMod:
			switch x, by := int64(n[in.B]), int64(n[in.C]); {
			case by == 0:
				n[in.A] = 0
			case in.Op == ir.IntDiv:
				n[in.A] = uint64(x / by)
			default:
				n[in.A] = uint64(x % by)
			}
			continue
		case ir.IntAddK:
			n[in.A] = n[in.B] + in.K
			continue
		case ir.IntMulK:
			n[in.A] = n[in.B] * in.K
			continue
		case ir.IntDivK:
			n[in.A] = divide(n[in.B], in)
			continue
		case ir.IntModK:
			n[in.A] = n[in.B] - divide(n[in.B], in)*in.K
			continue
		case ir.IntLess:
			n[in.A] = value.Truth(int64(n[in.B]) < int64(n[in.C]))
			continue
		case ir.IntLessEq:
			n[in.A] = value.Truth(int64(n[in.B]) <= int64(n[in.C]))
			continue
		case ir.IntEqual:
			n[in.A] = value.Truth(n[in.B] == n[in.C])
			continue
		case ir.IntEqualK:
			n[in.A] = value.Truth(n[in.B] == in.K)
			continue
		case ir.And:
			n[in.A] = n[in.B] & n[in.C]
			continue
		case ir.Or:
			n[in.A] = n[in.B] | n[in.C]
			continue
		case ir.Not:
			n[in.A] = n[in.B] ^ value.True
			continue
		case ir.Truth:
			n[in.A] = value.Truth(math.Abs(num(n[in.B])) > 0)
			continue
		case ir.IntToNum:
			n[in.A] = bits(float64(int64(n[in.B])))
			continue

		case ir.Load:
			*m.tagged(in.A) = m.Program.Consts[in.B]
			continue
		case ir.Copy:
			*m.tagged(in.A) = *m.tagged(in.B)
			continue
		case ir.Box:
			*m.tagged(in.A) = value.FromBits(value.Kind(in.X), n[in.B])
			continue
		case ir.Unbox:
			if v := m.tagged(in.B); v.Kind() == value.Kind(in.X) {
				n[in.A] = value.Bits(*v)
				continue
			}
		case ir.Len:
			n[in.A] = uint64(m.tagged(in.B).Len())
			continue
		case ir.Item:
			if list, i := value.Elements(*m.tagged(in.B)), n[in.C]; i < uint64(len(list)) {
				n[in.A] = value.Bits(list[i])
			} else {
				n[in.A] = 0
			}
			continue
		case ir.LoopNext:
			if i := n[in.A] + 1; i < uint64(m.tagged(in.B).Len()) {
				n[in.A], pc = i, int(in.C)
			} else {
				n[in.K] = n[in.A+1]
			}
			continue
		case ir.Shared:
			*m.tagged(in.A) = m.Game.Shared[in.B]
			continue
		case ir.SharedN:
			n[in.A] = value.Bits(m.Game.Shared[in.B])
			continue
		case ir.StoreN:
			if len(m.Game.Histories) == 0 && !m.Watching {
				m.Game.Shared[in.A] = value.FromBits(value.Kind(in.X), n[in.B])
				continue
			}
		case ir.Changed:
			if !m.Watching {
				continue
			}

		case ir.Key:
			n[in.A] = value.Truth(m.Cells.Keys[in.B]&uint8(in.X) != 0)
			continue
		case ir.Axis:
			keys := m.Cells.Keys
			n[in.A] = bits(float64(int(keys[in.C]&ir.KeyDown) - int(keys[in.B]&ir.KeyDown)))
			continue
		case ir.GetCell:
			if column, row := m.Cells.Columns[in.B], uint(m.Row); row < uint(len(column)) && column[row] != 0 {
				n[in.A] = ^column[row]
				continue
			}
		case ir.SetCell:
			const exponent = 0x7FF << 52 // all set in what is not finite
			if column, row, v := m.Cells.Columns[in.B], uint(m.Row), n[in.A]; row < uint(len(column)) && column[row] != 0 && v&exponent != exponent {
				column[row] = ^bits(num(v) + 0) // -0 becomes 0, as it does on its way through text
				continue
			}

		case ir.Frame:
			if n[in.A] != 0 && len(m.calls) < m.MaxCalls {
				continue
			}
		case ir.Arg:
			m.Slots.N[state.Unpack(n[in.A]).N+in.B] = n[in.C]
			continue
		case ir.Result:
			n[in.A] = m.Slots.N[state.Unpack(n[in.B]).N+in.C]
			continue
		case ir.Enter:
			if top := len(m.calls); top < cap(m.calls) {
				m.calls = m.calls[:top+1]
				m.calls[top] = call{int32(pc), m.Base}
				m.Base, pc = state.Unpack(n[in.A]), int(in.C)
				n = m.Slots.N[m.Base.N:]
				continue
			}
		case ir.Leave:
			if top := len(m.calls) - 1; top >= 0 {
				m.Base, pc, m.calls = m.calls[top].base, int(m.calls[top].pc), m.calls[:top]
				n = m.Slots.N[m.Base.N:]
				continue
			}
		}
		m.PC, m.Budget = int32(pc), budget
		return in
	}
}

func (m *Machine) tagged(index int32) *value.Value { return &m.Slots.V[m.Base.V+index] }
