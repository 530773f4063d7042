package cli

import "runtime/debug"

// The sizes that suit the heap to loading a project. Memory that is never touched is not really used.
const (
	ballastSize  = 16 << 20
	hugePageRoom = 64 << 20
)

// prepareHeap makes loading quicker, which is most of the time that a command takes. The caller must keep the ballast alive:
// it counts as data in use, so that the collector does not run again and again while the heap is small.
func prepareHeap() (ballast []byte) {
	percent := debug.SetGCPercent(-1)
	defer debug.SetGCPercent(percent)
	// The first collection frees this room, and the project is then loaded into it.
	// On small pages, a third of the time to load goes on taking them from the system one by one.
	askForHugePages(hugePageRoom)
	return make([]byte, ballastSize)
}
