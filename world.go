package weft

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/world"
)

// World is a game's entities, with their graphs, state machines and trees.
type World engine.Handle

func (w *World) core() *engine.Game { return engine.Of((*engine.Handle)(w)) }

// Entity is a handle to an entity, or 0 for none. One that outlives its entity names nothing, never another.
// Loading and restoring bring back the handles of that moment, so drop those that were made after it.
type Entity uint64

// Components is components by type. The data of each is a struct, a map or nil.
type Components map[string]any

func (w *World) row(e Entity) int32 { return w.core().ReadWorld().Row(float64(e)) }

func (w *World) entity(row int32) Entity {
	if row < 0 {
		return 0
	}
	return Entity(w.core().ReadWorld().Handle(row))
}

// edit converts a Go value and hands it on with the row of a living entity.
func (w *World) edit(e Entity, x any, do func(row int32, v value.Value) error) error {
	row := w.row(e)
	if row < 0 {
		return ErrGone
	}
	return with(x, func(v value.Value) error { return do(row, v) })
}

// Tick runs the world once without moving the stories' clocks. [Game.Update] does both.
func (w *World) Tick(seconds float64) { w.core().Tick(seconds) }

// LoadScene replaces the entities with those of a scene, named by its path or its name.
func (w *World) LoadScene(scene string) error { return w.core().LoadScene(scene) }

// Spawn makes an entity. Its graph, if it has a ScriptGraphAgent, starts with the next tick.
func (w *World) Spawn(name string, components Components) (Entity, error) {
	row := int32(-1)
	err := with(components, func(v value.Value) (err error) {
		for component, data := range v.All() {
			if err := checkComponent(component.String(), data); err != nil {
				return err
			}
		}
		row, err = w.core().Spawn(name, v)
		return err
	})
	return w.entity(row), err
}

// SpawnPrefab makes the entities of a prefab, and returns its root.
func (w *World) SpawnPrefab(prefab string) (Entity, error) {
	row, err := w.core().SpawnPrefab(prefab)
	return w.entity(row), err
}

// Despawn removes an entity and its descendants at once. Their stories end, and their graphs get Destroy in the next tick.
func (w *World) Despawn(e Entity) {
	if row := w.row(e); row >= 0 {
		w.core().Despawn(row)
	}
}

// Alive reports whether an entity is there.
func (w *World) Alive(e Entity) bool { return w.row(e) >= 0 }

// Find returns the living entity that last got a name, or 0.
func (w *World) Find(name string) Entity { return w.entity(w.core().ReadWorld().ByName(name)) }

// Entities returns the living entities, in spawn order.
func (w *World) Entities() []Entity {
	turns := w.core().ReadWorld().InOrder()
	all := make([]Entity, len(turns))
	for i, t := range turns {
		all[i] = w.entity(t.Row)
	}
	return all
}

// SpawnedWith returns the living entities that have a component and were spawned after a mark, and the mark for the next call.
// The mark 0 gives them all: begin with it again after a load or a restore.
func (w *World) SpawnedWith(component string, mark uint64) (found []Entity, next uint64) {
	store := w.core().ReadWorld()
	if store.Spawned == mark {
		return nil, mark
	}
	for i := range store.Entities {
		e, row := &store.Entities[i], int32(i)
		if e.Seq > mark && e.Flags&world.Alive != 0 && store.Has(row, component) {
			found = append(found, w.entity(row))
		}
	}
	return found, store.Spawned
}

// Parent returns an entity's parent, or 0.
func (w *World) Parent(e Entity) Entity {
	if row := w.row(e); row >= 0 {
		return w.entity(w.core().ReadWorld().Parent(row))
	}
	return 0
}

// SetParent puts an entity under another, or under none if that is 0.
func (w *World) SetParent(e, parent Entity) error {
	row, under := w.row(e), w.row(parent)
	if row < 0 || under < 0 && parent != 0 {
		return ErrGone
	}
	store := w.core().EditWorld()
	for up := under; up >= 0; up = store.Parent(up) {
		if up == row {
			return errors.New("an entity cannot be its own ancestor")
		}
	}
	store.Orphan(row)
	if under >= 0 {
		store.Adopt(under, row)
	}
	return nil
}

// checkComponent returns why no script could use a component, if none could.
func checkComponent(component string, data value.Value) error {
	if component == "" || strings.Contains(component, ".") {
		return fmt.Errorf("%q cannot be a component's type, which is a name with no dot", component)
	}
	if !data.IsNull() && data.Kind() != value.Object {
		return fmt.Errorf("the data of %s is %s, and must be a struct, a map or nil", component, ir.Describe(data))
	}
	if path := world.Misfit(component, data); path != "" {
		return fmt.Errorf("%s is given a value of the wrong type", path)
	}
	return nil
}

// AddComponent gives an entity a component, in place of any of that type, bound or not.
func (w *World) AddComponent(e Entity, component string, data any) error {
	return w.edit(e, data, func(row int32, v value.Value) error {
		if err := checkComponent(component, v); err != nil {
			return err
		}
		w.core().EditWorld().SetComponent(row, component, v)
		w.core().RenewBinding(row, component)
		return nil
	})
}

// RemoveComponent takes a component from an entity.
func (w *World) RemoveComponent(e Entity, component string) {
	if row := w.row(e); row >= 0 {
		w.core().EditWorld().RemoveComponent(row, component)
	}
}

// Get returns a field such as "Transform.position.x", or a whole component. It is null if the entity lacks it.
func (w *World) Get(e Entity, path string) Value {
	row, p := w.row(e), w.core().Path(path)
	switch {
	case row < 0:
		return Value{}
	case p.Keys == nil:
		return Value(w.core().ReadWorld().Components(row, true).Field(path))
	}
	return Value(w.core().ReadWorld().Get(row, p))
}

// Set writes a field. It follows the rules of property.set, but parses no text, and a write that is not made is an error.
func (w *World) Set(e Entity, path string, v any) error {
	return w.edit(e, v, func(row int32, v value.Value) error {
		outcome := world.Refused
		if !v.IsNumber() || math.Abs(v.Float()) <= math.MaxFloat64 { // components are JSON
			outcome = w.core().EditWorld().Write(row, w.core().Path(path), v, func() string { return value.Convert(v, value.String).String() })
		}
		switch outcome {
		case world.Absent:
			return fmt.Errorf("the entity has no field %s", path)
		case world.Refused:
			return fmt.Errorf("%s cannot hold %s", path, ir.Describe(v))
		default:
			return nil
		}
	})
}

// Variables returns the variables of an entity's graph, as an object. It is empty before the graph's first turn.
func (w *World) Variables(e Entity) Value {
	if row := w.row(e); row >= 0 {
		return Value(w.core().Variables(row))
	}
	return Value{}
}

// SetVariable writes one of them.
func (w *World) SetVariable(e Entity, name string, v any) error {
	return w.edit(e, v, func(row int32, v value.Value) error { return w.core().SetVariable(row, name, v) })
}

// Blackboard returns a value on the blackboard that an entity's graph, state machine and tree share.
func (w *World) Blackboard(e Entity, key string) Value {
	if row := w.row(e); row >= 0 {
		return Value(w.core().ReadWorld().Entities[row].Recall(key))
	}
	return Value{}
}

// SetBlackboard writes one.
func (w *World) SetBlackboard(e Entity, key string, v any) error {
	return w.edit(e, v, func(row int32, v value.Value) error {
		w.core().EditWorld().Entities[row].EnsureMind().Remember(key, v)
		return nil
	})
}

// Fire makes a trigger pending for an entity's state machine.
func (w *World) Fire(e Entity, trigger string) {
	if row := w.row(e); row >= 0 && trigger != "" {
		w.core().EditWorld().Entities[row].EnsureMind().Fire(trigger)
	}
}

// Emit delivers an event to an entity at once. Other is a contact's partner, or 0.
func (w *World) Emit(e Entity, event string, other Entity) {
	if row := w.row(e); row >= 0 {
		w.core().Emit(row, event, float64(other), false)
	}
}

// EmitUp is Emit for a pointer event such as "click", which the entity's ancestors hear too.
func (w *World) EmitUp(e Entity, event string) {
	if row := w.row(e); row >= 0 {
		w.core().Emit(row, event, 0, true)
	}
}

// SetKey says that a key is down or up. Keys go by the web's KeyboardEvent.code, such as "KeyA" or "ArrowLeft".
func (w *World) SetKey(key string, down bool) { w.core().EditWorld().SetKey(key, down) }

// SetPointer says where the pointer is on the screen.
func (w *World) SetPointer(x, y float64) {
	input := &w.core().EditWorld().Input
	input.X, input.Y = x, y
}
