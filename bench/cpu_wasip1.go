package main

// cpu returns the CPU time that Node has used, in nanoseconds.
//
//go:wasmimport bench cpu
func cpu() float64
