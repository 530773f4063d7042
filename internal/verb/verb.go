// Package verb declares what scripts can ask a game to do. One declaration
// gives a graph its ports, dialogue its command or function, state machines and
// trees their leaves, the checker its types and the studio its menu.
package verb

import (
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/internal/value"
)

// Type is the type of a port.
type Type string

// The port types.
const (
	Any    Type = "any"
	Bool   Type = "bool"
	Number Type = "number"
	String Type = "string"
	Entity Type = "entity"
)

// ParseType reads a type as files spell it. What it does not know is Any.
func ParseType(name string) Type {
	switch t := Type(strings.ToLower(name)); t {
	case Bool, Number, String, Entity:
		return t
	case "boolean":
		return Bool
	case "integer", "int", "float":
		return Number
	case "enum", "text":
		return String
	default:
		return Any
	}
}

// Kind returns the kind of slot that holds the type.
func (t Type) Kind() value.Kind {
	switch t {
	case Bool:
		return value.Bool
	case Number, Entity:
		return value.Number
	case String:
		return value.String
	default:
		return value.Any
	}
}

// Feeds reports whether a wire may lead from a port of type t to one of type to.
func (t Type) Feeds(to Type) bool {
	switch {
	case t == to || t == Any || to == Any:
		return true
	case to == String:
		return t == Number || t == Bool
	case to == Number:
		return t == Bool || t == Entity
	}
	return to == Bool && t == Number
}

// Port is a parameter or an output.
type Port struct {
	Name string `json:"name"`
	Type Type   `json:"type"`
}

// PortNames returns the names of ports.
func PortNames(ports []Port) []string {
	names := make([]string, len(ports))
	for i, p := range ports {
		names[i] = p.Name
	}
	return names
}

// Kinds returns the kinds of slot that hold ports.
func Kinds(ports []Port) []value.Kind {
	kinds := make([]value.Kind, len(ports))
	for i, p := range ports {
		kinds[i] = p.Type.Kind()
	}
	return kinds
}

// Effect says what running a verb does, which tells rollback and the route search how to treat it.
type Effect uint8

// The effects.
const (
	None         Effect = iota // its outputs follow from its arguments and the game's state
	ReadsHost                  // its outputs come from outside the game
	Writes                     // changes variables
	WritesWorld                // changes entities, which rollback leaves alone
	Presented                  // reaches the host as an event
	Irreversible               // changes something outside the game
)

// Bars reports whether a story cannot be rolled back past a use of the verb.
func (v *Verb) Bars() bool {
	if v.Effect != Presented {
		return v.Effect == WritesWorld || v.Effect == Irreversible
	}
	if v.Builtin {
		return v.Run != nil
	}
	return !v.Reversible
}

// Status is how an action in a behaviour tree turned out.
type Status uint8

// The statuses.
const (
	Success Status = iota
	Failure
	Running
)

func (s Status) String() string { return [...]string{"success", "failure", "running"}[s] }

// Verb is the declaration of an action or a query.
type Verb struct {
	Name       string
	Title      string // readable, for editors
	Doc        string
	Params     []Port
	Outputs    []Port
	Pure       bool // a query: it has no exec pins
	Effect     Effect
	Separator  string // splits the one argument string of a state machine or tree; ":" if empty
	Named      int    // how many of the last parameters dialogue must give by name
	Optional   int    // how many of the last parameters a command may leave out
	Holds      bool   // a story waits at it until the game finishes it
	Reversible bool   // though it is Presented and the game's own, a story may be rolled back past it
	Builtin    bool
	// Run is nil for a verb that lowers to opcodes, or that only the host presents.
	Run func(*Call) error
	// Undo, if set, gets the arguments of each call that a story is rolled back past.
	Undo func(*Call) error
}

// Required returns the parameters that dialogue must give. Only a function of the game's has any: it could not tell a missing one from zero.
func (v *Verb) Required() []Port {
	if v.Builtin || v.Run == nil {
		return nil
	}
	return v.Params[:len(v.Params)-v.Optional]
}

// Call is one use of a verb. The machine reuses it.
type Call struct {
	Verb    *Verb
	Args    []value.Value // converted to the parameters' types; null where a command left one out
	Out     []value.Value
	Self    float64 // the entity
	Dt      float64
	Status  Status
	Held    int  // the number of the held action, or 0 if no story waits for the call
	Resumed bool // the action began before a save, which has been loaded
	Thread  any  // the engine's
}

// Registry is a set of verbs, and of graphs registered by name. Its zero value is empty.
type Registry struct {
	verbs  map[string]*Verb
	folded map[string]*Verb
	graphs map[string][]byte
	errs   []error
}

// Add declares a verb, in place of any other of that name.
func (r *Registry) Add(v *Verb) {
	if r.verbs == nil {
		r.verbs, r.folded = map[string]*Verb{}, map[string]*Verb{}
	}
	r.verbs[v.Name], r.folded[strings.ToLower(v.Name)] = v, v
}

// AddGraph registers the text of an .esgraph under a name.
func (r *Registry) AddGraph(name string, data []byte) {
	if r.graphs == nil {
		r.graphs = map[string][]byte{}
	}
	r.graphs[name] = slices.Clone(data)
}

// Fail records a registration that could not be made, for loading to report.
func (r *Registry) Fail(err error) { r.errs = append(r.errs, err) }

// Errors returns what [Registry.Fail] recorded.
func (r *Registry) Errors() []error { return r.errs }

// Merge adds everything in other, which wins where both have a name.
func (r *Registry) Merge(other *Registry) {
	if other == nil {
		return
	}
	if r.verbs == nil && len(other.folded) == len(other.verbs) { // no two names differ only in case, so order is of no account
		r.verbs, r.folded = maps.Clone(other.verbs), maps.Clone(other.folded)
	} else {
		for _, v := range other.All() {
			r.Add(v)
		}
	}
	for name, data := range other.graphs {
		r.AddGraph(name, data)
	}
	r.errs = append(r.errs, other.errs...)
}

// Get returns the verb of that exact name, or nil.
func (r *Registry) Get(name string) *Verb { return r.verbs[name] }

// Find is Get, and failing that ignores letter case.
func (r *Registry) Find(name string) *Verb {
	if v := r.verbs[name]; v != nil {
		return v
	}
	return r.folded[strings.ToLower(name)]
}

// Names returns the verbs' names, sorted.
func (r *Registry) Names() []string { return slices.Sorted(maps.Keys(r.verbs)) }

// All returns the verbs, sorted by name.
func (r *Registry) All() []*Verb {
	all := make([]*Verb, 0, len(r.verbs))
	for _, name := range r.Names() {
		all = append(all, r.verbs[name])
	}
	return all
}

// Graphs returns the registered graphs by name, for reading only.
func (r *Registry) Graphs() map[string][]byte { return r.graphs }

// Bind returns the arguments that a state machine, tree or event row gives v:
// params by name if there are any, else arg split over the parameters.
func (v *Verb) Bind(arg string, params value.Value) []value.Value {
	args := make([]value.Value, len(v.Params))
	if params.Len() > 0 || arg == "" {
		for i, p := range v.Params {
			args[i] = value.Convert(params.Field(p.Name), p.Type.Kind())
		}
		return args
	}
	separator := v.Separator
	if separator == "" {
		separator = ":"
	}
	parts := strings.SplitN(arg, separator, len(args))
	for i, p := range v.Params {
		switch {
		case i >= len(parts):
			args[i] = value.Zero(p.Type.Kind())
		case p.Type == Bool:
			word := strings.TrimSpace(parts[i])
			args[i] = value.OfBool(word == "true" || word == "1")
		default:
			args[i] = value.Convert(value.OfString(parts[i]), p.Type.Kind())
		}
	}
	return args
}

// Ports reads a compact list such as "path:string value:any x", where a bare name is a number.
func Ports(list string) []Port {
	var ports []Port
	for field := range strings.FieldsSeq(list) {
		name, kind, typed := strings.Cut(field, ":")
		if !typed {
			kind = string(Number)
		}
		ports = append(ports, Port{name, Type(kind)})
	}
	return ports
}
