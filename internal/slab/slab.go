// Package slab cuts many small values from few allocations. It suits values that are all dropped at about the same time.
package slab

import "slices"

// largest is about the most values that one allocation holds, unless more are asked for at once.
const largest = 256

// Of hands out zero values. Its allocations start small and double, so little is wasted on a short job. Its zero value is ready.
type Of[T any] struct {
	chunk []T
	used  int
}

// Take returns n values. Appending to them never touches any others.
func (s *Of[T]) Take(n int) []T {
	if s.used+n > len(s.chunk) {
		room := slices.Grow([]T(nil), max(n, min(2*len(s.chunk), largest))) // with all that the allocator rounds it up to
		s.chunk, s.used = room[:cap(room)], 0
	}
	s.used += n
	return s.chunk[s.used-n : s.used : s.used]
}

// New returns one value.
func (s *Of[T]) New() *T { return &s.Take(1)[0] }

// Append is the built-in append, except that a list's first value is taken from the slab.
func (s *Of[T]) Append(list []T, v T) []T {
	if list == nil {
		list = s.Take(1)[:0]
	}
	return append(list, v)
}
