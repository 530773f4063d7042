package cli

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/weft/weft/internal/sketch"
)

type outcome struct {
	stdout, stderr string
	status         int
}

// weftIn runs a command line in a folder.
func weftIn(t *testing.T, dir string, args ...string) outcome {
	t.Helper()
	t.Chdir(dir)
	var stdout, stderr bytes.Buffer
	status := run(args, &env{stdin: strings.NewReader(""), stdout: &stdout, stderr: &stderr})
	return outcome{stdout.String(), stderr.String(), status}
}

// onDisk writes files, given as a name and then its contents, to a new folder.
func onDisk(t *testing.T, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, sketch.Folder(files...)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestBadInputIsALocatedError(t *testing.T) {
	for _, c := range []struct {
		name, path string
		files      []string
		want       string
	}{
		{"missing path", "scirpt.txt", []string{"script.txt", "Hello."}, `did you mean "script.txt"?`},
		{"empty folder", ".", nil, "the project has no script"},
		{"empty file", "script.txt", []string{"script.txt", ""}, "script.txt:1"},
		{"binary file", "script.txt", []string{"script.txt", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"}, "script.txt:3:1: error: this is not a text file"},
		{"malformed nodes", "story.json", []string{"story.json", "{\"nodes\": [\n{\"text\": \"Hi\" \"id\": 1}]}"}, "story.json:2:15"},
		{"malformed settings", ".", []string{"script.txt", "Hello.", "weft.json", `{"title": `}, "weft.json:1"},
		{"malformed scene", "a.esscene", []string{"a.esscene", `{"entities": [}`}, "a.esscene:1:15"},
		{"endless calls", ".", []string{"script.txt", "# a\n[call a]"}, "called from script.txt:2, node a, 20 times"},
		{"no script at all", "logo.svg", []string{"logo.svg", "<svg/>"}, "this is not a script, a graph or a scene"},
	} {
		for _, command := range []string{"trace", "play"} {
			t.Run(command+" "+c.name, func(t *testing.T) {
				t.Setenv("XDG_DATA_HOME", t.TempDir())
				got := weftIn(t, onDisk(t, c.files...), command, c.path)
				if got.status != exitFailed || !strings.Contains(got.stderr, c.want) {
					t.Errorf("exit status %d, and the error\n%s\nwant status 1 and %q", got.status, got.stderr, c.want)
				}
			})
		}
	}
}

func TestAWrongCommandLineIsStatus2(t *testing.T) {
	dir := onDisk(t, "script.txt", "Hello.")
	for _, line := range []string{
		"dance", "trace . --choose one", "trace . --choose @absent.txt", "trace . --set gold", "trace . --at soon",
		"trace . --events lines", "trace . --ticks=-1", "trace . --dt NaN",
	} {
		if got := weftIn(t, dir, strings.Fields(line)...); got.status != exitUsage || got.stdout != "" || got.stderr == "" {
			t.Errorf("weft %s gives %+v", line, got)
		}
	}
}
