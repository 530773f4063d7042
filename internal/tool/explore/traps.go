package explore

import (
	"container/heap"
	"slices"
	"sort"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
)

// findTraps returns where routes enter states that lead to no ending. A state with a move that was not tried
// may lead to one, and a route that stops with an error has been reported as that.
func (s *search) findTraps() []finding {
	if s.openTrap || len(s.edges) == 0 {
		return nil
	}
	var found findings
	forward, first := s.movesBetween()
	back := forward.Reversed()
	leadsTo := func(goal func(id int) bool) []int32 {
		var goals []int32
		for id := range s.vertices {
			if goal(id) {
				goals = append(goals, int32(id))
			}
		}
		return back.Distances(goals)
	}
	spins := func(int) bool { return false }
	if slices.ContainsFunc(s.vertices[len(s.entries):], func(v vertex) bool { return !v.asks }) {
		toPlayer := leadsTo(func(id int) bool { return s.vertices[id].asks || s.vertices[id].timed || !s.vertices[id].closed })
		spins = func(id int) bool { return toPlayer[id] < 0 }
		s.reportSpins(forward, spins, &found)
	}
	toEnd := leadsTo(func(id int) bool {
		v := &s.vertices[id]
		doomed := s.limit != "" && v.asks && !v.timed && s.doomed()[v.pc]
		return !v.closed && !doomed || spins(id) || v.timed && !v.asks && !s.dawdles && s.loops()[v.pc] != 0
	})
	for id := range s.vertices {
		s.vertices[id].trapped = toEnd[id] < 0
	}
	s.reportEntrances(func(id int32) []edge { return s.edges[first[id]:first[id+1]] }, func(id int32) bool { return toEnd[id] < 0 }, &found)
	return found.list
}

// movesBetween returns the graph of the states, and by state, where its edges begin.
func (s *search) movesBetween() (*analysis.Edges, []int32) {
	s.sortEdges()
	first := make([]int32, len(s.vertices)+1)
	forward := analysis.NewEdges(len(s.vertices), func(from int32, add func(int32)) {
		i := first[from]
		for ; int(i) < len(s.edges) && s.edges[i].from == from; i++ {
			add(s.edges[i].to)
		}
		first[from+1] = i
	})
	return forward, first
}

func (s *search) sortEdges() {
	byOrigin := func(a, b edge) int { return int(a.from - b.from) }
	if !slices.IsSortedFunc(s.edges, byOrigin) {
		slices.SortStableFunc(s.edges, byOrigin)
	}
}

// reportSpins reports the loops of lines and draws that never ask the player anything, which a replay stops as it does any such loop.
func (s *search) reportSpins(forward *analysis.Edges, spins func(int) bool, found *findings) {
	spinning := analysis.NewEdges(forward.Len(), func(from int32, add func(int32)) {
		for i := 0; spins(int(from)) && i < len(forward.From(from)); i++ {
			add(forward.From(from)[i])
		}
	})
	if spinning.Empty() {
		return
	}
	for _, loop := range spinning.Loops() {
		v := &s.vertices[loop[0]]
		d := s.spin(v.pc)
		found.add(finding{spot: spotOf(d), way: way{from: loop[0], cost: v.cost}, problem: d})
	}
}

// reportEntrances follows each way from a free state into the trapped ones, as far as its first menu.
func (s *search) reportEntrances(edgesOf func(int32) []edge, trapped func(int32) bool, found *findings) {
	var queue entrances
	follow := func(at int32, w way) {
		for _, e := range edgesOf(at) {
			if trapped(e.to) {
				heap.Push(&queue, entrance{e.to, len(queue), way{w.from, joinPicks(w.picks, s.moves[e.move]), w.cost + s.prices[e.move]}})
			}
		}
	}
	for id := range int32(len(s.vertices)) {
		if !trapped(id) || int(id) < len(s.entries) {
			follow(id, way{from: id, cost: s.vertices[id].cost})
		}
	}
	done := map[int32]bool{}
	for len(queue) > 0 {
		e := heap.Pop(&queue).(entrance)
		switch v := &s.vertices[e.id]; {
		case done[e.id]:
		case v.asks:
			d := s.trap(v.pc)
			found.add(finding{spot: spotOf(d), way: e.way, problem: d})
		default:
			follow(e.id, e.way)
		}
		done[e.id] = true
	}
}

func (p *plan) spin(pc int32) *diag.Diagnostic {
	d := diag.Mended(diag.Errorf(diag.StepBudget, "the story goes round and round without waiting for the player"), "give the loop a way out")
	return p.atLoop(p.Locate(pc, d), []state.Frame{{PC: pc}})
}

func (p *plan) trap(pc int32) *diag.Diagnostic {
	d := diag.Mended(diag.Errorf(diag.Trap, "after these picks, no ending can be reached from here"), "give the player a way on, or keep them from getting here like this")
	return p.PlaceNode(p.Owner(p.NodeAt(pc)), d)
}

// isTrapped reports whether it can prove, in a few moves, that the story cannot stop from where it waits. It also returns how many it made.
func (w *worker) isTrapped() (bool, int) {
	const most = 3000
	st := w.story.State()
	if st.Wait < state.AtMenu {
		return false, 0
	}
	if w.doomed()[st.Top().PC] && !slices.ContainsFunc(st.Timers, leadsAway) {
		return true, 0
	}
	chance, made := w.chance, 0
	w.chance, w.unsure = nil, false
	defer func() { w.chance = chance }()
	seen := map[key]bool{w.of(w.game.State(), st, ir.None): true}
	for queue := []*engine.Snapshot{w.snapshot(nil)}; len(queue) > 0; queue = queue[1:] {
		w.restore(queue[0], said{})
		for _, move := range slices.Backward(w.moves(nil)) { // the way out tends to come last
			w.wheels = w.wheels[:0]
			for first := true; first || w.turn(); first = false {
				w.restore(queue[0], said{})
				made++
				fresh := len(w.fresh)
				end := w.play(move)
				w.unshow(fresh) // no route to these is kept
				if end != waits || w.unsure || made > most || w.story.Waiting() < state.AtMenu && w.loops()[w.story.State().Top().PC] != 0 {
					return false, made
				}
				if k := w.of(w.game.State(), w.story.State(), ir.None); !seen[k] {
					seen[k], queue = true, append(queue, w.snapshot(nil))
				}
			}
		}
	}
	return true, made
}

// findWayIntoTrap looks whether a walk has ended in a trap, and if so, adds to found the first menu of the walk that it can prove to be one.
// Ends gives, for each of the walk's moves, how many of its turns had been made by then.
func (w *worker) findWayIntoTrap(from outpost, turns []turn, ends []int, found *walk) {
	pc := w.story.State().Top().PC
	if w.openTrap || w.search.limit == "" || w.search.trapped[pc] {
		return
	}
	trapped, made := w.isTrapped()
	found.moves += made
	if !trapped {
		return
	}
	first := sort.Search(len(ends)-1, func(i int) bool {
		w.follow(from, turns[:ends[i]], new(findings))
		trapped, _ := w.isTrapped()
		return trapped
	})
	route, _ := w.follow(from, turns[:ends[first]], new(findings))
	d := w.trap(w.story.State().Top().PC)
	found.add(finding{spot: spotOf(d), way: route, problem: d})
	found.trapped = pc
}

type entrance struct {
	id    int32
	order int
	way
}

// entrances is a heap, shortest way first.
type entrances []entrance

func (h entrances) Len() int      { return len(h) }
func (h entrances) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *entrances) Push(x any)   { *h = append(*h, x.(entrance)) }

func (h entrances) Less(i, j int) bool {
	return h[i].cost < h[j].cost || h[i].cost == h[j].cost && h[i].order < h[j].order
}

func (h *entrances) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
