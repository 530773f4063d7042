package engine

import (
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/engine/story"
	"github.com/weft/weft/internal/event"
)

// The types that a game's methods take and return are named here too, so that a tool imports one package.
type (
	// Options sets up a game.
	Options = core.Options
	// Part is a part of the shared state.
	Part = core.Part
	// Story is a running story.
	Story = story.Story
	// Skip says which lines pass without the player.
	Skip = story.Skip
	// Event is something that the host should know of.
	Event = event.Event
	// Option is a choice on offer.
	Option = event.Option
)

// Their constants.
const (
	Off      = core.Off
	SkipOff  = story.SkipOff
	SkipRead = story.SkipRead
	SkipAll  = story.SkipAll

	LineShown = event.LineShown
	Choices   = event.Choices
	Command   = event.Command
	Wait      = event.Wait
	Warning   = event.Warning
	Error     = event.Error
)

// NoStory returns a story of no game, which has ended.
func NoStory() *Story { return story.None() }
