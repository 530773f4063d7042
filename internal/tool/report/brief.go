package report

import (
	"cmp"
	"fmt"

	"github.com/charmbracelet/x/ansi"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
)

// Where names a place as a writer finds it: by line in a .txt file, and by node in any other.
func Where(d *diag.Diagnostic) string {
	if d.Node != "" && !source.IsText(d.File) {
		return OneLine(fmt.Sprintf("%s, node %s", cmp.Or(d.File, d.Script), d.Node))
	}
	return OneLine(fmt.Sprintf("%s:%d", cmp.Or(d.File, d.Script), d.Line))
}

// Brief is OneLine for a text in a list, cut to what fits beside its place.
func Brief(s string) string {
	const cells = 72
	return ansi.Truncate(OneLine(s), cells, "…")
}

// Count returns a number with its noun, which is made plural by an s.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
