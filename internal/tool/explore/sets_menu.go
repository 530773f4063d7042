package explore

import (
	"slices"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/vm"
)

// menu is how the search of sets takes a menu: one option at a time, running only the code that the option depends on.
// A run through the whole menu would read what every option reads, and fork by all of it.
type menu struct {
	line   *ir.Line
	start  int32 // the code from here to the line's Await writes only slots of the frame
	pieces []piece
	hub    bool       // it has several options, and the story can come back to it
	parts  []menuPart // one for each option, and then the others
}

// piece is a stretch of a menu's code that is entered only at its start, and left only at its end.
type piece struct {
	start, end    int32
	reads, writes analysis.Set // slots of the frame
	sums          int
	optional      bool // it can be left out of a run that does not need what it writes
	warns         bool
}

// menuPart is one of the things to try at a menu.
type menuPart struct {
	kind   partKind
	option *ir.Option
	needs  []bool // by piece
	rank   int32  // among the parts of hubs; nothing if it uses no variable on its way to another hub
}

type partKind uint8

const (
	picking partKind = iota
	looking          // running a piece that no option needs, for what it may warn of
	passing          // going on, with nothing to pick
	timingOut
)

// mostSums bounds the additions that one part may need. A longer sum has to be cut into steps, or its runs would multiply.
const mostSums = 6

func (l *layout) newMenu(line *ir.Line, from int32) *menu {
	m := &menu{line: line, start: line.Await, pieces: l.cutUp(from, line.Await)}
	first := len(m.pieces)
	for first > 0 && m.pieces[first-1].optional {
		first--
		m.start = m.pieces[first].start
	}
	m.pieces = m.pieces[first:]
	longSum := 0 // the last piece of one, plus one
	used := make([]bool, len(m.pieces))
	add := func(part menuPart, slots analysis.Set, last int) {
		part.needs = needed(m.pieces, slots, last)
		sums := 0
		for i, needs := range part.needs {
			used[i] = used[i] || needs && part.kind != passing
			if needs && m.pieces[i].sums > 0 {
				sums += m.pieces[i].sums
				if sums > mostSums {
					longSum = max(longSum, i+1)
				}
			}
		}
		m.parts = append(m.parts, part)
	}
	for i := range line.Options {
		add(menuPart{option: &line.Options[i]}, l.slotsOf(&line.Options[i]), ir.None)
	}
	if line.Rows() != ir.None || !slices.ContainsFunc(line.Options, func(o ir.Option) bool { return o.Shown == ir.None && o.Disabled == ir.None && o.Once == ir.None }) {
		add(menuPart{kind: passing}, slices.Clone(l.live.Before(line.Await+1).Frame), ir.None)
	}
	for i := range slices.Backward(m.pieces) {
		if m.pieces[i].warns && !used[i] {
			add(menuPart{kind: looking}, nil, i)
		}
	}
	if longSum > 0 {
		return l.newMenu(line, m.pieces[longSum-1].end)
	}
	add(menuPart{kind: timingOut}, nil, ir.None)
	return m
}

// slotsOf returns the slots of the frame that an option is shown by, and that are live once it is picked.
func (l *layout) slotsOf(o *ir.Option) analysis.Set {
	slots := slices.Clone(l.live.Before(o.PC).Frame)
	for _, flag := range [...]int32{o.Shown, o.Disabled} {
		if flag != ir.None {
			slots.Add(int32(analysis.SlotOf(ir.Reg{Index: flag, Kind: value.Bool})))
		}
	}
	for _, arg := range o.Args {
		slots.Add(int32(analysis.SlotOf(arg.Reg)))
	}
	return slots
}

// needed returns, by piece, whether it must run for some slots to be right at the end, or for one of the pieces to run as it would.
func needed(pieces []piece, slots analysis.Set, wanted int) []bool {
	needs := make([]bool, len(pieces))
	for i := range slices.Backward(pieces) {
		needs[i] = i == wanted || pieces[i].writes.Meets(slots)
		if needs[i] {
			slots.Join(pieces[i].reads)
		}
	}
	return needs
}

// cutUp cuts code into pieces, wherever no jump passes over and no temporary is in use.
func (l *layout) cutUp(from, to int32) []piece {
	var pieces []piece
	held := l.heldBy(l.Owner(l.NodeAt(to)))
	for start := from; start < to; {
		p := piece{start: start, end: start + 1, optional: true}
		for pc := start; pc < p.end && pc < to; pc++ {
			l.Next(pc, func(next int32, way ir.Way) {
				if way == ir.ByCall && l.Code[pc].X == ir.OfFunction {
					return
				}
				p.optional = p.optional && way == ir.ByStep && next >= start && next <= to
				p.end = max(p.end, min(next, to))
			})
			p.sums += l.include(&p, pc)
			if pc+1 == p.end && p.end < to && l.live.Before(p.end).Frame.Minus(held).Meets(p.writes) {
				p.end++
			}
		}
		p.writes = p.writes.Minus(p.writes.Minus(held).Minus(l.live.Before(p.end).Frame))
		p.reads = p.reads.Minus(p.reads.Minus(l.live.Before(start).Frame)) // not the temporaries that it fills itself
		pieces, start = append(pieces, p), p.end
	}
	return pieces
}

// heldBy returns the slots that outlast an expression of a node.
func (l *layout) heldBy(node int32) analysis.Set {
	held := slices.Clone(l.unit(l.Units[l.Nodes[node].Unit]).lasting)
	for _, s := range l.Held(node) {
		held.Add(int32(analysis.SlotOf(s.Reg)))
	}
	return held
}

// include adds an instruction to a piece, and returns how many sums it makes.
func (l *layout) include(p *piece, pc int32) (sums int) {
	lasting := l.unit(l.UnitAt(pc)).lasting
	l.Frame(pc, func(slot analysis.Slot, write bool) {
		if write {
			p.writes.Add(int32(slot))
			p.optional = p.optional && !lasting.Has(int32(slot))
		} else {
			p.reads.Add(int32(slot))
		}
	})
	seen := map[int32]bool{pc: true}
	for work := []int32{pc}; len(work) > 0 && p.optional; { // it, and the functions that it calls
		at := work[len(work)-1]
		work = work[:len(work)-1]
		in := &l.Code[at]
		inFunction := in.X == ir.OfFunction && (in.Op == ir.Call || in.Op == ir.Return)
		if l.Effects(at).Has(ir.Waits|ir.Unlisted|ir.WritesWorld|ir.ReadsWorld) || l.Effects(at).Has(ir.Draws) && l.live.Matters(at) || l.Raised(at) != "" ||
			in.Op >= ir.OutOfSteps && !inFunction && in.Op != ir.Raise && in.Op != ir.Trace {
			p.optional = false
		}
		p.warns = p.warns || in.Op == ir.Raise || in.Op.Uses()[0] == ir.MayWriteV && l.live.Steers(at)
		if in.Op == ir.Dyn && ir.Operator(in.X) <= ir.Minus && l.live.Matters(at) {
			sums++
		}
		l.Access(at, func(_ int32, write bool) {
			p.optional = p.optional && (!write || !l.live.Matters(at))
		})
		l.Next(at, func(next int32, way ir.Way) {
			if (at != pc || way == ir.ByCall) && !seen[next] {
				seen[next], work = true, append(work, next)
			}
		})
	}
	return sums
}

// enterMenu begins a run of one part of a menu.
func (x *stepper) enterMenu(m *menu) {
	parts := m.parts
	if len(x.story.State().Timers) == 0 {
		parts = parts[:len(parts)-1]
	}
	if way, ok := x.oneOf(len(parts)); ok {
		x.part = &parts[way]
	}
}

// withinMenu prepares an instruction of a menu. It moves the machine past the pieces that the part does not need.
func (x *stepper) withinMenu(m *vm.Machine) {
	menu := x.from.menu
	if x.awaited { // the menu did not open
		x.halted = true
		return
	}
	if !m.InFunction() {
		i, found := slices.BinarySearchFunc(menu.pieces, m.PC, func(p piece, pc int32) int { return int(p.start - pc) })
		for ; found && i < len(menu.pieces) && !x.part.needs[i]; i++ {
			m.PC = menu.pieces[i].end
		}
		x.open[len(x.open)-1].pc = m.PC
	}
	if m.PC != menu.line.Await {
		x.prepare(m.PC)
		return
	}
	x.awaited = true
	options, rows := menu.line.Options, menu.line.Rows()
	if rows != ir.None {
		x.touch(x.homeOf(len(x.open)-1, analysis.SlotOf(ir.Reg{Index: rows})))
	}
	switch x.part.kind {
	case looking:
		x.halted = true
	case passing:
		for i := range options {
			x.force(m, &options[i], false)
		}
		if rows != ir.None {
			m.V()[rows] = value.OfList()
		}
		x.end.gate, x.part, x.drew = ifEmpty, nil, true
	case timingOut:
		for i := range options {
			x.force(m, &options[i], true)
		}
		x.end.gate = ifOpen
	default:
		x.chosen = choice{option: x.part.option}
		if rows == ir.None || x.stageRow(m, menu.line) {
			x.offer(x.part.option)
		}
	}
}

// stageRow takes one of the rows that a loop has made for the part's option, and reports whether there is one.
func (x *stepper) stageRow(m *vm.Machine, line *ir.Line) bool {
	var rows [][]value.Value
	for _, row := range value.Elements(m.V()[line.Rows()]) {
		if position, values, ok := line.Unpack(row); ok && &line.Options[position] == x.part.option {
			rows = append(rows, values)
		}
	}
	if x.halted || len(rows) == 0 {
		x.halted = true
		return false
	}
	nth, ok := x.oneOf(len(rows))
	for i, r := range x.part.option.Row {
		x.known[x.homeOf(len(x.open)-1, analysis.SlotOf(r))] = true
		m.Put(r, rows[nth][i])
	}
	x.chosen.nth = int(nth)
	return ok
}

// offer reads whether an option can be picked, and ends the run if not.
func (x *stepper) offer(o *ir.Option) {
	shown, enabled := x.read(o)
	if x.halted {
		return
	}
	if o.Input != "" {
		x.sets.giveUp(x.from.pc, "an option asks for a value")
	}
	if shown {
		for _, s := range x.OptionWordings(o) {
			x.touch(x.homeOf(len(x.open)-1, s.Slot()))
		}
		if x.halted {
			return
		}
		before := len(x.fresh)
		x.showOption(o, x.story.State().V[x.open[len(x.open)-1].base.V:])
		for _, shows := range x.fresh[before:] { // a menu with nothing to pick is not shown at all
			x.end.prospects = append(x.end.prospects, prospect{prospectKey: prospectKey{shows: shows, gate: ifOpen}})
		}
		x.unshow(before)
	}
	x.halted = !enabled
	if enabled {
		x.end.pickReads = len(x.end.changes)
	}
}

// read reads no more than it must to tell whether an option is shown, and can be picked.
func (x *stepper) read(o *ir.Option) (shown, enabled bool) {
	frame, shared := x.story.State().N[x.open[len(x.open)-1].base.N:], x.game.State().Shared
	x.touchFlag(o.Shown)
	if !o.Listed(frame) {
		return false, false
	}
	if o.Once != ir.None {
		x.touch(home{inShared, 0, o.Once})
	}
	if o.Spent(shared) {
		return false, false
	}
	x.touchFlag(o.Disabled)
	return true, o.Enabled(frame)
}

// force makes the engine take an option for one that can be picked, or cannot.
func (x *stepper) force(m *vm.Machine, o *ir.Option, pickable bool) {
	if o.Shown != ir.None {
		m.N()[o.Shown] = value.Truth(pickable)
	}
	if o.Disabled != ir.None {
		m.N()[o.Disabled] = value.Truth(!pickable)
	}
	if o.Once != ir.None {
		x.forced = append(x.forced, forcedFlag{o.Once, m.Game.Shared[o.Once]})
		m.Game.Shared[o.Once] = value.OfBool(!pickable)
	}
}

// forcedFlag is a once flag that force has changed, and what it held.
type forcedFlag struct {
	slot int32
	was  value.Value
}

// unforce puts the once flags back, when the engine has looked at them.
func (x *stepper) unforce() {
	for _, f := range slices.Backward(x.forced) {
		x.game.State().Shared[f.slot] = f.was
	}
	x.forced = x.forced[:0]
}

// leaveMenu answers the menu that the engine has opened.
func (x *stepper) leaveMenu() {
	part := x.part
	x.part = nil
	defer x.unforce()
	if part.kind == timingOut {
		moves := slices.DeleteFunc(x.moves(nil), func(move picks.Pick) bool { return move.Kind != picks.Wait })
		x.halted = len(moves) == 0
		if !x.halted {
			x.answer(moves)
		}
		return
	}
	x.make(turn{x.pickOf(x.chosen), x.chosen})
}

// prepareDeadEnd reads whether a line that the story has come back to has a way out. One option that can be picked settles that.
func (x *stepper) prepareDeadEnd(line *ir.Line) {
	x.touchFlag(line.DeadEnd.Returned)
	if x.story.State().N[x.open[len(x.open)-1].base.N+line.DeadEnd.Returned] == 0 {
		return
	}
	x.touchFlag(line.DeadEnd.Untried)
	for i := range line.Options {
		if _, enabled := x.read(&line.Options[i]); enabled || x.halted {
			return
		}
	}
}
