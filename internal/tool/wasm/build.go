// Package wasm builds Go as WebAssembly in the one way that Weft ships it: for an exported game, for the bindings, and
// for the tests and benchmarks that stand for those.
package wasm

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/internal/tool/wasm/shrink"
)

const module = "github.com/weft/weft"

// ErrNoGo is returned when there is nothing to build with.
var ErrNoGo = errors.New("that needs Go, which is not on the PATH")

// Options says what to build.
type Options struct {
	Dir       string   // of a main package
	Command   bool     // it runs its main function and ends; otherwise it is a library, whose exports a host calls
	Page      bool     // it is for an exported game, which reads only tables of translations and can call its page
	KeepLines bool     // a stack trace has files and lines, at the price of a larger download
	Env       []string // for the go command
}

// Build returns the module, for WASI.
func Build(o Options) ([]byte, error) {
	work, err := os.MkdirTemp("", "weft-wasm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(work)
	// The linker is given one list of GODEBUG settings, so ours must hold the program's own.
	own, err := o.run("list", "-f", "{{with .DefaultGODEBUG}}{{.}},{{end}}")
	if err != nil {
		return nil, err
	}
	file := filepath.Join(work, "weft.wasm")
	if _, err := o.run("build", append(o.flags(own), "-o", file)...); err != nil {
		return nil, err
	}
	built, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return shrink.Module(built, shrink.Options{DropLines: !o.KeepLines})
}

// Recipe returns a text that changes whenever the way of building does, for the key of a cache.
func (o Options) Recipe() string { return fmt.Sprint(o.flags(""), o.Page, o.KeepLines, shrink.Version) }

// The compiler inlines only in these packages, which run for every line that is read or played, or for every entity in every frame.
// Inlining in the rest adds an eighth to the download.
var (
	hotLibraries = []string{
		"runtime", "internal/runtime/...", "internal/strconv", "iter", "unicode/utf8", "math/...", "cmp", "encoding/binary",
		"strings", "internal/stringslite", "internal/bytealg", "internal/byteorder", "internal/abi",
		"github.com/go-json-experiment/json/internal/jsonwire", module,
	}
	hotInternals = []string{
		"value", "state", "vm", "lanes", "world", "engine/...", "text", "scenery", "jsonout", "host/...",
		"event", "ir", "lower", "format/dialogue/syntax",
	}
)

func (o Options) flags(godebug string) []string {
	// With no build id, an edit that changes no code gives the same bytes, and what was compiled from them can be used again.
	linker := "-ldflags=-s -w -buildid= -X=runtime.godebugDefault=" + godebug + shrink.StopTheWorld
	flags := []string{"-trimpath", linker, "-gcflags=all=-l", "-gcflags="} // the last is for the main package
	for _, hot := range hotLibraries {
		flags = append(flags, "-gcflags="+hot+"=")
	}
	for _, hot := range hotInternals {
		flags = append(flags, "-gcflags="+module+"/internal/"+hot+"=")
	}
	if !o.Command {
		flags = append(flags, "-buildmode=c-shared")
	}
	return flags
}

func (o Options) run(command string, flags ...string) (string, error) {
	args := []string{command, "-buildvcs=false"}
	if o.Page {
		args = append(args, "-tags=weft_page")
	}
	var complaints strings.Builder
	cmd := exec.Command("go", slices.Concat(args, flags, []string{"."})...)
	cmd.Dir, cmd.Stderr, cmd.Env = o.Dir, &complaints, slices.Concat(os.Environ(), o.Env, []string{"GOOS=wasip1", "GOARCH=wasm"})
	out, err := cmd.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", ErrNoGo
	}
	if err != nil {
		return "", fmt.Errorf("%w\n%s", err, strings.TrimSpace(complaints.String()))
	}
	return strings.TrimSpace(string(out)), nil
}
