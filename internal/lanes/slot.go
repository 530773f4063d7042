package lanes

import (
	"math"

	"github.com/weft/weft/internal/ir"
)

func num(bits uint64) float64 { return math.Float64frombits(bits) }
func bits(f float64) uint64   { return math.Float64bits(f) }

// everyLane is where a vector has the value that all its lanes have, if they have the same.
const everyLane = 255

// vector holds the bits of a slot for each lane. A byte indexes it with no bounds check.
type vector = [256]float64

// indexes says, for each lane, where its entity has something, or is negative. The lanes after the last, up to a multiple of four, are like the last.
type indexes = [256]int32

// pad makes those lanes so.
func pad(at *indexes, lanes int) {
	at[lanes], at[lanes+1], at[lanes+2] = at[lanes-1], at[lanes-1], at[lanes-1]
}

// compute is an opcode that sets out in some lanes. X, y and z are the slots that it reads, and constant is its K.
type compute func(in *ir.Instr, constant float64, out, x, y, z *vector, g *group, keys []uint8)

// test is an opcode that jumps. It moves the lanes for which its condition holds from g to held, and reports whether those are the ones that jump.
// It does so with no branch, which the processor could not predict.
type test func(in *ir.Instr, constant float64, x, y *vector, g, held *group) bool

// slot is an unboxed slot of a frame, or a field, in every lane.
type slot struct {
	*vector         // nil until it is first used
	loaded  bool    // the vector is good for all lanes
	uniform bool    // they all have what is at everyLane
	spread  bool    // each has its own value at its own index
	written bool    // all are to be committed
	writers []uint8 // else, the few that are
}

// ready gives a slot a vector.
func (s *slot) ready() {
	if s.vector == nil {
		s.vector = new(vector)
	}
}

func (s *slot) reset() { s.loaded, s.written, s.writers = false, false, s.writers[:0] }

// few reports whether some lanes are so few that it pays to gather or commit only them.
func (b *batch) few(lanes int) bool { return 4*lanes < b.count }

// noteWrite notes that some lanes have something to commit.
func (b *batch) noteWrite(s *slot, g *group) {
	if !s.written && b.few(len(s.writers)+int(g.count)) {
		s.writers = append(s.writers, g.lanes()...)
	} else {
		s.written = true
	}
}

// each returns a slot's vector with a value in every lane.
func (b *batch) each(s *slot) *vector {
	if !s.spread {
		s.fill(b.count)
	}
	return s.vector
}

func (s *slot) fill(lanes int) {
	v, x := s.vector, s.vector[everyLane]
	for i, end := 0, min(lanes, width); i < end; i += 4 {
		v[i], v[i+1], v[i+2], v[i+3] = x, x, x, x
	}
	s.spread = true
}

// gatherSome fills some lanes of a vector, and reports whether they all have the same.
func gatherSome(v *vector, from []uint64, at *indexes, flip uint64, lanes []uint8) bool {
	first, apart := from[at[lanes[0]]], uint64(0)
	v[everyLane] = num(first ^ flip)
	for _, i := range lanes {
		x := from[at[i]]
		v[i], apart = num(x^flip), apart|(x^first)
	}
	return apart == 0
}

// gather fills so many lanes of a vector, and reports whether those that have a frame all have the same as one of them.
func gather(v *vector, from []uint64, at *indexes, lanes int, one uint8) bool {
	same, apart := from[at[one]], uint64(0)
	v[everyLane] = num(same)
	for i, end := 0, min(lanes, width); i < end; i += 4 {
		a, b, c, d := get(from, at[i], same), get(from, at[i+1], same), get(from, at[i+2], same), get(from, at[i+3], same)
		v[i], v[i+1], v[i+2], v[i+3] = num(a), num(b), num(c), num(d)
		apart |= (a ^ same) | (b ^ same) | (c ^ same) | (d ^ same)
	}
	return apart == 0
}

// How bits are stored: in a frame, and in a column.
const (
	asTheyAre = 0
	inverted  = ^uint64(0)
)

// span is the lanes from one up to another.
type span struct{ from, to int }

// commitSlot writes back what some lanes have written to a slot. It passes over those whose index is negative.
func (b *batch) commitSlot(s *slot, into []uint64, at *indexes, flip uint64, spans []span) {
	if !s.written {
		for _, i := range s.writers {
			if int(i) >= spans[0].from && int(i) < spans[len(spans)-1].to && !b.isSingle(i) {
				into[at[i]] = bits(s.vector[i]) ^ flip
			}
		}
		return
	}
	for _, lanes := range spans {
		if s.uniform {
			scatterOne(into, at[lanes.from:lanes.to], bits(s.vector[everyLane])^flip)
		} else {
			scatter(into, at[lanes.from:lanes.to], s.vector[lanes.from:lanes.to], flip)
		}
	}
}

// The loops below take several lanes in each pass, since going round costs as much as the work on one.

func scatter(into []uint64, at []int32, v []float64, flip uint64) {
	v = v[:len(at)]
	i := 0
	for ; i < len(at)-3; i += 4 {
		put(into, at[i], bits(v[i])^flip)
		put(into, at[i+1], bits(v[i+1])^flip)
		put(into, at[i+2], bits(v[i+2])^flip)
		put(into, at[i+3], bits(v[i+3])^flip)
	}
	for ; i < len(at); i++ {
		put(into, at[i], bits(v[i])^flip)
	}
}

func scatterOne(into []uint64, at []int32, x uint64) {
	for _, place := range at {
		put(into, place, x)
	}
}

// put writes at an index, unless that is negative.
func put(into []uint64, index int32, x uint64) {
	if i := uint(uint32(index)); i < uint(len(into)) {
		into[i] = x
	}
}

// get reads at an index. For one that is negative it gives otherwise.
func get(from []uint64, index int32, otherwise uint64) uint64 {
	if i := uint(uint32(index)); i < uint(len(from)) {
		return from[i]
	}
	return otherwise
}
