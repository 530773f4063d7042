package main

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft/weft/internal/project"
	checker "github.com/weft/weft/internal/tool/check"
	"github.com/weft/weft/internal/tool/explore"
	"github.com/weft/weft/internal/tool/open"
)

// saga is 2,000 scenes of 50 lines of script, in one file or in one each. Each ends in a menu that sets a flag which a later scene tests.
func saga(split bool) fstest.MapFS {
	const scenes = 2000
	name := func(scene int) string {
		if scene >= scenes {
			return "END"
		}
		return fmt.Sprint("s", scene)
	}
	folder := fstest.MapFS{"weft.json": {Data: []byte(`{"start": "s0"}`)}}
	for scene := range scenes {
		var text strings.Builder
		fmt.Fprintf(&text, "# %s\n", name(scene))
		for line := range 42 {
			fmt.Fprintf(&text, "Alice: Line %d of scene %d runs past our mill, with {v%d} coins.\n", line, scene, scene%500)
		}
		fmt.Fprintf(&text, "[if f%d]\nBruno: You remember.\n[endif]\nCarla: Where to?\n", max(0, scene-2))
		fmt.Fprintf(&text, "* [once] North [f%d = true] [v%d += 1] -> %s\n* South -> %s\n* East -> %[3]s\n", scene, scene%500, name(scene+1), name(scene+2))
		file := name(map[bool]int{true: scene}[split]) + ".txt"
		if folder[file] == nil {
			folder[file] = new(fstest.MapFile)
		}
		folder[file].Data = append(folder[file].Data, text.String()...)
	}
	return folder
}

// One operation loads the project, and checks it or searches it completely.
func BenchmarkProve(b *testing.B) {
	for name, folder := range map[string]fstest.MapFS{"1 script": saga(false), "2000 scripts": saga(true)} {
		load := func() *open.Target { return must(open.FS(folder, "", project.Options{})) }
		for job, do := range map[string]func() bool{
			"check":   func() bool { return len(checker.Errors(checker.Project(load().Project))) == 0 },
			"explore": func() bool { return explore.Search(b.Context(), load(), explore.Options{}).Complete },
		} {
			b.Run(job+" "+name, func(b *testing.B) {
				spent := timed(func() {
					for b.Loop() {
						expect("the result of "+job, do(), true)
					}
				})
				b.ReportMetric(spent/1e6/float64(b.N), "cpu-ms/op")
			})
		}
	}
}
