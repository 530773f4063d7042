package project

import (
	"maps"
	"slices"
	"sync"

	"github.com/weft/weft/internal/ir"
)

// NodesAhead is how many of the nearest nodes [Project.Ahead] looks at.
const NodesAhead = 40

// aheadIndex is made when it is first asked for, since most games never do.
type aheadIndex struct {
	once  sync.Once
	uses  map[int32][]ir.AssetUse // by node
	calls map[int32][]int32       // the nodes that a node calls or transfers to
}

func (x *aheadIndex) fill(p *ir.Program) {
	x.uses, x.calls = map[int32][]ir.AssetUse{}, map[int32][]int32{}
	for _, use := range p.Assets {
		x.uses[use.Node] = append(x.uses[use.Node], use)
	}
	p.Departures(func(from int32, to ir.Target) { x.calls[from] = append(x.calls[from], to.Node) })
}

// Ahead visits the media that a story at a node may need soon, nearest first. Some may come more than once.
func (p *Project) Ahead(from int32, language int, visit func(command, name string)) {
	p.ahead.once.Do(func() { p.ahead.fill(p.Program) })
	for _, node := range p.near(from) {
		for _, use := range p.ahead.uses[node] {
			visit(use.Command, use.Name)
		}
		if p.Nodes[node].Line == ir.None || language == ir.Pseudo { // which has no recordings
			continue
		}
		line := p.LineIn(&p.Lines[p.Nodes[node].Line], language)
		if clip := line.Voice(language); clip != "" {
			visit("voice", clip)
		}
		if line.Extra != nil && language < len(line.Extra.Takes) {
			for _, clip := range slices.Sorted(maps.Values(line.Extra.Takes[language])) {
				visit("voice", clip)
			}
		}
	}
}

// near returns the nodes around one, breadth first. The next in the file stands in for the ways that only running would find.
func (p *Project) near(from int32) []int32 {
	var nodes []int32
	add := func(node int32) {
		if node >= 0 && int(node) < len(p.Nodes) && len(nodes) < NodesAhead && !slices.Contains(nodes, node) {
			nodes = append(nodes, node)
		}
	}
	add(from)
	for i := 0; i < len(nodes); i++ {
		node := &p.Nodes[nodes[i]]
		add(node.Next)
		for _, callee := range p.ahead.calls[nodes[i]] {
			add(callee)
		}
		if next := nodes[i] + 1; next < p.Units[node.Unit].End {
			add(next)
		}
	}
	return nodes
}
