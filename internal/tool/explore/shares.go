package explore

import (
	"cmp"
	"context"
	"math/rand/v2"
	"strconv"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
)

// shareOut gives each ending the share of random playthroughs that reach it. A random player starts at any entry, and
// is as likely to make one move as another. It is worked out exactly if the search has every move, and else by playing.
func (s *search) shareOut(ctx context.Context, r *Report) {
	if len(r.Endings) == 1 && len(r.Problems) == 0 && r.Complete {
		r.Endings[0].Share = 1
	}
	if len(r.Endings) == 0 || s.Plays < 0 || r.Endings[0].Share == 1 {
		return
	}
	var shares map[int32]float64
	if r.Complete && !s.bySets && s.Plays == 0 {
		shares = s.exactShares()
	}
	if shares == nil {
		shares, r.Plays = s.playAtRandom(ctx)
	}
	for i := range r.Endings {
		r.Endings[i].Share = shares[r.Endings[i].Index]
	}
}

// exactShares pours the players down the moves, again and again while some go round loops. It returns nil if too many still do.
func (s *search) exactShares() map[int32]float64 {
	const negligible, patience = 1e-9, 4_000_000 // moves, beyond a few times through all of them
	first, passed, waiting := make([]int32, len(s.vertices)+1), make([]float64, len(s.vertices)), make([]float64, len(s.vertices))
	s.sortEdges()
	for _, e := range s.edges {
		first[e.from+1]++
	}
	for id := range s.vertices {
		first[id+1] += first[id]
	}
	for id := range s.entries {
		waiting[id] = 1 / float64(len(s.entries))
	}
	for left, work := 1.0, 0; left > negligible; work += len(s.edges) + len(s.vertices) {
		if work > patience+32*len(s.edges) {
			return nil
		}
		for id, players := range waiting {
			if players == 0 || s.vertices[id].trapped {
				continue
			}
			waiting[id], passed[id] = 0, passed[id]+players
			for _, e := range s.edges[first[id]:first[id+1]] {
				waiting[e.to] += players * float64(e.odds)
			}
		}
		left = 0
		for id, players := range waiting {
			if !s.vertices[id].trapped {
				left += players
			}
		}
	}
	shares := map[int32]float64{}
	for _, e := range s.exits {
		shares[e.last] += passed[e.from] * float64(e.odds)
	}
	for last, share := range shares {
		shares[last], _ = strconv.ParseFloat(strconv.FormatFloat(share, 'g', 4, 64), 64) // the odds are only so exact
	}
	return shares
}

// playAtRandom plays seeded playthroughs, as many as take a moment, and returns the share of each last line and their number.
func (s *search) playAtRandom(ctx context.Context) (map[int32]float64, int) {
	const mostPlays, mostEvents, longest, inRound = 10_000, 1_000_000, 2000, 20
	type result struct {
		last, events int32
		ended        bool
	}
	counts, plays, results := map[int32]float64{}, 0, make([]result, inRound)
	for events := 0; plays < cmp.Or(s.Plays, mostPlays) && (events < mostEvents || s.Plays > 0) && ctx.Err() == nil; plays += len(results) {
		results = results[:min(inRound, cmp.Or(s.Plays, mostPlays)-plays)]
		s.share(len(results), func(w *worker, i int) {
			chance := rand.New(rand.NewPCG(uint64(plays+i), 1))
			root, end := s.roots[chance.IntN(len(s.roots))], fails
			w.events, w.seedDraws = 0, true
			if root != nil {
				w.restore(root, said{node: ir.None})
				w.game.State().Random, end = state.Random(chance.Uint64()), waits
			}
			for moves := 0; end == waits && moves < longest; moves++ {
				w.tried = w.moves(w.tried[:0])
				end = w.play(w.tried[chance.IntN(len(w.tried))])
			}
			results[i], w.seedDraws = result{w.last.node, int32(w.events), end == ends}, false
		})
		for _, r := range results {
			events += int(r.events)
			if r.ended {
				counts[r.last]++
			}
		}
	}
	for last := range counts {
		counts[last] /= float64(plays)
	}
	return counts, plays
}
