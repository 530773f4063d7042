package explore

import (
	"slices"

	"github.com/weft/weft/internal/tool/explore/diagram"
)

// sweep is sets spreading over the places. One that is ordered takes them in order of picks.
type sweep struct {
	seen      []diagram.Set      // by place
	waves     []*wave            // in the order in which they were taken
	waiting   []map[*place]*wave // by cost
	cost      int
	round     []*wave // what is left of the present round, the first last
	extra     []*wave // that routes may lead back through, though it did not take them
	ordered   bool
	done      bool    // it has seen every state
	counted   float64 // states at menus and inputs
	largest   int     // the nodes of the largest diagram of those
	countedAt int64   // the work when they were last counted
	work      int64   // that it has taken

	hubs      map[*place]*hub
	doors     []*door // by rank
	door      int     // the next to take
	corridors []*door // those that only lead to another hub

	returns bool // some state was reached twice. Without that, there is no loop
}

// wave is the states that first reach a place with so many picks, or some of them.
type wave struct {
	place   *place
	cost    int32
	states  diagram.Set
	parts   []diagram.Set // of states, until it is taken
	origins []origin
	among   []*wave // in place of origins, if it is all the waves at a hub so far
}

// origin is one of the ways by which states came into a wave.
type origin struct {
	wave *wave
	link *link
}

func (w *sweep) add(p *place, cost int32, states diagram.Set, from origin) {
	if states == diagram.Empty {
		return
	}
	if !w.ordered {
		cost, w.cost = 0, 0
	}
	for len(w.waiting) <= int(cost) {
		w.waiting = append(w.waiting, nil)
	}
	if w.waiting[cost] == nil {
		w.waiting[cost] = map[*place]*wave{}
	}
	next := w.waiting[cost][p]
	if next == nil {
		next = &wave{place: p, cost: cost}
		w.waiting[cost][p] = next
		if int(cost) == w.cost && !w.late(p) && len(w.round) > 0 && byRank(w.round[len(w.round)-1], next) < 0 {
			rest := w.round[:len(w.round)-1] // the last is the one in hand
			i, _ := slices.BinarySearchFunc(rest, next, func(a, b *wave) int { return byRank(b, a) })
			w.round = slices.Insert(w.round, i, next)
		}
	}
	next.parts = append(next.parts, states)
	if from.wave != nil {
		next.origins = append(next.origins, from)
	}
}

// late reports whether a place waits until nothing else is left at its cost.
func (w *sweep) late(p *place) bool { return p.asks && w.ordered }

func byRank(a, b *wave) int {
	if order := slices.Compare(a.place.rank, b.place.rank); order != 0 {
		return order
	}
	return a.place.id - b.place.id
}

// next returns the wave to take next, or nil. Of waves with one cost, it goes through the code from top to bottom,
// in rounds, so that the ways into a place have met before it is taken.
func (w *sweep) next() *wave {
	if len(w.round) > 0 {
		w.round = w.round[:len(w.round)-1]
	}
	for len(w.round) == 0 {
		if w.cost == len(w.waiting) {
			return nil
		}
		for _, late := range []bool{false, true} {
			if len(w.round) > 0 {
				break
			}
			for p, waiting := range w.waiting[w.cost] {
				if w.late(p) == late {
					w.round = append(w.round, waiting)
				}
			}
		}
		slices.SortFunc(w.round, func(a, b *wave) int { return byRank(b, a) })
		if len(w.round) == 0 {
			w.waiting[w.cost] = nil
			w.cost++
		}
	}
	taken := w.round[len(w.round)-1]
	delete(w.waiting[w.cost], taken.place)
	return taken
}

// take returns the next wave that has a state which the sweep has not seen, with only those states, or nil.
func (t *setSearch) take(w *sweep) *wave {
	for next := w.next(); next != nil && !t.Stopped(); next = w.next() {
		id := next.place.id
		w.seen = append(w.seen, make([]diagram.Set, max(0, id+1-len(w.seen)))...)
		arrived := t.UnionAll(next.parts)
		next.states, next.parts = t.Minus(arrived, w.seen[id]), nil
		w.returns = w.returns || next.states != arrived
		if next.states != diagram.Empty {
			w.seen[id], w.waves = t.Union(w.seen[id], next.states), append(w.waves, next)
			return next
		}
	}
	return nil
}

func (w *sweep) visitSets(visit func(*diagram.Set)) {
	for i := range w.seen {
		visit(&w.seen[i])
	}
	for _, taken := range slices.Concat(w.waves, w.extra) {
		visit(&taken.states)
	}
	for _, waiting := range w.waiting {
		for _, next := range waiting {
			for i := range next.parts {
				visit(&next.parts[i])
			}
		}
	}
}

// hub is a menu that the story comes back to, as a sweep that does not count picks takes it.
//
// Taking all of its options at once would make sets such as "any five of these topics", which are large as diagrams.
// Taking one, and letting its states come back before the next, makes "any of the first five", which are small.
type hub struct {
	place *place
	waves []*wave
}

// door is one part of a hub's menu.
type door struct {
	*hub
	part int
	sent int // how many waves had come to the hub when it was last taken
}

func (d *door) rank() int32 { return d.place.menu.parts[d.part].rank }

// park keeps a wave at its hub.
func (w *sweep) park(arrived *wave) {
	p := arrived.place
	if w.hubs[p] == nil {
		w.hubs[p] = &hub{place: p}
		for part := range p.menu.parts {
			d := &door{hub: w.hubs[p], part: part}
			if d.rank() == nothing {
				w.corridors = append(w.corridors, d)
				continue
			}
			i, _ := slices.BinarySearchFunc(w.doors, d.rank()+1, func(other *door, rank int32) int { return int(other.rank() - rank) })
			w.doors = slices.Insert(w.doors, i, d)
			if i < w.door {
				w.door++
			}
		}
	}
	w.hubs[p].waves = append(w.hubs[p].waves, arrived)
}

// leaveHub sends the states at some hub through a door that has not had them all, and reports whether there is one.
// It goes round the doors in the order of their variables, and in between lets the states walk from hub to hub.
func (t *setSearch) leaveHub(w *sweep) bool {
	for _, d := range w.corridors {
		if t.send(w, d) {
			return true
		}
	}
	for range w.doors {
		d := w.doors[w.door%len(w.doors)]
		w.door = w.door%len(w.doors) + 1
		if t.send(w, d) {
			return true
		}
	}
	return false
}

func (t *setSearch) send(w *sweep, d *door) bool {
	links := d.place.byPart[d.part]
	if d.sent == len(d.waves) || len(links) == 0 {
		return false
	}
	all := &wave{place: d.place, states: w.seen[d.place.id], among: d.waves}
	d.sent, w.extra = len(d.waves), append(w.extra, all)
	for _, l := range links {
		w.add(l.to, 0, t.Image(t.passing(d.place, all.states, l.gate), l.rules), origin{all, l})
	}
	return true
}

// costOf returns the picks to a wave, as far as the sweep knows them.
func (w *sweep) costOf(taken *wave) int32 {
	if w.ordered {
		return taken.cost
	}
	return unordered
}
