// Package shrink rewrites the WebAssembly that Go builds, so that it does the same, runs faster and gzips to a third less.
//
// Each function is parsed into blocks, has its calls shortened and its instructions simplified, and is written again with
// real loops. The steps look for shapes that Go's compiler and linker give, and if they find another, leave the code alone.
// So a release of Go that changes one makes the download larger, and not wrong.
package shrink

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// Version changes with what [Module] does, so that no engine from before is taken from a cache.
const Version = 3

const (
	header          = "\x00asm\x01\x00\x00\x00"
	typeSection     = 1
	importSection   = 2
	functionSection = 3
	codeSection     = 10
	dataSection     = 11
)

var errNotWasm = errors.New("this is not WebAssembly as Go writes it")

// Options says what a module can do without.
type Options struct {
	// DropLines leaves only functions' names in a Go stack trace, without arguments, files and lines.
	DropLines bool
}

type module struct {
	Options
	imports int      // how many functions come before the module's own
	symbols []symbol // its own
	moves   []move   // those that are added after them
}

// symbol is one of a module's own functions.
type symbol struct {
	name         string
	body         []byte
	locals, code []byte // the two halves of that
	deferred     int64  // the PC at which it goes on after a recovered panic, or 0
	ordinary     bool   // it is in Go's calling convention, as all but a few in assembly are
	neverReturns bool
}

// symbol returns the function that a call names, or nil for an import.
func (m *module) symbol(index int64) *symbol {
	if i := int(index) - m.imports; i >= 0 && i < len(m.symbols) {
		return &m.symbols[i]
	}
	return nil
}

type section struct {
	id      byte
	content []byte
}

// Module returns the smaller module.
func Module(wasm []byte, o Options) ([]byte, error) {
	r := &reader{rest: wasm}
	if string(r.take(uint64(len(header)))) != header {
		return nil, errNotWasm
	}
	var sections []*section
	byID := map[byte]*section{}
	for len(r.rest) > 0 {
		s := &section{id: r.byte(), content: r.take(r.number())}
		sections, byID[s.id] = append(sections, s), s
	}
	if r.failed || byID[dataSection] == nil {
		return nil, errNotWasm
	}
	memory, ok := joinData(&reader{rest: byID[dataSection].content})
	if !ok {
		return nil, errNotWasm
	}
	if t := findTable(memory); t != nil {
		(&module{Options: o}).rewrite(byID, t, memory)
		if o.DropLines {
			t.dropLines()
		}
	}
	oneSegmentAtZero := []byte{1, 0, opI32Const, 0, opEnd}
	byID[dataSection].content = appendSized(oneSegmentAtZero, memory)
	out := []byte(header)
	for _, s := range sections {
		out = appendSized(append(out, s.id), s.content)
	}
	return out, nil
}

// rewrite changes all of a module's functions or, since they call one another in a new way, none.
func (m *module) rewrite(sections map[byte]*section, t *table, memory []byte) {
	types, imports, functions, code := sections[typeSection], sections[importSection], sections[functionSection], sections[codeSection]
	if types == nil || imports == nil || functions == nil || code == nil || !m.readSymbols(code.content, t) {
		return
	}
	m.imports = int((&reader{rest: imports.content}).number()) // Go imports only functions
	flag := m.barrierFlag(memory)
	var bodies [][]byte
	for i := range m.symbols {
		body := m.function(&m.symbols[i], flag)
		if body == nil {
			return
		}
		bodies = append(bodies, appendSized(nil, body))
	}
	newType := binary.AppendUvarint(nil, (&reader{rest: types.content}).number())
	for _, added := range m.moves {
		bodies = append(bodies, appendSized(nil, added.body()))
	}
	types.content = appendItems(types.content, moveType)
	functions.content = appendItems(functions.content, slices.Repeat([][]byte{newType}, len(m.moves))...)
	code.content = appendItems([]byte{0}, bodies...)
}

func (m *module) readSymbols(code []byte, t *table) bool {
	r := &reader{rest: code}
	if r.number() != uint64(len(t.records)) {
		return false
	}
	onlySP, prologue := []byte{1, typeI32}, appendCode(nil, loadSP...)
	for _, record := range t.records {
		s := symbol{name: t.name(record), deferred: int64(record.field(recordDeferred)), body: r.take(r.number())}
		body := &reader{rest: s.body}
		groups := body.number()
		hasSP := bytes.HasPrefix(body.rest, onlySP)
		for ; groups > 0 && !body.failed; groups-- {
			body.number() // how many
			body.byte()   // of which type
		}
		s.locals, s.code = s.body[:len(s.body)-len(body.rest)], body.rest
		s.ordinary, s.neverReturns = hasSP && bytes.HasPrefix(s.code, prologue), neverReturns.MatchString(s.name)
		m.symbols = append(m.symbols, s)
	}
	return !r.failed
}

// parse returns the blocks of an ordinary function, or nil.
func (s *symbol) parse() *function {
	code := make([]instruction, 0, len(s.code)/2)
	r := &reader{rest: s.code}
	for s.ordinary && len(r.rest) > 0 {
		code = append(code, r.instruction())
	}
	if !s.ordinary || r.failed {
		return nil
	}
	return parse(code[len(loadSP):])
}

// function returns a function's new body, or nil if it has a shape that is not known.
func (m *module) function(s *symbol, barrierFlag int64) []byte {
	if !s.ordinary {
		return s.body
	}
	f := s.parse()
	if f == nil || !m.shortenCalls(f) {
		return nil
	}
	if !outsideRuntime(s.name) {
		barrierFlag = -1
	}
	for _, b := range f.blocks {
		m.callMoves(b.code)
		b.code = simplify(b.code, barrierFlag)
	}
	for range 2 { // each opens the way for more of the other
		dropDeadStores(f)
		for _, b := range f.blocks {
			b.code = simplify(b.code, barrierFlag)
		}
	}
	locals := slices.Clone(s.locals)
	locals[1]++ // after the number of groups comes the size of the first, which had only the stack pointer
	return append(locals, write(f, s.deferred)...)
}

func appendSized(out, content []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(content))), content...)
}

// appendItems adds to a list that begins with its length.
func appendItems(list []byte, items ...[]byte) []byte {
	r := &reader{rest: list}
	count := binary.AppendUvarint(nil, r.number()+uint64(len(items)))
	return slices.Concat(count, r.rest, slices.Concat(items...))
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
