package weft

import (
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/vm"
)

// This file is for a host that replays or tests a game, and must steer it exactly.

// Opening is what a game begins with. Its zero value is the project's startup script.
type Opening struct {
	Scene string
	Graph string // to run by itself on one entity named main, in place of a scene
	Story string // as for [Game.Start]; beside a scene or graph, it begins after the first tick
}

// BeginAt is [Game.Begin] for another opening than the project's.
func (g *Game) BeginAt(o Opening) error {
	var err error
	switch {
	case o.Graph != "":
		err = g.core().SpawnGraph(o.Graph)
	case o.Scene != "":
		err = g.core().LoadScene(o.Scene)
	default:
		_, err = g.Start(o.Story)
		return err
	}
	if err == nil && o.Story != "" {
		g.core().Ask(o.Story, 0)
	}
	return err
}

// UpdateSeconds is [Game.Update] for a step that a Duration would round, such as a sixtieth of a second.
func (g *Game) UpdateSeconds(seconds float64) { g.core().Update(seconds) }

// SetHeadless changes Options.Headless.
func (g *Game) SetHeadless(headless bool) { g.core().SetHeadless(headless) }

// SetDice lets a function decide the random draws of stories. When it returns false, the draw is left to chance.
func (g *Game) SetDice(dice func() (float64, bool)) {
	var hooks engine.Hooks
	if dice != nil {
		hooks.Dice = func(vm.Draw) (float64, bool) { return dice() }
	}
	g.core().SetHooks(hooks)
}

// RunOutTimer moves the story's clock to when its next timer runs out, and reports whether one is running.
func (s *Story) RunOutTimer() bool {
	if s.core().Waiting() == state.Shown { // a headless story would not wait at the line that it has just shown
		return s.core().ExpireTimer()
	}
	return s.core().RunOutTimer()
}

// Answered returns how many waits the story has passed since its history began, less those rolled back.
func (s *Story) Answered() int { return s.core().Answered() }

// ReleaseKeys lets go of every key, as after a load or when the window loses the focus.
func (w *World) ReleaseKeys() {
	store := w.core().EditWorld()
	for _, key := range store.KeyNames() {
		store.RestoreKey(key, 0)
	}
}
