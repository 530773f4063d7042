package host

import (
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/protocol"
)

// inputs carries out the requests of [protocol.Screen].
type inputs struct{ *Screen }

func (s inputs) Hello() error {
	s.redraw()
	clear(s.told)
	return nil
}

func (s inputs) Start(seed int64) error {
	if err := s.session.Start(uint64(seed)); err != nil {
		return err
	}
	s.adopt()
	return nil
}

func (s inputs) Update(seconds float64) error {
	if !s.paused {
		s.setAuto()
		s.session.Update(seconds)
	}
	return nil
}

// setAuto lets a long line stay longer in auto mode.
func (s *Screen) setAuto() {
	const readingLength = 60 // characters, at which a line stays for twice the delay
	delay := s.autoDelay
	if story := s.session.Story(); story != nil && delay > 0 {
		delay *= 1 + float64(utf8.RuneCountInString(story.Typed()))/readingLength
	}
	s.Game().SetAuto(duration(delay))
}

// answer gives the story what the player did, unless that was meant for a wait that is over.
func (s inputs) answer(turn int, do func(*weft.Story) error) error {
	story := s.session.Story()
	if story == nil || s.session.Suspended() || turn != s.session.Turn() {
		return nil
	}
	return do(story)
}

func (s inputs) Advance(turn int) error {
	if s.session.Suspended() && turn == s.session.Turn() {
		s.session.GoOn()
		return nil
	}
	return s.answer(turn, func(story *weft.Story) error {
		story.Advance()
		return nil
	})
}

func (s inputs) Pick(turn, index int) error {
	return s.answer(turn, func(story *weft.Story) error { return story.Pick(index) })
}

func (s inputs) Option(turn, index int, value weft.Value) error {
	return s.answer(turn, func(story *weft.Story) error { return story.SetOption(index, value) })
}

func (s inputs) Answer(turn int, text string) error {
	return s.answer(turn, func(story *weft.Story) error {
		if input, _ := story.Input(); input.Lacks(text) { // the question stays
			return nil
		}
		return story.Answer(text)
	})
}

func (s inputs) Back() error {
	if !s.canGoBack() {
		return nil
	}
	defer s.redraw()
	return s.session.Back()
}

func (s inputs) ClipEnded() error {
	for _, story := range s.Game().Stories() {
		story.ClipEnded()
	}
	return nil
}

func (s inputs) SourceEnded(id int) error {
	s.session.clips.End(s.Game(), id)
	return nil
}

func (s inputs) Pace(textSpeed, autoDelay float64) error {
	s.textSpeed, s.autoDelay = max(0, textSpeed), max(0, autoDelay)
	s.Game().SetTextSpeed(s.textSpeed)
	s.setAuto()
	return nil
}

func (s inputs) Skip(mode protocol.SkipMode) error {
	s.Game().SetSkip(weft.Skip(slices.Index(skipModes, mode)))
	if mode != protocol.SkipOff {
		s.session.GoOn()
	}
	return nil
}

func (s inputs) Language(code string) error { return s.Game().SetLanguage(code) }

func (s inputs) Backlog() ([]protocol.ShownLine, error) {
	return s.paragraphs(s.Game().Backlog()), nil
}

func (s inputs) Save() (string, error) {
	data, err := s.Game().Save()
	return string(data), err
}

func (s inputs) Load(data string) error {
	if err := s.session.Load([]byte(data)); err != nil {
		return err
	}
	s.redraw()
	return nil
}

func (s inputs) Inspect(data string) (protocol.View, error) {
	g := s.Game().Project().NewGame(ScreenOptions(0))
	_ = g.SetLanguage(s.Game().Language()) // the project is the same, so it has that language
	if err := g.Load([]byte(data)); err != nil {
		return protocol.View{}, err
	}
	other := Screen{session: NewSession(g, Options{}), media: s.media, scene: s.scene, asked: s.asked}
	other.session.seat()
	return other.view(), nil
}

func (s inputs) Marks() (string, error) { return string(s.Game().ReadMarks()), nil }

func (s inputs) AddMarks(data string) error { return s.Game().SetReadMarks([]byte(data)) }

func (s inputs) Key(code string, down bool) error {
	s.Game().World().SetKey(code, down)
	return nil
}

func (s inputs) Pointer(x, y float64, click bool) error {
	w := s.Game().World()
	w.SetPointer(x, y)
	if click {
		w.EmitUp(s.scene.Hit(x, y), "click")
	}
	return nil
}

// explain returns an error as a sentence for the player.
func explain(err error) string {
	d, ok := errors.AsType[*weft.Diagnostic](err)
	if !ok {
		return err.Error()
	}
	text := d.Message
	if d.Line > 0 {
		text = d.Place() + ": " + text
	}
	if d.Mend != "" {
		text += " (" + d.Mend + ")"
	}
	return text
}
