package lower

import (
	"slices"
	"strings"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/text"
)

// Translates says that there are texts to be had in one of the program's languages.
func (b *Builder) Translates(language int) {
	if language > 0 && !slices.Contains(b.Translated, language) {
		b.Translated = append(b.Translated, language)
	}
}

// NoteAdded states what a slot holds that only a translation reads.
func (b *Builder) NoteAdded(slot string, added ir.Added) {
	if b.Added == nil {
		b.Added = map[string]ir.Added{}
	}
	b.Added[slot] = added
}

// Translations gives p, which was parsed from src, its text in the languages after
// the first. Own, if it is not nil, gives what the script's own tables have for a language.
func (b *Builder) Translations(p *ir.Phrase, key ir.TextKey, src string, own func(language string) string, parse func(language string, t ir.Translation) *text.Template) {
	for _, i := range b.Translated {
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
			p.Other = append(p.Other, make([]*text.Template, max(0, i-len(p.Other)))...)
			p.Other[i-1] = t
		}
	}
}

// Verbatim is the parse function for a text that has no tags.
func Verbatim(_ string, t ir.Translation) *text.Template { return &text.Template{Plain: t.Text} }

// Voices gives a line its clips in each language. A line that was given to someone else has none.
func (b *Builder) Voices(line *ir.Line) {
	for i := range b.Catalogs {
		if len(b.Catalogs[i].Voices) == 0 {
			continue
		}
		clips := b.Catalogs[i].Voices[line.Node]
		if clips == nil {
			continue
		}
		clips = slices.DeleteFunc(slices.Clone(clips), func(clip ir.Clip) bool { return !anchor.Alike(clip.Actor, line.Actor()) })
		t := line.Text.In(i)
		if whole := slices.IndexFunc(clips, func(clip ir.Clip) bool { return !clip.OfSeveral }); whole >= 0 && !t.HasForms() {
			extra := line.Extend()
			if extra.Voice == nil {
				extra.Voice = make([]string, len(b.Catalogs))
			}
			extra.Voice[i] = clips[whole].Path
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
