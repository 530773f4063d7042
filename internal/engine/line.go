package engine

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// line returns the line that the top frame is in the middle of, or nil.
func (s *Story) line() *ir.Line {
	st := s.st
	if st.Wait <= state.Starting || st.Wait == state.Ended || st.Top().Line == ir.None {
		return nil
	}
	f := st.Top()
	line := &s.g.project.Lines[f.Line]
	if f.PC < line.Show || f.PC > line.Await || f.PC == line.Show && st.Wait == state.Ready {
		return nil
	}
	return line
}

// gather appends the values of the top frame's argument slots.
func (s *Story) gather(into []value.Value, slots []ir.Slot) []value.Value {
	if len(slots) > 0 {
		v := s.st.V[s.st.Top().V:]
		for i := range slots {
			into = append(into, v[slots[i].Index])
		}
	}
	return into
}

// flag returns a boolean slot of the top frame, or absent if there is no slot.
func (s *Story) flag(slot int32, absent bool) bool {
	if slot == ir.None {
		return absent
	}
	return s.st.N[s.st.Top().N+slot] != 0
}

func (g *Game) drawLine(out *Line, drawn *text.Drawn, line *ir.Line, args []value.Value) {
	g.pen.Draw(drawn, line.Text.In(g.env.Language), args)
	out.Text, out.Spans, out.Character = drawn.Text, drawn.Spans, line.Character
	if line.Speaker != nil {
		out.Speaker = g.pen.Text(line.Speaker.In(g.env.Language), args)
	}
	if line.Card != nil {
		out.Title = g.pen.Text(line.Title.In(g.env.Language), args)
		if line.Portrait != ir.None {
			out.Portrait = args[line.Portrait].String()
		}
	}
}

// draw draws the top frame's line from its slots.
func (s *Story) draw(out *Line, line *ir.Line) {
	g := s.g
	s.args, s.clusters = s.gather(s.args[:0], line.Args), -1
	g.drawLine(out, &s.drawn, line, s.args)
	if line.Card == nil || line.Blocks == nil {
		return
	}
	s.blocks = s.blocks[:0]
	for i := range line.Blocks {
		if block := &line.Blocks[i]; s.flag(block.Shown, true) {
			s.blocks = append(s.blocks, g.pen.Text(block.Text.In(g.env.Language), s.args))
		}
	}
	out.Blocks = s.blocks
}

// present draws a line and tells the host of it, unless it is silent.
func (s *Story) present(kind Kind, line *ir.Line) *Event {
	if line.Silent {
		s.drawn.Text, s.drawn.Marks, s.clusters = "", s.drawn.Marks[:0], 0
		return nil
	}
	e := s.emit(kind)
	e.Script, e.Node = s.unit().Name, s.g.project.Nodes[line.Node].Name
	s.draw(&e.Line, line)
	return e
}

func (s *Story) show(index int32, f *state.Frame) {
	g, line := s.g, &s.g.project.Lines[index]
	again := line.DeadEnd != nil && s.flag(line.DeadEnd.Returned, false)
	if again && !s.offer(line) && !s.flag(line.DeadEnd.Untried, false) {
		s.end(false) // a dead end, at a line from which the player could only reach it again
		return
	}
	f.Line, f.Typed, f.Cut, s.advance, s.reshown, s.st.Wait = index, 1, false, false, false, state.Shown
	if line.Silent {
		s.present(LineShown, line)
		return
	}
	if g.read == nil {
		g.read = make([]uint64, len(g.project.Lines)/64+1)
	}
	s.wasRead = g.read[index/64]>>(index%64)&1 != 0
	g.read[index/64] |= 1 << (index % 64)
	if g.skip == SkipRead && !s.wasRead {
		g.skip = SkipOff
	}
	if !again && (line.Voice != nil || line.Card != nil) {
		s.speak(line)
	}
	s.present(LineShown, line).Again = again
	if g.options.TextSpeed > 0 && !g.options.Headless && !again {
		f.Typed = 0
	}
	if !again && g.state.Backlog.Limit > 0 {
		said := g.state.Backlog.Add(s.st.ID, index, ir.None)
		for _, arg := range s.args {
			said.Args = append(said.Args, value.Copy(arg))
		}
	}
}

// speak tells the host of a line's recorded voice, in the game's language or else the source's.
func (s *Story) speak(line *ir.Line) {
	g := s.g
	if line.Card != nil && line.EndsWithClip {
		s.clip = g.options.Audio
	}
	if line.Voice == nil {
		return
	}
	clip := line.Voice[g.env.Language]
	if clip == "" {
		clip = line.Voice[0]
	}
	if clip != "" {
		e := s.emit(Command)
		e.Name, e.Args, s.clip = "voice", value.SetField(value.Value{}, "value", value.OfString(clip)), g.options.Audio
	}
}

// offer works out which options of a line are shown, and reports whether one can be picked.
func (s *Story) offer(line *ir.Line) bool {
	s.offered = s.offered[:0]
	pickable := false
	for i := range line.Options {
		o := &line.Options[i]
		if !s.flag(o.Shown, true) {
			for _, arg := range o.Args { // never evaluated, so they hold what some other node left
				s.st.V[s.st.Top().V+arg.Index] = value.Value{}
			}
		} else if o.Once == ir.None || !s.g.state.Shared[o.Once].Bool() {
			s.offered, pickable = append(s.offered, int32(i)), pickable || !s.flag(o.Disabled, false)
		}
	}
	return pickable
}

func (s *Story) drawOptions(line *ir.Line) {
	g := s.g
	s.options = slices.Grow(s.options[:0], len(s.offered))[:len(s.offered)]
	var drawn text.Drawn
	for n, i := range s.offered {
		o, out := &line.Options[i], &s.options[n]
		s.args = s.gather(s.args[:0], o.Args)
		g.pen.Draw(&drawn, o.Text.In(g.env.Language), s.args)
		out.Text, out.Spans, out.Enabled, out.Node = drawn.Text, drawn.Spans, !s.flag(o.Disabled, false), g.project.Nodes[o.Node].Name
		out.Input, out.Value = o.Input, (value.Value{})
		if o.Input != "" {
			out.Value = s.st.Get(s.st.Top().Base, o.Value.Index, o.Value.Kind)
		}
	}
}

// await waits for the player at the end of a line.
func (s *Story) await(line *ir.Line, f *state.Frame) {
	switch st := s.st; {
	case f.Typed < 1:
		st.Wait = state.Typing
		s.typed(f)
	case line.Options != nil && s.offer(line):
		s.drawOptions(line)
		e := s.emit(Choices)
		e.Script, e.Node, e.Options = s.unit().Name, s.g.project.Nodes[line.Node].Name, s.options
		st.Wait, s.advance, s.g.skip = state.AtMenu, false, SkipOff
	case line.Silent:
		f.PC++
	default:
		st.Wait = state.AtLine
		if s.advance || s.g.options.Headless {
			s.answer(line, f.PC+1)
		}
	}
}

// answer leaves a line or menu for the code at pc.
func (s *Story) answer(line *ir.Line, pc int32) {
	st := s.st
	if s.limit > 0 || line.Delays {
		s.checkpoint()
	}
	s.leaving = ir.None
	if line.Delays {
		s.leaving, s.depth = line.Node, len(st.Frames)
	}
	if !s.g.options.Headless || st.Wait == state.AtMenu {
		s.refill()
	}
	st.Top().PC, st.Wait, st.Left, s.advance, s.clip = pc, state.Ready, 0, false, false
}

// Advance is the player's click: it finishes a line that is being typed, and
// leaves one that is whole. At a menu it does nothing. Until events are pulled
// again, further calls do nothing, so a click and a key advance once.
func (s *Story) Advance() {
	line := s.line()
	if line == nil || line.Silent || s.paused || s.st.Wait == state.AtMenu || s.st.Wait == state.AtInput {
		return
	}
	switch f := s.st.Top(); {
	case s.st.Wait == state.AtLine:
		if !s.clip || line.Card == nil || !line.EndsWithClip || line.AllowSkip {
			s.credit = 0
			s.answer(line, f.PC+1)
		}
	case f.Cut && !s.reshown:
	default:
		s.advance = f.Typed == 1 && s.st.Wait != state.Sleeping && s.st.Wait != state.Typing && !s.clip
		f.Typed, f.Cut, s.reshown = 1, true, false
	}
}

// ClipEnded says that the voice or audio of the line has finished playing.
func (s *Story) ClipEnded() {
	playing, line := s.clip, s.line()
	s.clip = false
	if playing && line != nil && line.Card != nil && line.EndsWithClip {
		s.Advance()
		s.advance = s.st.Wait != state.Ready && s.st.Wait != state.AtMenu
	}
}

// Pick picks one of the options on offer, counting from 0.
func (s *Story) Pick(index int) error { return s.pick(index, nil) }

// SetOption gives a StoryFlow input option a value, and runs what is wired to it.
func (s *Story) SetOption(index int, v value.Value) error { return s.pick(index, &v) }

func (s *Story) pick(index int, input *value.Value) error {
	g, st := s.g, s.st
	switch {
	case st.Wait != state.AtMenu || s.paused:
		return diag.Errorf(diag.BadChoice, "the story is not waiting at a menu")
	case index < 0 || index >= len(s.options):
		return s.badChoice("there is no option %d: the menu has %d", index+1, len(s.options))
	case !s.options[index].Enabled:
		return s.badChoice("option %d is disabled", index+1)
	}
	line := s.line()
	o := &line.Options[s.offered[index]]
	if input != nil && (o.Input == "" || !value.Fits(*input, o.Value.Kind) || o.Choices != nil && !slices.Contains(o.Choices, input.String())) {
		return s.badChoice("option %d cannot take %s", index+1, ir.Describe(*input))
	}
	s.credit = 0
	s.answer(line, o.PC)
	if input != nil {
		st.Put(st.Top().Base, o.Value.Index, o.Value.Kind, value.Written(*input))
	} else if o.Once != ir.None {
		writer := g.state.Writer
		g.state.Writer = s.history
		g.state.Set(o.Once, value.OfBool(true))
		g.state.Writer = writer
	}
	if g.state.Backlog.Limit > 0 && o.Input == "" {
		said := g.state.Backlog.Add(st.ID, st.Top().Line, s.offered[index])
		said.Args = s.gather(said.Args, o.Args)
	}
	s.emit(Chose).Index = index
	return nil
}

func (s *Story) badChoice(format string, args ...any) error {
	return s.g.project.Locate(s.st.Top().PC, diag.Errorf(diag.BadChoice, format, args...))
}

// Line returns the line that is on show, and whether there is one.
func (s *Story) Line() (Line, bool) {
	var out Line
	line := s.line()
	if line == nil || line.Silent {
		return out, false
	}
	s.draw(&out, line)
	return out, true
}

// Node returns the node that the story is at, or None.
func (s *Story) Node() int32 {
	if len(s.st.Frames) == 0 {
		return ir.None
	}
	return s.g.project.MarkAt(s.st.Top().PC).Node
}

// Options returns the options on offer, if the story is at a menu. The slice is the story's.
func (s *Story) Options() []Option {
	if s.st.Wait != state.AtMenu {
		return nil
	}
	return s.options
}

// OptionNode returns the node of an option on offer.
func (s *Story) OptionNode(index int) int32 { return s.line().Options[s.offered[index]].Node }

// showAgain tells the host once more of what the story waits at. Nothing runs.
func (s *Story) showAgain() {
	if line := s.line(); line != nil {
		if e := s.present(LineShown, line); e != nil {
			e.Again, s.reshown = true, true
		}
	}
	switch s.st.Wait {
	case state.AtLine, state.AtMenu:
		s.st.Wait = state.Ready
		s.reawait()
	case state.AtInput:
		s.askInput(&s.g.project.Commands[s.g.project.Code[s.st.Top().PC].A]).Again = true
	}
}

// reawait works out the wait at the end of a line again. In a headless game, a line with no menu is left on the next pull.
func (s *Story) reawait() {
	if line := s.line(); !s.g.options.Headless || line.Options != nil && s.offer(line) {
		s.await(line, s.st.Top())
	}
}

// refresh works a StoryFlow line out again after the host has written a variable.
func (s *Story) refresh() {
	line := s.line()
	s.stale = false
	if line != nil {
		s.evaluate(s.st.Top(), line.Eval, line.Show)
		s.showAgain()
	}
}

// evaluate runs the code of a frame that fills a line's or a menu's slots, from one address up to another.
func (s *Story) evaluate(f *state.Frame, from, to int32) {
	t := &s.t
	t.open()
	defer t.close()
	for t.Base, t.PC = f.Base, from; t.PC != to; {
		if in := t.Run(); t.PC-1 == to || in.Op == ir.OutOfSteps || s.inline(in) != nil {
			t.Reset()
			return
		}
	}
}
