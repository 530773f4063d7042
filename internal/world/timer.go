package world

import (
	"cmp"
	"slices"
)

// Timers is every running Delay. The times are one dense column, because each tick visits them all.
type Timers struct {
	Left  []float64
	Of    []Timer
	stale int // those whose instance is gone
}

// Timer says whose a Delay is.
type Timer struct {
	Turn
	Instance uint64
	Order    uint64 // of starting
	Node     int32
	Flag     int32   // the slot of the root frame that says it is running
	Left     float64 // seconds, if it has been withdrawn; else 0
}

// StartTimer starts a Delay of an entity's instance.
func (w *World) StartTimer(row, node, flag int32, seconds float64) {
	e := &w.Entities[row]
	w.Instances++
	w.Resume(Timer{Turn{e.Seq, row}, e.Instance, w.Instances, node, flag, 0}, seconds)
}

// Resume puts a timer among the running ones.
func (w *World) Resume(t Timer, seconds float64) {
	e := &w.Entities[t.Row]
	e.Timers, t.Left = e.Timers+1, 0
	w.N[e.Base.N+t.Flag] = 1
	w.Timers.Left, w.Timers.Of = append(w.Timers.Left, seconds), append(w.Timers.Of, t)
}

// Current reports whether a timer's instance is still there.
func (w *World) Current(t *Timer) bool {
	e := &w.Entities[t.Row]
	return e.Instance == t.Instance && e.Graph >= 0
}

// Elapse takes dt from the timers from position first on, and moves those that are due to the end of due.
func (w *World) Elapse(first int, dt float64, due []Timer) []Timer {
	t := &w.Timers
	for i := len(t.Left) - 1; i >= first; i-- {
		i = countDown(t.Left[:i+1], first, dt)
		if i >= first {
			if w.Current(&t.Of[i]) {
				w.Entities[t.Of[i].Row].Timers--
				due = append(due, t.Of[i])
			} else {
				t.stale--
			}
			t.remove(i)
		}
	}
	return due
}

// Withdraw moves to the end of out, uncounted, the timers of entities whose agent
// may have changed. Only its turn tells whether time passes for such an entity.
func (w *World) Withdraw(out []Timer) []Timer {
	if !slices.ContainsFunc(w.Fresh, func(t Turn) bool { return w.Entities[t.Row].Timers > 0 }) {
		return out
	}
	t := &w.Timers
	for i := len(t.Left) - 1; i >= 0; i-- {
		if e := &w.Entities[t.Of[i].Row]; e.Flags&IsFresh != 0 && w.Current(&t.Of[i]) {
			e.Timers--
			t.Of[i].Left = t.Left[i]
			out = append(out, t.Of[i])
			t.remove(i)
		}
	}
	return out
}

// countDown takes dt from the times, last to first, and stops at the first that is due.
func countDown(left []float64, first int, dt float64) int {
	left = left[first:]
	i := len(left) - 1
	for ; i >= 3; i -= 4 { // four at a time, while none of them is due
		four := (*[4]float64)(left[i-3:])
		a, b, c, d := four[0]-dt, four[1]-dt, four[2]-dt, four[3]-dt
		if a <= 0 || b <= 0 || c <= 0 || d <= 0 {
			break
		}
		four[0], four[1], four[2], four[3] = a, b, c, d
	}
	for ; i >= 0; i-- {
		left[i] -= dt
		if left[i] <= 0 {
			return first + i
		}
	}
	return first - 1
}

func (t *Timers) remove(i int) {
	last := len(t.Left) - 1
	t.Left[i], t.Of[i] = t.Left[last], t.Of[last]
	t.Left, t.Of = t.Left[:last], t.Of[:last]
}

// Abandon notes that an entity's instance is being dropped, timers and all.
func (w *World) Abandon(e *Entity) {
	w.Timers.stale += int(e.Timers)
	e.Timers, e.Graph, e.Instance = 0, -1, 0
}

// Sweep drops the timers of instances that are gone, once they are half of all.
func (w *World) Sweep() {
	t := &w.Timers
	if t.stale*2 <= len(t.Left) {
		return
	}
	for i := len(t.Left) - 1; i >= 0; i-- {
		if !w.Current(&t.Of[i]) {
			t.remove(i)
		}
	}
	t.stale = 0
}

// SortTimers orders timers by entity, then by when they were started.
func SortTimers(timers []Timer) {
	slices.SortFunc(timers, func(a, b Timer) int { return cmp.Or(a.Compare(b.Turn), cmp.Compare(a.Order, b.Order)) })
}
