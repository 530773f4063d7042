package world

import (
	"maps"
	"slices"

	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// Field is a field of a component that lives in the host's own data. Keys lead to a part of it, or are none for the whole.
type Field interface {
	Get(keys []string) value.Value
	Set(keys []string, v value.Value) bool
	// Number returns a quick way to the field if it is a number, and else nil.
	Number() state.Number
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
	if cell := w.cell(row, p); cell != 0 { // the data keeps it, for when the binding ends
		w.Entities[row].Data = put(w.Entities[row].Data, p.Keys, value.FromBits(p.Kind, ^cell))
	}
	w.forget(row, p.Keys[0], p.Text)
	if p.Kind == value.Number {
		w.host(row, p.Column, f.Number())
	}
}

// host puts a bound number where opcodes reach it, or with nil takes it away.
func (w *World) host(row, column int32, number state.Number) {
	if number == nil && w.HostedAt(column, row) == nil {
		return
	}
	if w.Hosted == nil {
		w.Hosted = make([][]state.Number, len(w.Columns))
	}
	for int(row) >= len(w.Hosted[column]) {
		w.Hosted[column] = append(w.Hosted[column], nil)
	}
	w.Hosted[column][row] = number
}

// unbindAll forgets the bindings of an entity that is removed.
func (w *World) unbindAll(row int32) {
	if len(w.Bound) > 0 {
		delete(w.Bound, w.Handle(row))
	}
	for column := range w.Hosted {
		w.host(row, int32(column), nil)
	}
}

// Unbind gives the fields of a component back to the world.
func (w *World) Unbind(row int32, component string) {
	maps.DeleteFunc(w.Bound[w.Handle(row)], func(path string, _ Field) bool { return below(path, component) })
	for _, p := range w.byComponent[component] {
		w.host(row, p.Column, nil)
	}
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

// withBound returns an entity's data with the values of its bound fields: all of them, or only those that the data has.
func (w *World) withBound(row int32, data value.Value, all bool) value.Value {
	fields := w.fields(row)
	for _, path := range slices.Sorted(maps.Keys(fields)) {
		p := w.Parse(path)
		if _, has := p.In(data); all || has {
			data = put(data, p.Keys, fields[path].Get(nil))
		}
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
