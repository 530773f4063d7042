package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/locale/catalog"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/report"
	"github.com/weft/weft/internal/tool/translate"
)

type localeCommand struct {
	Extract  localeExtract  `cmd:"" help:"Write or update a language's translation file."`
	Template localeTemplate `cmd:"" help:"Write the template that translation platforms start from."`
	Status   localeStatus   `cmd:"" help:"Show how far each language has come."`
	Sheets   localeSheets   `cmd:"" help:"Write or update a recording sheet for each character."`
	Takes    localeTakes    `cmd:"" help:"List the takes that are missing, outdated or unused."`
	Pack     localePack     `cmd:"" help:"Write the tables that a Go game built for the browser reads. weft export makes its own."`
}

func asksForPseudo(command *kong.Context) bool {
	return slices.ContainsFunc(command.Flags(), func(f *kong.Flag) bool {
		return f.Name == "lang" && strings.EqualFold(f.Target.String(), locale.Pseudo)
	})
}

type localeProject struct{ folderArg }

// language takes a PATH that is a language's code, and no folder, for the language that follows a PATH left out.
func (c *localeProject) language() string {
	if _, err := os.Stat(c.Path); err == nil || locale.CheckCode(c.Path) != nil {
		return ""
	}
	code := c.Path
	c.Path = "."
	return code
}

func (c *localeProject) open(e *env) (*translate.Project, error) {
	if err := c.mustBeFolder(); err != nil {
		return nil, err
	}
	target, err := e.open(c.Path)
	if err != nil {
		return nil, err
	}
	return translate.Open(target)
}

type localeExtract struct {
	localeProject
	Lang   string `arg:"" optional:"" help:"The language's code, such as ja or pt-BR. It is required."`
	Format string `enum:",po,csv" default:"" placeholder:"po|csv" help:"The kind of file (default: the one the language has, else po). Another kind converts it."`
	Player bool   `help:"Add the browser player's own buttons and messages."`
}

func (c *localeExtract) Run(e *env) error {
	if c.Lang == "" {
		c.Lang = c.language()
		if c.Lang == "" {
			return usageError{errors.New("the last argument must be a language's code, such as ja or pt-BR")}
		}
	}
	p, err := c.open(e)
	if err != nil {
		return err
	}
	p.WithPlayer = c.Player
	x, err := p.Extract(c.Lang, map[string]string{"po": locale.PO, "csv": locale.CSV}[c.Format])
	if err != nil {
		return err
	}
	e.say("Wrote %s: %d translated, %d to review, %d missing, %d obsolete.", x.File, x.Translated, x.Review, x.Missing, x.Obsolete)
	for _, names := range x.Retired {
		e.say("%s is merged into it, and kept as %s.", names[0], names[1])
	}
	return nil
}

type localeTemplate struct {
	localeProject
	Player bool `help:"Add the browser player's own buttons and messages."`
}

func (c *localeTemplate) Run(e *env) error {
	p, err := c.open(e)
	if err != nil {
		return err
	}
	p.WithPlayer = c.Player
	texts, err := p.WriteTemplate()
	if err == nil {
		e.say("Wrote %s, with %s.", locale.Template, report.Count(texts, "text"))
	}
	return err
}

// checkLanguage reports the errors in the files of the language that --lang asks for. It fails if nothing could be read of them.
func (e *env) checkLanguage(t *open.Target, code string) error {
	all, _ := locale.List(t.Project)
	i := slices.IndexFunc(all, func(f *locale.Files) bool { return locale.Key(f.Language) == locale.Key(code) })
	if i < 0 {
		return nil
	}
	problems := slices.DeleteFunc(slices.Clone(t.Findings), func(d *diag.Diagnostic) bool {
		return d.Severity != diag.Error || d.File == "" || d.File != all[i].Table && !slices.Contains(all[i].Catalogs, d.File)
	})
	if len(problems) == 0 {
		return nil
	}
	if files, _ := locale.ReadCatalogs(t.Project, all[i]); len(catalog.Entries(files)) == 0 {
		return problems
	}
	report.Write(e.stderr, problems)
	return nil
}

type localeStatus struct {
	localeProject
	Langs  []string `arg:"" optional:"" name:"lang" help:"Languages to show (default: all)."`
	JSON   bool     `help:"Print the languages as one JSON list, with the words left to translate."`
	Strict bool     `help:"Fail if a text or take is missing, outdated or waiting for review."`
}

func (c *localeStatus) Run(e *env) error {
	if code := c.language(); code != "" {
		c.Langs = slices.Insert(c.Langs, 0, code)
	}
	p, err := c.open(e)
	if err != nil {
		return err
	}
	all, err := p.Status(c.Langs)
	if err != nil {
		return err
	}
	if c.JSON {
		err = printJSON(e.stdout, all)
	} else {
		err = printStatus(e, all)
	}
	if i := slices.IndexFunc(all, func(s translate.Status) bool { return !s.Done() }); err == nil && c.Strict && i >= 0 {
		return fmt.Errorf("--strict: %s is not finished", all[i].Language)
	}
	return err
}

func printStatus(e *env, all []translate.Status) error {
	w := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "language\ttranslated\treview\tmissing\tobsolete\tvoice")
	for _, s := range all {
		text, voice := "source\t\t\t", "-"
		if t := s.Text; t != nil {
			text = fmt.Sprintf("%d/%d (%d%%)\t%d\t%d\t%d", t.Translated, t.Texts, 100*t.Translated/max(t.Texts, 1), t.Review, t.Missing, t.Obsolete)
		}
		if v := s.Voice; v != nil {
			voice = describeTally(v)
		}
		fmt.Fprintf(w, "%s\t%s\t%s\n", report.OneLine(s.Language), text, voice)
	}
	return w.Flush()
}

func describeTally(t *translate.Tally) string {
	return fmt.Sprintf("%d recorded, %d outdated, %d missing", t.Recorded, t.Outdated, t.Missing)
}

type voiceLanguage struct {
	localeProject
	Lang string `arg:"" optional:"" help:"The language's code (default: the one the story is written in)."`
}

func (c *voiceLanguage) plan(e *env, accept bool) (*translate.Project, *translate.Plan, error) {
	if c.Lang == "" {
		c.Lang = c.language()
	}
	p, err := c.open(e)
	if err != nil {
		return nil, nil, err
	}
	plan, err := p.Plan(c.Lang, accept)
	return p, plan, err
}

func printTally(e *env, plan *translate.Plan) {
	e.say("%s: %s", plan.Language, describeTally(&plan.Tally))
	if plan.Untranslated > 0 {
		e.say("Lines left out until they are translated: %d", plan.Untranslated)
	}
	for _, place := range plan.Crowded {
		e.say("%s has too many wordings for a take of each: split it with [join].", place)
	}
}

type localeSheets struct {
	voiceLanguage
	Accept bool `help:"Keep the outdated takes as they are, as after fixing typos."`
}

func (c *localeSheets) Run(e *env) error {
	p, plan, err := c.plan(e, c.Accept)
	if err != nil {
		return err
	}
	names, err := p.WriteSheets(plan)
	if err != nil {
		return err
	}
	for _, name := range names {
		e.say("Wrote %s", name)
	}
	printTally(e, plan)
	if plan.Recorded < plan.Lines {
		e.say("Save each take in %s/%s/, under the name that its sheet gives.", locale.ClipsDir, plan.Language)
	}
	return nil
}

type localeTakes struct {
	voiceLanguage
	JSON bool `help:"Print one JSON object, with the recorded takes too."`
}

func (c *localeTakes) Run(e *env) error {
	_, plan, err := c.plan(e, false)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(e.stdout, plan)
	}
	if err := printTakes(e, plan); err != nil {
		return err
	}
	printTally(e, plan)
	if plan.Unlisted > 0 {
		e.say("Takes that no sheet names yet: %d. Run weft locale sheets before recording them.", plan.Unlisted)
	}
	return nil
}

func printTakes(e *env, plan *translate.Plan) error {
	w, safe := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0), report.OneLine
	for _, t := range plan.Takes {
		if t.State != translate.Recorded {
			fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", t.State, safe(t.Name), safe(t.Place), safe(t.Words))
		}
		if t.State == translate.Outdated {
			fmt.Fprintf(w, "\t\t\t%s says: %s\n", safe(t.OldFile), safe(t.OldWords))
		}
	}
	for _, file := range plan.Unused {
		fmt.Fprintf(w, "unused\t%s\n", safe(file))
	}
	return w.Flush()
}

type localePack struct{ localeProject }

func (c *localePack) Run(e *env) error {
	p, err := c.open(e)
	if err != nil {
		return err
	}
	names, err := p.Pack()
	if err == nil && names == nil {
		e.say("The project has no translations and no recording sheets.")
	}
	for _, name := range names {
		e.say("Wrote %s", name)
	}
	return err
}
