package shrink

import (
	"encoding/binary"
	"slices"
)

type section struct {
	id      byte
	content []byte
}

// file is a module's sections, in order.
type file []*section

// get returns a section, or nil.
func (f file) get(id byte) *section {
	if i := slices.IndexFunc(f, func(s *section) bool { return s.id == id }); i >= 0 {
		return f[i]
	}
	return nil
}

// addFunction adds one after the others, and returns its index among the module's own.
func (f file) addFunction(signature, body []byte) uint64 {
	types, functions, code := f.get(typeSection), f.get(functionSection), f.get(codeSection)
	index := count(functions.content)
	functions.content = appendItems(functions.content, binary.AppendUvarint(nil, count(types.content)))
	types.content = appendItems(types.content, signature)
	code.content = appendItems(code.content, appendSized(nil, body))
	return index
}

func (f file) encode() []byte {
	out := []byte(header)
	for _, s := range f {
		out = appendSized(append(out, s.id), s.content)
	}
	return out
}

func appendSized(out, content []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(content))), content...)
}

// A list begins with the count of its items.
func list(items ...[]byte) []byte { return appendItems([]byte{0}, items...) }
func count(list []byte) uint64    { return (&reader{rest: list}).number() }

func appendItems(list []byte, items ...[]byte) []byte {
	r := &reader{rest: list}
	sum := binary.AppendUvarint(nil, r.number()+uint64(len(items)))
	return slices.Concat(sum, r.rest, slices.Concat(items...))
}

// segment returns a part of the memory as an item of a data section.
func segment(memory []byte, start, end int) []byte {
	const firstMemory = 0
	return appendSized(appendCode([]byte{firstMemory}, with(opI32Const, int64(start)), plain(opEnd)), memory[start:end])
}

// joinData returns the memory that a data section makes. Go's linker cuts the data at every run of zeros,
// into some 100,000 pieces whose addresses gzip a tenth of the download worse than the zeros would.
func joinData(r *reader) (memory []byte, ok bool) {
	for range r.number() {
		memoryIndex, opcode, address, end := r.number(), r.byte(), int(r.signed()), r.byte()
		segment := r.take(r.number())
		if r.failed || memoryIndex != 0 || opcode != opI32Const || address < 0 || end != opEnd {
			return nil, false
		}
		memory = append(memory, make([]byte, max(0, address+len(segment)-len(memory)))...)
		copy(memory[address:], segment)
	}
	return memory, !r.failed
}
