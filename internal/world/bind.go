package world

import (
	"maps"
	"slices"

	"github.com/weft/weft/internal/value"
)

// Field is a field of a component that lives in the host's own data.
type Field struct {
	Get func() value.Value
	Set func(value.Value)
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
func (w *World) Rebind(bound map[float64]map[string]Field) {
	for _, handle := range slices.Sorted(maps.Keys(bound)) {
		if row := w.Row(handle); row >= 0 {
			for _, path := range slices.Sorted(maps.Keys(bound[handle])) {
				w.Bind(row, w.Parse(path), bound[handle][path])
			}
		}
	}
}

func (w *World) bound(row int32, p *Path) (Field, bool) {
	if w.Bound == nil {
		return Field{}, false
	}
	f, ok := w.Bound[w.Handle(row)][p.Text]
	return f, ok
}

func (w *World) withBound(row int32, data value.Value) value.Value {
	fields := w.Bound[w.Handle(row)]
	for _, path := range slices.Sorted(maps.Keys(fields)) {
		data = put(data, w.Parse(path).Keys, fields[path].Get())
	}
	return data
}

// setBoundBelow hands the host the parts of an object that is written over its fields.
func (w *World) setBoundBelow(row int32, p *Path, v value.Value) {
	for path, f := range w.Bound[w.Handle(row)] {
		if below(path, p.Text) {
			keys := w.Parse(path).Keys[len(p.Keys):]
			if part, followed := walk(v, keys); followed == len(keys) {
				f.Set(part)
			}
		}
	}
}
