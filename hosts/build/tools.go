package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// sourceDir holds the C that is written by hand.
const sourceDir = "hosts/c/src"

// tools is how C is compiled for one target.
type tools struct {
	cc, ar  []string
	version []string // the command that prints the compiler's
	flags   []string
	target  string // contains "windows", "macos" or "darwin" if it is for that system
	wabt    string // the folder of wasm-rt.h
}

func findTools(target string) (*tools, error) {
	wasm2c, err := exec.LookPath("wasm2c")
	if err == nil {
		wasm2c, err = filepath.EvalSymlinks(wasm2c)
	}
	if err != nil {
		return nil, errors.New("wasm2c is not on the PATH: scripts/host-tools installs it")
	}
	t := &tools{cc: strings.Fields(cmp.Or(os.Getenv("CC"), "cc")), ar: []string{"ar"}, target: cmp.Or(target, runtime.GOOS)}
	t.version = append(slices.Clone(t.cc), "--version")
	if target != "" {
		t.cc, t.ar = []string{"zig", "cc", "-target", target}, []string{"zig", "ar"}
		t.version = []string{"zig", "version"}
	}
	t.wabt = filepath.Join(filepath.Dir(wasm2c), "..", "include")
	// A fused multiply-add would round differently from every other build of Weft.
	t.flags = []string{"-std=gnu11", "-g0", "-DNDEBUG", "-DWEFT_BUILD", "-fPIC", "-fvisibility=hidden", "-ffp-contract=off"}
	return t, nil
}

func (t *tools) isWindows() bool { return strings.Contains(t.target, "windows") }

func (t *tools) isMac() bool {
	return strings.Contains(t.target, "macos") || strings.Contains(t.target, "darwin")
}

func run(command ...string) ([]byte, error) {
	var complaints strings.Builder
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, &complaints)
	}
	return out, nil
}

// compile compiles files side by side, each to an object in dir.
func (t *tools) compile(files []string, dir string, flags ...string) error {
	var group errgroup.Group
	group.SetLimit(runtime.NumCPU())
	for _, file := range files {
		object := filepath.Join(dir, strings.TrimSuffix(filepath.Base(file), ".c")+".o")
		group.Go(func() error {
			_, err := run(slices.Concat(t.cc, t.flags, flags, []string{"-I", sourceDir, "-I", t.wabt, "-c", file, "-o", object})...)
			return err
		})
	}
	return group.Wait()
}

func glob(dir, pattern string) []string {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read has no files, which the next step reports
	var found []string
	for _, entry := range entries {
		if matches, _ := filepath.Match(pattern, entry.Name()); matches {
			found = append(found, filepath.Join(dir, entry.Name()))
		}
	}
	return found
}

// link compiles the rest of the library, and writes it to out with the engine's objects in core.
func (t *tools) link(core, out string) error {
	work, err := os.MkdirTemp("", "weft-link-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	requests, err := run("go", "run", "./internal/protocol/gen", "-c", ".")
	if err != nil {
		return err
	}
	generated := filepath.Join(work, "requests.c")
	if err := os.WriteFile(generated, requests, 0o666); err != nil {
		return err
	}
	if err := t.compile(append(glob(sourceDir, "*.c"), generated), work, "-O2", "-Wall", "-Wextra", "-Werror", "-I", core); err != nil {
		return err
	}
	objects := append(glob(work, "*.o"), glob(core, "*.o")...)
	static := filepath.Join(out, "libweft.a")
	_ = os.Remove(static) // ar would add to one that is there
	if _, err := run(slices.Concat(t.ar, []string{"rcs", static}, objects)...); err != nil {
		return err
	}
	shared := []string{"-o", filepath.Join(out, "libweft.so"), "-Wl,-soname,libweft.so", "-Wl,--no-undefined", "-lm"}
	switch {
	case t.isWindows(): // where weft.dll would be the same file as C#'s Weft.dll
		shared = []string{"-o", filepath.Join(out, "libweft.dll"), "-Wl,--out-implib," + filepath.Join(out, "weft.lib")}
	case t.isMac():
		shared = []string{"-o", filepath.Join(out, "libweft.dylib"), "-Wl,-install_name,@rpath/libweft.dylib"}
	}
	_, err = run(slices.Concat(t.cc, []string{"-shared", "-s"}, objects, shared)...)
	return err
}
