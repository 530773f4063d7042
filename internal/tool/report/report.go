// Package report draws diagnostics, and any text of a user's, for a terminal.
package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
)

// Safe returns text with each control character but the line break made visible, so that none acts on the terminal.
func Safe(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return r
		case r == '\t':
			return ' '
		case r < ' ':
			return '␀' + r
		case unicode.IsControl(r) || r >= '\u202A' && r <= '\u202E' || r >= '\u2066' && r <= '\u2069':
			return unicode.ReplacementChar
		}
		return r
	}, s)
}

// OneLine is Safe for text that must stay on one line.
func OneLine(s string) string { return strings.ReplaceAll(Safe(s), "\n", "␊") }

// Format draws a diagnostic with its line, a caret and its mend. It ends in a line break.
func Format(d *diag.Diagnostic) string {
	var out strings.Builder
	if place := d.Place(); place != "" {
		out.WriteString(place + ": ")
	}
	fmt.Fprintf(&out, "%s: %s", d.Severity, d.Message)
	if d.Node != "" && !source.IsText(d.File) {
		fmt.Fprintf(&out, " (node %s)", d.Node)
	}
	lines := []string{out.String() + " [" + string(d.Code) + "]"}
	if strings.TrimSpace(d.Source) != "" {
		text, before, marked := excerpt(d)
		lines = append(lines, fmt.Sprintf("%5d | %s", d.Line, text),
			strings.TrimRight(fmt.Sprintf("%5s | %s%s %s", "", strings.Repeat(" ", before), strings.Repeat("^", max(1, marked)), d.Mend), " "))
	} else if d.Mend != "" {
		lines = append(lines, "      "+d.Mend)
	}
	lines = append(lines, callers(d.Stack[min(1, len(d.Stack)):])...)
	for i, line := range lines {
		lines[i] = OneLine(line)
	}
	return strings.Join(lines, "\n") + "\n"
}

// callers gives a line to each caller, and one to a caller that repeats.
func callers(stack []string) []string {
	var lines []string
	for len(stack) > 0 {
		line, n := "      called from "+stack[0], 1
		for n < len(stack) && stack[n] == stack[0] {
			n++
		}
		if n > 1 {
			line += fmt.Sprintf(", %d times", n)
		}
		lines, stack = append(lines, line), stack[n:]
	}
	return lines
}

// excerpt returns the part of a long line around the place, and the cells before and under the caret.
func excerpt(d *diag.Diagnostic) (text string, before, marked int) {
	const context = 60
	runes := []rune(Safe(d.Source))
	at := min(max(d.Column-1, 0), len(runes))
	end := min(at+min(d.Length, context), len(runes))
	head, tail := string(runes[:at]), string(runes[end:])
	if at > context {
		head = "…" + string(runes[at-context:at])
	}
	if len(runes)-end > context {
		tail = string(runes[end:end+context]) + "…"
	}
	return head + string(runes[at:end]) + tail, ansi.StringWidth(head), ansi.StringWidth(string(runes[at:end]))
}

// Write draws diagnostics.
func Write(w io.Writer, list diag.List) {
	for _, d := range list {
		_, _ = io.WriteString(w, Format(d)) // there is nowhere left to report a failure to report
	}
}
