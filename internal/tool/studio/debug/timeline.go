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
	thoughts []thought
	landmark bool // a line or a menu has just been shown
}

// record keeps a moment if the game has moved on. A crowded world is kept only every few ticks.
func (r *run) record() {
	r.dirty = true
	w := r.game().ReadWorld()
	if r.waiting != nil && w.Tick > 0 {
		r.waiting.SetPaused(false)
		r.waiting = nil
	}
	r.noteWait()
	every := 1 + w.Living/1000
	if r.spoke || w.Living > 0 && w.Tick != r.tick && (r.paused || w.Tick%every == 0) {
		r.keep()
	}
}

func (r *run) keep() {
	landmark := r.spoke
	r.spoke = false
	if !r.launched.Debug {
		return
	}
	g := r.game()
	snapshot, err := g.Snapshot(nil)
	if err != nil {
		return
	}
	now := moment{snapshot, slices.Collect(maps.Keys(r.passes)), slices.Clone(r.thoughts), landmark}
	r.moments = append(r.moments[:min(r.at+1, len(r.moments))], now)
	clear(r.passes)
	w := g.ReadWorld()
	size := 1 + 256*len(w.Entities) + 8*len(w.N) + 32*(len(w.V)+len(g.State().Shared)) + 4*len(r.target.Nodes)
	if len(r.moments) > min(max(maxBytes/size, minMoments), maxMoments) {
		r.thin()
	}
	r.at, r.tick = len(r.moments)-1, w.Tick
}

// thin drops every other moment of the older half. It spares the landmarks, until they are three quarters of all.
func (t *timeline) thin() {
	landmarks := len(t.landmarks())
	dropsLandmarks := 4*landmarks > 3*len(t.moments)
	candidates := len(t.moments) - landmarks
	if dropsLandmarks {
		candidates = len(t.moments)
	}
	var kept []moment
	seen := 0
	for _, m := range t.moments {
		isCandidate := dropsLandmarks || !m.landmark
		if !isCandidate || seen%2 == 0 || seen > candidates/2 {
			kept = append(kept, m)
		}
		if isCandidate {
			seen++
		}
	}
	t.moments = kept
}

func (t *timeline) landmarks() []int {
	var found []int
	for i, m := range t.moments {
		if m.landmark {
			found = append(found, i)
		}
	}
	return found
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
	r.pause(true)
	r.session.Redraw()
	r.session.RevealLine()

	// The first moment is from before the story's first line. Showing that line is not going on, which would forget what came after.
	logged := len(r.log)
	r.muted = true
	r.session.Pull()
	r.muted, r.log = false, r.log[:logged]

	r.recovery = recovery{}
	r.spoke = true
	r.noteWait()
	r.at, r.tick, r.spoke, r.until = to, g.ReadWorld().Tick, false, nil
	r.minds = minds{slices.Clone(r.moments[to].thoughts), r.tick}
	clear(r.passes)
	clear(r.recent)
}
