package story

import (
	"fmt"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// maxEvents bounds what a story can tell the host without once waiting, beyond one event for each node of the project.
const maxEvents = 100_000

// maxQueued is how many events make a story stop for the host to pull them. A loop may report millions of changes.
const maxQueued = 4096

// Story is a running story. All that a save needs is in st; the rest is derived, or the host's passing wish.
type Story struct {
	g          *core.Core
	program    *ir.Program // the game's, which every step reads
	teller     *Teller
	st         *state.Story
	thread     core.Thread
	events     int          // left of maxEvents
	timedLines int          // that a headless story has passed under a timer since it last waited
	patched    []state.Skip // those that the thread's code is made for

	own          Settings
	history      *state.History // made at the first checkpoint
	historyLimit int            // 0 if rollback is off

	drawn    text.Drawn // the line of the top frame
	clusters int        // in it; negative until they are counted
	args     []value.Value
	blocks   []string
	menu     menu

	passing
	allowed allowance
	paused  bool
	failed  bool
}

// passing is what the host has said of the present wait. Leaving the wait forgets it.
type passing struct {
	clip   bool // a voice clip is playing
	stale  bool // the host wrote a variable that a live line may show
	notice notice
}

// attach makes s the handle of st, keeping only its storage.
func (s *Story) attach(teller *Teller, st *state.Story) {
	g, call := teller.g, s.thread.Call
	*s = Story{g: g, program: g.Project.Program, teller: teller, st: st, drawn: s.drawn, args: s.args, menu: s.menu.storage()}
	t := &s.thread
	t.Core, t.For, t.Agent, t.Entity, t.Call = g, s, -1, st.Entity, call
	t.Env, t.Slots, t.Story, t.Keeper = &g.Env, &st.Slots, st, (*rollKeeper)(s)
	t.Cells, t.Random, t.Row, t.Call.Thread = &g.World.Cells, &g.State.Random, -1, t
	s.chooseCode()
	s.refill()
	s.readSettings()
}

// prepare gives a story its first frame.
func (s *Story) prepare(target ir.Target) {
	s.push(target)
	s.st.Wait, s.st.Input = state.Starting, value.Value{}
	s.readSettings()
}

// refill gives the story a fresh budget, as it gets whenever it has really waited.
func (s *Story) refill() {
	s.thread.Budget, s.events = s.g.Limits.StorySteps, maxEvents+4*len(s.program.Nodes)
	s.timedLines = 0
}

func (s *Story) unit() *ir.Unit { return s.program.Units[s.st.Top().Unit] }

// tell queues an event of the story for the caller to fill in.
func (s *Story) tell(kind event.Kind) *event.Event {
	s.events--
	e := s.g.Tell(kind)
	e.Story, e.Owner = s.st.ID, event.Entity(int64(s.st.Entity))
	return e
}

// step lets the story go on, and reports whether it could.
func (s *Story) step() bool {
	st := s.st
	switch {
	case s.orphaned():
		s.Stop()
	case s.paused || st.Wait == state.Asked:
		return false
	case s.stale:
		s.refresh()
	case st.Wait == state.Ready:
		s.run()
	case st.Wait == state.Shown:
		return s.goPastShown()
	case st.Wait == state.Starting:
		s.begin()
	case st.Wait == state.AtLine && s.onlyAClickEnds():
		s.refill()
		return false
	default:
		return s.stepWaiting()
	}
	return true
}

// goPastShown is step after the host has been told of a line or a command. Coming straight to a wait for a click does not count as going on.
func (s *Story) goPastShown() bool {
	st, f := s.st, s.st.Top()
	f.PC++
	st.Wait = state.Ready
	next := &s.thread.Code[f.PC]
	if next.Op == ir.Await && st.Skips == nil && s.g.Env.Stepper == nil { // most lines have nothing to run before their wait
		s.await(&s.program.Lines[next.A], f)
		if st.Wait == state.AtLine && s.onlyAClickEnds() {
			s.refill()
			return false
		}
	}
	if st.Wait == state.Ready {
		s.run()
	}
	return true
}

// stepWaiting is step for a story that waits for time, the game or the player.
func (s *Story) stepWaiting() bool {
	var told bool
	switch s.st.Wait {
	case state.Acting:
		told = s.remind()
	case state.AtMenu:
		told = s.follow()
	}
	if told {
		return true
	}
	passed := s.pass()
	if passed && s.st.Wait == state.Ready {
		s.run()
	}
	return passed
}

func (s *Story) begin() {
	s.tell(event.StoryStart)
	if len(s.st.Frames) == 0 {
		found, problems := s.teller.resolve(s.st.Input.String())
		if problems != nil {
			s.fail(problems...)
			return
		}
		s.prepare(found)
	}
	s.tell(event.ScriptStart).Script = s.unit().Name
	s.st.Wait = state.Ready
}

// run runs the story from its top frame's address until it waits.
func (s *Story) run() {
	g, st, t := s.g, s.st, &s.thread
	writer := g.State.Writer
	g.State.Writer, st.Wait = s.history, state.Ready
	if st.Skips != nil || s.patched != nil {
		s.reviewSkips()
	}
	t.Open()
	for st.Wait == state.Ready {
		f := st.Top()
		t.Base, t.PC = f.Base, f.PC
		in := t.Run()
		f.PC = t.PC - 1
		switch {
		case s.events < 0:
			s.failEndless()
		case in.Op == ir.Show:
			s.show(in.A, f)
		case in.Op == ir.Await:
			s.await(&s.program.Lines[in.A], f)
		case in.Op == ir.Type && f.Typed == 1:
			f.PC++
		default:
			s.execute(in, f)
		}
		if st.Wait != state.Ready || g.Events.Len() >= maxQueued || s.paused && !t.InFunction() {
			break
		}
	}
	t.Close()
	g.State.Writer = writer
}

// execute carries out a yielded instruction other than a line's Show and Await.
// One that does not wait leaves the top frame at the next to run.
func (s *Story) execute(in *ir.Instr, f *state.Frame) {
	p, t := s.g.Project, &s.thread
	switch in.Op {
	case ir.Type:
		s.st.Wait = state.Typing
		s.typed(f)
	case ir.Command:
		s.command(&p.Commands[in.A], f)
	case ir.Sleep:
		s.sleep(t.V()[in.A], ir.Phase(in.X), f)
	case ir.Call:
		if in.X == ir.OfFunction && p.Calls[in.A].Unit.Broken == nil { // the machine has refused it
			s.fail(diag.Mended(diag.Errorf(diag.CallDepth, "functions call one another more than %d deep", ir.MaxFunctionDepth), "give the function a case in which it does not call itself"))
			return
		}
		s.call(&p.Calls[in.A])
	case ir.Transfer:
		s.jump(&p.Calls[in.A])
	case ir.Return:
		s.leave(value.Value{})
	case ir.Exit:
		s.leave(p.Consts[in.A])
	case ir.CloseLine:
		f.Showing = state.NoLine
		f.PC++
	case ir.Skip:
		s.skip(in.C, f)
	case ir.End:
		s.end(true)
	case ir.OutOfSteps:
		s.failEndless()
	default:
		problem := s.inline(in)
		if problem != nil {
			s.fail(problem)
		} else if s.st.Wait == state.Ready {
			f.PC = t.PC
		}
	}
}

// inline carries out an instruction that never waits or changes frames.
func (s *Story) inline(in *ir.Instr) *diag.Diagnostic {
	g, t := s.g, &s.thread
	queued := g.Events.Len()
	var problem *diag.Diagnostic
	switch in.Op {
	case ir.Changed:
		local := &s.unit().Vars[in.A]
		g.Changed("local", local.Name, t.Slots.Get(t.Base, local.Index, local.Kind))
		return nil
	case ir.Visits:
		v := t.V()
		visits, found := g.Visits(s.unit(), v[in.B].String())
		if !found {
			t.Warn(diag.Warnf(diag.Eval, "there is no label or script %q to count the visits of", v[in.B].String()))
		}
		v[in.A] = value.OfNumber(float64(visits))
	case ir.JoinNext:
		s.joinNext(in.X)
	case ir.Barrier:
		if s.history != nil {
			s.history.Bar()
		}
	case ir.Verb, ir.GetCell, ir.Named, ir.FieldOf:
		s.menu.readsOutside = true
		problem = t.Execute(in)
	default:
		problem = t.Execute(in)
	}
	s.events -= g.Events.Len() - queued
	return problem
}

// goOn leaves a wait that the player, the game or a timer has ended, for the code at pc. It forgets all that belonged to the wait.
func (s *Story) goOn(pc int32) {
	st, frames := s.st, s.st.Frames
	for i := range frames {
		if f := &frames[i]; f.Life == state.Leaving {
			f.Showing = state.NoLine
		}
	}
	frames[len(frames)-1].PC, st.Wait = pc, state.Ready
	st.Left, st.Input, st.Hold = 0, value.Value{}, 0
	st.ClearNote(state.NoteRolls)
	s.passing, s.menu.readsOutside = passing{}, false
}

// fail stops the story with errors, which show its call stack.
func (s *Story) fail(problems ...*diag.Diagnostic) {
	const deepest = 50
	var stack []string
	for i := len(s.st.Frames) - 1; i >= max(0, len(s.st.Frames)-deepest); i-- {
		at := s.g.Project.Locate(s.st.Frames[i].PC, new(diag.Diagnostic))
		stack = append(stack, fmt.Sprintf("%s:%d, node %s", at.File, at.Line, at.Node))
	}
	for _, d := range problems {
		d = diag.As(d, diag.Error)
		if d.File == "" && len(s.st.Frames) > 0 {
			s.g.Project.Locate(s.st.Top().PC, d)
		}
		d.Stack = stack
		s.thread.Sign(s.g.Report(d))
	}
	s.failed = true
	s.end(false)
}

func (s *Story) failEndless() {
	s.fail(diag.Mended(diag.Errorf(diag.StepBudget, "the story goes round and round without waiting for the player"), "give the loop a way out"))
}

// Stop ends the story at once.
func (s *Story) Stop() { s.end(s.st.Wait.Begun()) }

// end ends the story, telling of each script that is still open if closing is set. Its frames stay, to be read.
func (s *Story) end(closing bool) {
	g, st, teller := s.g, s.st, s.teller
	i, running := teller.position(st.ID)
	if !running || teller.stories[i] != s {
		return
	}
	s.cancelAction()
	for j, f := range slices.Backward(st.Frames) {
		st.Frames[j].Life = state.Gone
		if closing && !f.Shares {
			s.tell(event.ScriptEnd).Script = g.Project.Units[f.Unit].Name
		}
	}
	if g.State.Stage.Audio.Name != "" && len(st.Frames) > 0 && !s.own.Ambient {
		e := s.tell(event.Command)
		e.Name, e.Phase, e.Args = "audio", ir.Exiting, value.SetField(value.Value{}, "value", value.OfString(""))
		g.StageCommand(e.Name, e.Args)
	}
	st.Wait, st.Timers, st.Hold, s.passing = state.Ended, st.Timers[:0], 0, passing{}
	teller.stories, g.State.Stories = slices.Delete(teller.stories, i, i+1), slices.Delete(g.State.Stories, i, i+1)
	teller.last = s
	if i < teller.turn {
		teller.turn--
	}
	s.dropHistory()
	s.tell(event.StoryEnd)
	if row := g.World.Row(st.Entity); row >= 0 {
		teller.world.Deliver(row, "story_ended", st.Entity, 0)
	}
}

// orphaned reports whether the story must end because its owner is gone.
func (s *Story) orphaned() bool {
	return s.st.Entity != 0 && s.lostOwner()
}

func (s *Story) lostOwner() bool {
	return s.g.World.Row(s.st.Entity) < 0 && !s.st.Note(state.NoteOutlives).Bool()
}

// Outlive lets the story go on when its owner is gone.
func (s *Story) Outlive() { s.st.SetNote(state.NoteOutlives, value.OfBool(true)) }

// ID returns the number that the story's events carry.
func (s *Story) ID() int { return s.st.ID }

// Core returns the shared part of the story's game.
func (s *Story) Core() *core.Core { return s.g }

// State returns the story's own state, for tools to read.
func (s *Story) State() *state.Story { return s.st }

// Waiting returns what the story waits for.
func (s *Story) Waiting() state.Wait { return s.st.Wait }

// Failed reports whether an error ended the story.
func (s *Story) Failed() bool { return s.failed }

// SetPaused stops or restarts the story's clock and its events.
func (s *Story) SetPaused(paused bool) { s.paused = paused }

// Paused reports whether the story is paused.
func (s *Story) Paused() bool { return s.paused }

// Script returns the name of the script that is running, or that ran last.
func (s *Story) Script() string {
	if len(s.st.Frames) == 0 {
		return ""
	}
	return s.unit().Name
}

// Node returns the node that the story is at, or None.
func (s *Story) Node() int32 {
	if len(s.st.Frames) == 0 {
		return ir.None
	}
	return s.g.Project.MarkAt(s.st.Top().PC).Node
}
