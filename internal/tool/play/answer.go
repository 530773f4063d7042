package play

import (
	"github.com/weft/weft"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/tool/picks"
)

// Advance finishes the line that is being typed, or leaves it.
func (s *Session) Advance() {
	if story := s.Story(); story != nil {
		story.Advance()
		s.unsaved = true
		s.drain()
	}
}

// Answer makes a pick at a menu or an input.
func (s *Session) Answer(p picks.Pick) error {
	if s.Story() == nil {
		return diag.Errorf(diag.BadChoice, "no story is waiting for an answer")
	}
	if err := s.apply(p); err != nil {
		return err
	}
	return s.run()
}

// Type answers an input with what the player has typed. It refuses a blank answer if the input has no default.
func (s *Session) Type(words string) error {
	if input, _ := s.Story().Input(); input.Lacks(words) {
		return diag.Errorf(diag.BadChoice, "this needs an answer")
	}
	return s.Answer(picks.Pick{Kind: picks.Text, Words: words})
}

func (s *Session) apply(p picks.Pick) error {
	story, shown := s.Story(), s.describe(p)
	if err := p.Apply(story); err != nil {
		return err
	}
	s.unsaved = true
	switch p.Kind {
	case picks.Back:
		s.rebuild(s.Game().Backlog())
	case picks.Text:
		s.recorder.Typed(story, p.Words)
	}
	if shown.Text != "" {
		s.add(Entry{Kind: Said, Line: shown, Typed: p.Kind == picks.Text})
	}
	return nil
}

// describe returns a pick as the transcript shows it.
func (s *Session) describe(p picks.Pick) weft.Line {
	line := weft.Line{Text: p.Words, Picked: true}
	if options := s.Story().Options(); p.Kind == picks.Option && p.Number >= 1 && int(p.Number) <= len(options) {
		line.Text, line.Spans = options[int(p.Number)-1].Text, options[int(p.Number)-1].Spans
		if options[int(p.Number)-1].Spoken && s.Show == nil { // its line follows; a log still tells of the pick
			line.Text = ""
		}
	} else if p.Kind == picks.Text && p.Words == "" {
		input, _ := s.Story().Input()
		line.Text = input.Default
	}
	return line
}

// Fill gives a value to a StoryFlow input option, counting from 0.
func (s *Session) Fill(option int, words string) error {
	story := s.Story()
	if story == nil || option < 0 || option >= len(story.Options()) || story.Options()[option].Input == "" {
		return diag.Errorf(diag.BadChoice, "option %d does not ask for a value", option+1)
	}
	if err := picks.Fill(story, option, words); err != nil {
		return err
	}
	s.unsaved = true
	s.recorder.Typed(story, words)
	s.add(Entry{Kind: Said, Line: weft.Line{Text: words, Picked: true}, Typed: true})
	return s.run()
}

// SetKey tells the world that a key is down or up.
func (s *Session) SetKey(name string, down bool) {
	s.Game().World().SetKey(name, down)
	s.recorder.Key(name, down)
}

// Back returns to the line, menu or input before this one. From the story's end it returns to the last of them.
func (s *Session) Back() error {
	if s.Story() == nil && s.CanGoBack() {
		s.recorder.Stop("the story was over")
	}
	if err := s.Session.Back(); err != nil {
		return err
	}
	s.unsaved = true
	return s.resume()
}

// SetLanguage shows everything again in another language.
func (s *Session) SetLanguage(code string) error {
	before := s.Game().Language()
	if err := s.Game().SetLanguage(code); err != nil || s.Game().Language() == before {
		return err
	}
	s.Settings.Language = s.Game().Language()
	s.recorder.Stop("the language was changed")
	s.rebuild(s.Game().Backlog())
	s.drain()
	return nil
}

// SetTextSpeed sets how many characters are typed in a second. 0 shows each line whole.
func (s *Session) SetTextSpeed(speed float64) {
	s.Settings.TextSpeed = speed
	s.pace()
}
