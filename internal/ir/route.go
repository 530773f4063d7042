package ir

import "slices"

// Callees calls visit with each target that the call at an address can enter.
func (p *Program) Callees(pc int32, visit func(Target)) {
	if t := p.Calls[p.Code[pc].A].Target; t.Unit != nil && t.Node != None {
		visit(t)
	}
	for _, lead := range p.Leads[pc] {
		if lead.PC == 0 && lead.Target.Node != None {
			visit(lead.Target)
		}
	}
}

// follow calls step with each address at which a frame can be after an instruction, and enter with each that it can call.
func (p *Program) follow(pc int32, step, enter func(int32)) {
	in := &p.Code[pc]
	stops := in.Op.Effects().Has(Stops)
	for i, use := range in.Op.Uses() {
		operand := int32(in.Operands()[i])
		switch use {
		case JumpsTo, NamesPlace:
			step(operand)
		case AMenu:
			line := &p.Lines[operand]
			for j := range line.Options {
				step(line.Options[j].PC)
			}
			stops = len(line.Options) > 0 && p.Nodes[line.Node].Next == None // only a pick leads on
		case ACall:
			to := step
			if !stops {
				to = enter
			}
			if stops || p.SiteAt(pc) != nil {
				p.Callees(pc, func(t Target) { to(p.Nodes[t.Node].PC) })
			}
		}
	}
	for _, lead := range p.Leads[pc] {
		if lead.PC != 0 {
			step(lead.PC)
		} else if lead.Way == ByTransfer && lead.Target.Node != None {
			step(p.Nodes[lead.Target.Node].PC)
		}
	}
	if !stops {
		step(pc + 1)
	}
}

// Route returns the fewest calls that a story must be inside to get from one of some addresses to another, outermost first.
// Of routes with as many, it gives the one whose first call comes soonest. It reports whether there is any.
func (p *Program) Route(from []int32, to int32) (calls []int32, found bool) {
	const outermost, unseen = -1, 0
	inside := make([]int32, len(p.Code)) // by address, the call that it was first reached in
	var level [][2]int32                 // where to start, and inside which call
	for _, pc := range from {
		level = append(level, [2]int32{pc, outermost})
	}
	for len(level) > 0 && inside[to] == unseen {
		var deeper [][2]int32
		for _, start := range level {
			var queue []int32
			step := func(pc int32) {
				if pc > 0 && int(pc) < len(inside) && inside[pc] == unseen {
					inside[pc], queue = start[1], append(queue, pc)
				}
			}
			for step(start[0]); len(queue) > 0; queue = queue[1:] {
				pc := queue[0]
				p.follow(pc, step, func(callee int32) { deeper = append(deeper, [2]int32{callee, pc}) })
			}
		}
		level = deeper
	}
	for call := inside[to]; call > 0; call = inside[call] {
		calls = append(calls, call)
	}
	slices.Reverse(calls)
	return calls, inside[to] != unseen
}

// LeadsBack reports whether a frame at one address can get to another, and cannot return before it does.
func (p *Program) LeadsBack(from, to int32) bool {
	seen, queue := map[int32]bool{from: true}, []int32{from}
	for ; len(queue) > 0; queue = queue[1:] {
		pc := queue[0]
		if pc == to || pc <= 0 || int(pc) >= len(p.Code) {
			continue
		}
		if p.Code[pc].Op.Effects().Has(Returns) {
			return false
		}
		p.follow(pc, func(next int32) {
			if !seen[next] {
				seen[next], queue = true, append(queue, next)
			}
		}, func(int32) {})
	}
	return seen[to]
}
