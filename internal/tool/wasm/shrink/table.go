package shrink

import (
	"bytes"
	"encoding/binary"
)

// The layout of the runtime's function table: pcHeader in runtime/symtab.go, and _func in runtime/runtime2.go.
// Go gives the table another magic number when that changes.
const (
	tableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	// Offsets in the header, of 64-bit numbers. All but the first are offsets from the header.
	headFunctions = 8
	headNames     = 32
	headUnits     = 40
	headValues    = 56
	headRecords   = 64
	headSize      = 72

	// Offsets in a function's record, of 32-bit numbers.
	recordName       = 4
	recordDeferred   = 12
	recordStack      = 16 // where its run of stack depths is among the values
	recordFiles      = 20
	recordLines      = 24
	recordExtraCount = 28
	recordUnit       = 32
	recordFirstLine  = 36
	recordDataCount  = 43 // of one byte
	recordExtras     = 44 // further runs, and then the places of its data

	// Which of the extra runs and data: PCDATA and FUNCDATA in internal/abi/symtab.go.
	runUnsafePoints  = 0 // for preemption by signals, which WebAssembly has not
	runInlining      = 2 // this and the data of that name tell which function an inlined instruction is from
	runLiveArguments = 3 // this and the last two are for printing arguments in a stack trace
	dataInlining     = 3
	dataArguments    = 5
	dataLiveArgument = 6
	noData           = 1<<32 - 1
)

// table is the runtime's function table, as views of a module's memory.
type table struct {
	names   []byte
	files   []byte // the units' files, and their names
	values  []byte
	records []record // in the order of the module's functions
}

type record []byte

func (r record) field(offset int) uint32  { return binary.LittleEndian.Uint32(r[offset:]) }
func (r record) set(offset int, n uint32) { binary.LittleEndian.PutUint32(r[offset:], n) }

// runs and data return the offsets of a record's extra runs and of its data.
func (r record) runs() []int { return offsets(recordExtras, int(r.field(recordExtraCount))) }
func (r record) data() []int { return offsets(recordExtras+4*len(r.runs()), int(r[recordDataCount])) }

func offsets(first, count int) []int {
	all := make([]int, count)
	for i := range all {
		all[i] = first + 4*i
	}
	return all
}

// findTable returns nil unless the memory holds a table that is as expected. A program may have the magic number elsewhere too.
func findTable(memory []byte) *table {
	for {
		start := bytes.Index(memory, []byte(tableMagic))
		if start < 0 || len(memory)-start < headSize {
			return nil
		}
		if t := readTable(memory[start:]); t != nil {
			return t
		}
		memory = memory[start+len(tableMagic):]
	}
}

func readTable(whole []byte) *table {
	le := binary.LittleEndian
	count, names, units := le.Uint64(whole[headFunctions:]), le.Uint64(whole[headNames:]), le.Uint64(whole[headUnits:])
	values, records, size := le.Uint64(whole[headValues:]), le.Uint64(whole[headRecords:]), uint64(len(whole))
	if names < headSize || units < names || values < units || records < values || records > size || count > (size-records)/8 {
		return nil
	}
	t := &table{names: whole[names:units], files: whole[units:values], values: whole[values:records]}
	index := whole[records:]
	for i := range count {
		r := record(index[min(int(le.Uint32(index[8*i+4:])), len(index)):])
		if len(r) < recordExtras || int(r.field(recordName)) >= len(t.names) ||
			len(r) < recordExtras+4*(int(r.field(recordExtraCount))+int(r[recordDataCount])) {
			return nil
		}
		t.records = append(t.records, r)
	}
	return t
}

func (t *table) name(r record) string {
	name, _, _ := bytes.Cut(t.names[r.field(recordName):], []byte{0})
	return string(name)
}

// dropLines puts zeros for the files and lines of the code, which the runtime takes as unknown, and forgets arguments and inlining.
func (t *table) dropLines() {
	isDropped := func(run int) bool { return run == runUnsafePoints || run == runInlining || run == runLiveArguments }
	kept := make([]byte, len(t.values)) // functions share runs
	keep := func(at uint32) bool {
		if at == 0 {
			return true
		}
		run := t.values[min(int(at), len(t.values)):]
		size := runSize(run)
		if size > 0 {
			copy(kept[at:], run[:size])
		}
		return size > 0
	}
	for _, r := range t.records {
		if !keep(r.field(recordStack)) {
			return
		}
		for i, offset := range r.runs() {
			if !isDropped(i) && !keep(r.field(offset)) {
				return
			}
		}
	}
	copy(t.values, kept)
	clear(t.files)
	for _, r := range t.records {
		for _, offset := range [...]int{recordFiles, recordLines, recordUnit, recordFirstLine} {
			r.set(offset, 0)
		}
		for i, offset := range r.runs() {
			if isDropped(i) {
				r.set(offset, 0)
			}
		}
		for i, offset := range r.data() {
			if i == dataInlining || i == dataArguments || i == dataLiveArgument {
				r.set(offset, noData)
			}
		}
	}
}

// runSize returns the length of a run of values, or 0 if it is cut short.
// A run is pairs of a change of value and a change of PC. A zero ends it, except as the first change.
func runSize(values []byte) int {
	r := &reader{rest: values}
	r.number()
	r.number()
	for r.number() != 0 {
		r.number()
	}
	if r.failed {
		return 0
	}
	return len(values) - len(r.rest)
}
