package cli

import (
	"os"
	"strings"
	"testing"
)

func TestImport(t *testing.T) {
	enterProject(t, map[string]string{"src/a.ink": "Hello.\n", "src/odd.ink": "Hi.\n{CHOICE_COUNT()}", "src/bad.ink": "-> nowhere"})
	for range 2 {
		wantPlayed(t, "", "import src/a.ink --out game", 0, "Wrote 2 files to game.\n")
	}
	wantPlayed(t, "", "play game --plain", 0, "Hello.\n")
	for _, c := range []struct {
		line, says string
		writes     bool
	}{
		{"import src/odd.ink --out odd", "src/odd.ink:2:2: error: ", true},
		{"import src/bad.ink --out bad", "src/bad.ink:1:4: error: ", false},
		{"import src/a.ink --out src", "no import wrote this file", false},
	} {
		args := strings.Fields(c.line)
		out, status := typeAt("", args...)
		if _, err := os.Stat(args[3] + "/weft.json"); status != exitFailed || !strings.Contains(out, c.says) || (err == nil) != c.writes {
			t.Errorf("weft %s exited with %d, and %v:\n%s", c.line, status, err, out)
		}
	}
}
