//go:build unix

package main

import "syscall"

// cpu returns the CPU time that this process has used, garbage collection included, in nanoseconds.
func cpu() float64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return float64(usage.Utime.Nano() + usage.Stime.Nano())
}
