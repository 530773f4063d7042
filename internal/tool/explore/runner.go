package explore

import (
	"math/rand/v2"
	"strconv"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/inside"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/verb"
)

// said is the line that a story showed last.
type said struct {
	node int32
	text string
}

// runner plays a game from one wait to the next, and notes what it meets. Each worker has its own.
type runner struct {
	keyer
	game    *engine.Game
	story   *engine.Story
	last    said
	dawdles bool // see [liberties]
	dice
	guesses map[int32]*guesses
	chance  *rand.Rand // set while steering, when draws are left to it

	shown    []bool  // by node
	fresh    []int32 // the nodes that it has shown since the search last asked
	doubts   []string
	doubted  map[string]bool
	unsure   bool  // this move did not try every case
	problems []met // of this move
}

// met is a problem, and how many rolls it needs.
type met struct {
	*diag.Diagnostic
	rolls int
}

// outcome is how a move ends.
type outcome uint8

const (
	waits outcome = iota // at a menu or an input, or at a line after a draw, or where a timer may run out
	ends
	fails
)

// goOn is the move from a state that needs no pick.
var goOn = picks.Pick{Kind: picks.Back}

func newRunner(k keyer, dawdles bool) *runner {
	k.sites = map[[2]int32]*site{}
	r := &runner{keyer: k, game: k.newGame(), guesses: map[int32]*guesses{}, shown: make([]bool, len(k.Nodes)), doubted: map[string]bool{}, dawdles: dawdles}
	r.game.SetHooks(engine.Hooks{Dice: r.roll, Host: func(v *verb.Verb) {
		if doubt := r.hosts[v]; doubt != "" {
			r.doubt(doubt)
		}
	}})
	return r
}

func (r *runner) doubt(why string) {
	r.unsure = true
	if !r.doubted[why] {
		r.doubted[why], r.doubts = true, append(r.doubts, why)
	}
}

func (r *runner) restore(snapshot *engine.Snapshot, last said) {
	if err := r.game.Restore(snapshot); err != nil {
		panic(err) // the snapshot is of this project, and nothing is running
	}
	r.last = last
	for _, s := range r.game.Stories() {
		if s.Waiting() != state.Asked { // as one that this story has asked for is: it has an entry of its own
			r.story = s
		}
	}
}

func (r *runner) snapshot(reuse *engine.Snapshot) *engine.Snapshot {
	snapshot, err := r.game.Pack(reuse)
	if err != nil {
		panic(err) // nothing is running
	}
	return snapshot
}

// moves appends what the player can do in the present state.
func (r *runner) moves(into []picks.Pick) []picks.Pick {
	if r.dawdles {
		into = r.expiries(into)
	}
	switch s := r.story; s.Waiting() {
	case state.AtInput:
		return r.answers(append(into, picks.Pick{Kind: picks.Text}))
	case state.AtMenu:
		typed := false
		for i, o := range s.Options() {
			if o.Enabled {
				into = append(into, picks.Pick{Kind: picks.Option, Number: float64(i + 1)})
			}
			if o.Input != "" {
				into, typed = r.values(into, i, !typed), true
			}
		}
		if _, running := s.TimeLeft(); running {
			into = append(into, picks.Pick{Kind: picks.Wait})
		}
		return into
	}
	return append(into, goOn)
}

// play makes a move, and runs on until the story waits for the player again. It also stops at the first line
// after a draw, so that the outcomes of a series of draws merge as they go instead of multiplying.
func (r *runner) play(move picks.Pick) outcome {
	r.problems = r.problems[:0]
	r.rewind()
	s := r.story
	if move.Kind == picks.Wait && move.Number > 0 {
		r.expire(move)
	} else if move != goOn {
		if err := move.Apply(inside.PublicStory(s)); err != nil {
			r.problems = append(r.problems, met{engine.Problems(err)[0], 0})
			return fails
		}
	}
	for e := r.game.Next(); e != nil; e = r.game.Next() {
		switch e.Kind {
		case engine.LineShown:
			line := &r.Lines[s.State().Top().Line]
			r.last = said{line.Node, e.Text}
			r.show(line.Node)
			if r.forked && !r.free && r.chance == nil && line.Options == nil {
				return waits
			}
		case engine.Choices:
			for i := range e.Options {
				r.show(s.OptionNode(i))
			}
		case engine.Warning, engine.Error:
			if e.Kind == engine.Error || e.Problem.Code != diag.Eval || s.Waiting() != state.Shown || !r.unheard(s.State().Top().PC) {
				r.problems = append(r.problems, met{e.Problem, r.needed})
			}
		}
		if r.dawdles && r.mayDawdle(e) {
			return waits
		}
	}
	if s.Waiting() != state.AtInput { // which may take no pick, so that the next draw would take these rolls
		r.dropIdleRolls()
	}
	switch {
	case s.Waiting() != state.Ended:
		return waits
	case s.Failed():
		return fails
	}
	return ends
}

func (r *runner) show(node int32) {
	if !r.shown[node] {
		r.shown[node], r.fresh = true, append(r.fresh, node)
	}
}

// spell writes a move and the first of its rolls as picks, and counts them. An input's default costs none.
func (r *runner) spell(move picks.Pick, rolls int) (list string, cost int32) {
	switch {
	case move.Kind == picks.Option:
		list, cost = strconv.Itoa(int(move.Number)), 1
	case move == picks.Pick{Kind: picks.Text}:
		list = move.String()
	case move != goOn:
		list, cost = move.String(), 1
	}
	if rolls > 0 {
		list = joinPicks(list, picks.Join(r.rolls[:rolls]))
	}
	return list, cost + int32(rolls)
}

func joinPicks(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return a + "," + b
}
