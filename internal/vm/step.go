package vm

import (
	"slices"

	"github.com/weft/weft/internal/ir"
)

// Stepper makes the machines of a game run an instruction at a time, for a tool that must see each.
type Stepper struct {
	// Before is called before each instruction, and may change the machine's slots and PC. If it returns false, Run
	// returns a Nop, with PC still at that instruction.
	Before func(*Machine) bool

	code []ir.Instr // the program's, with every instruction costing one step
}

var nop = ir.Instr{Op: ir.Nop}

// runStepwise is Run under a Stepper. It gives the usual loop a budget of one instruction, and keeps the real budget itself.
func (m *Machine) runStepwise() *ir.Instr {
	s, code := m.Stepper, m.Code
	if s.code == nil {
		s.code = slices.Clone(code)
		for i := range s.code {
			s.code[i].Cost = 1
		}
	}
	for s.Before(m) {
		budget := m.Budget - int(code[m.PC].Cost)
		if budget < 0 {
			m.PC, m.Budget = m.PC+1, 0
			return &outOfSteps
		}
		m.Code, m.Budget = s.code, 1
		in := m.loop()
		m.Code, m.Budget = code, budget
		if in == &outOfSteps {
			m.PC--
		} else if !m.goesOnAfter(in) {
			return in
		}
	}
	return &nop
}

// Functions is the calls of functions that a machine has open.
type Functions []invocation

// Suspend takes the open calls of functions away and leaves their frames, so that the story can be copied as it stands.
func (m *Machine) Suspend() Functions {
	open := slices.Clone(m.functions)
	m.functions = m.functions[:0]
	return open
}

// Reopen undoes Suspend, in the same story or a copy of it.
func (m *Machine) Reopen(open Functions) {
	m.functions = append(m.functions[:0], open...)
	if len(open) > 0 {
		m.Base = open[len(open)-1].frame
	}
}
