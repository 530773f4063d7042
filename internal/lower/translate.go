package lower

import (
	"slices"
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

// Voices gives a line its clips in each language. A line that was given to someone else has none.
func (b *Builder) Voices(line *ir.Line) {
	for i := range b.Catalogs {
		clips := b.Catalogs[i].Voices[line.Node]
		if clips == nil {
			continue
		}
		clips = slices.DeleteFunc(slices.Clone(clips), func(clip ir.Clip) bool { return !anchor.Alike(clip.Actor, line.Actor()) })
		t := line.Text.In(i)
		if whole := slices.IndexFunc(clips, func(clip ir.Clip) bool { return !clip.OfSeveral }); whole >= 0 && !t.HasForms() {
			if line.Voice == nil {
				line.Voice = make([]string, len(b.Catalogs))
			}
			line.Voice[i] = clips[whole].Path
			continue
		}
		wordings, _ := t.Wordings(ir.MaxTakes)
		takes := map[string]string{}
		for j, clip := range anchor.PairWords(wordings, clips, func(clip ir.Clip) string { return clip.Words }) {
			if clip != nil {
				takes[wordings[j]] = clip.Path
			}
		}
		if len(takes) > 0 {
			extra := line.Extend()
			if extra.Takes == nil {
				extra.Takes = make([]map[string]string, len(b.Catalogs))
			}
			extra.Takes[i] = takes
		}
	}
}
