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

	timersSkip     bool // some timer may take whatever node is waiting to its way on
	timersComputed bool // some timer's target is an expression
}

// Way says how control gets from one address to another.
type Way uint8

// The ways.
const (
	Step     Way = iota // within a frame
	Pick                // of an option
	Call                // of a label, script or graph; the caller goes on by a Step
	Transfer            // to another script
	Timeout             // from where a timer is started to where it leads
)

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
	case t.Unit.Format == ir.Graph:
		return max(0, t.Unit.Graph.Enter)
	case t.Node == ir.None:
		return 0
	}
	return g.Nodes[t.Node].PC
}

// Waits reports whether time can pass at an address.
func (g *Graph) Waits(pc int32) bool {
	op := g.Code[pc].Op
	return op == ir.Await || op == ir.Sleep || op == ir.Type || g.CommandAt(pc, ir.ControlInput) != nil
}

// Next visits each address that can follow one. It leaves out the ways back to where control
// has already been: a return to its caller, and StoryFlow's to an open loop or to its last line.
func (g *Graph) Next(pc int32, visit func(to int32, way Way)) {
	to := func(pc int32, way Way) {
		if pc > 0 && int(pc) < len(g.Code) {
			visit(pc, way)
		}
	}
	if g.jumps(pc, to) {
		to(pc+1, Step)
	}
	if g.timersSkip && (g.Waits(pc) || g.Code[pc].Op == ir.Call) && g.UnitAt(pc).Format == ir.Dialogue {
		to(g.Nodes[g.Owner(g.nodeAt[pc])].Onward, Step)
	}
}

// jumps visits where an instruction can jump, and reports whether it can also go on at the next.
func (g *Graph) jumps(pc int32, to func(int32, Way)) bool {
	switch in := &g.Code[pc]; in.Op {
	case ir.Jump:
		to(in.C, Step)
		return g.skipsMistake(pc)
	case ir.Return, ir.End, ir.Leave, ir.Pop, ir.Done:
		return false
	case ir.Raise: // what follows an error in its own node would run once that is mended
		if g.Problems[in.A].Severity == diag.Error && int(pc)+1 < len(g.Code) && g.begins[pc+1] != ir.None {
			return g.Nodes[g.nodeAt[pc]].Next == g.begins[pc+1]
		}
	case ir.Goto:
		if g.UnitAt(pc).Format == ir.Dialogue { // after the exit batch that a menu's options share
			return g.options(g.Nodes[g.nodeAt[pc]].Line, func(o *ir.Option) { to(g.Nodes[o.Node].Onward, Step) })
		}
	case ir.Await:
		return g.options(in.A, func(o *ir.Option) { to(o.PC, Pick) })
	case ir.Transfer:
		to(g.Entry(g.Calls[in.A].Target), Transfer)
		return false
	case ir.Call:
		to(g.Entry(g.Calls[in.A].Target), Call)
		for _, exit := range sortedValues(g.Calls[in.A].Exits) {
			to(exit, Step)
		}
	case ir.Enter:
		to(in.C, Call)
	case ir.Delay:
		to(g.Nodes[in.B].Onward, Timeout)
	case ir.Command:
		g.timeouts(pc, to)
	default:
		for i, operand := range in.Operands() {
			if in.Op.Roles()[i] == 'j' {
				to(int32(operand), Step)
			}
		}
	}
	return true
}

// skipsMistake reports whether the jump at an address is the way out of an expression that cannot be evaluated.
// Once that is mended, it can go either way.
func (g *Graph) skipsMistake(pc int32) bool {
	before := &g.Code[max(0, pc-1)]
	return before.Op == ir.Raise && g.Problems[before.A].Code == diag.Eval && g.UnitAt(pc).Format == ir.Dialogue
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
	return mayBeEmpty
}

func (g *Graph) timeouts(pc int32, to func(int32, Way)) {
	if c := g.CommandAt(pc, ir.ControlTimer); c != nil {
		if name, written := Field(c, "target"); written {
			to(g.TimerTarget(g.UnitAt(pc), name), Timeout)
		}
	}
}

// TimerTarget returns the address that a timer of a script leads to, or 0 if it leads to none.
func (g *Graph) TimerTarget(from *ir.Unit, name string) int32 {
	if target, ok := g.Resolve(from, name); ok && name != "" && name != "END" && target.Unit.Format != ir.Graph {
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
	visit := func(pc int32, _ Way) {
		if pc > 0 && !reached[pc] {
			reached[pc], work = true, append(work, pc)
		}
	}
	for _, pc := range roots {
		visit(pc, Step)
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

// Constant returns the value that the instruction at an address loads, if it does.
func (g *Graph) Constant(pc int32) (value.Value, bool) {
	if in := &g.Code[pc]; in.Op == ir.Load {
		return g.Consts[in.B], true
	}
	return value.Value{}, false
}
