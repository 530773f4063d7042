package scenery

import (
	"cmp"
	"math"
	"strings"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/inside"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// Plan is a scene or prefab as the player would first draw it, for an editor. Its y is down, and its angles are clockwise.
type Plan struct {
	Entities []Spawned `json:"entities"`
	Figures  []Figure  `json:"figures"` // back to front
	View     Box       `json:"view"`    // of the camera
}

// Box is a rectangle, from its top left corner.
type Box struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
}

// Pose is a place on a plan.
type Pose struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Angle  float64 `json:"angle"`
	ScaleX float64 `json:"scaleX"`
	ScaleY float64 `json:"scaleY"`
}

// Spawned is an entity of a plan.
type Spawned struct {
	Owner      string      `json:"owner"`      // the id of the file's entity that it is, or is part of
	Part       string      `json:"part"`       // in an instance, the id by which an override names it
	Components value.Value `json:"components"` // of such a part
	Top        bool        `json:"top"`        // no other entity of its owner is above it
	Name       string      `json:"name"`
	Pose       Pose        `json:"pose"`
	Frame      Pose        `json:"frame"` // of its parent
}

// Figure is a sprite or a text.
type Figure struct {
	Pose
	Entity  int     `json:"entity"` // a position in the plan's entities
	Width   float64 `json:"width"`
	Height  float64 `json:"height"`
	PivotX  float64 `json:"pivotX"` // from the top left, 0 to 1
	PivotY  float64 `json:"pivotY"`
	RGB     float64 `json:"rgb"`
	Alpha   float64 `json:"alpha"`
	Picture string  `json:"picture"`
	Text    string  `json:"text"`
}

// finite keeps a scale that has overflowed out of the JSON, which has no such number.
func finite(f float64) float64 {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return 0
	}
	return f
}

func (p pose) onPlan() Pose {
	return Pose{finite(p.x), finite(-p.y), finite(-p.angle), finite(p.scaleX), finite(p.scaleY)}
}

// PlanOf spawns a scene's or a prefab's entities in a game of their own, where nothing runs, and draws them.
func PlanOf(p *weft.Project, media *assets.Index, entities *world.Prefab) Plan {
	g := p.NewGame(weft.Options{})
	w := inside.Game(g).EditWorld()
	var rows []int32
	w.Spawn(entities, &rows)
	sc := New(g, media)
	sc.Forget()
	sc.Draw(g)
	plan := Plan{View: Box{finite(sc.eye.x - sc.width/2), finite(-sc.eye.y - sc.height/2), finite(sc.width), finite(sc.height)}}
	positions := make(map[float64]int, len(rows))
	for i, row := range rows {
		t := &entities.Entities[i]
		var n numbers
		sc.read(w, row, sc.lookOf(w, row), &n)
		e := Spawned{Name: t.Name, Pose: sc.place(w, row, &n).onPlan()}
		e.Owner, e.Part, _ = strings.Cut(t.Source, "/")
		if e.Part != "" {
			e.Components = t.Data
		}
		plan.Entities, positions[w.Handle(row)] = append(plan.Entities, e), i
	}
	for i, t := range entities.Entities {
		e := &plan.Entities[i]
		e.Frame, e.Top = Pose{ScaleX: 1, ScaleY: 1}, true
		if t.Parent >= 0 {
			e.Frame, e.Top = plan.Entities[t.Parent].Pose, plan.Entities[t.Parent].Owner != e.Owner
		}
	}
	items := sc.Header(func(text string) string { return text }).Items
	for _, i := range sc.order {
		s := &sc.shapes[i]
		f := Figure{Pose: s.onPlan(), Entity: positions[s.entity], Width: s.width, Height: s.height, PivotX: s.pivotX, PivotY: 1 - s.pivotY, RGB: s.rgb, Alpha: s.alpha}
		if s.item >= 0 {
			f.Picture, f.Text = cmp.Or(items[s.item].File, items[s.item].Name), items[s.item].Text
		}
		plan.Figures = append(plan.Figures, f)
	}
	return plan
}
