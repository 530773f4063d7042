package catalog

import (
	"io/fs"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
)

// anchorNote starts the extracted comment that holds an entry's anchor.
const anchorNote = "anchor:"

// ReadPO reads a gettext file. An entry with a mistake is left out.
func ReadPO(fsys fs.FS, name string) (*File, diag.List) {
	text, problem := open(fsys, name)
	r := poReader{file: &File{Name: name}, text: text, entry: new(Entry)}
	if problem != nil {
		return r.file, diag.List{problem}
	}
	for line := range strings.Lines(text.Text) {
		r.line(strings.TrimSpace(line))
		r.at += len(line)
	}
	r.finish()
	return r.file, r.problems
}

// The keywords of an entry, in the order that they must come in.
const (
	noKeyword = iota
	msgctxt
	msgid
	msgstr
)

type poReader struct {
	file     *File
	text     *source.File
	problems diag.List
	at       int // the offset of the line

	entry    *Entry
	reached  int // the entry's last keyword
	broken   bool
	comments []string
	into     *string  // what a line that is only a string goes on with
	pieces   []string // of that string
}

func (r *poReader) fail(message, mend string) {
	if !r.broken && len(r.problems) < maxProblems {
		r.problems = append(r.problems, r.text.At(r.at, 1, diag.Mended(diag.Errorf(diag.Syntax, "%s", message), mend)))
	}
	r.broken = true
}

// begin ends the string that is being read, and starts another.
func (r *poReader) begin(into *string) {
	if r.into != nil {
		*r.into = strings.Join(r.pieces, "")
	}
	r.into, r.pieces = into, r.pieces[:0]
}

func (r *poReader) finish() {
	r.begin(nil)
	e := r.entry
	e.Comment = strings.Join(r.comments, "\n")
	if r.reached == msgctxt || r.reached == msgid {
		at := r.at
		r.at = e.Offset
		r.fail("this entry has no msgstr", `add msgstr "" below it; if this is the last entry, the file may have been cut short`)
		r.at = at
	}
	switch {
	case r.broken:
	case r.reached == noKeyword: // comments at the end of the file
		if e.Comment != "" {
			e.ID, e.Source, e.Obsolete = "note", "(a comment at the end of the file)", true
			r.file.Entries = append(r.file.Entries, e)
		}
	case e.ID == "" && e.Source == "" && r.file.header == nil:
		r.file.header = e
	default:
		r.file.Entries = append(r.file.Entries, e)
	}
	r.entry, r.reached, r.broken, r.comments = new(Entry), noKeyword, false, r.comments[:0]
}

func (r *poReader) line(s string) {
	s, obsolete := strings.CutPrefix(s, "#~")
	if obsolete && strings.HasPrefix(s, "|") {
		s = "#" + s
	}
	s = strings.TrimSpace(s)
	switch {
	case s == "":
	case s[0] == '#':
		if r.reached == msgstr {
			r.finish()
		}
		r.comment(s[1:])
	case s[0] == '"':
		r.quoted(s)
	default:
		r.keyword(s)
		r.entry.Obsolete = obsolete
	}
}

func (r *poReader) comment(s string) {
	e, rest := r.entry, strings.TrimSpace(s[min(1, len(s)):])
	switch {
	case strings.HasPrefix(s, ":"):
		e.Place = rest
	case strings.HasPrefix(s, "."):
		if stored, ok := strings.CutPrefix(rest, anchorNote); ok {
			e.Anchor = strings.TrimSpace(stored)
		} else if speaker, ok := strings.CutPrefix(rest, "speaker:"); ok {
			e.Speaker = strings.TrimSpace(speaker)
		}
	case strings.HasPrefix(s, ","):
		for flag := range strings.SplitSeq(rest, ",") {
			flag = strings.TrimSpace(flag)
			if flag == "fuzzy" {
				e.Review = true
			} else if flag != "" {
				e.Flags = append(e.Flags, flag)
			}
		}
	case strings.HasPrefix(s, "|"):
		if word, value := cutKeyword(rest); word == "msgid" {
			r.begin(&e.Previous)
			rest = value
		} else if word == "msgctxt" {
			r.begin(&e.PreviousID)
			rest = value
		} else if word != "" {
			r.begin(new(string))
			rest = value
		}
		if rest != "" {
			r.quoted(rest)
		}
	default:
		r.comments = append(r.comments, strings.TrimPrefix(s, " "))
	}
}

func cutKeyword(s string) (word, rest string) {
	end := strings.IndexAny(s, " \t\"")
	if end < 0 {
		return s, ""
	}
	return s[:end], strings.TrimSpace(s[end:])
}

func (r *poReader) keyword(s string) {
	word, rest := cutKeyword(s)
	switch {
	case word == "msgctxt" || word == "msgid":
		step := msgctxt
		if word == "msgid" {
			step = msgid
		}
		if r.reached >= step {
			r.finish()
		}
		r.reached = step
		if step == msgid {
			r.begin(&r.entry.Source)
		} else {
			r.begin(&r.entry.ID)
		}
	case word == "msgstr":
		if r.reached != msgid {
			r.fail("this msgstr follows no msgid", "an entry has one msgid, and then one msgstr")
		}
		r.begin(&r.entry.Translation)
		r.reached = msgstr
	case word == "msgid_plural" || strings.HasPrefix(word, "msgstr["):
		r.fail("Weft does not use gettext's plural entries", `write one msgstr, with {@plural n one="…" other="…"} in it`)
		r.reached = msgstr
		return
	case strings.HasPrefix(s, "<<<<<<<") || strings.HasPrefix(s, "=======") || strings.HasPrefix(s, ">>>>>>>"):
		r.fail("this is the mark of a merge conflict", "keep one side, and delete the marks")
		return
	default:
		r.fail("this line is not part of a PO file", "each line starts with msgctxt, msgid, msgstr, a quote or #")
		return
	}
	r.entry.File, r.entry.Offset = r.text, r.at
	r.quoted(rest)
}

// quoted reads the strings on a line.
func (r *poReader) quoted(s string) {
	for {
		if !strings.HasPrefix(s, `"`) || r.into == nil {
			r.fail("a string in straight quotes must follow msgctxt, msgid or msgstr", `write it like msgstr "text", and \" for a quote inside it`)
			return
		}
		end := 1
		for ; end < len(s) && s[end] != '"'; end++ {
			if s[end] == '\\' {
				end++
			}
		}
		if end >= len(s) {
			r.fail("this string is never closed", `end it with a straight quote, "`)
			return
		}
		piece, ok := unescape(s[1:end])
		if !ok {
			r.fail("this string has a backslash that means nothing in a PO file", `write \\ for the backslash itself`)
		}
		r.pieces, s = append(r.pieces, piece), strings.TrimSpace(s[end+1:])
		if s == "" {
			return
		}
		if s[0] != '"' {
			r.fail("there is more after the closing quote", `write \" for a quote inside the text`)
			return
		}
	}
}

// unescape reads C's escapes, as gettext does. An octal one has up to three digits, and a hexadecimal one up to two.
func unescape(s string) (string, bool) {
	var out []byte
	for i := strings.IndexByte(s, '\\'); i >= 0; i = strings.IndexByte(s, '\\') {
		out, s = append(out, s[:i]...), s[i:]
		if b, size := byteEscape(s); size > 0 {
			out, s = append(out, b), s[size:]
			continue
		}
		r, _, rest, err := strconv.UnquoteChar(s, '"')
		if err != nil {
			return "", false
		}
		out, s = utf8.AppendRune(out, r), rest
	}
	if out == nil {
		return s, true
	}
	s = string(out) + s
	return s, utf8.ValidString(s)
}

// byteEscape reads an escape that Go spells otherwise or not at all. Size is 0 if s starts with none.
func byteEscape(s string) (b byte, size int) {
	if strings.HasPrefix(s, `\'`) || strings.HasPrefix(s, `\?`) {
		return s[1], 2
	}
	start, base, digits := 1, 8, "01234567"
	if strings.HasPrefix(s, `\x`) {
		start, base, digits = 2, 16, "0123456789abcdefABCDEF"
	}
	longest := s[start:min(len(s), 4)]
	size = start + len(longest) - len(strings.TrimLeft(longest, digits))
	n, err := strconv.ParseUint(s[start:size], base, 8)
	if err != nil {
		return 0, 0
	}
	return byte(n), size
}
