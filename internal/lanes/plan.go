package lanes

import (
	"math"

	"github.com/weft/weft/internal/ir"
)

// plan is what lanes need to know of a graph's code.
type plan struct {
	unit  *ir.Unit
	first int32 // the address of steps[0]
	steps []step
	lasts []bool // by unboxed slot: it is part of the entity's state, and is committed
	brief []bool // by unboxed slot: no value in it outlives a branch, so lanes that wait have none there
	// tagged says, by tagged slot, that it is brief too. Lanes keep such a slot only while it is the same in all of them.
	tagged []bool
}

// step is an instruction that a turn can come to, unless its rank is 0.
type step struct {
	ir.Instr
	rank    int32    // its place in an order in which each comes after all that lead to it, but round a loop
	reading int32    // how many unboxed slots it reads
	reads   [3]int32 // and which
}

func newStep(in ir.Instr, rank int) step {
	s := step{Instr: in, rank: int32(rank)}
	for i, use := range in.Op.Uses() {
		if use == ir.ReadsN {
			s.reads[s.reading] = int32(in.Operands()[i])
			s.reading++
		}
	}
	return s
}

// left is the rank of lanes that have left the graph.
const left = math.MaxInt32

func (r *Runner) planOf(graph int32) *plan {
	if p := r.plans[graph]; p != nil {
		return p
	}
	u := r.Program.Units[graph]
	p := &plan{unit: u, lasts: make([]bool, len(u.N))}
	r.plans[graph] = p
	lasts := func(reg ir.Reg) {
		if reg.Kind.Unboxed() {
			p.lasts[reg.Index] = true
		}
	}
	for _, vars := range [...][]ir.Var{u.Vars, u.Graph.Inputs, u.Graph.Outputs} {
		for i := range vars {
			lasts(vars[i].Reg)
		}
	}
	for i := range u.Kept {
		lasts(u.Kept[i].Reg)
	}
	entries := []int32{u.Graph.Enter}
	for _, entry := range u.Graph.Update {
		entries = append(entries, entry.PC)
	}
	p.rank(r.Program.Code, entries)
	p.findBrief(r.Program.Code, entries)
	return p
}

// successors returns where an instruction can go on, a jump's target first.
func successors(code []ir.Instr, pc int32) []int32 {
	var next []int32
	if code[pc].Op.Uses()[2] == ir.JumpsTo {
		next = append(next, code[pc].C)
	}
	if !code[pc].Op.Effects().Has(ir.Stops) {
		next = append(next, pc+1)
	}
	return next
}

// rank numbers the instructions in reverse post-order. A loop is left by a jump, and that is followed first, so its body ranks before what follows it.
func (p *plan) rank(code []ir.Instr, entries []int32) {
	pending := map[int32][]int32{} // by address seen, the successors that are still to be followed
	var order, stack []int32
	visit := func(pc int32) {
		if _, seen := pending[pc]; !seen && pc > 0 {
			pending[pc], stack = successors(code, pc), append(stack, pc)
		}
	}
	first, last := int32(math.MaxInt32), int32(0)
	for _, entry := range entries {
		for visit(entry); len(stack) > 0; {
			pc := stack[len(stack)-1]
			if next := pending[pc]; len(next) > 0 {
				pending[pc] = next[1:]
				visit(next[0])
				continue
			}
			order, stack = append(order, pc), stack[:len(stack)-1]
			first, last = min(first, pc), max(last, pc)
		}
	}
	p.first, p.steps = first, make([]step, max(0, last-first+1))
	for i, pc := range order {
		p.steps[pc-first] = newStep(code[pc], len(order)-i)
	}
}

// findBrief finds the slots that are never read but after a write in the same straight run of code.
func (p *plan) findBrief(code []ir.Instr, entries []int32) {
	begins := map[int32]bool{}
	for _, pc := range entries {
		begins[pc] = true
	}
	for i, s := range p.steps {
		if s.rank > 0 && s.Op.Uses()[2] == ir.JumpsTo {
			begins[s.C], begins[p.first+int32(i)+1] = true, true
		}
	}
	p.brief, p.tagged = make([]bool, len(p.unit.N)), make([]bool, len(p.unit.V))
	for i := range p.brief {
		p.brief[i] = !p.lasts[i]
	}
	for i := range p.tagged {
		p.tagged[i] = true
	}
	writtenN, writtenV, run := make([]int, len(p.brief)), make([]int, len(p.tagged)), 1
	for i, s := range p.steps {
		pc := p.first + int32(i)
		if begins[pc] {
			run++
		}
		operands, uses := code[pc].Operands(), code[pc].Op.Uses()
		for j := len(uses) - 1; j >= 0 && s.rank > 0; j-- { // an instruction reads before it writes its A
			switch index := operands[j]; uses[j] {
			case ir.ReadsN, ir.UpdatesN:
				p.brief[index] = p.brief[index] && writtenN[index] == run
			case ir.ReadsV:
				p.tagged[index] = p.tagged[index] && writtenV[index] == run
			case ir.WritesN:
				writtenN[index] = run
			case ir.WritesV:
				writtenV[index] = run
			}
		}
	}
	for _, vars := range [...][]ir.Var{p.unit.Vars, p.unit.Graph.Inputs, p.unit.Graph.Outputs} {
		for i := range vars {
			p.keepsTagged(vars[i].Reg)
		}
	}
	for i := range p.unit.Kept {
		p.keepsTagged(p.unit.Kept[i].Reg)
	}
}

func (p *plan) keepsTagged(reg ir.Reg) {
	if !reg.Kind.Unboxed() {
		p.tagged[reg.Index] = false
	}
}
