package ir

import "math/bits"

// Quotient returns x / K. Below 2³², the high word of the product with the inverse is exact.
func (in *Instr) Quotient(x uint64) uint64 {
	if x < 1<<32 {
		quotient, _ := bits.Mul64(x, in.Inverse)
		return quotient
	}
	return uint64(int64(x) / int64(in.K))
}
