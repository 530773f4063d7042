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

// indexes says, for each lane, where its entity has something.
type indexes = [256]int32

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

// gather fills the lanes of a vector that have a frame, of which the first is one, and reports whether they all have the same.
func gather(v *vector, from []uint64, at []int32, first uint8) bool {
	same, apart := from[at[first]], uint64(0)
	v[everyLane] = num(same)
	out := v[:len(at)]
	for i, place := range at {
		if place := uint(uint32(place)); place < uint(len(from)) {
			out[i], apart = num(from[place]), apart|(from[place]^same)
		}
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

//go:noinline
func scatter(into []uint64, at []int32, v []float64, flip uint64) {
	v = v[:len(at)]
	for i, place := range at {
		if place := uint(uint32(place)); place < uint(len(into)) {
			into[place] = bits(v[i]) ^ flip
		}
	}
}

func scatterOne(into []uint64, at []int32, x uint64) {
	for _, place := range at {
		if place := uint(uint32(place)); place < uint(len(into)) {
			into[place] = x
		}
	}
}
