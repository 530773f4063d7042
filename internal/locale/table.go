package locale

import (
	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/text"
)

// tableVersion is that of the tables that this release writes, and the newest that it reads.
const tableVersion = 1

// TablePath returns where a language's table is, from the project's root.
func TablePath(language string) string { return project.LocalesDir + "/" + language + Table }

// EmptyTable offers a language, and translates nothing.
const EmptyTable = `{"weft_table": 1}`

// readTable reads {"weft_table": 1, "texts": {ID: text}, "voices": {ID: [path, actor]}}.
// A line with several wordings has, after those, or after two empty strings, a [path, actor, words] for each.
func readTable(p *project.Project, files *Files) (ir.Catalog, diag.List) {
	f, doc, problem := source.ReadJSON(p.FS, files.Table)
	if version := doc.Get("weft_table").Float(); problem == nil && (version < 1 || version > tableVersion) {
		d := diag.Errorf(diag.Translation, "this is not a table that this release of Weft reads")
		problem = f.At(0, 0, diag.Mended(d, "make it again with weft locale pack"))
	}
	if problem != nil {
		return ir.Catalog{}, diag.List{problem}
	}
	if files.Language == Pseudo {
		return ir.Catalog{Rewrite: text.Pseudo}, nil
	}
	c, nodes := ir.Catalog{Texts: map[ir.TextKey]ir.Translation{}, Voices: map[int32][]ir.Clip{}}, nodesByID(p)
	for j := range doc.Get("texts").All {
		key, found := namedKey(j.Key)
		if !found {
			var id string
			id, key.Part = cutPart(j.Key)
			key.Node, found = nodes[id]
		}
		if found {
			c.Texts[key] = ir.Translation{Text: j.Str()}
		}
	}
	for j := range doc.Get("voices").All {
		node, found := nodes[j.Key]
		if !found || len(j.Items) < 2 {
			continue
		}
		if path := j.Items[0].Str(); path != "" {
			c.Voices[node] = []ir.Clip{{Path: path, Actor: j.Items[1].Str()}}
		}
		for _, take := range j.Items[2:] {
			if len(take.Items) == 3 {
				c.Voices[node] = append(c.Voices[node], ir.Clip{Path: take.Items[0].Str(), Actor: take.Items[1].Str(), Words: take.Items[2].Str(), OfSeveral: true})
			}
		}
	}
	return c, nil
}
