package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/tool/trace"
)

type traceCommand struct {
	pathArg
	runFlags
	Seed   uint64   `placeholder:"N" help:"Seed of the random numbers (default: 0)."`
	Ticks  int      `default:"1" placeholder:"N" help:"For a graph or scene: how many ticks to run (default: ${default})."`
	Dt     *float64 `placeholder:"SECONDS" help:"Length of a tick (default: 1/60)."`
	At     []string `placeholder:"TICK:WHAT" sep:"none" help:"Just before that tick: down=KEY, up=KEY, pointer=X,Y, emit=EVENT@ENTITY or despawn=ENTITY. May be repeated."`
	Events []string `placeholder:"KINDS" help:"Print only these kinds of event, and the final stop event."`
	Save   string   `placeholder:"FILE" help:"Save the game as it stands at the stop."`
	Load   string   `placeholder:"FILE" help:"Go on from a save instead of starting."`
}

func (c *traceCommand) options() (trace.Options, error) {
	o := trace.Options{Seed: c.Seed, Language: c.Lang, Ticks: c.Ticks, Dt: 1.0 / 60, Events: c.Events}
	if c.Dt != nil {
		o.Dt = *c.Dt
	}
	if c.Ticks < 0 || !(o.Dt >= 0) || math.IsInf(o.Dt, 0) {
		return o, usageError{errors.New("--ticks and --dt must be 0 or more")}
	}
	for _, kind := range c.Events {
		if !slices.Contains(trace.Kinds(), kind) {
			return o, usageError{fmt.Errorf("--events: there is no event %q; the kinds are %s", kind, strings.Join(trace.Kinds(), ", "))}
		}
	}
	if c.Save != "" {
		o.Save = func(data []byte) error { return writeReport(c.Save, data) }
	}
	var err, atErr error
	o.Picks, o.Set, err = c.parse()
	o.At, atErr = parseEach("--at", c.At, trace.ParseHappening)
	return o, cmp.Or(err, atErr)
}

func (c *traceCommand) Run(e *env) error {
	o, err := c.options()
	if err != nil {
		return err
	}
	e.plays = &c.Lang
	target, err := e.open(c.Path)
	if err == nil {
		err = e.checkLanguage(target, c.Lang)
	}
	if err == nil && c.Load != "" {
		o.Load, err = readSave(c.Load)
	}
	var problems diag.List
	if err != nil {
		problems, err = trace.Fail(e.stdout, err, o.Events)
	} else {
		target.Script = cmp.Or(c.Start, target.Script)
		e.warnOfUnknown(target, o.Set)
		problems, err = trace.Run(e.stdout, target, o)
	}
	if err == nil && problems != nil {
		const shown = 20 // all of them are in the trace
		return problems[:min(len(problems), shown)]
	}
	return err
}
