package explore

import (
	"context"
	"slices"

	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/tool/picks"
)

// expansion is the result of trying every move from some states.
type expansion struct {
	steps  []step
	closed []int32
	exits  []exit
	findings
}

// step is a move that leads to a state. It has a snapshot unless as short a way to that state is sure to be merged first.
type step struct {
	from, id    int32 // id is None if the worker did not find the state
	key         key
	picks       string
	cost, pc    int32
	asks, timed bool
	odds        float32
	snapshot    *engine.Snapshot
	last        said
}

// worker expands states for a search.
type worker struct {
	*runner
	search *search // only read while workers run
	made   table   // the cost of each snapshot that it has made in this batch
	spare  []*engine.Snapshot
	tried  []picks.Pick
}

func (w *worker) expandAll(ctx context.Context, states []pending, x *expansion) {
	for i := range states {
		p := &states[i]
		if p.cost == w.search.vertices[p.id].cost && w.expand(ctx, p, x) {
			x.closed = append(x.closed, p.id)
		}
		if ctx.Err() != nil {
			return
		}
		if int(p.id) >= len(w.entries) && len(w.spare) < batchSize { // its storage is still in the cache for the next snapshot
			w.spare = append(w.spare, p.snapshot)
		}
		p.snapshot = nil
	}
}

// expand tries every move from a state with every outcome of its draws, and reports whether that closes it.
func (w *worker) expand(ctx context.Context, p *pending, x *expansion) bool {
	w.restore(p.snapshot, p.last)
	w.unsure = false
	w.tried = w.moves(w.tried[:0])
	closed, untouched := true, true
	for _, move := range w.tried {
		w.wheels = w.wheels[:0]
		for runs := 1; runs == 1 || w.turn(); runs++ {
			if !untouched {
				w.restore(p.snapshot, p.last)
			}
			untouched = false
			closed = w.try(p, move, x) && closed
			if ctx.Err() != nil {
				return false
			}
			if runs == maxRuns || w.free && w.unsure && runs >= maxOutcomes {
				w.doubt(w.guess(w.lastPC).manyDraws)
				break
			}
		}
	}
	return closed && !w.unsure
}

// try plays one move, and reports whether the story goes on after it.
func (w *worker) try(p *pending, move picks.Pick, x *expansion) bool {
	s, end := w.search, w.play(move)
	if end != waits || len(w.problems) > 0 {
		_, price := w.spell(move, 0)
		w.collect(end, p.cost+price, &s.findings, &x.findings, func(rolls int) way {
			list, price := w.spell(move, rolls)
			return way{p.id, list, p.cost + price}
		})
	}
	odds := float32(w.odds / float64(len(w.tried)))
	if end == ends {
		x.exits = append(x.exits, exit{p.id, w.last.node, odds})
	}
	if end == fails || end == ends && (w.sequels == nil || !w.anySequel()) {
		return false
	}
	st := w.story.State()
	next := step{from: p.id, id: ir.None, key: w.of(w.game.State(), st, w.last.node), pc: st.Top().PC, last: w.last, odds: odds}
	next.asks, next.timed = st.Wait >= state.AtMenu, slices.ContainsFunc(st.Timers, leadsAway)
	next.picks, next.cost = w.spell(move, len(w.rolls))
	next.cost += p.cost
	if w.improves(&next) {
		var reuse *engine.Snapshot
		if last := len(w.spare) - 1; last >= 0 {
			reuse, w.spare = w.spare[last], w.spare[:last]
		}
		next.snapshot = w.snapshot(reuse)
		w.made.put(next.key, next.cost)
	}
	x.steps = extend(x.steps, next)
	return end == waits
}

// improves reports whether a step is the shortest way to its state that the worker knows of. It asks its own small table first.
func (w *worker) improves(next *step) bool {
	if best := w.made.get(next.key); best != ir.None && best <= next.cost {
		return false
	}
	next.id = w.search.ids.get(next.key)
	return next.id == ir.None || next.cost < w.search.vertices[next.id].cost
}
