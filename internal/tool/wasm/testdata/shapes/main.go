// Command shapes runs what is hardest to rewrite, and prints what it computes: every way of leaving a function and coming back.
package main

import (
	"errors"
	"fmt"
	"hash/crc32"
	"iter"
	"runtime"
	"runtime/metrics"
	"strings"
)

func main() {
	fmt.Println(nestedLoops(), tangled(0), tangled(1), deep(3000))
	fmt.Println(panics())
	fmt.Println(coroutine(), overlapping(), copies())
	fmt.Println(survivors())
	if runtime.GOARCH == "wasm" {
		collectionsEnd()
	}
}

// nestedLoops leaves its goroutine at every depth of its loops.
func nestedLoops() (sum int) {
outer:
	for i := range 9 {
		runtime.Gosched()
		for j := range i {
			for k := j; k < 6; k++ {
				if k == 4 && i%3 == 0 {
					continue outer
				}
				runtime.Gosched()
				sum = sum*3%1_000_003 + i*j + k
			}
			runtime.Gosched()
			sum++
		}
	}
	return sum
}

// tangled has a loop with two ways in, inside another.
//
//go:noinline
func tangled(way int) (sum int) {
	for round := range 5 {
		n := 0
		if (way+round)%2 == 1 {
			goto second
		}
	first:
		sum = sum*2 + 1
		runtime.Gosched()
	second:
		sum += n
		n++
		if n < 4 {
			goto first
		}
	}
	return sum
}

// deep makes the stack grow, and so move, under pointers into it.
func deep(n int) int {
	var here [5]int
	p := &here[n%5]
	*p = n
	if n > 0 {
		*p += deep(n-1) % 1000
	}
	return here[n%5]
}

type node struct {
	next *node
	name string
	pad  [9]int
}

func panics() (all []string) {
	var none *node
	list, zero := []int{1}, 0
	var boxed any = "text"
	for _, fail := range []func(){
		func() { all = append(all, (&node{}).name, none.name) },
		func() { list[len(all)+1]++ },
		func() { list[0] /= zero },
		func() { _ = boxed.(int) },
		func() { panic(errors.New("own")) },
	} {
		all = append(all, recovered(fail))
	}
	return all
}

func recovered(fail func()) (why string) {
	for range 2 { // a defer in a loop is not written in place
		defer func() {
			runtime.GC()
			if cause := recover(); cause != nil {
				why = fmt.Sprint(cause)
			}
		}()
	}
	fail()
	return "no panic"
}

func coroutine() (got []int) {
	next, stop := iter.Pull(func(yield func(int) bool) {
		for i := 0; yield(i * deep(i*50)); i++ {
		}
	})
	defer stop()
	for range 6 {
		n, _ := next()
		got = append(got, n)
	}
	return got
}

func overlapping() [13]int32 {
	a := [13]int32{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13}
	*(*[9]int32)(a[2:]) = *(*[9]int32)(a[:])
	*(*[9]int32)(a[3:]) = [9]int32{}
	return a
}

// copies moves every small size by every small distance, and returns a checksum.
func copies() uint32 {
	var sum uint32
	room := make([]byte, 200)
	for size := range 140 {
		for to := range 41 {
			for i := range room {
				room[i] = byte(i)
			}
			copy(room[to:], room[20:20+size])
			sum = crc32.Update(sum, crc32.IEEETable, room)
		}
	}
	return sum
}

// survivors relinks a list through many collections.
func survivors() (length int) {
	var head *node
	for i := range 300_000 {
		head = &node{next: head, name: strings.Repeat("x", i%7)}
		if second := head.next; i%3 == 0 && second != nil {
			head.next = second.next
		}
	}
	for ; head != nil; head = head.next {
		length += len(head.name)
	}
	return length
}

// garbage begins as the magic number of the runtime's function table, which must not be taken for that.
var garbage = []byte("\xf1\xff\xff\xff\x00\x00\x01\x08")

// collectionsEnd never yields. Each time that the heap is pushed past its goal, a whole collection must have happened.
func collectionsEnd() {
	read := func() (goal, cycles uint64) {
		samples := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}, {Name: "/gc/cycles/total:gc-cycles"}}
		metrics.Read(samples)
		return samples[0].Value.Uint64(), samples[1].Value.Uint64()
	}
	for range 5 {
		goal, before := read()
		garbage = make([]byte, goal)
		garbage = nil
		if _, after := read(); after == before {
			fmt.Println("a collection has begun and not ended")
		}
	}
}
