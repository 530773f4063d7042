package view

import (
	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/text"
)

// view returns all that is on screen and playing. It is read from state, so it is right after a load too.
func (s *Session) view(story *engine.Story) object {
	g, p := s.game, s.game.Project()
	view := object{
		"title", p.Title, "languages", p.Languages, "language", g.Language(), "keys", p.Keys,
		"cover", TitleFile(s.media, "bg"), "theme", TitleFile(s.media, "music"),
		"turn", s.turn, "running", story != nil || s.sceneGoesOn(), "telling", story != nil, "world", g.ReadWorld().Living > 0, "failed", s.failed,
		"skip", skipModes[g.Skipping()], "stage", s.stage(g.Stage()),
	}
	if story == nil {
		return append(view, "options", list{})
	}
	options := make(list, len(story.Options()))
	for i := range options {
		options[i] = s.option(story, i)
	}
	view = append(view, "options", options, "canGoBack", story.CanGoBack())
	if line, ok := story.Line(); ok {
		view = append(view, "line", s.line(line))
	}
	if input := story.Input(); !input.IsNull() {
		view = append(view, "input", object{"prompt", textOf(input, "prompt"), "default", textOf(input, "default")})
	}
	return view
}

// sceneGoesOn reports whether there is a game to play without a story. A world that shows nothing once a story has ended was only its scenery.
func (s *Session) sceneGoesOn() bool {
	return s.game.ReadWorld().Living > 0 && (s.game.State().Started == 0 || len(s.scene.shapes) > 0)
}

// TitleFile returns the picture ("bg") or the "music" of the title screen, or "".
func TitleFile(media *assets.Index, command string) string { return media.Find(command, "title") }

// asset returns a name with its file, which is "" if it is missing.
func (s *Session) asset(command, name string) object {
	return object{"name", name, "file", s.media.Find(command, name)}
}

func (s *Session) stage(stage *state.Stage) object {
	out := object{"choiceStyle", stage.ChoiceStyle, "dark", stage.Dark, "cast", listOf(stage.Cast, s.actor)}
	if stage.Background != "" {
		out = append(out, "background", s.asset("bg", stage.Background))
	}
	sound := func(channel string, sound state.Sound) {
		if sound.Name != "" {
			out = append(out, channel, append(s.asset(channel, sound.Name), "volume", sound.Volume, "loop", sound.Loop))
		}
	}
	sound("music", stage.Music)
	sound("audio", stage.Audio)
	return out
}

func (s *Session) actor(a state.Actor) any {
	name := a.Name
	if a.Expression != "" {
		name += "/" + a.Expression
	}
	return append(s.asset("char", name), "id", a.Name, "at", a.At)
}

func (s *Session) line(line engine.Line) any {
	out := object{
		"speaker", line.Speaker, "character", line.Character, "runs", runs(line.Text, line.Spans),
		"title", line.Title, "blocks", line.Blocks, "picked", line.Picked,
	}
	if c := s.game.Project().Character(line.Character); c != nil {
		out = append(out, "color", c.Color)
	}
	if line.Portrait != "" {
		out = append(out, "portrait", s.asset("image", line.Portrait))
	}
	return out
}

func (s *Session) backlog() list { return listOf(s.game.Backlog(), s.line) }

func (s *Session) option(story *engine.Story, index int) object {
	o := story.Options()[index]
	out := object{"runs", runs(o.Text, o.Spans), "enabled", o.Enabled}
	if o.Input == "" {
		return out
	}
	var choices []string
	for _, declared := range s.game.Project().Lines[story.State().Top().Line].Options {
		if declared.Node == story.OptionNode(index) {
			choices = declared.Choices
		}
	}
	return append(out, "input", o.Input, "value", o.Value, "choices", choices)
}

// runs cuts a text into stretches of one style.
func runs(whole string, spans []text.Span) list {
	var out list
	at := 0
	plain := func(end int) {
		if at < end {
			out = append(out, object{"text", whole[at:end]})
		}
	}
	for _, span := range spans {
		plain(span.Start)
		out = append(out, object{"text", whole[span.Start:span.End], "bold", span.Bold, "italic", span.Italic, "color", span.Color, "ruby", span.Ruby})
		at = span.End
	}
	plain(len(whole))
	return out
}
