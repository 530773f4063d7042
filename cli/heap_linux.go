package cli

import "syscall"

// askForHugePages asks the system to back a new stretch of the heap with huge pages, as many do unasked.
func askForHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // without them, loading is only slower
}
