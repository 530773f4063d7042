package translate

import (
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/locale/catalog"
)

// WriteTemplate writes [locale.Template], from which translation platforms make each language's file. It returns the number of texts.
func (p *Project) WriteTemplate() (int, error) {
	template := &catalog.File{Entries: make([]*catalog.Entry, len(p.texts))}
	for i := range p.texts {
		template.Entries[i] = new(catalog.Entry)
		p.describe(template.Entries[i], i)
	}
	return len(p.texts), p.write(locale.Template, template.PO(p.Title, ""))
}
