// Package scene reads .esscene and .esprefab files into flat lists of entities to spawn.
package scene

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// Limits on what prefabs may expand to.
const (
	maxNesting = 10
	maxFlat    = 1_000_000 // entities in one prefab or scene
)

// Doc is a parsed file.
type Doc struct {
	File *source.File
	JSON *source.JSON
}

// Reader expands prefabs, each once.
type Reader struct {
	// Open returns the prefab that a reference names, or nil.
	Open func(ref string) *Doc

	flat map[*Doc]*flat
}

// entity is an entity while its prefab is being put together.
type entity struct {
	id, parent string
	aliases    []string // the root of a nested prefab has its slot's id, and also answers to `slot/id`
	name       string
	data       value.Value
	hidden     bool
}

type flat struct {
	entities []entity
	root     string
	depth    int
	problem  *diag.Diagnostic
}

func (d *Doc) at(j *source.JSON, problem *diag.Diagnostic) *diag.Diagnostic {
	return d.File.At(int(j.Offset), 1, problem)
}

func readEntity(j *source.JSON, idKey, parentKey string) entity {
	return readEntityLike(j, idKey, parentKey, value.Value{})
}

// readEntityLike reads an entity that shares with a model whatever their components have alike.
func readEntityLike(j *source.JSON, idKey, parentKey string, model value.Value) entity {
	e := entity{id: j.Get(idKey).Str(), parent: j.Get(parentKey).Str(), name: j.Get("name").Str(), data: value.New(value.Object, 3)}
	e.hidden = j.Get("visible").Str() == "false"
	for c := range j.Get("components").All {
		e.putLike(c, model)
	}
	value.Freeze(e.data)
	return e
}

func (e *entity) put(component *source.JSON) {
	e.putLike(component, value.Value{})
	value.Freeze(e.data)
}

func (e *entity) putLike(component *source.JSON, model value.Value) {
	if kind := component.Get("type").Str(); kind != "" {
		if world.CurrentName(kind) == "Transform" { // which everything that draws or moves looks for; any other old name is read through
			kind = "Transform"
		}
		e.data = value.SetField(e.data, kind, world.WithDefaults(kind, component.Get("data").Like(model.Field(kind))))
	}
}

// Prefab returns the entities of a prefab, or why it cannot be spawned.
func (r *Reader) Prefab(d *Doc) (*world.Prefab, *diag.Diagnostic) {
	f := r.flatten(d)
	if f.problem != nil {
		return nil, f.problem
	}
	return link(d, f.entities, f.root)
}

func (r *Reader) flatten(d *Doc) *flat {
	if f := r.flat[d]; f != nil {
		return f
	}
	if r.flat == nil {
		r.flat = map[*Doc]*flat{}
	}
	r.flat[d] = &flat{problem: d.at(d.JSON, diag.Mended(diag.Errorf(diag.Syntax, "this prefab contains itself"), "remove the instance that leads back to it"))}
	f := &flat{root: d.JSON.Get("rootEntityId").Str()}
	f.problem = r.fill(d, f)
	r.flat[d] = f
	return f
}

// include returns a copy of the entities of the prefab that ref names.
func (r *Reader) include(d *Doc, ref *source.JSON, into *flat) (*flat, *diag.Diagnostic) {
	inner := r.Open(ref.Str())
	if inner == nil {
		return nil, d.at(ref, diag.Errorf(diag.MissingPrefab, "there is no prefab %q that can be loaded", ref.Str()))
	}
	f := *r.flatten(inner)
	into.depth = max(into.depth, f.depth+1)
	switch {
	case f.problem != nil:
		return nil, f.problem
	case into.depth > maxNesting:
		return nil, d.at(ref, diag.Errorf(diag.Limit, "prefabs nest more than %d deep", maxNesting))
	case len(into.entities)+len(f.entities) > maxFlat:
		return nil, d.at(ref, diag.Errorf(diag.Limit, "this expands to more than %d entities", maxFlat))
	}
	f.entities = slices.Clone(f.entities)
	return &f, nil
}

func (r *Reader) fill(d *Doc, f *flat) *diag.Diagnostic {
	if ref := d.JSON.Get("basePrefab"); ref.Str() != "" {
		base, problem := r.include(d, ref, f)
		if problem != nil {
			return problem
		}
		f.entities = base.entities
		if f.root == "" {
			f.root = base.root
		}
	} else if !d.JSON.Get("entities").Is(value.List) {
		return d.at(d.JSON, diag.Errorf(diag.Syntax, `a prefab needs a list of "entities"`))
	}
	inherited, replaced := len(f.entities), map[string][]entity{}
	inBase := f.finder()
	for j := range d.JSON.Get("entities").All {
		parts := []entity{readEntity(j, "prefabEntityId", "parent")}
		old := inBase(parts[0].id)
		if nested := j.Get("nestedPrefab"); nested.Get("prefabPath") != nil {
			inner, problem := r.include(d, nested.Get("prefabPath"), f)
			if problem != nil {
				return problem
			}
			inner.override(nested.Get("overrides"))
			parts = inner.placed(parts[0].id, parts[0].parent)
		}
		if old != nil && old.id == j.Get("prefabEntityId").Str() {
			replaced[old.id] = parts
		} else {
			f.entities = append(f.entities, parts...)
		}
	}
	f.entities = append(replace(f.entities[:inherited], replaced), f.entities[inherited:]...)
	if f.root == "" && len(f.entities) > 0 {
		f.root = f.entities[0].id
	}
	f.settle()
	f.override(d.JSON.Get("overrides"))
	return nil
}

// replace returns a base's entities with a variant's in their places. What filled a slot goes with the slot.
func replace(base []entity, replaced map[string][]entity) []entity {
	var all []entity
	for _, e := range base {
		inSlot := false
		for i := range len(e.id) {
			inSlot = inSlot || e.id[i] == '/' && replaced[e.id[:i]] != nil
		}
		if parts := replaced[e.id]; parts != nil {
			all = append(all, parts...)
		} else if !inSlot {
			all = append(all, e)
		}
	}
	return all
}

// settle makes each entity name its parent by id, and not by an alias.
func (f *flat) settle() {
	find := f.finder()
	for i := range f.entities {
		if parent := find(f.entities[i].parent); parent != nil {
			f.entities[i].parent = parent.id
		}
	}
}

// placed returns the entities as they stand in a slot: the root has the slot's id, and the others `slot/id`.
func (f *flat) placed(slot, parent string) []entity {
	rename := func(id string) string {
		if id == f.root {
			return slot
		}
		return slot + "/" + id
	}
	find := f.finder()
	for i := range f.entities {
		f.entities[i].renameRefs(func(id string) string {
			if to := find(id); to != nil {
				return rename(to.id)
			}
			return ""
		})
	}
	for i := range f.entities {
		e := &f.entities[i]
		e.aliases = slices.Clone(e.aliases)
		for i, alias := range e.aliases {
			e.aliases[i] = slot + "/" + alias
		}
		if e.id == f.root {
			e.parent, e.aliases = parent, append(e.aliases, slot+"/"+e.id)
		} else if e.parent != "" {
			e.parent = rename(e.parent)
		}
		e.id = rename(e.id)
	}
	return f.entities
}

// finder returns a function that finds an entity by its id or an alias, or gives nil.
func (f *flat) finder() func(id string) *entity {
	index := make(map[string]*entity, len(f.entities))
	for i := range f.entities {
		for _, alias := range f.entities[i].aliases {
			index[alias] = &f.entities[i]
		}
	}
	for i := range f.entities {
		index[f.entities[i].id] = &f.entities[i]
	}
	delete(index, "")
	return func(id string) *entity { return index[id] }
}

func (f *flat) override(list *source.JSON) {
	if list == nil || len(list.Items) == 0 {
		return
	}
	find := f.finder()
	for o := range list.All {
		e := find(o.Get("prefabEntityId").Str())
		if e == nil {
			continue
		}
		kind, v := world.NameIn(e.data, o.Get("componentType").Str()), o.Get("value")
		switch o.Get("type").Str() {
		case "property":
			if data, ok := e.data.Lookup(kind); ok {
				data = value.SetField(data, o.Get("propertyName").Str(), v.Value())
				e.data = value.Freeze(value.SetField(e.data, kind, world.WithDefaults(kind, data)))
			}
		case "name":
			e.name, e.data = v.Str(), value.Freeze(value.Remove(e.data, value.OfString("Name")))
		case "visibility":
			e.hidden = v.Str() == "false"
		case "parent":
			e.parent = ""
			if find(v.Str()) != nil {
				e.parent = find(v.Str()).id
			}
		case "component_added":
			if world.NameIn(e.data, o.Get("componentData").Get("type").Str()) == "" {
				e.put(o.Get("componentData"))
			}
		case "component_replaced":
			e.put(o.Get("componentData"))
		case "component_removed":
			e.data = value.Freeze(value.Remove(e.data, value.OfString(kind)))
		}
	}
}
