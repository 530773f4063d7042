package analysis

import "github.com/weft/weft/internal/ir"

// Doomed returns, by address, whether a story that gets there with no timer running can never leave its script or end,
// whichever way each condition goes. Stops may name further addresses at which it can end.
func (g *Graph) Doomed(stops func(pc int32) bool) []bool {
	var ends, returns []int32
	for pc := range int32(len(g.Code)) {
		switch in := &g.Code[pc]; {
		case g.UnitAt(pc) == nil || g.mayEnd(pc) || stops != nil && stops(pc):
			ends = append(ends, pc)
		case in.Op.Effects().Has(ir.Returns) || in.Op == ir.Leave || in.Op == ir.Done:
			returns = append(returns, pc)
		}
	}
	backward := func(intoCalls bool) *Edges {
		return NewEdges(len(g.Code), func(pc int32, add func(int32)) {
			g.Next(pc, func(to int32, way ir.Way) {
				if intoCalls || way != ir.ByCall { // a callee's return only comes back here
					add(to)
				}
			})
		}).Reversed()
	}
	toEnd, toReturn := backward(true).Distances(ends), backward(false).Distances(returns)
	doomed := make([]bool, len(g.Code))
	for pc := range doomed {
		doomed[pc] = toEnd[pc] < 0 && toReturn[pc] < 0
	}
	return doomed
}

// mayEnd reports whether a story can end at an address, or go somewhere that the code does not say.
func (g *Graph) mayEnd(pc int32) bool {
	switch in := &g.Code[pc]; in.Op {
	case ir.End:
		return true
	case ir.Goto:
		return in.X == ir.ToLoop || in.X == ir.ToLastLine
	case ir.Call, ir.Transfer:
		u := g.Calls[in.A].Unit
		return u == nil && g.Leads[pc] == nil || u != nil && u.Broken != nil
	case ir.Command:
		if timer := g.CommandAt(pc, ir.ControlTimer); timer != nil {
			target, written := Field(timer, "target")
			return !written || target != "" && g.TimerTarget(g.UnitAt(pc), target) == 0
		}
	}
	return g.Raised(pc) != ""
}
