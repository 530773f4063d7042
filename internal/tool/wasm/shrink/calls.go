package shrink

import (
	"math"
	"regexp"
	"slices"
)

// In Go's code each caller pushes its return address, and passes 0 as the PC. Here it passes the address, which is
// higher than any PC, and the callee pushes it. An address is a function's number and then 16 bits of PC.
// The first is kept in a new local, and without it the calls of all functions look alike to gzip.

const lastPC = 1<<16 - 1

var (
	// makeRoom is how a caller begins. Then come the address and an i64.store.
	makeRoom = []instruction{
		with(opLocalGet, localSP), with(opI32Const, 8), plain(opI32Sub), with(opLocalTee, localSP), with(opGlobalSet, globalSP), with(opLocalGet, localSP),
	}
	isFreshCall = []instruction{with(opLocalGet, localPC), with(opI32Const, lastPC), plain(opI32GtU)}
	pushAddress = slices.Concat(makeRoom, []instruction{with(opLocalGet, localPC), plain(opExtend), plain(opI64Store)})

	// findTarget turns the address of a function, which is on the stack, into its number.
	findTarget = []instruction{with(opI64Const, 16), plain(opI64ShrU), plain(opWrap), with(opLocalSet, localPC)}
)

const nilPanic = "runtime.sigpanic"

// neverReturns matches functions that end by unwinding the stack, after which nothing goes on at their call.
var neverReturns = regexp.MustCompile(`^runtime\.(sigpanic|gopanic|throw|goPanic\w+|panic(divide|shift|dottype[EI]|wrap|rangestate))$`)

// call is one in Go's convention.
type call struct {
	address int64
	callee  *symbol       // or nil, if it is indirect
	before  []instruction // what comes before the PC is passed
	after   []instruction // and after, up to the call itself
	length  int           // of all that, as Go wrote it
}

// findCall returns the call that code begins with.
func (m *module) findCall(code []instruction) (c call, found bool) {
	if !startsWith(code, makeRoom...) {
		return c, false
	}
	rest := code[len(makeRoom):]
	if len(rest) < 2 || !endsWith(rest[:2], opI64Const, opI64Store) || rest[0].operand <= lastPC || rest[0].operand > math.MaxUint32 {
		return c, false
	}
	c.address, rest = rest[0].operand, rest[2:]
	if startsWith(rest, findTarget...) {
		c.before, rest = findTarget, rest[len(findTarget):]
	}
	if len(rest) < 3 || !rest[0].equals(opI32Const, 0) {
		return c, false
	}
	if c.before != nil {
		c.after = rest[1:3]
		found = endsWith(c.after, opLocalGet, opCallIndirect)
	} else if rest[1].op == opCall {
		c.after, c.callee = rest[1:2], m.symbol(rest[1].operand)
		found = c.callee != nil && c.callee.ordinary
	}
	c.length = len(code) - len(rest) + 1 + len(c.after)
	return c, found
}

// afterBase renumbers the locals that come after the one which is added.
func afterBase(in instruction) instruction {
	if in.op >= opLocalGet && in.op <= opLocalTee && in.operand >= localBase {
		in.operand++
	}
	return in
}

// shortenCalls rewrites the calls of a function, and notes where each may be resumed. It reports whether it knew them all.
func (m *module) shortenCalls(f *function) bool {
	var nilAddress int64
	for _, b := range f.blocks {
		out := make([]instruction, 0, len(b.code))
		for code := b.code; len(code) > 0; {
			c, found := m.findCall(code)
			if !found {
				if startsWith(code, ifUnwinding...) && endsWith(out, opGlobalGet, opLocalSet) {
					return false
				}
				out, code = append(out, afterBase(code[0])), code[1:]
				continue
			}
			code = code[c.length:]
			if !startsWith(code, loadSP...) {
				return false
			}
			code = code[len(loadSP):]
			if m.DropLines && c.callee != nil && c.callee.name == nilPanic { // all of a function's may then look alike
				if nilAddress == 0 {
					nilAddress = c.address
				}
				c.address = nilAddress
			}
			out = append(out, c.before...)
			f.base = int64(int32(c.address &^ lastPC))
			out = append(out, with(opLocalGet, localBase), with(opI32Const, c.address&lastPC), plain(opI32Add))
			out = append(out, c.after...)
			switch {
			case !startsWith(code, ifUnwinding...): // assembly that may not unwind
				out = append(out, loadSP...)
			case c.callee != nil && c.callee.neverReturns:
				out, code = append(out, plain(opReturn)), code[len(ifUnwinding):]
			default:
				out, code = append(append(out, loadSP...), ifUnwinding...), code[len(ifUnwinding):]
				b.resumes = append(b.resumes, c.address&lastPC)
			}
		}
		b.code = out
	}
	return true
}
