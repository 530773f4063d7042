package explore

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/tool/explore/diagram"
	"github.com/weft/weft/internal/tool/picks"
)

// region is a set of states at each place, by its id.
type region []diagram.Set

func (r region) visitSets(visit func(*diagram.Set)) {
	for i := range r {
		visit(&r[i])
	}
}

func (r region) empty() bool {
	return !slices.ContainsFunc(r, func(s diagram.Set) bool { return s != diagram.Empty })
}

// of returns the states of a place. One that was made after the region has none.
func (r region) of(p *place) diagram.Set {
	if p.id < len(r) {
		return r[p.id]
	}
	return diagram.Empty
}

// retreat is a search backward, for the states of a region that lead to some goal.
type retreat struct {
	*setSearch
	left, leads region // the states that are not known to, and those that are
	visited     []int  // by place, the pull that last came to it
	pulls       int
	changed     bool
}

// cannotReach returns the states of a region that goal does not pick from it, and that do not lead to one that it does.
func (t *setSearch) cannotReach(within region, goal func(p *place, gates [3]diagram.Set) diagram.Set) region {
	r := &retreat{setSearch: t, left: make(region, len(t.places)), leads: make(region, len(t.places)), visited: make([]int, len(t.places))}
	for _, p := range t.places {
		if within.of(p) != diagram.Empty {
			r.leads[p.id] = goal(p, t.gates(p, within[p.id]))
			r.left[p.id] = t.Minus(within[p.id], r.leads[p.id])
		}
		for _, l := range p.linkOf {
			l.followed = diagram.Empty
		}
	}
	defer func(held []region) { t.held = held }(t.held)
	t.held = append(t.held, r.left, r.leads)
	for r.changed = true; r.changed && !t.Stopped(); {
		r.changed = false
		for _, p := range slices.Backward(t.places) {
			for _, links := range slices.Backward(p.byPart) { // one option at a time, for the same reason as going forward
				r.pulls++
				r.followBack(p, links)
			}
		}
		r.pulls++
		for _, p := range t.places {
			r.pull(p)
		}
	}
	return r.left
}

// pull brings a place up to date, after the places that it leads to, as far as the next hubs.
func (r *retreat) pull(p *place) {
	if !p.isHub() && r.visited[p.id] != r.pulls {
		r.visited[p.id] = r.pulls
		r.followBack(p, p.links)
	}
}

func (r *retreat) followBack(p *place, links []*link) {
	for i := 0; i < len(links) && r.left[p.id] != diagram.Empty; i++ {
		l := links[i]
		r.pull(l.to)
		if l.followed == r.leads[l.to.id] {
			continue
		}
		l.followed = r.leads[l.to.id]
		found := r.passing(p, r.Sources(r.left[p.id], l.rules, l.followed), l.gate)
		r.left[p.id], r.leads[p.id] = r.Minus(r.left[p.id], found), r.Union(r.leads[p.id], found)
		r.changed = r.changed || found != diagram.Empty
		r.collect()
	}
}

// matchingAny returns the states that match the rules for a gate that they pass.
func (t *setSearch) matchingAny(gates [3]diagram.Set, rules *[3]diagram.Relation) diagram.Set {
	matched := diagram.Empty
	for g, states := range gates {
		matched = t.Union(matched, t.Matching(states, rules[g]))
	}
	return matched
}

// findTraps returns the states from which no ending can be reached, and apart from those, the ones that never ask the player anything again.
func (t *setSearch) findTraps(whole *sweep) (trapped, spinning region) {
	if t.openTrap || whole.ordered && !whole.returns {
		return nil, nil
	}
	trapped = t.cannotReach(whole.seen, func(p *place, gates [3]diagram.Set) diagram.Set {
		return t.matchingAny(gates, &p.stops)
	})
	defer func(held []region) { t.held = held }(t.held)
	t.held = append(t.held, trapped)
	spinning = t.cannotReach(trapped, func(p *place, gates [3]diagram.Set) diagram.Set {
		if p.asks {
			return gates[ifOpen]
		}
		return diagram.Empty
	})
	t.held = append(t.held, spinning)
	return t.cannotReach(trapped, func(p *place, _ [3]diagram.Set) diagram.Set { return spinning[p.id] }), spinning
}

// sightTraps looks among some waves of a sweep for loops that never ask, and follows each way from a free state into the trapped ones as far as its first menu.
func (t *setSearch) sightTraps(s *sweep, waves []*wave, trapped, spinning region) {
	if trapped.empty() && spinning.empty() {
		return
	}
	inside := &sweep{ordered: s.ordered}
	follow := func(w *wave) {
		for _, l := range w.place.links {
			if trapped.of(l.to) != diagram.Empty {
				inside.add(l.to, w.cost+l.cost, t.Intersect(t.Image(t.passing(w.place, w.states, l.gate), l.rules), trapped[l.to.id]), origin{w, l})
			}
		}
	}
	for _, w := range waves {
		p := w.place
		if spinning.of(p) != diagram.Empty && p.entry == ir.None && t.loops()[p.pc] != 0 {
			d := t.spin(p.pc)
			t.sight(finding{spot: spotOf(d), problem: d}, s.costOf(w), w, t.Intersect(w.states, spinning[p.id]), nil)
		}
		if slices.ContainsFunc(p.links, func(l *link) bool { return trapped.of(l.to) != diagram.Empty }) {
			free := *w
			if p.entry == ir.None {
				free.states = t.Minus(w.states, trapped.of(p))
			}
			s.extra = append(s.extra, &free)
			follow(&free)
		}
	}
	for w := t.take(inside); w != nil; w = t.take(inside) {
		s.extra = append(s.extra, w)
		if w.place.asks {
			d, gates := t.trap(w.place.pc), t.gates(w.place, w.states)
			t.sight(finding{spot: spotOf(d), problem: d}, s.costOf(w), w, gates[ifOpen], nil)
			passed := *w
			passed.states = gates[ifEmpty]
			w, s.extra = &passed, append(s.extra, &passed)
		}
		follow(w)
	}
}

// routeTo reads a route to a sighting back through the waves. It returns the entry and the turns from it.
func (t *setSearch) routeTo(s *sighting) (entry int32, turns []turn, ok bool) {
	var backward [][]turn
	one := t.First(s.states)
	for _, r := range s.runs {
		if t.Meets(s.states, r.rule) {
			one, backward = t.First(t.Matching(s.states, r.rule)), append(backward, r.steps)
			break
		}
	}
	w := s.wave
	for len(w.origins) > 0 {
		var r *run
		w, r, one = t.stepBack(w, one)
		if r == nil {
			return 0, nil, false
		}
		backward = append(backward, r.steps)
	}
	slices.Reverse(backward)
	return w.place.entry, slices.Concat(backward...), true
}

// stepBack returns a wave, a run and a state from which one state of a wave was reached.
func (t *setSearch) stepBack(w *wave, one diagram.Set) (*wave, *run, diagram.Set) {
	for _, o := range w.origins {
		from := o.wave
		sources := t.passing(from.place, t.Sources(from.states, o.link.rules, one), o.link.gate)
		if sources == diagram.Empty {
			continue
		}
		for _, earliest := range from.among {
			if within := t.Intersect(earliest.states, sources); within != diagram.Empty {
				from, sources = earliest, within
				break
			}
		}
		source := t.First(sources)
		for _, r := range o.link.runs {
			if t.Image(source, r.rule) == one {
				return from, r, source
			}
		}
	}
	return nil, nil, diagram.Empty
}

// confirm plays a route to each sighting in a real game, and takes over what that finds. So no finding rests on the diagrams alone.
func (t *setSearch) confirm() {
	t.Resume()
	for _, at := range t.order {
		t.detours[at] = t.mayBeNearer(at)
	}
	worthRoute := t.tellingValues()
	w := &worker{runner: newRunner(t.workers[0].keyer, t.liberties, nil), search: t.search}
	for _, at := range t.order {
		s := t.sighted[at]
		if t.any() { // no picks can replay those
			t.add(s.finding)
			continue
		}
		if i, known := t.index[at]; known && t.list[i].cost <= s.cost {
			continue
		}
		if at.code == probeCode && t.Claims[at.line].kind == hasRange && !worthRoute[at] {
			t.add(finding{spot: at, way: way{cost: unordered}, value: s.value})
			continue
		}
		entry, turns, ok := t.routeTo(s)
		if ok {
			route, end := w.follow(outpost{pending{snapshot: t.roots[entry], last: said{node: ir.None}}, way{from: entry}}, turns, &t.findings)
			if end == fails && at.code == diag.StepBudget { // the replay has said where
				continue
			}
			if s.runs == nil && (at.code == probeCode || end == waits && w.story.Waiting() >= state.AtMenu) {
				s.way = route
				t.add(s.finding)
			}
		}
		if _, found := t.index[at]; !found && t.bySets {
			t.doubts = append(t.doubts, t.aboutCode(s.wave.place.pc, "something that the search found after this does not happen when its picks are replayed"))
		}
	}
}

// follow plays some turns from an outpost, and collects what they meet. It returns the way that it has come, and how the last move ended.
func (w *worker) follow(from outpost, turns []turn, found *findings) (way, outcome) {
	w.decide = func([]float64) (float64, bool) {
		if len(turns) == 0 || turns[0].Kind != picks.Roll {
			return 0, false
		}
		roll := turns[0].Number
		turns = turns[1:]
		return roll, true
	}
	defer func() { w.decide = nil }()
	w.restore(from.snapshot, from.last)
	trail, end := newTrail(from.way), waits
	for end == waits {
		move := goOn
		if w.story.Waiting() >= state.AtMenu {
			if len(turns) == 0 {
				break
			}
			move = turns[0].Pick
			if move.Kind == picks.Option {
				move = w.pickOf(turns[0].choice)
			}
			turns = turns[1:]
		}
		end = w.playAlong(trail, move, found)
	}
	return trail.way(), end
}
