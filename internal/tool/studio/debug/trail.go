package debug

import (
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
)

const (
	maxPasses = 2048    // kept of one tick, beyond those of the watched entity
	maxStamps = 1 << 20 // after which those of dead entities are forgotten, with the rest
)

// wire is a node that ran, and the node whose exec wire led to it, or None.
type wire struct{ from, to int32 }

type pass struct {
	entity float64
	wire
}

type visit struct {
	entity float64
	node   int32
}

// trail works out which wires are active from the nodes that run.
type trail struct {
	sources [][]int32       // by node, those with an exec wire into it
	rivals  []bool          // by node, whether it leads to one that others lead to as well
	stamps  map[visit]int64 // when such a node last ran, less used once control has passed on from it
	clock   int64
	passes  map[pass]bool // since the last moment
	recent  map[wire]bool // since the last report
}

const used = 1 << 62

func newTrail(p *project.Project) trail {
	t := trail{stamps: map[visit]int64{}, passes: map[pass]bool{}, recent: map[wire]bool{}}
	t.sources, t.rivals = make([][]int32, len(p.Nodes)), make([]bool, len(p.Nodes))
	for _, g := range p.Editable {
		for from, to := range g.Flow {
			t.sources[to] = append(t.sources[to], from)
		}
	}
	for _, sources := range t.sources {
		for _, from := range sources {
			t.rivals[from] = t.rivals[from] || len(sources) > 1
		}
	}
	return t
}

func (t *trail) pass(entity float64, node int32, shown, watched bool) {
	w := wire{t.source(entity, node), node}
	if t.rivals[node] {
		if len(t.stamps) > maxStamps {
			clear(t.stamps)
		}
		t.clock++
		t.stamps[visit{entity, node}] = t.clock
	}
	if shown {
		t.recent[w] = true
	}
	if watched || len(t.passes) < maxPasses {
		t.passes[pass{entity, w}] = true
	}
}

// source tells which of a node's wires control came by: that of the node which ran last and has not passed control on yet.
func (t *trail) source(entity float64, node int32) int32 {
	if len(t.sources[node]) == 1 {
		return t.sources[node][0]
	}
	best, latest := int32(ir.None), int64(-used)
	for _, from := range t.sources[node] {
		if stamp, ran := t.stamps[visit{entity, from}]; ran && stamp > latest {
			best, latest = from, stamp
		}
	}
	if latest > 0 {
		t.stamps[visit{entity, best}] -= used
	}
	return best
}
