// Package page is the WebAssembly program of an exported game. The page hands
// it the project's files, and then talks to a [host.Screen] through it.
package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/internal/host"
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/protocol"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/verb"
)

// Page is an exported game.
type Page struct {
	*host.Screen
	files []protocol.File
	file  string // the one to run, or ""
	verbs *verb.Registry
}

// Open loads the game that an export's manifest describes. Scripts holds the manifest's scripts by their paths,
// except the tables of languages that have not been fetched.
func Open(manifest string, scripts map[string][]byte, verbs *verb.Registry) (*Page, error) {
	m, problem := (&source.File{Name: "index.html", Text: manifest}).JSON()
	if problem != nil {
		return nil, problem
	}
	if absent := slices.DeleteFunc(m.Get("needs").Strings(), func(name string) bool { return provides(verbs, name) }); len(absent) > 0 {
		return nil, fmt.Errorf("its engine was built without %s", strings.Join(absent, ", "))
	}
	p := &Page{file: m.Get("file").Str(), verbs: verbs}
	for _, name := range m.Get("scripts").Strings() {
		data, fetched := scripts[name]
		if !fetched {
			data = []byte(locale.EmptyTable)
		}
		p.files = append(p.files, protocol.File{Path: name, Bytes: data})
	}
	for _, name := range m.Get("media").Strings() {
		p.files = append(p.files, protocol.File{Path: name}) // the engine only needs to know that it is there
	}
	target, err := p.load()
	if err != nil {
		return nil, err
	}
	target.Script = m.Get("start").Str()
	p.Screen = host.ScreenFor(target.Public(), target.Opening())
	return p, nil
}

// Supply gives the game one of the manifest's scripts that was left out, and goes on where it was.
func (p *Page) Supply(name string, data []byte) error {
	i := slices.IndexFunc(p.files, func(f protocol.File) bool { return f.Path == name })
	if i < 0 {
		return fmt.Errorf("the game has no file %s", name)
	}
	p.files[i].Bytes = data
	target, err := p.load()
	if err != nil {
		return err
	}
	return p.Reload(target.Public())
}

func (p *Page) load() (*open.Target, error) {
	folder, err := host.NewFolder(p.files)
	if err != nil {
		return nil, err
	}
	return open.FS(folder, p.file, project.Options{Verbs: p.verbs})
}

// provides reports whether a game's registry, which may be nil, has a verb or graph.
func provides(verbs *verb.Registry, name string) bool {
	return verbs != nil && (verbs.Get(name) != nil || verbs.Graphs()[name] != nil)
}
