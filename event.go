package weft

import (
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/text"
)

type (
	// Event is something that the host should know of. Its Kind says which fields are set.
	// The game reuses it, and the slices in it: copy what must outlive the next event, and change none of it.
	Event = engine.Event
	// EventKind is the kind of an event.
	EventKind = engine.Kind
	// Line is a line of a story, ready to show. Its strings are plain text, never markup.
	Line = engine.Line
	// Span is a styled stretch of a line's or option's text.
	Span = text.Span
	// Option is a choice on offer.
	Option = engine.Option
	// Stage is what the commands so far have left on screen and playing.
	Stage = state.Stage
	// Actor is a character on the stage.
	Actor = state.Actor
	// Sound is a clip that is playing.
	Sound = state.Sound
)

// The kinds of event, with the fields that each sets. Every event of a story has its ID in Story.
const (
	EventStoryStart  = engine.StoryStart
	EventStoryEnd    = engine.StoryEnd
	EventScriptStart = engine.ScriptStart // Script
	EventScriptEnd   = engine.ScriptEnd   // Script
	EventLine        = engine.LineShown   // Line, Script, Node; Again after a load, a rollback or a change
	EventResume      = engine.LineResumed // the same: a call in mid-line has returned, and the line goes on
	EventChoices     = engine.Choices     // Options
	EventChose       = engine.Chose       // Index
	EventCommand     = engine.Command     // Name, Args, Phase, At
	EventWait        = engine.Wait        // Seconds
	EventTimeout     = engine.Timeout     // Name: a timer ran out
	EventChange      = engine.Change      // Name, Args (the new value), Scope; only with Options.Changes
	EventLog         = engine.Log         // Text, Entity, Tick
	EventAction      = engine.Action      // Name, Args, Entity, Tick: a graph's call of a presented verb
	EventScene       = engine.SceneStart  // Name
	EventWarning     = engine.Warning     // Problem; for a graph, Entity and Tick
	EventError       = engine.Error       // the same
)
