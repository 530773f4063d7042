package shrink

// opposites holds the comparisons of integers, each with the one that is true when it is false.
var opposites = map[byte]byte{
	opI64Eq: opI64Ne, opI64LtS: opI64GeS, opI64LtU: opI64GeU, opI64GtS: opI64LeS, opI64GtU: opI64LeU,
	opI64Ne: opI64Eq, opI64GeS: opI64LtS, opI64GeU: opI64LtU, opI64LeS: opI64GtS, opI64LeU: opI64GtU,
}

// simplify returns code that does the same with fewer instructions. Zero is an address whose 32 bits are always 0, or -1.
func simplify(code []instruction, zero int64) []instruction {
	out, level := code[:0], 0
	for _, in := range code {
		level += in.nesting()
		out = append(out, in)
		for changed := true; changed && len(out) > 0; {
			out, changed = simplifyEnd(out, zero)
		}
		if level == 0 && len(out) > 0 && out[len(out)-1].leaves() {
			break
		}
	}
	return foldOffsets(out)
}

// simplifyEnd rewrites the last few instructions, and reports whether it did.
func simplifyEnd(code []instruction, zero int64) ([]instruction, bool) {
	back := func(n int) instruction { return code[len(code)-n] }
	ends := func(ops ...byte) bool { return endsWith(code, ops...) }
	replace := func(n int, by ...instruction) ([]instruction, bool) { return append(code[:len(code)-n], by...), true }
	last := back(1)
	switch op := last.op; op {
	case opNop:
		return replace(1)
	case opLocalGet:
		if ends(opLocalSet, op) && back(2).operand == last.operand {
			return replace(2, with(opLocalTee, last.operand))
		}
	case opLocalSet, opLocalTee:
		if ends(opLocalTee, op) && back(2).operand == last.operand {
			return replace(2, last)
		}
		if ends(opLocalGet, opLocalTee) && back(2).operand == last.operand {
			return replace(1)
		}
	case opDrop:
		switch {
		case ends(opLocalGet, op), ends(opGlobalGet, op), ends(opI32Const, op), ends(opI64Const, op):
			return replace(2)
		case ends(opWrap, op), len(code) > 1 && back(2).isLoad(): // Go has checked the address
			return replace(2, last)
		}
	case opWrap:
		switch {
		case ends(opExtend, op):
			return replace(2)
		case ends(opI64Const, op):
			return replace(2, with(opI32Const, int64(int32(back(2).operand))))
		case ends(opExtend, opI64Const, opI64Add, op):
			return replace(4, with(opI32Const, int64(int32(back(3).operand))), plain(opI32Add))
		}
	case opI64Add:
		if ends(opI64Const, op) && back(2).operand == 0 {
			return replace(2)
		}
	case opI64And:
		if ends(opI64Load8U, opI64Const, op) && back(2).operand == 0xFF {
			return replace(2)
		}
	case opI64Load32U:
		if ends(opI32Const, op) && back(2).operand+last.operand == zero {
			return replace(2, with(opI64Const, 0))
		}
	case opI64Eqz, opI32Eqz:
		switch {
		case ends(opExtend, op):
			return replace(2, plain(opI32Eqz))
		case ends(opI64Const, op), ends(opI32Const, op):
			return replace(2, truth(back(2).operand == 0))
		case op == opI32Eqz && len(code) > 1 && opposites[back(2).op] != 0:
			return replace(2, plain(opposites[back(2).op]))
		}
	case opIf, opJumpIf, opSelect:
		switch {
		case ends(opI32Eqz, opI32Eqz, op):
			return replace(3, last)
		case ends(opI32Const, opJumpIf) && back(2).operand == 0:
			return replace(2)
		case ends(opI32Const, opJumpIf):
			return replace(2, instruction{op: opJump, to: last.to})
		}
	case opEnd:
		if ends(opIf, opJump, op) {
			return replace(3, instruction{op: opJumpIf, to: back(2).to})
		}
	case opReturn: // Go frees the frame, and then the return address
		isSP := func(n int) bool { return back(n).operand == localSP && back(n-1).operand == globalSP }
		if !ends(opI32Const, opI32Add, opLocalTee, opGlobalSet, opI32Const, op) || !isSP(4) {
			break
		}
		if n := len(code) - 6; endsWith(code[:n], opI32Const, opI32Add, opLocalTee, opGlobalSet, opLocalGet) && isSP(9) && back(7).operand == localSP {
			return replace(11, with(opI32Const, back(11).operand+back(6).operand), back(5), back(3), back(2), last)
		}
		return replace(4, back(3), back(2), last)
	}
	return code, false
}

func truth(holds bool) instruction {
	if holds {
		return with(opI32Const, 1)
	}
	return with(opI32Const, 0)
}

// foldOffsets moves a constant that is added to the stack pointer into the load or store that uses the sum.
func foldOffsets(code []instruction) []instruction {
	out := code[:0]
	for i, in := range code {
		out = append(out, in)
		n := len(out)
		if !endsWith(out, opLocalGet, opI32Const, opI32Add) || out[n-3].operand != localSP || out[n-2].operand < 0 {
			continue
		}
		if user := addressUser(code[i+1:]); user != nil {
			user.operand += out[n-2].operand
			out = out[:n-2]
		}
	}
	return out
}

// addressUser returns the load or store whose address is the value that is on top of the stack as code begins, or nil.
func addressUser(code []instruction) *instruction {
	above := 0
	for i, in := range code {
		if in.isLoad() && above == 0 || in.isStore() && above == 1 {
			return &code[i]
		}
		n, pure := in.inputs()
		if !pure || n > above {
			return nil
		}
		above += 1 - n
	}
	return nil
}
