package engine

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

func (s *Story) command(c *ir.Presented, f *state.Frame) {
	g, st, args := s.g, s.st, c.Args
	for i := range c.Dynamic {
		args = value.SetField(args, c.Dynamic[i].Name, value.Copy(s.t.Get(&c.Dynamic[i].Val)))
	}
	value.Freeze(args)
	own := ""
	if c.Verb == nil {
		own = c.Type
	}
	switch own {
	case "emit":
		s.emitEvent(args)
	case "input":
		st.Wait, st.Input, g.skip = state.AtInput, args, SkipOff
		s.askInput(c)
		return
	case "timer":
		s.timer(args)
		fallthrough
	default:
		s.tell(c, args)
		g.stageCommand(c.Type, args)
		s.clip = s.clip || g.options.Audio && c.Type == "voice" && args.Field("value").Bool()
	}
	if c.Verb != nil && c.Verb.Run != nil {
		call := s.t.prepare(c.Verb)
		for _, p := range c.Verb.Params {
			call.Args = append(call.Args, args.Field(p.Name))
		}
		if problem := s.t.invoke(false); problem != nil {
			s.fail(problem)
		}
	}
	switch {
	case st.Wait != state.Ready:
	case c.Quiet:
		f.PC++
	default:
		st.Wait = state.Shown
	}
}

func (s *Story) tell(c *ir.Presented, args value.Value) *Event {
	e := s.emit(Command)
	e.Name, e.Args, e.Phase = c.Type, args, c.Phase
	if c.Phase == ir.Flowing {
		e.At = text.BatchAt(&s.drawn, int(c.Batch))
	}
	return e
}

func (s *Story) emitEvent(args value.Value) {
	g := s.g
	row := g.world.Row(s.st.Entity)
	if name := args.Field("entity").String(); name != "" {
		row = g.world.ByName(name)
		if row < 0 {
			s.t.warn(diag.Warnf(diag.Eval, "there is no entity %q to hear the event", name))
		}
	}
	if row >= 0 {
		g.barrier()
		g.deliver(row, args.Field("event").String(), g.world.Handle(row), 0)
	}
}

// askInput tells the host of the input that the story waits at.
func (s *Story) askInput(c *ir.Presented) *Event {
	return s.tell(c, s.Input())
}

// Input returns the fields of the input that the story waits at, in the game's language, or null.
func (s *Story) Input() value.Value {
	if s.st.Wait != state.AtInput {
		return value.Value{}
	}
	p := s.g.project
	if prompt := p.Commands[p.Code[s.st.Top().PC].A].Prompt; prompt != nil {
		return value.Freeze(value.SetField(s.st.Input, "prompt", value.OfString(prompt.In(s.g.env.Language).Plain)))
	}
	return s.st.Input
}

// Answer answers an input. Empty text takes the input's default.
func (s *Story) Answer(answer string) error {
	g, st := s.g, s.st
	if st.Wait != state.AtInput || s.paused {
		return diag.Errorf(diag.BadChoice, "the story is not waiting for text")
	}
	if len(answer) > value.MaxString {
		return s.badChoice("the text is longer than %d bytes", value.MaxString)
	}
	if s.limit > 0 {
		s.checkpoint()
	}
	v, name := value.OfString(answer), st.Input.Field("name").String()
	if fallback := st.Input.Field("default"); answer == "" && !fallback.IsNull() {
		v = fallback
	}
	writer := g.state.Writer
	g.state.Writer, s.t.PC = s.history, st.Top().PC+1
	s.t.warn(s.set(name, v))
	g.state.Writer = writer
	st.Top().PC++
	st.Wait, st.Left, st.Input, s.credit, s.leaving = state.Ready, 0, value.Value{}, 0, ir.None
	s.refill()
	return nil
}
