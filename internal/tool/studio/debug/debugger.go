// Package debug runs a game for the studio's player, and lets a page stop it, step it, look inside it and wind it back.
//
// One goroutine owns the game, and everything else is a job for it. A breakpoint
// blocks inside the engine's trace hook, in the middle of a tick, and takes jobs
// from there: those that only look or write variables run at once, and the
// others wait until the tick is over.
package debug

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"github.com/weft/weft/internal/project"
)

// reportEvery is how often a page hears of a game that is running.
const reportEvery = 100 * time.Millisecond

// Debugger runs at most one game at a time. Its methods return at once, and may be called from any goroutine.
type Debugger struct {
	fsys    fs.FS
	edited  fs.FS // the files as the page shows them
	options project.Options
	report  func(*Report)
	ctx     context.Context
	ticker  *time.Ticker
	jobs    chan job
	held    []job

	places []Place // the breakpoints, which outlast a run
	run    *run    // or nil
	runs   int
	log    []Entry
	dirty  bool
}

type job struct {
	do      func()
	midTick bool
}

// New starts a debugger for the saved files of a project. It ends with ctx.
func New(ctx context.Context, fsys fs.FS, o project.Options, report func(*Report)) *Debugger {
	d := &Debugger{fsys: fsys, edited: fsys, options: o, report: report, ctx: ctx, ticker: time.NewTicker(reportEvery), jobs: make(chan job, 256)}
	go func() {
		defer d.ticker.Stop()
		for ctx.Err() == nil {
			if len(d.held) == 0 {
				d.takeJob(false)
				continue
			}
			next := d.held[0]
			d.held = d.held[1:]
			next.do()
		}
	}()
	return d
}

func (d *Debugger) takeJob(midTick bool) {
	select {
	case j := <-d.jobs:
		if midTick && !j.midTick {
			d.held = append(d.held, j)
		} else {
			j.do()
		}
	case <-d.ticker.C:
		if d.dirty {
			d.publish()
		}
	case <-d.ctx.Done():
	}
}

func (d *Debugger) post(j job) {
	select {
	case d.jobs <- j:
	case <-d.ctx.Done():
	}
}

// now runs f on the game, if there is one, even at a breakpoint.
func (d *Debugger) now(f func(*run)) {
	d.post(job{midTick: true, do: func() {
		if d.run != nil {
			f(d.run)
		}
		d.publish()
	}})
}

// betweenTicks runs f when no script is running. From a breakpoint, the rest of the tick first runs without stopping.
func (d *Debugger) betweenTicks(f func()) {
	d.post(job{midTick: true, do: func() {
		if d.run != nil && d.run.stop != nil {
			d.run.stop, d.run.muted = nil, true
		}
		d.held = append(d.held, job{do: func() {
			if d.run != nil {
				d.run.muted = false
			}
			f()
			d.publish()
		}})
	}})
}

// Start replaces the game with a new one.
func (d *Debugger) Start(l Launch, done func(error)) {
	d.betweenTicks(func() {
		r, err := d.launch(l)
		d.run = r
		if err == nil {
			d.runs++
		}
		done(err)
	})
}

// Stop ends the game.
func (d *Debugger) Stop() { d.betweenTicks(func() { d.run = nil }) }

// Player carries out a request of the player. The reply is nil if there is no game.
func (d *Debugger) Player(request []byte, reply func([]byte)) {
	d.post(job{do: func() {
		if d.run == nil {
			reply(nil)
			return
		}
		reply(d.run.session.Handle(request))
		d.run.record()
	}})
}

// Reload carries the game over to files that have changed. At a breakpoint it waits until the game goes on.
func (d *Debugger) Reload(paths []string) {
	d.post(job{do: func() {
		if d.run != nil && d.run.outdatedBy(paths) {
			d.run.reload()
			d.publish()
		}
	}})
}

// SetBreakpoints replaces the breakpoints.
func (d *Debugger) SetBreakpoints(places []Place) {
	d.post(job{midTick: true, do: func() {
		d.places = places
		if d.run != nil {
			d.run.placeBreakpoints()
		}
	}})
}

// SetEdited says what the page shows: the saved files, under any unsaved edits.
func (d *Debugger) SetEdited(edited fs.FS) {
	d.post(job{midTick: true, do: func() {
		d.edited = edited
		if d.run != nil {
			clear(d.run.drifts)
			d.run.placeBreakpoints()
			d.dirty = true
		}
	}})
}

// Watch chooses the entity whose wires, variables and breakpoints count, or with 0 all of them.
func (d *Debugger) Watch(entity float64) { d.now(func(r *run) { r.watched = entity }) }

// Pause stops time after the present tick.
func (d *Debugger) Pause() { d.now(func(r *run) { r.pause(true) }) }

// Resume lets the game go on until a breakpoint, or until the node that a step leads to.
func (d *Debugger) Resume(step Step) { d.now(func(r *run) { r.resume(step) }) }

// Tick finishes the tick that a breakpoint is in, or else runs one more, and pauses.
func (d *Debugger) Tick() {
	d.now(func(r *run) {
		r.pause(true)
		if r.stop != nil {
			r.stop, r.until = nil, nil
			return
		}
		d.held = append(d.held, job{do: func() {
			r.game().Update(1.0 / 60)
			r.session.Pull()
			r.record()
			d.publish()
		}})
	})
}

// Seek pauses the game and puts it back to a moment. What came later is kept until the game goes on.
func (d *Debugger) Seek(moment int) {
	d.betweenTicks(func() {
		if d.run != nil {
			d.run.seek(moment)
		}
	})
}

// Set writes a variable of one of the last report's scopes, and calls done with why it could not, or nil.
func (d *Debugger) Set(scope, name, text string, done func(error)) {
	d.post(job{midTick: true, do: func() {
		if d.run == nil {
			done(errors.New("no game is running"))
			return
		}
		done(d.run.set(scope, name, text))
		d.publish()
	}})
}
