package weft

import (
	"math"
	"slices"
	"time"

	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/engine/story"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// Story is one running story. It stays the same story through a load or a restore that still has it.
// A nil *Story behaves as one that has ended.
type Story engine.Story

func (s *Story) core() *engine.Story {
	if s == nil {
		return engine.NoStory()
	}
	return (*engine.Story)(s)
}

// Wait is what a story is waiting for.
type Wait uint8

// The waits.
const (
	WaitTime    Wait = iota // for time to pass, or for its events to be pulled
	WaitTyping              // for the line to be typed; Advance finishes it
	WaitAdvance             // for Advance
	WaitPick                // for Pick
	WaitText                // for Answer
	Ended
	WaitAction // for Game.Finish
)

// String returns a word for the wait, for logs.
func (w Wait) String() string {
	if w > WaitAction {
		return "unknown"
	}
	return [...]string{WaitTime: "time", WaitTyping: "typing", WaitAdvance: "advance", WaitPick: "pick", WaitText: "text", Ended: "ended", WaitAction: "action"}[w]
}

// Waiting returns what the story waits for, once its events have been pulled.
func (s *Story) Waiting() Wait {
	return waits[s.core().Waiting()]
}

var waits = [...]Wait{
	state.Typing: WaitTyping, state.Acting: WaitAction, state.AtLine: WaitAdvance, state.AtMenu: WaitPick, state.AtInput: WaitText, state.Ended: Ended,
}

// Owner returns the entity that the story belongs to, or 0.
func (s *Story) Owner() Entity { return Entity(s.core().State().Entity) }

// StorySettings is how one story departs from the player's settings. They are in the save.
type StorySettings struct {
	// Ambient is for barks and other talk beside the main story. It stays out of
	// the backlog, keeps no history, and ignores the player's skip, auto and text speed.
	Ambient   bool
	TextSpeed float64       // if not 0, grapheme clusters a second; negative shows each line whole
	Auto      time.Duration // if not 0, how long a whole line stays before it advances; negative for never
}

// Settings returns the story's own settings.
func (s *Story) Settings() StorySettings {
	own := s.core().Settings()
	return StorySettings{own.Ambient, own.TextSpeed, time.Duration(math.Round(own.Auto * float64(time.Second)))}
}

// SetSettings replaces them. For a story that a graph has started, call it at [EventStoryStart].
func (s *Story) SetSettings(own StorySettings) {
	s.core().SetSettings(story.Settings{Ambient: own.Ambient, TextSpeed: own.TextSpeed, Auto: own.Auto.Seconds()})
}

// HeldAction is an action that a story waits for the game to finish.
type HeldAction struct {
	Hold        int // its number, for [Game.Finish]
	Name        string
	Args        Value // its fields, as an object
	WantsResult bool  // the script stores the result in a variable
}

// Action returns the held action that the story waits for, and whether it waits for one.
func (s *Story) Action() (HeldAction, bool) {
	c, st := s.core().Action(), s.core().State()
	if c == nil {
		return HeldAction{}, false
	}
	return HeldAction{st.Hold, c.Type, Value(st.Input), c.Results != nil}, true
}

// ID returns the number that the story's events carry.
func (s *Story) ID() int { return s.core().ID() }

// Active reports whether the story has not ended.
func (s *Story) Active() bool { return s.Waiting() != Ended }

// Script returns the name of the script that is running, or that ran last.
func (s *Story) Script() string { return s.core().Script() }

// Line returns the line on show, and whether there is one.
func (s *Story) Line() (Line, bool) {
	line, shown := s.core().Line()
	line.Blocks = slices.Clone(line.Blocks)
	return line, shown
}

// Typed returns the part of the line's text that has been typed so far.
func (s *Story) Typed() string { return s.core().Shown() }

// Earlier returns the lines that the one on show is joined to, oldest first, for drawing the whole box
// again after a load, a rollback or a change of language. They come from the backlog.
func (s *Story) Earlier() []Line { return s.core().Earlier() }

// Options returns the options on offer, or nil if the story is not at a menu.
func (s *Story) Options() []Option { return publicOptions(event.CloneOptions(s.core().Options())) }

// TimeLeft returns the time until the story's next timer runs out, and whether one is running.
func (s *Story) TimeLeft() (time.Duration, bool) {
	seconds, running := s.core().TimeLeft()
	return time.Duration(min(seconds, 1e9) * float64(time.Second)), running
}

// Advance is the player's click: it finishes a line that is being typed, and
// leaves one that is whole. At a menu it does nothing. Until events are pulled
// again, further calls do nothing, so a click and a key advance once.
func (s *Story) Advance() { s.core().Advance() }

// Pick picks an option, counting from 0. One that is not on offer, or whose rules no longer hold, is refused with [ErrNotOffered].
func (s *Story) Pick(index int) error { return s.core().Pick(index) }

// Answer answers an input command. The spaces around the text are dropped, and blank text takes the default.
func (s *Story) Answer(text string) error { return s.core().Answer(text) }

// SetOption gives a StoryFlow input option a value, and runs what is wired to it.
func (s *Story) SetOption(index int, v any) error {
	return with(v, func(v value.Value) error { return s.core().SetOption(index, v) })
}

// ClipEnded says that the line's voice clip has finished. See Options.Audio.
func (s *Story) ClipEnded() { s.core().ClipEnded() }

// CanGoBack reports whether [Story.Back] would succeed.
func (s *Story) CanGoBack() bool { return s.core().CanGoBack() }

// Back rolls back to the line, menu or input before this one, which is reported again.
// It undoes what this story did, and leaves the world alone.
func (s *Story) Back() error { return s.core().Back() }

// BackToMenu rolls back to the menu before this one.
func (s *Story) BackToMenu() error { return s.core().BackToMenu() }

// Stop ends the story at once.
func (s *Story) Stop() { s.core().Stop() }

// Pause stops the story's clock and its events until [Story.Resume], a load or a restore.
func (s *Story) Pause() { s.core().SetPaused(true) }

// Resume undoes [Story.Pause].
func (s *Story) Resume() { s.core().SetPaused(false) }

// Paused reports whether the story is paused.
func (s *Story) Paused() bool { return s.core().Paused() }

// Get returns the running script's local of that name, else the global.
func (s *Story) Get(name string) Value {
	if s == nil {
		return Value{}
	}
	return Value(s.core().Get(name))
}

// Set writes the running script's local of that name, else the global.
func (s *Story) Set(name string, v any) error {
	if s == nil {
		return ErrNotWaiting
	}
	return with(v, func(v value.Value) error { return s.core().Set(name, v) })
}

// ResetLocals gives the running script's locals their first values again.
func (s *Story) ResetLocals() { s.core().ResetLocals() }
