package studio

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/format/esgraph" // the studio edits graphs
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/scenery"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/check"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/studio/folder"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/world"
)

// maxProblems is how many problems a page is told of. Those of its open files come first.
const maxProblems = 5000

// analysis is all that the engine has to say of a project as it is being edited. The page holds no rules of its own.
type analysis struct {
	Title      string                    `json:"title"`
	Files      []string                  `json:"files"`
	Problems   diag.List                 `json:"problems"`
	Feeds      map[verb.Type][]verb.Type `json:"feeds"`
	Components value.Value               `json:"components"` // those that have defaults
	Graphs     []string                  `json:"graphs"`
	Scenes     []string                  `json:"scenes"`
	Prefabs    []string                  `json:"prefabs"`
	Paths      map[string]string         `json:"paths"`    // of the references in open files that are not paths
	Drawings   map[string]drawing        `json:"drawings"` // of the open graphs
	Scripts    []string                  `json:"scripts"`  // the files that a story can be played from
	Plans      map[string]scenery.Plan   `json:"plans"`    // of the open scenes and prefabs
	offers
}

// drawing gives the nodes of a graph their pins.
type drawing struct {
	Shapes []shape        `json:"shapes"`
	Nodes  map[string]int `json:"nodes"` // by id, a position in Shapes
	Menu   []offer        `json:"menu"`
}

// analyse loads a project, and describes it for a page that has some files open.
func analyse(fsys fs.FS, o project.Options, opened []string) analysis {
	a := analysis{Feeds: wireRule(), Components: world.Defaults(), Paths: map[string]string{}, Drawings: map[string]drawing{}, Plans: map[string]scenery.Plan{}}
	o.Debug = true
	t, err := open.FS(fsys, "", o)
	if err != nil { // the rest stays editable while weft.json is being mended
		a.Problems = diag.Problems(err)
		t, err = open.FS(folder.Edited{project.SettingsFile: {Data: []byte("{}")}}.Over(fsys), "", o)
		if err != nil {
			return a
		}
	} else {
		a.Problems = problemsOf(t)
	}
	closed := func(d *diag.Diagnostic) uint64 { return value.Truth(!slices.Contains(opened, d.File)) }
	slices.SortStableFunc(a.Problems, func(x, y *diag.Diagnostic) int { return int(closed(x)) - int(closed(y)) })
	a.Problems = a.Problems[:min(len(a.Problems), maxProblems)]
	diag.Sort(a.Problems)

	a.Title, a.Graphs, a.Scenes, a.Prefabs = t.Title, t.GraphNames(), t.Scenes(), t.PrefabPaths()
	for _, name := range t.ScriptNames() {
		a.Scripts = append(a.Scripts, t.Project.Script(name).File.Name)
	}
	a.Files = slices.DeleteFunc(slices.Clone(t.Files), func(name string) bool { return !folder.Managed(name) })
	a.offers = offersOf(t.Project)
	for _, name := range opened {
		if entities := entitiesIn(t.Project, name); entities != nil {
			a.Plans[name] = scenery.PlanOf(t.Public(), assets.New(t.Files), entities)
		}
		_, doc, _ := source.ReadJSON(fsys, name) // nil for a script.txt
		a.notePaths(t.Project, doc)
		if t.Editable[name] != nil && t.Editable[name].Unit.Broken == nil {
			a.Drawings[name] = draw(t.Project, t.Editable[name], doc)
		}
	}
	return a
}

// problemsOf is what `weft check` finds, and what Play would ask. A project that has only just been begun is no mistake.
func problemsOf(t *open.Target) diag.List {
	problems := slices.DeleteFunc(check.Project(t.Project), func(d *diag.Diagnostic) bool { return d.Code == diag.MissingScript && d.File == "" })
	if d := beginningOf(t).problem(); d != nil {
		problems = append(problems, d)
	}
	return problems
}

func (a *analysis) notePaths(p *project.Project, j *source.JSON) {
	for item := range j.All {
		a.notePaths(p, item)
		if slices.Contains([]string{"graph", "prefab", "prefabPath", "texture", "clip", "fsm", "bt"}, item.Key) {
			if file := p.Path(item.Text); file != item.Text {
				a.Paths[item.Text] = file
			}
		}
	}
}

func draw(p *project.Project, g *esgraph.Graph, doc *source.JSON) drawing {
	d := drawing{Nodes: map[string]int{}, Menu: menu(p, g)}
	known := map[string]int{}
	for node := range doc.Get("nodes").All {
		id := node.Get("id").Str()
		if _, repeated := d.Nodes[id]; repeated {
			continue
		}
		s := shapeOf(p, g, node)
		key := fmt.Sprint(s.Name, s.Ports, string(value.AppendJSON(nil, s.Defaults)))
		if _, ok := known[key]; !ok {
			known[key], d.Shapes = len(d.Shapes), append(d.Shapes, s)
		}
		d.Nodes[id] = known[key]
	}
	return d
}

// readable makes a title of a name that was given none: door.openSlowly is "Door open slowly".
func readable(name string) string {
	var title []rune
	last := ' '
	for _, r := range name {
		switch {
		case title == nil:
			title = append(title, unicode.ToUpper(r))
		case strings.ContainsRune("._-", r):
			title = append(title, ' ')
		case unicode.IsUpper(r) && unicode.IsLower(last):
			title = append(title, ' ', unicode.ToLower(r))
		default:
			title = append(title, r)
		}
		last = r
	}
	return string(title)
}
