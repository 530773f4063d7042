package shrink

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// The runtime finds a function from a PC through a bucket for every 4,096 PCs: findfuncbucket in runtime/symtab.go. In WebAssembly
// each function has 65,536, so the buckets are half of all the data, and each holds only its function's number.
// They are left out of the file, and a function that runs first writes them.

const (
	bucketSize         = 20
	bucketsPerFunction = 16
	bucketsSize        = bucketSize * bucketsPerFunction // of one function's
)

// buckets is where those of the first so many functions are.
type buckets struct{ start, functions int }

func (b buckets) end() int { return b.start + b.functions*bucketsSize }

// findBuckets finds those of all functions but the last, which has fewer.
func findBuckets(memory []byte, functions int) (b buckets, found bool) {
	b.functions = functions - 1
	want := make([]byte, b.end())
	for i := range b.functions * bucketsPerFunction {
		binary.LittleEndian.PutUint32(want[i*bucketSize:], uint32(i/bucketsPerFunction))
	}
	b.start = bytes.Index(memory, want)
	return b, b.start >= 0 && b.functions > 0
}

// body returns the function that writes them.
func (b buckets) body() []byte {
	const bucket = 0
	oneLocal := []byte{1, 1, typeI32}
	address := []instruction{with(opLocalGet, bucket), with(opI32Const, bucketSize), plain(opI32Mul)}
	write := []instruction{with(opLocalGet, bucket), with(opI32Const, bucketsPerFunction), plain(opI32DivU), with(opI32Store, int64(b.start))}
	next := []instruction{with(opLocalGet, bucket), with(opI32Const, 1), plain(opI32Add), with(opLocalTee, bucket)}
	repeat := []instruction{with(opI32Const, int64(b.functions*bucketsPerFunction)), plain(opI32LtU), with(opBrIf, 0)}
	loop := slices.Concat([]instruction{with(opLoop, typeNone)}, address, write, next, repeat, []instruction{plain(opEnd), plain(opEnd)})
	return appendCode(oneLocal, loop...)
}
