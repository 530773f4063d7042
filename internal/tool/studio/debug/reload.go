package debug

import (
	"bytes"
	"crypto/sha256"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/inside"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// recovery is what lets a story go on once the error that ended it has been mended.
type recovery struct {
	lastWait *engine.Snapshot // at the last line or menu of the story that is running, or that failed
	failed   bool
}

func (r *run) noteWait() {
	if g := r.game(); r.spoke && len(g.Stories()) > 0 {
		r.lastWait, _ = g.Snapshot(nil) // no script is running
		r.failed = false
	}
}

func (r *run) noteEnd(failed bool) {
	r.failed = failed
	if !failed {
		r.lastWait = nil
	}
}

// outdatedBy reports whether some changed files call for a reload. After one was refused, any change may be what mends that.
func (r *run) outdatedBy(paths []string) bool {
	return r.behind != nil || slices.ContainsFunc(paths, func(file string) bool {
		known, ok := r.digests[file]
		if !ok {
			return true
		}
		data, _ := source.ReadBytes(r.fsys, file) // one that is gone differs too
		return known != sha256.Sum256(data)
	})
}

// reload goes on in the edited project, unless the edit broke a script: then the game stays as it is.
func (r *run) reload() {
	r.muted = true
	defer func() { r.muted = false }()
	t, err := r.load()
	if err == nil {
		err = r.newlyBroken(t)
	}
	if err == nil {
		err = r.goOnIn(t)
	}
	if err == nil {
		return
	}
	entry := problemEntry(diag.Problems(err)[0])
	entry.Text = "Not reloaded: " + entry.Text
	if r.behind == nil || *r.behind != entry {
		r.say(entry)
	}
	r.behind = &entry
}

func (r *run) newlyBroken(t *open.Target) error {
	for _, u := range t.Units {
		if old := r.target.Project.Script(u.Name); u.Broken != nil && old != nil && old.Broken == nil {
			return u.Broken
		}
	}
	return nil
}

func (r *run) goOnIn(t *open.Target) error {
	beganWithStory := !r.target.HasWorld() || r.target.Opening().Story != ""
	if r.failed && r.lastWait == nil && beganWithStory && r.session.Game().Started() <= 1 {
		return r.restartIn(t)
	}
	old, said := r.game(), "Reloaded."
	if r.failed && r.lastWait != nil {
		ended, _ := old.Snapshot(nil) // no script is running
		if err := old.Restore(r.lastWait); err != nil {
			return err
		}
		defer func() { _ = old.Restore(ended) }() // for if it goes on after all; the snapshot is its own
		said = "Reloaded, at the line before the error."
	}
	listed := t.Renamed
	t.Renamed = renamedSince(r.target.Project, t.Project)
	defer func() { t.Renamed = listed }() // later saves list only what weft.json does
	g, err := old.Reload(t.Project)
	if err != nil {
		return err
	}
	scene := g.ReadWorld().Scene
	respawns := scene != "" && !spawnsAlike(r.target, old.ReadWorld().Scene, t, scene)
	r.adopt(t)
	r.say(Entry{Kind: "reload", Text: said, Tick: g.ReadWorld().Tick})
	if respawns { // a save holds the entities, so only spawning them again shows the edit
		if err := g.LoadScene(scene); err != nil {
			r.say(problemEntry(diag.Problems(err)[0]))
		}
	}
	r.session.SetGame(inside.PublicGame(g))
	r.keep()
	return nil
}

// spawnsAlike reports whether a scene, with its prefabs, has the entities that it had, but for the paths of files that were renamed.
func spawnsAlike(before *open.Target, was string, now *open.Target, is string) bool {
	a, missing := before.FindScene(was)
	b, broken := now.FindScene(is)
	if missing != nil || broken != nil {
		return missing != nil && broken != nil
	}
	renamer := now.Renamer(nil)
	isRenamed := func(old, name string) bool {
		return old != name && (renamer.File(old) == name || renamer.Script(old) == name)
	}
	var alike func(x, y value.Value) bool
	alike = func(x, y value.Value) bool {
		if x.Kind() != value.Object || y.Kind() != value.Object || x.Len() != y.Len() {
			return bytes.Equal(value.AppendJSON(nil, x), value.AppendJSON(nil, y)) || isRenamed(x.String(), y.String())
		}
		for key, field := range x.All() {
			if !alike(field, y.Field(key.String())) {
				return false
			}
		}
		return true
	}
	return slices.EqualFunc(a.Entities, b.Entities, func(x, y world.Template) bool { return x.Parent == y.Parent && alike(x.Data, y.Data) })
}

// restartIn begins again, for a story that failed before it had shown anything.
func (r *run) restartIn(t *open.Target) error {
	old := r.target
	r.target = t
	g, err := r.newGame(r.launched.Seed)
	if err != nil {
		r.target, r.failed = old, true
		return err
	}
	r.adopt(t)
	r.say(Entry{Kind: "reload", Text: "Reloaded, and started again."})
	r.session.SetGame(g)
	r.keep()
	return nil
}
