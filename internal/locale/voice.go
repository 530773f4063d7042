//go:build !js && !weft_page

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
	"github.com/weft/weft/internal/text"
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
	name = text.Fold(path.Base(file))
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

// ByLine matches rows to their lines. A row that has a file goes before one that has none, and one that may be another line's is left out.
// A line has a row for each of its wordings, and any row from when it had only one comes first.
func (t Takes) ByLine(p *project.Project, rows []*catalog.Entry) map[int32][]*catalog.Entry {
	matches := match(p, rows, func(row *catalog.Entry) bool { return t.Playing(row) != "" })
	byLine := map[int32][]*catalog.Entry{}
	for _, key := range slices.SortedFunc(maps.Keys(matches), func(a, b ir.TextKey) int { return cmp.Compare(a.Part, b.Part) }) {
		if m := matches[key]; !m.Withheld && key.Node != ir.None {
			byLine[key.Node] = append(byLine[key.Node], m.Entry)
		}
	}
	return byLine
}

// IsOfSeveral reports whether a row of a sheet is for one of a line's several wordings.
func IsOfSeveral(row *catalog.Entry) bool {
	_, part := cutPart(row.ID)
	return part != ""
}

func clips(p *project.Project, language string, rows []*catalog.Entry) map[int32][]ir.Clip {
	if rows == nil {
		return nil
	}
	takes, voices := FindTakes(p, language), map[int32][]ir.Clip{}
	for node, rows := range takes.ByLine(p, rows) {
		for _, row := range rows {
			if path := takes.Playing(row); path != "" && (IsOfSeveral(row) || anchor.Alike(row.Source, p.Nodes[node].Text)) {
				voices[node] = append(voices[node], ir.Clip{Path: path, Actor: row.Speaker, Words: row.Translation, OfSeveral: IsOfSeveral(row)})
			}
		}
	}
	return voices
}
