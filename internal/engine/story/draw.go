package story

import (
	"slices"

	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// gather returns the values of the top frame's argument slots. The slice is the story's.
func (s *Story) gather(slots []ir.Slot) []value.Value {
	if len(slots) > cap(s.args) {
		s.args = make([]value.Value, len(slots))
	}
	s.args = s.args[:len(slots)]
	if len(slots) > 0 {
		args, v := s.args, s.st.V[s.st.Top().V:]
		for i := range slots {
			args[i] = v[slots[i].Index]
		}
	}
	return s.args
}

// flag returns a boolean slot of the top frame, or absent if there is no slot.
func (s *Story) flag(slot int32, absent bool) bool {
	if slot == ir.None {
		return absent
	}
	return s.st.N[s.st.Top().N+slot] != 0
}

// drawLine draws a line from its arguments, in the game's language.
func (t *Teller) drawLine(out *event.Line, drawn *text.Drawn, line *ir.Line, args []value.Value, joint state.Joint) {
	language := t.g.Env.Language
	if language == 0 {
		t.pen.Draw(drawn, &line.Text.Source, args)
	} else {
		t.drawText(drawn, line, args)
	}
	if joint != state.Apart && drawn.Ends&text.Blank == 0 {
		out.Joined = true
		if joint == state.Spaced {
			drawn.Indent()
		}
	}
	if line.Extra != nil {
		out.Tags = t.drawTags(line.Extra.Tags, args)
	}
	out.Text, out.Spans, out.Character = drawn.Text, drawn.Spans, line.Character()
	if line.Speaker != nil {
		out.Speaker = t.pen.Text(line.Speaker.In(language), args)
	}
	if line.Card != nil {
		out.Title = t.pen.Text(line.Title.In(language), args)
		if line.Portrait != ir.None {
			out.Portrait = args[line.Portrait].String()
		}
	}
}

func (t *Teller) drawTags(tags []ir.Tag, args []value.Value) []string {
	var drawn []string
	for i := range tags {
		if tags[i].Under.Holds(args) {
			drawn = append(drawn, t.pen.Text(&tags[i].Text, args))
		}
	}
	return drawn
}

// draw draws the top frame's line from its slots.
func (s *Story) draw(out *event.Line, line *ir.Line) {
	args := s.gather(line.Args)
	s.clusters = -1
	if s.program.Later != nil {
		line, args = s.teller.lineIn(s.g.Env.Language, line, args, s)
	}
	s.teller.drawLine(out, &s.drawn, line, args, s.joint())
	if line.Card != nil && line.Blocks != nil {
		out.Blocks = s.drawBlocks(line, args)
	}
}

func (s *Story) drawBlocks(line *ir.Line, args []value.Value) []string {
	s.blocks = s.blocks[:0]
	for i := range line.Blocks {
		if block := &line.Blocks[i]; s.flag(block.Shown, true) {
			s.blocks = append(s.blocks, s.teller.pen.Text(block.Text.In(s.g.Env.Language), args))
		}
	}
	return s.blocks
}

// drawOptions draws the options that are on offer.
func (s *Story) drawOptions(line *ir.Line) {
	g, m := s.g, &s.menu
	m.options = slices.Grow(m.options[:0], len(m.offered))[:len(m.offered)]
	hasRows, language, frame := line.Rows() != ir.None, g.Env.Language, s.st.N[s.st.Top().N:]
	for n, option := range m.offered {
		if hasRows {
			option = s.stageRow(line, option)
		}
		o, out := &line.Options[option], &m.options[n]
		out.Enabled, out.Node, out.Spoken = o.Enabled(frame), s.program.Nodes[o.Node].Name, o.Spoken
		out.Input, out.Choices, out.Value, out.Reason, out.Tags = "", nil, value.Value{}, "", nil
		if language == 0 && o.IsPlain() {
			out.Text, out.Spans = o.Text.Source.Plain, nil
		} else {
			s.drawOption(out, line, option)
		}
	}
}

// drawOption fills in the texts and the value of an option.
func (s *Story) drawOption(out *event.Option, line *ir.Line, option int32) {
	var drawn text.Drawn
	o, language := &line.Options[option], s.g.Env.Language
	translated, args := o, s.gather(o.Args)
	if s.program.Later != nil {
		translated, args = s.teller.optionIn(line, int(option), args, s)
	}
	s.teller.pen.Draw(&drawn, translated.Text.In(language), args)
	out.Text, out.Spans = drawn.Text, drawn.Spans
	if len(o.Tags) > 0 {
		out.Tags = s.teller.drawTags(o.Tags, s.args)
	}
	if o.Reason != nil && !out.Enabled {
		out.Reason = s.teller.pen.Text(translated.Reason.In(language), args)
	}
	if o.Input != "" {
		out.Input, out.Choices = o.Input, o.Choices
		out.Value = s.st.Get(s.st.Top().Base, o.Value.Index, o.Value.Kind)
	}
}

// Line returns the line that is on show, and whether there is one.
func (s *Story) Line() (event.Line, bool) {
	var out event.Line
	line := s.line()
	if line == nil || line.Silent {
		return out, false
	}
	s.draw(&out, line)
	if s.unseen(line) {
		return event.Line{}, false
	}
	return out, true
}
