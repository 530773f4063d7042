package weft

import (
	"fmt"
	"reflect"

	"github.com/weft/weft/internal/bridge"
	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/verb"
)

// Registry is a game's own verbs and graphs. Its zero value is empty.
//
// A verb is an ordinary Go function. Its parameters and results may be
// booleans, numbers, strings, [Entity], [Value], slices, maps and structs. It
// may take a *[Call] first, and may also return an error or a [Status].
// A registration that cannot be made is an error from [Load].
type Registry verb.Registry

// Verb is a registered verb.
type Verb verb.Verb

// Status is how an action in a behaviour tree turned out.
type Status = verb.Status

// The statuses. An action that returns none has succeeded.
const (
	Success = verb.Success
	Failure = verb.Failure
	Running = verb.Running
)

func wrapCall(c *verb.Call) *Call { return (*Call)(c) }

// signatures is a function, so that a program which registers nothing links none of this.
func signatures() *bridge.Types {
	return &bridge.Types{
		Call: reflect.TypeFor[*Call](), Entity: reflect.TypeFor[Entity](),
		Wrap:   func(c *verb.Call) reflect.Value { return reflect.ValueOf(wrapCall(c)) },
		Direct: func(fn any) func(*verb.Call) error { return bridge.Direct[*Call, Entity](fn, wrapCall) },
	}
}

// Action registers a verb that does something: a command in dialogue, a node
// with exec pins in a graph, and a leaf of state machines and trees. Names are
// those of its parameters, then of its results; a single result is "result" unless named.
// A story cannot be rolled back past an action, unless it is declared [Verb.Reversible].
func (r *Registry) Action(name string, fn any, names ...string) *Verb {
	return r.add(&verb.Verb{Name: name, Effect: verb.Irreversible}, fn, names)
}

// Query registers a verb that only answers: a function in expressions, and a node with no exec pins.
// One with no parameters that returns a bool is also a condition of state machines and trees.
func (r *Registry) Query(name string, fn any, names ...string) *Verb {
	return r.add(&verb.Verb{Name: name, Pure: true, Effect: verb.ReadsHost}, fn, names)
}

func (r *Registry) add(v *verb.Verb, fn any, names []string) *Verb {
	if err := signatures().Declare(v, fn, names); err != nil {
		(*verb.Registry)(r).Fail(fmt.Errorf("verb %q: %w", v.Name, err))
	} else {
		(*verb.Registry)(r).Add(v)
	}
	return (*Verb)(v)
}

// Graph registers the contents of an .esgraph file under a name that agents and graph calls can use.
func (r *Registry) Graph(name string, esgraph []byte) { (*verb.Registry)(r).AddGraph(name, esgraph) }

// Describe gives the verb a readable title and a sentence of help, for the studio.
func (v *Verb) Describe(title, help string) *Verb {
	v.Title, v.Doc = title, help
	return v
}

// Reversible says that an action changes nothing but the game's variables, or
// nothing that matters, so that a story may be rolled back past it and run it again.
func (v *Verb) Reversible() *Verb {
	if !v.Pure {
		v.Effect = verb.Writes
	}
	return v
}

// Call is what a verb knows of the script that runs it. It is valid until the verb returns, and in what it hands to [Call.Later].
type Call verb.Call

// Game returns the game. Inside a verb it can read and write variables, spawn,
// emit events and start stories. Anything else goes through [Call.Later].
func (c *Call) Game() *Game { return (*Game)(c.Host.(*engine.Game)) }

// Entity returns the entity that the script runs as, or 0.
func (c *Call) Entity() Entity { return Entity(c.Self) }

// Seconds returns the length of the tick.
func (c *Call) Seconds() float64 { return c.Dt }

// Story returns the story that runs the verb, or nil if none does.
func (c *Call) Story() *Story { return (*Story)(c.Host.(*engine.Game).RunningStory()) }

// Later runs f as soon as the script has paused, which is when a game can be saved, loaded or rolled back.
func (c *Call) Later(f func()) { c.Host.(*engine.Game).Later(f) }
