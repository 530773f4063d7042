package translate

import (
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/locale/catalog"
)

// WriteTemplate writes [locale.Template], from which translation platforms make each language's file. It returns the number of texts.
func (p *Project) WriteTemplate() (int, error) {
	old, _ := catalog.ReadPO(p.FS, locale.Template) // one that is missing or broken is written afresh
	texts := p.textsFor(old.Entries)
	template := &catalog.File{Entries: make([]*catalog.Entry, len(texts))}
	for i := range texts {
		template.Entries[i] = new(catalog.Entry)
		p.describe(template.Entries[i], i)
	}
	return len(texts), p.write(locale.Template, template.PO(p.Title, ""))
}
