package save

import (
	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// What a save remembers around a waiting node, to go on by if that one is removed.
const (
	nodesAhead  = 200
	nodesKept   = 4 // of those, how many can be found even if they are reworded
	optionsKept = 8
)

// way writes what comes after a node or option if nothing else is chosen, and what leads to it.
func (e *encoder) way(name string, node int32) {
	p, outline := e.program, e.outline
	u := p.Units[p.Nodes[node].Unit]
	e.object(name, func() {
		e.list("options", func() {
			for o := node + 1; o < min(u.End, node+1+optionsKept) && p.Owner(o) == node; o++ {
				e.ref("", o, 0)
			}
		})
		if before := leadsTo(p, node); before != ir.None {
			e.ref("previous", before, 1)
		}
		var room [nodesAhead]uint32
		later, kept, at := room[:0], 0, p.Nodes[node].Next
		e.list("next", func() {
			for steps, turns := 0, 0; at >= u.First && at < u.End && at != node && steps < nodesAhead && turns < 2; at, steps = p.Nodes[at].Next, steps+1 {
				if p.Nodes[at].Next <= at { // a second jump back is most likely a circle
					turns++
				}
				switch part := outline.Part(outline.Parts[at]); {
				case outline.Part(part.Parent).Kind == anchor.Arm && !outline.Holds(part.Parent, outline.Parts[node]): // one that the story may not take
				case kept < nodesKept:
					e.ref("", at, 1)
					kept++
				case part.Unique || part.ID != 0:
					later = append(later, part.Fingerprint())
				}
			}
		})
		e.fingerprints("later", later...)
		if at >= 0 && p.Nodes[at].Unit != u.Index && p.Units[p.Nodes[at].Unit].Story {
			e.ref("beyond", at, 1)
		}
		if p.Nodes[node].Next == ir.Ends && node > u.First && u.Prose {
			e.ref("ends_after", node-1, 1)
		}
	})
}

// leadsTo returns the node just above a node if that goes on to it, else the one option shortly above that does, or None.
func leadsTo(p *ir.Program, node int32) int32 {
	first := p.Units[p.Nodes[node].Unit].First
	if before := p.Owner(node - 1); node > first && p.Nodes[before].Next == node {
		return before
	}
	found := int32(ir.None)
	for o := max(first, node-nodesAhead); o < node; o++ {
		if p.Nodes[o].Kind == anchor.Option && p.Nodes[o].Next == node {
			if found != ir.None {
				return ir.None // the save does not know which was picked
			}
			found = o
		}
	}
	return found
}

// menu returns the node that now has the options of a waiting one, or None.
func (f *finder) menu(way *source.JSON) int32 {
	for j := range way.Get("options").All {
		if at := f.find(j); at.node != ir.None && f.Nodes[at.node].Kind == anchor.Option && !at.Doubted && !at.Moved {
			return f.Owner(at.node)
		}
	}
	return ir.None
}

// onward returns the address to go on at, now that the node that a frame waited in is gone from the script u, or 0.
func (f *finder) onward(u *ir.Unit, way *source.JSON) int32 {
	start := func(j *source.JSON) int32 {
		if node := f.find(j).node; node != ir.None {
			return f.Nodes[f.Owner(node)].PC
		}
		return 0
	}
	if next := way.Get("next"); next.Is(value.List) {
		for j := range next.All {
			if pc := start(j); pc != 0 {
				return pc
			}
		}
	} else if pc := start(next); pc != 0 {
		return pc
	}
	for _, fingerprint := range readFingerprints(way.Get("later")) {
		if part := f.now.Only(f.now.Scripts[u.Index], fingerprint); part != anchor.None {
			return f.Nodes[f.now.Sources[part]].PC
		}
	}
	if pc := start(way.Get("beyond")); pc != 0 {
		return pc
	}
	switch at := f.find(way.Get("previous")); {
	case at.node == ir.None || !at.Sure():
	case f.Units[f.Nodes[at.node].Unit].Prose:
		return f.Nodes[at.node].Onward
	case f.Nodes[at.node].Next >= 0:
		return f.Nodes[f.Nodes[at.node].Next].PC
	}
	if f.find(way.Get("ends_after")).Sure() {
		return u.Ending
	}
	return 0
}
