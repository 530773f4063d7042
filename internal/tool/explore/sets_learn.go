package explore

import (
	"cmp"
	"slices"

	"github.com/weft/weft/internal/tool/explore/diagram"
)

// Bounds on learning.
const (
	mostGuessed = 512     // combinations of values that are run without asking whether some state has them
	mostRuns    = 300_000 // from one place
	deepestFork = 400
)

// fork is a point in the runs from a place at which they part: by the value of a variable, or by a pick or a draw.
// One with no variable and no ways is the end of a run.
type fork struct {
	variable *variable
	ways     int
	next     []*fork // by value or way; nil for one that has not been tried
}

// run is what one run from a place did, for any state that its rule matches.
type run struct {
	rule  diagram.Relation
	steps []turn
}

// link is the runs from a place that reach another at one cost.
type link struct {
	linkKey
	rules    diagram.Relation
	runs     []*run
	followed diagram.Set // the targets that it was last followed back from
}

type linkKey struct {
	to   *place
	cost int32
	gate gate
	part int32 // of a hub's menu, or nothing
}

// prospect is something that some runs from a place show, find or doubt, until a state is reached that makes one of them.
type prospect struct {
	prospectKey
	found   *finding
	rules   diagram.Relation
	runs    []*run
	settled bool
}

type prospectKey struct {
	shows int32 // or nothing
	spot
	doubt string
	cost  int32
	gate  gate
}

const nothing = -1

// lesson is the learning of the runs that a wave needs.
type lesson struct {
	*setSearch
	place  *place
	states diagram.Set
	values map[*variable][]uint32
	path   []int32
	reads  []diagram.Change
	added  map[*diagram.Relation][]diagram.Relation
	order  []*diagram.Relation
}

// learn makes every run from a place that some state of a wave would make, and that has not been made.
func (t *setSearch) learn(w *wave) {
	l := &lesson{setSearch: t, place: w.place, states: w.states, values: map[*variable][]uint32{}}
	l.follow(&w.place.runs, w.states, 0, 1)
	for _, relation := range l.order {
		*relation = t.Union(*relation, t.UnionAll(l.added[relation]))
	}
}

// follow goes down the tree of runs. While they are few, it tries every value that the wave has for each variable, though
// no state may have them together. That saves splitting the set. States is the wave, narrowed by the first so many reads.
func (l *lesson) follow(at **fork, states diagram.Set, narrowed, guessed int) {
	if !l.going() {
		return
	}
	if *at == nil {
		*at = l.try()
	}
	f := *at
	descend := func(way int) {
		f.next = append(f.next, make([]*fork, max(0, way+1-len(f.next)))...)
		l.path = append(l.path, int32(way))
		l.follow(&f.next[way], states, narrowed, guessed)
		l.path = l.path[:len(l.path)-1]
	}
	for way := range f.ways {
		descend(way)
	}
	if f.variable == nil {
		return
	}
	level, values := f.variable.level, l.valuesOf(f.variable)
	guessed = min(guessed*len(values), mostGuessed+1)
	if guessed > mostGuessed {
		states, narrowed = l.Matching(states, l.Rule(slices.Clone(l.reads[narrowed:]))), len(l.reads)
		values = l.Values(states, level)
	}
	l.Work += int64(len(values))
	for _, v := range values {
		l.reads = append(l.reads, diagram.Change{Level: level, From: int32(v), To: diagram.Any})
		descend(int(v))
		l.reads = l.reads[:len(l.reads)-1]
	}
}

// valuesOf returns at least the values that the wave has for a variable.
func (l *lesson) valuesOf(v *variable) []uint32 {
	few := []uint32{0, 1, 2, 3}
	if len(v.values) <= len(few) { // trying them all is quicker than looking
		return few[:len(v.values)]
	}
	if l.values[v] == nil {
		l.values[v] = l.Values(l.states, v.level)
	}
	return l.values[v]
}

// try runs along the path, and returns the fork at its end.
func (l *lesson) try() *fork {
	const runWork = 50 // a run takes about as long as so many steps on diagrams
	p := l.place
	p.tried++
	l.Work += runWork
	if p.tried > mostRuns || len(l.path) > deepestFork || p.tried%256 == 0 && l.Enough() {
		l.giveUp(p.pc, "too many values are read together here")
		return new(fork)
	}
	end := l.stepper.run(p, l.path)
	if end.fork != nil {
		return end.fork
	}
	r := &run{l.Rule(end.changes), slices.Clone(end.steps)}
	guard := l.Rule(slices.Clone(l.reads))
	p.made = append(p.made, r)
	if end.to != nil {
		l.link(&p.links, linkKey{end.to, end.cost, end.gate, nothing}, r)
		if p.isHub() {
			l.link(&p.byPart[l.path[0]], linkKey{end.to, end.cost, end.gate, l.path[0]}, r)
		}
	}
	if end.stops {
		l.add(&p.stops[end.gate], guard)
	}
	if end.pickReads != nothing {
		l.add(&p.pickable, l.Rule(slices.Clone(l.reads[:end.pickReads])))
	}
	for i := range end.prospects {
		c := p.prospect(&end.prospects[i])
		if c.found != nil && c.code == "" && len(l.Claims) > 0 {
			if p.ends == nil {
				p.ends = map[int32]*endsBy{}
			}
			p.ends[c.line] = cmp.Or(p.ends[c.line], new(endsBy))
			l.add(&p.ends[c.line][c.gate], guard)
		}
		if !c.settled {
			c.runs = append(c.runs, r)
			l.add(&c.rules, guard)
		}
	}
	return new(fork)
}

// add joins a rule to a relation at the end of the lesson, when all can be joined in pairs.
func (l *lesson) add(relation *diagram.Relation, rule diagram.Relation) {
	if l.added == nil {
		l.added = map[*diagram.Relation][]diagram.Relation{}
	}
	if l.added[relation] == nil {
		l.order = append(l.order, relation)
	}
	l.added[relation] = append(l.added[relation], rule)
}

// link adds a run to the link with a key, and that to a list if it is new.
func (l *lesson) link(list *[]*link, key linkKey, r *run) {
	to := l.place.linkOf[key]
	if to == nil {
		to = &link{linkKey: key}
		l.place.linkOf[key], *list = to, append(*list, to)
	}
	to.runs = append(to.runs, r)
	l.add(&to.rules, r.rule)
}

func (p *place) prospect(c *prospect) *prospect {
	if p.prospectOf[c.prospectKey] == nil {
		p.prospectOf[c.prospectKey] = &prospect{prospectKey: c.prospectKey, found: c.found}
		p.prospects = append(p.prospects, p.prospectOf[c.prospectKey])
	}
	return p.prospectOf[c.prospectKey]
}
