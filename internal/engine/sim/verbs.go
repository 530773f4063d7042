package sim

import (
	"cmp"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/world"
)

// Verbs returns the built-in verbs that read and change the world.
func Verbs() []*verb.Verb { return slices.Concat(worldVerbs(), mediaVerbs()) }

func worldVerbs() []*verb.Verb {
	key := func(bit uint8) func(*core.Thread) {
		return func(t *core.Thread) { t.Give(value.OfBool(t.Core.World.Key(t.Text(0))&bit != 0)) }
	}
	mind := func(f func(*core.Thread, *world.Mind)) func(*core.Thread) {
		return func(t *core.Thread) {
			if row := t.Self(); row >= 0 && t.Subject() != "" {
				f(t, t.Core.World.Entities[row].EnsureMind())
			}
		}
	}
	return []*verb.Verb{
		core.Query("entity.self", "This entity", "", "entity:entity", "The entity that runs the graph.", nil),
		core.Query("entity.byName", "Find entity by name", "name:string", "entity:entity", "The living entity that last got the name, or 0.", func(t *core.Thread) {
			t.Give(value.OfNumber(t.Core.World.Named(t.Text(0))))
		}),
		core.Query("input.down", "Key held", "key:string", "result:bool", "Whether a key, such as KeyA or ArrowLeft, is down.", key(ir.KeyDown)),
		core.Query("input.pressed", "Key pressed", "key:string", "result:bool", "Whether a key went down since the last tick.", key(ir.KeyPressed)),
		core.Query("input.axis", "Key axis", "negative:string positive:string", "result", "1, −1 or 0, by which of two keys is down.", func(t *core.Thread) {
			t.Give(value.OfNumber(float64(t.Core.World.Key(t.Text(1))&ir.KeyDown) - float64(t.Core.World.Key(t.Text(0))&ir.KeyDown)))
		}),
		core.Query("input.pointer", "Pointer position", "", "x y", "Where the pointer last was, on the screen.", func(t *core.Thread) {
			t.Call.Out[0], t.Call.Out[1] = value.OfNumber(t.Core.World.Input.X), value.OfNumber(t.Core.World.Input.Y)
		}),
		core.Action("debug.log", "Log", "message:string", verb.None, "Sends a message to the log.", func(t *core.Thread) {
			t.Sign(t.Core.Tell(event.Log)).Text = t.Text(0)
		}),
		core.Action("entity.despawn", "Despawn entity", "entity", verb.WritesWorld, "Removes an entity and its descendants at the end of the pass. Entity 0 is this one.", despawn),
		core.Assigning(core.Action("blackboard.set", "Set blackboard value", "key:string value:string", verb.WritesWorld, "Writes this entity's blackboard. The value is read as JSON, or else as text.",
			mind(func(t *core.Thread, m *world.Mind) { m.Remember(t.Subject(), core.Stored(t.Call.Args[1])) }))),
		core.Action("fsm.fire", "Fire trigger", "trigger:string", verb.WritesWorld, "Makes a trigger pending for this entity's state machine.",
			mind(func(t *core.Thread, m *world.Mind) { m.Fire(t.Text(0)) })),
		core.Action("scene.load", "Load scene", "scene:string fade", verb.Presented, "Switches to a scene, after the tick.", func(t *core.Thread) {
			if t.Core.Options.SwitchScenes && t.Text(0) != "" {
				if s, problem := t.Core.Project.FindScene(t.Text(0)); problem != nil {
					t.Warn(diag.As(problem, diag.Warning))
				} else if s.Path != t.Core.World.Scene {
					t.Core.World.NextScene = s.Path
					removes(t, everything)
				}
			}
		}),
		core.Action("scene.reload", "Reload scene", "fade", verb.Presented, "Starts this scene again, after the tick.", func(t *core.Thread) {
			if t.Core.Options.SwitchScenes {
				t.Core.World.NextScene = cmp.Or(t.Core.World.NextScene, t.Core.World.Scene)
				removes(t, everything)
			}
		}),
	}
}

// removes notes that a thread is about to remove entities. A story that removes its own owner does not end with it.
func removes(t *core.Thread, isRemoved func(owner int32) bool) {
	if st := t.Cause(); st != nil && st.Entity != 0 && isRemoved(t.Core.World.Row(st.Entity)) {
		st.SetNote(state.NoteOutlives, value.OfBool(true))
	}
}

func everything(int32) bool { return true }

func despawn(t *core.Thread) {
	w, target := t.Core.World, t.Target(0)
	w.Doomed = append(w.Doomed, target)
	removes(t, func(row int32) bool {
		for row >= 0 && w.Handle(row) != target {
			row = w.Parent(row)
		}
		return row >= 0
	})
}
