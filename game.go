package weft

import (
	"errors"
	"iter"
	"time"

	"github.com/weft/weft/internal/bridge"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/value"
)

// Game is one playthrough: its globals, stories, stage, world, clock and random numbers.
// Only one goroutine may use it at a time.
type Game engine.Handle

func (g *Game) core() *engine.Game { return engine.Of((*engine.Handle)(g)) }

func public(g *engine.Game) *Game { return (*Game)(g.Handle()) }

// Host returns Options.Host.
func (g *Game) Host() any { return g.core().Host }

// Start starts a story at "path" or "path#label", or at the project's startup script if target is empty.
// Other stories go on beside it. Nothing runs until events are pulled.
func (g *Game) Start(target string) (*Story, error) {
	s, err := g.core().Start(target)
	return (*Story)(s), err
}

// StoryOptions sets up one story. The zero value works.
type StoryOptions struct {
	// Owner is the entity that the story belongs to. Its verbs run as that entity, its events
	// carry the handle, and it ends when that is despawned, unless that was the story's own doing.
	Owner  Entity
	Locals map[string]any // first values for locals that the script declares
	StorySettings
}

// StartWith is [Game.Start] with options.
func (g *Game) StartWith(target string, o StoryOptions) (*Story, error) {
	if o.Owner != 0 && !g.World().Alive(o.Owner) {
		return nil, ErrGone
	}
	locals, err := bridge.ToValue(o.Locals)
	if err != nil {
		return nil, err
	}
	s, err := g.core().StartFor(target, float64(o.Owner), locals)
	if err != nil {
		return nil, err
	}
	(*Story)(s).SetSettings(o.StorySettings)
	return (*Story)(s), nil
}

// StartScript is Start for a script from [Project.Scripts].
func (g *Game) StartScript(s Script) (*Story, error) {
	if s.name == "" {
		return nil, errors.New("there is no script to start")
	}
	return g.Start(s.name)
}

// Begin starts what the project says it begins with: its scene, its startup script, or both.
func (g *Game) Begin() error { return g.core().Begin() }

// Update gives the game time: it types lines, counts waits and timers down, and ticks the world once.
func (g *Game) Update(dt time.Duration) { g.core().Update(dt.Seconds()) }

// Next runs the stories until there is an event, and returns it, or nil when all of them are waiting.
// Nothing runs ahead of the event that it returns.
func (g *Game) Next() *Event { return publicEvent(g.core().Next()) }

// Events yields what [Game.Next] returns, until all stories are waiting. Answering inside the loop keeps it going.
func (g *Game) Events() iter.Seq[*Event] {
	return func(yield func(*Event) bool) {
		for e := g.Next(); e != nil && yield(e); {
			e = g.Next()
		}
	}
}

// Finish ends a held action, by the number that [Event] or [Call.Hold] gave, and lets its story go on.
// The result may be nil. If the story no longer waits for the action, the error is [ErrNotHeld].
func (g *Game) Finish(hold int, result any) error {
	return with(result, func(v value.Value) error { return g.core().Finish(hold, v) })
}

// Fail ends a held action with an error, which stops its story with verb_failed.
func (g *Game) Fail(hold int, cause error) error {
	if cause == nil {
		cause = errors.New("it gave no reason")
	}
	return g.core().Fail(hold, cause)
}

// Story returns the story with the ID that an event gives, even if it has ended. For any other number it returns nil.
func (g *Game) Story(id int) *Story { return (*Story)(g.core().Story(id)) }

// Stories returns the stories that are running or asked for, oldest first.
func (g *Game) Stories() []*Story {
	var stories []*Story
	for _, s := range g.core().Stories() {
		stories = append(stories, (*Story)(s))
	}
	return stories
}

// World returns the game's entities.
func (g *Game) World() *World { return (*World)(g) }

// Stage returns what is on screen and playing, to redraw from after a load or a rollback. It must not be changed.
func (g *Game) Stage() *Stage { return (*Stage)(g.core().Stage()) }

// Backlog returns the lines shown last, oldest first, in the game's language.
func (g *Game) Backlog() []Line { return g.core().Backlog() }

// Get returns a global, or null if it was never set.
func (g *Game) Get(name string) Value { return Value(g.core().Global(name)) }

// Globals yields the globals that are set.
func (g *Game) Globals() iter.Seq2[string, Value] { return named(g.core().Globals()) }

// Set writes a global. One that is declared refuses a value of another type, with [ErrWrongType].
func (g *Game) Set(name string, v any) error {
	return with(v, func(v value.Value) error { return g.core().SetGlobal(name, v) })
}

// Character returns a variable of a StoryFlow character or data asset, by path or id. Name and Image are built in.
func (g *Game) Character(path, name string) Value { return Value(g.core().Field(path, name)) }

// SetCharacter writes one.
func (g *Game) SetCharacter(path, name string, v any) error {
	return with(v, func(v value.Value) error { return g.core().SetField(path, name, v) })
}

// Part is a part of the state that stories share. Parts combine with |.
type Part uint16

// The parts.
const (
	Globals    = Part(core.Globals)
	Characters = Part(core.Characters) // and data assets
	Progress   = Part(core.Progress)   // visit counts and used once-only options
	Everything = Part(core.Everything)
)

// Reset gives parts of the shared state their first values again.
func (g *Game) Reset(parts Part) { g.core().Reset(core.Part(parts)) }

// Language returns the code of the game's language.
func (g *Game) Language() string { return g.core().Language() }

// SetLanguage switches language at any moment. Each waiting line and menu is reported again, and nothing runs.
func (g *Game) SetLanguage(code string) error { return g.core().SetLanguage(code) }

// Localize returns the text of a StoryFlow string key in the game's language, or the key itself if no table has it.
func (g *Game) Localize(key string) string { return g.core().Project().Localize(key, g.Language()) }

// SetTextSpeed changes Options.TextSpeed.
func (g *Game) SetTextSpeed(clustersPerSecond float64) { g.core().SetTextSpeed(clustersPerSecond) }

// SetAuto makes each line advance by itself so long after it is typed. 0 turns that off.
func (g *Game) SetAuto(delay time.Duration) { g.core().SetAuto(delay.Seconds()) }

// Skip says which lines pass without the player, one with each update.
type Skip uint8

// The skip modes. Skipping turns itself off at a menu or an input, and SkipRead at a line not read before.
const (
	SkipOff  = Skip(engine.SkipOff)
	SkipRead = Skip(engine.SkipRead)
	SkipAll  = Skip(engine.SkipAll)
)

// SetSkip sets the skip mode.
func (g *Game) SetSkip(mode Skip) { g.core().SetSkip(engine.Skip(mode)) }

// Skipping returns the skip mode.
func (g *Game) Skipping() Skip { return Skip(g.core().Skipping()) }
