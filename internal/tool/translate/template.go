package translate

import (
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/locale/catalog"
)

// WriteTemplate writes [locale.Template], from which translation platforms make each language's file. It returns the number of texts.
func (p *Project) WriteTemplate() (int, error) {
	old, _ := catalog.ReadPO(p.FS, locale.Template) // one that is missing or broken is written afresh
	texts := p.textsFor(old.Entries)
	return len(texts), p.write(locale.Template, p.newPO(texts, "", nil))
}

// NewPO returns a language's first file, with the translations that are given: by id, or for a line or option by its place.
func (p *Project) NewPO(language string, translations map[string]string) []byte {
	return p.newPO(p.textsFor(nil), language, translations)
}

func (p *Project) newPO(texts []locale.Text, language string, translations map[string]string) []byte {
	f := &catalog.File{Entries: make([]*catalog.Entry, len(texts))}
	for i := range texts {
		e := new(catalog.Entry)
		p.describe(e, i, catalog.Unjudged)
		f.Entries[i], e.Translation = e, translations[e.ID]
		if e.Translation == "" && (texts[i].Kind == "line" || texts[i].Kind == "option") {
			e.Translation = translations[e.Place]
		}
	}
	return f.PO(p.Title, language)
}
