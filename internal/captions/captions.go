// Package captions holds the browser player's own words in English, which a project may reword and translate.
package captions

import (
	_ "embed" // the player's source imports the same file

	"github.com/weft/weft/internal/source"
)

//go:embed player.json
var player string

// Word is the text of a button, a label or a message, and what the player knows it by.
type Word struct{ Key, Text string }

// Player returns the words in English.
func Player() []Word {
	doc, _ := (&source.File{Name: "player.json", Text: player}).JSON() // the player's build reads it too
	var words []Word
	for j := range doc.All {
		words = append(words, Word{j.Key, j.Str()})
	}
	return words
}
