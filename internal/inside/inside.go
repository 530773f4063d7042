// Package inside converts between the public API's types and the engine's,
// for the tools that play a game and also look at its lowered code or its raw state.
package inside

import (
	"github.com/weft/weft"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/project"
)

// Game returns the engine's side of a game.
func Game(g *weft.Game) *engine.Game { return engine.Of((*engine.Handle)(g)) }

// Story returns the engine's side of a story.
func Story(s *weft.Story) *engine.Story { return (*engine.Story)(s) }

// PublicGame undoes [Game].
func PublicGame(g *engine.Game) *weft.Game { return (*weft.Game)(g.Handle()) }

// PublicStory undoes [Story].
func PublicStory(s *engine.Story) *weft.Story { return (*weft.Story)(s) }

// PublicProject returns a project that a tool has loaded with options of its own, as the public API has it.
func PublicProject(p *project.Project) *weft.Project {
	return PublicGame(engine.New(p, engine.Options{})).Project()
}
