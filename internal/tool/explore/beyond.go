package explore

import (
	"context"
	"slices"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/tool/picks"
)

// liberties is what can happen in a real game, though no list of picks can replay it.
type liberties struct {
	sequels []sequel // what may follow a story that ends
	dawdles bool     // any timer may run out wherever time can pass, and not only at a menu
}

func (l *liberties) any() bool { return l.dawdles || l.sequels != nil }

// sequel is a story that starts when another has ended.
type sequel struct {
	entry int
	anew  bool // in a new playthrough, which keeps only the lasting variables. Otherwise the world starts it, and all are kept
}

// findSequels returns those that can read what an earlier story wrote, with the variables that they read at their start.
func (p *plan) findSequels() (all []sequel, read analysis.Set) {
	var written analysis.Set
	p.accesses(p.reached, true, func(_, slot int32) {
		slots := []int32{slot}
		if slot < 0 {
			slots = p.live.SlotsLike(slot)
		}
		for _, slot := range slots {
			if bit := p.live.Bit(slot); bit != ir.None {
				written.Add(bit)
			}
		}
	})
	remembers := false
	for i, e := range p.entries {
		if e.pc == 0 {
			continue
		}
		live, lasting := p.live.Before(e.pc).Shared, analysis.Set(nil)
		for bit := range live.All {
			if p.Variables[p.live.SlotOfBit(bit)].Lasting && written.Has(bit) {
				lasting.Add(bit)
			}
		}
		if e.again {
			all, remembers = append(all, sequel{i, false}), remembers || live.Meets(written)
			read.Join(live)
		}
		if lasting != nil {
			all, remembers = append(all, sequel{i, true}), true
			read.Join(lasting)
		}
	}
	if !remembers {
		return nil, nil
	}
	return all, read
}

// lookBeyondPicks searches again with each liberty that can matter. The report stays complete only if that finds nothing new.
func (s *search) lookBeyondPicks(ctx context.Context) {
	var l liberties
	l.sequels, _ = s.findSequels()
	if l.sequels != nil && s.limit == "" {
		when := "after an earlier story"
		if l.sequels[0].anew {
			when = "in a later playthrough"
		}
		for node, shown := range s.again(ctx, l, when).shown {
			s.shown[node] = s.shown[node] || shown
		}
	}
	l.dawdles = s.hasTimers()
	if !l.dawdles || !s.complete() {
		return
	}
	const when = "when a timer runs out away from a menu"
	slow := s.again(ctx, l, when)
	for i, shown := range slow.shown {
		node := int32(i)
		if shown && !s.shown[i] {
			if i >= len(s.Nodes) {
				node = s.Wordings[i-len(s.Nodes)].Node
			}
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
	if other.limit != "" {
		s.explained = append(other.explainLimit(), "that was in the search of what happens "+when+"; every route that picks can replay was seen")
	}
	for _, f := range other.list {
		switch _, known := s.index[f.spot]; {
		case known:
		case f.code == probeCode:
			c := s.Claims[f.line]
			s.doubts = append(s.doubts, s.about(c.file.At(c.offset, 0, new(diag.Diagnostic)), "this has another answer %s, which no picks can replay", when))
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

// restart starts a sequel in the game as it stands, and reports whether it could.
func (r *runner) restart(next sequel) bool {
	for _, asked := range slices.Clone(r.game.Stories()) {
		asked.Stop()
	}
	if next.anew {
		game, fresh := r.game.State(), r.newGame()
		_, _ = r.begin(fresh, r.entries[next.entry].target) // for the settings; if it cannot start, Start says so below
		for slot := range int32(len(r.Variables)) {
			if !r.Variables[slot].Lasting {
				r.SetValue(game, slot, r.Value(fresh.State(), slot))
			}
		}
	}
	story, err := r.game.Start(r.entries[next.entry].target)
	r.story, r.last = story, said{node: ir.None}
	return err == nil
}

// anySequel starts each of the sequels in turn, as a draw takes its outcomes.
func (r *runner) anySequel() bool {
	i := r.choose(func() []float64 {
		all := make([]float64, len(r.sequels))
		for i := range all {
			all[i] = float64(i)
		}
		return all
	})
	return r.restart(r.sequels[int(i)])
}
