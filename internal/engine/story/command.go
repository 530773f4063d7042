package story

import (
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

func (s *Story) command(c *ir.Presented, f *state.Frame) {
	st, args := s.st, c.Args
	for i := range c.Dynamic {
		args = value.SetField(args, c.Dynamic[i].Name, value.Copy(s.thread.Get(&c.Dynamic[i].Val)))
	}
	value.Freeze(args)
	switch c.Control {
	case ir.ControlInput:
		st.Wait, st.Input = state.AtInput, args
		s.stopSkipping()
		s.tellCommand(c, s.Input())
	case ir.ControlHold:
		s.hold(c, args)
		return
	case ir.ControlEmit:
		s.emit(args)
	case ir.ControlTimer:
		s.timer(args)
		s.tellCommand(c, args)
	default:
		s.perform(c, args)
	}
	switch {
	case st.Wait != state.Ready:
	case c.Quiet:
		f.PC++
	default:
		st.Wait = state.Shown
	}
}

// perform carries out a command of the stage or the host.
func (s *Story) perform(c *ir.Presented, args value.Value) {
	g := s.g
	s.tellCommand(c, args)
	g.StageCommand(c.Type, args)
	if g.Options.Audio && c.Type == "voice" && args.Field("value").Bool() {
		s.clip = true
	}
	if c.Verb != nil && c.Verb.Bars() {
		g.Barrier()
	}
	if c.Verb != nil && c.Verb.Run != nil {
		s.prepareCall(c.Verb, args)
		if problem := s.thread.Invoke(false); problem != nil {
			s.fail(problem)
		}
	}
}

// prepareCall prepares the call of a verb with a command's fields.
func (s *Story) prepareCall(v *verb.Verb, args value.Value) *verb.Call {
	call := s.thread.Prepare(v)
	for _, p := range v.Params {
		call.Args = append(call.Args, args.Field(p.Name))
	}
	return call
}

func (s *Story) tellCommand(c *ir.Presented, args value.Value) *event.Event {
	e := s.tell(event.Command)
	e.Name, e.Args, e.Phase = c.Type, args, c.Phase
	if c.Phase == ir.Flowing {
		e.At = text.BatchAt(&s.drawn, int(c.Batch))
	}
	return e
}

// waitingCommand returns the input or held action that the story waits at.
func (s *Story) waitingCommand() *ir.Presented {
	p := s.g.Project
	return &p.Commands[p.Code[s.st.Top().PC].A]
}

// emit delivers an event to the entity that the fields name, or else to the story's owner.
func (s *Story) emit(args value.Value) {
	w := s.g.World
	row := w.Row(s.st.Entity)
	if name := args.Field("entity").String(); name != "" {
		row = w.ByName(name)
		if row < 0 {
			s.thread.Warn(diag.Warnf(diag.Eval, "there is no entity %q to hear the event", name))
		}
	}
	if row >= 0 {
		s.g.Barrier()
		s.teller.world.Deliver(row, args.Field("event").String(), w.Handle(row), 0)
	}
}

// Input returns the fields of the input that the story waits at, in the game's language, or null.
func (s *Story) Input() value.Value {
	if s.st.Wait != state.AtInput {
		return value.Value{}
	}
	fields, language := s.st.Input, s.g.Env.Language
	if prompt := s.waitingCommand().Prompt; prompt != nil {
		fields = value.SetField(fields, "prompt", value.OfString(s.g.Project.PromptIn(prompt, language)))
	}
	if written := s.g.Project.TranslatableDefault(s.waitingCommand()); language != 0 && written != "" {
		fields = value.SetField(fields, "default", value.OfString(s.g.Project.Caption(written, language)))
	}
	return value.Freeze(fields)
}

// Answer answers an input, without the spaces around the text. Blank text takes the input's default.
func (s *Story) Answer(answer string) error {
	g, st := s.g, s.st
	if err := s.expect(state.AtInput, "for text"); err != nil {
		return err
	}
	if len(answer) > value.MaxString {
		return s.refuse(nil, "the text is longer than %d bytes", value.MaxString)
	}
	answer = strings.TrimSpace(answer)
	v, name := value.OfString(answer), st.Input.Field("name").String()
	if fallback := s.Input().Field("default"); answer == "" && !fallback.IsNull() {
		v = fallback
	}
	s.heard()
	if s.historyLimit > 0 {
		s.checkpoint()
	}
	writer := g.State.Writer
	g.State.Writer, s.thread.PC = s.history, st.Top().PC+1
	s.thread.Warn(s.set(name, v))
	g.State.Writer = writer
	s.goOn(st.Top().PC + 1)
	s.refill()
	return nil
}
