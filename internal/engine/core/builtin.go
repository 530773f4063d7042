package core

import (
	"strings"

	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// Caller returns the thread that makes a call.
func Caller(c *verb.Call) *Thread { return c.Thread.(*Thread) }

// run adapts what a built-in verb does. It gets the thread that called it, whose Call has the arguments.
func run(f func(*Thread)) func(*verb.Call) error {
	if f == nil {
		return nil
	}
	return func(c *verb.Call) error {
		f(Caller(c))
		return nil
	}
}

// Query declares a built-in query. One with no function lowers to opcodes.
func Query(name, title, params, outputs, doc string, f func(*Thread)) *verb.Verb {
	return &verb.Verb{Name: name, Title: title, Params: verb.Ports(params), Outputs: verb.Ports(outputs), Doc: doc, Pure: true, Builtin: true, Run: run(f)}
}

// Action declares a built-in action.
func Action(name, title, params string, effect verb.Effect, doc string, f func(*Thread)) *verb.Verb {
	return &verb.Verb{Name: name, Title: title, Params: verb.Ports(params), Effect: effect, Doc: doc, Builtin: true, Run: run(f)}
}

// Assigning marks a verb whose second parameter is a value to store. It is handed over unconverted: see [Stored].
func Assigning(v *verb.Verb) *verb.Verb {
	v.Separator = "="
	return v
}

func isAssigning(v *verb.Verb) bool { return v.Builtin && v.Separator == "=" }

// Text returns an argument of the call as text.
func (t *Thread) Text(arg int) string { return t.Call.Args[arg].String() }

// Subject returns the first argument, trimmed.
func (t *Thread) Subject() string { return strings.TrimSpace(t.Text(0)) }

// Target returns the entity that an argument names, where 0 is the thread's own.
func (t *Thread) Target(arg int) float64 { return t.orSelf(t.Call.Args[arg].Float()) }

// Give sets the call's first output.
func (t *Thread) Give(v value.Value) { t.Call.Out[0] = v }
