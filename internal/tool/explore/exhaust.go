package explore

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
)

// How much work sets may take before they have proved their worth: a little, a tenth or so of what
// taking states singly has taken, and for each state that they have counted, less than it would take singly.
const (
	firstAllowance = 100_000
	workForEvent   = 0.2
	workForState   = 8
	longWork       = 10_000_000 // after which it is worth asking whether they can finish at all
)

// exhaust tries to see every state. It returns the traps that it found one state at a time, if that is how it ended.
//
// One state at a time is quickest while they are few, or have little in common. So it begins that way, and gives sets a turn
// now and then. It keeps to sets while they take less work for each state, and comes back to them if there are too many states.
func (s *search) exhaust(ctx context.Context) []finding {
	var sets *setSearch
	for moves := s.handover; !s.sweep(ctx, moves) && s.limit == ""; moves = 4 * max(moves, defaultHandover) {
		if sets == nil {
			sets = newSetSearch(s)
		}
		events := 0
		for _, w := range s.workers {
			events += w.events
		}
		hopeless := func() bool { return sets.counted() > float64(s.mostSingly()) }
		worthwhile := func() bool {
			return s.handover < 0 || hopeless() || float64(sets.Work) < firstAllowance+workForEvent*float64(events)+workForState*sets.counted()
		}
		if sets.advance(ctx, worthwhile) && sets.finish() {
			return nil
		}
		if s.limit == "" && hopeless() && s.MaxStates == 0 {
			s.limit = sets.gaveUp
		}
	}
	s.ids = table{}
	s.abandonQueue()
	traps := s.findTraps()
	s.findLostEndings()
	if sets == nil || s.limit == "" {
		return traps
	}
	s.edges = nil
	limit := s.limit
	if sets.going() && ctx.Err() == nil {
		s.limit = ""
		runtime.GC() // so that the budget sees how much has been let go
		if sets.advance(ctx, func() bool { return true }) && sets.finish() {
			return nil
		}
		s.limit = cmp.Or(s.limit, limit)
	}
	if sets.gaveUp != "" && sets.gaveUp != s.limit {
		s.causes = append(s.causes, sets.gaveUp)
	}
	s.inSets = sets.counted()
	sets.confirm()
	return traps
}

// lookForRunaways gives up at once if one route shows that a variable takes more values than sets can hold.
func (t *setSearch) lookForRunaways() {
	t.wary = true
	if found := t.runaways(2 * mostValues); len(found) > 0 && found[0].values > mostValues && found[0].number {
		t.gaveUp = fmt.Sprintf("states could not be searched many at a time, because %s takes over %d values", found[0].name, mostValues)
	}
}
