package weft

import (
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
)

// This file is what a player reads to draw a game, beyond its events.

// Files returns the paths of the project's files, media included.
func (p *Project) Files() []string { return slices.Clone(p.p.Files) }

// Path returns the file that an Estella reference names, by its path or its uuid.
func (p *Project) Path(reference string) string { return p.p.Path(reference) }

// Keys returns the keys that the project's graphs name.
func (p *Project) Keys() []string { return slices.Clone(p.p.Keys) }

// Interactive reports whether a graph reads a key or starts a story. If none does, the world is only scenery.
func (p *Project) Interactive() bool {
	startsStory := func(c ir.VerbCall) bool { return c.Verb.Name == "story.start" }
	return len(p.p.Keys) > 0 || slices.ContainsFunc(p.p.VerbCalls, startsStory)
}

// Project returns the game's project.
func (g *Game) Project() *Project { return &Project{g.core().Project()} }

// Started returns how many stories the game has started, those before a save included.
func (g *Game) Started() int { return g.core().State().Started }

// Auto returns what [Game.SetAuto] set.
func (g *Game) Auto() time.Duration { return time.Duration(g.core().Auto() * float64(time.Second)) }

// Idle reports whether nothing can happen until the host acts, so that it need not supply time.
func (g *Game) Idle() bool {
	core := g.core()
	for _, s := range core.Stories() {
		_, timed := s.TimeLeft()
		switch wait := s.Waiting(); {
		case s.Paused():
		case timed || g.Skipping() != SkipOff:
			return false
		case wait == state.AtMenu || wait == state.AtInput || wait == state.Acting:
		case wait != state.AtLine || s.AutoDelay() > 0 || core.Project().Lines[s.State().Top().Line].Auto >= 0:
			return false
		}
	}
	return core.ReadWorld().Living == 0
}

// Game returns the story's game.
func (s *Story) Game() *Game {
	if s == nil {
		return nil
	}
	return public(engine.GameOf(s.core()))
}

// Input is a question that the player answers with text.
type Input struct {
	Name    string // of the variable that takes the answer
	Prompt  string // in the game's language
	Default string // what a blank answer stands for
	// Required says that it has no default, so a player should ask again when the answer is blank.
	Required bool
}

// Lacks reports whether a player should ask again after this answer.
func (in Input) Lacks(answer string) bool { return in.Required && strings.TrimSpace(answer) == "" }

// Input returns the input that the story waits at, and whether it waits at one.
func (s *Story) Input() (Input, bool) {
	fields := s.core().Input()
	if fields.IsNull() {
		return Input{}, false
	}
	fallback := fields.Field("default")
	return Input{fields.Field("name").String(), fields.Field("prompt").String(), fallback.String(), fallback.IsNull()}, true
}

// Failed reports whether an error ended the story.
func (s *Story) Failed() bool { return s.core().Failed() }

// Local returns a local of the script that is running, or that ran last, and whether it has one of that name.
func (s *Story) Local(name string) (Value, bool) {
	v, found := s.core().Local(name)
	return Value(v), found
}

// Locals yields those locals.
func (s *Story) Locals() iter.Seq2[string, Value] { return named(s.core().Locals()) }

// InUse reports whether the world has had a scene or an entity, and so has something to tick.
func (w *World) InUse() bool { return w.Scene() != "" || len(w.core().ReadWorld().Entities) > 0 }

// Len returns how many entities are alive.
func (w *World) Len() int { return w.core().ReadWorld().Living }

// Scene returns the path of the scene that was loaded last, or "".
func (w *World) Scene() string { return w.core().ReadWorld().Scene }

// Ticks returns how many ticks have run.
func (w *World) Ticks() int { return w.core().ReadWorld().Tick }

// Name returns an entity's name.
func (w *World) Name(e Entity) string {
	if row := w.row(e); row >= 0 {
		return w.core().ReadWorld().Entities[row].Name
	}
	return ""
}

// Components returns all of an entity's components, as an object by type.
func (w *World) Components(e Entity) Value {
	if row := w.row(e); row >= 0 {
		return Value(w.core().ReadWorld().Components(row, true))
	}
	return Value{}
}
