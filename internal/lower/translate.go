package lower

import (
	"strings"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/text"
)

// Translations gives p, which was parsed from src, its text in the languages after
// the first. Own, if it is not nil, gives what the script's own tables have for a language.
func (b *Builder) Translations(p *ir.Phrase, key ir.TextKey, src string, own func(language string) string, parse func(language string, t ir.Translation) *text.Template) {
	for i := 1; i < len(b.Languages); i++ {
		found := b.Catalogs[i].Texts[key]
		if !found.Fits(src) {
			found = (ir.Translation{})
			if own != nil {
				found.Text = own(b.Languages[i])
			}
		}
		var t *text.Template
		if found.Text != "" {
			found.Text = strings.Clone(found.Text) // or the program would keep the whole file alive
			t = parse(b.Languages[i], found)
			if t != nil {
				t.Translated = true
			}
		} else if rewrite := b.Catalogs[i].Rewrite; rewrite != nil && src != "" {
			t = rewrite(&p.Source)
		}
		if t != nil {
			if p.Other == nil {
				p.Other = make([]*text.Template, len(b.Languages)-1)
			}
			p.Other[i-1] = t
		}
	}
}

// Verbatim is the parse function for a text that has no tags.
func Verbatim(_ string, t ir.Translation) *text.Template { return &text.Template{Plain: t.Text} }

// Voices returns a line's clip in each language, or nil if it has none. A line that was given to someone else has none.
func (b *Builder) Voices(line *ir.Line) []string {
	var clips []string
	for i := range b.Catalogs {
		if clip := b.Catalogs[i].Voices[line.Node]; clip.Path != "" && anchor.Alike(clip.Actor, line.Actor()) {
			if clips == nil {
				clips = make([]string, len(b.Catalogs))
			}
			clips[i] = clip.Path
		}
	}
	return clips
}
