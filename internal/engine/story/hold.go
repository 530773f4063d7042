package story

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// notice is how much the game has been told of a held action.
type notice uint8

const (
	told    notice = iota // that it has begun
	untold                // nothing, since a save was loaded
	hurried               // that the player wants it over
)

// hold makes the story wait until the game has finished an action.
func (s *Story) hold(c *ir.Presented, args value.Value) {
	g, st := s.g, s.st
	s.prepareCall(c.Verb, args)
	if !s.thread.ArgumentsFit() {
		s.release(value.Value{})
		return
	}
	g.State.Holds++
	st.Wait, st.Input, st.Hold = state.Acting, args, g.State.Holds
	s.act(false)
}

// act hands the held action to the game: to its verb's function, and as an event unless that has finished it.
func (s *Story) act(again bool) {
	c, hold := s.waitingCommand(), s.st.Hold
	call := s.prepareCall(c.Verb, s.st.Input)
	call.Held, call.Resumed, call.Status = hold, again, verb.Running
	problem := s.thread.Invoke(false)
	switch {
	case problem != nil:
		s.st.Hold = 0 // it never began, so there is nothing to cancel
		s.fail(problem)
	case s.st.Hold != hold:
	case call.Status != verb.Running:
		s.release(value.OfBool(call.Status == verb.Success))
	default:
		e := s.tellCommand(c, s.st.Input)
		e.Hold, e.Again = hold, again
	}
}

// remind tells the game what it has yet to hear of the held action, and reports whether there was anything.
func (s *Story) remind() bool {
	switch {
	case s.notice == untold:
		s.notice = told
		s.thread.Open()
		s.act(true)
		s.thread.Close()
	case s.notice == told && (s.skipped() || s.st.Top().IsHurried()):
		s.notice = hurried
		s.tellAction(event.Hurry)
	default:
		return false
	}
	return true
}

func (s *Story) tellAction(kind event.Kind) {
	e := s.tell(kind)
	e.Name, e.Args, e.Hold = s.waitingCommand().Type, s.st.Input, s.st.Hold
}

// cancelAction tells the game that the story no longer waits for its held action, if it has one.
func (s *Story) cancelAction() {
	if s.st.Hold != 0 && s.notice != untold {
		s.tellAction(event.Cancel)
	}
}

// release goes on after the action that the story is at, which has this result.
func (s *Story) release(result value.Value) {
	f, clip := s.st.Top(), s.clip
	for _, r := range s.waitingCommand().Results {
		s.st.Put(f.Base, r.Index, r.Kind, value.Copy(result))
	}
	s.goOn(f.PC + 1)
	s.clip = clip // the line's voice goes on through an action in mid-line
}

// Action returns the held action that the story waits for, or nil. Its number and fields are in the story's state.
func (s *Story) Action() *ir.Presented {
	if s.st.Hold == 0 {
		return nil
	}
	return s.waitingCommand()
}

// holder returns the story that waits for a held action, and drops what the host has not pulled of that action.
func (t *Teller) holder(hold int) (*Story, error) {
	i := slices.IndexFunc(t.stories, func(s *Story) bool { return s.st.Hold == hold })
	if hold == 0 || i < 0 {
		return nil, diag.Caused(diag.Errorf(diag.BadChoice, "no story is waiting for action %d", hold), ErrNotHeld)
	}
	t.g.Events.Drop(func(e *event.Event) bool { return e.Hold == hold && e.Kind != event.Cancel })
	return t.stories[i], nil
}

// Finish ends a held action with a result, and lets its story go on.
func (t *Teller) Finish(hold int, result value.Value) error {
	s, err := t.holder(hold)
	if err == nil {
		s.release(result)
	}
	return err
}

// Fail ends a held action with an error, which stops its story.
func (t *Teller) Fail(hold int, cause error) error {
	s, err := t.holder(hold)
	if err == nil {
		s.st.Hold = 0
		s.fail(core.Failed(s.waitingCommand().Type, cause))
	}
	return err
}
