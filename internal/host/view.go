package host

import (
	"github.com/weft/weft"
	"github.com/weft/weft/internal/protocol"
)

// view returns all that is on screen and playing. It is read from state, so it is right after a load too.
func (s *Screen) view() protocol.View {
	g, story := s.Game(), s.session.Story()
	p := g.Project()
	view := protocol.View{
		Title: g.Caption(p.Title()), Languages: p.Languages(), Language: g.Language(), Keys: p.Keys(),
		Cover: TitleFile(s.media.Index, "bg"), Theme: TitleFile(s.media.Index, "music"),
		Turn: s.session.Turn(), Running: story != nil || s.sceneGoesOn(), Telling: story != nil, World: g.World().Len() > 0,
		Failed: s.session.Failed(), Skip: skipModes[g.Skipping()], Stage: s.asked.withoutGone(s.media.stage(g)), CanGoBack: s.canGoBack(),
		Sources: convert(s.session.clips.Playing(), s.media.source), Extras: s.extras,
	}
	if s.session.Held() {
		view.Video = &s.video
	}
	if story == nil {
		return view
	}
	for _, o := range story.Options() {
		view.Options = append(view.Options, protocol.ShownOption{Runs: runs(o.Text, o.Spans), Enabled: o.Enabled, Input: o.Input, Value: o.Value, Choices: o.Choices})
	}
	if line, ok := story.Line(); ok {
		view.Line = new(s.shownLine(line))
	}
	view.Input = inputOf(story)
	return view
}

// sceneGoesOn reports whether there is a game to play without a story. A world that draws nothing once a story has ended leaves an empty page.
func (s *Screen) sceneGoesOn() bool {
	g := s.Game()
	return g.World().Len() > 0 && (g.Started() == 0 || !s.scene.Empty())
}

// canGoBack reports whether the player may go back. A scene that goes on after its story is not wound back.
func (s *Screen) canGoBack() bool {
	return s.session.CanGoBack() && (s.session.Story() != nil || !s.sceneGoesOn())
}

func (s *Screen) shownLine(line weft.Line) protocol.ShownLine {
	return protocol.ShownLine{
		Speaker: line.Speaker, Character: line.Character, Color: s.Game().Project().Color(line.Character), Runs: runs(line.Text, line.Spans),
		Title: line.Title, Blocks: line.Blocks, Portrait: s.media.assetIfAny("image", line.Portrait), Picked: line.Picked,
	}
}
