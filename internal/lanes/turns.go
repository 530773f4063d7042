package lanes

import mathbits "math/bits"

// maxTurns is the most turns in a round, of all graphs together.
const maxTurns = 2048

// turnSet is a set of numbers below maxTurns.
type turnSet struct {
	words [maxTurns / 64]uint64
	used  bool // it may have a member
}

func (s *turnSet) clear() {
	if s.used {
		*s = turnSet{}
	}
}

func (s *turnSet) fill() {
	for i := range s.words {
		s.words[i] = ^uint64(0)
	}
	s.used = true
}

func (s *turnSet) add(i int) {
	s.words[uint(i)/64] |= 1 << (uint(i) % 64)
	s.used = true
}

func (s *turnSet) remove(i int)   { s.words[uint(i)/64] &^= 1 << (uint(i) % 64) }
func (s *turnSet) has(i int) bool { return s.words[uint(i)/64]>>(uint(i)%64)&1 != 0 }

// next returns the first member from i on, or end if there is none before that.
func (s *turnSet) next(i, end int) int {
	for ; s.used && i < end; i = (i/64 + 1) * 64 {
		if later := s.words[i/64] >> (i % 64); later != 0 {
			return min(end, i+mathbits.TrailingZeros64(later))
		}
	}
	return end
}
