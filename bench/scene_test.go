package main

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"testing/fstest"

	"github.com/weft/weft"
)

func BenchmarkScaleScene(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 2))
	position := func() string {
		return fmt.Sprintf(`{"x": %.2f, "y": %.2f, "z": 0}`, 1000*r.Float64(), 1000*r.Float64())
	}
	for _, w := range []struct {
		name  string
		each  int // entities that an item of the file stands for
		write func(i int) string
	}{
		{"alike", 1, func(i int) string {
			return fmt.Sprintf(`"name": "unit%d", "parent": null, "components": [
				{"type": "Transform", "data": {"position": {"x": %d, "y": %d, "z": 0}}},
				{"type": "Sprite", "data": {"size": {"x": 8, "y": 8}, "color": {"r": 1, "g": 0.5, "b": 0, "a": 1}}}]`, i, i%300, i/300)
		}},
		{"varied", 1, func(i int) string {
			sprite := fmt.Sprintf(`{"type": "Sprite", "data": {"texture": "art/%d.png", "size": {"x": %d, "y": 8}, "layer": %d}}`, r.IntN(40), 8<<r.IntN(3), r.IntN(4))
			others := []string{
				sprite,
				sprite + fmt.Sprintf(`, {"type": "Stats", "data": {"hp": %d, "alive": true, "tags": ["a", "t%d"]}}`, r.IntN(100), r.IntN(9)),
				sprite + fmt.Sprintf(`, {"type": "BoxCollider2D", "data": {"halfExtents": {"x": %.2f, "y": 1}}}`, r.Float64()),
				fmt.Sprintf(`{"type": "Text", "data": {"content": "Sign %d", "fontSize": 18}}`, i),
				fmt.Sprintf(`{"type": "AudioSource", "data": {"clip": "s%d.ogg", "volume": %.2f}}`, r.IntN(9), r.Float64()),
			}
			return fmt.Sprintf(`"name": "thing%d", "parent": %d, "components": [{"type": "Transform", "data": {"position": %s}}, %s]`,
				r.IntN(i+1), r.IntN(i+1)-1, position(), others[r.IntN(len(others))])
		}},
		{"instances", 2, func(int) string {
			return fmt.Sprintf(`"prefab": "guard.esprefab", "overrides": [
				{"prefabEntityId": "0", "type": "property", "componentType": "Transform", "propertyName": "position", "value": %s},
				{"prefabEntityId": "0", "type": "property", "componentType": "Stats", "propertyName": "hp", "value": %d}]`, position(), r.IntN(9))
		}},
	} {
		b.Run(w.name, func(b *testing.B) {
			sizes(b, 10_000, func(entities int) func() {
				scene := []byte(`{"version": 4, "name": "Crowd", "entities": [`)
				for i := range entities / w.each {
					scene = fmt.Appendf(scene, `{"id": %d, %s},`, i, w.write(i))
				}
				folder := fstest.MapFS{"crowd.esscene": {Data: append(scene[:len(scene)-1], "]}"...)}, "guard.esprefab": {Data: []byte(guard)}}
				return func() { check(must(weft.Load(folder, nil)).NewGame(weft.Options{}).World().LoadScene("crowd")) }
			})
		})
	}
}

const guard = `{"rootEntityId": "0", "entities": [
	{"prefabEntityId": "0", "name": "guard", "components": [{"type": "Transform"}, {"type": "Stats", "data": {"hp": 3, "alive": true}}]},
	{"prefabEntityId": "1", "name": "hat", "parent": "0", "components": [{"type": "Transform"}, {"type": "Sprite", "data": {"texture": "hat.png"}}]}]}`
