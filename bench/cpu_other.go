//go:build !unix && !wasip1

package main

import "time"

var began = time.Now()

// cpu stands in for CPU time with the time that has passed, in nanoseconds.
func cpu() float64 { return float64(time.Since(began)) }
