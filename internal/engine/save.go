package engine

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/save"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// Save returns the game as JSON that stays valid when the project is edited.
// A story that has been answered first runs on to its next wait.
func (g *Game) Save() ([]byte, error) {
	if g.depth > 0 {
		return nil, ErrBusy
	}
	for i := 0; i < len(g.stories); i++ {
		if s := g.stories[i]; s.st.Wait == state.Ready && !s.atAwait() {
			s.run()
			i = -1
		}
	}
	hidden := map[int]uint64{}
	for _, s := range g.stories {
		if s.inExitDelay() {
			backlog, redo := s.history.Undo(&g.state, s.st)
			hidden[s.st.ID] = backlog
			defer redo()
		}
	}
	return save.Write(g.project, &g.state, g.world, save.Moment{Hidden: hidden, Describe: g.describe, Untold: g.untold(hidden)}), nil
}

// untold returns the commands and actions that wait to be pulled. They have run, and a
// host that carries them out would otherwise never hear of them after a load.
func (g *Game) untold(undone map[int]uint64) []save.Untold {
	var all []save.Untold
	for i := g.head; i < len(g.queue); i++ {
		e := &g.queue[i]
		if _, isUndone := undone[e.Story]; !isUndone && (e.Kind == Action || e.Kind == Command && e.Name != "input") {
			all = append(all, save.Untold{Action: e.Kind == Action, Story: e.Story, At: e.At, Phase: e.Phase, Name: e.Name, Entity: e.Entity, Args: e.Args})
		}
	}
	return all
}

// atAwait reports whether a story that is ready is only about to wait at its line again.
func (s *Story) atAwait() bool { return s.line() != nil && s.st.Top().PC == s.line().Await }

// inExitDelay reports whether the story waits in the exit delay of the line that the player answered last,
// and all that it has done since can be undone. If not, going back to that line would do some of it twice.
func (s *Story) inExitDelay() bool {
	return s.st.Wait == state.Sleeping && s.leaving != ir.None && s.history.CanGoBack() && len(s.st.Frames) == s.depth && s.Node() == s.leaving &&
		ir.Phase(s.g.project.Code[s.st.Top().PC].X) == ir.Delaying
}

// describe returns the speaker and text of a backlog entry in the source language, for when its line is gone.
func (g *Game) describe(said *state.Said) (speaker, text string) {
	line := &g.project.Lines[said.Line]
	if said.Option != ir.None {
		return "", g.pen.Text(&line.Options[said.Option].Text.Source, said.Args)
	}
	if line.Speaker != nil {
		speaker = g.pen.Text(&line.Speaker.Source, said.Args)
	}
	return speaker, g.pen.Text(&line.Text.Source, said.Args)
}

// Load replaces the game with a save, and shows each waiting line and menu again.
// What had to move is reported as warnings. If it fails, the game is as it was.
func (g *Game) Load(data []byte) error {
	if g.depth > 0 {
		return ErrBusy
	}
	loaded, problem := save.Read(g.project, data, save.Bounds{Backlog: g.state.Backlog.Limit, Limits: g.limits})
	if problem != nil {
		return problem
	}
	handles := g.handles()
	g.state, g.skip = loaded.Game, SkipOff
	g.setWorld(loaded.World)
	g.adopt(handles)
	g.translateState()
	for _, d := range loaded.Warnings {
		g.report(d, 0)
	}
	for _, r := range loaded.Refresh {
		g.stories[r.Story].reevaluate(&r)
	}
	for _, s := range g.stories {
		s.showAgain()
	}
	for _, u := range loaded.Untold {
		e := g.emit(Command, u.Story)
		e.At, e.Phase, e.Name, e.Entity, e.Args = u.At, u.Phase, u.Name, u.Entity, u.Args
		if u.Action {
			e.Kind = Action
		}
	}
	return nil
}

// reevaluate fills the slots that an edit has added to a waiting line or menu. Those that the save has keep their values.
func (s *Story) reevaluate(r *save.Refresh) {
	g, st := s.g, s.st
	frames, random := st.Frames, g.state.Random
	st.Frames = frames[:r.Frame+1]
	f := st.Top()
	line := &g.project.Lines[f.Line]
	s.evaluate(f, line.Eval, line.Show)
	if r.Menu {
		s.evaluate(f, line.Menu, line.Await)
	}
	for _, kept := range r.Kept {
		st.Put(f.Base, kept.Index, kept.Kind, g.translate(kept.Value))
	}
	st.Frames, g.state.Random = frames, random
}

// Reload returns a game of an edited project that goes on where g is, with its settings and hooks. G is left as it was.
func (g *Game) Reload(edited *project.Project) (*Game, error) {
	data, err := g.Save()
	if err != nil {
		return nil, err
	}
	next := New(edited, g.options)
	next.SetHooks(g.hooks)
	next.auto, *next.world = g.auto, *g.world // loading replaces it, and reads only its bindings
	_ = next.SetLanguage(g.Language())        // a language that is gone leaves the source's
	if err := next.Load(data); err != nil {
		return nil, err
	}
	_ = next.SetReadMarks(g.ReadMarks()) // they were written just now
	return next, nil
}

// ReadMarks returns which lines have been shown, in a form that survives edits. They are no part of a save.
func (g *Game) ReadMarks() []byte { return save.WriteMarks(g.project, g.read) }

// SetReadMarks adds what [Game.ReadMarks] returned to the lines that count as read.
func (g *Game) SetReadMarks(data []byte) error {
	if g.read == nil {
		g.read = make([]uint64, len(g.project.Lines)/64+1)
	}
	return orNil(save.ReadMarks(g.project, data, g.read))
}

// ImportStoryFlow takes the globals, characters, data assets and once-only options from a save of a StoryFlow plugin.
func (g *Game) ImportStoryFlow(data []byte) error {
	writes, problem := save.ReadStoryFlow(g.project, data)
	if problem != nil {
		return problem
	}
	for _, w := range writes {
		g.state.Set(w.Slot, g.translate(w.Value))
	}
	return g.hostWrite(nil)
}

// HostData returns what the host keeps in saves.
func (g *Game) HostData() value.Value { return g.state.Host }

// SetHostData replaces it.
func (g *Game) SetHostData(v value.Value) { g.state.Host = value.Copy(v) }

// orNil keeps a nil diagnostic from becoming an error that is not nil.
func orNil(d *diag.Diagnostic) error {
	if d == nil {
		return nil
	}
	return d
}
