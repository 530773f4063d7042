package scenery

import (
	"strings"

	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// The numbers that drawing reads from an entity.
const (
	posX = iota
	posY
	posZ
	turnW
	turnZ
	scaleX
	scaleY
	sizeX
	sizeY
	pivotX
	pivotY
	layer
	spriteColor // r, g, b and a
	fontSize    = iota + 3
	align
	textColor // r, g, b and a
	orthoSize = iota + 6
	aspectRatio
	priority
	numberCount
)

// numberFields gives each of those its property path, and its value where the entity has none.
var numberFields = [numberCount]struct {
	path   string
	absent float64
}{
	{"Transform.position.x", 0}, {"Transform.position.y", 0}, {"Transform.position.z", 0},
	{"Transform.rotation.w", 1}, {"Transform.rotation.z", 0}, {"Transform.scale.x", 1}, {"Transform.scale.y", 1},
	{"Sprite.size.x", ownSize}, {"Sprite.size.y", ownSize}, {"Sprite.pivot.x", 0.5}, {"Sprite.pivot.y", 0.5}, {"Sprite.layer", 0},
	{"Sprite.color.r", 1}, {"Sprite.color.g", 1}, {"Sprite.color.b", 1}, {"Sprite.color.a", 1},
	{"Text.fontSize", 24}, {"Text.align", 0},
	{"Text.color.r", 1}, {"Text.color.g", 1}, {"Text.color.b", 1}, {"Text.color.a", 1},
	{"Camera.orthoSize", 300}, {"Camera.aspectRatio", 0}, {"Camera.priority", 0},
}

// ownSize is the size of a sprite that gives none.
const ownSize = 100

type numbers [numberCount]float64

// look is what an entity's components say of its appearance. Reading them is
// slow, so it is kept for as long as they are the same value.
type look struct {
	data                 value.Value
	numbers              numbers
	sprite, text, camera bool
	flipX, flipY         bool
	picture, label       item
}

// item is a picture or a text, which shapes refer to by position.
type item struct{ name, file, text string }

func (sc *Scene) readLook(data value.Value) *look {
	l := &look{data: data}
	for i, keys := range sc.keys {
		v := data
		for _, key := range keys {
			v = v.Field(key)
		}
		l.numbers[i] = numberFields[i].absent
		if v.IsNumber() {
			l.numbers[i] = v.Float()
		}
	}
	on := func(component value.Value, field string) bool {
		return !component.IsNull() && (component.Field(field).IsNull() || component.Field(field).Bool())
	}
	sprite, text := data.Field("Sprite"), data.Field("Text")
	l.sprite, l.camera = on(sprite, "enabled"), on(data.Field("Camera"), "isActive")
	l.flipX, l.flipY = sprite.Field("flipX").Bool(), sprite.Field("flipY").Bool()
	if texture := sprite.Field("texture"); texture.Kind() == value.String && texture.Bool() {
		name := sc.project.Path(texture.String())
		l.picture = item{name: name, file: sc.media.Find("image", name)}
	}
	l.label.text = text.Field("content").String()
	l.text = on(text, "enabled") && strings.TrimSpace(l.label.text) != ""
	return l
}

// lookOf returns an entity's look. Neighbours that were spawned from one prefab share theirs.
func (sc *Scene) lookOf(w *world.World, row int32) *look {
	if w.Bound != nil {
		return sc.readLook(w.Components(row, true))
	}
	l := sc.keptLook(w, row)
	for _, c := range sc.flags {
		cell, inColumn := w.InCell(row, c.path)
		if on := cell.Bool(); inColumn && *flagFields[c.number].of(l) != on {
			changed := *l
			*flagFields[c.number].of(&changed) = on
			changed.text = changed.text && strings.TrimSpace(changed.label.text) != ""
			l = &changed
		}
	}
	return l
}

// flagFields is the booleans of a look, which graphs may keep in columns as they do numbers.
var flagFields = [...]struct {
	path string
	of   func(*look) *bool
}{
	{"Sprite.enabled", func(l *look) *bool { return &l.sprite }},
	{"Sprite.flipX", func(l *look) *bool { return &l.flipX }},
	{"Sprite.flipY", func(l *look) *bool { return &l.flipY }},
	{"Text.enabled", func(l *look) *bool { return &l.text }},
	{"Camera.isActive", func(l *look) *bool { return &l.camera }},
}

// keptLook returns the look that an entity's data gives it, without its columns.
func (sc *Scene) keptLook(w *world.World, row int32) *look {
	data := w.Entities[row].Data
	if l := sc.looks[row]; l != nil && value.Same(l.data, data) {
		return l
	}
	if sc.latest == nil || !value.Same(sc.latest.data, data) {
		sc.latest = sc.readLook(value.Freeze(data)) // once frozen, a write makes another value
	}
	sc.looks[row] = sc.latest
	return sc.latest
}

// read gives n an entity's numbers as they are now: its look's, under those that graphs keep in columns.
func (sc *Scene) read(w *world.World, row int32, l *look, n *numbers) {
	*n = l.numbers
	for _, c := range sc.columns {
		if cell, ok := w.InCell(row, c.path); ok {
			n[c.number] = cell.Float()
		}
	}
}
