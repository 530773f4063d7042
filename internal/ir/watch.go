package ir

import "slices"

// Write says that the instruction at PC completes a write to a local, by its index in the unit's Vars.
type Write struct{ PC, Local int32 }

// detour is the length of what [Program.Watched] adds for each write: the instruction, Changed, and a jump back.
const detour = 3

// Watched returns the code for a game that reports each write to a local. Its addresses
// are those of Code, and each write makes a detour past the end, so other games pay nothing.
func (p *Program) Watched() []Instr {
	p.watch.Do(func() {
		code := slices.Clone(p.Code)
		for _, w := range p.Writes {
			in := code[w.PC]
			code[w.PC], in.Cost = Instr{Op: Jump, Cost: in.Cost, C: int32(len(code))}, 0
			code = append(code, in, Instr{Op: Changed, A: w.Local}, Instr{Op: Jump, C: w.PC + 1})
		}
		p.watched = code
	})
	return p.watched
}

// origin returns the address in Code that an address of the watched code stands for.
func (p *Program) origin(pc int32) int32 {
	if i := (int(pc) - len(p.Code)) / detour; int(pc) >= len(p.Code) && i < len(p.Writes) {
		return p.Writes[i].PC
	}
	return pc
}
