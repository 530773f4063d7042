// Package scene reads .esscene and .esprefab files into flat lists of entities to spawn.
package scene

import (
	"cmp"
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
	open   func(ref string) *Doc
	flat   map[*Doc]*flat
	packer *value.Packer
}

// NewReader returns a reader that finds prefabs with open, which gives nil for a reference that names none.
func NewReader(open func(ref string) *Doc) *Reader {
	return &Reader{open: open, flat: map[*Doc]*flat{}}
}

// entity is an entity while its prefab is being put together.
type entity struct {
	id, parent string
	aliases    []string // the root of a nested prefab has its slot's id, and also answers to `slot/id`
	name       string
	data       value.Value // a packer's draft while it changes, so that only its last state takes room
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

func (r *Reader) entity(j *source.JSON, idKey, parentKey string) entity {
	e := entity{id: j.Get(idKey).Str(), parent: j.Get(parentKey).Str(), name: j.Get("name").Str(), hidden: j.Get("visible").Str() == "false"}
	e.data = value.Zero(value.Object)
	for component := range j.Get("components").All {
		e.put(r.packer, component)
	}
	return e
}

// finish gives an entity its Name component, after which its data does not change.
func (e *entity) finish(p *value.Packer) {
	e.data = world.Named(p, e.data, cmp.Or(world.NameOf(e.data), e.name))
}

func (e *entity) put(p *value.Packer, component *source.JSON) {
	kind := component.Get("type").Str()
	if kind == "" {
		return
	}
	if world.CurrentName(kind) == "Transform" { // which everything that draws or moves looks for; any other old name is read through
		kind = "Transform"
	}
	e.data = p.Put(e.data, kind, world.WithDefaults(p, kind, component.Get("data").Packed(p)))
}

// Prefab returns the entities of a prefab, or why it cannot be spawned.
func (r *Reader) Prefab(d *Doc) (*world.Prefab, *diag.Diagnostic) {
	r.packer = value.NewPacker(len(d.File.Text))
	f := r.flatten(d)
	if f.problem != nil {
		return nil, f.problem
	}
	entities := slices.Clone(f.entities)
	for i := range entities {
		entities[i].finish(r.packer)
	}
	return link(d, entities, f.root)
}

func (r *Reader) flatten(d *Doc) *flat {
	if f := r.flat[d]; f != nil {
		return f
	}
	r.flat[d] = &flat{problem: d.at(d.JSON, diag.Mended(diag.Errorf(diag.Syntax, "this prefab contains itself"), "remove the instance that leads back to it"))}
	f := &flat{root: d.JSON.Get("rootEntityId").Str()}
	f.problem = r.fill(d, f)
	r.flat[d] = f
	return f
}

// include returns the prefab that ref names, with its entities copied into room if they fit there.
func (r *Reader) include(d *Doc, ref *source.JSON, into *flat, room []entity) (flat, *diag.Diagnostic) {
	inner := r.open(ref.Str())
	if inner == nil {
		return flat{}, d.at(ref, diag.Errorf(diag.MissingPrefab, "there is no prefab %q that can be loaded", ref.Str()))
	}
	f := *r.flatten(inner)
	into.depth = max(into.depth, f.depth+1)
	switch {
	case f.problem != nil:
		return flat{}, f.problem
	case into.depth > maxNesting:
		return flat{}, d.at(ref, diag.Errorf(diag.Limit, "prefabs nest more than %d deep", maxNesting))
	case len(into.entities)+len(f.entities) > maxFlat:
		return flat{}, d.at(ref, diag.Errorf(diag.Limit, "this expands to more than %d entities", maxFlat))
	}
	f.entities = append(room[:0], f.entities...)
	return f, nil
}

func (r *Reader) fill(d *Doc, f *flat) *diag.Diagnostic {
	if ref := d.JSON.Get("basePrefab"); ref.Str() != "" {
		base, problem := r.include(d, ref, f, nil)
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
	inBase := finder{entities: f.entities}
	for j := range d.JSON.Get("entities").All {
		parts := []entity{r.entity(j, "prefabEntityId", "parent")}
		old := inBase.entity(parts[0].id)
		if nested := j.Get("nestedPrefab"); nested.Get("prefabPath") != nil {
			inner, problem := r.include(d, nested.Get("prefabPath"), f, nil)
			if problem != nil {
				return problem
			}
			inner.override(r.packer, nested.Get("overrides"))
			parts = inner.placed(r.packer, parts[0].id, parts[0].parent)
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
	f.override(r.packer, d.JSON.Get("overrides"))
	for i := range f.entities { // which each instance will share
		f.entities[i].data = r.packer.Pack(f.entities[i].data)
	}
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
	find := finder{entities: f.entities}
	for i := range f.entities {
		if parent := find.entity(f.entities[i].parent); parent != nil {
			f.entities[i].parent = parent.id
		}
	}
}

// placed returns the entities as they stand in a slot: the root has the slot's id, and the others `slot/id`.
func (f *flat) placed(p *value.Packer, slot, parent string) []entity {
	rename := func(id string) string {
		if id == f.root {
			return slot
		}
		return slot + "/" + id
	}
	find := finder{entities: f.entities}
	for i := range f.entities {
		f.entities[i].renameRefs(p, func(id string) string {
			if to := find.entity(id); to != nil {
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

func (f *flat) override(p *value.Packer, list *source.JSON) {
	find := finder{entities: f.entities}
	for o := range list.All {
		e := find.entity(o.Get("prefabEntityId").Str())
		if e == nil {
			continue
		}
		kind, v := world.NameIn(e.data, o.Get("componentType").Str()), o.Get("value")
		switch o.Get("type").Str() {
		case "property":
			if data, ok := e.data.Lookup(kind); ok {
				data = p.Set(data, o.Get("propertyName").Str(), v.Packed(p))
				e.data = p.Put(e.data, kind, world.WithDefaults(p, kind, data))
			}
		case "name":
			e.name = v.Str()
			e.remove(p, "Name")
		case "visibility":
			e.hidden = v.Str() == "false"
		case "parent":
			e.parent = ""
			if parent := find.entity(v.Str()); parent != nil {
				e.parent = parent.id
			}
		case "component_added":
			if world.NameIn(e.data, o.Get("componentData").Get("type").Str()) == "" {
				e.put(p, o.Get("componentData"))
			}
		case "component_replaced":
			e.put(p, o.Get("componentData"))
		case "component_removed":
			e.remove(p, kind)
		}
	}
}

func (e *entity) remove(p *value.Packer, kind string) {
	if _, ok := e.data.Lookup(kind); ok {
		e.data = value.Remove(p.Redraft(e.data), p.String(kind))
	}
}
