package translate

import (
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/weft/weft/internal/anchor"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/locale/catalog"
	"github.com/weft/weft/internal/text"
)

// The states of a take, as the status column of a sheet gives them.
const (
	Recorded = "recorded"
	Outdated = "outdated"
	Missing  = "missing"
)

// Tally counts the takes of a language's lines.
type Tally struct {
	Lines    int `json:"lines"`
	Recorded int `json:"recorded"`
	Outdated int `json:"outdated"`
	Missing  int `json:"missing"`
}

// Take is a line to record.
type Take struct {
	State    string `json:"state"`
	Name     string `json:"take"`
	Speaker  string `json:"speaker"`
	Words    string `json:"words"`
	Place    string `json:"place"`
	OldFile  string `json:"old_file,omitempty"` // what plays for an outdated one
	OldWords string `json:"old_words,omitempty"`
}

// Plan is a language's recording sheets as they should be now.
type Plan struct {
	Language string `json:"language"`
	Tally
	Untranslated int      `json:"untranslated"` // lines that cannot be recorded yet
	Takes        []Take   `json:"takes"`
	Unused       []string `json:"unused"`            // sound files in the language's folder that no line plays
	Crowded      []string `json:"crowded,omitempty"` // the places of lines with more wordings than can be recorded
	Unlisted     int      `json:"-"`                 // takes that the sheets on disk do not name yet

	sheets map[string]*catalog.File // by slug
}

type planner struct {
	*Project
	plan    *Plan
	takes   locale.Takes
	accept  bool
	names   map[string]bool // in use, in lower case
	repeats map[string]int  // of names, so far
	played  map[string]bool
}

// Plan matches a language's sheets and sound files to the lines. With accept, outdated takes count as good. It writes nothing.
func (p *Project) Plan(code string, accept bool) (*Plan, error) {
	language, problem := p.LanguageIndex(code)
	if problem != nil {
		return nil, problem
	}
	files := p.files(p.Languages[language])
	sheets, problems := locale.ReadSheets(p.Project, files)
	if problems != nil {
		return nil, problems
	}
	pl := planner{p, &Plan{Language: files.Language, sheets: map[string]*catalog.File{}, Takes: []Take{}, Unused: []string{}},
		locale.FindTakes(p.Project, files.Language), accept, map[string]bool{}, map[string]int{}, map[string]bool{}}
	old := catalog.Entries(sheets)
	for _, f := range sheets {
		key := strings.ToLower(strings.TrimSuffix(path.Base(f.Name), path.Ext(f.Name)))
		pl.plan.sheets[key], f.Entries = f, nil
	}
	for _, row := range old {
		pl.names[strings.ToLower(row.Take)], pl.names[strings.ToLower(row.OldTake)] = true, true
	}
	rows, used := pl.takes.ByLine(p.Project, old), map[*catalog.Entry]bool{}
	for i, t := range p.texts {
		if t.Said != nil {
			t = locale.Text{Key: ir.TextKey{Node: t.Said.Node}, Kind: "line", Source: t.Source, Node: t.Said.Node, Line: t.Said, Phrase: &t.Said.Text}
		}
		if t.Kind != "line" {
			continue
		}
		own := slices.DeleteFunc(rows[t.Node], func(row *catalog.Entry) bool { return used[row] || !anchor.Alike(row.Speaker, t.Line.Actor()) })
		if language == 0 || t.Phrase.In(language) != &t.Phrase.Source {
			pl.wordings(t, i, t.Phrase.In(language), own, used)
			continue
		}
		pl.plan.Untranslated++
		for _, row := range own {
			pl.played[pl.takes.Playing(row)] = true
		}
	}
	pl.leftOver(old, used)
	return pl.plan, nil
}

// wordings adds a row for each way that a line can be read out. T stands for text i, and old is the line's rows so far.
func (pl *planner) wordings(t locale.Text, i int, said *text.Template, old []*catalog.Entry, used map[*catalog.Entry]bool) {
	wordings, all := said.Wordings(ir.MaxTakes)
	if !said.HasForms() {
		wordings = []string{said.Spell(text.AnyValue)}
		if said.Varies {
			wordings[0] = strings.TrimSpace(wordings[0])
		}
	}
	rows := anchor.PairWords(wordings, old, func(row *catalog.Entry) string { return row.Translation })
	if !said.HasForms() && len(old) > 0 && !locale.IsOfSeveral(old[0]) { // it goes by the line, whose translation may have changed
		rows[0] = nil
		if anchor.Alike(old[0].Source, t.Source) {
			rows[0] = &old[0]
		}
	}
	for n, words := range wordings {
		var row *catalog.Entry
		if rows[n] != nil {
			row = *rows[n]
		}
		if said.HasForms() {
			t.Key = ir.TakeKey(t.Node, n+1)
		}
		if strings.ContainsFunc(words, isWordy) || row != nil {
			pl.line(&t, i, words, row)
			used[row] = true
		}
	}
	if !all {
		u := pl.Units[pl.Nodes[t.Node].Unit]
		file, offset := u.Source(int(pl.Nodes[t.Node].Offset))
		pl.plan.Crowded = append(pl.plan.Crowded, fmt.Sprintf("%s:%d", file.Name, file.Line(offset)))
	}
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// line adds the row of one wording. The name of a take stands for its words, so new words get a new name, and an outdated take is one under the old.
func (pl *planner) line(t *locale.Text, i int, words string, old *catalog.Entry) {
	actor, row := t.Line.Actor(), new(catalog.Entry)
	if old != nil {
		*row = *old
	}
	if row.Take == "" || !sameWords(row.Translation, words) {
		if pl.takes.Find(row.Take) != "" {
			row.OldTake, row.Previous = row.Take, row.Translation
		}
		row.Take = ""
	}
	state, oldFile := Missing, pl.takes.Find(row.OldTake)
	if oldFile != "" && pl.takes.Find(row.Take) == "" && (pl.accept || sameWords(row.Previous, words)) {
		row.Take = row.OldTake
	}
	if row.Take == "" {
		row.Take = pl.newName(actor, t.Node, words)
		pl.plan.Unlisted++
	}
	switch file := pl.takes.Find(row.Take); {
	case file != "":
		state, oldFile, pl.played[file] = Recorded, "", true
		pl.plan.Recorded++
	case oldFile != "":
		state, pl.played[oldFile] = Outdated, true
		pl.plan.Outdated++
	default:
		pl.plan.Missing++
	}
	if state != Outdated {
		row.OldTake, row.Previous = "", ""
	}
	pl.describeAs(row, t, i, catalog.Unjudged)
	row.Speaker, row.Translation, row.Flags = actor, words, append([]string{state}, ownFlags(row)...)
	pl.plan.Lines++
	pl.plan.Takes = append(pl.plan.Takes, Take{state, row.Take, actor, words, row.Place, oldFile, row.Previous})
	pl.add(row)
}

// ownFlags returns what someone else has written in the status column.
func ownFlags(row *catalog.Entry) []string {
	return slices.DeleteFunc(slices.Clone(row.Flags), func(flag string) bool { return flag == Recorded || flag == Outdated || flag == Missing })
}

func (pl *planner) newName(actor string, node int32, words string) string {
	base := fmt.Sprintf("%s-%08x", slug(actor), anchor.Hash(pl.Units[pl.Nodes[node].Unit].Name+"\n"+words))
	name := base
	for pl.names[name] {
		pl.repeats[base]++
		name = fmt.Sprintf("%s-%d", base, pl.repeats[base]+1)
	}
	pl.names[name] = true
	return name
}

func (pl *planner) add(row *catalog.Entry) {
	key := slug(row.Speaker)
	if pl.plan.sheets[key] == nil {
		pl.plan.sheets[key] = &catalog.File{Name: locale.SheetsDir + "/" + pl.plan.Language + "/" + key + locale.CSV}
	}
	pl.plan.sheets[key].Entries = append(pl.plan.sheets[key].Entries, row)
}

// leftOver keeps the rows of removed lines that have a take or a note, and lists the files that nothing plays.
func (pl *planner) leftOver(old []*catalog.Entry, used map[*catalog.Entry]bool) {
	for _, row := range old {
		if !used[row] && (pl.takes.Playing(row) != "" || row.Comment != "" || row.Extra != nil) {
			row.Obsolete, row.Place, row.Flags = true, "", ownFlags(row)
			pl.add(row)
		}
	}
	for _, file := range slices.Sorted(maps.Values(pl.takes)) {
		if !pl.played[file] {
			pl.plan.Unused = append(pl.plan.Unused, file)
		}
	}
}

// WriteSheets writes a plan's sheets, removes those that have no rows left, and returns the names of the former.
func (p *Project) WriteSheets(plan *Plan) ([]string, error) {
	var names, empty []string
	for _, key := range slices.Sorted(maps.Keys(plan.sheets)) {
		f := plan.sheets[key]
		if len(f.Entries) == 0 {
			empty = append(empty, f.Name)
			continue
		}
		if err := p.write(f.Name, f.CSV(catalog.Recordings)); err != nil {
			return nil, err
		}
		names = append(names, f.Name)
	}
	for _, name := range empty {
		if err := os.Remove(p.path(name)); err != nil {
			return nil, err
		}
	}
	return names, nil
}

// slug returns an actor's name as one that every system allows a file.
func slug(actor string) string {
	words := strings.FieldsFunc(strings.ToLower(strings.TrimSuffix(path.Base(actor), ".sfc")), func(r rune) bool { return !isWordy(r) })
	name := text.Prefix(strings.Join(words, "-"), 40)
	if device := strings.TrimRight(name, "0123456789"); name == "" || slices.Contains([]string{"con", "prn", "aux", "nul", "com", "lpt"}, device) {
		return strings.TrimPrefix(name+"-speaker", "-") // Windows keeps those names for itself
	}
	return name
}
