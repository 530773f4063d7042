// Package prefetch finds the media that a story may need soon, by reading the lowered project.
package prefetch

import (
	"iter"
	"maps"
	"slices"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/inside"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
)

// Nodes is how many of the nearest nodes have their media fetched before the story reaches them.
const Nodes = 40

// Finder names each file once.
type Finder struct {
	project *project.Project
	media   *assets.Index
	uses    map[int32][]ir.AssetUse // by node
	calls   map[int32][]int32       // the nodes that a node calls or transfers to
	told    map[string]bool
}

// New returns a finder for the games of g's project.
func New(g *weft.Game, media *assets.Index) *Finder {
	p := inside.Game(g).Project()
	f := &Finder{p, media, map[int32][]ir.AssetUse{}, map[int32][]int32{}, map[string]bool{}}
	for _, use := range p.Assets {
		f.uses[use.Node] = append(f.uses[use.Node], use)
	}
	p.Departures(func(from int32, to ir.Target) { f.calls[from] = append(f.calls[from], to.Node) })
	return f
}

// Commands yields every command of the project, with the fields that are written out.
func (f *Finder) Commands() iter.Seq2[string, weft.Value] {
	return func(yield func(string, weft.Value) bool) {
		for i := range f.project.Commands {
			if c := &f.project.Commands[i]; !yield(c.Type, weft.Value(c.Args)) {
				return
			}
		}
	}
}

// Forget lets every file be named again.
func (f *Finder) Forget() { clear(f.told) }

// Files returns those that the page has not been told of, nearest first. With no story they are the opening's.
func (f *Finder) Files(story *weft.Story) []string {
	p, from, language := f.project, int32(ir.None), 0
	if story != nil {
		from = inside.Story(story).Node()
		language, _ = p.LanguageIndex(story.Game().Language())
	} else if name, err := p.Startup(); err == nil {
		if start, ok := p.Resolve(nil, name); ok {
			from = start.Node
		}
	}
	var files []string
	add := func(file string) {
		if file != "" && !f.told[file] {
			f.told[file], files = true, append(files, file)
		}
	}
	for _, node := range f.near(from) {
		for _, use := range f.uses[node] {
			add(f.media.Find(use.Command, use.Name))
		}
		if p.Nodes[node].Line == ir.None {
			continue
		}
		line := p.LineIn(&p.Lines[p.Nodes[node].Line], language)
		if clip := line.Voice(language); clip != "" {
			add(f.media.Find("voice", clip))
		}
		if line.Extra != nil && language < len(line.Extra.Takes) {
			for _, clip := range slices.Sorted(maps.Values(line.Extra.Takes[language])) {
				add(f.media.Find("voice", clip))
			}
		}
	}
	return files
}

// near returns the nodes around one, breadth first. The next in the file stands in for the ways that only running would find.
func (f *Finder) near(from int32) []int32 {
	var nodes []int32
	seen := map[int32]bool{}
	add := func(node int32) {
		if node >= 0 && int(node) < len(f.project.Nodes) && !seen[node] && len(nodes) < Nodes {
			seen[node], nodes = true, append(nodes, node)
		}
	}
	add(from)
	for i := 0; i < len(nodes); i++ {
		node := &f.project.Nodes[nodes[i]]
		add(node.Next)
		for _, callee := range f.calls[nodes[i]] {
			add(callee)
		}
		if next := nodes[i] + 1; next < f.project.Units[node.Unit].End {
			add(next)
		}
	}
	return nodes
}
