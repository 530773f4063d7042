package state

import (
	"slices"

	"github.com/weft/weft/internal/value"
)

// Stage is what the commands so far have left on screen and playing.
type Stage struct {
	Background  string
	Cast        []Actor // in the order they came on
	Music       Sound
	Audio       Sound // StoryFlow's one dialogue channel
	ChoiceStyle string
	Dark        bool // between a fade_out and the next fade_in
}

// Actor is a character on stage.
type Actor = struct{ Name, Expression, At string }

// Sound is a clip that is playing. Its name is empty for silence.
type Sound = struct {
	Name   string
	Volume float64
	Loop   bool
}

// maxCast bounds a script that brings on new names without end. The oldest leave first.
const maxCast = 256

// After returns the stage as a command leaves it, which is s itself if the command changes nothing that lasts.
func (s *Stage) After(command string, args value.Value) *Stage {
	var next Stage
	switch command {
	case "bg":
		next = *s
		next.Background = args.Field("value").String()
	case "choice_style":
		next = *s
		next.ChoiceStyle = args.Field("profile").String()
	case "effect":
		effect := args.Field("value").String()
		if effect != "fade_out" && effect != "fade_in" {
			return s
		}
		next = *s
		next.Dark = effect == "fade_out"
	case "music":
		next = *s
		next.Music = sound(args, true)
	case "audio":
		next = *s
		next.Audio = sound(args, false)
	case "char":
		next = *s
		next.Cast = recast(s.Cast, args)
	default:
		return s
	}
	if next.Background == s.Background && next.ChoiceStyle == s.ChoiceStyle && next.Dark == s.Dark &&
		next.Music == s.Music && next.Audio == s.Audio && slices.Equal(next.Cast, s.Cast) {
		return s
	}
	changed := next
	return &changed
}

// with returns s with whatever differs between two other stages as the second has it.
func (s *Stage) with(from, to *Stage) *Stage {
	next := &Stage{
		Background: newer(s.Background, from.Background, to.Background), ChoiceStyle: newer(s.ChoiceStyle, from.ChoiceStyle, to.ChoiceStyle),
		Music: newer(s.Music, from.Music, to.Music), Audio: newer(s.Audio, from.Audio, to.Audio), Dark: newer(s.Dark, from.Dark, to.Dark),
	}
	find := func(cast []Actor, a Actor) int {
		return slices.IndexFunc(cast, func(other Actor) bool { return other.Name == a.Name })
	}
	next.Cast = slices.DeleteFunc(slices.Clone(s.Cast), func(a Actor) bool { return find(from.Cast, a) >= 0 && find(to.Cast, a) < 0 })
	for _, a := range to.Cast {
		switch i := find(next.Cast, a); {
		case slices.Contains(from.Cast, a):
		case i < 0:
			next.Cast = append(next.Cast, a)
		default:
			next.Cast[i] = a
		}
	}
	return next
}

func newer[T comparable](own, from, to T) T {
	if from != to {
		return to
	}
	return own
}

func sound(args value.Value, loop bool) Sound {
	s := Sound{args.Field("value").String(), 1, loop}
	if s.Name == "" {
		return Sound{}
	}
	if volume := args.Field("volume"); !volume.IsNull() {
		s.Volume = volume.Float()
	}
	if given := args.Field("loop"); !given.IsNull() {
		s.Loop = given.Bool()
	}
	return s
}

func recast(cast []Actor, args value.Value) []Actor {
	name := args.Field("name").String()
	cast = slices.Clone(cast[max(0, len(cast)-maxCast):])
	i := slices.IndexFunc(cast, func(a Actor) bool { return a.Name == name })
	if i < 0 {
		i, cast = len(cast), append(cast, Actor{Name: name})
	}
	if show := args.Field("show"); !show.IsNull() && !show.Bool() {
		return slices.Delete(cast, i, i+1)
	}
	if expression := args.Field("expression"); !expression.IsNull() {
		cast[i].Expression = expression.String()
	}
	if at := args.Field("at"); !at.IsNull() {
		cast[i].At = at.String()
	}
	return cast
}
