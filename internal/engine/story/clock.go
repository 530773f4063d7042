package story

import (
	"math"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// instant is the time below which two moments are one, so that ten tenths make a second.
const instant = 1e-9

// allowance is what the host's updates have given a story, and it has not spent.
type allowance struct {
	seconds float64
	skip    bool // one line or wait may be skipped
}

func (s *Story) typing() text.Typing {
	if s.clusters < 0 {
		s.clusters = text.Count(s.drawn.Text)
	}
	return text.Typing{Marks: s.drawn.Marks, Clusters: s.clusters, Speed: s.textSpeed()}
}

// typingLeft returns the seconds until typing reaches what the top frame waits for.
func (s *Story) typingLeft(f *state.Frame) float64 {
	if f.Typed == 1 || s.textSpeed() <= 0 {
		f.Typed = 1
		return 0
	}
	tag, typing := ir.WholeLine, s.typing()
	if in := &s.g.Project.Code[f.PC]; in.Op == ir.Type {
		tag = int(in.A)
	}
	return typing.Until(tag) - float64(f.Typed*typing.Duration())
}

// typed ends a wait for typing if it has got far enough.
func (s *Story) typed(f *state.Frame) {
	if s.typingLeft(f) > instant {
		return
	}
	in := &s.g.Project.Code[f.PC]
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
	if line := s.line(); line == nil || line.Silent {
		return ""
	}
	if f := s.st.Top(); f.Typed < 1 && s.textSpeed() > 0 {
		typing := s.typing()
		return text.Prefix(s.drawn.Text, typing.Shown(float64(f.Typed*typing.Duration())))
	}
	return s.drawn.Text
}

func (s *Story) sleep(seconds value.Value, phase ir.Phase, f *state.Frame) {
	if !value.Fits(seconds, value.Number) {
		s.thread.Warn(diag.Warnf(diag.Eval, "cannot wait for %s", ir.Describe(seconds)))
		f.PC++
		return
	}
	if f.IsHurried() {
		f.PC++
		return
	}
	s.st.Wait, s.st.Left = state.Sleeping, max(0, seconds.Float())
	e := s.tell(event.Wait)
	e.Seconds, e.Phase = s.st.Left, phase
}

// due returns the seconds until the wait ends by itself, and whether that time passes without the host.
func (s *Story) due(f *state.Frame) (seconds float64, free bool) {
	st, headless := s.st, s.g.Options.Headless
	skipping := s.skipped() && s.allowed.skip
	if skipping && f.Life == state.Open && st.Wait != state.AtMenu && st.Wait != state.AtInput {
		f.Typed, f.Life = 1, state.Clicked
	}
	switch {
	case st.Wait == state.Typing:
		return s.typingLeft(f), false
	case st.Wait == state.Sleeping && f.IsHurried():
		return 0, false
	case st.Wait == state.Sleeping:
		s.allowed.skip = s.allowed.skip && !skipping
		return st.Left, headless || skipping
	case st.Wait == state.Acting && headless:
		return 0, true
	case st.Wait != state.AtLine:
	case skipping || headless:
		s.allowed.skip = false
		return 0, false
	case s.clip:
	case s.runsOn(s.line()):
		return 0, false
	case s.line().Auto >= 0:
		return s.line().Auto - st.Left, false
	case s.AutoDelay() > 0:
		return s.AutoDelay() - st.Left, false
	}
	return math.Inf(1), false
}

// onlyAClickEnds reports whether a story at the end of a line has no time to spend, and nothing that could be due without it.
// Most pulls that find no event end here.
func (s *Story) onlyAClickEnds() bool {
	st := s.st
	line := &s.program.Lines[st.Top().Line]
	return s.allowed == allowance{} && len(st.Timers) == 0 && !s.g.Options.Headless &&
		line.Auto < 0 && s.AutoDelay() <= 0 && !s.runsOn(line)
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
	if !free && (due > s.allowed.seconds+instant || math.IsInf(due, 1)) {
		s.spend(f, s.allowed.seconds)
		s.allowed.seconds = 0
		s.refill()
		return false
	}
	s.spend(f, due)
	if !free {
		s.allowed.seconds = max(0, s.allowed.seconds-due)
	}
	if timer >= 0 {
		s.expire(timer)
	} else {
		s.runOut(f)
	}
	return true
}

// runOut ends a wait whose time has passed.
func (s *Story) runOut(f *state.Frame) {
	st := s.st
	switch st.Wait {
	case state.Typing:
		s.typed(f)
		if st.Wait == state.Typing { // rounding has left it a hair short
			f.Typed = min(1, f.Typed+instant)
		}
	case state.Sleeping:
		if s.atDelay() {
			f.Showing = state.NoLine
		}
		f.PC, st.Wait, st.Left = f.PC+1, state.Ready, 0
	case state.Acting:
		s.release(value.Value{})
	default:
		budget, events := s.thread.Budget, s.events
		s.answer(s.line(), f.PC+1)
		s.thread.Budget, s.events = budget, events // the player has had no say, so a loop of [auto 0] is still a loop
	}
}

// atDelay reports whether the story sleeps in the exit delay of the line that the player answered last.
func (s *Story) atDelay() bool {
	if s.st.Wait != state.Sleeping || s.st.Top().Life != state.Leaving {
		return false
	}
	p, f := s.g.Project, s.st.Top()
	site := p.SiteAt(f.PC)
	return site.Phase == ir.Delaying && site.Node == p.Lines[f.Line].Node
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
	if f.OnShow() && f.Typed < 1 && s.textSpeed() > 0 {
		f.Typed = min(1, f.Typed+seconds/max(s.typing().Duration(), instant))
	}
	if st.Wait == state.Sleeping {
		st.Left -= seconds
	} else if st.Wait.ForPlayer() {
		st.Left += seconds
	}
}
