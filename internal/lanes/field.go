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
		f.gaps = gatherCells(f.vector, w.WholeColumn(column), b.row, b.count)
	default:
		gatherSome(f.vector, w.WholeColumn(column), b.row, inverted, g.lanes())
		f.gaps = true // there may be
	}
	if f.gaps {
		b.dropIf(g, func(i uint8) bool { return bits(f.vector[i]) == gap })
	}
	return f
}

// gatherCells fills so many lanes of a vector from a column, and reports whether one has a gap.
func gatherCells(v *vector, column []uint64, rows *indexes, lanes int) bool {
	gaps := false
	for i, end := 0, min(lanes, width); i < end; i += 4 {
		a, b, c, d := column[uint32(rows[i])], column[uint32(rows[i+1])], column[uint32(rows[i+2])], column[uint32(rows[i+3])]
		v[i], v[i+1], v[i+2], v[i+3] = num(^a), num(^b), num(^c), num(^d)
		gaps = gaps || a == 0 || b == 0 || c == 0 || d == 0
	}
	return gaps
}

func (b *batch) setField(from *slot, in *ir.Instr, g *group) {
	f := b.field(in.B, g, true)
	b.noteWrite(&f.slot, g)
	if !setCells(f.vector, b.each(from), g.lanes()) {
		b.dropIf(g, func(i uint8) bool { return !state.Finite(f.vector[i]) })
	}
}

// setCells copies numbers as a column takes them. It reports true only if it takes all of them.
func setCells(out, in *vector, lanes []uint8) bool {
	var sum float64 // which is not finite if one of them is not
	_, _ = out[0], in[0]
	for ; len(lanes) >= 4; lanes = lanes[4:] {
		a, b, c, d := in[lanes[0]], in[lanes[1]], in[lanes[2]], in[lanes[3]]
		out[lanes[0]], out[lanes[1]], out[lanes[2]], out[lanes[3]] = state.Cell(a), state.Cell(b), state.Cell(c), state.Cell(d)
		sum += (a + b) + (c + d)
	}
	for _, i := range lanes {
		out[i], sum = state.Cell(in[i]), sum+in[i]
	}
	return state.Finite(sum)
}
