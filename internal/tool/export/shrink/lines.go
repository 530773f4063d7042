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
	headUnits     = 40
	headValues    = 56
	headRecords   = 64
	headSize      = 72

	// Offsets in a function's record, of 32-bit numbers.
	recordStack      = 16 // where its run of stack depths is among the values
	recordFiles      = 20
	recordLines      = 24
	recordExtraCount = 28
	recordUnit       = 32
	recordFirstLine  = 36
	recordExtras     = 44 // further runs, which the collector reads
)

// withoutLines returns a module's memory with zeros for the files and lines of its code. The runtime takes those as unknown.
func withoutLines(memory []byte) []byte {
	start := bytes.Index(memory, []byte(tableMagic))
	if start < 0 || bytes.Count(memory, []byte(tableMagic)) > 1 || len(memory)-start < headSize {
		return memory
	}
	stripped := bytes.Clone(memory)
	if !dropLines(stripped[start:]) {
		return memory
	}
	return stripped
}

// dropLines reports whether the table is as it expects.
func dropLines(table []byte) bool {
	le := binary.LittleEndian
	count, units := le.Uint64(table[headFunctions:]), le.Uint64(table[headUnits:])
	valuesAt, recordsAt := le.Uint64(table[headValues:]), le.Uint64(table[headRecords:])
	if units < headSize || valuesAt < units || recordsAt < valuesAt || recordsAt > uint64(len(table)) || count > (uint64(len(table))-recordsAt)/8 {
		return false
	}
	values, records := bytes.Clone(table[valuesAt:recordsAt]), table[recordsAt:]
	clear(table[units:recordsAt]) // the units' files, their names, and the values

	// Functions share runs, so those that are still needed are put back.
	keep := func(field []byte) bool {
		at := int(le.Uint32(field))
		if at == 0 {
			return true
		}
		size := runSize(values[min(at, len(values)):])
		if size > 0 {
			copy(table[int(valuesAt)+at:], values[at:at+size])
		}
		return size > 0
	}
	for i := range count {
		record := records[min(int(le.Uint32(records[8*i+4:])), len(records)):]
		if len(record) < recordExtras || !keep(record[recordStack:]) {
			return false
		}
		for extra := range int(le.Uint32(record[recordExtraCount:])) {
			if at := recordExtras + 4*extra; at+4 > len(record) || !keep(record[at:]) {
				return false
			}
		}
		for _, field := range [...]int{recordFiles, recordLines, recordUnit, recordFirstLine} {
			le.PutUint32(record[field:], 0)
		}
	}
	return true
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
