package picks

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// Apply makes a pick for a story that waits at a menu or an input.
func (p Pick) Apply(s *engine.Story) error {
	switch {
	case p.Kind == Option:
		return s.Pick(int(p.Number) - 1)
	case p.Kind == Back:
		return s.BackToMenu()
	case p.Kind == Wait && s.RunOutTimer():
		return nil
	case p.Kind == Text && s.Waiting() == state.AtInput:
		return s.Answer(p.Words)
	case p.Kind == Text:
		if i := slices.IndexFunc(s.Options(), func(o engine.Option) bool { return o.Input != "" }); i >= 0 {
			if s.Options()[i].Value.Kind() == value.String {
				return s.SetOption(i, value.OfString(p.Words))
			}
			return s.SetOption(i, source.Loose(p.Words))
		}
	}
	why := map[Kind]string{Wait: "no timer is running", Text: "nothing asks for text", Roll: "the story is at a menu, not at a random draw"}[p.Kind]
	return diag.Errorf(diag.BadChoice, "cannot pick %q: %s", p.String(), why)
}

// Answer makes the next pick for a story that waits at a menu or an input, and reports whether there was one.
// An input takes its default unless the next pick is text.
func (q *Queue) Answer(s *engine.Story) (bool, error) {
	if s.Waiting() == state.AtInput {
		p, _ := q.TakeIf(Text)
		return true, s.Answer(p.Words)
	}
	p, ok := q.Take()
	if !ok {
		return false, nil
	}
	return true, p.Apply(s)
}
