package dialogue

import (
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weft/weft/internal/expr"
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
	"return":   {},
	"set_flag": {},
}

// Controls returns the names of the commands that are not verbs of the registry, sorted.
func Controls() []string { return slices.Sorted(maps.Keys(controls)) }

// Keywords returns the words that open a bracket and are no command, sorted.
func Keywords() []string { return slices.Sorted(maps.Keys(keywords)) }

// Control returns the declaration of one of those, or nil.
func Control(name string) *verb.Verb { return controls[name] }

// declaration returns what is known of a command's fields, and its name as declared.
func (s *Script) declaration(name string) (*verb.Verb, string) {
	lower := strings.ToLower(name)
	if v := controls[lower]; v != nil {
		return v, lower
	}
	if v := s.Verbs.Find(name); v != nil {
		return v, v.Name
	}
	return nil, lower
}

func (c *command) transfers() bool {
	return c.text == "jump" || c.text == "jump_if" || c.text == "call" || c.text == "return"
}

// solid reports whether a byte is a visible ASCII character, as those at the ends of most snippets are.
func solid(b byte) bool { return b > ' ' && b < utf8.RuneSelf }

func trimLeft(s snippet) snippet {
	if s.text == "" || solid(s.text[0]) {
		return s
	}
	rest := strings.TrimLeftFunc(s.text, expr.IsBlank)
	return snippet{rest, s.at + int32(len(s.text)-len(rest))}
}

func trim(s snippet) snippet {
	s = trimLeft(s)
	if s.text != "" && !solid(s.text[len(s.text)-1]) {
		s.text = strings.TrimRightFunc(s.text, expr.IsBlank)
	}
	return s
}

func (s snippet) from(i int) snippet { return snippet{s.text[i:], s.at + int32(i)} }
func (s snippet) upTo(i int) snippet { return snippet{s.text[:i], s.at} }

// after returns what follows an ASCII character or its full-width form at the start of s.
func after(s snippet, want rune) (snippet, bool) {
	if r, size := utf8.DecodeRuneInString(s.text); expr.Narrow(r) == want {
		return s.from(size), true
	}
	return s, false
}

// firstWord splits s at its first space.
func firstWord(s snippet) (word, rest snippet) {
	if i := strings.IndexFunc(s.text, unicode.IsSpace); i >= 0 {
		return s.upTo(i), trimLeft(s.from(i))
	}
	return s, s.from(len(s.text))
}

// cutAssign reads `name = expression`, or += and the like. It is false if src is something else.
func cutAssign(src snippet) (assign, bool) {
	size := expr.NameLength(src.text)
	a := assign{name: src.upTo(size), op: '='}
	rest := trimLeft(src.from(size))
	for _, op := range "+-*/" {
		if past, ok := after(rest, op); ok {
			a.op, rest = byte(op), past
			break
		}
	}
	rest, ok := after(rest, '=')
	_, twice := after(rest, '=')
	a.snippet = trim(rest)
	return a, size > 0 && ok && !twice
}

func isAssign(src snippet) bool {
	_, ok := cutAssign(src)
	return ok
}

func (s *Script) parseAssign(src snippet) (assign, bool) {
	a, ok := cutAssign(src)
	if ok && a.text == "" {
		s.fail(src, "put a value after the =", "this assignment has no value")
	}
	return a, ok
}

// word is an argument as it is written.
type word struct {
	key string
	snippet
	quoted, braced bool
}

func (s *Script) words(src snippet) []word {
	var words []word
	for src = trimLeft(src); src.text != ""; src = trimLeft(src) {
		var w word
		if size := expr.NameLength(src.text); size > 0 {
			if rest, ok := after(trimLeft(src.from(size)), '='); ok {
				w.key, src = src.text[:size], trimLeft(rest)
			}
		}
		inner, size := text.Quoted(src.text)
		first, _ := utf8.DecodeRuneInString(src.text)
		switch {
		case size > 0:
			w.snippet, w.quoted = snippet{text.Unescape(inner), src.at}, true
		case first == '{' && text.Closing(src.text) > 1:
			size = text.Closing(src.text) + 1
			w.snippet, w.braced = src.upTo(size-1).from(1), true
		default:
			w.snippet, _ = firstWord(src)
			size = len(w.text)
			if first == '"' || first == '“' || first == '{' {
				w.quoted = true // so that nothing more is said of it
				s.fail(w.snippet, "close it before the ]", "this %c is never closed", first)
				size = len(src.text)
			}
		}
		words, src = append(words, w), src.from(size)
	}
	return words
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
	narrow := strings.Map(expr.Narrow, w.text)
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

// parseCommand reads what stands between a command's brackets.
func (s *Script) parseCommand(src snippet) command {
	name, rest := firstWord(src)
	decl, canonical := s.declaration(name.text)
	c := command{snippet: snippet{canonical, name.at}}
	switch canonical {
	case "set_flag":
		a, ok := s.parseAssign(rest)
		c.assigns = []assign{a}
		if !ok {
			c.assigns = nil
			s.fail(src, "write it like [set_flag gold += 5]", "set_flag needs an assignment")
		}
	case "jump_if":
		at, size := lastArrow(rest.text)
		if at <= 0 {
			s.fail(src, "write it like [jump_if gold > 5 -> shop]", "jump_if needs a condition, an arrow and a target")
			return command{snippet: snippet{"return", name.at}}
		}
		c.fields = []field{{"if", literal(trim(rest.upTo(at)))}, {"target", literal(unquoted(trim(rest.from(at + size))))}}
	case "jump":
		if at, size := lastArrow(rest.text); at == 0 {
			rest = trimLeft(rest.from(size))
		}
		if words := s.words(rest); len(words) == 1 && words[0].key == "target" {
			rest = words[0].snippet
		}
		if to, cond := cutIf(rest); cond.text != "" {
			rest = to
			s.fail(cond, "write it like [jump_if gold > 5 -> shop]", "jump takes no condition")
		}
		c.fields = []field{{"target", literal(unquoted(rest))}}
	case "call":
		s.callArguments(&c, s.words(rest))
	default:
		s.arguments(&c, decl, s.words(rest))
	}
	return c
}

func literal(s snippet) operand { return operand{snippet{at: s.at}, value.OfString(s.text)} }

func unquoted(s snippet) snippet {
	if inner, size := text.Quoted(s.text); size > 0 && size == len(s.text) {
		return snippet{inner, s.at}
	}
	return s
}

func (s *Script) callArguments(c *command, words []word) {
	var target snippet
	into := false
	for _, w := range words {
		switch {
		case w.key == "" && w.text == "into" && target.text != "" && !into:
			into = true
		case w.key == "" && (into || len(c.assigns) > 0 || w.braced):
			s.fail(w.snippet, "write it like [call shop price=5 into paid=total]", "%q needs a name and an = before it", w.text)
		case target.text == "" && (w.key == "" || w.key == "target"):
			target = w.snippet
		case w.key == "":
			target.text += " " + w.text
		case into:
			c.into = append(c.into, [2]string{w.key, w.text})
		default:
			c.assigns = append(c.assigns, assign{snippet{w.key, w.at}, '=', s.typed(w, verb.Port{Type: verb.Any})})
		}
	}
	if target.text != "" {
		c.fields = []field{{"target", literal(target)}}
	}
}

func (s *Script) arguments(c *command, decl *verb.Verb, words []word) {
	if decl == nil {
		s.unknownArguments(c, words)
		return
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
			if bare && c.text == "music" && w.text == "stop" {
				w.text = ""
			}
		}
		c.fields = append(c.fields, field{port.Name, s.typed(w, port)})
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
