package save

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
)

// restage takes off the stage each picture and track that the game no longer has, which a player would draw as a placeholder.
// The last one that the waiting script names above its line takes the place.
func (r *reader) restage(s *state.Stage) {
	if !r.edited {
		return
	}
	if assets.Color(s.Background) == "" {
		s.Background = r.media("bg", s.Background, "", "picture")
	}
	s.Picture = r.media("picture", s.Picture, "", "picture")
	for i, sound := range [...]*state.Sound{&s.Music, &s.Ambient} {
		sound.Name = r.media([...]string{"music", "ambient"}[i], sound.Name, "", "track")
		if sound.Name == "" || sound.Name == "stop" {
			*sound = state.Sound{}
		}
	}
	for _, cast := range [...][]state.Actor{s.Cast, s.Offstage} {
		for i := range cast {
			a := &cast[i]
			r.look("char", a.Name+"/", &a.Expression)
			for layer, choice := range [...]*string{&a.Body, &a.Outfit, &a.Face, &a.Accessory} {
				r.look("layer", assets.LayerName(a.Name, assets.Layers[layer], ""), choice)
			}
		}
	}
}

// look checks a character's expression or layer, whose picture is named by a prefix and the choice.
func (r *reader) look(command, prefix string, choice *string) {
	if *choice != "" && *choice != "none" {
		*choice = strings.TrimPrefix(r.media(command, prefix+*choice, prefix, "picture"), prefix)
	}
}

// media returns the name to show or play for a saved one. A replacement must start with prefix.
func (r *reader) media(command, name, prefix, what string) string {
	named := func(use ir.AssetUse) bool { return strings.EqualFold(use.Name, name) }
	computed := func(c ir.Presented) bool {
		return len(c.Dynamic) > 0 && (c.Type == command || c.Type == "scene" && command == "bg" || c.Type == "char" && command == "layer")
	}
	if name == "" || slices.ContainsFunc(r.Assets, named) || slices.ContainsFunc(r.Commands, computed) || assets.New(r.Files).Find(command, name) != "" {
		return name
	}
	instead := ""
	for _, s := range r.Game.Stories {
		for _, f := range s.Frames {
			node := r.MarkAt(f.PC).Node
			for _, use := range r.Assets {
				if use.Command == command && use.Node <= node && use.Node >= r.Units[f.Unit].First && strings.HasPrefix(use.Name, prefix) {
					instead = use.Name
				}
			}
		}
	}
	if instead == "" {
		r.moved(ir.None, "the %s %q is gone, and is left out", what, name)
	} else {
		r.moved(ir.None, "the %s %q is gone, so %q takes its place", what, name, instead)
	}
	return instead
}
