// Package story runs a game's stories: their calls, lines, menus, waits and rollback.
//
// A [Story] runs code until it reaches a site, and waits there. A line's life is one
// [state.Showing] in its frame: Story.show begins it, and Story.goOn is the one way out
// of a wait that the player, the game or a timer has ended. The [Teller] holds the
// stories and the player's settings, and gives each story its turn.
package story

import (
	"cmp"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// DefaultBacklog is how many lines the backlog keeps unless the host says otherwise.
const DefaultBacklog = 200

// World is what stories need of the simulation.
type World interface {
	// Deliver lets the entity in a row hear an event.
	Deliver(row int32, event string, target, other float64)
	// CallFor runs a script's call of a graph to its end, and returns the error that stops it, if one does.
	CallFor(caller *core.Thread, c *ir.ScriptCall) *diag.Diagnostic
}

// Teller runs the stories of one game.
type Teller struct {
	g     *core.Core
	world World
	pen   text.Pen

	stories []*Story // as State.Stories, and so by ID
	last    *Story   // the one that ended last
	spare   []handle
	turn    int

	read []uint64 // a bit for each line that has been shown
	auto float64
	skip Skip
}

// Init ties a zero Teller to its game.
func (t *Teller) Init(g *core.Core, world World) {
	t.g, t.world = g, world
	g.State.Backlog.Limit = max(0, cmp.Or(g.Options.Backlog, DefaultBacklog))
	t.setPen()
}

// Start starts a story at `path` or `path#label`, or at the startup script if target is empty.
// Nothing runs until events are pulled.
func (t *Teller) Start(target string) (*Story, error) { return t.StartFor(target, 0, value.Value{}) }

// StartFor is Start for a story that belongs to an entity, unless that is 0, and whose locals begin as the fields of an object.
func (t *Teller) StartFor(target string, owner float64, locals value.Value) (*Story, error) {
	if target == "" {
		var err error
		target, err = t.g.Project.Startup()
		if err != nil {
			return nil, err
		}
	}
	found, problems := t.resolve(target)
	if problems != nil {
		return nil, problems
	}
	for name, v := range locals.All() {
		if problem := refuseLocal(found.Unit, name.String(), v); problem != nil {
			return nil, problem
		}
	}
	s := t.newStory(owner)
	s.prepare(found)
	for name, v := range locals.All() {
		s.thread.Warn(s.setLocal(found.Unit.Var(name.String()), v))
	}
	return s, nil
}

// StartAt starts a story at any node of a script that is not broken.
func (t *Teller) StartAt(target ir.Target) *Story {
	s := t.newStory(0)
	s.prepare(target)
	return s
}

// resolve finds where a story can start.
func (t *Teller) resolve(target string) (ir.Target, diag.List) {
	found, ok := t.g.Project.Resolve(nil, target)
	switch {
	case !ok:
		return found, diag.List{t.g.Project.Missing(nil, target, true)}
	case !found.Unit.Story:
		return found, diag.List{diag.Errorf(diag.MissingScript, "%q is a graph, and cannot be a story", target)}
	}
	return found, found.Unit.Broken
}

// Ask asks for a story that begins after the next tick's passes, as an entity's unless that is 0.
func (t *Teller) Ask(target string, owner float64) {
	if owner != 0 && t.StoryOf(owner) != nil {
		return
	}
	s := t.newStory(owner)
	s.st.Input = value.OfString(target)
	if s.orphaned() { // its last words, asked for by Destroy
		s.Outlive()
	}
}

// AfterTick lets the stories that were asked for begin, and ends those whose owner is gone.
func (t *Teller) AfterTick() {
	owned := false
	for _, s := range t.stories {
		if s.st.Wait == state.Asked {
			s.st.Wait = state.Starting
		}
		owned = owned || s.st.Entity != 0
	}
	if owned {
		t.EndOrphans()
	}
}

// EndOrphans ends the stories whose owner is gone.
func (t *Teller) EndOrphans() {
	for i := 0; i < len(t.stories); {
		if s := t.stories[i]; s.orphaned() {
			s.Stop()
		} else {
			i++
		}
	}
}

func (t *Teller) newStory(owner float64) *Story {
	all := &t.g.State
	all.Started++
	st := &state.Story{Standing: state.Standing{ID: all.Started, Entity: owner}}
	s := new(Story)
	s.attach(t, st)
	t.stories, all.Stories = append(t.stories, s), append(all.Stories, st)
	return s
}

// position returns where the running story with an ID is in stories, and whether there is one.
func (t *Teller) position(id int) (int, bool) {
	return slices.BinarySearchFunc(t.stories, id, func(s *Story, id int) int { return s.st.ID - id })
}

// Stories returns the stories that are running or asked for, oldest first. The slice is the teller's.
func (t *Teller) Stories() []*Story { return t.stories }

// Story returns the story with an ID, or nil if there never was one. Of those that have ended, only the last still has its locals.
func (t *Teller) Story(id int) *Story {
	i, running := t.position(id)
	switch {
	case running:
		return t.stories[i]
	case t.last != nil && t.last.st.ID == id:
		return t.last
	case id < 1 || id > t.g.State.Started:
		return nil
	}
	s := new(Story)
	s.attach(t, ended(id))
	return s
}

// None returns a story of no game, which has ended.
func None() *Story {
	g := new(core.Core)
	return &Story{g: g, teller: &Teller{g: g}, st: ended(0)}
}

func ended(id int) *state.Story {
	return &state.Story{Standing: state.Standing{ID: id, Wait: state.Ended}}
}

// StoryOf returns the oldest story that an entity owns, or nil.
func (t *Teller) StoryOf(owner float64) *Story {
	if i := slices.IndexFunc(t.stories, func(s *Story) bool { return s.st.Entity == owner }); i >= 0 {
		return t.stories[i]
	}
	return nil
}

// RunningStory returns the story whose script has called the verb that is running, or nil.
func (t *Teller) RunningStory() *Story {
	s, _ := t.g.Asker().(*Story)
	return s
}

// Next runs the stories until there is an event, and returns it. It returns nil
// when every story is waiting. Nothing runs ahead of the event that it returns.
func (t *Teller) Next() *event.Event {
	g := t.g
	g.RunLater() // for verbs that one of the host's other calls has run
pull:
	for g.Events.Len() == 0 {
		if g.Busy() {
			return nil
		}
		g.Events.Clear()
		for range t.stories { // the first that can go on does
			if t.turn >= len(t.stories) {
				t.turn = 0
			}
			if t.stories[t.turn].step() {
				g.RunLater()
				continue pull
			}
			t.turn++
		}
		t.turn = 0
		return nil
	}
	return g.Events.Pull()
}

// Allow gives each story that is not paused so many more seconds to spend, and one more line to skip.
func (t *Teller) Allow(seconds float64) {
	for _, s := range t.stories {
		if !s.paused {
			s.allowed.seconds += seconds
			s.allowed.skip = true
			s.menu.due = s.menu.due || s.menu.readsOutside
		}
	}
}
