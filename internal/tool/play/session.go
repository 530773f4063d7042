// Package play is one sitting with a game, apart from how it is drawn: what has
// been shown, the player's answers, slots, and reloading after an edit.
package play

import (
	"cmp"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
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

// Session is a game and what the player has seen of it.
type Session struct {
	Transcript
	Game     *engine.Game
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
	lastWait  *engine.Snapshot // which outlives the story, as its rollback history does not
	noted     state.Wait       // what the story waited for when the session last looked
	first     *open.Target     // as the session found it
	recorder  *routes.Recorder
}

// New prepares a session. Nothing runs until it is begun, or a slot is loaded.
func New(t *open.Target, o Options) (*Session, error) {
	s := &Session{Target: t, newest: t, first: t, options: o, Settings: defaultSettings}
	s.Game = s.newGame()
	s.readPreferences()
	if o.Language == "" {
		_ = s.Game.SetLanguage(s.Settings.Language) // one that the project has lost leaves the source's
		return s, nil
	}
	return s, s.Game.SetLanguage(o.Language)
}

func (s *Session) newGame() *engine.Game {
	g := engine.New(s.newest.Project, engine.Options{Seed: s.options.Seed, Headless: !s.options.Paced, SwitchScenes: true})
	if s.options.Picks.Has(picks.Roll) {
		g.SetHooks(engine.Hooks{Dice: s.options.Picks.Dice})
	}
	return g
}

// Begin starts a new game. The picks of the options are made the first time only.
func (s *Session) Begin() error {
	g := s.newGame()
	_ = g.SetLanguage(s.Game.Language())   // as in New
	_ = g.SetReadMarks(s.Game.ReadMarks()) // they were written just now
	if err := s.set(g); err != nil {
		return err
	}
	if err := s.newest.Begin(g); err != nil {
		return withTheRest(s.newest, engine.Problems(err))
	}
	if s.Target != s.newest {
		s.Target, s.Problems = s.newest, nil
	}
	s.Game, s.lastWait, s.unsaved = g, nil, false
	s.record()
	return s.resume()
}

// record starts the recording with the first game, and ends it with any later one.
func (s *Session) record() {
	s.recorder.Stop("the game was started again")
	if s.options.Record && s.recorder == nil {
		setup := routes.Setup{Target: s.Target, Seed: s.options.Seed, Set: s.options.Set}
		if s.Game.Language() != s.Target.Languages[0] {
			setup.Language = s.Game.Language()
		}
		s.recorder = routes.NewRecorder(setup)
	}
}

// Recording returns the route file of what has been played, or nil.
func (s *Session) Recording() []byte { return s.recorder.Bytes() }

func (s *Session) set(g *engine.Game) error {
	for _, setting := range s.options.Set {
		if err := g.SetGlobal(setting.Name, setting.Value); err != nil {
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
	s.rebuild(s.Game.Backlog())
	return s.run()
}

// pace takes time out of the game while picks are replayed, as the route search did when it found them.
func (s *Session) pace() {
	if s.paced() {
		s.Game.SetTextSpeed(s.Settings.TextSpeed)
	} else {
		s.Game.SetTextSpeed(0)
	}
	s.Game.SetHeadless(!s.paced())
}

func (s *Session) paced() bool { return s.options.Paced && !s.replaying }

// Story returns the story that has the screen, or nil. Any others wait their turn.
func (s *Session) Story() *engine.Story {
	if stories := s.Game.Stories(); len(stories) > 0 {
		return stories[0]
	}
	return nil
}

// Waiting returns what that story waits for. It is Ended if there is none.
func (s *Session) Waiting() state.Wait {
	if story := s.Story(); story != nil {
		return story.Waiting()
	}
	return state.Ended
}

// Asks reports whether the story is at a menu or an input.
func (s *Session) Asks() bool { return s.Waiting() == state.AtMenu || s.Waiting() == state.AtInput }

// Questions counts the menus and inputs that have been shown, so that a screen can tell a new one from the last.
func (s *Session) Questions() int { return s.questions }

// HasWorld reports whether there is a world to tick.
func (s *Session) HasWorld() bool {
	return s.Game.ReadWorld().Scene != "" || len(s.Game.ReadWorld().Entities) > 0
}

// livesOn reports whether the game goes on between stories. It does not if its world is
// only scenery for the story that it starts with: no graph reads a key or starts a story.
func (s *Session) livesOn() bool {
	t := s.Target
	startsStory := func(c ir.VerbCall) bool { return c.Verb.Name == "story.start" }
	scenery := t.File == "" && cmp.Or(t.Script, t.Start) != "" && len(t.Keys) == 0 && !slices.ContainsFunc(t.VerbCalls, startsStory)
	return s.HasWorld() && !scenery
}

// Over reports whether nothing more can happen.
func (s *Session) Over() bool { return s.Story() == nil && !s.livesOn() }

// Begun reports whether a game has been begun or loaded.
func (s *Session) Begun() bool { return s.begun }

// Failed reports whether the game has met an error since it was begun, loaded or rolled back.
func (s *Session) Failed() bool { return s.failed }

// drain takes the game's events until it waits.
func (s *Session) drain() {
	happened := false
	for {
		for i, story := range s.Game.Stories() {
			story.SetPaused(i > 0)
		}
		e := s.Game.Next()
		if e == nil {
			break
		}
		happened, s.failed = true, s.failed || e.Kind == engine.Error
		s.recorder.Event(s.Game, e)
		s.take(e)
	}
	if wait := s.Waiting(); happened || wait != s.noted {
		s.remember()
		s.noted = wait
	}
}

// remember keeps the game as it waits for the player.
func (s *Session) remember() {
	if !s.livesOn() && (s.Asks() || s.Waiting() == state.AtLine) {
		s.lastWait, _ = s.Game.Snapshot(s.lastWait) // no script is running
	}
	if s.Asks() || s.noted != state.Ended && s.Story() == nil {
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
	if s.HasWorld() {
		s.recorder.Tick(Step)
	}
	if s.paced() {
		s.unsaved = s.unsaved || s.livesOn() || s.Game.Auto() > 0 || s.Game.Skipping() != engine.SkipOff
		s.Game.Update(Step)
	} else {
		s.Game.Tick(Step)
	}
	return s.run()
}
