package story

import (
	"slices"

	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// menu is the options of the line on show, as they were last worked out.
type menu struct {
	options []event.Option
	offered []int32 // for each of those, its position in the line, or if that has rows, among those
	following
}

// storage returns an empty menu with the room that m has.
func (m *menu) storage() menu {
	return menu{options: m.options[:0], offered: m.offered[:0], following: following{trial: m.trial}}
}

// offer works out which options of a line are shown, and reports whether one can be picked.
func (s *Story) offer(line *ir.Line) bool {
	m := &s.menu
	m.offered = m.offered[:0]
	if line.Rows() != ir.None {
		return s.offerRows(line)
	}
	pickable, frame := false, s.st.N[s.st.Top().N:]
	for i := range line.Options {
		o := &line.Options[i]
		if !o.Listed(frame) {
			for _, arg := range o.Args { // never evaluated, so they hold what some other node left
				s.st.V[s.st.Top().V+arg.Index] = value.Value{}
			}
		} else if !o.Spent(s.g.State.Shared) {
			m.offered = append(m.offered, int32(i))
			pickable = pickable || o.Enabled(frame)
		}
	}
	return pickable
}

// offerRows is offer for a menu with a loop.
func (s *Story) offerRows(line *ir.Line) bool {
	m, pickable := &s.menu, false
	for i, row := range s.rows(line) {
		if _, _, ok := line.Unpack(row); !ok {
			continue
		}
		o := &line.Options[s.stage(line, int32(i))]
		if !o.Spent(s.g.State.Shared) {
			m.offered = append(m.offered, int32(i))
			pickable = pickable || o.Enabled(s.st.N[s.st.Top().N:])
		}
	}
	return pickable
}

func (s *Story) rows(line *ir.Line) []value.Value {
	return value.Elements(s.st.V[s.st.Top().V+line.Rows()])
}

// stage returns the position in the line of something that is offered. If that is a row, it fills the option's slots from it.
func (s *Story) stage(line *ir.Line, offered int32) int32 {
	if line.Rows() == ir.None {
		return offered
	}
	return s.stageRow(line, offered)
}

func (s *Story) stageRow(line *ir.Line, offered int32) int32 {
	position, values, _ := line.Unpack(s.rows(line)[offered])
	for i, slot := range line.Options[position].Row {
		s.st.Put(s.st.Top().Base, slot.Index, slot.Kind, value.Convert(values[i], slot.Kind))
	}
	return position
}

// openMenu tells the host of the options on offer, and waits for a pick.
func (s *Story) openMenu(line *ir.Line, f *state.Frame) {
	s.drawOptions(line)
	e := s.tell(event.Choices)
	e.Script, e.Node, e.Options = s.unit().Name, s.program.Nodes[line.Node].Name, s.menu.options
	s.st.Wait, s.menu.writes = state.AtMenu, s.g.State.Writes
	f.Recall()
	s.stopSkipping()
}

// Options returns the options on offer, if the story is at a menu. The slice is the story's.
func (s *Story) Options() []event.Option {
	if s.st.Wait != state.AtMenu {
		return nil
	}
	return s.menu.options
}

// OptionAt returns an option on offer as it was lowered.
func (s *Story) OptionAt(index int) *ir.Option {
	line := s.line()
	return &line.Options[s.stage(line, s.menu.offered[index])]
}

// OptionNode returns the node of an option on offer.
func (s *Story) OptionNode(index int) int32 { return s.OptionAt(index).Node }

// Pick picks one of the options on offer, counting from 0.
func (s *Story) Pick(index int) error { return s.pick(index, nil) }

// SetOption gives an input option a value, and runs what is wired to it.
func (s *Story) SetOption(index int, v value.Value) error { return s.pick(index, &v) }

func (s *Story) pick(index int, input *value.Value) error {
	g, st := s.g, s.st
	position, err := s.choose(index)
	if err != nil {
		return err
	}
	line, lineIndex := s.line(), st.Top().Line
	position = s.stage(line, position)
	o := &line.Options[position]
	if input != nil && !takes(o, *input) {
		return s.refuse(ErrNotOffered, "option %d cannot take %s", index+1, ir.Describe(*input))
	}
	s.heard()
	s.answer(line, o.PC)
	if input != nil {
		st.Put(st.Top().Base, o.Value.Index, o.Value.Kind, value.Written(*input))
	} else if o.Once != ir.None {
		writer := g.State.Writer
		g.State.Writer = s.history
		g.State.Set(o.Once, value.OfBool(true))
		g.State.Writer = writer
	}
	s.setSeam(0)
	if o.Input == "" && !o.Spoken && s.logs() {
		s.log(lineIndex, position, s.gather(o.Args))
	}
	s.tell(event.Chose).Index = index
	return nil
}

// choose returns what [menu.offered] has for an option that the host was offered, if it can still be picked.
func (s *Story) choose(index int) (int32, error) {
	if err := s.expect(state.AtMenu, "at a menu"); err != nil {
		return 0, err
	}
	m := &s.menu
	if index < 0 || index >= len(m.options) {
		return 0, s.refuse(ErrNotOffered, "there is no option %d: the menu has %d", index+1, len(m.options))
	}
	line, position := s.line(), m.offered[index]
	var row value.Value
	if line.Rows() != ir.None {
		row = s.rows(line)[position]
	}
	m.due = m.due || m.readsOutside
	changed := s.follow()
	now := index
	switch {
	case !changed:
	case row.IsNull():
		now = slices.Index(m.offered, position)
	default:
		now = slices.IndexFunc(m.offered, func(i int32) bool { return line.SameOffer(s.rows(line)[i], row) })
	}
	switch {
	case s.st.Wait != state.AtMenu || now < 0:
		return 0, s.refuse(ErrNotOffered, "option %d is no longer on offer", index+1)
	case !m.options[now].Enabled:
		return 0, s.refuse(ErrNotOffered, "option %d is disabled", index+1)
	}
	return m.offered[now], nil
}

// takes reports whether an option asks for a value such as v.
func takes(o *ir.Option, v value.Value) bool {
	return o.Input != "" && value.Fits(v, o.Value.Kind) && (o.Choices == nil || slices.Contains(o.Choices, v.String()))
}
