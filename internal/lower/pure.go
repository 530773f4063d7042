package lower

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// inlineLimit is the largest tree of pure nodes that is lowered again for each activation that shares it.
const inlineLimit = 48

// MaxChain is the most pure nodes that may feed one another in a row. Lowering them recurses.
const MaxChain = 10_000

// Pure lowers the pure nodes of a graph so that each runs at most once in an activation.
//
// Usually a pure node is lowered in place, and its slot remembered until the
// activation ends. If that would copy a large shared subgraph again and again,
// or the wires form a cycle, every node with several readers becomes a
// subroutine instead, which notes in the frame that it has run.
type Pure struct {
	b       *Builder
	readers []int32
	memo    map[int][]ir.Val
	subs    map[int]*subroutine // nil while lowering in place
	epoch   ir.Reg
	depth   int
	// Cycle returns the problem to raise when a node is reached while it is being evaluated.
	Cycle func(node int) *diag.Diagnostic
}

type subroutine struct {
	start Label
	ran   ir.Reg
	outs  []ir.Val
}

// NewPure prepares for n nodes. Inputs returns the nodes that a node reads, once per wire.
func NewPure(b *Builder, n int, inputs func(node int) []int, pure func(node int) bool) *Pure {
	p := &Pure{b: b, readers: make([]int32, n), memo: map[int][]ir.Val{}}
	for node := range n {
		for _, from := range inputs(node) {
			p.readers[from]++
		}
	}
	const open, endless = -1, 1 << 30
	sizes, large := make([]int, n), false
	var size func(node int) int
	size = func(node int) int {
		if sizes[node] == open {
			return endless
		}
		if sizes[node] == 0 && pure(node) {
			sizes[node] = open
			total := 1
			for _, from := range inputs(node) {
				total = min(total+size(from), endless-1)
			}
			sizes[node] = total
			large = large || total > inlineLimit && p.readers[node] > 1
		}
		return sizes[node]
	}
	for node := range n {
		size(node)
	}
	if large {
		p.subs, p.epoch = map[int]*subroutine{}, b.unit.Alloc(value.Int, value.OfInt(2))
	}
	return p
}

// Activate forgets what has been evaluated.
func (p *Pure) Activate() {
	clear(p.memo)
	if p.subs != nil {
		p.b.Emit(ir.Instr{Op: ir.IntAddK, A: p.epoch.Index, B: p.epoch.Index, K: 2})
	}
}

// Outputs returns the outputs of a pure node, which have these kinds, calling lower if they are not at hand.
func (p *Pure) Outputs(node int, kinds []value.Kind, lower func() []ir.Val) []ir.Val {
	if p.depth == MaxChain {
		return p.tooLong(kinds)
	}
	p.depth++
	defer func() { p.depth-- }()
	if p.readers[node] <= 1 {
		return lower()
	}
	if p.subs != nil {
		return p.call(node, kinds, lower)
	}
	outs, ok := p.memo[node]
	if !ok {
		outs = lower()
		for i := range outs {
			outs[i] = outs[i].Shared()
		}
		p.memo[node] = outs
	}
	return outs
}

func (p *Pure) tooLong(kinds []value.Kind) []ir.Val {
	p.b.Report(0, diag.Mended(diag.Errorf(diag.Limit, "this node reads a chain of more than %d nodes", MaxChain), "keep a result from its middle in a variable"))
	outs := make([]ir.Val, len(kinds))
	for i, kind := range kinds {
		outs[i] = ir.Zero(kind)
	}
	return outs
}

func (p *Pure) call(node int, kinds []value.Kind, lower func() []ir.Val) []ir.Val {
	b := p.b
	sub := p.subs[node]
	if sub == nil {
		sub = &subroutine{start: b.NewLabel(), ran: b.unit.Alloc(value.Int, value.Value{})}
		for _, kind := range kinds {
			sub.outs = append(sub.outs, b.unit.Alloc(kind, value.Value{}).Val())
		}
		p.subs[node] = sub
		past, temps := b.NewLabel(), b.temps
		b.Jump(past)
		b.Bind(sub.start)
		b.temps = [2]pool{} // its callers' temporaries are live
		for i, out := range lower() {
			b.Set(sub.outs[i].Reg, out)
		}
		b.temps = temps
		b.Emit(ir.Instr{Op: ir.Done, A: sub.ran.Index, B: p.epoch.Index})
		b.Bind(past)
	}
	cycle, after := b.NewLabel(), b.NewLabel()
	b.EmitTo(ir.Instr{Op: ir.Once, A: sub.ran.Index, B: p.epoch.Index}, sub.start)
	b.OnFault(cycle)
	b.Jump(after)
	b.Bind(cycle)
	b.Raise(p.Cycle(node))
	for _, out := range sub.outs {
		b.Set(out.Reg, ir.Zero(out.Kind))
	}
	b.Bind(after)
	outs := make([]ir.Val, len(sub.outs))
	for i, out := range sub.outs { // a zero read in a cycle must not change when the node finishes
		outs[i] = b.Temp(out.Kind).Val()
		b.Set(outs[i].Reg, out)
	}
	return outs
}

// Cycles returns one node of each cycle among n nodes, in order.
func Cycles(n int, inputs func(node int) []int, pure func(node int) bool) []int {
	const unseen, open, closed, reported = 0, 1, 2, 3
	var found []int
	seen := make([]uint8, n)
	var visit func(node int)
	visit = func(node int) {
		if seen[node] == open {
			seen[node], found = reported, append(found, node)
		}
		if seen[node] != unseen || !pure(node) {
			return
		}
		seen[node] = open
		for _, from := range inputs(node) {
			visit(from)
		}
		seen[node] = closed
	}
	for node := range n {
		visit(node)
	}
	return found
}
