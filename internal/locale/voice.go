//go:build !js

package locale

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/assets"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/locale/catalog"
	"github.com/weft/weft/internal/project"
)

// ClipsDir holds the takes, in a folder for each language.
const ClipsDir = assets.Dir + "/voice"

// Takes is the sound files of one language, wherever in its folder they are.
type Takes map[string]string

// FindTakes lists a language's sound files.
func FindTakes(p *project.Project, language string) Takes {
	takes, dir := Takes{}, Key(ClipsDir+"/"+language+"/")
	for _, file := range p.Files {
		if name, isSound := takeName(file); isSound && strings.HasPrefix(Key(file), dir) {
			takes[name] = cmp.Or(takes[name], file)
		}
	}
	return takes
}

func takeName(file string) (name string, isSound bool) {
	name = strings.ToLower(path.Base(file))
	if extension := path.Ext(name); slices.Contains(assets.Sounds, extension) {
		return strings.TrimSuffix(name, extension), true
	}
	return name, false
}

// Find returns the path of the take that a sheet names, in any letter case and with any extension, or "".
func (t Takes) Find(name string) string {
	name, _ = takeName(name)
	return t[name]
}

// Playing returns the file that plays for a row of a sheet: its take, else its old one, else "".
func (t Takes) Playing(row *catalog.Entry) string {
	return cmp.Or(t.Find(row.Take), t.Find(row.OldTake))
}

// Match matches rows to their lines. A row that has a file goes before one that has none, and one that may be another line's is left out.
func (t Takes) Match(p *project.Project, rows []*catalog.Entry) map[ir.TextKey]Matched {
	matches := match(p, rows, func(row *catalog.Entry) bool { return t.Playing(row) != "" })
	maps.DeleteFunc(matches, func(_ ir.TextKey, m Matched) bool { return m.Withheld })
	return matches
}

func clips(p *project.Project, language string, rows []*catalog.Entry) map[int32]ir.Clip {
	if rows == nil {
		return nil
	}
	takes, voices := FindTakes(p, language), map[int32]ir.Clip{}
	for key, m := range takes.Match(p, rows) {
		if row := m.Entry; key.Node != ir.None && takes.Playing(row) != "" && anchor.Alike(row.Source, p.Nodes[key.Node].Text) {
			voices[key.Node] = ir.Clip{Path: takes.Playing(row), Actor: row.Speaker}
		}
	}
	return voices
}
