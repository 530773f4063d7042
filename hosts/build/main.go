// Command build makes the engine for the bindings: weft.wasm, and from that the C library, shared and static.
//
// Run it from the repository's root. The C library needs wabt's wasm2c, and cc or, for another target, zig.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"

	"github.com/weft/weft/internal/tool/wasm"
)

func main() {
	out := flag.String("o", "dist/hosts", "the folder to write to")
	target := flag.String("target", "", "a target of zig's, such as x86_64-windows-gnu; by default cc builds for this machine")
	wasmOnly := flag.Bool("wasm", false, "build only weft.wasm")
	given := flag.String("from", "", "a weft.wasm to start from, in place of building one")
	flag.Parse()
	log.SetFlags(0)
	if err := build(*out, *target, *given, *wasmOnly); err != nil {
		log.Fatal(err)
	}
}

func build(out, target, given string, wasmOnly bool) error {
	module, err := engine(given)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(out, "weft.wasm"), module, 0o666); err != nil || wasmOnly {
		return err
	}
	tools, err := findTools(target)
	if err != nil {
		return err
	}
	core, err := tools.core(module)
	if err != nil {
		return err
	}
	return tools.link(core, out)
}

func engine(given string) ([]byte, error) {
	if given != "" {
		return os.ReadFile(given)
	}
	return wasm.Build(wasm.Options{Dir: "cmd/weft-host"})
}
