package analysis

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/vm"
)

// The layout of a trial: the instruction under test, what follows it, and where it may jump.
const (
	tested   = 1
	farPlace = 4
	size     = 16 // of each bank
)

// cell is a slot of a frame, or else one of [Graph.Variables].
type cell struct {
	shared bool
	index  int32
}

// world is all that an instruction can touch.
type world struct {
	state.Slots
	game state.Game
}

func someValue(r *rand.Rand) value.Value {
	list := value.OfList(value.OfNumber(2), value.OfNumber(3), value.OfNumber(float64(4+r.IntN(3))))
	return []value.Value{value.OfNumber(float64(r.IntN(9))), value.OfString(fmt.Sprint("t", r.IntN(9))), value.Freeze(list), value.OfBool(true)}[r.IntN(4)]
}

func (w *world) scramble(c cell, r *rand.Rand) {
	switch i := int(c.index); {
	case c.shared && i >= size:
		w.game.Visits[i-size] = r.Uint32N(9)
	case c.shared:
		w.game.Shared[i] = someValue(r)
	case i%2 == 1:
		w.V[i/2] = someValue(r)
	default:
		w.N[i/2] = []uint64{r.Uint64N(4), math.Float64bits(float64(r.IntN(7) - 2)), value.True}[r.IntN(3)]
	}
}

func (w *world) read(c cell) string {
	switch i := int(c.index); {
	case c.shared && i >= size:
		return fmt.Sprint(w.game.Visits[i-size])
	case c.shared:
		return fmt.Sprint(w.game.Shared[i].Kind(), w.game.Shared[i])
	case i%2 == 1:
		return fmt.Sprint(w.V[i/2].Kind(), w.V[i/2])
	default:
		return fmt.Sprint(w.N[i/2])
	}
}

func (w *world) clone() *world {
	c := &world{Slots: state.Slots{N: slices.Clone(w.N), V: slices.Clone(w.V)}}
	c.game.Shared, c.game.Visits = slices.Clone(w.game.Shared), slices.Clone(w.game.Visits)
	return c
}

// run runs the one instruction in a copy of w. It returns the copy, and the next address, or None if the engine must step in.
func (w *world) run(p *ir.Program) (*world, int32) {
	w = w.clone()
	m := vm.Machine{Env: &vm.Env{Program: p, Game: &w.game}, Code: p.Code, Slots: &w.Slots, Random: &w.game.Random, PC: tested}
	m.Cells = &state.Cells{Keys: make([]uint8, size), Columns: slices.Repeat([][]uint64{{^uint64(0)}}, size)}
	if m.Run().Op != ir.OutOfSteps {
		return w, ir.None
	}
	return w, m.PC - 1
}

func trialProgram(op ir.Op, r *rand.Rand) *ir.Program {
	in := ir.Instr{Op: op, X: uint16(r.IntN(2))}
	operands := [4]int32{1, 5, 9, 13}
	for i, use := range op.Uses() {
		if use == ir.JumpsTo || use == ir.NamesPlace {
			operands[i] = farPlace
		}
	}
	in.A, in.B, in.C, in.K = operands[0], operands[1], operands[2], uint64(operands[3])
	switch op {
	case ir.Box, ir.Unbox, ir.StoreN, ir.AppendN:
		in.X = uint16(value.Number)
	case ir.Cast, ir.ItemV:
		in.X = uint16(value.String)
	case ir.IntDivK, ir.IntModK:
		in.Inverse = math.MaxUint64/in.K + 1
	}
	p := &ir.Program{Code: slices.Repeat([]ir.Instr{{Cost: 1}}, size), Shared: make([]ir.Var, size), Counted: make([]int32, size), Phrases: make([]ir.ValuePhrase, size)}
	p.Code[tested], p.Consts = in, slices.Repeat([]value.Value{value.OfString("k")}, size)
	p.Funcs = slices.Repeat([]*ir.Func{{Run: func(a, b, c value.Value) value.Value { return value.OfString(fmt.Sprint(a, b, c)) }}}, 2)
	return p
}

// Each opcode that the machine runs must write only what its row says, depend only on what its row reads, and go only where its row leads.
func TestTheTableIsTrueOfTheMachine(t *testing.T) {
	var cells []cell
	for i := range int32(2 * size) {
		cells = append(cells, cell{false, i}, cell{true, i})
	}
	for op := range ir.OutOfSteps {
		if op.Effects().Has(ir.Unlisted) || op == ir.Goto { // which need an open call, loop or place; the searches of random stories cover them
			continue
		}
		r := rand.New(rand.NewPCG(1, uint64(op)))
		unwritten := map[cell]bool{}
		for trial := range 120 {
			p := trialProgram(op, r)
			g := New(&project.Project{Program: p})
			read, written, overwritten := map[cell]bool{}, map[cell]bool{}, map[cell]bool{}
			note := func(c cell, m mode) {
				read[c], written[c], overwritten[c] = read[c] || m == reads, written[c] || m != reads, m == overwrites
				if trial == 0 && m != reads {
					unwritten[c] = true
				}
			}
			g.frame(tested, func(slot Slot, m mode) { note(cell{false, int32(slot)}, m) })
			g.Access(tested, func(slot int32, write bool) { note(cell{true, slot}, map[bool]mode{true: mayWrite}[write]) })

			before := &world{Slots: state.Slots{N: make([]uint64, size), V: make([]value.Value, size)}}
			before.game.Shared, before.game.Visits = make([]value.Value, size), make([]uint32, size)
			for _, c := range cells {
				before.scramble(c, r)
			}
			other := before.clone() // differs in all that is said not to matter
			for _, c := range cells {
				if !read[c] && (!written[c] || overwritten[c]) {
					other.scramble(c, r)
				}
			}
			after, next := before.run(p)
			otherAfter, otherNext := other.run(p)
			leads := next == ir.None
			g.Next(tested, func(to int32, _ ir.Way) { leads = leads || to == next })
			if !leads || next != otherNext {
				t.Fatalf("%v goes on at %d or %d", p.Code[tested], next, otherNext)
			}
			for _, c := range cells {
				changed := before.read(c) != after.read(c)
				if changed && !written[c] {
					t.Fatalf("%v writes %v, and its row does not say so", p.Code[tested], c)
				}
				if written[c] && next != ir.None && after.read(c) != otherAfter.read(c) {
					t.Fatalf("what %v leaves in %v depends on something that its row does not read", p.Code[tested], c)
				}
				if changed {
					delete(unwritten, c)
				}
			}
		}
		if len(unwritten) > 0 {
			t.Errorf("%v never wrote %v", op, unwritten)
		}
	}
}

func TestEveryOpcodeHasARow(t *testing.T) {
	for op := range ir.Op(ir.Ops) {
		if op.String() == "" {
			t.Errorf("opcode %d has no row", op)
		}
	}
}
