// Package storyflow reads the JSON export of StoryFlow Editor and lowers its scripts.
//
// The two hundred or so node types are a few families times a few value types,
// so they are lowered from the tables in nodes.go.
package storyflow

import (
	"cmp"
	"errors"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/format"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
)

// The files at the top of an export that are not scripts.
const (
	ProjectFile      = "project.json"
	globalsFile      = "global-variables.json"
	charactersFile   = "characters.json"
	indexFile        = "character-index.json"
	assetsFile       = "data-assets.json"
	localizationFile = "localization.json"
)

// sharedFiles lists them.
var sharedFiles = []string{ProjectFile, globalsFile, charactersFile, indexFile, assetsFile, localizationFile}

// Export is one export folder.
type Export struct {
	format.Export
	History int // lines that can be rolled back; 0 if rollback is off

	scopes    []*scope
	files     map[string]*scope
	shared    []*scope // where a key or an asset is sought after a script's own tables
	localized tables
	globals   map[string]int32 // by id
	once      map[string]int32
	phrases   []pendingPhrase
}

// scope is one file, with its tables.
type scope struct {
	*Export
	file    *source.File
	doc     *source.JSON
	name    string // a script's; empty for the shared files
	strings tables
	assets  map[string]*source.JSON
	values  map[string]int // by string key, its phrase
}

// tables is string tables, by language in lower case and then by key.
type tables map[string]map[string]string

type pendingPhrase struct {
	index int
	scope *scope
	key   string
}

func (e *Export) readTables(j *source.JSON) tables {
	t := tables{}
	for language := range j.All {
		rows := make(map[string]string, len(language.Items))
		for row := range language.All {
			rows[row.Key] = row.Text
		}
		t[strings.ToLower(language.Key)] = rows
		e.addLanguage(language.Key)
	}
	return t
}

func (e *Export) addLanguage(code string) {
	if code != "" && !slices.ContainsFunc(e.Languages, func(have string) bool { return strings.EqualFold(have, code) }) {
		e.Languages = append(e.Languages, code)
	}
}

func (e *Export) newScope(name string, f *source.File, doc *source.JSON) *scope {
	s := &scope{Export: e, file: f, doc: doc, name: name, strings: e.readTables(doc.Get("strings")), assets: map[string]*source.JSON{}, values: map[string]int{}}
	for asset := range doc.Get("assets").All {
		s.assets[asset.Key] = asset
	}
	e.scopes = append(e.scopes, s)
	return s
}

// open reads the shared files of the export at root, whose project.json is given.
func open(fsys fs.FS, root string, project *source.JSON) *Export {
	meta := project.Get("metadata")
	e := &Export{files: map[string]*scope{}, globals: map[string]int32{}, once: map[string]int32{}}
	e.Export = format.Export{Root: root, Settings: root + ProjectFile, Title: meta.Get("title").Str(), Startup: project.Get("startupScript").Str(), Tables: e}
	e.CallDepth = whole(meta.Get("maxScriptNesting"), 100)
	if rollback := meta.Get("dialogueRollback"); rollback.Get("version").Float() == 1 && rollback.Get("enabled").True() {
		e.History = cmp.Or(whole(rollback.Get("historyLimit"), 1000), 100)
	}
	for _, name := range sharedFiles[1:] {
		f, doc := &source.File{Name: root + name}, (*source.JSON)(nil)
		if _, err := fs.Stat(fsys, f.Name); !errors.Is(err, fs.ErrNotExist) {
			var problem *diag.Diagnostic
			f, doc, problem = source.ReadJSON(fsys, f.Name)
			problem = cmp.Or(problem, fileOutline.check(f, doc))
			if problem == nil && name == charactersFile {
				problem = charactersOutline.check(f, doc)
			}
			if problem != nil {
				e.Broken = append(e.Broken, problem)
			}
		}
		e.files[name] = e.newScope("", f, doc)
	}
	e.shared = []*scope{e.files[globalsFile], e.files[charactersFile], e.files[assetsFile]}
	localization := e.files[localizationFile]
	e.localized, e.Language = localization.strings, cmp.Or(localization.doc.Get("sourceLanguage").Str(), "en")
	for language := range localization.doc.Get("languages").All {
		e.addLanguage(language.Get("code").Str())
	}
	return e
}

// whole returns a whole number from 1 to most, and 0 for anything else.
func whole(j *source.JSON, most float64) int {
	if f := j.Float(); f >= 1 && f <= most && f == math.Trunc(f) {
		return int(f)
	}
	return 0
}

// lookup returns the text of a key in one language, without falling back.
func (s *scope) lookup(key, language string) (string, bool) {
	language = strings.ToLower(language)
	if row := s.localized[language][key]; row != "" {
		return row, true
	}
	if row, ok := s.strings[language][key]; ok {
		return row, true
	}
	for _, other := range s.shared {
		if row, ok := other.strings[language][key]; ok {
			return row, true
		}
	}
	return "", false
}

// text returns a key's text in the source language. A key found nowhere is its own text.
func (s *scope) text(key string) (string, bool) {
	for _, language := range [...]string{s.Language, "en"} {
		if row, ok := s.lookup(key, language); ok {
			return row, true
		}
	}
	return key, false
}

// Localize returns the text of a key in a language, else in the source language.
// It looks in the shared tables, and then in those of the scripts in order.
func (e *Export) Localize(key, language string) (string, bool) {
	for _, language := range [...]string{language, e.Language} {
		for _, s := range e.scopes {
			if row, ok := s.lookup(key, language); ok {
				return row, true
			}
		}
	}
	return key, false
}

// translations returns a function that gives a key's text in a language, or "".
func (s *scope) translations(key string) func(string) string {
	return func(language string) string {
		row, _ := s.lookup(key, language)
		return row
	}
}

// authored returns the value of a string key, which follows the language if the key is in a table.
func (s *scope) authored(b *lower.Builder, key string) value.Value {
	row, known := s.text(key)
	if !known && !slices.ContainsFunc(s.Languages, func(language string) bool { _, ok := s.lookup(key, language); return ok }) {
		return value.OfString(key)
	}
	index, ok := s.values[key]
	if !ok {
		index = len(b.Phrases)
		b.Phrases = append(b.Phrases, ir.ValuePhrase{Phrase: ir.Phrase{Source: text.Template{Plain: row}}, Key: cmp.Or(s.name, s.Root) + ":" + key})
		s.values[key], s.phrases = index, append(s.phrases, pendingPhrase{index, s, key})
	}
	return value.Authored(row, index)
}

// Finish translates the export's string values, once all of its scripts are lowered.
func (e *Export) Finish(b *lower.Builder) {
	for _, pending := range e.phrases {
		p := &b.Phrases[pending.index]
		b.Translations(&p.Phrase, ir.ValueKey(p.Key), p.Source.Plain, pending.scope.translations(pending.key), lower.Verbatim)
	}
}

// asset returns the path, from the project root, of the asset with that id. It refuses one outside the export.
func (s *scope) asset(id string) (string, *diag.Diagnostic) {
	entry, in := s.assets[id], s
	for _, other := range s.shared {
		if entry == nil {
			entry, in = other.assets[id], other
		}
	}
	name := id
	if entry != nil {
		name = entry.Get("path").Str()
	}
	clean := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if name == "" || fs.ValidPath(clean) && !strings.Contains(clean, ":") {
		if entry == nil || name == "" {
			return name, nil
		}
		return s.Root + clean, nil
	}
	d := diag.Mended(diag.Warnf(diag.BadAsset, "the asset path %q leads out of the export, and is not used", name), "put the file inside the export")
	d.File = s.file.Name
	if entry != nil {
		in.file.At(int(entry.Offset), 1, d)
	}
	return "", d
}

// AssetPath returns the path of an asset of the globals or characters, or "" if it leads out of the export.
func (e *Export) AssetPath(id string) string {
	found, _ := e.shared[0].asset(id)
	return found
}
