package scene

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/world"
)

// indexFrom is the number of entities from which looking an id up beats scanning for it.
const indexFrom = 16

// finder finds entities by id, or else by alias. Of several that answer, the last does.
type finder struct {
	entities []entity

	// Positions from 1. Each is made when it is first needed, if there are many entities.
	byID, byAlias map[string]int32
}

// position returns where an entity stands, or -1.
func (f *finder) position(id string) int {
	switch {
	case id == "":
		return -1
	case len(f.entities) < indexFrom:
		return f.scan(id)
	case f.byID == nil:
		f.indexIDs()
	}
	if f.byID[id] == 0 && f.byAlias == nil {
		f.indexAliases()
	}
	return int(cmp.Or(f.byID[id], f.byAlias[id])) - 1
}

func (f *finder) scan(id string) int {
	byAlias := -1
	for i := len(f.entities) - 1; i >= 0; i-- {
		if f.entities[i].id == id {
			return i
		}
		if slices.Contains(f.entities[i].aliases, id) {
			byAlias = max(byAlias, i)
		}
	}
	return byAlias
}

func (f *finder) indexIDs() {
	f.byID = make(map[string]int32, len(f.entities))
	for i := range f.entities {
		f.byID[f.entities[i].id] = int32(i + 1)
	}
}

func (f *finder) indexAliases() {
	f.byAlias = map[string]int32{}
	for i := range f.entities {
		for _, alias := range f.entities[i].aliases {
			f.byAlias[alias] = int32(i + 1)
		}
	}
}

// entity returns an entity, or nil.
func (f *finder) entity(id string) *entity {
	if i := f.position(id); i >= 0 {
		return &f.entities[i]
	}
	return nil
}

// ownAncestor returns an entity whose parents lead back to it, or nil.
func (f *finder) ownAncestor() *entity {
	walkedFrom := make([]int32, len(f.entities)) // positions from 1
	for i := range f.entities {
		up := i
		for ; up >= 0 && walkedFrom[up] == 0; up = f.position(f.entities[up].parent) {
			walkedFrom[up] = int32(i + 1)
		}
		if up >= 0 && walkedFrom[up] == int32(i+1) {
			return &f.entities[up]
		}
	}
	return nil
}

// source returns the id by which an override names an entity. The root of an instance has that among its aliases.
func (e *entity) source() string {
	if len(e.aliases) > 0 && !strings.Contains(e.id, "/") {
		return e.aliases[len(e.aliases)-1]
	}
	return strings.Clone(e.id) // which may be a part of the file's text, and would keep all of it in memory
}

// link turns the ids of finished entities into positions, and leaves out what is not visible. It may change the list.
func link(d *Doc, entities []entity, root string) (*world.Prefab, *diag.Diagnostic) {
	find := finder{entities: entities}
	if e := find.ownAncestor(); e != nil {
		return nil, d.at(d.JSON, diag.Mended(diag.Errorf(diag.Syntax, "the entity %s is its own ancestor", e.id), "give it another parent, or none"))
	}
	if hidden := func(e entity) bool { return e.hidden }; slices.ContainsFunc(entities, hidden) {
		return link(d, slices.DeleteFunc(entities, hidden), root)
	}
	p := &world.Prefab{Name: strings.Clone(d.JSON.Get("name").Str()), Root: find.position(root), Entities: make([]world.Template, len(entities))}
	for i, e := range entities {
		p.Entities[i] = world.Template{Name: world.NameOf(e.data), Data: e.data, Parent: find.position(e.parent), Refs: e.refs(&find), Source: e.source()}
	}
	return p, nil
}
