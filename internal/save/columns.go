package save

import (
	"slices"

	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// Entities are saved in groups, each as one entity would be. Where those of a group differ there is a column:
// a list with an item for each. A list of one item stands for them all, and so does anything that is no list.

// column writes a value for each entity of a group.
func (e *encoder) column(values []value.Value, write func(value.Value)) {
	if alike(values, identical) {
		values = values[:1]
	}
	if len(values) == 1 && values[0].Kind() < value.List {
		write(values[0])
		return
	}
	e.list("", func() {
		for _, v := range values {
			write(v)
		}
	})
}

// dataColumns writes JSON data for each entity of a group. Objects that all have the same keys are written once, with columns inside.
func (g *group) dataColumns(values []value.Value) {
	if alike(values, value.Same) {
		values = values[:1]
	}
	keys, _ := value.Entries(values[0])
	outer := g.room
	defer func() { g.room = outer }()
	fields := g.takeRoom(len(keys) * len(values))
	if !transpose(values, keys, fields) {
		g.column(values, g.data)
		return
	}
	g.object("", func() {
		for i, key := range keys {
			g.member(key.String())
			g.dataColumns(fields[i*len(values):][:len(values)])
		}
	})
}

// takeRoom returns memory for so many values.
func (g *group) takeRoom(n int) []value.Value {
	if len(g.room) < n {
		return make([]value.Value, n)
	}
	taken := g.room[:n]
	g.room = g.room[n:]
	return taken
}

// transpose fills fields with what some objects have under the first key, then under the second, and so on.
// It reports false if one is no object, or has other keys.
func transpose(objects, keys, fields []value.Value) bool {
	for n, object := range objects {
		own, items := value.Entries(object)
		if object.Kind() != value.Object || !sameKeys(keys, own) {
			return false
		}
		for i, item := range items {
			fields[i*len(objects)+n] = item
		}
	}
	return true
}

// alike reports whether all values are like the first.
func alike(values []value.Value, like func(a, b value.Value) bool) bool {
	for _, v := range values[1:] {
		if !value.Same(values[0], v) && !like(values[0], v) {
			return false
		}
	}
	return true
}

func sameKeys(a, b []value.Value) bool {
	return slices.EqualFunc(a, b, func(x, y value.Value) bool { return x == y || x.String() == y.String() })
}

// identical reports whether two values are written alike. Two maps may be held by different variables, so they never are.
func identical(a, b value.Value) bool {
	switch kind := a.Kind(); {
	case value.Same(a, b):
		return true
	case kind != b.Kind() || kind < value.String || kind == value.Map:
		return false
	case kind == value.String:
		return value.Bits(a) == value.Bits(b) && a.String() == b.String() // the bits tell its phrase
	}
	aKeys, aItems := value.Entries(a)
	bKeys, bItems := value.Entries(b)
	return slices.EqualFunc(aItems, bItems, identical) && sameKeys(aKeys, bKeys)
}

// cursor makes the JSON of a group read as that of one entity after another, by putting that entity's item in the place of each column.
type cursor struct {
	size    int // of the group
	columns []column
	uneven  bool // a column has the wrong length
}

type column struct {
	place *source.JSON
	items []source.JSON
}

// fits reports whether a list is a column of the group, and notes it if not.
func (c *cursor) fits(list *source.JSON) bool {
	fits := len(list.Items) == 1 || len(list.Items) == c.size
	c.uneven = c.uneven || !fits
	return fits
}

// follow takes in the columns at or inside j.
func (c *cursor) follow(j *source.JSON) {
	switch {
	case j.Is(value.Object):
		for member := range j.All {
			c.follow(member)
		}
	case !j.Is(value.List) || !c.fits(j):
	case len(j.Items) == 1:
		column{j, j.Items}.show(0)
	default:
		c.columns = append(c.columns, column{j, j.Items})
	}
}

// moveTo shows entity i of the group.
func (c *cursor) moveTo(i int) {
	for _, column := range c.columns {
		column.show(i)
	}
}

func (c column) show(i int) {
	item := &c.items[i]
	c.place.Kind, c.place.Text, c.place.Items = item.Kind, item.Text, item.Items
}

// data undoes [group.dataColumns].
func (c *cursor) data(p *value.Packer, j *source.JSON) value.Column {
	switch {
	case j.Is(value.Object):
		keys, fields := make([]string, 0, 8), make([]value.Column, 0, 8) // most objects then need none on the heap
		for i := range j.Items {
			keys, fields = append(keys, j.Items[i].Key), append(fields, c.data(p, &j.Items[i]))
		}
		return p.Objects(keys, fields)
	case !j.Is(value.List) || !c.fits(j):
		return value.Column{j.Packed(p)}
	}
	values := make(value.Column, len(j.Items))
	for i := range values {
		values[i] = j.Items[i].Packed(p)
	}
	return values
}
