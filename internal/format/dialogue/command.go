package dialogue

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/weft/weft/internal/format/dialogue/syntax"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

// controls is the commands that steer the story itself. The others are verbs of the registry.
var controls = map[string]*verb.Verb{
	"wait":     {Params: verb.Ports("seconds")},
	"input":    {Params: verb.Ports("name:string prompt:string default:string"), Named: 1},
	"timer":    {Params: verb.Ports("id:string action:string seconds target:string")},
	"emit":     {Params: verb.Ports("event:string entity:string")},
	"jump":     {Params: verb.Ports("target:string")},
	"jump_if":  {Params: verb.Ports("if:string target:string")},
	"call":     {Params: verb.Ports("target:string")},
	"return":   {Params: verb.Ports("target:string"), Named: 1},
	"set_flag": {},
}

// yielding is further such commands, each of which gives way to a project's own of that name. A script has them as keywords.
var yielding = map[string]*verb.Verb{
	"pick":        {Params: verb.Ports("group:string fresh:bool")},
	"join":        {Params: verb.Ports("tight:bool")},
	"no_join":     {},
	"no_rollback": {},
}

// Controls returns the names of the commands that are not verbs of the registry, sorted.
func Controls() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(controls)), maps.Keys(yielding))
	slices.Sort(names)
	return names
}

// Keywords returns the words that open a bracket and are no command, sorted.
func Keywords() []string { return syntax.Keywords() }

// Control returns the declaration of one of those, or nil.
func Control(name string) *verb.Verb { return cmp.Or(controls[name], yielding[name]) }

// IsCommand reports whether a script reads a name in lower case as a command. One of those that give way is a keyword until a project declares it.
func IsCommand(verbs *verb.Registry, name string) bool {
	return controls[name] != nil || verbs.Find(name) != nil
}

// declaration returns what is known of a command's fields, and its name as declared.
func (s *Script) declaration(name string) (*verb.Verb, string) {
	lower := strings.ToLower(name)
	if v := controls[lower]; v != nil {
		return v, lower
	}
	if v := s.Verbs.Find(name); v != nil {
		return v, v.Name
	}
	return yielding[lower], lower
}

func (c *command) calls() bool { return c.text == "call" || c.own && c.text == "pick" }

func (c *command) transfers() bool {
	return c.text == "jump" || c.text == "jump_if" || c.text == "return" || c.calls()
}

// word is an argument as it is written.
type word struct {
	key string
	snippet
	quoted, braced bool
}

func wordOf(f syntax.Field) word {
	w := word{f.Key.Text, snip(f.Value), f.Form == syntax.Quoted, f.Form == syntax.Braced}
	if w.quoted {
		w.text = text.Unescape(w.text)
	}
	return w
}

// typed gives a word the type of its field. Where none is declared, numbers and booleans are themselves.
func (s *Script) typed(w word, port verb.Port) operand {
	if w.braced {
		return operand{snippet: w.snippet}
	}
	o := operand{snippet{at: w.at}, value.OfString(w.text)}
	if port.Type == verb.String || w.quoted && port.Type == verb.Any {
		return o
	}
	narrow := strings.Map(text.Narrow, w.text)
	number, isNumber := value.ParseNumber(narrow)
	isTrue := strings.EqualFold(narrow, "true")
	switch isBool := narrow == "true" || narrow == "false" || port.Type == verb.Bool && (isTrue || strings.EqualFold(narrow, "false")); {
	case isBool && port.Type.Kind() != value.Number:
		o.literal = value.OfBool(isTrue)
	case isNumber && narrow != "" && port.Type != verb.Bool:
		o.literal = value.OfNumber(number)
	case port.Type == verb.Bool:
		s.fail(w.snippet, "write true or false", "%s cannot be %q", port.Name, w.text)
		o.literal = value.OfBool(false) // so that nothing more is said of it
	case port.Type != verb.Any:
		s.fail(w.snippet, "write a number such as 0.5, or {name} for a variable", "%s must be a number, not %q", port.Name, w.text)
		o.literal = value.OfNumber(0)
	}
	return o
}

// sets reports whether a bracket is an assignment, or a call of a function, which runs in order with the assignments.
func sets(b *syntax.Bracket) bool { return b.Kind == syntax.Assignment || b.Kind == syntax.Invocation }

func assignOf(b *syntax.Bracket) assign {
	if b.Kind == syntax.Invocation {
		return assign{name: snippet{at: b.Inner.At}, source: b.Inner.Text, operand: operand{snippet: snip(b.Inner)}}
	}
	return assign{name: snip(b.Assign.Place), op: b.Assign.Op, source: b.Inner.Text, operand: operand{snippet: snip(b.Assign.Value)}}
}

// commandOf reads a bracket as a command. An assignment becomes a set_flag.
func (s *Script) commandOf(b *syntax.Bracket) command {
	if sets(b) {
		return command{snippet: snippet{"set_flag", b.Inner.At}, source: b.Inner.Text, assigns: []assign{assignOf(b)}}
	}
	decl, canonical := s.declaration(b.Name.Text)
	c := command{snippet: snippet{canonical, b.Name.At}, source: b.Inner.Text, own: decl != nil && decl == yielding[canonical]}
	if c.own && canonical == "pick" {
		s.pickArguments(&c, b)
		return c
	}
	if c.own && canonical == "join" && b.Rest.Text != "" {
		if !strings.EqualFold(b.Rest.Text, "tight") {
			s.fail(snip(b.Rest), "write [join], or [join tight] for no space", "join has no place for %q", b.Rest.Text)
		}
		c.fields = []field{{"tight", operand{literal: value.OfBool(true)}}}
		return c
	}
	if b.Target.Text != "" && canonical == "return" {
		s.callArguments(&c, b)
		return c
	}
	switch canonical {
	case "set_flag":
		if b.Assign != nil {
			c.assigns = []assign{assignOf(b)}
		}
	case "jump_if":
		if b.Condition == b.Rest { // it has no arrow, which has been reported
			return command{snippet: snippet{"return", c.at}}
		}
		s.callArguments(&c, b)
		c.fields = slices.Insert(c.fields, 0, field{"if", literal(snip(b.Condition))})
	case "jump", "call":
		s.callArguments(&c, b)
	default:
		words := make([]word, 0, 8)
		for _, f := range b.Fields {
			words = append(words, wordOf(f))
		}
		s.arguments(&c, decl, words)
	}
	return c
}

func literal(s snippet) operand { return operand{snippet{at: s.at}, value.OfString(s.text)} }

func targetField(to syntax.Target) field {
	w := wordOf(syntax.Field{Value: to.Token, Form: to.Form})
	if w.braced {
		return field{"target", operand{snippet: w.snippet}}
	}
	return field{"target", literal(w.snippet)}
}

func (s *Script) pickArguments(c *command, b *syntax.Bracket) {
	for i, f := range b.Fields {
		switch w := wordOf(f); {
		case i == 0 && !w.braced:
			c.fields = []field{{"group", literal(w.snippet)}}
		case i == 1 && strings.EqualFold(w.text, "fresh"):
			c.fields = append(c.fields, field{"fresh", operand{literal: value.OfBool(true)}})
		case i > 0:
			s.fail(w.snippet, "write it like [pick road] or [pick road fresh]", "pick has no place for %q", w.text)
		}
	}
}

func (s *Script) callArguments(c *command, b *syntax.Bracket) {
	if b.Target.Text != "" {
		c.fields = []field{targetField(b.Target)}
	}
	for _, f := range b.Fields {
		w := wordOf(f)
		if f.Into {
			c.into = append(c.into, [2]string{w.key, w.text})
		} else {
			c.assigns = append(c.assigns, assign{name: snip(f.Key), op: '=', operand: s.typed(w, verb.Port{Type: verb.Any})})
		}
	}
}

func (s *Script) arguments(c *command, decl *verb.Verb, words []word) {
	if decl == nil {
		s.unknownArguments(c, words)
		return
	}
	if decl.Holds {
		words = withInto(words)
	}
	open := decl.Params[:len(decl.Params)-decl.Named]
	for _, w := range words {
		port := verb.Port{Name: w.key, Type: verb.Any}
		bare := w.key == "" && !w.quoted && !w.braced && decl.Builtin
		switch {
		case w.key != "":
			if i := slices.IndexFunc(decl.Params, func(p verb.Port) bool { return strings.EqualFold(p.Name, w.key) }); i >= 0 {
				port = decl.Params[i]
			}
		case bare && c.text == "char" && len(c.fields) > 0 && (w.text == "hide" || w.text == "show"):
			c.fields = append(c.fields, field{"show", operand{literal: value.OfBool(w.text == "show")}})
			continue
		default:
			for len(open) > 0 && slices.ContainsFunc(words, func(named word) bool { return named.key == open[0].Name }) {
				open = open[1:]
			}
			if len(open) == 0 {
				s.fail(w.snippet, mendSurplus(decl), "%s has no place for %q", c.text, w.text)
				return
			}
			port, open = open[0], open[1:]
			if bare && meansNone(c.text, w.text) {
				w.text = ""
			}
		}
		c.fields = s.slabs.fields.Append(c.fields, field{port.Name, s.typed(w, port)})
	}
}

// unknownArguments reads the words of a command that nothing declares: those with no key become its value.
func (s *Script) unknownArguments(c *command, words []word) {
	var loose []word
	for _, w := range words {
		if w.key == "" {
			loose = append(loose, w)
		} else {
			c.fields = append(c.fields, field{w.key, s.typed(w, verb.Port{Type: verb.Any})})
		}
	}
	if len(loose) == 0 {
		return
	}
	texts, terms := make([]string, len(loose)), make([]string, len(loose))
	for i, w := range loose {
		texts[i], terms[i] = w.text, "("+w.text+")"
		if !w.braced {
			terms[i] = `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(w.text) + `"`
		}
	}
	joined := literal(snippet{strings.Join(texts, " "), loose[0].at})
	if slices.ContainsFunc(loose, func(w word) bool { return w.braced }) {
		joined.text = strings.Join(terms, ` + " " + `)
	}
	c.fields = slices.Insert(c.fields, 0, field{"value", joined})
}

// meansNone reports whether a word stands for an empty value, as in [music stop].
func meansNone(command, word string) bool {
	return word == "stop" && (command == "music" || command == "ambient") || word == "hide" && command == "picture"
}
