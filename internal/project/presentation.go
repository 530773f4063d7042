package project

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/captions"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// Layouts is the ways in which a player can set lines. The first is the default.
var Layouts = []string{"box", "page", "prose"}

// The lasting lists that say which endings and pictures the player has found.
const (
	EndingsVariable = "endings"
	GalleryVariable = "gallery"
)

// Presentation is what weft.json says of how players show the game.
type Presentation struct {
	TextLayout       string // one of Layouts
	Endings, Gallery []Trophy
	Credits          []string          // lines
	Words            map[string]string // in place of the browser player's own, by key
}

// Trophy is an ending or a picture that a player may find.
type Trophy struct {
	Name, Title string
	Place       func(*diag.Diagnostic) *diag.Diagnostic // puts a finding where it is written
}

func (r *settingsReader) presentation(doc *source.JSON) Presentation {
	p := Presentation{
		TextLayout: cmp.Or(doc.Get("layout").Str(), Layouts[0]),
		Endings:    r.trophies(doc.Get("endings")), Gallery: r.trophies(doc.Get("gallery")),
	}
	if !slices.Contains(Layouts, p.TextLayout) {
		r.mistakes = append(r.mistakes, r.file.At(int(doc.Get("layout").Offset), len(p.TextLayout)+len(`""`), BadLayout(p.TextLayout, diag.Error)))
	}
	for j := range doc.Get("credits").All {
		if r.is(j, value.String, "a line of the credits") {
			p.Credits = append(p.Credits, j.Text)
		}
	}
	if words := doc.Get("words"); words.Is(value.Object) {
		p.Words = r.words(words)
	}
	return p
}

// BadLayout says that a name is none of [Layouts].
func BadLayout(name string, severity diag.Severity) *diag.Diagnostic {
	d := diag.Mended(diag.Errorf(diag.BadArgument, "there is no layout %q", name), "the layouts are "+strings.Join(Layouts, ", "))
	return diag.As(d, severity)
}

func (r *settingsReader) trophies(doc *source.JSON) []Trophy {
	var all []Trophy
	for j := range doc.All {
		if doc.Is(value.Object) && r.is(j, value.String, "a title") {
			place := func(d *diag.Diagnostic) *diag.Diagnostic {
				return r.file.At(r.file.KeyOffset(j), len(j.Key)+len(`""`), d)
			}
			all = append(all, Trophy{j.Key, j.Text, place})
		}
	}
	return all
}

func (r *settingsReader) words(doc *source.JSON) map[string]string {
	var keys []string
	for _, word := range captions.Player() {
		keys = append(keys, word.Key)
	}
	words := map[string]string{}
	for j := range doc.All {
		if !slices.Contains(keys, j.Key) {
			r.unknown(j, keys)
		} else if r.is(j, value.String, "a word") {
			words[j.Key] = j.Text
		}
	}
	return words
}

// keepCaptions keeps, of each language's catalog, the texts that no script holds.
func (l *loader) keepCaptions() {
	l.captions = make([]ir.Catalog, len(l.b.Catalogs))
	for i, all := range l.b.Catalogs {
		kept := ir.Catalog{Texts: map[ir.TextKey]ir.Translation{}, Rewrite: all.Rewrite}
		for key, t := range all.Texts {
			if key.IsCaption() {
				kept.Texts[key] = ir.Translation{Text: strings.Clone(t.Text), Of: strings.Clone(t.Of)}
			}
		}
		l.captions[i] = kept
	}
}

// Caption returns a text that no script holds, such as the title, in a language. One with no translation is itself.
func (p *Project) Caption(src string, language int) string {
	if language == 0 {
		return src
	}
	return cmp.Or(p.translate(ir.CaptionKey(src), src, language), src)
}

// SourceWords returns all of the browser player's words, as translators are given them.
func (p *Project) SourceWords() []captions.Word {
	words := captions.Player()
	for i, word := range words {
		words[i].Text = cmp.Or(p.Words[word.Key], word.Text)
	}
	return words
}

// OwnWords returns those of the browser player's words that the project has for a language.
func (p *Project) OwnWords(language int) []captions.Word {
	var own []captions.Word
	for _, word := range p.SourceWords() {
		text := p.Words[word.Key]
		if language != 0 {
			text = p.translate(ir.WordKey(word.Key), word.Text, language)
		}
		if text != "" {
			own = append(own, captions.Word{Key: word.Key, Text: text})
		}
	}
	return own
}

// translate returns "" for a text that has no translation.
func (p *Project) translate(key ir.TextKey, src string, language int) string {
	catalog := p.captionsIn(language)
	if t := catalog.Texts[key]; t.Fits(src) {
		return t.Text
	}
	if catalog.Rewrite == nil {
		return ""
	}
	if rewritten := catalog.Rewrite(&text.Template{Plain: src}); rewritten != nil {
		return rewritten.Plain
	}
	return ""
}

func (p *Project) captionsIn(language int) ir.Catalog {
	if language == ir.Pseudo {
		return ir.Catalog{Rewrite: text.Pseudo}
	}
	if later := p.LaterIn(language); later != nil {
		return later.Captions
	}
	return p.captions[language]
}
