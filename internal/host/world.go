package host

import (
	"fmt"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/protocol"
)

// world carries out the requests of [protocol.World].
type world struct{ world *weft.World }

type entity = protocol.Entity

func entityOf(e weft.Entity) entity { return entity(e) }

func (w world) Tick(seconds float64) error {
	w.world.Tick(seconds)
	return nil
}

func (w world) Ticks() (int, error)          { return w.world.Ticks(), nil }
func (w world) Scene() (string, error)       { return w.world.Scene(), nil }
func (w world) LoadScene(scene string) error { return w.world.LoadScene(scene) }

func (w world) Spawn(name string, components weft.Value) (entity, error) {
	byType, err := members(components, "components")
	if err != nil {
		return 0, err
	}
	for component, data := range byType {
		byType[component] = orNone(data.(weft.Value))
	}
	e, err := w.world.Spawn(name, byType)
	return entity(e), err
}

// orNone takes an empty list for a component with no data, since Lua has one empty table for lists and objects.
func orNone(data weft.Value) weft.Value {
	if data.Kind() == weft.KindList && data.Len() == 0 {
		return weft.Value{}
	}
	return data
}

func (w world) SpawnPrefab(prefab string) (entity, error) {
	e, err := w.world.SpawnPrefab(prefab)
	return entity(e), err
}

func (w world) Despawn(e entity) error {
	w.world.Despawn(weft.Entity(e))
	return nil
}

func (w world) Alive(e entity) (bool, error)     { return w.world.Alive(weft.Entity(e)), nil }
func (w world) Find(name string) (entity, error) { return entity(w.world.Find(name)), nil }
func (w world) Entities() ([]entity, error)      { return convert(w.world.Entities(), entityOf), nil }
func (w world) Name(e entity) (string, error)    { return w.world.Name(weft.Entity(e)), nil }
func (w world) Parent(e entity) (entity, error)  { return entity(w.world.Parent(weft.Entity(e))), nil }

func (w world) SpawnedWith(component string, mark int64) (protocol.Spawned, error) {
	if mark < 0 {
		return protocol.Spawned{}, protocol.BadRequest("the mark must be 0, or one that this request gave")
	}
	found, next := w.world.SpawnedWith(component, uint64(mark))
	return protocol.Spawned{Entities: convert(found, entityOf), Mark: int64(next)}, nil
}

func (w world) SetParent(e, parent entity) error {
	return w.world.SetParent(weft.Entity(e), weft.Entity(parent))
}

func (w world) Components(e entity) (weft.Value, error) {
	return w.world.Components(weft.Entity(e)), nil
}

func (w world) AddComponent(e entity, component string, data weft.Value) error {
	return w.world.AddComponent(weft.Entity(e), component, orNone(data))
}

func (w world) RemoveComponent(e entity, component string) error {
	w.world.RemoveComponent(weft.Entity(e), component)
	return nil
}

func (w world) Get(e entity, path string) (weft.Value, error) {
	return w.world.Get(weft.Entity(e), path), nil
}

func (w world) Set(e entity, path string, v weft.Value) error {
	return w.world.Set(weft.Entity(e), path, v)
}

func (w world) GetAll(entities []entity, path string) ([]weft.Value, error) {
	return convert(entities, func(e entity) weft.Value { return w.world.Get(weft.Entity(e), path) }), nil
}

func (w world) SetAll(entities []entity, path string, values []weft.Value) error {
	if len(entities) != len(values) {
		return protocol.BadRequest(fmt.Sprintf("there are %d entities and %d values", len(entities), len(values)))
	}
	for i, e := range entities {
		if err := w.Set(e, path, values[i]); err != nil {
			return fmt.Errorf("entity %d: %w", e, err)
		}
	}
	return nil
}

func (w world) Variables(e entity) (weft.Value, error) { return w.world.Variables(weft.Entity(e)), nil }

func (w world) SetVariable(e entity, name string, v weft.Value) error {
	return w.world.SetVariable(weft.Entity(e), name, v)
}

func (w world) Blackboard(e entity, key string) (weft.Value, error) {
	return w.world.Blackboard(weft.Entity(e), key), nil
}

func (w world) SetBlackboard(e entity, key string, v weft.Value) error {
	return w.world.SetBlackboard(weft.Entity(e), key, v)
}

func (w world) Fire(e entity, trigger string) error {
	w.world.Fire(weft.Entity(e), trigger)
	return nil
}

func (w world) Emit(e entity, name string, other entity) error {
	w.world.Emit(weft.Entity(e), name, weft.Entity(other))
	return nil
}

func (w world) EmitUp(e entity, name string) error {
	w.world.EmitUp(weft.Entity(e), name)
	return nil
}

func (w world) SetKey(key string, down bool) error {
	w.world.SetKey(key, down)
	return nil
}

func (w world) ReleaseKeys() error { return always(w.world.ReleaseKeys) }

func (w world) SetPointer(x, y float64) error {
	w.world.SetPointer(x, y)
	return nil
}
