package export

import (
	"os"
	"os/exec"
	"strings"
	"testing"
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

func TestTheCarriedSourceIsWhole(t *testing.T) {
	source, err := engineModule()
	if err != nil {
		t.Fatal(err)
	}
	format := `{{$p := .ImportPath}}{{range .GoFiles}}{{$p}}/{{.}} {{end}}{{range .EmbedFiles}}{{$p}}/{{.}} {{end}}`
	listed := output(t, append(os.Environ(), "GOOS=wasip1", "GOARCH=wasm"), "go", "list", "-tags=weft_page", "-deps", "-f", format, "../page")
	for file := range strings.FieldsSeq(listed) {
		if name, ours := strings.CutPrefix(file, module+"/"); ours && source[name] == nil && !strings.HasSuffix(name, "_test.go") {
			t.Errorf("the engine needs %s: add it to the patterns in internal/source.go", name)
		}
	}
	if deps := output(t, nil, "go", "list", "-deps", module, module+"/browser"); strings.Contains(deps, module+"/internal\n") {
		t.Error("a game that embeds Weft would carry its source")
	}
}
