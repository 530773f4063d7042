package main

import (
	"errors"
	"math"
	"time"

	"github.com/weft/weft"
	"github.com/weft/weft/slots"
)

const (
	walkSpeed = 80 // units a second
	tileSize  = 20 // units
	tiles     = 11 // in the street
)

// game is the host's side of one playthrough.
type game struct {
	weft  *weft.Game
	store *slots.Store
	kept
	actors map[string]*actor
	jobs   []job
	notice string // the last thing that the player is told
}

// kept is the game's own part of a save.
type kept struct {
	Bag      map[string]int
	Poses    map[string]string
	Explored []byte // 1 for each tile that the hero has stood on
}

// actor is bound to an entity's Transform, so that graphs and the game see one position.
type actor struct {
	Position struct{ X float64 }
}

// job is a held action that the game is carrying out. Step reports whether it is over, and with what result.
type job struct {
	hold    int
	hurried bool
	step    func(seconds float64, hurried bool) (over bool, result any)
}

// input is what the player pressed in one frame.
type input struct {
	talk                          string // to the entity of this name
	pick                          int    // an option, from 1
	click, back, skip, save, load bool
}

func newGame(project *weft.Project, store *slots.Store) (*game, error) {
	g := &game{store: store, actors: map[string]*actor{}}
	g.kept = kept{Bag: map[string]int{}, Poses: map[string]string{}, Explored: make([]byte, tiles)}
	g.weft = project.NewGame(weft.Options{TextSpeed: 60, Host: g})
	err := g.weft.World().BindEach("Transform", func(w *weft.World, e weft.Entity) any {
		g.actors[w.Name(e)] = new(actor)
		return g.actors[w.Name(e)]
	})
	if err != nil {
		return nil, err
	}
	return g, g.weft.Begin()
}

// update runs one frame: the player's input, the game's own work, Weft's clock, and then Weft's events.
func (g *game) update(dt time.Duration, in input) error {
	if err := g.obey(in); err != nil {
		return err
	}
	if err := g.work(dt.Seconds()); err != nil {
		return err
	}
	g.weft.Update(dt)
	for e := range g.weft.Events() {
		if e.Kind == weft.EventError || e.Kind == weft.EventWarning {
			return e.Problem
		}
		g.handle(e)
	}
	return nil
}

// conversation returns the story that has the dialogue box, or nil, which ignores answers as an ended story does.
func (g *game) conversation() *weft.Story {
	for _, story := range g.weft.Stories() {
		if !story.Settings().Ambient {
			return story
		}
	}
	return nil
}

func (g *game) obey(in input) error {
	switch story := g.conversation(); {
	case in.talk != "" && story == nil:
		_, err := g.weft.StartWith("smith#talk", weft.StoryOptions{
			Owner:  g.weft.World().Find(in.talk),
			Locals: map[string]any{"stranger": "Robin"},
		})
		return err
	case in.click:
		story.Advance()
	case in.pick > 0:
		err := story.Pick(in.pick - 1)
		if !errors.Is(err, weft.ErrNotOffered) {
			return err
		}
		g.notice = "You cannot do that."
	case in.back && story.CanGoBack():
		return story.Back()
	case in.skip:
		g.weft.SetSkip(weft.SkipAll)
	case in.save:
		return g.save("quick")
	case in.load:
		return g.load("quick")
	}
	return nil
}

// work moves each held action on, and finishes those that are over.
func (g *game) work(seconds float64) error {
	var unfinished []job
	for _, j := range g.jobs {
		over, result := j.step(seconds, j.hurried)
		if !over {
			unfinished = append(unfinished, j)
		} else if err := g.weft.Finish(j.hold, result); err != nil {
			return err
		}
	}
	g.jobs = unfinished
	g.Explored[g.actors["Hero"].tile()] = 1
	return nil
}

func (g *game) handle(e *weft.Event) {
	switch e.Kind {
	case weft.EventScriptStart:
		if e.Script == "barks" { // a graph or a tree has started it
			g.weft.Story(e.Story).SetSettings(weft.StorySettings{Ambient: true, Auto: 1500 * time.Millisecond})
		}
	case weft.EventCommand:
		if e.Name == "forge" { // which only weft.json declares
			g.forge(e.Hold, e.Args.Field("seconds").Float())
		}
	case weft.EventHurry:
		g.hurry(e.Hold)
	case weft.EventCancel:
		g.cancel(e.Hold)
	}
}

func (a *actor) tile() int { return min(max(int(math.Round(a.Position.X/tileSize)), 0), tiles-1) }
