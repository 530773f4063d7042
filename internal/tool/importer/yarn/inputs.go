package yarn

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/lazy"
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/importer/draft"
)

// inputs is the files of an import.
type inputs struct {
	scripts  []string
	tables   []string // CSV files, of which some may be string tables
	named    []string // those that a .yarnproject names
	language string
	wanted   map[string]draft.At // the languages for which a .yarnproject names a table
}

func isEmpty(f *source.File, problem *diag.Diagnostic) bool {
	return problem.Code == diag.Syntax && strings.TrimSpace(f.Text) == ""
}

func hasExtension(name, extension string) bool { return strings.EqualFold(path.Ext(name), extension) }

func findInputs(fsys fs.FS, name string, report *draft.Report) *inputs {
	in := &inputs{wanted: map[string]draft.At{}}
	if hasExtension(name, ".yarn") {
		in.scripts = []string{name}
		return in
	}
	var projects []string
	err := fs.WalkDir(fsys, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && file != "." && (entry.Name()[0] == '.' || entry.Name() == "node_modules" || entry.Name() == "__MACOSX"):
			return fs.SkipDir
		case entry.IsDir() || entry.Name()[0] == '.':
		case hasExtension(file, ".yarn"):
			in.scripts = append(in.scripts, file)
		case hasExtension(file, ".csv"):
			in.tables = append(in.tables, file)
		case hasExtension(file, ".yarnproject") && !strings.Contains(file, "/"):
			projects = append(projects, file)
		}
		return nil
	})
	if name == "." && len(projects) == 1 {
		name = projects[0]
	}
	if err == nil && name != "." {
		in.readProject(fsys, name, report)
	}
	if err != nil || len(in.scripts) == 0 && report.Mistakes == 0 {
		d := diag.Mended(diag.Errorf(diag.MissingFile, "there is no .yarn file here"), "for ink, name the story's main file")
		if err != nil {
			d = diag.Errorf(diag.MissingFile, "cannot read this folder: %v", err)
		}
		d.File = name
		report.Unreadable(d)
	}
	return in
}

func (in *inputs) readProject(fsys fs.FS, name string, report *draft.Report) {
	f, doc, problem := source.ReadJSON(fsys, name)
	if problem != nil {
		in.scripts = nil
		report.Unreadable(problem)
		return
	}
	matching := func(key string) func(string) bool {
		var patterns []string
		for j := range doc.Get(key).All {
			if pattern := source.Slashes(j.Str()); strings.HasPrefix(path.Clean(pattern), "..") && key == "sourceFiles" {
				report.Mistake(draft.At{File: f, Offset: int(j.Offset)}, "these files are outside the project's folder", "move them into it")
			} else {
				patterns = append(patterns, globs.Replace(regexp.QuoteMeta(strings.ToValidUTF8(pattern, ""))))
			}
		}
		return regexp.MustCompile("(?i)^(" + strings.Join(patterns, "|") + ")$").MatchString
	}
	included, excluded := matching("sourceFiles"), matching("excludeFiles")
	in.scripts = slices.DeleteFunc(in.scripts, func(file string) bool { return doc.Get("sourceFiles").Given() && !included(file) || excluded(file) })
	if base := doc.Get("baseLanguage").Str(); locale.CheckCode(base) == nil {
		in.language = base
	}
	for j := range doc.Get("localisation").All {
		if table := j.Get("strings"); table.Str() != "" && locale.Key(j.Key) != locale.Key(cmp.Or(in.language, "en")) {
			in.wanted[j.Key] = draft.At{File: f, Offset: int(table.Offset)}
			in.named = append(in.named, path.Clean(source.Slashes(table.Str())))
		}
	}
	// A table that the project names comes last, and so wins over any other of its language.
	slices.SortStableFunc(in.tables, func(a, b string) int { return min(slices.Index(in.named, a), 0) - min(slices.Index(in.named, b), 0) })
}

// globs turns a quoted pattern into a regular expression.
var globs = strings.NewReplacer(`\*\*/`, `(.*/)?`, `\*\*`, `.*`, `\*`, `[^/]*`, `\?`, `[^/]`)

// said is a line or option that has been written with a pinned id.
type said struct {
	node    *node
	place   string // in its script
	line    *line
	speaker string // as the script has it; "" for an option
}

var tablePlaceholder = lazy.Regexp(`\{\d{1,3}\}`)

// translate turns the string tables into translations.
func (s *story) translate(fsys fs.FS, in *inputs) {
	byLanguage := map[string]*draft.Translation{}
	for _, name := range in.tables {
		s.readTable(fsys, name, func(at draft.At, language, id, text string) {
			key := locale.Key(language)
			if key == locale.Key(cmp.Or(in.language, "en")) || strings.TrimSpace(text) == "" {
				return
			}
			if locale.CheckCode(language) != nil {
				s.report.Differs(at, fmt.Sprintf("%q is not a language code, so this translation is left out", language), "codes look like ja, de or pt-BR")
				return
			}
			if byLanguage[key] == nil {
				byLanguage[key] = &draft.Translation{Language: locale.FromGettext(language), Texts: map[string]string{}}
				s.project.Translations = append(s.project.Translations, byLanguage[key])
			}
			for _, line := range s.written[strings.TrimPrefix(id, "line:")] {
				s.translateLine(at, line, text, byLanguage[key].Texts)
			}
		})
	}
	for language, at := range in.wanted {
		if byLanguage[locale.Key(language)] == nil {
			s.report.Differs(at, "no string table for "+language+" was found in the project's folder, so that language is left out", "export its table as CSV into the folder")
		}
	}
}

func (s *story) translateLine(at draft.At, to *said, text string, texts map[string]string) {
	text = tablePlaceholder().ReplaceAllStringFunc(strings.TrimSpace(text), func(written string) string {
		if i, _ := strconv.Atoi(strings.Trim(written, "{}")); i < len(to.line.values) {
			return placeholder(i)
		}
		return written
	})
	text = (&speller{story: s, node: to.node, commands: new(int)}).markup(at, text, to.line.values)
	if name, colon := draft.Speaker(text); to.speaker != "" && colon >= 0 {
		text = strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(text[colon:], ":"), "："))
		texts["speaker|"+to.speaker] = name
	}
	texts[to.place] = text
}

// readTable calls row with each row of a CSV file, if that is a string table.
func (s *story) readTable(fsys fs.FS, name string, row func(at draft.At, language, id, text string)) {
	f, problem := source.Read(fsys, name)
	reader, columns := findHeadings(f.Text)
	if reader == nil {
		return
	}
	if problem != nil {
		s.report.Differs(draft.At{File: f}, "this string table is left out: "+problem.Message, problem.Mend)
		return
	}
	for int(reader.InputOffset()) < len(strings.TrimRight(f.Text, "\n")) {
		at := draft.At{File: f, Offset: int(reader.InputOffset())}
		cells, err := reader.Read()
		if err != nil {
			s.report.Differs(at, "the quotes in this row do not match, so the rest of the table is left out", "put a cell that holds a quote in quotes, and write the quote twice")
			return
		}
		if len(cells) > slices.Max(columns) {
			row(at, strings.TrimSpace(cells[columns[0]]), strings.TrimSpace(cells[columns[1]]), cells[columns[2]])
		}
	}
}

// findHeadings returns a reader that has passed a string table's headings, and where its language, id and text are. It gives nil for any other file.
func findHeadings(text string) (*csv.Reader, []int) {
	const rowsAbove = 20
	for _, comma := range ",;\t" {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord = comma, -1
		for range rowsAbove {
			headings, _ := reader.Read() // a row that cannot be read is not the headings
			var columns []int
			for _, want := range [...]string{"language", "id", "text"} {
				columns = append(columns, slices.IndexFunc(headings, func(h string) bool { return strings.EqualFold(strings.TrimSpace(h), want) }))
			}
			if slices.Min(columns) >= 0 {
				return reader, columns
			}
		}
	}
	return nil, nil
}
