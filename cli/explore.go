package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"time"

	"charm.land/bubbles/v2/progress"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/term"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/tool/explore"
	"github.com/weft/weft/internal/tool/open"
	"github.com/weft/weft/internal/tool/storymap"
	"github.com/weft/weft/internal/tool/trace"
)

type exploreCommand struct {
	pathArg
	Start     string        `placeholder:"SCRIPT" help:"Start at this script, or script#label."`
	Set       []string      `placeholder:"NAME=VALUE" sep:"none" help:"Set a global before the start. May be repeated."`
	Ask       []string      `placeholder:"CLAIM" sep:"none" help:"Prove or answer this, as well as what the project's .claims files say. May be repeated."`
	JSON      bool          `help:"Print the report as one JSON object."`
	HTML      string        `placeholder:"FILE" help:"Also write the story's map, with coverage, endings and routes, as one web page."`
	Strict    bool          `help:"Fail too if the search is incomplete, or a line or option is never shown."`
	MaxStates int           `placeholder:"N" help:"Stop being exhaustive after this many states (default: no limit)."`
	MaxTime   time.Duration `placeholder:"TIME" default:"1m" help:"Stop after this long, such as 30s or 10m (default: ${default})."`
	Plays     int           `placeholder:"N" help:"Count the endings' shares from this many random playthroughs (default: work them out, or play for a moment)."`
	MaxMemory int64         `placeholder:"MB" default:"1024" help:"Use at most about this much memory for the search (default: ${default})."`
}

func (c *exploreCommand) Run(e *env) error {
	if c.MaxStates < 0 || c.MaxStates > 1<<30 || c.MaxTime <= 0 || c.MaxMemory < 16 || c.MaxMemory > 1<<30 {
		return usageError{errors.New("--max-states must be at most a billion, --max-time above 0, and --max-memory 16 or more")}
	}
	settings, err := parseEach("--set", c.Set, trace.ParseSetting)
	if err != nil {
		return err
	}
	target, err := e.open(c.Path)
	if err != nil {
		if c.JSON {
			return cmp.Or(printJSON(e.stdout, explore.Failed(diag.Problems(err))), err)
		}
		return err
	}
	target.Script = cmp.Or(c.Start, target.Script)
	e.warnOfUnknown(target, settings)
	claims, unread := explore.ReadClaims(target, c.Ask)
	r := c.search(e, target, explore.Options{Set: settings, Claims: claims})
	for _, d := range unread {
		r.Problems = append(r.Problems, explore.Problem{Diagnostic: d})
	}
	out := bufio.NewWriter(e.stdout)
	if c.JSON {
		err = printJSON(out, r)
	} else {
		r.Write(out, c.play())
	}
	err = cmp.Or(err, out.Flush())
	if err == nil && c.HTML != "" {
		err = writeReport(c.HTML, storymap.Page(target.Project, r, c.play()))
	}
	switch {
	case err != nil:
		return err
	case len(r.Problems) > 0 || r.Refuted() || c.Strict && (!r.Complete || len(r.Unreached) > 0):
		return errReported
	}
	return nil
}

// play returns the command that replays a route, before the route's own flags.
func (c *exploreCommand) play() string {
	command := "weft play " + explore.Quote(c.Path)
	for _, setting := range c.Set {
		command += " --set " + explore.Quote(setting)
	}
	return command
}

// search runs until it is done or interrupted, and then still reports what it has found.
func (c *exploreCommand) search(e *env, t *open.Target, o explore.Options) *explore.Report {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	o.MaxStates, o.MaxTime, o.MaxMemory, o.Plays = c.MaxStates, c.MaxTime, c.MaxMemory<<20, max(c.Plays, 0)
	var held runtime.MemStats
	runtime.ReadMemStats(&held)
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(int64(held.Sys) + o.MaxMemory))
	if f, ok := e.stderr.(*os.File); ok && term.IsTerminal(f.Fd()) {
		o.Progress = progressBar(f)
		defer fmt.Fprint(f, "\r"+ansi.EraseEntireLine)
	}
	return explore.Search(ctx, t, o)
}

// progressBar draws on one line of a terminal. A search that is over in a moment draws nothing.
func progressBar(f *os.File) func(explore.Progress) {
	const interval = 100 * time.Millisecond
	bar := progress.New(progress.WithWidth(24), progress.WithoutPercentage())
	drawn := time.Now()
	return func(p explore.Progress) {
		if time.Since(drawn) < interval {
			return
		}
		drawn = time.Now()
		doing := fmt.Sprintf("%d%% of the limit", int(100*p.Spent))
		if p.Steering {
			doing = "steering toward the rest"
		}
		line := fmt.Sprintf("%s %d of %d shown, %.3g states, %s", bar.ViewAs(float64(p.Shown)/float64(max(1, p.Total))), p.Shown, p.Total, p.States, doing)
		if os.Getenv("NO_COLOR") != "" {
			line = ansi.Strip(line)
		}
		if width, _, err := term.GetSize(f.Fd()); err == nil && width > 1 {
			line = ansi.Truncate(line, width-1, "")
		}
		fmt.Fprint(f, "\r"+line+ansi.EraseLineRight)
	}
}
