package story

import (
	"slices"

	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/state"
)

// checkpoint remembers the story as it waits for the player, with its timers as they were when the wait began.
// With rollback off it keeps just the one that a save during an exit delay needs.
func (s *Story) checkpoint() {
	g := s.g
	if s.history == nil {
		s.history = &state.History{Limit: max(1, s.historyLimit)}
		g.State.Histories = append(g.State.Histories, s.history)
		if g.Running == &s.thread {
			g.State.Writer = s.history
		}
	}
	c := s.history.Mark(&g.State, s.st)
	for i := range c.Timers {
		if !c.Timers[i].Paused {
			c.Timers[i].Left += c.Left
		}
	}
	c.Left = 0
}

func (s *Story) dropHistory() {
	if h := s.history; h != nil {
		s.g.State.Histories = slices.DeleteFunc(s.g.State.Histories, func(other *state.History) bool { return other == h })
		s.history = nil
		if s.g.State.Writer == h {
			s.g.State.Writer = nil
		}
	}
}

// Answered returns how many waits the story has passed since its history began, less those rolled back.
func (s *Story) Answered() int {
	if s.history == nil {
		return 0
	}
	return s.history.Depth
}

// CanGoBack reports whether [Story.Back] would succeed.
func (s *Story) CanGoBack() bool {
	return s.historyLimit > 0 && s.history != nil && s.history.CanGoBack()
}

// Back rolls the story back to the line, menu or input before this one, and shows that again.
// It undoes what this story did, and leaves the world alone.
func (s *Story) Back() error {
	if !s.CanGoBack() {
		return refusal(ErrNoHistory, "there is nothing to go back to")
	}
	return s.rewind(1)
}

// BackToMenu rolls the story back to the menu before this one.
func (s *Story) BackToMenu() error {
	if s.CanGoBack() {
		for n := range s.history.Open() {
			if s.history.At(s.history.Len()-1-n).Wait == state.AtMenu {
				return s.rewind(n + 1)
			}
		}
	}
	return refusal(ErrNoHistory, "there is no menu to go back to")
}

func (s *Story) rewind(checkpoints int) error {
	g := s.g
	if g.Busy() {
		return core.ErrBusy
	}
	g.Events.Drop(func(e *event.Event) bool { return e.Story == s.st.ID && e.Kind != event.Cancel })
	s.cancelAction()
	s.st.Hold = 0
	settings := s.st.Note(state.NoteSettings) // they are the host's, and not the story's doing
	for range checkpoints {
		for done := s.history.LastAction(); done != nil; done = done.Before {
			s.thread.Undo(done)
		}
		if s.history == nil { // an undo has stopped the story
			return nil
		}
		s.history.Back(&g.State, s.st)
	}
	s.st.SetNote(state.NoteSettings, settings)
	s.passing, s.allowed.seconds, s.menu.readsOutside = passing{}, 0, true
	s.stopSkipping()
	s.refill()
	s.showAgain()
	g.RunLater()
	return nil
}
