package core

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/event"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/state"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// CallVerb carries out a Verb instruction. It returns the error that stops the run, if there is one.
func (t *Thread) CallVerb(use *ir.VerbCall) *diag.Diagnostic {
	if use.Property {
		t.PropertyCall(use)
		return nil
	}
	c := t.Prepare(use.Verb)
	for i := range use.Args {
		c.Args = append(c.Args, t.Get(&use.Args[i]))
	}
	var problem *diag.Diagnostic
	switch {
	case use.Converted:
		problem = t.Perform(true)
	case t.Story == nil || t.ArgumentsFit():
		problem = t.Invoke(true)
	}
	if problem != nil {
		return t.Here(problem)
	}
	if c.Status == verb.Running && t.Story != nil {
		d := diag.Warnf(diag.BadArgument, "the verb %q returned Running, but the story does not wait for it here", use.Verb.Name)
		t.Warn(diag.Mended(d, "register it with Holds, and use it as a command of dialogue"))
	}
	for i := range use.Outs {
		if out := &use.Outs[i]; !out.IsConst {
			t.Put(out.Reg, c.Out[i])
		}
	}
	return nil
}

// Prepare returns the thread's call, with no arguments yet.
func (t *Thread) Prepare(v *verb.Verb) *verb.Call {
	c := &t.Call
	c.Args = c.Args[:0]
	c.Out = c.Out[:0]
	c.Verb, c.Status = v, verb.Success
	c.Self, c.Dt, c.Held, c.Resumed = t.Entity, t.Core.Dt, 0, false
	for range v.Outputs {
		c.Out = append(c.Out, value.Value{})
	}
	return c
}

// ArgumentsFit reports whether a verb of the game's own can take the prepared arguments, and warns if not.
// A graph's wires convert whatever they carry, so only stories ask.
func (t *Thread) ArgumentsFit() bool {
	v := t.Call.Verb
	if v.Builtin {
		return true
	}
	for i, arg := range t.Call.Args {
		if arg.Kind() < value.String {
			continue
		}
		if p := &v.Params[i]; p.Type.Kind() == value.Number && !value.Fits(arg, value.Number) {
			t.Warn(diag.Warnf(diag.BadArgument, "%s is not run: its %s should be a number, not %s", v.Name, p.Name, ir.Describe(arg)))
			return false
		}
	}
	return true
}

// Invoke converts the arguments of the prepared call to the types of its parameters, and performs it.
func (t *Thread) Invoke(announce bool) *diag.Diagnostic {
	c := &t.Call
	v := c.Verb
	for i := range c.Args {
		if kind := v.Params[i].Type.Kind(); c.Args[i].Kind() != kind && (i != 1 || !isAssigning(v)) {
			c.Args[i] = value.Convert(c.Args[i], kind)
		}
	}
	return t.Perform(announce)
}

// Perform runs the prepared call. If announce is set, a presented verb reaches the host as an action.
func (t *Thread) Perform(announce bool) *diag.Diagnostic {
	g, c := t.Core, &t.Call
	v := c.Verb
	if v.Effect == verb.Presented && announce {
		t.announce()
	}
	if v.Bars() {
		g.Barrier()
	}
	switch {
	case !v.Builtin && g.OnHost != nil:
		g.OnHost(v)
	case v.Run == nil:
	case v.Builtin:
		_ = v.Run(c) // built-in verbs warn, and never fail
	default:
		problem := t.guarded(v.Run)
		if problem == nil && v.Undo != nil && g.State.Writer != nil {
			g.State.Writer.NoteAction(c)
		}
		return problem
	}
	return nil
}

// Undo runs what undoes an action of the game's own.
func (t *Thread) Undo(done *state.Action) {
	c := t.Prepare(done.Verb)
	c.Args, c.Self = append(c.Args, done.Args...), done.Self
	t.Open()
	problem := t.guarded(done.Verb.Undo)
	t.Close()
	if problem != nil {
		problem.Message = "while going back, " + problem.Message
		t.Sign(t.Core.Report(diag.As(problem, diag.Warning)))
	}
}

// guarded runs a function of the game's own on the prepared call. It may fail or panic.
func (t *Thread) guarded(run func(*verb.Call) error) (problem *diag.Diagnostic) {
	g, v := t.Core, t.Call.Verb
	depth, running, returned := g.Depth, g.Running, false
	defer func() {
		if !returned { // recover costs more than a quick verb
			g.Depth, g.Running = depth, running
			problem = panicked(v, recover())
		}
	}()
	err := run(&t.Call)
	returned = true
	if err != nil {
		return Failed(v.Name, err)
	}
	return nil
}

func panicked(v *verb.Verb, with any) *diag.Diagnostic {
	err, isError := with.(error)
	if !isError {
		err = fmt.Errorf("%v", with)
	}
	d := Failed(v.Name, fmt.Errorf("panic: %w", err))
	d.GoStack = string(debug.Stack())
	return d
}

// Failed returns the problem of a verb that ended with an error.
func Failed(name string, cause error) *diag.Diagnostic {
	return diag.Caused(diag.Errorf(diag.VerbFailed, "the verb %q failed: %v", name, cause), cause)
}

// announcement is the last action of a presented verb, kept so that repeating it allocates nothing.
type announcement struct {
	args   []value.Value
	fields value.Value
}

func unchanged(a, b value.Value) bool { return value.Same(a, b) && a.Kind() < value.List }

func (t *Thread) announce() {
	g, c := t.Core, &t.Call
	last := g.announced[c.Verb]
	if last.fields.IsNull() || !slices.EqualFunc(last.args, c.Args, unchanged) {
		last = announcement{append(last.args[:0], c.Args...), value.New(value.Object, len(c.Args))}
		for i, arg := range c.Args {
			if !c.Verb.Builtin || c.Verb.Named == 0 || i == 0 || arg.Bool() { // dialogue's commands have many fields, all optional
				last.fields = value.SetField(last.fields, c.Verb.Params[i].Name, value.Copy(arg))
			}
		}
		if g.announced == nil {
			g.announced = map[*verb.Verb]announcement{}
		}
		g.announced[c.Verb] = last
	}
	e := t.Sign(g.Tell(event.Action))
	e.Name, e.Args = c.Verb.Name, value.Freeze(last.fields)
	g.StageCommand(c.Verb.Name, last.fields)
}
