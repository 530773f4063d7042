// Package weft runs the scripted part of a game: branching dialogue, StoryFlow
// exports and Estella script graphs, on one machine and in one state.
//
// [Load] reads a folder into a [Project], which never changes and can be shared.
// A [Game] is one playthrough of it. The host supplies time with [Game.Update],
// pulls [Event]s, and answers through a [Story]. docs/embedding.md is the guide.
package weft

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/verb"
)

// Project is a loaded project. Any number of games, on any goroutines, can share one.
type Project struct{ p *project.Project }

// Load reads a project from a folder, such as os.DirFS("story") or a part of an embed.FS.
// Verbs, which may be nil, is read now; what is added to it later has no effect.
//
// A translation is read when [Game.SetLanguage] first asks for it, so the folder must stay readable.
//
// A script with a mistake does not fail the load, only a story that reaches
// it. [Project.Problems] lists such mistakes ahead of time.
func Load(folder fs.FS, verbs *Registry) (*Project, error) {
	if folder == nil {
		return nil, errors.New("there is no folder to load")
	}
	p, err := engine.Load(folder, project.Options{Verbs: (*verb.Registry)(verbs), Locales: locale.Load, OnDemand: true})
	if err != nil {
		return nil, err
	}
	if inner := innerRoot(p.Files); inner != "" {
		return nil, fmt.Errorf("the project is in the folder %q: load fs.Sub(folder, %[1]q)", inner)
	}
	return &Project{p}, nil
}

// innerRoot returns the folder that holds all files and the project's settings, as in an embed.FS or a zip, if that is not the root.
func innerRoot(files []string) string {
	for _, file := range files {
		if dir, name := path.Split(file); (name == project.SettingsFile || name == project.EstellaFile) &&
			!slices.ContainsFunc(files, func(other string) bool { return !strings.HasPrefix(other, dir) }) {
			return strings.TrimSuffix(dir, "/")
		}
	}
	return ""
}

// Title returns the game's name.
func (p *Project) Title() string { return p.p.Title }

// Languages returns the codes of the project's languages, the one it is written in first.
func (p *Project) Languages() []string { return slices.Clone(p.p.Languages) }

// Color returns the colour that weft.json gives the speaker of a [Line], by its Character.
func (p *Project) Color(character string) string {
	if c := p.p.Character(character); c != nil {
		return c.Color
	}
	return ""
}

// Problems returns the mistakes that loading noticed, by file and line. `weft check` finds more.
// It reads every translation to find theirs, which takes time.
func (p *Project) Problems() []*Diagnostic {
	found := p.p.AllFindings()
	diag.Sort(found)
	return publicProblems(found)
}

// Script is a loaded script that a story can start at.
type Script struct{ name string }

// Name returns the script's path from the project root, without its extension.
func (s Script) Name() string { return s.name }

// Scripts returns the project's dialogue and StoryFlow scripts, by name.
func (p *Project) Scripts() []Script {
	var scripts []Script
	for _, name := range p.p.ScriptNames() {
		scripts = append(scripts, Script{name})
	}
	return scripts
}
