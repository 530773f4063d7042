package picks

import (
	"testing"
	"testing/fstest"

	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/inside"
	"github.com/weft/weft/internal/project"
)

func TestAnInputThatAsksForEverRunsOutOfDefaults(t *testing.T) {
	p, err := engine.Load(fstest.MapFS{"script.txt": {Data: []byte("# ask\n[input word]\n-> ask if word != \"open\"")}}, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	g := engine.New(p, engine.Options{Headless: true})
	s, _ := g.Start("")
	q, answers := new(Queue), 0
	for ; answers <= maxDefaults; answers++ {
		for g.Next() != nil {
		}
		if answered, err := q.Answer(inside.PublicStory(s)); !answered || err != nil {
			break
		}
	}
	if answers != maxDefaults {
		t.Errorf("it gave %d defaults", answers)
	}
}
