package host

import (
	"slices"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/protocol"
)

// asked is the names of the pictures that today's project asks for. A missing one of those is drawn as a placeholder,
// for the writer to see. A missing one that only a save names was in an earlier edition, and is left out.
type asked map[string]bool

// add notes what a command names.
func (a asked) add(command string, args weft.Value) {
	for _, use := range assets.Uses(command, func(field string) string { return args.Field(field).String() }) {
		a[use.Name] = true
	}
	if command == "char" {
		a[args.Field("name").String()] = true
	}
}

func (a asked) gone(picture protocol.Asset) bool {
	return picture.File == "" && picture.Color == "" && !a[picture.Name]
}

// withoutGone returns a stage without the pictures of earlier editions. A missing sound is silent anyway.
func (a asked) withoutGone(stage protocol.Stage) protocol.Stage {
	if stage.Background != nil && a.gone(*stage.Background) {
		stage.Background = nil
	}
	if stage.Picture != nil && a.gone(*stage.Picture) {
		stage.Picture = nil
	}
	for i := range stage.Cast {
		stage.Cast[i].Layers = slices.DeleteFunc(stage.Cast[i].Layers, a.gone)
	}
	stage.Cast = slices.DeleteFunc(stage.Cast, func(actor protocol.Actor) bool { return len(actor.Layers) == 0 && a.gone(actor.Asset) })
	return stage
}
