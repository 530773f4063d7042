package vm

import (
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
)

// invocation is an open call of a function. Its frame lies on top of the story's, and is gone before the story waits.
type invocation struct {
	call          *ir.ScriptCall
	back          int32 // the instruction after the Call
	caller, frame state.Base
}

// InFunction reports whether the machine is in the middle of a function, where a story can be neither saved nor copied.
func (m *Machine) InFunction() bool { return len(m.functions) > 0 }

// function runs an instruction if it enters or leaves a function, and reports whether it did.
func (m *Machine) function(in *ir.Instr) bool {
	switch {
	case in.Op == ir.Call:
		return m.invoke(&m.Program.Calls[in.A])
	case in.Op == ir.Return && m.InFunction():
		m.give()
		return true
	}
	return false
}

// invoke enters a function, unless too many are open or its script is broken.
func (m *Machine) invoke(c *ir.ScriptCall) bool {
	if len(m.functions) == ir.MaxFunctionDepth || c.Unit.Broken != nil {
		return false
	}
	frame := m.Slots.Push(c.Unit.N, c.Unit.V)
	for i := range c.Args {
		arg := &c.Args[i]
		m.Slots.V[frame.V+arg.Local.Index] = kept(m.Get(&arg.Val))
	}
	m.functions = append(m.functions, invocation{c, m.PC, m.Base, frame})
	m.Base, m.PC = frame, m.Program.Nodes[c.Node].PC
	return true
}

// give leaves the innermost function, and hands its results to the caller.
func (m *Machine) give() {
	last := len(m.functions) - 1
	f := m.functions[last]
	for i := range f.call.Results {
		result := &f.call.Results[i]
		m.Slots.V[f.caller.V+result.Val.Index] = m.Slots.V[f.frame.V+result.Local.Index]
	}
	m.dropFunctions(last)
	m.PC = f.back
}

// dropFunctions closes every open function but the outermost n.
func (m *Machine) dropFunctions(n int) {
	f := m.functions[n]
	m.Slots.N, m.Slots.V = m.Slots.N[:f.frame.N], m.Slots.V[:f.frame.V]
	m.Base, m.functions = f.caller, m.functions[:n]
}
