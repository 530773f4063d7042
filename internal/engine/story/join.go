package story

import (
	"math"

	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// seam is what [state.NoteSeam] holds: how the last line met the one before, and how the next will meet it.
// Saves have these numbers.
type seam uint8

const (
	afterLine  seam = 1 << iota // a line has been shown, and nothing has been picked since
	joinsNext                   // the next line continues it
	spaceNext                   // with a space between, if it does
	joined                      // it continues the line before
	spaceFirst                  // with a space between
)

// seam reads the note's bits as the number that they are, which costs a line that has no join next to nothing.
func (s *Story) seam() seam {
	return seam(math.Float64frombits(value.Bits(s.st.Note(state.NoteSeam))))
}

func (s *Story) setSeam(now seam) {
	if now == 0 {
		s.st.ClearNote(state.NoteSeam)
	} else if s.program.Joins {
		s.st.SetNote(state.NoteSeam, value.OfNumber(float64(now)))
	}
}

// meet works out how a line that is about to be shown, and has these ends, meets the one before.
func (s *Story) meet(ends text.Ends) {
	was, now := s.seam(), afterLine
	asks := ends&text.JoinsBefore != 0
	if was&afterLine != 0 && (asks || was&joinsNext != 0) {
		now |= joined
		if was&spaceNext != 0 || ends&text.SpaceBefore != 0 {
			now |= spaceFirst
		}
	}
	s.setSeam(now | seamAfter(ends))
}

func seamAfter(ends text.Ends) seam {
	switch {
	case ends&text.JoinsAfter == 0:
		return 0
	case ends&text.SpaceAfter == 0:
		return joinsNext
	}
	return joinsNext | spaceNext
}

// joinNext carries out [join] on a line of its own, or [no_join].
func (s *Story) joinNext(how uint16) {
	switch how {
	case ir.JoinSpaced:
		s.setSeam(s.seam() | joinsNext | spaceNext)
	case ir.JoinTight:
		s.setSeam(s.seam() | joinsNext)
	default:
		s.setSeam(s.seam() &^ joinsNext)
	}
}

// unseen reports whether the line on show has nothing for the player to read. It must be the one that was drawn last.
func (s *Story) unseen(line *ir.Line) bool {
	return line.Silent || line.Text.Source.Varies && s.drawn.Ends&text.Blank != 0
}

// runsOn reports whether the line on show ends in a join, so that the player is not waited for.
func (s *Story) runsOn(line *ir.Line) bool {
	return line.Text.Source.Varies && s.drawn.Ends&text.JoinsAfter != 0
}

// drawText draws a line's text in the game's language. Whether it is blank, and where it joins, is as the source has it,
// so that a story takes the same steps in every language. A translation that keeps a join decides on the space beside it.
func (t *Teller) drawText(drawn *text.Drawn, line *ir.Line, args []value.Value) {
	source, shown := &line.Text.Source, line.Text.In(t.g.Env.Language)
	if shown == source || !source.Varies && !shown.Varies {
		t.pen.Draw(drawn, shown, args)
		return
	}
	t.pen.Draw(drawn, source, args)
	ends := drawn.Ends
	if ends&text.Blank != 0 {
		return
	}
	t.pen.Draw(drawn, shown, args)
	if drawn.Ends&text.Blank != 0 {
		t.pen.Draw(drawn, source, args)
	}
	if drawn.Ends&text.JoinsBefore != 0 {
		ends = ends&^text.SpaceBefore | drawn.Ends&text.SpaceBefore
	}
	if drawn.Ends&text.JoinsAfter != 0 {
		ends = ends&^text.SpaceAfter | drawn.Ends&text.SpaceAfter
	}
	drawn.Ends = ends
}

// joint returns how the line on show meets the one before.
func (s *Story) joint() state.Joint {
	switch now := s.seam(); {
	case now&joined == 0:
		return state.Apart
	case now&spaceFirst == 0:
		return state.Joined
	}
	return state.Spaced
}

// Earlier returns the lines that the one on show continues, oldest first, as far as the backlog has them.
func (s *Story) Earlier() []event.Line {
	backlog := &s.g.State.Backlog
	if line := s.line(); line == nil || s.unseen(line) || s.joint() == state.Apart || s.own.Ambient {
		return nil
	}
	var own []*state.Said // newest first
	for i := backlog.Len() - 1; i >= 0 && (own == nil || own[len(own)-1].Joint != state.Apart); i-- {
		if said := backlog.At(i); int(said.Story) == s.st.ID {
			own = append(own, said)
		}
	}
	var lines []event.Line
	for i := len(own) - 1; i > 0; i-- {
		lines = append(lines, s.teller.drawSaid(own[i]))
	}
	return lines
}
