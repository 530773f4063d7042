//go:build !js && !weft_page

package locale

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
)

// Tables returns, by path from the root, the files that take the place of a loaded
// project's locales folder in the WebAssembly build. They hold no comments and no
// source text, and fit the scripts as they are now. The second result is the voice clips that they name, by language.
func Tables(p *project.Project) (files map[string][]byte, clips map[string][]string) {
	locales, _ := Load(p) // the project has reported the problems already
	if slices.Contains(p.Languages, Pseudo) {
		locales = append(locales, pseudo())
	}
	files, clips = map[string][]byte{}, map[string][]string{}
	if len(locales) == 0 {
		return files, nil
	}
	texts := append(Texts(p), PlayerTexts(p)...)
	for _, l := range locales {
		catalog, _ := l.Read(p)
		files[TablePath(l.Language)] = table(p, texts, &catalog)
		for _, ofLine := range catalog.Voices {
			for _, clip := range ofLine {
				clips[l.Language] = append(clips[l.Language], clip.Path)
			}
		}
	}
	return files, clips
}

func table(p *project.Project, texts []Text, c *ir.Catalog) []byte {
	var rows, voices []string
	written := map[string]bool{}
	for _, t := range texts {
		if id, found := ID(p, t.Key), c.Texts[t.Key]; found.Fits(t.Source) && !written[id] {
			rows, written[id] = append(rows, quote(id)+":"+quote(found.Text)), true
		}
	}
	for _, node := range slices.Sorted(maps.Keys(c.Voices)) {
		whole, takes := `"",""`, ""
		for _, clip := range c.Voices[node] {
			if !clip.OfSeveral {
				whole = quote(clip.Path) + "," + quote(clip.Actor)
			}
			if line := p.Nodes[node].Line; line != ir.None && p.Lines[line].Extra != nil && p.Lines[line].Extra.Takes != nil {
				takes += ",[" + quote(clip.Path) + "," + quote(clip.Actor) + "," + quote(clip.Words) + "]"
			}
		}
		voices = append(voices, quote(ID(p, ir.TextKey{Node: node}))+":["+whole+takes+"]")
	}
	return []byte(`{"weft_table":` + strconv.Itoa(tableVersion) +
		`,"texts":{` + strings.Join(rows, ",\n") + `},"voices":{` + strings.Join(voices, ",\n") + "}}\n")
}

func quote(s string) string {
	quoted, _ := jsontext.AppendQuote(nil, s) // it only fails for bad UTF-8, which it replaces
	return string(quoted)
}
