package lanes

import (
	"math"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
)

// field is a column of the world, in every lane. A lane whose entity has no such field there holds what is not a number.
type field struct {
	slot
	column int32
	gaps   bool // some lane has none
}

// field returns a column, gathering it if need be, and drops the lanes of a group that have nothing in it.
func (b *Batch) field(column int32, g *group) *field {
	if b.fields == nil {
		b.fields = make([]*field, len(b.r.Cells.Columns))
	}
	if b.fields[column] == nil {
		b.fields[column] = &field{slot: newSlots(1)[0], column: column}
	}
	f := b.fields[column]
	if !f.loaded {
		f.loaded, f.spread, b.used = true, true, append(b.used, f)
		f.gaps = gatherCells(f.vector, b.r.Cells.Columns[column], &b.rows, b.root.lanes)
	}
	if f.gaps {
		b.drop(g, func(i uint8) bool { return math.IsNaN(f.vector[i]) })
	}
	return f
}

// gatherCells fills a vector from a column, and reports whether that has a gap.
func gatherCells(v *vector, column []uint64, rows *[256]int32, lanes []uint8) bool {
	gaps := false
	_, _ = v[0], rows[0]
	for _, i := range lanes {
		if row := uint(uint32(rows[i])); row < uint(len(column)) && column[row] != 0 {
			v[i] = num(^column[row])
		} else {
			v[i], gaps = math.NaN(), true
		}
	}
	return gaps
}

func (b *Batch) setField(from *slot, in *ir.Instr, g *group) {
	f := b.field(in.B, g)
	f.written = true
	if !setCells(f.vector, b.each(from), g.lanes) {
		b.drop(g, func(i uint8) bool { return !state.Finite(f.vector[i]) })
	}
}

// setCells copies numbers as a column takes them, and reports whether it takes all of them.
func setCells(out, in *vector, lanes []uint8) bool {
	finite := true
	_, _ = out[0], in[0]
	for _, i := range lanes {
		out[i] = state.Cell(in[i])
		if !state.Finite(in[i]) {
			finite = false
		}
	}
	return finite
}

func (b *Batch) commitFields(lanes []uint8) {
	for _, f := range b.used {
		if f.written {
			scatterCells(b.r.Cells.Columns[f.column], &b.rows, f.vector, lanes)
		}
	}
}

func scatterCells(column []uint64, rows *[256]int32, v *vector, lanes []uint8) {
	_, _ = v[0], rows[0]
	for _, i := range lanes {
		if x := v[i]; !math.IsNaN(x) {
			column[uint32(rows[i])] = ^bits(x)
		}
	}
}
