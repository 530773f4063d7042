package folder

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// contents returns every file with its text, and every empty folder. Files in the trash are under "trash/".
func contents(t *testing.T, f *Folder) map[string]string {
	all := map[string]string{}
	must(t, fs.WalkDir(f.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		inside, _ := fs.ReadDir(f.FS(), name)
		if err != nil || len(inside) > 0 || entry.Name() == ".gitignore" {
			return err
		}
		data, _ := fs.ReadFile(f.FS(), name)
		if strings.HasPrefix(name, TrashDir) {
			name = "trash/" + entry.Name()
		}
		all[name] = string(data)
		return nil
	}))
	return all
}

func has(t *testing.T, f *Folder, want map[string]string) {
	t.Helper()
	if got := contents(t, f); !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func edited(t *testing.T, f *Folder, name, text string) File {
	file, err := f.Read(name)
	must(t, err)
	file.Text = text
	return file
}

func TestAChangeIsDoneAndUndoneAsOne(t *testing.T) {
	f, dir := project(t, "\xef\xbb\xbfone")
	must(t, os.WriteFile(filepath.Join(dir, "old.png"), []byte("old"), 0o666))
	c, err := f.Do(Wish{
		Texts: []File{edited(t, f, "a.txt", "two"), {Path: "new.txt", Text: "new"}}, Moves: []Move{{"a.txt", "town/b.txt"}},
		Copies: []Move{{"old.png", "copy.png"}}, Deletes: []string{"old.png"}, Uploads: []Upload{{"assets/bell.ogg", []byte("ring")}},
	})
	must(t, err)
	done := map[string]string{"town/b.txt": "\xef\xbb\xbftwo", "new.txt": "new", "copy.png": "old", "assets/bell.ogg": "ring", "trash/old.png": "old"}
	has(t, f, done)
	if o := c.Outcome(); !slices.Equal(o.Rewritten, []string{"town/b.txt"}) || o.Moves[0] != (Move{"old.png", ""}) {
		t.Errorf("the outcome is %v", o)
	}
	must(t, f.Swap(c, false))
	has(t, f, map[string]string{"a.txt": "\xef\xbb\xbfone", "old.png": "old", "trash/new.txt": "new", "trash/copy.png": "old", "trash/bell.ogg": "ring"})
	must(t, f.Swap(c, false))
	has(t, f, done)
}

func TestAChangeThatFailsLeavesEverything(t *testing.T) {
	f, dir := project(t, "one")
	must(t, os.WriteFile(filepath.Join(dir, "b.txt"), []byte("b"), 0o666))
	must(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte("code"), 0o666))
	before, rewritten := contents(t, f), edited(t, f, "a.txt", "two")
	for _, w := range []Wish{
		{Texts: []File{rewritten, {Path: "c.txt"}}, Moves: []Move{{"a.txt", "x/y.txt"}, {"b.txt", "x/y.txt"}}},
		{Texts: []File{rewritten, {Path: "b.txt", Text: "new"}}},
		{Texts: []File{rewritten, {Path: "b.txt", Rev: "stale"}}},
		{Moves: []Move{{"a.txt", "../moved.txt"}}},
		{Moves: []Move{{"../outside.txt", "inside.txt"}}},
		{Copies: []Move{{"main.go", "main.txt"}}},
		{Deletes: []string{"a.txt", "main.go"}},
		{Uploads: []Upload{{"a.png", nil}, {"page.html", nil}}},
	} {
		if _, err := f.Do(w); err == nil {
			t.Errorf("%+v was done", w)
		}
		has(t, f, before)
	}
}

func TestLaterEditsStopAnUndoOrComeBackWithTheRedo(t *testing.T) {
	f, _ := project(t, "one")
	c, err := f.Do(Wish{Texts: []File{edited(t, f, "a.txt", "two")}})
	must(t, err)
	must(t, replaceIn(f, "a.txt", "two", "three"))
	if err := f.Swap(c, false); !errors.As(err, new(EditedSince)) {
		t.Errorf("undoing gave %v", err)
	}
	must(t, f.Swap(c, true))
	has(t, f, map[string]string{"a.txt": "one"})
	must(t, f.Swap(c, false))
	has(t, f, map[string]string{"a.txt": "three"})
}
