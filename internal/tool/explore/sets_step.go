package explore

import (
	"maps"
	"math"

	"github.com/weft/weft/internal/analysis"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/tool/explore/diagram"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/vm"
)

// A run is cut before it reads more variables than this, or once it has run so many instructions.
const (
	mostReads = 3
	mostSteps = 5000
)

// stepper runs the real engine from a place, an instruction at a time. Before each, it looks up what the
// instruction reads. A variable that it has not read before takes its value from the path that is being tried.
type stepper struct {
	*runner
	sets   *setSearch
	layout *layout

	from *place
	path []int32 // the values and ways that are yet to be taken
	end  ending

	open        []activation
	functions   vm.Functions  // that were open when it was cut
	showing     state.Showing // likewise
	known       map[home]bool
	parts       map[home]int // of split lists, as far as they are known
	changing    []home       // the parts that the last operator on a split list was given
	touched     []home
	floor       int32 // activations from this depth on have been opened by this run
	anew        bool  // a new playthrough has begun
	deepestRead int32 // the level
	steps       int
	drew        bool
	part        *menuPart // that it is running, until the menu is left
	chosen      choice
	awaited     bool                // the engine has been let into the menu
	filled      []analysis.Selector // by the instruction before
	forced      []forcedFlag
	halted      bool // the run is over; if it is cut, the story stands at the next place
	isCut       bool
}

// ending is how a run ends.
type ending struct {
	fork *fork // if the path was not enough; nothing else counts then

	changes   []diagram.Change
	steps     []turn
	cost      int32
	gate      gate
	to        *place // or nil
	stops     bool   // the story ends or fails, or not every case was tried
	pickReads int    // if it has picked an option, the reads until then; else nothing
	prospects []prospect
}

// turn is a pick or a roll. An option's number depends on the rest of the menu, so it goes by its choice.
type turn struct {
	picks.Pick
	choice
}

func newStepper(t *setSearch) *stepper {
	x := &stepper{sets: t, layout: &t.layout, known: map[home]bool{}, parts: map[home]int{}}
	x.runner = newRunner(t.workers[0].keyer, t.liberties, x.before)
	x.decide = x.draw
	return x
}

// branch returns the way that the path takes at a fork. If the path ends here, so does the run.
func (x *stepper) branch(f fork) (int32, bool) {
	if len(x.path) == 0 {
		if x.end.fork == nil {
			x.end.fork = &f
		}
		x.halted = true
		return 0, false
	}
	way := x.path[0]
	x.path = x.path[1:]
	return way, true
}

// oneOf is branch for so many ways that are all possible.
func (x *stepper) oneOf(ways int) (int32, bool) {
	if ways == 1 {
		return 0, true
	}
	return x.branch(fork{ways: ways})
}

func (x *stepper) draw(outcomes []float64) (float64, bool) {
	way, _ := x.oneOf(len(outcomes))
	x.drew = true
	x.end.cost++
	x.end.steps = append(x.end.steps, turn{Pick: picks.Pick{Kind: picks.Roll, Number: outcomes[way]}})
	return outcomes[way], true
}

// run runs from a place along a path. What it returns is valid until the next run.
func (x *stepper) run(p *place, path []int32) *ending {
	x.from, x.path, x.end = p, path, ending{pickReads: nothing, changes: x.end.changes[:0], steps: x.end.steps[:0], prospects: x.end.prospects[:0]}
	x.floor, x.anew, x.deepestRead, x.steps, x.drew, x.part, x.halted, x.isCut = math.MaxInt32, false, 0, 0, false, nil, false, false
	x.touched, x.functions, x.forced = x.touched[:0], nil, x.forced[:0]
	x.filled, x.awaited = nil, false
	clear(x.known)
	clear(x.parts)
	x.restore(p.snapshot, said{node: ir.None})
	x.story.SetPaused(false)
	x.forget()
	x.activations(nil)
	switch {
	case p.menu != nil:
		x.enterMenu(p.menu)
	case !p.cut:
		x.answer(x.moves(nil))
	}
	for !x.halted {
		x.playOn()
	}
	if x.isCut && x.end.fork == nil {
		x.story.State().Top().Showing = x.showing // the engine takes a function for a jump away from the line
		x.arrive(true)
	}
	x.listProspects()
	return &x.end
}

// answer makes one of some moves.
func (x *stepper) answer(moves []picks.Pick) {
	way, ok := x.oneOf(len(moves))
	if !ok {
		return
	}
	move := moves[way]
	x.activations(nil)
	switch {
	case move.Kind == picks.Wait: // which may close any frame, and open another in its place
		for _, v := range x.from.framed {
			x.touch(v.home)
		}
	case x.story.Waiting() == state.AtInput:
		x.accesses(x.story.State().Top().PC, true, x.touch)
	}
	x.make(turn{Pick: move})
}

func (x *stepper) make(t turn) {
	if x.halted || t.Pick == goOn {
		return
	}
	_, price := x.spell(t.Pick, 0)
	x.end.cost, x.end.steps = x.end.cost+price, append(x.end.steps, t)
	if !x.apply(t.Pick) {
		x.end.stops, x.halted = true, true
	}
}

// playOn lets the story run until it stops, and deals with that.
func (x *stepper) playOn() {
	for e := x.game.Next(); e != nil; e = x.game.Next() {
		if e.Kind != engine.Choices {
			x.note(e)
		}
		if e.Kind == engine.LineShown {
			x.known[lastLine] = true
		}
		if !x.halted && x.pausesAfter(e) {
			x.wait()
			return
		}
	}
	switch wait := x.story.Waiting(); {
	case x.halted:
	case wait == state.AtMenu && x.part != nil:
		x.leaveMenu()
	case wait == state.Ended:
		x.finish()
	default:
		x.wait()
	}
}

// wait ends the run where the story waits.
func (x *stepper) wait() {
	x.unforce()
	x.floor = min(x.floor, int32(len(x.activations(nil))))
	x.arrive(false)
	x.halted = true
}

// finish notes how the story has ended, and starts another if the search takes that liberty.
func (x *stepper) finish() {
	x.end.stops = true
	x.unforce()
	if x.story.Failed() {
		x.halted = true
		return
	}
	x.touch(lastLine)
	x.noteFinding(finding{spot: spot{line: x.last.node}, last: x.last, script: x.story.Script()})
	if x.halted || len(x.sequels) == 0 {
		x.halted = true
		return
	}
	way, ok := x.oneOf(len(x.sequels))
	if !ok || !x.restart(x.sequels[way]) {
		x.halted = true
		return
	}
	x.floor, x.anew = 0, x.sequels[way].anew
	maps.DeleteFunc(x.parts, func(h home, _ int) bool { return x.anew && !x.Variables[h.slot].Lasting })
	x.wait()
}

// before is called before each instruction, and reports whether it may run.
func (x *stepper) before(m *vm.Machine) bool {
	if m.Story == nil { // a graph that the story has called, which cannot be stopped
		x.accesses(m.PC, false, x.touch)
		return true
	}
	if x.story.Waiting() == state.AtMenu {
		return true
	}
	resumed := x.steps == 0 && x.from.cut
	if resumed {
		m.Reopen(x.from.functions)
	}
	x.steps++
	x.unforce()
	if x.filled != nil {
		x.showWordings(x.filled, m.V())
		x.filled = nil
	}
	x.floor = min(x.floor, int32(len(x.activations(m))))
	switch {
	case x.halted:
	case x.steps > 5*mostSteps:
		x.sets.giveUp(m.PC, "the story runs on too long here")
		x.halted = true
	case x.part != nil:
		x.withinMenu(m)
	case !resumed && x.cutsAt(m):
		x.halted, x.isCut, x.showing = true, true, x.story.State().Top().Showing
	default:
		x.prepare(m.PC)
	}
	if x.halted {
		x.functions = m.Suspend()
		x.story.SetPaused(true)
	}
	return !x.halted
}

// prepare gives the instruction at an address the values that it reads.
func (x *stepper) prepare(pc int32) {
	in := &x.Code[pc]
	if in.Op == ir.Show && x.Lines[in.A].DeadEnd != nil {
		x.prepareDeadEnd(&x.Lines[in.A])
		return
	}
	x.accesses(pc, true, x.touch)
	if use := x.layout.listUses[pc]; use != nil && !x.halted {
		x.prepareListUse(pc, use)
	}
	if in.Op == ir.Transfer && !x.halted {
		x.noteTransfer(&x.Calls[in.A])
	}
	x.filled = x.FilledAt(pc)
	if x.Effects(pc).Has(ir.Unlisted) && (in.Op == ir.Mutate || in.Op == ir.Verb && x.VerbCalls[in.A].Verb.Name == "story.start") {
		x.sets.giveUp(pc, "what happens here changes more than a variable")
	}
}

// noteTransfer notes which frames a jump puts a fresh one in the place of.
func (x *stepper) noteTransfer(c *ir.ScriptCall) {
	top, target := len(x.open)-1, c.Target
	if c.Unit == nil {
		target, _ = x.Aim(x.UnitAt(x.open[top].pc), x.story.State().V[x.open[top].base.V+c.Computed.Index].String())
	}
	if c.Returns && top > 0 {
		top--
		target.Label = target.Unit == x.UnitAt(x.open[top].pc)
	}
	if !target.Label {
		x.floor = min(x.floor, int32(top))
	}
}

// cutsAt reports whether a run ends before an instruction. It does wherever ways meet, so that their sets do too, and before it forks too widely.
func (x *stepper) cutsAt(m *vm.Machine) bool {
	pc := m.PC
	if x.layout.menuAt(pc) != nil {
		return true
	}
	if !x.layout.unit(x.UnitAt(pc)).canBeCut(m.N()) || x.layout.inListUse[pc] {
		return false
	}
	if x.drew || x.layout.meets[pc] || x.steps > mostSteps {
		return true
	}
	more := false
	if len(x.end.changes) >= mostReads {
		more = x.layout.listUses[pc] != nil
		x.accesses(pc, true, func(h home) { more = more || x.unread(h) != nil })
	}
	return more
}

func (x *stepper) touchFlag(slot int32) {
	if slot != ir.None {
		x.touch(x.homeOf(len(x.open)-1, analysis.SlotOf(ir.Reg{Index: slot, Kind: value.Bool})))
	}
}

func (x *stepper) noteFinding(f finding) {
	x.end.prospects = append(x.end.prospects, prospect{prospectKey: prospectKey{shows: nothing, spot: f.spot, cost: x.end.cost, gate: x.end.gate}, found: &f})
}

// listProspects adds to the run's ending what the runner has noted.
func (x *stepper) listProspects() {
	for _, m := range x.problems {
		x.noteFinding(x.findingOf(m))
	}
	for _, shows := range x.fresh {
		x.end.prospects = append(x.end.prospects, prospect{prospectKey: prospectKey{shows: shows, gate: x.end.gate}})
	}
	for _, doubt := range x.doubts {
		x.end.prospects = append(x.end.prospects, prospect{prospectKey: prospectKey{shows: nothing, doubt: doubt, gate: x.end.gate}})
	}
	x.end.stops = x.end.stops || x.unsure
}
