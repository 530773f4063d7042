package check

import (
	"slices"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
)

// loops reports the loops that never wait and cannot end: those with no way out,
// and those with one that nothing inside them can open.
func (c *checker) loops() {
	edges := analysis.NewEdges(len(c.Code), func(pc int32, add func(int32)) {
		if op := c.Code[pc].Op; c.reached[pc] && !c.Waits(pc) && op != ir.Call && op != ir.Exit && op != ir.Goto && c.Raised(pc) == "" {
			c.Next(pc, func(to int32, way ir.Way) {
				if (way == ir.ByStep || way == ir.ByTransfer) && c.Raised(to) != diag.FlowDepth {
					add(to)
				}
			})
		}
	})
	for _, loop := range edges.Loops() {
		exits, forks := 0, 0
		for _, pc := range loop {
			if c.Code[pc].Op.Uses()[0] == ir.MayWriteV { // its other way is for a fault, and leads where a false condition does
				continue
			}
			forks += len(edges.From(pc)) - 1
			for _, to := range edges.From(pc) {
				if _, inside := slices.BinarySearch(loop, to); !inside {
					exits++
				}
			}
		}
		mend := "give it a way out, or a line or menu to wait at"
		if !c.UnitAt(loop[0]).Story {
			mend = "give it a way out, or a Delay"
		}
		switch {
		case c.UnitAt(loop[0]).Broken != nil:
		case exits == 0:
			c.add(c.PlaceNode(c.Owner(c.NodeAt(loop[0])), diag.Mended(diag.Warnf(diag.EndlessLoop, "this loop never waits, and has no way out"), mend)))
		case forks == 1 && !c.PassesDiffer(loop):
			d := diag.Warnf(diag.EndlessLoop, "this loop never waits, and nothing in it changes its condition")
			c.add(c.PlaceNode(c.Owner(c.NodeAt(loop[0])), diag.Mended(d, "change what the condition reads inside the loop")))
		}
	}
}

// closedRooms reports each loop of lines or menus from which no arrow leads to an ending.
func (c *checker) closedRooms() {
	if len(c.Mentions(c.world, "story.stop")) > 0 {
		return
	}
	doomed := c.Doomed(nil)
	if !slices.Contains(doomed, true) {
		return
	}
	timed := c.timed()
	edges := analysis.NewEdges(len(c.Code), func(pc int32, add func(int32)) {
		if doomed[pc] && c.reached[pc] && !timed[pc] {
			c.Next(pc, func(to int32, way ir.Way) {
				if way != ir.ByCall {
					add(to)
				}
			})
		}
	})
	for _, loop := range edges.Loops() {
		leadsOut := func(pc int32) bool {
			return slices.ContainsFunc(edges.From(pc), func(to int32) bool {
				_, inside := slices.BinarySearch(loop, to)
				return !inside
			})
		}
		wait := slices.IndexFunc(loop, c.Waits)
		if wait >= 0 && !slices.ContainsFunc(loop, leadsOut) && c.UnitAt(loop[wait]).Broken == nil {
			d := diag.Warnf(diag.Trap, "the story goes round here for ever: no arrow leads from this loop to an ending")
			c.add(c.PlaceNode(c.Owner(c.NodeAt(loop[wait])), diag.Mended(d, "give it a way out, such as -> END")))
		}
	}
}

// timed returns, by address, whether a timer that leads somewhere may be running.
func (c *checker) timed() []bool {
	timed := make([]bool, len(c.Code))
	var afterCalls []int32
	for pc := range int32(len(c.Code)) {
		if timer := c.CommandAt(pc, ir.ControlTimer); timer != nil {
			if target, written := analysis.Field(timer, "target"); !written || target != "" {
				c.Spread(timed, pc)
			}
		}
		if c.Code[pc].Op == ir.Call && c.Code[pc].X != ir.OfFunction {
			afterCalls = append(afterCalls, pc+1)
		}
	}
	for pc := range c.Code {
		if timed[pc] && c.Code[pc].Op.Effects().Has(ir.Returns) { // a timer outlasts the call that starts it
			c.Spread(timed, afterCalls...)
			break
		}
	}
	return timed
}
