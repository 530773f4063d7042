// Package schemas holds the JSON Schemas of Weft's own files. They are made from
// the tables that the readers use: `go test ./schemas -update` writes them again.
package schemas

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/weft/weft/internal/engine"
	"github.com/weft/weft/internal/format/dialogue"
	"github.com/weft/weft/internal/project"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
)

type schema = jsonschema.Schema

const draft = "https://json-schema.org/draft/2020-12/schema"

func of(kind string) *schema        { return &schema{Type: kind} }
func ref(name string) *schema       { return &schema{Ref: "#/$defs/" + name} }
func listOf(s *schema) *schema      { return &schema{Type: "array", Items: s} }
func mapOf(s *schema) *schema       { return &schema{Type: "object", AdditionalProperties: s} }
func either(all ...*schema) *schema { return &schema{AnyOf: all} }
func closed() *schema               { return mapOf(&schema{Not: &schema{}}) }

// with adds a property to an object, and returns the object.
func with(object *schema, name, doc string, s *schema) *schema {
	if object.Properties == nil {
		object.Properties = map[string]*schema{}
	}
	s.Description = doc
	object.Properties[name], object.PropertyOrder = s, append(object.PropertyOrder, name)
	return object
}

func requiring(object *schema, names ...string) *schema {
	object.Required = names
	return object
}

func shape(s dialogue.Shape) *schema {
	switch s {
	case dialogue.Text:
		return of("string")
	case dialogue.Condition:
		return &schema{Types: []string{"string", "boolean"}}
	case dialogue.Seconds:
		return &schema{Type: "number", Minimum: new(0.0)}
	case dialogue.Flag:
		return of("boolean")
	case dialogue.Values:
		return of("object")
	case dialogue.Way:
		return either(of("string"), ref("expr"))
	case dialogue.Number:
		return of("number")
	case dialogue.Rules, dialogue.Storylet:
		return ref(string(s))
	case dialogue.Texts:
		return listOf(of("string"))
	case dialogue.Batches:
		return listOf(shape(dialogue.Commands))
	}
	return listOf(ref(string(s)))
}

// object describes one kind of object. Null stands for absent, and in an overlay removes what the script has.
func object(kind dialogue.Shape) *schema {
	s := closed()
	for _, key := range dialogue.Keys[kind] {
		with(s, key.Name, key.Doc, either(shape(key.Shape), of("null")))
	}
	return s
}

func portType(t verb.Type) *schema {
	switch t {
	case verb.Bool:
		return either(of("boolean"), ref("expr"))
	case verb.Number:
		return either(of("number"), ref("expr"))
	case verb.String:
		return either(of("string"), ref("expr"))
	}
	return &schema{}
}

// command describes any command. A game has types of its own, so only the fields of the built-in ones are checked.
func command() *schema {
	builtins, kind := engine.Builtins(), of("string")
	s := requiring(with(with(of("object"), "type", "Which command this is.", kind), "when", "Skip the command unless this holds.", shape(dialogue.Condition)), "type")
	describe := func(name string, v *verb.Verb) {
		fields := with(with(closed(), "type", v.Doc, &schema{}), "when", "", &schema{})
		for _, p := range v.Params {
			with(fields, p.Name, "", portType(p.Type))
		}
		for _, key := range dialogue.CommandKeys[name] {
			with(fields, key.Name, key.Doc, shape(key.Shape))
		}
		kind.Examples = append(kind.Examples, name)
		s.AllOf = append(s.AllOf, &schema{If: with(&schema{}, "type", "", &schema{Const: new(any(name))}), Then: fields})
	}
	for _, name := range dialogue.Controls() {
		describe(name, dialogue.Control(name))
	}
	for _, name := range builtins.Names() {
		if v := builtins.Find(name); v.Effect == verb.Presented && !strings.Contains(name, ".") {
			describe(name, v)
		}
	}
	return s
}

func nodes() *schema {
	s := either(requiring(object(""), "nodes"), shape(dialogue.Nodes), ref(string(dialogue.Nodes)))
	s.Schema, s.Title = draft, "Weft dialogue nodes, or an overlay"
	s.Defs = map[string]*schema{
		string(dialogue.Commands): command(),
		"expr":                    requiring(with(closed(), "expr", "An expression that gives the value.", of("string")), "expr"),
	}
	for kind := range dialogue.Keys {
		if kind != "" {
			s.Defs[string(kind)] = object(kind)
		}
	}
	requiring(s.Defs[string(dialogue.Branches)], "if", "target")
	with(s.AnyOf[0], "$schema", "", of("string"))
	return s
}

func members(keys []project.Setting, each func() *schema) *schema {
	s := closed()
	for _, key := range keys {
		with(s, key.Name, key.Doc, each())
	}
	return s
}

func declarations() *schema {
	ports := func() *schema { return either(mapOf(either(of("string"), of("object"))), of("array")) }
	one := of("object")
	with(one, "params", "Its parameters in order, each with its type: string, number, bool, entity or any.", ports())
	with(one, "outputs", "What it gives back, in the same form.", ports())
	with(one, "pure", "Whether it is a query, which expressions can use.", of("boolean"))
	with(one, "reversible", "Whether a story may be rolled back past it, and run it again.", of("boolean"))
	with(one, "holds", "Whether the story waits until the game has finished it.", of("boolean"))
	with(one, "title", "Its name in editors.", of("string"))
	with(one, "doc", "What it does.", of("string"))
	return either(mapOf(either(one, of("array"))), of("array"))
}

func settings() *schema {
	limits := closed()
	for _, l := range project.AllLimits {
		with(limits, l.Name, l.Doc, &schema{Type: "integer", Minimum: new(1.0), Maximum: new(float64(l.Most)), Default: []byte(strconv.Itoa(l.Default))})
	}
	text := func() *schema { return of("string") }
	detailed := map[string]*schema{
		"characters": mapOf(either(members(project.CharacterSettings, text), text())),
		"renamed":    members(project.RenamedSettings, func() *schema { return mapOf(text()) }),
		"layout":     {Type: "string", Enum: []any{project.Layouts[0], project.Layouts[1], project.Layouts[2]}},
		"endings":    mapOf(text()), "gallery": mapOf(text()), "credits": listOf(text()), "styles": listOf(text()), "words": mapOf(text()),
		"limits": limits, "commands": ref("declarations"), "verbs": ref("declarations"),
	}
	s := with(closed(), "$schema", "", text())
	s.Schema, s.Title, s.Defs = draft, project.SettingsFile, map[string]*schema{"declarations": declarations()}
	for _, key := range project.AllSettings {
		plain := map[value.Kind]*schema{value.String: text(), value.Object: of("object")}
		with(s, key.Name, key.Doc, cmp.Or(detailed[key.Name], plain[key.Kind]))
	}
	return s
}
