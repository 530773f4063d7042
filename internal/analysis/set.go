package analysis

import (
	"math/bits"
	"slices"
)

// Set is a set of small numbers, as bits. Words past its end are zero.
type Set []uint64

// Has reports whether i is in the set.
func (s Set) Has(i int32) bool { return i >= 0 && int(i/64) < len(s) && s[i/64]>>(i%64)&1 != 0 }

// All yields the members in rising order.
func (s Set) All(yield func(int32) bool) {
	for w, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(int32(64*w + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

// Join adds the members of another set.
func (s *Set) Join(other Set) {
	s.grow(len(other))
	for w, word := range other {
		(*s)[w] |= word
	}
}

func (s *Set) grow(words int) {
	for len(*s) < words {
		*s = append(*s, 0)
	}
}

// Add adds a member.
func (s *Set) Add(i int32) {
	s.grow(int(i/64) + 1)
	(*s)[i/64] |= 1 << (i % 64)
}

func (s Set) remove(i int32) {
	if s.Has(i) {
		s[i/64] &^= 1 << (i % 64)
	}
}

func (s Set) trimmed() Set {
	for len(s) > 0 && s[len(s)-1] == 0 {
		s = s[:len(s)-1]
	}
	return s
}

// Minus returns a new set of the members that another lacks.
func (s Set) Minus(other Set) Set {
	out := slices.Clone(s)
	for w := range min(len(s), len(other)) {
		out[w] &^= other[w]
	}
	return out
}

// Meets reports whether two sets have a member in common.
func (s Set) Meets(other Set) bool {
	for w := range min(len(s), len(other)) {
		if s[w]&other[w] != 0 {
			return true
		}
	}
	return false
}

// Slots is a set of variables: shared slots by their [Live.Bit], and the slots of one frame.
type Slots struct{ Shared, Frame Set }

// Join adds the members of another.
func (s *Slots) Join(other Slots) {
	s.Shared.Join(other.Shared)
	s.Frame.Join(other.Frame)
}

// keep returns a set that may be stored with the members of s: one of those given if it is equal, and else a copy.
func keep(s Set, like ...Set) Set {
	s = s.trimmed()
	if i := slices.IndexFunc(like, func(other Set) bool { return slices.Equal(s, other) }); i >= 0 {
		return like[i]
	}
	return slices.Clone(s)
}
