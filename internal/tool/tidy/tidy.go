// Package tidy lays a script out in one way. It changes only the space around lines,
// which is no part of what a line does or of how saves and translations know it.
package tidy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/format/dialogue/syntax" // it lays out that format's text
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/text"
)

const indent = "    "

// placed is a line and how deep it stands.
type placed struct {
	*syntax.Line
	depth int
}

func flatten(into []placed, lines []syntax.Line, depth int) []placed {
	for i := range lines {
		line := &lines[i]
		into = flatten(append(into, placed{line, depth}), line.Body, depth+1)
		into = flatten(into, line.Arms, depth)
	}
	return into
}

// Script returns a script with four spaces for each level, no space at a line's end, and at most one blank line in a row.
// It refuses one that has a syntax error, or whose doubtful layout it would make look meant.
func Script(f *source.File, project syntax.Project) (string, *diag.Diagnostic) {
	before := syntax.Parse(f.Text, project)
	if i := slices.IndexFunc(before.Mistakes, func(m syntax.Mistake) bool { return m.Severity != syntax.Doubt }); i >= 0 {
		return f.Text, refusal(f, before.Mistakes[i])
	}
	lines := flatten(nil, before.Lines, 0)
	tidied := write(f.Text, lines)
	after := syntax.Parse(tidied, project)
	for i, m := range before.Mistakes {
		if i >= len(after.Mistakes) || after.Mistakes[i].Message != m.Message {
			return f.Text, refusal(f, m)
		}
	}
	if !slices.EqualFunc(code(lines), code(flatten(nil, after.Lines, 0)), same) {
		return f.Text, f.At(0, 0, diag.Errorf(diag.Syntax, "this script is left as it is, because indenting it would change which lines belong together"))
	}
	return tidied, nil
}

func refusal(f *source.File, m syntax.Mistake) *diag.Diagnostic {
	return f.At(int(m.At), len(m.Text), diag.Mended(diag.Errorf(diag.Syntax, "%s, so the script is left as it is", m.Message), m.Mend))
}

func code(lines []placed) []placed {
	return slices.DeleteFunc(slices.Clone(lines), func(l placed) bool { return l.Kind == syntax.Comment })
}

func same(a, b placed) bool {
	return a.depth == b.depth && a.Kind == b.Kind && a.Joined() == b.Joined()
}

func write(src string, lines []placed) string {
	var out strings.Builder
	end := 0
	for i, line := range lines {
		if end > 0 && strings.Count(src[end:line.At], "\n") > 1 {
			out.WriteByte('\n')
		}
		depth := line.depth
		if line.Kind == syntax.Comment { // it goes with the line below it, unless it was written deeper
			next := slices.IndexFunc(lines[i:], func(l placed) bool { return l.Kind != syntax.Comment })
			if next > 0 && line.Indent <= lines[i+next].Indent {
				depth = lines[i+next].depth
			}
		}
		end = int(line.End())
		for { // a line that ends in a backslash keeps the blank one that it is continued on
			rest, _, _ := strings.Cut(src[end:], "\n")
			if strings.TrimFunc(rest, text.IsBlank) != `\` || end+len(rest) == len(src) {
				end += len(rest)
				break
			}
			end += len(rest) + 1
		}
		margin := strings.Repeat(indent, depth)
		for n, row := range strings.Split(src[line.At:end], "\n") {
			row = strings.TrimFunc(row, text.IsBlank)
			if row != "" {
				row = margin + strings.Repeat(indent, min(n, 1)) + row
			}
			out.WriteString(row + "\n")
		}
	}
	return cmp.Or(out.String(), src)
}
