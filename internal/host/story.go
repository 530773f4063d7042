package host

import (
	"github.com/weft/weft"
	"github.com/weft/weft/internal/protocol"
)

// story carries out the requests of [protocol.Story].
type story struct {
	story *weft.Story
	game  *game
}

// always is for a method that cannot fail.
func always(do func()) error {
	do()
	return nil
}

func (s *story) Advance() error {
	s.story.Advance()
	return nil
}

func (s *story) Pick(index int) error                    { return s.story.Pick(index) }
func (s *story) Answer(text string) error                { return s.story.Answer(text) }
func (s *story) SetOption(index int, v weft.Value) error { return s.story.SetOption(index, v) }
func (s *story) ClipEnded() error                        { return always(s.story.ClipEnded) }
func (s *story) RunOutTimer() (bool, error)              { return s.story.RunOutTimer(), nil }

func (s *story) Waiting() (protocol.Wait, error) {
	return protocol.Wait(s.story.Waiting().String()), nil
}
func (s *story) Earlier() ([]protocol.Line, error) { return convert(s.story.Earlier(), lineOf), nil }
func (s *story) Typed() (string, error)            { return s.story.Typed(), nil }
func (s *story) Options() ([]protocol.Option, error) {
	return convert(s.story.Options(), optionOf), nil
}
func (s *story) Input() (*protocol.Input, error) { return inputOf(s.story), nil }
func (s *story) Script() (string, error)         { return s.story.Script(), nil }
func (s *story) Failed() (bool, error)           { return s.story.Failed(), nil }

func (s *story) Line() (*protocol.Line, error) {
	if line, shown := s.story.Line(); shown {
		return new(lineOf(line)), nil
	}
	return nil, nil
}

func (s *story) TimeLeft() (*float64, error) {
	if left, running := s.story.TimeLeft(); running {
		return new(left.Seconds()), nil
	}
	return nil, nil
}

func (s *story) Action() (*protocol.HeldAction, error) {
	action, held := s.story.Action()
	if !held {
		return nil, nil
	}
	return &protocol.HeldAction{Hold: s.game.ticket(action.Hold, s.story.ID(), action.Name, action.Args), Name: action.Name, Args: action.Args}, nil
}

func (s *story) Upcoming() ([]protocol.UpcomingAsset, error) {
	return s.game.media().upcoming(s.game.game, s.story), nil
}

func (s *story) Owner() (entity, error) { return entity(s.story.Owner()), nil }

func (s *story) Settings() (protocol.OwnSettings, error) {
	own := s.story.Settings()
	return protocol.OwnSettings{Ambient: own.Ambient, TextSpeed: own.TextSpeed, AutoSeconds: own.Auto.Seconds()}, nil
}

func (s *story) SetSettings(own protocol.OwnSettings) error {
	s.story.SetSettings(settingsOf(own))
	return nil
}

func settingsOf(own protocol.OwnSettings) weft.StorySettings {
	return weft.StorySettings{Ambient: own.Ambient, TextSpeed: own.TextSpeed, Auto: duration(own.AutoSeconds)}
}

func (s *story) CanGoBack() (bool, error) { return s.story.CanGoBack(), nil }
func (s *story) Back() error              { return s.story.Back() }
func (s *story) BackToMenu() error        { return s.story.BackToMenu() }
func (s *story) Stop() error              { return always(s.story.Stop) }
func (s *story) Pause() error             { return always(s.story.Pause) }
func (s *story) Resume() error            { return always(s.story.Resume) }
func (s *story) Paused() (bool, error)    { return s.story.Paused(), nil }

func (s *story) Get(name string) (weft.Value, error) { return s.story.Get(name), nil }
func (s *story) Set(name string, v weft.Value) error { return s.story.Set(name, v) }
func (s *story) Locals() (weft.Value, error)         { return object(s.story.Locals()), nil }
func (s *story) ResetLocals() error                  { return always(s.story.ResetLocals) }
