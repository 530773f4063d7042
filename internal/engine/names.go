package engine

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/engine/story"
	"github.com/weft/weft/internal/event"
)

// The types of a game's parts that its methods take and return, so that a tool imports one package.
type (
	Options = core.Options
	Part    = core.Part
	Story   = story.Story
	Skip    = story.Skip
	Event   = event.Event
	Kind    = event.Kind
	Line    = event.Line
	Option  = event.Option
)

// Their constants.
const (
	Off            = core.Off
	DefaultBacklog = story.DefaultBacklog
	SkipOff        = story.SkipOff
	SkipRead       = story.SkipRead
	SkipAll        = story.SkipAll

	StoryStart  = event.StoryStart
	StoryEnd    = event.StoryEnd
	ScriptStart = event.ScriptStart
	ScriptEnd   = event.ScriptEnd
	LineShown   = event.LineShown
	LineResumed = event.LineResumed
	Choices     = event.Choices
	Chose       = event.Chose
	Command     = event.Command
	Wait        = event.Wait
	Timeout     = event.Timeout
	Change      = event.Change
	Log         = event.Log
	Action      = event.Action
	SceneStart  = event.SceneStart
	Warning     = event.Warning
	Error       = event.Error
)

// Problems returns the diagnostics in an error of the engine, or the error as one.
func Problems(err error) diag.List { return core.Problems(err) }

// NoStory returns a story of no game, which has ended.
func NoStory() *Story { return story.None() }
