package shrink

import "encoding/binary"

// The opcodes that the steps read or write.
const (
	opBlock     = 0x02
	opLoop      = 0x03
	opIf        = 0x04
	opEnd       = 0x0B
	opBr        = 0x0C
	opBrIf      = 0x0D
	opBrTable   = 0x0E
	opReturn    = 0x0F
	opLocalGet  = 0x20
	opLocalSet  = 0x21
	opLocalTee  = 0x22
	opGlobalGet = 0x23
	opGlobalSet = 0x24
	opI64Store  = 0x37
	opI32Const  = 0x41
	opI64Const  = 0x42
	opI64Add    = 0x7C
)

// The types.
const (
	typeNone = 0x40
	typeI64  = 0x7E
	typeI32  = 0x7F
)

// instruction is one of a function's, as it is encoded and with its first operand.
type instruction struct {
	code    []byte
	operand uint64 // of a constant, right only if that is not negative
}

func (in instruction) is(op byte) bool { return in.code[0] == op }

func (in instruction) equals(op byte, operand uint64) bool { return in.is(op) && in.operand == operand }

// nesting returns by how much an instruction changes the number of open blocks.
func (in instruction) nesting() int {
	switch in.code[0] {
	case opBlock, opLoop, opIf:
		return 1
	case opEnd:
		return -1
	}
	return 0
}

func plain(op byte) instruction { return instruction{code: []byte{op}} }

func with(op byte, operand uint64) instruction {
	return instruction{binary.AppendUvarint([]byte{op}, operand), operand}
}

// signBit is in the last byte of a constant.
const signBit = 0x40

func constant(n uint64) instruction {
	in := with(opI64Const, n)
	if last := len(in.code) - 1; in.code[last]&signBit != 0 {
		in.code[last] |= 0x80
		in.code = append(in.code, 0)
	}
	return in
}

// instruction reads one of the instructions that Go emits, and fails on any other.
func (r *reader) instruction() (in instruction) {
	start := r.rest
	switch op := r.take(1)[0]; {
	case op <= 0x01, op == 0x05, op == opEnd, op == opReturn, op == 0x1A, op == 0x1B, op >= 0x45 && op <= 0xC4: // no operand
	case op <= opIf, op == opBr, op == opBrIf, op == 0x10, op >= opLocalGet && op <= opGlobalSet, op >= 0x3F && op <= opI32Const:
		in.operand = r.number()
	case op == opI64Const: // a negative one may be too long to read as unsigned
		in.operand, _ = binary.Uvarint(r.rest)
		for next := r.take(1); !r.failed && next[0] >= 0x80; {
			next = r.take(1)
		}
	case op == 0x11, op >= 0x28 && op <= 0x3E: // call_indirect, loads and stores
		r.number()
		r.number()
	case op == 0x43: // f32.const
		r.take(4)
	case op == 0x44: // f64.const
		r.take(8)
	case op == opBrTable:
		for n := r.number() + 1; n > 0 && !r.failed; n-- {
			r.number()
		}
	case op == 0xFC:
		r.prefixed()
	default:
		r.fail()
	}
	in.code = start[:len(start)-len(r.rest)]
	return in
}

// prefixed reads the rest of a saturating conversion, memory.copy or memory.fill.
func (r *reader) prefixed() {
	const lastConversion, memoryCopy, memoryFill = 7, 10, 11
	switch op := r.number(); {
	case op == memoryCopy:
		r.take(2)
	case op == memoryFill:
		r.take(1)
	case op > lastConversion:
		r.fail()
	}
}
