package engine

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft/weft/internal/diag"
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
	g       *Game
	st      *state.Story
	t       thread
	history *state.History // made at the first checkpoint
	limit   int            // of the history; 0 if rollback is off
	events  int            // left of maxEvents

	drawn    text.Drawn // the line of the top frame
	clusters int        // in it; negative until they are counted
	args     []value.Value
	options  []Option
	offered  []int32 // for each of those, its position in the line
	blocks   []string

	credit  float64 // seconds from the host that are not spent yet
	leaving int32   // the line that was answered last, until its exit delay is over; else None
	depth   int     // the frames open then
	advance bool    // the player advanced before the story got to the end of the line
	reshown bool    // the line is shown again, and the player has not clicked since
	stale   bool    // the host wrote a variable that the line may show
	wasRead bool
	maySkip bool
	clip    bool // a voice clip is playing
	paused  bool
	failed  bool
}

// Start starts a story at `path` or `path#label`, or at the startup script if target is empty.
// Nothing runs until events are pulled.
func (g *Game) Start(target string) (*Story, error) {
	if target == "" {
		var err error
		target, err = g.project.Startup()
		if err != nil {
			return nil, err
		}
	}
	found, problems := g.storyTarget(target)
	if problems != nil {
		return nil, problems
	}
	return g.StartAt(found), nil
}

// StartAt starts a story at any node of a script that is not broken.
func (g *Game) StartAt(target ir.Target) *Story {
	s := g.newStory(0)
	s.prepare(target)
	return s
}

func (g *Game) storyTarget(target string) (ir.Target, diag.List) {
	found, ok := g.project.Resolve(nil, target)
	switch {
	case !ok:
		return found, diag.List{g.project.Missing(nil, target, true)}
	case found.Unit.Format == ir.Graph:
		return found, diag.List{diag.Errorf(diag.MissingScript, "%q is a graph, and cannot be a story", target)}
	}
	return found, found.Unit.Broken
}

// Ask asks for a story that begins after the next tick's passes, as an entity's unless that is 0.
func (g *Game) Ask(target string, entity float64) {
	if entity == 0 || g.storyOf(entity) == nil {
		g.newStory(entity).st.Input = value.OfString(target)
	}
}

func (g *Game) storyOf(entity float64) *Story {
	if i := slices.IndexFunc(g.stories, func(s *Story) bool { return s.st.Entity == entity }); i >= 0 {
		return g.stories[i]
	}
	return nil
}

// beginAsked lets the stories that were asked for begin.
func (g *Game) beginAsked() {
	for _, s := range g.stories {
		if s.st.Wait == state.Asked {
			s.st.Wait = state.Starting
		}
	}
}

func (g *Game) newStory(entity float64) *Story {
	g.state.Started++
	st := &state.Story{ID: g.state.Started, Entity: entity}
	s := new(Story)
	s.attach(g, st)
	g.stories, g.state.Stories = append(g.stories, s), append(g.state.Stories, st)
	return s
}

// attach makes s the handle of st, keeping only its storage.
func (s *Story) attach(g *Game, st *state.Story) {
	call := s.t.call
	*s = Story{g: g, st: st, leaving: ir.None, drawn: s.drawn, args: s.args, options: s.options[:0], offered: s.offered[:0], paused: s.paused}
	s.t = thread{g: g, story: s, row: -1, call: call}
	s.t.Env, s.t.Code, s.t.Slots, s.t.Story = &g.env, g.project.Code, &st.Slots, st
	s.t.Cells, s.t.Random, s.t.Row, s.t.Entity = &g.world.Cells, &g.state.Random, -1, st.Entity
	if g.env.Watching {
		s.t.Code = g.project.Watched()
	}
	s.refill()
	if len(st.Frames) > 0 {
		s.setLimit()
	}
}

func (s *Story) setLimit() {
	s.limit = max(0, cmp.Or(s.g.options.History, s.g.project.History(s.g.project.Units[s.st.Frames[0].Unit])))
}

// prepare gives a story its first frame.
func (s *Story) prepare(target ir.Target) {
	s.push(target)
	s.st.Wait, s.st.Input = state.Starting, value.Value{}
	s.setLimit()
}

// refill gives the story a fresh budget, as it gets whenever it has really waited.
func (s *Story) refill() {
	s.t.Budget, s.events = s.g.limits.StorySteps, maxEvents+4*len(s.g.project.Nodes)
}

func (s *Story) unit() *ir.Unit { return s.g.project.Units[s.st.Top().Unit] }

func (s *Story) emit(kind Kind) *Event {
	s.events--
	return s.g.emit(kind, s.st.ID)
}

// step lets the story go on, and reports whether it could.
func (s *Story) step() bool {
	st := s.st
	if s.paused || st.Wait == state.Asked {
		return false
	}
	if s.stale {
		s.refresh()
		return true
	}
	switch st.Wait {
	case state.Starting:
		s.begin()
		return true
	case state.Shown:
		st.Top().PC++
	case state.Ready:
	default:
		if !s.pass() {
			return false
		}
		if st.Wait != state.Ready {
			return true
		}
	}
	s.run()
	return true
}

func (s *Story) begin() {
	s.emit(StoryStart)
	if len(s.st.Frames) == 0 {
		found, problems := s.g.storyTarget(s.st.Input.String())
		if problems != nil {
			s.fail(problems...)
			return
		}
		s.prepare(found)
	}
	s.emit(ScriptStart).Script = s.unit().Name
	s.st.Wait = state.Ready
}

// run runs the story from its top frame's address until it waits.
func (s *Story) run() {
	g, st, t := s.g, s.st, &s.t
	writer := g.state.Writer
	g.state.Writer, st.Wait = s.history, state.Ready
	t.open()
	for st.Wait == state.Ready {
		f := st.Top()
		t.Base, t.PC = f.Base, f.PC
		in := t.Run()
		f.PC = t.PC - 1
		if s.events < 0 {
			in = &ir.Instr{Op: ir.OutOfSteps}
		}
		s.execute(in, f)
		if len(g.queue) >= maxQueued {
			break
		}
	}
	t.close()
	g.state.Writer = writer
}

// execute carries out a yielded instruction. One that does not wait leaves the top frame at the next to run.
func (s *Story) execute(in *ir.Instr, f *state.Frame) {
	g, t := s.g, &s.t
	switch in.Op {
	case ir.Show:
		s.show(in.A, f)
	case ir.Await:
		s.await(&g.project.Lines[in.A], f)
	case ir.Type:
		s.st.Wait = state.Typing
		s.typed(f)
	case ir.Command:
		s.command(&g.project.Commands[in.A], f)
	case ir.Sleep:
		s.sleep(t.V()[in.A], ir.Phase(in.X), f)
	case ir.Call:
		s.call(&g.project.Calls[in.A])
	case ir.Transfer:
		s.transfer(g.project.Calls[in.A].Target)
	case ir.Return:
		s.leave(value.Value{})
	case ir.Exit:
		s.leave(g.project.Consts[in.A])
	case ir.End:
		s.end(true)
	case ir.OutOfSteps:
		s.fail(diag.Mended(diag.Errorf(diag.StepBudget, "the story goes round and round without waiting for the player"), "give the loop a way out"))
	default:
		if problem := s.inline(in); problem != nil {
			s.fail(problem)
		} else if s.st.Wait == state.Ready {
			f.PC = t.PC
		}
	}
}

// inline carries out an instruction that never waits or changes frames.
func (s *Story) inline(in *ir.Instr) *diag.Diagnostic {
	g, t := s.g, &s.t
	queued := len(g.queue)
	var problem *diag.Diagnostic
	switch in.Op {
	case ir.Changed:
		local := &s.unit().Vars[in.A]
		g.changed("local", local.Name, t.Slots.Get(t.Base, local.Index, local.Kind))
		return nil
	case ir.Field, ir.SetField:
		t.access(in)
	case ir.Visits:
		v := t.V()
		found, ok := g.project.Resolve(s.unit(), v[in.B].String())
		if !ok {
			t.warn(diag.Warnf(diag.Eval, "there is no label or script %q to count the visits of", v[in.B].String()))
		}
		v[in.A] = value.OfNumber(0)
		if ok && found.Node != ir.None && g.project.Nodes[found.Node].Visits != ir.None {
			v[in.A] = g.state.Visited(g.project.Nodes[found.Node].Visits)
		}
	case ir.Barrier:
		if s.history != nil {
			s.history.Bar()
		}
	default:
		problem = t.common(in)
	}
	s.events -= len(g.queue) - queued
	return problem
}

// fail stops the story with errors, which show its call stack.
func (s *Story) fail(problems ...*diag.Diagnostic) {
	const deepest = 50
	var stack []string
	for i := len(s.st.Frames) - 1; i >= max(0, len(s.st.Frames)-deepest); i-- {
		at := s.g.project.Locate(s.st.Frames[i].PC, new(diag.Diagnostic))
		stack = append(stack, fmt.Sprintf("%s:%d, node %s", at.File, at.Line, at.Node))
	}
	for _, d := range problems {
		d = diag.As(d, diag.Error)
		if d.File == "" && len(s.st.Frames) > 0 {
			s.g.project.Locate(s.st.Top().PC, d)
		}
		d.Stack = stack
		s.g.report(d, s.st.ID).Entity = s.t.entityName()
	}
	s.failed = true
	s.end(false)
}

// Stop ends the story at once.
func (s *Story) Stop() { s.end(s.st.Wait > state.Starting) }

// end ends the story, telling of each script that is still open if closing is set. Its frames stay, to be read.
func (s *Story) end(closing bool) {
	g, st := s.g, s.st
	i := slices.Index(g.stories, s)
	if i < 0 {
		return
	}
	for _, f := range slices.Backward(st.Frames) {
		if closing && !f.Shares {
			s.emit(ScriptEnd).Script = g.project.Units[f.Unit].Name
		}
	}
	if g.state.Stage.Audio.Name != "" && len(st.Frames) > 0 {
		e := s.emit(Command)
		e.Name, e.Phase, e.Args = "audio", ir.Exiting, value.SetField(value.Value{}, "value", value.OfString(""))
		g.stageCommand(e.Name, e.Args)
	}
	st.Wait, st.Timers, s.clip = state.Ended, st.Timers[:0], false
	g.stories, g.state.Stories, g.last = slices.Delete(g.stories, i, i+1), slices.Delete(g.state.Stories, i, i+1), s
	if i < g.turn {
		g.turn--
	}
	s.dropHistory()
	s.emit(StoryEnd)
	if row := g.world.Row(st.Entity); row >= 0 {
		g.deliver(row, "story_ended", st.Entity, 0)
	}
}

// ID returns the number that the story's events carry.
func (s *Story) ID() int { return s.st.ID }

// Game returns the story's game.
func (s *Story) Game() *Game { return s.g }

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
