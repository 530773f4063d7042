package shrink

import "slices"

// Go copies and clears all but the smallest things with memory.copy and memory.fill, for which V8 calls out of WebAssembly.
// That takes longer than the work, so they go to functions that are added to do small ones with loads and stores.

const (
	word         = 8
	largestMoved = 48 * word
	anySize      = -1
)

// move is such a function. It takes what the instruction does: the address to write, the address to read or a zero, and the size.
type move struct {
	op   int64 // memoryCopy or memoryFill
	size int64 // that it is for
}

const (
	moveTo = iota
	moveFrom
	moveSize
)

// moveType is their type, as it is encoded.
var moveType = []byte{typeFunction, 3, typeI32, typeI32, typeI32, 0}

func (m *module) callMoves(code []instruction) {
	for i, in := range code {
		wanted, found := moveFor(code[:i], in)
		if !found {
			continue
		}
		if !slices.Contains(m.moves, wanted) {
			m.moves = append(m.moves, wanted)
		}
		code[i] = with(opCall, int64(m.imports+len(m.symbols)+slices.Index(m.moves, wanted)))
	}
}

// moveFor returns the function that can stand for an instruction, given the code before that.
func moveFor(before []instruction, in instruction) (wanted move, found bool) {
	if !in.equals(opPrefixed, memoryCopy) && !in.equals(opPrefixed, memoryFill) {
		return wanted, false
	}
	n := len(before)
	if !endsWith(before, opI32Const) {
		return move{memoryCopy, anySize}, in.operand == memoryCopy
	}
	wanted = move{in.operand, before[n-1].operand}
	clears := n > 1 && before[n-2].equals(opI32Const, 0)
	return wanted, wanted.size >= word && wanted.size <= largestMoved && (wanted.op == memoryCopy || clears)
}

// piece is the bytes that one load and one store move.
type piece struct {
	load, store byte
	offset      int64
	fromEnd     bool // the offset counts back from there
}

func (m move) body() []byte {
	noLocals := []byte{0}
	if m.size == anySize {
		return appendCode(noLocals, m.anySize()...)
	}
	var pieces []piece
	for offset := int64(0); offset < m.size; offset += word {
		pieces = append(pieces, piece{opI64Load, opI64Store, min(offset, m.size-word), false})
	}
	return appendCode(noLocals, append(m.code(pieces), plain(opEnd))...)
}

// anySize moves a small size as its first and its last bytes, which meet or overlap in the middle.
func (m move) anySize() []instruction {
	below := func(size int64, then ...instruction) []instruction {
		test := []instruction{with(opLocalGet, moveSize), with(opI32Const, size), plain(opI32LtU), with(opIf, typeNone)}
		return slices.Concat(test, then, []instruction{plain(opReturn), plain(opEnd)})
	}
	code := below(1)
	for half := int64(1); half <= 8*word; half *= 2 {
		load, store, width := byte(opI64Load), byte(opI64Store), min(half, word)
		switch half {
		case 1:
			load, store = opI64Load8U, opI64Store8
		case 2:
			load, store = opI64Load16U, opI64Store16
		case 4:
			load, store = opI64Load32U, opI64Store32
		}
		var pieces []piece
		for offset := int64(0); offset < half; offset += width {
			pieces = append(pieces, piece{load, store, offset, false}, piece{load, store, offset + width, true})
		}
		code = append(code, below(2*half+1, m.code(pieces)...)...)
	}
	whole := instruction{op: opPrefixed, operand: memoryCopy, rest: []byte{0, 0}}
	return append(code, with(opLocalGet, moveTo), with(opLocalGet, moveFrom), with(opLocalGet, moveSize), whole, plain(opEnd))
}

// code reads all of the pieces before it writes any, since the two places may overlap.
func (m move) code(pieces []piece) []instruction {
	var reads, writes []instruction
	for _, p := range pieces {
		to, offset := p.address(moveTo)
		from, _ := p.address(moveFrom)
		value := append(from, with(p.load, offset))
		if m.op == memoryFill {
			value = []instruction{with(opI64Const, 0)}
		}
		reads, writes = slices.Concat(reads, to, value), append(writes, with(p.store, offset))
	}
	slices.Reverse(writes)
	return append(reads, writes...)
}

func (p piece) address(local int64) (code []instruction, offset int64) {
	if !p.fromEnd {
		return []instruction{with(opLocalGet, local)}, p.offset
	}
	return []instruction{with(opLocalGet, local), with(opLocalGet, moveSize), plain(opI32Add), with(opI32Const, p.offset), plain(opI32Sub)}, 0
}
