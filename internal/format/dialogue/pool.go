package dialogue

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/internal/expr"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
)

// pool is what a [pick] chooses among: the barks of a block, or the storylets of a group.
type pool struct {
	candidates []*candidate
	block      *node  // of barks
	name       string // of a group
	repeating  []*candidate
}

// repeatable returns the candidates without [once].
func (p *pool) repeatable() []*candidate {
	if p.repeating == nil {
		p.repeating = slices.DeleteFunc(slices.Clone(p.candidates), func(c *candidate) bool { return c.once })
	}
	return p.repeating
}

// candidate is a bark or a storylet.
type candidate struct {
	pool     *pool
	script   *Script
	node     *node // that it begins at
	showIf   []snippet
	once     bool
	priority snippet

	group snippet // of a storylet
	title *choice // likewise, if it has one
}

// maxRanked is the most repeatable candidates for which a pool keeps their order of recency as ranks, which have few states for the search to go through.
// A play costs a step for each candidate, so a larger one keeps a count of its plays, and stamps each candidate with that.
const maxRanked = 12

// recency returns the shared slot that is 0 if a candidate has never played, and else higher the later it did.
func (l *lowering) recency(c *candidate) int32 {
	role := ir.NodeState
	if c.pool.block == nil {
		role = ir.LabelState
	}
	return l.remember(role, c.node.index, "@recency", value.OfNumber(0))
}

// plays returns how often a candidate has played. A bark counts that only if it is asked.
func (l *lowering) plays(c *candidate) ir.Val {
	if c.pool.block == nil {
		return l.b.Convert(l.b.Def(value.Any, ir.Instr{Op: ir.Counted, B: l.b.Nodes[c.node.index].Visits}), value.Number)
	}
	return l.b.Read(l.barkPlays(c))
}

func (l *lowering) barkPlays(c *candidate) int32 {
	return l.remember(ir.NodeState, c.node.index, "@plays", value.OfNumber(0))
}

// notePlay lowers what a candidate's first node remembers of it.
func (l *lowering) notePlay(c *candidate) {
	b := l.b
	defer b.Release()
	if block := c.pool.block; block != nil && (c.once || block.alternatives.fresh) {
		b.Write(l.barkPlays(c), b.Binary(ir.Add, value.Number, l.plays(c), ir.Number(1)))
		return
	}
	if c.once { // whenever it is ready, it has never played
		return
	}
	rivals := c.pool.repeatable()
	if len(rivals) > maxRanked {
		clock := l.clock(c.pool)
		now := b.Binary(ir.Add, value.Number, b.Read(clock), ir.Number(1)).Shared()
		b.Write(clock, now)
		b.Write(l.recency(c), now)
		return
	}
	// It goes to the top, and those that were above it move down. This has no jump, so the search can tell when nothing depends on it.
	number := func(v ir.Val) ir.Val { return b.Convert(v, value.Number) }
	mine := b.Read(l.recency(c)).Shared()
	ranked := number(b.Binary(ir.Less, value.Bool, ir.Number(0), mine)).Shared()
	top := ir.Number(0)
	for _, other := range rivals {
		if other == c {
			continue
		}
		rank := b.Read(l.recency(other)).Shared()
		drop := b.Binary(ir.Mul, value.Number, ranked, number(b.Binary(ir.Less, value.Bool, mine, rank)))
		rank = b.Binary(ir.Sub, value.Number, rank, drop).Shared()
		b.Write(l.recency(other), rank)
		top = b.Binary(ir.Max, value.Number, top, rank)
	}
	b.Write(l.recency(c), b.Binary(ir.Add, value.Number, top, ir.Number(1)))
}

// clock returns the shared slot that counts a large pool's plays. It starts above any rank, for a pool that an edit has made large.
func (l *lowering) clock(p *pool) int32 {
	start := value.OfNumber(maxRanked)
	if p.block != nil {
		return l.remember(ir.NodeState, p.block.index, "@clock", start)
	}
	name := "pick(" + p.name + ")" // no script can spell it
	if slot, ok := l.b.Globals[name]; ok {
		return slot
	}
	return l.b.DeclareGlobal(ir.Var{Name: name, Reg: ir.Reg{Kind: value.Number}, Type: "number", Default: start})
}

// standing is what orders a candidate before the story runs.
type standing struct {
	index       int // in its pool
	priority    float64
	specificity int
}

// standings returns a pool's candidates by priority, then by specificity, then as they are written.
func (l *lowering) standings(p *pool) []standing {
	all := make([]standing, len(p.candidates))
	for i, c := range p.candidates {
		rules := l.rulesOf(c)
		all[i] = standing{index: i, priority: rules.priority(c.priority)}
		for _, cond := range c.showIf {
			all[i].specificity += countConditions(rules.parse(cond))
		}
		if c.once {
			all[i].specificity++
		}
	}
	slices.SortStableFunc(all, func(a, b standing) int {
		return cmp.Or(cmp.Compare(b.priority, a.priority), b.specificity-a.specificity)
	})
	return all
}

func countConditions(e *expr.Expr) int {
	switch e.Kind {
	case expr.And, expr.Or:
		return countConditions(e.Args[0]) + countConditions(e.Args[1])
	case expr.Not:
		return countConditions(e.Args[0])
	}
	return 1
}

func (l *lowering) priority(src snippet) float64 {
	if src.text == "" {
		return 0
	}
	v, problem := l.scope.Constant(l.parse(src))
	if problem != nil || !v.IsNumber() {
		l.fail(src, "write a number or a [define]d one, and put what changes in [show_if ...]", "a priority is a number that never changes")
		return 0
	}
	return v.Float()
}

// rulesOf returns the lowering for a candidate's rules. A storylet's are worked out wherever it is picked, so they see no locals.
func (l *lowering) rulesOf(c *candidate) *lowering {
	if c.pool.block != nil {
		return l
	}
	rules := l.borrow(c.script)
	rules.scope.Private = map[string]*ir.Var{}
	rules.local = func(name string, at snippet) *ir.Var {
		rules.fail(at, "declare it with [var "+name+" = …] instead", "a storylet's rules and title cannot read the local %q", name)
		return nil
	}
	return rules
}

// unlessReady goes on at skip if a candidate's rules do not hold.
func (l *lowering) unlessReady(c *candidate, skip lower.Label) {
	if c.once {
		l.b.Branch(l.b.Binary(ir.Less, value.Bool, ir.Number(0), l.plays(c)), true, skip)
	}
	for _, cond := range c.showIf {
		l.rulesOf(c).unless(cond, skip)
	}
}

// best lowers the search for the candidate to play. Note lowers keeping one as the best so far, and -1 for none.
//
// Candidates of equal standing are a tier. Within one, the lowest key wins: its recency, or if fresh is set, its plays, which then
// come before specificity. A candidate that could not win is passed over without a look at its rules.
func (l *lowering) best(p *pool, fresh bool, note func(i int)) {
	b, done := l.b, l.b.NewLabel()
	all := l.standings(p)
	lowest, key := b.Hold("", value.Number).Reg, b.Hold("", value.Number).Reg
	note(-1)
	b.Set(lowest, ir.Number(math.MaxFloat64))
	for i, s := range all {
		c, skip := p.candidates[s.index], b.NewLabel()
		switch {
		case c.once:
			b.Set(key, ir.Number(0))
		case fresh:
			b.Set(key, l.plays(c))
		default:
			b.Set(key, b.Read(l.recency(c)))
		}
		b.Branch(b.Binary(ir.Less, value.Bool, key.Val(), lowest.Val()), false, skip)
		l.unlessReady(c, skip)
		note(s.index)
		b.Set(lowest, key.Val())
		b.Bind(skip)
		if i+1 < len(all) && (all[i+1].priority != s.priority || !fresh && all[i+1].specificity != s.specificity) {
			b.Branch(b.Binary(ir.Less, value.Bool, lowest.Val(), ir.Number(math.MaxFloat64)), true, done)
		}
		b.Release()
	}
	b.Bind(done)
}

// borrow returns a lowering that puts what is written in a script into the code being made, which may be another's.
func (l *lowering) borrow(s *Script) *lowering {
	other := *l
	other.Script, other.scope.Unit, other.scope.Extra = s, s.Unit, other.function
	return &other
}

// findLocals adds to a scope with private names each local of its script that an expression reads.
func (l *lowering) findLocals(e *expr.Expr, src snippet) {
	expr.Walk(e, func(part *expr.Expr) {
		owner, _, _ := strings.Cut(part.Name, ".")
		for _, name := range [...]string{part.Name, owner} {
			if part.Kind != expr.Variable || l.scope.Private[name] != nil || l.Unit.Var(name) == nil {
				continue
			}
			if v := l.local(name, snippet{name, src.at}); v != nil {
				l.scope.Private[name] = v
			}
		}
	})
}
