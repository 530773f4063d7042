package project

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/format"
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
	Probe    lower.Probe    // adds a tool's own code
	// Locales, if set, finds translations and voice clips. It is called when every node is declared and none is lowered.
	Locales func(*Project) ([]Locale, diag.List)
	// OnDemand leaves each translation that is not in AtOnce unread until [Project.ReadLanguage]. Tools that look at translations must not set it.
	OnDemand bool
	AtOnce   []string
}

type loader struct {
	*Project
	b        *lower.Builder
	folder   *format.Folder
	editable *[]*EditableGraph
}

// Load reads a project. It fails only for what no part of the project can do
// without. A broken script is kept, and fails a story that reaches it.
func Load(fsys fs.FS, o Options) (*Project, error) {
	files, err := listFiles(fsys)
	if err != nil {
		return nil, err
	}
	return load(fsys, files, o)
}

func load(fsys fs.FS, files []string, o Options) (*Project, error) {
	verbs := new(verb.Registry)
	l := &loader{Project: &Project{FS: fsys, Files: files}, b: lower.NewBuilder(verbs)}
	l.Program, l.b.Debug, l.b.Probe = l.b.Program, o.Debug, o.Probe
	l.folder = &format.Folder{Builder: l.b, FS: fsys, Files: files, Paperwork: paperwork}

	verbs.Merge(o.Builtins)
	settings, variables, err := l.readSettings(verbs)
	verbs.Merge(o.Verbs)
	if err != nil || verbs.Errors() != nil {
		return nil, cmp.Or(err, errors.Join(verbs.Errors()...))
	}
	formats := l.formats()
	for _, f := range formats {
		f.Open(l.folder)
	}
	l.declareVariables(settings, variables)
	l.loadWorld()
	for _, f := range formats {
		f.Declare(l.folder)
	}
	l.Exports, l.Content = l.folder.Exports, l.folder.Content
	l.indexGraphs(o.Debug)
	l.chooseLanguages(o)
	l.keepCaptions()
	for _, f := range formats {
		f.Lower(l.b)
	}
	l.ForgetOutlines()
	l.layOutWorld()
	if err := l.checkShadowed(o.Verbs); err != nil {
		return nil, err
	}
	return l.Project, nil
}

// checkShadowed finds the game's verbs that dialogue can never call, because it has a command of that name itself.
// Where graphs or StoryFlow may still call one, that is only a warning.
func (l *loader) checkShadowed(own *verb.Registry) error {
	if own == nil {
		return nil
	}
	for _, v := range own.All() {
		if v.Pure || !slices.Contains(l.folder.Reserved, strings.ToLower(v.Name)) {
			continue
		}
		d := diag.Errorf(diag.BadArgument, "dialogue has a command %q of its own, so no script can call the game's verb of that name", v.Name)
		d.Mend = "register it under another name"
		if len(l.GraphNames())+len(l.Scenes())+len(l.Exports) == 0 {
			return d
		}
		l.Findings = append(l.Findings, diag.As(d, diag.Warning))
	}
	return nil
}

// edited makes a file part of the project's edition.
func (l *loader) edited(f *source.File) { l.Edition = l.Edition*31 + anchor.Hash(f.Text) }

func (l *loader) has(file string) bool { return slices.Contains(l.Files, file) }

// readJSON reads a file that is part of the game.
func (l *loader) readJSON(file string) (*source.File, *source.JSON, *diag.Diagnostic) {
	l.folder.Claim(file)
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
	l.characters = map[string]*Character{}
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

func (l *loader) indexGraphs(editable bool) {
	l.Editable = map[string]*EditableGraph{}
	for _, g := range *l.editable {
		l.graphs.Add(g.Unit.Name, g.Unit)
		l.edited(g.Unit.File)
		if editable {
			l.Editable[g.Unit.Name] = g
		}
	}
}

func (l *loader) layOutWorld() {
	l.Layout = world.NewLayout(l.Columns, l.ColumnKinds, l.Keys)
	for _, file := range l.Prefabs {
		l.Spawns = append(l.Spawns, l.Template(file))
	}
}
