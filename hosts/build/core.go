package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// keptBuilds is how many compiled engines the cache keeps. Each takes about 15 MB.
const keptBuilds = 12

// coreFlags is how the output of wasm2c is compiled.
var coreFlags = []string{"-O1", "-w", "-include", filepath.Join(sourceDir, "config.h")}

// core returns a folder with the engine compiled to objects, and its header.
// That takes minutes, so it is kept in the user's cache folder under a hash of all that it depends on.
func (t *tools) core(wasm []byte) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	cache = filepath.Join(cache, "weft", "hosts")
	key, err := t.hash(wasm)
	if err != nil {
		return "", err
	}
	dir := filepath.Join(cache, key)
	if os.Chtimes(dir, time.Now(), time.Now()) == nil {
		return dir, nil
	}
	log.Printf("Compiling the engine as C for %s. This takes a few minutes, and is kept until the engine changes.", t.target)
	if err := os.MkdirAll(cache, 0o777); err != nil {
		return "", err
	}
	work, err := os.MkdirTemp(cache, "work-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work)
	if err := t.translate(wasm, work); err != nil {
		return "", err
	}
	if err := os.Rename(work, dir); err != nil && len(glob(dir, "*.o")) == 0 { // another build may have got there first
		return "", err
	}
	prune(cache)
	return dir, nil
}

func (t *tools) hash(wasm []byte) (string, error) {
	translator, err1 := run("wasm2c", "--version")
	compiler, err2 := run(t.version...)
	config, err3 := os.ReadFile(filepath.Join(sourceDir, "config.h"))
	tuning, err4 := os.ReadFile(filepath.Join(sourceDir, "tuning.h"))
	compiler, _, _ = bytes.Cut(compiler, []byte("\n")) // later lines may say where it is installed
	sum := sha256.New()
	fmt.Fprintf(sum, "%q %q %q %q %q %q %q", t.cc, t.flags, coreFlags, translator, compiler, config, tuning)
	sum.Write(wasm)
	return fmt.Sprintf("%x", sum.Sum(nil)[:10]), errors.Join(err1, err2, err3, err4)
}

// translate leaves the engine's objects and its header in dir.
func (t *tools) translate(wasm []byte, dir string) error {
	const pieces = "16" // to compile side by side
	input, macros := filepath.Join(dir, "weftcore.wasm"), filepath.Join(dir, "weftcore-impl.h")
	if err := os.WriteFile(input, wasm, 0o666); err != nil {
		return err
	}
	if _, err := run("wasm2c", "--module-name", "weftcore", "--num-outputs", pieces, input, "-o", filepath.Join(dir, "weftcore.c")); err != nil {
		return err
	}
	own, err := os.ReadFile(macros)
	if err != nil {
		return err
	}
	if err := os.WriteFile(macros, append(own, "\n#include \"tuning.h\"\n"...), 0o666); err != nil {
		return err
	}
	files := glob(dir, "*.c")
	if err := t.compile(files, dir, coreFlags...); err != nil {
		return err
	}
	for _, file := range append(files, input, macros) {
		err = errors.Join(err, os.Remove(file))
	}
	return err
}

// prune removes all but the builds that were used last.
func prune(cache string) {
	used := func(dir string) time.Time {
		if info, err := os.Stat(dir); err == nil {
			return info.ModTime()
		}
		return time.Time{}
	}
	builds := glob(cache, "*")
	slices.SortFunc(builds, func(a, b string) int { return used(b).Compare(used(a)) })
	for _, old := range builds[min(keptBuilds, len(builds)):] {
		_ = os.RemoveAll(old) // the next build tries again
	}
}
