// Package scenery turns a game's world into shapes for the browser player to draw.
//
// It reads the world's columns, and not the public API, which would look each field of each entity up by its path in every frame.
package scenery

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/inside"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/protocol"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// Scene turns the world into a list of shapes, in the camera's frame: its units, from the top left, with y down.
type Scene struct {
	project *project.Project
	media   *assets.Index
	keys    [numberCount][]string
	columns []column
	flags   []column // likewise, of flagFields
	aspect  float64  // of a camera that gives none
	looks   []*look  // by row
	latest  *look

	tick          int // that was drawn last; -1 to draw again
	width, height float64
	eye           pose
	shapes        []shape
	order         []int32 // of shapes, back to front
	items         map[item]int
}

type column struct {
	number int
	path   *world.Path
}

// pose is a place in the world, with y up and the angle anticlockwise in radians.
type pose struct{ x, y, angle, scaleX, scaleY float64 }

type shape struct {
	pose
	width, height  float64 // for a text, 0 and the font's size
	pivotX, pivotY float64 // from the bottom left, 0 to 1
	rgb, alpha     float64
	item           int // or -1 for a plain rectangle
	text           bool
	layer, z       float64
	seq            uint64
	entity         float64
}

// New returns a scene for the games of g's project.
func New(g *weft.Game, media *assets.Index) *Scene {
	p := inside.Game(g).Project()
	sc := &Scene{project: p, media: media, aspect: 4.0 / 3, items: map[item]int{}}
	for i, field := range numberFields {
		sc.keys[i] = strings.Split(field.path, ".")
		if path := p.Layout.Parse(field.path); path.Kind == value.Number {
			sc.columns = append(sc.columns, column{i, path})
		}
	}
	for i, field := range flagFields {
		if path := p.Layout.Parse(field.path); path.Kind == value.Bool {
			sc.flags = append(sc.flags, column{i, path})
		}
	}
	if slices.Contains(p.Files, project.EstellaFile) {
		_, doc, _ := source.ReadJSON(p.FS, project.EstellaFile) // loading has reported what is wrong with it
		if size := doc.Get("designResolution"); size.Get("width").Float() > 0 && size.Get("height").Float() > 0 {
			sc.aspect = size.Get("width").Float() / size.Get("height").Float()
		}
	}
	return sc
}

// Forget makes the next [Scene.Draw] draw again, though the world has not ticked.
func (sc *Scene) Forget() { sc.tick = -1 }

// Empty reports whether nothing was drawn last.
func (sc *Scene) Empty() bool { return len(sc.shapes) == 0 }

// Draw lists the world's shapes, and reports whether the page needs them.
func (sc *Scene) Draw(g *weft.Game) bool {
	w := inside.Game(g).ReadWorld()
	if sc.tick == w.Tick || sc.tick >= 0 && w.Living == 0 && len(sc.shapes) == 0 {
		return false
	}
	sc.tick, sc.shapes = w.Tick, sc.shapes[:0]
	clear(sc.items)
	if grown := len(w.Entities) - len(sc.looks); grown > 0 {
		sc.looks = append(sc.looks, make([]*look, grown)...)
	}
	sc.aim(pose{}, numberFields[orthoSize].absent, 0)
	best := math.Inf(-1)
	var n numbers
	for i := range w.Entities {
		row := int32(i)
		if w.Entities[i].Flags&world.Alive == 0 {
			continue
		}
		l := sc.lookOf(w, row)
		if !l.sprite && !l.text && !l.camera {
			continue
		}
		sc.read(w, row, l, &n)
		at := sc.place(w, row, &n)
		if l.camera && n[priority] > best && n[orthoSize] > 0 {
			best = n[priority]
			sc.aim(at, n[orthoSize], n[aspectRatio])
		}
		sc.add(w, row, l, &n, at)
	}
	sc.sort()
	return true
}

func (sc *Scene) aim(eye pose, halfHeight, aspect float64) {
	sc.eye, sc.height, sc.width = eye, 2*halfHeight, 2*halfHeight*cmp.Or(max(0, aspect), sc.aspect)
}

func localPose(n *numbers) pose {
	p := pose{n[posX], n[posY], 0, n[scaleX], n[scaleY]}
	if n[turnZ] != 0 {
		p.angle = 2 * math.Atan2(n[turnZ], n[turnW])
	}
	return p
}

// maxNesting is how many ancestors move an entity, so that a long chain cannot make a frame take for ever.
const maxNesting = 64

// place returns an entity's pose under its ancestors'.
func (sc *Scene) place(w *world.World, row int32, n *numbers) pose {
	p := localPose(n)
	for depth := 0; depth < maxNesting; depth++ {
		row = w.Parent(row)
		if row < 0 {
			break
		}
		var above numbers
		sc.read(w, row, sc.lookOf(w, row), &above)
		parent := localPose(&above)
		sin, cos := math.Sincos(parent.angle)
		x, y := p.x*parent.scaleX, p.y*parent.scaleY
		if parent.scaleX*parent.scaleY < 0 {
			p.angle = -p.angle
		}
		p = pose{parent.x + x*cos - y*sin, parent.y + x*sin + y*cos, parent.angle + p.angle, p.scaleX * parent.scaleX, p.scaleY * parent.scaleY}
	}
	return p
}

func (sc *Scene) add(w *world.World, row int32, l *look, n *numbers, at pose) {
	s := shape{pose: at, item: -1, layer: n[layer], z: n[posZ], seq: w.Entities[row].Seq, entity: w.Handle(row)}
	if l.sprite && n[spriteColor+3] > 0 {
		sprite := s
		sprite.width, sprite.height, sprite.pivotX, sprite.pivotY = n[sizeX], n[sizeY], n[pivotX], n[pivotY]
		sprite.rgb, sprite.alpha = color(n[spriteColor:])
		if l.flipX {
			sprite.scaleX = -sprite.scaleX
		}
		if l.flipY {
			sprite.scaleY = -sprite.scaleY
		}
		if l.picture.name != "" {
			sprite.item = sc.item(l.picture)
		}
		sc.shapes = append(sc.shapes, sprite)
	}
	if l.text && n[textColor+3] > 0 {
		s.text, s.item, s.height, s.pivotX, s.pivotY = true, sc.item(l.label), n[fontSize], n[align]/2, 0.5
		s.rgb, s.alpha = color(n[textColor:])
		s.layer = math.Inf(1)
		sc.shapes = append(sc.shapes, s)
	}
}

func color(rgba []float64) (rgb, alpha float64) {
	packed := 0
	for _, part := range rgba[:3] {
		packed = packed<<8 | int(unit(part)*255+0.5)
	}
	return float64(packed), unit(rgba[3])
}

func unit(f float64) float64 {
	if f < 0 {
		return 0
	} else if f > 1 {
		return 1
	}
	return f
}

func (sc *Scene) item(it item) int {
	i, ok := sc.items[it]
	if !ok {
		i = len(sc.items)
		sc.items[it] = i
	}
	return i
}

// sort orders the shapes by layer, then depth, then age. The last frame's order is nearly always still right.
func (sc *Scene) sort() {
	if len(sc.order) != len(sc.shapes) {
		sc.order = sc.order[:0]
		for i := range sc.shapes {
			sc.order = append(sc.order, int32(i))
		}
	}
	slices.SortFunc(sc.order, func(i, j int32) int {
		switch a, b := &sc.shapes[i], &sc.shapes[j]; {
		case a.layer != b.layer:
			return cmp.Compare(a.layer, b.layer)
		case a.z != b.z:
			return cmp.Compare(a.z, b.z)
		default:
			return cmp.Compare(a.seq, b.seq)
		}
	})
}

// Header returns the camera's frame, and the items that the shapes refer to.
func (sc *Scene) Header(translate func(string) string) *protocol.SceneHeader {
	items := make([]protocol.SceneItem, len(sc.items))
	for it, i := range sc.items {
		items[i] = protocol.SceneItem{Asset: protocol.Asset{Name: it.name, File: it.file}, Text: translate(it.text)}
	}
	return &protocol.SceneHeader{Width: sc.width, Height: sc.height, Items: items}
}

// ShapeSize is the float32s of one shape in a reply.
const ShapeSize = 12

// AppendShapes appends the shapes, back to front.
func (sc *Scene) AppendShapes(buf []byte) []byte {
	start, size := len(buf), 4*ShapeSize*len(sc.order)
	buf = slices.Grow(buf, size)[:start+size]
	left, top := sc.eye.x-sc.width/2, sc.eye.y+sc.height/2
	for n, i := range sc.order {
		s, out := &sc.shapes[i], (*[4 * ShapeSize]byte)(buf[start+4*ShapeSize*n:])
		for j, f := range [ShapeSize]float64{
			s.x - left, top - s.y, -s.angle, s.scaleX, s.scaleY, s.width, s.height, s.pivotX, 1 - s.pivotY, s.rgb, s.alpha, float64(s.item),
		} {
			binary.LittleEndian.PutUint32(out[4*j:], math.Float32bits(float32(f)))
		}
	}
	return buf
}

// Hit returns the entity of the topmost sprite at a place in the frame, as it was last drawn, or 0.
func (sc *Scene) Hit(x, y float64) weft.Entity {
	x, y = x+sc.eye.x-sc.width/2, sc.eye.y+sc.height/2-y
	for _, i := range slices.Backward(sc.order) {
		s := &sc.shapes[i]
		sin, cos := math.Sincos(-s.angle)
		dx, dy := x-s.x, y-s.y
		u, v := (dx*cos-dy*sin)/(s.scaleX*s.width)+s.pivotX, (dx*sin+dy*cos)/(s.scaleY*s.height)+s.pivotY
		if !s.text && u >= 0 && u <= 1 && v >= 0 && v <= 1 {
			return weft.Entity(s.entity)
		}
	}
	return 0
}
