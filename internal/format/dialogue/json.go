package dialogue

import (
	"slices"

	"github.com/weft/weft/internal/diag"
	"github.com/weft/weft/internal/ir"
	"github.com/weft/weft/internal/source"
	"github.com/weft/weft/internal/value"
)

// Key describes a key of the JSON form. The reader checks files against these, and the schema is made from them.
type Key struct {
	Name  string
	Shape Shape
	Doc   string
}

// Shape is the form of a key's value.
type Shape string

// The shapes. Those in the plural are lists of objects with the keys of the same name.
const (
	Text      Shape = "text"
	Condition Shape = "expression"
	Seconds   Shape = "seconds"
	Flag      Shape = "flag"
	Values    Shape = "values"
	Rules     Shape = "rules"
	Way       Shape = "target" // text, or an object with "expr"
	Number    Shape = "number"
	Storylet  Shape = "storylet"
	Among     Shape = "among" // a list
	Texts     Shape = "texts"
	Commands  Shape = "commands"
	Batches   Shape = "batches"
	Choices   Shape = "choices"
	Branches  Shape = "branches"
	Nodes     Shape = "nodes"
)

// Keys gives the keys of each kind of object.
var Keys = map[Shape][]Key{
	"": {
		{"start", Text, "The id of the node to start at; the first if absent."},
		{"locals", Values, "The script's own variables, with their first values."},
		{"declare", Texts, "Variables, constants, enums and functions of the whole project, each as a script has it in brackets."},
		{"nodes", Nodes, "The nodes."},
	},
	Nodes: {
		{"id", Text, "The name that targets and overlays use."},
		{"speaker", Text, "A character's id, or any other name."},
		{"text", Text, "The line. A node without one is silent."},
		{"set", Values, "Flags to set on entering, in order."},
		{"commands", Commands, "The enter batch."},
		{"flow_commands", Batches, "The batches that {@c1}, {@c2} and so on run while the line is typed."},
		{"exit_commands", Commands, "The batch that runs on leaving."},
		{"exit_delay", Seconds, "Seconds to wait after the exit batch."},
		{"auto", Seconds, "Seconds after typing until the line advances by itself."},
		{"choices", Choices, "The options of a menu."},
		{"for", Text, "A loop, as in: item in bag. It runs before the way on."},
		{"do", Text, "The label that the loop calls for each item."},
		{"tags", Texts, "Tags for the game, which come with the line."},
		{"note", Text, "A note for translators and actors."},
		{"among", Among, "Ways on, of which one is taken: as vary says, or without it, the best that is ready."},
		{"vary", Text, "How those take turns: an empty text for in order, or cycle, once, shuffle, shuffle once or shuffle stop."},
		{"fresh", Flag, "Without vary: prefer the one that has been taken least often."},
		{"storylet", Storylet, "Makes the node the start of a storylet."},
		{"next_if", Branches, "Ways on; the first that holds is taken."},
		{"next", Way, "The way on otherwise. Without one the script ends."},
	},
	Choices: {
		{"text", Text, "What the player chooses."},
		{"target", Way, "Where it leads; NEXT if absent."},
		{"set", Values, "Flags to set when it is picked."},
		{"commands", Commands, "Commands to run when it is picked."},
		{"once", Flag, "Hide it for good once it has been picked."},
		{"rules", Rules, "When it is shown, and when it is disabled."},
		{"id", Text, "A name that stays when its text is changed."},
		{"say", Flag, "Speak the text as a line when it is picked."},
		{"speaker", Text, "Who says it."},
		{"fallback", Flag, "Never show it, and take it when no other can be picked."},
		{"reason", Text, "What the player is told while it is disabled."},
		{"tags", Texts, "Tags for the game, which come with the option."},
		{"note", Text, "A note for translators and actors."},
		{"options", Text, "In place of a text: a group of storylets, or a node whose options join this menu."},
		{"args", Values, "Variables to set for those options."},
		{"for", Text, "Offer it once for each item, as in: item in bag."},
	},
	Among: {
		{"target", Way, "Where to go on."},
		{"show_if", Condition, "It is only ready while this holds."},
		{"once", Flag, "It is only ready until it has been taken."},
		{"priority", Number, "Of those that are ready, the highest wins; 0 if absent."},
	},
	Storylet: {
		{"group", Text, "The group that it joins."},
		{"title", Text, "Its option, in a menu of the group."},
		{"show_if", Condition, "It is only ready while this holds."},
		{"once", Flag, "It is only ready until it has been played."},
		{"priority", Number, "Of those that are ready, the highest wins; 0 if absent."},
	},
	Rules: {
		{"show_if", Condition, "Show the option only while this holds."},
		{"disable_if", Condition, "Disable the option while this holds."},
	},
	Branches: {
		{"if", Condition, "The condition."},
		{"target", Way, "Where to go if it holds."},
	},
}

// CommandKeys gives the keys that commands have beside their parameters.
var CommandKeys = map[string][]Key{
	"set_flag": {{"values", Values, "Flags to set, in order."}},
	"jump":     {jumpArguments}, "jump_if": {jumpArguments}, "return": {jumpArguments},
	"call": {
		{"args", Values, "First values for the callee's locals or inputs."},
		{"into", Values, "Flags to set afterwards, each with the name of the callee's local or output."},
	},
}

var jumpArguments = Key{"args", Values, "Values for the variables of the script that it leads to."}

// commonKeys is the keys of a node that other data has too often to tell a script by.
var commonKeys = []string{"tags", "note", "among", "vary", "fresh", "storylet", "for", "do"}

// IsScript reports whether a JSON file holds dialogue nodes, and is not some other data.
func IsScript(doc *source.JSON) bool {
	isNode := func(j *source.JSON) bool {
		return slices.ContainsFunc(Keys[Nodes], func(k Key) bool {
			return j.Get(k.Name) != nil && !slices.Contains(commonKeys, k.Name) && (k.Name != "id" || len(j.Items) == 1) && (k.Shape != Commands || j.Get(k.Name).Is(value.List))
		})
	}
	if doc.Is(value.List) {
		return slices.ContainsFunc(doc.Items, func(j source.JSON) bool { return isNode(&j) })
	}
	return doc.Get("nodes") != nil && doc.Get("connections") == nil && doc.Get("edges") == nil || isNode(doc)
}

// IsOverlay reports whether a JSON file beside a script is meant for it, even if every key but "id" is misspelt.
func IsOverlay(doc *source.JSON) bool {
	return doc.Get("id") != nil || doc.Is(value.List) && slices.ContainsFunc(doc.Items, func(j source.JSON) bool { return j.Get("id") != nil })
}

type jsonReader struct {
	*Script
	shift int32 // of offsets, in an overlay
	node  string
}

func (r *jsonReader) at(j *source.JSON) snippet {
	if j == nil {
		return snippet{}
	}
	return snippet{j.Text, j.Offset + r.shift}
}

// target reads a target, which is a name or {"expr": ...}.
func (r *jsonReader) target(j *source.JSON) target {
	if e := j.Get("expr"); e != nil {
		return target{snippet: r.at(e), computed: true}
	}
	return target{snippet: r.name(j)}
}

// name is at for an id, a target or a type, in which spaces at the ends are a slip.
func (r *jsonReader) name(j *source.JSON) snippet {
	s := r.at(j)
	s.text = trim(s).text
	return s
}

func (r *jsonReader) wrong(j *source.JSON, what, want string) {
	d := diag.Errorf(diag.Syntax, "%s must be %s", what, want)
	if j.Is(value.String) && source.Loose(j.Text).Kind() != value.String {
		d.Mend = "write it without quotes"
	}
	d.Node = r.node
	r.refuse(r.at(j), d)
}

// fits reports whether j has a shape, and says so if it does not.
func (r *jsonReader) fits(j *source.JSON, shape Shape, what string) bool {
	ok, want := j.Is(value.List), "a list, in [ ]"
	switch shape {
	case Text, Condition:
		ok, want = j.Kind < value.List, "text in quotes"
	case Way:
		ok, want = j.Kind < value.List || j.Get("expr").Str() != "", "text in quotes"
	case Number:
		ok, want = j.Is(value.Number), "a number"
	case Seconds:
		ok, want = j.Is(value.Number) && j.Float() >= 0, "a number of seconds, 0 or more"
	case Flag:
		ok, want = j.Is(value.Bool), "true or false"
	case Values, Rules, Storylet:
		ok, want = j.Is(value.Object), "an object, in { }"
	}
	if !ok {
		r.wrong(j, what, want)
	}
	return ok
}

// members yields the members of an object that are known and well formed, and reports the others.
func (r *jsonReader) members(j *source.JSON, of Shape) func(func(*source.JSON) bool) {
	return func(yield func(*source.JSON) bool) {
		if !r.fits(j, Values, "each of the "+string(of)) {
			return
		}
		for m := range j.All {
			i := slices.IndexFunc(Keys[of], func(k Key) bool { return k.Name == m.Key })
			if i < 0 {
				r.unknownKey(m, of)
			} else if (!m.Given() || r.fits(m, Keys[of][i].Shape, `"`+m.Key+`"`)) && !yield(m) {
				return
			}
		}
	}
}

func (r *jsonReader) unknownKey(m *source.JSON, of Shape) {
	var names []string
	for _, k := range Keys[of] {
		names = append(names, k.Name)
	}
	if mend := diag.Suggest(m.Key, names); mend != "" && len(r.findings) < maxMistakes {
		d := diag.Mended(diag.Warnf(diag.UnknownKey, "the key %q means nothing here", m.Key), mend)
		d.Node = r.node
		f, offset := r.Unit.Source(int(r.at(m).at))
		r.findings = append(r.findings, r.Unit.Locate(int(r.at(m).at)-offset+f.KeyOffset(m), len(m.Key)+len(`""`), d))
	}
}

func (s *Script) parseJSON(doc *source.JSON) {
	r := &jsonReader{Script: s}
	var existing ir.Names[*node]
	if s.Unit.Overlay != nil {
		r.shift = int32(len(s.Unit.File.Text) + 1)
		for _, n := range s.nodes {
			existing.Add(n.label, n)
			existing.Add(n.pinned, n)
		}
	}
	nodes := doc
	if doc.Get("nodes") != nil {
		nodes = nil
		for m := range r.members(doc, "") {
			switch m.Key {
			case "start":
				s.start.snippet = r.name(m)
			case "locals":
				for local := range m.All {
					s.addLocal(snippet{local.Key, r.at(local).at}, local.Value())
				}
			case "declare":
				r.declareList(m)
			default:
				nodes = m
			}
		}
	} else if !doc.Is(value.List) {
		nodes = &source.JSON{Items: []source.JSON{*doc}}
	}
	for j := range nodes.All {
		r.node = r.name(j.Get("id")).text
		n, ok := existing.Find(r.node)
		if !ok || r.node == "" {
			n = s.newNode(int(r.at(j).at))
			d := n.edit()
			d.label, d.pinned = r.node, r.node
		}
		r.readNode(n, j)
		r.readLoop(n, j.Get("for"), j.Get("do"))
	}
}

func (r *jsonReader) readNode(n *node, j *source.JSON) {
	for m := range r.members(j, Nodes) {
		switch m.Key {
		case "speaker":
			n.speaker = m.Text
		case "text":
			n.text, n.spoken, n.textAt = m.Text, m.Text != "", r.at(m).at
			n.edit().joints = nil
		case "next":
			n.next = r.target(m)
		case "set":
			n.edit().set = r.assigns(m)
		case "commands":
			n.edit().enter = append(n.enter, r.commands(m)...)
		case "exit_commands":
			n.edit().exit = r.commands(m)
		case "flow_commands":
			n.edit().flow = nil
			for batch := range m.All {
				if r.fits(batch, Commands, `each batch of "flow_commands"`) {
					n.flow = append(n.flow, r.commands(batch))
				}
			}
		case "exit_delay":
			n.edit().exitDelay = m.Float()
		case "auto":
			n.edit().auto = -1
			if m.Given() {
				n.auto = m.Float()
			}
		case "choices":
			d := n.edit()
			d.choices, d.guards = nil, nil
			for c := range m.All {
				r.addChoice(n, c)
			}
		case "tags":
			n.edit().tags = r.tags(m)
		case "note":
			n.edit().note = m.Text
		case "among":
			r.readAmong(n, m, j.Get("vary"), j.Get("fresh").True())
		case "storylet":
			r.readStorylet(n, m)
		case "next_if":
			n.edit().nextIf = nil
			for b := range m.All {
				for range r.members(b, Branches) { // for what it reports
				}
				if b.Is(value.Object) && (b.Get("if").Str() == "" || r.target(b.Get("target")).text == "") {
					r.wrong(b, `each of "next_if"`, `an object with "if" and "target"`)
					continue
				}
				n.nextIf = append(n.nextIf, &branch{r.at(b.Get("if")), r.target(b.Get("target"))})
			}
		}
	}
}

func (r *jsonReader) operand(j *source.JSON) operand {
	if e := j.Get("expr"); e.Str() != "" {
		return operand{snippet: r.at(e)}
	}
	return operand{snippet{at: r.at(j).at}, j.Value()}
}

func (r *jsonReader) assigns(j *source.JSON) []assign {
	var list []assign
	for m := range j.All {
		list = append(list, assign{name: snippet{m.Key, r.at(m).at}, op: '=', operand: r.operand(m)})
	}
	return list
}

func (r *jsonReader) commands(list *source.JSON) []command {
	var batch []command
	for j := range list.All {
		if r.name(j.Get("type")).text == "" {
			r.wrong(j, "each command", `an object with a "type"`)
			continue
		}
		c := command{snippet: r.name(j.Get("type"))}
		decl, canonical := r.declaration(c.text)
		if decl != nil {
			c.text, c.own = canonical, decl == yielding[canonical]
		}
		for m := range j.All {
			switch own := slices.ContainsFunc(CommandKeys[c.text], func(k Key) bool { return k.Name == m.Key }); {
			case m.Key == "type" || !m.Given():
			case m.Key == "when":
				if r.fits(m, Condition, `"when"`) {
					c.when = r.at(m)
				}
			case !own:
				c.fields = append(c.fields, field{m.Key, r.operand(m)})
			case !r.fits(m, Values, `"`+m.Key+`"`):
			case m.Key == "into":
				for pair := range m.All {
					c.into = append(c.into, [2]string{pair.Key, pair.Text})
				}
			default:
				c.assigns = r.assigns(m)
			}
		}
		batch = append(batch, c)
	}
	return batch
}
