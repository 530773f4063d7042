package host

import (
	"github.com/weft/weft"
	"github.com/weft/weft/internal/protocol"
)

// maxCues bounds the sounds and problems of one reply, since thousands of entities may each raise one in a tick.
const maxCues = 256

// note keeps what an event adds to the view: the things that happen once and leave no state.
func (s *Screen) note(e *weft.Event) {
	switch e.Kind {
	case weft.EventLine:
		if !e.Again && !e.Joined && !s.voiced {
			s.cue(protocol.Cue{Kind: protocol.CueHush})
		}
		s.voiced = s.voiced && e.Again
		s.cue(protocol.Cue{Kind: protocol.CueLine, Again: e.Again})
	case weft.EventCommand, weft.EventAction:
		s.command(e)
	case weft.EventWarning, weft.EventError:
		if len(s.news.Problems) < maxCues {
			s.news.Problems = append(s.news.Problems, protocol.Notice{Error: e.Kind == weft.EventError, Message: explain(e.Problem)})
		}
	}
}

func (s *Screen) cue(c protocol.Cue) { s.news.Cues = append(s.news.Cues, c) }

func (s *Screen) command(e *weft.Event) {
	kind, name := protocol.CueKind(e.Name), e.Args.Field("value").String()
	if kind == protocol.CueVoice || kind == protocol.CueAudio { // never dropped, because the story may wait for the clip
		s.voiced = s.voiced || kind == protocol.CueVoice && e.Phase != weft.PhaseFlowing
		s.sound(kind, name, e.Args)
	}
	s.asked.add(e.Name, e.Args)
	if e.Name == "video" {
		s.playVideo(name)
	}
	if len(s.news.Cues) >= maxCues {
		return
	}
	switch e.Name {
	case "bg", "char", "scene", "picture":
		s.cue(protocol.Cue{Kind: kind, ID: e.Args.Field("name").String(), Transition: e.Args.Field("transition").String(), Seconds: number(e.Args, "duration")})
	case "music", "ambient":
		s.cue(protocol.Cue{Kind: kind, Seconds: number(e.Args, "fade")})
	case "effect":
		s.cue(protocol.Cue{Kind: kind, Name: name, Seconds: number(e.Args, "duration")})
	case "sfx":
		s.sound(kind, name, e.Args)
	case "audio.play":
		w := s.Game().World()
		if w.Get(w.Find(e.Entity), "AudioSource").IsNull() { // or else the session follows the source
			s.sound(protocol.CueSfx, s.Game().Project().Path(e.Args.Field("clip").String()), weft.Value{})
		}
	}
}

// playVideo suspends the game until the page has played a video, unless there is none or the player is skipping.
func (s *Screen) playVideo(name string) {
	video := s.media.asset("video", name)
	if video.File != "" && s.Game().Skipping() == weft.SkipOff {
		s.video = video
		s.session.Suspend()
	}
}

func (s *Screen) sound(channel protocol.CueKind, name string, args weft.Value) {
	s.cue(protocol.Cue{Kind: channel, Name: name, File: s.media.Find(string(channel), name), Volume: number(args, "volume")})
}

// number returns a field as a number, or nil if it is not given.
func number(args weft.Value, field string) *float64 {
	if v := args.Field(field); !v.IsNull() {
		return new(v.Float())
	}
	return nil
}
