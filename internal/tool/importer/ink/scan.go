package ink

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/importer/draft"
)

// blanked takes the place of each byte of a comment, so that offsets stay true. No text file holds it.
const blanked = "\x00"

const spaces = " \t" + blanked

type comment struct {
	offset, end int
	lines       []string
}

// scanner reads a file from which the comments have been taken. ink finds those first, even inside a string.
type scanner struct {
	source     *source.File
	text       string
	pos        int
	comments   []comment // those not yet handed out
	commentEnd int       // of the last that was
}

func newScanner(f *source.File) scanner {
	s, text := scanner{source: f}, []byte(f.Text)
	for i := 0; i+1 < len(text); i++ {
		if text[i] != '/' || text[i+1] != '/' && text[i+1] != '*' {
			continue
		}
		closer := "\n"
		if text[i+1] == '*' {
			closer = "*/"
		}
		body, _, closed := strings.Cut(f.Text[i+2:], closer)
		end := i + 2 + len(body)
		if closed && closer == "*/" {
			end += len(closer)
		}
		s.comments = append(s.comments, comment{i, end, draft.CommentLines(body)})
		for ; i < end; i++ {
			if text[i] != '\n' {
				text[i] = blanked[0]
			}
		}
		i--
	}
	s.text = string(text)
	return s
}

func (s *scanner) at() draft.At { return draft.At{File: s.source, Offset: s.pos} }

func (s *scanner) rest() string { return s.text[s.pos:] }

func (s *scanner) sees(prefix string) bool { return strings.HasPrefix(s.rest(), prefix) }

func (s *scanner) skipSpaces() { s.pos = len(s.text) - len(strings.TrimLeft(s.rest(), spaces)) }

func (s *scanner) skipLines() { s.pos = len(s.text) - len(strings.TrimLeft(s.rest(), spaces+"\n")) }

// take passes spaces and then a prefix, or else nothing.
func (s *scanner) take(prefix string) bool {
	start := s.pos
	s.skipSpaces()
	if s.sees(prefix) {
		s.pos += len(prefix)
		return true
	}
	s.pos = start
	return false
}

// takeDash passes a dash that starts no arrow.
func (s *scanner) takeDash() bool {
	return !strings.HasPrefix(strings.TrimLeft(s.rest(), spaces), "->") && s.take("-")
}

func (s *scanner) atLineEnd() bool {
	rest := strings.TrimLeft(s.rest(), spaces)
	return rest == "" || rest[0] == '\n'
}

func (s *scanner) lineEnd() int {
	if i := strings.IndexByte(s.rest(), '\n'); i >= 0 {
		return s.pos + i
	}
	return len(s.text)
}

// restOfLine passes and returns what is left of the line.
func (s *scanner) restOfLine() string {
	start := s.pos
	s.pos = s.lineEnd()
	return strings.Trim(s.text[start:s.pos], spaces)
}

func inName(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// name passes spaces and a name, which may start with digits. It returns "" and passes nothing if there is none.
func (s *scanner) name() string {
	start := s.pos
	s.skipSpaces()
	from := s.pos
	for s.pos < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.rest())
		if !inName(r) {
			break
		}
		s.pos += size
	}
	if name := s.text[from:s.pos]; strings.Trim(name, "0123456789") != "" {
		return name
	}
	s.pos = start
	return ""
}

// keyword passes a name if it is that word.
func (s *scanner) keyword(word string) bool {
	start := s.pos
	if s.name() == word {
		return true
	}
	s.pos = start
	return false
}

// path passes names with dots between them.
func (s *scanner) path() string {
	path := s.name()
	for path != "" {
		start := s.pos
		next := ""
		if s.take(".") {
			next = s.name()
		}
		if next == "" {
			s.pos = start
			break
		}
		path += "." + next
	}
	return path
}

// remarks passes blank lines, and returns them with the comments up to the end of the next line that holds anything.
func (s *scanner) remarks() remark {
	var r remark
	for {
		start := s.pos
		empty := s.atLineEnd()
		if len(s.comments) > 0 {
			for end := s.lineEnd(); len(s.comments) > 0 && s.comments[0].offset < end; s.comments = s.comments[1:] {
				r, s.commentEnd = append(r, s.comments[0].lines...), s.comments[0].end
			}
		}
		s.skipSpaces()
		if !empty || s.pos == len(s.text) {
			return r
		}
		if (start == 0 || s.text[start-1] == '\n') && !strings.Contains(s.text[start:s.pos], blanked) && start >= s.commentEnd {
			r = append(r, "")
		}
		s.pos++
	}
}
