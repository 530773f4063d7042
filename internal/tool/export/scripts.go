package export

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/value"
)

// withoutUnusedScripts loads a target again without the dialogue that nothing
// leads to, and returns those files. Any .txt file is a script, a writer's notes included.
func withoutUnusedScripts(t *open.Target, o project.Options) (*project.Project, []string, error) {
	if computesTargets(t.Project) {
		return t.Project, nil, nil
	}
	var unused []string
	used := reachable(t)
	for _, u := range t.Units {
		if used[u] {
			continue
		}
		unused = append(unused, u.File.Name)
		if u.Overlay != nil {
			unused = append(unused, u.Overlay.Name)
		}
	}
	if unused == nil {
		return t.Project, nil, nil
	}
	hidden := map[string]bool{}
	for _, name := range unused {
		hidden[name] = true
	}
	again, err := open.FS(without{t.FS, hidden}, t.File, o)
	if err != nil {
		return nil, nil, err
	}
	return again.Project, unused, nil
}

// computesTargets reports whether only running the game tells which scripts it starts.
func computesTargets(p *project.Project) bool {
	return slices.ContainsFunc(p.VerbCalls, func(c ir.VerbCall) bool { return c.Verb.Name == "story.start" && !c.Args[0].IsConst }) ||
		slices.ContainsFunc(p.Commands, func(c ir.Presented) bool {
			return (c.Control == ir.ControlTimer || c.Type == "story.start") && slices.ContainsFunc(c.Dynamic, func(b ir.Binding) bool { return b.Name == "target" || b.Name == "script" })
		})
}

// reachable returns the units that the game can get to, erring towards too many.
func reachable(t *open.Target) map[*ir.Unit]bool {
	leadsTo := map[*ir.Unit][]*ir.Unit{}
	t.Departures(func(node int32, to ir.Target) {
		from := t.Units[t.Nodes[node].Unit]
		leadsTo[from] = append(leadsTo[from], to.Unit)
	})
	used := map[*ir.Unit]bool{}
	var queue []*ir.Unit
	named := func(target string) {
		if found, ok := t.Resolve(nil, target); ok && target != "" {
			queue = append(queue, found.Unit)
		}
	}
	startup, _ := t.Startup() // a project that is only a scene has none
	named(cmp.Or(t.Script, startup))
	named(t.File)
	eachString(t.Project, named)
	for _, u := range t.Units {
		if !u.Prose {
			queue = append(queue, u)
		}
	}
	for i := 0; i < len(queue); i++ {
		if u := queue[i]; u != nil && !used[u] {
			used[u], queue = true, append(queue, leadsTo[u]...)
		}
	}
	return used
}

// eachString calls f with the strings that a game holds as data, any of which may name a script or an asset.
func eachString(p *project.Project, f func(string)) {
	var walk func(value.Value)
	walk = func(v value.Value) {
		if v.Kind() == value.String {
			f(v.String())
		} else if v.Kind() == value.List {
			for _, item := range value.Elements(v) {
				walk(item)
			}
		} else if v.Len() > 0 {
			for _, item := range v.All() {
				walk(item)
			}
		}
	}
	for _, v := range slices.Concat(p.Consts, p.Defaults) {
		walk(v)
	}
	for _, u := range p.Units {
		for _, v := range u.V {
			walk(v)
		}
	}
	for _, c := range p.Commands {
		if c.Control == ir.ControlTimer || c.Verb != nil && c.Type != "scene" && !slices.Contains(mediaCommands, c.Type) {
			walk(c.Args)
		}
	}
	for _, name := range p.Content {
		if strings.HasPrefix(strings.ToLower(path.Ext(name)), ".es") { // scenes, prefabs, graphs, machines and trees
			if _, doc, problem := source.ReadJSON(p.FS, name); problem == nil {
				walk(doc.Value())
			}
		}
	}
}

// without is a file system whose folders do not list some files.
type without struct {
	fs.FS
	hidden map[string]bool
}

func (w without) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(w.FS, dir)
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return w.hidden[path.Join(dir, e.Name())] }), err
}

// Stat keeps a pipe from being opened just to learn what it is.
func (w without) Stat(name string) (fs.FileInfo, error) { return fs.Stat(w.FS, name) }
