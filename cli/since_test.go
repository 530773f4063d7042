package cli

import (
	"archive/zip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const (
	earlier = "[gold = 5]\nOne.\nA pedlar stops you.\nYou have {gold}.\n"
	later   = "[coins = 5]\nOne.\nYou have {coins}.\n"
)

func expectDoubts(t *testing.T, dir, since string) {
	t.Helper()
	got := weftIn(t, dir, "check", "--since", since, "--strict")
	for _, want := range []string{`script.txt:3:1: warning: "A pedlar stops you." is gone`, "(it was at script.txt:3)", `add "gold": "coins" to "variables"`, "2 warnings"} {
		if got.status != 1 || !strings.Contains(got.stdout, want) {
			t.Errorf("--since %s: want %q in %+v", since, want, got)
		}
	}
}

func TestCheckSinceAFolderOrAnExport(t *testing.T) {
	dir := onDisk(t, "script.txt", later)
	expectDoubts(t, dir, onDisk(t, "script.txt", earlier))
	site := onDisk(t, "index.html", "", "weft.wasm", "", "game/script.txt", earlier)
	expectDoubts(t, dir, site)

	name := filepath.Join(t.TempDir(), "site.zip")
	file, _ := os.Create(name)
	archive := zip.NewWriter(file)
	if archive.AddFS(os.DirFS(site)) != nil || archive.Close() != nil || file.Close() != nil {
		t.Fatal("cannot write the zip file")
	}
	expectDoubts(t, dir, name)
}

func TestCheckSinceARevision(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("there is no git")
	}
	root := onDisk(t, "story/script.txt", earlier, "notes.txt", "[if")
	for _, args := range [][]string{{"init"}, {"add", "."}, {"-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "One"}, {"tag", "v1"}} {
		if out, err := exec.Command("git", append([]string{"-C", root}, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	dir := filepath.Join(root, "story")
	if err := os.WriteFile(filepath.Join(dir, "script.txt"), []byte(later), 0o666); err != nil {
		t.Fatal(err)
	}
	expectDoubts(t, dir, "v1")
	if got := weftIn(t, dir, "check", "--since", "v2"); got.status != 1 || !strings.Contains(got.stderr, `there is no folder or file "v2", and git does not know it`) {
		t.Errorf("%+v", got)
	}
}

func TestSettleKeepsTheRestOfTheSettings(t *testing.T) {
	old := onDisk(t, "script.txt", strings.Replace(earlier, "{gold}", "5", 1))
	for _, settings := range []string{"{}", "{\r\n  \"title\":   \"Mine\"\r\n}\r\n", `{"renamed": {"variables": {"a": "b"}}, "title":   "Mine"}`} {
		dir := onDisk(t, "script.txt", "One.\nYou have 5.\n", "weft.json", settings)
		got := weftIn(t, dir, "check", "--since", old, "--settle", "--strict")
		written, _ := os.ReadFile(filepath.Join(dir, "weft.json"))
		if got.status != 0 || !strings.Contains(got.stderr, "Added 2 answers") || strings.Contains(settings, "Mine") && !strings.Contains(string(written), `"title":   "Mine"`) {
			t.Errorf("%+v\n%s", got, written)
		}
	}
}

func TestSettleLeavesAPossibleRenameToTheWriter(t *testing.T) {
	dir := onDisk(t, "script.txt", later)
	got := weftIn(t, dir, "check", "--since", onDisk(t, "script.txt", earlier), "--settle", "--strict")
	written, _ := os.ReadFile(filepath.Join(dir, "weft.json"))
	if got.status != 1 || !strings.Contains(got.stdout, `add "gold": "coins"`) || strings.Contains(string(written), `"gold"`) {
		t.Errorf("%+v\n%s", got, written)
	}
}
