package world

import (
	"maps"
	"slices"

	"github.com/weft/weft/internal/value"
)

// Field is a field of a component that lives in the host's own data. Keys lead to a part of it, or are none for the whole.
type Field interface {
	Get(keys []string) value.Value
	Set(keys []string, v value.Value) bool
}

// Bind makes a field of an entity the host's, adding its component if the entity lacks it.
func (w *World) Bind(row int32, p *Path, f Field) {
	if !w.Has(row, p.Keys[0]) {
		w.SetComponent(row, p.Keys[0], value.Value{})
	}
	handle := w.Handle(row)
	if w.Bound == nil {
		w.Bound = map[float64]map[string]Field{}
	}
	if w.Bound[handle] == nil {
		w.Bound[handle] = map[string]Field{}
	}
	w.Bound[handle][p.Text] = f
	w.forget(row, p.Keys[0], p.Text)
}

// Unbind gives the fields of a component back to the world.
func (w *World) Unbind(row int32, component string) {
	maps.DeleteFunc(w.Bound[w.Handle(row)], func(path string, _ Field) bool { return below(path, component) })
}

// Rebind carries bindings over to a world that was restored, for the entities that it has.
// In another playthrough the same handle can be another entity's, so the name must be the same too.
func (w *World) Rebind(from *World) {
	for row := int32(0); from.Bound != nil && int(row) < len(from.Entities); row++ {
		if fields := from.fields(row); fields != nil && w.Row(from.Handle(row)) == row && w.Entities[row].Name == from.Entities[row].Name {
			for _, path := range slices.Sorted(maps.Keys(fields)) {
				w.Bind(row, w.Parse(path), fields[path])
			}
		}
	}
}

// fields returns an entity's bound fields, by path.
func (w *World) fields(row int32) map[string]Field {
	if w.Bound == nil {
		return nil
	}
	return w.Bound[w.Handle(row)]
}

// bound returns the bound field that a path leads to or into, or nil, and the keys that lead on from it.
func (w *World) bound(row int32, p *Path) (Field, []string) {
	fields, path := w.fields(row), p.Text
	for n := len(p.Keys); fields != nil && n > 1; n-- {
		if f := fields[path]; f != nil {
			return f, p.Keys[n:]
		}
		path = path[:len(path)-len(p.Keys[n-1])-1]
	}
	return nil, nil
}

// aboveBound reports whether a path leads to an object that has bound fields in it.
func (w *World) aboveBound(row int32, p *Path) bool {
	for path := range w.fields(row) {
		if below(path, p.Text) {
			return true
		}
	}
	return false
}

func (w *World) withBound(row int32, data value.Value) value.Value {
	fields := w.fields(row)
	for _, path := range slices.Sorted(maps.Keys(fields)) {
		data = put(data, w.Parse(path).Keys, fields[path].Get(nil))
	}
	return data
}

// setBoundBelow hands the host the parts of an object that is written over its fields, and reports whether all of them fitted.
func (w *World) setBoundBelow(row int32, p *Path, v value.Value) bool {
	fitted := true
	for path, f := range w.fields(row) {
		if below(path, p.Text) {
			keys := w.Parse(path).Keys[len(p.Keys):]
			part, followed := walk(v, keys)
			fitted = v.Kind() == value.Object && (followed < len(keys) || f.Set(nil, part)) && fitted
		}
	}
	return fitted
}
