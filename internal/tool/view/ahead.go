package view

import (
	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
)

// aheadNodes is how many of the nearest nodes have their media fetched before the story reaches them.
const aheadNodes = 40

// lookahead finds the media that a story may need soon.
type lookahead struct {
	project *project.Project
	media   *assets.Index
	uses    map[int32][]ir.AssetUse // by node
	calls   map[int32][]int32       // the nodes that a node calls or transfers to
	told    map[string]bool
}

func newLookahead(p *project.Project, media *assets.Index) *lookahead {
	l := &lookahead{p, media, map[int32][]ir.AssetUse{}, map[int32][]int32{}, map[string]bool{}}
	for _, use := range p.Assets {
		l.uses[use.Node] = append(l.uses[use.Node], use)
	}
	for pc, in := range p.Code {
		if in.Op == ir.Call || in.Op == ir.Transfer {
			from := p.MarkAt(int32(pc)).Node
			l.calls[from] = append(l.calls[from], p.Calls[in.A].Node)
		}
	}
	return l
}

func (l *lookahead) forget() { clear(l.told) }

// files returns those that the page has not been told of, nearest first. With no story they are the opening's.
func (l *lookahead) files(story *engine.Story) []string {
	p, from, language := l.project, int32(ir.None), 0
	if story != nil {
		from = story.Node()
		language, _ = p.LanguageIndex(story.Game().Language())
	} else if name, err := p.Startup(); err == nil {
		if start, ok := p.Resolve(nil, name); ok {
			from = start.Node
		}
	}
	var files []string
	add := func(file string) {
		if file != "" && !l.told[file] {
			l.told[file], files = true, append(files, file)
		}
	}
	for _, node := range l.near(from) {
		for _, use := range l.uses[node] {
			add(l.media.Find(use.Command, use.Name))
		}
		if line := p.Nodes[node].Line; line != ir.None && language < len(p.Lines[line].Voice) {
			add(l.media.Find("voice", p.Lines[line].Voice[language]))
		}
	}
	return files
}

// near returns the nodes around one, breadth first. The next in the file stands in for the ways that only running would find.
func (l *lookahead) near(from int32) []int32 {
	var nodes []int32
	seen := map[int32]bool{}
	add := func(node int32) {
		if node >= 0 && int(node) < len(l.project.Nodes) && !seen[node] && len(nodes) < aheadNodes {
			seen[node], nodes = true, append(nodes, node)
		}
	}
	add(from)
	for i := 0; i < len(nodes); i++ {
		node := &l.project.Nodes[nodes[i]]
		add(node.Next)
		for _, callee := range l.calls[nodes[i]] {
			add(callee)
		}
		if next := nodes[i] + 1; next < l.project.Units[node.Unit].End {
			add(next)
		}
	}
	return nodes
}
