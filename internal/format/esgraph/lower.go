package esgraph

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/value"
)

type lowering struct {
	*Graph
	b     *lower.Builder
	links Links
	pure  *lower.Pure

	under  []int // nil if the stack of the walk is kept at run time
	stacks []pending

	first    lower.Label // of node 0; the others follow
	leave    lower.Label
	emitted  []bool
	inverted []bool
	later    []func() // code that something jumps to and that is not made yet
	spawn    []ir.Reg
}

// Lower gives the graph its code.
func (g *Graph) Lower(b *lower.Builder, links Links) {
	if g.Unit.Broken != nil {
		return
	}
	l := &lowering{Graph: g, b: b, links: links, emitted: make([]bool, len(g.nodes)), inverted: make([]bool, len(g.nodes))}
	l.resolveNodes()
	l.resolveEdges()
	l.under, l.stacks = l.staticStacks()
	b.Begin(g.Unit)
	l.preparePure()
	l.first, l.leave = b.NewLabels(len(g.nodes)), b.NewLabel()
	for i := range g.nodes {
		l.prepare(&g.nodes[i])
	}
	for i := range g.nodes {
		if g.nodes[i].Class == Entry {
			l.entry(i)
		}
		for len(l.later) > 0 {
			next := l.later[len(l.later)-1]
			l.later = l.later[:len(l.later)-1]
			next()
		}
	}
	b.Bind(l.leave)
	b.Emit(ir.Instr{Op: ir.Leave})
	b.Finish()
	l.noteUnreachable()
	l.noteLeftovers()
}

// prepare gives a node the slots for its outputs.
func (l *lowering) prepare(n *node) {
	if n.kind == "entity.spawn" && n.Class != "" {
		if _, ok := l.links.Prefab(n.setting("prefab")); !ok {
			l.b.Note(diag.As(l.missingPrefab(n), diag.Error))
		}
	}
	for i, port := range n.Out {
		switch {
		case n.kind == "graph.input":
			n.stored = append(n.stored, l.Unit.Graph.Inputs[i].Reg)
		case n.Class != Pure:
			n.stored = append(n.stored, l.Unit.Keep(ir.Slot{Name: port.Name, Reg: ir.Reg{Kind: port.Type.Kind()}, Node: n.index}, value.Value{}))
		}
	}
}

func (l *lowering) noteUnreachable() {
	fed := make([]bool, len(l.nodes))
	for e := range l.doc.Get("edges").All {
		if to := l.usable(e.Get("to").Str()); to >= 0 && e.Get("toPort").Str() == "" {
			fed[to] = true
		}
	}
	for i := range l.nodes {
		if n := &l.nodes[i]; n.Class == Exec && !fed[i] && !l.emitted[i] {
			l.b.Note(l.at(n, diag.Mended(diag.Warnf(diag.Unreachable, "no exec wire leads to this node"), "wire it, or delete it")))
		}
	}
}

func (l *lowering) at(n *node, d *diag.Diagnostic) *diag.Diagnostic {
	return l.b.LocateIn(n.index, n.json.Offset, d)
}

func (l *lowering) missingPrefab(n *node) *diag.Diagnostic {
	return l.at(n, diag.Warnf(diag.MissingPrefab, "there is no prefab %q that can be loaded", n.setting("prefab")))
}

func (l *lowering) entry(i int) {
	n, info := &l.nodes[i], l.Unit.Graph
	e := ir.Entry{PC: l.walkFrom(i)}
	l.b.Nodes[n.index].PC = e.PC
	if len(n.stored) > 0 {
		e.Outputs = n.stored[0].Index
	}
	name := n.setting("type")
	switch n.kind {
	case "event.start":
		info.Start = append(info.Start, e)
	case "event.update":
		info.Update = append(info.Update, e)
	case "event.destroy":
		info.Destroy = append(info.Destroy, e)
	case "graph.input":
		info.Enter = e.PC
	default:
		if info.On == nil {
			info.On = map[string][]ir.Entry{}
		}
		if name != "" {
			info.On[name] = append(info.On[name], e)
		}
	}
}

// walkFrom lowers a walk that starts with an empty stack at a node's first pin, and returns its address.
func (l *lowering) walkFrom(i int) int32 {
	n := &l.nodes[i]
	l.b.Within(n.index)
	pc := l.b.Here()
	if l.b.Debug && n.Class == Entry {
		l.b.Emit(ir.Instr{Op: ir.Trace, A: n.index})
	}
	if n.next[0] < 0 {
		l.b.Emit(ir.Instr{Op: ir.Leave})
		return pc
	}
	if l.under == nil {
		l.b.EmitTo(ir.Instr{Op: ir.Push}, l.leave)
	}
	l.chain(i, n.next[0])
	return pc
}

// chain lowers nodes one after another, from next, which node from leads to, until control leaves by a jump.
func (l *lowering) chain(from, next int) {
	for {
		if next < 0 {
			next = l.popped(from)
			if next < 0 {
				return
			}
		}
		n := &l.nodes[next]
		switch {
		case !l.emitted[next]:
			l.emitted[next] = true
			l.b.Bind(l.first + lower.Label(next))
			l.b.BeginNode(n.index)
			from, next = next, l.activate(next)
		case n.kind == "flow.while" && l.under != nil && !n.starved && !l.inverted[next]:
			l.inverted[next] = true // testing here too saves the loop a jump on every pass
			l.b.Activate(n.index)
			l.pure.Activate()
			l.b.Branch(l.input(n, 0), true, l.body(next))
			from, next = next, n.next[1]
		default:
			l.b.Jump(l.first + lower.Label(next))
			return
		}
	}
}

// popped returns the node that runs when the chain of node from ends. If that is not known, it lowers the ending and returns -1.
func (l *lowering) popped(from int) int {
	switch {
	case l.under == nil:
		l.b.Emit(ir.Instr{Op: ir.Pop})
	case l.under[from] == 0:
		l.b.Emit(ir.Instr{Op: ir.Leave})
	default:
		return l.stacks[l.under[from]].node
	}
	return -1
}

// label returns where to jump to go from one node to the next, or to end its chain.
func (l *lowering) label(from, next int) lower.Label {
	if next >= 0 {
		l.later = append(l.later, func() {
			if !l.emitted[next] {
				l.chain(from, next)
			}
		})
		return l.first + lower.Label(next)
	}
	end := l.b.NewLabel()
	l.later = append(l.later, func() {
		l.b.Bind(end)
		l.b.Within(l.nodes[from].index)
		l.chain(from, -1)
	})
	return end
}

func (l *lowering) body(while int) lower.Label {
	if next := l.nodes[while].next[0]; next >= 0 {
		return l.label(while, next)
	}
	return l.first + lower.Label(while)
}

// activate lowers what a node does, and returns the node that then follows it, or -1 for the end of its chain.
func (l *lowering) activate(i int) int {
	b, n := l.b, &l.nodes[i]
	if n.starved {
		b.Raise(l.at(n, diag.Warnf(diag.BadWire, "this node does not run, because an input comes from a node that cannot")))
		return -1
	}
	l.pure.Activate()
	switch n.kind {
	case "flow.branch":
		b.Branch(l.input(n, 0), false, l.label(i, n.next[1]))
	case "flow.while":
		b.Branch(l.input(n, 0), false, l.label(i, n.next[1]))
		if n.next[0] < 0 {
			return i
		}
		if l.under == nil {
			b.EmitTo(ir.Instr{Op: ir.Push}, l.first+lower.Label(i))
		}
	case "flow.sequence":
		return l.sequence(i)
	case "flow.delay":
		l.delay(i)
		return -1
	case "var.set":
		if v, in := l.Unit.Var(n.setting("name")), l.input(n, 0); v != nil {
			b.Set(v.Reg, in)
		}
	case "graph.output":
		for port, out := range l.Unit.Graph.Outputs {
			b.Set(out.Reg, l.input(n, port))
		}
		return -1
	case "graph.call":
		return l.call(n)
	case "entity.spawn":
		l.spawnPrefab(n)
	default:
		for port, out := range l.callVerb(n, ^uint64(0)) {
			b.Set(n.stored[port], out)
		}
	}
	return n.next[0]
}

func (l *lowering) sequence(i int) int {
	wired := slices.DeleteFunc(slices.Clone(l.nodes[i].next), func(next int) bool { return next < 0 })
	if len(wired) == 0 {
		return -1
	}
	for _, next := range slices.Backward(wired[1:]) {
		to := l.label(i, next)
		if l.under == nil {
			l.b.EmitTo(ir.Instr{Op: ir.Push}, to)
		}
	}
	return wired[0]
}

func (l *lowering) delay(i int) {
	b, n := l.b, &l.nodes[i]
	running := l.Unit.Keep(ir.Slot{Name: "timer", Reg: ir.Reg{Kind: value.Bool}, Node: n.index, Holds: ir.HoldsTimer}, value.Value{})
	b.Branch(running.Val(), true, l.label(i, -1))
	seconds := b.Slot(b.Convert(l.input(n, 0), value.Number)).Shared()
	b.Branch(b.Binary(ir.Less, value.Bool, ir.Number(0), seconds), false, l.label(i, n.next[0]))
	b.Emit(ir.Instr{Op: ir.Delay, A: running.Index, B: n.index, C: seconds.Index})
	l.later = append(l.later, func() { b.Nodes[n.index].Onward = l.walkFrom(i) })
}

func (l *lowering) spawnPrefab(n *node) {
	path, ok := l.links.Prefab(n.setting("prefab"))
	if !ok {
		l.b.Raise(l.missingPrefab(n))
		return
	}
	for port := range n.In {
		if port == len(l.spawn) {
			l.spawn = append(l.spawn, l.Unit.Alloc(value.Number, value.Value{}))
		}
	}
	for port, to := range l.spawn {
		l.b.Set(to, l.input(n, port))
	}
	l.b.Emit(ir.Instr{Op: ir.Spawn, A: n.stored[0].Index, B: l.spawn[0].Index, K: uint64(l.b.Intern(&l.b.Prefabs, path))})
}

func (l *lowering) call(n *node) int {
	b, callee := l.b, l.links.Graph(n.setting("graph"))
	if callee.Start == ir.None {
		d := l.at(n, diag.Mended(diag.Warnf(diag.MissingNode, "the graph %q cannot be called: it has no Inputs node", callee.Name), "add an input or an output to it"))
		b.Note(diag.As(d, diag.Error))
		b.Raise(d)
		return -1
	}
	frame := l.Unit.Keep(ir.Slot{Name: "frame", Reg: ir.Reg{Kind: value.Int}, Node: n.index, Holds: ir.HoldsFrame, Unit: callee.Index}, value.Value{}).Index
	b.Emit(ir.Instr{Op: ir.Frame, A: frame, B: callee.Index})
	for port, in := range callee.Graph.Inputs {
		arg := ir.Constant(in.Default)
		if n.wires[port].node >= 0 || n.json.Get("literals").Get(in.Name) != nil {
			arg = l.input(n, port)
		}
		arg = b.Convert(arg, in.Kind)
		if in.Kind.Unboxed() {
			b.Emit(ir.Instr{Op: ir.Arg, A: frame, B: in.Index, C: b.Slot(arg).Index})
		} else {
			b.Emit(ir.Instr{Op: ir.ArgV, A: frame, B: in.Index, C: b.Tagged(arg).Index})
		}
	}
	b.Emit(ir.Instr{Op: ir.Enter, A: frame, B: callee.Index})
	for port, out := range callee.Graph.Outputs {
		result := ir.Instr{Op: ir.ResultV, A: n.stored[port].Index, B: frame, C: out.Index}
		if out.Kind.Unboxed() {
			result.Op = ir.Result
		}
		b.Emit(result)
	}
	return n.next[0]
}

// Link points each graph call at its callee, once every graph has its code.
func Link(p *ir.Program) {
	for i := range p.Code {
		if in := &p.Code[i]; in.Op == ir.Enter {
			in.C = p.Units[in.B].Graph.Enter
		}
	}
}
