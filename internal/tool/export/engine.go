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
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"
	"testing/fstest"
	_ "unsafe" // for go:linkname

	"github.com/natefinch/atomic"

	"github.com/weft/weft/internal"
	"github.com/weft/weft/internal/tool/wasm"
)

const module = "github.com/weft/weft"

// wasmFile is the engine's name, in an export and in the cache.
const wasmFile = "weft.wasm"

// Engine is the engine as WebAssembly.
type Engine struct {
	Wasm []byte
	Own  bool // it is a game's own, with its verbs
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
	cache := cacheFile(source)
	if kept, err := os.ReadFile(cache); err == nil {
		return &Engine{Wasm: kept}, nil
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
	built, err := build(wasm.Options{Dir: filepath.Join(dir, enginePackage), Env: []string{"GOFLAGS=-mod=mod", "GOWORK=off", "GONOSUMDB=*"}})
	if err != nil {
		return nil, err
	}
	if cache != "" && os.MkdirAll(filepath.Dir(cache), 0o755) == nil {
		_ = atomic.WriteFile(cache, bytes.NewReader(built)) // without a cache, the next export builds it again
	}
	return &Engine{Wasm: built}, nil
}

// OwnEngine builds the main package in a folder, which calls browser.Main.
func OwnEngine(dir string) (*Engine, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder: --engine takes that of a Go main package", dir)
	}
	built, err := build(wasm.Options{Dir: dir, KeepLines: true}) // a verb's panic is worth its line
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(built, []byte("internal/tool/page.Open")) { // which the linker keeps only then
		return nil, fmt.Errorf("%s is not a main package that calls browser.Main", dir)
	}
	return &Engine{Wasm: built, Own: true}, nil
}

func build(o wasm.Options) ([]byte, error) {
	o.Page = true
	built, err := wasm.Build(o)
	switch {
	case err == nil:
		return built, nil
	case errors.Is(err, wasm.ErrNoGo):
		err = fmt.Errorf("%w; a release archive of weft has the standard engine inside", err)
	case strings.Contains(err.Error(), "syscall/js"):
		err = fmt.Errorf("%w\nThe engine is built for WASI, which has no syscall/js: call the page with browser.Call", err)
	}
	return nil, fmt.Errorf("cannot build the browser's engine: %w", err)
}

// cacheFile returns where the engine of this source is kept, or "" if the user has no cache folder.
func cacheFile(source fstest.MapFS) string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	sum := sha256.New()
	fmt.Fprintln(sum, wasm.Options{Page: true}.Recipe())
	for _, name := range slices.Sorted(maps.Keys(source)) {
		fmt.Fprintf(sum, "%s %d\n%s", name, len(source[name].Data), source[name].Data)
	}
	return filepath.Join(cache, "weft", fmt.Sprintf("engine-%x", sum.Sum(nil)[:8]), wasmFile)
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
