// Package page is the WebAssembly program of an exported game. The page hands
// it the project's files, and then talks to a [host.Screen] through it.
package page

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft/weft/internal/host"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/verb"
)

// Open loads the game that an export's manifest describes. Script returns the contents of the manifest's script i.
func Open(manifest string, script func(i int) []byte, verbs *verb.Registry) (*host.Screen, error) {
	m, problem := (&source.File{Name: "index.html", Text: manifest}).JSON()
	if problem != nil {
		return nil, problem
	}
	if absent := slices.DeleteFunc(m.Get("needs").Strings(), func(name string) bool { return provides(verbs, name) }); len(absent) > 0 {
		return nil, fmt.Errorf("its engine was built without %s", strings.Join(absent, ", "))
	}
	files := newFiles()
	for i, name := range m.Get("scripts").Strings() {
		files.add(name, &entry{data: script(i)})
	}
	for _, name := range m.Get("media").Strings() {
		files.add(name, new(entry)) // the engine only needs to know that it is there
	}
	target, err := open.FS(files, m.Get("file").Str(), project.Options{Verbs: verbs})
	if err != nil {
		return nil, err
	}
	target.Script = m.Get("start").Str()
	return host.ScreenFor(target.Public(), target.Opening()), nil
}

// provides reports whether a game's registry, which may be nil, has a verb or graph.
func provides(verbs *verb.Registry, name string) bool {
	return verbs != nil && (verbs.Get(name) != nil || verbs.Graphs()[name] != nil)
}
