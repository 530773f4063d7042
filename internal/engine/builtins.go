package engine

import (
	"slices"
	"strings"
	"sync"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/engine/sim"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

var builtins = slices.Concat(calculations(), core.PropertyVerbs(), sim.Verbs(), storyVerbs())

// Builtins returns a registry of the built-in verbs.
func Builtins() *verb.Registry {
	r := new(verb.Registry)
	for _, v := range builtins {
		r.Add(v)
	}
	return r
}

// sharedBuiltins is one such registry for all loads, which only read it.
var sharedBuiltins = sync.OnceValue(Builtins)

// staging declares one of dialogue's commands. Those of its fields that follow a semicolon go by name only.
func staging(name, title, params, doc string) *verb.Verb {
	positional, named, _ := strings.Cut(params, ";")
	v := core.Action(name, title, positional+named, verb.Presented, doc, nil)
	v.Named = len(verb.Ports(named))
	return v
}

func calculations() []*verb.Verb {
	return []*verb.Verb{
		core.Query("math.add", "Add", "a b", "result", "a + b.", nil),
		core.Query("math.subtract", "Subtract", "a b", "result", "a − b.", nil),
		core.Query("math.multiply", "Multiply", "a b", "result", "a × b.", nil),
		core.Query("math.divide", "Divide", "a b", "result", "a ÷ b, or 0 when b is 0.", nil),
		core.Query("math.min", "Minimum", "a b", "result", "The smaller of a and b.", nil),
		core.Query("math.max", "Maximum", "a b", "result", "The larger of a and b.", nil),
		core.Query("math.abs", "Absolute value", "a", "result", "a without its sign.", nil),
		core.Query("math.clamp", "Clamp", "value min max", "result", "The value, kept from min to max.", nil),
		core.Query("math.lerp", "Interpolate", "a b t", "result", "a + (b − a) × t.", nil),
		core.Query("math.random", "Random number", "min max", "result", "A number from min up to max, drawn from the game's seed.", nil),
		core.Query("compare.equal", "Equal", "a b", "result:bool", "Whether two numbers are equal.", nil),
		core.Query("compare.less", "Less than", "a b", "result:bool", "Whether a < b.", nil),
		core.Query("compare.greater", "Greater than", "a b", "result:bool", "Whether a > b.", nil),
		core.Query("logic.and", "And", "a:bool b:bool", "result:bool", "Whether both hold.", nil),
		core.Query("logic.or", "Or", "a:bool b:bool", "result:bool", "Whether either holds.", nil),
		core.Query("logic.not", "Not", "a:bool", "result:bool", "The opposite of a.", nil),
		core.Query("string.concat", "Join text", "a:string b:string", "result:string", "a followed by b.", nil),
	}
}

// maxStories bounds the stories that graphs can have running at once.
const maxStories = 1000

func storyVerbs() []*verb.Verb {
	return []*verb.Verb{
		core.Action("story.start", "Start story", "script:string", verb.WritesWorld, "Starts a script or script#label after this tick, unless this entity's story is running.", func(t *core.Thread) {
			if len(gameOf(t).Stories()) >= maxStories {
				t.Warn(diag.Warnf(diag.Limit, "more than %d stories would be running", maxStories))
			} else {
				gameOf(t).Ask(t.Subject(), t.Entity)
			}
		}),
		core.Action("story.stop", "Stop story", "", verb.WritesWorld, "Ends this entity's story at once.", func(t *core.Thread) {
			if s := gameOf(t).StoryOf(t.Entity); s != nil && t.Entity != 0 {
				s.Stop()
			}
		}),
		core.Query("story.active", "Story is running", "", "result:bool", "Whether any story is running or asked for.",
			func(t *core.Thread) { t.Give(value.OfBool(len(gameOf(t).Stories()) > 0)) }),
		core.Query("global.get", "Get global", "name:string", "value:any", "A global, shared with the stories.", func(t *core.Thread) { t.Give(t.Core.Global(t.Text(0))) }),
		core.Action("global.set", "Set global", "name:string value:any", verb.Writes, "Writes a global.", func(t *core.Thread) {
			v := t.Call.Args[1]
			if kind := t.Core.GlobalKind(t.Text(0)); kind < value.List {
				v = value.Convert(v, kind)
			}
			t.Warn(t.Core.WriteGlobal(t.Text(0), v))
		}),
		staging("bg", "Background", "value:string; transition:string duration", "Shows a background: a picture, or a colour."),
		staging("scene", "Change of scene", "value:string; transition:string duration", "Shows a background, and clears the cast, the picture and the page."),
		staging("picture", "Full-screen picture", "value:string; transition:string duration", "Covers the stage with a picture, or uncovers it if the value is empty."),
		staging("video", "Video", "value:string", "Plays a video over everything."),
		staging("ambient", "Ambient sound", "value:string; fade volume loop:bool", "Plays a sound beside the music, or stops it if the value is empty."),
		staging("layout", "Text layout", "value:string", "Sets lines in a box, on a page or as prose."),
		staging("page", "New page", "", "Clears the lines that have gathered on the page."),
		staging("char", "Character", "name:string expression:string; show:bool at:string transition:string duration "+
			"body:string outfit:string face:string accessory:string y scale z flip:bool", "Brings a character on, changes it, or takes it off."),
		staging("music", "Music", "value:string; fade volume loop:bool", "Plays music, or stops it if the value is empty."),
		staging("sfx", "Sound effect", "value:string; volume", "Plays a sound."),
		staging("voice", "Voice clip", "value:string; volume", "Plays a voice clip."),
		staging("effect", "Screen effect", "value:string; duration", "Runs shake, flash, fade_in or fade_out."),
		staging("choice_style", "Menu style", "profile:string", "Sets the style of later menus."),
	}
}
