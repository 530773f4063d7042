// Package shrink rewrites the WebAssembly that Go builds, so that it does the same and gzips to a quarter less.
//
// Each step looks for a shape that Go's compiler or linker gives, and leaves alone whatever has another.
// So a release of Go that changes one makes the download larger, and not wrong.
package shrink

import (
	"encoding/binary"
	"errors"
)

// Version changes with what [Module] does, so that no engine from before is taken from a cache.
const Version = 2

const (
	header      = "\x00asm\x01\x00\x00\x00"
	codeSection = 10
	dataSection = 11
)

var errNotWasm = errors.New("this is not WebAssembly as Go writes it")

// Options says what a module can do without.
type Options struct {
	// DropLines leaves only functions' names in a Go stack trace, without files and lines.
	DropLines bool
}

// Module returns the smaller module.
func Module(wasm []byte, o Options) ([]byte, error) {
	r := &reader{rest: wasm}
	if string(r.take(uint64(len(header)))) != header {
		return nil, errNotWasm
	}
	out, hasData := []byte(header), false
	for len(r.rest) > 0 {
		id := r.number()
		section := &reader{rest: r.take(r.number())}
		content := section.rest
		switch id {
		case codeSection:
			content = functions(section)
		case dataSection:
			content, hasData = data(section, o), true
		}
		if r.failed || section.failed {
			return nil, errNotWasm
		}
		out = appendSized(binary.AppendUvarint(out, id), content)
	}
	if !hasData {
		return nil, errNotWasm
	}
	return out, nil
}

func appendSized(out, content []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(content))), content...)
}

// data returns a data section with its segments as one. Go's linker cuts the data at every run of zeros,
// into some 100,000 pieces whose addresses gzip a tenth of the download worse than the zeros would.
func data(r *reader, o Options) []byte {
	var memory []byte
	for range r.number() {
		// An address is signed, but for one that is not negative the two encodings read alike.
		memoryIndex, opcode, address, end := r.number(), r.number(), int(r.number()), r.number()
		segment := r.take(r.number())
		if r.failed || memoryIndex != 0 || opcode != opI32Const || end != opEnd {
			r.fail()
			return nil
		}
		memory = append(memory, make([]byte, max(0, address+len(segment)-len(memory)))...)
		copy(memory[address:], segment)
	}
	if o.DropLines {
		memory = withoutLines(memory)
	}
	oneSegmentAtZero := []byte{1, 0, opI32Const, 0, opEnd}
	return appendSized(oneSegmentAtZero, memory)
}

// reader reads nothing once it has failed.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) fail() { r.rest, r.failed = nil, true }

func (r *reader) number() uint64 {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.fail()
		return 0
	}
	r.rest = r.rest[size:]
	return n
}

func (r *reader) take(n uint64) (taken []byte) {
	if n > uint64(len(r.rest)) {
		r.fail()
		return nil
	}
	taken, r.rest = r.rest[:n], r.rest[n:]
	return taken
}
