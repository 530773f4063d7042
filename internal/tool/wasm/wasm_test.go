package wasm

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func output(t *testing.T, cmd *exec.Cmd) []string {
	t.Helper()
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd.Path, err, &stderr)
	}
	return strings.Split(string(out), "\n")
}

// compare runs a command in a folder, natively and as it would ship. It returns the lines that both printed.
func compare(t *testing.T, o Options, dir string) []string {
	t.Helper()
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("Node runs the WebAssembly, and is not installed")
	}
	o.Command = true
	module, err := Build(o)
	if err != nil {
		t.Fatal(err)
	}
	if freshCall := []byte("\x20\x00\x41\xff\xff\x03\x4b"); bytes.Count(module, freshCall) < 1000 {
		t.Error("its functions were not rewritten")
	}
	file, program := filepath.Join(t.TempDir(), "program.wasm"), filepath.Join(t.TempDir(), "program.exe")
	if err := os.WriteFile(file, module, 0o666); err != nil {
		t.Fatal(err)
	}
	output(t, exec.Command("go", "build", "-o", program, o.Dir))
	run := exec.Command(program)
	run.Dir = dir
	native, shipped := output(t, run), output(t, Command(file, dir))
	for i := range max(len(native), len(shipped)) {
		if i >= len(native) || i >= len(shipped) || native[i] != shipped[i] {
			t.Fatalf("after %q\nnative: %q\nwasm:   %q", native[max(0, i-3):i], native[i:min(i+1, len(native))], shipped[i:min(i+1, len(shipped))])
		}
	}
	return native
}

func TestTheCasesGiveTheSameEventsAndSaves(t *testing.T) {
	lines := compare(t, Options{Dir: "./testdata/tracer"}, "../../../testdata/cases")
	if cases := strings.Count(strings.Join(lines, "\n"), "\ncase "); cases < 200 {
		t.Errorf("only %d cases ran", cases)
	}
}

func TestRewrittenCodeResumesPanicsAndFinishesEachCollection(t *testing.T) {
	for _, keepLines := range []bool{false, true} {
		if lines := compare(t, Options{Dir: "./testdata/shapes", KeepLines: keepLines}, "."); len(lines) != 5 {
			t.Errorf("it printed %q", lines)
		}
	}
}
