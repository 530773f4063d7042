package analysis

import "github.com/weft/weft/internal/ir"

// This file answers the tools that want one fact of the code, so that they need not read it.

// MayBeWord reports whether an address reads a global whose name its writer may have meant as text.
func (g *Graph) MayBeWord(pc int32) bool {
	return g.Code[pc].Op == ir.Shared && g.Code[pc].X == ir.MayBeWord
}

// Written returns, by shared slot, whether an instruction assigns to it by name.
func Written(p *ir.Program) []bool {
	written := make([]bool, len(p.Shared))
	for pc := range p.Code {
		if in := &p.Code[pc]; in.Op.Uses()[0] == ir.WritesS || in.Op.Uses()[0] == ir.MayWriteS {
			written[in.A] = true
		}
	}
	return written
}

// Traces visits each place in a unit where a debugger can stop, until visit returns false. Arrow is the offset
// of one that stands on a line of its own, and else 0. Only a program that was lowered for debugging has any.
func Traces(p *ir.Program, u *ir.Unit, visit func(pc, node, arrow int32) bool) {
	for pc := range int32(len(p.Code)) {
		in := &p.Code[pc]
		if in.Op != ir.Trace || in.A < u.First || in.A >= u.End {
			continue
		}
		if !visit(pc, in.A, in.B) {
			return
		}
	}
}
