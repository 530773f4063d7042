package picks

import (
	"slices"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
)

// Apply makes a pick for a story that waits at a menu or an input.
func (p Pick) Apply(s *weft.Story) error {
	switch {
	case p.Kind == Option:
		return s.Pick(int(p.Number) - 1)
	case p.Kind == Back:
		return s.BackToMenu()
	case p.Kind == Wait && s.RunOutTimer():
		return nil
	case p.Kind == Text && s.Waiting() == weft.WaitText:
		return s.Answer(p.Words)
	case p.Kind == Text:
		if i := slices.IndexFunc(s.Options(), func(o weft.Option) bool { return o.Input != "" }); i >= 0 {
			return Fill(s, i, p.Words)
		}
	}
	why := map[Kind]string{Wait: "no timer is running", Text: "nothing asks for text", Roll: "the story is at a menu, not at a random draw", Result: "the story is at a menu, not at a held action"}[p.Kind]
	return diag.Errorf(diag.BadChoice, "cannot pick %q: %s", p.String(), why)
}

// Fill gives typed words to an input option on offer, as text if that is what it holds, and else as a value.
func Fill(s *weft.Story, option int, words string) error {
	if s.Options()[option].Value.Kind() == weft.KindString {
		return s.SetOption(option, words)
	}
	return s.SetOption(option, source.Loose(words))
}

// maxDefaults bounds the inputs in a row that take their default, since a story may ask until it hears the right word.
const maxDefaults = 100

// Next takes the pick for a story that waits at a menu or an input, and reports whether there is one.
// An input takes its default unless the next pick is text.
func (q *Queue) Next(s *weft.Story) (Pick, bool) {
	if p, _ := q.Peek(); s.Waiting() == weft.WaitText && p.Kind != Text {
		q.defaults++
		return Pick{Kind: Text}, q.defaults <= maxDefaults
	}
	q.defaults = 0
	return q.Take()
}

// Answer makes the next pick, and reports whether there was one.
func (q *Queue) Answer(s *weft.Story) (bool, error) {
	p, ok := q.Next(s)
	if !ok {
		return false, nil
	}
	return true, p.Apply(s)
}

// Finish ends the held action that an event tells of with the next pick, if that is a result and the script stores one.
// A headless game ends any other by itself.
func (q *Queue) Finish(g *weft.Game, e *weft.Event) {
	if e.Hold == 0 || e.Kind != weft.EventCommand {
		return
	}
	if action, _ := g.Story(e.Story).Action(); !action.WantsResult {
		return
	}
	if p, ok := q.TakeIf(Result); ok {
		_ = g.Finish(e.Hold, source.Loose(p.Words)) // the story is waiting for it
	}
}
