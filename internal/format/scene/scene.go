package scene

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

const newestVersion = 4

// Scene is a loaded scene.
type Scene struct {
	*world.Prefab
	Path     string
	Broken   *diag.Diagnostic // why it cannot be loaded
	Warnings diag.List
}

// Findings returns the scene's warnings as the checker counts them.
func (s *Scene) Findings() diag.List {
	var findings diag.List
	for _, d := range s.Warnings {
		findings = append(findings, diag.As(d, diag.Error))
	}
	return findings
}

// Scene reads a scene, and expands its prefab instances in place. It holds the JSON of one entity at a time, for a scene may have very many.
func (r *Reader) Scene(f *source.File) *Scene {
	e := expansion{Reader: r, Scene: &Scene{Path: f.Name}, doc: &Doc{File: f}, ids: map[string]bool{}}
	doc, problem := f.JSONEach("entities", e.add)
	e.doc.JSON = doc
	text := doc.Get("version").Str()
	version, _ := strconv.Atoi(strings.TrimSuffix(text, strings.TrimLeft(text, "0123456789")))
	switch {
	case problem != nil:
	case version > newestVersion:
		problem = e.doc.at(doc.Get("version"), diag.Mended(diag.Errorf(diag.Syntax, "this scene has version %d, and Weft reads up to %d", version, newestVersion), "update Weft"))
	case !doc.Get("entities").Is(value.List):
		problem = e.doc.at(doc, diag.Errorf(diag.Syntax, `a scene needs a list of "entities"`))
	case e.Broken != nil:
		return e.Scene
	default:
		e.Scene.Prefab, e.Broken = link(e.doc, e.all.entities, "")
		return e.Scene
	}
	return &Scene{Path: f.Name, Broken: problem}
}

// expansion is a scene while its entities are read.
type expansion struct {
	*Reader
	*Scene
	doc  *Doc
	all  flat
	ids  map[string]bool
	last value.Value // the components of the entity before
}

func (x *expansion) add(j *source.JSON) {
	if x.Broken != nil {
		return
	}
	e := readEntityLike(j, "id", "parent", x.last)
	if x.ids[e.id] && e.id != "" {
		x.Broken = x.doc.at(j, diag.Mended(diag.Errorf(diag.Syntax, "two entities have the id %s", e.id), "give one of them another id"))
		return
	}
	if e.id == "" {
		e.id = "#" + strconv.Itoa(len(x.ids))
	}
	x.ids[e.id] = true
	if j.Get("prefab").Str() == "" {
		x.all.entities, x.last = append(x.all.entities, e), e.data
		return
	}
	x.all.depth = -1 // a scene is not a level of nesting
	instance, problem := x.include(x.doc, j.Get("prefab"), &x.all)
	if problem != nil {
		problem = diag.As(problem, diag.Warning)
		if problem.Code != diag.Limit {
			problem.Code = diag.MissingPrefab
		}
		x.Warnings = append(x.Warnings, problem)
		return
	}
	instance.edit(j)
	x.all.entities = append(x.all.entities, instance.placed(e.id, e.parent)...)
}

// edit applies what a scene's instance adds, overrides and removes.
func (f *flat) edit(instance *source.JSON) {
	own := len(f.entities)
	for j := range instance.Get("added").All {
		e := readEntity(j, "prefabEntityId", "parentId")
		e.parent = cmp.Or(e.parent, f.root)
		f.entities = append(f.entities, e)
	}
	if len(f.entities) > own {
		f.settle()
	}
	f.override(instance.Get("overrides"))
	removed := instance.Get("removed").Strings()
	if len(removed) == 0 {
		return
	}
	find, children, gone := f.finder(), map[string][]string{}, map[string]bool{}
	for _, e := range f.entities {
		children[e.parent] = append(children[e.parent], e.id)
	}
	for i := 0; i < len(removed); i++ {
		if e := find(removed[i]); e != nil && !gone[e.id] {
			gone[e.id], removed = true, append(removed, children[e.id]...)
		}
	}
	f.entities = slices.DeleteFunc(f.entities, func(e entity) bool { return gone[e.id] })
}

// source returns the id by which an override names an entity. The root of an instance has that among its aliases.
func (e *entity) source() string {
	if len(e.aliases) > 0 && !strings.Contains(e.id, "/") {
		return e.aliases[len(e.aliases)-1]
	}
	return e.id
}

// link turns ids into positions, and leaves out what is not visible.
func link(d *Doc, entities []entity, root string) (*world.Prefab, *diag.Diagnostic) {
	parents := map[string]string{}
	for _, e := range entities {
		if e.parent != "" {
			parents[e.id] = e.parent
		}
	}
	walked := make(map[string]int, len(parents))
	for i, e := range entities {
		if e.parent == "" {
			continue
		}
		id := e.id
		for ; id != "" && walked[id] == 0; id = parents[id] {
			walked[id] = i + 1
		}
		if id != "" && walked[id] == i+1 {
			return nil, d.at(d.JSON, diag.Mended(diag.Errorf(diag.Syntax, "the entity %s is its own ancestor", id), "give it another parent, or none"))
		}
	}
	if hidden := func(e entity) bool { return e.hidden }; slices.ContainsFunc(entities, hidden) {
		entities = slices.DeleteFunc(slices.Clone(entities), hidden)
	}
	position := make(map[string]int, len(entities))
	for i, e := range entities {
		position[e.id] = i + 1
	}
	for i, e := range entities {
		for _, alias := range e.aliases {
			position[alias] = cmp.Or(position[alias], i+1)
		}
	}
	delete(position, "")
	p := &world.Prefab{Name: d.JSON.Get("name").Str(), Root: position[root] - 1, Entities: make([]world.Template, 0, len(entities))}
	for _, e := range entities {
		name := cmp.Or(e.data.Field("Name").Field("value").String(), e.name)
		p.Entities = append(p.Entities, world.Template{Name: name, Data: world.Named(e.data, name), Parent: position[e.parent] - 1, Refs: e.refs(position), Source: e.source()})
	}
	return p, nil
}
