package scene

import (
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// entityFields is the fields of Estella's components that hold an entity, or a list of them.
var entityFields = map[string][]string{
	"Parent": {"entity"}, "Children": {"entities"}, "MeshSkin": {"joints"}, "SpringBone": {"colliders"},
	"UIToggle": {"check"}, "UISlider": {"fill", "handle"}, "UIMeter": {"fill", "ghost"}, "UIDropdown": {"label"}, "UIScroll": {"content"},
	"FollowTarget": {"target"}, "LookAtTarget": {"target"}, "PositionComposer": {"target"}, "ThirdPersonCamera": {"target", "lockTarget"},
}

// jointField holds the other entity of each of Estella's many joints.
const jointField = "connectedEntity"

// refFields calls visit with each field of an entity that names others by their ids in the file.
func (e *entity) refFields(visit func(component, field string, ids value.Value)) {
	for name, component := range e.data.All() {
		for _, field := range entityFields[name.String()] {
			if ids, ok := component.Lookup(field); ok {
				visit(name.String(), field, ids)
			}
		}
		if ids, ok := component.Lookup(jointField); ok {
			visit(name.String(), jointField, ids)
		}
	}
}

// refID returns the id that a field holds, or "" for no entity, which is 0 and in old files -1.
func refID(id value.Value) string {
	if id.IsNumber() && id.Float() <= 0 {
		return ""
	}
	return id.String()
}

// renameRefs makes an entity's references follow its prefab into a slot. Placed gives the new id, or "" for one that the prefab lacks.
// Such a number is left, since an instance's override names an entity of the scene so.
func (e *entity) renameRefs(p *value.Packer, placed func(id string) string) {
	rename := func(id value.Value) value.Value {
		if to := placed(refID(id)); to != "" || !id.IsNumber() {
			return value.OfString(to)
		}
		return id
	}
	data := e.data
	e.refFields(func(component, field string, ids value.Value) {
		if ids.Kind() == value.List {
			ids = value.Transform(value.Copy(ids), rename)
		} else {
			ids = rename(ids)
		}
		data = p.Put(data, component, p.Set(data.Field(component), field, ids))
	})
	e.data = data
}

// refs returns the entity's references, as positions among those that find knows.
func (e *entity) refs(find *finder) []world.Ref {
	var refs []world.Ref
	e.refFields(func(component, field string, ids value.Value) {
		ref := world.Ref{Keys: []string{component, field}, List: ids.Kind() == value.List}
		if !ref.List {
			ref.To = []int{find.position(refID(ids))}
		}
		for _, id := range ids.All() {
			ref.To = append(ref.To, find.position(refID(id)))
		}
		refs = append(refs, ref)
	})
	return refs
}
