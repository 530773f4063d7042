package catalog

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/lazy"
	"github.com/weft/weft/internal/source"
)

// formulaError matches what spreadsheets save in place of text that they took for a formula, in any of their languages.
// Most are # and capitals with ? or ! after them, such as #NOM? and #¡VALOR!. LibreOffice also has a word and a number, such as Err:508.
var formulaError = lazy.Regexp(`^(#[¿¡]?[\p{Lu}\p{Lo}\p{M}][\p{Lu}\p{Lo}\p{M}0-9/._ ]*[?!]|#(N/[ADB]|NV|Н/Д)|(Err|Fehler|Erreur|Error|Erro|Errore|Fout|Błąd|Chyba|Ошибка|エラー|错误|錯誤) ?: ?5\d\d)$`)

type csvReader struct {
	*csv.Reader
	file     *File
	text     *source.File
	layout   []*Column // for each heading; nil for one that someone has added
	problems diag.List
}

// ReadCSV reads a file with those columns, in any order, and with commas, semicolons or tabs between cells.
func ReadCSV(fsys fs.FS, name string, columns []Column) (*File, diag.List) {
	text, problem := open(fsys, name)
	r := &csvReader{file: &File{Name: name}, text: text}
	switch {
	case problem != nil && problem.Code == diag.Syntax:
		return r.file, diag.List{diag.Mended(problem, `save it as "CSV UTF-8"`)}
	case problem != nil:
		return r.file, diag.List{problem}
	case strings.TrimSpace(text.Text) == "":
		return r.file, nil
	}
	if r.findHeadings(columns) {
		r.rows()
	}
	return r.file, r.problems
}

func (r *csvReader) fail(offset int, mend, format string, args ...any) {
	if len(r.problems) < maxProblems {
		r.problems = append(r.problems, r.text.At(offset, 1, diag.Mended(diag.Errorf(diag.Syntax, format, args...), mend)))
	}
}

func find(columns []Column, heading string) *Column {
	heading = strings.ToLower(oneLine(strings.ReplaceAll(heading, "_", " ")))
	if i := slices.IndexFunc(columns, func(c Column) bool { return c.Heading == heading }); i >= 0 {
		return &columns[i]
	}
	return nil
}

// findHeadings leaves the reader after the first row that has every required heading. That row also tells the separator.
func (r *csvReader) findHeadings(columns []Column) bool {
	const rowsAbove = 50
	var fewest []string
	for _, comma := range ",;\t" {
		r.Reader = csv.NewReader(strings.NewReader(r.text.Text))
		r.Comma, r.FieldsPerRecord, r.LazyQuotes = comma, -1, true
		var above [][]string
		for row, err := r.Read(); err == nil && len(above) < rowsAbove; row, err = r.Read() {
			var missing []string
			r.layout = make([]*Column, len(row))
			for i, heading := range row {
				r.layout[i] = find(columns, heading)
			}
			for i, c := range columns {
				if c.Required && !slices.Contains(r.layout, &columns[i]) {
					missing = append(missing, fmt.Sprintf("%q", c.Heading))
				}
			}
			if missing == nil {
				r.file.preamble, r.file.comma, r.LazyQuotes = above, comma, false
				for _, heading := range row {
					r.file.headings = append(r.file.headings, strings.TrimSpace(heading))
				}
				// Typed by hand, with a space after each separator. Otherwise a space there is the translator's.
				r.TrimLeadingSpace = comma != '\t' && strings.HasPrefix(row[len(row)-1], " ")
				return r.distinct()
			}
			above = append(above, row)
			if fewest == nil || len(missing) < len(fewest) {
				fewest = missing
			}
		}
	}
	r.fail(0, "keep the headings as Weft wrote them, with commas, semicolons or tabs between cells", "there is no column headed %s", strings.Join(fewest, " or "))
	return false
}

func (r *csvReader) distinct() bool {
	for i, c := range r.layout {
		if c != nil && slices.Index(r.layout, c) < i {
			r.fail(int(r.InputOffset())-1, "rename or delete one of them", "two columns are headed %q", c.Heading)
			return false
		}
	}
	return true
}

func (r *csvReader) rows() {
	r.ReuseRecord = true
	keys := extraKeys(r.file.headings)
	for {
		at := int(r.InputOffset())
		at = len(r.text.Text) - len(strings.TrimLeft(r.text.Text[at:], "\n"))
		row, err := r.Read()
		switch {
		case errors.Is(err, io.EOF):
			return
		case err != nil:
			r.fail(at, "put a cell that holds a quote in quotes, and write the quote twice; or the file was cut short", "the quotes in this row do not match")
			return // where the next row starts is anyone's guess
		case blank(row) || slices.Equal(row, r.file.headings):
		case len(row) > len(keys) && !blank(row[len(keys):]):
			r.fail(at, fmt.Sprintf("put a cell that holds %q in quotes", r.Comma), "this row has %d cells, and there are %d headings", len(row), len(keys))
		default:
			r.row(at, row[:min(len(row), len(keys))], keys)
		}
	}
}

func blank(row []string) bool {
	return !slices.ContainsFunc(row, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

// extraKeys names each column for [Entry.Extra], even one whose heading is empty or repeated.
func extraKeys(headings []string) []string {
	keys, taken := slices.Clone(headings), map[string]bool{"": true}
	for i, key := range keys {
		if taken[key] {
			keys[i] = fmt.Sprintf("column %d", i+1)
		}
		taken[key] = true
	}
	return keys
}

func (r *csvReader) row(at int, row, keys []string) {
	e := &Entry{File: r.text, Offset: at}
	for i, cell := range row {
		if c := r.layout[i]; c != nil {
			c.set(e, unguard(cell))
		} else if cell != "" {
			if e.Extra == nil {
				e.Extra = map[string]string{}
			}
			e.Extra[keys[i]] = unguard(cell)
		}
	}
	switch {
	case spoilt(e):
		r.fail(at, "type it again, with an apostrophe before it", "the spreadsheet took this translation for a formula, and saved %s", e.Translation)
	case e.Source == "" && e.ID == "":
		e.ID, e.Source, e.Obsolete = "note", "(a row with no source)", true
		fallthrough
	default:
		r.file.Entries = append(r.file.Entries, e)
	}
}

// spoilt reports whether a spreadsheet has put an error in place of a translation. A line that starts with # itself, as a hashtag does, may be translated so.
func spoilt(e *Entry) bool {
	text := strings.TrimSpace(e.Translation)
	if !strings.HasPrefix(text, "#") && !strings.Contains(text, ":") || text == strings.TrimSpace(e.Source) {
		return false
	}
	return formulaError().MatchString(text) && !strings.HasPrefix(strings.TrimPrefix(e.Source, `\`), "#")
}

// CSV returns the file as spreadsheets open it: UTF-8 with a byte-order mark. One that was read keeps its separator and the order of its columns.
func (f *File) CSV(columns []Column) []byte {
	headings := slices.Clone(f.headings)
	for i, c := range columns {
		if !slices.ContainsFunc(headings, func(have string) bool { return find(columns, have) == &columns[i] }) {
			headings = append(headings, c.Heading)
		}
	}
	keys, added := extraKeys(headings), map[string]string{}
	for _, e := range f.Entries {
		maps.Copy(added, e.Extra)
	}
	for _, key := range slices.Sorted(maps.Keys(added)) {
		if !slices.Contains(keys, key) {
			headings, keys = append(headings, key), append(keys, key)
		}
	}
	layout := make([]*Column, len(headings))
	for i, heading := range headings {
		layout[i] = find(columns, heading)
	}

	out := bytes.NewBufferString("\uFEFF")
	w := csv.NewWriter(out)
	w.Comma, w.UseCRLF = cmp.Or(f.comma, ','), true
	rows := append(slices.Clone(f.preamble), headings)
	for _, e := range f.Entries {
		row := make([]string, len(layout))
		for i, c := range layout {
			row[i] = e.Extra[keys[i]]
			if c != nil {
				row[i] = c.get(e)
			}
			row[i] = guard(row[i])
		}
		rows = append(rows, row)
	}
	_ = w.WriteAll(rows) // a buffer takes everything
	return out.Bytes()
}
