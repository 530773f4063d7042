package lsp

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"time"

	"go.lsp.dev/uri"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/check"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/studio/folder"
	"github.com/weft/weft/internal/tool/watch"
)

const (
	// slow is how long a whole check may take before a keystroke gets a quick one of its file first.
	slow = 50 * time.Millisecond
	// pause is how long typing must then stop before the whole project is checked.
	pause = 300 * time.Millisecond
)

// workspace is one project, with the text of its open files in place of the disk's.
type workspace struct {
	*server
	dir  string
	wake chan struct{}
	life context.Context // it ends with the server, or when the folder is no longer a project
	end  context.CancelFunc

	publishing sync.Mutex

	mu      sync.Mutex
	open    map[string]*document
	edition int    // counts the changes
	typed   string // the file that was edited last
	last    *loaded
	shown   map[string]diag.List // by file
	large   bool                 // the last whole check was slow
}

// loaded is a project as it was at one edition.
type loaded struct {
	*project.Project
	edition int
	index   func() *index
}

// scriptIn returns the script that a file holds, or nil.
func (l *loaded) scriptIn(file string) *ir.Unit {
	if u := l.Script(file); u != nil && u.File.Name == file {
		return u
	}
	return nil
}

func newWorkspace(s *server, dir string) *workspace {
	w := &workspace{server: s, dir: dir, wake: make(chan struct{}, 1), open: map[string]*document{}, shown: map[string]diag.List{}}
	w.life, w.end = context.WithCancel(s.ctx)
	go w.keepChecking()
	if s.Host != nil {
		go w.followHost()
	} else if watcher, err := watch.New(dir); err == nil { // a folder that cannot be watched is still read at each edit
		go w.follow(watcher)
	}
	return w
}

// close stops watching and checking the folder, and takes its findings away.
func (w *workspace) close() {
	w.publishing.Lock()
	w.end()
	w.publishing.Unlock()
	for _, name := range w.filesShown() {
		w.withdraw(name)
	}
}

func (w *workspace) follow(watcher *watch.Watcher) {
	defer watcher.Close()
	for {
		select {
		case <-w.life.Done():
			return
		case _, watching := <-watcher.Changes:
			if !watching {
				return
			}
			w.change("", nil)
		}
	}
}

func (w *workspace) followHost() {
	for {
		select {
		case <-w.life.Done():
			return
		case <-w.Host.Changes:
			w.change("", nil)
		}
	}
}

// change notes that a file is now as a document has it, or with none, as the disk has it.
func (w *workspace) change(name string, d *document) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.edition++
	if d != nil {
		w.open[name], w.typed = d, name
	} else {
		delete(w.open, name)
	}
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (w *workspace) uriOf(name string) uri.URI {
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.open[name] != nil:
		return w.open[name].uri
	case w.Dir != "":
		return uri.File("/" + name)
	}
	return uri.File(filepath.Join(w.dir, name))
}

// view is a workspace at one moment.
type view struct {
	*workspace
	edition int
	open    map[string]*document
	typed   string
	last    *loaded
	large   bool
}

func (w *workspace) view() view {
	w.mu.Lock()
	defer w.mu.Unlock()
	return view{w, w.edition, maps.Clone(w.open), w.typed, w.last, w.large}
}

// files returns the project's files, with some texts in place of theirs.
func (v view) files(texts folder.Edited) fs.FS {
	for name, d := range v.open {
		if texts[name] == nil {
			texts.Set(name, d.Text)
		}
	}
	if v.Host != nil {
		return texts.Over(v.Host.Files())
	}
	return texts.Over(os.DirFS(v.dir))
}

// load returns the project as it is in the view, or why it cannot be loaded.
func (v view) load() (*loaded, diag.List) {
	if v.last != nil && v.last.edition == v.edition {
		return v.last, nil
	}
	t, err := open.FS(v.files(folder.Edited{}), "", v.Load)
	if err != nil {
		return nil, diag.Problems(err)
	}
	l := &loaded{t.Project, v.edition, sync.OnceValue(func() *index { return newIndex(t.Project) })}
	v.mu.Lock()
	defer v.mu.Unlock()
	if w := v.workspace; w.last == nil || w.last.edition < l.edition {
		w.last = l
	}
	return l, nil
}

// current returns the project as it is now, or nil while it cannot be loaded.
func (w *workspace) current() *loaded {
	l, _ := w.view().load() // the findings say why not
	return l
}

// recent is current for an answer that must be quick, and may be a few keystrokes behind.
func (w *workspace) recent() *loaded {
	if v := w.view(); v.last != nil && v.large {
		return v.last
	}
	if l := w.current(); l != nil {
		return l
	}
	return w.view().last
}

// keepChecking publishes findings after each change, until the workspace ends. One whole check runs at a time, beside the quick ones.
func (w *workspace) keepChecking() {
	var due <-chan time.Time
	var running chan struct{}
	for {
		start := due
		if running != nil {
			start = nil
		}
		select {
		case <-w.life.Done():
			return
		case <-running:
			running = nil
		case <-w.wake:
			due = time.After(0)
			if v := w.view(); v.large {
				if v.Host == nil {
					v.checkQuickly()
				}
				due = time.After(pause)
			}
		case <-start:
			due, running = nil, make(chan struct{})
			go func(done chan struct{}) {
				defer close(done)
				w.view().checkWhole()
			}(running)
		}
	}
}

func (v view) checkWhole() {
	began := time.Now()
	l, findings := v.load()
	if l != nil && v.Host == nil {
		findings = check.Project(l.Project)
	}
	if l != nil {
		l.index()
	}
	v.mu.Lock()
	v.workspace.large = l != nil && time.Since(began) > slow
	v.mu.Unlock()
	if v.Host == nil {
		v.publishAll(findings)
	}
}
