package draft

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/internal/lazy"
)

// Script is a script file while it is written.
type Script struct {
	Name  string // with no extension
	Depth int    // of indentation

	text  strings.Builder
	lines int
	blank bool // the next line has an empty one above it
}

// Line adds a line.
func (s *Script) Line(text string) {
	if s.blank && s.text.Len() > 0 {
		s.text.WriteByte('\n')
		s.lines++
	}
	s.blank = false
	s.lines += 1 + strings.Count(text, "\n")
	s.text.WriteString(strings.Repeat("    ", s.Depth) + text + "\n")
}

// Place returns the file and number of the last line.
func (s *Script) Place() string { return s.Name + ".txt:" + strconv.Itoa(s.lines) }

// Blank leaves an empty line, unless there is one.
func (s *Script) Blank() { s.blank = true }

// Comments adds lines of comments. An empty one is an empty line.
func (s *Script) Comments(lines []string) {
	for _, line := range lines {
		if line == "" {
			s.Blank()
		} else {
			s.Line("// " + line)
		}
	}
}

// Indented adds what body writes, one level deeper.
func (s *Script) Indented(body func()) {
	s.Depth++
	body()
	s.Depth--
}

func (s *Script) String() string { return s.text.String() }

// CommentLines returns the lines of a comment's body that hold anything.
func CommentLines(body string) []string {
	var lines []string
	for line := range strings.Lines(body) {
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// scriptLike matches what Weft would read, or warn of, as something other than text: brackets, arrows, and other tools' syntax.
var scriptLike = lazy.Regexp(`[\\\[\]{}［｛→\x{f0e0}]|[-–—－ー−=][>＞]|- >| //|/\*|<[<>/a-zA-Z]`)

// Escape returns text that a line or an option shows as it is.
func Escape(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII || strings.ContainsRune(`\[]{}<>/`, r) }) {
		return text
	}
	return scriptLike().ReplaceAllStringFunc(text, func(match string) string {
		if i := strings.IndexAny(match, ">＞/"); i > 0 && match[0] != '<' {
			return match[:i] + `\` + match[i:]
		}
		return `\` + match
	})
}

var listMark = lazy.Regexp(`^\d+[.)] `)

// EscapeStart keeps the start of a line from being taken for an option, a label, a comment or a list.
func EscapeStart(line string) string {
	for _, start := range [...]string{"*", "＊", "•", "#", "＃", "//", "- ", "+ ", "~", "$ ", "=="} {
		if strings.HasPrefix(line, start) {
			return `\` + line
		}
	}
	if line != "" && line[0] <= '9' && listMark().MatchString(line) {
		i := strings.IndexAny(line, ".)")
		return line[:i] + `\` + line[i:]
	}
	return line
}

// Speaker returns what Weft would take for the speaker of a line, and where its colon is. That is -1 if there is none.
func Speaker(line string) (name string, colon int) {
	depth := 0
	for i, r := range line {
		switch {
		case i > 0 && line[i-1] == '\\':
		case r == '{':
			depth++
		case r == '}':
			depth--
		case depth == 0 && (r == '：' || r == ':' && strings.IndexFunc(line[i+1:min(len(line), i+1+utf8.UTFMax)], unicode.IsSpace) == 0):
			if len(strings.Fields(braces().ReplaceAllString(line[:i], "x"))) > 3 {
				return "", -1
			}
			return strings.TrimSpace(line[:i]), i
		}
	}
	return "", -1
}

var braces = lazy.Regexp(`\{[^}]*\}`)

// WithoutSpeaker returns a line in which no colon gives a speaker.
func WithoutSpeaker(line string) string {
	for _, colon := Speaker(line); colon >= 0; _, colon = Speaker(line) {
		line = line[:colon] + `\` + line[colon:]
	}
	return line
}

var htmlStyle = lazy.Regexp(`</?[ibu]>`)

// Styled is [Escape] for text in which <i>, <b> and <u> become styles.
func (s *Settings) Styled(text string) string {
	var out strings.Builder
	for {
		at := htmlStyle().FindStringIndex(text)
		if at == nil {
			return out.String() + Escape(text)
		}
		name := text[at[0]+1 : at[1]-1]
		if strings.HasSuffix(name, "u") {
			s.UseStyle("u")
		}
		out.WriteString(Escape(text[:at[0]]) + "{@" + name + "}")
		text = text[at[1]:]
	}
}

// InName reports whether a character may stand in one of Weft's names.
func InName(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// Names hands out names. Only variables' may differ in letter case alone. Its zero value is ready to use.
type Names struct {
	taken     map[string]int      // by lower case: the last number that was put after it
	variables map[string][]string // the spellings of each that variables have
}

// Has reports whether a name is taken.
func (n *Names) Has(name string) bool { return n.taken[strings.ToLower(name)] > 0 }

// Reserve takes names, so that they are never handed out.
func (n *Names) Reserve(names ...string) {
	if n.taken == nil {
		n.taken = map[string]int{}
	}
	for _, name := range names {
		n.taken[strings.ToLower(name)] = max(1, n.taken[strings.ToLower(name)])
	}
}

// Unique takes a name, with a number after it if it is taken already.
func (n *Names) Unique(name string) string {
	unique, key := name, strings.ToLower(name)
	for n.Has(unique) {
		n.taken[key]++
		unique = name + "_" + strconv.Itoa(n.taken[key])
	}
	n.Reserve(unique)
	return unique
}

// Variable takes a name for a variable, which is the writer's own if it can be.
func (n *Names) Variable(written string) string {
	name := Identifier(written)
	key := strings.ToLower(name)
	if name != written || n.Has(name) && (n.variables[key] == nil || slices.Contains(n.variables[key], name)) {
		return n.Unique(name)
	}
	if n.variables == nil {
		n.variables = map[string][]string{}
	}
	n.Reserve(name)
	n.variables[key] = append(n.variables[key], name)
	return name
}

// Identifier returns a name that an expression reads as one: it starts with no digit and is no operator.
func Identifier(name string) string {
	name = strings.Map(func(r rune) rune {
		if InName(r) {
			return r
		}
		return '_'
	}, name)
	switch strings.ToLower(name) {
	case "and", "or", "not", "in", "true", "false", "into", "target":
		return name + "_"
	}
	if first := []rune(name + "0")[0]; first != '_' && !unicode.IsLetter(first) {
		return "_" + name
	}
	return name
}
