package export

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/weft/weft/internal/tool/export/shrink"
)

// Library builds the engine that the bindings under hosts/ carry. It must run inside Weft's own module.
func Library() ([]byte, error) {
	dir, err := os.MkdirTemp("", "weft-library-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, wasmFile)
	// With no build id, an edit that changes no code gives the same bytes, and what was compiled from them can be used again.
	args := append([]string{"build", "-buildmode=c-shared", "-o", file}, append(smallFlags(), "-ldflags=-s -w -buildid=")...)
	for _, hot := range []string{"runtime", "internal/runtime/...", "internal/strconv", "iter", "unicode/utf8", "github.com/go-json-experiment/json/internal/jsonwire", module, module + "/internal/host/..."} {
		args = append(args, "-gcflags="+hot+"=")
	}
	build := exec.Command("go", append(args, module+"/cmd/weft-host")...)
	build.Env = append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("cannot build the engine: %w\n%s", err, out)
	}
	wasm, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return shrink.Module(wasm, shrink.Options{})
}
