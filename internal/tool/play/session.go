// Package play is what the terminal player adds to a [host.Session], apart from how it is drawn:
// a transcript, replayed and recorded picks, slots, and following edits.
package play

import (
	"github.com/weft/weft"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/host"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/tool/routes"
	"github.com/weft/weft/internal/tool/trace"
	"github.com/weft/weft/slots"
)

// Step is the length of one tick, in seconds.
const Step = 1.0 / 60

// Options says how to play.
type Options struct {
	Picks    *picks.Queue // made before the player has a say
	Set      []trace.Setting
	Seed     uint64
	Language string
	// Paced gives typing, waits and timers their time. Without it, only menus and inputs stop a story.
	Paced bool
	// Store keeps slots, and for a paced session read marks and settings too. It may be nil.
	Store    *slots.Store
	Autosave bool
	Record   bool // the first game, as a route
}

// Session is a host's session, with what the player has seen of it and what they keep.
type Session struct {
	*host.Session
	Transcript
	Target   *open.Target
	Settings Settings
	// Problems is why the latest edit was not taken, or the mistakes that edits have brought.
	Problems diag.List
	// Replaying, if set, is called at each menu or input that one of the options' picks is about to answer.
	Replaying func()

	options   Options
	stored    Settings     // as they were read
	newest    *open.Target // what a new game starts from; Target, unless the player's place has no home in it
	questions int
	begun     bool
	replaying bool
	failed    bool
	unsaved   bool
	telling   bool         // a story was running when the session last looked
	first     *open.Target // as the session found it
	recorder  *routes.Recorder
}

// New prepares a session. Nothing runs until it is begun, or a slot is loaded.
func New(t *open.Target, o Options) (*Session, error) {
	s := &Session{Target: t, newest: t, first: t, options: o, Settings: defaultSettings}
	s.Session = host.NewSession(s.newGame(o.Seed), host.Options{Start: s.start, Event: s.take})
	s.readPreferences()
	if o.Language == "" {
		_ = s.Game().SetLanguage(s.Settings.Language) // one that the project has lost leaves the source's
		return s, nil
	}
	return s, s.Game().SetLanguage(o.Language)
}

func (s *Session) newGame(seed uint64) *weft.Game {
	g := s.newest.Public().NewGame(weft.Options{Seed: seed, Headless: !s.options.Paced, SwitchScenes: true})
	if s.options.Picks.Has(picks.Roll) {
		g.SetDice(s.options.Picks.Dice)
	}
	return g
}

func (s *Session) start(seed uint64) (*weft.Game, error) {
	g := s.newGame(seed)
	if err := s.set(g); err != nil {
		return nil, err
	}
	if err := g.BeginAt(s.newest.Opening()); err != nil {
		return nil, withTheRest(s.newest, diag.Problems(err))
	}
	return g, nil
}

// Begin starts a new game. The picks of the options are made the first time only.
func (s *Session) Begin() error {
	if err := s.Start(s.options.Seed); err != nil {
		return err
	}
	if s.Target != s.newest {
		s.Target, s.Problems = s.newest, nil
	}
	s.unsaved = false
	s.record()
	return s.resume()
}

// record starts the recording with the first game, and ends it with any later one.
func (s *Session) record() {
	s.recorder.Stop("the game was started again")
	if s.options.Record && s.recorder == nil {
		setup := routes.Setup{Target: s.Target, Seed: s.options.Seed, Set: s.options.Set}
		if s.Game().Language() != s.Target.Languages[0] {
			setup.Language = s.Game().Language()
		}
		s.recorder = routes.NewRecorder(setup)
	}
}

// Recording returns the route file of what has been played, or nil.
func (s *Session) Recording() []byte { return s.recorder.Bytes() }

func (s *Session) set(g *weft.Game) error {
	for _, setting := range s.options.Set {
		if err := g.Set(setting.Name, setting.Value); err != nil {
			return err
		}
	}
	return nil
}

// resume shows a game that has just been begun, loaded or rolled back.
func (s *Session) resume() error {
	_, s.replaying = s.options.Picks.Peek()
	s.begun, s.failed = true, false
	s.pace()
	s.rebuild(s.Game().Backlog())
	return s.run()
}

// pace takes time out of the game while picks are replayed, as the route search did when it found them.
func (s *Session) pace() {
	if s.paced() {
		s.Game().SetTextSpeed(s.Settings.TextSpeed)
	} else {
		s.Game().SetTextSpeed(0)
	}
	s.Game().SetHeadless(!s.paced())
}

func (s *Session) paced() bool { return s.options.Paced && !s.replaying }

// Questions counts the menus and inputs that have been shown, so that a screen can tell a new one from the last.
func (s *Session) Questions() int { return s.questions }

// Begun reports whether a game has been begun or loaded.
func (s *Session) Begun() bool { return s.begun }

// Failed reports whether the game has met an error since it was begun, loaded or rolled back.
func (s *Session) Failed() bool { return s.failed }

// drain takes the game's events until it waits. It autosaves at each question, and when a story ends.
func (s *Session) drain() {
	happened, wasTelling := s.Pull(), s.telling
	s.telling = s.Story() != nil
	if happened && s.Asks() || wasTelling && !s.telling {
		s.autosave()
	}
}

// run lets the game go on, and makes the picks that are left. If one cannot be made, the rest are dropped.
func (s *Session) run() (err error) {
	for s.drain(); s.replaying; s.drain() {
		var next picks.Pick
		_, more := s.options.Picks.Peek()
		if more && !s.Asks() && !s.Over() {
			break // they are for a story that has yet to begin
		}
		more = more && s.Asks() && err == nil
		if more {
			next, more = s.options.Picks.Next(s.Story())
		}
		if !more {
			*s.options.Picks, s.replaying = picks.Queue{}, false
			s.pace()
			break
		}
		if s.Replaying != nil {
			s.Replaying()
		}
		err = s.apply(next)
	}
	return err
}

// Tick moves the game on by one [Step].
func (s *Session) Tick() error {
	if s.Over() {
		return nil
	}
	if s.Game().World().InUse() {
		s.recorder.Tick(Step)
	}
	if s.paced() {
		s.unsaved = s.unsaved || s.LivesOn() || s.Game().Auto() > 0 || s.Game().Skipping() != weft.SkipOff
		s.Update(Step)
	} else {
		s.Game().World().Tick(Step)
	}
	return s.run()
}
