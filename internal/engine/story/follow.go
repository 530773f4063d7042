package story

import (
	"slices"

	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/vm"
)

// following is what keeps an open menu true to what its rules read.
type following struct {
	writes       uint64 // the game's count of them when the menu was last worked out
	readsOutside bool   // its code may read the world or the host, which change without notice
	due          bool   // it must be worked out again, whatever the count of writes

	trial  *state.History // undoes what the menu's code writes when it runs again
	before []int32        // what was offered until then
	reused []bool         // while it runs again: which of the menu's rolls it has taken
}

// follow works the open menu out again if what it reads may have changed.
// If the player would see a difference, it tells the host, and reports that.
func (s *Story) follow() bool {
	g, m := s.g, &s.menu
	if !m.due && m.writes == g.State.Writes || g.Busy() {
		return false
	}
	line := s.line()
	slotsChanged := s.rerun(line)
	m.before = append(m.before[:0], m.offered...)
	pickable := s.offer(line)
	m.due, m.writes = false, g.State.Writes
	if slices.Equal(m.before, m.offered) && pickable && (!slotsChanged || s.looksTheSame(line)) {
		return false
	}
	told := g.Events.Len()
	if line.Live {
		s.showAgain()
	} else {
		s.awaitAgain()
	}
	if s.st.Wait != state.AtMenu { // nothing is left to pick
		s.tell(event.Choices)
	}
	for i := told; i < g.Events.Len(); i++ {
		g.Events.Pending()[i].Again = true
	}
	return true
}

// looksTheSame reports whether the line and its options, drawn again, are as the host has them.
func (s *Story) looksTheSame(line *ir.Line) bool {
	text, had := s.drawn.Text, s.menu.options
	if line.Live {
		s.draw(new(event.Line), line)
	}
	s.menu.options = nil // the host may hold the old ones
	s.drawOptions(line)
	return text == s.drawn.Text && slices.EqualFunc(had, s.menu.options, alike)
}

func alike(a, b event.Option) bool {
	return a.Text == b.Text && a.Enabled == b.Enabled && a.Reason == b.Reason
}

// rerun runs the code that fills a menu's slots once more, and reports whether a slot has changed.
// The run leaves no other trace: it takes the rolls of the first, and its writes and warnings are dropped.
func (s *Story) rerun(line *ir.Line) bool {
	g, st, m := s.g, s.st, &s.menu
	from, to := line.Menu, line.Await
	if line.Live {
		from, to = line.Eval, line.Show
	}
	if from == to {
		return false
	}
	if m.trial == nil {
		m.trial = &state.History{Limit: 1}
	}
	dice, told := g.Env.Dice, g.Events.Len()
	g.Env.Dice, m.reused = nil, append(m.reused[:0], make([]bool, st.Note(state.NoteRolls).Len())...)
	s.refill()
	before, wrote := m.trial.Try(&g.State, st, func() { s.evaluate(st.Top(), from, to) })
	g.Env.Dice, m.reused = dice, m.reused[:0]
	g.Events.Truncate(told)
	switch {
	case !wrote: // else a wording that varies has moved on: those on show keep theirs
	case line.Rows() != ir.None:
		slot := st.Top().V + line.Rows()
		st.V[slot] = keepArguments(line, st.V[slot], before.V[slot])
	default:
		base := st.Top().V
		for _, i := range m.offered {
			for _, arg := range line.Options[i].Args {
				st.V[base+arg.Index] = before.V[base+arg.Index]
			}
		}
	}
	return !slices.Equal(before.N, st.N) || !slices.EqualFunc(before.V, st.V, value.Same)
}

// keepArguments returns a menu's new rows, each with the arguments of the old row for the same option and items, if there was one.
func keepArguments(line *ir.Line, rows, old value.Value) value.Value {
	kept, left := slices.Clone(value.Elements(rows)), slices.Clone(value.Elements(old))
	for i, row := range kept {
		if j := slices.IndexFunc(left, func(was value.Value) bool { return line.SameOffer(was, row) }); j >= 0 {
			position, values, _ := line.Unpack(row)
			args := len(line.Options[position].Args)
			kept[i] = value.OfList(slices.Concat(value.Elements(left[j])[:1+args], values[args:])...)
			left = slices.Delete(left, j, j+1)
		}
	}
	return value.OfList(kept...)
}

// rollKeeper notes the random draws of a menu, and gives them again when the menu's code runs again.
// Each is kept as the option's place in the menu, the bounds, and the result.
type rollKeeper Story

// Keep implements [vm.Keeper].
func (k *rollKeeper) Keep(d vm.Draw, drawn float64) float64 {
	s := (*Story)(k)
	line, st := s.line(), s.st
	pc := d.PC
	for caller := range s.thread.Callers { // a function's draw belongs to the code that called it
		pc = caller
		break
	}
	if line == nil || pc < line.Menu || pc > line.Await {
		return drawn
	}
	option := float64(s.optionAt(line, pc))
	rolls := value.Elements(st.Note(state.NoteRolls))
	match := -1
	for i, taken := range s.menu.reused {
		roll := rolls[i]
		if taken || roll.Field("option").Float() != option {
			continue
		}
		if roll.Field("low").Float() == d.Low && roll.Field("high").Float() == d.High {
			match = i
			break
		}
		if match < 0 { // its bounds may have moved
			match = i
		}
	}
	if match >= 0 {
		s.menu.reused[match] = true
		return min(max(rolls[match].Field("drawn").Float(), d.Low), d.High)
	}
	const maxKept = 1000 // a function may roll without end
	if len(rolls) < maxKept {
		var roll value.Value
		for i, name := range [...]string{"option", "low", "high", "drawn"} {
			roll = value.SetField(roll, name, value.OfNumber([...]float64{option, d.Low, d.High, drawn}[i]))
		}
		st.SetNote(state.NoteRolls, value.Append(st.Note(state.NoteRolls), roll))
	}
	return drawn
}

// optionAt returns the position of the option whose text or rules the code at an address was made from, or -1.
func (s *Story) optionAt(line *ir.Line, pc int32) int {
	p, found := s.g.Project, -1
	offset := p.MarkAt(pc).Offset
	for i := range line.Options {
		if p.Nodes[line.Options[i].Node].Offset <= offset {
			found = i
		}
	}
	return found
}
