package story

import (
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// logs reports whether what the story shows goes in the backlog.
func (s *Story) logs() bool { return s.g.State.Backlog.Limit != 0 && !s.own.Ambient }

// log adds a line, or one of its options, to the backlog, with the arguments that it was drawn from.
func (s *Story) log(line, option int32, args []value.Value) {
	said := s.g.State.Backlog.Add(s.st.ID, line, option)
	if option == ir.None {
		said.Joint = s.joint()
	}
	for _, arg := range args {
		said.Args = append(said.Args, value.Copy(arg))
	}
}

// Backlog returns the lines shown last, oldest first, in the game's language.
func (t *Teller) Backlog() []event.Line {
	g := t.g
	lines := make([]event.Line, g.State.Backlog.Len())
	for i := range lines {
		lines[i] = t.drawSaid(g.State.Backlog.At(i))
	}
	return lines
}

func (t *Teller) drawSaid(said *state.Said) (out event.Line) {
	var drawn text.Drawn
	g := t.g
	switch {
	case said.Line == ir.None:
		out.Speaker, out.Text, out.Picked = said.Args[0].String(), said.Args[1].String(), said.Option != ir.None
		out.Joined = said.Joint != state.Apart
		if said.Joint == state.Spaced {
			out.Text = " " + out.Text
		}
	case said.Option != ir.None:
		option, args := t.optionIn(&g.Project.Lines[said.Line], int(said.Option), said.Args, nil)
		t.pen.Draw(&drawn, option.Text.In(g.Env.Language), args)
		out.Text, out.Spans, out.Picked = drawn.Text, drawn.Spans, true
	default:
		line, args := t.lineIn(g.Env.Language, &g.Project.Lines[said.Line], said.Args, nil)
		t.drawLine(&out, &drawn, line, args, said.Joint)
	}
	return out
}

// Describe returns the speaker and text of a backlog entry in the source language, for when its line is gone.
func (t *Teller) Describe(said *state.Said) (speaker, text string) {
	line := &t.g.Project.Lines[said.Line]
	if said.Option != ir.None {
		return "", t.pen.Text(&line.Options[said.Option].Text.Source, said.Args)
	}
	if line.Speaker != nil {
		speaker = t.pen.Text(&line.Speaker.Source, said.Args)
	}
	return speaker, t.pen.Text(&line.Text.Source, said.Args)
}

// ReadBits returns a bit for each line of the project, set if the line has been shown. The caller may set more.
func (t *Teller) ReadBits() []uint64 {
	if t.read == nil {
		t.read = make([]uint64, len(t.g.Project.Lines)/64+1)
	}
	return t.read
}

// markRead notes that a line has been shown. If it had not been, that stops SkipRead.
func (s *Story) markRead(line int32) {
	word, bit := &s.teller.ReadBits()[uint32(line)/64], uint64(1)<<(uint32(line)%64)
	if s.teller.skip == SkipRead && *word&bit == 0 {
		s.stopSkipping()
	}
	*word |= bit
}
