package story

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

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

// outlastsTimer counts a line of a headless story, where lines take no time. A player's do, so if the story
// is plainly going round a loop of them, it lets the next timer run out. It reports whether that has led away.
func (s *Story) outlastsTimer() bool {
	const plainly = 1000 // lines, beyond one of each
	next := s.nextTimer()
	if next < 0 {
		return false
	}
	s.timedLines++
	if s.timedLines <= plainly+len(s.program.Lines) {
		return false
	}
	s.timedLines = 0
	s.expire(next)
	return s.st.Wait != state.AtLine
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
		s.allowed.seconds = left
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
		s.thread.Warn(diag.Warnf(diag.Eval, "a timer cannot %q", action))
	case i < 0 && action != "stop" && len(st.Timers) >= maxTimers:
		s.thread.Warn(diag.Warnf(diag.Limit, "more than %d timers are running", maxTimers))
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
	if timer.Target != "" && st.Wait.ForPlayer() && s.historyLimit > 0 {
		s.checkpoint()
	}
	st.Timers = slices.Delete(st.Timers, i, i+1)
	s.tell(event.Timeout).Name = timer.ID
	if timer.Target == "" {
		return
	}
	s.cancelAction()
	s.goOn(st.Top().PC)
	for timer.Depth > 0 && len(st.Frames) > int(timer.Depth) {
		s.pop()
	}
	s.returned()
	f, from := st.Top(), g.Project.Units[timer.Unit]
	f.Showing, f.Lost = state.NoLine, false
	target, found := g.Project.Resolve(from, timer.Target)
	node := g.Project.Owner(s.Node())
	switch {
	case timer.Target == "END":
		s.end(true)
	case timer.Target == "NEXT" && s.unit().Prose:
		f.PC = g.Project.Nodes[node].Onward
	case !found || !target.Unit.Story:
		s.fail(g.Project.Missing(from, timer.Target, true))
	case target.Label && from == s.unit():
		f.PC = g.Project.Nodes[target.Node].PC
	default:
		s.transfer(target)
	}
}
