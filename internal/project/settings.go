package project

import (
	"cmp"
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/text"
	"github.com/weft/weft/internal/value"
	"github.com/weft/weft/internal/verb"
	"github.com/weft/weft/internal/world"
)

// SettingsFile is the name of a project's settings.
const SettingsFile = "weft.json"

// Settings is what weft.json says.
type Settings struct {
	ID, Title    string
	Start, Scene string
	Language     string
	Characters   []*Character
	Styles       []string // the game's own, for text
	Limits       Limits
	Renamed      Renamed
	Presentation
}

// Limits bounds what scripts can do. A field that is 0 leaves the project's own limit, or the default, in force.
type Limits struct {
	Steps      int // for one graph instance in one tick: 4096
	GraphDepth int // nested graph calls: 16
	CallDepth  int // nested script calls: 20
	StorySteps int // for a story between two waits for the player: 10,000,000
	Entities   int // alive at once: 1,000,000
}

// Limit describes one of the limits.
type Limit struct {
	Name          string
	Default, Most int
	Doc           string
	In            func(*Limits) *int
}

// AllLimits lists the limits.
var AllLimits = []Limit{
	{"steps", 4096, 1 << 30, "Nodes that one graph instance may run in a tick.", func(l *Limits) *int { return &l.Steps }},
	{"graph_depth", 16, 256, "Graph calls that may nest.", func(l *Limits) *int { return &l.GraphDepth }},
	{"call_depth", 20, 10_000, "Script calls that may nest.", func(l *Limits) *int { return &l.CallDepth }},
	{"story_steps", 10_000_000, 1 << 30, "Nodes that a story may run without waiting.", func(l *Limits) *int { return &l.StorySteps }},
	{"entities", 1_000_000, world.MaxEntities, "Entities that may be alive at once.", func(l *Limits) *int { return &l.Entities }},
}

// Resolve returns each limit from the first of layers that sets it, else its default.
func Resolve(layers ...Limits) Limits {
	var out Limits
	for _, limit := range AllLimits {
		n := 0
		for i := range layers {
			n = cmp.Or(n, max(0, *limit.In(&layers[i])))
		}
		*limit.In(&out) = min(cmp.Or(n, limit.Default), limit.Most)
	}
	return out
}

// Setting describes a key of weft.json.
type Setting struct {
	Name string
	Kind value.Kind
	Doc  string
}

// AllSettings lists the keys of weft.json.
var AllSettings = []Setting{
	{"title", value.String, "The game's name, as players see it."},
	{"id", value.String, "What tells this game's saves from another's. The title stands in for it."},
	{"start", value.String, "The script, or script#label, that the story starts at."},
	{"scene", value.String, "The scene to run."},
	{"language", value.String, "The language that the story is written in, such as en or ja."},
	{"layout", value.String, "How players set lines: box (one at a time), page (gathering on a page) or prose (in a scrolling column)."},
	{"endings", value.Object, "The endings that players can find, by their names in the lasting list \"endings\", each with its title."},
	{"gallery", value.Object, "The pictures that players can find, by their names in the lasting list \"gallery\", each with its title."},
	{"credits", value.List, "The lines of the credits. One that starts with \"# \" is a heading."},
	{"words", value.Object, "Your own wording of the browser player's buttons and messages."},
	{"variables", value.Object, "Globals and their first values."},
	{"characters", value.Object, "Speakers by id, each with a name and a color."},
	{"styles", value.List, "Names of the game's own styles of text, such as wave for {@wave}."},
	{"commands", value.Object, "Commands that the game presents, with their parameters."},
	{"verbs", value.Object, "Actions and queries that the game provides, with their parameters and outputs."},
	{"limits", value.Object, "Bounds on what scripts can do."},
	{"renamed", value.Object, "Old names of labels, scripts and variables, with their new ones."},
}

// CharacterSettings lists the keys of a character.
var CharacterSettings = []Setting{
	{"name", value.String, "The name that players see. The id stands in for it."},
	{"color", value.String, "The colour of that name, such as #e66."},
}

// RenamedSettings lists the keys of "renamed".
var RenamedSettings = []Setting{
	{"labels", value.Object, "Old labels and their new names, both as script#label."},
	{"scripts", value.Object, "Old paths of scripts and their new ones."},
	{"variables", value.Object, "Old names of variables and their new ones."},
	{"lines", value.Object, "Answers to the doubts that weft check --since lists: old lines, and what each has become."},
}

// settingsReader reads weft.json, gathering every mistake.
type settingsReader struct {
	file     *source.File
	mistakes diag.List
	findings diag.List
}

func (r *settingsReader) is(j *source.JSON, kind value.Kind, what string) bool {
	if !j.Is(kind) {
		want := map[value.Kind]string{value.String: "text in quotes", value.Object: "an object, in { }", value.List: "a list, in [ ]"}[kind]
		r.mistakes = append(r.mistakes, r.file.At(int(j.Offset), 1, diag.Errorf(diag.Syntax, "%s must be %s", what, want)))
	}
	return j.Is(kind)
}

func (r *settingsReader) unknown(j *source.JSON, names []string) {
	d := diag.Mended(diag.Warnf(diag.UnknownKey, "the key %q means nothing here", j.Key), diag.Suggest(j.Key, names))
	r.findings = append(r.findings, r.file.At(r.file.KeyOffset(j), len(j.Key)+len(`""`), d))
}

// only reports the members of an object that are none of these keys.
func (r *settingsReader) only(object *source.JSON, keys []Setting) {
	var names []string
	for _, key := range keys {
		names = append(names, key.Name)
	}
	for j := range object.All {
		if object.Is(value.Object) && !slices.Contains(names, j.Key) {
			r.unknown(j, names)
		}
	}
}

func (r *settingsReader) read(doc *source.JSON, verbs *verb.Registry) Settings {
	var s Settings
	if doc == nil || !r.is(doc, value.Object, SettingsFile) {
		return s
	}
	names := []string{"$schema"}
	for _, setting := range AllSettings {
		names = append(names, setting.Name)
	}
	for j := range doc.All {
		switch i := slices.Index(names, j.Key); {
		case i < 0:
			r.unknown(j, names)
		case i == 0 || !j.Given():
		case j.Key == "commands" || j.Key == "verbs":
			declareVerbs(j, verbs)
		default:
			r.is(j, AllSettings[i-1].Kind, `"`+j.Key+`"`)
		}
	}
	s.ID, s.Title, s.Language = doc.Get("id").Str(), doc.Get("title").Str(), doc.Get("language").Str()
	s.Start, s.Scene = doc.Get("start").Str(), doc.Get("scene").Str()
	r.only(doc.Get("renamed"), RenamedSettings)
	for j := range doc.Get("characters").All {
		r.only(j, CharacterSettings)
		s.Characters = append(s.Characters, &Character{ID: j.Key, Name: cmp.Or(j.Get("name").Str(), j.Str(), j.Key), Color: j.Get("color").Str()})
	}
	s.Styles = r.styles(doc.Get("styles"))
	s.Presentation = r.presentation(doc)
	s.Limits = r.limits(doc.Get("limits"))
	pairs := func(kind string) map[string]string {
		out := map[string]string{}
		for j := range doc.Get("renamed").Get(kind).All {
			if r.is(j, value.String, "a new name") {
				out[j.Key] = j.Text
			}
		}
		return out
	}
	s.Renamed = Renamed{pairs("labels"), pairs("scripts"), pairs("variables"), pairs("lines")}
	return s
}

func (r *settingsReader) styles(list *source.JSON) []string {
	var names []string
	for j := range list.All {
		switch {
		case !r.is(j, value.String, `each of "styles"`):
		case !text.IsStyleName(j.Text):
			d := diag.Mended(diag.Errorf(diag.Syntax, "%q cannot name a style", j.Text), "use one word that no tag has, such as wave")
			r.mistakes = append(r.mistakes, r.file.At(int(j.Offset), 1, d))
		default:
			names = append(names, j.Text)
		}
	}
	return names
}

func (r *settingsReader) limits(doc *source.JSON) Limits {
	var limits Limits
	var names []string
	for _, limit := range AllLimits {
		names = append(names, limit.Name)
	}
	for j := range doc.All {
		i := slices.Index(names, j.Key)
		if i < 0 {
			r.unknown(j, names)
		} else if n := j.Float(); n >= 1 && n <= float64(AllLimits[i].Most) {
			*AllLimits[i].In(&limits) = int(n)
		} else {
			r.mistakes = append(r.mistakes, r.file.At(int(j.Offset), len(j.Text), diag.Errorf(diag.Syntax, "the limit %q must be a number from 1 to %d", j.Key, AllLimits[i].Most)))
		}
	}
	return limits
}

// declareVerbs reads what the game says it provides. Such a verb reaches the host as an event, unless the game registers it.
func declareVerbs(list *source.JSON, verbs *verb.Registry) {
	for j := range list.All {
		v := &verb.Verb{
			Name: cmp.Or(j.Key, j.Str(), j.Get("name").Str()), Title: j.Get("title").Str(), Doc: j.Get("doc").Str(),
			Outputs: declaredPorts(j.Get("outputs")), Pure: j.Get("pure").True(), Effect: verb.Presented,
		}
		v.Params = declaredPorts(cmp.Or(j.Get("params"), j.Get("parameters")))
		if j.Is(value.List) {
			v.Params = declaredPorts(j)
		}
		if v.Pure {
			v.Effect = verb.ReadsHost
		} else {
			v.Holds, v.Reversible = j.Get("holds").True(), j.Get("reversible").True()
		}
		verbs.Add(v)
	}
}

// declaredPorts reads {"name": "type"}, or a list of names or of objects with a name and a type.
func declaredPorts(list *source.JSON) []verb.Port {
	var ports []verb.Port
	for j := range list.All {
		port := verb.Port{Name: j.Key, Type: verb.ParseType(cmp.Or(j.Get("type").Str(), j.Str()))}
		if list.Is(value.List) {
			port = verb.Port{Name: cmp.Or(j.Str(), j.Get("name").Str()), Type: verb.ParseType(j.Get("type").Str())}
		}
		ports = append(ports, port)
	}
	return ports
}
