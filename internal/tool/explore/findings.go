package explore

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
)

// way is a route, as the picks that lead on from a state of the search.
type way struct {
	from  int32
	picks string
	cost  int32 // of the whole route
}

// spot tells one finding from another: an ending by its last line, a problem by its code and place.
type spot struct {
	code       diag.Code // empty for an ending
	file, node string
	line       int32 // for an ending, and for a loop, an index instead
}

// finding is an ending or a problem, with the shortest way to it so far.
type finding struct {
	spot
	way
	last    said
	script  string
	problem *diag.Diagnostic
}

// findings is those of a search, in the order in which they were first met.
type findings struct {
	list  []finding
	index map[spot]int
}

// improves reports whether a route of that cost to a spot would be news.
func (all *findings) improves(at spot, cost int32) bool {
	i, ok := all.index[at]
	return !ok || cost < all.list[i].cost
}

func (all *findings) add(f finding) {
	i, ok := all.index[f.spot]
	switch {
	case !ok:
		if all.index == nil {
			all.index = map[spot]int{}
		}
		all.index[f.spot], all.list = len(all.list), append(all.list, f)
	case f.cost < all.list[i].cost:
		all.list[i] = f
	}
}

// collect adds to news what the move just played has met, unless known has as short a way to it.
// Route gives the way that ends with so many of the move's rolls.
func (r *runner) collect(end outcome, base int32, known, news *findings, route func(rolls int) way) {
	note := func(f finding, rolls int) {
		if cost := base + int32(rolls); known.improves(f.spot, cost) && news.improves(f.spot, cost) {
			f.way = route(rolls)
			news.add(f)
		}
	}
	for _, m := range r.problems {
		d := m.Diagnostic
		if d.Code == diag.StepBudget {
			d = r.atLoop(d, r.story.State().Frames)
		}
		note(finding{spot: spotOf(d), problem: d}, m.rolls)
	}
	if end == ends {
		note(finding{spot: spot{line: r.last.node}, last: r.last, script: r.story.Script()}, len(r.rolls))
	}
}

func spotOf(d *diag.Diagnostic) spot { return spot{d.Code, d.File, d.Node, int32(d.Line)} }

// atLoop moves a problem to the start of the loop that causes it: where in the loop the budget ends differs from route to route.
func (p *plan) atLoop(d *diag.Diagnostic, frames []state.Frame) *diag.Diagnostic {
	for i := len(frames) - 1; i >= 0; i-- {
		if first := p.loops()[frames[i].PC]; first != 0 && p.NodeAt(first) != ir.None {
			moved := diag.As(d, d.Severity)
			moved.Stack = nil
			return p.PlaceNode(p.Owner(p.NodeAt(first)), moved)
		}
	}
	return d
}
