package export

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weft/weft/internal/tool/export/shrink"
)

func output(t *testing.T, env []string, name string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.Command(name, args...)
	cmd.Env, cmd.Stderr = env, &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s %v: %v\n%s", name, args, err, &stderr)
	}
	return string(out)
}

// The WebAssembly side is compiled and shrunk as an export's engine is.
func TestWebAssemblyGivesTheSameEventsAndSaves(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("Node runs the WebAssembly, and is not installed")
	}
	const cases, tracer = "../../../testdata/cases", "./testdata/tracer"
	wasm := filepath.Join(t.TempDir(), "tracer.wasm")
	output(t, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), "go", slices.Concat([]string{"build", "-o", wasm}, smallFlags(), []string{tracer})...)
	shrunk, err := shrink.Module([]byte(read(t, wasm)), shrink.Options{DropLines: true})
	if err != nil {
		t.Fatal(err)
	}
	write(t, wasm, string(shrunk))
	loader := filepath.Join(strings.TrimSpace(output(t, nil, "go", "env", "GOROOT")), "lib", "wasm", "wasm_exec_node.js")

	native := strings.Split(output(t, nil, "go", "run", tracer, cases), "\n")
	inWasm := strings.Split(output(t, []string{}, "node", "--stack-size=8192", loader, wasm, cases), "\n") // the loader has room for few variables
	name, count := "", 0
	for i, line := range native {
		if strings.HasPrefix(line, "case ") {
			name, count = line, count+1
		}
		if i >= len(inWasm) || inWasm[i] != line {
			t.Fatalf("%s\nnative: %s\nwasm:   %s", name, line, inWasm[min(i, len(inWasm)-1)])
		}
	}
	if count < 200 || len(inWasm) != len(native) {
		t.Errorf("%d cases gave %d lines natively and %d as WebAssembly", count, len(native), len(inWasm))
	}
	t.Logf("%d cases, %d lines", count, len(native))
}

func TestTheCarriedSourceIsWhole(t *testing.T) {
	source, err := engineModule()
	if err != nil {
		t.Fatal(err)
	}
	format := `{{$p := .ImportPath}}{{range .GoFiles}}{{$p}}/{{.}} {{end}}{{range .EmbedFiles}}{{$p}}/{{.}} {{end}}`
	listed := output(t, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), "go", "list", "-deps", "-f", format, "../page")
	for file := range strings.FieldsSeq(listed) {
		if name, ours := strings.CutPrefix(file, module+"/"); ours && source[name] == nil && !strings.HasSuffix(name, "_test.go") {
			t.Errorf("the engine needs %s: add it to the patterns in internal/source.go", name)
		}
	}
	if deps := output(t, nil, "go", "list", "-deps", module, module+"/browser"); strings.Contains(deps, module+"/internal\n") {
		t.Error("a game that embeds Weft would carry its source")
	}
}
