// Package open turns the PATH of a command into a loaded project and what to run in it.
package open

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/inside"
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
)

// Target is a loaded project, and what a command was pointed at in it.
type Target struct {
	*project.Project
	Dir    string // the project's folder on disk; empty if it has none
	File   string // the one file that was named, from the root; else empty
	Script string // the story to start, in place of the project's; may be set by the caller
	Scene  string // the scene to run
	Graph  string // the lone graph to run

	options project.Options
}

// Reload returns the target loaded again, with a tool's own code in it.
func (t *Target) Reload(probe lower.Probe) (*Target, error) {
	again, o := *t, t.options
	o.Probe = probe
	var err error
	again.Project, err = engine.Load(t.FS, o)
	return &again, err
}

// Stat is [os.Stat] for a name that the user typed. Its error is a diagnostic.
func Stat(name string) (fs.FileInfo, error) {
	info, err := os.Stat(name)
	if err == nil {
		return info, nil
	}
	d := diag.Errorf(diag.MissingFile, "cannot open this: %v", cmp.Or(errors.Unwrap(err), err))
	if errors.Is(err, fs.ErrNotExist) {
		d.Message, d.Mend = "there is no such file or folder", suggest(name)
	}
	d.File = filepath.ToSlash(name)
	return nil, d
}

// Path loads a project folder, or the folder of one script, graph or scene file.
func Path(name string, o project.Options) (*Target, error) {
	info, err := Stat(name)
	if err != nil {
		return nil, err
	}
	dir, file := name, ""
	if !info.IsDir() {
		dir, file = filepath.Dir(name), filepath.Base(name)
	}
	t, err := FS(os.DirFS(dir), file, o)
	if t != nil {
		t.Dir = dir
	}
	return t, err
}

func suggest(name string) string {
	entries, _ := os.ReadDir(filepath.Dir(name))
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return diag.Suggest(filepath.Base(name), names)
}

// FS is Path for any file system. File is empty to mean the whole project.
func FS(fsys fs.FS, file string, o project.Options) (*Target, error) {
	if o.Locales == nil {
		o.Locales = locale.Load
	}
	p, err := engine.Load(fsys, o)
	if err != nil {
		return nil, err
	}
	t := &Target{Project: p, File: file, options: o}
	switch extension := strings.ToLower(path.Ext(file)); {
	case file == "" || slices.Contains(project.RootFiles, file):
		t.File, t.Scene = "", p.Scene
		scenes, graphs := p.Scenes(), p.GraphNames()
		if t.Scene == "" && len(p.ScriptNames()) == 0 {
			if len(scenes) == 1 {
				t.Scene = scenes[0]
			} else if len(scenes) == 0 && len(graphs) == 1 {
				t.Graph = graphs[0]
			}
		}
	case extension == ".esscene":
		t.Scene = file
	case extension == ".esgraph":
		t.Graph = file
	case p.Script(file) != nil:
		t.Script = p.Script(file).Name
	default:
		f, problem := source.Read(fsys, file)
		d := diag.Mended(diag.Errorf(diag.Syntax, "this is not a script, a graph or a scene"), "give a project folder, or a .txt, .json, .esgraph or .esscene file")
		return nil, cmp.Or(problem, f.At(0, 0, d))
	}
	return t, nil
}

// Apart returns a warning if the target's folder is no project by itself, and lies inside one. Otherwise it returns nil.
func (t *Target) Apart() *diag.Diagnostic {
	has := func(dir, name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	own, err := filepath.Abs(t.Dir)
	if err != nil || slices.ContainsFunc(project.RootFiles, func(name string) bool { return has(own, name) }) {
		return nil
	}
	for dir, shown := own, t.Dir; dir != filepath.Dir(dir); {
		dir, shown = filepath.Dir(dir), filepath.Join(shown, "..")
		if has(dir, project.SettingsFile) {
			d := diag.Warnf(diag.MissingFile, "the folder %q is opened as a project of its own, without the rest of the one that it is in", filepath.Base(own))
			return diag.Mended(d, fmt.Sprintf("for the whole project, give the path %q; --start then chooses a script", filepath.ToSlash(shown)))
		}
	}
	return nil
}

// HasWorld reports whether the target is something that ticks, and not only a story.
func (t *Target) HasWorld() bool { return t.Scene != "" || t.Graph != "" }

// Public returns the project as the public API has it.
func (t *Target) Public() *weft.Project { return inside.PublicProject(t.Project) }

// Opening returns what a game of the target begins with.
func (t *Target) Opening() weft.Opening {
	o := weft.Opening{Scene: t.Scene, Graph: t.Graph, Story: t.Script}
	if t.HasWorld() && t.File == "" {
		o.Story = cmp.Or(t.Script, t.Start)
	}
	return o
}

// Begin starts the target in a new game of a tool that works on the engine's own.
func (t *Target) Begin(g *engine.Game) error { return inside.PublicGame(g).BeginAt(t.Opening()) }

// StartsInStoryFlow reports whether the target's story is an export's, whose own settings decide about rollback.
func (t *Target) StartsInStoryFlow() bool {
	name, _ := t.Startup()
	found, ok := t.Resolve(nil, cmp.Or(t.Script, name))
	return ok && !t.HasWorld() && found.Unit.SetsHistory
}
