package story

import (
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// line returns the line that the top frame has on show, or nil.
func (s *Story) line() *ir.Line {
	if len(s.st.Frames) == 0 || !s.st.Top().OnShow() {
		return nil
	}
	return &s.program.Lines[s.st.Top().Line]
}

// show begins the life of a line.
func (s *Story) show(index int32, f *state.Frame) {
	st, line := s.st, &s.program.Lines[index]
	repeat := line.DeadEnd != nil && s.flag(line.DeadEnd.Returned, false)
	if repeat && !s.hasWayOut(line) {
		s.end(false)
		return
	}
	for i := range len(st.Frames) - 1 { // a click on a caller's line does not outlast this one
		st.Frames[i].Recall()
	}
	f.Showing = state.Showing{Line: index, Life: state.Open, Typed: 1}
	st.Wait = state.Shown
	if line.Silent || s.isBlank(line) {
		s.drawNothing()
		return
	}
	if s.program.Joins {
		s.meet(s.endsOf(line))
	}
	s.markRead(index)
	if repeat {
		s.tellLine(event.LineShown, line).Again = true
		return
	}
	if line.Extra != nil || line.EndsWithClip || s.program.Later != nil {
		s.speak(line)
	}
	s.tellLine(event.LineShown, line)
	if s.logs() {
		s.log(index, ir.None, s.args)
	}
	if !s.g.Options.Headless && s.textSpeed() > 0 {
		f.Typed = 0
	}
}

// isBlank reports whether a line's wordings have come to nothing. It draws any line that has some.
func (s *Story) isBlank(line *ir.Line) bool {
	return line.Text.Source.Varies && s.drawsBlank(line)
}

func (s *Story) drawsBlank(line *ir.Line) bool {
	translated, args := s.teller.lineIn(s.g.Env.Language, line, s.gather(line.Args), s)
	s.teller.drawText(&s.drawn, translated, args)
	return s.unseen(line)
}

// endsOf returns the ends of a line that isBlank has been asked about.
func (s *Story) endsOf(line *ir.Line) text.Ends {
	if !line.Text.Source.Varies {
		return 0
	}
	return s.drawn.Ends
}

// hasWayOut reports whether the player can do anything at a line that a dead end has led back to.
func (s *Story) hasWayOut(line *ir.Line) bool {
	pickable := s.offer(line)
	return pickable || s.flag(line.DeadEnd.Untried, false)
}

// present draws a line and tells the host of it. For a silent or blank one it returns nil.
func (s *Story) present(kind event.Kind, line *ir.Line) *event.Event {
	if line.Silent || s.isBlank(line) {
		s.drawNothing()
		return nil
	}
	return s.tellLine(kind, line)
}

func (s *Story) drawNothing() { s.drawn.Text, s.drawn.Marks, s.clusters = "", s.drawn.Marks[:0], 0 }

// tellLine is present for a line that has something to read.
func (s *Story) tellLine(kind event.Kind, line *ir.Line) *event.Event {
	e := s.tell(kind)
	e.Script, e.Node = s.unit().Name, s.program.Nodes[line.Node].Name
	s.draw(&e.Line, line)
	return e
}

// speak tells the host of a line's recorded voice, in the game's language or else the source's.
func (s *Story) speak(line *ir.Line) {
	g := s.g
	if line.EndsWithClip {
		s.clip = g.Options.Audio
	}
	clip := s.clipIn(line, g.Env.Language)
	if clip == "" {
		clip = s.clipIn(line, 0)
	}
	if clip != "" {
		e := s.tell(event.Command)
		e.Name, e.Args = "voice", value.SetField(value.Value{}, "value", value.OfString(clip))
		s.clip = g.Options.Audio
	}
}

// clipIn returns the recording of the line, as it is worded now, in a language, or "".
func (s *Story) clipIn(line *ir.Line, language int) string {
	translated := s.g.Project.LineIn(line, language)
	switch {
	case language == ir.Pseudo: // which has no recordings
	case translated.Extra != nil && translated.Extra.Takes != nil && translated.Extra.Takes[language] != nil:
		_, args := s.teller.lineIn(language, line, s.gather(line.Args), s)
		return translated.Extra.Takes[language][s.teller.pen.Wording(translated.Text.In(language), args)]
	default:
		return translated.Voice(language)
	}
	return ""
}

// await waits for the player at the end of a line.
func (s *Story) await(line *ir.Line, f *state.Frame) {
	st := s.st
	if f.Typed < 1 {
		st.Wait = state.Typing
		s.typed(f)
		return
	}
	pickable := line.Options != nil && s.offer(line)
	switch {
	case pickable:
		s.openMenu(line, f)
	case s.unseen(line):
		f.Showing = state.NoLine
		f.PC++
	default:
		st.Wait = state.AtLine
		if s.g.Options.Headless && s.outlastsTimer() {
			return
		}
		if f.Life == state.Dismissed || s.g.Options.Headless || s.runsOn(line) && !s.clip {
			s.answer(line, f.PC+1)
		}
	}
}

// answer ends the life of a line, and goes on at pc.
func (s *Story) answer(line *ir.Line, pc int32) {
	f := s.st.Top()
	if s.runsOn(line) && s.st.Wait != state.AtMenu { // the player has had no say, so there is nothing to go back to
		s.setSeam(s.seam() | afterLine | seamAfter(s.drawn.Ends))
		s.goOn(pc)
		f.Showing = state.NoLine
		return
	}
	f.Recall() // so that going back to it waits
	if s.historyLimit > 0 || line.Delays {
		s.checkpoint()
	}
	if !s.g.Options.Headless || s.st.Wait == state.AtMenu {
		s.refill()
	}
	s.goOn(pc)
	if line.Delays {
		f.Life = state.Leaving
	} else {
		f.Showing = state.NoLine
	}
}

// heard notes that the host has answered what the story waits at. What it has not pulled of that is out of date.
func (s *Story) heard() {
	s.allowed.seconds = 0
	if s.g.Events.Len() > 0 {
		s.g.Events.Drop(func(e *event.Event) bool { return e.Story == s.st.ID && (e.Again || e.Kind == event.Choices) })
	}
}

// Advance is the player's click: it finishes a line that is being typed, and
// leaves one that is whole. At a menu it does nothing. Until events are pulled
// again, further calls do nothing, so a click and a key advance once.
func (s *Story) Advance() {
	wait := s.st.Wait
	if s.paused || wait == state.AtMenu || wait == state.AtInput || len(s.st.Frames) == 0 {
		return
	}
	f := s.st.Top()
	if !f.OnShow() {
		return
	}
	switch line := &s.program.Lines[f.Line]; {
	case s.unseen(line):
	case wait == state.AtLine && s.clip && line.EndsWithClip && !line.AllowSkip:
	case wait == state.AtLine:
		s.heard()
		s.answer(line, f.PC+1)
	case f.Life == state.Clicked || f.Life == state.Dismissed:
	case f.Typed == 1 && !s.clip && (wait == state.Ready || wait == state.Shown):
		f.Life = state.Dismissed
	default:
		f.Typed, f.Life = 1, state.Clicked
	}
}

// ClipEnded says that the voice or audio of the line has finished playing.
func (s *Story) ClipEnded() {
	playing, line := s.clip, s.line()
	s.clip = false
	if !playing || line == nil || !line.EndsWithClip {
		return
	}
	s.Advance()
	if f := s.st.Top(); f.OnShow() && s.st.Wait != state.Ready && s.st.Wait != state.AtMenu {
		f.Typed, f.Life = 1, state.Dismissed
	}
}

// showAgain tells the host once more of what the story waits at. Nothing runs.
func (s *Story) showAgain() {
	if line := s.line(); line != nil && !line.Silent && !s.isBlank(line) {
		s.setSeam(s.seam() | afterLine) // a save from before the story had joins lacks it
		s.present(event.LineShown, line).Again = true
		if f := s.st.Top(); f.Life == state.Clicked { // the next click is a new one
			f.Life = state.Hurried
		}
	}
	switch s.st.Wait {
	case state.AtLine, state.AtMenu:
		s.awaitAgain()
	case state.AtInput:
		s.tellCommand(s.waitingCommand(), s.Input()).Again = true
	}
}

// awaitAgain works out the wait at the end of a line again. In a headless game, a line with no menu is left on the next pull.
func (s *Story) awaitAgain() {
	line := s.line()
	s.st.Wait = state.Ready
	pickable := line.Options != nil && s.offer(line)
	if pickable || !s.g.Options.Headless {
		s.await(line, s.st.Top())
	}
}

// refresh works a live line out again after the host has written a variable.
func (s *Story) refresh() {
	s.stale = false
	if line := s.line(); line != nil {
		s.evaluate(s.st.Top(), line.Eval, line.Show)
		s.showAgain()
	}
}

// evaluate runs the code of a frame that fills a line's or a menu's slots, from one address up to another.
func (s *Story) evaluate(f *state.Frame, from, to int32) {
	t := &s.thread
	t.Open()
	defer t.Close()
	for t.Base, t.PC = f.Base, from; t.PC != to; {
		in := t.Run()
		if t.PC-1 == to || in.Op == ir.OutOfSteps {
			break
		}
		if problem := s.inline(in); problem != nil {
			break
		}
	}
	t.Reset()
}
