package watch

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

// notifier hears of changes from the system, which watches each folder.
type notifier struct {
	root      string
	system    *fsnotify.Watcher
	pending   map[string]bool
	lost      bool // the root is gone, as it is while a tool exports into it afresh
	exhausted bool // the system will watch no more folders
}

func newNotifier(root string) (*notifier, error) {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	n := &notifier{root: root, system: system, pending: map[string]bool{}}
	if err := n.add(root); err != nil {
		system.Close()
		return nil, err
	}
	clear(n.pending)
	return n, nil
}

// add watches a folder and those below it. It notes their files, which may have been written before the watch began.
func (n *notifier) add(dir string) error {
	return walk(dir, func(path string, entry fs.DirEntry) error {
		if !entry.IsDir() {
			note(n.pending, n.root, path)
			return nil
		}
		err := n.system.Add(path)
		unreadable := errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission)
		if unreadable && path != dir {
			return nil
		}
		n.exhausted = err != nil && !unreadable
		return err
	})
}

// handle notes an event, and reports whether it matters.
func (n *notifier) handle(e fsnotify.Event) bool {
	switch {
	case e.Name == n.root:
		n.lost = n.lost || e.Has(fsnotify.Remove|fsnotify.Rename)
		return n.lost
	case e.Name == "" || e.Op == fsnotify.Chmod || ignored(filepath.Base(e.Name)):
		return false
	case e.Has(fsnotify.Rename):
		n.forget(e.Name)
	case e.Has(fsnotify.Create):
		if info, err := os.Lstat(e.Name); err == nil && info.IsDir() {
			_ = n.add(e.Name) // it has gone again, which is an event too, or n is exhausted
		}
	}
	note(n.pending, n.root, e.Name)
	return true
}

// forget drops the watches under a folder that has moved, which would go on reporting its old name.
func (n *notifier) forget(dir string) {
	for _, path := range n.system.WatchList() {
		if path == dir || strings.HasPrefix(path, dir+string(filepath.Separator)) {
			_ = n.system.Remove(path) // the system may have dropped it already
		}
	}
}

// run reports changes until ctx ends or the system is exhausted.
func (n *notifier) run(ctx context.Context, changes chan<- []string) {
	defer n.system.Close()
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
	for !n.exhausted {
		select {
		case <-ctx.Done():
			return
		case e := <-n.system.Events:
			matters := n.handle(e)
			if matters {
				stir()
			}
		case <-n.system.Errors: //nolint:errcheck // whatever went wrong, events may have been missed
			n.lost = true
			stir()
		case <-settled:
			if n.lost {
				n.findRoot()
			}
			if n.lost {
				settled = time.After(quiet)
				continue
			}
			settled, out, list = nil, changes, slices.Sorted(maps.Keys(n.pending))
		case out <- list:
			out = nil
			clear(n.pending)
		}
	}
}

// findRoot watches the whole folder afresh, if it is there.
func (n *notifier) findRoot() {
	n.forget(n.root)
	n.lost = n.add(n.root) != nil
	if !n.lost {
		n.pending[Everything] = true
	}
}
