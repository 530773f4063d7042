// Package sim runs a game's world: it ticks the graphs, state machines and
// behaviour trees of entities, delivers events to them, and loads scenes.
// It knows of a story only as the one that a thread runs for.
package sim

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/world"
)

// maxDepth is how deep runs may nest, as when a verb emits an event whose graph calls a verb.
const maxDepth = 32

// Sim runs the world of one game.
type Sim struct {
	*core.Core
	threads    []*thread // by depth
	delivering []delivery
	pass       *pass   // made by the first tick that has entities
	rows       []int32 // of the entities that were spawned last
	ticking    bool
	inRound    bool // turns before the one that is running may be waiting in lanes to be committed

	// OnSpawn, if set, hears of the rows of new entities before anything of theirs runs. It may spawn more.
	OnSpawn func(rows []int32)
}

// Init ties a zero Sim to its game.
func (g *Sim) Init(c *core.Core) { g.Core = c }

// thread runs graphs, and the leaves of state machines, trees and event rows.
type thread struct {
	core.Thread
	g    *Sim
	mind *world.Mind // of the entity whose leaves it runs
	seq  uint64      // and its place in spawn order, since a verb may give its row to another

	lastGraph  int32      // whose Every frame it fired last
	lastUpdate []ir.Entry // and those entries
}

// reportOf queues a problem of the entity in a row.
func (g *Sim) reportOf(row int32, d *diag.Diagnostic) {
	e := g.Report(d)
	e.Entity, e.Owner = g.World.Entities[row].Name, event.Entity(g.World.Handle(row))
}
