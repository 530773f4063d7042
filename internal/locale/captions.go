//go:build !js && !weft_page

package locale

import (
	"path"
	"strings"
	"unicode"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

func caption(key ir.TextKey, kind, src, about string) Text {
	return Text{Key: key, Kind: kind, Source: src, Node: ir.None, Phrase: &ir.Phrase{Source: text.Template{Plain: src}}, About: about}
}

// captionTexts returns the texts that players see and no line holds. One may be there twice.
func captionTexts(p *project.Project) []Text {
	var texts []Text
	add := func(src, about string) {
		if strings.ContainsFunc(src, unicode.IsLetter) {
			texts = append(texts, caption(ir.CaptionKey(src), "caption", src, about))
		}
	}
	add(p.Title, "the game's title")
	for _, c := range p.Commands {
		if c.Control == ir.ControlInput {
			add(p.TranslatableDefault(&c), "the answer of a player who types nothing")
		}
	}
	for _, file := range p.Content {
		if strings.HasPrefix(strings.ToLower(path.Ext(file)), ".es") { // scenes, prefabs, graphs, machines and trees
			_, doc, _ := source.ReadJSON(p.FS, file) // loading has reported what is wrong with it
			sceneTexts(doc, func(src string) { add(src, "shown in the scene, by "+file) })
		}
	}
	for _, ending := range p.Endings {
		add(ending.Title, "the name of an ending")
	}
	for _, picture := range p.Gallery {
		add(picture.Title, "the title of a picture in the gallery")
	}
	for _, line := range p.Credits {
		add(strings.TrimPrefix(line, "# "), "a line of the credits")
	}
	return texts
}

// sceneTexts finds what Text components hold, and the literals that property.set gives them.
func sceneTexts(j *source.JSON, found func(string)) {
	const field = "Text.content"
	literal := func(s string) {
		s = strings.TrimSpace(s)
		if doc, problem := (&source.File{Text: s}).JSON(); problem == nil {
			s = doc.Str()
		}
		found(s)
	}
	switch {
	case j.Is(value.String):
		if property, content, _ := strings.Cut(j.Text, "="); strings.TrimSpace(property) == field {
			literal(content)
		}
	case j.Get("type").Str() == "Text":
		found(j.Get("data").Get("content").Str())
	case strings.TrimSpace(j.Get("path").Str()) == field:
		literal(j.Get("value").Str())
	default:
		for item := range j.All {
			sceneTexts(item, found)
		}
	}
}

// PlayerTexts returns the browser player's own words.
func PlayerTexts(p *project.Project) []Text {
	var texts []Text
	for _, word := range p.SourceWords() {
		texts = append(texts, caption(ir.WordKey(word.Key), "player", word.Text, "a button, label or message of the browser player"))
	}
	return texts
}
