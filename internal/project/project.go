// Package project loads a folder of scripts, graphs and scenes into one immutable program.
package project

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/ai"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/format"
	"github.com/weft/weft/internal/format/scene" // scenes are data, and are not lowered
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/world"
)

// Project is never written after Load, so any number of games on any goroutines can share one.
type Project struct {
	*ir.Program
	Settings
	FS       fs.FS
	Files    []string // every file of the folder that is not hidden
	Content  []string // those that loading read and used
	Layout   *world.Layout
	Spawns   []*world.Prefab // for Program.Prefabs
	Leaves   []*ai.Leaf      // of every state machine and tree
	Exports  []*format.Export
	Editable map[string]*EditableGraph // only in a project loaded for debugging
	// Edition changes whenever a graph, state machine or tree does, and tells a save whether a halted one may have been mended.
	Edition uint32

	ahead      aheadIndex
	characters map[string]*Character
	unread     *unread      // or nil
	captions   []ir.Catalog // by language
	uuids      map[string]string
	graphs     ir.Names[*ir.Unit]
	scenes     ir.Names[*scene.Scene]
	prefabs    ir.Names[*prefab]
	machines   ir.Names[*ai.Machine]
	trees      ir.Names[*ai.Tree]
}

type prefab struct {
	*world.Prefab // nil if it cannot be loaded
	doc           *scene.Doc
}

// Path returns the path that an asset reference names: itself, or the file with that uuid.
func (p *Project) Path(ref string) string {
	if len(p.uuids) > 0 && len(ref) >= len("@uuid:") {
		if file, ok := p.uuids[strings.ToLower(strings.TrimPrefix(ref, "@uuid:"))]; ok {
			return file
		}
	}
	return source.Slashes(ref)
}

func find[T any](p *Project, names *ir.Names[T], ref string) T {
	thing, ok := names.Exact(ref)
	if !ok && ref != "" {
		thing, _ = names.Find(p.Path(ref))
	}
	return thing
}

// AnyGraph returns the graph that a reference or registered name names, even if it is broken, or nil.
func (p *Project) AnyGraph(ref string) *ir.Unit { return find(p, &p.graphs, ref) }

// Graph is AnyGraph for a graph that can be loaded.
func (p *Project) Graph(ref string) *ir.Unit {
	if u := p.AnyGraph(ref); u != nil && u.Broken == nil {
		return u
	}
	return nil
}

// Prefab returns the path of the prefab that a reference names, if it can be loaded.
func (p *Project) Prefab(ref string) (string, bool) {
	if found := find(p, &p.prefabs, ref); found != nil && found.Prefab != nil {
		return found.doc.File.Name, true
	}
	return "", false
}

// Template returns the entities of the prefab that a reference names, or nil.
func (p *Project) Template(ref string) *world.Prefab {
	if found := find(p, &p.prefabs, ref); found != nil {
		return found.Prefab
	}
	return nil
}

// Machine returns the state machine that a reference names, or nil.
func (p *Project) Machine(ref string) *ai.Machine { return find(p, &p.machines, ref) }

// Tree returns the behaviour tree that a reference names, or nil.
func (p *Project) Tree(ref string) *ai.Tree { return find(p, &p.trees, ref) }

// Scenes returns the paths of the scenes, sorted.
func (p *Project) Scenes() []string { return p.scenes.All() }

// PrefabPaths returns the paths of the prefabs, sorted.
func (p *Project) PrefabPaths() []string { return p.prefabs.All() }

// FindScene returns a scene by its reference, the name of its file or its own name.
func (p *Project) FindScene(ref string) (*scene.Scene, *diag.Diagnostic) {
	found := cmp.Or(find(p, &p.scenes, ref), find(p, &p.scenes, ref+".esscene"))
	for _, byFile := range [...]bool{true, false} {
		for _, file := range p.Scenes() {
			s := find(p, &p.scenes, file)
			if stem, _ := format.SplitName(path.Base(file)); found == nil && (byFile && strings.EqualFold(stem, ref) || !byFile && s.Prefab != nil && s.Name == ref) {
				found = s
			}
		}
	}
	if found == nil {
		return nil, diag.Mended(diag.Errorf(diag.MissingScene, "there is no scene %q", ref), diag.Suggest(ref, p.Scenes()))
	}
	return found, found.Broken
}

// Character returns the speaker that weft.json declares with that id or name, or nil.
func (p *Project) Character(id string) *Character { return p.characters[id] }

// Startup returns the target that a story starts at if none is named.
func (p *Project) Startup() (string, error) {
	if p.Start != "" {
		return p.Start, nil
	}
	if e := p.mainExport(); e != nil && (e.Root == "" || p.Script("script") == nil) {
		if e.Startup == "" && e.Broken != nil {
			return "", e.Broken
		}
		return e.Root + source.Slashes(e.Startup), nil
	}
	names := p.ScriptNames()
	if sound := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return p.Script(name).Broken != nil }); len(sound) == 1 && len(names) > 1 &&
		!slices.ContainsFunc(names, func(name string) bool { return name != sound[0] && source.IsText(p.Script(name).File.Name) }) {
		names = sound // the others are JSON files that may be no scripts at all
	}
	switch {
	case p.Script("script") != nil && p.Script("script").Story:
		return "script", nil
	case len(names) == 1:
		return names[0], nil
	case len(names) == 0:
		return "", diag.Mended(diag.Errorf(diag.MissingScript, "the project has no script"), "write a script.txt")
	}
	return "", diag.Mended(diag.Errorf(diag.MissingScript, "the project has %d scripts, and does not say which one starts", len(names)), `name one script.txt, or set "start" in weft.json`)
}

// mainExport returns the export that the project starts in, if it does.
func (p *Project) mainExport() *format.Export {
	for _, e := range p.Exports {
		if e.Startup == "" && e.Broken == nil {
			continue
		}
		if start, ok := p.Resolve(nil, p.Start); p.Start == "" && (e.Root == "" || len(p.Exports) == 1) || ok && slices.Contains(e.Units, start.Unit) {
			return e
		}
	}
	return nil
}

// DefaultHistory is how many waits a story can roll back, unless the host or a StoryFlow export says otherwise.
const DefaultHistory = 250

// History returns how many waits a story that starts in a script can roll back.
func (p *Project) History(u *ir.Unit) int {
	if u.SetsHistory {
		return u.History
	}
	return DefaultHistory
}

// LanguageIndex returns the position of a language among the project's, ignoring case, or why it has none.
func (p *Project) LanguageIndex(code string) (int, *diag.Diagnostic) {
	if i := languageIndex(p.Languages, code); i >= 0 || code == "" {
		return max(i, 0), nil
	}
	return 0, diag.Mended(diag.Errorf(diag.BadLanguage, "the project has no language %q", code), "it has "+strings.Join(p.Languages, ", "))
}

func languageIndex(languages []string, code string) int {
	plain := func(s string) string { return strings.ReplaceAll(s, "_", "-") }
	return slices.IndexFunc(languages, func(have string) bool { return strings.EqualFold(plain(have), plain(code)) })
}

// Localize returns the text of a StoryFlow string key in a language, or the key itself.
func (p *Project) Localize(key, language string) string {
	for _, e := range p.Exports {
		if text, ok := e.Localize(key, language); ok {
			return text
		}
	}
	return key
}

// GraphNames returns the paths and registered names of the graphs, sorted.
func (p *Project) GraphNames() []string { return p.graphs.All() }
