package engine

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
)

// checkpoint remembers the story as it waits for the player, with its timers as they were when the wait began.
// With rollback off it keeps just the one that a save during an exit delay needs.
func (s *Story) checkpoint() {
	g := s.g
	if s.history == nil {
		s.history = &state.History{Limit: max(1, s.limit)}
		g.state.Histories = append(g.state.Histories, s.history)
		if g.running == &s.t {
			g.state.Writer = s.history
		}
	}
	c := s.history.Mark(&g.state, s.st)
	for i := range c.Timers {
		if !c.Timers[i].Paused {
			c.Timers[i].Left += c.Left
		}
	}
	c.Left = 0
}

func (s *Story) dropHistory() {
	if h := s.history; h != nil {
		s.g.state.Histories = slices.DeleteFunc(s.g.state.Histories, func(other *state.History) bool { return other == h })
		s.history = nil
		if s.g.state.Writer == h {
			s.g.state.Writer = nil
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
func (s *Story) CanGoBack() bool { return s.limit > 0 && s.history != nil && s.history.CanGoBack() }

// Back rolls the story back to the line, menu or input before this one, and shows that again.
// It undoes what this story did, and leaves the world alone.
func (s *Story) Back() error {
	if !s.CanGoBack() {
		return diag.Errorf(diag.BadChoice, "there is nothing to go back to")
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
	return diag.Errorf(diag.BadChoice, "there is no menu to go back to")
}

func (s *Story) rewind(checkpoints int) error {
	g := s.g
	if g.depth > 0 {
		return ErrBusy
	}
	for range checkpoints {
		s.history.Back(&g.state, s.st)
	}
	g.queue = append(g.queue[:g.head], slices.DeleteFunc(g.queue[g.head:], func(e Event) bool { return e.Story == s.st.ID })...)
	s.credit, s.leaving, s.advance, s.clip, g.skip = 0, ir.None, false, false, SkipOff
	s.refill()
	s.showAgain()
	return nil
}
