package save

import (
	"slices"

	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// Most entities differ from an earlier one in a few fields, and only those are written.

// models is the entities written so far, which a later one may be like.
type models struct {
	components []value.Value    // by row
	byName     map[string]int32 // the last row of each name
	last       int32            // or -1
}

// components writes an entity's components: as what differs from its last namesake or its neighbour if it has the same fields, and else whole.
func (e *encoder) components(row int32, name string, components value.Value, m *models) {
	model, named := m.byName[name]
	if !named {
		model = m.last
	}
	m.components[row], m.byName[name], m.last = components, row, row
	before := e.out.Mark()
	if model >= 0 {
		e.count("like", int(model)+1)
		alike := true
		e.object("but", func() { alike = e.differences(m.components[model], components) })
		if alike {
			return
		}
	}
	e.out.Rewind(before)
	e.plain("components", components)
}

// differences writes the members of an object that differ from a model's, and reports whether the two have the same fields throughout.
func (e *encoder) differences(model, object value.Value) bool {
	if model.Len() != object.Len() {
		return false
	}
	modelKeys, modelItems := value.Entries(model)
	keys, items := value.Entries(object)
	for i, item := range items {
		switch had := modelItems[i]; {
		case !identical(keys[i], modelKeys[i]):
			return false
		case identical(had, item):
		case had.Kind() != value.Object || item.Kind() != value.Object:
			e.member(keys[i].String())
			e.data(item)
		default:
			e.member(keys[i].String())
			alike := true
			e.object("", func() { alike = e.differences(had, item) })
			if !alike {
				return false
			}
		}
	}
	return true
}

// identical reports whether two values are written alike.
func identical(a, b value.Value) bool {
	switch kind := a.Kind(); {
	case value.Same(a, b):
		return true
	case kind != b.Kind() || kind < value.String || a.Len() != b.Len():
		return false
	case kind == value.String:
		return a.String() == b.String()
	}
	aKeys, aItems := value.Entries(a)
	bKeys, bItems := value.Entries(b)
	return slices.EqualFunc(aItems, bItems, identical) && slices.EqualFunc(aKeys, bKeys, identical)
}

// components reads those of the entity in a row. What they shared with a prefab, entities share with one another.
func (r *reader) components(row int32, j *source.JSON) value.Value {
	w := r.World
	if like := j.Get("like"); like != nil {
		model := int32(readCount(like, int(row))) - 1
		if model >= 0 && w.Entities[model].Flags&world.Alive != 0 {
			return changed(w.Entities[model].Data, j.Get("but"))
		}
	}
	if !j.Get("components").Is(value.Object) {
		r.damaged("an entity has no components")
	}
	return j.Get("components").Packed(r.packer)
}

// changed undoes [encoder.differences].
func changed(model value.Value, differences *source.JSON) value.Value {
	object := value.Freeze(model)
	if !differences.Is(value.Object) {
		return object
	}
	for j := range differences.All {
		if had := model.Field(j.Key); had.Kind() == value.Object && j.Is(value.Object) {
			object = value.SetField(object, j.Key, changed(had, j))
		} else {
			object = value.SetField(object, j.Key, j.Value())
		}
	}
	return value.Freeze(object)
}
