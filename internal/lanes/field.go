package lanes

import (
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
)

// field is a column of the world, in every lane.
type field struct {
	slot
	column int32
	gaps   bool // some lane's entity has nothing in it
}

// gap is what such a lane holds: an empty cell, inverted as every cell is.
const gap = inverted

// field returns a column, good for the lanes of a group, and drops those that have nothing in it.
// Unless whole is set, it may be good for no others.
func (b *batch) field(column int32, g *group, whole bool) *field {
	w := b.r.World
	if b.fields == nil {
		b.fields = make([]*field, len(w.Columns))
	}
	if b.fields[column] == nil {
		b.fields[column] = &field{slot: slot{vector: new(vector), spread: true}, column: column}
	}
	f := b.fields[column]
	switch {
	case f.loaded:
	case whole || !b.few(int(g.count)):
		f.loaded, b.used = true, append(b.used, f)
		f.gaps = gatherCells(f.vector, w.WholeColumn(column), b.row[:b.count])
	default:
		gatherSome(f.vector, w.WholeColumn(column), b.row, inverted, g.lanes())
		f.gaps = true // there may be
	}
	if f.gaps {
		b.dropIf(g, func(i uint8) bool { return bits(f.vector[i]) == gap })
	}
	return f
}

// gatherCells fills a vector from some rows of a column, and reports whether one has a gap.
func gatherCells(v *vector, column []uint64, rows []int32) bool {
	least, out := ^uint64(0), v[:len(rows)]
	for i, row := range rows {
		cell := column[uint32(row)]
		out[i], least = num(^cell), min(least, cell)
	}
	return least == 0
}

func (b *batch) setField(from *slot, in *ir.Instr, g *group) {
	f := b.field(in.B, g, true)
	b.noteWrite(&f.slot, g)
	if !setCells(f.vector, b.each(from), g.lanes()) {
		b.dropIf(g, func(i uint8) bool { return !state.Finite(f.vector[i]) })
	}
}

// setCells copies numbers as a column takes them, and reports whether it takes all of them.
func setCells(out, in *vector, lanes []uint8) bool {
	finite := true
	_, _ = out[0], in[0]
	for _, i := range lanes {
		x := in[i]
		out[i] = state.Cell(x)
		if !state.Finite(x) {
			finite = false
		}
	}
	return finite
}
