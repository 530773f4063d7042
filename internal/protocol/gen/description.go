package main

import (
	"slices"
	"strings"
	"unicode"
)

// description is the protocol, in the order in which it is written.
type description struct {
	types     []*typ // the named ones
	receivers []*receiver
	version   string
}

type kind int

const (
	boolean kind = iota
	integer      // 32 bits
	long         // 64 bits
	float
	text
	bytes
	anyValue
	enum
	handle // a number that stands for a receiver
	record
	list
)

// typ is a type of the description. A named one exists once.
type typ struct {
	kind   kind
	name   string
	doc    string
	item   *typ     // of a list
	words  []string // of an enum
	fields []field  // of a record, with those of embedded structs in their place
}

// field is a field of a record, or a parameter or the result of a request.
type field struct {
	*typ
	goName   string
	doc      string
	pointer  bool
	optional bool
	kinds    []string // the kinds of its record that have it; nil for all
}

// receiver is an interface: the requests that are made of one kind of thing.
type receiver struct {
	name     string
	doc      string
	requests []request
}

type request struct {
	goName string
	op     string
	doc    string
	params []field
	result *field
	quick  int
}

// wire returns a field's name in JSON.
func (f field) wire() string { return lowerFirst(f.goName) }

// in reports whether a record of that kind has the field.
func (f field) in(kind string) bool { return f.kinds == nil || slices.Contains(f.kinds, kind) }

// isUnion reports whether a record's fields depend on its kind.
func (t *typ) isUnion() bool {
	return slices.ContainsFunc(t.fields, func(f field) bool { return f.kinds != nil })
}

// variant is the kinds of a union that have the same fields.
type variant struct {
	kinds  []string
	fields []field // without Kind
}

func (t *typ) variants() []variant {
	var all []variant
	for _, kind := range t.fields[0].words {
		fields := slices.DeleteFunc(slices.Clone(t.fields[1:]), func(f field) bool { return !f.in(kind) })
		i := slices.IndexFunc(all, func(v variant) bool {
			return slices.EqualFunc(v.fields, fields, func(a, b field) bool { return a.goName == b.goName })
		})
		if i < 0 {
			i, all = len(all), append(all, variant{fields: fields})
		}
		all[i].kinds = append(all[i].kinds, kind)
	}
	return all
}

func (d *description) named(name string) *typ {
	return d.types[slices.IndexFunc(d.types, func(t *typ) bool { return t.name == name })]
}

func (d *description) receiver(name string) *receiver {
	return d.receivers[slices.IndexFunc(d.receivers, func(r *receiver) bool { return r.name == name })]
}

// reach returns the named types that some types are made of, each after those that it uses.
func reach(roots ...*typ) []*typ {
	var found []*typ
	var visit func(t *typ)
	visit = func(t *typ) {
		if t.kind == list {
			t = t.item
		}
		if t.doc == "" || slices.Contains(found, t) { // only the types of the description have docs
			return
		}
		for _, f := range t.fields {
			visit(f.typ)
		}
		found = append(found, t)
	}
	for _, t := range roots {
		visit(t)
	}
	return found
}

// inputs returns the types of the parameters of some receivers' requests.
func inputs(receivers ...*receiver) (types []*typ) {
	for _, r := range receivers {
		for _, q := range r.requests {
			for _, p := range q.params {
				types = append(types, p.typ)
			}
		}
	}
	return types
}

// results returns the types of their results.
func results(receivers ...*receiver) (types []*typ) {
	for _, r := range receivers {
		for _, q := range r.requests {
			if q.result != nil {
				types = append(types, q.result.typ)
			}
		}
	}
	return types
}

func lowerFirst(name string) string {
	if name == strings.ToUpper(name) { // such as ID
		return strings.ToLower(name)
	}
	return string(unicode.ToLower(rune(name[0]))) + name[1:]
}

func upperFirst(name string) string { return string(unicode.ToUpper(rune(name[0]))) + name[1:] }

// keys returns the fields by which a request names its receiver.
func (d *description) keys(r *receiver) []field {
	key := func(name string) field { return field{typ: d.named(name + "ID"), goName: name} }
	switch r.name {
	case "Engine", "Screen":
		return nil
	case "World":
		return []field{key("Game")}
	case "Story":
		return []field{key("Game"), key("Story")}
	}
	return []field{key(r.name)}
}

// published returns the receivers that every host has.
func (d *description) published() []*receiver {
	return slices.DeleteFunc(slices.Clone(d.receivers), func(r *receiver) bool { return r.name == "Screen" })
}

// classes returns those of them whose methods are generated in each binding.
func (d *description) classes() []*receiver { return d.published()[1:] }

// sent returns the named types that hosts send.
func (d *description) sent() []*typ { return reach(inputs(d.published()...)...) }

// received returns those that they receive.
func (d *description) received() []*typ {
	return reach(append(results(d.published()...), d.named("Reply"))...)
}

// class returns the receiver that a handle stands for.
func (t *typ) class() string { return strings.TrimSuffix(t.name, "ID") }

// snake returns a Go name in small letters, with underscores between its words.
func snake(name string) string {
	var out strings.Builder
	for _, c := range lowerFirst(name) {
		if unicode.IsUpper(c) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(c))
	}
	return out.String()
}

// fullDoc returns a field's comment on one line, with the kinds that have it, for a language whose struct has all the fields.
func (f field) fullDoc() string {
	doc := strings.ReplaceAll(f.doc, "\n", " ")
	if f.kinds == nil {
		return doc
	}
	return strings.TrimSpace("For " + strings.Join(f.kinds, ", ") + ". " + doc)
}
