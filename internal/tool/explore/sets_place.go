package explore

import (
	"slices"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/tool/explore/diagram"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/vm"
)

// place is all of a state but its variables: the open calls, where each stands, and the timers.
type place struct {
	id    int
	pc    int32
	rank  []int32 // the address of each open call, outermost first
	entry int32   // the entry that it is the start of, or None
	cut   bool    // the story does not wait here: the stepper has stopped it
	asks  bool    // at a menu or an input
	menu  *menu

	snapshot  *engine.Snapshot // of some state here. The stepper puts the values of variables into it as they are read
	functions vm.Functions
	shared    analysis.Set // the variables that are live here
	framed    []*variable  // likewise

	runs       *fork
	tried      int
	made       []*run
	links      []*link
	byPart     [][]*link           // the same runs again, by the part of the menu
	prospects  []*prospect         // that are not settled
	stops      [3]diagram.Relation // by gate, the states that can end or fail, or have a move that was not tried
	pickable   diagram.Relation    // the states in which the menu has an option to pick
	ends       map[int32]*endsBy   // by last line
	linkOf     map[linkKey]*link
	prospectOf map[prospectKey]*prospect
}

func (t *setSearch) addPlace(p *place) *place {
	p.id, p.linkOf, p.prospectOf = len(t.places), map[linkKey]*link{}, map[prospectKey]*prospect{}
	t.places = append(t.places, p)
	return p
}

func (p *place) visitSets(visit func(*diagram.Set)) {
	visit(&p.pickable)
	for i := range p.stops {
		visit(&p.stops[i])
	}
	for _, ends := range p.ends {
		for i := range ends {
			visit(&ends[i])
		}
	}
	for _, r := range p.made {
		visit(&r.rule)
	}
	for _, l := range p.linkOf {
		visit(&l.rules)
		visit(&l.followed)
	}
	for _, c := range p.prospects {
		visit(&c.rules)
	}
}

func (p *place) isHub() bool { return p.menu != nil && p.menu.hub }

// at returns the variable that is live here and has that home, or nil.
func (p *place) at(h home) *variable {
	for _, v := range p.framed {
		if v.home == h {
			return v
		}
	}
	return nil
}

// activation is an open script, label or function.
type activation struct {
	pc     int32
	base   state.Base
	shares bool // its locals are its caller's
}

// activations returns those of the story, outermost first. M is the machine if it is in the middle of a run, and else nil.
func (x *stepper) activations(m *vm.Machine) []activation {
	open := x.open[:0]
	for _, f := range x.story.State().Frames {
		open = append(open, activation{f.PC, f.Base, f.Shares})
	}
	if m != nil {
		top := len(open) - 1
		shares := open[top].shares
		open = open[:top]
		for pc, base := range m.Callers {
			open = append(open, activation{pc: pc, base: base})
		}
		open = append(open, activation{pc: m.PC, base: m.Base})
		open[top].shares = shares
	}
	x.open = open
	return open
}

// placeHere returns the place at which the story stands, making it if it is new.
func (x *stepper) placeHere(cut bool) *place {
	st, k := x.story.State(), &x.keyer
	k.buf = k.buf[:0]
	k.number(uint64(len(x.open))<<1 | value.Truth(cut)>>61)
	k.standing(st)
	for _, a := range x.open {
		frame := st.N[a.base.N:]
		k.number(uint64(a.pc)<<1 | value.Truth(a.shares)>>61)
		k.number(uint64(x.live.LastLine(a.pc, frame)))
		live := k.site(a.pc, frame).live.Frame
		for _, r := range x.layout.unit(x.UnitAt(a.pc)).places {
			if live.Has(int32(analysis.SlotOf(r))) {
				k.number(frame[r.Index])
			}
		}
	}
	p := x.sets.byKey[string(k.buf)]
	if p != nil {
		return p
	}
	p = x.sets.addPlace(&place{pc: x.open[len(x.open)-1].pc, entry: ir.None, cut: cut, snapshot: x.snapshot(nil), functions: x.functions})
	x.sets.byKey[string(k.buf)] = p
	for _, a := range x.open {
		p.rank = append(p.rank, a.pc)
	}
	if cut {
		p.menu = x.layout.menuAt(p.pc)
	}
	if p.isHub() {
		p.byPart = make([][]*link, len(p.menu.parts))
	}
	p.asks = p.menu != nil || st.Wait == state.AtInput
	x.findLive(p)
	return p
}

// findLive gives a new place its variables.
func (x *stepper) findLive(p *place) {
	st := x.story.State()
	var homes []home
	add := func(depth int, slot analysis.Slot) {
		if h := x.homeOf(depth, slot); !slices.Contains(homes, h) && !x.layout.unit(x.Units[h.unit]).fixed.Has(int32(slot)) {
			homes = append(homes, h)
		}
	}
	p.shared.Join(x.always)
	for depth, a := range x.open {
		site, u := x.site(a.pc, st.N[a.base.N:]), x.UnitAt(a.pc)
		live, calling := site.live, depth < len(x.open)-1
		if !calling && p.cut {
			live = x.liveBefore(a.pc, st.N[a.base.N:])
		}
		p.shared.Join(live.Shared)
		if x.layout.unit(u).divisible {
			for slot := range live.Frame.All {
				if !calling || !x.awaitsResult(a.pc, analysis.Slot(slot)) {
					add(depth, analysis.Slot(slot))
				}
			}
		} else {
			for _, r := range site.slots {
				add(depth, analysis.SlotOf(r))
			}
		}
		for _, timer := range st.Timers {
			to := x.TimerTarget(x.Units[timer.Unit], timer.Target)
			if to == 0 {
				continue
			}
			then := x.live.Before(to)
			p.shared.Join(then.Shared)
			for i := 0; i < len(u.Vars) && x.UnitAt(to) == u; i++ {
				if slot := analysis.SlotOf(u.Vars[i].Reg); then.Frame.Has(int32(slot)) {
					add(depth, slot)
				}
			}
		}
	}
	if len(st.Timers) > 0 || len(x.open) > len(st.Frames) || x.layout.mayEndSilently(p.pc) {
		homes = append(homes, lastLine)
	}
	for _, h := range homes {
		v := x.from.at(h)
		if v == nil || x.isKnown(h) {
			v = x.layout.framed(h, x.Owner(x.NodeAt(p.rank[max(0, h.depth)])), x.deepestRead)
		}
		p.framed = append(p.framed, v)
	}
}

// awaitsResult reports whether a slot is a temporary that the call at an address will fill.
func (x *stepper) awaitsResult(call int32, slot analysis.Slot) bool {
	in := &x.Code[call]
	return in.Op == ir.Call && !x.layout.unit(x.UnitAt(call)).lasting.Has(int32(slot)) &&
		slices.ContainsFunc(x.Calls[in.A].Results, func(b ir.Binding) bool { return analysis.SlotOf(b.Val.Reg) == slot })
}
