package explore

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/tool/picks"
)

// The extent of steering.
const (
	walksInRound    = 16
	longestWalk     = 20_000 // moves
	defaultPatience = 300_000
	mostOutposts    = 512
)

// outpost is a state for walks to start from, and the way to it.
type outpost struct {
	pending
	way
}

// walk is what one walk found.
type walk struct {
	findings
	moves   int
	trapped int32    // the address at which it ended, if that is in a trap
	news    *outpost // where it last showed something that the search had not
}

// steer plays walks that make for the lines and options not shown yet, for as long as they find anything.
func (s *search) steer(ctx context.Context) {
	outposts := s.outposts
	back := analysis.NewEdges(len(s.Code), func(pc int32, add func(int32)) { s.Next(pc, func(to int32, _ ir.Way) { add(to) }) }).Reversed()
	distance := back.Distances(s.goals())
	walks := make([]walk, walksInRound)
	for round, idle := 0, 0; idle < s.patience && len(outposts) > 0 && ctx.Err() == nil; round++ {
		s.share(len(walks), func(w *worker, i int) {
			w.chance = rand.New(rand.NewPCG(uint64(round), uint64(i)))
			from := outposts[w.chance.IntN(len(outposts))]
			if i%2 == 0 {
				from = outposts[len(outposts)-1-w.chance.IntN(min(len(outposts), 4))] // the newest are the furthest on
			}
			walks[i] = w.wander(ctx, from, distance)
		})
		known := len(s.list)
		for i := range walks {
			for _, f := range walks[i].list {
				s.add(f)
			}
			idle += walks[i].moves + 1
			s.trapped[walks[i].trapped] = true
			if walks[i].news != nil {
				outposts = append(outposts, *walks[i].news)
			}
		}
		if extra := len(outposts) - 2*mostOutposts; extra > 0 {
			outposts = append(outposts[:mostOutposts], outposts[mostOutposts+extra:]...)
		}
		if s.gather() || len(s.list) > known {
			idle, distance = 0, back.Distances(s.goals())
		}
		s.tell(Progress{States: s.count(), Shown: s.seen, Total: s.total, Steering: true})
		if len(s.goals()) == 0 {
			idle += s.patience / 8 // only problems are left to find
		}
	}
}

func (s *search) addOutpost(pc int32, o outpost) {
	if !s.posted[pc] && len(s.outposts) < mostOutposts {
		s.posted[pc], s.outposts = true, append(s.outposts, o)
	}
}

// abandonQueue keeps what steering needs of the states that were not expanded, the furthest first.
func (s *search) abandonQueue() {
	for _, list := range slices.Backward(s.queue) {
		for _, p := range list {
			if v := &s.vertices[p.id]; p.snapshot != nil && v.cost == p.cost {
				s.addOutpost(v.pc, outpost{p, way{from: p.id, cost: p.cost}})
			}
		}
	}
	s.queue = nil
}

// goals returns where the lines and options that have not been shown would be.
func (s *search) goals() []int32 {
	var pcs []int32
	for i := range s.Lines {
		line := &s.Lines[i]
		if !line.Silent && !s.shown[line.Node] && s.reached[line.Show] {
			pcs = append(pcs, line.Show)
		}
		for j := range line.Options {
			if !s.shown[line.Options[j].Node] && s.reached[line.Await] {
				pcs = append(pcs, line.Await)
			}
		}
	}
	return pcs
}

// habit is how a walk picks for a while. It either makes for the nearest goal, or keeps to favourites, which is what runs a counter up.
type habit struct {
	left   int // moves
	greedy bool
	taste  uint64
}

func (w *worker) wander(ctx context.Context, from outpost, distance []int32) (found walk) {
	s, taken := w.search, map[int32]int{}
	var h habit
	var turns []turn
	var ends []int
	trail, length := newTrail(from.way), min(s.patience, longestWalk>>(2*w.chance.IntN(5)))
	w.restore(from.snapshot, from.last)
	for _, node := range w.fresh { // so that what this walk counts as new does not depend on the worker's earlier ones
		w.shown[node] = s.shown[node]
	}
	for ; found.moves < length && ctx.Err() == nil; found.moves++ {
		h.left--
		if h.left <= 0 {
			h = habit{1 + w.chance.IntN(length), w.chance.IntN(2) == 0, w.chance.Uint64()}
		}
		move, before := w.prefer(h, distance, taken), len(w.fresh)
		if move != goOn {
			turns = append(turns, turn{move, w.choiceOf(move)})
		}
		if w.playAlong(trail, move, &found.findings) != waits {
			return found
		}
		for _, roll := range w.steering {
			turns = append(turns, turn{Pick: picks.Pick{Kind: picks.Roll, Number: roll}})
		}
		ends = append(ends, len(turns))
		for _, node := range w.fresh[before:] {
			if !s.shown[node] {
				found.news = &outpost{pending{snapshot: w.snapshot(nil), last: w.last}, trail.way()}
				break
			}
		}
	}
	if len(ends) > 0 && ctx.Err() == nil {
		w.findWayIntoTrap(from, turns, ends, &found)
	}
	return found
}

// prefer returns the move that a habit makes.
func (w *worker) prefer(h habit, distance []int32, taken map[int32]int) picks.Pick {
	const detour = 50 // instructions that having taken an option before counts as
	w.tried = w.moves(w.tried[:0])
	best, least, chosen := w.tried[0], math.Inf(1), int32(ir.None)
	for i, move := range w.tried {
		id, far := -w.story.State().Top().PC*64-int32(i), 0.0
		if move.Kind == picks.Option {
			id = w.story.OptionNode(int(move.Number) - 1)
			if h.greedy {
				far = float64(distance[w.story.OptionAt(int(move.Number)-1).PC])
			}
		}
		score := w.chance.ExpFloat64()
		if !h.greedy {
			liking := rand.NewPCG(h.taste, uint64(id))
			score *= math.Exp2(float64(liking.Uint64() % 40))
		} else {
			if far < 0 {
				far = 1e6 // no way to the goal is known from there
			}
			score = detour*(score/4+float64(taken[id])) + far
		}
		if score < least {
			best, least, chosen = move, score, id
		}
	}
	taken[chosen]++
	return best
}
