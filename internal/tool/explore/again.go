package explore

import (
	"context"
	"slices"

	"github.com/weft/weft/internal/ir"
)

// addLaterStarts searches once more, letting the world start a story after each one that ends, with the variables as
// that one left them. No list of picks can replay such a route, so it only counts toward the lines that can be shown.
func (s *search) addLaterStarts(ctx context.Context) {
	if s.limit != "" {
		return
	}
	later := newSearch(s.plan, s.budget)
	later.restarts = true
	later.run(ctx)
	for node, shown := range later.shown {
		s.shown[node] = s.shown[node] || shown
	}
	s.limit, s.doubts = later.limit, append(s.doubts, later.doubts...)
	for _, f := range later.list {
		if _, known := s.index[f.spot]; known {
			continue
		}
		if f.problem != nil {
			s.doubts = append(s.doubts, s.about(f.problem, "after an earlier story, which no picks can replay: %s [%s]", f.problem.Message, f.problem.Code))
		} else if f.last.node != ir.None {
			s.doubts = append(s.doubts, s.aboutCode(s.Nodes[f.last.node].PC, "this ending comes only after an earlier story, which no picks can replay"))
		}
	}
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
