package engine

import (
	"math"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// instant is the time below which two moments are one, so that ten tenths make a second.
const instant = 1e-9

func (s *Story) typing() text.Typing {
	if s.clusters < 0 {
		s.clusters = text.Count(s.drawn.Text)
	}
	return text.Typing{Marks: s.drawn.Marks, Clusters: s.clusters, Speed: s.g.options.TextSpeed}
}

// typingLeft returns the seconds until typing reaches what the top frame waits for.
func (s *Story) typingLeft(f *state.Frame) float64 {
	if f.Typed == 1 || s.g.options.TextSpeed <= 0 {
		f.Typed = 1
		return 0
	}
	tag, typing := ir.WholeLine, s.typing()
	if in := &s.g.project.Code[f.PC]; in.Op == ir.Type {
		tag = int(in.A)
	}
	return typing.Until(tag) - float64(f.Typed*typing.Duration())
}

// typed ends a wait for typing if it has got far enough.
func (s *Story) typed(f *state.Frame) {
	if s.typingLeft(f) > instant {
		return
	}
	in := &s.g.project.Code[f.PC]
	s.st.Wait = state.Ready
	if in.Op != ir.Type || in.A == ir.WholeLine {
		f.Typed = 1
	}
	if in.Op == ir.Type {
		f.PC++
	}
}

// Shown returns the part of the line's text that has been typed.
func (s *Story) Shown() string {
	if s.line() == nil {
		return ""
	}
	if f := s.st.Top(); f.Typed < 1 && s.g.options.TextSpeed > 0 {
		typing := s.typing()
		return text.Prefix(s.drawn.Text, typing.Shown(float64(f.Typed*typing.Duration())))
	}
	return s.drawn.Text
}

func (s *Story) sleep(seconds value.Value, phase ir.Phase, f *state.Frame) {
	if !value.Fits(seconds, value.Number) {
		s.t.warn(diag.Warnf(diag.Eval, "cannot wait for %s", ir.Describe(seconds)))
		f.PC++
		return
	}
	if phase == ir.Flowing && f.Cut {
		f.PC++
		return
	}
	s.st.Wait, s.st.Left = state.Sleeping, max(0, seconds.Float())
	e := s.emit(Wait)
	e.Seconds, e.Phase = s.st.Left, phase
}

// due returns the seconds until the wait ends by itself, and whether that time passes without the host.
func (s *Story) due(f *state.Frame) (seconds float64, free bool) {
	g, st := s.g, s.st
	skipping := g.skip != SkipOff && s.maySkip
	if line := s.line(); skipping && line != nil && st.Wait < state.AtMenu {
		f.Typed, f.Cut = 1, true
	}
	switch st.Wait {
	case state.Typing:
		return s.typingLeft(f), false
	case state.Sleeping:
		if f.Cut && s.line() != nil {
			return 0, false
		}
		s.maySkip = s.maySkip && !skipping
		return st.Left, g.options.Headless || skipping
	case state.AtLine:
		if line := s.line(); skipping || g.options.Headless {
			s.maySkip = false
			return 0, false
		} else if line.Auto >= 0 && !s.clip {
			return line.Auto - st.Left, false
		} else if g.auto > 0 && !s.clip {
			return g.auto - st.Left, false
		}
	}
	return math.Inf(1), false
}

// pass spends the host's time on the story's wait and timers, and reports whether either has run out.
func (s *Story) pass() bool {
	st, f := s.st, s.st.Top()
	due, free := s.due(f)
	timer := s.nextTimer()
	if timer >= 0 && st.Timers[timer].Left <= due+instant {
		due = st.Timers[timer].Left
	} else {
		timer = -1
	}
	due = max(due, 0)
	if !free && (due > s.credit+instant || math.IsInf(due, 1)) {
		s.spend(f, s.credit)
		s.credit = 0
		s.refill()
		return false
	}
	s.spend(f, due)
	if !free {
		s.credit = max(0, s.credit-due)
	}
	switch {
	case timer >= 0:
		s.expire(timer)
	case st.Wait == state.Typing:
		s.typed(f)
		if st.Wait == state.Typing { // rounding has left it a hair short
			f.Typed = min(1, f.Typed+instant)
		}
	case st.Wait == state.Sleeping:
		if ir.Phase(s.g.project.Code[f.PC].X) == ir.Delaying && len(st.Frames) <= s.depth {
			s.leaving = ir.None
		}
		f.PC, st.Wait, st.Left = f.PC+1, state.Ready, 0
	default:
		budget, events := s.t.Budget, s.events
		s.answer(s.line(), f.PC+1)
		s.t.Budget, s.events = budget, events // the player has had no say, so a loop of [auto 0] is still a loop
	}
	return true
}

func (s *Story) spend(f *state.Frame, seconds float64) {
	st := s.st
	if seconds == 0 {
		return
	}
	for i := range st.Timers {
		if !st.Timers[i].Paused {
			st.Timers[i].Left -= seconds
		}
	}
	if s.line() != nil && f.Typed < 1 && s.g.options.TextSpeed > 0 {
		f.Typed = min(1, f.Typed+seconds/max(s.typing().Duration(), instant))
	}
	if st.Wait == state.Sleeping {
		st.Left -= seconds
	} else if st.Wait >= state.AtLine {
		st.Left += seconds
	}
}

// nextTimer returns the running timer with the least time left, or -1.
func (s *Story) nextTimer() int {
	next := -1
	for i, t := range s.st.Timers {
		if !t.Paused && (next < 0 || t.Left < s.st.Timers[next].Left) {
			next = i
		}
	}
	return next
}

// TimeLeft returns the seconds until the story's next timer runs out, and whether one is running.
func (s *Story) TimeLeft() (float64, bool) {
	if next := s.nextTimer(); next >= 0 {
		return max(0, s.st.Timers[next].Left), true
	}
	return 0, false
}

// RunOutTimer moves the story's clock to when its next timer runs out, and reports whether one is running.
func (s *Story) RunOutTimer() bool {
	left, running := s.TimeLeft()
	if running {
		s.credit = left
		s.refill()
	}
	return running
}

// ExpireTimer is RunOutTimer for a headless story that has just shown a line, where it would not wait: the timer runs out at once.
func (s *Story) ExpireTimer() bool {
	left, running := s.TimeLeft()
	if running {
		s.spend(s.st.Top(), left)
		s.expire(s.nextTimer())
	}
	return running
}

// maxTimers bounds a script that starts timers under computed names.
const maxTimers = 1000

func (s *Story) timer(args value.Value) {
	st, id := s.st, args.Field("id").String()
	i := slices.IndexFunc(st.Timers, func(t state.Timer) bool { return t.ID == id })
	switch action := args.Field("action").String(); {
	case action == "pause" || action == "resume":
		if i >= 0 {
			st.Timers[i].Paused = action == "pause"
		}
	case action != "stop" && action != "start" && action != "":
		s.t.warn(diag.Warnf(diag.Eval, "a timer cannot %q", action))
	case i < 0 && action != "stop" && len(st.Timers) >= maxTimers:
		s.t.warn(diag.Warnf(diag.Limit, "more than %d timers are running", maxTimers))
	default:
		if i >= 0 {
			st.Timers = slices.Delete(st.Timers, i, i+1)
		}
		if action != "stop" {
			st.Timers = append(st.Timers, state.Timer{
				ID: id, Target: args.Field("target").String(), Left: args.Field("seconds").Float(), Unit: st.Top().Unit, Depth: int32(len(st.Frames)),
			})
		}
	}
}

// expire takes the story to the target of a timer that has run out.
func (s *Story) expire(i int) {
	g, st, timer := s.g, s.st, s.st.Timers[i]
	if timer.Target != "" && st.Wait >= state.AtLine && s.limit > 0 {
		s.checkpoint()
	}
	st.Timers = slices.Delete(st.Timers, i, i+1)
	s.emit(Timeout).Name = timer.ID
	if timer.Target == "" {
		return
	}
	st.Wait, st.Left, st.Input, s.leaving, s.advance = state.Ready, 0, value.Value{}, ir.None, false
	for timer.Depth > 0 && len(st.Frames) > int(timer.Depth) {
		s.pop()
	}
	s.returned()
	f, from := st.Top(), g.project.Units[timer.Unit]
	f.Line, f.Lost = ir.None, false
	target, found := g.project.Resolve(from, timer.Target)
	switch node := g.project.Owner(s.Node()); {
	case timer.Target == "END":
		s.end(true)
	case timer.Target == "NEXT" && s.unit().Format == ir.Dialogue:
		f.PC = g.project.Nodes[node].Onward
	case !found || target.Unit.Format == ir.Graph:
		s.fail(g.project.Missing(from, timer.Target, true))
	case target.Label && from == s.unit():
		f.PC = g.project.Nodes[target.Node].PC
	default:
		s.transfer(target)
	}
}
