package watch

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"
)

const (
	shortestRest = 200 * time.Millisecond
	restPerScan  = 10 // times as long as a scan took, so that polling takes a tenth of a core at most
)

// poller finds changes by comparing each file's size, time and identity with the last. It keeps no file open.
type poller struct {
	root    string
	seen    map[string]fs.FileInfo // nil while it does not know what is there
	pending map[string]bool
}

func (p *poller) scan() (map[string]fs.FileInfo, error) {
	files := make(map[string]fs.FileInfo, len(p.seen))
	err := walk(p.root, func(path string, entry fs.DirEntry) error {
		if entry.IsDir() {
			return nil
		}
		if info, err := entry.Info(); err == nil { // else it has just gone
			files[path] = info
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return files, nil
}

// compare notes what has changed since the last call, and reports whether the folder is still astir.
func (p *poller) compare() bool {
	before := p.seen
	p.seen, _ = p.scan() // nil while the root is gone
	if before == nil || p.seen == nil {
		p.pending[Everything] = true
		return true
	}
	astir := false
	for path, now := range p.seen {
		was := before[path]
		delete(before, path)
		if was == nil || was.Size() != now.Size() || !was.ModTime().Equal(now.ModTime()) || !os.SameFile(was, now) {
			note(p.pending, p.root, path)
			astir = true
		}
	}
	for path := range before {
		note(p.pending, p.root, path)
	}
	return astir || len(before) > 0
}

// run reports changes until ctx ends.
func (p *poller) run(ctx context.Context, changes chan<- []string) {
	var (
		out   chan<- []string // nil until there is a list to give
		list  []string
		since time.Time // the start of the burst
	)
	due := time.After(shortestRest)
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case out <- list:
			out = nil
			clear(p.pending)
		case <-due:
			began := time.Now()
			if len(p.pending) == 0 {
				since = began
			}
			astir := p.compare()
			rest := max(shortestRest, restPerScan*time.Since(began))
			out = nil
			if astir && time.Since(since) < patience {
				rest = quiet
			} else if len(p.pending) > 0 && p.seen != nil {
				out, list = changes, slices.Sorted(maps.Keys(p.pending))
			}
			due = time.After(rest)
		}
	}
}
