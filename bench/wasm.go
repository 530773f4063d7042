package main

import (
	"os"
	"path/filepath"

	"github.com/weft/weft/internal/tool/wasm"
)

// wasmRows is the rows that -wasm runs unless it is told others.
const wasmRows = `^(graph (movers|compute)|novel|novel, source.*|StoryFlow logic)$`

// runAsWebAssembly builds this program with the flags and the rewriting that the engine ships with, and runs it in Node.
func runAsWebAssembly(args ...string) {
	dir := must(os.MkdirTemp("", "weft-bench"))
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "bench.wasm")
	check(os.WriteFile(file, must(wasm.Build(wasm.Options{Dir: ".", Command: true})), 0o666))
	node := wasm.Command(file, ".", args...)
	node.Stdout, node.Stderr = os.Stdout, os.Stderr
	check(node.Run())
}
