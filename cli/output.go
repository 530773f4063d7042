package cli

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/weft/weft/internal/tool/disk"
	"github.com/weft/weft/internal/tool/report"
)

// say prints a line that may hold users' text.
func (e *env) say(format string, args ...any) {
	fmt.Fprintln(e.stdout, report.OneLine(fmt.Sprintf(format, args...)))
}

// printJSON prints a value on one line.
func printJSON(w io.Writer, v any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(v)
}

// writeReport writes a file whole or not at all.
func writeReport(name string, data []byte) error { return disk.Write(name, data) }
