package play

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/tool/livesync"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/watch"
)

// Edit is news of the project: it has been read again, or could not be, or there is only something to tell.
type Edit struct {
	Target *open.Target
	Err    error
	Notice string
}

// Follower reads a project again whenever one of its sources says that it has changed.
type Follower struct {
	// Edits has no buffer, so changes that come faster than the player takes them become one.
	Edits <-chan Edit

	ctx   context.Context
	edits chan Edit
	stale chan struct{}
}

// Follow returns a follower with no sources yet. It works until ctx ends.
func Follow(ctx context.Context, load func() (*open.Target, error)) *Follower {
	f := &Follower{ctx: ctx, edits: make(chan Edit), stale: make(chan struct{}, 1)}
	f.Edits = f.edits
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-f.stale:
				t, err := load()
				f.send(Edit{Target: t, Err: err})
			}
		}
	}()
	return f
}

func (f *Follower) send(e Edit) {
	select {
	case f.edits <- e:
	case <-f.ctx.Done():
	}
}

func (f *Follower) touch() {
	select {
	case f.stale <- struct{}{}:
	default:
	}
}

// Watch makes the files under a folder a source.
func (f *Follower) Watch(dir string) error {
	w, err := watch.New(dir)
	if err != nil {
		return err
	}
	context.AfterFunc(f.ctx, func() { w.Close() })
	go func() {
		for range w.Changes {
			f.touch()
		}
	}()
	return nil
}

// Sync makes a StoryFlow Editor a source, for what it exports to dir or below it.
func (f *Follower) Sync(dir string, port uint16, version string) {
	go livesync.Follow(f.ctx, port, version, func(e livesync.Event) {
		switch {
		case e.Export != "" && within(dir, e.Export):
			f.touch()
		case e.Export != "":
			f.send(Edit{Notice: fmt.Sprintf("StoryFlow Editor exported another project: %s", e.Export)})
		case e.Connected:
			f.send(Edit{Notice: "Connected to StoryFlow Editor."})
		default:
			f.send(Edit{Notice: "StoryFlow Editor has gone. Waiting for it."})
		}
	})
}

func within(dir, path string) bool {
	actual := func(path string) string {
		path, _ = filepath.Abs(path)
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		}
		return path
	}
	rel, err := filepath.Rel(actual(dir), actual(path))
	return err == nil && filepath.IsLocal(rel)
}

// Apply takes an edit if it can, keeping the player's place, and returns what to tell them. It sets Problems.
func (s *Session) Apply(e Edit) string {
	if e.Notice != "" {
		return e.Notice
	}
	const kept = "The edit has mistakes, so the story goes on as it was."
	if e.Err != nil {
		s.Problems = diag.Problems(e.Err)
		return kept
	}
	if broken := newlyBroken(s.Target, e.Target); broken != nil {
		s.Problems = broken
		return kept
	}
	s.newest = e.Target
	if err := s.reload(); err != nil {
		s.Problems = diag.Problems(err)
		return "Your place is not in the edited story. Start again to play it."
	}
	s.Problems = newFindings(s.first, e.Target)
	return "Reloaded."
}

// Stall shows why the game could not begin, and leaves it for an edit to begin.
func (s *Session) Stall(err error) {
	s.begun, s.failed = true, true
	s.Report(err)
}

func (s *Session) reload() error {
	if s.begun && s.Over() && !s.CanGoBack() {
		if err := s.Begin(); err != nil {
			s.rebuild(nil)
			s.Stall(err)
		}
		return nil
	}
	if s.begun && s.Over() {
		s.recorder.Stop("the story was over")
	}
	if err := s.Reload(s.newest.Public()); err != nil {
		return err
	}
	s.Target = s.newest
	if !s.begun {
		return nil
	}
	return s.resume()
}

// newlyBroken returns all that is wrong with the scripts and graphs that cannot run after an edit, and could before or are new.
func newlyBroken(before, after *open.Target) diag.List {
	was := map[string]bool{}
	for _, u := range before.Units {
		was[u.Name] = u.Broken != nil
	}
	var list diag.List
	for _, u := range after.Units {
		if !was[u.Name] {
			list = append(list, u.Broken...)
		}
	}
	return withTheRest(after, list)
}

// withTheRest adds the other findings in the files of some mistakes, so that a writer can mend them all at one go.
func withTheRest(t *open.Target, mistakes diag.List) diag.List {
	files, listed := map[string]bool{}, map[*diag.Diagnostic]bool{}
	for _, d := range mistakes {
		files[d.File], listed[d] = true, true
	}
	mistakes = slices.Clone(mistakes)
	for _, d := range t.Findings {
		if files[d.File] && !listed[d] {
			mistakes = append(mistakes, d)
		}
	}
	diag.Sort(mistakes)
	return mistakes
}

// newFindings returns the mistakes that edits have brought and that let the story run, such as an arrow to a label not yet written.
func newFindings(before, after *open.Target) diag.List {
	known := map[[2]string]bool{}
	for _, d := range before.Findings {
		known[[2]string{d.File, d.Message}] = true
	}
	return slices.DeleteFunc(slices.Clone(after.Findings), func(d *diag.Diagnostic) bool { return known[[2]string{d.File, d.Message}] })
}
