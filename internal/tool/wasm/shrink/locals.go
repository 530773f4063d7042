package shrink

import "slices"

// dropDeadStores removes the writes to locals that nothing reads. Go has at most 50 locals.
func dropDeadStores(f *function) {
	for _, b := range f.blocks {
		if slices.ContainsFunc(b.code, func(in instruction) bool { return in.op == opLoop || in.op == opBlock }) {
			return // it is assembly, with branches of its own
		}
	}
	live := map[*block]uint64{} // a bit for each local that may be read after a block begins
	for changed := true; changed; {
		changed = false
		for _, b := range slices.Backward(f.blocks) {
			if read := readsOf(b, live, func(*instruction) {}); read != live[b] {
				live[b], changed = read, true
			}
		}
	}
	for _, b := range f.blocks {
		readsOf(b, live, func(store *instruction) {
			if store.op == opLocalTee {
				*store = plain(opNop)
			} else {
				*store = plain(opDrop)
			}
		})
	}
}

// readsOf returns the locals that may be read once a block begins, and tells dead of each write that is not read.
func readsOf(b *block, live map[*block]uint64, dead func(*instruction)) (read uint64) {
	level := 0
	for i := len(b.code) - 1; i >= 0; i-- {
		in := &b.code[i]
		level -= in.nesting()
		switch in.op {
		case opJump, opJumpIf:
			read |= live[in.to]
		case opLocalGet:
			read |= 1 << in.operand
		case opLocalSet, opLocalTee:
			bit := uint64(1) << in.operand
			if read&bit == 0 && bit != 0 {
				dead(in)
			} else if level == 0 {
				read &^= bit
			}
		}
	}
	return read
}
