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
	"github.com/weft/weft/internal/text"
)

// The extensions of the files in the locales folder.
const (
	PO    = ".po"
	CSV   = ".csv"
	Table = ".table"
)

// domain is gettext's name for the story among a game's catalogs.
const domain = "story"

// Template is the file of every text with no translation, which platforms start a language from.
const Template = project.LocalesDir + "/" + domain + ".pot"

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
func Key(code string) string { return strings.ToLower(strings.ReplaceAll(FromGettext(code), "_", "-")) }

// FromGettext respells a code that has gettext's charset or modifier: sr_RS@latin is sr-Latn-RS. Any other stays as it is.
func FromGettext(code string) string {
	name, modifier, _ := strings.Cut(code, "@")
	if before, charset, _ := strings.Cut(name, "."); strings.EqualFold(strings.ReplaceAll(charset, "-", ""), "utf8") {
		name = before
	}
	if modifier == "" || modifier == "euro" {
		return name
	}
	parts := strings.Split(strings.ReplaceAll(name, "_", "-"), "-")
	switch strings.ToLower(modifier) {
	case "latin", "latn":
		parts = slices.Insert(parts, 1, "Latn")
	case "cyrillic", "cyrl":
		parts = slices.Insert(parts, 1, "Cyrl")
	case "devanagari":
		parts = slices.Insert(parts, 1, "Deva")
	default: // a variant, as in ca@valencia
		parts = append(parts, modifier)
	}
	return strings.Join(parts, "-")
}

// CheckCode returns why a code names no language, or nil.
func CheckCode(code string) *diag.Diagnostic {
	if tag, err := language.Parse(FromGettext(code)); err == nil && !tag.IsRoot() {
		return nil
	}
	return diag.Mended(diag.Errorf(diag.BadLanguage, "%q is not a language code", code), "codes look like ja, de or pt-BR")
}

// List returns the files of each language in order of their codes, and a warning for each that belongs to none.
func List(p *project.Project) ([]*Files, diag.List) {
	byKey := map[string]*Files{}
	var findings diag.List
	for _, file := range p.Files {
		extension := strings.ToLower(path.Ext(file))
		if !strings.HasPrefix(file, project.LocalesDir+"/") || extension != PO && extension != CSV && extension != Table {
			continue
		}
		code, sheet := languageOf(file)
		d := CheckCode(code)
		if code == "" {
			d = diag.Mended(diag.Errorf(diag.BadLanguage, "Weft reads no translation under this name"), "name it like locales/de.po, locales/de/story.po or locales/de/LC_MESSAGES/story.po")
		}
		if d != nil && code != Pseudo && code != p.Language {
			d.Severity, d.File, d.Message = diag.Warning, file, "this file is not used, because "+d.Message
			findings = append(findings, d)
			continue
		}
		if byKey[Key(code)] == nil {
			byKey[Key(code)] = &Files{Language: FromGettext(code)}
		}
		f := byKey[Key(code)]
		switch {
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

// languageOf returns the code in the path of a file under locales, or "", and whether the file is a recording sheet.
// A language's folder may hold the game's other catalogs, which are not Weft's to read or rewrite.
func languageOf(file string) (code string, sheet bool) {
	extension := path.Ext(file)
	parts := strings.Split(strings.TrimSuffix(file, extension), "/")[1:]
	name := parts[len(parts)-1]
	switch {
	case len(parts) == 1:
		return name, false
	case strings.HasPrefix(file, SheetsDir+"/"):
		if len(parts) == 3 && strings.EqualFold(extension, CSV) {
			return parts[1], true
		}
	case len(parts) == 2 || len(parts) == 3 && parts[1] == "LC_MESSAGES":
		if strings.EqualFold(name, domain) || Key(name) == Key(parts[0]) {
			return parts[0], false
		}
	}
	return "", false
}

// Load returns the languages that a project has files for.
func Load(p *project.Project) ([]project.Locale, diag.List) {
	all, findings := List(p)
	locales := make([]project.Locale, len(all))
	for i, files := range all {
		locales[i] = project.Locale{Language: files.Language, Read: func(p *project.Project) (ir.Catalog, diag.List) { return read(p, files) }}
	}
	return locales, findings
}

// LoadWithPseudo is Load, with the pseudo-locale as a further language.
func LoadWithPseudo(p *project.Project) ([]project.Locale, diag.List) {
	locales, findings := Load(p)
	return append(locales, pseudo()), findings
}

func pseudo() project.Locale {
	return project.Locale{Language: Pseudo, Read: func(*project.Project) (ir.Catalog, diag.List) { return ir.Catalog{Rewrite: text.Pseudo}, nil }}
}

// Pseudo is the code of the pseudo-locale.
const Pseudo = ir.PseudoCode
