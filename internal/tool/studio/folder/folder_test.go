package folder

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// project returns a folder with one script, inside a folder that has a file of its own.
func project(t *testing.T, script string) (f *Folder, dir string) {
	dir = filepath.Join(t.TempDir(), "project")
	must(t, os.Mkdir(dir, 0o777))
	must(t, os.WriteFile(filepath.Join(dir, "a.txt"), []byte(script), 0o640))
	must(t, os.WriteFile(filepath.Join(dir, "../outside.txt"), []byte("private"), 0o666))
	f, err := Open(dir)
	must(t, err)
	t.Cleanup(func() { f.Close() })
	return f, dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, name, want string) {
	t.Helper()
	if got, err := os.ReadFile(name); string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
	}
}

func replaceIn(f *Folder, name, old, text string) error {
	file, err := f.Read(name)
	file.Text = strings.Replace(file.Text, old, text, 1)
	if err == nil {
		_, err = f.Save(file)
	}
	return err
}

func TestSavingKeepsTheEncoding(t *testing.T) {
	for _, original := range []string{"a\r\n", "\xef\xbb\xbfa", "\xff\xfea\x00\xe9\x00", "\xfe\xff\x00a"} {
		f, dir := project(t, original)
		must(t, replaceIn(f, "a.txt", "a", "b"))
		holds(t, dir+"/a.txt", strings.Replace(original, "a", "b", 1))
	}
	f, _ := project(t, "caf\xe9")
	if _, err := f.Read("a.txt"); err == nil || !strings.Contains(err.Error(), "UTF-8") {
		t.Errorf("a file that saving would damage was opened: %v", err)
	}
}

func TestSavingNeverOverwritesWhatWasNotRead(t *testing.T) {
	f, dir := project(t, "one")
	file, _ := f.Read("a.txt")
	must(t, os.WriteFile(dir+"/a.txt", []byte("theirs"), 0o666))
	for _, rev := range []string{file.Rev, ""} {
		if _, err := f.Save(File{"a.txt", "mine", rev}); !errors.Is(err, ErrChanged) {
			t.Errorf("saving from revision %q gave %v", rev, err)
		}
	}
	holds(t, dir+"/a.txt", "theirs")
}

func TestSavingKeepsLinksAndModes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it has neither, as a rule")
	}
	f, dir := project(t, "one")
	must(t, os.Symlink("a.txt", dir+"/link.txt"))
	must(t, replaceIn(f, "link.txt", "one", "two"))
	holds(t, dir+"/a.txt", "two")
	if info, _ := os.Stat(dir + "/a.txt"); info.Mode().Perm() != 0o640 {
		t.Errorf("the mode became %v", info.Mode())
	}
	must(t, os.Chmod(dir+"/a.txt", 0o444))
	if replaceIn(f, "a.txt", "two", "three") == nil {
		t.Error("a read-only file was replaced")
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestOnlyTheProjectsContentIsReached(t *testing.T) {
	f, dir := project(t, "one")
	names := []string{"../outside.txt", filepath.Join(dir, "../outside.txt"), `..\outside.txt`, ".git/a.txt", "b/.a.txt", "main.go", ""}
	if os.Symlink("../outside.txt", dir+"/link.txt") == nil && os.Symlink("..", dir+"/up") == nil && os.Symlink("main.go", dir+"/code.txt") == nil {
		names = append(names, "link.txt", "code.txt", "up/outside.txt", "up/new.txt")
	}
	for _, name := range names {
		_, readErr := f.Read(name)
		if _, err := f.Save(File{Path: name, Text: "mine"}); err == nil || readErr == nil {
			t.Errorf("%q: reading gave %v, and saving %v", name, readErr, err)
		}
	}
	holds(t, dir+"/../outside.txt", "private")
}

func TestDraftsLastUntilTheyAreDropped(t *testing.T) {
	f, dir := project(t, "one")
	draft := File{"b/c.txt", "unsaved", "rev"}
	must(t, f.KeepDraft("tab", draft))
	must(t, f.KeepDraft("tab", File{Path: "a.txt"}))
	f.DropDraft("tab", "a.txt")
	if got := f.AdoptDrafts("tab", []string{"tab"}); !slices.Equal(got, []File{draft}) {
		t.Errorf("the drafts are %v", got)
	}
	holds(t, filepath.Join(dir, draftName("tab", draft.Path)), `{"version":1,"path":"b/c.txt","text":"unsaved","rev":"rev"}`)
	f.DropDraft("tab", draft.Path)
	if _, err := os.Stat(filepath.Join(dir, DraftsDir)); err == nil {
		t.Error("the folder of drafts stayed")
	}
}

func TestEachTabsDraftComesBackOnceThatTabIsGone(t *testing.T) {
	f, _ := project(t, "one")
	for _, tab := range []string{"first", "open", "second"} {
		must(t, f.KeepDraft(tab, File{Path: "a.txt", Text: tab}))
	}
	var texts []string
	for range 3 {
		for _, file := range f.AdoptDrafts("new", []string{"new", "open"}) {
			texts = append(texts, file.Text)
		}
		f.DropDraft("new", "a.txt")
	}
	slices.Sort(texts)
	if !slices.Equal(texts, []string{"first", "second"}) {
		t.Errorf("these came back: %v", texts)
	}
}

func TestLineEndsSurvive(t *testing.T) {
	for _, c := range [][3]string{
		{"a\nb", "a\nx\nb", "a\nx\nb"},
		{"a\r\nb\r\n", "a\nx\nb\ny", "a\r\nx\r\nb\r\ny"},
		{"a\r\nb\nc\nd\n", "a\nb\nx\nd\n", "a\r\nb\nx\r\nd\n"},
		{"a\rb", "a\nb\nc", "a\rb\rc"},
		{"a\r\n", "", ""},
	} {
		if got := WithLineEnds(c[0], c[1]); got != c[2] {
			t.Errorf("%q edited to %q gave %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
