package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
)

// unreachable reports the first node of each stretch that nothing leads to. Lowering has done so for graphs.
func (c *checker) unreachable() {
	c.reached = c.Reach(slices.Concat(c.entries(), c.misspelt(), c.unreadLabels()))
	excused := slices.Clone(c.reached)
	c.uncalled(excused)
	for i := range c.Nodes {
		if n := &c.Nodes[i]; n.Lends {
			c.Spread(excused, n.PC)
		}
	}
	ledTo := make([]bool, len(c.Code)) // by other code that is cut off
	for pc := range int32(len(c.Code)) {
		if node := c.NodeAt(pc); !c.reached[pc] && node != ir.None && !c.reached[c.Nodes[c.Owner(node)].PC] && !c.bareArrow(node) {
			c.Next(pc, func(to int32, _ ir.Way) { ledTo[to] = ledTo[to] || to != c.Nodes[c.Owner(node)].PC })
		}
	}
	for _, inCycle := range []bool{false, true} {
		for node := range int32(len(c.Nodes)) {
			n := &c.Nodes[node]
			if n.PC == 0 || excused[n.PC] || ledTo[n.PC] && !inCycle || n.Kind == anchor.Option || !c.Units[n.Unit].Story || c.Units[n.Unit].OnlyDeclares && !n.InFunction || c.bareArrow(node) {
				continue
			}
			c.add(c.cutOff(node))
			c.Spread(excused, n.PC)
		}
	}
}

// uncalled reports each function that no script calls, and excuses its code. The game may well ask for a derived variable.
func (c *checker) uncalled(excused []bool) {
	for _, d := range c.Definitions {
		if d.Function == nil {
			continue
		}
		c.Spread(excused, c.Entry(d.Function.Target))
		if !d.Function.Derived && !d.Function.Used && !c.unreadHas(d.Name) {
			unused := diag.Mended(diag.Warnf(diag.Unused, "no script calls the function %q", d.Name), "remove it, unless the game itself does")
			c.add(d.File.At(int(d.Offset), len(d.Name), unused))
		}
	}
}

// misspelt returns the labels that a target which leads nowhere was probably meant for. That is one mistake, and it has been reported.
func (c *checker) misspelt() []int32 {
	var meant []int32
	for _, d := range c.findings {
		quoted, suggests := strings.CutPrefix(strings.TrimSuffix(d.Mend, "?"), "did you mean ")
		label, err := strconv.Unquote(quoted)
		if d.Code != diag.MissingNode || !suggests || err != nil {
			continue
		}
		for _, u := range c.Units {
			if node, ok := u.Labels.Exact(label); ok && (u.Name == d.Script || strings.Contains(d.Message, strconv.Quote(u.Name))) {
				meant = append(meant, c.Nodes[node].PC)
			}
		}
	}
	return meant
}

// unreadLabels returns the labels that text which could not be read may lead to.
func (c *checker) unreadLabels() []int32 {
	return slices.DeleteFunc(c.Labels(), func(pc int32) bool { return c.Begins(pc) == ir.None || !c.unreadHas(c.Nodes[c.Begins(pc)].Name) })
}

// bareArrow reports whether a node is only a `-> target`, which writers put after a menu to be safe.
func (c *checker) bareArrow(node int32) bool {
	return c.Nodes[node].Arrow && c.Nodes[node].Visits == ir.None
}

func (c *checker) cutOff(node int32) *diag.Diagnostic {
	n := &c.Nodes[node]
	u := c.Units[n.Unit]
	f, _ := u.Source(int(n.Offset))
	d := diag.Mended(diag.Warnf(diag.Unreachable, "nothing leads to this node"), "lead to it, or remove it")
	switch named := n.Visits != ir.None; {
	case f == u.Overlay && !named:
		d = diag.Mended(diag.Warnf(diag.Unreachable, "this overlay node has no id, so it changes no line"), "give it the label or [id] of a line of "+u.File.Name)
	case f == u.Overlay && n.ID == n.Label:
		others := func() []string {
			return slices.DeleteFunc(u.Labels.All(), func(name string) bool { return name == n.ID })
		}
		d = suggesting(diag.Warnf(diag.Unreachable, "no line of %s has the id %q, and nothing leads to it", u.File.Name, n.ID), c.nearest(n.ID, others), "give the line a label or an [id]")
	case source.IsText(f.Name) && named:
		d = diag.Mended(diag.Warnf(diag.Unreachable, "nothing leads to %q", n.Name), "lead to it with -> "+n.Name+", or remove it")
	case source.IsText(f.Name):
		d = diag.Mended(diag.Warnf(diag.Unreachable, "nothing leads to this line"), "the story leaves above it: give it a label and lead to that, or remove it")
	}
	return c.PlaceNode(node, d)
}

// fallsThrough reports each called label that the lines above it run into.
func (c *checker) fallsThrough() {
	called := map[int32]bool{} // by node, whether its own script calls it
	for pc := range c.Code {
		if in := &c.Code[pc]; in.Op == ir.Call && c.Calls[in.A].Unit != nil && c.Calls[in.A].Unit.RunsOn {
			target := c.Calls[in.A].Target
			called[target.Node] = called[target.Node] || target.Label
		}
	}
	// Another script may call a label as one way into a story. That is a subroutine only among others.
	subroutine := func(node, above int32) bool {
		byLabel, isCalled := called[node]
		if !isCalled {
			return false
		}
		section, _ := c.Units[c.Nodes[above].Unit].Labels.Exact(c.Nodes[above].Label)
		_, neighbour := called[section]
		return byLabel || neighbour && c.Nodes[above].Label != ""
	}
	for pc := range int32(len(c.Code)) {
		if !c.reached[pc] || len(called) == 0 {
			continue
		}
		c.Next(pc, func(to int32, way ir.Way) {
			named := c.Code[pc].Op == ir.Jump && c.Code[pc].X == ir.ToNamed || c.Leads[pc] != nil
			if way != ir.ByStep || to < pc || !subroutine(c.Begins(to), c.NodeAt(pc)) || c.UnitAt(pc).Broken != nil || named {
				return
			}
			d := diag.Warnf(diag.FallsThrough, "the story runs on into %q from the lines above, though it is called as a subroutine", c.Nodes[c.Begins(to)].Name)
			c.add(c.PlaceNode(c.Begins(to), diag.Mended(d, "end the lines above with -> END, [return] or another ->")))
		})
	}
}
