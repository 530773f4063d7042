package weft

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/weft/weft/internal/bridge"
	"github.com/weft/weft/internal/verb"
)

// Registry is a game's own verbs and graphs. Its zero value is empty.
//
// A verb is an ordinary Go function. Its parameters and results may be
// booleans, numbers, strings, [Entity], [Value], slices, maps and structs. It
// may take a *[Call] first, and may also return an error or a [Status].
// A registration that cannot be made, such as a second of one name, is an error from [Load].
type Registry verb.Registry

// Verb is a registered verb.
type Verb struct {
	verb     *verb.Verb
	registry *verb.Registry
}

// Status is how an action in a behaviour tree turned out.
type Status uint8

// The statuses. An action that returns none has succeeded.
const (
	Success = Status(verb.Success)
	Failure = Status(verb.Failure)
	Running = Status(verb.Running)
)

// String returns a word for the status, for logs.
func (s Status) String() string { return verb.Status(min(s, Running)).String() }

func wrapCall(c *verb.Call) *Call { return (*Call)(c) }

// signatures is a function, so that a program which registers nothing links none of this.
func signatures() *bridge.Types {
	return &bridge.Types{
		Call: reflect.TypeFor[*Call](), Entity: reflect.TypeFor[Entity](), Status: reflect.TypeFor[Status](),
		Wrap:   func(c *verb.Call) reflect.Value { return reflect.ValueOf(wrapCall(c)) },
		Direct: func(fn any) func(*verb.Call) error { return bridge.Direct[*Call, Entity, Status](fn, wrapCall) },
	}
}

// Action registers a verb that does something: a command in dialogue, a node
// with exec pins in a graph, and a leaf of state machines and trees. Names are
// those of its parameters, then of its results; a single result is "result" unless named.
// A story cannot be rolled back past an action, unless it has [Verb.Undo] or is [Verb.Reversible].
func (r *Registry) Action(name string, fn any, names ...string) *Verb {
	v := &verb.Verb{Name: name, Effect: verb.Irreversible}
	return r.add(v, signatures().Declare(v, fn, names))
}

// Query registers a verb that only answers: a function in expressions, and a node with no exec pins.
// One with no parameters that returns a bool is also a condition of state machines and trees.
func (r *Registry) Query(name string, fn any, names ...string) *Verb {
	v := &verb.Verb{Name: name, Pure: true, Effect: verb.ReadsHost}
	return r.add(v, signatures().Declare(v, fn, names))
}

// Declaration is a verb that is described at run time, for a host whose functions have no Go signature.
type Declaration struct {
	Name            string
	Params, Results []Port
	Query           bool // it only answers, as one from [Registry.Query] does
	// Run reads [Call.Arg] and answers with [Call.Return]. An action with
	// no Run reaches the host as an event, like a command that weft.json declares.
	Run func(*Call) error
	// Undo, if set, is to Run what [Verb.Undo] is to a Go function.
	Undo func(*Call) error
}

// Port is a parameter or a result of a [Declaration].
type Port struct {
	Name string
	Type string // "number", "string", "bool", "entity", or "any", which "" stands for too
}

// Declare registers a verb from its description.
func (r *Registry) Declare(d Declaration) *Verb {
	v := &verb.Verb{Name: d.Name, Pure: d.Query, Effect: verb.Irreversible, Run: unwrapRun(d.Run), Undo: unwrapRun(d.Undo)}
	var paramsErr, resultsErr error
	v.Params, paramsErr = ports(d.Params)
	v.Outputs, resultsErr = ports(d.Results)
	err := cmp.Or(paramsErr, resultsErr)
	switch {
	case d.Name == "":
		err = errors.New("it needs a name")
	case d.Query && (d.Run == nil || len(d.Results) == 0 || d.Undo != nil):
		err = errors.New("a query needs a Run and a result, and has no Undo")
	case d.Query:
		v.Effect = verb.ReadsHost
	case d.Run == nil && d.Undo != nil:
		err = errors.New("only an action with a Run can have an Undo")
	case d.Run == nil:
		v.Effect = verb.Presented
	case d.Undo != nil:
		v.Effect = verb.Writes
	}
	return r.add(v, err)
}

func unwrapRun(run func(*Call) error) func(*verb.Call) error {
	if run == nil {
		return nil
	}
	return func(c *verb.Call) error { return run(wrapCall(c)) }
}

func ports(given []Port) ([]verb.Port, error) {
	var all []verb.Port
	for _, p := range given {
		kind := verb.ParseType(p.Type)
		switch {
		case p.Name == "" || slices.Contains(verb.PortNames(all), p.Name):
			return nil, errors.New("each parameter, and each result, needs a name of its own")
		case kind == verb.Any && p.Type != "" && p.Type != string(verb.Any):
			return nil, fmt.Errorf("%s has the type %q: use number, string, bool, entity or any", p.Name, p.Type)
		}
		all = append(all, verb.Port{Name: p.Name, Type: kind})
	}
	return all, nil
}

// add registers a verb, unless declaring it has failed.
func (r *Registry) add(declared *verb.Verb, err error) *Verb {
	v := &Verb{declared, (*verb.Registry)(r)}
	switch {
	case err != nil:
		v.fail(err)
	case v.registry.Get(declared.Name) != nil:
		v.fail(errors.New("it is registered twice"))
	default:
		v.registry.Add(declared)
	}
	return v
}

func (v *Verb) fail(err error) { v.registry.Fail(fmt.Errorf("verb %q: %w", v.verb.Name, err)) }

// Graph registers the contents of an .esgraph file under a name that agents and graph calls can use.
func (r *Registry) Graph(name string, esgraph []byte) { (*verb.Registry)(r).AddGraph(name, esgraph) }

// Describe gives the verb a readable title and a sentence of help, for the studio.
func (v *Verb) Describe(title, help string) *Verb {
	v.verb.Title, v.verb.Doc = title, help
	return v
}

// Reversible says that an action changes nothing but the game's variables, or
// nothing that matters, so that a story may be rolled back past it and run it again.
func (v *Verb) Reversible() *Verb {
	v.verb.Reversible = true
	if v.verb.Effect == verb.Irreversible {
		v.verb.Effect = verb.Writes
	}
	return v
}

// Undo says how an action is undone, so that a story can be rolled back past it. Fn has the action's
// parameters, and may take a *[Call] first and return an error. It is called for each use, newest first.
func (v *Verb) Undo(fn any) *Verb {
	undo := &verb.Verb{Name: v.verb.Name}
	err := signatures().Declare(undo, fn, verb.PortNames(v.verb.Params))
	switch {
	case v.verb.Pure || v.verb.Run == nil:
		v.fail(errors.New("only an action with a function can be undone"))
	case err != nil || len(undo.Outputs) > 0 || !slices.Equal(undo.Params, v.verb.Params):
		v.fail(errors.New("its undo must be a function with the same parameters and no results"))
	default:
		v.verb.Undo = undo.Run
	}
	return v.Reversible()
}

// Holds makes a story wait at the action until the game calls [Game.Finish] or [Game.Fail] with [Call.Hold].
// The function only begins the action, and is called once more after a load. If it returns a [Status],
// any but Running ends the action at once, with whether it succeeded as the result.
func (v *Verb) Holds() *Verb {
	if v.verb.Pure {
		v.fail(errors.New("a query cannot hold a story"))
	}
	v.verb.Holds = true
	return v
}

// Optional lets a command leave out the last n parameters, which are then zero.
func (v *Verb) Optional(n int) *Verb {
	if n < 0 || n > len(v.verb.Params) {
		v.fail(fmt.Errorf("it has %d parameters, so %d cannot be optional", len(v.verb.Params), n))
	} else {
		v.verb.Optional = n
	}
	return v
}
