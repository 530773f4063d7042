// Package play is one sitting with a game, apart from how it is drawn: what has
// been shown, the player's answers, slots, and reloading after an edit.
package play

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/tool/trace"
	"github.com/weft/weft/internal/value"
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
}

// Session is a game and what the player has seen of it.
type Session struct {
	Transcript
	Game     *engine.Game
	Target   *open.Target
	Settings Settings
	// Problems is why the latest edit was not taken, or the errors that it brought.
	Problems diag.List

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
	route     route
}

// New prepares a session. Nothing runs until it is begun, or a slot is loaded.
func New(t *open.Target, o Options) (*Session, error) {
	s := &Session{Target: t, newest: t, options: o, Settings: defaultSettings}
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
		g.SetHooks(engine.Hooks{Dice: s.roll})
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
		return err
	}
	if s.Target != s.newest {
		s.Target, s.Problems = s.newest, nil
	}
	s.Game, s.lastWait, s.route, s.unsaved = g, nil, route{}, false
	return s.resume()
}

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

// HasWorld reports whether there is a world that goes on between stories.
func (s *Session) HasWorld() bool {
	return s.Game.View().Scene != "" || len(s.Game.View().Entities) > 0
}

// Over reports whether nothing more can happen.
func (s *Session) Over() bool { return s.Story() == nil && !s.HasWorld() }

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
		s.take(e)
	}
	if wait := s.Waiting(); happened || wait != s.noted {
		s.remember()
		s.noted = wait
	}
}

// remember keeps the game as it waits for the player.
func (s *Session) remember() {
	if !s.HasWorld() && (s.Asks() || s.Waiting() == state.AtLine) {
		s.lastWait, _ = s.Game.Snapshot(s.lastWait) // no script is running
	}
	if s.Asks() || s.noted != state.Ended && s.Story() == nil {
		s.autosave()
	}
}

// run lets the game go on, and makes the picks that are left. If one cannot be made, the rest are dropped.
func (s *Session) run() (err error) {
	for s.drain(); s.replaying; s.drain() {
		next, more := s.options.Picks.Peek()
		if !s.Asks() && more && s.HasWorld() {
			break // they are for a story that has yet to begin
		}
		if !s.Asks() || !more || err != nil {
			s.options.Picks, s.replaying = nil, false
			s.pace()
			break
		}
		if s.Waiting() == state.AtInput && next.Kind != picks.Text {
			next = picks.Pick{Kind: picks.Text}
		} else {
			s.options.Picks.Take()
		}
		err = s.apply(next)
	}
	return err
}

func (s *Session) apply(p picks.Pick) error {
	story, shown := s.Story(), s.describe(p)
	atMenu, standing := story.Waiting() == state.AtMenu, p.Kind == picks.Wait && !leadsAway(story)
	if err := p.Apply(story); err != nil {
		return err
	}
	s.unsaved = true
	if p.Kind == picks.Back {
		s.route.undoMenu()
		s.rebuild(s.Game.Backlog())
		return nil
	}
	s.route.add(step{Pick: p, menu: atMenu && !standing, stop: !standing})
	if shown.Text != "" {
		s.add(Entry{Kind: Said, Line: shown})
	}
	return nil
}

// leadsAway reports whether the timer that runs out next has a target.
func leadsAway(story *engine.Story) bool {
	left, _ := story.TimeLeft()
	return slices.ContainsFunc(story.State().Timers, func(t state.Timer) bool { return !t.Paused && t.Left <= left && t.Target != "" })
}

// describe returns a pick as the transcript shows it.
func (s *Session) describe(p picks.Pick) engine.Line {
	line := engine.Line{Text: p.Words, Picked: true}
	if options := s.Story().Options(); p.Kind == picks.Option && p.Number >= 1 && int(p.Number) <= len(options) {
		line.Text, line.Spans = options[int(p.Number)-1].Text, options[int(p.Number)-1].Spans
	} else if p.Kind == picks.Text && p.Words == "" {
		line.Text = s.Story().Input().Field("default").String()
	}
	return line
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

// Fill gives a value to a StoryFlow input option, counting from 0.
func (s *Session) Fill(option int, words string) error {
	var options []engine.Option
	if s.Story() != nil {
		options = s.Story().Options()
	}
	if option < 0 || option >= len(options) || options[option].Input == "" {
		return diag.Errorf(diag.BadChoice, "option %d does not ask for a value", option+1)
	}
	if option == slices.IndexFunc(options, func(o engine.Option) bool { return o.Input != "" }) {
		return s.Answer(picks.Pick{Kind: picks.Text, Words: words})
	}
	v := value.OfString(words)
	if options[option].Value.Kind() != value.String {
		v = source.Loose(words)
	}
	if err := s.Story().SetOption(option, v); err != nil {
		return err
	}
	s.unsaved = true
	s.route.spoil("it filled in a second input option of one menu")
	return s.run()
}

// Advance finishes the line that is being typed, or leaves it.
func (s *Session) Advance() {
	if story := s.Story(); story != nil {
		story.Advance()
		s.unsaved = true
		s.drain()
	}
}

// Tick moves the game on by one [Step].
func (s *Session) Tick() error {
	if s.paced() {
		s.unsaved = s.unsaved || s.HasWorld() || s.Game.Auto() > 0 || s.Game.Skipping() != engine.SkipOff
		s.Game.Update(Step)
	} else {
		s.Game.Tick(Step)
	}
	return s.run()
}

// Back returns to the line, menu or input before this one. From the story's end it returns to the last of them.
func (s *Session) Back() error {
	var err error
	switch story := s.Story(); {
	case story != nil:
		err = story.Back()
	case s.lastWait == nil || s.HasWorld():
		err = diag.Errorf(diag.BadChoice, "there is nothing to go back to")
	default:
		err = s.revive()
	}
	if err != nil {
		return err
	}
	if s.unsaved = true; s.Asks() {
		s.route.undo()
	}
	return s.resume()
}

// revive puts a game that is over back at its last wait. A snapshot tells no events, so it goes through a save.
func (s *Session) revive() error {
	if err := s.Game.Restore(s.lastWait); err != nil {
		return err
	}
	data, err := s.Game.Save()
	if err != nil {
		return err
	}
	return s.Game.Load(data)
}

// SetLanguage shows everything again in another language.
func (s *Session) SetLanguage(code string) error {
	before := s.Game.Language()
	if err := s.Game.SetLanguage(code); err != nil || s.Game.Language() == before {
		return err
	}
	s.Settings.Language = s.Game.Language()
	s.rebuild(s.Game.Backlog())
	s.drain()
	return nil
}

// SetTextSpeed sets how many characters are typed in a second. 0 shows each line whole.
func (s *Session) SetTextSpeed(speed float64) {
	s.Settings.TextSpeed = speed
	s.pace()
}

// SetKey tells the world that a key is down or up.
func (s *Session) SetKey(name string, down bool) {
	s.Game.World().SetKey(name, down)
	s.route.spoil("keys were pressed in its scene")
}
