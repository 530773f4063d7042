package save

import (
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
)

func (e *encoder) stage(s *state.Stage, offPage int) {
	sound := func(name string, s state.Sound) {
		e.object(name, func() {
			e.text("name", s.Name)
			e.number("volume", s.Volume)
			e.flag("loop", s.Loop)
		})
	}
	cast := func(name string, actors []state.Actor) {
		e.list(name, func() {
			for i := range actors {
				e.object("", func() { e.actor(&actors[i]) })
			}
		})
	}
	e.object("stage", func() {
		e.text("background", s.Background)
		cast("cast", s.Cast)
		cast("offstage", s.Offstage)
		e.text("picture", s.Picture)
		sound("music", s.Music)
		sound("ambient", s.Ambient)
		sound("audio", s.Audio)
		e.text("layout", s.Layout)
		e.count("off_page", offPage)
		e.text("choice_style", s.ChoiceStyle)
		e.flag("dark", s.Dark)
	})
}

func (e *encoder) actor(a *state.Actor) {
	e.text("name", a.Name)
	e.text("expression", a.Expression)
	e.text("at", a.At)
	e.text("body", a.Body)
	e.text("outfit", a.Outfit)
	e.text("face", a.Face)
	e.text("accessory", a.Accessory)
	e.number("y", a.Y)
	e.number("scale", a.Scale)
	e.number("z", a.Z)
	e.flag("flip", a.Flip)
}

// linesOffPage returns how many of the backlog's entries in a save come before the page.
func linesOffPage(g *state.Game, hidden map[int]uint64) int {
	n := 0
	for i := range g.Backlog.Len() - g.Backlog.Since(g.Stage.PageStart) {
		said := g.Backlog.At(i)
		if after, ok := hidden[int(said.Story)]; !ok || said.Serial <= after {
			n++
		}
	}
	return n
}

func readStage(j *source.JSON) *state.Stage {
	sound := func(j *source.JSON) state.Sound {
		return state.Sound{Name: j.Get("name").Str(), Volume: j.Get("volume").Float(), Loop: j.Get("loop").True()}
	}
	return &state.Stage{
		Background: j.Get("background").Str(), Cast: readCast(j.Get("cast")), Offstage: readCast(j.Get("offstage")), Picture: j.Get("picture").Str(),
		Music: sound(j.Get("music")), Ambient: sound(j.Get("ambient")), Audio: sound(j.Get("audio")),
		Layout: j.Get("layout").Str(), ChoiceStyle: j.Get("choice_style").Str(), Dark: j.Get("dark").True(),
	}
}

func readCast(list *source.JSON) (cast []state.Actor) {
	for j := range list.All {
		if j.Is(value.List) { // as version 1 has it
			cast = append(cast, state.Actor{Name: element(j, 0).Str(), Expression: element(j, 1).Str(), At: element(j, 2).Str()})
			continue
		}
		cast = append(cast, state.Actor{
			Name: j.Get("name").Str(), Expression: j.Get("expression").Str(), At: j.Get("at").Str(),
			Body: j.Get("body").Str(), Outfit: j.Get("outfit").Str(), Face: j.Get("face").Str(), Accessory: j.Get("accessory").Str(),
			Y: j.Get("y").Float(), Scale: j.Get("scale").Float(), Z: j.Get("z").Float(), Flip: j.Get("flip").True(),
		})
	}
	return cast
}

// readPageStart returns the serial, in the backlog as it was read, after which the page begins.
func readPageStart(doc *source.JSON, backlog *state.Backlog) uint64 {
	onPage := -readCount(doc.Get("stage").Get("off_page"), 1<<30)
	for range doc.Get("backlog").All {
		onPage++
	}
	return backlog.Serial - uint64(min(max(onPage, 0), backlog.Len()))
}
