package host

import (
	"github.com/weft/weft"
	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/clips"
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
	asset := protocol.Asset{Name: name, File: m.Find(command, name)}
	if command == "bg" && asset.File == "" {
		asset.Color = assets.Color(name)
	}
	return asset
}

func (m *Media) assetIfAny(command, name string) *protocol.Asset {
	if name == "" {
		return nil
	}
	return new(m.asset(command, name))
}

// upcoming returns what a story may need soon, or with nil what the startup script begins with.
func (m *Media) upcoming(g *weft.Game, s *weft.Story) []protocol.UpcomingAsset {
	return convert(g.Upcoming(s), func(a weft.Asset) protocol.UpcomingAsset {
		return protocol.UpcomingAsset{Asset: m.asset(a.Command, a.Name), Command: a.Command}
	})
}

func (m *Media) stage(g *weft.Game) protocol.Stage {
	stage := g.Stage()
	return protocol.Stage{
		Background: m.assetIfAny("bg", stage.Background), Cast: convert(stage.Cast, m.actor), Picture: m.assetIfAny("picture", stage.Picture),
		Music: m.sound("music", stage.Music), Ambient: m.sound("ambient", stage.Ambient), Audio: m.sound("audio", stage.Audio),
		Layout: g.Layout(), ChoiceStyle: stage.ChoiceStyle, Dark: stage.Dark,
	}
}

func (m *Media) actor(a weft.Actor) protocol.Actor {
	picture := a.Name
	if a.Expression != "" {
		picture += "/" + a.Expression
	}
	actor := protocol.Actor{Asset: m.asset("char", picture), ID: a.Name, At: a.At, Y: a.Y, Scale: a.Scale, Z: a.Z, Flip: a.Flip}
	for i, choice := range [len(assets.Layers)]string{a.Body, a.Outfit, a.Face, a.Accessory} {
		if choice != "" {
			actor.Layers = append(actor.Layers, m.asset("layer", assets.LayerName(a.Name, assets.Layers[i], choice)))
		}
	}
	return actor
}

func (m *Media) source(clip clips.Clip) protocol.Source {
	return protocol.Source{Sound: protocol.Sound{Asset: m.asset("audio", clip.Path), Volume: clip.Volume, Loop: clip.Loop}, ID: clip.ID, Bus: clip.Bus}
}

func (m *Media) sound(channel string, sound weft.Sound) *protocol.Sound {
	if sound.Name == "" {
		return nil
	}
	return &protocol.Sound{Asset: m.asset(channel, sound.Name), Volume: sound.Volume, Loop: sound.Loop}
}

func endingOf(t weft.Trophy) protocol.Trophy {
	return protocol.Trophy{Name: t.Name, Title: t.Title, Found: t.Found}
}

// exhibit returns a picture of the gallery.
func (m *Media) exhibit(t weft.Trophy) protocol.Trophy {
	return protocol.Trophy{Name: t.Name, Title: t.Title, Found: t.Found, Picture: m.assetIfAny("picture", t.Name)}
}
