package explore

import (
	"slices"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
)

// levelGap is the room between the levels that are settled beforehand, for those of temporaries.
const levelGap = 1 << 10

// layout is what the search of sets works out from the code: where runs are cut, and the level of each variable.
type layout struct {
	*plan
	meets     []bool  // by address: a node other than an option begins here, and several ways lead to it
	silent    []int32 // by address, the distance to a possible end with no line on the way, or -1
	units     []*unitLayout
	uses      []*uses              // by address
	menus     map[int32]*menu      // by the address at which a run is cut for it
	lists     map[int32]*splitList // by shared slot
	listUses  map[int32]*listUse   // by address
	inListUse map[int32]bool       // by address: a list is on its way from its slot, so a run cannot be cut
	hasHubs   bool

	ranks     map[home]int32 // of the shared variables, and of locals at depth 0
	levels    map[int32]bool // that are taken
	variables map[variableKey]*variable
}

// unitLayout is what the slots of a unit's frame are to the search.
type unitLayout struct {
	locals    analysis.Set
	lasting   analysis.Set // from node to node
	fixed     analysis.Set // not variables, but part of a place, or of no account
	places    []ir.Reg     // those that are part of a place
	epoch     int32        // the slot that counts what makes kept rolls stale
	rolled    []int32      // the slots that hold the epoch of each
	divisible bool         // a run can be cut anywhere in its code, and not only at a menu
}

// uses is the slots that an instruction may write, or reads to some effect.
type uses struct {
	shared []int32
	frame  []analysis.Slot
}

type variableKey struct {
	home
	node int32 // for a temporary, which is another variable in each node
}

func newLayout(p *plan) layout {
	l := layout{plan: p, units: make([]*unitLayout, len(p.Units)), uses: make([]*uses, len(p.Code)), menus: map[int32]*menu{}, levels: map[int32]bool{}, variables: map[variableKey]*variable{}}
	entered := make([]uint8, len(p.Code))
	var ends []int32
	quiet := analysis.NewEdges(len(p.Code), func(pc int32, add func(int32)) {
		in := &p.Code[pc]
		shows := in.Op == ir.Show && !p.Lines[in.A].Silent
		if in.Op == ir.End || in.Op == ir.Goto || in.Op.Effects().Has(ir.Returns) || in.Op == ir.Show && p.Lines[in.A].DeadEnd != nil || p.CommandAt(pc, ir.ControlTimer) != nil {
			ends = append(ends, pc)
		}
		p.Next(pc, func(to int32, _ ir.Way) {
			entered[to] = min(2, entered[to]+1)
			if !shows {
				add(to)
			}
		})
	})
	l.silent, l.meets = quiet.Reversed().Distances(ends), make([]bool, len(p.Code))
	for pc := range int32(len(p.Code)) {
		l.meets[pc] = entered[pc] > 1 && p.Begins(pc) != ir.None && p.Nodes[p.Begins(pc)].Kind != anchor.Option
	}
	loops := analysis.NewEdges(len(p.Code), func(pc int32, add func(int32)) {
		p.Next(pc, func(to int32, _ ir.Way) { add(to) })
		if in := &p.Code[pc]; in.Op == ir.Await && p.Lines[in.A].DeadEnd != nil {
			add(pc)
		}
	}).Loops()
	looping := make([]bool, len(p.Code))
	for _, pc := range slices.Concat(loops...) {
		looping[pc] = true
	}
	for i := range p.Lines {
		if line := &p.Lines[i]; line.Options != nil && p.reached[line.Await] {
			l.addMenu(line, looping[line.Await])
		}
	}
	l.findSplitLists()
	l.ranks = l.rankVariables()
	l.rankParts()
	return l
}

func (l *layout) addMenu(line *ir.Line, loops bool) {
	const several = 4
	from := line.Await
	if l.unit(l.UnitAt(from)).divisible && line.Rows() == ir.None {
		from = line.Menu
	}
	m := l.newMenu(line, from)
	m.hub = loops && len(line.Options) >= several
	l.menus[m.start], l.hasHubs = m, l.hasHubs || m.hub
}

// menuAt returns the menu that begins at an address, or nil.
func (l *layout) menuAt(pc int32) *menu {
	in := &l.Code[pc]
	if in.Op == ir.Await && l.menus[pc] == nil && l.Lines[in.A].Options != nil { // something has jumped past its start
		l.menus[pc] = l.newMenu(&l.Lines[in.A], pc)
	}
	return l.menus[pc]
}

func (l *layout) mayEndSilently(pc int32) bool { return l.silent[pc] >= 0 }

func (l *layout) unit(u *ir.Unit) *unitLayout {
	if l.units[u.Index] != nil {
		return l.units[u.Index]
	}
	out := &unitLayout{divisible: l.live.Detailed(u)}
	for i := range u.Vars {
		out.locals.Add(int32(analysis.SlotOf(u.Vars[i].Reg)))
	}
	out.lasting.Join(out.locals)
	for _, s := range u.Kept {
		slot := int32(analysis.SlotOf(s.Reg))
		out.lasting.Add(slot)
		switch {
		case s.Passing || s.Holds == ir.HoldsEpoch: // which count on without end, and only matter between two waits
			out.fixed.Add(slot)
			if s.Holds == ir.HoldsEpoch && s.Passing {
				out.rolled = append(out.rolled, s.Index)
			} else if s.Holds == ir.HoldsEpoch {
				out.epoch = s.Index
			}
		case s.Holds == ir.HoldsPlace:
			out.places = append(out.places, s.Reg)
			out.fixed.Add(slot)
		}
	}
	l.units[u.Index] = out
	return out
}

// canBeCut reports whether a run can stop in a frame with these unboxed slots, and lose nothing.
func (u *unitLayout) canBeCut(frame []uint64) bool {
	return u.divisible && !slices.ContainsFunc(u.rolled, func(slot int32) bool { return frame[slot] == frame[u.epoch] })
}

func (l *layout) usesAt(pc int32) *uses {
	if l.uses[pc] != nil {
		return l.uses[pc]
	}
	u, op := new(uses), l.Code[pc].Op
	reads := l.live.Matters(pc) || l.live.Steers(pc)
	if op != ir.Await {
		l.Access(pc, func(slot int32, write bool) {
			switch {
			case l.lists[slot] != nil:
			case op == ir.Call && !write: // its results are read when it returns
			case slot >= 0 && (write || reads):
				u.shared = append(u.shared, slot)
			case write || reads:
				u.shared = append(u.shared, l.live.SlotsLike(slot)...)
			}
		})
		l.Frame(pc, func(slot analysis.Slot, write bool) {
			if write && op != ir.Call || !write && reads {
				u.frame = append(u.frame, slot)
			}
		})
	}
	if op == ir.Call || op == ir.Transfer { // a label has its caller's locals, so an argument may be written to one
		for _, arg := range l.Calls[l.Code[pc].A].Args {
			if local := l.UnitAt(pc).Var(arg.Name); local != nil {
				u.frame = append(u.frame, analysis.SlotOf(local.Reg))
			}
		}
	}
	l.uses[pc] = u
	return u
}

// shared returns the variable at a home that is in no frame.
func (l *layout) shared(h home) *variable { return l.variable(variableKey{h, ir.None}, 0) }

// framed returns the variable for a slot of a frame that stands in a node. A new temporary
// goes just below a level, that of what it was worked out from, since it depends on that.
func (l *layout) framed(h home, node, below int32) *variable {
	if h == lastLine {
		node, below = ir.None, 0
	} else if l.unit(l.Units[h.unit]).lasting.Has(h.slot) {
		node = ir.None
	}
	return l.variable(variableKey{h, node}, below)
}

func (l *layout) variable(key variableKey, below int32) *variable {
	if v := l.variables[key]; v != nil {
		return v
	}
	level := below + 1
	if rank, ok := l.ranks[home{min(key.depth, 0), key.unit, key.slot}]; ok && key.node == ir.None {
		level = (rank + 1) * levelGap
	}
	for l.levels[level] {
		level++
	}
	v := &variable{home: key.home, level: level, index: map[string]int32{}}
	l.levels[level], l.variables[key] = true, v
	return v
}
