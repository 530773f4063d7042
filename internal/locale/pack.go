//go:build !js && !weft_page

package locale

import (
	"maps"
	"slices"

	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/jsonout"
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

// table writes what [readTable] reads, with a row to a line.
func table(p *project.Project, texts []Text, c *ir.Catalog) []byte {
	var w jsonout.Writer
	row := func(id string) {
		w.Buf = w.Item()
		w.EndLine()
		w.Member(id)
	}
	w.Object()
	w.Key("weft_table").Int(tableVersion)
	w.Key("texts").Object()
	written := map[string]bool{}
	for _, t := range texts {
		if id, found := ID(p, t.Key), c.Texts[t.Key]; found.Fits(t.Source) && !written[id] {
			written[id] = true
			row(id)
			w.String(found.Text)
		}
	}
	w.EndObject()
	w.Key("voices").Object()
	for _, node := range slices.Sorted(maps.Keys(c.Voices)) {
		line := p.Nodes[node].Line
		row(ID(p, ir.TextKey{Node: node}))
		writeClips(&w, c.Voices[node], line != ir.None && p.Lines[line].Extra != nil && p.Lines[line].Extra.Takes != nil)
	}
	w.EndObject()
	w.EndObject()
	w.EndLine()
	return w.Buf
}

func writeClips(w *jsonout.Writer, clips []ir.Clip, hasTakes bool) {
	var whole ir.Clip
	for _, clip := range clips {
		if !clip.OfSeveral {
			whole = clip
		}
	}
	w.List()
	w.String(whole.Path)
	w.String(whole.Actor)
	if hasTakes {
		for _, clip := range clips {
			w.Strings([]string{clip.Path, clip.Actor, clip.Words})
		}
	}
	w.EndList()
}
