//go:build hosts

package test

import (
	"cmp"
	"errors"
	"slices"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/picks"
	"github.com/weft/weft/internal/tool/trace"
)

// driver does to a puppet what package trace does to a native game, and keeps the events as that prints them.
type driver struct {
	*puppet
	trace.Options
	events []record
	saved  string
	last   float64 // the story that ran last
}

func (d *driver) run(t *open.Target) {
	history := weft.Off
	if d.Picks.Has(picks.Back) {
		history = map[bool]int{false: 1 << 20}[t.StartsInStoryFlow()]
	}
	d.ask("engine.load", t.Dir)
	d.ask("project.newGame", record{"seed": d.Seed, "headless": true, "history": history, "changes": slices.Contains(d.Events, "change")})
	reason := "error"
	if d.succeeds(d.begin(t)) {
		reason = d.playAll(t)
		d.saved = d.ask("game.save").(string)
	}
	d.stop(reason)
}

func (d *driver) begin(t *open.Target) error {
	err := d.tell("game.setLanguage", d.Language)
	if err == nil && d.Load != nil {
		err = d.tell("game.load", string(d.Load))
	}
	for _, s := range d.Set {
		if err == nil {
			err = d.tell("game.set", s.Name, s.Value)
		}
	}
	d.roll()
	if o := t.Opening(); err == nil && d.Load == nil {
		err = d.tell("game.beginAt", record{"scene": o.Scene, "graph": o.Graph, "story": o.Story})
	}
	return err
}

// roll hands over the rolls that come before the next pick.
func (d *driver) roll() {
	for roll, ok := d.Picks.Dice(); ok; roll, ok = d.Picks.Dice() {
		d.ask("game.roll", []float64{roll})
	}
}

func (d *driver) succeeds(err error) bool {
	problems, _ := errors.AsType[refusal](err)
	for _, problem := range problems {
		d.note(record{"kind": "error", "problem": problem})
	}
	return err == nil
}

func (d *driver) playAll(t *open.Target) string {
	if reason := d.play(); reason != "" {
		return reason
	}
	if !t.HasWorld() && d.ask("world.scene") == "" && len(d.ask("world.entities").([]any)) == 0 {
		if d.last != 0 && d.askStory(d.last, "story.failed") == true {
			return "error"
		}
		return "end"
	}
	first := int(d.ask("world.ticks").(float64)) + 1
	for tick := first; tick < first+d.Ticks; tick++ {
		for _, h := range d.At {
			if h.Tick == tick {
				d.happen(h)
			}
		}
		for e := d.next(); e != nil; e = d.next() {
			e["tick"] = float64(tick)
			d.note(e)
		}
		d.ask("world.tick", d.Dt)
		if reason := d.play(); reason != "" {
			return reason
		}
	}
	return "ticks"
}

func (d *driver) happen(h trace.Happening) {
	switch h.What {
	case "down", "up":
		d.ask("world.setKey", h.Name, h.What == "down")
	case "pointer":
		d.ask("world.setPointer", h.X, h.Y)
	case "emit":
		d.ask("world.emit", d.ask("world.find", h.Entity), h.Name, 0)
	default:
		d.ask("world.despawn", d.ask("world.find", h.Entity))
	}
}

func (d *driver) next() record {
	e, _ := d.ask("game.next").(record)
	return e
}

func (d *driver) asks(story any) bool {
	wait := d.askStory(story.(float64), "story.waiting")
	return wait == "pick" || wait == "text"
}

func (d *driver) play() string {
	for defaults := 0; ; {
		if e := d.next(); e != nil {
			d.note(e)
			d.last = cmp.Or(e["story"].(float64), d.last)
			if e["kind"] != "choices" && e["input"] == nil || !d.asks(d.last) {
				continue
			}
		} else {
			stories := d.ask("game.stories").([]any)
			i := slices.IndexFunc(stories, d.asks)
			if i < 0 {
				return ""
			}
			d.last = stories[i].(float64)
		}
		pick, ok := d.Picks.Peek()
		if pick.Kind != picks.Text && d.askStory(d.last, "story.waiting") == "text" {
			defaults++
			pick, ok = picks.Pick{Kind: picks.Text}, defaults <= 100
		} else {
			defaults = 0
			d.Picks.Take()
		}
		if !ok {
			return "choice"
		}
		if !d.succeeds(d.answer(pick)) {
			return "error"
		}
		d.roll()
	}
}

func (d *driver) answer(p picks.Pick) (err error) {
	cannot := refusal{{"code": "bad_choice"}}
	switch {
	case p.Kind == picks.Option:
		_, err = d.try("story.pick", d.last, p.Number-1)
	case p.Kind == picks.Back:
		_, err = d.try("story.backToMenu", d.last)
	case p.Kind == picks.Wait && d.askStory(d.last, "story.runOutTimer") == true:
	case p.Kind == picks.Wait:
		return cannot
	case d.askStory(d.last, "story.waiting") == "text":
		_, err = d.try("story.answer", d.last, p.Words)
	default:
		options := d.askStory(d.last, "story.options").([]any)
		i := slices.IndexFunc(options, func(o any) bool { return !isZero(o.(record)["input"]) })
		if i < 0 {
			return cannot
		}
		var v any = source.Loose(p.Words)
		if _, isText := options[i].(record)["value"].(string); isText {
			v = p.Words
		}
		_, err = d.try("story.setOption", d.last, i, v)
	}
	return err
}

// note keeps an event under the names that a trace gives its fields.
func (d *driver) note(e record) {
	e["event"], e["type"], e["verb"] = e["kind"], e["name"], e["name"]
	if index, ok := e["index"].(float64); ok {
		e["index"] = index + 1
	}
	if e["kind"] == "warning" || e["kind"] == "error" {
		for name, v := range e["problem"].(record) {
			e[name] = v
		}
		if isZero(e["script"]) {
			e["script"] = e["file"]
		}
	}
	d.events = append(d.events, e)
}

func (d *driver) stop(reason string) {
	var locals any = record{}
	if d.last != 0 {
		locals = d.askStory(d.last, "story.locals")
	}
	entities := []any{}
	for _, e := range d.ask("world.entities").([]any) {
		entities = append(entities, record{"name": d.ask("world.name", e), "variables": d.ask("world.variables", e), "components": d.ask("world.components", e)})
	}
	d.events = append(d.events, record{"event": "stop", "reason": reason, "globals": d.ask("game.globals"), "locals": locals, "entities": entities})
}
