// Package host is what every host of a game needs beyond the public API, and is written on that API alone.
//
// A [Session] is one sitting of a player: the terminal, the browser and the studio all play through one.
// A [Screen] speaks the browser player's part of the protocol for a session, and knows no transport.
// A [Server] speaks the published part, for games in other languages.
package host

import (
	"errors"
	"slices"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/clips"
)

// Options connects a session to whoever owns its games.
type Options struct {
	// Start returns a new game that has begun, for the player's "New game".
	Start func(seed uint64) (*weft.Game, error)
	// Event, if set, sees each event. The session pulls them all, so the owner must not call Next.
	Event func(*weft.Event)
	// Audible says that the host plays entities' sounds. Otherwise each is over as soon as it starts.
	Audible bool
}

// Session shows one game at a time on one screen. Like the game, it is for one goroutine at a time.
//
// Stories take turns. The first to show a line, a menu or an input has the screen until it ends,
// and the others are paused meanwhile, so that none passes a line or runs out a timer unseen.
type Session struct {
	options Options
	game    *weft.Game

	front     *weft.Story   // has the screen
	queued    []*weft.Story // paused by the session
	turn      int
	failed    bool
	suspended bool
	clips     clips.Player
	lastWait  *weft.Snapshot // which outlives the story, as its rollback history does not
	noted     weft.Wait      // what the story waited for when lastWait was last considered
}

// NewSession returns a session that shows g, which may or may not have begun.
func NewSession(g *weft.Game, o Options) *Session { return &Session{options: o, game: g} }

// Game returns the game on show.
func (s *Session) Game() *weft.Game { return s.game }

// SetGame shows another game, of any project.
func (s *Session) SetGame(g *weft.Game) {
	s.game = g
	s.Cut()
}

// Cut says that the game does not follow from what was shown. The owner calls it after restoring a snapshot.
func (s *Session) Cut() {
	s.unseat()
	s.lastWait, s.failed, s.suspended = nil, false, false
	s.clips.Reset()
	s.turn++
}

// Start replaces the game with a new one, which keeps the player's language and read marks.
func (s *Session) Start(seed uint64) error {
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

// Load goes on from a save. If it fails, the game is as it was.
func (s *Session) Load(save []byte) error {
	if err := s.game.Load(save); err != nil {
		return err
	}
	s.game.World().ReleaseKeys() // those held at the time of the save would never be let go
	s.Cut()
	return nil
}

// Reload goes on in an edited project. A game that is over goes on from its last wait.
func (s *Session) Reload(edited *weft.Project) error {
	if s.Story() == nil && s.CanGoBack() {
		if err := s.Back(); err != nil {
			return err
		}
	}
	g, err := s.game.Reload(edited)
	if err != nil {
		return err
	}
	s.SetGame(g)
	return nil
}

// CanGoBack reports whether [Session.Back] would succeed.
func (s *Session) CanGoBack() bool {
	if story := s.Story(); story != nil {
		return story.CanGoBack()
	}
	return s.lastWait != nil
}

// Back returns to the line, menu or input before this one. From the story's end it returns to the last of them.
func (s *Session) Back() error {
	if story := s.Story(); story != nil {
		s.GoOn()
		return story.Back()
	}
	if s.lastWait == nil {
		return &weft.Diagnostic{Severity: weft.SeverityError, Code: weft.CodeBadChoice, Message: "there is nothing to go back to"}
	}
	if err := s.game.Restore(s.lastWait); err != nil {
		return err
	}
	save, err := s.game.Save() // a snapshot tells no events, and a save does
	if err != nil {
		return err
	}
	return s.Load(save)
}

// Update gives the game time. Stories that wait their turn get none.
func (s *Session) Update(seconds float64) {
	if s.suspended {
		return
	}
	s.seat()
	s.game.UpdateSeconds(seconds)
	s.clips.Follow(s.game, s.options.Audible)
}

// Suspend stops the game at the event in hand, time included, until [Session.GoOn].
func (s *Session) Suspend() {
	s.suspended = true
	s.turn++
}

// GoOn lets a suspended game go on.
func (s *Session) GoOn() {
	if s.suspended {
		s.suspended = false
		s.turn++
	}
}

// Suspended reports whether the game is suspended.
func (s *Session) Suspended() bool { return s.suspended }

// Pull runs the stories until all of them wait, and reports whether anything happened.
func (s *Session) Pull() bool {
	happened := false
	s.seat()
	for !s.suspended {
		e := s.game.Next()
		if e == nil {
			break
		}
		happened = true
		s.take(e)
	}
	if wait := s.Waiting(); happened || wait != s.noted {
		s.noted = wait
		s.remember()
	}
	return happened
}

func (s *Session) take(e *weft.Event) {
	if e.Kind == weft.EventStoryEnd {
		story := s.game.Story(e.Story)
		s.failed = story != nil && story.Failed()
	}
	s.seat()
	switch e.Kind {
	case weft.EventLine, weft.EventResume, weft.EventChoices, weft.EventChose, weft.EventTimeout:
		s.turn++
	case weft.EventCommand:
		if e.IsInput() {
			s.turn++
		}
	case weft.EventAction:
		if e.Name == "audio.play" {
			s.clips.Relist()
		}
	}
	if s.options.Event != nil {
		s.options.Event(e)
	}
	if e.Kind == weft.EventCommand && e.Hold != 0 { // no game stands behind a player to carry it out
		_ = s.game.Finish(e.Hold, nil) // the owner may have finished it already
	}
}

// seat gives a free screen to the oldest story with something to show, and pauses the others while it is taken.
func (s *Session) seat() {
	if s.front != nil && !s.front.Active() {
		s.unseat()
		s.turn++
	}
	stories := s.game.Stories()
	if s.front == nil {
		i := slices.IndexFunc(stories, shows)
		if i < 0 {
			return
		}
		s.front = stories[i]
	}
	for _, story := range stories {
		if story != s.front && !story.Paused() {
			story.Pause()
			s.queued = append(s.queued, story)
		}
	}
}

func (s *Session) unseat() {
	for _, story := range s.queued {
		story.Resume()
	}
	s.front, s.queued = nil, nil
}

func shows(story *weft.Story) bool {
	_, speaks := story.Line()
	return speaks || Asks(story)
}

// remember keeps the game as it waits for the player, unless the game would go on after the story anyway.
func (s *Session) remember() {
	if !s.LivesOn() && (s.Asks() || s.noted == weft.WaitAdvance) {
		s.lastWait, _ = s.game.Snapshot() // no script is running
	}
}

// Story returns the story that has the screen, or failing that the oldest, or nil.
func (s *Session) Story() *weft.Story {
	if s.front != nil && s.front.Active() {
		return s.front
	}
	if stories := s.game.Stories(); len(stories) > 0 {
		return stories[0]
	}
	return nil
}

// Waiting returns what that story waits for. It is Ended if there is none.
func (s *Session) Waiting() weft.Wait {
	if story := s.Story(); story != nil {
		return story.Waiting()
	}
	return weft.Ended
}

// Asks reports whether that story is at a menu or an input.
func (s *Session) Asks() bool { return s.Story() != nil && Asks(s.Story()) }

// Asks reports whether a story is at a menu or an input.
func Asks(story *weft.Story) bool {
	wait := story.Waiting()
	return wait == weft.WaitPick || wait == weft.WaitText
}

// Turn counts the waits, so that an answer that comes late is not taken for the next.
func (s *Session) Turn() int { return s.turn }

// Failed reports whether an error ended the last story.
func (s *Session) Failed() bool { return s.failed }

// LivesOn reports whether the game goes on between stories. It does not if its world is only scenery for the one that it starts with.
func (s *Session) LivesOn() bool {
	return s.game.World().InUse() && (s.game.Started() == 0 || s.game.Project().Interactive())
}

// Over reports whether nothing more can happen.
func (s *Session) Over() bool { return s.Story() == nil && !s.LivesOn() }
