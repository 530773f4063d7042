package debug

import (
	"github.com/weft/weft/internal/ai"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/world"
)

// thought is a node of a tree that an entity has come to, or a transition that it has taken.
type thought struct {
	entity float64
	Active
}

// minds is what state machines and trees did in the last tick that any did something in.
type minds struct {
	thoughts    []thought
	thoughtTick int
}

// traceMind is the engine's hook for state machines and trees. It returns when the state or the node may run.
func (r *run) traceMind(entity float64, ref string, v ai.Visit) {
	if tick := r.game().ReadWorld().Tick; tick != r.thoughtTick {
		r.thoughts, r.thoughtTick = r.thoughts[:0], tick
	}
	t := thought{entity, Active{File: r.target.Path(ref), From: v.From, Node: v.Node}}
	if v.Moment == ai.Left {
		r.noteStatus(t, v.Status.String())
		return
	}
	if entity == r.watched || len(r.thoughts) < maxPasses {
		r.thoughts = append(r.thoughts, t)
	}
	isBreak := r.breaksAt(t.File, t.Node)
	if v.Moment == ai.Entering && (isBreak || r.until != nil) {
		r.reach(stop{Step: engine.Step{Entity: entity}, mind: &Place{File: t.File, Node: t.Node}}, isBreak)
	}
}

func (r *run) noteStatus(of thought, status string) {
	for i := len(r.thoughts) - 1; i >= 0 && r.thoughts[i].entity == of.entity; i-- {
		if r.thoughts[i] == of {
			r.thoughts[i].Status = status
			return
		}
	}
}

// activeMinds returns the states that the entities on show are in, and what their trees did in the last tick.
func (r *run) activeMinds(w *world.World) []Active {
	shown := r.watched
	if r.stop != nil && r.stop.Entity != 0 {
		shown = r.stop.Entity
	}
	var active []Active
	seen := map[Active]bool{}
	add := func(entity float64, a Active) {
		if (shown == 0 || entity == shown) && !seen[a] {
			seen[a], active = true, append(active, a)
		}
	}
	for _, t := range r.thoughts {
		if w.Row(t.entity) >= 0 {
			add(t.entity, t.Active)
		}
	}
	for _, turn := range w.Thinking {
		if e := &w.Entities[turn.Row]; e.Seq == turn.Seq && e.Flags&world.Alive != 0 && e.Mind != nil && e.Mind.Machine != "" {
			add(w.Handle(turn.Row), Active{File: r.target.Path(e.Mind.Machine), Node: e.Mind.State})
		}
	}
	return active
}
