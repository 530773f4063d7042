package export

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing/fstest"
	_ "unsafe" // for go:linkname

	"github.com/natefinch/atomic"

	"github.com/weft/weft/internal"
	"github.com/weft/weft/internal/tool/export/shrink"
)

const module = "github.com/weft/weft"

// The engine's files, in an export and in the cache.
const (
	wasmFile   = "weft.wasm"
	loaderFile = "wasm_exec.js"
)

// Engine is the engine as WebAssembly, with the loader of the Go release that built it.
type Engine struct {
	Wasm, Loader []byte
	Own          bool // it is a game's own, with its verbs
}

// StandardEngine returns the engine with only the built-in verbs. A release has it
// inside. Any other build makes it once from the source that it carries, and says so on progress.
func StandardEngine(progress io.Writer) (*Engine, error) {
	if prebuilt != nil {
		return prebuilt, nil
	}
	source, err := engineModule()
	if err != nil {
		return nil, err
	}
	cache := cacheDir(source)
	if e, err := readEngine(cache); err == nil {
		return e, nil
	}
	fmt.Fprintln(progress, "Building the browser's engine with Go. This is done once, and may take a minute.")
	dir, err := os.MkdirTemp("", "weft-engine-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := os.CopyFS(dir, source); err != nil {
		return nil, err
	}
	// go.sum pins each library's contents to what this binary was built from, so there is nothing to ask a checksum database.
	e, err := build(filepath.Join(dir, enginePackage), shrink.Options{DropLines: true}, "GOFLAGS=-mod=mod", "GOWORK=off", "GONOSUMDB=*")
	if err == nil && cache != "" {
		_ = e.keep(cache) // without a cache, the next export builds it again
	}
	return e, err
}

// OwnEngine builds the main package in a folder, which calls browser.Main.
func OwnEngine(dir string) (*Engine, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder: --engine takes that of a Go main package", dir)
	}
	e, err := build(dir, shrink.Options{}) // a verb's panic is worth its line
	if err != nil {
		return nil, err
	}
	e.Own = true
	return e, nil
}

func build(dir string, o shrink.Options, env ...string) (*Engine, error) {
	run := func(args ...string) (string, error) {
		var stderr strings.Builder
		cmd := exec.Command("go", args...)
		cmd.Dir, cmd.Stderr, cmd.Env = dir, &stderr, slices.Concat(os.Environ(), env, []string{"GOOS=js", "GOARCH=wasm"})
		out, err := cmd.Output()
		if errors.Is(err, exec.ErrNotFound) {
			err = errors.New("building the browser's engine needs Go, which is not on the PATH; a release archive of weft has the standard engine inside")
		} else if err != nil {
			err = fmt.Errorf("cannot build the browser's engine: %w\n%s", err, strings.TrimSpace(stderr.String()))
		}
		return strings.TrimSpace(string(out)), err
	}
	root, err := run("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	out, err := os.MkdirTemp("", "weft-wasm-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(out)
	wasm := filepath.Join(out, wasmFile)
	if _, err := run(slices.Concat([]string{"build", "-o", wasm}, smallFlags(), []string{"."})...); err != nil {
		return nil, err
	}
	e, err := readFiles(wasm, filepath.Join(root, "lib", "wasm", loaderFile))
	if err != nil {
		return nil, err
	}
	e.Wasm, err = shrink.Module(e.Wasm, o)
	if err != nil || !bytes.Contains(e.Wasm, []byte("weftReady")) {
		return nil, fmt.Errorf("%s is not a main package that calls browser.Main", dir)
	}
	return e, nil
}

func readEngine(dir string) (*Engine, error) {
	if dir == "" {
		return nil, fs.ErrNotExist
	}
	return readFiles(filepath.Join(dir, wasmFile), filepath.Join(dir, loaderFile))
}

func readFiles(wasm, loader string) (e *Engine, err error) {
	e = new(Engine)
	e.Wasm, err = os.ReadFile(wasm)
	if err == nil {
		e.Loader, err = os.ReadFile(loader)
	}
	return e, err
}

func (e *Engine) keep(dir string) error {
	return errors.Join(os.MkdirAll(dir, 0o755),
		atomic.WriteFile(filepath.Join(dir, loaderFile), bytes.NewReader(e.Loader)),
		atomic.WriteFile(filepath.Join(dir, wasmFile), bytes.NewReader(e.Wasm)))
}

// cacheDir returns where the engine of this source is kept, or "" if the user has no cache folder.
func cacheDir(source fstest.MapFS) string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	sum := sha256.New()
	fmt.Fprintln(sum, smallFlags(), shrink.Version)
	for _, name := range slices.Sorted(maps.Keys(source)) {
		fmt.Fprintf(sum, "%s %d\n%s", name, len(source[name].Data), source[name].Data)
	}
	return filepath.Join(cache, "weft", fmt.Sprintf("engine-%x", sum.Sum(nil)[:8]))
}

// rootSource returns the files of package weft. See source.go there.
//
//go:linkname rootSource github.com/weft/weft.ownSource
func rootSource() embed.FS

// enginePackage is the folder of the main package in that module.
const enginePackage = "engine"

// engineModule returns a module that holds the engine's main package. It asks for the versions of libraries that this binary has.
func engineModule() (fstest.MapFS, error) {
	files := fstest.MapFS{enginePackage + "/main.go": {Data: []byte("package main\n\nimport \"" + module + "/internal/tool/page\"\n\nfunc main() { page.Main(nil) }\n")}}
	var all []byte
	add := func(dir string, source embed.FS) error {
		return fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") {
				return err
			}
			data, err := source.ReadFile(name)
			files[dir+name], all = &fstest.MapFile{Data: data}, append(all, data...)
			return err
		})
	}
	err := errors.Join(add("", rootSource()), add("internal/", internal.Source))
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return nil, errors.New("this binary does not record its libraries, so it cannot build the browser's engine")
	}
	mod, sum := []byte("module "+module+"\n\ngo 1.26.0\n\n"), []byte{}
	for _, dep := range info.Deps {
		if dep.Path == module || !bytes.Contains(all, []byte(`"`+dep.Path)) {
			continue
		}
		mod = fmt.Appendf(mod, "require %s %s\n", dep.Path, dep.Version)
		if dep.Sum != "" {
			sum = fmt.Appendf(sum, "%s %s %s\n", dep.Path, dep.Version, dep.Sum)
		}
	}
	files["go.mod"], files["go.sum"] = &fstest.MapFile{Data: mod}, &fstest.MapFile{Data: sum}
	return files, err
}
