package studio

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/refs"
	"github.com/weft/weft/internal/tool/rename"
)

// longStory has 200 lines in each script.
func longStory(scripts int) fstest.MapFS {
	var files []string
	for s := range scripts {
		var text strings.Builder
		for p := range 40 {
			fmt.Fprintf(&text, "# p%d\nAnn: Line %d of %d, with {gold}.\n* [gold += 1] On -> p%d\n* Away -> s%d\nBob: Bye.\n", p, p, s, (p+1)%40, (s+1)%scripts)
		}
		files = append(files, fmt.Sprintf("s%d.txt", s), text.String())
	}
	return sketch.Folder(files...)
}

// One operation plans a renaming that touches every script, and tries it.
func BenchmarkRenameAVariable(b *testing.B) {
	for _, scripts := range []int{50, 500} {
		b.Run(fmt.Sprint(200*scripts, " lines"), func(b *testing.B) {
			t, _ := open.FS(longStory(scripts), "", project.Options{})
			for b.Loop() {
				if _, err := rename.To(t.Project, refs.Symbol{Kind: refs.Global, Name: "gold"}, "coins", rename.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// One operation is what follows an edit of an open scene.
func BenchmarkAnalyseAScene(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count, " instances"), func(b *testing.B) {
			var entities []any
			for i := range count {
				entities = append(entities, map[string]any{"id": i, "prefab": "p.esprefab"})
			}
			files := sketch.Folder("s.esscene", sketch.JSON(map[string]any{"entities": entities}), "p.esprefab", sketch.Prefab("P", ""))
			for b.Loop() {
				if got := len(analyse(files, project.Options{}, []string{"s.esscene"}).Plans["s.esscene"].Entities); got != count {
					b.Fatalf("the plan has %d entities", got)
				}
			}
		})
	}
}
