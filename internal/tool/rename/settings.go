package rename

import (
	"cmp"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/patch"
	"github.com/weft/weft/internal/tool/refs"
	"github.com/weft/weft/internal/value"
)

// record is an entry for a table of "renamed" in weft.json.
type record struct{ table, old, now string }

// records returns what old saves need to be told.
func (r *renaming) records() []record {
	_, isVariable := r.Globals[r.old.Name]
	u := r.Script(r.old.File)
	switch {
	case r.options.NoRecord:
		return nil
	case r.old.Kind == refs.Label:
		return []record{{"labels", u.Name + "#" + r.old.Name, u.Name + "#" + r.to}}
	case r.old.Kind == refs.Global && isVariable, r.old.Kind == refs.Local && r.old.Function == "":
		return []record{{"variables", r.old.Name, r.to}}
	}
	var all []record
	inWorld := r.namedByEntities()
	for _, m := range r.Moves {
		switch u := r.Script(m.From); {
		case u != nil && u.File.Name == m.From && u.Graph == nil:
			all = append(all, record{"scripts", u.Name, withoutExtension(m.To)})
		case u != nil && u.File.Name == m.From, inWorld[m.From], slices.Contains(r.Scenes(), m.From):
			all = append(all, record{"scripts", m.From, m.To})
		}
	}
	return all
}

// namedByEntities returns the files whose paths a save may hold in a component.
func (r *renaming) namedByEntities() map[string]bool {
	files := map[string]bool{}
	for _, ref := range r.refs {
		if ref.Meaning == refs.Machine || ref.Meaning == refs.Tree || ref.Command == "image" || ref.Command == "audio" {
			files[ref.Name] = true
		}
	}
	return files
}

// newStart returns what "start" must say, if the story started at a script only because of the name that it is losing.
func (r *renaming) newStart() string {
	name, _ := r.Startup() // "" if there is none
	u := r.Script(name)
	if u == nil || r.moved[u.File.Name] == "" || r.Start != "" || r.Scene != "" || len(r.ScriptNames()) == 1 {
		return ""
	}
	return withoutExtension(r.moved[u.File.Name])
}

// editSettings adds to weft.json, which it makes if there is none.
func (r *renaming) editSettings() error {
	records, start := r.records(), r.newStart()
	if len(records) == 0 && start == "" {
		return nil
	}
	file, _ := source.Read(r.FS, project.SettingsFile) // empty if there is none
	e := r.editsOf(file)
	text := cmp.Or(e.Text(), "{\n  \"renamed\": {}\n}\n")
	doc, problem := (&source.File{Name: file.Name, Text: text}).JSON()
	if problem != nil {
		return problem
	}
	settings := doc.Value()
	if start != "" {
		settings = value.SetField(settings, "start", value.OfString(start))
	}
	for _, entry := range records {
		renamed := settings.Field("renamed")
		table := r.withRecord(renamed.Field(entry.table), entry)
		settings = value.SetField(settings, "renamed", value.SetField(renamed, entry.table, table))
	}
	patched, err := patch.Apply([]byte(text), value.AppendJSON(nil, settings))
	e.Edits = []Edit{{0, len(file.Text), string(patched)}}
	return err
}

func (r *renaming) withRecord(table value.Value, entry record) value.Value {
	if table.Field(entry.now).String() == entry.old { // the name goes back to what it was
		table = value.Remove(table, value.OfString(entry.now))
	}
	if earlier, taken := table.Lookup(entry.old); taken && earlier.String() != entry.now && earlier.String() != "" {
		d := diag.Warnf(diag.SaveMoved, `"renamed" already says that %q became %q, so saves are not told of this renaming`, entry.old, earlier.String())
		d.File = project.SettingsFile
		r.Doubts = append(r.Doubts, d)
		return table
	}
	return value.SetField(table, entry.old, value.OfString(entry.now))
}
