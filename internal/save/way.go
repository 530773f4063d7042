package save

import (
	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
)

// What a save remembers around a waiting node, to go on by if that one is removed.
const (
	nodesAhead  = 200
	optionsKept = 8
)

// way writes what comes after a node or option if nothing else is chosen, and what leads to it.
func (e *encoder) way(name string, node int32) {
	p := e.program
	u := p.Units[p.Nodes[node].Unit]
	anchors := p.Anchors(u)
	e.object(name, func() {
		e.list("options", func() {
			for o := node + 1; o < min(u.End, node+1+optionsKept) && p.Owner(o) == node; o++ {
				e.ref("", o)
			}
		})
		if before := leadsTo(p, node); before != ir.None {
			e.ref("previous", before)
		}
		at := p.Nodes[node].Next
		if at >= u.First && at < u.End {
			e.ref("next", at)
			at = p.Nodes[at].Next
		}
		later := make([]uint32, 0, nodesAhead)
		for steps := 0; at >= u.First && at < u.End && at != node && steps < nodesAhead; at, steps = p.Nodes[at].Next, steps+1 {
			if fingerprint := anchors.Print(int(at - u.First)); len(anchors.With(fingerprint)) == 1 {
				later = append(later, fingerprint)
			}
		}
		e.fingerprints("later", later...)
		if at >= 0 && p.Nodes[at].Unit != u.Index {
			e.ref("beyond", at)
		}
		if p.Nodes[node].Next == ir.Ends && node > u.First && u.Format == ir.Dialogue {
			e.ref("ends_after", node-1)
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

// menu returns the node that now has the options of one that is gone, or None.
func (f *finder) menu(way *source.JSON) int32 {
	for j := range way.Get("options").All {
		if option, match := f.node(j); match == anchor.Exact && f.Nodes[option].Kind == anchor.Option {
			return f.Owner(option)
		}
	}
	return ir.None
}

// onward returns the address to go on at, now that the node that a frame waited in is gone, or 0.
func (f *finder) onward(u *ir.Unit, way *source.JSON) int32 {
	if node, _ := f.node(way.Get("next")); node != ir.None {
		return f.Nodes[f.Owner(node)].PC
	}
	for _, fingerprint := range readFingerprints(way.Get("later")) {
		if same := f.Anchors(u).With(fingerprint); len(same) == 1 && f.Nodes[u.First+same[0]].Kind != anchor.Option {
			return f.Nodes[u.First+same[0]].PC
		}
	}
	if node, _ := f.node(way.Get("beyond")); node != ir.None {
		return f.Nodes[f.Owner(node)].PC
	}
	switch node, match := f.node(way.Get("previous")); {
	case match != anchor.Exact:
	case f.Units[f.Nodes[node].Unit].Format == ir.Dialogue:
		return f.Nodes[node].Onward
	case f.Nodes[node].Next >= 0:
		return f.Nodes[f.Nodes[node].Next].PC
	}
	if _, match := f.node(way.Get("ends_after")); match == anchor.Exact && u.Format == ir.Dialogue {
		return f.ending(u)
	}
	return 0
}

// ending returns an address at which a script returns, or 0.
func (f *finder) ending(u *ir.Unit) int32 {
	for node := u.End - 1; node >= u.First; node-- {
		if pc := f.Nodes[node].Onward; f.Code[pc].Op == ir.Return && f.MarkAt(pc).Node == node {
			return pc
		}
	}
	return 0
}
