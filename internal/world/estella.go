package world

import (
	"strings"

	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// omitted holds what Estella gives a field that a file leaves out, for components that stay open.
// It is read through and never stored, so it costs an entity and a save nothing.
var omitted = source.Loose(`{
"Sprite": {"color": {"r": 1, "g": 1, "b": 1, "a": 1}, "size": {"x": 100, "y": 100}, "pivot": {"x": 0.5, "y": 0.5}, "uvOffset": {"x": 0, "y": 0},
  "uvScale": {"x": 1, "y": 1}, "parallax": {"x": 1, "y": 1}, "layer": 0, "order": 0, "lit": false, "flipX": false, "flipY": false, "enabled": true},
"Text": {"content": "", "fontSize": 24, "color": {"r": 1, "g": 1, "b": 1, "a": 1}, "align": 0, "verticalAlign": 0, "wordWrap": true, "lineHeight": 1.2,
  "bold": false, "italic": false, "enabled": true},
"BitmapText": {"text": "", "color": {"r": 1, "g": 1, "b": 1, "a": 1}, "fontSize": 1, "parallax": {"x": 1, "y": 1}, "enabled": true},
"ShapeRenderer": {"color": {"r": 1, "g": 1, "b": 1, "a": 1}, "size": {"x": 100, "y": 100}, "parallax": {"x": 1, "y": 1}, "enabled": true},
"UIVisual": {"color": {"r": 1, "g": 1, "b": 1, "a": 1}, "uvScale": {"x": 1, "y": 1}, "tileSize": {"x": 32, "y": 32}, "fillAmount": 1, "enabled": true},
"UINode": {"opacity": 1, "flexShrink": 1},
"UIMask": {"enabled": true},
"UIToggle": {"isOn": false},
"UISlider": {"min": 0, "max": 1, "step": 0, "value": 0},
"Draggable": {"enabled": true, "dragThreshold": 5},
"RigidBody2D": {"bodyType": 2, "gravityScale": 1, "fixedRotation": false, "bullet": false, "enabled": true},
"BoxCollider2D": {"halfExtents": {"x": 0.5, "y": 0.5}, "density": 1, "friction": 0.3, "isSensor": false, "enabled": true, "categoryBits": 1, "maskBits": 65535},
"CircleCollider2D": {"radius": 0.5, "density": 1, "friction": 0.3, "isSensor": false, "enabled": true, "categoryBits": 1, "maskBits": 65535}
}`)

// renamed is the components that Estella has renamed, from old name to new.
var renamed = map[string]string{
	"LocalTransform": "Transform", "WorldTransform": "Transform", "Light2D": "Light", "Mesh2D": "MeshRenderer",
	"RigidBody": "RigidBody2D", "CharacterController": "CharacterController2D", "OneWayPlatform": "OneWayPlatform2D",
	"BoxCollider": "BoxCollider2D", "CircleCollider": "CircleCollider2D", "CapsuleCollider": "CapsuleCollider2D",
	"SegmentCollider": "SegmentCollider2D", "PolygonCollider": "PolygonCollider2D", "ChainCollider": "ChainCollider2D",
	"DistanceJoint": "DistanceJoint2D", "WheelJoint": "WheelJoint2D", "MotorJoint": "MotorJoint2D",
	"RevoluteJoint": "HingeJoint2D", "RevoluteJoint2D": "HingeJoint2D", "PrismaticJoint": "SliderJoint2D", "PrismaticJoint2D": "SliderJoint2D",
	"WeldJoint": "FixedJoint2D", "WeldJoint2D": "FixedJoint2D",
}

// CurrentName returns what Estella now calls a component.
func CurrentName(component string) string {
	if now, ok := renamed[component]; ok {
		return now
	}
	return component
}

// NameIn returns the name under which an entity's data has a component that may have had others, or "" if it lacks it.
func NameIn(data value.Value, component string) string {
	if _, ok := data.Lookup(component); ok {
		return component
	}
	now := CurrentName(component)
	for name := range data.All() {
		if CurrentName(name.String()) == now {
			return name.String()
		}
	}
	return ""
}

// respelt returns a path into a component that the entity has under another of its names, or nil.
func (w *World) respelt(row int32, p *Path) *Path {
	if p.Keys == nil {
		return nil
	}
	name := NameIn(w.Entities[row].Data, p.Keys[0])
	if name == "" {
		return nil
	}
	return w.Parse(name + strings.TrimPrefix(p.Text, p.Keys[0]))
}

// standIn returns what a path reads as where a file leaves it out, or null.
func standIn(keys []string) value.Value {
	v, followed := walk(omitted.Field(CurrentName(keys[0])), keys[1:])
	if followed < len(keys)-1 {
		return value.Value{}
	}
	return v
}
