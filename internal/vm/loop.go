package vm

import (
	"math"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

func num(bits uint64) float64 { return math.Float64frombits(bits) }
func bits(f float64) uint64   { return math.Float64bits(f) }

// The operands as indexes. Unsigned, each is one load; signed, the compiler makes it three instructions.
func a(in *ir.Instr) uint { return uint(uint32(in.A)) }
func b(in *ir.Instr) uint { return uint(uint32(in.B)) }
func c(in *ir.Instr) uint { return uint(uint32(in.C)) }

// loop runs the instructions that need no function call, and returns the first
// that does. With no call inside it, the compiler keeps the frame, the address
// and the budget in registers.
func (m *Machine) loop() *ir.Instr {
	code, pc, budget := m.Code, int(m.PC), m.Budget
	n := m.Slots.N[m.Base.N:]
	for {
		in := &code[pc]
		pc++
		budget -= int(in.Cost)
		if budget < 0 {
			m.PC, m.Budget = int32(pc), 0
			return &outOfSteps
		}
		switch in.Op {
		case ir.Nop:
			continue
		case ir.Jump:
			pc = int(c(in))
			continue
		case ir.Goto:
			if to := n[a(in)]; to != 0 {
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
			n[a(in)] = n[b(in)] + 1
			fallthrough
		case ir.Pop:
			top := len(m.stack) - 1
			pc, m.stack = int(m.stack[top]), m.stack[:top]
			continue

			// The cases from here on are generated from ir.Formulas.
		case ir.JumpIf:
			if n[a(in)] != 0 {
				pc = int(c(in))
			}
			continue
		case ir.JumpUnless:
			if n[a(in)] == 0 {
				pc = int(c(in))
			}
			continue
		case ir.JumpLess:
			if num(n[a(in)]) < num(n[b(in)]) == (in.X != 0) {
				pc = int(c(in))
			}
			continue
		case ir.JumpLessK:
			if num(n[a(in)]) < num(in.K) == (in.X != 0) {
				pc = int(c(in))
			}
			continue
		case ir.JumpGreaterK:
			if num(n[a(in)]) > num(in.K) == (in.X != 0) {
				pc = int(c(in))
			}
			continue
		case ir.JumpEqualK:
			if num(n[a(in)]) == num(in.K) == (in.X != 0) {
				pc = int(c(in))
			}
			continue
		case ir.JumpIntEqualK:
			if n[a(in)] == in.K == (in.X != 0) {
				pc = int(c(in))
			}
			continue
		case ir.Const:
			n[a(in)] = in.K
			continue
		case ir.Move:
			n[a(in)] = n[b(in)]
			continue
		case ir.Add:
			n[a(in)] = bits(num(n[b(in)]) + num(n[c(in)]))
			continue
		case ir.Sub:
			n[a(in)] = bits(num(n[b(in)]) - num(n[c(in)]))
			continue
		case ir.Mul:
			n[a(in)] = bits(num(n[b(in)]) * num(n[c(in)]))
			continue
		case ir.Div:
			if by := num(n[c(in)]); by != 0 {
				n[a(in)] = bits(num(n[b(in)]) / by)
			} else {
				n[a(in)] = bits(0)
			}
			continue
		case ir.Min:
			n[a(in)] = bits(min(num(n[b(in)]), num(n[c(in)])))
			continue
		case ir.Max:
			n[a(in)] = bits(max(num(n[b(in)]), num(n[c(in)])))
			continue
		case ir.AddK:
			n[a(in)] = bits(num(n[b(in)]) + num(in.K))
			continue
		case ir.MulK:
			n[a(in)] = bits(num(n[b(in)]) * num(in.K))
			continue
		case ir.MinK:
			least := num(n[b(in)])
			if least > num(in.K) {
				least = num(in.K)
			}
			n[a(in)] = bits(least)
			continue
		case ir.MaxK:
			most := num(n[b(in)])
			if most < num(in.K) {
				most = num(in.K)
			}
			n[a(in)] = bits(most)
			continue
		case ir.MulAdd:
			n[a(in)] = bits(float64(num(n[b(in)])*num(n[c(in)])) + num(n[in.K]))
			continue
		case ir.MulKAdd:
			n[a(in)] = bits(float64(num(n[b(in)])*num(in.K)) + num(n[c(in)]))
			continue
		case ir.Abs:
			n[a(in)] = n[b(in)] &^ (1 << 63)
			continue
		case ir.Less:
			n[a(in)] = value.Truth(num(n[b(in)]) < num(n[c(in)]))
			continue
		case ir.LessEq:
			n[a(in)] = value.Truth(num(n[b(in)]) <= num(n[c(in)]))
			continue
		case ir.Equal:
			n[a(in)] = value.Truth(num(n[b(in)]) == num(n[c(in)]))
			continue
		case ir.LessK:
			n[a(in)] = value.Truth(num(n[b(in)]) < num(in.K))
			continue
		case ir.GreaterK:
			n[a(in)] = value.Truth(num(n[b(in)]) > num(in.K))
			continue
		case ir.EqualK:
			n[a(in)] = value.Truth(num(n[b(in)]) == num(in.K))
			continue
		case ir.IntAdd:
			n[a(in)] = n[b(in)] + n[c(in)]
			continue
		case ir.IntSub:
			n[a(in)] = n[b(in)] - n[c(in)]
			continue
		case ir.IntMul:
			n[a(in)] = n[b(in)] * n[c(in)]
			continue
		case ir.IntDiv:
			if by := int64(n[c(in)]); by != 0 {
				n[a(in)] = uint64(int64(n[b(in)]) / by)
			} else {
				n[a(in)] = 0
			}
			continue
		case ir.IntMod:
			if by := int64(n[c(in)]); by != 0 {
				n[a(in)] = uint64(int64(n[b(in)]) % by)
			} else {
				n[a(in)] = 0
			}
			continue
		case ir.IntAddK:
			n[a(in)] = n[b(in)] + in.K
			continue
		case ir.IntMulK:
			n[a(in)] = n[b(in)] * in.K
			continue
		case ir.IntMulKAdd:
			n[a(in)] = n[b(in)]*in.K + n[c(in)]
			continue
		case ir.IntDivK:
			n[a(in)] = in.Quotient(n[b(in)])
			continue
		case ir.IntModK:
			n[a(in)] = n[b(in)] - in.Quotient(n[b(in)])*in.K
			continue
		case ir.IntLess:
			n[a(in)] = value.Truth(int64(n[b(in)]) < int64(n[c(in)]))
			continue
		case ir.IntLessEq:
			n[a(in)] = value.Truth(int64(n[b(in)]) <= int64(n[c(in)]))
			continue
		case ir.IntEqual:
			n[a(in)] = value.Truth(n[b(in)] == n[c(in)])
			continue
		case ir.IntEqualK:
			n[a(in)] = value.Truth(n[b(in)] == in.K)
			continue
		case ir.IntLessK:
			n[a(in)] = value.Truth(int64(n[b(in)]) < int64(in.K))
			continue
		case ir.IntGreaterK:
			n[a(in)] = value.Truth(int64(n[b(in)]) > int64(in.K))
			continue
		case ir.And:
			n[a(in)] = n[b(in)] & n[c(in)]
			continue
		case ir.Or:
			n[a(in)] = n[b(in)] | n[c(in)]
			continue
		case ir.Not:
			n[a(in)] = n[b(in)] ^ value.True
			continue
		case ir.Truth:
			n[a(in)] = value.Truth(math.Abs(num(n[b(in)])) > 0)
			continue
		case ir.IntToNum:
			n[a(in)] = bits(float64(int64(n[b(in)])))
			continue
		case ir.Key:
			n[a(in)] = value.Truth(m.Cells.Keys[in.B]&uint8(in.X) != 0)
			continue
		case ir.Axis:
			n[a(in)] = bits(float64(int(m.Cells.Keys[in.C]&ir.KeyDown) - int(m.Cells.Keys[in.B]&ir.KeyDown)))
			continue
			// The generated cases end here.

		case ir.Place:
			n[a(in)] = uint64(in.C)
			continue
		case ir.Load:
			*m.tagged(a(in)) = m.Program.Consts[b(in)]
			continue
		case ir.Copy:
			*m.tagged(a(in)) = *m.tagged(b(in))
			continue
		case ir.Box:
			*m.tagged(a(in)) = value.FromBits(value.Kind(in.X), n[b(in)])
			continue
		case ir.Unbox:
			if v := m.tagged(b(in)); v.IsNull() || v.Kind() == value.Kind(in.X&^ir.EmptyIsFalse) { // null has the bits of every zero
				n[a(in)] = value.Bits(*v)
				continue
			}
		case ir.Dyn: // most of what a story's rules do is compare two numbers, or add them
			x, y := m.tagged(b(in)), m.tagged(c(in))
			if x.Kind() != value.Number || y.Kind() != value.Number {
				break
			}
			op, left, right := ir.Operator(in.X), num(value.Bits(*x)), num(value.Bits(*y))
			var result value.Value // storing it at once would cost every opcode a register
			if op >= ir.Equals && op <= ir.AtLeast {
				result = value.OfBool(compare(op, left, right))
			} else if op == ir.Plus && state.Finite(left+right) {
				result = value.OfNumber(left + right)
			} else {
				break
			}
			*m.tagged(a(in)) = result
			continue
		case ir.Len:
			n[a(in)] = uint64(m.tagged(b(in)).Len())
			continue
		case ir.Item:
			list, flat := value.Flat(*m.tagged(b(in)))
			if !flat {
				break
			}
			if i := n[c(in)]; i < uint64(len(list)) {
				n[a(in)] = value.Bits(list[i])
			} else {
				n[a(in)] = 0
			}
			continue
		case ir.AppendN:
			if in.A == in.B && value.HasRoom(*m.tagged(b(in))) {
				element := value.FromBits(value.Kind(in.X), n[c(in)])
				*value.Lengthen(*m.tagged(b(in))) = element
				continue
			}
		case ir.LoopNext:
			if i := n[a(in)] + 1; i < uint64(m.tagged(b(in)).Len()) {
				n[a(in)], pc = i, int(c(in))
			} else {
				n[in.K] = n[a(in)+1]
			}
			continue
		case ir.Shared:
			*m.tagged(a(in)) = m.Game.Shared[b(in)]
			continue
		case ir.SharedN:
			n[a(in)] = value.Bits(m.Game.Shared[b(in)])
			continue
		case ir.StoreN:
			if len(m.Game.Histories) == 0 && !m.Watching {
				m.Game.Shared[a(in)] = value.FromBits(value.Kind(in.X), n[b(in)])
				continue
			}
		case ir.Count:
			if len(m.Game.Histories) == 0 && m.Program.Since == nil && m.Game.Visits[a(in)] < math.MaxUint32 {
				m.Game.Visits[a(in)]++
				m.Game.Writes++
				continue
			}

		case ir.GetCell:
			if column, row := m.Cells.Columns[b(in)], uint(m.Row); row < uint(len(column)) && column[row] != 0 {
				n[a(in)] = ^column[row]
				continue
			}
		case ir.SetCell:
			number := num(n[a(in)])
			if column, row := m.Cells.Columns[b(in)], uint(m.Row); row < uint(len(column)) && column[row] != 0 && state.Finite(number) {
				column[row] = ^bits(state.Cell(number))
				continue
			}

		case ir.Frame:
			if n[a(in)] != 0 && len(m.calls) < m.MaxCalls {
				continue
			}
		case ir.Arg:
			m.Slots.N[state.Unpack(n[a(in)]).N+in.B] = n[c(in)]
			continue
		case ir.Result:
			n[a(in)] = m.Slots.N[state.Unpack(n[b(in)]).N+in.C]
			continue
		case ir.Enter:
			if top := len(m.calls); top < cap(m.calls) {
				m.calls = m.calls[:top+1]
				m.calls[top] = call{int32(pc), m.Base}
				m.Base, pc = state.Unpack(n[a(in)]), int(c(in))
				n = m.Slots.N[m.Base.N:]
				continue
			}
		case ir.Leave:
			if top := len(m.calls) - 1; top >= 0 {
				m.Base, pc, m.calls = m.calls[top].base, int(m.calls[top].pc), m.calls[:top]
				n = m.Slots.N[m.Base.N:]
				continue
			}
		case math.MaxUint8: // with a case for the last byte, the jump table needs no range check
			continue
		}
		m.PC, m.Budget = int32(pc), budget
		return in
	}
}

func (m *Machine) tagged(index uint) *value.Value { return &m.Slots.V[uint(m.Base.V)+index] }
