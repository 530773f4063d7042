package engine

import (
	"slices"
	"strconv"

	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// player is one of an entity's components that play a clip.
type player struct {
	g         *Game
	row       int32
	component string
}

func (p player) get(field string) value.Value {
	return p.g.world.Get(p.row, p.g.Path(p.component+"."+field))
}

func (p player) set(field string, v value.Value) { p.g.write(p.row, p.component+"."+field, v) }

// on adapts what a verb does to a component, if this entity has it.
func on(component string, f func(t *thread, p player)) func(*thread) {
	return func(t *thread) {
		if row := t.self(); row >= 0 && t.g.world.Has(row, component) {
			f(t, player{t.g, row, component})
		}
	}
}

func setPlaying(component string, playing bool) func(*thread) {
	return on(component, func(_ *thread, p player) { p.set("playing", value.OfBool(playing)) })
}

// play stores a clip and starts it. It rewinds for another clip, or always if restart is set.
func play(component string, restart bool, rewound ...string) func(*thread) {
	return on(component, func(t *thread, p player) {
		clip := t.subject()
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
	return query(name, title, "", "result:bool", "Whether this entity's "+component+" has finished and is not playing.",
		on(component, func(t *thread, p player) { t.give(value.OfBool(p.get("finished").Bool() && !p.get("playing").Bool())) }))
}

func mediaVerbs() []*verb.Verb {
	const presented = verb.Presented
	return []*verb.Verb{
		action("timeline.play", "Play timeline", "", presented, "Sets TimelinePlayer.playing.", setPlaying("TimelinePlayer", true)),
		action("timeline.pause", "Pause timeline", "", presented, "Clears TimelinePlayer.playing.", setPlaying("TimelinePlayer", false)),
		finished("timeline.finished", "Timeline finished", "TimelinePlayer"),
		action("spriteAnim.play", "Play animation", "clip:string", presented, "Plays the SpriteAnimator, from the start if the clip is another.", play("SpriteAnimator", false, "currentFrame", "frameTimer")),
		action("spriteAnim.restart", "Restart animation", "clip:string", presented, "Plays the SpriteAnimator from the start.", play("SpriteAnimator", true, "currentFrame", "frameTimer")),
		action("spriteAnim.stop", "Stop animation", "", presented, "Clears SpriteAnimator.playing.", setPlaying("SpriteAnimator", false)),
		finished("spriteAnim.finished", "Animation finished", "SpriteAnimator"),
		action("audio.play", "Play audio", "clip:string", presented, "Plays the AudioSource, with another clip if one is given.", play("AudioSource", false)),
		action("audio.stop", "Stop audio", "", presented, "Clears AudioSource.playing.", setPlaying("AudioSource", false)),
		finished("audio.finished", "Audio finished", "AudioSource"),
		action("soundEvent.trigger", "Trigger sound event", "", presented, "Starts the sound that SoundEventSource.event names.", nil),
		action("soundEvent.stop", "Stop sound event", "", presented, "Stops that sound.", nil),
		action("ui.setVisible", "Show or hide", "visible:bool", presented, "Sets UINode.display to 0 if visible, else to 1.", on("UINode", func(t *thread, p player) {
			p.set("display", value.OfNumber(1-t.call.Args[0].Float()))
		})),
		action("ui.setPage", "Set page", "controller:string page:string", presented, "Turns the nearest UIController of that name to one of its pages.", setPage),
	}
}

func setPage(t *thread) {
	g := t.g
	for row := t.self(); row >= 0; row = g.world.Parent(row) {
		for i, c := range value.Elements(g.world.Get(row, g.Path("UIController.controllers"))) {
			if c.Field("name").String() != t.text(0) {
				continue
			}
			if page := t.call.Args[1]; slices.ContainsFunc(value.Elements(c.Field("pages")), page.Equal) {
				g.write(row, "UIController.controllers."+strconv.Itoa(i)+".current", page)
			}
			return
		}
	}
}
