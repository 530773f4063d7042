package draft

import (
	"strings"

	"github.com/weft/weft/internal/lazy"
)

// Library is Weft functions that stand for what another language has built in. An import writes only those that it uses.
type Library struct {
	parts []libraryPart
	used  map[string]bool
}

type libraryPart struct{ name, text string }

var (
	declared = lazy.Regexp(`\[(?:function|var|define) (\w+)`)
	word     = lazy.Regexp(`\w+`)
)

// NewLibrary reads a script in which empty lines part the declarations.
func NewLibrary(script string) *Library {
	l := &Library{used: map[string]bool{}}
	for text := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(script, "\r", "")), "\n\n") {
		l.parts = append(l.parts, libraryPart{declared().FindStringSubmatch(text)[1], text})
	}
	return l
}

// Names returns the names that the library declares.
func (l *Library) Names() []string {
	names := make([]string, len(l.parts))
	for i, part := range l.parts {
		names[i] = part.name
	}
	return names
}

// Use notes that a name is needed, along with all that its declaration uses, and returns it.
func (l *Library) Use(name string) string {
	if l.used[name] {
		return name
	}
	l.used[name] = true
	for _, part := range l.parts {
		if part.name == name {
			for _, other := range word().FindAllString(part.text[declared().FindStringIndex(part.text)[1]:], -1) {
				l.Use(other)
			}
		}
	}
	return name
}

// Uses reports whether a name is needed.
func (l *Library) Uses(name string) bool { return l.used[name] }

// Call is a call of one of the library's functions.
func (l *Library) Call(name string, args ...Expr) Expr { return Call(l.Use(name), args...) }

// Write adds the declarations that are needed to a script.
func (l *Library) Write(s *Script) {
	for _, part := range l.parts {
		if l.used[part.name] {
			s.Blank()
			s.Line(part.text)
		}
	}
}

// ReservedFunctions is the names that a story's own function cannot keep: in brackets they are commands, or an import's output calls Weft's function of that name.
var ReservedFunctions = strings.Fields(`if elif else endif local exit exit_delay auto id once show_if disable_if when vary endvary pick endpick priority storylet
	options say fallback reason join no_join tag note no_rollback var lasting define enum function endfunction for endfor call jump return set_flag
	min max abs floor ceil round int pow random seed_random length sort unique common one_of number text trim replace split starts_with ends_with slice range
	visits turns turns_since offered ready`)
