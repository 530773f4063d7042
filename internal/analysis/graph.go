// Package analysis works out, without running anything, where a lowered program can go and what it reads and writes.
// It looks only at code, so each answer holds for dialogue, StoryFlow and graphs alike.
// The checker and the route search are built on it.
package analysis

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/value"
)

// Graph is a program as addresses and the ways between them, where every condition can go either way.
type Graph struct {
	*project.Project
	// Variables is the program's shared slots and then its visit counts, which this package takes for further slots.
	Variables []ir.Var

	nodeAt []int32 // by address, the node that its code was made for
	begins []int32 // by address, the node or option that begins there, or None

	texts
	wayOn map[int32][]int32 // by node, the places that the exit which its options share goes on at

	timersSkip     bool // some timer may take whatever node is waiting to its way on
	timersComputed bool // some timer's target is an expression
}

// New prepares a project for questions.
func New(p *project.Project) *Graph {
	g := &Graph{Project: p, nodeAt: make([]int32, len(p.Code)), begins: slices.Repeat([]int32{ir.None}, len(p.Code))}
	g.Variables = slices.Grow(slices.Clip(p.Shared), len(p.Counted))
	for i, node := range p.Counted {
		g.Variables = append(g.Variables, ir.Var{Reg: ir.Reg{Index: g.countSlot(int32(i))}, Role: ir.VisitCount, Node: node})
	}
	node, marks := int32(ir.None), p.Marks
	for pc := range p.Code {
		for ; len(marks) > 0 && int(marks[0].PC) <= pc; marks = marks[1:] {
			node = marks[0].Node
		}
		g.nodeAt[pc] = node
	}
	for i := range p.Nodes {
		if pc := p.Nodes[i].PC; pc > 0 && int(pc) < len(p.Code) {
			g.begins[pc] = int32(i)
		}
	}
	g.wayOn = map[int32][]int32{}
	for pc := range p.Code {
		if in := &p.Code[pc]; in.Op == ir.Place {
			node := p.Owner(g.nodeAt[pc])
			g.wayOn[node] = append(g.wayOn[node], in.C)
		}
	}
	g.findTexts()
	for i := range p.Commands {
		if c := &p.Commands[i]; c.Control == ir.ControlTimer {
			target, written := Field(c, "target")
			g.timersComputed = g.timersComputed || !written
			g.timersSkip = g.timersSkip || !written || target == "NEXT"
		}
	}
	return g
}

// Field returns a field of a command, and false if it is only known at run time.
func Field(c *ir.Presented, name string) (string, bool) {
	return c.Args.Field(name).String(), !slices.ContainsFunc(c.Dynamic, func(b ir.Binding) bool { return b.Name == name })
}

// CommandAt returns the engine's own command of that kind if it is at an address, and else nil.
func (g *Graph) CommandAt(pc int32, control ir.Control) *ir.Presented {
	if in := &g.Code[pc]; in.Op == ir.Command && g.Commands[in.A].Control == control {
		return &g.Commands[in.A]
	}
	return nil
}

// NodeAt returns the node whose code holds an address, or None.
func (g *Graph) NodeAt(pc int32) int32 { return g.nodeAt[pc] }

// Begins returns the node or option whose code begins at an address, or None.
func (g *Graph) Begins(pc int32) int32 { return g.begins[pc] }

// UnitAt returns the script or graph whose code holds an address, or nil.
func (g *Graph) UnitAt(pc int32) *ir.Unit {
	if g.nodeAt[pc] == ir.None {
		return nil
	}
	return g.Units[g.Nodes[g.nodeAt[pc]].Unit]
}

// Entry returns the address at which a target begins, or 0 if it has none.
func (g *Graph) Entry(t ir.Target) int32 {
	switch {
	case t.Unit.Graph != nil:
		return max(0, t.Unit.Graph.Enter)
	case t.Node == ir.None:
		return 0
	}
	return g.Nodes[t.Node].PC
}

// Waits reports whether time can pass at an address.
func (g *Graph) Waits(pc int32) bool { return g.Effects(pc).Has(ir.Waits) }

// Next visits each address that can follow one. It leaves out the ways back to where control
// has already been: a return to its caller, and StoryFlow's to an open loop or to its last line.
func (g *Graph) Next(pc int32, visit func(to int32, way ir.Way)) {
	to := func(pc int32, way ir.Way) {
		if pc > 0 && int(pc) < len(g.Code) {
			visit(pc, way)
		}
	}
	if g.jumps(pc, to) {
		to(pc+1, ir.ByStep)
	}
	if g.timersSkip && (g.Waits(pc) || g.Code[pc].Op == ir.Call) && g.UnitAt(pc).Prose {
		to(g.Nodes[g.Owner(g.nodeAt[pc])].Onward, ir.ByStep)
	}
}

// jumps visits where an instruction can jump, and reports whether it can also go on at the next.
func (g *Graph) jumps(pc int32, to func(int32, ir.Way)) bool {
	in := &g.Code[pc]
	goesOn := !in.Op.Effects().Has(ir.Stops)
	operands := in.Operands()
	for i, use := range in.Op.Uses() {
		index := int32(operands[i])
		switch use {
		case ir.JumpsTo:
			to(index, ir.ByStep)
		case ir.AMenu:
			goesOn = g.options(index, func(o *ir.Option) { to(o.PC, ir.ByPick) })
		case ir.ACommand:
			g.timeouts(pc, to)
		case ir.ACall:
			g.callWays(&g.Calls[index], goesOn, to)
		}
	}
	for _, lead := range g.Leads[pc] {
		if lead.PC != 0 {
			to(lead.PC, lead.Way)
		} else {
			to(g.Entry(lead.Target), lead.Way)
		}
	}
	switch {
	case in.Op == ir.Jump:
		return in.X == ir.PastMistake
	case in.Op == ir.Goto && in.X == ir.ToOption:
		for _, place := range g.wayOn[g.nodeAt[pc]] {
			to(place, ir.ByStep)
		}
		return g.options(g.Nodes[g.nodeAt[pc]].Line, func(*ir.Option) {})
	case in.Op == ir.Enter:
		to(in.C, ir.ByCall)
	case in.Op == ir.Delay:
		to(g.Nodes[in.B].Onward, ir.ByTimeout)
	case g.Raised(pc) != "" && int(pc)+1 < len(g.Code) && g.begins[pc+1] != ir.None:
		return g.Nodes[g.nodeAt[pc]].Next == g.begins[pc+1] // what follows an error would run once that is mended
	}
	return goesOn
}

func (g *Graph) callWays(c *ir.ScriptCall, comesBack bool, to func(int32, ir.Way)) {
	way := ir.ByTransfer
	if comesBack {
		way = ir.ByCall
	}
	if c.Unit != nil { // a computed target has leads instead
		to(g.Entry(c.Target), way)
	}
	for _, exit := range sortedValues(c.Exits) {
		to(exit, ir.ByStep)
	}
}

// Raised returns the code of the error that the instruction at an address stops with, or "".
func (g *Graph) Raised(pc int32) diag.Code {
	if in := &g.Code[pc]; in.Op == ir.Raise && g.Problems[in.A].Severity == diag.Error {
		return g.Problems[in.A].Code
	}
	return ""
}

func sortedValues(m map[string]int32) []int32 {
	var values []int32
	for _, v := range m {
		values = append(values, v)
	}
	slices.Sort(values)
	return values
}

// options visits the options of a line, and reports whether it can be left with none to pick.
func (g *Graph) options(line int32, visit func(*ir.Option)) bool {
	mayBeEmpty := true
	for i := range g.Lines[line].Options {
		o := &g.Lines[line].Options[i]
		visit(o)
		mayBeEmpty = mayBeEmpty && (o.Shown != ir.None || o.Disabled != ir.None || o.Once != ir.None)
	}
	return mayBeEmpty || g.Lines[line].Rows() != ir.None
}

func (g *Graph) timeouts(pc int32, to func(int32, ir.Way)) {
	if c := g.CommandAt(pc, ir.ControlTimer); c != nil {
		if name, written := Field(c, "target"); written {
			to(g.TimerTarget(g.UnitAt(pc), name), ir.ByTimeout)
		}
	}
}

// TimerTarget returns the address that a timer of a script leads to, or 0 if it leads to none.
func (g *Graph) TimerTarget(from *ir.Unit, name string) int32 {
	if target, ok := g.Resolve(from, name); ok && name != "" && name != "END" && target.Unit.Story {
		return g.Entry(target)
	}
	return 0
}

// Labels returns the address of each node that a target can name.
func (g *Graph) Labels() []int32 {
	var pcs []int32
	for i := range g.Nodes {
		if n := &g.Nodes[i]; n.Visits != ir.None {
			pcs = append(pcs, n.PC)
		}
	}
	return pcs
}

// Reach returns, by address, whether control can get there from one of the roots.
func (g *Graph) Reach(roots []int32) []bool {
	reached := make([]bool, len(g.Code))
	if g.timersComputed {
		roots = slices.Concat(roots, g.Labels())
	}
	g.Spread(reached, roots...)
	return reached
}

// Spread marks the addresses that can be reached from roots without passing one that is marked already.
func (g *Graph) Spread(reached []bool, roots ...int32) {
	var work []int32
	visit := func(pc int32, _ ir.Way) {
		if pc > 0 && !reached[pc] {
			reached[pc], work = true, append(work, pc)
		}
	}
	for _, pc := range roots {
		visit(pc, ir.ByStep)
	}
	for len(work) > 0 {
		pc := work[len(work)-1]
		work = work[:len(work)-1]
		g.Next(pc, visit)
	}
}

// Events returns the addresses at which the world starts a graph: its Start, Every frame, Destroy and On event nodes.
func (g *Graph) Events() []int32 {
	var pcs []int32
	for _, u := range g.Units {
		if u.Graph == nil {
			continue
		}
		entries := slices.Concat(u.Graph.Start, u.Graph.Update, u.Graph.Destroy)
		for _, list := range u.Graph.On {
			entries = append(entries, list...)
		}
		for _, e := range entries {
			pcs = append(pcs, e.PC)
		}
	}
	slices.Sort(pcs)
	return pcs
}

// Constant returns the value that is written into the instruction at an address, if one is.
func (g *Graph) Constant(pc int32) (value.Value, bool) {
	in := &g.Code[pc]
	operands, uses := in.Operands(), in.Op.Uses()
	for i, use := range uses {
		switch {
		case use == ir.AConstant:
			return g.Consts[operands[i]], true
		case use == ir.APhrase:
			return g.Say(int(operands[i]), 0), true
		case i < 3:
		case use == ir.AnInteger && uses[1] != ir.ReadsV, use == ir.SomeBits && in.K < 1<<32:
			return value.OfInt(int64(in.K)), true
		case use == ir.ANumber, use == ir.SomeBits:
			return value.OfNumber(in.Float()), true
		}
	}
	return value.Value{}, false
}
