package cli

import (
	"os"
	"strings"
	"testing"

	"github.com/weft/weft"
)

// Each of these is refused before an engine is built. web/test/player.test.ts has the exports that succeed.
func TestExportAndWebRefuse(t *testing.T) {
	declares := []string{"script.txt", "[rumble]\nHi.", "weft.json", `{"commands": {"rumble": [], "glow": []}}`}
	for _, c := range []struct {
		args   string
		files  []string
		status int
		want   string
	}{
		{"export", nil, exitFailed, "has no script"},
		{"export", []string{"script.txt", "Hi.", "later.txt", "-> nowhere"}, exitFailed, "later.txt:1"},
		{"export", declares, exitFailed, "own verbs: glow, rumble"},
		{"export --without glow", declares, exitFailed, "own verbs: rumble\n"},
		{"export --without rumbel", declares, exitUsage, `no verb "rumbel"`},
		{"export --engine nowhere", declares, exitFailed, "nowhere is not a folder"},
		{"play --web", declares, exitFailed, "own verbs"},
		{"play --web --lang xx", []string{"script.txt", "Hi."}, exitFailed, `no language "xx"`},
		{"play --web --choose 1", nil, exitUsage, "--web takes only"},
		{"play --port 1", nil, exitUsage, "need --web"},
	} {
		t.Run(c.args, func(t *testing.T) {
			got := weftIn(t, onDisk(t, c.files...), strings.Fields(c.args)...)
			if _, err := os.Stat("dist"); err == nil || got.status != c.status || !strings.Contains(got.stderr, c.want) {
				t.Errorf("exit status %d, and the error\n%s\nwant status %d, %q and no output", got.status, got.stderr, c.status, c.want)
			}
		})
	}
}

func TestExportNamesARegistrysVerbsAndGraphs(t *testing.T) {
	var verbs weft.Registry
	verbs.Action("sfx", func(string) {}, "value") // in place of a built-in one
	verbs.Graph("patrol", []byte(`{"version": "1.0", "nodes": [], "edges": []}`))
	t.Chdir(onDisk(t, "script.txt", "Hi."))
	var out strings.Builder
	if status := run([]string{"export"}, &env{stdout: &out, stderr: &out, verbs: &verbs}); status != exitFailed || !strings.Contains(out.String(), "own verbs: patrol, sfx") {
		t.Errorf("exit status %d, and\n%s", status, &out)
	}
}
