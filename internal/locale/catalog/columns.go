package catalog

import (
	"slices"
	"strings"
	"unicode"
)

// Column is a column of a CSV file.
type Column struct {
	Heading  string
	Required bool
	get      func(*Entry) string
	set      func(*Entry, string)
}

func textColumn(heading string, required bool, field func(*Entry) *string) Column {
	return Column{heading, required, func(e *Entry) string { return *field(e) }, func(e *Entry, s string) { *field(e) = s }}
}

// wordColumn is for cells in which spaces at the ends mean nothing.
func wordColumn(heading string, required bool, field func(*Entry) *string) Column {
	c := textColumn(heading, required, field)
	c.set = func(e *Entry, s string) { *field(e) = strings.TrimSpace(s) }
	return c
}

var (
	idColumn      = wordColumn("id", true, func(e *Entry) *string { return &e.ID })
	sourceColumn  = textColumn("source", true, func(e *Entry) *string { return &e.Source })
	commentColumn = textColumn("comment", false, func(e *Entry) *string { return &e.Comment })
	placeColumn   = wordColumn("place", false, func(e *Entry) *string { return &e.Place })
	anchorColumn  = wordColumn("anchor", false, func(e *Entry) *string { return &e.Anchor })
	statusColumn  = Column{"status", false, status, setStatus}
	contextColumn = Column{"context", false, func(e *Entry) string { return strings.Join(e.Context, "\n") }, func(*Entry, string) {}}
)

// Translations is the columns of a translation file.
var Translations = []Column{
	idColumn,
	wordColumn("speaker", false, func(e *Entry) *string { return &e.Speaker }),
	sourceColumn,
	textColumn("translation", true, func(e *Entry) *string { return &e.Translation }),
	statusColumn, commentColumn,
	textColumn("previous source", false, func(e *Entry) *string { return &e.Previous }),
	contextColumn, placeColumn, anchorColumn,
}

// Recordings is the columns of a recording sheet.
var Recordings = []Column{
	wordColumn("take", true, func(e *Entry) *string { return &e.Take }),
	wordColumn("speaker", true, func(e *Entry) *string { return &e.Speaker }),
	textColumn("words", true, func(e *Entry) *string { return &e.Translation }),
	statusColumn, commentColumn, contextColumn,
	wordColumn("old take", false, func(e *Entry) *string { return &e.OldTake }),
	textColumn("old words", false, func(e *Entry) *string { return &e.Previous }),
	placeColumn, idColumn, sourceColumn, anchorColumn,
}

func status(e *Entry) string {
	words := slices.Clone(e.Flags)
	if e.Review {
		words = slices.Insert(words, 0, "review")
	}
	if e.Obsolete {
		words = slices.Insert(words, 0, "obsolete")
	}
	return strings.Join(words, ", ")
}

func setStatus(e *Entry, cell string) {
	for word := range strings.SplitSeq(cell, ",") {
		word = strings.TrimSpace(word)
		switch strings.ToLower(word) {
		case "":
		case "review", "fuzzy":
			e.Review = true
		case "obsolete":
			e.Obsolete = true
		default:
			e.Flags = append(e.Flags, word)
		}
	}
}

// unsafe reports whether a spreadsheet would take a cell for a formula, a number, a date or a truth value.
// Apostrophes before it are passed over, so that guarding a cell can always be undone.
func unsafe(cell string) bool {
	cell = strings.TrimSpace(strings.TrimLeft(cell, "'"))
	if cell == "" {
		return false
	}
	return strings.ContainsRune("=+-@＝＋－＠", []rune(cell[:min(len(cell), 4)])[0]) ||
		strings.EqualFold(cell, "true") || strings.EqualFold(cell, "false") ||
		!strings.ContainsFunc(cell, unicode.IsLetter) && strings.ContainsFunc(cell, unicode.IsDigit)
}

// guard puts an apostrophe before a cell that a spreadsheet would not leave as text.
func guard(cell string) string {
	if unsafe(cell) {
		return "'" + cell
	}
	return cell
}

func unguard(cell string) string {
	if strings.HasPrefix(cell, "'") && unsafe(cell) {
		return cell[1:]
	}
	return cell
}
