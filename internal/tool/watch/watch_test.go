package watch

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

type folder struct {
	*testing.T
	*Watcher
	dir string
}

// bothWays runs a test with the system's notifications, and with polling.
func bothWays(t *testing.T, test func(t *testing.T, f folder)) {
	t.Run("notified", func(t *testing.T) { test(t, watched(t, true)) })
	t.Run("polled", func(t *testing.T) { test(t, watched(t, false)) })
}

func watched(t *testing.T, askSystem bool) folder {
	f := folder{T: t, dir: filepath.Join(t.TempDir(), "story")}
	f.write("script.txt")
	f.write("town/inn.txt")
	f.write(".git/index")
	var err error
	f.Watcher, err = start(f.dir, askSystem)
	f.must(err)
	t.Cleanup(func() { f.Close() })
	return f
}

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f folder) write(name string) {
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o755))
	f.must(os.WriteFile(f.path(name), []byte(name), 0o644))
}

// until returns all that is reported up to and with a path.
func (f folder) until(name string) []string {
	f.Helper()
	var seen []string
	for !slices.Contains(seen, name) {
		select {
		case list := <-f.Changes:
			seen = append(seen, list...)
		case <-time.After(30 * time.Second):
			f.Fatalf("%s was not reported; saw %q", name, seen)
		}
	}
	return seen
}

func TestSavingByRenameIsSeenEachTime(t *testing.T) {
	bothWays(t, func(t *testing.T, f folder) {
		for range 3 {
			f.write("town/.inn.swp")
			f.must(os.Rename(f.path("town/.inn.swp"), f.path("town/inn.txt")))
			if seen := f.until("town/inn.txt"); len(seen) != 1 {
				t.Fatalf("saw %q", seen)
			}
		}
	})
}

func TestHiddenFilesAreIgnored(t *testing.T) {
	bothWays(t, func(t *testing.T, f folder) {
		for _, name := range []string{".git/index", ".cache/a.txt", "script.txt~", "~$script.txt", "#script.txt#", "node_modules/a.json", "script.txt"} {
			f.write(name)
		}
		if seen := f.until("script.txt"); len(seen) != 1 {
			t.Fatalf("saw %q", seen)
		}
	})
}

func TestNewAndMovedFoldersAreWatched(t *testing.T) {
	bothWays(t, func(_ *testing.T, f folder) {
		f.write("a/b/one.txt")
		f.until("a/b/one.txt")
		f.must(os.Rename(f.path("a"), f.path("c")))
		f.until("c/b/one.txt")
		f.write("c/b/two.txt")
		f.until("c/b/two.txt")
		f.must(os.Remove(f.path("script.txt")))
		f.until("script.txt")
	})
}

func TestTheFolderMayBeReplaced(t *testing.T) {
	bothWays(t, func(_ *testing.T, f folder) {
		f.must(os.RemoveAll(f.dir))
		f.write("script.txt")
		f.until("script.txt")
		f.write("later.txt")
		f.until("later.txt")
	})
}

func TestCloseEndsChanges(t *testing.T) {
	bothWays(t, func(t *testing.T, f folder) {
		f.must(f.Close())
		if list, open := <-f.Changes; open {
			t.Fatalf("got %q", list)
		}
		if _, err := New(f.path("absent")); err == nil {
			t.Fatal("a missing folder was watched")
		}
	})
}

func TestPollingKeepsNoAssetOpen(t *testing.T) {
	f := watched(t, false)
	open := func() int {
		descriptors, err := os.ReadDir("/dev/fd")
		if err != nil {
			t.Skip("this system does not list its descriptors")
		}
		return len(descriptors)
	}
	before := open()
	for i := range 3000 {
		f.write(fmt.Sprintf("assets/voice/%04d.ogg", i))
	}
	f.until("assets/voice/2999.ogg")
	if after := open(); after > before+5 {
		t.Errorf("%d descriptors were open, and now %d are", before, after)
	}
}

func TestPollingTakesOverWhenTheSystemHasNoMoreWatches(t *testing.T) {
	f := watched(t, false)
	changes := make(chan []string)
	f.Changes = changes
	go (&poller{root: f.dir, pending: map[string]bool{}}).run(t.Context(), changes) // as after the notifier: it has seen nothing
	f.until(Everything)
	f.write("town/later.txt")
	f.until("town/later.txt")
}
