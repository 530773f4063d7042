package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/tool/check"
	"github.com/weft/weft/internal/tool/export"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/report"
	"github.com/weft/weft/internal/tool/since"
)

type exportCommand struct {
	pathArg
	Out string `placeholder:"DIR" help:"The folder to write, or a .zip file (default: dist)."`
	Zip bool   `help:"Write DIR.zip instead, as itch.io takes it."`
	engineFlags
}

// engineFlags says what the browser's engine has beyond the built-in verbs.
type engineFlags struct {
	Engine  string   `placeholder:"DIR" help:"For a game with Go verbs: the folder of a main package that calls browser.Main."`
	Without []string `placeholder:"VERBS" help:"The game's verbs that may do nothing in the browser."`
}

// needs returns the game's verbs and graphs that the browser's engine must have, or an error if it will not.
func (f *engineFlags) needs(e *env, t *open.Target) ([]string, error) {
	all := export.GameVerbs(t.Project, e.options().Verbs)
	for _, name := range f.Without {
		if !slices.Contains(all, name) {
			return nil, usageError{fmt.Errorf("--without: the game has no verb %q of its own", name)}
		}
	}
	needs := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return slices.Contains(f.Without, name) })
	if len(needs) > 0 && f.Engine == "" {
		return nil, fmt.Errorf("the browser's engine does not have this game's own verbs: %s\n"+
			"Build them in with --engine DIR, or let them do nothing with --without %s", strings.Join(needs, ", "), strings.Join(all, ","))
	}
	return needs, nil
}

func (f *engineFlags) build(e *env) (*export.Engine, error) {
	if f.Engine != "" {
		return export.OwnEngine(f.Engine)
	}
	return export.StandardEngine(e.stderr)
}

// problemsOf returns what is wrong with a game, including that it cannot begin.
func problemsOf(t *open.Target) diag.List {
	problems := check.Project(t.Project)
	if err := t.Begin(engine.New(t.Project, engine.Options{})); err != nil && len(check.Errors(problems)) == 0 {
		problems = append(problems, diag.Problems(err)...)
	}
	return problems
}

func (c *exportCommand) Run(e *env) error {
	target, err := e.open(c.Path)
	if err != nil {
		return err
	}
	problems := problemsOf(target)
	report.Write(e.stderr, problems)
	if len(check.Errors(problems)) > 0 {
		return errors.New("nothing was exported, because the project has errors")
	}
	o := export.Options{Load: e.options()}
	o.Needs, err = c.needs(e, target)
	if err != nil {
		return err
	}
	o.Engine, err = c.build(e)
	if err != nil {
		return err
	}
	site, err := export.Build(target, o)
	if err != nil {
		return err
	}
	report.Write(e.stderr, site.Warnings)
	out := filepath.Clean(cmp.Or(c.Out, "dist"))
	write := site.WriteFolder
	if isZip := strings.EqualFold(filepath.Ext(out), ".zip"); isZip || c.Zip {
		write = site.WriteZip
		if !isZip {
			out += ".zip"
		}
	}
	compareWithEarlier(e, site.Project, target.Dir, out)
	if err := write(out); err != nil {
		return err
	}
	return summarize(e, site, out)
}

// compareWithEarlier warns of what the saves of the export that is about to be replaced would not carry over.
func compareWithEarlier(e *env, p *project.Project, dir, out string) {
	if !since.IsExport(out) {
		return
	}
	doubts, err := since.Doubts(p, dir, out, e.options())
	if err != nil {
		fmt.Fprintf(e.stderr, "warning: the saves of the earlier export were not checked: %s\n", report.OneLine(err.Error()))
	}
	for _, d := range doubts {
		fmt.Fprint(e.stderr, report.Format(diag.As(d.Diagnostic, diag.Warning)))
	}
	if len(doubts) > 0 {
		fmt.Fprintf(e.stderr, "Saves of the export that this one replaces would not carry over exactly: %s above.\n", report.Count(len(doubts), "warning"))
	}
}

func summarize(e *env, site *export.Site, out string) error {
	size, err := site.Size()
	if err != nil {
		return err
	}
	if site.Unused != nil {
		fmt.Fprintf(e.stdout, "Left out, because nothing leads there: %s\n", report.OneLine(strings.Join(site.Unused, ", ")))
	}
	for _, limit := range site.LimitsPassed() {
		fmt.Fprintf(e.stderr, "warning: itch.io will refuse this export: %s\n", report.OneLine(limit))
	}
	mb := func(bytes int64) float64 { return float64(bytes) / 1e6 }
	_, err = fmt.Fprintf(e.stdout, "Wrote %d files to %s\n  %.2f MB gzipped before assets (engine and player %.2f, scripts %.2f)\n  %.2f MB of assets\n",
		len(site.Names()), report.OneLine(out), mb(size.Engine+size.Scripts), mb(size.Engine), mb(size.Scripts), mb(size.Assets))
	return err
}
