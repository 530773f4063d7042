package explore

import (
	"math"
	"slices"

	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/vm"
)

// Bounds on the draws between one line and the next.
const (
	maxOutcomes = 100     // of one draw; of a wider one, some are tried
	maxForks    = 16      // draws with several outcomes
	maxRolls    = 1000    // draws of any kind
	maxRuns     = 100_000 // combinations of outcomes
)

// dice goes through the outcomes of a move's draws as an odometer does, one run for each combination.
type dice struct {
	wheels   []wheel
	used     int          // wheels so far in this run
	rolls    []picks.Pick // what replays this run's draws
	steering []float64    // the outcomes of those that steer
	odds     float64      // of all of those together
	needed   int          // how many of them lead up to the last draw that steers
	seeded   bool         // some run has dropped a roll, so its replay may show another number
	forked   bool         // one of them had several outcomes
	free     bool         // there were too many, and the rest come from the seed, as they do in a replay
	lastPC   int32        // of the draw that forked last
}

// wheel is a choice among outcomes.
type wheel struct {
	outcomes []float64
	at       int
}

// rewind prepares for a run.
func (d *dice) rewind() {
	d.used, d.rolls, d.needed, d.forked, d.free = 0, d.rolls[:0], 0, false, false
	d.steering, d.odds = d.steering[:0], 1
}

// dropIdleRolls leaves to the seed the last draws of a run, if they steer nothing, since a route is shorter without them.
func (d *dice) dropIdleRolls() {
	d.seeded, d.rolls = d.seeded || d.needed < len(d.rolls), d.rolls[:d.needed]
}

// turn moves to the next combination, and reports whether there is one.
func (d *dice) turn() bool {
	for ; len(d.wheels) > 0; d.wheels = d.wheels[:len(d.wheels)-1] {
		if w := &d.wheels[len(d.wheels)-1]; w.at+1 < len(w.outcomes) {
			w.at++
			return true
		}
	}
	return false
}

// choose returns the outcome that the next wheel stands at.
func (d *dice) choose(outcomes func() []float64) float64 {
	if d.used == len(d.wheels) {
		d.wheels = append(d.wheels, wheel{outcomes: outcomes()})
	}
	w := &d.wheels[d.used]
	d.used++
	return w.outcomes[w.at]
}

// roll decides a draw. One whose result steers nothing takes its first outcome.
func (r *runner) roll(d vm.Draw) (float64, bool) {
	if r.seedDraws {
		return 0, false
	}
	matters := r.live.Matters(d.PC)
	r.free = r.free || len(r.rolls) >= maxRolls || matters && r.used >= maxForks
	if r.free {
		if matters {
			r.doubt(r.guess(d.PC).manyDraws)
		}
		return 0, false
	}
	outcome := d.Low
	switch {
	case matters && r.decide != nil:
		var decided bool
		outcome, decided = r.decide(r.outcomes(d))
		if !decided {
			r.free = true
			return 0, false
		}
	case matters && r.chance != nil:
		all := r.outcomes(d)
		outcome = all[r.chance.IntN(len(all))]
		if d.Whole && d.Weights == nil && r.chance.IntN(2) == 0 {
			outcome = d.Low + math.Floor(r.chance.Float64()*(d.High-d.Low+1))
		}
	case matters:
		outcome, r.forked = r.choose(func() []float64 { return r.outcomes(d) }), true
		r.unsure, r.lastPC = r.unsure || wide(d), d.PC
		r.odds *= odds(d, outcome, len(r.wheels[r.used-1].outcomes))
	case d.Weights != nil:
		outcome = r.outcomes(d)[0]
	}
	r.rolls = append(r.rolls, picks.Pick{Kind: picks.Roll, Number: outcome})
	if matters {
		r.needed, r.steering = len(r.rolls), append(r.steering, outcome)
	}
	return outcome, true
}

// odds returns the chance of one of so many outcomes of a draw.
func odds(d vm.Draw, outcome float64, outcomes int) float64 {
	if d.Weights == nil {
		return 1 / float64(outcomes)
	}
	total := 0.0
	for _, w := range d.Weights {
		total += max(0, w.Float())
	}
	return d.Weights[int(outcome-d.Low)].Float() / total
}

func wide(d vm.Draw) bool { return d.Weights == nil && (!d.Whole || d.High-d.Low >= maxOutcomes) }

// outcomes returns every outcome of a small draw, and of a wide one its ends, its middle and those around the numbers that the story goes on to use.
func (r *runner) outcomes(d vm.Draw) []float64 {
	var all []float64
	if !wide(d) {
		for i := range int(d.High-d.Low) + 1 {
			if d.Weights == nil || d.Weights[i].Float() > 0 {
				all = append(all, d.Low+float64(i))
			}
		}
		return all
	}
	near := r.guess(d.PC)
	r.doubt(near.wideDraw)
	step, high, middle := 1.0, d.High, math.Floor(d.Low/2+d.High/2)
	if !d.Whole {
		step = (d.High - d.Low) / 1024
		high, middle = d.High-step, d.Low/2+d.High/2 // the upper end itself is never drawn
	}
	all = []float64{d.Low, middle, high}
	for _, n := range near.numbers {
		if d.Whole {
			n = math.Floor(n)
		}
		all = append(all, n-step, n, n+step)
	}
	all = slices.DeleteFunc(all, func(n float64) bool { return !(n >= d.Low && n <= high) })
	slices.Sort(all)
	if len(all) == 0 {
		return []float64{d.Low}
	}
	return slices.Compact(all)
}
