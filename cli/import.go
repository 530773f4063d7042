package cli

import (
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/tool/importer"
	"github.com/weft/weft/internal/tool/report"
)

type importCommand struct {
	Path string `arg:"" name:"file" help:"An .ink file, or a .yarn file, a .yarnproject or a folder of Yarn."`
	Out  string `required:"" placeholder:"DIR" help:"The folder to write: a new one, an empty one, or an earlier import that has not been edited."`
}

func (c *importCommand) Run(e *env) error {
	result, err := importer.Path(c.Path)
	if err != nil {
		return err
	}
	from := c.Path
	if info, err := os.Stat(from); err == nil && !info.IsDir() {
		from = filepath.Dir(from)
	}
	for _, d := range result.Findings {
		dir := from
		if result.Files[d.File] != nil {
			dir = c.Out
		}
		d.File = path.Join(filepath.ToSlash(dir), d.File)
	}
	if result.Files == nil {
		return result.Findings
	}
	if err := result.Write(c.Out); err != nil {
		return err
	}
	report.Write(e.stderr, result.Findings)
	e.say("Wrote %s to %s.", report.Count(len(result.Files), "file"), c.Out)
	if slices.ContainsFunc(result.Findings, func(d *diag.Diagnostic) bool { return d.Severity == diag.Error }) {
		e.say("It will not play the same at the places above. Each is marked in the scripts with NOT IMPORTED.")
		return errReported
	}
	return nil
}
