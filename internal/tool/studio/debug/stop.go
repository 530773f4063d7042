package debug

import "github.com/weft/weft/internal/engine"

// Step says how far a game goes on. The zero value is to the next breakpoint.
type Step string

// The steps. Each stays with the entity or story that stopped.
const (
	Into Step = "into" // the next node
	Over Step = "over" // the next that is not inside a call
	Out  Step = "out"  // the next of the caller
)

type stepper struct {
	breaks map[point]bool
	stop   *stop            // where the game stands in mid-tick, or nil
	until  func(*stop) bool // where the step under way ends, or nil
	muted  bool
	stops  int
}

// stop is a place where the game could stop.
type stop struct {
	engine.Step
	mind  *Place         // in a state machine or a tree, where the step has only its entity
	stack []engine.Scope // once it has stopped
}

func (s *stop) depth() int {
	if s.mind != nil {
		return 1
	}
	return len(s.Stack())
}

func (r *run) follows(s *stop) bool {
	return r.watched == 0 || s.Story != nil || s.Entity == r.watched
}

// trace is the engine's hook. It returns when the node may run.
func (r *run) trace(step engine.Step) {
	s := stop{Step: step}
	if step.Arrow == 0 {
		r.pass(s.Entity, s.Node, r.follows(&s), s.Entity == r.watched)
	}
	if isBreak := r.breaks[point{s.Node, s.Arrow}]; isBreak || r.until != nil {
		r.reach(s, isBreak)
	}
}

// reach stops the game if it is due to, and takes jobs until it is told to go on.
func (r *run) reach(s stop, isBreak bool) {
	due := isBreak && r.follows(&s) || r.until != nil && r.until(&s)
	if r.muted || !due {
		return
	}
	if s.mind == nil {
		s.stack = s.Stack()
	}
	r.stop, r.until = &s, nil
	r.stops++
	r.publish()
	for r.stop != nil && r.ctx.Err() == nil {
		r.takeJob(true)
	}
	r.muted = r.muted || r.ctx.Err() != nil
}

func (r *run) resume(step Step) {
	from := r.stop
	r.stop, r.until = nil, nil
	r.pause(false)
	if step == "" {
		return
	}
	r.until = r.follows
	if from == nil {
		return
	}
	deepest := len(from.stack)
	if step == Out {
		deepest--
	}
	r.until = func(s *stop) bool {
		return s.Story == from.Story && (s.Story != nil || s.Entity == from.Entity) && (step == Into || s.depth() <= max(1, deepest))
	}
}
