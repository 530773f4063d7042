package importer

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	file := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestNothingOfTheUsersIsOverwritten(t *testing.T) {
	first, second := imported("a.ink", "INCLUDE b.ink\nOld", "b.ink", "VAR x = 1"), imported("a.ink", "New")
	for name, allowed := range map[string]bool{"": true, "routes/a.route": true, "locales/de.po": true, ".git/config": true, "a.txt": false, "b.txt": false, "notes.txt": false, "weft.json": false} {
		dir := filepath.Join(t.TempDir(), "out")
		if err := first.Write(dir); err != nil {
			t.Fatal(err)
		}
		if name != "" {
			put(t, dir, name, "mine")
		}
		err := second.Write(dir)
		mine, _ := os.ReadFile(filepath.Join(dir, name))
		script, _ := os.ReadFile(filepath.Join(dir, "a.txt"))
		_, gone := os.Stat(filepath.Join(dir, "b.txt"))
		if (err == nil) != allowed || strings.HasPrefix(string(script), "New") != allowed || (gone != nil) != allowed || name != "" && string(mine) != "mine" {
			t.Errorf("with %q: %v, and a.txt is %q", name, err, script)
		}
	}
	dir := t.TempDir()
	put(t, dir, "routes/a.route", "mine")
	if first.Write(dir) == nil {
		t.Error("a folder that is no import was written to")
	}
}

func TestALinkDoesNotLeadOutOfTheFolder(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, "private.ink", "Private")
	put(t, dir, "story/a.ink", "INCLUDE b.ink")
	if err := os.Symlink("../private.ink", filepath.Join(dir, "story", "b.ink")); err != nil {
		t.Skip(err)
	}
	if r, err := Path(filepath.Join(dir, "story", "a.ink")); err != nil || r.Files != nil {
		t.Error(err, r)
	}
}
