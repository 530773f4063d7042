package cli

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/refs"
	"github.com/weft/weft/internal/tool/report"
	"github.com/weft/weft/internal/tool/studio/folder"
	"github.com/weft/weft/internal/tool/tidy"
)

type fmtCommand struct {
	pathArg
	Check bool `help:"Change nothing, and fail if a script would change."`
}

func (c *fmtCommand) Run(e *env) error {
	target, err := e.open(c.Path)
	if err != nil {
		return err
	}
	var refused diag.List
	changed := 0
	for _, u := range target.Units {
		if !u.Prose || !source.IsText(u.File.Name) || target.File != "" && target.File != u.File.Name {
			continue
		}
		file, problem := source.Read(target.FS, u.File.Name)
		tidied := file.Text
		if problem == nil {
			tidied, problem = tidy.Script(file, refs.Syntax(target.Project))
		}
		if problem != nil {
			refused = append(refused, problem)
		}
		if tidied == file.Text {
			continue
		}
		changed++
		fmt.Fprintln(e.stdout, report.Safe(file.Name))
		if c.Check {
			continue
		}
		if err := rewrite(filepath.Join(target.Dir, file.Name), tidied); err != nil {
			return err
		}
	}
	switch {
	case refused != nil:
		return refused
	case c.Check && changed > 0:
		return errReported
	}
	return nil
}

// rewrite replaces a file's text in one step, keeping its encoding and its line ends.
func rewrite(name, text string) error {
	name, err := filepath.EvalSymlinks(name)
	if err != nil {
		return err
	}
	old, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	data, err := folder.Like(old, text)
	if err != nil {
		return err
	}
	return atomic.WriteFile(name, bytes.NewReader(data))
}
