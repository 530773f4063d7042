package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/world"
)

// run adapts what a built-in verb does. It gets the thread that called it, whose call has the arguments.
func run(f func(t *thread)) func(*verb.Call) error {
	if f == nil {
		return nil
	}
	return func(c *verb.Call) error {
		f(c.Host.(*Game).running)
		return nil
	}
}

// query declares a built-in query. One with no function lowers to opcodes.
func query(name, title, params, outputs, doc string, f func(*thread)) *verb.Verb {
	return &verb.Verb{Name: name, Title: title, Params: verb.Ports(params), Outputs: verb.Ports(outputs), Doc: doc, Pure: true, Builtin: true, Run: run(f)}
}

func action(name, title, params string, effect verb.Effect, doc string, f func(*thread)) *verb.Verb {
	return &verb.Verb{Name: name, Title: title, Params: verb.Ports(params), Effect: effect, Doc: doc, Builtin: true, Run: run(f)}
}

// staging declares one of dialogue's commands. Those of its fields that follow a semicolon go by name only.
func staging(name, title, params, doc string) *verb.Verb {
	positional, named, _ := strings.Cut(params, ";")
	v := action(name, title, positional+named, verb.Presented, doc, nil)
	v.Named = len(verb.Ports(named))
	return v
}

// assigning marks a verb whose second parameter is a value to store. It is handed over unconverted: see [stored].
func assigning(v *verb.Verb) *verb.Verb {
	v.Separator = "="
	return v
}

func isAssigning(v *verb.Verb) bool { return v.Builtin && v.Separator == "=" }

// propertySet is compared by identity.
var propertySet = new(verb.Verb)

var builtins []*verb.Verb

func init() {
	*propertySet = *assigning(action("property.set", "Set property", "path:string value:string entity", verb.WritesWorld,
		"Writes a field such as Transform.position.x. The value is read as JSON, or else as text.",
		func(t *thread) { t.setProperty(t.g.Path(t.text(0))) }))
	builtins = slices.Concat([]*verb.Verb{propertySet}, calculations(), worldVerbs(), mediaVerbs(), storyVerbs())
}

// Builtins returns a registry of the built-in verbs.
func Builtins() *verb.Registry {
	r := new(verb.Registry)
	for _, v := range builtins {
		r.Add(v)
	}
	return r
}

func (t *thread) text(arg int) string { return t.call.Args[arg].String() }
func (t *thread) subject() string     { return strings.TrimSpace(t.text(0)) }
func (t *thread) give(v value.Value)  { t.call.Out[0] = v }

// self returns the row of the entity that the thread runs as, if it is alive, and else -1.
func (t *thread) self() int32 { return t.g.world.Row(t.Entity) }

func calculations() []*verb.Verb {
	return []*verb.Verb{
		query("math.add", "Add", "a b", "result", "a + b.", nil),
		query("math.subtract", "Subtract", "a b", "result", "a − b.", nil),
		query("math.multiply", "Multiply", "a b", "result", "a × b.", nil),
		query("math.divide", "Divide", "a b", "result", "a ÷ b, or 0 when b is 0.", nil),
		query("math.min", "Minimum", "a b", "result", "The smaller of a and b.", nil),
		query("math.max", "Maximum", "a b", "result", "The larger of a and b.", nil),
		query("math.abs", "Absolute value", "a", "result", "a without its sign.", nil),
		query("math.clamp", "Clamp", "value min max", "result", "The value, kept from min to max.", nil),
		query("math.lerp", "Interpolate", "a b t", "result", "a + (b − a) × t.", nil),
		query("math.random", "Random number", "min max", "result", "A number from min up to max, drawn from the game's seed.", nil),
		query("compare.equal", "Equal", "a b", "result:bool", "Whether two numbers are equal.", nil),
		query("compare.less", "Less than", "a b", "result:bool", "Whether a < b.", nil),
		query("compare.greater", "Greater than", "a b", "result:bool", "Whether a > b.", nil),
		query("logic.and", "And", "a:bool b:bool", "result:bool", "Whether both hold.", nil),
		query("logic.or", "Or", "a:bool b:bool", "result:bool", "Whether either holds.", nil),
		query("logic.not", "Not", "a:bool", "result:bool", "The opposite of a.", nil),
		query("string.concat", "Join text", "a:string b:string", "result:string", "a followed by b.", nil),
	}
}

func worldVerbs() []*verb.Verb {
	key := func(bit uint8) func(*thread) {
		return func(t *thread) { t.give(value.OfBool(t.g.world.Key(t.text(0))&bit != 0)) }
	}
	mind := func(f func(*thread, *world.Mind)) func(*thread) {
		return func(t *thread) {
			if row := t.self(); row >= 0 && t.subject() != "" {
				f(t, t.g.world.Entities[row].EnsureMind())
			}
		}
	}
	return []*verb.Verb{
		query("property.get", "Get property", "path:string entity", "value text:string", "A field such as Transform.position.x, as a number and as text. Entity 0 is this one.",
			func(t *thread) { t.getProperty(t.g.Path(t.text(0)), t.wants(1)) }),
		query("entity.self", "This entity", "", "entity:entity", "The entity that runs the graph.", nil),
		query("entity.byName", "Find entity by name", "name:string", "entity:entity", "The living entity that last got the name, or 0.", func(t *thread) {
			if row := t.g.world.ByName(t.text(0)); row >= 0 {
				t.give(value.OfNumber(t.g.world.Handle(row)))
			}
		}),
		query("input.down", "Key held", "key:string", "result:bool", "Whether a key, such as KeyA or ArrowLeft, is down.", key(ir.KeyDown)),
		query("input.pressed", "Key pressed", "key:string", "result:bool", "Whether a key went down since the last tick.", key(ir.KeyPressed)),
		query("input.axis", "Key axis", "negative:string positive:string", "result", "1, −1 or 0, by which of two keys is down.", func(t *thread) {
			t.give(value.OfNumber(float64(t.g.world.Key(t.text(1))&ir.KeyDown) - float64(t.g.world.Key(t.text(0))&ir.KeyDown)))
		}),
		query("input.pointer", "Pointer position", "", "x y", "Where the pointer last was, on the screen.", func(t *thread) {
			t.call.Out[0], t.call.Out[1] = value.OfNumber(t.g.world.Input.X), value.OfNumber(t.g.world.Input.Y)
		}),
		action("debug.log", "Log", "message:string", verb.None, "Sends a message to the log.", func(t *thread) {
			e := t.g.emit(Log, t.storyID())
			e.Text, e.Entity = t.text(0), t.entityName()
		}),
		action("entity.despawn", "Despawn entity", "entity", verb.WritesWorld, "Removes an entity and its descendants at the end of the pass. Entity 0 is this one.",
			func(t *thread) { t.g.world.Doomed = append(t.g.world.Doomed, t.target(0)) }),
		assigning(action("blackboard.set", "Set blackboard value", "key:string value:string", verb.WritesWorld, "Writes this entity's blackboard. The value is read as JSON, or else as text.",
			mind(func(t *thread, m *world.Mind) { m.Remember(t.subject(), stored(t.call.Args[1])) }))),
		action("fsm.fire", "Fire trigger", "trigger:string", verb.WritesWorld, "Makes a trigger pending for this entity's state machine.",
			mind(func(t *thread, m *world.Mind) { m.Fire(t.text(0)) })),
		action("scene.load", "Load scene", "scene:string fade", verb.Presented, "Switches to a scene, after the tick.", func(t *thread) {
			if t.g.options.SwitchScenes && t.text(0) != "" {
				if s, problem := t.g.project.FindScene(t.text(0)); problem != nil {
					t.warn(diag.As(problem, diag.Warning))
				} else if s.Path != t.g.world.Scene {
					t.g.world.NextScene = s.Path
				}
			}
		}),
		action("scene.reload", "Reload scene", "fade", verb.Presented, "Starts this scene again, after the tick.", func(t *thread) {
			if t.g.options.SwitchScenes {
				t.g.world.NextScene = cmp.Or(t.g.world.NextScene, t.g.world.Scene)
			}
		}),
	}
}

// wants reports whether the code that called a verb reads one of its outputs.
func (t *thread) wants(output int) bool {
	if t.PC == 0 || t.Code[t.PC-1].Op != ir.Verb {
		return true
	}
	return !t.Program.VerbCalls[t.Code[t.PC-1].A].Outs[output].IsConst
}

// maxStories bounds the stories that graphs can have running at once.
const maxStories = 1000

func storyVerbs() []*verb.Verb {
	return []*verb.Verb{
		action("story.start", "Start story", "script:string", verb.WritesWorld, "Starts a script or script#label after this tick, unless this entity's story is running.", func(t *thread) {
			if len(t.g.stories) >= maxStories {
				t.warn(diag.Warnf(diag.Limit, "more than %d stories would be running", maxStories))
			} else {
				t.g.Ask(t.subject(), t.Entity)
			}
		}),
		action("story.stop", "Stop story", "", verb.WritesWorld, "Ends this entity's story at once.", func(t *thread) {
			if s := t.g.storyOf(t.Entity); s != nil && t.Entity != 0 {
				s.Stop()
			}
		}),
		query("story.active", "Story is running", "", "result:bool", "Whether any story is running or asked for.",
			func(t *thread) { t.give(value.OfBool(len(t.g.stories) > 0)) }),
		query("global.get", "Get global", "name:string", "value:any", "A global, shared with the stories.", func(t *thread) { t.give(t.g.Global(t.text(0))) }),
		action("global.set", "Set global", "name:string value:any", verb.Writes, "Writes a global.", func(t *thread) {
			v := t.call.Args[1]
			if slot, ok := t.g.globalSlot(t.text(0)); ok && t.g.sharedVar(slot).Kind < value.List {
				v = value.Convert(v, t.g.sharedVar(slot).Kind)
			}
			t.warn(t.g.setGlobal(t.text(0), v))
		}),
		staging("bg", "Background", "value:string; transition:string duration", "Shows a background."),
		staging("char", "Character", "name:string expression:string; show:bool at:string transition:string duration", "Brings a character on, changes it, or takes it off."),
		staging("music", "Music", "value:string; fade volume loop:bool", "Plays music, or stops it if the value is empty."),
		staging("sfx", "Sound effect", "value:string; volume", "Plays a sound."),
		staging("voice", "Voice clip", "value:string; volume", "Plays a voice clip."),
		staging("effect", "Screen effect", "value:string; duration", "Runs shake, flash, fade_in or fade_out."),
		staging("choice_style", "Menu style", "profile:string", "Sets the style of later menus."),
	}
}
