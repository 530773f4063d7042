package shrink

import "encoding/binary"

// The opcodes that the steps read or write.
const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0B
	opBr           = 0x0C
	opBrIf         = 0x0D
	opBrTable      = 0x0E
	opReturn       = 0x0F
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1A
	opSelect       = 0x1B
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opI32Load      = 0x28 // the first of the loads
	opI64Load      = 0x29
	opI64Load8U    = 0x31
	opI64Load16U   = 0x33
	opI64Load32U   = 0x35 // the last
	opI32Store     = 0x36 // the first of the stores
	opI64Store     = 0x37
	opI64Store8    = 0x3C
	opI64Store16   = 0x3D
	opI64Store32   = 0x3E // the last
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opI32LtU       = 0x49
	opI32GtU       = 0x4B
	opI64Eqz       = 0x50
	opI64Eq        = 0x51
	opI64Ne        = 0x52
	opI64LtS       = 0x53
	opI64LtU       = 0x54
	opI64GtS       = 0x55
	opI64GtU       = 0x56
	opI64LeS       = 0x57
	opI64LeU       = 0x58
	opI64GeS       = 0x59
	opI64GeU       = 0x5A
	opI32Add       = 0x6A
	opI32Sub       = 0x6B
	opI32Mul       = 0x6C
	opI32DivU      = 0x6E
	opI64Add       = 0x7C
	opI64And       = 0x83
	opI64ShrU      = 0x88
	opWrap         = 0xA7 // i32.wrap_i64
	opExtend       = 0xAD // i64.extend_i32_u
	opLastNumeric  = 0xC4
	opPrefixed     = 0xFC

	// These two are not WebAssembly's. They go to a block, and become branches when the function is written.
	opJump   = 0xF0
	opJumpIf = 0xF1
)

// What may follow opPrefixed.
const (
	lastConversion = 7
	memoryCopy     = 10
	memoryFill     = 11
)

// The types.
const (
	typeNone     = 0x40
	typeFunction = 0x60
	typeI32      = 0x7F
)

type instruction struct {
	op      byte
	align   byte   // of a load or store
	operand int64  // the first, or a load's or store's offset
	rest    []byte // any others, as they are encoded
	to      *block // of a jump
}

func plain(op byte) instruction { return instruction{op: op} }

func with(op byte, operand int64) instruction { return instruction{op: op, operand: operand} }

func (in instruction) equals(op byte, operand int64) bool {
	return in.op == op && in.operand == operand
}

func (in instruction) isLoad() bool  { return in.op >= opI32Load && in.op <= opI64Load32U }
func (in instruction) isStore() bool { return in.op >= opI32Store && in.op <= opI64Store32 }

// leaves reports whether an instruction never goes on to the next.
func (in instruction) leaves() bool {
	return in.op == opJump || in.op == opReturn || in.op == opUnreachable
}

// nesting returns by how much an instruction changes the number of open blocks.
func (in instruction) nesting() int {
	switch in.op {
	case opBlock, opLoop, opIf:
		return 1
	case opEnd:
		return -1
	}
	return 0
}

// inputs returns how many values an instruction takes, if it has no effect and gives one value.
func (in instruction) inputs() (n int, ok bool) {
	between := func(first, last byte) bool { return in.op >= first && in.op <= last }
	switch {
	case in.op == opLocalGet, in.op == opGlobalGet, between(opI32Const, opF64Const):
		return 0, true
	case in.op == opSelect:
		return 3, true
	case between(0x46, 0x4F), between(0x51, 0x66), between(0x6A, 0x78), between(0x7C, 0x8A), between(0x92, 0x98), between(0xA0, 0xA6):
		return 2, true // comparisons and arithmetic
	}
	return 1, in.isLoad() || between(opI32Eqz, opLastNumeric)
}

// hasIndex reports whether an opcode is followed by one unsigned number.
func hasIndex(op byte) bool {
	const memorySize, memoryGrow = 0x3F, 0x40
	return op >= opBlock && op <= opIf || op == opBr || op == opBrIf || op == opCall ||
		op >= opLocalGet && op <= opGlobalSet || op == memorySize || op == memoryGrow
}

// instruction reads one of the instructions that Go emits, and fails on any other.
func (r *reader) instruction() instruction {
	in := plain(r.byte())
	switch op := in.op; {
	case hasIndex(op):
		in.operand = int64(r.number())
	case op == opI32Const, op == opI64Const:
		in.operand = r.signed()
	case in.isLoad(), in.isStore():
		in.align, in.operand = r.byte(), int64(r.number())
	case op == opCallIndirect:
		in.operand, in.rest = int64(r.number()), r.take(1)
	case op == opF32Const:
		in.rest = r.take(4)
	case op == opF64Const:
		in.rest = r.take(8)
	case op == opBrTable:
		in.operand = int64(r.number())
		start := r.rest
		for n := in.operand + 1; n > 0 && !r.failed; n-- {
			r.number()
		}
		in.rest = start[:len(start)-len(r.rest)]
	case op == opPrefixed:
		in.operand = int64(r.number())
		in.rest = r.memories(in.operand)
	case op <= opNop, op == opElse, op == opEnd, op == opReturn, op == opDrop, op == opSelect, op >= opI32Eqz && op <= opLastNumeric:
	default:
		r.fail()
	}
	return in
}

// memories reads the rest of a saturating conversion, memory.copy or memory.fill.
func (r *reader) memories(op int64) []byte {
	switch {
	case op == memoryCopy:
		return r.take(2)
	case op == memoryFill:
		return r.take(1)
	case op > lastConversion:
		r.fail()
	}
	return nil
}

func appendCode(out []byte, code ...instruction) []byte {
	for _, in := range code {
		out = append(out, in.op)
		switch {
		case in.op == opI32Const, in.op == opI64Const:
			out = appendSigned(out, in.operand)
		case in.isLoad(), in.isStore():
			out = binary.AppendUvarint(append(out, in.align), uint64(in.operand))
		case hasIndex(in.op), in.op == opCallIndirect, in.op == opBrTable, in.op == opPrefixed:
			out = binary.AppendUvarint(out, uint64(in.operand))
		}
		out = append(out, in.rest...)
	}
	return out
}

// appendSigned writes signed LEB128, which is not what [binary.AppendVarint] writes.
func appendSigned(out []byte, n int64) []byte {
	for n < -64 || n >= 64 {
		out = append(out, byte(n)|0x80)
		n >>= 7
	}
	return append(out, byte(n)&0x7F)
}

// endsWith reports whether the last instructions have these opcodes.
func endsWith(code []instruction, ops ...byte) bool {
	if len(code) < len(ops) {
		return false
	}
	for i := 1; i <= len(ops); i++ {
		if code[len(code)-i].op != ops[len(ops)-i] {
			return false
		}
	}
	return true
}

// startsWith reports whether code begins with these instructions.
func startsWith(code []instruction, start ...instruction) bool {
	if len(code) < len(start) {
		return false
	}
	for i, in := range start {
		if !code[i].equals(in.op, in.operand) {
			return false
		}
	}
	return true
}
