package project

import (
	"cmp"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/verb"
)

// Locale is a language that a project has files for.
type Locale struct {
	Language string
	// Read matches those files with a project whose nodes are declared.
	Read func(*Project) (ir.Catalog, diag.List)
}

// unread is the languages that loading has left for later.
type unread struct {
	sync.Mutex
	options  Options
	findings map[int]diag.List // by language; nil until it has been read once
}

func (l *loader) chooseLanguages(o Options) {
	if e := l.mainExport(); e != nil {
		l.Title, l.Language = cmp.Or(l.Title, e.Title), cmp.Or(l.Language, e.Language)
		l.Limits.CallDepth = cmp.Or(l.Limits.CallDepth, e.CallDepth)
	}
	l.Language = cmp.Or(l.Language, "en")
	add := func(code string) int {
		if languageIndex(l.Languages, code) < 0 {
			l.Languages, l.b.Catalogs = append(l.Languages, code), append(l.b.Catalogs, ir.Catalog{})
		}
		return languageIndex(l.Languages, code)
	}
	add(l.Language)
	for _, e := range l.Exports {
		for _, code := range e.Languages {
			l.b.Translates(add(code))
		}
	}
	if o.Locales == nil {
		return
	}
	found, findings := o.Locales(l.Project)
	l.Findings = append(l.Findings, findings...)
	for _, locale := range found {
		i := add(locale.Language)
		if o.OnDemand && i > 0 && languageIndex(o.AtOnce, locale.Language) < 0 {
			l.leaveUnread(i, o)
			continue
		}
		catalog, findings := locale.Read(l.Project)
		l.b.Catalogs[i], l.Findings = catalog, append(l.Findings, findings...)
		l.b.Translates(i)
	}
	if l.unread != nil {
		l.Later = make([]atomic.Pointer[ir.Later], len(l.Languages))
	}
}

func (l *loader) leaveUnread(language int, o Options) {
	if l.unread == nil {
		own := new(verb.Registry) // as it is now, since the game may add to it later
		own.Merge(o.Verbs)
		o.Verbs = own
		l.unread = &unread{options: o, findings: map[int]diag.List{}}
	}
	l.unread.findings[language] = nil
}

// ReadLanguage makes a language ready to be played, if loading left it for later. Any goroutine may call it.
func (p *Project) ReadLanguage(language int) *diag.Diagnostic {
	if p.unread == nil || p.LaterIn(language) != nil {
		return nil
	}
	p.unread.Lock()
	defer p.unread.Unlock()
	if _, left := p.unread.findings[language]; !left || p.LaterIn(language) != nil {
		return nil
	}
	again, problem := p.loadIn(language)
	if problem != nil {
		return problem
	}
	later := &ir.Later{Lines: again.Lines, Phrases: again.Phrases, Prompts: map[string]*ir.Phrase{}, Added: again.Added, Captions: again.captions[language]}
	for i := range again.Commands {
		if prompt := again.Commands[i].Prompt; prompt != nil {
			later.Prompts[prompt.Source.Plain] = prompt
		}
	}
	p.Later[language].Store(later)
	return nil
}

// AllFindings returns the findings of loading, with those of the languages that it left for later, which it reads to find them.
func (p *Project) AllFindings() diag.List {
	all := slices.Clone(p.Findings)
	if p.unread == nil {
		return all
	}
	p.unread.Lock()
	defer p.unread.Unlock()
	for language := range p.Languages {
		if found, left := p.unread.findings[language]; left && found == nil {
			if _, problem := p.loadIn(language); problem != nil && p.unread.findings[language] == nil {
				all = append(all, problem)
			}
		}
		all = append(all, p.unread.findings[language]...)
	}
	return all
}

// loadIn loads the same scripts again with one more language, and notes the findings that this brings.
func (p *Project) loadIn(language int) (*Project, *diag.Diagnostic) {
	code, o := p.Languages[language], p.unread.options
	o.AtOnce = []string{code}
	kept := keptScripts{p.FS, map[string]*source.File{}}
	for _, u := range p.Units {
		for _, f := range [...]*source.File{u.File, u.Overlay} {
			if f != nil && f.Text != "" {
				kept.files[f.Name] = f
			}
		}
	}
	again, err := load(kept, p.Files, o)
	if err != nil || !sameTexts(p, again) {
		d := diag.Errorf(diag.BadLanguage, "the language %q cannot be read, because the project's files have changed since it was loaded", code)
		return nil, diag.Mended(d, "load the project again")
	}
	known := map[[2]string]bool{}
	for _, d := range p.Findings {
		known[[2]string{d.Place(), d.Message}] = true
	}
	found := diag.List{}
	for _, d := range again.Findings {
		if !known[[2]string{d.Place(), d.Message}] {
			found = append(found, d)
		}
	}
	p.unread.findings[language] = found
	if i := slices.IndexFunc(found, func(d *diag.Diagnostic) bool { return d.Code == diag.MissingFile }); i >= 0 {
		return nil, found[i]
	}
	return again, nil
}

// sameTexts reports whether two loads have the same lines, options and values, under the same numbers.
func sameTexts(a, b *Project) bool {
	samePhrase := func(x, y ir.Phrase) bool { return x.Source.Plain == y.Source.Plain }
	sameValue := func(x, y ir.ValuePhrase) bool { return samePhrase(x.Phrase, y.Phrase) }
	sameOption := func(x, y ir.Option) bool { return samePhrase(x.Text, y.Text) }
	return slices.Equal(a.Languages, b.Languages) && slices.EqualFunc(a.Phrases, b.Phrases, sameValue) && slices.EqualFunc(a.Lines, b.Lines, func(x, y ir.Line) bool {
		return samePhrase(x.Text, y.Text) && slices.EqualFunc(x.Options, y.Options, sameOption) && (x.Card == nil) == (y.Card == nil) && (x.Card == nil || len(x.Blocks) == len(y.Blocks))
	})
}

// keptScripts is a project's folder with its scripts as they were when it was loaded, whatever has been saved over them since.
type keptScripts struct {
	fs.FS
	files map[string]*source.File
}

// Kept implements [source.Keeper].
func (k keptScripts) Kept(name string) *source.File { return k.files[name] }

// Stat keeps a pipe from being opened just to learn what it is.
func (k keptScripts) Stat(name string) (fs.FileInfo, error) { return fs.Stat(k.FS, name) }
