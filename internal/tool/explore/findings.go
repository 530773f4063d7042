package explore

import (
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/value"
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
	value   value.Value // that a probe gave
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
		note(r.findingOf(m), m.rolls)
	}
	if end == ends {
		note(finding{spot: spot{line: r.last.node}, last: r.last, script: r.story.Script()}, len(r.rolls))
	}
}

func (r *runner) findingOf(m met) finding {
	d := m.Diagnostic
	if d == nil {
		return finding{spot: spot{code: probeCode, node: written(m.value), line: m.claim}, value: m.value}
	}
	if d.Code == diag.StepBudget {
		d = r.atLoop(d, r.story.State().Frames)
	}
	return finding{spot: spotOf(d), problem: d}
}

// trail is a way that grows as it is played.
type trail struct {
	from, cost int32
	picks      strings.Builder
}

func newTrail(from way) *trail {
	t := &trail{from: from.from, cost: from.cost}
	t.picks.WriteString(from.picks)
	return t
}

func (t *trail) way() way { return way{t.from, t.picks.String(), t.cost} }

// playAlong plays a move at the end of a trail, and adds to found what it meets that the search has no shorter way to.
func (w *worker) playAlong(t *trail, move picks.Pick, found *findings) outcome {
	end := w.play(move)
	_, price := w.spell(move, 0)
	w.collect(end, t.cost+price, &w.search.findings, found, func(rolls int) way {
		last, price := w.spell(move, rolls)
		return way{t.from, joinPicks(t.picks.String(), last), t.cost + price}
	})
	made, price := w.spell(move, len(w.rolls))
	t.cost += price
	if t.picks.Len() > 0 && made != "" {
		t.picks.WriteByte(',')
	}
	t.picks.WriteString(made)
	return end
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
