package play

import (
	"cmp"
	"fmt"

	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/vm"
)

// route is the answers that lead from the start of the game to where it is.
type route struct {
	steps   []step
	spoiled string // why the steps do not lead here, if they do not
}

type step struct {
	picks.Pick
	menu bool // it left a menu
	stop bool // going back can stop just before it, as it cannot before a draw or a timer with no target
}

func (r *route) add(s step) { r.steps = append(r.steps, s) }

// undo drops the last answer, and the draws that followed it.
func (r *route) undo() { r.dropThrough(func(s step) bool { return s.stop }) }

// undoMenu drops the last pick at a menu, and all that followed it.
func (r *route) undoMenu() { r.dropThrough(func(s step) bool { return s.menu }) }

func (r *route) dropThrough(last func(step) bool) {
	for done := false; !done && len(r.steps) > 0; r.steps = r.steps[:len(r.steps)-1] {
		done = last(r.steps[len(r.steps)-1])
	}
}

func (r *route) spoil(why string) { r.spoiled = cmp.Or(r.spoiled, why) }

// roll lets the picks decide a random draw.
func (s *Session) roll(draw vm.Draw) (float64, bool) {
	n, decided := s.options.Picks.Dice(draw)
	if decided {
		s.route.add(step{Pick: picks.Pick{Kind: picks.Roll, Number: n}})
	}
	return n, decided
}

// Route returns the answers that lead from the start of the game to where it is, without those that were taken back.
func (s *Session) Route() ([]picks.Pick, error) {
	if s.route.spoiled != "" {
		return nil, fmt.Errorf("this game cannot be replayed: %s", s.route.spoiled)
	}
	list := make([]picks.Pick, len(s.route.steps))
	for i, step := range s.route.steps {
		list[i] = step.Pick
	}
	return list, nil
}
