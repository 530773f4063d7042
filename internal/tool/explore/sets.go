package explore

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/weft/weft/internal/tool/explore/diagram"
)

// setSearch searches sets of states, for stories that have too many to take one at a time.
//
// It cuts a story into places, such as menus and labels. What differs between the states at one place is the
// values of variables, and a set of those is a decision diagram. A [stepper] runs the real engine from one place
// to the next, once for each combination of the few values that the stretch reads. Each run gives a rule, and
// the rules are applied to whole sets. Two sweeps take turns at that, and either may be the first to see every state.
type setSearch struct {
	*search
	*diagram.Store
	stepper *stepper
	layout  layout

	places  []*place
	byKey   map[string]*place
	byPicks *sweep // finds the shortest routes
	byHubs  *sweep // often sees every state far sooner
	sighted map[spot]*sighting
	order   []spot   // in which they were first sighted
	wary    bool     // it has looked for variables with no bound
	held    []region // that collecting must keep
	tidy    int      // the size of the store after it was last collected
	gaveUp  string   // why it cannot go on, if it cannot
}

// sighting is an ending or a problem, and the wave from which it is nearest.
type sighting struct {
	finding
	wave   *wave
	states diagram.Set // of the wave, those that lead to it
	runs   []*run      // one of which does; none if it is at the wave's own place
}

func newSetSearch(s *search) *setSearch {
	t := &setSearch{search: s, Store: diagram.New(), byKey: map[string]*place{}, sighted: map[spot]*sighting{}, byPicks: &sweep{ordered: true}, byHubs: &sweep{hubs: map[*place]*hub{}}}
	t.layout = newLayout(s.plan)
	t.stepper = newStepper(t)
	for i, root := range s.roots {
		if root != nil {
			p := t.addPlace(&place{entry: int32(i), snapshot: root, rank: []int32{-1}})
			t.byPicks.add(p, 0, diagram.Rest, origin{})
			t.byHubs.add(p, 0, diagram.Rest, origin{})
		}
	}
	return t
}

// unordered is the cost of what only the sweep by hubs has found.
const unordered = math.MaxInt32 / 2

func (t *setSearch) counted() float64 { return max(t.byPicks.counted, t.byHubs.counted) }

// advance searches on for as long as worthwhile says, and reports whether it has seen every state.
func (t *setSearch) advance(ctx context.Context, worthwhile func() bool) bool {
	t.Enough = func() bool { return t.stopped(ctx, t.counted()) }
	for t.going() && worthwhile() && !t.Enough() {
		if t.Work > longWork && !t.wary {
			t.lookForRunaways()
		}
		w := t.nextSweep()
		t.step(w)
		if t.MaxStates > 0 && w.counted > float64(t.MaxStates) {
			t.gaveUp = t.tooManyStates()
		}
		if w.done {
			return t.going()
		}
	}
	return false
}

// pickWork is how much work the sweep by picks is worth for the shortest routes alone.
const pickWork = 5_000_000

// nextSweep says whose turn it is. Where the sweep by hubs is the quicker, it is often done at once, so it goes
// first, and it keeps most turns while its diagrams are the smaller. Neither is ever left out.
func (t *setSearch) nextSweep() *sweep {
	const headStart = 1 << 18
	picks := t.byPicks.work
	share := picks / 8
	if t.byHubs.largest < t.byPicks.largest {
		share = 3 * picks
	}
	if t.layout.hasHubs && t.byHubs.work < headStart+share {
		return t.byHubs
	}
	return t.byPicks
}

// step takes one wave of a sweep.
func (t *setSearch) step(s *sweep) {
	defer func(before int64) { s.work += t.Work - before + 1 }(t.Work)
	t.collect()
	if !s.ordered && s.work > s.countedAt+s.countedAt/4+1000 {
		t.recount(s)
	}
	w := t.take(s)
	if w == nil {
		s.done = !t.leaveHub(s)
		if s.done && !s.ordered {
			t.recount(s)
		}
		return
	}
	t.learn(w)
	gates := t.gates(w.place, w.states)
	if w.place.asks && s.ordered {
		t.count(s, gates[ifOpen])
	}
	t.observe(w, gates, s.ordered)
	if !s.ordered && w.place.isHub() {
		s.park(w)
		return
	}
	for _, l := range w.place.links {
		s.add(l.to, w.cost+l.cost, t.Image(gates[l.gate], l.rules), origin{w, l})
	}
}

func (t *setSearch) count(s *sweep, states diagram.Set) {
	n, nodes := t.Count(states)
	s.counted, s.largest = s.counted+n, max(s.largest, nodes)
}

// recount counts the states of a sweep whose waves are too many to count each.
func (t *setSearch) recount(s *sweep) {
	s.counted, s.largest, s.countedAt = 0, 0, s.work
	for id, seen := range s.seen {
		if p := t.places[id]; p.asks {
			t.count(s, t.passing(p, seen, ifOpen))
		}
	}
}

func (t *setSearch) going() bool { return t.gaveUp == "" && !t.Stopped() }

// gate is a condition on a whole menu, which no one option's rule can state.
type gate uint8

const (
	always gate = iota
	ifOpen      // some option can be picked
	ifEmpty
)

// gates returns, by gate, the states of a set that pass it.
func (t *setSearch) gates(p *place, states diagram.Set) [3]diagram.Set {
	empty := diagram.Empty
	if p.menu != nil {
		empty = t.Without(states, p.pickable)
	}
	return [3]diagram.Set{states, t.Minus(states, empty), empty}
}

// passing returns the states of a set that pass a gate.
func (t *setSearch) passing(p *place, states diagram.Set, g gate) diagram.Set {
	if g == always {
		return states
	}
	return t.gates(p, states)[g]
}

// observe notes what the runs from a wave show and meet. A run counts only once some state that was reached makes it.
func (t *setSearch) observe(w *wave, gates [3]diagram.Set, ordered bool) {
	w.place.prospects = slices.DeleteFunc(w.place.prospects, func(c *prospect) bool {
		cost := int32(unordered)
		if ordered {
			cost = w.cost + c.cost
		}
		known := t.sighted[c.spot]
		switch {
		case c.shows != nothing && t.shown[c.shows], known != nil && c.found != nil && known.cost <= cost:
		case !t.Meets(gates[c.gate], c.rules) || t.Stopped():
			return false
		case c.shows != nothing:
			t.show(c.shows)
		case c.found != nil:
			t.sight(*c.found, cost, w, gates[c.gate], c.runs)
		default:
			t.doubts = append(t.doubts, c.doubt)
		}
		c.settled = ordered || c.found == nil
		return c.settled
	})
}

// sight notes a finding, unless there is as short a way to it.
func (t *setSearch) sight(f finding, cost int32, w *wave, states diagram.Set, runs []*run) {
	known := t.sighted[f.spot]
	if t.Stopped() || states == diagram.Empty || known != nil && known.cost <= cost {
		return
	}
	if known == nil {
		t.order = append(t.order, f.spot)
	}
	f.cost = cost
	t.sighted[f.spot] = &sighting{f, w, states, runs}
}

// collect frees the diagrams that nothing needs, once there may be many.
func (t *setSearch) collect() {
	if t.Size() < cmp.Or(t.garbage, 3<<20)+t.tidy*3/2 || t.Stopped() {
		return
	}
	t.Collect(func(visit func(*diagram.Set)) {
		t.byPicks.visitSets(visit)
		t.byHubs.visitSets(visit)
		for _, p := range t.places {
			p.visitSets(visit)
		}
		for _, s := range t.sighted {
			visit(&s.states)
		}
		for _, r := range t.held {
			r.visitSets(visit)
		}
	})
	t.tidy = t.Size()
}

// finish finds the traps, once every state has been seen, and takes over the findings. It reports whether there was time.
func (t *setSearch) finish() bool {
	whole := t.byHubs
	if t.byPicks.done {
		whole = t.byPicks
	}
	trapped, spinning := t.findTraps(whole)
	t.held = append(t.held, trapped, spinning)
	lost := t.lostEndings(whole)
	look := func(s *sweep, waves []*wave) {
		t.sightTraps(s, waves, trapped, spinning)
		t.sightLostEndings(s, waves, lost)
	}
	look(whole, whole.waves)
	if t.Stopped() {
		return false
	}
	t.bySets, t.inSets, t.queue, t.edges, t.ids = true, whole.counted, nil, nil, table{}
	if !t.any() {
		t.shorten(look)
	}
	t.limit = "" // all that a limit can have cut short by now is the shortening
	t.confirm()
	return true
}

// shorten goes on with the sweep by picks until it has met every finding, or has taken as much work as that is worth.
// Look sights what is no run's own finding.
func (t *setSearch) shorten(look func(*sweep, []*wave)) {
	s, looked := t.byPicks, 0
	for limit := t.Work + pickWork - s.work; !s.done && t.going() && t.Work < limit && slices.ContainsFunc(t.order, t.mayBeNearer); {
		for cost := s.cost; s.cost == cost && !s.done && t.going() && t.Work < limit; {
			t.step(s)
		}
		look(s, s.waves[looked:])
		looked = len(s.waves)
	}
}

// mayBeNearer reports whether a finding may have a shorter route than any that is known.
func (t *setSearch) mayBeNearer(at spot) bool {
	_, foundSingly := t.index[at]
	return !foundSingly && !t.byPicks.done && int(t.sighted[at].cost) > t.byPicks.cost
}

// giveUp ends the search of sets, because of something at an address.
func (t *setSearch) giveUp(pc int32, format string, args ...any) {
	if t.gaveUp == "" {
		t.gaveUp = t.aboutCode(pc, "states could not be searched many at a time, because %s", fmt.Sprintf(format, args...))
	}
}
