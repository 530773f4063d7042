package engine

import (
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/lasting"
	"github.com/weft/weft/internal/save"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// ReadMarks returns what belongs to the player and is no part of a save, in a form that
// survives edits: which lines have been shown, and the lasting variables.
func (g *Game) ReadMarks() []byte {
	return save.WriteMarks(g.Project(), g.ReadBits(), g.keeper.Records(g.Project().Program, g.State().Shared))
}

// SetReadMarks merges what [Game.ReadMarks] returned into this game's.
func (g *Game) SetReadMarks(data []byte) error {
	p := g.Project()
	records, problem := save.ReadMarks(p, data, g.ReadBits())
	g.keeper.Merge(p.Program, g.State().Shared, records, p.Renamed.Variables, g.State().Set)
	return core.OrNil(problem)
}

// carryLasting gives a loaded state the lasting variables of this game. A save has a value for one only if it was made before the variable lasted.
func (g *Game) carryLasting(loaded *state.Game) {
	p := g.Project()
	loaded.Lasting = p.Lasting
	for _, slot := range p.Lasting {
		saved := loaded.Shared[slot]
		loaded.Shared[slot] = g.State().Shared[slot]
		if !saved.Equal(p.Defaults[slot]) {
			loaded.Shared[slot] = lasting.Join(loaded.Shared[slot], saved)
		}
	}
}

// RestoreForPlayer is [Game.Restore], but leaves the lasting variables as they are.
func (g *Game) RestoreForPlayer(s *Snapshot) error {
	var kept []value.Value
	for _, slot := range g.Project().Lasting {
		kept = append(kept, g.State().Shared[slot])
	}
	err := g.Restore(s)
	for i, slot := range g.Project().Lasting {
		g.State().Shared[slot] = kept[i]
	}
	return err
}
