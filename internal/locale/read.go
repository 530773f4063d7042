//go:build !js && !weft_page

package locale

import (
	"cmp"
	"path"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/locale/catalog"
	"github.com/weft/weft/internal/project"
)

// read prefers the files that people edit to a table, which may be older than they are.
func read(p *project.Project, files *Files) (ir.Catalog, diag.List) {
	if files.Catalogs == nil && files.Sheets == nil {
		return readTable(p, files)
	}
	catalogs, findings := ReadCatalogs(p, files)
	sheets, problems := ReadSheets(p, files)
	c := ir.Catalog{Texts: translations(p, catalog.Entries(catalogs)), Voices: clips(p, files.Language, catalog.Entries(sheets))}
	if len(catalogs) > 0 && Key(files.Language) == Key(p.Language) {
		d := diag.Warnf(diag.Translation, "this file is not used, because the story is written in %s", p.Language)
		d.File, d.Mend = files.Catalogs[0], `set "language" in weft.json to the language of the scripts`
		findings = append(findings, d)
	} else if len(catalogs) > 1 {
		d := diag.Warnf(diag.Translation, "%s is for the same language, and wins where both have a translation", files.Catalogs[0])
		d.File, d.Mend = files.Catalogs[1], "weft locale extract merges them"
		findings = append(findings, d)
	}
	return c, append(findings, problems...)
}

// ReadCatalogs reads a language's translation files. Beside a problem, a file holds what could be read of it.
func ReadCatalogs(p *project.Project, files *Files) ([]*catalog.File, diag.List) {
	return readAll(files.Catalogs, func(name string) (*catalog.File, diag.List) {
		if strings.EqualFold(path.Ext(name), PO) {
			return catalog.ReadPO(p.FS, name)
		}
		return catalog.ReadCSV(p.FS, name, catalog.Translations)
	})
}

// ReadSheets reads a language's recording sheets.
func ReadSheets(p *project.Project, files *Files) ([]*catalog.File, diag.List) {
	return readAll(files.Sheets, func(name string) (*catalog.File, diag.List) { return catalog.ReadCSV(p.FS, name, catalog.Recordings) })
}

func readAll(names []string, read func(string) (*catalog.File, diag.List)) (files []*catalog.File, findings diag.List) {
	for _, name := range names {
		f, problems := read(name)
		files, findings = append(files, f), append(findings, problems...)
	}
	return files, findings
}

func translations(p *project.Project, entries []*catalog.Entry) map[ir.TextKey]ir.Translation {
	texts := make(map[ir.TextKey]ir.Translation, len(entries))
	for key, m := range Match(p, entries) {
		if e := m.Entry; e.Translated() && !m.Withheld {
			texts[key] = ir.Translation{Text: e.Translation, Of: MadeFrom(e), File: e.File, Offset: int32(e.Offset)}
		}
	}
	return texts
}

// MadeFrom returns the source text that an entry's translation was made from.
func MadeFrom(e *catalog.Entry) string {
	if e.Review {
		return cmp.Or(e.Previous, e.Source)
	}
	return e.Source
}
