package host

import (
	"github.com/weft/weft"
	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/protocol"
)

// Media gives the names that a project's scripts use their files.
type Media struct {
	*assets.Index
	project weft.Project
}

// NewMedia indexes a project's media.
func NewMedia(p *weft.Project) *Media { return &Media{assets.New(p.Files()), *p} }

func (m *Media) of(p *weft.Project) bool { return m.project == *p }

// TitleFile returns the picture ("bg") or the "music" of the title screen, or "".
func TitleFile(media *assets.Index, command string) string { return media.Find(command, "title") }

func (m *Media) asset(command, name string) protocol.Asset {
	return protocol.Asset{Name: name, File: m.Find(command, name)}
}

func (m *Media) assetIfAny(command, name string) *protocol.Asset {
	if name == "" {
		return nil
	}
	return new(m.asset(command, name))
}

func (m *Media) stage(stage *weft.Stage) protocol.Stage {
	return protocol.Stage{
		Background: m.assetIfAny("bg", stage.Background), Cast: convert(stage.Cast, m.actor),
		Music: m.sound("music", stage.Music), Audio: m.sound("audio", stage.Audio), ChoiceStyle: stage.ChoiceStyle, Dark: stage.Dark,
	}
}

func (m *Media) actor(a weft.Actor) protocol.Actor {
	picture := a.Name
	if a.Expression != "" {
		picture += "/" + a.Expression
	}
	return protocol.Actor{Asset: m.asset("char", picture), ID: a.Name, At: a.At}
}

func (m *Media) sound(channel string, sound weft.Sound) *protocol.Sound {
	if sound.Name == "" {
		return nil
	}
	return &protocol.Sound{Asset: m.asset(channel, sound.Name), Volume: sound.Volume, Loop: sound.Loop}
}
