package catalog

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// PO returns the file as gettext's. Title and language go into the header, if it has none yet.
func (f *File) PO(title, language string) []byte {
	var w poWriter
	w.entry(f.poHeader(title, language))
	written := make(map[[2]string]int, len(f.Entries))
	for _, e := range f.Entries {
		w.WriteByte('\n')
		unique := *e
		for n := 2; written[[2]string{unique.ID, e.Source}] > 0; n++ { // gettext refuses a repeat, even an obsolete one
			n = max(n, written[[2]string{e.ID, e.Source}]+1)
			unique.ID, written[[2]string{e.ID, e.Source}] = fmt.Sprintf("%s~%d", e.ID, n), n
		}
		written[[2]string{unique.ID, e.Source}] = 1
		w.entry(&unique)
	}
	return w.Bytes()
}

func (f *File) poHeader(title, language string) *Entry {
	header := *cmp.Or(f.header, new(Entry))
	var fields []string
	for line := range strings.Lines(header.Translation) {
		if !strings.HasPrefix(line, "Content-Type:") { // whatever it was, the file is now UTF-8
			fields = append(fields, strings.TrimSuffix(line, "\n"))
		}
	}
	for _, field := range [...][2]string{
		{"Project-Id-Version", oneLine(cmp.Or(title, "story"))}, {"PO-Revision-Date", ""}, {"Last-Translator", ""}, {"Language-Team", ""},
		{"Language", strings.ReplaceAll(language, "-", "_")}, {"MIME-Version", "1.0"}, {"Content-Transfer-Encoding", "8bit"},
	} {
		if !slices.ContainsFunc(fields, func(have string) bool { return strings.HasPrefix(have, field[0]+":") }) {
			fields = append(fields, field[0]+": "+field[1])
		}
	}
	at := slices.IndexFunc(fields, func(field string) bool { return strings.HasPrefix(field, "Content-Transfer-Encoding:") })
	header.Translation = strings.Join(slices.Insert(fields, at, "Content-Type: text/plain; charset=UTF-8"), "\n") + "\n"
	return &header
}

func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }

type poWriter struct{ bytes.Buffer }

func (w *poWriter) comment(mark, text string) {
	w.WriteString(strings.TrimRight(mark+" "+text, " "))
	w.WriteByte('\n')
}

func (w *poWriter) entry(e *Entry) {
	comment := e.Comment
	for _, heading := range slices.Sorted(maps.Keys(e.Extra)) { // from a CSV file's own columns
		comment = strings.TrimPrefix(comment+"\n"+heading+": "+e.Extra[heading], "\n")
	}
	if comment != "" {
		for line := range strings.SplitSeq(comment, "\n") {
			w.comment("#", line)
		}
	}
	if e.Speaker != "" {
		w.comment("#. speaker:", oneLine(e.Speaker))
	}
	for _, line := range e.Context {
		w.comment("#.", oneLine(line))
	}
	if e.Anchor != "" {
		w.comment("#. "+anchorNote, oneLine(e.Anchor))
	}
	if e.Place != "" && !e.Obsolete {
		w.comment("#:", oneLine(e.Place))
	}
	if flags := e.Flags; e.Review || flags != nil {
		if e.Review {
			flags = append([]string{"fuzzy"}, flags...)
		}
		w.comment("#,", oneLine(strings.Join(flags, ", ")))
	}
	prefix, previous := "", "#| "
	if e.Obsolete {
		prefix, previous = "#~ ", "#~| "
	}
	if e.Previous != "" {
		w.field(previous, "msgid", e.Previous)
	}
	if e.ID != "" {
		w.field(prefix, "msgctxt", e.ID)
	}
	w.field(prefix, "msgid", e.Source)
	w.field(prefix, "msgstr", e.Translation)
}

// field writes a keyword and its string, breaking it only after its own line breaks.
func (w *poWriter) field(prefix, keyword, s string) {
	w.WriteString(prefix + keyword + ` "`)
	if strings.Contains(strings.TrimSuffix(s, "\n"), "\n") {
		w.WriteString("\"\n" + prefix + `"`)
	}
	for i := range len(s) {
		switch c := s[i]; {
		case c == '\n':
			w.WriteString(`\n`)
			if i+1 < len(s) {
				w.WriteString("\"\n" + prefix + `"`)
			}
		case c == '"' || c == '\\':
			w.Write([]byte{'\\', c})
		case c == '\t':
			w.WriteString(`\t`)
		case c < ' ':
			fmt.Fprintf(w, `\%03o`, c)
		default:
			w.WriteByte(c)
		}
	}
	w.WriteString("\"\n")
}
