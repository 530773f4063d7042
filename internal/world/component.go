package world

import (
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// The components that make an entity run something.
const (
	GraphAgent   = "ScriptGraphAgent"
	MachineAgent = "StateMachineAgent"
	TreeAgent    = "BehaviorTreeAgent"
	EventRows    = "EventBinding"
)

// defaults holds the components whose fields Weft knows. Every other is open: a write may add a field to it.
var defaults = source.Loose(`{
"Transform": {"position": {"x": 0, "y": 0, "z": 0}, "rotation": {"w": 1, "x": 0, "y": 0, "z": 0}, "scale": {"x": 1, "y": 1, "z": 1}},
"Name": {"value": ""},
"ScriptGraphAgent": {"graph": ""},
"StateMachineAgent": {"fsm": "", "current": ""},
"BehaviorTreeAgent": {"bt": "", "status": ""},
"TimelinePlayer": {"timeline": "", "playing": false, "finished": false, "speed": 1, "wrapMode": "once"},
"SpriteAnimator": {"clip": "", "playing": true, "loop": true, "enabled": true, "finished": false, "speed": 1, "currentFrame": 0, "frameTimer": 0},
"AudioSource": {"clip": "", "bus": "sfx", "volume": 1, "pitch": 1, "rolloff": 1, "playing": false, "finished": false, "loop": false,
  "playOnAwake": false, "spatial": false, "enabled": true, "loopStart": 0, "fadeIn": 0, "fadeOut": 0, "priority": 0,
  "minDistance": 100, "maxDistance": 1000, "attenuationModel": 1},
"SoundEventSource": {"event": "", "seed": 0, "playOnAwake": false, "enabled": true}
}`)

// Defaults returns the components that have defaults, by type.
func Defaults() value.Value { return defaults }

// WithDefaults returns a component's data laid over its defaults. The packer may be nil.
func WithDefaults(p *value.Packer, component string, data value.Value) value.Value {
	if data.Kind() != value.Object {
		data = value.Zero(value.Object)
	}
	return value.Freeze(overlay(p, defaults.Field(component), data))
}

// Misfit returns the path of a field in a component's data that has another type than its default, or "".
func Misfit(component string, data value.Value) string {
	return misfit(component, defaults.Field(component), data)
}

func misfit(path string, known, given value.Value) string {
	if known.IsNull() || given.IsNull() {
		return ""
	}
	if known.Kind() != given.Kind() {
		return path
	}
	for key, v := range known.All() {
		if found := misfit(path+"."+key.String(), v, given.Field(key.String())); found != "" {
			return found
		}
	}
	return ""
}

func overlay(p *value.Packer, under, over value.Value) value.Value {
	switch {
	case under.Kind() != value.Object || over.Kind() != value.Object:
		return over
	case over.Len() == 0:
		return under
	}
	draft := p.Redraft(value.Freeze(under))
	for key, v := range over.All() {
		draft = p.Put(draft, key.String(), overlay(p, under.Field(key.String()), v))
	}
	return p.Pack(draft)
}

// Named returns an entity's components with its Name among them. The packer may be nil.
func Named(p *value.Packer, data value.Value, name string) value.Value {
	return p.Set(data, "Name", p.Set(defaults.Field("Name"), "value", p.String(name)))
}

// NameOf returns the name that an entity's components give it.
func NameOf(data value.Value) string { return data.Field("Name").Field("value").String() }

// Has reports whether an entity has a component.
func (w *World) Has(row int32, component string) bool {
	_, ok := w.Entities[row].Data.Lookup(component)
	return ok
}

// SetComponent adds a component to an entity, in place of any of that type.
func (w *World) SetComponent(row int32, component string, data value.Value) {
	w.replace(row, component, value.SetField(w.Entities[row].Data, component, WithDefaults(nil, component, data)))
}

// RemoveComponent takes a component from an entity. Name stays.
func (w *World) RemoveComponent(row int32, component string) {
	if component != "Name" && w.Has(row, component) {
		w.replace(row, component, value.Remove(w.Entities[row].Data, value.OfString(component)))
	}
}

// replace gives an entity data in which one component is new or gone, and drops all that belonged to the old one.
func (w *World) replace(row int32, component string, data value.Value) {
	e := &w.Entities[row]
	w.forget(row, component, component)
	w.Unbind(row, component)
	e.Data = data
	if e.Mind != nil {
		e.Mind.restart(component)
	}
	w.touch(row, component)
}

// Components returns an entity's components as they are now. Fields that only the host's bound data has are read only if asked.
func (w *World) Components(row int32, bound bool) value.Value {
	data := value.Freeze(w.Entities[row].Data)
	for i, column := range w.Columns {
		if int(row) < len(column) && column[row] != 0 {
			data = put(data, w.columns[i].Keys, value.FromBits(w.columns[i].Kind, ^column[row]))
		}
	}
	if w.fields(row) != nil {
		data = w.withBound(row, data, bound)
	}
	return value.Freeze(data)
}
