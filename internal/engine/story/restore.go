package story

import (
	"slices"

	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/save"
	"github.com/weft/weft/internal/state"
)

// Settle runs each story that has been answered on to its next wait, so that it can be saved.
func (t *Teller) Settle() {
	t.EndOrphans()
	for i := 0; i < len(t.stories); i++ {
		if s := t.stories[i]; s.st.Wait == state.Ready && !s.atAwait() {
			s.run()
			t.g.RunLater()
			i = -1
		}
	}
}

// atAwait reports whether a story that is ready is only about to wait at its line again.
func (s *Story) atAwait() bool {
	line := s.line()
	return line != nil && s.st.Top().PC == line.Await
}

// UndoDelay shows a story that is in an exit delay as it was at the line that the player answered, until redo is called.
// It returns the backlog's serial then. If what the story has done since cannot all be undone, it
// returns no redo: going back to that line would do some of it twice.
func (s *Story) UndoDelay() (backlog uint64, redo func()) {
	if !s.atDelay() || s.history == nil || !s.history.CanGoBack() || s.history.LastAction() != nil {
		return 0, nil
	}
	return s.history.Undo(&s.g.State, s.st)
}

// handle is a story that the host may hold, with the ID that it knows it by.
type handle struct {
	*Story
	id int
}

// Detach is called before the game's state is replaced. [Teller.Loaded] or [Teller.Restored] must follow.
func (t *Teller) Detach() {
	t.spare = t.spare[:0]
	for _, s := range t.stories {
		t.spare = append(t.spare, handle{s, s.st.ID})
	}
	if t.last == nil {
		return
	}
	i, _ := t.position(t.last.st.ID)
	t.spare = slices.Insert(t.spare, i, handle{t.last, t.last.st.ID})
	if all := &t.g.State; len(all.Stories) == 0 {
		all.Stories = append(all.Stories, t.last.st) // for its storage
	}
}

// adopt gives each story of the new state its handle: the one that had its ID, if there is one. The others have ended.
func (t *Teller) adopt() {
	t.stories, t.last, t.turn = t.stories[:0], nil, 0
	t.g.Events.Clear()
	handles := t.spare
	for _, st := range t.g.State.Stories {
		for len(handles) > 0 && handles[0].id < st.ID {
			handles[0].attach(t, ended(handles[0].id))
			handles = handles[1:]
		}
		var s *Story
		if len(handles) > 0 && handles[0].id == st.ID {
			s, handles = handles[0].Story, handles[1:]
		} else {
			s = new(Story)
		}
		s.attach(t, st)
		t.stories = append(t.stories, s)
	}
	for _, h := range handles {
		h.attach(t, ended(h.id))
	}
}

// Restored takes up the stories of a snapshot, and tells the host nothing. Unless full is set, it leaves
// out what only a player needs: it does not draw their lines, nor ask the world whether their menus still hold.
func (t *Teller) Restored(full bool) {
	t.adopt()
	for _, s := range t.stories {
		line := s.line()
		if line == nil {
			continue
		}
		if full {
			s.draw(new(event.Line), line)
		}
		s.menu.readsOutside, s.menu.writes = full, t.g.State.Writes
		if s.st.Wait == state.AtMenu {
			s.offer(line)
			s.drawOptions(line)
		}
	}
}

// Cancellations returns the events that tell the game to drop every held action, as it must when a save replaces its stories.
func (t *Teller) Cancellations() []event.Event {
	queue := &t.g.Events
	before := queue.Len()
	for _, s := range t.stories {
		s.cancelAction()
	}
	return slices.Clone(queue.Pending()[before:])
}

// Loaded takes up the stories of a save, and tells the host of what each waits at. The events in first come before that.
func (t *Teller) Loaded(loaded *save.Loaded, first []event.Event) {
	g := t.g
	t.adopt()
	t.skip = SkipOff
	for i := range first {
		*g.Events.Push() = first[i]
	}
	for _, d := range loaded.Warnings {
		g.Report(d)
	}
	for i := range loaded.Refresh {
		r := &loaded.Refresh[i]
		t.stories[r.Story].reevaluate(r)
	}
	for _, s := range t.stories {
		s.showAgain()
		s.menu.readsOutside = true
		if s.st.Wait == state.Acting {
			s.notice = untold
		}
		if s.orphaned() { // as a story of an earlier release may be
			s.Outlive()
		}
	}
	for _, u := range loaded.Untold {
		t.retell(u)
	}
	for _, s := range t.stories {
		if s.st.Wait == state.Ready && s.atAwait() { // so that it can be answered at once
			s.awaitAgain()
		}
	}
}

// Untold returns the commands and actions that wait to be pulled, but for those of stories that are undone.
// They have run, and a host that carries them out would otherwise never hear of them after a load.
func (t *Teller) Untold(undone map[int]uint64) []save.Untold {
	var all []save.Untold
	pending := t.g.Events.Pending()
	for i := range pending {
		e := &pending[i]
		_, isUndone := undone[e.Story]
		if !isUndone && (e.Kind == event.Action || e.Kind == event.Command && !t.waitsAt(e)) {
			all = append(all, save.Untold{Action: e.Kind == event.Action, Story: e.Story, At: e.At, Phase: e.Phase, Name: e.Name, Entity: e.Entity, Args: e.Args})
		}
	}
	return all
}

// waitsAt reports whether a command is the input or held action that its story waits at, which a load tells of anyway.
func (t *Teller) waitsAt(e *event.Event) bool {
	s := t.Story(e.Story)
	return e.Hold != 0 || s != nil && s.st.Wait == state.AtInput && s.waitingCommand().Type == e.Name
}

func (t *Teller) retell(u save.Untold) {
	e := t.g.Tell(event.Command)
	e.Story, e.At, e.Phase, e.Name, e.Entity, e.Args = u.Story, u.At, u.Phase, u.Name, u.Entity, u.Args
	if u.Action {
		e.Kind = event.Action
	}
	if s := t.Story(u.Story); s != nil {
		e.Owner = event.Entity(s.st.Entity)
	} else if row := t.g.World.ByName(u.Entity); row >= 0 {
		e.Owner = event.Entity(t.g.World.Handle(row))
	}
}

// reevaluate fills the slots that an edit has added to a waiting line or menu. Those that the save has keep their values.
func (s *Story) reevaluate(r *save.Refresh) {
	g, st := s.g, s.st
	frames, random := st.Frames, g.State.Random
	st.Frames = frames[:r.Frame+1]
	f := st.Top()
	line := &g.Project.Lines[f.Line]
	s.evaluate(f, line.Eval, line.Show)
	if r.Menu {
		s.evaluate(f, line.Menu, line.Await)
	}
	for _, kept := range r.Kept {
		st.Put(f.Base, kept.Index, kept.Kind, g.Translate(kept.Value))
	}
	st.Frames, g.State.Random = frames, random
}
