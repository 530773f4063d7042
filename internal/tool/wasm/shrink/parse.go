package shrink

import "slices"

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
// It returns 1 if the stack must unwind, and otherwise 0. Levels count from the outside: the function's own is 0.

const (
	localPC   = 0
	localSP   = 1
	localBase = 2 // which shortenCalls adds
	globalSP  = 0
)

var (
	// loadSP begins a function, and follows each call, which may have moved the stack.
	loadSP = []instruction{with(opGlobalGet, globalSP), with(opLocalSet, localSP)}
	// ifUnwinding takes the result of a call.
	ifUnwinding = []instruction{with(opIf, typeNone), with(opI32Const, 1), plain(opReturn), plain(opEnd)}
)

// function is one of Go's, as blocks that jump to one another.
type function struct {
	blocks []*block
	byPC   []*block // where the table sends each PC
	base   int64    // its address, if it makes a call
}

// block is code that is entered only at its start. Its last instruction leaves it.
type block struct {
	code    []instruction
	pc      int64   // one that leads here
	resumes []int64 // the PCs at which a goroutine may go on after the calls in it
}

// at returns the block for a PC. The table's last entry stands for all higher ones.
func (f *function) at(pc int64) *block { return f.byPC[min(pc, int64(len(f.byPC)-1))] }

// parse takes what follows a function's loadSP. It returns nil for code of any other shape.
func parse(code []instruction) *function {
	table := slices.IndexFunc(code, func(in instruction) bool { return in.op == opBrTable })
	if table < 0 {
		return parseStraight(code)
	}
	level := table - 1
	other := func(in instruction) bool { return !in.equals(opBlock, typeNone) && !in.equals(opLoop, typeNone) }
	if level < 1 || !startsWith(code[level:], with(opLocalGet, localPC), code[table], plain(opEnd)) || slices.ContainsFunc(code[:level], other) {
		return nil
	}
	p := parser{loop: slices.IndexFunc(code[:level], func(in instruction) bool { return in.op == opLoop }) + 1}
	p.outer = p.loop
	if unwinds(code) {
		p.unwind, p.outer = 1, max(1, p.loop)
	}
	for range level - p.outer {
		p.blocks = append(p.blocks, new(block))
	}
	for r := (&reader{rest: code[table].rest}); len(r.rest) > 0; {
		target := r.number()
		if target >= uint64(len(p.blocks)) {
			return nil
		}
		p.blocks[target].pc = int64(len(p.byPC))
		p.byPC = append(p.byPC, p.blocks[target])
	}
	return p.split(code[table+2:], level-1)
}

// parseStraight takes a function in assembly that has no table.
func parseStraight(code []instruction) *function {
	p := parser{function: function{blocks: []*block{{}}}}
	p.byPC = p.blocks
	if unwinds(code) {
		p.unwind, p.outer, code = 1, 1, code[1:]
	}
	return p.split(code, p.outer)
}

// unwinds reports whether code has the outermost block.
func unwinds(code []instruction) bool {
	return endsWith(code, opUnreachable, opEnd, opI32Const, opEnd) && code[0].op == opBlock
}

type parser struct {
	function
	unwind, loop int // the levels of those two, or 0
	outer        int // the level inside both
}

// split deals code out to the blocks. Its first instruction is at that level.
func (p *parser) split(code []instruction, level int) *function {
	own := level // of the block in hand
	var out []instruction
	for _, in := range code {
		level += in.nesting()
		target := level - int(in.operand) // if it is a branch
		n := len(out)
		switch {
		case level < own:
			i := len(p.blocks) - 1 - (own - p.outer)
			if own == p.outer {
				p.blocks[i].code = append(out, plain(opUnreachable))
				return &p.function
			}
			p.blocks[i].code = append(out, instruction{op: opJump, to: p.blocks[i+1]})
			out, own = nil, level
		case in.op == opBrTable:
			return nil
		case in.op != opBr && in.op != opBrIf, target > own:
			out = append(out, in)
		case in.op == opBrIf && target == p.unwind && target > 0:
			out = append(out, ifUnwinding...)
		case in.op == opBr && target == p.loop && endsWith(out, opI32Const, opLocalSet) && out[n-1].operand == localPC && out[n-2].operand >= 0:
			out = append(out[:n-2], instruction{op: opJump, to: p.at(out[n-2].operand)})
		default:
			return nil
		}
	}
	return nil
}
