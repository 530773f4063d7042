// Package vm is the register machine that runs every kind of script.
//
// It touches frames, shared slots and columns directly. For anything else, such
// as showing a line or calling a verb, it yields the instruction to the engine.
// It never asks which format its code came from.
package vm

import (
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// Env is what the machines of one game share.
type Env struct {
	Program  *ir.Program
	Game     *state.Game
	Language int
	MaxCalls int  // nested graph calls
	Watching bool // the host listens for changes to variables
	// Dice, if set, may decide a story's random draw.
	Dice func(Draw) (float64, bool)
	// Stepper is nil unless a tool must see each instruction.
	Stepper *Stepper
}

// Draw is a random draw that is about to be made.
type Draw struct {
	Low, High float64
	Whole     bool          // only whole numbers, both ends included
	Weights   []value.Value // if set, those of Low, Low+1 and so on
	PC        int32         // of the instruction that draws
}

// Keeper hears of each draw that has been made, and returns the result to use.
type Keeper interface {
	Keep(d Draw, drawn float64) float64
}

// Machine is the registers of one run. All that must outlive the run is in its Slots.
type Machine struct {
	*Env
	Code   []ir.Instr
	Slots  *state.Slots
	Cells  *state.Cells
	Random *state.Random
	Story  *state.Story // nil while a graph runs
	Keeper Keeper       // or nil
	Base   state.Base
	PC     int32 // after Run, the instruction that follows the one it returned
	Row    int32 // of the entity in the columns; negative to make every field access yield
	Budget int
	Fault  string // why Run returned an instruction that it can usually run; the engine clears it

	calls     []call
	stack     []int32 // places to go on at
	functions []invocation
}

type call struct {
	pc   int32
	base state.Base
}

var outOfSteps = ir.Instr{Op: ir.OutOfSteps}

// Reset forgets the calls of a run that was abandoned.
func (m *Machine) Reset() {
	m.calls, m.stack = m.calls[:0], m.stack[:0]
	if m.InFunction() {
		m.dropFunctions(0)
	}
}

// Callers returns the address and frame of each open call of a graph or a function, outermost first.
func (m *Machine) Callers(yield func(int32, state.Base) bool) {
	for _, c := range m.calls {
		if !yield(c.pc-1, c.base) {
			return
		}
	}
	for _, f := range m.functions {
		if !yield(f.back-1, f.caller) {
			return
		}
	}
}

// Depth returns the number of open graph calls.
func (m *Machine) Depth() int { return len(m.calls) }

// Get returns an operand.
func (m *Machine) Get(v *ir.Val) value.Value {
	if v.IsConst {
		return v.Const
	}
	return m.Slots.Get(m.Base, v.Index, v.Kind)
}

// Put writes v, converted, to a slot of the frame.
func (m *Machine) Put(r ir.Reg, v value.Value) { m.Slots.Put(m.Base, r.Index, r.Kind, v) }

// N returns the frame's unboxed slots.
func (m *Machine) N() []uint64 { return m.Slots.N[m.Base.N:] }

// V returns the frame's tagged slots.
func (m *Machine) V() []value.Value { return m.Slots.V[m.Base.V:] }

// Run runs from PC, and returns the first instruction that it must leave to the engine.
func (m *Machine) Run() *ir.Instr {
	if len(m.functions) > 0 || m.Stepper != nil {
		return m.resume()
	}
	in := m.loop()
	if in.Op >= ir.Leave && in.X != ir.OfFunction { // most runs end here, so this much is kept small
		return in
	}
	return m.runOn(in)
}

// resume is Run inside a function, or under a Stepper.
func (m *Machine) resume() *ir.Instr {
	if last := len(m.functions) - 1; last >= 0 {
		m.Base = m.functions[last].frame
	}
	if m.Stepper != nil {
		return m.runStepwise()
	}
	return m.runOn(m.loop())
}

// runOn is Run from an instruction that the loop has left.
func (m *Machine) runOn(in *ir.Instr) *ir.Instr {
	for m.goesOnAfter(in) {
		in = m.loop()
	}
	return in
}

// goesOnAfter runs an instruction that the loop has left, if the machine can, and reports whether the engine can do without seeing it.
func (m *Machine) goesOnAfter(in *ir.Instr) bool {
	switch {
	case in.Op == ir.Apply:
		v := m.V()
		return m.apply(m.Program.Funcs[in.X], &v[in.A], v[in.B], v[in.C], v[in.K])
	case in.Op == ir.GetCell || in.Op == ir.SetCell:
		return m.hosted(in)
	case in.Op == ir.Dyn:
		return m.dyn(in, m.V())
	case in.Op < ir.Leave && m.slow(in):
		return true
	}
	return in.X == ir.OfFunction && m.function(in)
}
