package main

import (
	"math"
	"runtime"
)

func timed(work func()) float64 {
	start := cpu()
	work()
	return cpu() - start
}

// best returns the least of several measurements, which is the one that the machine disturbed least.
func best(rounds int, measure func() float64) float64 {
	least := math.Inf(1)
	for range rounds {
		runtime.GC()
		least = min(least, measure())
	}
	return least
}

// each returns the best time for one of n runs of work.
func each(n int, work func()) float64 {
	return best(10, func() float64 {
		return timed(func() {
			for range n {
				work()
			}
		}) / float64(n)
	})
}
