package weft

import (
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/value"
)

// Bind makes the fields of a Go struct the fields of an entity's component, so that
// property.get and property.set act on the game's own object. Data points to the struct.
// A field goes by its `weft` tag, else by its name with a small first letter.
//
// A field that is zero takes the value that the component has, as from a scene. Saves and snapshots hold
// the fields that the component had before, and no others. Loading one does not write to the struct.
func (w *World) Bind(e Entity, component string, data any) error {
	row := w.row(e)
	if row < 0 {
		return ErrGone
	}
	if err := checkComponent(component, value.Value{}); err != nil {
		return err
	}
	return w.core().Bind(row, component, data, false)
}

// BindEach keeps a component bound on every entity that has it. It calls object for each now, for each that is
// spawned or given the component later, and for all of them again after a load, a restore or a reload.
// Object returns a pointer to the entity's struct, or nil to leave it unbound. The struct's
// fields take the values that the component has. A nil object stops this, and leaves the bindings.
func (w *World) BindEach(component string, object func(*World, Entity) any) error {
	if err := checkComponent(component, value.Value{}); err != nil {
		return err
	}
	if object == nil {
		return w.core().BindEach(component, nil)
	}
	return w.core().BindEach(component, func(g *engine.Game, e event.Entity) any { return object(public(g).World(), Entity(e)) })
}
