package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/alecthomas/kong"

	"github.com/weft/weft/internal/locale"
	"github.com/weft/weft/internal/tool/report"
	"github.com/weft/weft/internal/tool/translate"
)

type localeCommand struct {
	Extract localeExtract `cmd:"" help:"Write or update a language's translation file."`
	Status  localeStatus  `cmd:"" help:"Show how far each language has come."`
	Sheets  localeSheets  `cmd:"" help:"Write or update a recording sheet for each character."`
	Takes   localeTakes   `cmd:"" help:"List the takes that are missing, outdated or unused."`
	Pack    localePack    `cmd:"" help:"Write the tables that a Go game built for the browser reads. weft export makes its own."`
}

func asksForPseudo(command *kong.Context) bool {
	return slices.ContainsFunc(command.Flags(), func(f *kong.Flag) bool {
		return f.Name == "lang" && strings.EqualFold(f.Target.String(), locale.Pseudo)
	})
}

type localeProject struct {
	Project string `arg:"" help:"The project's folder."`
}

func (c *localeProject) open(e *env) (*translate.Project, error) {
	if info, err := os.Stat(c.Project); err == nil && !info.IsDir() {
		return nil, usageError{fmt.Errorf("%s is a file: give the project's folder", c.Project)}
	}
	target, err := e.open(c.Project)
	if err != nil {
		return nil, err
	}
	return translate.Open(target)
}

// say prints a line that may hold users' text.
func (e *env) say(format string, args ...any) {
	fmt.Fprintln(e.stdout, report.OneLine(fmt.Sprintf(format, args...)))
}

func (e *env) sayJSON(v any) error {
	out := json.NewEncoder(e.stdout)
	out.SetIndent("", "  ")
	return out.Encode(v)
}

type localeExtract struct {
	localeProject
	Lang   string `arg:"" help:"The language's code, such as ja or pt-BR."`
	Format string `enum:",po,csv" default:"" placeholder:"po|csv" help:"The kind of file (default: the one the language has, else po). Another kind converts it."`
}

func (c *localeExtract) Run(e *env) error {
	p, err := c.open(e)
	if err != nil {
		return err
	}
	x, err := p.Extract(c.Lang, map[string]string{"po": locale.PO, "csv": locale.CSV}[c.Format])
	if err != nil {
		return err
	}
	e.say("%s: %d translated, %d to review, %d missing, %d obsolete", x.File, x.Translated, x.Review, x.Missing, x.Obsolete)
	for _, names := range x.Retired {
		e.say("%s is merged into it, and kept as %s", names[0], names[1])
	}
	return nil
}

type localeStatus struct {
	localeProject
	Langs  []string `arg:"" optional:"" name:"lang" help:"Languages to show (default: all)."`
	JSON   bool     `help:"Print JSON."`
	Strict bool     `help:"Fail if a text or take is missing, outdated or waiting for review."`
}

func (c *localeStatus) Run(e *env) error {
	p, err := c.open(e)
	if err != nil {
		return err
	}
	all, err := p.Status(c.Langs)
	if err != nil {
		return err
	}
	if c.JSON {
		err = e.sayJSON(all)
	} else {
		err = printStatus(e, all)
	}
	if err == nil && c.Strict && slices.ContainsFunc(all, func(s translate.Status) bool { return !s.Done() }) {
		return errReported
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
	p, err := c.open(e)
	if err != nil {
		return nil, nil, err
	}
	plan, err := p.Plan(c.Lang, accept)
	return p, plan, err
}

func printTally(e *env, plan *translate.Plan) {
	if e.say("%s: %s", plan.Language, describeTally(&plan.Tally)); plan.Untranslated > 0 {
		e.say("Lines left out until they are translated: %d", plan.Untranslated)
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
		e.say("%s", name)
	}
	if printTally(e, plan); plan.Recorded < plan.Lines {
		e.say("Save each take in %s/%s/, under the name that its sheet gives.", locale.ClipsDir, plan.Language)
	}
	return nil
}

type localeTakes struct {
	voiceLanguage
	JSON bool `help:"Print JSON, with the recorded takes too."`
}

func (c *localeTakes) Run(e *env) error {
	_, plan, err := c.plan(e, false)
	if err != nil {
		return err
	}
	if c.JSON {
		return e.sayJSON(plan)
	}
	for _, t := range plan.Takes {
		if t.State != translate.Recorded {
			e.say("%-8s  %s  %s  %s", t.State, t.Name, t.Place, t.Words)
		}
		if t.State == translate.Outdated {
			e.say("%-8s  %s says: %s", "", t.OldFile, t.OldWords)
		}
	}
	for _, file := range plan.Unused {
		e.say("%-8s  %s", "unused", file)
	}
	if printTally(e, plan); plan.Unlisted > 0 {
		e.say("Takes that no sheet names yet: %d. Run weft locale sheets before recording them.", plan.Unlisted)
	}
	return nil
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
	} else if err == nil {
		e.say("Wrote %s", strings.Join(names, ", "))
	}
	return err
}
