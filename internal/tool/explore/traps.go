package explore

import (
	"container/heap"
	"slices"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/state"
)

// findTraps reports where routes enter states that lead to no ending. A state with a move that was not tried
// may lead to one, and a route that stops with an error has been reported as that.
func (s *search) findTraps() {
	if s.openTrap || len(s.edges) == 0 {
		return
	}
	if byOrigin := func(a, b edge) int { return int(a.from - b.from) }; !slices.IsSortedFunc(s.edges, byOrigin) {
		slices.SortStableFunc(s.edges, byOrigin)
	}
	first := make([]int32, len(s.vertices)+1)
	forward := analysis.NewEdges(len(s.vertices), func(from int32, add func(int32)) {
		i := first[from]
		for ; int(i) < len(s.edges) && s.edges[i].from == from; i++ {
			add(s.edges[i].to)
		}
		first[from+1] = i
	})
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
		toPlayer := leadsTo(func(id int) bool { return s.vertices[id].asks || !s.vertices[id].closed })
		spins = func(id int) bool { return toPlayer[id] < 0 }
		s.reportSpins(forward, spins)
	}
	toEnd := leadsTo(func(id int) bool { return !s.vertices[id].closed || spins(id) })
	s.reportEntrances(func(id int32) []edge { return s.edges[first[id]:first[id+1]] }, func(id int32) bool { return toEnd[id] < 0 })
}

// reportSpins reports the loops of lines and draws that never ask the player anything, which a replay stops as it does any such loop.
func (s *search) reportSpins(forward *analysis.Edges, spins func(int) bool) {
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
		d := diag.Mended(diag.Errorf(diag.StepBudget, "the story goes round and round without waiting for the player"), "give the loop a way out")
		d = s.atLoop(s.Locate(v.pc, d), []state.Frame{{PC: v.pc}})
		s.add(finding{spot: spotOf(d), way: way{from: loop[0], cost: v.cost}, problem: d})
	}
}

// reportEntrances follows each way from a free state into the trapped ones, as far as its first menu.
func (s *search) reportEntrances(edgesOf func(int32) []edge, trapped func(int32) bool) {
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
			d := diag.Mended(diag.Errorf(diag.Trap, "after these picks, no ending can be reached from here"), "give the player a way on, or keep them from getting here like this")
			d = s.PlaceNode(s.Owner(s.NodeAt(v.pc)), d)
			s.add(finding{spot: spotOf(d), way: e.way, problem: d})
		default:
			follow(e.id, e.way)
		}
		done[e.id] = true
	}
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
