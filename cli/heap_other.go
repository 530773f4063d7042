//go:build !linux

package cli

// askForHugePages does nothing where a program cannot ask for them.
func askForHugePages(int) {}
