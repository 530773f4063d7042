package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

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

// writeReport writes a file whole or not at all, for others to read too.
func writeReport(name string, data []byte) error {
	_, missing := os.Stat(name)
	err := os.MkdirAll(filepath.Dir(name), 0o777)
	if err == nil {
		err = atomic.WriteFile(name, bytes.NewReader(data))
	}
	if err == nil && missing != nil {
		err = os.Chmod(name, 0o644)
	}
	return err
}
