package main

import (
	"os"
	"testing"

	"github.com/weft/weft"
)

// These run the table's workloads one unit at a time, for profiling.

func BenchmarkStoryFlow(b *testing.B) {
	for _, w := range []flowWorkload{flowDialogue, flowLogic} {
		b.Run(w.name, func(b *testing.B) {
			r := start(must(weft.Load(os.DirFS("workloads/storyflow/"+w.name), nil)).NewGame(bare))
			r.toMenu()
			for b.Loop() {
				r.pick(0)
			}
		})
	}
}

func BenchmarkNovelScene(b *testing.B) {
	r := start(must(weft.Load(newNovel(200).folder(), nil)).NewGame(bare))
	r.toMenu()
	for b.Loop() {
		r.pick(0)
	}
}

func BenchmarkNovelLoadSave(b *testing.B) {
	n := newNovel(200)
	g := must(weft.Load(n.folder(), nil)).NewGame(bare)
	playNovel(n, g, 400)
	save := must(g.Save())
	for b.Loop() {
		check(g.Load(save))
	}
}

// TestChecksums runs every workload of the table once, which stops at a wrong checksum.
func TestChecksums(t *testing.T) {
	for _, w := range []graphWorkload{movers, compute, calls, idle} {
		w.run(w.load())
	}
	compute.lua()
	n := newNovel(200)
	if _, checksum := n.route(novelMenus); checksum != 66269665 {
		t.Errorf("the novel's checksum is %d", checksum)
	}
	playNovel(n, must(weft.Load(n.folder(), nil)).NewGame(weft.Options{}), novelMenus)
	flowDialogue.time()
	flowLogic.time()
}

func BenchmarkGraphTick(b *testing.B) {
	for _, w := range []graphWorkload{movers, compute, calls, idle} {
		b.Run(w.name, func(b *testing.B) {
			world := w.started(w.load())
			for b.Loop() {
				world.Tick(dt)
			}
		})
	}
}

func BenchmarkNovelFromSource(b *testing.B) {
	b.ReportAllocs()
	for folder := newNovel(200).folder(); b.Loop(); {
		must(weft.Load(folder, nil))
	}
}
