package analysis

import (
	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// texts is the options and wordings of a program, by what shows them.
type texts struct {
	// Wordings has each once, though several menus or lines may show it. It leaves out the shuffled ones, any of which may come first.
	Wordings []Wording

	optionOf map[int32]*ir.Option // by node, as the first menu that offers it has it
	ofLine   map[*ir.Line][]Selector
	ofOption map[*ir.Option][]Selector
	filledAt map[int32][]Selector // by address, those of a line whose slot is written there
}

// Wording is a form of an {@if} or a {@vary}, and the line or option that it is written in.
type Wording struct {
	*ir.Wording
	Node int32
}

// Selector says when a line or option shows a wording.
type Selector struct {
	Wording int32 // in [Graph.Wordings]
	slot    ir.Reg
	is      int32
}

// Holds reports whether the wording is in use, in a frame with these tagged slots.
func (s Selector) Holds(frame []value.Value) bool {
	return ir.Taken{Is: s.is}.Holds(frame[s.slot.Index:])
}

// Slot returns the slot that Holds reads.
func (s Selector) Slot() Slot { return SlotOf(s.slot) }

func (g *Graph) findTexts() {
	g.optionOf, g.ofLine, g.ofOption, g.filledAt = map[int32]*ir.Option{}, map[*ir.Line][]Selector{}, map[*ir.Option][]Selector{}, map[int32][]Selector{}
	numbers := map[[2]int32]int32{} // by unit and offset
	selectors := func(node int32, wordings []ir.Wording, args []ir.Slot) (all []Selector) {
		for i := range wordings {
			w := &wordings[i]
			if w.Shuffles {
				continue
			}
			place := [2]int32{g.Nodes[node].Unit, w.Offset}
			if _, ok := numbers[place]; !ok {
				numbers[place], g.Wordings = int32(len(g.Wordings)), append(g.Wordings, Wording{w, node})
			}
			all = append(all, Selector{numbers[place], args[w.Arg].Reg, w.Is})
		}
		return all
	}
	for i := range g.Lines {
		line := &g.Lines[i]
		if line.Extra != nil && line.Extra.Wordings != nil {
			g.ofLine[line] = selectors(line.Node, line.Extra.Wordings, line.Args)
			g.findFills(line)
		}
		for j := range line.Options {
			o := &line.Options[j]
			if g.optionOf[o.Node] == nil {
				g.optionOf[o.Node] = o
			}
			if o.Wordings != nil {
				g.ofOption[o] = selectors(o.Node, o.Wordings, o.Args)
			}
		}
	}
}

func (g *Graph) findFills(line *ir.Line) {
	bySlot := map[Slot][]Selector{}
	for _, s := range g.ofLine[line] {
		bySlot[s.Slot()] = append(bySlot[s.Slot()], s)
	}
	for pc := line.Eval; pc < line.Show; pc++ {
		g.Frame(pc, func(slot Slot, write bool) {
			if write && bySlot[slot] != nil {
				g.filledAt[pc] = append(g.filledAt[pc], bySlot[slot]...)
			}
		})
	}
}

// LineWordings returns the selectors of a line's wordings.
func (g *Graph) LineWordings(line *ir.Line) []Selector {
	if line.Extra == nil {
		return nil
	}
	return g.ofLine[line]
}

// OptionWordings returns the selectors of an option's wordings.
func (g *Graph) OptionWordings(o *ir.Option) []Selector {
	if o.Wordings == nil {
		return nil
	}
	return g.ofOption[o]
}

// FilledAt returns the selectors of a line whose slot the instruction at an address writes.
func (g *Graph) FilledAt(pc int32) []Selector { return g.filledAt[pc] }

// Option returns the option that a node is, or nil if no menu offers it.
func (g *Graph) Option(node int32) *ir.Option { return g.optionOf[node] }

// IsText reports whether a node is a line, or an option that some menu offers.
func (g *Graph) IsText(node int32) bool {
	n := &g.Nodes[node]
	return n.Kind == anchor.Line || n.Kind == anchor.Option && g.optionOf[node] != nil
}
