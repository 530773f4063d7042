package explore

import (
	"math/rand/v2"
	"strconv"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/inside"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/vm"
)

// said is the line that a story showed last.
type said struct {
	node int32
	text string
}

// runner plays a game from one wait to the next, and notes what it meets. Each worker has its own.
type runner struct {
	keyer
	game  *engine.Game
	story *engine.Story
	last  said
	liberties
	dice
	seedDraws bool // draws come from the game's seed
	stepping  bool
	events    int // counts those that it has taken, and their options
	guesses   map[int32]*guesses
	chance    *rand.Rand                               // set while steering, when draws are left to it
	decide    func(outcomes []float64) (float64, bool) // if set, it decides the draws that steer, or leaves them to the seed

	shown    []bool  // by node
	fresh    []int32 // the nodes that it has shown since the search last asked
	doubts   []string
	doubted  map[string]bool
	unsure   bool  // this move did not try every case
	problems []met // of this move
}

// met is a problem or a probe, and how many rolls it needs.
type met struct {
	*diag.Diagnostic // nil for a probe
	rolls            int
	claim            int32
	value            value.Value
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

// newRunner returns a runner with a game of its own. Before, if set, is called before each instruction.
func newRunner(k keyer, l liberties, before func(*vm.Machine) bool) *runner {
	k = keyer{plan: k.plan, seeds: k.seeds, always: k.always, sites: map[[2]int32]*site{}}
	r := &runner{keyer: k, game: k.newGame(), guesses: map[int32]*guesses{}, shown: make([]bool, k.showable), doubted: map[string]bool{}, liberties: l}
	hooks := engine.Hooks{Dice: r.roll, Host: func(v *verb.Verb) {
		if doubt := r.hosts[v]; doubt != "" {
			r.doubt(doubt)
		}
	}}
	if before != nil {
		hooks.Stepper, r.stepping = &vm.Stepper{Before: before}, true
	}
	r.game.SetHooks(hooks)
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
	if r.dawdles && (len(r.story.State().Timers) == 0 || r.checkpointAt(r.story.State().Top().PC) == ir.None) {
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
	if !r.apply(move) {
		return fails
	}
	for e := r.game.Next(); e != nil; e = r.game.Next() {
		r.note(e)
		if e.Kind == engine.LineShown && r.forked && !r.free && r.Lines[s.State().Top().Line].Options == nil || r.pausesAfter(e) {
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

// apply makes a move, and reports whether the story took it.
func (r *runner) apply(move picks.Pick) bool {
	if move.Kind == picks.Wait && move.Number > 0 {
		r.expire(move)
	} else if move != goOn {
		if err := move.Apply(inside.PublicStory(r.story)); err != nil {
			r.problems = append(r.problems, met{Diagnostic: diag.Problems(err)[0]})
			return false
		}
	}
	return true
}

// note notes what an event shows, or warns of.
func (r *runner) note(e *engine.Event) {
	s := r.story
	r.events += 1 + len(e.Options)
	st := s.State()
	switch e.Kind {
	case engine.LineShown:
		line := &r.Lines[st.Top().Line]
		r.last = said{line.Node, e.Text}
		r.show(line.Node)
		if !r.stepping { // a stepper notes each wording where its slot is written
			r.showWordings(r.LineWordings(line), st.V[st.Top().V:])
		}
		if !r.reached[line.Show] {
			r.doubt(r.aboutCode(line.Show, "the story gets here by a target that it puts together, so what it reads here may have been missed"))
		}
	case engine.Choices:
		for i := range e.Options {
			r.showOption(s.OptionAt(i), st.V[st.Top().V:])
		}
	case engine.Command:
		if claim, ok := probeOf(e); ok {
			r.problems = append(r.problems, met{rolls: r.needed, claim: claim, value: e.Args.Field("value")})
		}
	case engine.Warning, engine.Error:
		if e.Kind == engine.Error || e.Problem.Code != diag.Eval || s.Waiting() != state.Shown || !r.unheard(st.Top().PC) {
			r.problems = append(r.problems, met{Diagnostic: e.Problem, rolls: r.needed})
		}
	}
}

// pausesAfter reports whether the state just after an event is one of the search's, though the story would go on.
func (r *runner) pausesAfter(e *engine.Event) bool {
	if claim, ok := probeOf(e); ok {
		st := r.story.State()
		return st.Wait == state.Shown && r.checkpointAt(st.Top().PC) == claim
	}
	return r.dawdles && r.mayDawdle(e)
}

// choice names an option on offer whatever else is: by its place in the line, and by how often a loop has offered it above.
type choice struct {
	option *ir.Option
	nth    int
}

func (r *runner) choiceOf(pick picks.Pick) choice {
	if pick.Kind != picks.Option {
		return choice{}
	}
	c := choice{option: r.story.OptionAt(int(pick.Number) - 1)}
	for i := range int(pick.Number) - 1 {
		if r.story.OptionAt(i) == c.option {
			c.nth++
		}
	}
	return c
}

// pickOf is the reverse of choiceOf. For what is not on offer, it returns a pick that the story refuses.
func (r *runner) pickOf(c choice) picks.Pick {
	for i := range r.story.Options() {
		if r.story.OptionAt(i) != c.option {
			continue
		}
		if c.nth == 0 {
			return picks.Pick{Kind: picks.Option, Number: float64(i + 1)}
		}
		c.nth--
	}
	return picks.Pick{Kind: picks.Option}
}

// unshow takes back all but the first so many of the things that it has newly shown.
func (r *runner) unshow(keep int) {
	for _, shows := range r.fresh[keep:] {
		r.shown[shows] = false
	}
	r.fresh = r.fresh[:keep]
}

// forget makes the runner take all that it meets next for news.
func (r *runner) forget() {
	r.unshow(0)
	r.problems, r.doubts, r.unsure = r.problems[:0], r.doubts[:0], false
	r.rewind()
	clear(r.doubted)
	clear(r.game.State().Warned)
}

// showOption notes an option, and its wordings in a frame with these tagged slots.
func (r *runner) showOption(o *ir.Option, frame []value.Value) {
	r.show(o.Node)
	r.showWordings(r.OptionWordings(o), frame)
}

func (r *runner) showWordings(selectors []analysis.Selector, frame []value.Value) {
	for _, s := range selectors {
		if s.Holds(frame) {
			r.show(int32(len(r.Nodes)) + s.Wording)
		}
	}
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
