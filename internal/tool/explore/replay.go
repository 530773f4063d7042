package explore

import (
	"cmp"

	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/inside"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/vm"
)

// replay is a route being played again.
type replay struct {
	story *engine.Story
	nodes []int32  // the lines shown and the options picked
	steps []string // each pick, in words
	last  string   // the text of the last line
}

// replay plays a route as `weft trace` does, and calls atWait before each answer.
func (p *plan) replay(route Route, atWait func(*replay)) *replay {
	r, g := new(replay), p.newGame()
	queue, err := picks.Parse(route.Choose)
	if err != nil || len(p.entries) == 0 {
		return r
	}
	g.SetHooks(engine.Hooks{Host: func(*verb.Verb) {}, Dice: func(vm.Draw) (float64, bool) {
		if next, _ := queue.Peek(); next.Kind == picks.Roll {
			r.steps = append(r.steps, "("+next.String()+")")
		}
		return queue.Dice()
	}})
	r.story, err = p.begin(g, cmp.Or(route.Start, p.entries[0].target))
	for err == nil {
		for e := g.Next(); e != nil; e = g.Next() {
			if e.Kind == engine.LineShown || e.Kind == engine.Choices {
				r.nodes = append(r.nodes, p.Owner(r.story.Node()))
			}
			if e.Kind == engine.LineShown {
				r.last = e.Text
			}
		}
		if r.story.Waiting() == state.Ended {
			break
		}
		atWait(r)
		pick, ok := queue.Next(inside.PublicStory(r.story))
		if !ok {
			break
		}
		r.note(pick)
		err = pick.Apply(inside.PublicStory(r.story))
	}
	return r
}

func (r *replay) note(pick picks.Pick) {
	switch i := int(pick.Number) - 1; {
	case pick.Kind == picks.Option && i < len(r.story.Options()):
		r.nodes, r.steps = append(r.nodes, r.story.OptionNode(i)), append(r.steps, r.story.Options()[i].Text)
	case pick.Kind == picks.Wait:
		r.steps = append(r.steps, "(let the timer run out)")
	case pick.Words != "":
		r.steps = append(r.steps, "(type "+pick.Words+")")
	}
}

// Replay plays a route, and returns the nodes of the lines shown and the options picked, and each pick in words.
func (r *Report) Replay(route Route) (nodes []int32, steps []string) {
	played := r.plan.replay(route, func(*replay) {})
	return played.nodes, played.steps
}

// Starts returns the scripts that the search began in.
func (r *Report) Starts() []string {
	var starts []string
	for _, e := range r.plan.entries {
		if e.pc != 0 {
			starts = append(starts, r.plan.UnitAt(e.pc).Name)
		}
	}
	return starts
}
