package analysis

import (
	"slices"

	"github.com/weft/weft/internal/ir"
)

// blocks is the code cut into stretches that are only entered at their start. Past the end
// of the code come hubs: places with no instruction, which stand for many-to-many ways.
type blocks struct {
	blockAt []int32 // by address or hub, the block that starts there, or None
	starts  []int32 // by block
	in      []Slots // by block

	hubs     []hub
	hubIndex map[hubKey]int32
	opaque   []bool // by unit: its code is not followed in detail, and all of it matters
	results  []Set  // by unit, the locals that a call may take as results
	timed    bool   // some script starts a timer that leads somewhere

	lastLine  []int32 // by unit, the slot for the line that it showed last
	toDeadEnd []int32 // by address, the distance to a dead end with no new line on the way, or -1
}

type hub struct {
	to    []int32
	frame bool // the places are in the frame that leads to the hub
}

type hubKey struct {
	kind       hubKind
	unit, slot int32 // None where they do not count
}

type hubKind uint8

const (
	returns  hubKind = iota // the places after calls
	timeouts                // the targets of timers
	places                  // what a slot that a Goto goes back by can hold
)

func (l *Live) isHub(pc int32) bool { return int(pc) >= len(l.Code) }

func (l *Live) lead(key hubKey, to int32) {
	i, ok := l.hubIndex[key]
	if !ok {
		i, l.hubs = int32(len(l.hubs)), append(l.hubs, hub{frame: key.unit != ir.None})
		l.hubIndex[key] = i
	}
	l.hubs[i].to = append(l.hubs[i].to, to)
}

func (l *Live) findBlocks(again []int32) {
	l.hubIndex, l.opaque, l.lastLine = map[hubKey]int32{}, make([]bool, len(l.Units)), slices.Repeat([]int32{ir.None}, len(l.Units))
	for _, pc := range again {
		l.lead(hubKey{returns, ir.None, ir.None}, pc)
		l.lead(hubKey{timeouts, ir.None, ir.None}, pc)
	}
	for pc := int32(1); int(pc) < len(l.Code); pc++ {
		if u := l.UnitAt(pc); u != nil {
			l.opaque[u.Index] = l.opaque[u.Index] || !u.Story || l.Code[pc].Op == ir.Once
			l.fillHubs(pc, u)
		}
	}
	l.findResults()

	leads := make([]bool, len(l.Code)+len(l.hubs))
	for pc := range int32(len(leads)) {
		goesOn := false
		l.ways(pc, func(to int32, way ir.Way, _ bool) {
			plain := to == pc+1 && way == ir.ByStep && !l.isHub(to) && l.Code[pc].Op != ir.Call
			leads[to], goesOn = leads[to] || !plain, goesOn || plain
		})
		leads[pc] = leads[pc] || pc == 0 || l.isHub(pc) || l.Code[pc].Op == ir.Await
		if !goesOn && int(pc)+1 < len(leads) {
			leads[pc+1] = true
		}
		if !l.isHub(pc) && l.Code[pc].Op.Uses()[0] == ir.MayWriteV {
			leads[l.Code[pc].K] = true
		}
	}
	l.blockAt = slices.Repeat([]int32{ir.None}, len(leads))
	for pc, leader := range leads {
		if leader {
			l.blockAt[pc], l.starts = int32(len(l.starts)), append(l.starts, int32(pc))
		}
	}
}

// findDeadEnds is for the second pass, where a dead end leads nowhere. If it led to every line of its script,
// all that any of them reads would stay live. Instead each line that a dead end can come back to leads to itself.
func (l *Live) findDeadEnds() {
	var ends []int32
	for pc := range int32(len(l.Code)) {
		if in := &l.Code[pc]; in.Op == ir.Goto && in.X == ir.ToLastLine {
			ends = append(ends, pc)
		}
	}
	if ends == nil {
		return
	}
	l.toDeadEnd = NewEdges(len(l.blockAt), func(pc int32, add func(int32)) {
		l.ways(pc, func(to int32, _ ir.Way, frame bool) {
			if frame && (l.isHub(to) || l.Code[to].Op != ir.Place) {
				add(to)
			}
		})
	}).Reversed().Distances(ends)
}

func (l *Live) mayDeadEnd(pc int32) bool { return l.toDeadEnd != nil && l.toDeadEnd[pc] >= 0 }

func (l *Live) fillHubs(pc int32, u *ir.Unit) {
	in := &l.Code[pc]
	if in.Op == ir.Place || in.Op == ir.LoopOpen {
		l.lead(hubKey{places, u.Index, in.A}, in.C)
	}
	if in.Op == ir.Goto && in.X == ir.ToLastLine {
		l.lastLine[u.Index] = in.A
	}
	if in.Op == ir.Transfer && l.Calls[in.A].Returns { // it may go on in a caller's frame, as a timer that runs out in a callee does
		l.Next(pc, func(to int32, _ ir.Way) { l.lead(hubKey{timeouts, l.UnitAt(to).Index, ir.None}, to) })
	}
	if in.Op != ir.Call && in.Op != ir.Command {
		return
	}
	l.Next(pc, func(to int32, way ir.Way) {
		kind, own := returns, in.Op == ir.Call && (l.Calls[in.A].Label || l.Calls[in.A].Unit == nil)
		if way == ir.ByTimeout {
			kind, own, l.timed = timeouts, l.UnitAt(to) == u, true
		} else if way != ir.ByStep || in.Op != ir.Call {
			return
		}
		l.lead(hubKey{kind, ir.None, ir.None}, to)
		if own {
			l.lead(hubKey{kind, u.Index, ir.None}, to)
		}
	})
}

// findResults goes by name, since a jump may put any script in a callee's place.
func (l *Live) findResults() {
	names := map[string]bool{}
	for i := range l.Calls {
		for _, result := range l.Calls[i].Results {
			names[result.Name] = true
			if slot, ok := l.Globals[result.Name]; ok {
				if l.bits[slot] == ir.None {
					l.bits[slot], l.slots = int32(len(l.slots)), append(l.slots, slot)
					l.byRole[ir.Global].Add(l.bits[slot])
				}
				l.handed.Shared.Add(l.bits[slot])
			}
		}
	}
	l.results = make([]Set, len(l.Units))
	for i := range l.Calls {
		for _, result := range l.Calls[i].Results {
			if u := l.Calls[i].Unit; result.Local != nil && u != nil && u.Graph == nil { // a function's are no variables of its script
				l.results[u.Index].Add(int32(SlotOf(result.Local.Reg)))
			}
		}
	}
	for _, u := range l.Units {
		for i := range u.Vars {
			if names[u.Vars[i].Name] {
				l.results[u.Index].Add(int32(SlotOf(u.Vars[i].Reg)))
			}
		}
	}
}

// ways is [Graph.Next] with the hubs. Frame says whether the locals go along.
func (l *Live) ways(pc int32, visit func(to int32, way ir.Way, frame bool)) {
	if l.isHub(pc) {
		h := &l.hubs[int(pc)-len(l.Code)]
		for _, to := range h.to {
			visit(to, ir.ByStep, h.frame)
		}
		return
	}
	in, u := &l.Code[pc], l.UnitAt(pc)
	if u == nil {
		return
	}
	l.Next(pc, func(to int32, way ir.Way) {
		visit(to, way, way == ir.ByStep || in.Op == ir.Transfer && l.UnitAt(to) == u && (l.Calls[in.A].Returns || l.Calls[in.A].Label) || way == ir.ByPick || way == ir.ByTimeout && l.UnitAt(to) == u || way == ir.ByCall && l.mayShare(pc, to))
	})
	through := func(kind hubKind, unit, slot int32) {
		if i, ok := l.hubIndex[hubKey{kind, unit, slot}]; ok {
			visit(int32(len(l.Code))+i, ir.ByStep, true)
		}
	}
	switch {
	case in.Op == ir.Goto:
		if in.X == ir.ToLoop || in.X == ir.ToLastLine && !l.second {
			through(places, u.Index, in.A)
		}
	case in.Op == ir.Await && l.mayDeadEnd(pc):
		visit(l.Nodes[l.Lines[in.A].Node].Onward, ir.ByStep, true)
	case in.Op == ir.Call:
		through(timeouts, u.Index, ir.None) // a timer that runs out in the callee comes back to this frame
	case l.second:
	case in.Op == ir.Return || in.Op == ir.Exit || in.Op == ir.End || in.Op == ir.Show && l.Lines[in.A].DeadEnd != nil:
		through(returns, ir.None, ir.None)
		fallthrough
	case in.Op == ir.Transfer:
		through(returns, u.Index, ir.None)
	case l.Waits(pc):
		through(timeouts, ir.None, ir.None)
		through(timeouts, u.Index, ir.None)
		if l.timed { // its target may be in another script, which leaves a call to a label as a return does
			through(returns, u.Index, ir.None)
		}
	}
}

// mayShare reports whether the call at an address may give its locals to the code that it leads to.
func (l *Live) mayShare(call, to int32) bool {
	in := &l.Code[call]
	return in.Op == ir.Call && (l.Calls[in.A].Label || l.Calls[in.A].Unit == nil && l.UnitAt(to) == l.UnitAt(call))
}

// blockEnd returns the address after the last one of the block that holds an address.
func (l *Live) blockEnd(pc int32) int32 {
	for pc++; int(pc) < len(l.blockAt) && l.blockAt[pc] == ir.None; pc++ {
	}
	return pc
}

func (l *Live) blockEdges() *Edges {
	return NewEdges(len(l.starts), func(block int32, add func(int32)) {
		for pc := l.blockEnd(l.starts[block]) - 1; pc >= l.starts[block]; pc-- {
			l.ways(pc, func(to int32, _ ir.Way, _ bool) {
				if l.blockAt[to] != ir.None {
					add(l.blockAt[to])
				}
			})
		}
	})
}
