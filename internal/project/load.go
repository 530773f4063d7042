package project

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/format/dialogue"
	"github.com/weft/weft/internal/format/esgraph"
	"github.com/weft/weft/internal/format/storyflow"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/lower"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/world"
)

// Options says how to load a project.
type Options struct {
	Builtins *verb.Registry
	Verbs    *verb.Registry // the game's own, which win over those and over weft.json's
	Debug    bool           // lower a Trace before every node
	// Locales, if set, finds translations and voice clips. It is called when every node is declared and none is lowered.
	Locales func(*Project) ([]Locale, diag.List)
}

// Locale is the catalog of one language.
type Locale struct {
	Language string
	ir.Catalog
}

type loader struct {
	*Project
	b        *lower.Builder
	dialogue *dialogue.Context
	exports  map[string]*storyflow.Export // by root
	lower    []func()
}

// Load reads a project. It fails only for what no part of the project can do
// without. A broken script is kept, and fails a story that reaches it.
func Load(fsys fs.FS, o Options) (*Project, error) {
	files, err := listFiles(fsys)
	if err != nil {
		return nil, err
	}
	verbs := new(verb.Registry)
	l := &loader{Project: &Project{FS: fsys, Files: files}, b: lower.NewBuilder(verbs), exports: map[string]*storyflow.Export{}}
	l.Program, l.b.Debug = l.b.Program, o.Debug

	verbs.Merge(o.Builtins)
	settings, variables, err := l.readSettings(verbs)
	verbs.Merge(o.Verbs)
	if err != nil || verbs.Errors() != nil {
		return nil, cmp.Or(err, errors.Join(verbs.Errors()...))
	}
	l.dialogue = &dialogue.Context{Verbs: verbs, Characters: l.characters}
	l.openExports()
	l.declareVariables(settings, variables)
	l.loadWorld()
	l.declareScripts()
	l.declareGraphs(verbs.Graphs(), o.Debug)
	l.chooseLanguages(o.Locales)

	for _, lower := range l.lower {
		lower()
	}
	l.link()
	return l.Project, nil
}

// edited makes a file part of the project's edition.
func (l *loader) edited(f *source.File) { l.Edition = l.Edition*31 + anchor.Hash(f.Text) }

func (l *loader) has(file string) bool { return slices.Contains(l.Files, file) }

// readJSON reads a file that is part of the game.
func (l *loader) readJSON(file string) (*source.File, *source.JSON, *diag.Diagnostic) {
	l.Content = append(l.Content, file)
	return source.ReadJSON(l.FS, file)
}

func (l *loader) readSettings(verbs *verb.Registry) (*source.File, *source.JSON, error) {
	r := settingsReader{}
	var doc *source.JSON
	if l.has(SettingsFile) {
		var problem *diag.Diagnostic
		r.file, doc, problem = l.readJSON(SettingsFile)
		if problem != nil {
			return nil, nil, diag.List{problem}
		}
	}
	l.Settings = r.read(doc, verbs)
	if r.mistakes != nil {
		return nil, nil, r.mistakes
	}
	l.Findings = append(l.Findings, r.findings...)
	l.characters = map[string]*dialogue.Character{}
	for _, c := range slices.Backward(l.Characters) {
		l.characters[c.Name] = c
	}
	for _, c := range l.Characters {
		l.characters[c.ID] = c
	}
	return r.file, doc.Get("variables"), nil
}

// declareVariables adds weft.json's globals. One that StoryFlow declares too keeps its type.
func (l *loader) declareVariables(f *source.File, variables *source.JSON) {
	for j := range variables.All {
		v := l.Shared[l.b.Global(j.Key)]
		var ok bool
		v.Default, ok = v.Fit(j.Value())
		if !ok {
			l.b.Note(f.At(int(j.Offset), 1, diag.Errorf(diag.BadArgument, "%s", v.Misfit(j.Value()))))
			continue
		}
		v.File, v.Offset = f, j.Offset
		l.b.DeclareGlobal(v)
	}
}

func (l *loader) openExports() {
	for _, file := range l.Files {
		root, base := path.Split(file)
		if base != storyflow.ProjectFile {
			continue
		}
		_, doc, problem := source.ReadJSON(l.FS, file)
		if problem == nil && doc.Get("startupScript") == nil {
			continue
		}
		e := l.addExport(root, doc, problem)
		for _, name := range storyflow.SharedFiles {
			if l.has(e.Root + name) {
				l.Content = append(l.Content, e.Root+name)
			}
		}
	}
}

func (l *loader) addExport(root string, project *source.JSON, problem *diag.Diagnostic) *storyflow.Export {
	e := storyflow.Open(l.FS, root, project)
	if problem != nil {
		e.Broken = append(e.Broken, problem)
	}
	e.DeclareShared(l.b)
	l.exports[root], l.Exports = e, append(l.Exports, e)
	return e
}

// exportOf returns the innermost export that a file is in, or nil.
func (l *loader) exportOf(file string) *storyflow.Export {
	for root, _ := path.Split(file); ; root, _ = path.Split(strings.TrimSuffix(root, "/")) {
		if e := l.exports[root]; e != nil || root == "" {
			return e
		}
	}
}

func (l *loader) declareScripts() {
	var names []string
	pairs := map[string]*[2]string{} // by script, its .txt and its .json
	for _, file := range l.Files {
		name, extension := splitName(file)
		i := slices.Index([]string{".txt", ".json"}, extension)
		if e := l.exportOf(file); i < 0 || paperwork(file) && !l.exportedScript(e, file) || e != nil && slices.Contains(storyflow.SharedFiles, file[len(e.Root):]) {
			continue
		}
		if pairs[name] == nil {
			names, pairs[name] = append(names, name), new([2]string)
		}
		pairs[name][i] = file
	}
	for _, name := range names {
		l.declareScript(name, pairs[name][0], pairs[name][1])
	}
}

// exportedScript reports whether a file is a script of an export, whose author is free to call a quest "package".
func (l *loader) exportedScript(e *storyflow.Export, file string) bool {
	if _, extension := splitName(file); e == nil || extension != ".json" {
		return false
	}
	_, doc, _ := source.ReadJSON(l.FS, file) // what cannot be read is the paperwork that its name suggests
	return storyflow.IsScript(doc)
}

func (l *loader) declareScript(name, txtFile, jsonFile string) {
	var txt, json *dialogue.File
	if jsonFile != "" {
		json = new(dialogue.File)
		json.File, json.JSON, json.Problem = source.ReadJSON(l.FS, jsonFile)
		e := l.exportOf(jsonFile)
		if storyflow.IsScript(json.JSON) || e != nil && json.Problem != nil && txtFile == "" {
			if e == nil { // a script without its export
				e = l.addExport("", nil, nil)
			}
			s := e.Declare(l.b, name, json.File, json.JSON, json.Problem)
			l.Content, l.lower = append(l.Content, jsonFile), append(l.lower, func() { s.Lower(l.b) })
			return
		}
		if json.Problem == nil && !dialogue.IsScript(json.JSON) && (txtFile == "" || !dialogue.IsOverlay(json.JSON)) {
			json = nil
		} else {
			l.Content = append(l.Content, jsonFile)
		}
	}
	if txtFile != "" {
		txt, l.Content = new(dialogue.File), append(l.Content, txtFile)
		txt.File, txt.Problem = source.Read(l.FS, txtFile)
	}
	if txt != nil || json != nil {
		s := l.dialogue.Declare(l.b, name, txt, json)
		l.lower = append(l.lower, func() { s.Lower(l.b) })
	}
}

func (l *loader) declareGraphs(registered map[string][]byte, editable bool) {
	l.Editable = map[string]*esgraph.Graph{}
	declare := func(f *source.File, doc *source.JSON, problem *diag.Diagnostic) {
		g := esgraph.Declare(l.b, f.Name, f, doc, problem)
		l.graphs.Add(f.Name, g.Unit)
		l.edited(f)
		l.lower = append(l.lower, func() { g.Lower(l.b, l.Project) })
		if editable {
			l.Editable[f.Name] = g
		}
	}
	for _, name := range sortedKeys(registered) {
		var doc *source.JSON
		f, problem := source.Decode(name, registered[name])
		if problem == nil {
			doc, problem = f.JSON()
		}
		declare(f, doc, problem)
	}
	for _, file := range l.Files {
		if _, extension := splitName(file); extension == ".esgraph" {
			declare(l.readJSON(file))
		}
	}
}

func (l *loader) chooseLanguages(locales func(*Project) ([]Locale, diag.List)) {
	if e := l.mainExport(); e != nil {
		l.Title, l.Language = cmp.Or(l.Title, e.Title), cmp.Or(l.Language, e.Language)
		l.Limits.CallDepth = cmp.Or(l.Limits.CallDepth, e.CallDepth)
	}
	l.Language = cmp.Or(l.Language, "en")
	add := func(code string) *ir.Catalog {
		if languageIndex(l.Languages, code) < 0 {
			l.Languages, l.b.Catalogs = append(l.Languages, code), append(l.b.Catalogs, ir.Catalog{})
		}
		return &l.b.Catalogs[languageIndex(l.Languages, code)]
	}
	add(l.Language)
	for _, e := range l.Exports {
		for _, code := range e.Languages {
			add(code)
		}
	}
	if locales != nil {
		found, findings := locales(l.Project)
		for _, locale := range found {
			*add(locale.Language) = locale.Catalog
		}
		l.Findings = append(l.Findings, findings...)
	}
}

func (l *loader) link() {
	for _, e := range l.Exports {
		e.Finish(l.b)
	}
	esgraph.Link(l.Program)
	l.Layout = world.NewLayout(l.Columns, l.Keys)
	for _, file := range l.Prefabs {
		l.Spawns = append(l.Spawns, l.Template(file))
	}
}
