package shrink

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// Go compiles a function so that a goroutine can leave it at any call, and come back in at any of its blocks:
//
//	global.get SP  local.set 1
//	block                                  a call that must unwind the stack leaves by this one
//	  loop                                 a jump sets local 0 to its PC, and comes back to this one
//	    block ... block
//	    local.get 0  br_table ...  end     local 0 is the parameter: the PC to go on at
//	    ...code...  end  ...code...
//	  end  unreachable
//	end  i32.const 1
//
// The numbers that this puts at every jump and call are most of what gzip cannot predict.
// Levels count from the outside: the function's own is 0.

const (
	localPC   = 0
	localSP   = 1
	localBase = 2 // which shareBase adds
	globalSP  = 0
)

// functions rewrites each function of a code section.
func functions(r *reader) []byte {
	count := r.number()
	section := binary.AppendUvarint(nil, count)
	for ; count > 0 && !r.failed; count-- {
		section = appendSized(section, function(r.take(r.number())))
	}
	return section
}

func function(body []byte) []byte {
	r := &reader{rest: body}
	groups := r.number()
	locals := r.rest
	for n := groups; n > 0 && !r.failed; n-- {
		r.number() // how many
		r.take(1)  // of which type
	}
	locals = locals[:len(locals)-len(r.rest)]
	var code []instruction
	for len(r.rest) > 0 {
		code = append(code, r.instruction())
	}
	onlySP := []byte{1, typeI32}
	if r.failed || !bytes.HasPrefix(locals, onlySP) || !hasTable(code) {
		return body
	}

	code, shared := shareBase(returnToUnwind(directJumps(code)))
	if shared {
		groups++
		locals = slices.Concat(onlySP, []byte{1, typeI64}, locals[len(onlySP):])
	}
	out := append(binary.AppendUvarint(nil, groups), locals...)
	for _, in := range code {
		out = append(out, in.code...)
	}
	return out
}

// prologue is the instructions before a function's first block.
const prologue = 2

// hasTable reports whether code begins in that way. It may lack the loop and the block around it.
func hasTable(code []instruction) bool {
	table := slices.IndexFunc(code, func(in instruction) bool { return in.is(opBrTable) })
	if table <= prologue || !code[0].equals(opGlobalGet, globalSP) || !code[1].equals(opLocalSet, localSP) {
		return false
	}
	other := func(in instruction) bool { return !in.equals(opBlock, typeNone) && !in.equals(opLoop, typeNone) }
	return code[table-1].equals(opLocalGet, localPC) && !slices.ContainsFunc(code[prologue:table-1], other)
}

// directJumps makes each forward jump a branch to the end of its block, which is still open. That also runs faster.
func directJumps(code []instruction) []instruction {
	var (
		out     []instruction
		level   int
		loop    = -1  // the level of the loop around the table
		targets []int // for each PC, the level of the block at whose end it is
		open    int   // the deepest of those blocks that has not ended
	)
	for _, in := range code {
		level += in.nesting()
		n := len(out)
		switch {
		case in.is(opLoop) && targets == nil:
			loop = level
		case in.is(opBrTable) && targets == nil:
			targets, open = tableTargets(in, level), level
		case in.is(opBr) && level-int(in.operand) == loop && out[n-2].is(opI32Const) && out[n-1].equals(opLocalSet, localPC):
			if pc := out[n-2].operand; pc < uint64(len(targets)) && targets[pc] > loop && targets[pc] <= open {
				out, in = out[:n-2], with(opBr, uint64(level-targets[pc]))
			}
		case in.is(opEnd):
			open = min(open, level)
			if out[n-2].equals(opIf, typeNone) && out[n-1].is(opBr) && out[n-1].operand > 0 {
				out, in = out[:n-2], with(opBrIf, out[n-1].operand-1)
			}
		}
		out = append(out, in)
	}
	return out
}

func tableTargets(table instruction, level int) []int {
	r := &reader{rest: table.code[1:]}
	targets := make([]int, r.number()+1)
	for pc := range targets {
		targets[pc] = level - int(r.number())
	}
	return targets
}

// returnToUnwind writes "return 1" in place of each branch to the function's last instruction, whose depth differs every time.
func returnToUnwind(code []instruction) []instruction {
	last, level := len(code)-1, 0
	outerEnd := slices.IndexFunc(code, func(in instruction) bool {
		level += in.nesting()
		return level == 0 && in.is(opEnd)
	})
	if !code[prologue].is(opBlock) || outerEnd != last-2 || !code[last-1].equals(opI32Const, 1) {
		return code
	}
	var out []instruction
	level = 0
	for _, in := range code {
		level += in.nesting()
		if in.is(opBrIf) && level-int(in.operand) == 1 {
			out = append(out, with(opIf, typeNone), code[last-1], plain(opReturn), plain(opEnd))
		} else {
			out = append(out, in)
		}
	}
	return out
}

// shareBase writes each return address as a small number added to a new local, and reports whether it did.
// An address is the function's number and a PC, and without the first the calls of all functions look alike.
func shareBase(code []instruction) ([]instruction, bool) {
	const pcBits, worthwhile = 16, 2
	var addresses []int
	for i := prologue; i < len(code)-1; i++ {
		in := code[i]
		stored := code[i-2].equals(opGlobalSet, globalSP) && code[i-1].equals(opLocalGet, localSP) && code[i+1].is(opI64Store)
		positive := in.is(opI64Const) && in.code[len(in.code)-1]&signBit == 0
		if stored && positive && in.operand>>pcBits > 0 && (addresses == nil || in.operand>>pcBits == code[addresses[0]].operand>>pcBits) {
			addresses = append(addresses, i)
		}
	}
	if len(addresses) < worthwhile {
		return code, false
	}
	base := code[addresses[0]].operand >> pcBits << pcBits
	out := []instruction{constant(base), with(opLocalSet, localBase)}
	for i, in := range code {
		switch op := in.code[0]; {
		case len(addresses) > 0 && addresses[0] == i:
			out, addresses = append(out, with(opLocalGet, localBase), constant(in.operand-base), plain(opI64Add)), addresses[1:]
		case op >= opLocalGet && op <= opLocalTee && in.operand >= localBase:
			out = append(out, with(op, in.operand+1))
		default:
			out = append(out, in)
		}
	}
	return out, true
}
