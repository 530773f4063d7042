package view

import (
	"cmp"

	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/value"
)

// maxCues bounds the sounds and problems of one reply, since thousands of entities may each raise one in a tick.
const maxCues = 256

// note keeps what an event adds to the view: the things that happen once and leave no state.
func (s *Session) note(e *engine.Event) {
	switch e.Kind {
	case engine.LineShown:
		s.turn++
		if !e.Again && !s.voiced {
			s.cue("hush")
		}
		s.voiced = s.voiced && e.Again
		s.cue("line", "again", e.Again)
	case engine.LineResumed, engine.Choices, engine.Chose, engine.Timeout:
		s.turn++
	case engine.Command, engine.Action:
		s.command(e)
	case engine.StoryEnd:
		story := s.game.Story(e.Story)
		s.failed = story != nil && story.Failed()
	case engine.Warning, engine.Error:
		if len(s.problems) < maxCues {
			s.problems = append(s.problems, object{"error", e.Kind == engine.Error, "message", explain(e.Problem)})
		}
	}
}

func (s *Session) cue(kind string, fields ...any) {
	s.cues = append(s.cues, append(object{"kind", kind}, fields...))
}

func (s *Session) command(e *engine.Event) {
	name := textOf(e.Args, "value")
	switch e.Name {
	case "input":
		s.turn++
	case "voice", "audio": // never dropped, because the story may wait for the clip
		s.voiced = s.voiced || e.Name == "voice" && e.Phase != ir.Flowing
		s.sound(e.Name, name, e.Args)
	}
	if len(s.cues) >= maxCues {
		return
	}
	switch e.Name {
	case "bg", "char":
		s.cue(e.Name, "id", textOf(e.Args, "name"), "transition", textOf(e.Args, "transition"), "seconds", number(e.Args, "duration"))
	case "music":
		s.cue("music", "seconds", number(e.Args, "fade"))
	case "effect":
		s.cue("effect", "name", name, "seconds", number(e.Args, "duration"))
	case "sfx":
		s.sound("sfx", name, e.Args)
	case "audio.play":
		var source value.Value
		if w := s.game.ReadWorld(); w.ByName(e.Entity) >= 0 {
			source = w.Components(w.ByName(e.Entity), true).Field("AudioSource")
		}
		s.sound("sfx", s.game.Project().Path(cmp.Or(textOf(e.Args, "clip"), textOf(source, "clip"))), source)
	}
}

func (s *Session) sound(channel, name string, args value.Value) {
	s.cue(channel, append(s.asset(channel, name), "volume", number(args, "volume"))...)
}

func textOf(args value.Value, field string) string {
	if v := args.Field(field); !v.IsNull() {
		return v.String()
	}
	return ""
}

// number returns a field as a number, or nil if it is not given.
func number(args value.Value, field string) any {
	if v := args.Field(field); !v.IsNull() {
		return v.Float()
	}
	return nil
}
