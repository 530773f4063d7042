package shrink

import (
	"encoding/binary"
	"maps"
	"slices"
)

// A function is written with WebAssembly's own loops and branches, which its compilers make far better code of:
//
//	block ... block                        one for each part that a branch goes to
//	if (a fresh call)  push the return address  else  br_table  end
//	...part...  end  ...part...
//
// A loop is laid out alike. If a goroutine can go on in the middle of one, it has a table too, which a PC of 0 passes by.

// label is the place of a block or loop instruction.
type label struct {
	used    bool
	repeats bool // it is a loop's
	level   int
}

// step is an instruction that may still refer to labels.
type step struct {
	instruction
	label *label   // that it opens, ends or branches to
	table []*label // of a br_table
}

type writer struct {
	paths map[*block][]*part // the function, the loops around each block from the outside in, and then its own part
	steps []step
}

// write returns a function's code. Deferred is the PC at which it goes on after a recovered panic, or 0.
func write(f *function, deferred int64) []byte {
	for _, b := range f.blocks {
		for i, in := range b.code {
			if in.to != nil {
				b.code[i].to = skipEmpty(in.to)
			}
		}
	}
	start := &block{code: []instruction{{op: opJump, to: f.blocks[0]}}}
	roots := []*block{f.blocks[0], skipEmpty(f.at(deferred)), start}
	whole := &part{parts: order(roots, func(*block) bool { return true }), entries: map[int64]*block{}}
	w := writer{paths: map[*block][]*part{}}
	w.findPaths(whole, nil)

	for pc := int64(0); pc < int64(len(f.byPC)) && f.byPC[pc] == f.blocks[0]; pc++ {
		whole.entries[pc] = start
	}
	resumes := []int64{deferred}
	for b := range w.paths {
		resumes = append(resumes, b.resumes...)
		w.noteEntries(b)
	}
	for _, pc := range resumes {
		if f.at(pc) != f.blocks[0] {
			target := skipEmpty(f.at(pc))
			enter(w.paths[target], pc, target)
		}
	}

	if f.base != 0 {
		w.add(with(opI32Const, f.base), with(opLocalSet, localBase))
	}
	w.add(loadSP...)
	w.region(whole, func() {
		w.add(isFreshCall...)
		w.add(with(opIf, typeNone))
		w.add(pushAddress...)
		if whole.dispatches() {
			w.add(plain(opElse))
			w.dispatch(whole)
		}
		w.add(plain(opEnd))
	})
	w.add(plain(opUnreachable), plain(opEnd))
	return w.encode()
}

func (w *writer) findPaths(p *part, around []*part) {
	path := append(slices.Clip(around), p)
	if p.block != nil {
		w.paths[p.block] = path
	}
	for _, inner := range p.parts {
		w.findPaths(inner, path)
	}
}

// enter notes that a PC leads through the loops of a path to its block.
func enter(path []*part, pc int64, b *block) {
	for _, loop := range path[:len(path)-1] {
		loop.entries[pc] = b
	}
}

// route returns the path to a jump's target from the innermost loop that holds both its ends, and that loop.
func (w *writer) route(from, to *block) (around *part, path []*part) {
	source, target := w.paths[from], w.paths[to]
	i := 1
	for i < len(target)-1 && source[i] == target[i] {
		i++
	}
	return target[i-1], target[i:]
}

// noteEntries notes the jumps from a block into the middle of a loop, which a goto can make.
func (w *writer) noteEntries(b *block) {
	for _, next := range b.successors() {
		if _, path := w.route(b, next); path[0].head() != next {
			enter(path, next.pc, next)
		}
	}
}

func (w *writer) add(code ...instruction) {
	for _, in := range code {
		w.steps = append(w.steps, step{instruction: in})
	}
}

func (w *writer) addAt(in instruction, l *label) {
	w.steps = append(w.steps, step{instruction: in, label: l})
}

// region writes the parts of a loop or of the function, after what begin writes.
func (w *writer) region(whole *part, begin func()) {
	for _, p := range slices.Backward(whole.parts) {
		w.addAt(with(opBlock, typeNone), &p.start)
	}
	begin()
	for _, p := range whole.parts {
		w.addAt(plain(opEnd), &p.start)
		if p.block != nil {
			w.block(p.block)
		} else {
			w.loop(p)
		}
	}
}

func (w *writer) loop(p *part) {
	p.top = label{used: true, repeats: true}
	w.addAt(with(opLoop, typeNone), &p.top)
	w.region(p, func() {
		if p.dispatches() {
			w.add(with(opLocalGet, localPC), with(opIf, typeNone))
			w.dispatch(p)
			w.add(plain(opEnd))
		}
	})
	w.addAt(plain(opEnd), &p.top)
}

// dispatch writes the table that sends each PC of a region's entries to its part.
func (w *writer) dispatch(whole *part) {
	pcs := slices.Sorted(maps.Keys(whole.entries))
	var table []*label
	for _, pc := range pcs {
		path := w.paths[whole.entries[pc]]
		target := &path[slices.Index(path, whole)+1].start
		for int64(len(table)) <= pc-pcs[0] { // no one comes with the PCs in between
			table = append(table, target)
		}
	}
	w.add(with(opLocalGet, localPC))
	if pcs[0] > 0 {
		w.add(with(opI32Const, pcs[0]), plain(opI32Sub))
	}
	w.steps = append(w.steps, step{instruction: with(opBrTable, int64(len(table)-1)), table: table})
}

func (w *writer) block(b *block) {
	for _, in := range b.code {
		if in.to == nil {
			w.add(in)
			continue
		}
		around, path := w.route(b, in.to)
		target, l := path[0], &path[0].start
		if target == around.parts[0] {
			target, l = around, &around.top
		}
		if target.head() != in.to {
			w.add(with(opI32Const, in.to.pc), with(opLocalSet, localPC))
		} else if target.dispatches() {
			w.add(with(opI32Const, 0), with(opLocalSet, localPC))
		}
		if in.op == opJump {
			w.addAt(plain(opBr), l)
		} else {
			w.addAt(plain(opBrIf), l)
		}
	}
}

// encode leaves out each branch to the very next instruction, and each label that then has none.
func (w *writer) encode() []byte {
	for i := range w.steps {
		s := &w.steps[i]
		for _, l := range s.table {
			l.used = true
		}
		if s.op == opBr && s.label != nil && fallsTo(w.steps[i+1:], s.label) {
			s.op = opNop
		} else if (s.op == opBr || s.op == opBrIf) && s.label != nil {
			s.label.used = true
		}
	}
	var out []byte
	level := 0
	for _, s := range w.steps {
		if s.op == opNop || s.label != nil && !s.label.used {
			continue
		}
		level += s.nesting()
		switch {
		case s.label != nil && s.nesting() > 0:
			s.label.level = level
		case s.label != nil && s.nesting() == 0:
			s.operand = int64(level - s.label.level)
		}
		out = appendCode(out, s.instruction)
		for _, l := range s.table {
			out = binary.AppendUvarint(out, uint64(level-l.level))
		}
	}
	return out
}

// fallsTo reports whether steps do nothing before the block of a label ends.
func fallsTo(steps []step, l *label) bool {
	for _, s := range steps {
		if s.op != opEnd || s.label == nil {
			break
		}
		if s.label == l {
			return !l.repeats
		}
	}
	return false
}
