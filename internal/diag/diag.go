// Package diag is the one form in which Weft reports a problem with content.
// The terminal, JSON output, the browser and the studio all draw a [Diagnostic].
package diag

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Severity says whether a problem stops what it is found in.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Diagnostic is a problem, its place and the likely mend. Fields that are not known are zero.
// Package weft declares the same fields, and the compiler holds the two alike.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	Code     Code     `json:"code"`
	Message  string   `json:"message"`
	Mend     string   `json:"mend,omitempty"`
	File     string   `json:"file,omitempty"`   // from the project root, with its extension
	Script   string   `json:"script,omitempty"` // as events name it
	Node     string   `json:"node,omitempty"`
	Line     int      `json:"line,omitempty"`   // 1-based
	Column   int      `json:"column,omitempty"` // 1-based, in characters
	Length   int      `json:"length,omitempty"` // in characters
	Source   string   `json:"-"`                // the text of that line
	Stack    []string `json:"stack,omitempty"`  // the story's calls, innermost first
	GoStack  string   `json:"-"`                // where a verb panicked
	Cause    error    `json:"-"`                // for errors.Is and errors.As
}

// Errorf returns an error with no place yet.
func Errorf(code Code, format string, args ...any) *Diagnostic {
	return &Diagnostic{Severity: Error, Code: code, Message: fmt.Sprintf(format, args...)}
}

// Warnf returns a warning with no place yet.
func Warnf(code Code, format string, args ...any) *Diagnostic {
	return &Diagnostic{Severity: Warning, Code: code, Message: fmt.Sprintf(format, args...)}
}

// Mended sets the mend of d, unless it is empty, and returns d.
func Mended(d *Diagnostic, mend string) *Diagnostic {
	d.Mend = cmp.Or(mend, d.Mend)
	return d
}

// Caused sets the cause of d, and returns d.
func Caused(d *Diagnostic, cause error) *Diagnostic {
	d.Cause = cause
	return d
}

// Unwrap returns the cause.
func (d *Diagnostic) Unwrap() error {
	if d == nil {
		return nil
	}
	return d.Cause
}

// Is reports whether target stands for the diagnostic's code.
func (d *Diagnostic) Is(target error) bool {
	sentinel, ok := target.(*Sentinel)
	return ok && d != nil && sentinel.Code == d.Code
}

// As lets errors.As take this type and weft.Diagnostic, which has the same fields, for one another.
func (d *Diagnostic) As(target any) bool {
	to, from := reflect.ValueOf(target).Elem(), reflect.ValueOf(d)
	if to.Kind() != reflect.Pointer || !from.CanConvert(to.Type()) {
		return false
	}
	to.Set(from.Convert(to.Type()))
	return true
}

// Sentinel is an error that every diagnostic of one code is, for errors.Is.
type Sentinel struct {
	Code Code
	Text string
}

func (s *Sentinel) Error() string { return s.Text }

// As returns a copy of d with another severity.
func As(d *Diagnostic, severity Severity) *Diagnostic {
	c := *d
	c.Severity = severity
	return &c
}

// Place returns file, line and column, as far as they are known.
func (d *Diagnostic) Place() string {
	place := cmp.Or(d.File, d.Script)
	if d.Line > 0 {
		place += fmt.Sprintf(":%d:%d", d.Line, max(d.Column, 1))
	}
	return place
}

func (d *Diagnostic) Error() string {
	s := d.Message
	if place := d.Place(); place != "" {
		s = place + ": " + s
	}
	if d.Mend != "" {
		s += " (" + d.Mend + ")"
	}
	return s
}

// List is every problem of one load. It is an error.
type List []*Diagnostic

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = d.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap lets errors.As find the first diagnostic.
func (l List) Unwrap() []error {
	errs := make([]error, len(l))
	for i, d := range l {
		errs[i] = d
	}
	return errs
}

// Problems returns the diagnostics in an error, or the error as one.
func Problems(err error) List {
	if list, ok := errors.AsType[List](err); ok {
		return list
	}
	if d, ok := errors.AsType[*Diagnostic](err); ok {
		return List{d}
	}
	return List{Errorf(MissingFile, "%v", err)}
}

// Sort orders a list by place.
func Sort(l List) {
	slices.SortStableFunc(l, func(a, b *Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
}

// Nearest returns the name that word is most likely a slip for, or "".
func Nearest(word string, names []string) string {
	const longest = 100 // bytes; the distance is quadratic
	if len(word) > longest {
		return ""
	}
	word = strings.ToLower(word)
	size := utf8.RuneCountInString(word)
	best, within := "", min(3, (size+2)/3)
	if size > 3 {
		within = max(within, 2) // two letters swapped
	}
	for _, name := range names {
		if gap := utf8.RuneCountInString(name) - size; gap > within || -gap > within {
			continue
		}
		if d := levenshtein.ComputeDistance(word, strings.ToLower(name)); d < size && (d < within || d == within && (best == "" || name < best)) {
			best, within = name, d
		}
	}
	return best
}

// Suggest returns a mend that offers the nearest name, or "".
func Suggest(word string, names []string) string {
	if name := Nearest(word, names); name != "" {
		return fmt.Sprintf("did you mean %q?", name)
	}
	return ""
}
