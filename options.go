package weft

import (
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/project"
)

// Options sets up a game. The zero value works.
type Options struct {
	Seed uint64 // of the random numbers; the same seed and inputs give the same run
	// Headless is for a game with no player to pace it: lines advance by themselves, waits pass at once,
	// and a held action ends once its event has been taken. Only menus and inputs stop a story.
	Headless  bool
	TextSpeed float64 // grapheme clusters a second; 0 shows each line whole
	History   int     // waits that a story can roll back; 0 for the project's default, or Off
	Backlog   int     // lines that the backlog keeps; 0 for 200, or Off
	Changes   bool    // report each write to a variable as an event
	// Audio says that the host plays voice clips and calls [Story.ClipEnded], so that lines can wait for them.
	Audio bool
	// SwitchScenes makes scene.load and scene.reload replace the world's entities, and not only tell the host.
	SwitchScenes bool
	Limits       Limits
	// Host is the host's own side of the game, which verbs reach through [Call.Host].
	// If it is a [Saver], its data is in each save and snapshot.
	Host any
}

// Off turns a feature off, when given as its size in [Options].
const Off = -1

// Limits bounds what scripts can do. One that is 0 is as weft.json has it, or else as given here.
type Limits struct {
	Steps      int // for one graph instance in one tick: 4096
	GraphDepth int // nested graph calls: 16
	CallDepth  int // nested script calls: 20
	StorySteps int // for a story between two waits for the player: 10,000,000
	Entities   int // alive at once: 1,000,000
}

// NewGame makes a game with no story started and an empty world.
func (p *Project) NewGame(o Options) *Game {
	g := engine.New(p.p, engine.Options{
		Seed: o.Seed, Headless: o.Headless, TextSpeed: o.TextSpeed, History: o.History, Backlog: o.Backlog,
		Changes: o.Changes, Audio: o.Audio, SwitchScenes: o.SwitchScenes, Limits: project.Limits(o.Limits),
	})
	g.Host = o.Host
	return public(g)
}
