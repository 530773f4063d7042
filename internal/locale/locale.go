// Package locale reads a project's translations and voice clips.
//
// Translators' files, PO and CSV, name their lines by stored references, which
// go through the matcher at every load: a script can be edited without
// extracting again. The WebAssembly build leaves all of that out, and reads
// tables, which [Tables] has matched beforehand.
package locale

import (
	"maps"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
)

// The extensions of the files in the locales folder.
const (
	PO    = ".po"
	CSV   = ".csv"
	Table = ".table"
)

// SheetsDir holds the recording sheets, in a folder for each language.
const SheetsDir = project.LocalesDir + "/voice"

// Files is what a project has for one language, as paths from its root.
type Files struct {
	Language string   // as the first of the files spells it
	Catalogs []string // PO before CSV
	Sheets   []string
	Table    string
}

// Key returns the same string for all spellings of a language code.
func Key(code string) string { return strings.ToLower(strings.ReplaceAll(code, "_", "-")) }

// CheckCode returns why a code names no language, or nil.
func CheckCode(code string) *diag.Diagnostic {
	if tag, err := language.Parse(code); err == nil && !tag.IsRoot() {
		return nil
	}
	return diag.Mended(diag.Errorf(diag.BadLanguage, "%q is not a language code", code), "codes look like ja, de or pt-BR")
}

// List returns the files of each language in order of their codes, and a warning for each that is named after none.
func List(p *project.Project) ([]*Files, diag.List) {
	byKey := map[string]*Files{}
	var findings diag.List
	for _, file := range p.Files {
		if !strings.HasPrefix(file, project.LocalesDir+"/") {
			continue
		}
		dir, extension := path.Dir(file), strings.ToLower(path.Ext(file))
		code := strings.TrimSuffix(path.Base(file), path.Ext(file))
		sheet := path.Dir(dir) == SheetsDir && extension == CSV
		if sheet {
			code = path.Base(dir)
		} else if dir != project.LocalesDir || extension != PO && extension != CSV && extension != Table {
			continue
		}
		if d := CheckCode(code); d != nil && code != Pseudo && code != p.Language {
			d.Severity, d.File, d.Message = diag.Warning, file, "this file is not used, because "+d.Message
			findings = append(findings, d)
			continue
		}
		if byKey[Key(code)] == nil {
			byKey[Key(code)] = &Files{Language: code}
		}
		switch f := byKey[Key(code)]; {
		case sheet:
			f.Sheets = append(f.Sheets, file)
		case extension == Table:
			f.Table = file
		case extension == PO:
			f.Catalogs = slices.Insert(f.Catalogs, 0, file)
		default:
			f.Catalogs = append(f.Catalogs, file)
		}
	}
	var all []*Files
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		all = append(all, byKey[key])
	}
	return all, findings
}

// Load returns the catalogs of a project whose nodes are declared.
func Load(p *project.Project) ([]project.Locale, diag.List) {
	all, findings := List(p)
	locales := make([]project.Locale, len(all))
	for i, files := range all {
		catalog, problems := read(p, files)
		locales[i], findings = project.Locale{Language: files.Language, Catalog: catalog}, append(findings, problems...)
	}
	return locales, findings
}

// LoadWithPseudo is Load, with the pseudo-locale as a further language.
func LoadWithPseudo(p *project.Project) ([]project.Locale, diag.List) {
	locales, findings := Load(p)
	return append(locales, project.Locale{Language: Pseudo, Catalog: ir.Catalog{Rewrite: pseudo}}), findings
}
