// Package watch tells when the files under a folder have changed.
//
// Where the system can watch a whole folder for one handle, it is asked to (notify.go).
// Where it cannot, or has run out of watches, the files are looked at again and again (poll.go).
// Either way, an editor that saves by writing a new file and renaming it over the old one is seen like any other.
package watch

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

const (
	quiet    = 100 * time.Millisecond // without a change, before a burst counts as over
	patience = 2 * time.Second        // after which a burst is reported even if it goes on
)

// Everything stands for a path when any file may have changed: events were lost, or the folder itself was replaced.
const Everything = "."

// Watcher watches one folder and all below it.
type Watcher struct {
	// Changes gives the files and folders that were written, made or removed: sorted, from the root, with / between names.
	// What changes while nobody receives is gathered into the next list. It is closed by Close.
	Changes <-chan []string

	stop context.CancelFunc
}

// New starts to watch a folder.
func New(dir string) (*Watcher, error) {
	// On macOS and the BSDs, fsnotify keeps every file open, and a game's assets would use up the process's descriptors.
	return start(dir, runtime.GOOS == "linux" || runtime.GOOS == "windows")
}

func start(dir string, askSystem bool) (*Watcher, error) {
	root, err := filepath.Abs(dir)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot watch %s: %w", dir, err)
	}
	var n *notifier
	if askSystem {
		n, _ = newNotifier(root) // nil if the system refuses, and then polling serves
	}
	p := &poller{root: root, pending: map[string]bool{}}
	if n == nil {
		p.seen, err = p.scan()
		if err != nil {
			return nil, fmt.Errorf("cannot watch %s: %w", dir, err)
		}
	}
	ctx, stop := context.WithCancel(context.Background())
	changes := make(chan []string)
	go func() {
		defer close(changes)
		if n != nil {
			n.run(ctx, changes)
		}
		p.run(ctx, changes)
	}()
	return &Watcher{changes, stop}, nil
}

// Close stops watching.
func (w *Watcher) Close() error {
	w.stop()
	return nil
}

// ignored reports whether a file or folder is hidden, or one that editors and package managers keep for themselves.
func ignored(name string) bool {
	const vimProbe = "4913"
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") ||
		strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".tmp") || name == vimProbe || name == "node_modules"
}

// walk visits a folder and all below it that is not ignored.
func walk(dir string, visit func(path string, entry fs.DirEntry) error) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil && path == dir:
			return err
		case err != nil: // what cannot be read is no part of a project
		case path == dir || !ignored(entry.Name()):
			return visit(path, entry)
		case entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
}

// note adds a path under the root to the changes that are pending.
func note(pending map[string]bool, root, path string) {
	if rel, err := filepath.Rel(root, path); err == nil {
		pending[filepath.ToSlash(rel)] = true
	}
}
