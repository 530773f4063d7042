package save_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weft/weft"
)

func examples(t testing.TB) []string {
	settings, _ := filepath.Glob("../../examples/*/weft.json")
	if len(settings) == 0 {
		t.Fatal("there are no examples")
	}
	for i := range settings {
		settings[i] = filepath.Dir(settings[i])
	}
	return settings
}

var add = flag.Bool("add", false, "write a stored save for each example that has none")

// stored is how each example's stored save goes on: moves, a part of what they show, and the entities then.
var stored = map[string]struct {
	moves, seen string
	entities    int
}{
	"ferry":    {"1..", "You have 5 coins. (Pay the fare/Offer to row", 0},
	"guard":    {"1..", "The door creaks open.", 6},
	"orbit":    {"", "", 10},
	"road":     {"", "(", 0},
	"showcase": {"", "(", 12},
}

// The stored saves are a promise to players. Never write one again: if it fails, mend the loader, or the example's "renamed".
func TestStoredSavesOpen(t *testing.T) {
	for _, dir := range examples(t) {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			p, err := weft.Load(os.DirFS(dir), nil)
			must(t, err)
			file := "testdata/v1/" + filepath.Base(dir) + ".json"
			if _, err := os.Stat(file); err != nil { // the example is newer than that version
				file = "testdata/v2/" + filepath.Base(dir) + ".json"
			}
			if _, err := os.Stat(file); err != nil && *add {
				must(t, os.WriteFile(file, midway(t, p).save(), 0o666))
			}
			data, err := os.ReadFile(file)
			must(t, err)
			h, want := &host{Game: p.NewGame(weft.Options{}), t: t}, stored[filepath.Base(dir)]
			must(t, h.Load(data))
			failed := slices.ContainsFunc(h.pull().do(want.moves).seen, func(s string) bool { return strings.HasPrefix(s, "!") && s != "!save_moved" })
			if got := h.saw(); failed || !strings.Contains(got, want.seen) {
				t.Errorf("after %q it shows %q, want %q in it", want.moves, got, want.seen)
			}
			equal(t, len(h.World().Entities()), want.entities)
		})
	}
}

// midway plays into a project: it walks right for two seconds and presses Space, as far as a world
// cares, and takes the first option until it is at the second menu.
func midway(t *testing.T, p *weft.Project) *host {
	h := begin(t, p, weft.Options{Seed: 1})
	for tick, menus := 0, 0; tick < 3000 && (tick < 300 || len(h.Stories()) > 0); tick++ {
		h.World().SetKey("ArrowRight", tick < 120)
		h.World().SetKey("Space", tick == 121)
		h.Update(time.Second / 60)
		if len(h.pull().Stories()) == 0 {
			continue
		}
		s := h.story()
		if s.Waiting() == weft.WaitPick {
			menus++
			if menus == 2 {
				break
			}
			must(t, s.Pick(0))
		}
		s.Advance()
		_ = s.Answer("Ada") // if it asks
	}
	return h.pull()
}
