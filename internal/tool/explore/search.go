package explore

import (
	"context"
	"hash/maphash"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
)

// vertex is a state that the search has seen. The first ones are the entries, before anything has run.
type vertex struct {
	parent, move int32 // the last step of the shortest way here
	cost         int32 // in picks
	pc           int32 // where the story waits
	asks         bool  // at a menu or an input
	timed        bool  // a timer is running that leads somewhere
	trapped      bool  // no ending can be reached
	closed       bool  // every move from here is known, and none of them ends the story
}

type edge struct {
	from, to, move int32
	odds           float32 // that a player who picks at random takes it
}

// exit is a move that ends the story.
type exit struct {
	from, last int32
	odds       float32
}

// pending is a state whose moves are yet to be tried.
type pending struct {
	id, cost int32
	snapshot *engine.Snapshot
	last     said
}

// search takes states in order of the picks that it takes to reach them. Workers expand a batch while the
// tables stand still, and their results are merged in order, so the report is the same with any number of them.
type search struct {
	*plan
	*budget
	liberties
	workers []*worker

	vertices   []vertex
	edges      []edge
	exits      []exit
	roots      []*engine.Snapshot // by entry; nil for one that cannot start
	ids        table
	moves      []string // lists of picks
	prices     []int32  // by move
	moveIDs    map[string]int32
	queue      [][]pending // by cost
	cost, done int         // the list of the queue that is being taken, and how much of it has been
	spent      []pending   // the storage of a list of the queue that is done with

	outposts []outpost      // for steering: the entries, and one state that was not expanded for each place where there is one
	posted   map[int32]bool // those places

	findings
	shown       []bool
	seen, total int
	limit       string // the one that stopped it
	doubts      []string
	inSets      float64        // the states that the search of sets counted
	bySets      bool           // it saw every state, and the vertices are only the first few
	detours     map[spot]bool  // the findings to which there may be a shorter route
	explained   []string       // the limit and its causes, if another search reached it
	causes      []string       // of the limit being reached, as far as they are known
	trapped     map[int32]bool // the addresses at which steering has found itself in a trap
}

func newSearch(p *plan, b *budget) *search {
	s := &search{plan: p, budget: b, moveIDs: map[string]int32{}, posted: map[int32]bool{}, shown: make([]bool, p.showable), trapped: map[int32]bool{}, detours: map[spot]bool{}, doubts: slices.Clone(p.doubts)}
	for _, digit := range "123456789" { // the usual moves, which intern finds without a look-up
		s.moves, s.prices = append(s.moves, string(digit)), append(s.prices, 1)
	}
	s.total = len(p.Wordings)
	for node := range int32(len(p.Nodes)) {
		if p.IsText(node) {
			s.total++
		}
	}
	return s
}

func (s *search) run(ctx context.Context) {
	k := keyer{plan: s.plan, seeds: [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}}
	if s.sequels != nil {
		_, k.always = s.findSequels()
	}
	for range s.Workers {
		s.workers = append(s.workers, &worker{runner: newRunner(k, s.liberties, nil), search: s})
	}
	s.enter()
	exhaustive, cancel := s.exhaustive(ctx)
	defer cancel()
	traps := s.exhaust(exhaustive)
	for _, f := range traps {
		s.add(f)
	}
	if !s.complete() && !s.any() {
		s.steer(ctx)
	}
}

func (s *search) complete() bool { return s.limit == "" && len(s.doubts) == 0 }

func (s *search) enter() {
	s.roots = make([]*engine.Snapshot, len(s.entries))
	for i, e := range s.entries {
		s.vertices = append(s.vertices, vertex{parent: ir.None})
		g := s.newGame()
		if _, err := s.begin(g, e.target); err != nil {
			for _, d := range diag.Problems(err) {
				s.add(finding{spot: spotOf(d), way: way{from: int32(i)}, problem: d})
			}
			continue
		}
		root := pending{id: int32(i), last: said{node: ir.None}}
		root.snapshot, _ = g.Pack(nil) // nothing is running
		s.roots[i] = root.snapshot
		s.outposts = append(s.outposts, outpost{root, way{from: root.id}})
		s.push(root)
	}
}

func (s *search) push(p pending) {
	for len(s.queue) <= int(p.cost) {
		s.queue = append(s.queue, nil)
	}
	if s.queue[p.cost] == nil {
		s.queue[p.cost], s.spent = s.spent, nil
	}
	s.queue[p.cost] = extend(s.queue[p.cost], p)
}

// Workers take states from a batch a part at a time.
const (
	batchSize = 2048
	partSize  = 32
)

// sweep expands states until a limit is reached, or it has made so many moves, or there are none left. It reports the last.
func (s *search) sweep(ctx context.Context, moves int) bool {
	parts := make([]expansion, batchSize/partSize)
	for ; s.cost < len(s.queue); s.cost++ {
		for s.done < len(s.queue[s.cost]) {
			if len(s.edges) >= moves || s.limit != "" {
				return false
			}
			size := batchSize
			if moves <= defaultHandover { // a state may have a great many moves
				size = 4 * partSize
			}
			batch := s.queue[s.cost][s.done:min(s.done+size, len(s.queue[s.cost]))]
			used := parts[:(len(batch)+partSize-1)/partSize]
			s.share(len(used), func(w *worker, i int) { w.expandAll(ctx, batch[i*partSize:min(len(batch), (i+1)*partSize)], &used[i]) })
			for i := range used {
				s.merge(&used[i])
			}
			s.gather()
			s.done += len(batch)
			if s.stopped(ctx, float64(s.states())) {
				return false
			}
		}
		s.queue[s.cost], s.spent, s.done = nil, s.queue[s.cost][:0], 0
	}
	return true
}

// share does n jobs. Each worker takes its own in rising order.
func (s *search) share(n int, job func(w *worker, i int)) {
	if n == 1 || len(s.workers) == 1 {
		for i := range n {
			job(s.workers[0], i)
		}
		return
	}
	var next atomic.Int32
	var group sync.WaitGroup
	for _, w := range s.workers[:min(n, len(s.workers))] {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				job(w, i)
			}
		})
	}
	group.Wait()
}

func (s *search) stopped(ctx context.Context, states float64) bool {
	switch {
	case s.limit != "":
	case ctx.Err() != nil:
		s.limit = s.ended(ctx)
	case !s.due():
	case s.full():
		s.limit = s.tooMuchMemory()
	default:
		s.tell(Progress{States: states, Shown: s.seen, Total: s.total})
	}
	return s.limit != ""
}

func (s *search) states() int { return len(s.vertices) - len(s.entries) }

func (s *search) merge(x *expansion) {
	for _, id := range x.closed {
		s.vertices[id].closed = true
	}
	for i := range x.steps {
		st := &x.steps[i]
		id := st.id
		if id == ir.None {
			id = s.ids.get(st.key)
		}
		known, move := id != ir.None, s.intern(st.picks, st.cost-s.vertices[st.from].cost)
		switch {
		case !known && s.states() >= s.mostSingly():
			s.limit, s.vertices[st.from].closed = s.tooManyStates(), false
			s.addOutpost(st.pc, outpost{pending{snapshot: st.snapshot, last: st.last}, way{st.from, st.picks, st.cost}})
			continue
		case !known:
			id, s.vertices = int32(len(s.vertices)), extend(s.vertices, vertex{})
			s.ids.put(st.key, id)
		}
		if !known || st.cost < s.vertices[id].cost {
			s.vertices[id] = vertex{parent: st.from, move: move, cost: st.cost, pc: st.pc, asks: st.asks, timed: st.timed}
			s.push(pending{id, st.cost, st.snapshot, st.last})
		}
		s.edges = extend(s.edges, edge{st.from, id, move, st.odds})
	}
	for _, f := range x.list {
		s.add(f)
	}
	s.exits, x.exits = append(s.exits, x.exits...), x.exits[:0]
	clear(x.steps)
	x.steps, x.closed, x.findings = x.steps[:0], x.closed[:0], findings{}
}

func (s *search) intern(move string, price int32) int32 {
	if len(move) == 1 {
		return int32(move[0] - '1')
	}
	id, ok := s.moveIDs[move]
	if !ok {
		id, s.moves, s.prices = int32(len(s.moves)), append(s.moves, move), append(s.prices, price)
		s.moveIDs[move] = id
	}
	return id
}

func (s *search) show(node int32) {
	if !s.shown[node] {
		s.shown[node] = true
		s.seen++
	}
}

// gather takes over what the workers have shown and doubted, and reports whether they showed anything new.
func (s *search) gather() bool {
	before := s.seen
	for _, w := range s.workers {
		for _, node := range w.fresh {
			s.show(node)
		}
		s.doubts, w.fresh, w.doubts = append(s.doubts, w.doubts...), w.fresh[:0], nil
		w.made.empty()
	}
	return s.seen > before
}
