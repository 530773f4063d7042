package export

import (
	"encoding/binary"
	"errors"
	"slices"
)

// smallFlags makes the compiler inline only in the packages that run for every line,
// or for every entity in every frame. Inlining in the rest adds an eighth to the download.
func smallFlags() []string {
	flags := []string{"-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=all=-l"}
	for _, hot := range []string{"math/...", "cmp", "encoding/binary"} {
		flags = append(flags, "-gcflags="+hot+"=")
	}
	for _, hot := range []string{"value", "state", "vm", "lanes", "world", "engine/...", "text", "scenery", "jsonout"} {
		flags = append(flags, "-gcflags="+module+"/internal/"+hot+"=")
	}
	return flags
}

const (
	wasmHeader  = "\x00asm\x01\x00\x00\x00"
	dataSection = 11
	i32Const    = 0x41
	endOfCode   = 0x0B
)

var errNotWasm = errors.New("this is not WebAssembly as Go writes it")

// joinData returns a module with its data segments as one. Go's linker cuts the
// data at every run of zeros, into some 100,000 pieces whose addresses gzip a
// tenth of the download worse than the zeros would.
func joinData(wasm []byte) ([]byte, error) {
	r := &wasmReader{rest: wasm}
	if string(r.take(uint64(len(wasmHeader)))) != wasmHeader {
		return nil, errNotWasm
	}
	for len(r.rest) > 0 {
		before := wasm[:len(wasm)-len(r.rest)]
		id, section := r.number(), r.take(r.number())
		if id != dataSection {
			continue
		}
		joined, ok := joinSegments(&wasmReader{rest: section})
		if !ok {
			return nil, errNotWasm
		}
		return slices.Concat(before, binary.AppendUvarint([]byte{dataSection}, uint64(len(joined))), joined, r.rest), nil
	}
	return nil, errNotWasm
}

func joinSegments(r *wasmReader) ([]byte, bool) {
	var memory []byte
	for range r.number() {
		// An address is signed, but for one that is not negative the two encodings read alike.
		memoryIndex, opcode, address, end, data := r.number(), r.number(), int(r.number()), r.number(), r.take(r.number())
		if r.failed || memoryIndex != 0 || opcode != i32Const || end != endOfCode {
			return nil, false
		}
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	oneSegmentAtZero := []byte{1, 0, i32Const, 0, endOfCode}
	return append(binary.AppendUvarint(oneSegmentAtZero, uint64(len(memory))), memory...), !r.failed
}

type wasmReader struct {
	rest   []byte
	failed bool
}

func (r *wasmReader) number() uint64 {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.rest, r.failed = nil, true
		return 0
	}
	r.rest = r.rest[size:]
	return n
}

func (r *wasmReader) take(n uint64) (taken []byte) {
	if n > uint64(len(r.rest)) {
		r.rest, r.failed = nil, true
		return nil
	}
	taken, r.rest = r.rest[:n], r.rest[n:]
	return taken
}
