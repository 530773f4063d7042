package translate

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/locale/catalog"
	"github.com/weft/weft/internal/project"
)

// Progress counts a language's texts. The first four add up.
type Progress struct {
	Texts      int `json:"texts"`
	Translated int `json:"translated"`
	Review     int `json:"review"`
	Missing    int `json:"missing"`
	Obsolete   int `json:"obsolete"`
	Words      int `json:"missing_words"` // of source text, as translators quote by them
}

// Extraction is what [Project.Extract] did.
type Extraction struct {
	File string
	Progress
	Retired [][2]string // other files of the language that were merged into it, and their new names
}

// Extract writes or updates a language's file. Extension is locale.PO or locale.CSV,
// or empty for whichever the language has, and PO for a new one.
func (p *Project) Extract(code, extension string) (*Extraction, error) {
	files := p.files(locale.FromGettext(code))
	if problem := p.translatable(files); problem != nil {
		return nil, problem
	}
	old, problems := locale.ReadCatalogs(p.Project, files)
	if problems != nil {
		return nil, problems
	}
	out := &catalog.File{Name: project.LocalesDir + "/" + files.Language + cmp.Or(extension, locale.PO)}
	if i := slices.IndexFunc(old, func(f *catalog.File) bool { return extension == "" || strings.EqualFold(path.Ext(f.Name), extension) }); i >= 0 {
		out = old[i]
	}
	if len(old) > 0 && !slices.Contains(old, out) { // a converted file stays where the old one is
		out.Name = strings.TrimSuffix(old[0].Name, path.Ext(old[0].Name)) + extension
	}
	result := &Extraction{File: out.Name}
	out.Entries, result.Progress = p.merge(files.Language, catalog.Entries(old))
	var data []byte
	if strings.EqualFold(path.Ext(out.Name), locale.CSV) {
		data = out.CSV(catalog.Translations)
	} else {
		data = out.PO(p.Title, files.Language)
	}
	if err := p.write(out.Name, data); err != nil {
		return nil, err
	}
	for _, f := range old {
		if f != out {
			backup := p.backupName(f.Name)
			if err := os.Rename(p.path(f.Name), p.path(backup)); err != nil {
				return nil, err
			}
			result.Retired = append(result.Retired, [2]string{f.Name, backup})
		}
	}
	if slices.Contains(p.Files, locale.Template) {
		_, err := p.WriteTemplate()
		return result, err
	}
	return result, nil
}

func (p *Project) translatable(files *locale.Files) *diag.Diagnostic {
	switch {
	case locale.Key(files.Language) == locale.Key(p.Language):
		return diag.Mended(diag.Errorf(diag.BadLanguage, "the story is written in %s", p.Language), `if it is not, set "language" in weft.json`)
	case files.Language == locale.Pseudo:
		return diag.Mended(diag.Errorf(diag.BadLanguage, "the pseudo-locale needs no file"), "run the story with --lang pseudo")
	}
	return locale.CheckCode(files.Language)
}

func (p *Project) backupName(name string) string {
	backup := name + ".bak"
	for n := 2; slices.Contains(p.Files, backup); n++ {
		backup = fmt.Sprintf("%s.%d.bak", name, n)
	}
	return backup
}

// merge returns an entry for each text in order, and then those that belong to none and hold someone's work.
func (p *Project) merge(code string, old []*catalog.Entry) ([]*catalog.Entry, Progress) {
	matches := locale.Match(p.Project, old)
	p.matchNamed(matches, old)
	texts := p.textsFor(old)
	entries, progress := make([]*catalog.Entry, len(texts)), Progress{Texts: len(texts)}
	used := make(map[*catalog.Entry]bool, len(old))
	language, _ := p.LanguageIndex(code)
	for i, t := range texts {
		e, m, verdict := new(catalog.Entry), matches[t.Key], catalog.Unjudged
		if m.Entry != nil {
			*e, used[m.Entry] = *m.Entry, true
			from := locale.MadeFrom(e)
			changed := !sameWords(from, t.Source)
			undone := !changed && from != e.Source && !sameWords(e.Source, t.Source) // the rewording that it was marked for is gone
			e.Review, e.Previous = e.Translated() && (changed || m.Review || e.Review && !undone), ""
			if e.Review && changed {
				e.Previous = from
			}
			if e.Review {
				verdict = catalog.Own
			}
			if e.Review && m.Withheld {
				verdict = catalog.Withheld
			}
		}
		p.describe(e, i, verdict)
		own := t.Phrase.In(language)
		entries[i] = e
		switch {
		case e.Review:
			progress.Review++
		case e.Translated():
			progress.Translated++
		case own != &t.Phrase.Source:
			e.Context = append(e.Context, "StoryFlow's table has: "+own.Plain)
			progress.Translated++
		default:
			progress.Missing++
			progress.Words += len(strings.Fields(t.Source))
		}
	}
	entries = append(entries, leftOver(old, used)...)
	progress.Obsolete = len(entries) - len(texts)
	return entries, progress
}

// textsFor returns the texts that belong in a file which has these entries so far.
func (p *Project) textsFor(old []*catalog.Entry) []locale.Text {
	if p.WithPlayer || slices.ContainsFunc(old, isPlayerWord) {
		return p.texts
	}
	return p.texts[:slices.IndexFunc(p.texts, func(t locale.Text) bool { return t.Kind == "player" })]
}

func isPlayerWord(e *catalog.Entry) bool { return !e.Obsolete && strings.HasPrefix(e.ID, "player|") }

// leftOver returns the entries that were not used as obsolete ones, but for those that are empty or say what another says.
func leftOver(old []*catalog.Entry, used map[*catalog.Entry]bool) []*catalog.Entry {
	work := func(e *catalog.Entry) [4]string { return [...]string{e.ID, e.Source, e.Translation, e.Comment} }
	kept := map[[4]string]bool{}
	for e := range used {
		kept[work(e)] = true
	}
	var obsolete []*catalog.Entry
	for _, e := range old {
		if !used[e] && e.HasWork() && (!kept[work(e)] || e.Extra != nil) {
			e.Obsolete, e.Place, e.Speaker, kept[work(e)] = true, "", "", true
			obsolete = append(obsolete, e)
		}
	}
	return obsolete
}

// matchNamed finds reworded speakers, prompts and captions, which have no node to be known by, among those that have no entry.
func (p *Project) matchNamed(matches map[ir.TextKey]locale.Matched, old []*catalog.Entry) {
	const most = 1000 // texts to compare with each entry
	present, missing := map[string]bool{}, map[string][]*locale.Text{}
	for i := range p.texts {
		if t := &p.texts[i]; t.Kind == "speaker" || t.Kind == "prompt" || t.Kind == "caption" {
			present[locale.ID(p.Project, t.Key)] = true
			if matches[t.Key].Entry == nil && len(missing[t.Kind]) < most {
				missing[t.Kind] = append(missing[t.Kind], t)
			}
		}
	}
	for _, e := range old {
		if e.Obsolete || present[e.ID] {
			continue
		}
		kind, _, _ := strings.Cut(e.ID, "|")
		for _, t := range missing[kind] {
			if matches[t.Key].Entry == nil && anchor.Alike(e.Source, t.Source) {
				matches[t.Key] = locale.Matched{Entry: e}
				break
			}
		}
	}
}
