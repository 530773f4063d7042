package world

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

// maxKeys is the most keys that a property path may have.
const maxKeys = 64

// maxGap is the most nulls that a write past the end of a list may put before its item.
const maxGap = 1024

// Path is a property path: a component, then keys.
type Path struct {
	Text   string
	Keys   []string   // nil if it is not a path
	Column int32      // or -1
	Kind   value.Kind // of the fields that the column holds: Number or Bool
	steers bool       // a write to its component may change what the entity runs, or its name
}

// Layout is what a program says of the world: its columns and its keys.
type Layout struct {
	columns     []*Path
	byText      map[string]*Path
	byComponent map[string][]*Path
	keys        []string
	keyIndex    map[string]int32
}

// NewLayout returns the layout for these literal paths and key names. A column holds numbers unless kinds says booleans.
func NewLayout(columns []string, kinds map[int32]value.Kind, keys []string) *Layout {
	l := &Layout{byText: map[string]*Path{}, byComponent: map[string][]*Path{}, keys: keys, keyIndex: map[string]int32{}}
	for i, text := range columns {
		p := l.Parse(text)
		p.Kind = cmp.Or(kinds[int32(i)], value.Number)
		l.columns, l.byText[text] = append(l.columns, p), p
		if p.Keys != nil {
			p.Column, l.byComponent[p.Keys[0]] = int32(i), append(l.byComponent[p.Keys[0]], p)
		}
	}
	for i, key := range keys {
		l.keyIndex[key] = int32(i)
	}
	return l
}

// Column returns the path of a column.
func (l *Layout) Column(i int32) *Path { return l.columns[i] }

// Parse reads a path.
func (l *Layout) Parse(text string) *Path {
	text = strings.TrimSpace(text)
	if p := l.byText[text]; p != nil {
		return p
	}
	p := &Path{Text: text, Column: -1}
	if dots := strings.Count(text, "."); dots > 0 && dots < maxKeys {
		p.Keys = strings.Split(text, ".")
		p.steers = slices.Contains([]string{"Name", GraphAgent, MachineAgent, TreeAgent, EventRows}, p.Keys[0])
	}
	return p
}

// holds reports whether the path has a column, and that can hold v. A write that steers must be heard of, so no boolean of those has a cell.
func (p *Path) holds(v value.Value) bool {
	if p.Kind == value.Bool {
		return v.Kind() == value.Bool && !p.steers
	}
	return p.Column >= 0 && v.IsNumber()
}

// In returns what the path leads to in an entity's components, and whether they have it.
func (p *Path) In(components value.Value) (value.Value, bool) {
	v, followed := walk(components, p.Keys)
	return v, followed == len(p.Keys)
}

func index(key string) int {
	i, err := strconv.Atoi(key)
	if err != nil || key[0] < '1' && key != "0" {
		return -1
	}
	return i
}

// child returns the item of an object or list.
func child(v value.Value, key string) (value.Value, bool) {
	if v.Kind() == value.List {
		i := index(key)
		return v.At(i), i >= 0 && i < v.Len()
	}
	return v.Lookup(key)
}

// walk returns the value at keys, or the last one on the way, and how many keys it followed.
func walk(v value.Value, keys []string) (value.Value, int) {
	for i, key := range keys {
		next, ok := child(v, key)
		if !ok {
			return v, i
		}
		v = next
	}
	return v, len(keys)
}

// put returns data with the value at keys replaced, making objects and lengthening lists on the way.
func put(data value.Value, keys []string, v value.Value) value.Value {
	if len(keys) == 0 {
		return v
	}
	old, _ := child(data, keys[0])
	v = put(old, keys[1:], v)
	if data.Kind() == value.List {
		i := index(keys[0])
		for range i + 1 - data.Len() {
			data = value.Append(data, value.Value{})
		}
		return value.SetAt(data, int64(i), v)
	}
	return value.SetField(data, keys[0], v)
}

func (w *World) cell(row int32, p *Path) uint64 {
	if p.Column >= 0 && uint(row) < uint(len(w.Columns[p.Column])) {
		return w.Columns[p.Column][row]
	}
	return 0
}

// InCell returns what an entity has in a path's column, if it has something there. The row may be -1.
func (w *World) InCell(row int32, p *Path) (value.Value, bool) {
	cell := w.cell(row, p)
	return value.FromBits(p.Kind, ^cell), cell != 0
}

// ReplaceCell replaces that with a finite value of its type, and reports whether it could.
func (w *World) ReplaceCell(row int32, p *Path, v value.Value) bool {
	number := math.Float64frombits(value.Bits(v))
	if w.cell(row, p) == 0 || v.Kind() != p.Kind || !state.Finite(number) {
		return false
	}
	w.Columns[p.Column][row] = ^math.Float64bits(state.Cell(number))
	return true
}

// SetCell puts a number in the column of a field that the entity is known to have.
func (w *World) SetCell(row, column int32, f float64) {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		f = 0 // components are JSON
	}
	for int(row) >= len(w.Columns[column]) {
		w.Columns[column] = append(w.Columns[column], 0)
	}
	w.Columns[column][row] = ^math.Float64bits(f + 0)
}

// WholeColumn returns a column with a cell for every row.
func (w *World) WholeColumn(column int32) []uint64 {
	if short := len(w.Entities) - len(w.Columns[column]); short > 0 {
		w.Columns[column] = append(w.Columns[column], make([]uint64, short)...)
	}
	return w.Columns[column]
}

// forget empties an entity's cells at or below a path of a component.
func (w *World) forget(row int32, component, path string) {
	for _, p := range w.byComponent[component] {
		if below(p.Text, path) && w.cell(row, p) != 0 {
			w.Columns[p.Column][row] = 0
		}
	}
}

func below(path, prefix string) bool {
	return strings.HasPrefix(path, prefix) && (len(path) == len(prefix) || path[len(prefix)] == '.')
}

// Overwrite is a quick Write, for a value of the type that the field has already. It reports false, and does nothing, if Write is needed.
func (w *World) Overwrite(row int32, p *Path, v value.Value) bool {
	if w.cell(row, p) != 0 && p.holds(v) {
		w.SetCell(row, p.Column, v.Float())
		return true
	}
	place, writable := value.Reach(w.Entities[row].Data, p.Keys)
	switch kind := v.Kind(); {
	case !writable || place == nil || p.steers || w.fields(row) != nil:
		return false
	case kind != place.Kind() || kind >= value.List || p.holds(v) || w.cell(row, p) != 0:
		return false
	}
	*place = v
	return true
}

// Get returns a field of a living entity, or null.
func (w *World) Get(row int32, p *Path) value.Value {
	if v, ok := w.InCell(row, p); ok {
		return v
	}
	if number := w.HostedAt(p.Column, row); number != nil {
		return value.OfNumber(number.Load())
	}
	if place, _ := value.Reach(w.Entities[row].Data, p.Keys); place != nil && place.Kind() < value.List && w.fields(row) == nil {
		if p.holds(*place) {
			w.SetCell(row, p.Column, place.Float())
		}
		return *place
	}
	if field, keys := w.bound(row, p); field != nil {
		return field.Get(keys)
	}
	v, followed := walk(w.Entities[row].Data, p.Keys)
	if followed > 0 && v.Kind() >= value.List && followed == len(p.Keys) || w.aboveBound(row, p) {
		v, followed = walk(w.Components(row, true), p.Keys)
	}
	switch {
	case followed == 0:
		if other := w.respelt(row, p); other != nil {
			return w.Get(row, other)
		}
		return value.Value{}
	case followed < len(p.Keys):
		return standIn(p.Keys)
	case v.Kind() == value.Object:
		return overlay(nil, standIn(p.Keys), v)
	case p.holds(v):
		w.SetCell(row, p.Column, v.Float())
	}
	return v
}

// Outcome is how a write turned out.
type Outcome uint8

// The outcomes.
const (
	Written Outcome = iota
	Absent          // the entity has no such field, and cannot be given one
	Refused         // the field cannot hold the value
)

// Set is Write for a script, which passes over an absent field in silence. It reports false if the write was refused.
func (w *World) Set(row int32, p *Path, v value.Value, asText func() string) bool {
	return w.Write(row, p, v, asText) != Refused
}

// Write writes a field of a living entity. A text field takes asText in place
// of a value of another type; any other change of type is refused.
func (w *World) Write(row int32, p *Path, v value.Value, asText func() string) Outcome {
	if w.Overwrite(row, p, v) {
		return Written
	}
	if field, keys := w.bound(row, p); field != nil {
		if v, fits := fit(field.Get(keys), v, asText); !fits || !field.Set(keys, v) {
			return Refused
		}
		return Written
	}
	e := &w.Entities[row]
	old, followed := walk(e.Data, p.Keys)
	if followed == 0 {
		if other := w.respelt(row, p); other != nil {
			return w.Write(row, other, v, asText)
		}
	}
	if followed == 0 || followed < len(p.Keys) {
		var outcome Outcome
		old, outcome = missing(old, p.Keys, followed)
		if outcome != Written {
			return outcome
		}
	}
	v, fits := fit(old, v, asText)
	switch {
	case !fits || !w.setBoundBelow(row, p, v):
		return Refused
	case p.holds(v) && p.holds(old) && followed == len(p.Keys):
		w.SetCell(row, p.Column, v.Float())
		return Written
	case v.Kind() == value.Int:
		v = value.OfNumber(v.Float())
	}
	if old.Kind() != value.String {
		w.forget(row, p.Keys[0], p.Text)
	}
	e.Data = put(e.Data, p.Keys, value.Copy(v))
	w.touch(row, p.Keys[0])
	if e.Mind != nil && len(p.Keys) == 2 {
		e.Mind.rewritten(p.Text)
	}
	return Written
}

// missing says whether a write may make a field of which only so many keys
// lead anywhere, the last of them to holder. It also returns the field's default.
func missing(holder value.Value, keys []string, followed int) (value.Value, Outcome) {
	known, n := walk(defaults, keys)
	switch {
	case followed == 0 || n > 0 && n < len(keys):
		return value.Value{}, Absent
	case n > 0:
		return known, Written
	case holder.Kind() == value.List && index(keys[followed]) < 0:
		return value.Value{}, Absent
	case holder.Kind() == value.List && index(keys[followed]) <= holder.Len()+maxGap, holder.IsNull(), holder.Kind() == value.Object:
		return value.Value{}, Written
	}
	return value.Value{}, Refused
}

// fit returns what a field that holds old takes for v, and whether it takes anything.
func fit(old, v value.Value, asText func() string) (value.Value, bool) {
	switch {
	case old.IsNull() || v.IsNull() || old.Kind() == v.Kind() || old.IsNumber() && v.IsNumber():
		return v, true
	case old.Kind() == value.String:
		return value.OfString(asText()), true
	}
	return v, false
}
