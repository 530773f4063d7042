package scene_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/weft/weft/internal/format/scene"
	"github.com/weft/weft/internal/source"
)

// read reads a scene with these entities, and so many more. Every prefab has a root "0", and under it "1".
func read(t *testing.T, entities string, more int) *scene.Scene {
	prefab := &source.File{Text: `{"entities": [{"prefabEntityId": "0", "name": "root"}, {"prefabEntityId": "1", "name": "part", "parent": "0"}]}`}
	doc, problem := prefab.JSON()
	if problem != nil {
		t.Fatal(problem)
	}
	reader := scene.NewReader(func(string) *scene.Doc { return &scene.Doc{File: prefab, JSON: doc} })
	return reader.Scene(&source.File{Text: `{"entities": [` + entities + strings.Repeat(", {}", more) + `]}`})
}

// Few entities are scanned, and many are looked up.
func TestParentsAreFoundByIDOrAlias(t *testing.T) {
	for _, more := range []int{0, 100} {
		s := read(t, `{"id": 9, "visible": false}, {"id": 1, "parent": "2/0"}, {"id": 2, "prefab": "p"}, {"id": 3, "parent": "2/1"}, {"id": 4, "parent": 9}`, more)
		var parents []int
		for _, e := range s.Entities[:5] {
			parents = append(parents, e.Parent)
		}
		if got, want := fmt.Sprint(parents), "[1 -1 1 2 -1]"; got != want {
			t.Errorf("with %d more, the parents are %s, want %s", more, got, want)
		}
	}
}

func TestACycleOfParentsIsRefused(t *testing.T) {
	for _, parent := range []string{"1", "2", "2/0", "2/1"} {
		for _, more := range []int{0, 100} {
			s := read(t, `{"id": 1, "parent": "`+parent+`"}, {"id": 2, "prefab": "p", "parent": 1}`, more)
			if s.Broken == nil || !strings.Contains(s.Broken.Message, "its own ancestor") {
				t.Errorf("the parent %s gives %v", parent, s.Broken)
			}
		}
	}
}
