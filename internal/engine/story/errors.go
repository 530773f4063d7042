package story

import (
	"errors"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/state"
)

// The causes for which a story refuses an answer. Package weft describes them.
var (
	ErrNotWaiting = errors.New("the story is not waiting for that")
	ErrPaused     = errors.New("the story is paused")
	ErrNotOffered = errors.New("the option is not on offer")
	ErrNotHeld    = errors.New("no story is waiting for that action")
	ErrNoHistory  = errors.New("there is nothing to go back to")
)

func refusal(cause error, format string, args ...any) *diag.Diagnostic {
	return diag.Caused(diag.Errorf(diag.BadChoice, format, args...), cause)
}

// refuse is refusal, placed where the story waits.
func (s *Story) refuse(cause error, format string, args ...any) error {
	return s.g.Project.Locate(s.st.Top().PC, refusal(cause, format, args...))
}

// expect returns why the story cannot take the answer to a wait now, if it cannot. What completes "the story is not waiting".
func (s *Story) expect(wait state.Wait, what string) error {
	switch {
	case s.st.Wait != wait:
		return refusal(ErrNotWaiting, "the story is not waiting %s", what)
	case s.paused:
		return refusal(ErrPaused, "the story is paused")
	}
	return nil
}
