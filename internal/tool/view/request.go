package view

import (
	"errors"
	"fmt"
	"slices"

	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/source"
)

// skipModes names each [engine.Skip].
var skipModes = []string{"off", "read", "all"}

// do carries out a request, and returns its result if it has one.
func (s *Session) do(r *source.JSON) (any, error) {
	g := s.game
	switch op := r.Get("op").Str(); op {
	case "hello":
		s.Redraw()
		s.ahead.forget()
	case "start":
		return nil, s.start(uint64(r.Get("seed").Int()))
	case "update":
		s.update(r.Get("seconds").Float())
	case "advance", "pick", "option", "answer":
		return nil, s.answer(op, r)
	case "back":
		return nil, s.back()
	case "clipEnded":
		for _, story := range g.Stories() {
			story.ClipEnded()
		}
	case "pace":
		s.textSpeed, s.autoDelay = max(0, r.Get("textSpeed").Float()), max(0, r.Get("autoDelay").Float())
		g.SetTextSpeed(s.textSpeed)
	case "skip":
		g.SetSkip(engine.Skip(max(0, slices.Index(skipModes, r.Get("mode").Str()))))
	case "language":
		return nil, g.SetLanguage(r.Get("code").Str())
	case "backlog":
		return s.backlog(), nil
	case "save":
		data, err := g.Save()
		return string(data), err
	case "load":
		return nil, s.load([]byte(r.Get("data").Str()))
	case "inspect":
		return s.inspect([]byte(r.Get("data").Str()))
	case "marks":
		return string(g.ReadMarks()), nil
	case "addMarks":
		return nil, g.SetReadMarks([]byte(r.Get("data").Str()))
	case "key":
		g.EditWorld().SetKey(r.Get("code").Str(), r.Get("down").True())
	case "pointer":
		s.point(r.Get("x").Float(), r.Get("y").Float(), r.Get("click").True())
	default:
		return nil, fmt.Errorf("there is no request %q", op)
	}
	return nil, nil
}

func (s *Session) start(seed uint64) error {
	if s.options.Start == nil {
		return errors.New("this game cannot be started again")
	}
	language, marks := s.game.Language(), s.game.ReadMarks()
	g, err := s.options.Start(seed)
	if err != nil {
		return err
	}
	_ = g.SetLanguage(language) // a language that an edit has removed leaves the source's
	_ = g.SetReadMarks(marks)   // they were written just now
	s.SetGame(g)
	return nil
}

// answer gives the story what the player did, unless that was meant for a wait that is over.
func (s *Session) answer(op string, r *source.JSON) error {
	story := s.story()
	if story == nil || int(r.Get("turn").Int()) != s.turn {
		return nil
	}
	switch index := int(r.Get("index").Int()); op {
	case "pick":
		return story.Pick(index)
	case "option":
		return story.SetOption(index, r.Get("value").Value())
	case "answer":
		return story.Answer(r.Get("text").Str())
	}
	story.Advance()
	return nil
}

func (s *Session) back() error {
	story := s.story()
	if story == nil || !story.CanGoBack() {
		return nil
	}
	defer s.Redraw()
	return story.Back()
}

func (s *Session) load(data []byte) error {
	if err := s.game.Load(data); err != nil {
		return err
	}
	w := s.game.EditWorld()
	for _, key := range w.KeyNames() { // those held at the time of the save will never be let go
		w.RestoreKey(key, 0)
	}
	s.Redraw()
	return nil
}

// inspect returns the view that a save would give, without touching the game.
func (s *Session) inspect(data []byte) (any, error) {
	other := &Session{game: engine.New(s.game.Project(), GameOptions(0)), media: s.media, scene: s.scene}
	_ = other.game.SetLanguage(s.game.Language()) // the project is the same, so it has that language
	if err := other.game.Load(data); err != nil {
		return nil, err
	}
	return other.view(other.story()), nil
}

// point moves the pointer to a place in the camera's frame. A click is an event for the topmost sprite there.
func (s *Session) point(x, y float64, click bool) {
	w := s.game.EditWorld()
	w.Input.X, w.Input.Y = x, y
	if !click {
		return
	}
	if row := w.Row(s.scene.hit(x, y)); row >= 0 {
		s.game.Emit(row, "click", 0, true)
	}
}

// explain returns an error as a sentence for the player.
func explain(err error) string {
	d := engine.Problems(err)[0]
	text := d.Message
	if place := d.Place(); d.Line > 0 {
		text = place + ": " + text
	}
	if d.Mend != "" {
		text += " (" + d.Mend + ")"
	}
	return text
}
