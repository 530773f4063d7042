package slab

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestListsStartAsZeroAndNeverOverlap(t *testing.T) {
	var s Of[int]
	var lists, want [][]int
	random := rand.New(rand.NewPCG(1, 2))
	for i := 1; i <= 2000; i++ {
		size := random.IntN(4)
		if i%500 == 0 {
			size = 3 * largest
		}
		list := s.Take(size)
		if !slices.Equal(list, make([]int, size)) {
			t.Fatalf("list %d starts as %v", i, list)
		}
		copy(list, slices.Repeat([]int{i}, size))
		*s.New() = -1
		lists = append(lists, s.Append(list, i), s.Append(s.Append(nil, i), i))
		want = append(want, slices.Repeat([]int{i}, size+1), []int{i, i})
	}
	if !slices.EqualFunc(lists, want, slices.Equal) {
		t.Error("one list has written over another")
	}
}
