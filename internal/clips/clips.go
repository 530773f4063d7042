// Package clips is a player's part in the AudioSource component. The engine only sets its fields:
// a player starts those that play on awake, plays what is playing, and says when a clip is over.
package clips

import (
	"slices"

	"github.com/weft/weft"
)

const component = "AudioSource"

// mostAtOnce is how many clips sound together. One more is over as soon as it starts.
const mostAtOnce = 32

// Clip is one playing of an entity's sound.
type Clip struct {
	ID     int // another for each playing
	Path   string
	Bus    string
	Volume float64
	Loop   bool
	entity weft.Entity
}

// Player follows the sources of one game at a time. Its zero value has none.
type Player struct {
	sources []weft.Entity
	spawned uint64 // how many entities had been spawned when the sources were listed
	playing []Clip
	lastID  int
}

// Reset forgets the game, whose clips then start again.
func (p *Player) Reset() { *p = Player{lastID: p.lastID} }

// Relist has every entity looked at again, since one may have been given a source.
func (p *Player) Relist() { p.sources, p.spawned = p.sources[:0], 0 }

// Playing returns the clips that should be sounding.
func (p *Player) Playing() []Clip { return p.playing }

// Follow reads the sources after a tick. Unless the host is audible, every clip that does not loop is over at once.
func (p *Player) Follow(g *weft.Game, audible bool) {
	w := g.World()
	p.list(g)
	before := p.playing
	p.playing = nil
	for _, e := range p.sources {
		source := w.Get(e, component)
		if !source.Field("enabled").Bool() {
			continue
		}
		awakes := source.Field("playOnAwake").Bool() && source.Field("clip").Bool()
		if awakes {
			set(w, e, "playOnAwake", false) // so that a save knows that it has happened
			set(w, e, "playing", true)
		}
		if !awakes && !source.Field("playing").Bool() {
			continue
		}
		clip := Clip{
			Path: g.Project().Path(source.Field("clip").String()), Bus: source.Field("bus").String(),
			Volume: source.Field("volume").Float(), Loop: source.Field("loop").Bool(), entity: e,
		}
		if audible && len(p.playing) < mostAtOnce {
			p.play(w, clip, before)
		} else if !clip.Loop {
			finish(w, e)
		}
	}
}

// play lists a clip, under the ID that it had before if it goes on.
func (p *Player) play(w *weft.World, clip Clip, before []Clip) {
	same := func(other Clip) bool {
		return other.entity == clip.entity && other.Path == clip.Path && other.Loop == clip.Loop
	}
	if i := slices.IndexFunc(before, same); i >= 0 {
		clip.ID = before[i].ID
	} else {
		p.lastID++
		clip.ID = p.lastID
		set(w, clip.entity, "finished", false)
	}
	p.playing = append(p.playing, clip)
}

// End says that a clip has played to its end, or cannot be played.
func (p *Player) End(g *weft.Game, id int) {
	i := slices.IndexFunc(p.playing, func(clip Clip) bool { return clip.ID == id })
	if i >= 0 && !p.playing[i].Loop {
		finish(g.World(), p.playing[i].entity)
		p.playing = slices.Delete(p.playing, i, i+1)
	}
}

// list adds the sources of the entities that are new, and drops those that are gone.
func (p *Player) list(g *weft.Game) {
	p.sources = slices.DeleteFunc(p.sources, func(e weft.Entity) bool { return !g.World().Alive(e) })
	found, mark := g.World().SpawnedWith(component, p.spawned)
	p.sources, p.spawned = append(p.sources, found...), mark
}

func finish(w *weft.World, e weft.Entity) {
	set(w, e, "playing", false)
	set(w, e, "finished", true)
}

func set(w *weft.World, e weft.Entity, field string, on bool) {
	_ = w.Set(e, component+"."+field, on) // an entity that has just gone has nothing to finish
}
