package host

import (
	"slices"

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
	if s.session.Suspended() {
		view.Video = &s.video
	}
	if story == nil {
		return view
	}
	for _, o := range story.Options() {
		view.Options = append(view.Options, protocol.ShownOption{
			Runs: runs(o.Text, o.Spans), Enabled: o.Enabled, Reason: o.Reason, Tags: o.Tags, Input: o.Input, Value: o.Value, Choices: o.Choices,
		})
	}
	if line, ok := story.Line(); ok {
		shown := s.paragraphs(append(story.Earlier(), line))
		view.Line = &shown[len(shown)-1]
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

// paragraphs returns lines as the page draws them: each together with those that are joined to it.
func (s *Screen) paragraphs(lines []weft.Line) []protocol.ShownLine {
	var shown []protocol.ShownLine
	for _, line := range lines {
		next := s.shownLine(line)
		if !line.Joined || len(shown) == 0 {
			shown = append(shown, next)
			continue
		}
		last := &shown[len(shown)-1]
		last.Runs, last.Tags, last.Joined = append(last.Runs, next.Runs...), slices.Concat(last.Tags, next.Tags), true
	}
	return shown
}

// typed returns how much of the view's line is typed, as JavaScript counts it.
func typed(story *weft.Story) int {
	n := utf16Length(story.Typed())
	for _, line := range story.Earlier() {
		n += utf16Length(line.Text)
	}
	return n
}

func (s *Screen) shownLine(line weft.Line) protocol.ShownLine {
	return protocol.ShownLine{
		Speaker: line.Speaker, Character: line.Character, Color: s.Game().Project().Color(line.Character), Runs: runs(line.Text, line.Spans),
		Title: line.Title, Blocks: line.Blocks, Portrait: s.media.assetIfAny("image", line.Portrait), Picked: line.Picked, Tags: line.Tags,
	}
}
