package wasm

import (
	_ "embed" // the script for Node
	"os/exec"
)

//go:embed run.mjs
var runner string

// Command returns what runs a module that was built as a command, in Node. It can read the files in and under dir.
func Command(file, dir string, args ...string) *exec.Cmd {
	// With fast calls, Node 20's WASI crashes when the memory grows.
	flags := []string{"--no-turbo-fast-api-calls", "--no-warnings", "--input-type=module", "--eval", runner, "--", file}
	cmd := exec.Command("node", append(flags, args...)...)
	cmd.Dir = dir
	return cmd
}
