package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/tool/routes"
)

type testCommand struct {
	Path        string   `arg:"" optional:"" default:"." help:"A project folder, or one of its route files (default: this folder)."`
	Routes      []string `arg:"" optional:"" help:"Route files to run, instead of those in the project."`
	Only        string   `placeholder:"REGEXP" help:"Run only the routes whose names match."`
	Uncovered   bool     `help:"List the lines that no route shows, and the options that none picks."`
	MinCoverage float64  `placeholder:"PERCENT" help:"Fail if the routes show less than this share of the lines."`
	JUnit       string   `name:"junit" placeholder:"FILE" help:"Also write the results as JUnit XML."`
}

func (c *testCommand) Run(e *env) error {
	only, err := regexp.Compile(c.Only)
	if err != nil {
		return usageError{fmt.Errorf("--only: %w", err)}
	}
	if routes.IsFile(c.Path) {
		c.Path, c.Routes = projectAround(c.Path), append([]string{c.Path}, c.Routes...)
	}
	e.plays = new(string)
	target, err := e.open(c.Path)
	if err != nil {
		return err
	}
	suite := routes.NewSuite(target)
	for _, name := range c.Routes {
		f, problem := source.Read(os.DirFS(filepath.Dir(name)), filepath.Base(name))
		suite.RunFile(target, f, problem, only)
	}
	if c.Routes == nil {
		for _, name := range routes.Find(target.Files) {
			f, problem := source.Read(target.FS, name)
			suite.RunFile(target, f, problem, only)
		}
	}
	switch {
	case suite.Results == nil && c.Only != "":
		return fmt.Errorf("no route has a name that matches %q", c.Only)
	case suite.Results == nil:
		return diag.Mended(diag.Errorf(diag.MissingFile, "the project has no route files"), "record one with: weft play --record "+routes.Dir+"/first"+routes.Extension)
	}
	suite.Write(e.stdout, c.Uncovered)
	return c.conclude(suite)
}

func (c *testCommand) conclude(suite *routes.Suite) error {
	if c.JUnit != "" {
		data, err := suite.JUnit(c.MinCoverage)
		if err == nil {
			err = writeReport(c.JUnit, data)
		}
		if err != nil {
			return err
		}
	}
	err := suite.Covers(c.MinCoverage)
	if err == nil && suite.Failed() > 0 {
		return errReported
	}
	return err
}

// projectAround returns the project folder that a route file is in: the nearest one with settings,
// or failing that the route's own folder, or the one around its routes folder.
func projectAround(file string) string {
	own, err := filepath.Abs(filepath.Dir(file))
	if err != nil {
		return filepath.Dir(file)
	}
	for dir := own; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		for _, settings := range project.RootFiles {
			if _, err := os.Stat(filepath.Join(dir, settings)); err == nil {
				return dir
			}
		}
		if filepath.Base(dir) == routes.Dir {
			return filepath.Dir(dir)
		}
	}
	return own
}
