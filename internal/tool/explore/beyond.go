package explore

import (
	"context"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/tool/picks"
)

// liberties is what can happen in a real game, though no list of picks can replay it.
type liberties struct {
	restarts bool // a story that ends may be followed by any that the world starts, with the variables as it left them
	dawdles  bool // any timer may run out wherever time can pass, and not only at a menu
}

// lookBeyondPicks searches again with each liberty that can matter. The report stays complete only if that finds nothing new.
func (s *search) lookBeyondPicks(ctx context.Context) {
	l := liberties{restarts: s.remembers()}
	if l.restarts && s.limit == "" {
		for node, shown := range s.again(ctx, l, "after an earlier story").shown {
			s.shown[node] = s.shown[node] || shown
		}
	}
	l.dawdles = s.hasTimers()
	if !l.dawdles || !s.complete() {
		return
	}
	const when = "when a timer runs out away from a menu"
	slow := s.again(ctx, l, when)
	for node := range int32(len(s.shown)) {
		if slow.shown[node] && !s.shown[node] {
			s.doubts = append(s.doubts, s.about(s.PlaceNode(node, new(diag.Diagnostic)), "this is shown only %s, which no picks can replay", when))
			break
		}
	}
}

// again searches with some liberties, and makes a doubt of each problem, and each ending, that is new.
func (s *search) again(ctx context.Context, l liberties, when string) *search {
	other := newSearch(s.plan, s.budget)
	other.liberties = l
	other.run(ctx)
	s.limit, s.doubts = other.limit, append(s.doubts, other.doubts...)
	for _, f := range other.list {
		switch _, known := s.index[f.spot]; {
		case known:
		case f.problem != nil:
			s.doubts = append(s.doubts, s.about(f.problem, "%s, which no picks can replay: %s [%s]", when, f.problem.Message, f.problem.Code))
		case f.last.node != ir.None:
			s.doubts = append(s.doubts, s.about(s.PlaceNode(f.last.node, new(diag.Diagnostic)), "the story ends here only %s, which no picks can replay", when))
		}
	}
	return other
}

func (p *plan) hasTimers() bool {
	for pc, reached := range p.reached {
		if reached && p.CommandAt(int32(pc), ir.ControlTimer) != nil {
			return true
		}
	}
	return false
}

func leadsAway(t state.Timer) bool { return !t.Paused && t.Target != "" }

// expiries appends a move for each timer that can take the story elsewhere. Its number is the timer's, from 1.
func (r *runner) expiries(into []picks.Pick) []picks.Pick {
	for i, t := range r.story.State().Timers {
		if leadsAway(t) {
			into = append(into, picks.Pick{Kind: picks.Wait, Number: float64(i + 1)})
		}
	}
	return into
}

// expire makes such a move.
func (r *runner) expire(move picks.Pick) {
	r.story.State().Timers[int(move.Number)-1].Left = -1 // before any other that is due
	r.story.ExpireTimer()
}

// mayDawdle reports whether a timer can run out just after an event.
func (r *runner) mayDawdle(e *engine.Event) bool {
	st := r.story.State()
	typing := st.Wait == state.Shown && (e.Kind == engine.LineShown || e.Kind == engine.Command && e.Phase == ir.Flowing)
	if !typing && (e.Kind != engine.Wait || st.Wait != state.Sleeping) || !slices.ContainsFunc(st.Timers, leadsAway) {
		return false
	}
	if f := st.Top(); f.Line != ir.None {
		for pc := f.PC + 1; pc < r.Lines[f.Line].Menu; pc++ { // these give no event to stop after
			if op := r.Code[pc].Op; op == ir.Call || op != ir.Type && op != ir.Command && r.live.Matters(pc) {
				r.doubt(r.aboutCode(pc, "a timer may run out in this line just after what it sets or calls, and that was not tried"))
			}
		}
	}
	return true
}

// restart starts one of the stories that the world can, each in turn, in the game as it stands. It reports whether it could.
func (w *worker) restart() bool {
	for _, asked := range slices.Clone(w.game.Stories()) {
		asked.Stop()
	}
	i := w.choose(func() []float64 {
		var all []float64
		for i, e := range w.entries {
			if e.again {
				all = append(all, float64(i))
			}
		}
		return all
	})
	story, err := w.game.Start(w.entries[int(i)].target)
	w.story, w.last = story, said{node: ir.None}
	return err == nil
}
