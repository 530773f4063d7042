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
	r.packer = value.NewPacker(len(f.Text))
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
	room []entity // for the instance that is being put together
}

func (x *expansion) add(j *source.JSON) {
	if x.Broken != nil {
		return
	}
	e := x.entity(j, "id", "parent")
	if x.ids[e.id] && e.id != "" {
		x.Broken = x.doc.at(j, diag.Mended(diag.Errorf(diag.Syntax, "two entities have the id %s", e.id), "give one of them another id"))
		return
	}
	if e.id == "" {
		e.id = "#" + strconv.Itoa(len(x.ids))
	}
	x.ids[e.id] = true
	if j.Get("prefab").Str() == "" {
		x.keep(j, e)
		return
	}
	x.all.depth = -1 // a scene is not a level of nesting
	instance, problem := x.include(x.doc, j.Get("prefab"), &x.all, x.room)
	if problem != nil {
		problem = diag.As(problem, diag.Warning)
		if problem.Code != diag.Limit {
			problem.Code = diag.MissingPrefab
		}
		x.Warnings = append(x.Warnings, problem)
		return
	}
	x.edit(&instance, j)
	x.room = instance.placed(x.packer, e.id, e.parent)
	x.keep(j, x.room...)
}

// keep adds the entities that an item of the file stands for. It makes room for as many as the rest of the file
// is likely to hold, for a long list that grew by steps would leave several times its size behind.
func (x *expansion) keep(item *source.JSON, entities ...entity) {
	for i := range entities {
		entities[i].finish(x.packer)
	}
	all := x.all.entities
	if len(all)+len(entities) > cap(all) {
		likely := 1.05 * float64(len(all)) * float64(len(x.doc.File.Text)) / float64(item.Offset)
		for likely > 32*float64(len(all)) { // so few say little of so many
			likely /= 16
		}
		all = slices.Grow(all, int(likely)-len(all))
	}
	x.all.entities = append(all, entities...)
}

// edit applies what a scene's instance adds, overrides and removes.
func (r *Reader) edit(f *flat, instance *source.JSON) {
	own := len(f.entities)
	for j := range instance.Get("added").All {
		e := r.entity(j, "prefabEntityId", "parentId")
		e.parent = cmp.Or(e.parent, f.root)
		f.entities = append(f.entities, e)
	}
	if len(f.entities) > own {
		f.settle()
	}
	f.override(r.packer, instance.Get("overrides"))
	removed := instance.Get("removed").Strings()
	if len(removed) == 0 {
		return
	}
	find, children, gone := finder{entities: f.entities}, map[string][]string{}, map[string]bool{}
	for _, e := range f.entities {
		children[e.parent] = append(children[e.parent], e.id)
	}
	for i := 0; i < len(removed); i++ {
		if e := find.entity(removed[i]); e != nil && !gone[e.id] {
			gone[e.id], removed = true, append(removed, children[e.id]...)
		}
	}
	f.entities = slices.DeleteFunc(f.entities, func(e entity) bool { return gone[e.id] })
}
