package story

import (
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
)

// A story that has skips, as it may for a line or two after a load, runs a copy of the
// code with a Skip instruction at the start of each. So other stories pay nothing for them.

// chooseCode gives the story's thread the code that fits its skips.
func (s *Story) chooseCode() {
	t := &s.thread
	t.Code, s.patched = s.g.Project.Code, s.st.Skips
	if s.g.Env.Watching {
		t.Code = s.g.Project.Watched()
	}
	if len(s.patched) == 0 {
		return
	}
	t.Code = slices.Clone(t.Code)
	for _, skip := range s.patched {
		t.Code[skip.From] = ir.Instr{Op: ir.Skip, Cost: t.Code[skip.From].Cost, C: skip.To}
	}
}

// keepSkips drops the skips for which gone holds. Checkpoints share the old list.
func (s *Story) keepSkips(gone func(state.Skip) bool) {
	if slices.ContainsFunc(s.st.Skips, gone) {
		s.st.Skips = slices.DeleteFunc(slices.Clone(s.st.Skips), gone)
	}
	if len(s.st.Skips) == 0 {
		s.st.Skips = nil
	}
	if !slices.Equal(s.patched, s.st.Skips) {
		s.chooseCode()
	}
}

// reviewSkips drops the skips that the story has left behind by another way.
func (s *Story) reviewSkips() {
	f, depth := s.st.Top(), int32(len(s.st.Frames))
	s.keepSkips(func(skip state.Skip) bool {
		return depth < skip.Depth || depth == skip.Depth && (f.PC < skip.Since || f.PC > skip.From)
	})
}

// skip passes over some code, this once.
func (s *Story) skip(to int32, f *state.Frame) {
	from := f.PC
	f.PC = to
	s.keepSkips(func(skip state.Skip) bool { return skip.From == from })
}
