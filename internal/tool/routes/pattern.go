package routes

import (
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// pattern is text as a route gives it. Three dots stand for anything, unless the whole is in double quotes.
type pattern struct {
	written string
	exact   string   // what is between the quotes, if there are any; else the text
	parts   []string // around the dots
}

const anything = "..."

var typography = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'", "…", anything)

// plain evens out what a word processor or a keyboard changes unasked.
func plain(s string) string {
	return strings.Join(strings.Fields(typography.Replace(norm.NFC.String(s))), " ")
}

func newPattern(s string) pattern {
	p := pattern{written: s, exact: plain(s)}
	if inner, ok := unquote(s); ok {
		p.exact, p.parts = plain(inner), []string{plain(s)} // the quotes may also be the line's own
	} else {
		p.parts = strings.Split(p.exact, anything)
	}
	return p
}

// unquote returns what stands between double quotes, with its escapes read.
func unquote(s string) (string, bool) {
	if inner, ok := strings.CutPrefix(s, "“"); ok && strings.HasSuffix(inner, "”") {
		s = `"` + strings.TrimSuffix(inner, "”") + `"`
	}
	inner, err := strconv.Unquote(s)
	return inner, err == nil && s[0] == '"'
}

// quote writes text so that it reads back as itself and nothing else.
func quote(s string) string {
	needless := s != "" && s == strings.TrimSpace(s) && !strings.Contains(plain(s), anything) && !strings.HasPrefix(plain(s), `"`) &&
		!strings.HasPrefix(s, "#") && !strings.ContainsFunc(s, func(r rune) bool { return !strconv.IsGraphic(r) })
	if needless {
		return s
	}
	return strconv.QuoteToGraphic(s)
}

func (p pattern) is(text string) bool { return p.exact == plain(text) }

func (p pattern) matches(text string) bool {
	text = plain(text)
	last := len(p.parts) - 1
	if text == p.exact || last == 0 {
		return text == p.exact || text == p.parts[0]
	}
	text, ok := strings.CutPrefix(text, strings.TrimSpace(p.parts[0]))
	for _, part := range p.parts[1:last] {
		var found bool
		_, text, found = strings.Cut(text, strings.TrimSpace(part))
		ok = ok && found
	}
	return ok && strings.HasSuffix(text, strings.TrimSpace(p.parts[last]))
}

// nearest returns the text that is most like the pattern, or "" if none is much like it.
func (p pattern) nearest(texts []string) string {
	const longest, most = 400, 2000 // the distance is quadratic
	clip := func(s string) string { return s[:min(len(s), longest)] }
	best, within := "", 0.6
	for _, text := range texts[max(0, len(texts)-most):] {
		a, b := clip(p.exact), clip(plain(text))
		if d := float64(levenshtein.ComputeDistance(a, b)) / float64(max(1, len([]rune(a)), len([]rune(b)))); d < within {
			best, within = text, d
		}
	}
	return best
}
