package debug

import (
	"maps"
	"slices"

	"github.com/weft/weft/internal/engine"
)

const (
	maxMoments = 1024
	minMoments = 8
	maxBytes   = 128 << 20 // roughly, of all the snapshots
)

// timeline is the snapshots that the scrubber moves through. When it is full its older half is thinned, so it always reaches the start.
type timeline struct {
	moments []moment
	at      int  // the moment that the game is at, or has just left
	tick    int  // of that moment
	spoke   bool // a story has shown something since
}

type moment struct {
	snapshot *engine.Snapshot
	passes   []pass
}

// record keeps a moment if the game has moved on. A crowded world is kept only every few ticks.
func (r *run) record() {
	r.dirty = true
	w := r.game().ReadWorld()
	if r.waiting != nil && w.Tick > 0 {
		r.waiting.SetPaused(false)
		r.waiting = nil
	}
	every := 1 + w.Living/1000
	if r.launched.Debug && (r.spoke || w.Living > 0 && w.Tick != r.tick && (r.paused || w.Tick%every == 0)) {
		r.keep()
	}
}

func (r *run) keep() {
	if !r.launched.Debug {
		return
	}
	g := r.game()
	snapshot, err := g.Snapshot(nil)
	if err != nil {
		return
	}
	r.moments = append(r.moments[:min(r.at+1, len(r.moments))], moment{snapshot, slices.Collect(maps.Keys(r.passes))})
	clear(r.passes)
	w := g.ReadWorld()
	size := 1 + 256*len(w.Entities) + 8*len(w.N) + 4*len(g.State().Visits) + 32*(len(w.V)+len(g.State().Shared))
	if len(r.moments) > min(max(maxBytes/size, minMoments), maxMoments) {
		r.thin()
	}
	r.at, r.tick, r.spoke = len(r.moments)-1, w.Tick, false
}

func (t *timeline) thin() {
	var kept []moment
	for i, m := range t.moments {
		if i%2 == 0 || i >= len(t.moments)/2 {
			kept = append(kept, m)
		}
	}
	t.moments = kept
}

func (r *run) seek(to int) {
	if to < 0 || to >= len(r.moments) {
		return
	}
	g := r.game()
	if err := g.Restore(r.moments[to].snapshot); err != nil {
		r.say(Entry{Kind: "error", Text: err.Error()})
		return
	}
	for _, key := range g.ReadWorld().KeyNames() { // what was held then has been let go since
		g.EditWorld().SetKey(key, false)
	}
	r.at, r.tick, r.spoke, r.until = to, g.ReadWorld().Tick, false, nil
	clear(r.passes)
	clear(r.recent)
	r.pause(true)
	r.session.Redraw()
}
