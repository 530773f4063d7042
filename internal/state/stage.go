package state

import (
	"slices"

	"github.com/weft/weft/internal/value"
)

// Stage is what the commands so far have left on screen and playing.
type Stage struct {
	Background  string  // the name of a picture, or a colour
	Cast        []Actor // in the order they came on
	Picture     string  // covers the background and the cast
	Music       Sound
	Ambient     Sound
	Audio       Sound  // StoryFlow's one dialogue channel
	Layout      string // "box", "page" or "prose"; empty for the project's
	ChoiceStyle string
	Dark        bool // between a fade_out and the next fade_in

	Offstage  []Actor // characters of layers who have left, and will come back in them
	PageStart uint64  // how many lines and picks had been shown when the page was last cleared
}

// Actor is a character on stage.
type Actor = struct {
	Name, Expression string
	At               string // a place's name, or a number from 0 to 1

	Body, Outfit, Face, Accessory string // layers, from back to front; empty for none

	Y     float64 // above the bottom edge, as a share of the stage's height
	Scale float64 // 0 for the usual size
	Z     float64 // higher is in front
	Flip  bool
}

// Sound is a clip that is playing. Its name is empty for silence.
type Sound = struct {
	Name   string
	Volume float64
	Loop   bool
}

// maxCast bounds a script that brings on new names without end. The oldest leave first.
const maxCast = 256

// EmptyStage is where every game begins. Like any stage, it is never changed.
var EmptyStage = new(Stage)

// After returns the stage as a command leaves it, which is s itself if the command changes nothing that lasts.
// Said is the backlog's serial.
func (s *Stage) After(command string, args value.Value, said uint64) *Stage {
	if command == "sfx" || command == "voice" { // the commonest, which are spared the copy
		return s
	}
	next := *s
	switch command {
	case "bg":
		next.Background = args.Field("value").String()
		return s.replacedIf(next.Background != s.Background, &next)
	case "scene":
		next.Background, next.Picture, next.PageStart = args.Field("value").String(), "", said
		for _, a := range s.Cast {
			next.takeOff(a.Name)
		}
	case "picture":
		next.Picture = args.Field("value").String()
	case "char":
		next.direct(args)
		return s.replacedIf(!sameActors(next.Cast, s.Cast) || !sameActors(next.Offstage, s.Offstage), &next)
	case "music":
		next.Music = sound(args, true)
	case "ambient":
		next.Ambient = sound(args, true)
	case "audio":
		next.Audio = sound(args, false)
	case "layout":
		next.Layout = args.Field("value").String()
		if next.Layout != s.Layout {
			next.PageStart = said
		}
	case "page":
		next.PageStart = said
	case "choice_style":
		next.ChoiceStyle = args.Field("profile").String()
	case "effect":
		effect := args.Field("value").String()
		next.Dark = effect == "fade_out" || s.Dark && effect != "fade_in"
	default:
		return s
	}
	return s.replacedIf(!next.equal(s), &next)
}

// replacedIf returns a copy of next if that differs from s, and else s. So next can stay on the stack.
func (s *Stage) replacedIf(differs bool, next *Stage) *Stage {
	if !differs {
		return s
	}
	changed := *next
	return &changed
}

// sameFields reports, for each field but the lists of actors, whether two stages have it alike.
func (s *Stage) sameFields(o *Stage) [9]bool {
	return [...]bool{
		s.Background == o.Background, s.Picture == o.Picture, s.Music == o.Music, s.Ambient == o.Ambient, s.Audio == o.Audio,
		s.Layout == o.Layout, s.ChoiceStyle == o.ChoiceStyle, s.Dark == o.Dark, s.PageStart == o.PageStart,
	}
}

func (s *Stage) equal(o *Stage) bool {
	same := s.sameFields(o)
	return !slices.Contains(same[:], false) && sameActors(s.Cast, o.Cast) && sameActors(s.Offstage, o.Offstage)
}

// sameActors reports whether two lists are alike. Stages share the lists that a command has left alone.
func sameActors(a, b []Actor) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.Equal(a, b))
}

// with returns s with whatever differs between two other stages as the second has it.
func (s *Stage) with(from, to *Stage) *Stage {
	return &Stage{
		Background: newer(s.Background, from.Background, to.Background), Picture: newer(s.Picture, from.Picture, to.Picture),
		Cast: newerCast(s.Cast, from.Cast, to.Cast), Offstage: newerCast(s.Offstage, from.Offstage, to.Offstage),
		Music: newer(s.Music, from.Music, to.Music), Ambient: newer(s.Ambient, from.Ambient, to.Ambient), Audio: newer(s.Audio, from.Audio, to.Audio),
		Layout: newer(s.Layout, from.Layout, to.Layout), PageStart: newer(s.PageStart, from.PageStart, to.PageStart),
		ChoiceStyle: newer(s.ChoiceStyle, from.ChoiceStyle, to.ChoiceStyle), Dark: newer(s.Dark, from.Dark, to.Dark),
	}
}

func newer[T comparable](own, from, to T) T {
	if from != to {
		return to
	}
	return own
}

func newerCast(own, from, to []Actor) []Actor {
	cast := slices.DeleteFunc(slices.Clone(own), func(a Actor) bool { return indexOf(from, a.Name) >= 0 && indexOf(to, a.Name) < 0 })
	for _, a := range to {
		if !slices.Contains(from, a) {
			cast = withActor(cast, a)
		}
	}
	return cast
}

func sound(args value.Value, loop bool) Sound {
	s := Sound{args.Field("value").String(), 1, loop}
	if s.Name == "" {
		return Sound{}
	}
	update(&s.Volume, args.Field("volume"), value.Value.Float)
	update(&s.Loop, args.Field("loop"), value.Value.Bool)
	return s
}

// update gives a field the value that a command has for it, if it has one.
func update[T any](field *T, given value.Value, read func(value.Value) T) {
	if !given.IsNull() {
		*field = read(given)
	}
}

// direct carries out a char command. Like takeOff, it replaces the lists that it changes, which other stages share.
func (s *Stage) direct(args value.Value) {
	a := Actor{Name: args.Field("name").String()}
	if i := indexOf(s.Cast, a.Name); i >= 0 {
		a = s.Cast[i]
	} else if i := indexOf(s.Offstage, a.Name); i >= 0 {
		a, s.Offstage = s.Offstage[i], without(s.Offstage, i)
	}
	shown := true
	for field, v := range args.All() {
		if v.IsNull() {
			continue
		}
		switch field.String() {
		case "expression":
			a.Expression = v.String()
		case "at":
			a.At = v.String()
		case "body":
			a.Body = layerName(v)
		case "outfit":
			a.Outfit = layerName(v)
		case "face":
			a.Face = layerName(v)
		case "accessory":
			a.Accessory = layerName(v)
		case "y":
			a.Y = v.Float()
		case "scale":
			a.Scale = v.Float()
		case "z":
			a.Z = v.Float()
		case "flip":
			a.Flip = v.Bool()
		case "show":
			shown = v.Bool()
		}
	}
	s.Cast = withActor(s.Cast, a)
	if !shown {
		s.takeOff(a.Name)
	}
}

func layerName(v value.Value) string {
	if name := v.String(); name != "none" {
		return name
	}
	return ""
}

// takeOff removes one of the cast, and keeps its layers for when it comes back.
func (s *Stage) takeOff(name string) {
	i := indexOf(s.Cast, name)
	a := s.Cast[i]
	s.Cast = without(s.Cast, i)
	dressed := Actor{Name: name, Body: a.Body, Outfit: a.Outfit, Face: a.Face, Accessory: a.Accessory}
	if dressed != (Actor{Name: name}) {
		s.Offstage = withActor(s.Offstage, dressed)
	}
}

func indexOf(cast []Actor, name string) int {
	for i := range cast {
		if cast[i].Name == name {
			return i
		}
	}
	return -1
}

func without(cast []Actor, i int) []Actor { return slices.Concat(cast[:i], cast[i+1:]) }

// withActor returns a cast that has a in place of its namesake, or else at its end.
func withActor(cast []Actor, a Actor) []Actor {
	i := indexOf(cast, a.Name)
	if i < 0 {
		return append(slices.Clone(cast[max(0, len(cast)-maxCast):]), a)
	}
	if cast[i] != a {
		cast = slices.Clone(cast)
		cast[i] = a
	}
	return cast
}
