package engine_test

import (
	"encoding/json"
	"flag"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/sketch"
)

var rounds = flag.Int("rounds", 8, "how often to damage each project")

// parts returns every value in a document, each with a function that replaces it.
func parts(doc any, replace func(any)) (values []any, setters []func(any)) {
	values, setters = []any{doc}, []func(any){replace}
	add := func(child any, set func(any)) {
		v, s := parts(child, set)
		values, setters = append(values, v...), append(setters, s...)
	}
	switch doc := doc.(type) {
	case []any:
		for i := range doc {
			add(doc[i], func(v any) { doc[i] = v })
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(doc)) {
			add(doc[key], func(v any) { doc[key] = v })
		}
	}
	return values, setters
}

// damage replaces a few values of a document, with nonsense or with a copy of another of its values.
func damage(r *rand.Rand, data []byte) []byte {
	var doc any
	if json.Unmarshal(data, &doc) != nil {
		return data
	}
	values, setters := parts(doc, func(v any) { doc = v })
	for range 1 + r.IntN(4) {
		with := []any{nil, "", -1, 1e300, true, []any{}, map[string]any{}, []any{nil}}[r.IntN(8)]
		if r.IntN(3) > 0 {
			with = json.RawMessage(sketch.JSON(values[r.IntN(len(values))]))
		}
		setters[r.IntN(len(setters))](with)
	}
	return []byte(sketch.JSON(doc))
}

// exercise runs every scene and graph of a project, through a save.
func exercise(t *testing.T, folder fs.FS) {
	p, err := engine.Load(folder, project.Options{})
	if err != nil {
		return
	}
	for _, start := range slices.Concat(p.Scenes(), p.GraphNames()) {
		g := engine.New(p, engine.Options{Headless: true, SwitchScenes: true, Limits: project.Limits{Entities: 200, Steps: 200, StorySteps: 1000}})
		if g.LoadScene(start) != nil && g.SpawnGraph(start) != nil {
			continue
		}
		for range 3 {
			g.Update(0.5)
			for e := g.Next(); e != nil; e = g.Next() {
				if e.Problem != nil && e.Problem.Message == "" {
					t.Errorf("a problem has no message: %+v", e.Problem)
				}
			}
			save, err := g.Save()
			if err == nil {
				err = g.Load(save)
			}
			if err != nil {
				t.Errorf("%s cannot load its own save: %v", start, err)
			}
		}
	}
}

func TestDamagedGraphsAndScenesNeverPanic(t *testing.T) {
	dirs, _ := filepath.Glob("../../testdata/cases/[gam]*/*") // graph, ai and mixed
	if len(dirs) == 0 {
		t.Fatal("there are no cases")
	}
	for _, dir := range dirs {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			for seed := range *rounds {
				r, folder := rand.New(rand.NewPCG(uint64(seed), 7)), fstest.MapFS{}
				_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
					if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
						if strings.HasPrefix(path.Ext(name), ".es") && r.IntN(3) > 0 {
							data = damage(r, data)
						}
						folder[name] = &fstest.MapFile{Data: data}
					}
					return nil
				})
				exercise(t, folder)
			}
		})
	}
}
