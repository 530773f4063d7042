package terminal

import (
	"image/color"
	"math"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"

	"github.com/weft/weft"
	"github.com/weft/weft/internal/tool/report"
)

// whole stands for all of a text having been typed.
const whole = math.MaxInt

var (
	normal = lipgloss.NewStyle()
	dim    = normal.Faint(true)
	bold   = normal.Bold(true)
	accent = normal.Foreground(lipgloss.Cyan)
	alarm  = normal.Foreground(lipgloss.Red)
	notice = normal.Foreground(lipgloss.Yellow)
)

// colorOf reads #rgb, #rrggbb or the name of a terminal colour. Anything else is no colour.
func colorOf(name string) color.Color {
	name = strings.ToLower(name)
	if i := slices.Index([]string{"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white", "gray"}, name); i >= 0 {
		return ansi.BasicColor(i)
	}
	if strings.HasPrefix(name, "#") {
		return lipgloss.Color(name)
	}
	return lipgloss.NoColor{}
}

func styleOf(part stretch, base lipgloss.Style) lipgloss.Style {
	if part.Color != "" {
		base = base.Foreground(colorOf(part.Color))
	}
	return base.Bold(part.Bold || base.GetBold()).Italic(part.Italic).Faint(part.reading || base.GetFaint())
}

// paragraph wraps a text that has no spans.
func paragraph(s string, style lipgloss.Style, width int) []string {
	return styled(s, nil, whole, style, width)
}

// styled wraps a text and draws its first typed bytes. It breaks the whole of it, so that no word jumps to the next row while it is typed.
func styled(s string, spans []weft.Span, typed int, base lipgloss.Style, width int) []string {
	parts := stretches(s, spans)
	var safe strings.Builder
	shown := 0
	for i := range parts {
		part := &parts[i]
		if part.End <= typed {
			shown += len(report.Safe(part.text))
		} else if part.Start < typed {
			shown += len(report.Safe(part.text[:typed-part.Start]))
		}
		part.Start = safe.Len()
		safe.WriteString(report.Safe(part.text))
		part.End = safe.Len()
	}
	var rows []string
	for _, row := range breakRows(safe.String(), width) {
		var out strings.Builder
		for len(parts) > 0 && parts[0].End <= row.from {
			parts = parts[1:]
		}
		for i := 0; i < len(parts) && parts[i].Start < row.to; i++ {
			if from, to := max(row.from, parts[i].Start), min(row.to, parts[i].End, shown); from < to {
				out.WriteString(styleOf(parts[i], base).Render(safe.String()[from:to]))
			}
		}
		rows = append(rows, out.String())
		if row.to >= shown {
			break
		}
	}
	return rows
}

type extent struct{ from, to int }

// breakRows fills rows by Unicode's line-breaking rules, which keep a closing 。 off the start of a row.
// A word that is wider than a row is cut between grapheme clusters.
func breakRows(s string, width int) []extent {
	rows, used := []extent{{}}, 0
	place := func(at int, piece string) {
		visible := strings.TrimRight(piece, " \n")
		if used > 0 && visible != "" && used+ansi.StringWidth(visible) > width {
			rows, used = append(rows, extent{at, at}), 0
		}
		used += ansi.StringWidth(piece)
		if visible != "" {
			rows[len(rows)-1].to = at + len(visible)
		}
		end := at + len(piece)
		if strings.HasSuffix(piece, "\n") {
			rows, used = append(rows, extent{end, end}), 0
		}
	}
	for at, state := 0, -1; at < len(s); {
		var word string
		word, _, _, state = uniseg.FirstLineSegmentInString(s[at:], state)
		if ansi.StringWidth(strings.TrimRight(word, " \n")) <= width {
			place(at, word)
			at += len(word)
			continue
		}
		for clusters := uniseg.NewGraphemes(word); clusters.Next(); at += len(clusters.Str()) {
			place(at, clusters.Str())
		}
	}
	return rows
}

// hang puts a marker before the first of some rows, and indents the others to match.
func hang(marker string, rows []string) []string {
	indent := strings.Repeat(" ", ansi.StringWidth(marker))
	for i := range rows {
		rows[i], marker = marker+rows[i], indent
	}
	return rows
}

// clip draws a text on one row.
func clip(s string, style lipgloss.Style, width int) string {
	return style.Render(ansi.Truncate(report.Safe(strings.ReplaceAll(s, "\n", " ")), max(width, 0), "…"))
}
