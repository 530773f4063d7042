package engine

import (
	"testing"
	"testing/fstest"

	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/project"
)

func TestALongLoopOfChangesKeepsTheQueueShort(t *testing.T) {
	script := "[local i = 0]\n# again\n[i += 1] [total += 2]\n-> again if i < 50000\nDone {i} {total}."
	p, err := Load(fstest.MapFS{"script.txt": {Data: []byte(script)}}, project.Options{})
	if err != nil {
		t.Fatal(err)
	}
	g := New(p, Options{Changes: true})
	if err := g.Begin(); err != nil {
		t.Fatal(err)
	}
	changes, last := 0, ""
	for e := g.Next(); e != nil; e = g.Next() {
		last = e.Text
		if e.Kind == event.Change {
			changes++
		}
	}
	if changes != 100_000 || last != "Done 50000 100000." || g.Events.Cap() > 10_000 {
		t.Errorf("%d changes, then %q, with room for %d events", changes, last, g.Events.Cap())
	}
}
