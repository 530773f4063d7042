// Package watch tells when the files under a folder have changed.
//
// It watches folders and never single files, so an editor that saves by
// writing a new file and renaming it over the old one is seen like any other.
package watch

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	quiet    = 100 * time.Millisecond // without an event, before a burst counts as over
	patience = 2 * time.Second        // after which a burst is reported even if it goes on
)

// Everything stands for a path when any file may have changed: events were lost, or the folder itself was replaced.
const Everything = "."

// Watcher watches one folder and all below it.
type Watcher struct {
	// Changes gives the files and folders that were written, made or removed: sorted, from the root, with / between names.
	// What changes while nobody receives is gathered into the next list. It is closed by Close.
	Changes <-chan []string

	root    string
	notify  *fsnotify.Watcher
	pending map[string]bool
	lost    bool // the root is gone, as it is while a tool exports into it afresh
}

// New starts to watch a folder.
func New(dir string) (*Watcher, error) {
	root, err := filepath.Abs(dir)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot watch %s: %w", dir, err)
	}
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch %s: %w", dir, err)
	}
	changes := make(chan []string)
	w := &Watcher{Changes: changes, root: root, notify: notify, pending: map[string]bool{}}
	if err := w.add(root); err != nil {
		notify.Close()
		return nil, fmt.Errorf("cannot watch %s: %w", dir, err)
	}
	clear(w.pending)
	go w.run(changes)
	return w, nil
}

// Close stops watching.
func (w *Watcher) Close() error { return w.notify.Close() }

// ignored reports whether a file or folder is hidden, or one that editors and package managers keep for themselves.
func ignored(name string) bool {
	const vimProbe = "4913"
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasPrefix(name, "#") && strings.HasSuffix(name, "#") ||
		strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".tmp") || name == vimProbe || name == "node_modules"
}

// add watches a folder and those below it. It notes their files, which may have been written before the watch began.
func (w *Watcher) add(dir string) error {
	return filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil && path == dir:
			return err
		case err != nil: // what cannot be read is no part of a project
		case !entry.IsDir():
			if !ignored(entry.Name()) {
				w.note(path)
			}
		case path != dir && ignored(entry.Name()):
			return fs.SkipDir
		default:
			if err := w.notify.Add(path); path == dir || !os.IsNotExist(err) && !os.IsPermission(err) {
				return err
			}
		}
		return nil
	})
}

func (w *Watcher) note(path string) {
	if rel, err := filepath.Rel(w.root, path); err == nil {
		w.pending[filepath.ToSlash(rel)] = true
	}
}

// handle notes an event, and reports whether it matters.
func (w *Watcher) handle(e fsnotify.Event) bool {
	switch {
	case e.Name == w.root:
		w.lost = w.lost || e.Has(fsnotify.Remove|fsnotify.Rename)
		return w.lost
	case e.Name == "" || e.Op == fsnotify.Chmod || ignored(filepath.Base(e.Name)):
		return false
	case e.Has(fsnotify.Rename):
		w.forget(e.Name)
	case e.Has(fsnotify.Create):
		if info, err := os.Lstat(e.Name); err == nil && info.IsDir() {
			_ = w.add(e.Name) // it has gone again, and that is an event too
		}
	}
	w.note(e.Name)
	return true
}

// forget drops the watches under a folder that has moved, which would go on reporting its old name.
func (w *Watcher) forget(dir string) {
	for _, path := range w.notify.WatchList() {
		if path == dir || strings.HasPrefix(path, dir+string(filepath.Separator)) {
			_ = w.notify.Remove(path) // the system may have dropped it already
		}
	}
}

func (w *Watcher) run(changes chan<- []string) {
	defer close(changes)
	var (
		settled <-chan time.Time
		since   time.Time       // the start of the burst
		out     chan<- []string // nil until there is a list to give
		list    []string
	)
	stir := func() {
		if settled == nil {
			since = time.Now()
		}
		if time.Since(since) < patience {
			settled, out = time.After(quiet), nil
		}
	}
	for {
		select {
		case e, open := <-w.notify.Events:
			if !open {
				return
			}
			if w.handle(e) {
				stir()
			}
		case _, open := <-w.notify.Errors:
			if !open {
				return
			}
			w.lost = true
			stir()
		case <-settled:
			if w.lost && !w.findRoot() {
				settled = time.After(quiet)
				continue
			}
			settled, out, list = nil, changes, slices.Sorted(maps.Keys(w.pending))
		case out <- list:
			out = nil
			clear(w.pending)
		}
	}
}

// findRoot watches the whole folder afresh, and reports whether it is there.
func (w *Watcher) findRoot() bool {
	w.forget(w.root)
	w.lost = w.add(w.root) != nil
	if !w.lost {
		w.pending[Everything] = true
	}
	return !w.lost
}
