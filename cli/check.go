package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/tool/check"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/report"
	"github.com/weft/weft/internal/tool/since"
)

type checkCommand struct {
	pathArg
	JSON   bool     `help:"Print one JSON object for each finding."`
	Strict bool     `help:"Fail on warnings too."`
	Ignore []string `placeholder:"CODES" help:"Leave out the warnings with these codes."`
	Stats  bool     `help:"Also count lines and words, by script and by speaker."`
	Saves  string   `placeholder:"DIR" type:"existingdir" help:"Also load each save in this folder, and report what would move or fail."`
	Since  string   `placeholder:"OLD" help:"Also list what the saves of an earlier version would not carry over exactly. OLD is a folder, an export or a git revision."`
	Settle bool     `help:"With --since: confirm in weft.json what loads do about each doubt."`
}

func (c *checkCommand) Run(e *env) error {
	for _, code := range c.Ignore {
		if !slices.Contains(check.Codes(), code) {
			return usageError{fmt.Errorf("--ignore: %w", diag.Mended(diag.Errorf(diag.Syntax, "no warning has the code %q", code), diag.Suggest(code, check.Codes())))}
		}
	}
	if c.Settle && c.Since == "" {
		return usageError{errors.New("--settle needs --since")}
	}
	if c.Settle {
		if err := c.settle(e); err != nil {
			return err
		}
	}
	var findings diag.List
	var saves int
	target, err := e.open(c.Path)
	if err != nil {
		findings, err = diag.Problems(err), nil
	} else {
		findings, saves, err = c.find(e, target)
	}
	if err != nil {
		return err
	}
	findings = slices.DeleteFunc(findings, func(d *diag.Diagnostic) bool {
		return d.Severity == diag.Warning && slices.Contains(c.Ignore, string(d.Code))
	})
	out := bufio.NewWriter(e.stdout)
	if c.JSON {
		err = c.writeJSON(out, target, findings)
	} else {
		c.write(out, target, findings, saves)
	}
	err = cmp.Or(err, out.Flush())
	switch {
	case err != nil:
		return err
	case len(check.Errors(findings)) > 0 || c.Strict && len(findings) > 0:
		return errReported
	}
	return nil
}

// settle writes the answers. One answer can bring out another doubt, as when a label's lines turn out to be elsewhere.
func (c *checkCommand) settle(e *env) error {
	const rounds = 4
	total := 0
	for range rounds {
		t, err := e.open(c.Path)
		if err != nil {
			return err
		}
		doubts, err := since.Doubts(t.Project, t.Dir, c.Since, e.options())
		if err != nil {
			return fmt.Errorf("--since: %w", err)
		}
		added, err := since.Settle(t.Dir, doubts)
		if err != nil {
			return err
		}
		if added == 0 {
			break
		}
		total += added
	}
	fmt.Fprintf(e.stderr, "Added %s to weft.json.\n", report.Count(total, "answer"))
	return nil
}

// find returns the findings, and how many saves it tried. For one file, they are those in that file and its overlay.
func (c *checkCommand) find(e *env, t *open.Target) (diag.List, int, error) {
	findings := check.Project(t.Project)
	if t.File != "" && t.Scene == "" {
		findings = slices.DeleteFunc(findings, func(d *diag.Diagnostic) bool { return d.File != t.File && (t.Script == "" || d.Script != t.Script) })
	}
	if c.Since != "" {
		doubts, err := since.Doubts(t.Project, t.Dir, c.Since, e.options())
		if err != nil {
			return nil, 0, fmt.Errorf("--since: %w", err)
		}
		findings = append(findings, since.Findings(doubts)...)
	}
	if c.Saves == "" {
		return findings, 0, nil
	}
	shown := c.Saves
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, c.Saves); err == nil && filepath.IsLocal(relative) {
			shown = relative
		}
	}
	moved, tried, err := check.Saves(t.Project, os.DirFS(c.Saves), filepath.ToSlash(shown))
	if err == nil && tried == 0 {
		err = fmt.Errorf("--saves: there is no save in %s", shown)
	}
	return append(findings, moved...), tried, err
}

func (c *checkCommand) writeJSON(w io.Writer, t *open.Target, findings diag.List) error {
	for _, d := range findings {
		if err := printJSON(w, d); err != nil {
			return err
		}
	}
	if c.Stats && t != nil {
		return printJSON(w, map[string]check.Stats{"stats": check.Count(t.Program)})
	}
	return nil
}

func (c *checkCommand) write(w io.Writer, t *open.Target, findings diag.List, saves int) {
	report.Write(w, findings)
	if len(findings) > 0 {
		fmt.Fprintln(w)
	}
	if c.Stats && t != nil {
		check.Count(t.Program).Write(w)
		fmt.Fprintln(w)
	}
	errs := len(check.Errors(findings))
	summary := report.Count(errs, "error") + " and " + report.Count(len(findings)-errs, "warning")
	if len(findings) == 0 {
		summary = "No mistakes found"
	}
	if t != nil && t.File == "" {
		summary += " in " + report.Count(len(t.Content), "file")
	}
	if saves > 0 {
		summary += ", with " + report.Count(saves, "save") + " tried"
	}
	if c.Since != "" && t != nil {
		summary += ", compared with " + report.OneLine(c.Since)
	}
	fmt.Fprintln(w, summary+".")
}
