package weft_test

import (
	"testing"

	"github.com/weft/weft"
)

func TestEntityFieldsNameTheEntitiesOfTheirFile(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "toggle.esprefab", `{"rootEntityId":"1","entities":[
{"prefabEntityId":"1","name":"Box","components":[{"type":"UIToggle","data":{"check":2}},{"type":"UISlider","data":{"fill":"2","handle":"gone"}}]},
{"prefabEntityId":"2","parent":"1","name":"Tick"}]}`,
		"main.esscene", `{"version":4,"entities":[
{"id":7,"name":"Camera","components":[{"type":"FollowTarget","data":{"target":1}},{"type":"SpringBone","data":{"colliders":[9,99,-1,7]}}]},
{"id":1,"name":"Hero"},
{"id":9,"prefab":"toggle.esprefab","overrides":[{"prefabEntityId":"1","type":"property","componentType":"UISlider","propertyName":"fill","value":7}]}]}`)
	w := h.World()
	h.ok(w.LoadScene("main.esscene"))
	names := func(e weft.Entity, path string, want weft.Entity) {
		t.Helper()
		same(t, path, weft.Entity(w.Get(e, path).Float()), want)
	}
	camera, box := w.Find("Camera"), w.Find("Box")
	names(camera, "FollowTarget.target", w.Find("Hero"))
	for path, want := range map[string]weft.Entity{"0": box, "1": 0, "2": 0, "3": camera} {
		names(camera, "SpringBone.colliders."+path, want)
	}
	names(box, "UIToggle.check", w.Find("Tick"))
	names(box, "UISlider.fill", camera)
	names(box, "UISlider.handle", 0)

	for range 2 {
		spawned, err := w.SpawnPrefab("toggle.esprefab")
		h.ok(err)
		names(spawned, "UIToggle.check", w.Find("Tick"))
		same(t, "the parent of the newest Tick", w.Parent(w.Find("Tick")), spawned)
	}
	same(t, "the first Tick's parent", w.Parent(weft.Entity(w.Get(box, "UIToggle.check").Float())), box)
}

func TestOldNamesAndOmittedFields(t *testing.T) {
	h := newHost(t, nil, weft.Options{}, "main.esscene", `{"version":1,"entities":[{"id":1,"name":"A","components":[
{"type":"LocalTransform","data":{"position":{"x":3}}},{"type":"Sprite","data":{"color":{"r":0.5}}},{"type":"RigidBody","data":{"bodyType":1}}]},{"id":2,"name":"Bare"}]}`)
	w := h.World()
	h.ok(w.LoadScene("main.esscene"))
	a := w.Find("A")
	h.ok(w.Set(a, "RigidBody2D.bodyType", 0))
	h.ok(w.Set(a, "Sprite.own", 4))
	for path, want := range map[string]string{
		"Transform.position.x": "3", "LocalTransform.position.x": "3", "Transform.scale.y": "1", "Sprite.enabled": "true", "Sprite.color.a": "1", "Sprite.color.r": "0.5",
		"Sprite.own": "4", "Sprite.other": "", "RigidBody.bodyType": "0", "RigidBody2D.gravityScale": "1",
	} {
		same(t, path, w.Get(a, path).String(), want)
	}
	same(t, "a whole colour's alpha", w.Get(a, "Sprite.color").Field("a").Float(), 1)
	same(t, "a sprite that is not there", w.Get(w.Find("Bare"), "Sprite.enabled").Bool(), false)
}
