package sim

import (
	"slices"
	"strconv"

	"github.com/weft/weft/internal/engine/core"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// player is one of an entity's components that play a clip.
type player struct {
	g         *core.Core
	row       int32
	component string
}

func (p player) get(field string) value.Value {
	return p.g.World.Get(p.row, p.g.Path(p.component+"."+field))
}

func (p player) set(field string, v value.Value) { write(p.g, p.row, p.component+"."+field, v) }

// write sets a field that a built-in verb knows the type of.
func write(g *core.Core, row int32, path string, v value.Value) {
	g.World.Set(row, g.Path(path), v, v.String)
}

// on adapts what a verb does to a component, if this entity has it.
func on(component string, f func(t *core.Thread, p player)) func(*core.Thread) {
	return func(t *core.Thread) {
		if row := t.Self(); row >= 0 && t.Core.World.Has(row, component) {
			f(t, player{t.Core, row, component})
		}
	}
}

func setPlaying(component string, playing bool) func(*core.Thread) {
	return on(component, func(_ *core.Thread, p player) { p.set("playing", value.OfBool(playing)) })
}

// play stores a clip and starts it. It rewinds for another clip, or always if restart is set.
func play(component string, restart bool, rewound ...string) func(*core.Thread) {
	return on(component, func(t *core.Thread, p player) {
		clip := t.Subject()
		if other := clip != "" && clip != p.get("clip").String(); other || restart {
			if other {
				p.set("clip", value.OfString(clip))
			}
			for _, field := range rewound {
				p.set(field, value.OfNumber(0))
			}
			p.set("finished", value.OfBool(false))
		}
		p.set("playing", value.OfBool(true))
	})
}

func finished(name, title, component string) *verb.Verb {
	return core.Query(name, title, "", "result:bool", "Whether this entity's "+component+" has finished and is not playing.",
		on(component, func(t *core.Thread, p player) {
			t.Give(value.OfBool(p.get("finished").Bool() && !p.get("playing").Bool()))
		}))
}

func mediaVerbs() []*verb.Verb {
	const presented = verb.Presented
	return []*verb.Verb{
		core.Action("timeline.play", "Play timeline", "", presented, "Sets TimelinePlayer.playing.", setPlaying("TimelinePlayer", true)),
		core.Action("timeline.pause", "Pause timeline", "", presented, "Clears TimelinePlayer.playing.", setPlaying("TimelinePlayer", false)),
		finished("timeline.finished", "Timeline finished", "TimelinePlayer"),
		core.Action("spriteAnim.play", "Play animation", "clip:string", presented, "Plays the SpriteAnimator, from the start if the clip is another.", play("SpriteAnimator", false, "currentFrame", "frameTimer")),
		core.Action("spriteAnim.restart", "Restart animation", "clip:string", presented, "Plays the SpriteAnimator from the start.", play("SpriteAnimator", true, "currentFrame", "frameTimer")),
		core.Action("spriteAnim.stop", "Stop animation", "", presented, "Clears SpriteAnimator.playing.", setPlaying("SpriteAnimator", false)),
		finished("spriteAnim.finished", "Animation finished", "SpriteAnimator"),
		core.Action("audio.play", "Play audio", "clip:string", presented, "Plays the AudioSource, with another clip if one is given.", play("AudioSource", false)),
		core.Action("audio.stop", "Stop audio", "", presented, "Clears AudioSource.playing.", setPlaying("AudioSource", false)),
		finished("audio.finished", "Audio finished", "AudioSource"),
		core.Action("soundEvent.trigger", "Trigger sound event", "", presented, "Starts the sound that SoundEventSource.event names.", nil),
		core.Action("soundEvent.stop", "Stop sound event", "", presented, "Stops that sound.", nil),
		core.Action("ui.setVisible", "Show or hide", "visible:bool", presented, "Sets UINode.display to 0 if visible, else to 1.", on("UINode", func(t *core.Thread, p player) {
			p.set("display", value.OfNumber(1-t.Call.Args[0].Float()))
		})),
		core.Action("ui.setPage", "Set page", "controller:string page:string", presented, "Turns the nearest UIController of that name to one of its pages.", setPage),
	}
}

func setPage(t *core.Thread) {
	g := t.Core
	for row := t.Self(); row >= 0; row = g.World.Parent(row) {
		for i, c := range value.Elements(g.World.Get(row, g.Path("UIController.controllers"))) {
			if c.Field("name").String() != t.Text(0) {
				continue
			}
			if page := t.Call.Args[1]; slices.ContainsFunc(value.Elements(c.Field("pages")), page.Equal) {
				write(g, row, "UIController.controllers."+strconv.Itoa(i)+".current", page)
			}
			return
		}
	}
}
