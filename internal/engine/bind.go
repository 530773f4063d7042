package engine

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/weft/weft/internal/bridge"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/world"
)

// binder keeps one component bound on every entity that has it.
type binder struct {
	component string
	object    func(*Game, event.Entity) any
}

func bindable(component string) error {
	if slices.Contains([]string{"Name", world.GraphAgent, world.MachineAgent, world.TreeAgent}, component) {
		return fmt.Errorf("cannot bind %s: Weft must hear of each change to it", component)
	}
	return nil
}

// Bind makes the struct that data points to a component of the entity in a row.
// The struct's fields take the values that the component has: all of them if overwrite is set, and else those that are zero.
func (g *Game) Bind(row int32, component string, data any, overwrite bool) error {
	x := reflect.ValueOf(data)
	if x.Kind() != reflect.Pointer || x.Elem().Kind() != reflect.Struct {
		return fmt.Errorf("cannot bind a %T: it must point to a struct", data)
	}
	if err := bindable(component); err != nil {
		return err
	}
	w := g.EditWorld()
	had := w.Components(row, true)
	if overwrite { // not what another struct holds, which a load has left as it was
		w.Unbind(row, component)
		had = w.Components(row, true)
	}
	w.Unbind(row, component)
	bridge.Leaves(x.Elem(), component, func(path string, field bridge.Place) {
		p := g.Path(path)
		if v, ok := p.In(had); ok && (overwrite || field.IsZero()) {
			field.Set(nil, v) // one of another type stays as it is
		}
		w.Bind(row, p, field)
	})
	return nil
}

// BindEach sets, or with nil removes, the function that gives the struct for a component of each entity.
func (g *Game) BindEach(component string, object func(*Game, event.Entity) any) error {
	if err := bindable(component); err != nil {
		return err
	}
	g.setBinders(slices.DeleteFunc(slices.Clone(g.binders), func(b binder) bool { return b.component == component }))
	if object == nil {
		return nil
	}
	b := binder{component, object}
	g.setBinders(append(g.binders, b))
	return g.bindAll(b, g.handles())
}

func (g *Game) setBinders(binders []binder) {
	g.binders, g.OnSpawn = binders, nil
	if len(binders) == 0 {
		return
	}
	g.OnSpawn = func(rows []int32) {
		var handles []float64
		for _, row := range rows {
			if row >= 0 {
				handles = append(handles, g.World.Handle(row))
			}
		}
		g.renew(g.binders, handles)
	}
}

// handles returns the living entities, in spawn order.
func (g *Game) handles() []float64 {
	turns := g.World.InOrder()
	all := make([]float64, len(turns))
	for i, turn := range turns {
		all[i] = g.World.Handle(turn.Row)
	}
	return all
}

// bindAll binds those of some entities that have a binder's component, and returns the first error.
// It goes by handles, because the host's function may spawn and despawn.
func (g *Game) bindAll(b binder, handles []float64) error {
	var first error
	for _, handle := range handles {
		row := g.World.Row(handle)
		if row < 0 || !g.World.Has(row, b.component) {
			continue
		}
		data := b.object(g, event.Entity(handle))
		switch x := reflect.ValueOf(data); {
		case g.World.Row(handle) < 0:
		case data == nil || x.Kind() == reflect.Pointer && x.IsNil():
			g.EditWorld().Unbind(row, b.component)
		default:
			first = cmp.Or(first, g.Bind(row, b.component, data, true))
		}
	}
	return first
}

// renew is bindAll where no caller can be given the error, which becomes an event.
func (g *Game) renew(binders []binder, handles []float64) {
	for _, b := range binders {
		if err := g.bindAll(b, handles); err != nil {
			g.Report(diag.Caused(diag.Errorf(diag.BadArgument, "%s is not bound: %v", b.component, err), err))
		}
	}
}

// RenewBinding binds a component that an entity has just been given, if BindEach has asked for that.
func (g *Game) RenewBinding(row int32, component string) {
	if i := slices.IndexFunc(g.binders, func(b binder) bool { return b.component == component }); i >= 0 {
		g.renew(g.binders[i:i+1], []float64{g.World.Handle(row)})
	}
}

// RenewBindings binds all that BindEach has asked for, in a world that has been replaced.
func (g *Game) RenewBindings() {
	if len(g.binders) > 0 {
		g.renew(g.binders, g.handles())
	}
}
