// Package shrink rewrites the WebAssembly that Go builds, so that it does the same, and is smaller and faster.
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
const Version = 5

const (
	header          = "\x00asm\x01\x00\x00\x00"
	typeSection     = 1
	importSection   = 2
	functionSection = 3
	startSection    = 8
	elementSection  = 9
	codeSection     = 10
	dataSection     = 11
)

var errNotWasm = errors.New("this is not WebAssembly as Go writes it")

// Options says what a module can do without.
type Options struct {
	// DropLines leaves only the names of functions that were not inlined in a Go stack trace, without arguments, files and lines.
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

// Module returns the smaller module.
func Module(wasm []byte, o Options) ([]byte, error) {
	r := &reader{rest: wasm}
	if string(r.take(uint64(len(header)))) != header {
		return nil, errNotWasm
	}
	var f file
	for len(r.rest) > 0 {
		f = append(f, &section{id: r.byte(), content: r.take(r.number())})
	}
	data := f.get(dataSection)
	if r.failed || data == nil {
		return nil, errNotWasm
	}
	memory, ok := joinData(&reader{rest: data.content})
	if !ok {
		return nil, errNotWasm
	}
	t := findTable(memory)
	isMissing := func(id byte) bool { return f.get(id) == nil }
	if t == nil || slices.ContainsFunc([]byte{typeSection, importSection, functionSection, elementSection, codeSection}, isMissing) {
		data.content = list(segment(memory, 0, len(memory)))
		return f.encode(), nil
	}
	m := module{Options: o, imports: int(count(f.get(importSection).content))} // Go imports only functions
	m.rewrite(f, t, memory)
	if o.DropLines {
		t.dropLines()
	}
	data.content = list(segment(memory, 0, len(memory)))
	if b, found := findBuckets(memory, len(t.records)); found && isMissing(startSection) {
		data.content = list(segment(memory, 0, b.start), segment(memory, b.end(), len(memory)))
		start := uint64(m.imports) + f.addFunction([]byte{typeFunction, 0, 0}, b.body())
		f = slices.Insert(f, slices.Index(f, f.get(elementSection)), &section{startSection, binary.AppendUvarint(nil, start)})
	}
	return f.encode(), nil
}

// rewrite changes all of a module's functions or, since they call one another in a new way, none.
func (m *module) rewrite(f file, t *table, memory []byte) {
	code := f.get(codeSection)
	if !m.readSymbols(code.content, t) {
		return
	}
	flag := m.barrierFlag(memory)
	var bodies [][]byte
	for i := range m.symbols {
		body := m.function(&m.symbols[i], flag)
		if body == nil {
			return
		}
		bodies = append(bodies, appendSized(nil, body))
	}
	code.content = list(bodies...)
	for _, added := range m.moves {
		f.addFunction(moveType, added.body())
	}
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
